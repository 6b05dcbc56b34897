local expect = require("expect")
local scene = require("scene")

local V3, rectangle = Vector3, scene.rectangle

local function say(...) return { call = "Debug.Print", with = { ... } } end
local function lua(code) return { lua = code } end

local function rule(when, settings, ...)
    settings.when, settings["do"] = when, { ... }
    return settings
end

local function onSignal(name, ...) return rule("Signal", { name = name }, ...) end

local function room(z0, z1, more)
    more = more or {}
    more.outline = rectangle(0, z0, 100, z1)
    return more
end

local function player(z)
    return { name = "Player", components = { scene.at(50, 0, z), { type = "Collider", scale = { 4, 4, 4 } },
        { type = "Rigidbody" }, { type = "Camera", isActive = true }, { type = "PlayerController", isActive = true } } }
end

Test.Case("variables keep their type, and a level's start afresh with it", function()
    local level = { variables = { fuses = 1, name = "Ada", isLit = false } }
    scene.start(level)
    expect.same(Game.GetVariable("fuses"), 1)
    Game.SetVariable("fuses", 2.5)
    Game.SetVariable("isLit", true)
    Game.SetVariable("visits", 7)
    Test.Equal({ Game.GetVariable("fuses"), Game.GetVariable("name"), Game.GetVariable("isLit") }, { 2.5, "Ada", true })
    expect.raises(function() Game.GetVariable("fuse") end, "'fuse'", "did you mean 'fuses'")
    expect.raises(function() Game.SetVariable("name", 3) end, "'name' is a string")
    expect.raises(function() Game.SetVariable("fuses", 0 / 0) end, "finite")
    expect.raises(function() Game.SetVariable("fuses", {}) end, "number, boolean or string")
    scene.start(level)
    Test.Equal({ Game.GetVariable("fuses"), Game.GetVariable("visits") }, { 1, 7 })
    Game.StartOver("Porch")
    Test.Step()
    Test.Equal(Game.GetVariable("visits"), 0)
end)

Test.Case("steps run in order, branch, wait and add", function()
    scene.start({ variables = { count = 0, log = "" }, rules = { onSignal("go",
        { variable = "count", add = 2 }, { variable = "log", add = "a" },
        { ["if"] = "count > 2", ["do"] = { say("many") }, ["else"] = { say("few"), { wait = 0.25 }, say("later") } },
        { variable = "count", add = lua("count - 1") }, say(lua("log .. count"))) } })
    Game.Signal("go")
    expect.printed("few")
    scene.ticks(1)
    expect.printed("")
    scene.ticks(1)
    expect.printed("later a3")
    Game.Signal("go")
    expect.printed("many aa9")
end)

