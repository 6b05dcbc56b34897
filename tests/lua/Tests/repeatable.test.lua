local scene = require("scene")

local function valuesOf(iterate, set)
    local values = {}
    for _, value in iterate, set do values[#values + 1] = value end
    return table.concat(values, " ")
end

Test.Case("tables and functions as keys come in the order in which they were made, after the other keys", function()
    local keys = {}
    for number = 1, 200 do
        keys[number] = number % 3 == 0 and function() return number end or {}
        if number % 7 == 0 then collectgarbage() end
    end
    local set, expected = { word = 0 }, { 0 }
    for number = 200, 1, -1 do set[keys[number]], expected[number + 1] = number, number end
    Test.Equal(valuesOf(pairs(set)), table.concat(expected, " "))
    Test.Equal(valuesOf(next, set), table.concat(expected, " "))
end)

Test.Case("entities as keys come in the order of their ids", function()
    scene.with({ id = 9 }, { id = 2 }, { id = 5 })
    local set = {}
    for _, each in ipairs(Game.GetEntities()) do set[each] = each.id end
    Test.Equal(valuesOf(pairs(set)), "2 5 9")
end)

Test.Case("object keys can be cleared during a loop, and loops can nest", function()
    for _, iterator in ipairs({ pairs, function(set) return next, set end }) do
        local keys, set, seen = { {}, {}, {}, {}, {} }, {}, ""
        for number, key in ipairs(keys) do set[key] = number end
        for key, outer in iterator(set) do
            set[key], set[keys[3]] = nil, nil
            collectgarbage()
            for _, inner in iterator(set) do seen = seen .. outer .. inner .. " " end
        end
        Test.Equal(seen, "12 14 15 24 25 45 ")
        Test.Equal(next(set), nil)
    end
end)

Test.Case("pairs still honours __pairs, and shows nothing of the engine's in a script's globals", function()
    Test.Equal(valuesOf(pairs(setmetatable({}, { __pairs = function() return next, { "x" } end }))), "x")
    Test.Equal(pairs({}), next)
    scene.run("local a = 1\nfunction Start() for key in pairs(_ENV) do assert(type(key) == 'string' and a) end end")
end)

Test.Case("an object's name follows its creation, not its address", function()
    local first, second = {}, function() end
    Test.Equal(tonumber(("%p"):format(second)), tonumber(tostring(first):match("0x%x+")) + 1)
end)

Test.Case("the portable maths is exact where a script would count on it", function()
    local two, ten, half = 2, 10, 0.5
    Test.Equal({ two ^ 53, ten ^ 15, 81 ^ half, two ^ -3, (-two) ^ 3 }, { 9007199254740992.0, 1e15, 9.0, 0.125, -8.0 })
    Test.Equal({ math.log(1024, 2), math.log(1000, 10), math.exp(0), math.cos(math.pi) }, { 10.0, 3.0, 1.0, -1.0 })
    Test.Equal(math.atan(1, 1) * 4, math.pi)
end)
