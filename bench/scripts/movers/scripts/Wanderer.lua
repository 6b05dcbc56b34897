-- Ambles on, and veers a little to one side or the other every so often.

public int seed = 1
public number speed = 22

local bearing, velocity, wait = 0.0, Vector3(0, 0, 0), 0.0

local function Veer()
    -- Its own generator, with products that a float holds exactly, since LuaJIT has no integers.
    seed = seed * 171 % 30269
    bearing = bearing + (seed % 101 - 50) / 100
    velocity = Vector3(math.sin(bearing), 0, math.cos(bearing)) * speed
    -- It ends between two frames, so rounding cannot move it from one to the other.
    wait = (15.5 + seed % 45) / 60
end

function Update()
    wait = wait - GameTime.deltaTime
    if wait < 0 then Veer() end
    entity.transform:AddPosition(velocity * GameTime.deltaTime)
end
