-- Randomness that depends only on its arguments, so that every run draws the same art.

local noise = {}

local SEED = 1066

---@param x integer
---@param y integer
---@return number value From 0 to 1, unrelated to that of any other point.
function noise.white(x, y)
    local bits = (x * 0x2545F491 + y * 0x1B873593 + SEED) * 0x5851F42D4C957F2D
    bits = (bits ~ (bits >> 29)) * 0x369DEA0F31A53F85
    return (bits >> 40) / (1 << 24)
end

---Soft blotches that repeat when u or v grows by 1.
---@param u number
---@param v number
---@param columns integer Blotches in one repeat across.
---@param rows integer The same down.
---@return number value From 0 to 1.
function noise.smooth(u, v, columns, rows)
    local x, y = math.floor(u * columns), math.floor(v * rows)
    local across, down = u * columns - x, v * rows - y
    across, down = across * across * (3 - 2 * across), down * down * (3 - 2 * down)
    local left, right, top, bottom = x % columns, (x + 1) % columns, y % rows + rows, (y + 1) % rows + rows
    local upper = noise.white(left, top) * (1 - across) + noise.white(right, top) * across
    local lower = noise.white(left, bottom) * (1 - across) + noise.white(right, bottom) * across
    return upper * (1 - down) + lower * down
end

---Blotches of three sizes together.
---@param u number
---@param v number
---@param columns integer
---@param rows integer
---@return number value From 0 to 1.
function noise.cloudy(u, v, columns, rows)
    return (4 * noise.smooth(u, v, columns, rows) + 2 * noise.smooth(u, v, 2 * columns, 2 * rows)
        + noise.smooth(u, v, 4 * columns, 4 * rows)) / 7
end

---Uneven cells, like cobbles, that repeat when u or v grows by 1.
---@param u number
---@param v number
---@param count integer Cells along each side of a repeat.
---@return number toEdge Roughly the distance to the cell's border, in cells.
---@return number shade From 0 to 1, the same all over the cell.
---@return number facing Positive on the cell's upper left, where the light falls.
function noise.cells(u, v, count)
    local nearest, second, shade, facing = math.huge, math.huge, 0, 0
    for row = math.floor(v * count) - 1, math.floor(v * count) + 1 do
        for column = math.floor(u * count) - 1, math.floor(u * count) + 1 do
            local x, y = column % count, row % count
            local dx = column + 0.15 + 0.7 * noise.white(x, y + 50) - u * count
            local dy = row + 0.15 + 0.7 * noise.white(x + 50, y) - v * count
            local distance = math.sqrt(dx * dx + dy * dy)
            second = math.min(second, math.max(distance, nearest))
            if distance < nearest then nearest, shade, facing = distance, noise.white(x, y), dx + dy end
        end
    end
    return second - nearest, shade, facing
end

return noise
