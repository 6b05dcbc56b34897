-- Where bodies, moving surfaces and scripts get in each other's way.
local scene = require("scene")
local at, start, strip, thing, player = scene.at, scene.start, scene.strip, scene.thing, scene.player
local crate = scene.crate

Test.Case("a script that reads the position and writes it back does not shake a rider off a sinking lift", function()
    local rider = start(scene.field(), player({ 0, 0, 0 }))
    scene.sectorAt(0):MoveFloorTo(1, -200, 100)
    for _ = 1, 60 do
        rider.transform.position = at(rider)
        scene.staysGrounded(rider, 1)
    end
end)

Test.Case("a floor whose height a script writes carries its rider", function()
    local rider = start(scene.field(), player({ 0, 0, 0 }))
    for frame = 1, 200 do
        scene.sectorAt(0).floorHeight = 60 * math.sin(frame / 10)
        scene.staysGrounded(rider, 1)
        Test.Near(at(rider).y, scene.sectorAt(0).floorHeight)
    end
end)

Test.Case("a player walks about on a moving raft", function()
    local rider, raft = start(scene.field(), player({ 0, 10, 0 }),
        crate({ 0, 0, 0 }, 180, 10, { velocity = { 0, 0, 30 }, friction = 0 }))
    Test.Hold(Key.W)
    scene.staysGrounded(rider, 60)
    Test.Near(at(rider).z - at(raft).z, 32.6, 0.05)
end)

Test.Case("a tower of crates comes to rest", function()
    local crates = {}
    for index = 1, 12 do crates[index] = crate({ index % 2, (12 - index) * 14, 0 }, 10, 10, { mass = index ^ 2 }) end
    local top = start(scene.field(), table.unpack(crates))
    Test.Step(200)
    scene.staysGrounded(top, 100)
    Test.Near(at(top), Vector3(1, 110, 0), 0.01)
end)

Test.Case("a player jumps with a crate on its head", function()
    local jumper, hat = start(scene.field(), player({ 0, 0, 0 }, { shape = "Capsule" }),
        crate({ 0, 16, 0 }, 10, 10, {}))
    Test.Step(10)
    Test.Press(Key.Space)
    for _ = 1, 200 do
        Test.Step()
        Test.Near(at(hat) - at(jumper), Vector3(0, 16, 0), 0.02)
    end
end)

Test.Case("a carrier that passes under a fixed body leaves its rider behind", function()
    local rider, raft = start(scene.field(), player({ 0, 10, 0 }),
        crate({ 0, 0, 0 }, 30, 10, { velocity = { 0, 0, 30 }, friction = 0 }), crate({ 0, 11, 40 }, 20, 30))
    Test.Step(240)
    Test.Near(at(raft).z, 120, 0.05)
    Test.Near(at(rider), Vector3(0, 0, 24), 0.05)
end)

Test.Case("a block that a script drives at a wall does not press a body through it", function()
    local victim, ram = start({ strip(-50, 50), strip(50.5, 200) }, player({ 0, 0, 30 }), crate({ 0, 0, 0 }, 30, 30))
    for _ = 1, 100 do
        ram.transform:AddPosition(Vector3(0, 0, 0.7))
        Test.Step()
        scene.within(at(victim).z, -44.01, 44.01, "way")
    end
end)

Test.Case("a body that grows beside a wall moves out of it", function()
    local ball = start({ strip(0, 100) }, thing({ at = { 0, 0, 95 }, body = {} }))
    Test.Step(5)
    ball.collider.scale = Vector3(20, 20, 20)
    Test.Step(2)
    Test.Near(at(ball), Vector3(0, 0, 80), 0.01)
end)

Test.Case("a row of crates with flush tops or sides is as smooth as one", function()
    for _, shape in ipairs(scene.shapes) do
        local things = { player({ 0, 10, 0 }, { shape = shape, collider = {} }) }
        for index = 0, 19 do
            table.insert(things, crate({ 0, 0, index * 20 }, 20, 10))
            table.insert(things, crate({ 16, 0, index * 20 }, 20, 40))
        end
        local walker = start(scene.field(), table.unpack(things))
        Test.Look(-40, 0)
        Test.Hold(Key.W)
        scene.staysGrounded(walker, 300)
        scene.within(at(walker).z, 190, 216, shape)
    end
end)

Test.Case("a body fits a gap between crates that is just its width", function()
    for _, shape in ipairs(scene.shapes) do
        local walker = start(scene.field(), player({ 0, 0, 0 }, { shape = shape }),
            crate({ -16, 0, 40 }, 20, 20), crate({ 16, 0, 40 }, 20, 20))
        Test.Hold(Key.W)
        Test.Step(180)
        scene.within(at(walker).z, 120, 130, shape)
    end
end)

Test.Case("a resting body falls when gravity returns", function()
    local ball = start(scene.field(), thing({ at = { 0, 50, 0 }, body = { gravityScale = 0 } }))
    Test.Step(30)
    ball.rigidbody.gravityScale = 9.8
    Test.Step(90)
    Test.Near(at(ball).y, 0)
end)

Test.Case("a lift takes a sleeping body into a trigger and out again", function()
    start(scene.field(), thing({ at = { 0, 0, 0 }, body = {}, script = "Witness" }),
        thing({ name = "Beam", at = { 0, 100, 0 }, trigger = true }))
    Test.Step(30)
    scene.sectorAt(0):MoveFloorToOverTime(1, 300, 0)
    Test.Step(3)
    Test.Equal(Test.Output(), { "in Beam", "out Beam" })
end)

Test.Case("a door that shuts on a body's rim pushes it clear", function()
    local walker = start({ strip(-50, 3), strip(3, 11, { 0, 40 }), strip(11, 100) }, player({ 0, 0, 0 }))
    scene.sectorAt(5):MoveCeilingToFloor(1, 60)
    Test.Step(90)
    Test.Near(at(walker), Vector3(0, 0, -3), 0.01)
end)

Test.Case("a body shut in a door can walk out", function()
    local walker = start({ strip(-50, -4), strip(-4, 4, { 0, 40 }), strip(4, 200) }, player({ 0, 0, 0 }))
    scene.sectorAt(0):MoveCeilingToFloor(1, 60)
    Test.Step(90)
    Test.Hold(Key.W)
    Test.Step(90)
    scene.within(math.abs(at(walker).z), 10, 100, "way")
end)

Test.Case("a player jumps into a window of just enough height", function()
    local walker = start({ strip(-50, 10), strip(10, 200, { 30, 47 }) }, player({ 0, 0, 0 }))
    Test.Hold(Key.W)
    Test.Step(60)
    Test.Press(Key.Space)
    Test.Step(180)
    Test.Near(at(walker).y, 30, 0.01)
end)

Test.Case("a player walks onto a lift while it rises", function()
    local walker = start({ strip(-50, 20), strip(20, 400, { -6 }) }, player({ 0, 0, 0 }))
    scene.sectorAt(50):MoveFloorTo(1, 100, 10)
    Test.Hold(Key.W)
    scene.staysGrounded(walker, 180)
    Test.Near(at(walker).y, 24, 0.01)
end)
