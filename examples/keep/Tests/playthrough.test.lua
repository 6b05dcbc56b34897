local pilot = require("pilot")

local function count()
    return Game.FindEntity("Counter").uiText.text
end

Test.Case("the keep can be played to its end, and then again", function()
    Test.Load("Keep")
    Test.Equal(count(), "0 / 8")

    pilot.walk({ { 0, 90 }, { 64, 104 } })
    Test.Equal(count(), "2 / 8", "the path and the pond")
    pilot.walk({ { -96, 40 }, { -96, 136 } })
    Test.Equal(count(), "3 / 8", "the terrace, up the ramp")
    pilot.walk({ { 0, 150 }, { 0, 404 } })
    Test.Equal(count(), "4 / 8", "the dais")
    pilot.walk({ { 0, 320 }, { -192, 320 }, { -236, 320 } })
    Test.Equal(count(), "6 / 8", "the cistern, down the stairs")
    pilot.walk({ { 160, 320 } })
    Test.Equal(count(), "7 / 8", "the forge")
    Test.Equal(Game.FindEntity("Ending").uiText.text, "")

    pilot.walk({ { 0, 320 }, { 0, 240 }, { 88, 240 } })
    pilot.rideTo(56)
    pilot.walk({ { -40, 236 } })
    Test.Equal(count(), "8 / 8", "the gallery, up the lift")
    Test.Equal(Game.FindEntity("Ending").uiText.text:match("[^\n]*"), "The treasure is yours!")

    Test.Press(Key.R)
    Test.Step(2)
    Test.Equal(count(), "0 / 8")
    Test.Equal(Test.Log(), {})
end)
