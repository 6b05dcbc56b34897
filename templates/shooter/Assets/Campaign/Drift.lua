-- Sways a camera slowly from side to side, behind a menu.

public number degrees = 9

local middle = 0

function Start() middle = entity.camera.yaw end

function Update() entity.camera.yaw = middle + degrees * math.sin(GameTime.time / 5) end
