Test.Case("the hound comes, bites and dies", function()
    Test.Load("Start")
    local hound = Game.CreateEntity("Prefabs/Hound.prefab.json", Vector3(64, 0, 10))
    Test.Step(120)
    Test.Equal(Game.MessageBox.GetMessages(), { "Bitten!" })
    hound.monsterAI:Hurt(nil, 30)
    Test.Step(62)
    Test.Equal(hound.isValid, false)
end)

Test.Case("the dog follows the player through a door that opens for it", function()
    Test.Load({
        sectors = {
            { outline = { { 0, 0 }, { 64, 0 }, { 64, 40 }, { 0, 40 } } },
            { outline = { { 0, 40 }, { 64, 40 }, { 64, 48 }, { 0, 48 } }, floors = { { ceilingHeight = 0.01 } },
              tags = { "door" }, scripts = { { file = "Scripts/DogDoor.lua" } } },
            { outline = { { 0, 48 }, { 64, 48 }, { 64, 128 }, { 0, 128 } } },
        },
        entities = {
            { name = "Player", components = { { type = "Transform", position = { 32, 0, 100 } } } },
            { scripts = { { file = "Scripts/Dog.lua" } }, components = {
                { type = "Transform", position = { 32, 0, 10 } },
                { type = "Collider", shape = "Capsule", scale = { 4, 10, 4 } },
                { type = "Rigidbody" },
                { type = "Pathfinder" },
            } },
        },
    })
    Test.Step(240)
    Test.Equal(Test.Output(), { "Woof" })
end)

Test.Case("the scout prints a straight path", function()
    Test.Load("Start")
    Game.FindEntity("Player"):AddComponent("Scout")
    Test.Step(2)
    Test.Equal(Test.Output(), { tostring(Vector3(64, 0, 56)), tostring(Vector3(100, 0, 64)) })
end)
