-- The things in the house and its grounds, in units of the map. A unit is about 8 cm.

local model = require("mesh")
local noise = require("noise")

local cos, sin, pi = math.cos, math.sin, math.pi

local WOOD = { picture = "Textures/wood.jpg" }
local EBONY = { picture = "Textures/wood.jpg", color = { 0.35, 0.35, 0.4 } }
local BARK = { picture = "Textures/rock.jpg", color = { 0.16, 0.13, 0.1 } }
local STONE = { picture = "Textures/rock.jpg" }
local BRONZE = { picture = "Textures/rock.jpg", color = { 0.9, 0.62, 0.22 } }
local LINEN = { picture = "Textures/cloth.jpg", color = { 0.7, 0.7, 0.68 } }
local VELVET = { picture = "Textures/cloth.jpg", color = { 0.16, 0.025, 0.025 } }
local IRON = { picture = "Textures/rock.jpg", color = { 0.09, 0.09, 0.1 } }
local SOOT = { color = { 0.003, 0.003, 0.003 } }
local IVORY = { color = { 0.55, 0.52, 0.42 } }
local GOLD = { color = { 0.7, 0.48, 0.12 }, glow = { 0.12, 0.07, 0.01 } } -- It shows in the dark, to be found.
local FLAME = { color = { 0, 0, 0 }, glow = { 1, 0.62, 0.2 } }

local BELL = { 0.9, 0, 1, 0.04, 0.78, 0.3, 0.6, 0.8, 0.55, 1.25, 0.4, 1.5, 0.1, 1.6, 0.1, 1.9 }

local models = {}

---@param numbers number[]
---@param factor number
local function scaled(numbers, factor)
    local result = {}
    for index, number in ipairs(numbers) do result[index] = number * factor end
    return result
end

---A turned leg at each corner.
---@param mesh Mesh
---@param x number Half the distance between them.
---@param z number
---@param height number
local function legs(mesh, x, z, height)
    local profile = { 0.3, 0, 0.55, 0.6 * height, 0.3, 0.7 * height, 0.6, 0.8 * height, 0.55, height }
    for corner = 0, 3 do mesh:lathe(corner % 2 == 0 and x or -x, 0, corner < 2 and z or -z, profile, 6) end
end

---@param width number
---@param depth number
local function tableOf(width, depth)
    return model(function(mesh)
        mesh:use(WOOD)
        legs(mesh, width / 2 - 1.2, depth / 2 - 1.2, 9)
        mesh:box(0, 7.8, 0, width - 1.6, 1.4, depth - 1.6)
        mesh:box(0, 9.2, 0, width, 0.8, depth)
    end)
end

models["table.glb"] = tableOf(42, 14)
models["desk.glb"] = tableOf(18, 9)

models["chair.glb"] = model(function(mesh)
    mesh:use(WOOD)
    legs(mesh, 2.4, 2.4, 5.4)
    for x = -2.5, 2.5, 1.25 do mesh:box(x, 5.4, -2.6, math.abs(x) > 2 and 0.8 or 0.4, 8, 0.5) end
    mesh:box(0, 13, -2.6, 6, 1.4, 0.7)
    mesh:use(VELVET)
    mesh:box(0, 5.2, 0, 6, 1, 6)
end)

---A dust sheet that hangs in folds from the top of something.
---@param mesh Mesh
---@param width number Half of it.
---@param depth number
---@param topAt fun(x: number, z: number): number
local function drape(mesh, width, depth, topAt)
    mesh:use(LINEN)
    mesh:sheet(40, 8, function(column, row)
        local angle = 2 * pi * column / 40
        local square = (sin(angle) ^ 6 + cos(angle) ^ 6) ^ (-1 / 6)
        local hang = math.max(1 - row / 3, 0)
        local reach = square * math.min((8 - row) / 4.5, 1) * (1 + hang * (0.04 + 0.12 * noise.white(column % 40, 1)))
        local x, z = width * reach * sin(angle), depth * reach * cos(angle)
        return { x, topAt(x, z) * (1 - hang) * (row == 3 and 0.93 or 1), z }
    end, 3, 1)
end

models["sofa.glb"] = model(function(mesh)
    drape(mesh, 13, 5, function(x, z) return z < -1.5 and 13 + cos(x / 5) or math.abs(x) > 10 and 9 or 6 end)
end)

