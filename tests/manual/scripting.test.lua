local room = require("room")

Test.Case("stepping on the plate opens the gate", function()
    local player, bay = room({})
    bay:GetFloor(1).ceilingHeight = 1
    local plate = Game.CreateEntity(nil, player.transform.position)
    plate:AddComponent(Component.Collider).isTrigger = true
    plate:AddComponent("Plate").gate = bay
    Test.Step(60)
    Test.Near(bay:GetFloor(1).ceilingHeight, 32)
end)

Test.Case("the bell rings three times, and then waits for the key", function()
    room({})
    local bell = Game.CreateEntity(nil, Vector3(32, 0, 50))
    bell:AddComponent("Bell")
    Test.Step(2)
    Test.Press(Key.E)
    Test.Step(120)
    Test.Equal({ Test.Output(), bell.isValid }, { { "Dong 1", "Dong 2", "Dong 3" }, true })
    Global.hasKey = true
    Test.Step(2)
    Test.Equal(bell.isValid, false)
end)
