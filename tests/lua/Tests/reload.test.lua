local expect = require("expect")
local scene = require("scene")

-- Saves Subject.lua, and runs the frame that takes it up.
local function save(source)
    Test.File("Subject.lua", source)
    Test.Step()
end

local function edit(source, old, new)
    local first, last = source:find(old, 1, true)
    return source:sub(1, first - 1) .. new .. source:sub(last + 1)
end

local counter = [[
public number step = 1
total = 0
local frames, label = 0, "a"
Debug.Print("top")
function Start() Debug.Print("start") end
function Update()
    frames = frames + 1
    total = total + step
    Debug.Print(label .. frames .. ":" .. total)
end]]

Test.Case("values are kept, and neither the top level nor Start runs again", function()
    local script = scene.run(counter)
    script.step = 2.0
    Test.Step(2)
    expect.printed("top start a1:2.0 a2:4.0")
    save("-- A new first line.\n" .. edit(counter, '":"', '"="'):gsub('"top"', '"changed"'))
    expect.printed("a3=6.0")
end)

Test.Case("a value whose initialiser has changed starts again, and its neighbours do not", function()
    scene.run(counter)
    Test.Step(2)
    Test.Output()
    local source = edit(counter, '"a"', '"b"')
    save(source)
    source = edit(source, "total = 0", "total = 100")
    save(source)
    source = edit(source, "step = 1", "step = 5")
    save(source)
    save(edit(source, "total = 100", "total   =   100 -- only its spacing"))
    expect.printed("b3:3.0 b4:101.0 b5:106.0 b6:111.0")
end)

Test.Case("a field that the level sets takes the level's value, also when it is new", function()
    local script = scene.run("public int a = 1", { a = 7, b = 8 })
    script.a = 3
    save("public int a = 2\npublic int b = 0\nhidden public int c = 9")
    Test.Equal({ script.a, script.b, script.c }, { 7, 8, 9 })
end)