models["bed.glb"] = model(function(mesh)
    drape(mesh, 8, 13, function(_, z) return z < -7 and 9 or 7.4 end)
    mesh:use(WOOD)
    for z = -14, 14, 28 do
        local height = z < 0 and 18 or 11
        mesh:box(0, 3, z, 17, height - 5, 0.8)
        local post = { 0.8, 0, 0.8, height - 2, 0.3, height - 1, 1, height, 0, height + 1 }
        for x = -9, 9, 18 do mesh:lathe(x, 0, z, post) end
    end
end)

models["piano.glb"] = model(function(mesh)
    mesh:use(EBONY)
    mesh:box(0, 0, -2, 20, 17, 5)
    mesh:box(0, 17, -2, 21, 0.6, 5.6)
    mesh:box(0, 7.5, 2.4, 20, 1.5, 4)
    legs(mesh, 9, 3.5, 7.5)
    mesh:use(IVORY)
    mesh:box(0, 9, 2.9, 18, 0.4, 2.8)
    mesh:use(SOOT)
    for key = 1, 27 do
        if key % 7 ~= 0 and key % 7 ~= 3 then mesh:box(key * 0.64 - 9, 9.4, 2.3, 0.35, 0.3, 1.6) end
    end
end)

models["clock.glb"] = model(function(mesh)
    mesh:use(WOOD)
    mesh:box(0, 0, 0, 7, 7, 5)
    mesh:box(0, 7, 0, 5, 15, 4)
    mesh:box(0, 22, 0, 7, 7, 5)
    mesh:box(0, 29, 0, 8, 1, 5.6)
    mesh:use(IVORY)
    mesh:tube({ { 0, 25.5, 2.4, 2.7 }, { 0, 25.5, 2.6, 2.7 }, { 0, 25.5, 2.61, 0 } }, 16)
    mesh:use(SOOT)
    mesh:box(0, 9, 2, 3, 11.5, 0.1)
    for hour = 1, 12 do mesh:box(2.2 * sin(hour * pi / 6), 25.35 + 2.2 * cos(hour * pi / 6), 2.65, 0.2, 0.3, 0.05) end
    mesh:tube({ { -1.4, 25.7, 2.7, 0.12 }, { 0, 25.5, 2.7, 0.15 }, { 1.5, 26.7, 2.7, 0.08 } })
    mesh:use(BRONZE)
    mesh:lathe(0, 10, 1.9, { 0, 0, 1, 0.6, 1, 1.4, 0.25, 2, 0.25, 10 })
end)

---A tall cupboard with a picture, or two side by side, for its front.
---@param front Material
---@param count integer
local function cupboard(front, count)
    return model(function(mesh)
        mesh:use(WOOD)
        mesh:box(0, 0, 0, 22, 29, 6)
        mesh:box(0, 29, 0, 23.5, 1.2, 7.4)
        mesh:use(front)
        for index = 1, count do
            mesh:card((index - 0.5) * 20 / count - 10, 2, 3.05, 20 / count, 26)
        end
    end)
end

models["bookcase.glb"] = cupboard({ picture = "Textures/books.jpg" }, 1)
models["wardrobe.glb"] = cupboard({ picture = "Textures/door.jpg" }, 2)

models["shelves.glb"] = model(function(mesh)
    mesh:use(WOOD)
    for x = -10, 10, 20 do mesh:box(x, 0, 0, 0.8, 28, 5) end
    for shelf = 0, 3 do
        mesh:use(WOOD)
        mesh:box(0, 3 + 7 * shelf, 0, 20, 0.6, 5)
        for jar = 1, 5 do
            local size = noise.white(jar, shelf)
            mesh:use(size > 0.65 and IVORY or BRONZE)
            local profile = scaled({ 1, 0, 1.4, 1.5, 1.2, 3, 0.6, 3.6, 0.8, 4.2 }, 0.4 + 0.7 * size)
            if size > 0.3 then mesh:lathe(3.6 * jar - 11, 3.6 + 7 * shelf, 0, profile, 6) end
        end
    end
end)

