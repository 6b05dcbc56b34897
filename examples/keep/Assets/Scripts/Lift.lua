-- Goes on a sector. Its floor waits at the player's storey, and carries them to the other when they step on.

public Entity player
public number bottom = 0
public number top = 56
public number speed = 30 -- Map units a second.
public number delay = 0.6 -- Seconds for the player to get right on.

local hasRider = false

---@param height number
local function goTo(height)
    if sector.floorHeight == height or sector:IsMoving(1) then return end
    sector:MoveFloorTo(1, height, speed)
    Audio.PlayAt("Sounds/rumble.ogg", sector:RandomPointInside(), 1, 0.6)
end

local function carry()
    goTo(sector.floorHeight == bottom and top or bottom)
end

---@param visitor Entity
function OnEntityEnter(visitor)
    if visitor ~= player then return end
    hasRider = true
    Invoke(carry, delay)
end

---@param visitor Entity
function OnEntityExit(visitor)
    if visitor ~= player then return end
    hasRider = false
    CancelInvoke()
end

function Update()
    if hasRider then return end
    local isUpstairs = player.transform.position.y > (bottom + top) / 2
    goTo(isUpstairs and top or bottom)
end
