local hall = require("hall")

local part, room, thing, wait = hall.part, hall.room, hall.thing, hall.wait

local function health() return hall.player():GetField("health") end

local function place() return hall.player().transform.position end

local function counting(signal)
    return { { when = "Signal", name = signal, ["do"] = { { variable = "count", add = 1 } } } }
end

Test.Case("a switch on a wall opens a door, shows it, and springs back", function()
    local switch = part("Switch", { sectors = { { sector = 2 } }, action = "Open", springsBack = 1, signal = "click",
        pressedPicture = "Textures/metal.png" })
    hall.load({ sectors = { {}, room(0, 30, part("Door", { isLocked = true })) }, variables = { count = 0 },
        rules = counting("click"),
        walls = { { id = 1, start = { 0, 0 }, ["end"] = { 40, 0 }, topTexture = "Textures/brick.png",
            scripts = { switch } } } })
    hall.player().camera.yaw = 180
    hall.use()
    hall.use()
    Test.Equal({ Game.GetWall(1).topTexture, Game.GetVariable("count") }, { "Textures/metal.png", 1 })
    wait(1.1)
    Test.Equal({ Game.GetWall(1).topTexture, hall.ceiling(2) }, { "Textures/brick.png", 30 })
    hall.use()
    Test.Equal(Game.GetVariable("count"), 2)
end)

for worksOnce, expected in pairs({ [false] = { false, true, false }, [true] = { false, false, false } }) do
    Test.Case("a switch on an entity needs its key, and works " .. (worksOnce and "once" or "each time"), function()
        local switch = part("Switch", { entities = { { entity = 3 } }, key = "key", worksOnce = worksOnce })
        hall.load({ entities = { thing(2, 35, switch), thing(3, 100, part("Hazard")) } })
        hall.use()
        Test.Equal({ Game.GetEntity(3):GetField("isOn"), hall.message() }, { true, "Nothing happens." })
        hall.player():AddTag("key")
        for _, isOn in ipairs(expected) do
            hall.use()
            Test.Equal(Game.GetEntity(3):GetField("isOn"), isOn)
        end
    end)
end

Test.Case("two teleporters lead to each other, and turn the traveller", function()
    local far = thing(3, 140, part("Teleporter", { destination = { entity = 2 } }), hall.TRIGGER)
    far.components[1].rotation = { 0, 0.7071068, 0, 0.7071068 }
    hall.load({ sectors = { {}, room(0, 60, part("Teleporter", { destination = { entity = 3 } })), {}, {} },
        entities = { thing(2, 60), far } })
    hall.goTo(45)
    wait(1)
    Test.Near(place().z, 140)
    Test.Near(hall.player().camera.yaw, 90)
    Test.Equal(Screen.fadeColor.w, 0)
    hall.goTo(100)
    hall.goTo(140)
    wait(1)
    Test.Near(place().z, 60)
end)

Test.Case("a teleporter takes monsters only if it is told to", function()
    hall.load({ sectors = { {}, room(0, 60, part("Teleporter", { destination = { entity = 2 } })), {}, {} },
        entities = { thing(2, 140), thing(3, 100, nil, { type = "Pathfinder" }) } })
    local function visit()
        for _, z in ipairs({ 100, 60 }) do
            Game.GetEntity(3).transform.position = Vector3(20, 0, z)
            Test.Step(2)
        end
        return Game.GetEntity(3).transform.position.z
    end
    Test.Near(visit(), 60)
    Game.GetSector(2):SetField("takesMonsters", true)
    Test.Near(visit(), 140)
end)

for _, name in ipairs({ "Key", "Pickup", "Note" }) do
    Test.Case(("the %s prefab can be seen, and the player can take or read it"):format(name), function()
        local prefab = ("Parts/%s.prefab.json"):format(name)
        hall.load({ entities = { { id = 2, prefab = prefab, position = { 20, 0, 40 } } } })
        local sprite = Game.GetEntity(2).sprite
        local spot = hall.player().camera:WorldToScreen(Vector3(20, sprite.offset.y + 3, 40)) * Vector2(1280, 720)
        local seen = Test.Pixels(spot)
        sprite.isActive = false
        assert((Test.Pixels(spot) - seen).length > 30)
        hall.use()
        local pages = #Game.FindEntitiesWith(Component.UIText)
        hall.goTo(40)
        Test.Equal({ pages, Game.GetEntity(2) ~= nil }, name == "Note" and { 1, true } or { 0, false })
    end)