models["fireplace.glb"] = model(function(mesh)
    mesh:use(STONE)
    for x = -9, 9, 18 do mesh:box(x, 0, 0, 4, 13, 4) end
    mesh:box(0, 13, 0, 22, 3, 4)
    mesh:box(0, 16, 0.3, 25, 1, 5.4)
    mesh:use(SOOT)
    mesh:box(0, 0, -1.5, 14, 13, 1)
    mesh:use(IRON)
    for x = -5, 5, 1.25 do mesh:box(x, 0, 1, 0.4, 4.5, 0.4) end
    mesh:box(0, 3.4, 1, 11, 0.4, 0.5)
end)

models["stove.glb"] = model(function(mesh)
    mesh:use(IRON)
    mesh:box(0, 0, 0, 20, 11, 9)
    mesh:box(0, 11, 0, 21, 0.7, 10)
    for x = -6.5, 6.5, 6.5 do mesh:box(x, 2, 4.6, 5.4, 7, 0.5) end
    mesh:lathe(-6, 11, -2, { 1.8, 0, 1.8, 29 })
    mesh:use(BRONZE)
    mesh:box(0, 9.6, 5.4, 19, 0.3, 0.3)
    mesh:lathe(4, 11.7, 1, { 2.2, 0, 2.6, 1.6, 2, 3.4, 0.3, 4, 0.4, 4.6, 0, 4.7 })
end)

models["barrel.glb"] = model(function(mesh)
    mesh:use(WOOD)
    mesh:lathe(0, 0, 0, { 3.8, 0, 4.7, 3.5, 4.9, 6.5, 4.7, 9.5, 3.8, 13, 3.5, 12.6, 0, 12.6 }, 12)
    mesh:use(IRON)
    for y = 3, 9, 6 do mesh:lathe(0, y, 0, { 4.85, 0, 4.85, 1 }, 12) end
end)

---@param isOpen boolean
local function chest(isOpen)
    return model(function(mesh)
        mesh:use(WOOD)
        mesh:box(0, 0, 0, 16, 7, 8)
        if isOpen then mesh:box(0, 7, -3.4, 16.6, 8.4, 1.6) else mesh:box(0, 7, 0, 16.6, 1.6, 8.4) end
        mesh:use(SOOT)
        mesh:box(0, 7, 0, 14.6, 0.05, 6.6)
        mesh:use(BRONZE)
        for x = -6, 6, 6 do mesh:box(x, x == 0 and 4.4 or 0, 0, 1.2, x == 0 and 2.4 or 6.9, 8.3) end
    end)
end

models["chest.glb"], models["chest-open.glb"] = chest(false), chest(true)

models["horse.glb"] = model(function(mesh)
    for z = -2, 2, 4 do
        mesh:use(WOOD)
        mesh:tube({ { -8, 2.6, z, 0.4 }, { -4, 0.9, z, 0.4 }, { 0, 0.4, z, 0.4 }, { 4, 0.9, z, 0.4 },
            { 8, 2.6, z, 0.4 } })
        mesh:use(LINEN)
        for x = -1, 1, 2 do mesh:tube({ { 5.5 * x, 1.4, z, 0.35 }, { 3 * x, 7, z / 2, 0.9 } }) end
    end
    mesh:tube({ { -5, 8, 0, 0 }, { -4, 7.8, 0, 1.9 }, { 2.5, 7.8, 0, 2 }, { 4.4, 10, 0, 1.4 }, { 5, 13, 0, 1.1 },
        { 6.4, 12.8, 0, 1.1 }, { 8.2, 11, 0, 0.6 }, { 8.4, 10.8, 0, 0 } }, 8)
    mesh:use(VELVET)
    mesh:tube({ { -2, 7.9, 0, 2.1 }, { 1, 7.9, 0, 2.15 } }, 8)
    mesh:tube({ { -4.6, 8.6, 0, 0.4 }, { -6.4, 8, 0, 0.7 }, { -7, 4, 0, 0.1 } })
    mesh:tube({ { 2.2, 9.6, 0, 0.3 }, { 3.5, 12.4, 0, 0.7 }, { 5, 14.3, 0, 0.3 } })
end)

models["curtains.glb"] = model(function(mesh)
    mesh:use(VELVET)
    for side = -1, 1, 2 do
        mesh:sheet(12, 4, function(column, row)
            local width = ({ 4, 2.6, 4, 6.5, 8.5 })[row + 1]
            return { side * (11 - width / 2) + (column / 12 - 0.5) * width, row * 9, 0.7 * sin(column * 1.9) }
        end)
    end
    mesh:use(WOOD)
    mesh:box(0, 35, 0, 24, 2, 2)
end)

