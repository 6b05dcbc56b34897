-- Pictures that repeat over walls, floors and models. Eight pixels are one unit of the map.

local noise = require("noise")
local paint = require("paint")

local abs, cos, sin, pi = math.abs, math.cos, math.sin, math.pi
local blob, mix, ramp, shade, wood = paint.blob, paint.mix, paint.ramp, paint.shade, paint.wood

local OAK = 0x5E4330
local surfaces = {}

---@param colorAt fun(u: number, v: number): integer, number?
local function square(colorAt) return paint.picture(256, 256, colorAt) end

---@param u number
---@param v number
local function grit(u, v) return noise.white(math.floor(u * 256), math.floor(v * 256)) end

---A flower in each cell of a lattice, from 0 to 1.
---@param x number In cells.
---@param y number
local function damask(x, y)
    local across, down = abs(x % 1 - 0.5), (y + math.floor(x) / 2) % 1 - 0.5
    local angle, distance = math.atan(across, -down), math.sqrt(across * across + 2 * down * down)
    local petals = 0.2 + 0.13 * abs(cos(3.5 * angle)) + 0.1 * cos(angle) ^ 7
    local flower = ramp(distance, petals + 0.02, petals - 0.02) * ramp(abs(distance - petals * 0.5), 0.01, 0.04)
    return math.max(flower, ramp(abs(across - 0.47 - 0.16 * cos(2 * pi * down)), 0.035, 0.015))
end

---@param x number
local function stripes(x) return ramp(abs(x * 2 % 1 - 0.5), 0.2, 0.24) end

---One storey of a wall, 48 units high: panelling, and damp paper above it.
---@param ground integer
---@param ink integer
---@param pattern fun(x: number, y: number): number
local function wallpaper(ground, ink, pattern)
    return paint.picture(256, 384, function(u, v)
        local height = 48 * (1 - v)
        if height < 2.5 then return shade(wood(v, u, OAK), height > 2 and 1.2 or 0.7) end
        if height < 12 then return shade(wood(u, v, OAK), paint.panel(u * 32 % 8 - 4, 7.2 - height, 3, 3.8)) end
        if height < 13.5 then return shade(wood(v, u, OAK), 0.5 + 0.6 * (height - 12)) end
        if height > 37.5 and height < 40 then return shade(0x8A8474, 0.7 + 0.2 * sin(height * 7)) end
        local damp = noise.cloudy(u, v, 3, 3) + 0.25 * noise.smooth(u, v, 40, 2) * ramp(height, 14, 38)
        local paper = mix(mix(ground, ink, pattern(u * 6, v * 6)), 0x3A3626, 0.6 * ramp(damp, 0.55, 0.9))
        return shade(paper, (0.92 + 0.12 * grit(u, v)) * (u * 3 % 1 < 0.012 and 0.75 or 1))
    end)
end

surfaces["paper-green.jpg"] = wallpaper(0x46584A, 0x76866A, damask)
surfaces["paper-red.jpg"] = wallpaper(0x5E3030, 0x8C5A48, damask)
surfaces["paper-blue.jpg"] = wallpaper(0x4C5A6A, 0x84909A, damask)
surfaces["paper-nursery.jpg"] = wallpaper(0xB4A888, 0x8898A0, stripes)

---Courses of blocks, every other one shifted by half.
---@param columns integer
---@param rows integer
---@param color integer
---@param mortar integer
---@param moss number From 0 to 1.
local function masonry(columns, rows, color, mortar, moss)
    return square(function(u, v)
        local row = math.floor(v * rows)
        local along, rough = u * columns + row / 2, noise.cloudy(u, v, 16, 16)
        local toEdge = math.min((0.5 - abs(along % 1 - 0.5)) / columns, (0.5 - abs(v * rows % 1 - 0.5)) / rows)
        local block = shade(color, 0.6 + 0.3 * noise.white(math.floor(along) % columns, row) + 0.4 * rough)
        local wall = mix(mortar, block, ramp(toEdge + 0.008 * rough, 0.005, 0.013))
        return shade(mix(wall, 0x36422E, moss * ramp(noise.cloudy(u, v, 4, 2), 0.45, 0.8)), 0.9 + 0.2 * grit(u, v))
    end)
end

surfaces["brick.jpg"] = masonry(8, 20, 0x7A5646, 0x4C4840, 0.7)
surfaces["stone.jpg"] = masonry(4, 8, 0x8E8C82, 0x45443E, 0.55)
surfaces["flags.jpg"] = masonry(3, 4, 0x726E64, 0x2A2824, 0.2)
surfaces["slate.jpg"] = masonry(8, 10, 0x464C56, 0x181A1E, 0.3)
surfaces["tiles.jpg"] = masonry(8, 16, 0xA8AC9A, 0x56544A, 0.35)

surfaces["chequer.jpg"] = square(function(u, v)
    local x, y = (u + v) * 3, (u - v) * 3
    local vein = ramp(abs(noise.cloudy(u, v, 5, 5) - 0.5), 0, 0.04)
    local marble = (math.floor(x) + math.floor(y)) % 2 == 0 and 0x9A9686 or 0x34363A
    local joint = ramp(math.max(abs(x % 1 - 0.5), abs(y % 1 - 0.5)), 0.5, 0.475)
    return shade(marble, (0.62 + 0.12 * vein + 0.4 * noise.cloudy(u, v, 3, 3)) * (0.4 + 0.6 * joint))
end)

