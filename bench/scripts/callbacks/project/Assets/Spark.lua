-- Drifts for up to a second, and is then destroyed.

local heading

function Start()
    heading = mathT.RandomOnUnitSphere()
    entity.name = "Spark " .. entity.id
    Invoke(function() entity:Destroy() end, mathT.RandomF())
end

function Update()
    entity.transform:AddPosition(heading * GameTime.deltaTime)
end
