Test.Case("the checkpoint puts the player back", function()
    local scripts = { bay = { file = "Scripts/Checkpoint.lua" } }
    require("room")(scripts)
    Global.score = 7
    Test.Hold(Key.W)
    Test.Step(90)
    Global.score = nil
    local player = require("room")(scripts)
    Test.Near(player.transform.position.z, 40, 1)
    Test.Equal(Global.score, 7)
end)