surfaces["boards.jpg"] = square(function(u, v)
    local board = math.floor(u * 10)
    local along = v + noise.white(board, 3)
    local gap = math.min(ramp(abs(u * 10 % 1 - 0.5), 0.5, 0.43), ramp(along % 1, 0, 0.008))
    return shade(wood(u, along, 0x70583F), (0.75 + 0.35 * noise.white(board, 9)) * (0.3 + 0.7 * gap))
end)

surfaces["wood.jpg"] = paint.picture(128, 128, function(u, v) return wood(u, v, OAK) end)

surfaces["plaster.jpg"] = square(function(u, v)
    local crack = ramp(noise.cells(u + 0.05 * noise.cloudy(u, v, 8, 8), v, 2), 0.01, 0)
    local stain = ramp(noise.cloudy(u, v, 3, 3), 0.45, 0.85)
    return shade(mix(0x9A968A, 0x6E6650, 0.6 * stain), 0.95 + 0.08 * grit(u, v) - 0.2 * crack * stain)
end)

surfaces["cloth.jpg"] = paint.picture(128, 128, function(u, v)
    return shade(0xC8C6BC, 0.55 + 0.3 * noise.smooth(u, v, 24, 2) + 0.3 * noise.cloudy(u, v, 5, 5))
end)

surfaces["rock.jpg"] = paint.picture(128, 128, function(u, v)
    local lichen = ramp(noise.cloudy(u, v, 4, 4), 0.5, 0.75)
    return shade(mix(0x94948C, 0x566044, lichen), 0.7 + 0.5 * noise.cloudy(u, v, 16, 16))
end)

surfaces["carpet.jpg"] = square(function(u, v)
    local wear = 0.6 + 0.4 * noise.cloudy(u, v, 4, 4) + 0.25 * grit(u, v)
    return shade(mix(0x5A2224, 0x84603C, 0.6 * damask(u * 8, v * 8)), wear)
end)

surfaces["grass.jpg"] = square(function(u, v)
    local turf = mix(0x424E36, 0x64603F, noise.cloudy(u, v, 4, 4))
    return shade(turf, 0.5 + 0.55 * noise.smooth(u, v, 96, 48) + 0.35 * grit(u, v))
end)

surfaces["gravel.jpg"] = square(function(u, v)
    local toEdge, tone = noise.cells(u, v, 40)
    return shade(0x8C8678, (0.55 + 0.45 * ramp(toEdge, 0, 0.3)) * (0.5 + 0.35 * tone + 0.4 * noise.cloudy(u, v, 3, 3)))
end)

surfaces["hedge.jpg"] = square(function(u, v)
    local toEdge, tone = noise.cells(u, v, 30)
    return shade(0x3C5236, ramp(toEdge, -0.2, 0.4) * (0.2 + 0.6 * tone + 0.7 * noise.cloudy(u, v, 6, 6)))
end)

surfaces["water.jpg"] = square(function(u, v)
    local ripple = noise.cloudy(u + 0.08 * noise.smooth(u, v, 4, 6), v, 4, 12)
    return mix(0x1E2C32, 0x566C74, 0.45 * ripple + 0.4 * ramp(ripple, 0.6, 0.8))
end)

surfaces["door.jpg"] = paint.picture(128, 240, function(u, v)
    local x, y = 16 * u - 8, 30 * v
    local knob = blob(x - 6.8, y - 17, 0.75, 0.75, 0.3)
    local light = paint.panel(abs(x) - 3.2, y - 8.7, 2.4, 6.7) * paint.panel(abs(x) - 3.2, y - 23.3, 2.4, 4.3)
    light = light * ramp(abs(x), 8.1, 7.6) * (1 - blob(x - 6.8, y - 18.8, 0.25, 0.5, 0.4))
    return mix(shade(wood(u / 2, v, 0x6C4C34), light), shade(0xC0A060, 1 - 0.5 * (y - 16.6)), knob)
end)

surfaces["books.jpg"] = paint.picture(192, 256, function(u, v)
    local bindings = { 0x5C2A24, 0x2E4234, 0x6A5634, 0x2C3448, 0x3E2C20 }
    local shelf, down = math.floor(v * 6), v * 6 % 1
    local along = u * 26 + 1.5 * noise.smooth(u, shelf / 6, 12, 6)
    local book = noise.white(math.floor(along), shelf)
    if down > 0.88 then return wood(v, u, OAK) end
    if book < 0.1 or down < 0.08 + 0.25 * noise.white(math.floor(along), shelf + 9) then return 0x0E0A08 end
    local isGilt = abs(down - 0.42) < 0.02 or abs(down - 0.76) < 0.015
    return shade(isGilt and 0x9A8248 or bindings[math.floor(book * 50) % 5 + 1], 0.45 + 0.75 * sin(along % 1 * pi))
end)

surfaces["railings.png"] = paint.picture(128, 192, function(u, v)
    local x = abs(u * 6 % 1 - 0.5)
    local width = v < 0.09 and 2.2 * v or 0.08
    local isIron = x < width or abs(v - 0.2) < 0.012 or abs(v - 0.88) < 0.012
    return shade(0x3A3634, 1.2 - 2 * x), isIron and 1 or 0
end)

return surfaces
