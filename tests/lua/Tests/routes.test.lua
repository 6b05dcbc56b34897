local expect = require("expect")
local scene = require("scene")

local V3, rectangle = Vector3, scene.rectangle

local function room(outline, floor, ceiling, tags)
    return { outline = outline, floors = { { floorHeight = floor or 0, ceilingHeight = ceiling or 40 } }, tags = tags }
end

-- Two rooms, and between them a passage 16 wide at z from 40 to 56.
local function rooms(passageFloor, passageCeiling, farFloor)
    return {
        room(rectangle(-64, -64, 0, 64)),
        room(rectangle(0, 40, 32, 56), passageFloor, passageCeiling, { "door" }),
        room(rectangle(32, -64, 96, 64), farFloor),
    }
end

local west, east = V3(-32, 0, 0), V3(64, 0, 0)

local function length(path)
    local sum = 0
    for index = 2, #path do sum = sum + (path[index] - path[index - 1]).length end
    return sum
end

local function walker(settings, at, scripts)
    settings.type = "Pathfinder"
    at = at or west
    return { name = "Walker", scripts = scripts, components = { scene.at(at.x, at.y, at.z), settings,
        { type = "Collider", shape = "Capsule", scale = { 4, 14, 4 }, stepSize = 6 }, { type = "Rigidbody" } } }
end

local function tracer()
    return { scene.tracer("it", "OnPathfinderArrived", "OnPathfinderStuck", "OnPathfinderStartedMoving",
        "OnPathfinderStoppedMoving") }
end

