-- Colours, which are 0xRRGGBB, and the soft shapes that the pictures share.

local noise = require("noise")
local picture = require("picture")

local paint = {}

---@param value number
---@param from number
---@param to number It may be less than `from`.
---@return number share 0 at `from` and 1 at `to`, with a smooth ramp between.
function paint.ramp(value, from, to)
    local share = math.max(0, math.min(1, (value - from) / (to - from)))
    return share * share * (3 - 2 * share)
end

---@param color integer
---@param factor number
---@return integer
function paint.shade(color, factor)
    local result = 0
    for shift = 0, 16, 8 do
        result = result | math.max(0, math.min(255, math.floor((color >> shift & 255) * factor))) << shift
    end
    return result
end

---@param from integer
---@param to integer
---@param share number From 0 to 1.
---@return integer
function paint.mix(from, to, share) return paint.shade(from, 1 - share) + paint.shade(to, share) end

---@param width integer
---@param height integer
---@param colorAt fun(u: number, v: number): integer, number? A colour and its alpha. (0, 0) is the top left.
---@return Recipe
function paint.picture(width, height, colorAt)
    return picture.painted(width, height, function(x, y)
        local color, alpha = colorAt((x + 0.5) / width, (y + 0.5) / height)
        return color << 8 | math.floor(255 * (alpha or 1))
    end)
end

---Timber whose grain runs along v.
---@param u number
---@param v number
---@param color integer
---@return integer
function paint.wood(u, v, color)
    local wander = 0.02 * noise.smooth(u, v, 5, 4)
    return paint.shade(color, 0.62 + 0.4 * noise.smooth(u + wander, v, 90, 3) + 0.3 * noise.smooth(u, v, 14, 2))
end

---How much of an ellipse covers a point.
---@param x number From its middle.
---@param y number
---@param width number Half of it.
---@param height number
---@param blur number? The share of its radius over which it fades.
---@return number
function paint.blob(x, y, width, height, blur)
    return paint.ramp(picture.distance(x / width, y / height), 1, 1 - (blur or 0.1))
end

---The light on a sunken panel's moulding, as a factor.
---@param x number From the panel's middle.
---@param y number Downward.
---@param width number Half of the panel's.
---@param height number
---@return number
function paint.panel(x, y, width, height)
    local across, down = width - math.abs(x), height - math.abs(y)
    local inside = math.min(across, down)
    if inside < 0 then return 1 end
    local isUnderLip = across < down and x < 0 or across >= down and y < 0
    if inside < 0.35 then return isUnderLip and 0.4 or 1.45 end
    if inside < 0.8 then return 0.68 end
    return inside < 1.05 and (isUnderLip and 1.25 or 0.6) or 0.92
end

return paint