Test.Case("a local that no function used keeps its value, and is not worked out again", function()
    local top = "local made = Game.CreateEntity()\nlocal kept <const> = 4\n"
    scene.run(top .. "function Update() end")
    save(top .. "local fresh = kept + 1\nfunction Update() Debug.Print(made.id, kept, fresh) end")
    expect.printed("2 4 5")
    Test.Equal(#Game.GetEntities(), 2)
end)

Test.Case("a named function is new in a table, as a key, in a timer and in another's hands", function()
    local source = [[
local function Word() return "old" end
local list, keyed = { Word }, { [Word] = "found" }
local states = { idle = { enter = function() return "old idle" end }, run = { enter = function() return "run" end } }
local current = states.idle.enter
Global.word = Word
function Start()
    local count = 0
    local function Tick() count = count + 1 Debug.Print("old tick " .. count) end
    InvokeRepeating(Tick, 0, 0)
end
function Update() Debug.Print(list[1](), keyed[Word], current(), Global.word == Word) end]]
    scene.run(source)
    Test.Step()
    expect.printed("old found old idle true old tick 1")
    local held = Global.word
    save((source:gsub("old", "new")))
    expect.printed("new found new idle true new tick 2")
    Test.Equal(held(), "new")
end)

Test.Case("a function that captured nothing can come to use its own script's locals and globals", function()
    local source = [[
local own = entity.name
local function Word() return "none" end
local list = { Word }
Global.all = Global.all or {}
table.insert(Global.all, Word)
local all = Global.all
function Update() Debug.Print(list[1](), #all) end]]
    local attached = { scene.script("Subject", source) }
    scene.with({ name = "A", scripts = attached }, { name = "B", scripts = attached })
    save(edit(source, '"none"', "own .. entity.name"))
    expect.printed("AA 2 BB 2")
end)

Test.Case("a function defined inside a block is new too, and the block does not run", function()
    local source = "if not Global.lib then\nGlobal.lib = {}\nDebug.Print('built')\n"
        .. "function Global.lib.Get() return 1 end\nend"
    scene.run(source)
    save(edit(source, "return 1", "return 2"))
    expect.printed("built")
    Test.Equal(Global.lib.Get(), 2)
end)

Test.Case("callbacks can be added and removed, again and again", function()
    scene.run("local n = 0")
    for round = 1, 3 do
        save("local n = 0\nfunction Update() n = n + 1 Invoke(Debug.Print, 0, n) end")
        save("local n = 0")
        Test.Step()
        expect.printed(tostring(round))
    end
end)

Test.Case("a script that no longer loads leaves the last good code running, for new copies too", function()
    local _, host = scene.run("local n = 0\nfunction Update() n = n + 1 Debug.Print(n) end")
    save("local n = 0\nfunction Update( end")
    expect.scriptError("Subject.lua:2:")
    save("local n = 50\nlocal bad = nil + 1\nfunction Update() Debug.Print('new') end")
    expect.scriptError("Subject.lua:2:", "arithmetic")
    host:Clone()
    Test.Step()
    expect.printed("1 2 3 1")
    save("local n = 0\nfunction Update() Debug.Print(-n) end")
    expect.printed("-3 -1")
end)

Test.Case("errors in reloaded code name its new lines", function()
    scene.run("function Update() end")
    save("\n\nlocal function Fail()\nerror('here') end\nfunction Update() Fail() end")
    expect.scriptError("Subject.lua:4: here")
end)

Test.Case("a script that never loaded starts once it is mended, as does one that wanted a module", function()
    local user = scene.script("User", "local lib = require('Lib')\nfunction Start() Debug.Print(lib) end")
    scene.with({ scripts = { scene.script("Subject", "function Start( end"), user } })
    Test.Equal(#Test.Errors(), 2)
    Test.File("Lib.lua", "return 'lib'")
    Test.Step()
    Test.Errors()
    save("function Start() Debug.Print('mended') end")
    expect.printed("lib mended")
end)

Test.Case("a sector's script is reloaded", function()
    local source = "local n = 0\nfunction Update() n = n + 1 Debug.Print('a' .. n) end"
    local sector = { outline = scene.rectangle(0, 0, 9, 9), scripts = { scene.script("Subject", source) } }
    scene.start({ sectors = { sector } })
    Test.Step()
    save(edit(source, "'a'", "'b'"))
    expect.printed("a1 b2")
end)

Test.Case("a module keeps its state, and those who hold it see its new functions and values", function()
    local module = "local M = {}\nlocal calls = 0\nM.rate = 1\n"
        .. "function M.Get() calls = calls + 1 return calls end\nreturn M"
    Test.File("Lib.lua", module)
    scene.run("local lib = require('Lib')\nlocal Get = lib.Get\n"
        .. "function Update() Debug.Print(Get(), lib.rate, lib.more) end")
    Test.Step()
    module = edit(edit(module, "return calls", "return -calls"), "rate = 1", "rate = 2")
    Test.File("Lib.lua", module)
    Test.Step()
    Test.File("Lib.lua", edit(module, "{}", "{ more = 3 }"))
    Test.Step()
    expect.printed("1 1 nil -2 2 nil -3 2 3")
end)

Test.Case("a module that is one table of settings is replaced for those who hold it", function()
    Test.File("Settings.lua", "return { speed = 1 }")
    scene.run("local settings = require('Settings')\nfunction Update() Debug.Print(settings.speed) end")
    Test.File("Settings.lua", "return { speed = 2 }")
    Test.Step()
    expect.printed("2")
end)

Test.Case("a top level that returned early is not run on past its return", function()
    local source = "local n = 0\nfunction Update() n = n + 1 Debug.Print(n) end\nif true then return end\nlate = 1"
    local script = scene.run(source)
    Test.Step()
    save(edit(edit(source, "Print(n)", "Print(-n)"), "late = 1", "late = 2"))
    expect.printed("1 -2")
    Test.Equal(script.late, nil)
end)

Test.Case("a saved prefab is what is spawned next, through a field too, and a broken one changes nothing", function()
    local function prefab(name)
        Test.File("Ball.prefab.json", '{"format": 1, "entities": [{"name": "' .. name .. '"}]}')
    end
    prefab("Old")
    scene.run("public Entity ball\nfunction Update() Debug.Print(Game.CreateEntity(ball).name) end",
        { ball = { prefab = "Ball.prefab.json" } })
    Test.Step()
    prefab("New")
    Test.Step()
    prefab('"')
    Test.Step()
    expect.printed("Old New New")
    expect.loggedOnce("Ball.prefab.json:1:")
end)

Test.Case("a saved flipbook shows at once", function()
    local function book(picture)
        Test.File("Idle.flipbook.json", '{"format": 1, "frames": [{"textures": ["' .. picture .. '"]}]}')
    end
    book("a.png")
    local holder = scene.holder({ type = "Sprite" }, { type = "Flipbook", flipbookFileName = "Idle.flipbook.json" })
    Test.Step()
    book("b.png")
    Test.Step()
    Test.Equal(holder.sprite.northTextureFileName, "b.png")
end)

Test.Case("a saved level restarts with the player where they stood, unless that is now outside", function()
    local function level(width, name)
        Test.File("Room.level.json", ([[{"format": 1, "sectors": [{"outline": [[0,0], [%d,0], [%d,99], [0,99] ] }],
            "entities": [{"name": "Player",
                "components": [{"type": "Transform", "position": [5, 0, 5]}, {"type": "Camera"}]},
                {"name": "%s"}]}]]):format(width, width, name))
    end
    level(100, "Old")
    Test.Load("Room")
    Game.FindEntity("Player").transform.position = Vector3(80, 0, 20)
    Game.FindEntity("Player").camera.yaw = 33
    level(100, "New")
    Test.Step()
    Test.Equal(scene.names(Game.GetEntities()), "Player New")
    Test.Near(Game.FindEntity("Player").transform.position, Vector3(80, 0, 20))
    Test.Near(Game.FindEntity("Player").camera.yaw, 33)
    level(100, '"')
    Test.Step()
    expect.loggedOnce("Room.level.json:4:")
    Test.Equal(scene.names(Game.GetEntities()), "Player New")
    level(50, "Narrow")
    Test.Step()
    Test.Near(Game.FindEntity("Player").transform.position, Vector3(5, 0, 5))
end)

-- Saves the script, and gives what the next frame prints.
local function printedAfter(source)
    Test.Output()
    Test.File("Subject.lua", source)
    Test.Step()
    return Test.Output()[1]
end

Test.Case("a callback that was assigned anew stays the first, with a warning, and takes its new code", function()
    local source = "local function other() Debug.Print('other') end\n"
        .. "function Update() Debug.Print('%s')\nUpdate = other end"
    scene.run(source:format("first"))
    expect.mentions(Test.Log()[1], "Subject.lua:3", "'Update'")
    Test.Step(2)
    Test.Equal(printedAfter(source:format("first, edited")), "first, edited")
end)

Test.Case("a held item of a list keeps its own function, and takes that one's new code", function()
    local function source(...)
        local items = {}
        for at, each in ipairs({ ... }) do
            items[at] = ("{ name = %q, use = function() return %q end }"):format(each:match("%a+"), each)
        end
        return "local items = {" .. table.concat(items, ",") .. "} local held\n"
            .. "function Start() held = items[1] end function Update() Debug.Print(held.use()) end"
    end
    scene.run(source("heal", "bomb"))
    Test.Equal(printedAfter(source("bomb", "heal 2")), "heal 2")
    Test.Equal(Test.Log(), {})
    Test.Equal(printedAfter(source("bomb", "cure")), "heal 2")
    expect.mentions(Test.Log()[1], "Subject.lua:1", "keeps its old code", "unclear which one")
end)

Test.Case("new code never takes another variable of the name that it wants", function()
    local source = "local speed = 100 local function make(speed)\nlocal function get() return %s end return get end "
        .. "local made = make(3) function Update() Debug.Print(made()) end"
    scene.run(source:format("1"))
    Test.Equal(printedAfter(source:format("speed")), "1")
    expect.mentions(Test.Log()[1], "Subject.lua:2", "keeps its old code", "needs a variable")

    scene.run(source:format("speed"))
    Test.Equal(printedAfter((source:format("speed"):gsub("make%(speed%)", "make()"))), "100")
end)
