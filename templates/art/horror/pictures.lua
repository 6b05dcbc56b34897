-- Pictures that are shown once: windows, portraits, plants, skies and the like.

local noise = require("noise")
local paint = require("paint")

local abs, cos, sin, pi = math.abs, math.cos, math.sin, math.pi
local blob, mix, ramp, shade = paint.blob, paint.mix, paint.ramp, paint.shade

local pictures = {}

---An arched sash window, and the glow of its panes.
---@param name string
---@param glass integer
local function addWindow(name, glass)
    ---@param u number
    ---@param v number
    ---@return number inside The distance from its edge, in widths.
    ---@return integer? pane The glass's colour, if there is glass.
    local function shape(u, v)
        local x, y = abs(u - 0.5), v * 1.75
        local inside = math.min(0.5 - math.sqrt(x * x + math.max(0.5 - y, 0) ^ 2), 1.75 - y)
        local isBar = abs(x - 0.14) < 0.014 or abs((y - 0.5) % 0.29) < 0.026 or abs(y - 1.09) < 0.03
        if inside < 0.09 or isBar then return inside end
        local tone = 0.3 + 0.25 * noise.white(math.floor(u * 3.5 - 0.25), math.floor((y - 0.5) / 0.29))
        return inside, shade(glass, (tone + 0.6 * noise.cloudy(u, v, 5, 3)) * ramp(inside, 0, 0.2))
    end
    pictures[name .. ".png"] = paint.picture(96, 168, function(u, v)
        local inside, pane = shape(u, v)
        local frame = shade(0x7C786C, inside < 0.09 and 0.75 + 0.25 * cos(inside * 90) or 0.45)
        return pane and 0x14181C or frame, inside > 0 and 1 or 0
    end)
    pictures[name .. ".glow.png"] = paint.picture(96, 168, function(u, v) return select(2, shape(u, v)) or 0 end)
end

addWindow("window", 0x6884A8)
addWindow("window-lit", 0xFFB458)

---@param x number From the middle of the face, in half its heights.
---@param y number
---@param skin integer
---@param gape number How far the mouth is open.
local function face(x, y, skin, gape)
    local dark = math.max(0.96 * blob(abs(x) - 0.3, y + 0.1, 0.17 + gape / 3, 0.1 + gape / 2, 0.6),
        0.9 * blob(x, y - 0.55, 0.2, 0.04 + gape, 0.5), 0.45 * blob(x, y - 0.26, 0.13, 0.06, 0.9))
    local hollows = 0.4 * blob(abs(x) - 0.33, y + 0.08, 0.36, 0.33, 1) + 0.3 * blob(abs(x) - 0.55, y - 0.4, 0.3, 0.4, 1)
    return shade(skin, (1 - dark) * (1 - hollows))
end

---@param backdrop integer
---@param clothes integer
---@param size number Of the sitter.
---@param isVeiled boolean
local function portrait(backdrop, clothes, size, isVeiled)
    return paint.picture(128, 160, function(u, v)
        local edge = math.min(0.5 - abs(u - 0.5), (0.5 - abs(v - 0.5)) * 1.25)
        if edge < 0.09 then return shade(0x8C7038, 0.5 + 0.25 * cos(edge * 130) + 0.4 * noise.smooth(u, v, 30, 38)) end
        local x, y = (u - 0.5) / size, (v - 0.42) * 1.25 / size
        local color = shade(backdrop, 0.4 + blob(x + 0.3, y, 3, 3.5, 1))
        if isVeiled then color = mix(color, 0x141216, blob(x, y - 1, 1.25, 2.4)) end
        color = mix(color, shade(clothes, 0.9 - 0.2 * x), blob(x, y - 3.2, 2, 2.2))
        color = mix(color, 0xB0AC9C, blob(abs(x) - 0.3, y - 1.15, 0.42, 0.25))
        color = mix(color, 0x2C1E14, blob(x, y + 0.3, 0.86, 0.9))
        color = mix(color, shade(face(x, y, 0xD0B090, 0), 0.9 - 0.3 * x), blob(x, y - 0.1, 0.7, 0.9))
        return shade(color, 0.75 + 0.4 * noise.cloudy(u, v, 14, 14))
    end)
end

pictures["portrait-mother.jpg"] = portrait(0x3C4034, 0x26222A, 0.17, true)
pictures["portrait-son.jpg"] = portrait(0x4A5654, 0x283654, 0.15, false)

pictures["face.jpg"] = paint.picture(128, 128, function(u, v)
    local x, y = 2 * u - 1, 2 * v - 1
    local tears = blob(abs(x) - 0.32, y - 0.3, 0.2, 0.7, 1) * noise.smooth(u, v, 36, 2)
    local hair = ramp(noise.smooth(u + 0.05 * sin(5 * v), 0, 44, 1) + 0.55 * abs(x) - 0.2 * y, 0.8, 0.95)
    return shade(face(x, y, 0x8E9C90, 0.08), (0.6 + 0.7 * noise.cloudy(u, v, 8, 8)) * (1 - tears) * (1 - 0.9 * hair))
end)
pictures["face.glow.png"] = paint.picture(64, 64, function(u, v)
    local x, y = 2 * u - 1, 2 * v - 1
    return mix(face(x, y, 0x161C1C, 0.08), 0xD0F0F0, blob(abs(x) - 0.3, y + 0.1, 0.08, 0.07, 0.8))
end)

