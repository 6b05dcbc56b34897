local scene = require("scene")
local at, start, strip, thing, player = scene.at, scene.start, scene.strip, scene.thing, scene.player
local crate = scene.crate

Test.Case("every shape stands on every shape", function()
    for _, upper in ipairs(scene.shapes) do
        for _, lower in ipairs(scene.shapes) do
            local top = start(scene.field(), thing({ shape = upper, at = { 0, 40, 0 }, body = {} }),
                thing({ shape = lower, width = 16, at = { 0, 0, 0 }, body = {} }))
            Test.Step(60)
            scene.staysGrounded(top, 60)
            Test.Near(at(top), Vector3(0, 16, 0), 0.01, upper .. " on " .. lower)
        end
    end
end)

Test.Case("a body carries its rider in any direction", function()
    for _, way in ipairs({ { 20, 0, 50 }, { 0, 60, 0 }, { 0, -90, 0 }, { 10, 30, -40 } }) do
        local rider, raft = start(scene.field(), player({ 0, 310, 0 }),
            crate({ 0, 300, 0 }, 30, 10, scene.coasting(table.unpack(way))))
        scene.staysGrounded(rider, 120)
        Test.Near(at(raft), Vector3(way[1] * 2, 300 + way[2] * 2, way[3] * 2), 0.01)
        Test.Near(at(rider) - at(raft), Vector3(0, 10, 0), 0.01)
    end
end)

Test.Case("a platform that a script moves carries its rider", function()
    for _, way in ipairs({ Vector3(0.3, 0, 1), Vector3(0, 2, 0), Vector3(0, -2, 0), Vector3(0, 12, 0) }) do
        local rider, raft = start(scene.field(), player({ 0, 302, 0 }), crate({ 0, 300, 0 }, 30, 2))
        for _ = 1, 100 do
            raft.transform:AddPosition(way)
            scene.staysGrounded(rider, 1)
        end
        Test.Near(at(rider) - at(raft), Vector3(0, 2, 0), 0.01, tostring(way))
    end
end)

Test.Case("a carried rider is stopped by a lintel", function()
    local rider = start({ strip(-50, 50), strip(50, 400, { 0, 20 }) }, player({ 0, 10, 0 }),
        crate({ 0, 0, 0 }, 30, 10, { velocity = { 0, 0, 60 }, friction = 0 }))
    Test.Step(90)
    scene.within(at(rider).z, 43.9, 44.01, "way")
end)

Test.Case("a rising body does not pass through a rider that has met the ceiling", function()
    for _, speed in ipairs({ 40, 5000 }) do
        local rider, raft = start({ strip(-50, 50, { 0, 60 }) }, player({ 0, 10, 0 }),
            crate({ 0, 0, 0 }, 30, 10, scene.coasting(0, speed, 0)))
        Test.Step(120)
        Test.Near(at(rider), Vector3(0, 44, 0), 0.05)
        Test.Near(at(raft), Vector3(0, 34, 0), 0.05)
    end
end)

Test.Case("a rider falls when its support goes", function()
    for _, remove in ipairs({
        function(support) support:Destroy() end,
        function(support) support.collider.isActive = false end,
        function(support) support.collider.isTrigger = true end,
        function(support) support.collider.scale = Vector3(1, 1, 1) end,
        function(support) support.transform.position = Vector3(0, 0, 500) end,
    }) do
        local rider, support = start(scene.field(), thing({ at = { 10, 20, 0 }, body = {} }),
            crate({ 0, 0, 0 }, 40, 20))
        Test.Step(60)
        remove(support)
        Test.Step(60)
        Test.Near(at(rider), Vector3(10, 0, 0), 0.01)
    end
end)

Test.Case("a push is shared by mass", function()
    for _, mass in ipairs({ 0.25, 1, 9 }) do
        local _, pushed = start(scene.field(), crate({ 0, 0, 0 }, 10, 10, scene.coasting(0, 0, 50)),
            crate({ 0, 0, 10 }, 10, 10, { mass = mass }))
        Test.Step(60)
        Test.Near(at(pushed).z - 10, 50 / (1 + mass), 0.05)
    end
end)

Test.Case("an overlap is shared by mass", function()
    local light, heavy = start(scene.field(), thing({ at = { 0, 0, 0 }, body = { mass = 1 } }),
        thing({ at = { 0, 0, 4 }, body = { mass = 3 } }))
    Test.Step(5)
    Test.Near(at(light).z, -3, 0.02)
    Test.Near(at(heavy).z, 5, 0.02)
end)

Test.Case("a row of crates is pushed up to a wall and no further", function()
    local walker, first, second = start({ strip(-50, 100) }, player({ 0, 0, 0 }),
        crate({ 0, 0, 20 }, 16, 16, {}), crate({ 0, 0, 40 }, 16, 16, {}))
    Test.Hold(Key.W)
    Test.Step(600)
    Test.Near(Vector3(at(walker).z, at(first).z, at(second).z), Vector3(62, 76, 92), 0.02)
end)

Test.Case("a lift carries a stack up and down", function()
    for _, speed in ipairs({ 30, 900 }) do
        local rider, box = start(scene.field(), player({ 0, 10, 0 }), crate({ 0, 0, 0 }, 30, 10, {}))
        Test.Step(30)
        for _, height in ipairs({ 90, -30 }) do
            scene.sectorAt(0):MoveFloorTo(1, height, speed)
            for _ = 1, 250 do
                scene.staysGrounded(rider, 1)
                Test.Near(at(box), Vector3(0, scene.sectorAt(0).floorHeight, 0), 0.01)
                Test.Near(at(rider) - at(box), Vector3(0, 10, 0), 0.01)
            end
        end
    end
end)

