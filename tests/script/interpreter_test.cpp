// Runs the same scripts on our loop and on Lua's, and compares all that they print and every error.

#include "play.hpp"

#include <alcove/core/random.hpp>
#include <alcove/script/interpreter.hpp>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <map>

namespace alcove::test {
namespace {

/// `show` prints values with their subtype and identity, and `try` prints what a function returns or raises.
constexpr std::string_view prelude = R"(
local ids, count = {}, 0
local function describe(value)
    if type(value) == "number" then return value ~= value and "nan" or string.format("%q", value) end
    if type(value) == "string" or not value or value == true then return tostring(value) end
    if not ids[value] then count = count + 1 ids[value] = count end
    local text = getmetatable(value) == "Vector3" and tostring(value) or type(value)
    return text .. "#" .. ids[value]
end
local function show(...)
    local words = table.pack(...)
    for i = 1, words.n do words[i] = describe(words[i]) end
    Debug.Print(table.concat(words, " "))
    return ...
end
local function try(...) show(pcall(...)) end
local function same(...) return ... end
local function first(value) return value end
local function double(value) return value * 2, value end
local function bump(vector) vector.x = vector.x + 1 return vector end
local function deep(levels, value) if levels == 0 then return value end return (deep(levels - 1, value)) end
local function sweep(value) collectgarbage() return value end
local meta = {}
for _, event in ipairs{"add", "sub", "mul", "div", "mod", "pow", "idiv", "band", "bor", "bxor", "shl", "shr", "unm",
                       "bnot", "len", "concat", "lt", "le", "eq", "index", "newindex", "call", "close"} do
    meta["__" .. event] = function(...) show(event, deep(60, 1), ...) return select(-1, ...) end
end
local spy, otherSpy = setmetatable({}, meta), setmetatable({}, meta)
local heir = setmetatable({own = 1}, {__index = setmetatable({x = 2}, {__index = {y = 3}})})
)";

/// Both transcripts, ours first.
std::pair<Transcript, Transcript> playOnBoth(const std::string& body) {
    const std::string source = std::string(prelude) + body;
    script::useReferenceInterpreter(true);
    Transcript luas = play(source, 1, {});
    script::useReferenceInterpreter(false);
    return {play(source, 1, {}), std::move(luas)};
}

/// `work` is all that the script is charged. Recordings rely on that, so no change of speed may alter it.
void expectAlike(script::Work work, const std::string& body) {
    const auto [ours, luas] = playOnBoth(body);
    EXPECT_EQ(script::Limits{}.work - std::ranges::min(ours.workLeft), work);
    EXPECT_THAT(luas.errors, testing::IsEmpty());
    EXPECT_EQ(ours.errors, luas.errors);
    EXPECT_GT(luas.printed.size(), 3U);
    ASSERT_EQ(ours.printed.size(), luas.printed.size());
    for (std::size_t at = 0; at < ours.printed.size(); ++at) ASSERT_EQ(ours.printed[at], luas.printed[at]) << at;
}

TEST(Interpreter, AgreesOnEveryOperatorAndKindOfOperand) {
    std::string body = R"(
        local values = table.pack(0, 3, -7, 64, 2.5, -0.0, 4.0, 1e308, 0 / 0, (1 << 53) + 1, 2.0 ^ 53, math.mininteger,
            "4", "x", true, nil, spy, otherSpy, Vector3(1, 2, 3), Vector2(1, 2), entity)
        local function each(f) for i = 1, values.n do try(f, values[i]) end end
    )";
    const auto each = [&](const std::string& expression) {
        body += "each(function(a) local v = Vector3(1, 2, 3) return " + expression + " end)\n";
    };
    for (const std::string op : {"+",  "-",  "*",  "/",  "%", "^",  "//", "&",  "|",   "~", "<<",
                                 ">>", "..", "==", "~=", "<", "<=", ">",  ">=", "and", "or"}) {
        body += "for i = 1, values.n do local b = values[i]\n";
        each("a " + op + " b");
        body += "end\n";
        for (const char* other : {"3", "-2", "3.0", "0.5", "1000", "'x'", "v"}) {
            each("a " + op + " " + other);
            each(other + (" " + op) + " a");
        }
    }
    for (const char* form :
         {"-a", "~a", "#a", "not a", "a.x", "a[1]", "a[v]", "v[a]", "a:y()", "a(v)", "(a(v))", "heir[a]",
          "Vector3(a, 1, 2)", "mathT.Lerp(a, 1, 0.5)", "mathT.Vector3Dot(a, v)", "mathT.Random(a)",
          "entity.transform:LookAt(v, a)", "entity.transform.AddPosition(a, v)", "Input.GetKey(a)"})
        each(form);
    for (const char* target : {"a.x", "a[1]", "a[v]", "v.y", "v.length", "v.w", "entity.transform.position",
                               "entity.transform.position.z", "entity.transform.relativeHeight", "entity.enabled"})
        each("(function() " + std::string(target) + " = a return v, entity.transform.position end)()");
    expectAlike(89'989'338, body);
}

