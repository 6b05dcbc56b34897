-- Swings a door's leaf, on an entity that stands in a sector with the Door part.
--
-- That part does the real work: it locks, and it stops bodies, sight, light and sound. With its speed at 1000, its slab
-- is out of the way at once, and leaves this leaf in its place.

public Entity leaf = nil -- It turns about its own position, so offset its model.
public range(10, 170) number swing = 88 -- Degrees.
public number openingSpeed = 110 -- Degrees a second.
public number shuttingSpeed = 700 -- The slab is back at once, so the leaf must slam.

local doorway, angle, side = nil, 0, 1

function Start() doorway = Game.GetSectorAt(entity.transform.position) end

function Update()
    local frame, isOpen = entity.transform, doorway and doorway:Call("IsOpen")
    if isOpen and angle == 0 then
        local toPlayer = frame:DirectionTo2D(Game.FindPlayerEntities()[1] or entity)
        side = mathT.Vector3Dot(toPlayer, frame.forward) >= 0 and 1 or -1 -- Away from the player.
    end

    local goal = isOpen and side * swing or 0
    if angle == goal then return end
    angle = mathT.MoveTowards(angle, goal, (isOpen and openingSpeed or shuttingSpeed) * GameTime.deltaTime)
    leaf.transform:LookDirection(frame.forward * math.cos(math.rad(angle)) - frame.right * math.sin(math.rad(angle)))
end
