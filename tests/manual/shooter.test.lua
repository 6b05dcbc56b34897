Test.Case("two shots open the crate", function()
    Test.Load({
        sectors = { { outline = { { 0, 0 }, { 64, 0 }, { 64, 64 }, { 0, 64 } } } },
        entities = {
            { prefab = "Prefabs/Player.prefab.json", position = { 32, 0, 8 } },
            { name = "Crate", scripts = { { file = "Crate.lua" } }, components = {
                { type = "Transform", position = { 32, 0, 48 } },
                { type = "Collider", shape = "Box", scale = { 16, 16, 16 } },
            } },
        },
    })
    Test.Step()
    Test.HoldMouse(Input.MouseLeft)
    Test.Step(60)
    Test.Equal({ #Game.FindEntities("Crate"), #Game.FindEntities("Medikit") }, { 0, 1 })
end)
