-- Floating-point loops: a hanging cloth of springs, and the escape times of a Julia set.

local SIDE, STEP = 12, 0.02

---@param wind number
local function Cloth(wind)
    local knots, springs = {}, {}
    for at = 1, SIDE * SIDE do
        local x, y = (at - 1) % SIDE + 0.0, (at - 1) // SIDE + 0.0
        knots[at] = { x = x, y = y, z = 0.0, vx = 0.0, vy = 0.0, vz = 0.0 }
        if x > 0 then springs[#springs + 1] = { knots[at - 1], knots[at] } end
        if y > 0 then springs[#springs + 1] = { knots[at - SIDE], knots[at] } end
    end
    for _ = 1, 12 do
        for at = 1, #springs do
            local a, b = springs[at][1], springs[at][2]
            local dx, dy, dz = b.x - a.x, b.y - a.y, b.z - a.z
            local length = math.sqrt(dx * dx + dy * dy + dz * dz)
            local pull = (length - 1) / length * 40 * STEP
            a.vx, a.vy, a.vz = a.vx + dx * pull, a.vy + dy * pull, a.vz + dz * pull
            b.vx, b.vy, b.vz = b.vx - dx * pull, b.vy - dy * pull, b.vz - dz * pull
        end
        for at = SIDE + 1, #knots do
            local knot = knots[at]
            knot.vy, knot.vz = knot.vy + 9.8 * STEP, knot.vz + wind * STEP
            knot.x, knot.y, knot.z = knot.x + knot.vx * STEP, knot.y + knot.vy * STEP, knot.z + knot.vz * STEP
        end
    end
    local sag = 0.0
    for _, knot in ipairs(knots) do sag = sag + knot.y + knot.z end
    return sag
end

---@param shift number
local function Julia(shift)
    local total = 0
    for row = -15, 15 do
        for column = -20, 20 do
            local x, y, turns = column / 14, row / 14, 0
            while turns < 40 and x * x + y * y < 4 do
                x, y = x * x - y * y - 0.8, 2 * x * y + shift
                turns = turns + 1
            end
            total = total + turns
        end
    end
    return total
end

---@param round integer
function Run(round) return math.floor(Cloth(round % 7 * 1.5) * 1e6) + Julia(0.15 + round % 10 / 1000) end
