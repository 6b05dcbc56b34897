-- Many round bodies that walk together, which physics moves by lists of their neighbours.
local scene = require("scene")
local at, crate, start, strip, thing = scene.at, scene.crate, scene.start, scene.strip, scene.thing

local Z = Vector3(0, 0, 1)

---@param x number
---@param z number
---@param speed number
---@param mass number?
local function walker(x, z, speed, mass)
    return thing({ shape = "Capsule", at = { x, 0, z }, collider = { stepSize = 6 },
        body = { mass = mass, friction = 0, velocity = { 0, 0, speed } } })
end

-- A block of walkers, `across` wide and nearly touching, whose first rank is at z = 0.
---@param count integer
---@param across integer
---@param speed number
local function ranks(count, across, speed)
    local things = {}
    for index = 0, count - 1 do
        things[index + 1] = walker((index % across - (across - 1) / 2) * 8.5, index // across * -8.5, speed)
    end
    return things
end

---@param walkers Entity[]
---@param goal Vector3
local function makeFor(walkers, goal)
    for _, each in ipairs(walkers) do
        local way = Vector3(goal.x - at(each).x, 0, goal.z - at(each).z)
        each.rigidbody.velocity = way * (50 / math.max(way.length, 1)) + Vector3(0, each.rigidbody.velocity.y, 0)
    end
end

---@param walkers Entity[]
---@param note string
local function checkApart(walkers, note)
    local places, least = {}, math.huge
    for index, each in ipairs(walkers) do
        places[index] = at(each)
        for other = 1, index - 1 do least = math.min(least, (places[index] - places[other]).length) end
    end
    scene.within(least, 7.99, 9000, note)
end

---@param near number
---@param far number
---@param width number
---@param floor number
local function passage(near, far, width, floor)
    return { outline = { { -width / 2, near }, { width / 2, near }, { width / 2, far }, { -width / 2, far } },
        floors = { { floorHeight = floor, ceilingHeight = 2000 } } }
end

Test.Case("a crowd gets through a doorway and up its step, and nobody overlaps", function()
    for _, rate in ipairs({ 20, 60, 240 }) do
        local walkers = { start({ strip(-200, 20), passage(20, 40, 28, 4), strip(40, 900) },
            table.unpack(ranks(40, 8, 0))) }
        for frame = 1, 9 * rate do
            for _, each in ipairs(walkers) do makeFor({ each }, Z * (at(each).z < 25 and 32 or 800)) end
            Test.Step(1, 1 / rate)
            if frame % (rate // 10) == 0 then checkApart(walkers, ("at %d, frame %d"):format(rate, frame)) end
        end
        for index, each in ipairs(walkers) do scene.within(at(each).z, 44, 800, rate .. ", walker " .. index) end
    end
end)

Test.Case("a queue fits a passage of exactly its width", function()
    local walkers = { start({ strip(-200, 20), passage(20, 40, 8, 0), passage(40, 60, 8, 0), strip(60, 900) },
        table.unpack(ranks(10, 1, 50))) }
    Test.Step(240)
    for index, each in ipairs(walkers) do Test.Near(at(each), Z * (200 - (index - 1) * 8.5), 0.05, index) end
end)

Test.Case("a queue that touches keeps its speed, however long it is", function()
    local things = {}
    for index = 1, 150 do things[index] = walker(0, index * 8, 50) end
    things = { start(scene.field(), table.unpack(things)) }
    Test.Step(60)
    for index, each in ipairs(things) do Test.Near(at(each), Z * (index * 8 + 50), 0.05, index) end
end)

Test.Case("walkers in a row share their pushes by mass", function()
    local things, momentum, total = {}, 0, 0
    for index = 1, 30 do
        local speed, mass = 50 - index * 2, 1 + index % 4
        things[index] = walker(0, index * 8, speed, mass)
        momentum, total = momentum + speed * mass, total + mass
    end
    things = { start(scene.field(), table.unpack(things)) }
    Test.Step(60)
    for index, each in ipairs(things) do Test.Near(at(each), Z * (index * 8 + momentum / total), 0.05, index) end
end)

Test.Case("a ring of walkers that each wait for the next goes round", function()
    local things, radius = {}, 4 / math.sin(math.pi / 12) + 0.001
    for index = 1, 12 do
        things[index] = walker(math.cos(index * math.pi / 6) * radius, math.sin(index * math.pi / 6) * radius, 0)
    end
    things = { start(scene.field(), table.unpack(things)) }
    local way = 0
    for _ = 1, 30 do
        local before = at(things[1])
        for _, each in ipairs(things) do
            each.rigidbody.velocity = (Vector3(-at(each).z, 0, at(each).x) - at(each) * 0.1) * (40 / radius)
        end
        Test.Step()
        way = way + (at(things[1]) - before).length
    end
    Test.Near(way, 20, 0.1)
    checkApart(things, "in the ring")
end)

Test.Case("a queue pushes a row of sleeping crates as one", function()
    local things = {}
    for index = 1, 10 do things[index] = walker(0, index * 8, 0) end
    for index = 11, 20 do things[index] = crate({ 0, 0, index * 8 }, 8, 16, {}) end
    things = { start(scene.field(), table.unpack(things)) }
    Test.Step(10)
    for index = 1, 10 do things[index].rigidbody.velocity = Z * 50 end
    Test.Step(60)
    for index, each in ipairs(things) do Test.Near(at(each), Z * (index * 8 + 25), 0.05, index) end
end)

Test.Case("a block that a script moves pushes back a whole queue", function()
    local things = { crate({ 0, 0, 8 }, 8, 16) }
    for index = 1, 20 do things[index + 1] = walker(0, (index - 1) * -8, 30) end
    things = { start(scene.field(), table.unpack(things)) }
    for _ = 1, 60 do
        things[1].transform:AddPosition(Z * -0.5)
        things[2].rigidbody.velocity = Z * 30
        Test.Step()
    end
    for index, each in ipairs(things) do Test.Near(at(each), Z * (-14 - index * 8), 0.05, index) end
end)

Test.Case("a wall takes its part from the velocity of a crowd's first rank only", function()
    local walkers = { start({ strip(-200, 10) }, table.unpack(ranks(12, 4, 50))) }
    Test.Step(40)
    for index, each in ipairs(walkers) do
        Test.Near(each.rigidbody.velocity, Z * (index > 4 and 50 or 0), 0.001, index)
    end
    checkApart(walkers, "at the wall")
end)

Test.Case("one in the midst of a crowd hears of its neighbours once, and of a trigger", function()
    local things = { walker(0, 0, 50), walker(0, 8, 40), walker(0, 16, 30), walker(0, 24, 20),
        thing({ name = "Gate", width = 2, at = { 0, 4, 30 }, trigger = true }) }
    things[1].name, things[3].name, things[2].scripts = "Back", "Front", { { file = "Scripts/Witness.lua" } }
    start(scene.field(), table.unpack(things))
    Test.Step(90)
    Test.Equal(Test.Output(), { "hit Back", "hit Front", "in Gate", "out Gate" })
end)

Test.Case("a crowd stays apart while fast and heavy things go through it", function()
    local things = ranks(49, 7, 0)
    things[50] = thing({ at = { -90, 0, -20 }, body = { mass = 200, friction = 0 } })
    things[51] = thing({ shape = "Box", at = { 3, 0, 60 }, body = { mass = 200, friction = 0 } })
    things = { start({ strip(-200, 200) }, table.unpack(things)) }
    local box, ball = table.remove(things), table.remove(things)
    local all = { ball, table.unpack(things) }
    for frame = 1, 150 do
        makeFor(things, Z * -25)
        ball.rigidbody.velocity = Vector3(frame % 60 < 30 and 400 or -400, 0, 0)
        box.rigidbody.velocity = Z * -45
        Test.Step()
        for _, each in ipairs(things) do scene.within((at(each) - at(box)).length, 7.99, 900, "frame " .. frame) end
        checkApart(all, "frame " .. frame)
    end
    scene.within(at(box).z, -53, -20, "the box's way")
end)