TEST(Interpreter, AgreesOnLuasMaths) {
    expectAlike(7'832'605, R"(
        local values = table.pack(0, 0.0, -0.0, 3, -7, 3.0, 2.5, -2.5, 1e300, 0 / 0, (1 << 53) + 1, 2.0 ^ 53,
            math.mininteger, "4", nil)
        for _, name in ipairs{"abs", "ceil", "cos", "floor", "max", "min", "sin", "sqrt"} do
            try(function() return math[name]() end)
            for i = 1, values.n do
                try(function() return math[name](values[i]) end)
                for j = 1, values.n do try(function() return math[name](values[i], values[j]) end) end
            end
        end)");
}

TEST(Interpreter, AgreesOnReadsThroughAScriptsHandle) {
    expectAlike(224'770, R"(
        expose int secret = 1
        public int open = 2
        public function Shout(...) return "shout", ... end
        function Whisper(...) return "whisper", ... end
        function Start()
            local other = entity:GetScript("Subject")
            for round = 1, 3 do
                for _, name in ipairs{"secret", "open", "Shout", "Whisper", "absent", "Debug", "isValid"} do
                    try(function() return other[name] end)
                    try(function() return other[name](other, round) end)
                end
                if round == 2 then Shout, open = Whisper, nil end
            end
            show(entity:GetScript("Nobody").open)
        end)");
}

