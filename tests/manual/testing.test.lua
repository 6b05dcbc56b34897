-- The page runs its own case. This one shows that walking is what earns the score.
Test.Case("a player who stands still scores nothing", function()
    Test.Load("Start")
    Test.Step(180)
    Test.Equal(Global.score, nil)
end)