end

Test.Case("a pickup counts, signals, and comes back", function()
    local pickup = part("Pickup", { variable = "coins", amount = 5, signal = "taken", returnsAfter = 2 })
    hall.load({ entities = { thing(2, 60, pickup, hall.TRIGGER) },
        variables = { coins = 0, count = 0 }, rules = counting("taken") })
    hall.goTo(60)
    wait(1)
    Test.Equal({ Game.GetVariable("coins"), Game.GetVariable("count"), Game.GetEntity(2).transform.scale },
        { 5, 1, Vector3() })
    hall.goTo(20)
    wait(1.5)
    Test.Equal(Game.GetEntity(2).transform.scale, Vector3(8, 16, 8))
    hall.goTo(60)
    Test.Equal(Game.GetVariable("coins"), 10)
end)

Test.Case("a pickup that heals lies there until it is needed", function()
    hall.load({ entities = { thing(2, 20, part("Pickup", { heals = 25 }), hall.TRIGGER) },
        player = { part("Health", { variable = "life" }) }, variables = { life = 0 } })
    wait(0.5)
    Test.Equal({ Game.GetEntity(2) ~= nil, Game.GetVariable("life") }, { true, 100 })
    hall.player():Call("Hurt", 10)
    Test.Equal(Game.GetVariable("life"), 90)
    Test.Step(2)
    Test.Equal({ Game.GetEntity(2) ~= nil, health() }, { false, 100 })
end)

Test.Case("a note is put down by using it again, by walking away, or with its entity", function()
    hall.load({ entities = { thing(2, 35, part("Note", { text = "Run." })) } })
    local function shown()
        local page = Game.FindEntitiesWith(Component.UIText)[1]
        return page and page.uiText.text
    end
    for _, leave in ipairs({ hall.use, function() hall.goTo(5) end, function() Game.GetEntity(2):Destroy() end }) do
        hall.goTo(20)
        hall.use()
        Test.Equal(shown(), "Run.")
        Test.Near(Test.Pixels(Vector2(640, 500)), Vector3(222, 209, 173), 2)
        leave()
        Test.Step(3)
        Test.Equal(shown(), nil)
    end
end)

Test.Case("a note has the level's font, wraps alike in any window, and is put down for a menu", function()
    hall.load({ messageBox = { font = "Letters.ttf" }, player = { part("PauseMenu") },
        entities = { thing(2, 35, part("Note", { text = ("Run. "):rep(40) })) } })
    hall.use()
    local writing = Game.FindEntitiesWith(Component.UIText)[1]
    Test.Equal(writing.uiText.font, "Letters.ttf")
    local width = writing.uiTransform.resolvedSize.x
    Test.Press(Key.Escape)
    Test.Step(3)
    Test.Equal(writing.isValid, false)

    Test.Press(Key.Escape)
    Test.SetWindowSize(960, 720)
    Test.Step(3)
    hall.use()
    Test.Near(Game.FindEntitiesWith(Component.UIText)[1].uiTransform.resolvedSize.x, width, 1)
end)

Test.Case("what has Health is safe for a while after a blow, and is removed when it dies", function()
    hall.load({ entities = { thing(2, 60, part("Health", { health = 30, safeTime = 1, deathSignal = "dead" })) },
        variables = { count = 0 }, rules = counting("dead") })
    local function hurt() Game.GetEntity(2):Call("Hurt", 20) end
    hurt()
    hurt()
    Test.Equal(Game.GetEntity(2):GetField("health"), 10)
    wait(1.1)
    hurt()
    Game.GetEntity(2):Call("Kill")
    Test.Equal({ Game.GetEntity(2):Call("Heal", 5), Game.GetVariable("count") }, { false, 1 })
    wait(2)
    Test.Equal(Game.GetEntity(2), nil)
end)