pictures["paper.jpg"] = paint.picture(256, 288, function(u, v)
    local edge = ramp(0.5 - math.max(abs(u - 0.5), abs(v - 0.5)) + 0.05 * noise.cloudy(u, v, 8, 8), 0, 0.1)
    local fold = 1 - 0.07 * ramp(abs(v - 0.5), 0.008, 0)
    return shade(mix(0x8C7650, 0xD6CBAE, edge), fold * (0.88 + 0.14 * noise.cloudy(u, v, 4, 4)))
end)

pictures["letter.png"] = paint.picture(48, 64, function(u, v)
    local isInk = abs(u - 0.5) < 0.38 and abs(v - 0.5) < 0.4 and abs(v * 10 % 1 - 0.5) < 0.17
    return isInk and noise.smooth(u, v, 14, 10) > 0.3 and 0x6C604E or 0xDCD2B6
end)
pictures["letter.glow.png"] = paint.picture(4, 4, function() return 0x2C281E end)

pictures["glow.png"] = paint.picture(64, 64, function(u, v)
    return 0xFFFFFF, blob(u - 0.5, v - 0.5, 0.5, 0.5, 1) ^ 2
end)

pictures["reeds.png"] = paint.picture(192, 192, function(u, v)
    for stalk = 1, 22 do
        local up = (1 - v) / (0.45 + 0.55 * noise.white(stalk, 1))
        local x = 0.2 + 0.6 * noise.white(stalk, 2) + (noise.white(stalk, 3) - 0.5) * 0.38 * up * up
        local isHead = stalk % 3 == 0 and up > 0.82 and up < 0.96
        if up < 1 and abs(u - x) < (isHead and 0.012 or 0.008 - 0.005 * up) then
            return isHead and 0x3E3024 or shade(0x7C7850, 0.5 + 0.5 * up), 1
        end
    end
    return 0x56543A, 0
end)

---@type table<string, fun(x: number, y: number): number> How much of each emblem covers a point from -1 to 1.
local emblems = {
    moon = function(x, y) return blob(x, y, 0.65, 0.65) * (1 - blob(x - 0.33, y + 0.12, 0.56, 0.56)) end,
    star = function(x, y)
        local turn = abs((math.atan(x, -y) + pi / 5) % (2 * pi / 5) - pi / 5)
        return ramp(math.sqrt(x * x + y * y) * cos(turn - 1.25), 0.25, 0.21)
    end,
    fish = function(x, y)
        local tail = x > 0.3 and x < 0.72 and ramp(abs(y), x - 0.3, x - 0.35) or 0
        return math.max(blob(x + 0.14, y, 0.56, 0.3), tail) * (1 - blob(x + 0.42, y + 0.05, 0.07, 0.07))
    end,
    boat = function(x, y)
        local isHull = y > 0.25 and y < 0.52 and abs(x) < 0.9 - y
        return (isHull or y < 0.16 and abs(x) > 0.03 and abs(x) < (y + 0.7) * (x > 0 and 0.6 or 0.4)) and 1 or 0
    end,
}
for name, covers in pairs(emblems) do
    pictures[name .. ".png"] = paint.picture(64, 64, function(u, v)
        local x, y = 2 * u - 1, 2 * v - 1
        local gold = math.max(covers(x, y), 1 - blob(x, y, 0.93, 0.93))
        return mix(0x22304C, 0xD8BC70, gold), x * x + y * y < 1 and 1 or 0
    end)
end

pictures["icon.png"] = paint.picture(128, 128, function(u, v)
    local x = abs(u - 0.5)
    local width = 0.19 * math.max(math.min((v - 0.2) / 0.14, 1), 0) ^ 0.5 + 0.17 * math.max((v - 0.3) / 0.42, 0) ^ 3
    local bell = math.max(v < 0.72 and ramp(x, width, width - 0.01) or 0, blob(x, v - 0.77, 0.06, 0.06),
        blob(x, v - 0.18, 0.04, 0.05))
    return mix(mix(0x10161C, 0x48586A, blob(x, v - 0.5, 0.7, 0.7, 1)), shade(0xD8C08C, 1.5 - 1.2 * u), bell)
end)

---All round the horizon, which is at half its height.
---@param horizon integer
---@param zenith integer
---@param light integer Of the moon or the sun.
---@param rise number How far that is above the horizon, as a share of the picture's height.
local function sky(horizon, zenith, light, rise)
    return paint.picture(1024, 512, function(u, v)
        if v > 0.5 then return horizon end
        local x, y = 2 * (u - 0.5) * cos(rise * pi), v - 0.5 + rise
        local cloud = ramp(noise.cloudy(u, v, 12, 26), 0.35, 0.75) * sin(2 * pi * v)
        local shine = math.max(0.5 * blob(x, y, 0.3, 0.2, 1) ^ 3, blob(x, y, 0.018, 0.018, 0.25))
        local color = mix(mix(zenith, light, shine), shade(horizon, 0.8), 0.7 * cloud)
        return mix(color, horizon, ramp(v, 0.38, 0.5))
    end)
end

pictures["night.jpg"] = sky(0x2C3844, 0x1C2636, 0xFFFFFF, 0.17)
pictures["dawn.jpg"] = sky(0xD8B8A0, 0x7C94B4, 0xFFF4D8, 0.08)

return pictures
