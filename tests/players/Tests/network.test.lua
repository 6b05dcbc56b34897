local party = require("party")

local function join(name)
    local player = Test.AddPlayer(name)
    Test.Sync()
    return player
end

for _, link in ipairs({ {}, { latency = 0.1 }, { latency = 0.4, jitter = 0.1, loss = 0.3 } }) do
    local title = ("at %d ms, "):format((link.latency or 0) * 1000)

    Test.Case(title .. "each press of each guest counts once, through a level change and a late join", function()
        Test.Load("Yard")
        Test.Network(link)
        local early = join("Ada")
        local late
        for round = 1, 60 do
            late = round == 21 and Test.AddPlayer("Bo") or late
            for _, guest in ipairs({ early, late }) do
                Test.UsePlayer(guest)
                Test.Press(round == 40 and guest == early and Key.N or Key.F)
                Test.Look(round % 7, 0)
                Test.Hold(Key.W)
            end
            Test.Step(1 + round % 3)
        end
        party.press(late, Key.P)
        Test.Sync()
        Test.Equal({ Game.levelName, early.data.presses, late.data.presses }, { "Cellar", 59, 40 })
        Test.Equal(party.said(), "from Bo 1")
    end)

    Test.Case(title .. "guests follow a load, and a level that the case loads", function()
        Test.Load("Yard")
        party.press(Game.GetPlayers()[1], Key.K)
        Test.Network(link)
        local guest = join()
        party.press(guest, Key.L)
        Test.Sync()
        Test.Step(70)
        Test.Load("Cellar")
        guest = Game.GetPlayers()[2]
        party.press(guest, Key.F)
        Test.Sync()
        Test.Equal(guest.data.presses, 1)
    end)
end

Test.Case("a guest joins in the next frame, and leaves by quitting or by being removed", function()
    Test.Load("Yard")
    Test.Network({ latency = 0.1 })
    local quitter, removed = party.join(), party.join()
    Test.Equal({ quitter.isValid, removed.number }, { true, 3 })
    party.press(quitter, Key.Q)
    Test.Sync()
    Test.RemovePlayer(removed)
    Test.Step(30)
    Test.Equal({ quitter.isValid, removed.isValid, join().number }, { false, false, 2 })
end)

Test.Case("a desync fails, and names the variable or the field", function()
    Test.Load("Yard")
    Test.Network()
    local guest = join()
    guest.entity:GetScript("Hero").presses = 5
    guest.entity.camera.fov = 50
    local message = select(2, pcall(Test.Sync))
    for _, part in ipairs({ "player 2 is out of step", "Hero.lua on entity 3: presses", "3 'Hero': Camera.fov" }) do
        Test.Equal(message:find(part, 1, true) and part or message, part)
    end
    Test.RemovePlayer(guest)
    Test.Step(2)
end)

Test.Case("a network's settings are checked", function()
    party.raises("unknown condition 'lag'", Test.Network, { lag = 1 })
    party.raises("'loss' must be a number from 0 to 0.9", Test.Network, { loss = 1 })
    Test.Network()
    party.raises("only one network", Test.Network)
end)

Test.Case("guests follow a script that is reloaded", function()
    Test.Load("Yard")
    Test.Network({ latency = 0.1 })
    local guest = join()
    Test.File("Hero.lua", "function Update() Game.player.data.isNew = true end")
    Test.Sync()
    Test.Step(70)
    Test.Equal(guest.data.isNew, true)
end)
