-- Goes on a sector. Its floor waits at the player's level, and carries them to the other when they step on.

public number bottom = 0 -- The floor's height at each end.
public number top = 32
public number speed = 30 -- Map units a second.
public number delay = 0.6 -- Seconds for the player to get right on.
public SoundAsset sound

local rider = nil

---@param height number
local function goTo(height)
    if math.abs(sector.floorHeight - height) < 0.1 or sector:IsMoving(1) then return end
    sector:MoveFloorTo(1, height, speed)
    if sound ~= "" then Audio.PlayAt(sound, sector:RandomPointInside()) end
end

---@param height number
---@return boolean
local function isUpper(height)
    return height > (bottom + top) / 2
end

local function carry()
    goTo(isUpper(sector.floorHeight) and bottom or top)
end

---@param visitor Entity
function OnEntityEnter(visitor)
    if not visitor.hasPlayerController then return end
    rider = visitor
    Invoke(carry, delay)
end

---@param visitor Entity
function OnEntityExit(visitor)
    if visitor ~= rider then return end
    rider = nil
    CancelInvoke()
end

function Update()
    local player = Game.FindEntitiesWith(Component.PlayerController)[1]
    if rider or not player then return end
    goTo(isUpper(player.transform.position.y) and top or bottom)
end
