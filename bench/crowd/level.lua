-- usage: lua5.4 level.lua ENEMIES SPAN. Prints a level of 5,083 sectors: rooms at uneven heights, joined by doorways,
-- some with a pillar. The enemies start in the SPAN by SPAN rooms round the player.

local ACROSS, DOWN = 42, 41
local PITCH, ROOM, DOORWAY = 80, 64, 28
local SPOTS = { { 8, 8 }, { 8, 32 }, { 8, 56 }, { 32, 8 }, { 32, 56 }, { 56, 8 }, { 56, 32 }, { 56, 56 } }
local KINDS = { "Zombie", "Imp", "Demon" }

local count, span = tonumber(arg[1]), tonumber(arg[2])
local sectors, entities = {}, {}
math.randomseed(1)

local function square(x0, z0, x1, z1)
    return ("[[%d, %d], [%d, %d], [%d, %d], [%d, %d]]"):format(x0, z0, x1, z0, x1, z1, x0, z1)
end

local function heightOf(column, row) return (column * 7 + row * 3) % 5 end

local function addSector(outline, height, holes)
    local entry = '{"outline": %s, "holes": [%s], "floors": [{"floorHeight": %d}]}'
    table.insert(sectors, entry:format(outline, holes or "", height))
end

local side = (ROOM - DOORWAY) // 2
for column = 0, ACROSS - 1 do
    for row = 0, DOWN - 1 do
        local x, z, height = column * PITCH, row * PITCH, heightOf(column, row)
        local pillar = math.random(3) == 1 and square(x + 16, z + 16, x + 22, z + 22)
        addSector(square(x, z, x + ROOM, z + ROOM), height, pillar)
        if column < ACROSS - 1 then addSector(square(x + ROOM, z + side, x + PITCH, z + side + DOORWAY), height) end
        if row < DOWN - 1 then addSector(square(x + side, z + ROOM, x + side + DOORWAY, z + PITCH), height) end
    end
end

local function place(name, column, row, x, z)
    table.insert(entities, ('{"prefab": "Prefabs/%s.prefab.json", "position": [%d, %d, %d]}'):format(
        name, column * PITCH + x, heightOf(column, row), row * PITCH + z))
end

local spots, first = {}, (DOWN - span) // 2
for column = first, first + span - 1 do
    for row = first, first + span - 1 do
        for _, spot in ipairs(SPOTS) do
            table.insert(spots, { column, row, spot[1], spot[2] })
        end
    end
end
assert(count <= #spots, "there is no room for so many enemies")
place("Player", DOWN // 2, DOWN // 2, 32, 32)
for number = 1, count do place(KINDS[number % #KINDS + 1], table.unpack(table.remove(spots, math.random(#spots)))) end
table.insert(entities, '{"components": [{"type": "UITransform"}], "scripts": [{"file": "Hunt.lua"}]}')

print(([[{"format": 1, "world": {"gravity": 31.25},
"audio": {"distanceModel": "LinearClamped", "referenceDistance": 40, "maxDistance": 400},
"sectors": [%s], "entities": [%s]}]]):format(table.concat(sectors, ",\n"), table.concat(entities, ",\n")))