Test.Case("texts stay text, whatever they hold", function()
    local texts = { [[") Game.Quit() --]], "]] \\ \n\r\0\t'", "żółć {x} --[[", "self" }
    local steps = {}
    for index, text in ipairs(texts) do steps[index] = { variable = "v" .. index, to = text } end
    scene.start({ variables = { v1 = "", v2 = "", v3 = "", v4 = "" },
        rules = { onSignal(texts[2], table.unpack(steps)) } })
    Game.Signal(texts[2])
    for index, text in ipairs(texts) do Test.Equal(Game.GetVariable("v" .. index), text) end
end)

Test.Case("only a firing that passes every test is counted", function()
    local _, foe, friend = scene.start({ variables = { isOn = false }, entities = {
        { rules = { rule("Signal", { name = "s", tags = { "foe", "Player" }, ["if"] = "isOn", times = 2, cooldown = 1 },
            say(lua("instigator.name"))) } },
        { name = "Foe", tags = { "foe" } }, { name = "Friend" }, player(0) } })
    Game.Signal("s", foe)
    Game.SetVariable("isOn", true)
    Game.Signal("s", friend)
    Game.Signal("s")
    expect.printed("")
    Game.Signal("s", foe)
    scene.ticks(7)
    Game.Signal("s", foe)
    expect.printed("Foe")
    scene.ticks(1)
    Game.Signal("s", Game.FindPlayerEntities()[1])
    scene.ticks(9)
    Game.Signal("s", foe)
    expect.printed("Player")
    Test.Equal({ foe.isPlayer, Game.FindEntity("Player").isPlayer }, { false, true })
end)

Test.Case("a chance is a share of the firings", function()
    local function counter(name, chance)
        return rule("Signal", { name = "s", chance = chance }, { variable = name, add = 1 })
    end
    scene.start({ variables = { never = 0, some = 0 }, rules = { counter("never", 0), counter("some", 0.25) } })
    for _ = 1, 1000 do Game.Signal("s") end
    Test.Equal(Game.GetVariable("never"), 0)
    Test.Near(Game.GetVariable("some"), 250, 50)
end)

Test.Case("timers, keys and conditions fire when they should", function()
    local box = scene.start({ variables = { n = 1 }, entities = { { rules = {
        rule("Timer", { every = 0.5, times = 2 }, say("tick")),
        rule("KeyPress", { key = "F" }, say("down")), rule("KeyRelease", { key = "MouseRight" }, say("up")),
        rule("ConditionMet", { ["if"] = "n == 1" }, say("one")),
        rule("ConditionMet", { ["if"] = "self.transform.position.x > n" }, say("far")) } } } })
    scene.ticks(3)
    expect.printed("")
    scene.ticks(12)
    expect.printed("tick tick")
    Game.Pause()
    Test.Press(Key.F)
    Test.PressMouse(Input.MouseRight)
    Test.Step(2)
    Game.Resume()
    expect.printed("down up")
    for _, n in ipairs({ 0, 1, 1, 2, 1 }) do
        Game.SetVariable("n", n)
        Test.Step()
    end
    box.transform.position.x = 5
    Test.Step(3)
    expect.printed("one one far")
end)

Test.Case("rules follow the owner's scripts, and a signal from a Start is not lost", function()
    scene.start({ entities = {
        { scripts = { scene.script("A", [[
            function Start() Game.Signal("early") Debug.Print("A") end
            function OnSignal(name) Debug.Print("A heard", name) Debug.Mark() end]]) },
          rules = { rule("Start", {}, say("rule")), onSignal("early", say("early")) } },
        { scripts = { scene.tracer("B", "Start") } } } })
    expect.printed("A B:Start rule A heard early early")
    Test.Equal(#Game.GetEntity(1):GetScripts(), 1)
end)

Test.Case("a step reaches properties, methods and scripts of any target", function()
    local door = scene.script("Door", [[
        public number speed = 1
        public enum(Shut, Ajar) mood = Shut
        public number[] stops
        public function Open(by, how) Debug.Print("open", by.name, how) return speed end]])
    local _, lamp, other = scene.start({
        sectors = { room(0, 100, { scripts = { door }, tags = { "wet" } }) },
        entities = {
            { name = "Boss", rules = { onSignal("go",
                { on = { sector = 0 }, call = "Open", with = { { entity = 2 }, "wide" } },
                { on = { sector = 0 }, set = "speed", add = 2 }, { on = { sector = 0 }, set = "mood", to = "Ajar" },
                { on = { sector = 0 }, set = "stops", to = { 1, 2, 3 } },
                { on = { sector = 0 }, set = "GetFloor(1).ceilingHeight", to = 30 },
                { on = { tag = "wet" }, set = "light.intensity", to = 3 },
                { on = { tag = "wet" }, call = "AddTag", with = { "loot" } },
                { on = { entity = 2, component = "Light" }, set = "radius", to = 9 },
                { on = "instigator", call = "Open" }, { on = "instigator", set = "transform.position.y", add = 4 },
                { set = "transform.position", to = { entity = 2 } }, { set = "Cursor.lockState", to = "Confined" },
                { set = "Global.seen", to = true }) } },
            { name = "Lamp", tags = { "wet" }, components = { scene.at(1, 2, 3), { type = "Light" } } },
            { tags = { "wet" } } } })
    Game.Signal("go", other)
    local hall = Game.GetSector(0)
    expect.printed("open Lamp wide")
    Test.Equal({ hall:GetField("speed"), hall:GetField("mood"), hall:GetField("stops") }, { 3, 1, { 1, 2, 3 } })
    Test.Equal({ hall:GetFloor(1).ceilingHeight, lamp.light.intensity, lamp.light.radius }, { 30, 3, 9 })
    Test.Equal({ hall:HasTag("loot"), #Game.FindEntitiesWithTag("loot"), other.transform.position.y }, { true, 2, 4 })
    Test.Equal({ Game.GetEntity(1).transform.position, Cursor.lockState, Global.seen },
        { V3(1, 2, 3), CursorLockMode.Confined, true })

    Test.Equal({ hall:Declares("Open"), hall:Declares("speed"), lamp:Declares("Open") }, { true, true, false })
    Test.Equal(hall:Call("Open", lamp), 3)
    expect.raises(function() lamp:Call("Open") end, "entity 2", "'Open'")
    expect.raises(function() hall:SetField("speed", "fast") end, "'speed'", "number expected")
    lamp:Destroy()
    Test.Step()
    Game.Signal("go")
    expect.scriptError("step 11")
end)

Test.Case("scripts reach one another by name, on entities and on walls", function()
    local dial = scene.script("Dial", "public Vector3 aim\npublic function Double(n) return 2 * n end")
    local box = scene.start({ sectors = { room(0, 100) }, entities = { { scripts = { dial, dial } } },
        walls = { { id = 5, start = { 0, 0 }, ["end"] = { 100, 0 }, scripts = { dial } } } })
    for _, thing in ipairs({ box, Game.GetWall(5) }) do
        thing:SetField("aim.y", 3)
        Test.Equal({ thing:GetField("aim"), thing:Declares("aim"), thing:Call("Double", 4) }, { V3(0, 3, 0), true, 8 })
        expect.raises(function() thing:GetField("range") end, "'range'")
    end
    Test.Equal({ box:GetScripts()[2].aim.y, box:GetField("transform.scale.x") }, { 3, 32 })
end)

Test.Case("a glide is even, is replaced by the next, and outlasts the rule's owner", function()
    local pickup, lamp = scene.with({ rules = { onSignal("go",
        { on = { entity = 2 }, set = "light.intensity", to = 9, over = 1 },
        { set = "Game.World.gravity", add = 8, over = 2 }, { on = "self", call = "Destroy" }) } },
        { components = { { type = "Light", intensity = 1 } } })
    Game.Signal("go")
    scene.ticks(4)
    Test.Equal({ pickup.isValid, lamp.light.intensity }, { false, 5 })
    Test.Near(Game.World.gravity, 11.8)
    Game.Glide(lamp, "light.intensity", 0, 0.25)
    Game.Glide(lamp.transform, "position.x", 8, 1, true)
    Game.Pause()
    scene.ticks(4)
    Test.Equal({ lamp.light.intensity, lamp.transform.position.x }, { 5, 4 })
    Game.Resume()
    scene.ticks(8)
    Test.Equal({ lamp.light.intensity, lamp.transform.position.x }, { 0, 8 })
    expect.raises(function() Game.Glide(lamp, "name", 1, 1) end, "only a number or a vector")
    Game.Glide(Game.GetSector(0), "floorHeight", 200, 1)
    scene.ticks(8)
    expect.scriptError("rules.test.lua", "the glide of 'floorHeight'")
end)

Test.Case("a copy's rules act on the copy's own family", function()
    Test.File("Trap.prefab.json", [[{"entities": [
        {"id": 1, "rules": [{"when": "Start", "do": [{"on": {"entity": 2}, "set": "name", "to": "Sprung"}]}]},
        {"id": 2, "name": "Set"}]}]])
    scene.with({ name = "Bystander" }, { name = "Second" }, { prefab = "Trap.prefab.json" })
    Game.CreateEntity("Trap.prefab.json")
    Test.Step()
    Test.Equal(scene.names(Game.GetEntities()), "Bystander Second Entity Sprung Entity Sprung")
end)

Test.Case("a faulty rule is named, and the others go on", function()
    local faults = {
        { { when = "Signl" }, "did you mean 'Signal'" },
        { { when = "EntityEnter" }, "never happens to an entity" },
        { { when = "Signal" }, "'name' is missing" },
        { { when = "Start", times = -1 }, "'times'" },
        { { when = "Start", ["if"] = "fuse > 1" }, "did you mean 'fuses'" },
        { { when = "Start", ["if"] = "fuses = 1" }, "==" },
        { { when = "Start", ["if"] = "true) then Game.Quit() end if (true" }, "brackets" },
        { { when = "Start", ["if"] = "fuses >" }, "near" },
        { "Start", "object" },
        { rule("Start", {}, say("a"), { call = "Game.Quitt" }), "step 2", "did you mean 'Quit'" },
        { rule("Start", {}, { call = "Game.LoadLevel" }), "step 1", "too few" },
        { rule("Start", {}, { call = "Game.LoadLevel", with = { 3 } }), "'level'", "string" },
        { rule("Start", {}, { set = "id", to = 3 }), "read-only" },
        { rule("Start", {}, { set = "name", to = "x", over = 1 }), "over time" },
        { rule("Start", {}, { variable = "fuses", to = "x" }), "'fuses'", "number" },
        { rule("Start", {}, { on = { sector = 9 }, set = "name", to = "" }), "sector 9" },
        { rule("Start", {}, { ["if"] = "true", ["else"] = { { wiat = 1 } } }), "step 1, else 1", "'wait'" },
        { rule("Start", {}, { wait = 0 }, { set = "light.radius", to = 1 }), "step 2", "light" },
        { rule("Start", {}, { on = "self", call = "Ring" }), "step 1", "'Ring'" },
    }
    for _, fault in ipairs(faults) do
        scene.start({ variables = { fuses = 1 },
            entities = { { name = "Box", rules = { fault[1], rule("Start", {}, say("sound")) } } } })
        Test.Step(2)
        expect.printed("sound")
        expect.scriptError("Tests/scene.lua:", "entity 1 'Box', rule 1", table.unpack(fault, 2))
    end
end)

Test.Case("a chain of firings ends 32 deep", function()
    scene.start({ variables = { n = 0 },
        rules = { onSignal("again", { variable = "n", add = 1 }, { call = "Game.Signal", with = { "again" } }) } })
    Game.Signal("again")
    Test.Equal(Game.GetVariable("n"), 32)
    expect.loggedOnce("the level, rule 1")
end)

Test.Case("walls hear of crossings, touches and rays, and sectors of moves", function()
    local function wall(z, ...) return { start = { 0, z }, ["end"] = { 100, z }, rules = { ... } } end
    local walker = scene.start({ entities = { player(90), { components = { scene.at(10, 0, 20) }, rules = {
            rule("Ray", { type = "Bullet" }, say("shot by", lua("instigator.name"))) } } },
        sectors = { room(0, 100), room(100, 130, { rules = { rule("MoveFinished", {}, say("stopped")) } }) },
        walls = { wall(100, rule("Cross", { tags = { "Player" } }, say("cross")), rule("Ray", {}, say("through"))),
            wall(130, rule("Touch", {}, say("touch")), rule("Ray", {}, say("hit", lua("self.start.y")))) } })
    Test.Hold(Key.W)
    Test.Step(120)
    expect.printed("cross touch")
    Game.Raycast(V3(10, 5, 60), V3(0, 0, 1), 200, walker.id, true)
    expect.printed("")
    Game.Raycast(V3(10, 5, 60), V3(0, 0, 1), 200, walker.id, true, RayType.Interact)
    Game.Raycast(V3(10, 5, 60), V3(0, 0, -1), 200, walker.id, false, RayType.Bullet)
    walker.camera:Raycast(50, true, RayType.Interact)
    expect.printed("through hit 130.0 shot by Player hit 130.0")
    Game.GetSector(1):MoveCeilingTo(1, 30, 100)
    Test.Step(30)
    expect.printed("stopped")
end)

Test.Case("the use key reaches the nearest thing that answers, unless something solid is in the way", function()
    local function usable(name, z, more)
        return { name = name,
            components = { { type = "Transform", position = { 50, 8, z }, scale = { 4, 8, 4 } }, more },
            rules = { rule("Use", {}, say(name)) } }
    end
    local user, near, far, crate = scene.start({ sectors = { room(0, 100) },
        walls = { { start = { 0, 100 }, ["end"] = { 100, 100 },
            scripts = { scene.script("W", "function OnUse(user) Debug.Print(wall.length, user.name) end") } } },
        entities = { player(80), usable("Near", 90), usable("Far", 96),
            { components = { scene.at(20, 0, 87), { type = "Collider", shape = "Box", scale = { 2, 20, 2 } } } } } })
    local controller = user.playerController
    expect.properties(controller, { useKey = Key.E, useButton = Key.GamepadX, useDistance = 24.0, useTarget = near })
    near.isActive = false
    Test.Equal(controller.useTarget, far)
    Test.PressGamepad(GamepadButton.X)
    Test.Step()
    far:Destroy()
    controller.useKey = Key.MouseRight
    Test.Step()
    Test.PressMouse(Input.MouseRight)
    Test.Step()
    expect.printed("Far 100.0 Player")
    crate.transform.position.x = 50
    Test.Equal(controller.useTarget, nil)
    crate.collider.isTrigger, controller.useDistance = true, 19
    Test.Equal(controller.useTarget, nil)
end)

Test.Case("a trigger that is switched on or made around someone is entered, in any part of a frame", function()
    local function trap(more)
        more.components = { scene.at(50, 0, 50), { type = "Collider", isTrigger = true } }
        more.rules = { rule("TriggerEnter", {}, say("entered")), onSignal("wake", say("woken")) }
        return more
    end
    local function after(...) return { rule("Timer", { every = 0.1, times = 1 }, ...) } end
    scene.start({ sectors = { room(0, 100) }, entities = { player(50), trap({ isActive = false }) },
        rules = after({ on = { entity = 2 }, set = "isActive", to = true },
            { call = "Game.Signal", with = { "wake" } }) })
    Test.Step(30)
    Test.Equal(Test.Output(), { "woken", "entered" })

    Test.File("Trap.prefab.json", [[{"entities": [{"components": [{"type": "Transform", "position": [50, 0, 50]},
        {"type": "Collider", "isTrigger": true}],
        "rules": [{"when": "TriggerEnter", "do": [{"call": "Debug.Print", "with": ["made"]}]}]}]}]])
    scene.start({ sectors = { room(0, 100) }, entities = { player(50) },
        rules = after({ call = "Game.CreateEntity", with = { "Trap.prefab.json" } }) })
    Test.Step(30)
    Test.Equal(Test.Output(), { "made" })
end)

Test.Case("a loop of signals that branches is cut once, and the next chain is whole", function()
    local echo = { call = "Game.Signal", with = { "x" } }
    scene.start({ rules = { onSignal("x", echo), onSignal("x", echo), onSignal("y", say("y")) },
        entities = { { scripts = { scene.script("Echo", [[
            function OnSignal(name) if name == "z" then Game.Signal("z") Game.Signal("z") end end]]) } } } })
    Test.Log()
    for _, name in ipairs({ "x", "z" }) do
        Game.Signal(name)
        Test.Equal(#Test.Log() <= 2, true)
    end
    Game.Signal("y")
    Test.Equal(Test.Output(), { "y" })
end)

Test.Case("a condition on variables sees what a Start sets, and what its own steps take back", function()
    local function met(label) return rule("ConditionMet", { ["if"] = "a > 0" }, say(label)) end
    scene.start({ variables = { a = 0, score = 0 }, rules = { met("first"),
        rule("Start", {}, { variable = "a", to = 1 }), met("last"),
        rule("ConditionMet", { ["if"] = "score >= 3" }, { variable = "score", add = -3 }) } })
    for _ = 1, 3 do
        Game.SetVariable("score", Game.GetVariable("score") + 3)
        Test.Step()
    end
    local said = Test.Output()
    table.sort(said)
    Test.Equal({ said, Game.GetVariable("score") }, { { "first", "last" }, 0 })
end)

Test.Case("the rules of an entity that persists rest where they cannot work, and find their targets at home", function()
    local function level(name, more)
        Test.File(name .. ".level.json", '{"sectors": [{"outline": [[0, 0], [99, 0], [0, 99]]}], ' .. more .. "}")
    end
    local function signal(step) return '{"when": "Signal", "name": "x", "do": [' .. step .. "]}" end
    level("Home", '"variables": {"n": 0}, "entities": [{"persists": true, "persistenceKey": "k", "rules": ['
        .. signal('{"variable": "n", "add": 1}') .. ", "
        .. signal('{"on": {"sector": 0}, "set": "name", "to": "Named"}') .. "]}]")
    level("Away", '"entities": [{"persistenceKey": "k", "rules": ['
        .. signal('{"call": "Debug.Print", "with": ["own"]}') .. "]}]")
    local function visit(name)
        Game.LoadLevel(name)
        Test.Step(2)
        Game.Signal("x")
    end
    Test.Load("Home")
    visit("Away")
    Test.Equal({ Test.Output(), Game.GetSector(0).name }, { { "own" }, "" })
    Test.Equal(Test.Log()[1]:find("unknown variable 'n'; it does not fire in this level", 1, true) ~= nil, true)
    visit("Home")
    Test.Equal({ Game.GetVariable("n"), Game.GetSector(0).name }, { 1, "Named" })
end)

Test.Case("a solid sibling is in the way of the use key", function()
    local function thing(z, more)
        more.parent, more.components = 2, { scene.at(50, 0, z), { type = "Collider", scale = { 3, 30, 3 },
            shape = "Box" } }
        return more
    end
    local user, _, pane = scene.start({ sectors = { room(0, 100) },
        entities = { player(30), { id = 2 }, thing(42, {}), thing(52, { rules = { rule("Use", {}, say("used")) } }) } })
    Test.Equal(user.playerController.useTarget, nil)
    pane.isActive = false
    Test.Equal(user.playerController.useTarget, Game.GetEntity(4))
end)

Test.Case("an instance's own settings go to its root, and a public function can be given the instigator", function()
    local greeter = scene.script("Greeter", "public function Greet(who) Debug.Print(who.name) end")
    Test.File("Ghost.prefab.json", '{"entities": [{"name": "Ghost"}]}')
    local ghost = scene.with({ id = 1, prefab = "Ghost.prefab.json", name = "Pale", isActive = false, rules = {} },
        { scripts = { greeter }, rules = { onSignal("x", { on = "self", call = "Greet", with = { "instigator" } }) } })
    Game.Signal("x", ghost)
    Test.Equal({ ghost.isActive, Test.Output() }, { false, { "Pale" } })
    Test.Equal(Test.Log()[1]:find("'rules' has no effect on an instance", 1, true) ~= nil, true)
end)
