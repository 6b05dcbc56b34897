// Our pattern functions against Lua's own, on the same arguments.

#include <alcove/lua/lualib.h>
#include <alcove/script/api.hpp>
#include <alcove/script/silence.hpp>

#include <gtest/gtest.h>

namespace alcove::script {
namespace {

constexpr std::string_view prelude = R"lua(
local luas = ...
local ours = string
assert(ours.find ~= luas.find)
local function outcome(library, name, ...)
    local results = table.pack(pcall(library[name], ...))
    if name == "gmatch" and results[1] then
        local each = results[2]
        results = {}
        repeat
            local found = table.pack(pcall(each))
            table.move(found, 1, found.n, #results + 1, results)
        until not found[1] or found[2] == nil
    end
    for at = 1, results.n or #results do results[at] = luas.format("%q", results[at]) end
    return (luas.gsub(table.concat(results, " "), "to '[^']*'", ""))
end
local function compare(name, ...)
    local got, wanted = outcome(ours, name, ...), outcome(luas, name, ...)
    if got == wanted then return luas.find(got, "^true [^n]") and 1 or 0 end
    error(luas.format("%s(%q, %q) gave %s, not %s", name, (...), (select(2, ...)), got, wanted))
end
)lua";

/// The error, if there is one.
std::string run(const std::string& body) {
    const Api none;
    Silence silence;
    Vm vm(none, nullptr, silence, 1);
    if (vm.load(std::string(prelude) + body, "compare") != Outcome::Done) return vm.fault().text();
    lua_pushcfunction(vm.state(), &luaopen_string);
    lua_call(vm.state(), 0, 1);
    return vm.call(1, 0) == Outcome::Done ? "" : vm.fault().text();
}

TEST(Patterns, GiveWhatLuaGivesForRandomOnes) {
    EXPECT_EQ(run(R"lua(
        local items = {"a", "b", ".", "%a", "%d", "%S", "%W", "%p", "%l", "%U", "%x", "%c", "%g", "%z", "%.", "[ab]", "[^a]",
            "[a-c]", "[%d-]", "[]]", "[^]]", "[a-]", "[%]a]", "(", ")", "()", "(a)", "(.-)", "(.*)", "*", "+", "-", "?", "^", "$",
            "%b()", "%baa", "%f[%w]", "%f[%z]", "%1", "%2", "%0", "%", "[", "]", "%b", "%f", "\0", "\200"}
        local letters = {"a", "a", "b", "c", "B", "1", " ", "(", ")", "]", "-", ".", "^", "$", "\0", "\200"}
        local replacements = {"x", "", "%0", "%1", "<%2%1>", "%%", "%", "%x", 7, {a = "A", b = false, [1] = 1.5, c = {}},
            function(...) return select("#", ...) > 1 and table.concat({...}, "|") end}
        local function pick(list) return list[math.random(#list)] end
        local function some(list, most)
            local text = ""
            for _ = 1, math.random(0, most) do text = text .. pick(list) end
            return text
        end
        local matched = 0
        for _ = 1, 20000 do
            local subject, pattern = some(letters, 9), some(items, 5)
            local start = math.random(3) == 1 and math.random(-11, 11) or nil
            matched = matched + compare("match", subject, pattern, start)
            compare("find", subject, pattern, start, math.random(8) == 1)
            compare("gmatch", subject, pattern, start)
            compare("gsub", subject, pattern, pick(replacements), start)
        end
        assert(matched > 3000, matched))lua"),
              "");
}

TEST(Patterns, PutEachByteInLuasClasses) {
    EXPECT_EQ(run(R"lua(
        local bytes = ""
        for byte = 0, 255 do bytes = bytes .. ours.char(byte) end
        for name = 0, 255 do compare("gsub", bytes, "[%" .. ours.char(name) .. "]", "") end)lua"),
              "");
}

TEST(Patterns, HaveLuasLimitsAndCheckTheirArgumentsAlike) {
    EXPECT_EQ(run(R"lua(
        for count = 197, 202 do compare("find", ("a"):rep(300), ("a?"):rep(count)) end
        for count = 31, 33 do compare("match", ("a"):rep(40), ("(a)"):rep(count)) end
        for _, name in ipairs{"find", "match", "gmatch", "gsub"} do
            compare(name, 1234, 23, 1)
            compare(name, "a", true)
            compare(name, "a", "a", 1.5, 1.5)
            compare(name, "a", "a", true)
            compare(name, "abc", "", math.mininteger)
            compare(name, "abc", "", math.maxinteger)
        end
        compare("rep", "", 3, "-")
        compare("rep", "", 3)
        compare("rep", "", "many")
        compare("rep", "ab", 2, "")
        assert(ours.rep("", math.maxinteger, "") == ""))lua"),
              "");
}

}  // namespace
}  // namespace alcove::script
