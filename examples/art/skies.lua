-- Skies.

local letters = require("letters")
local noise = require("noise")
local palette = require("palette")
local picture = require("picture")

local painted = picture.painted
local skies = {}

local dusk = palette.ramp({ 0x1c2050, 0x34407c, 0x6c5c9c, 0xc87c98, 0xf8a878, 0xffe0a0 }, 40)
local hills = palette.ramp({ 0x1c2838, 0x3c406c, 0x8c6c98 })

---@param u number The way round the horizon, from 0 to 1.
---@param height number From 0 at the horizon to 1 overhead.
---@return integer? color That of the nearest range of hills that reaches so high.
local function mountains(u, height)
    for range = 1, 3 do
        local ridge = (range - 1.6) * 0.035 + 0.05 * range * noise.cloudy(u, range / 3, 26 - 4 * range, 3)
        if height < ridge then return hills(range / 3 - 0.1) end
    end
end

skies["dusk.png"] = painted(1536, 768, function(x, y)
    local u, height = x / 1536, 1 - y / 384
    if height < -0.03 then return hills(1 / 3 - 0.1) end
    local land = height < 0.2 and mountains(u, height)
    if land then return land end
    local shade = 1 - 1.3 * height + 0.08 * math.cos(2 * math.pi * (u - 0.3))
    local cloud = noise.cloudy(u, height, 14, 16) - 0.56 - math.max(0, height - 0.45)
    if cloud > 0 then return dusk(shade + 0.24 - math.floor(cloud * 16) * 0.07) end
    return height > 0.42 and height < 0.8 and noise.white(x, y) > 0.9985 and palette.spirit(1) or dusk(shade)
end)

local day = palette.ramp({ 0x2858b0, 0x58a0e0, 0xc8e8f8, 0xffffff }, 24)

-- A cylinder sky shows its first 200 rows, with the horizon at row 100.
skies["day.png"] = painted(256, 200, function(x, y)
    local u = x / 256
    local ridge = 72 + 36 * noise.cloudy(u, 0, 4, 1)
    if y > ridge then return palette.leaf(0.6 - (y - ridge) / 70) end
    return day(noise.cloudy(u, y / 100, 4, 8) > 0.62 and 0.95 or y / 150)
end)

for index, face in ipairs({ "FRONT", "RIGHT", "BACK", "LEFT", "UP", "DOWN" }) do
    skies["night-" .. face:lower() .. ".png"] = painted(256, 256, function(x, y)
        if letters.covers(face, (x - 128) / 3, (y - 96) / 3) then return palette.gold(0.8) end
        if noise.white(x + 256 * index, y) > 0.996 then return palette.spirit(1) end
        -- The glow depends on the angle from the horizon, so that it meets itself at the cube's edges.
        local across, down = (x - 127.5) / 128, (y - 127.5) / 128
        local height = (index <= 4 and math.abs(down) or 1) / math.sqrt(1 + across * across + down * down)
        return dusk(0.45 - 0.8 * height)
    end)
end

return skies
