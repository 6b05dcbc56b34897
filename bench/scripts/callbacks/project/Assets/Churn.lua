-- Spawns five copies of a prefab in every frame.

public Entity prefab = nil

function Update()
    for _ = 1, 5 do Game.CreateEntity(prefab, Vector3(mathT.RandomF(500), 0, mathT.RandomF(500))) end
end