Test.Case("the player's bar shrinks", function()
    hall.load({ player = { part("Health") } })
    local function isRed(x)
        local pixel = Test.Pixels(Vector2(x, 678))
        return pixel.x > 3 * pixel.y
    end
    Test.Equal({ isRed(60), isRed(280) }, { true, true })
    hall.player():Call("Hurt", 50)
    wait(1)
    Test.Equal({ isRed(60), isRed(280) }, { true, false })
end)

local function die()
    hall.player():Call("Hurt", 500)
    wait(2)
    Test.Equal(hall.player().playerController.isActive, true)
end

Test.Case("death leads to the level's checkpoint, and never to that of the level before", function()
    local exit = room(0, 60, part("Exit", { level = "Two" }))
    hall.write("One", { sectors = { {}, room(0, 60, part("Checkpoint")), {}, exit }, player = { part("Health") } })
    hall.write("Two", { player = { part("Health") } })
    Test.Load("One")
    hall.goTo(30)
    die()
    Test.Near(place().z, 20)

    hall.player():Call("Hurt", 40)
    hall.goTo(60)
    Test.Equal({ hall.message(), Saving.GetGames()[1].slot }, { "Checkpoint", "checkpoint" })
    hall.goTo(100)
    hall.goTo(70)
    die()
    Test.Equal({ place().z, health() }, { 60, 60 })

    hall.goTo(140)
    wait(1)
    die()
    Test.Equal({ Game.levelName, health() }, { "Two", 100 })
end)