models["chandelier.glb"] = model(function(mesh)
    mesh:use(BRONZE)
    mesh:lathe(0, 0, 0, { 0, 0, 1.6, 2, 0.5, 4, 1, 7, 0.2, 9, 0.2, 36 })
    for arm = 1, 8 do
        local x, z = sin(arm * pi / 4), cos(arm * pi / 4)
        mesh:use(BRONZE)
        mesh:tube({ { 0, 4, 0, 0.3 }, { 4 * x, 1.5, 4 * z, 0.3 }, { 8 * x, 2.5, 8 * z, 0.3 },
            { 9 * x, 5, 9 * z, 0.6 } })
        mesh:use(IVORY)
        mesh:lathe(9 * x, 5, 9 * z, { 0.35, 0, 0.35, 3, 0, 3 }, 5)
    end
end)

models["candle.glb"] = model(function(mesh)
    mesh:use(BRONZE)
    mesh:lathe(0, 0, 0, { 1.2, 0, 0.25, 0.5, 0.4, 1.4, 0.2, 2, 0.7, 2.4 })
    mesh:use(IVORY)
    mesh:lathe(0, 2.4, 0, { 0.32, 0, 0.3, 2.2, 0, 2.2 })
    mesh:use(FLAME)
    mesh:lathe(0, 4.6, 0, { 0, 0, 0.24, 0.35, 0, 1.3 }, 6)
end)

models["lamp-post.glb"] = model(function(mesh)
    mesh:use(IRON)
    mesh:lathe(0, 0, 0, { 1.6, 0, 1.2, 5, 0.6, 6, 0.45, 28, 1.4, 29, 1.4, 29.4 })
    mesh:lathe(0, 34, 0, { 2.8, 0, 0.6, 2, 0, 4 }, 6)
    mesh:use(FLAME)
    mesh:lathe(0, 29.4, 0, { 1.2, 0, 2.1, 4.6 }, 6)
end)

---@param length number
---@param rise number
local function balustrade(length, rise)
    return model(function(mesh)
        mesh:use(WOOD)
        for x = 1.25, length, 2.5 do
            mesh:lathe(x, rise * x / length, 0, { 0.4, 0, 0.3, 2, 0.6, 4, 0.25, 8, 0.35, 12.6 }, 5)
        end
        mesh:tube({ { 0, 13, 0, 0.8 }, { length, 13 + rise, 0, 0.8 } }, 6)
        for share = 0, 1 do
            mesh:lathe(share * length, share * rise, 0, { 1, 0, 1, 14, 0.4, 14.6, 1.2, 15.6, 0, 16.8 })
        end
    end)
end

models["balustrade.glb"], models["banister.glb"] = balustrade(24, 0), balustrade(80, 48)

models["door.glb"] = model(function(mesh)
    mesh:use(WOOD)
    mesh:box(0, 0, 0, 16, 30, 0.7)
    mesh:use({ picture = "Textures/door.jpg" })
    mesh:card(0, 0, 0.4, 16, 30)
    mesh:card(0, 0, -0.4, 16, 30)
end)

models["door-frame.glb"] = model(function(mesh)
    mesh:use(WOOD)
    for x = -8.9, 8.9, 17.8 do mesh:box(x, 0, 0, 2, 30, 2.6) end
    mesh:box(0, 29.9, 0, 19.8, 2, 2.6)
    mesh:box(0, 31.9, 0, 21, 0.7, 3.4)
end)

models["key.glb"] = model(function(mesh)
    mesh:use(GOLD)
    local bow = {}
    for step = 0, 10 do bow[step + 1] = { 0.8 * sin(step * pi / 5), 4.2 + 0.8 * cos(step * pi / 5), 0, 0.2 } end
    mesh:tube(bow)
    mesh:box(0, 0, 0, 0.35, 3.4, 0.35)
    for y = 0.1, 1, 0.8 do mesh:box(0.6, y, 0, 1, 0.45, 0.25) end
end)

