local expect, scene = require("expect"), require("scene")

local V2, V3 = Vector2, Vector3

-- A hall with a pool inside it and a ramp beside it.
local function house()
    scene.start({
        sectors = {
            { name = "Hall", outline = scene.rectangle(0, 0, 100, 100),
                floors = { { floorHeight = 0, ceilingHeight = 40 }, { floorHeight = 50, ceilingHeight = 90 } } },
            { name = "Annex", tags = { "wet", "loot" }, outline = scene.rectangle(10, 10, 30, 30) },
            { name = "Annex", outline = scene.rectangle(100, 0, 140, 100),
                floors = { { floorSlope = { 0.5, 0 }, ceilingSlope = { 0, 0.25 } } } },
        },
        entities = {
            { name = "Rat", tags = { "foe" }, components = { scene.at(33, 0, 34) } },
            { name = "Owl", enabled = false, components = { scene.at(50, 60, 50) } },
            { name = "Coin", tags = { "loot" }, components = { scene.at(20, 0, 20) } },
        },
    })
    return table.unpack(Game.GetSectors())
end

Test.Case("a sector tells its name, tags and counts", function()
    local hall, pool = house()
    expect.readOnly(hall, { isValid = true, id = 0, tagCount = 0, floorCount = 2, vertexCount = 4, wallCount = 8,
        neighborCount = 2, entityCount = 2 })
    expect.writable(hall, { name = { "Hall", "Lobby" }, light = { V3(255, 255, 255), V3(300, 2, 3) },
        floorHeight = { 0.0, 5.0 } })
    Test.Equal({ pool:HasTag("wet"), pool:HasTag("foe"), pool:GetTag(2), pool:GetNeighbor(1) },
        { true, false, "loot", hall })
    for method, count in pairs({ GetTag = 2, GetFloor = 1, GetVertex = 4, GetWall = 4, GetNeighbor = 1,
        GetEntity = 1 }) do
        expect.raises(function() pool[method](pool, 0) end, method)
        expect.raises(function() pool[method](pool, count + 1) end, method)
    end
end)

Test.Case("sectors are found by place, id, name and tag", function()
    local hall, pool, ramp = house()
    Test.Equal({ Game.GetSectorAt(V2(20, 20)), Game.GetSectorAt(V3(120, 999, 20)), Game.GetSector(0) },
        { pool, ramp, hall })
    Test.Equal({ Game.FindSector("Annex"), Game.FindSectors("Annex"), Game.FindSectorsWithTag("wet") },
        { pool, { pool, ramp }, { pool } })
    Test.Equal({ Game.GetSectorAt(V2(-1, 5)), Game.GetSector(9), Game.FindSector("annex") }, {})
end)

Test.Case("a sector's measures leave out what is nested in it, and include slopes", function()
    local hall, pool, ramp = house()
    Test.Near(hall:GetArea(), 9600)
    Test.Near(hall:GetCenter(), V2(51.25, 51.25))
    Test.Equal({ pool:GetVertex(1), pool:GetVertex(2), pool:GetBounds() },
        { V2(10, 10), V2(30, 10), V2(10, 10), V2(30, 30) })
    Test.Equal({ ramp:GetFloorHeightAt(V2(120, 8)), ramp:GetCeilingHeightAt(V3(120, 0, 8)),
        hall:GetFloorHeightAt(V2(), 2), hall:GetCeilingHeightAt(V2(), 2) }, { 10, 42, 50, 90 })
    for _ = 1, 200 do
        local upstairs, sloped = hall:RandomPointInside(2), ramp:RandomPointInside()
        Test.Equal({ Game.GetSectorAt(upstairs), upstairs.y }, { hall, 50 })
        Test.Near(sloped.y, (sloped.x - 100) / 2)
    end
end)