Test.Case("a checkpoint does not save the dead", function()
    hall.load({ entities = { thing(2, 60, part("Checkpoint"), hall.TRIGGER) }, player = { part("Health") } })
    hall.player():AddTag("Player")
    hall.player():Call("Kill")
    hall.goTo(60)
    Test.Equal(Saving.GetGames(), {})
    hall.player():SetField("health", 1)
    hall.goTo(20)
    hall.goTo(60)
    Test.Equal(#Saving.GetGames(), 1)
end)

Test.Case("an exit on a wall needs its key, and fades out and in", function()
    hall.load({ sectors = { {} }, walls = { { id = 1, start = { 40, 40 }, ["end"] = { 0, 40 },
        scripts = { part("Exit", { level = "Start", key = "key" }) } } } })
    hall.use()
    Test.Equal(hall.message(), "You cannot leave yet.")
    hall.player():AddTag("key")
    hall.use()
    wait(0.5)
    assert(Screen.fadeColor.w > 0.7 and Game.levelName ~= "Start")
    wait(1)
    Test.Equal({ Game.levelName, Screen.fadeColor.w }, { "Start", 0 })
end)

Test.Case("a sector's hazard spares those on a bridge, those who are immune, and monsters", function()
    local pit = room(0, 20, part("Hazard", { immunity = "key" }))
    pit.floors[2] = { floorHeight = 24, ceilingHeight = 60 }
    local monster = thing(2, 75, nil, { type = "MonsterAI", health = 50 })
    hall.load({ sectors = { {}, pit }, entities = { monster }, player = { part("Health") } })
    hall.goTo(50)
    wait(1.5)
    Test.Equal({ health(), Game.GetEntity(2).monsterAI.health }, { 80, 50 })
    hall.player().transform.position = Vector3(20, 24, 50)
    wait(1.4)
    hall.player():AddTag("key")
    hall.goTo(50)
    Game.GetSector(2):SetField("hurtsMonsters", true)
    wait(1.4)
    Test.Equal({ health(), Game.GetEntity(2).monsterAI.health }, { 80, 30 })
end)

Test.Case("a trigger's hazard hurts at once, and until it is left", function()
    hall.load({ entities = { thing(2, 60, part("Hazard"), hall.TRIGGER) }, player = { part("Health") } })
    hall.goTo(60)
    Test.Equal(health(), 90)
    wait(0.8)
    hall.goTo(20)
    wait(2)
    Test.Equal(health(), 80)
end)

--- The least light, the share of frames at full light, and the number of levels, over twenty seconds.
local function watchLight(fields)
    local lit = room(0, 60, part("LightEffect", fields))
    lit.light = { 200, 200, 200 }
    hall.load({ sectors = { { light = { 30, 30, 30 } }, lit } })
    local least, full, seen, levels = 255, 0, {}, 0
    for _ = 1, 1200 do
        Test.Step()
        local light = Game.GetSector(2).light.x
        least, full = math.min(least, light), full + (light == 200 and 1 or 0)
        levels, seen[light] = levels + (seen[light] and 0 or 1), true
    end
    return Vector3(least, full / 1200, math.min(levels, 10))
end

for effect, expected in pairs({ Flicker = Vector3(60, 0.8, 2), Strobe = Vector3(60, 0.8, 2),
    Glow = Vector3(60, 0, 10), Fire = Vector3(95, 0.25, 4) }) do
    Test.Case("a room's light can " .. effect, function()
        Test.Near(watchLight({ effect = effect }), expected, 0.12)
    end)
end

Test.Case("a light can dim to its neighbour's, and is steady when it is off", function()
    Test.Near(watchLight({ matchesNeighbor = true }).x, 30)
    Game.GetSector(2):Call("TurnOff")
    wait(1.1)
    for _ = 1, 120 do
        Test.Step()
        Test.Equal(Game.GetSector(2).light.x, 200)
    end
end)

Test.Case("a flashlight must be found, lights what is ahead, and runs down", function()
    hall.load({ sectors = { { light = { 0, 0, 0 } }, { light = { 0, 0, 0 } } },
        player = { part("Flashlight", { needs = "key", batteryLife = 2 }) } })
    local function isLitAfterPress()
        Test.Press(Key.F)
        Test.Step(2)
        return Game.GetLightAt(Vector3(20, 12, 60)).x > 100
    end
    Test.Equal(isLitAfterPress(), false)
    hall.player():AddTag("key")
    Test.Equal({ isLitAfterPress(), isLitAfterPress(), isLitAfterPress() }, { true, false, true })
    Test.Equal(Game.GetLightAt(Vector3(20, 12, 5)).x, 0)
    wait(2.1)
    Test.Equal(Game.GetLightAt(Vector3(20, 12, 60)).x, 0)
    hall.player():Call("Recharge")
    Test.Step()
    assert(Game.GetLightAt(Vector3(20, 12, 60)).x > 100)
end)

--- The sectors in which entity 2 stands still, in order.
local function stopsIn(seconds)
    local stops, wasMoving = {}, false
    for _ = 1, seconds * 60 do
        Test.Step()
        local walker = Game.GetEntity(2)
        if wasMoving and not walker.pathfinder.isMoving then table.insert(stops, walker:GetSector().id) end
        wasMoving = walker.pathfinder.isMoving
    end
    return stops
end

local function loadPatrol(turnsBack, ...)
    local points = { { entity = 3 }, { entity = 4 }, { entity = 5 } }
    local patrol = part("Patrol", { points = points, turnsBack = turnsBack, speed = 60, wait = 0.3 })
    hall.load({ sectors = { {}, {}, {}, {}, {} },
        entities = { thing(2, 60, patrol, ...), thing(3, 100), thing(4, 140), thing(5, 180) } })
end

Test.Case("a patrol goes round its points", function()
    loadPatrol(false)
    Test.Equal({ table.unpack(stopsIn(6), 1, 5) }, { 3, 4, 5, 3, 4 })
end)

Test.Case("a patrol may turn back", function()
    loadPatrol(true)
    Test.Equal({ table.unpack(stopsIn(7), 1, 6) }, { 3, 4, 5, 4, 3, 4 })
end)

Test.Case("a monster leaves its patrol to chase, and goes back to it", function()
    loadPatrol(false, { type = "Pathfinder", speed = 90 }, { type = "MonsterAI", sightRange = 1 })
    Test.Equal(stopsIn(0.7), { 3 })
    Game.GetEntity(2).monsterAI:Wake(hall.player())
    wait(2)
    assert(Game.GetEntity(2).transform:DistanceTo(hall.player()) < 30)
    Test.Equal(Game.GetEntity(2).pathfinder.speed, 90)
    Game.GetEntity(2).monsterAI:Sleep()
    Test.Equal(stopsIn(3)[1], 4)
end)

Test.Case("a monster that starts awake chases at once", function()
    loadPatrol(false, { type = "MonsterAI", startAwake = true })
    wait(2)
    assert(Game.GetEntity(2).transform:DistanceTo(hall.player()) < 30)
end)

Test.Case("with no points, a patrol wanders until it is turned off", function()
    hall.load({ entities = { thing(2, 60, part("Patrol", { wait = 0 })) } })
    local stops = stopsIn(8)
    Test.Equal({ stops[1], stops[2] }, { 2, 2 })
    Game.GetEntity(2):Call("TurnOff")
    Test.Step(2)
    Test.Equal(stopsIn(4), {})
end)

Test.Case("footsteps come with each stride on the ground, and loud ones wake monsters", function()
    Test.File("Ears.lua", [[function Start()
        entity:GetScript("Footsteps").Audio = { PlayAt = function(sound) Debug.Print(sound) end }
    end]])
    hall.load({ entities = { thing(2, 230, nil, { type = "MonsterAI" }) }, sectors = { {}, {}, {}, {}, {}, {} },
        player = { { file = "Ears.lua" }, part("Footsteps", { noisySpeed = 60 }) } })
    hall.goTo(5)
    hall.goTo(40)
    wait(1)
    Test.Equal(Test.Output(), {})
    Test.Hold(Key.W)
    wait(1)
    Test.Equal(Test.Output(), { "Parts/Sounds/step.wav", "Parts/Sounds/step.wav" })
    Test.Equal(Game.GetEntity(2).monsterAI.state, MonsterAIState.Idle)
    Test.Hold(Key.LShift)
    wait(1)
    Test.Equal(Game.GetEntity(2).monsterAI.state, MonsterAIState.Chasing)
end)

local function loadTween(body)
    Test.File("Mover.lua", ('local Tween = require("Parts.lib.Tween")\nfunction Start() %s end'):format(body))
    hall.load({ entities = { thing(2, 60, { file = "Mover.lua" }) } })
end

Test.Case("a tween eases, and can be waited for", function()
    loadTween([[StartCoroutine(function()
        local rise = Tween.To(entity, "transform.position.y", 40, 1, Tween.In)
        rise:Wait()
        Debug.Print("Up", entity.transform.position.y)
        Tween.To(Game.GetSector(1), "light", Vector3(10, 20, 30), 0.5)
    end)]])
    wait(0.5)
    Test.Near(Game.GetEntity(2).transform.position.y, 5, 1.2)
    Test.Equal(Test.Output(), {})
    wait(1.2)
    Test.Equal({ Test.Output(), Game.GetSector(1).light }, { { "Up 40.0" }, Vector3(10, 20, 30) })
end)

Test.Case("a tween replaces the last of that value, and ends when it is cancelled or its object is gone", function()
    loadTween([[Global.a, Global.b = 0, 0
        Tween.To(Global, "a", 100, 2)
        Tween.To(Global, "a", -1, 0.5)
        local cancelled = Tween.To(Global, "b", 10, 1, Tween.Linear)
        Invoke(function() cancelled:Cancel() end, 0.5)
        local doomed = Game.CreateEntity()
        Global.orphan = Tween.To(doomed.transform, "scale", Vector3(), 9)
        doomed:Destroy()]])
    wait(3)
    Test.Equal({ Global.a, Global.orphan.isDone }, { -1, true })
    Test.Near(Global.b, 5, 0.4)
end)

Test.Case("each easing starts at 0 and ends at 1", function()
    local Tween = require("Parts.lib.Tween")
    for _, name in ipairs({ "Linear", "In", "Out", "InOut", "Back", "Bounce" }) do
        Test.Near(Vector2(Tween[name](0), Tween[name](1)), Vector2(0, 1), nil, name)
    end
end)

Test.Case("the prompt says what the use key would do, by its present name", function()
    local function shown() return Game.FindEntity("Prompt").uiText.text end
    local lever = thing(2, 12)
    lever.rules = { { when = "Use" } }
    lever.components[1].position[1] = 35
    hall.load({ player = { part("Prompt") }, sectors = { {}, hall.room(0, 0.01, part("Door")) }, entities = { lever } })
    Test.Equal(shown(), "[E]  Open")
    hall.player().playerController.useKey = Key.MouseRight
    hall.player().camera.yaw = 120
    Test.Step()
    Test.Equal(shown(), "[Mouse Right]  Use")
    Game.Pause()
    Test.Step()
    Test.Equal(shown(), "")
end)
