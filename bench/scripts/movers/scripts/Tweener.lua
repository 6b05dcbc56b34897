-- Hops to and fro between its home and a place nearby, along one of three curves.

public int curve = 1
public number seconds = 1.3
public number reach = 48
public number hop = 6

---@param t number
local function Smooth(t) return t * t * (3 - 2 * t) end

---@param t number
local function Overshoot(t)
    local left = t - 1
    return 1 + left * left * (2.7 * left + 1.7)
end

---@param t number
local function Swing(t) return 0.5 - math.cos(t * math.pi) / 2 end

local CURVES = { Smooth, Overshoot, Swing }

local home, progress, direction = entity.transform.position, 0.0, 1.0

function Update()
    progress = progress + direction * GameTime.deltaTime / seconds
    if progress > 1 then
        progress, direction = 2 - progress, -1.0
    elseif progress < 0 then
        progress, direction = -progress, 1.0
    end

    local along = CURVES[curve](progress)
    local height = home.y + hop * 4 * progress * (1 - progress)
    entity.transform.position = Vector3(mathT.Lerp(home.x, home.x + reach, along), height, home.z)
end