models["clapper.glb"] = model(function(mesh)
    mesh:use(BRONZE)
    mesh:lathe(0, 0, 0, { 0, 0, 0.5, 0.2, 0.5, 1, 1.4, 2, 1.4, 3, 0.5, 4, 0.3, 9, 0.8, 9.4, 0, 10 })
end)

models["bell.glb"] = model(function(mesh)
    mesh:use(BRONZE)
    mesh:lathe(0, 0, 0, scaled(BELL, 6), 16)
end)

models["bell-frame.glb"] = model(function(mesh)
    mesh:use(EBONY)
    for side = -1, 1, 2 do
        mesh:box(12 * side, 0, 0, 2.4, 36, 2.4)
        mesh:tube({ { 12 * side, 26, 0, 0.8 }, { 6 * side, 33, 0, 0.8 } }, 4)
    end
    mesh:box(0, 32, 0, 30, 2.4, 2.6)
    mesh:use({ picture = "Textures/slate.jpg" })
    for side = -1, 1, 2 do
        mesh:sheet(1, 1, function(column, row)
            return { side * (17 - 17 * row), 34 + 9 * row, side * (6 - 12 * column) }
        end, 0.4, 0.6)
    end
end)

models["post.glb"] = model(function(mesh)
    mesh:use(BARK)
    mesh:lathe(0, 0, 0, { 1.5, 0, 1.3, 17.6, 1, 18, 0, 18 })
end)

models["gravestone.glb"] = model(function(mesh)
    mesh:use(STONE)
    mesh:box(0, 0, 0, 10, 2, 5)
    mesh:box(0, 2, 0, 7, 6, 3)
    mesh:box(0, 8, 0, 2.2, 13, 1.8)
    mesh:box(0, 15, 0, 8.5, 2.2, 1.7)
end)

models["urn.glb"] = model(function(mesh)
    mesh:use(STONE)
    mesh:lathe(0, 0, 0, { 3, 0, 3, 1, 1, 2, 1, 3, 3.6, 5, 4, 8, 3.2, 9, 4.6, 10, 3, 9.6, 0, 9 }, 10)
end)

models["boat.glb"] = model(function(mesh)
    mesh:use(WOOD)
    mesh:sheet(10, 6, function(column, row)
        local along, angle = column / 10, pi * row / 6
        local girth = sin(pi * (0.22 + 0.78 * along)) ^ 0.6
        return { 40 * along - 20, 6 + 2 * along ^ 3 - 6 * sin(angle) * girth ^ 0.4, 7 * girth * cos(angle) }
    end, 1, 2)
    for x = -18.5, 6, 12 do mesh:box(x, 4.4, 0, 3, 0.6, x < -10 and 10 or 12) end
end)

models["tree.glb"] = model(function(mesh)
    local count = 0
    local function stray()
        count = count + 1
        return noise.white(count, 5) - 0.5
    end
    ---@param from number[] x, y, z and a radius.
    ---@param way Point
    ---@param forks integer
    local function grow(from, way, forks)
        local points, length = { from }, 4 + 2.2 * forks
        for step = 1, 2 do
            local last = points[step]
            way = { way[1] + 0.5 * stray(), way[2] + 0.3 * stray() + 0.08, way[3] + 0.5 * stray() }
            local stride = length / math.sqrt(way[1] ^ 2 + way[2] ^ 2 + way[3] ^ 2)
            points[step + 1] = { last[1] + way[1] * stride, last[2] + way[2] * stride, last[3] + way[3] * stride,
                last[4] * (forks == 0 and 0.5 or 0.79) }
        end
        mesh:tube(points, math.max(3, forks + 2))
        local branches, turn = forks == 0 and 0 or 2 + forks % 2, 6 * stray()
        for branch = 1, branches do
            local angle = turn + 2 * pi * branch / branches
            grow(points[3], { way[1] + 0.7 * sin(angle), way[2] * 0.85, way[3] + 0.7 * cos(angle) }, forks - 1)
        end
    end
    mesh:use(BARK)
    grow({ 0, 0, 0, 4 }, { 0, 1, 0 }, 5)
    -- A model is stood on the middle of its bounds, so a speck on each side evens them out about the trunk.
    for side = -1, 1, 2 do mesh:box(70 * side, 0, 70 * side, 0.01, 0.01, 0.01) end
end)

return models
