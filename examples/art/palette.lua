-- The colours of all the art. A ramp turns a shade from 0 (dark) to 1 (light) into one of a few 0xRRGGBBAA colours.

local palette = { clear = 0 }

---@param stops integer[] 0xRRGGBB colours from dark to light.
---@param steps integer? How many colours the ramp has. Few of them make pixel art, and small files.
---@return fun(shade: number, opacity: number?): integer
function palette.ramp(stops, steps)
    steps = steps or 12
    return function(shade, opacity)
        local place = math.floor(math.max(0, math.min(1, shade)) * (steps - 1) + 0.5) / (steps - 1) * (#stops - 1)
        local index = math.min(math.floor(place), #stops - 2)
        local color = 0
        for shift = 16, 0, -8 do
            local dark, light = stops[index + 1] >> shift & 255, stops[index + 2] >> shift & 255
            color = color << 8 | math.floor(dark + (light - dark) * (place - index) + 0.5)
        end
        return color << 8 | math.floor(255 * math.max(0, math.min(1, opacity or 1)))
    end
end

palette.stone = palette.ramp({ 0x2a2838, 0x5c5a6b, 0x928c90, 0xd2c8b8 }, 16)
palette.sand = palette.ramp({ 0x3c2c30, 0x7d6250, 0xb89c78, 0xeedcb4 }, 16)
palette.clay = palette.ramp({ 0x2c1c24, 0x6c3830, 0xa85c40, 0xe0a070 }, 14)
palette.wood = palette.ramp({ 0x24161a, 0x58341f, 0x8c5c30, 0xc8985a })
palette.iron = palette.ramp({ 0x181824, 0x3c4254, 0x707c90, 0xc4d0dc })
palette.leaf = palette.ramp({ 0x12282c, 0x28542f, 0x5a8c38, 0xb8cc60 })
palette.water = palette.ramp({ 0x142c54, 0x1e6490, 0x48acc4, 0xd8f8f4 })
palette.gold = palette.ramp({ 0x602c10, 0xc07c18, 0xf8c838, 0xfffcd0 })
palette.cloth = palette.ramp({ 0x300c20, 0x781828, 0xb83038, 0xe87058 })
palette.fire = palette.ramp({ 0x381418, 0xb82c14, 0xf88018, 0xffd848, 0xffffe0 })
palette.spirit = palette.ramp({ 0x2878f0, 0x60e0f8, 0xffffff })

return palette
