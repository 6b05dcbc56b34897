local scene = require("scene")
local at, start, strip, thing, player = scene.at, scene.start, scene.strip, scene.thing, scene.player

local function forEachShape(name, case)
    for _, shape in ipairs(scene.shapes) do
        Test.Case(name .. ": " .. shape, function()
            case(function(sectors, place, collider)
                local walker = start(sectors, player(place, { shape = shape, collider = collider }))
                Test.Hold(Key.W)
                return walker
            end)
        end)
    end
end

local function stairs(rise, tread)
    local sectors = { strip(-50, 20) }
    for step = 1, 10 do
        sectors[step + 1] = strip(20 + (step - 1) * tread, step == 10 and 900 or 20 + step * tread, { step * rise })
    end
    return sectors
end

forEachShape("seams in a wall cost no speed", function(walkIn)
    local sectors = {}
    for index = 1, 60 do sectors[index] = strip(index * 7 - 27, index * 7 - 20) end
    local walker = walkIn(sectors, { 93, 0, 0 })
    Test.Look(-60, 0)
    Test.Step(180)
    for _ = 1, 240 do
        local before = at(walker)
        Test.Step()
        Test.Near(at(walker) - before, Vector3(0, 0, 46 * math.cos(math.pi / 6) / 60), 0.01)
    end
end)

forEachShape("a sharp corner holds still, and lets go", function(walkIn)
    local walker = walkIn({ { outline = { { -30, -20 }, { 40, -20 }, { 10, 300 } } } }, { 0, 0, 0 })
    Test.Step(600)
    local rest = at(walker)
    scene.within(rest.z, 230, 250, "depth")
    for _ = 1, 30 do
        Test.Step()
        Test.Near(at(walker), rest)
    end
    Test.Release(Key.W)
    Test.Hold(Key.S)
    Test.Step(120)
    scene.within(rest.z - at(walker).z, 70, 92, "way back")
end)

forEachShape("a blunt corner is slid through", function(walkIn)
    local outline = { { -200, -20 }, { 10, -20 }, { 10, 20 }, { 0, 60 }, { -30, 100 }, { -80, 140 }, { -200, 400 } }
    local walker = walkIn({ { outline = outline } }, { 0, 0, 0 })
    Test.Step(600)
    scene.within(at(walker).z, 200, 400, "way")
end)

for _, tread in ipairs({ 16, 3 }) do
    for _, rise in ipairs({ 6, -6 }) do
        forEachShape(("stairs of %d by %d are walked on the ground"):format(rise, tread), function(walkIn)
            local walker = walkIn(stairs(rise, tread), { 0, 0, 0 })
            scene.staysGrounded(walker, 360)
            Test.Near(at(walker).y, rise * 10, 0.01)
            scene.within(at(walker).z, 260, 276, "way")
        end)
    end
end

forEachShape("a step above stepSize is a wall, and a drop beyond it a fall", function(walkIn)
    local walker = walkIn(stairs(6.2, 100), { 0, 0, 0 })
    Test.Step(120)
    Test.Near(at(walker), Vector3(0, 0, 14), 0.01)
    walker = walkIn(stairs(-7, 100), { 0, 0, 0 })
    repeat Test.Step() until at(walker).y < 0
    Test.Equal(walker.rigidbody.isGrounded, false)
end)

for _, rise in ipairs({ 6, -6 }) do
    Test.Case("the eye glides over a step of " .. rise, function()
        local walker = start({ strip(-50, 20), strip(20, 900, { rise }) }, player({ 0, 0, 0 }))
        Test.Hold(Key.W)
        local eye = 12
        for _ = 1, 240 do
            Test.Step()
            local now = at(walker).y + walker.playerController.currentEyeHeight
            scene.within((now - eye) / rise, -1e-4, 0.1, "share of the step in one frame")
            eye = now
        end
        Test.Near(eye, 12 + rise, 0.01)
    end)