Test.Case("a sector lists its own occupants, and hears of a teleport after a frame", function()
    local hall, pool, ramp = house()
    local rat, owl, coin = table.unpack(Game.GetEntities())
    Test.Equal({ hall:GetEntities(), hall:GetEntitiesWithTag("foe"), pool:GetEntity(1) },
        { { rat, owl }, { rat }, coin })
    Test.Equal({ hall:CountEntities(), hall:CountEntities("foe"), hall:CountEntities("loot") }, { 2, 1, 0 })
    Test.Equal({ hall:ContainsEntity(owl), hall:ContainsEntity(coin), hall:ContainsEntity(nil),
        hall:ContainsEntityWithTag("foe"), hall:ContainsEntityWithTag("loot") }, { true, false, false, true, false })
    Test.Equal({ pool:DistanceToSector(rat), pool:DistanceToSectorSquared(rat), hall:DistanceToSector(rat),
        hall:DistanceToSector(coin) }, { 5, 25, 0, 10 })
    coin.transform.position = V3(120, 0, 50)
    Test.Equal({ pool:IsEmpty(), ramp:IsEmpty() }, { false, true })
    Test.Step()
    Test.Equal({ pool:IsEmpty(), ramp:IsEmpty() }, { true, false })
end)

Test.Case("whoever wanders, comes or goes is listed in the sector under it", function()
    local sectors = { house() }
    math.randomseed(3)
    for _ = 1, 300 do
        for _, entity in ipairs(Game.GetEntities()) do
            local change = math.random(10)
            if change <= 5 then entity.transform.position = V3(math.random(-1, 7) * 20 + 1, 0, 20) end
            if change == 6 then entity:Destroy() end
        end
        Game.CreateEntity().transform.position = V3(math.random(0, 7) * 20 + 1, 0, 20)
        Test.Step()
        local counts = {}
        for _, entity in ipairs(Game.GetEntities()) do
            local under = Game.GetSectorAt(entity.transform.position)
            Test.Equal(entity:GetSector(), under)
            if under then counts[under] = (counts[under] or 0) + 1 end
        end
        for _, sector in ipairs(sectors) do Test.Equal(sector.entityCount, counts[sector] or 0) end
    end
end)

Test.Case("a height that meets or passes another surface is refused", function()
    local hall = house()
    local lower, upper = hall:GetFloor(1), hall:GetFloor(2)
    for _, row in ipairs({ { lower, "floorHeight", 40 }, { lower, "ceilingHeight", 0 }, { lower, "ceilingHeight", 51 },
        { upper, "floorHeight", 39 }, { hall, "floorHeight", 41 } }) do
        expect.refusesWrite(table.unpack(row))
    end
    Test.Equal({ lower.floorHeight, lower.ceilingHeight, upper.floorHeight }, { 0, 40, 50 })
    upper.floorHeight = 40
    upper.ceilingHeight = upper.floorHeight + 0.01
    expect.properties(upper, { floorHeight = 40.0, ceilingHeight = 40.01 })
    expect.readOnly(upper, { index = 2, isValid = true })
end)

Test.Case("handles to the map end with their level", function()
    local hall = house()
    local floor, wall = hall:GetFloor(1), hall:GetWall(2)
    local wallId = wall.id
    house()
    Test.Equal({ hall.isValid, floor.isValid, wall.isValid, hall.id, wall.id }, { false, false, false, 0, wallId })
    expect.raises(function() return hall.name end, "name")
    expect.raises(function() return floor.floorHeight end, "floorHeight")
    expect.raises(function() return wall.length end, "length")
end)

Test.Case("a fade is even, lands exactly, and ends when the light is written", function()
    local hall = house()
    hall:FadeLight(V3(55, 155, 255), 0.5)
    scene.ticks(2)
    Test.Equal({ hall.light, hall:IsLightFading() }, { V3(155, 205, 255), true })
    scene.ticks(2)
    Test.Equal({ hall.light, hall:IsLightFading() }, { V3(55, 155, 255), false })
    hall:FadeLight(V3(), 1)
    hall.light = V3(1, 2, 3)
    scene.ticks(1)
    Test.Equal({ hall.light, hall:IsLightFading() }, { V3(1, 2, 3), false })
    expect.raises(function() hall:FadeLight(V3(), -1) end, "FadeLight")
end)

