-- A sector's brightness, from 0 to 255, and the ways in which it can flash.

local heights = require("Doom.lib.heights")
local level = require("Doom.lib.level")

local lights = {}

local TIC = 1 / 35

---@param room Sector
function lights.of(room)
    local light = room.light
    return math.max(light.x, light.y, light.z)
end

--- The sector's colour of light, at brightness 1.
---@param room Sector
function lights.hueOf(room)
    return lights.of(room) > 0 and room.light / lights.of(room) or Vector3(1, 1, 1)
end

---@param room Sector
---@param better fun(a: number, b: number): number
---@param least number What to start from.
function lights.around(room, better, least)
    for _, neighbor in ipairs(heights.neighbors(room)) do least = better(least, lights.of(neighbor)) end
    return least
end

-- Each effect is called with `isBright` on and off in turn, and gives a brightness and how many tics it lasts.
local effects = {}

---@param darkTics integer
local function strobe(darkTics)
    return function(isBright, bright, dark)
        if isBright then return bright, 5 end
        return dark < bright and dark or 0, darkTics
    end
end
effects.FastStrobe, effects.SlowStrobe = strobe(15), strobe(35)
effects.FastStrobeInStep, effects.SlowStrobeInStep = effects.FastStrobe, effects.SlowStrobe

---@param isBright boolean
---@param bright number
---@param dark number
function effects.Blink(isBright, bright, dark)
    if isBright then return bright, mathT.RandomBool() and 65 or 1 end
    return dark, mathT.Random(1, 8)
end

---@param bright number
---@param dark number
function effects.Flicker(_, bright, dark)
    return math.min(bright, math.max(bright - 16 * mathT.Random(0, 3), dark + 16)), 4
end

---@param isBright boolean
---@param bright number
---@param dark number
function effects.Glow(isBright, bright, dark)
    return isBright and bright or dark, math.max((bright - dark) / 8, 1)
end

--- Has the light go between its own brightness and that of its darkest neighbour, for the rest of the level.
---@param room Sector
---@param name string One of `effects`.
function lights.flash(room, name)
    local effect = effects[name] or error(("there is no light effect '%s'"):format(name))
    if level.flashing[room] then return end
    level.flashing[room] = true
    local hue, bright, isBright = lights.hueOf(room), lights.of(room), true
    local dark = lights.around(room, math.min, bright)
    local isInStep = name == "Glow" or name:find("InStep")
    level.after(isInStep and TIC or mathT.Random(1, 8) * TIC, function()
        isBright = not isBright
        local brightness, tics = effect(isBright, bright, dark)
        if name == "Glow" then room:FadeLight(hue * brightness, tics * TIC) else room.light = hue * brightness end
        return tics * TIC
    end)
end

return lights