end

Test.Case("the eye does not lag on ramps, in jumps or on lifts", function()
    local walker = start({ strip(-50, 20), strip(20, 900, { 0, 2000, 0.5 }) }, player({ 0, 0, 0 }))
    Test.Hold(Key.W)
    for frame = 1, 400 do
        if frame == 100 then Test.Press(Key.Space) end
        if frame == 300 then scene.sectorAt(100):MoveFloorTo(1, 50, 60) end
        Test.Step()
        Test.Near(walker.playerController.currentEyeHeight, 12, 0.05, "frame " .. frame)
    end
end)

forEachShape("maxSlope decides which ramp is climbed", function(walkIn)
    local sectors = { strip(-50, 20), strip(20, 120, { 0, 2000, 1.2 }), strip(120, 900, { 120 }) }
    local walker = walkIn(sectors, { 0, 0, 0 }, { stepSize = 6, maxSlope = 45 })
    Test.Step(300)
    scene.within(at(walker).y, 0, 0.5, "height")
    Test.Equal(walker.rigidbody.isGrounded, true)
    walker = walkIn(sectors, { 0, 0, 0 }, { maxSlope = 55 })
    scene.staysGrounded(walker, 300)
    Test.Near(at(walker).y, 120, 0.01)
end)

forEachShape("a ramp is walked down on the ground with no stepSize", function(walkIn)
    local walker = walkIn({ strip(-50, 20, { 80 }), strip(20, 120, { 80, 2000, -0.8 }), strip(120, 900) },
        { 0, 80, 0 }, {})
    scene.staysGrounded(walker, 300)
    Test.Near(at(walker).y, 0, 0.01)
end)

Test.Case("a steep slope sheds a body, and cannot be jumped up", function()
    local walker = start({ strip(-200, 0), strip(0, 200, { 0, 2000, 2 }) }, player({ 0, 100, 50 }))
    Test.Step(10)
    Test.Equal(walker.rigidbody.isGrounded, false)
    Test.Step(200)
    Test.Near(at(walker).y, 0, 0.01)
    Test.Hold(Key.W)
    for _ = 1, 200 do
        Test.Press(Key.Space)
        Test.Step(5)
        scene.within(at(walker).y, 0, 75, "height")
    end
end)

forEachShape("the whole height meets lintels and slabs", function(walkIn)
    for _, way in ipairs({
        { 14, { { 0, 15.9 } } }, { 94, { { 0, 16 } } }, { 14, { { 5, 20 } } }, { 14, { { 0, 13 }, { 14, 90 } } },
        { 94, { { -40, 2 }, { 3, 90 } } },
    }) do
        local walker = walkIn({ strip(-50, 20), strip(20, 100, table.unpack(way[2])) }, { 0, 0, 0 })
        Test.Step(240)
        Test.Near(at(walker).z, way[1], 0.01)
    end
end)

forEachShape("a step under a low ceiling is not taken", function(walkIn)
    local walker = walkIn({ strip(-50, 20, { 0, 20 }), strip(20, 100, { 5 }) }, { 0, 0, 0 })
    Test.Step(120)
    Test.Near(at(walker), Vector3(0, 0, 14), 0.01)
end)

forEachShape("a rising floor stops the walk where the head meets the ceiling", function(walkIn)
    local walker = walkIn({ strip(-10, 300, { 0, 40, 0.2 }) }, { 0, 2, 0 })
    Test.Step(400)
    Test.Near(at(walker).y, 24, 0.05)
end)

forEachShape("a corridor is entered only if it is wide enough", function(walkIn)
    for half, passes in pairs({ [5.9] = false, [6] = true, [6.1] = true }) do
        local corridor = { outline = { { -half, 20 }, { half, 20 }, { half, 100 }, { -half, 100 } } }
        local walker = walkIn({ strip(-50, 20), corridor }, { 0, 0, 0 })
        Test.Step(240)
        Test.Equal(at(walker).z > 20, passes, "half width " .. half)
    end
end)