TEST(Interpreter, AgreesOnOneNameInTablesThatChange) {
    expectAlike(11'688'854, R"(
        local function step(object, key) object.wanted = object.wanted and object.wanted + 1 return object[key] end
        local objects = {}
        for i = 1, 6 do objects[i] = setmetatable({}, i % 2 == 0 and {__index = {wanted = -1000 * i}} or nil) end
        math.randomseed(7)
        for round = 1, 3000 do
            local object, change = objects[math.random(#objects)], math.random(12)
            if change <= 2 then object.wanted = change == 1 and round or nil end
            if change == 3 then for key in pairs(object) do object[key] = nil end collectgarbage() end
            if change >= 9 then object["other" .. math.random(20)] = round end
            show(step(object, "wanted"), object.wanted, rawget(object, "wanted"))
        end)");
}

TEST(Interpreter, AgreesOnLoops) {
    expectAlike(10'677'846, R"(
        local bounds = {0, 1, -2, 3, 2.5, -0.5, 1e300, -1e300, 0 / 0, math.maxinteger, math.mininteger, "1", spy}
        for _, from in ipairs(bounds) do for _, to in ipairs(bounds) do for _, step in ipairs(bounds) do
            try(function()
                local seen = {}
                for i = from, to, step do
                    seen[#seen + 1], i = i, nil
                    if #seen == 4 then break end
                end
                return table.unpack(seen)
            end)
        end end end
        try(function() for key, value in pairs{4, 5, x = 6} do show(key, value) end end)
        try(function() for _ in function(s, c) show(s, c) end, Vector3(1, 2, 3), Vector3(4, 5, 6) do end end)
        for _, list in ipairs{{}, {1, false, 3}, {[1] = 1, [2] = 2}, setmetatable({1}, {__index = {7, 8}}), "text", 5} do
            try(function() for i in ipairs(list) do show(i) end end)
            try(function() for i, item, none in ipairs(list) do show(i, item, none) none = i end end)
            try(function() for i, item in ipairs(list) do show(i, item) list[2] = nil end end)
        end
        try(function() for _ in next, {1}, nil, spy do end end)
        try(function() for _ in Vector3(1, 2, 3) do end end)
        try(function() local n = 0 ::again:: n = n + 1 if n < 3 then goto again end return n end))");
}

TEST(Interpreter, AgreesOnCallsAndClosures) {
    std::string list;
    for (int item = 0; item < 400; ++item) list += "Vector3(" + std::to_string(item) + ", 0, 0), ";
    expectAlike(11'268'670,
                "try(function() local t = {" + list + R"(double(Vector3(1, 1, 1))} return #t, t[300], t[402] end)
        local function count(n, ...) if n == 0 then return ... end return count(n - 1, Vector3(n, 0, 0), ...) end
        try(count, 5)
        local function spin(n, v) if n == 0 then return v end return spin(n - 1, v + Vector3(1, 0, 0)) end
        try(spin, 300000, Vector3())
        local function dive(n) local v = Vector3(n, -n, 2 * n) return n > 0 and dive(n - 1) + v or sweep(v) end
        try(dive, 3000)
        try(function() local a, b, c = mathT.Lerp(1, 2, 0.5) return a, b, c, entity.transform:AddPosition(Vector3()) end)
        try(function() local v <const>, c <close> = Vector3(1, 2, 3), spy return v, double(v + v) end)
        try(function() local v = Vector3(1, 2, 3) do local c <close> = spy end return v end)
        local peek
        try(function() local v peek = function() return v end v = Vector3(1, 2, 3) v = v + v error("left") end)
        show(peek(), peek())
        try(function() local v = Vector3(0 / 0, 0, 0) return v == v, rawequal(v, v), v == v * 1 end)
        try(function() entity.transform:AddPosition(Vector3(3e38, 0, 0))
                       entity.transform:AddPosition(Vector3(3e38, 0, 0)) end)
        try(function() local loop = {} return setmetatable(loop, {__index = loop}).x end))");
}

TEST(Interpreter, AgreesWhereOneInstructionMeetsManyKindsOfObject) {
    expectAlike(11'471'517, R"(
        local held
        local function whole(object) return Vector3(1, 2, 3) * 2, object end
        local uses = {
            function(o) return o.x end, function() return held.x end, function(o) return (o * 1).z end,
            function(o) return o.length end, function(o) return (o * 1).length end,
            function(o) return o.position end, function() return held.position end, function(o) return o.isValid end,
            function(o) return o:AddPosition(Vector3(1, 0, 0)) end, function(o) return o:len() end,
            function(o) o.position = whole(o) return o.position end, function() held.position = whole() end,
            function(o) o.position.y = 4 return o.position end, function(o) o.relativeHeight = 2 end,
            function(o) local far = 1 / 0 o.relativeHeight = far end, function(o) local n = 5 o.x = n return o.x end,
        }
        local gone = Game.CreateEntity().transform
        local objects = {entity.transform, gone, entity, Vector3(3, 0, 4), Vector2(6, 8), {x = 1, position = {}}, heir,
                         spy, "text", 7}
        math.randomseed(11)
        for round = 1, 2000 do
            if round % 3 > 0 then held = objects[math.random(#objects)] end
            if round == 1000 then Game.GetEntities()[3]:RemoveAllComponents() end
            try(uses[math.random(#uses)], held)
        end)");
}

TEST(Interpreter, AgreesOnTablesThatGrowAndGainMetamethods) {
    expectAlike(22'999'393, R"(
        math.randomseed(3)
        for _ = 1, 150 do
            local events = {}
            local t = setmetatable(math.random(2) == 1 and {} or {1, 2, nil, 4, a = 1, b = nil}, events)
            local changes = {
                function(n) t[#t + 1] = n end, function(n) t[#t + 1] = n end, function(n) t[n] = n end,
                function(n) t[n] = nil end, function(n) t[n + 0.0] = Vector3(n, 0, 0) end, function() t[3] = true end,
                function(n) t["key" .. n % 4] = n % 3 > 0 and n or nil end, function(n) t.b = n t.c = false end,
                function() t.a, t.b = nil end, function() setmetatable(t, not getmetatable(t) and events or nil) end,
                function(n) events.__index = n < 4 and {9, 9, 9, 9, c = 9} or nil end,
                function(n) events.__newindex = n < 3 and show or nil end,
                function(n) events.__len = n < 3 and function() return n end or nil end,
            }
            for _ = 1, 25 do
                local n = math.random(9)
                changes[math.random(#changes)](n)
                local items = 0
                for _ in ipairs(t) do items = items + 1 end
                show(#t, t[n], t[2], t.b, t.c, items)
            end
            for key, value in pairs(t) do show(key, value) end
        end
        local wide = {}
        for n = 1, 4000 do wide["name" .. n] = n end
        for _, t in ipairs{wide, {name3999 = 1}, wide, {}, wide} do show(t.name3999, t.name2000, t.name1) end)");
}

TEST(Interpreter, AgreesOnTailCallsAndReturns) {
    expectAlike(2'148'659, R"(
        local function three(a, b, c) return a, b, c end
        local function none() end
        local function capture(a, ...) return function() return a end end
        local kept = {}
        local callers = {
            function(f) return f() end, function(f, a) return f(a, 2, 3, 4) end, function(f, ...) return f(...) end,
            function(f, a) return f(double(a)) end, function(f, a) kept[1] = function() return a end return f(a) end,
            function(f, a) kept[1] = function() return a end local x, y = f(a) return y, x, Vector3(1, 2, 3) end,
            function(f, a) kept[1] = function() return a end a = f(a) return a end,
            function(f, a) local x, y, z, w = f(a, a) return w, z, y, x end, function(f, a) f(a) end,
            function(f, a) for i = 1, 2 do local own = f(a) kept[i] = function() return own, i end end end,
            function(f, a) for _, each in ipairs{a, a} do if f(each) then break end end end,
        }
        for _, caller in ipairs(callers) do
            for _, f in ipairs{three, none, capture, same, first, error, type, select, math.abs, spy, 5} do
                for _, a in ipairs{1, Vector3(1, 2, 3)} do
                    try(caller, f, a)
                    show(kept[1] and kept[1]())
                end
            end
        end
        try(function() local function blame() error("who", 2) end local function pass() return blame() end pass() end)
        local list = {3, 1, 2}
        table.sort(list, function(a, b) local function less() return a < b end return less() end)
        show(table.unpack(list)))");
}

TEST(Interpreter, AgreesOnMethodsOfStrings) {
    expectAlike(93'726, R"(
        local strings = getmetatable("")
        for _, index in ipairs{string, {}, setmetatable({}, {__index = string}), function() return same end, false} do
            strings.__index = index or nil
            try(function() return ("short"):len(), #"short" end)
            try(function() local long = string.rep("x", 50) return long:byte(2), #long end)
            try(function() return ("short"):aNameThatIsTooLongToBeOneOfLuasShortStrings() end)
        end
        strings.__index = string
        show(0 .. "", -7 .. "", math.maxinteger .. "", math.mininteger .. ""))");
}

TEST(Interpreter, AgreesOnAFunctionWithManyConstants) {
    std::string names;
    for (int name = 0; name < 300; ++name) names += "name" + std::to_string(name) + " = 0.5,";
    expectAlike(16'714, "local t = {" + names + R"(}
        function t:method(n) return self.name299 + n end
        t.added, t[1] = 0.25, "late"
        show(t:method(1.75), t.added, t[1], heir.y, ("late"):upper(), entity.transform.position.z)
        show(entity.transform:AddPosition(Vector3(1, 2, 3)), entity.transform.position))");
}

/// Writes random functions that pass vectors through every kind of place, and now and then misuse one.
class Author {
public:
    explicit Author(std::uint32_t seed) : random_(seed) {}

    /// Each `$` and letter is replaced by one of that letter's forms. The first few of each end the recursion.
    std::string write(std::string_view form, int depth = 0) {
        static const std::map<char, std::vector<std::string_view>> forms{
            {'v', {"a", "b", "shared", "own", "t.v", "t[1]"}},
            {'n', {"n", "m", "2", "0.5", "t.n", "a.x"}},
            {'V',
             {"$v",
              "$v",
              "$v",
              "Vector3(n, 1, m)",
              "Vector3($N, $N, $N)",
              "($V + $V)",
              "($V - $V)",
              "($V * $N)",
              "($N * $V)",
              "($V / $N)",
              "($V * $V)",
              "(-$V)",
              "($V).normalized",
              "entity.transform.position",
              "first($V)",
              "same($V)",
              "(double($V))",
              "bump($V)",
              "deep(200, $V)",
              "sweep($V)",
              "($B and $V or $V)",
              "mathT.Vector3Lerp($V, $V, $N)",
              "(function() return $V end)()",
              "({$V})[1]"}},
            {'N',
             {"$n",
              "$n",
              "$n",
              "$n",
              "($N + $N)",
              "($N * $N)",
              "($N - $N)",
              "($N % 3)",
              "($N // 2)",
              "(-$N)",
              "($V).y",
              "($V).length",
              "mathT.Lerp($N, $N, 0.25)",
              "math.min($N, $N)",
              "math.max($N, $N)",
              "math.abs($N)",
              "math.floor($N)",
              "math.sqrt($N)",
              "heir.y",
              "#{$V, double($V)}"}},
            {'B', {"a == b", "a ~= t.v", "n < m", "not t[a]", "$V == $V", "rawequal($V, $V)", "$N <= $N", "$N > 1"}},
            {'A', {"$v", "$n", "nil", "spy", "$V", "$N", "$B"}},
            {'S',
             {"$v = $V",
              "$v = $V",
              "$v.x = $N",
              "show($V, $N)",
              "$v, $v = $V, $V",
              "n = $N",
              "t[$V] = $V",
              "$v.z = $N",
              "$v, $v = double($V)",
              "if $B then $S else $S end",
              "for i = 1, 2 do $S $S end",
              "do local a, b = $V, $V $S $S show(a, b) end",
              "kept = function() return a end",
              "show(kept())",
              "entity.transform.position = $V",
              "entity.transform:AddPosition($V)",
              "spy[$A] = $A",
              "for _, b in ipairs{$V, $V} do $S end",
              "try(function(a, ...) $S return a, ... end, $V, $A)",
              "try(function() return $A + $A end)",
              "do local c <close> = $B and spy or nil $S end"}}};
        std::string text;
        for (std::size_t at = 0; at < form.size(); ++at) {
            if (form[at] != '$') {
                text += form[at];
                continue;
            }
            const char letter = form[++at];
            const std::vector<std::string_view>& choices = forms.at(letter);
            text += write(choices[random_.next() % (depth > 2 ? 4 : choices.size())], depth + 1);
            if (letter == 'S') text += ";\n";
        }
        return text;
    }

private:
    Random random_;
};

std::string randomScript(std::uint32_t seed, int functions) {
    Author author(seed);
    std::string body = "local shared, t, kept\n";
    for (int function = 0; function < functions; ++function) {
        body += author.write(R"(
            shared, own, kept = Vector3(1, 0, 0), Vector3(0, 1, 0), same
            t = {Vector3(0, 0, 1), v = Vector3(2, 2, 2), n = 3}
            try(function()
                local a, b, n, m = Vector3(1, 2, 3), shared + own, 4, 1.5
                $S $S $S $S $S $S
                return a, b, $V
            end)
            show(shared, own, t.v, t[1], entity.transform.position, entity.version, kept()))");
    }
    return body;
}

TEST(Interpreter, AgreesOnOneLongRandomScript) { expectAlike(4'790'144, randomScript(1, 150)); }

RC_GTEST_PROP(Interpreter, AgreesOnRandomScripts, ()) {
    const std::string body =
        randomScript(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>())), 10);
    const auto [ours, luas] = playOnBoth(body);
    RC_LOG() << body;
    RC_ASSERT(luas.errors.empty());
    RC_ASSERT(ours.errors.empty());
    RC_ASSERT(ours.printed == luas.printed);
}

TEST(Interpreter, AllocatesNoVectorThatStaysInItsRegister) {
    const auto [ours, luas] = playOnBoth(R"(
        local function step(v) return v.normalized * 2 end
        local function move()
            local here = entity.transform.position
            entity.transform.position = here + step(Vector3(1, 0, here.x) - here) / 3
        end
        move()
        local before = collectgarbage("count")
        move()
        Debug.Print(collectgarbage("count") == before))");
    EXPECT_EQ(ours.printed.at(0), "true");
    EXPECT_EQ(luas.printed.at(0), "false");
}

}  // namespace
}  // namespace alcove::test
