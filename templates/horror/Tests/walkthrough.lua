-- The whole game, from the title to the ending. The pilot reads every note, and keeps out of Mrs Ansell's way.

local pilot = require("pilot")

local function grounds()
    pilot.walk({ { 0, -300 }, { 4, -282 } })
    pilot.read("The agent's letter")
    pilot.walk({ { 0, -276 }, { 0, -130 }, { -84, -74 }, { -146, -84 }, { -204, -78 } })
    pilot.read("The epitaph")
    pilot.walk({ { -300, -128 }, { -430, -128 }, { -444, -120 } })
    pilot.use("Fog bell")
    pilot.walk({ { -420, -128 }, { -300, -128 }, { -84, -74 }, { 0, -24 }, { 0, 16 } })
end

---@return string song
local function groundFloor()
    pilot.walk({ { 24, 52 } })
    pilot.read("The agent's list")
    pilot.walk({ { -30, 28 }, { -62, 28 }, { -70, 56 } })
    local song = pilot.read("The lullaby")
    pilot.walk({ { -96, 60 }, { -96, 100 }, { -112, 120 } })
    pilot.read("The keeper's log")
    pilot.walk({ { -70, 148 }, { 62, 148 }, { 66, 104 }, { 96, 104 } })
    pilot.read("The cook's warning")
    pilot.walk({ { 130, 96 }, { 176, 98 } })
    return song
end

--- Waits until her round brings her to a room.
---@param name string
local function waitForHerIn(name)
    local hunter = Game.FindEntity("Mrs Ansell")
    pilot.waitUntil("she is in the " .. name, function() return hunter:GetSector() == Game.FindSector(name) end)
end

---@param song string
local function upstairs(song)
    pilot.press(Key.F)
    pilot.walk({ { 130, 96 }, { 96, 94 }, { 96, 60 }, { 62, 56 }, { 60, 28 } })
    waitForHerIn("Study")
    pilot.walk({ { 0, 28 }, { 0, 188 }, { -40, 188 }, { -66, 186 } })
    pilot.read("Mrs Ansell's diary")
    pilot.walk({ { -40, 188 }, { 0, 188 }, { 0, 264 }, { 40, 264 }, { 72, 284 } })
    pilot.read("Kit's note")

    pilot.walk({ { 88, 276 } })
    local verse = song:match("\n\n(.*)") -- It names the bells in capitals.
    for initial, rest in verse:gmatch("(%u)(%u+)") do pilot.use(initial .. rest:lower() .. " bell") end
    Test.Step(90)
    pilot.read("The confession")
    pilot.walk({ { 94, 280 }, { 34, 290 } })
end

local function cellar()
    waitForHerIn("Dressing room")
    waitForHerIn("Drawing room")
    pilot.walk({ { 34, 264 }, { 0, 264 }, { 0, 36 }, { 30, 28 }, { 60, 28 }, { 62, 56 }, { 96, 60 }, { 96, 96 },
        { 128, 104 }, { 128, 148 }, { 240, 148 } })
    pilot.press(Key.F)
    pilot.walk({ { 288, 128 }, { 380, 126 }, { 390, 92 }, { 430, 94 } })
    pilot.run({ { 390, 96 }, { 376, 130 }, { 376, 204 }, { 336, 214 }, { 336, 300 } })
end

return function()
    Test.Load("Title")
    pilot.choose("New game")
    grounds()
    pilot.waitForLevel("House")
    upstairs(groundFloor())
    cellar()
    pilot.waitForLevel("Grounds")
    pilot.run({ { 164, -14 }, { 60, -110 }, { -60, -112 }, { -300, -128 }, { -444, -128 } })
    pilot.use("Fog bell")
    Test.Equal(Game.FindEntity("Fog bell"):Call("GetPrompt", pilot.body()), "", "no prompt covers the last scene")
    pilot.waitForLevel("Ending")
end