Test.Case("a gap between two bodies is not forced", function()
    local walker = start(scene.field(), player({ 0.5, 0, 0 }),
        thing({ width = 12, at = { -11.5, 0, 40 } }), thing({ width = 12, at = { 11.5, 0, 40 } }))
    Test.Hold(Key.W)
    Test.Step(400)
    scene.within(at(walker).z, 30, 37, "way")
end)

Test.Case("a low crate is a step", function()
    local walker = start(scene.field(), player({ 0, 0, 0 }), scene.crate({ 0, 0, 50 }, 40, 5))
    Test.Hold(Key.W)
    scene.staysGrounded(walker, 80)
    Test.Near(at(walker).y, 5, 0.01)
    scene.staysGrounded(walker, 80)
    Test.Near(at(walker).y, 0, 0.01)
end)

Test.Case("a step or a ramp does not lift the head into a body overhead", function()
    for stop, floor in pairs({ [14] = { 5 }, [40] = { 0, 2000, 0.2 } }) do
        local walker = start({ strip(-50, 20), strip(20, 400, floor) }, player({ 0, 0, 0 }, { shape = "Capsule" }),
            scene.crate({ 0, 20, 50 }, 150, 10))
        Test.Hold(Key.W)
        Test.Step(200)
        Test.Near(Vector2(at(walker).x, at(walker).z), Vector2(0, stop), 0.05)
    end
end)

Test.Case("a player caught between two steep slopes can jump", function()
    local walker = start({ strip(-50, 0, { 100, 2000, -2 }), strip(0, 50, { 0, 2000, 2 }) }, player({ 0, 60, -20 }))
    Test.Step(400)
    scene.within(at(walker).y, -0.01, 1, "height")
    Test.Press(Key.Space)
    Test.Step(60)
    scene.within(at(walker).y, 45, 54, "height")
end)

Test.Case("a player caught between two round bodies can jump", function()
    local walker = start(scene.field(), player({ 0, 60, 1 }),
        thing({ width = 40, at = { 0, 0, -24 } }), thing({ width = 40, at = { 0, 0, 24 } }))
    Test.Step(400)
    local rest = at(walker).y
    Test.Press(Key.Space)
    Test.Step(60)
    scene.within(at(walker).y - rest, 45, 54, "rise")
end)

Test.Case("a ball is pushed up a ramp", function()
    local _, ball = start({ strip(-50, 900, { 0, 2000, 0.3 }) }, player({ 0, 15, 0 }),
        thing({ width = 12, at = { 0, 21, 20 }, body = {} }))
    Test.Hold(Key.W)
    Test.Step(240)
    scene.within(at(ball).z, 90, 110, "way")
end)

forEachShape("a steep slope is walked along, and away from", function(walkIn)
    local walker = walkIn({ strip(-200, 20), strip(20, 120, { 0, 2000, 2 }) }, { -80, 0, 0 })
    Test.Look(-90, 0)
    scene.staysGrounded(walker, 240)
    Test.Near(at(walker).z, 20, 0.05)
    scene.within(at(walker).x, 25, 50, "way")
    Test.Look(-270, 0)
    scene.staysGrounded(walker, 120)
    scene.within(at(walker).z, -75, -40, "way back")
end)

Test.Case("a barrier stops a body, and not a ray", function()
    Test.Load({ sectors = scene.field(), entities = { scene.player({ 0, 0, 0 }) },
        walls = { { id = 0, start = { -100, 50 }, ["end"] = { 100, 50 }, isBarrier = true } } })
    Test.Hold(Key.W)
    Test.Step(180)
    Test.Near(scene.at(Game.GetEntity(1)).z, 44, 0.1)
    Test.Equal(Game.LineOfSight(Vector3(0, 5, 0), Vector3(0, 5, 100)), true)
end)
