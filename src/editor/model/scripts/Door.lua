-- Goes on a sector. Its ceiling rises while a player is near, and comes down again afterwards.

public number openHeight = 40 -- Above the floor, in map units.
public number speed = 80 -- Map units a second.
public number reach = 32 -- How near a player must come.
public bool needsKey = false -- On, the player must also press the key.
public Key key = Key.E
public SoundAsset sound

local isOpen = false

---@return boolean
local function isPlayerNear()
    for _, player in ipairs(Game.FindEntitiesWith(Component.PlayerController)) do
        if sector:DistanceToSector(player) < reach then return true end
    end
    return false
end

function Update()
    local wantsOpen = isPlayerNear() and (isOpen or not needsKey or Input.GetKeyDown(key))
    if wantsOpen == isOpen then return end
    isOpen = wantsOpen

    if isOpen then
        sector:MoveCeilingTo(1, sector.floorHeight + openHeight, speed)
    else
        sector:MoveCeilingToFloor(1, speed, 0.01, SectorCollision.Stop)
    end
    if sound ~= "" then Audio.PlayAt(sound, sector:RandomPointInside()) end
end
