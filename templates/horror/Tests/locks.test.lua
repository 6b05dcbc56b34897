local pilot = require("pilot")
local scene = require("scene")

---@param point Vector3
local function useAt(point)
    pilot.lookAt(point)
    Test.Step(2)
    pilot.press(Key.E)
    Test.Step(60)
end

Test.Case("the front door needs the key from the jetty", function()
    Test.Load("Grounds")
    scene.putPlayer(0, 6, 4)
    useAt(Vector3(0, 22, 16))
    Test.Equal(Game.levelName, "Grounds")
    Test.Equal(Game.GetVariable("goal"), "Find the key, on the jetty")
    scene.putPlayer(-446, 0, -119)
    scene.putPlayer(0, 6, 4)
    useAt(Vector3(0, 22, 16))
    Test.Equal(Game.levelName, "House")
end)

Test.Case("the nursery and the cellar each open to their own key, and the leaf swings away", function()
    for name, keys in pairs({ ["Nursery door"] = { "cellarKey", "nurseryKey" },
        ["Cellar door"] = { "nurseryKey", "cellarKey" } }) do
        Test.Load("House")
        local frame = Game.FindEntity(name)
        local front = frame.transform.position + frame.transform.forward * 12
        scene.putPlayer(front.x, front.y, front.z)
        for index, key in ipairs(keys) do
            pilot.body():AddTag(key)
            useAt(frame.transform.position + Vector3(0, 16, 0))
            Test.Equal(Game.FindSector(name):Call("IsOpen"), index == 2, name .. " with " .. key)
        end
        Test.Near(frame:GetChildren()[1].transform.right, frame.transform.forward, 0.05)
    end
end)

Test.Case("the front door and the sea door cannot be opened by hand", function()
    Test.Load("House")
    Test.Step(180)
    useAt(Vector3(0, 16, -2))
    Test.Equal(Game.FindSector("Front door"):Call("IsOpen"), false)
    Test.Equal(Game.MessageBox.GetMessages()[1], "It will not move.")
    scene.putPlayer(336, -36, 222)
    useAt(Vector3(336, -20, 234))
    Test.Equal(Game.FindSector("Sea door"):Call("IsOpen"), false)
    Test.Equal(Game.MessageBox.GetMessages()[1], "The tide is holding it shut.")
end)

Test.Case("only the song opens the toy chest, and a wrong start does no harm", function()
    Test.Load("House")
    scene.putPlayer(88, 48, 276)
    ---@param bells string
    local function opensTo(bells)
        for name in bells:gmatch("%a+") do pilot.use(name .. " bell") end
        Test.Step(90)
        return Game.FindEntity("Cellar key").isActive
    end
    Test.Equal(opensTo("Moon Fish Star Boat"), false)
    Test.Equal(opensTo("Star Boat Moon Fish"), false)
    Test.Equal(opensTo("Star Boat Fish Moon"), true)
end)

Test.Case("without its clapper, the bell does not end the game", function()
    Test.Load("Grounds")
    scene.putPlayer(-444, 0, -128)
    pilot.use("Fog bell")
    Test.Step(300, 0.1)
    Test.Equal(Game.levelName, "Grounds")
end)
