local scene = require("scene")
local at, start, strip, thing, player = scene.at, scene.start, scene.strip, scene.thing, scene.player

-- `setUp` starts a level and returns the entity to follow, and what to do before each quarter of a second.
local function samePath(name, setUp)
    Test.Case("the same path at any rate: " .. name, function()
        local path = {}
        for _, rate in ipairs({ 1000, 20, 32, 60, 144, 240 }) do
            local followed, actions = setUp()
            for quarter = 1, 20 do
                if actions and actions[quarter] then actions[quarter]() end
                Test.Step(rate // 4, 1 / rate)
                path[quarter] = path[quarter] or at(followed)
                Test.Near(at(followed), path[quarter], 0.2, ("%d a second, after %g s"):format(rate, quarter / 4))
            end
        end
    end)
end

local function walk() Test.Hold(Key.W) end
local function jump() Test.Press(Key.Space) end

samePath("starting, turning and stopping", function()
    return start(scene.field(), player({ 0, 0, 0 })), {
        walk, [3] = function() Test.Hold(Key.D) end, [6] = function() Test.Release(Key.W) end,
        [8] = function() Test.Release(Key.D) end,
    }
end)
samePath("sliding along a wall", function()
    return start(scene.field(), player({ 70, 0, 0 })), { function() walk() Test.Look(-100, 0) end }
end)
samePath("round a post", function()
    return start(scene.field(), player({ 0, 0, 0 }), thing({ width = 12, at = { 4, 0, 40 } })), { walk }
end)
samePath("off a ledge while speeding up", function()
    return start({ strip(-50, 1, { 300 }), strip(1, 900) }, player({ 0, 300, 0 })), { walk }
end)
samePath("off a crate", function()
    return start(scene.field(), player({ 0, 200, 0 }), scene.crate({ 0, 0, 0 }, 40, 200)), { walk }
end)
samePath("a jump into a ceiling", function()
    return start({ strip(-50, 900, { 0, 40 }) }, player({ 0, 0, 0 })), { walk, jump, [10] = jump }
end)
samePath("a jump onto a ledge", function()
    return start({ strip(-50, 30), strip(30, 900, { 40 }) }, player({ 0, 0, 0 })), { walk, [4] = jump }
end)
samePath("a jump pressed before landing", function()
    return start(scene.field(), player({ 0, 55, 0 })), { walk, [5] = jump }
end)
samePath("a jump pressed before landing on a crate", function()
    return start(scene.field(), player({ 0, 75, 0 }), scene.crate({ 0, 0, 0 }, 90, 20)), { [5] = jump }
end)
samePath("up a ramp and a jump on it", function()
    return start({ strip(-50, 20), strip(20, 900, { 0, 2000, 0.5 }) }, player({ 0, 0, 0 })), { walk, [7] = jump }
end)
samePath("pushing a crate", function()
    return start(scene.field(), player({ 0, 0, 0 }), scene.crate({ 0, 0, 30 }, 16, 16, { mass = 3 })), { walk }
end)
samePath("a jump off a rising lift", function()
    local rider = start(scene.field(), player({ 0, 0, 0 }))
    scene.sectorAt(0):MoveFloorTo(1, 500, 30)
    return rider, { [4] = jump }
end)
samePath("a ball thrown at a wall under a ceiling", function()
    return start({ strip(0, 200, { 0, 60 }) }, thing({ at = { 0, 5, 10 }, body = { velocity = { 20, 130, 170 } } }))
end)
samePath("a ball that rolls off a ledge", function()
    return start({ strip(0, 50, { 400 }), strip(50, 900) },
        thing({ at = { 0, 400, 10 }, body = { velocity = { 0, 0, 77 } } }))
end)
samePath("a ball that slides off a crate", function()
    return start(scene.field(), thing({ at = { 0, 400, 0 }, body = { velocity = { 0, 0, 77 } } }),
        scene.crate({ 0, 0, 0 }, 60, 400))
end)
samePath("a ball that falls onto a steep slope", function()
    return start({ strip(0, 100, { 200, 2000, -2 }), strip(100, 1500) }, thing({ at = { 0, 220, 10 }, body = {} }))
end)

Test.Case("a jump pressed long before landing is forgotten", function()
    local jumper = start(scene.field(), player({ 0, 55, 0 }))
    Test.Step(40)
    jump()
    Test.Step(40)
    Test.Near(at(jumper).y, 0)
end)

Test.Case("a jump pressed just before landing happens", function()
    local jumper = start(scene.field(), player({ 0, 55, 0 }))
    Test.Step(60)
    Test.Equal(jumper.rigidbody.isGrounded, false)
    jump()
    Test.Step(60)
    scene.within(at(jumper).y, 50, 53, "height")
end)

Test.Case("one FixedUpdate sees each press and each release", function()
    for _, rate in ipairs({ 20, 45, 60, 144, 1000 }) do
        start(scene.field(), thing({ at = { 0, 0, 0 }, script = "KeyCounter" }))
        Global.presses, Global.releases = 0, 0
        for _ = 1, 7 do
            Test.Press(Key.E)
            Test.Step(rate // 10, 1 / rate)
        end
        Test.Equal({ Global.presses, Global.releases }, { 7, 7 }, rate .. " a second")
    end
end)
