-- In each level, a bot runs about at random and uses whatever it meets. It must stay in the map, between floor and
-- ceiling, and no script may raise an error.

local FRAMES = 2000

for seed, name in ipairs(require("levels")) do
    Test.Case(("a bot plays %s"):format(name), function()
        mathT.RandomSeed(seed)
        Test.Load(name)
        Test.Hold(Key.W)
        Test.Hold(Key.LShift)
        local lastPlace
        for frame = 1, FRAMES do
            if frame % 20 == 0 then Test.Press(Key.E) end
            if frame % 20 == 5 then Test.Press(Key.Enter) end -- To try again after a death.
            Test.Step()
            -- The player is looked up anew, because the bot may have died or found the exit.
            local player = Game.FindEntity("Player")
            local place, room = player.transform.position, player:GetSector()
            if not room or place.y < room.floorHeight - 0.1 or place.y > room:GetFloor(1).ceilingHeight + 0.1 then
                error(("in frame %d the bot left %s at %s"):format(frame, Game.levelName, place))
            end
            if frame % 20 == 10 then
                local isStuck = lastPlace and (place - lastPlace).length < 10
                Test.Look(mathT.RandomF(-1, 1) * (isStuck and 1200 or 200), 0)
                lastPlace = place
            end
        end
    end)
end
