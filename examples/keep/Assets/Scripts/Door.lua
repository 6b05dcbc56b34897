-- Goes on a sector. Its ceiling rises while the player is near, and comes down again afterwards.

public Entity player
public number reach = 40 -- Map units.
public number openHeight = 30
public number speed = 45 -- Map units a second.

local isOpen = false

function Update()
    local isNear = sector:DistanceToSector(player) < reach and player.transform.position.y < openHeight
    if isNear == isOpen then return end
    isOpen = isNear

    if isOpen then
        sector:MoveCeilingTo(1, openHeight, speed)
    else
        sector:MoveCeilingToFloor(1, speed)
    end
    local center = sector:GetCenter()
    Audio.PlayAt("Sounds/rumble.ogg", Vector3(center.x, openHeight / 2, center.y))
end