Test.Case("a sinking lift leaves a rider on the ledge that it overlaps", function()
    local rider = start({ strip(-50, 50), strip(50, 100) }, player({ 0, 0, 47 }))
    scene.sectorAt(0):MoveFloorTo(1, -100, 60)
    scene.staysGrounded(rider, 120)
    Test.Near(at(rider), Vector3(0, 0, 47), 0.01)
end)

-- In each of these the floor under z = 0 rises, and has room to reach 24.
local pinches = {
    ["under its own ceiling"] = function() return start({ strip(-50, 50, { 0, 40 }) }, player({ 0, 0, 0 })) end,
    ["partly under a neighbour's ceiling"] = function()
        return start({ strip(-50, 50), strip(50, 100, { 0, 40 }) }, player({ 0, 0, 47 }))
    end,
    ["with only its rim on the lift"] = function()
        return start({ strip(-50, 50), strip(50, 100, { 0, 40 }) }, player({ 0, 0, 53 }))
    end,
    ["standing on a crate"] = function()
        return start({ strip(-50, 50, { 0, 50 }) }, player({ 0, 10, 0 }), crate({ 0, 0, 0 }, 30, 10, {}))
    end,
}
for name, setUp in pairs(pinches) do
    for mode, outcome in pairs({ Stop = { 24, false }, DontMove = { 24, true }, Retract = { 0, false } }) do
        Test.Case(mode .. " spares a rider " .. name, function()
            local rider = setUp()
            local from, lift = at(rider), scene.sectorAt(0)
            lift:MoveFloorTo(1, 38, 30, SectorCollision[mode])
            Test.Step(180)
            Test.Near(lift.floorHeight, outcome[1], 0.51)
            Test.Equal(lift:IsFloorMoving(1), outcome[2])
            Test.Near(at(rider), from + Vector3(0, lift.floorHeight, 0), 0.01)
        end)
    end
    Test.Case("ForceMove keeps a rider in the map " .. name, function()
        local rider = setUp()
        local lift = scene.sectorAt(0)
        lift:MoveFloorTo(1, 38, 30)
        for _ = 1, 180 do
            Test.Step()
            local storey = rider:GetSector():GetFloor(1)
            scene.within(at(rider).y, storey.floorHeight - 0.01, storey.ceilingHeight, "feet")
        end
        Test.Equal(lift.floorHeight, 38)
    end)
end

Test.Case("a waiting door shuts once the way is clear", function()
    local walker = start({ strip(-50, 10, { 0, 40 }), strip(10, 200) }, player({ 0, 0, 0 }))
    local door = scene.sectorAt(0)
    door:MoveCeilingToFloor(1, 60, 0, SectorCollision.DontMove)
    Test.Step(120)
    scene.within(door:GetFloor(1).ceilingHeight, 15.99, 17.01, "ceiling")
    Test.Hold(Key.W)
    Test.Step(120)
    Test.Near(door:GetFloor(1).ceilingHeight, 0.01)
    scene.within(at(walker).z, 16, 200, "way")
end)

Test.Case("a door does not wait for a trigger", function()
    start({ strip(-50, 50, { 0, 100 }) }, thing({ at = { 0, 80, 0 }, body = {}, trigger = true }))
    scene.sectorAt(0):MoveCeilingToFloor(1, 600, 0, SectorCollision.Stop)
    Test.Step(20)
    Test.Near(scene.sectorAt(0):GetFloor(1).ceilingHeight, 0.01)
end)

Test.Case("a crusher leaves its victim in its own storey, free to go afterwards", function()
    local victim = start({ strip(-50, 200, { -60, -1 }, { 0, 40 }, { 41, 100 }) }, player({ 0, 0, 0 }))
    scene.sectorAt(0):MoveCeilingToFloor(2, 200)
    Test.Step(60)
    Test.Near(at(victim), Vector3(0, 0, 0), 0.01)
    scene.sectorAt(0):MoveCeilingTo(2, 40, 200)
    Test.Hold(Key.W)
    Test.Step(120)
    scene.within(at(victim).z, 60, 92, "way")
    Test.Near(at(victim).y, 0)
end)

Test.Case("a crusher does not lift a compound into the storey above", function()
    local head = { type = "Collider", shape = "Box", scale = { 4, 4, 4 }, offset = { 0, 20, 0 } }
    local victim = start({ strip(-50, 50, { 0, 40 }, { 41, 200 }) },
        thing({ at = { 0, 0, 0 }, body = {}, extra = { head } }))
    scene.sectorAt(0):MoveFloorToCeiling(1, 60)
    Test.Step(90)
    Test.Near(at(victim), Vector3(0, 39.99, 0), 0.005)
end)

Test.Case("a lift that drops as the level starts takes its rider", function()
    local rider = start(scene.field(), player({ 0, 0, 0 }))
    scene.sectorAt(0):MoveFloorTo(1, -200, 300)
    scene.staysGrounded(rider, 60)
    Test.Near(at(rider).y, -200)
end)

Test.Case("a crate takes its rider along when it is pushed, and when it falls", function()
    local walker, box, load = start({ strip(-50, 60), strip(60, 400, { -50 }) }, player({ 0, 0, 0 }),
        crate({ 0, 0, 30 }, 20, 20, {}), crate({ 0, 20, 30 }, 8, 8, {}))
    Test.Hold(Key.W)
    repeat Test.Step() until at(box).y < 0 or at(walker).z > 90
    Test.Release(Key.W)
    Test.Step(120)
    Test.Near(at(box).y, -50, 0.01)
    Test.Near(at(load) - at(box), Vector3(0, 20, 0), 0.05)
end)
