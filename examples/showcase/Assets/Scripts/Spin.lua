-- Turns its entity on the spot.

public number speed = 40 -- Degrees a second.

local yaw = 0

function Update()
    yaw = yaw + speed * GameTime.deltaTime
    entity.transform.rotation = mathT.QuaternionFromEuler(0, yaw, 0)
end
