Test.Case("a step is asked for after a stride, and not before", function()
    require("room")({ player = { file = "Scripts/Footsteps.lua", fields = { step = "absent.wav" } } })
    Test.Log()
    local heard = 0
    Audio.Play2D = function() heard = heard + 1 end
    Test.Step(60)
    Test.Equal(heard, 0)
    Test.Hold(Key.W)
    Test.Step(60)
    Test.Equal(heard, 1)
end)