-- Each of these closes the room from 40 to 24 in half a second.
for _, row in ipairs({ { "MoveFloorTo", 16, 32 }, { "MoveFloorToOverTime", 16, 0.5 }, { "MoveFloorToCeiling", 32, 24 },
    { "MoveFloorToCeilingOverTime", 0.5, 24 }, { "MoveCeilingTo", 24, 32 }, { "MoveCeilingToOverTime", 24, 0.5 },
    { "MoveCeilingToFloor", 32, 24 }, { "MoveCeilingToFloorOverTime", 0.5, 24 } }) do
    Test.Case(row[1] .. " moves one surface evenly and lands exactly", function()
        local hall, isFloor = house(), row[1]:find("^MoveFloor") ~= nil
        local floor = hall:GetFloor(1)
        hall[row[1]](hall, 1, row[2], row[3])
        for travelled = 0, 16, 4 do
            local isMoving = travelled < 16
            Test.Equal({ floor.floorHeight, floor.ceilingHeight },
                isFloor and { travelled, 40 } or { 0, 40 - travelled })
            Test.Equal({ hall:IsMoving(1), hall:IsFloorMoving(1), hall:IsCeilingMoving(1), hall:IsMoving(2) },
                { isMoving, isMoving and isFloor, isMoving and not isFloor, false })
            scene.ticks(1)
        end
    end)
end

Test.Case("a mover stops short of other surfaces, and a wide gap opens a door", function()
    local hall, pool = house()
    hall:MoveCeilingToOverTime(1, 999, 0)
    pool:MoveCeilingToFloor(1, 999)
    scene.ticks(1)
    Test.Near(V2(hall:GetFloor(1).ceilingHeight, pool:GetFloor(1).ceilingHeight), V2(50, 0.01))
    pool:MoveCeilingToFloor(1, 999, 64)
    scene.ticks(1)
    Test.Equal(pool:GetFloor(1).ceilingHeight, 64)
    expect.raises(function() hall:MoveFloorTo(1, 5, 0) end, "speed")
    expect.raises(function() hall:MoveFloorToOverTime(1, 5, -1) end, "seconds")
    expect.raises(function() hall:MoveFloorToCeiling(1, 5, -1) end, "gap")
end)

Test.Case("a move gives way to a new one and to StopMoving, but not to a written height", function()
    local hall = house()
    hall:MoveFloorTo(1, 30, 80)
    hall:MoveFloorTo(1, -30, 8)
    hall.floorHeight = 10
    scene.ticks(1)
    hall:StopMoving(1)
    scene.ticks(1)
    Test.Equal({ hall.floorHeight, hall:IsMoving(1) }, { 9, false })
end)

for name, outcome in pairs({ ForceMove = { 4, false }, Stop = { 20, false }, Retract = { 100, false },
    DontMove = { 20, true } }) do
    Test.Case("a ceiling that meets a collider obeys " .. name, function()
        local room = scene.holder(scene.at(0, 0, 0), { type = "Collider", shape = "Box", scale = { 8, 18, 8 } })
            :GetSector()
        room:MoveCeilingTo(1, 4, 64, SectorCollision[name])
        scene.ticks(30)
        Test.Equal({ room:GetFloor(1).ceilingHeight, room:IsMoving(1) }, outcome)
    end)
end

Test.Case("changes reach every descendant as differences, and never a parent", function()
    scene.start({ sectors = {
        { outline = scene.rectangle(0, 0, 10, 10) },
        { outline = scene.rectangle(10, 0, 20, 10), parent = 0, floors = { { floorHeight = 5 } } },
        { outline = scene.rectangle(20, 0, 30, 10), parent = 1, light = { 100, 100, 100 } },
    } })
    local parent, child, grandchild = table.unpack(Game.GetSectors())
    child.floorHeight, parent.light = 7, V3(205, 255, 245)
    parent:GetFloor(1).floorTexture = "Moss.png"
    parent:MoveFloorTo(1, 20, 8)
    scene.ticks(1)
    Test.Equal({ parent.floorHeight, child.floorHeight, grandchild.floorHeight, child:IsMoving(1) }, { 1, 8, 3, false })
    Test.Equal({ grandchild.light, grandchild:GetFloor(1).floorTexture }, { V3(50, 100, 90), "Moss.png" })
end)
