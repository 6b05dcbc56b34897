local expect = require("expect")
local scene = require("scene")

local function save(slot)
    Saving.SaveGame(slot or "slot")
    Test.Step()
    Test.Output()
end

local function resume()
    Test.Restart()
    scene.with()
    Test.Equal({ Saving.LoadGame("slot") }, { true })
    Test.Step()
end

-- The script's Update prints the same in a game that is loaded as in the one that was saved. Returns its first line.
local function goesOnAlike(source)
    scene.run(source)
    Test.Step(3)
    save()
    Test.Step(20)
    local straight = Test.Output()
    resume()
    Test.Step(20)
    Test.Equal(Test.Output(), straight)
    return straight[1]
end

Test.Case("a script's changes to the engine's tables survive, and so do their properties", function()
    Test.Equal(goesOnAlike([[
        function Start()
            Audio.Play2D = function(name) return name end
            Game.lives, GameTime.extra, UI.theme = 3, 4, "dark"
        end
        function Update()
            Debug.Print(Audio.Play2D("hush"), Game.lives, GameTime.extra, UI.theme, Audio.masterGain) end]]),
        "hush 3 4 dark 1.0")
end)

Test.Case("cycles, metatables, identity, shared variables and the bits of numbers survive", function()
    Test.Equal(goesOnAlike([[
        local ring, meta, shared = {}, { __index = function(_, key) return key end }, 0
        ring.next, ring[ring] = ring, setmetatable({}, meta)
        local function add() shared = shared + 1 end
        local function get() return shared end
        local numbers, tool = { 3, 3.0, -0.0, math.mininteger, 0.1, math.huge }, string.rep
        function Update()
            add()
            Debug.Print(ring.next == ring, ring[ring].key, getmetatable(ring[ring]) == meta, get(), tool == string.rep,
                table.concat(numbers, " "))
            Debug.Print(tostring(ring), tostring({}))
        end]]), "true key true 5 true 3 3.0 -0.0 -9223372036854775808 0.1 inf")
end)

Test.Case("handles keep their identity, and dead ones stay dead", function()
    Test.Equal(goesOnAlike([[
        local dead, marks, room
        function Start()
            dead = Game.CreateEntity()
            dead:Destroy()
            room = entity:GetSector()
            marks = { [entity] = "me", [entity.transform] = "place", [dead] = "gone" }
        end
        function Update()
            local new = Game.CreateEntity()
            Debug.Print(dead.isValid, marks[entity], marks[entity.transform], marks[dead], room == entity:GetSector())
            Debug.Print(new.id, marks[new])
        end]]), "false me place gone true")
end)

Test.Case("iterators, loaded text, modules and changed libraries survive", function()
    Test.File("Counter.lua", "local count = 0 return function() count = count + 1 return count end")
    Test.Equal(goesOnAlike([[
        local words, double = ("a b c d e f"):gmatch("%a"), load("local n = ... return n * 2")
        function Start() function string.shout(text) return text:upper() end end
        function Update() Debug.Print((words() or "-"):shout(), double(require("Counter")())) end]]), "E 10")
end)

Test.Case("a coroutine goes on from inside loops, varargs and protected calls", function()
    goesOnAlike([[
        local function walk(...)
            local bag, total = { a = 1, b = 2, c = 3 }, Vector3()
            local function peek() return total end
            for key, value in pairs(bag) do
                bag[key] = nil
                for step = 0.5, 3 do
                    WaitFrame()
                    total = total + Vector3(value, step, 0)
                    Debug.Print(key, peek(), ...)
                end
            end
            error("done", 0)
        end
        function Start()
            StartCoroutine(function()
                local _, fault = xpcall(walk, string.upper, "x", nil, 3)
                Debug.Print(fault)
                WaitUntil(function() return GameTime.frameCount % 4 == 0 end)
                Debug.Print(GameTime.frameCount)
            end)
        end]])
end)

Test.Case("only OnGameLoaded runs, with the version and whether the level has changed", function()
    local level = '{"entities": [{"name": "%s", "scripts": [{"file": "Subject.lua"}]}]}'
    Test.File("Subject.lua", [[
        Debug.Print("top")
        function Start() Debug.Print("start") end
        function OnDestroy() Debug.Print("destroy") end
        function OnGameLoaded(version, levelChanged)
            Debug.Print(("%q"):format(version), levelChanged, entity.name)
        end]])
    Test.File("Hall.level.json", level:format("Old"))
    Test.Load("Hall")
    save()
    Saving.LoadGame("slot")
    Test.Step()
    expect.printed('"" false Old')
    Test.File("Hall.level.json", level:format("New"))
    resume()
    expect.printed('"" true Old')
    Game.RestartLevel()
    Test.Step()
    Test.Equal(scene.names(Game.GetEntities()), "New")
end)

