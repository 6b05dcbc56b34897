-- Fills the level with 2,500 copies of a prefab, too far apart to touch.

public Entity prefab = nil
public bool everyFrame = false

local SIDE, SPACING = 50, 10

local function Fill()
    for row = 1, SIDE do
        for column = 1, SIDE do Game.CreateEntity(prefab, Vector3(column * SPACING, 0, row * SPACING)) end
    end
end

function Start()
    if everyFrame then InvokeRepeating(Fill, 0, 0) else Fill() end
end