Test.Case("a path is straight in the open, and hugs corners by the body's radius", function()
    scene.start({ sectors = rooms() })
    Test.Equal(Game.FindPath(west, V3(-10, 0, -50)), { west, V3(-10, 0, -50) })
    Test.Near(length(Game.FindPath(west, east, { radius = 0 })), 32 + 2 * math.sqrt(32 ^ 2 + 40 ^ 2), 0.2)
    local path = Game.FindPath(west, east)
    Test.Equal({ path[1], path[#path] }, { west, east })
    Test.Near(length(path), 142.1, 0.3)
    Test.Near(Game.FindPath(west, V3(-63, 0, 0))[2], V3(-59.92, 0, 0), 0.01, "it ends where the body fits")
    Test.Equal(Game.FindPath(west, V3(16, 0, 0)), nil, "outside the map")
end)

Test.Case("a path needs width, headroom and steps that the body can take", function()
    scene.start({ sectors = rooms(6, 20) })
    local function has(options) return Game.FindPath(west, east, options) ~= nil end
    Test.Equal({ has({}), has({ radius = 7.8 }), has({ radius = 8.1 }) }, { true, true, false })
    Test.Equal({ has({ height = 14.1 }), has({ height = 30, opensDoors = true }) }, { false, true })
    Test.Equal({ has({ stepSize = 5.9 }), has({ stepSize = 0, isAirEntity = true }) }, { false, true })
    Test.Equal(Game.FindPath(west, V3(16, 0, 48))[#Game.FindPath(west, V3(16, 0, 48))].y, 6)
end)

Test.Case("a drop is taken only one way, and only if allowed", function()
    scene.start({ sectors = rooms(0, 40, -20) })
    local below = V3(64, -20, 0)
    Test.Equal(Game.FindPath(west, below), nil)
    Test.Equal(Game.FindPath(west, below, { canDropOff = true }) ~= nil, true)
    Test.Equal(Game.FindPath(below, west, { canDropOff = true }), nil)
end)

Test.Case("a path sees doors and walls as they are now", function()
    scene.start({ sectors = rooms(), walls = { { start = { 0, 40 }, ["end"] = { 0, 56 }, name = "Sill" } } })
    local storey = Game.GetSector(1):GetFloor(1)
    storey.ceilingHeight = 5
    Test.Equal(Game.FindPath(west, east), nil)
    storey.ceilingHeight = 14
    Test.Equal(Game.FindPath(west, east) ~= nil, true)
    Game.FindWall("Sill").blocksPathfinders = true
    Test.Equal(Game.FindPath(west, east), nil)
end)

-- A hall of two storeys. A ramp beside it rises to a landing, which opens onto the upper one.
local gallery = {
    { outline = rectangle(0, 0, 64, 64),
        floors = { { floorHeight = 0, ceilingHeight = 28 }, { floorHeight = 32, ceilingHeight = 80 } } },
    room(rectangle(-32, 0, 0, 96), 0, 80),
    { outline = rectangle(0, 72, 64, 96), floors = { { ceilingHeight = 80, floorSlope = { 0.5, 0 } } } },
    room(rectangle(64, 0, 96, 96), 32, 80),
}

Test.Case("a path climbs a ramp to the storey overhead, unless that is too steep", function()
    local mover = scene.start({ sectors = gallery, entities = { walker({}, V3(32, 0, 32)) } })
    local overhead = V3(32, 32, 32)
    local path = Game.FindPath(V3(32, 0, 32), overhead, { entity = mover })
    Test.Equal({ path[#path], length(path) > 150 }, { overhead, true })
    Test.Equal(Game.FindPath(V3(32, 0, 32), overhead, { maxSlope = 20 }), nil)
    mover.pathfinder:SetDestination(overhead)
    Test.Step(5)
    Test.Equal(mover.pathfinder.hasArrived, false)
    Test.Step(240)
    Test.Equal({ mover.pathfinder.hasArrived, mover.transform.position.y }, { true, 32 })
end)

Test.Case("bad options are named", function()
    scene.start({ sectors = rooms() })
    expect.raises(function() Game.FindPath(west, east, { radius = -1 }) end, "'radius' must be 0 or more")
    expect.raises(function() Game.FindPath(west, east, { height = "tall" }) end, "'height': number expected")
    expect.raises(function() Game.FindPath(west, east, { stepsize = 1 }) end, "did you mean 'stepSize'")
    expect.raises(function() Game.FindPath(west, east, 4) end, "a table expected")
end)

Test.Case("each property of a Pathfinder is written alone, and amounts are never negative", function()
    local owner = scene.holder({ type = "Pathfinder" })
    local on, off, pathfinder = { true, false }, { false, true }, owner.pathfinder
    Test.Equal({ owner.hasPathfinder, pathfinder.target }, { true, nil })
    expect.readOnly(pathfinder, { isValid = true, input = PathfinderInput.Position, destination = V3(),
        hasArrived = false, hasRoute = false, isMoving = false, isStuck = false, moveDirection = V3() })
    expect.writable(pathfinder, { isActive = on, offset = { V3(), V3(1, 2, 3) }, speed = { 64.0, 1.0 },
        isRangedEntity = off, range = { 0.0, 2.0 }, keepMovingInRange = on, isAirEntity = off,
        floatSpeed = { 140.0, 3.0 }, floatRatio = { 3.0, 4.0 }, canDropOff = off, opensDoors = on,
        facing = { PathfinderFacing.MoveDirection, PathfinderFacing.None }, chaseStep = { 3 / 35, 0.5 },
        turning = { PathfinderTurning.Steps45, PathfinderTurning.Snap }, holdMinSteps = { 1.0, 5.0 },
        holdMaxSteps = { 16.0, 6.0 }, deadzone = { 10.0, 7.0 }, swapChance = { 21.5, 8.0 },
        pushFriction = { 0.90625, 0.5 }, stuckTime = { 1.0, 9.0 } })
    pathfinder.speed = -5
    Test.Equal(pathfinder.speed, 0)
end)

Test.Case("a body waits for orders, walks round corners, and arrives once", function()
    local mover = scene.start({ sectors = rooms(), entities = { walker({}, west, tracer()) } })
    Test.Step(30)
    Test.Equal(mover.transform.position, west)
    mover.pathfinder:SetDestination(east)
    Test.Step(30)
    Test.Equal({ mover.pathfinder.isMoving, mover.pathfinder.hasRoute }, { true, true })
    Test.Near(mover.transform.forward, mover.pathfinder.moveDirection, 0.05)
    Test.Step(120)
    Test.Near((mover.transform.position - east).length, 14, 1.1)
    mover.pathfinder:SetDestination(east)
    Test.Step(30)
    Test.Equal(Test.Output(),
        { "it:OnPathfinderStartedMoving", "it:OnPathfinderArrived", "it:OnPathfinderStoppedMoving" })
end)

Test.Case("one with no body glides over the floor", function()
    local mover = scene.start({ sectors = rooms(4, 40, 8), entities = {
        { components = { scene.at(-32, 0, 0), { type = "Pathfinder", destination = { 64, 8, 0 }, deadzone = 0 } } } } })
    for _ = 1, 12 do
        Test.Step(1, 0.25)
        Test.Equal(mover.transform.sectorIndex >= 0, true)
    end
    Test.Near(mover.transform.position, V3(64, 8, 0), 0.06)
end)

Test.Case("a target is followed as it moves, and not once it is destroyed", function()
    local mover, prey = scene.start({ sectors = rooms(),
        entities = { walker({}), { components = { scene.at(64, 0, 0) } } } })
    local pathfinder = mover.pathfinder
    expect.raises(function() pathfinder:SetTarget(mover) end, "cannot follow itself")
    pathfinder:SetTarget(prey, V3(0, 0, -20))
    Test.Equal({ pathfinder.target, pathfinder.input }, { prey, PathfinderInput.Entity })
    Test.Step(180)
    Test.Equal({ pathfinder.hasArrived, pathfinder.destination }, { true, V3(64, 0, -20) })
    prey.transform.position = west
    Test.Step(30)
    Test.Equal({ pathfinder.hasArrived, pathfinder.isMoving }, { false, true })
    prey:Destroy()
    Test.Step(2)
    Test.Equal({ pathfinder.hasArrived, pathfinder.isMoving, pathfinder.target }, { false, false })
    Test.Equal(mover.rigidbody.velocity, V3())
end)

Test.Case("a ranged one arrives when its goal is near and in sight", function()
    local mover = scene.start({ sectors = rooms(), entities = { walker({ isRangedEntity = true, range = 200,
        keepMovingInRange = false, facing = "Target", destination = { 64, 0, 0 } }) } })
    Test.Step(180)
    Test.Equal(mover.pathfinder.hasArrived, true)
    Test.Near(mover.transform.position.x, 30, 5)
    Test.Near(mover.transform.forward, mover.transform:DirectionTo2D(east))
end)

Test.Case("stopping, pausing and pushing", function()
    local mover = scene.start({ entities = { walker({ destination = { 190, 0, 0 } }) } })
    local pathfinder, body = mover.pathfinder, mover.rigidbody
    Test.Step(5)
    pathfinder:Stop()
    Test.Equal({ pathfinder.isActive, body.velocity }, { false, V3() })
    pathfinder:Resume()
    pathfinder:Pause(0.5)
    pathfinder:PickNewDirection()
    Test.Step(29)
    Test.Equal(pathfinder.isMoving, false)
    Test.Step(3)
    Test.Near(body.velocity, V3(64, 0, 0), 0.1)
    pathfinder:Pause(9)
    body.velocity = body.velocity + V3(0, 0, 70)
    Test.Step(120)
    Test.Near(mover.transform.position.z, 70 / 35 / -math.log(0.90625), 1)
    Test.Equal(body.velocity, V3())
end)

Test.Case("it knocks at a shut door, and with no route gets as near as it can", function()
    local sectors = rooms(0, 0)
    sectors[2].scripts = { scene.script("Door", [[function OnPathfinderKnock(who)
        if who.name == "Walker" then sector:GetFloor(1).ceilingHeight = 30 end end]]) }
    local mover = scene.start({ sectors = sectors,
        entities = { walker({ destination = { 64, 0, 0 }, opensDoors = false }, west, tracer()) } })
    Test.Step(120)
    Test.Near(mover.transform.position, V3(-4, 0, 0), 0.5)
    Test.Equal({ mover.pathfinder.hasRoute, mover.pathfinder.isStuck }, { false, true })
    Test.Equal(Test.Output(),
        { "it:OnPathfinderStartedMoving", "it:OnPathfinderStoppedMoving", "it:OnPathfinderStuck" })
    mover.pathfinder.opensDoors = true
    Test.Step(180)
    Test.Equal({ mover.pathfinder.hasArrived, mover.pathfinder.isStuck }, { true, false })
end)

Test.Case("it veers round a body that is in its way", function()
    local crate = { components = { scene.at(20, 0, 0), { type = "Collider", shape = "Box", scale = { 16, 16, 16 } } } }
    local mover = scene.start({ entities = {
        walker({ destination = { 64, 0, 0 } }, west, { scene.tracer("it", "OnPathfinderBlocked") }), crate } })
    Test.Step(360)
    Test.Equal({ mover.pathfinder.hasArrived, Test.Output()[1] }, { true, "it:OnPathfinderBlocked" })
end)

Test.Case("a flyer rises through a window and comes down to its goal", function()
    local mover = scene.start({ sectors = rooms(22, 38),
        entities = { walker({ isAirEntity = true, destination = { 64, 5, 0 } }) } })
    Test.Step(300)
    Test.Equal(mover.pathfinder.hasArrived, true)
    Test.Near(mover.transform.position.y, 5, 0.01)
end)

Test.Case("a crowd gets through one doorway", function()
    local entities = { { components = { scene.at(80, 0, -40) } } }
    for index = 0, 23 do
        entities[index + 2] = walker({ deadzone = 40 }, V3(-55 + index % 4 * 12, 0, -55 + index // 4 * 12))
    end
    local all = { scene.start({ sectors = rooms(), entities = entities }) }
    for index = 2, #all do all[index].pathfinder:SetTarget(all[1]) end
    Test.Step(720)
    for index = 2, #all do Test.Equal(all[index].transform.sectorIndex, 2) end
end)