Test.Case("a patch renews named functions, and lets waiting calls end in their old code", function()
    local source = [[
        local function word() return "%s" end
        function Start() StartCoroutine(function() WaitFrame(3) Debug.Print("%s", word()) end) end]]
    scene.run(source:format("old", "old"))
    save()
    Test.File("Subject.lua", source:format("new", "new"))
    resume()
    Test.Step(3)
    expect.printed("old new")
end)

Test.Case("a new initialiser applies only to a variable that still holds the old one's literals", function()
    local source = [[
        local kept, changed = N, N
        local computed = math.abs(N)
        local stats = { speed = N }
        public int field = N
        function Start() changed = changed + 10 end
        function Update() Debug.Print(kept, changed, computed, stats.speed, field) end]]
    scene.run((source:gsub("N", "1")))
    save()
    Test.File("Subject.lua", (source:gsub("N", "2")))
    resume()
    Test.Step()
    expect.printed("2 11 1 2 2")
end)

Test.Case("a script that no longer compiles keeps its saved text, with a warning", function()
    scene.run("function Update() Debug.Print('saved') end")
    save()
    Test.File("Subject.lua", "function Update(")
    resume()
    Test.Step()
    expect.printed("saved")
    expect.loggedOnce("keeps its own version")
end)

Test.Case("copies of a prefab stay as they were, and new ones follow today's file", function()
    Test.File("Lamp.prefab.json", '{"entities": [{"name": "Old"}]}')
    scene.with()
    Game.CreateEntity("Lamp.prefab.json")
    save()
    Test.File("Lamp.prefab.json", '{"entities": [{"name": "New"}]}')
    resume()
    Game.CreateEntity("Lamp.prefab.json")
    Test.Equal(scene.names(Game.GetEntities()), "Old New")
end)

Test.Case("named values are outside a slot", function()
    scene.with()
    Saving.SaveNumber("options", "volume", 1)
    save()
    Saving.SaveNumber("options", "volume", 2)
    resume()
    Test.Equal(Saving.LoadNumber("options", "volume"), 2)
end)

Test.Case("the list describes each slot, newest first", function()
    scene.with()
    Test.Equal(Saving.GetGames(), {})
    save("b")
    Saving.SaveGame("a", "Zoë's")
    scene.ticks(1)
    local games = Saving.GetGames()
    Test.Equal({ #games, games[2].slot, games[2].title }, { 2, "b", "" })
    Test.Equal(games[1], { slot = "a", title = "Zoë's", levelName = Game.levelName, time = GameTime.time,
        osTime = GameTime.osTime, version = "", thumbnail = "Saved games/a.png" })
    Test.Equal({ Saving.DeleteGame("a"), Saving.DeleteGame("a"), #Saving.GetGames() }, { true, false, 1 })
    Test.Equal({ Saving.LoadGame("a") }, { false, "there is no saved game in the slot 'a'" })
    expect.raises(function() Saving.SaveGame("../a") end, "SaveGame")
    expect.raises(function() Saving.SaveGame("a", ("x"):rep(1001)) end, "title")
end)

Test.Case("a saved table comes back equal, and anything else in it is named by its path", function()
    local vectors = { Vector2(1, 2), Vector3(1, 2, 3), Vector4(1, 2, 3, 4) }
    local bag = { 1, 2.0, [5] = "five", [true] = false, [0.5] = vectors }
    Saving.SaveTable("file", "bag", bag)
    Test.Equal(Saving.LoadTable("file", "bag"), bag)
    expect.same(Saving.LoadTable("file", "bag")[2], 2.0)
    Test.Equal({ Saving.LoadTable("file", "none"), Saving.LoadTable("file", "none", bag) }, { {}, bag })
    local ring = {}
    ring.next = ring
    expect.raises(function() Saving.SaveTable("file", "bag", { keys = { 1, type } }) end, "bag.keys[2]", "function")
    expect.raises(function() Saving.SaveTable("file", "bag", ring) end, "bag.next", "contains itself")
    expect.raises(function() Saving.LoadNumber("file", "bag") end, "table")
    Test.Equal(Saving.LoadTable("file", "bag"), bag)
end)

Test.Case("a test opens a saved game's file, and says when there is none", function()
    expect.raises(function() Test.LoadGame("none.game") end, "there is no saved game 'none.game'")
end)
