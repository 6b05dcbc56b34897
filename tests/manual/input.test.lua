Test.Case("the rebound key is kept", function()
    local scripts = { player = { file = "Scripts/Rebind.lua" } }
    require("room")(scripts)
    for _, key in ipairs({ Key.F1, Key.J }) do
        Test.Press(key)
        Test.Step(2)
    end
    Test.Equal(Game.MessageBox.GetMessages(), { "Jump is now J" })
    Test.Equal(require("room")(scripts).playerController.jumpKey, Key.J)
end)
