local expect, scene = require("expect"), require("scene")

local function lifeOf(label) return scene.tracer(label, "OnEnable", "Start", "Update", "OnDisable", "OnDestroy") end

local function twoRooms(westScripts, eastScripts)
    return {
        { name = "West", outline = scene.rectangle(-100, -50, 0, 50), scripts = westScripts },
        { name = "East", outline = scene.rectangle(0, -50, 100, 50), scripts = eastScripts },
    }
end

Test.Case("every top level runs, disabled ones too, before entity scripts and then sector scripts start", function()
    local function loud(label)
        return scene.script(label, ([[
            Debug.Print("@:top")
            function OnEnable() Debug.Print("@:on") end
            function Start() Debug.Print("@:start") end]]):gsub("@", label) .. "")
    end
    scene.start({ sectors = twoRooms({ loud("S") }), entities = {
        { scripts = { loud("A"), scene.disabled(loud("B")) } }, { scripts = { loud("C") } } } })
    expect.printed("A:top B:top C:top S:top A:on A:start C:on C:start S:on S:start")
end)

Test.Case("a script that wakes late gets OnEnable, Start and Update in one pass, and Start only once", function()
    local host = scene.with({ enabled = false, scripts = { lifeOf("A"), scene.disabled(lifeOf("B")) } })
    Test.Step()
    host.enabled = true
    expect.printed("")
    Test.Step()
    expect.printed("A:OnEnable A:Start A:Update")
    host.enabled = false
    Test.Step(2)
    expect.printed("A:OnDisable")
    Test.Equal({ host:GetScript("A").enabled, host:GetScript("B").enabled }, { true, false })
    host.enabled, host:GetScript("B").enabled = true, true
    Test.Step()
    expect.printed("A:OnEnable A:Update B:OnEnable B:Start B:Update")
end)

Test.Case("off and on again between two passes gives no callback", function()
    local host = scene.with({ scripts = { scene.tracer("A", "OnEnable", "OnDisable") } })
    host.enabled = false
    host.enabled = true
    Test.Step()
    expect.printed("A:OnEnable")
end)

Test.Case("a switch is noticed in this frame by later scripts, and in the next by earlier ones", function()
    scene.with({ scripts = { scene.tracer("A", "Update", "OnDisable"),
        scene.script("Switch", "function Update() entity.enabled = false end"),
        scene.tracer("B", "Update", "OnDisable") } })
    Test.Step()
    expect.printed("A:Update B:OnDisable")
    Test.Step()
    expect.printed("A:OnDisable")
end)

Test.Case("scripts that switch each other at random, and fail, take the turns that the rules give them", function()
    local count = 12
    local flipper = scene.script("Flipper", [[
        local function say(what) Debug.Print(entity.id .. what) end
        function OnEnable() say("+") end
        function OnDisable() say("-") end
        function FixedUpdate() say("f") end
        function Update()
            say("u")
            local other = Global.targets[entity.id]
            if other then other.enabled = not other.enabled else error("idle") end
        end]])
    local plans, wanted, active = {}, {}, {}
    for id = 1, count do plans[id], wanted[id], active[id] = { scripts = { flipper } }, true, true end
    local hosts = { scene.with(table.unpack(plans)) }
    math.randomseed(6)
    for _ = 1, 300 do
        local said, woken = {}, math.random(count)
        hosts[woken].enabled, wanted[woken], Global.targets = true, true, {}
        for id = 1, count do
            if active[id] ~= wanted[id] then said[#said + 1] = id .. (wanted[id] and "+" or "-") end
            active[id] = wanted[id]
            if active[id] then
                local target = math.random(2 * count)
                said[#said + 1], Global.targets[id], wanted[target] = id .. "u", hosts[target], not wanted[target]
            end
        end
        for id = 1, count do
            if active[id] and wanted[id] then said[#said + 1] = id .. "f" end
        end
        Test.Output()
        Test.Step()
        Test.Errors()
        Test.Equal(Test.Output(), said)
    end
end)

Test.Case("Update may be any kind of function", function()
    scene.with({ scripts = {
        scene.script("Native", "Update = Debug.Print"),
        scene.script("Variadic", "function Update(...) Debug.Print(select('#', ...)) return ... end"),
        scene.script("Asking", "function Update(a, b) Debug.Print(a, b) return Vector3(1, 2, 3) end"),
        scene.script("Passing", "local function say(it) Debug.Print(it) end function Update() return say('tail') end"),
    } })
    Test.Step()
    Test.Equal(Test.Output(), { "", "0", "nil nil", "tail" })
end)

Test.Case("FixedUpdate follows every Update, step by step, and at most five times a frame", function()
    scene.with({ scripts = { scene.tracer("A", "Update", "FixedUpdate"), scene.tracer("B", "Update", "FixedUpdate") } })
    Test.Step(1, 1 / 30)
    expect.printed("A:Update B:Update A:FixedUpdate B:FixedUpdate A:FixedUpdate B:FixedUpdate")
    local counter = scene.run("steps = 0 function FixedUpdate() steps = steps + 1 end")
    local rows = { { 600, 1 / 60, 600 }, { 1, 1, 5 }, { 1, 1 / 60, 1 }, { 1, 1 / 144, 0 }, { 143, 1 / 144, 60 } }
    for _, row in ipairs(rows) do
        counter.steps = 0
        Test.Step(row[1], row[2])
        Test.Equal(counter.steps, row[3], row[1] .. " frames of " .. row[2])
    end
end)

Test.Case("time left over for FixedUpdate does not carry into the next level", function()
    scene.with()
    Test.Step(1, 0.015)
    scene.with({ scripts = { scene.tracer("A", "FixedUpdate") } })
    Test.Step(1, 0.015)
    expect.printed("")
end)

Test.Case("OnDestroy comes without OnDisable, and only to scripts that have started", function()
    local host = scene.with({ scripts = { lifeOf("A"), lifeOf("B"), scene.disabled(lifeOf("C")) } })
    host:GetScript("B").enabled = false
    Test.Step()
    Test.Output()
    host:Destroy()
    Test.Step(2)
    expect.printed("A:Update A:OnDestroy B:OnDestroy")
end)

Test.Case("entities end in the order of the calls, those made in OnDestroy included", function()
    local chain = scene.script("Chain", [[
        function OnDestroy()
            Debug.Print(entity.name, entity.isValid, entity:GetScript("Chain").isValid)
            if entity.name == "c" then Game.FindEntity("b"):Destroy() end
        end]])
    local a, b, c = scene.with({ name = "a", scripts = { chain } }, { name = "b", scripts = { chain } },
        { name = "c", scripts = { chain } })
    for _, doomed in ipairs({ c, a, c }) do doomed:Destroy() end
    Test.Step()
    Test.Equal(Test.Output(), { "c true false", "a true false", "b true false" })
    Test.Equal(b.isValid, false)
end)

Test.Case("the end of a level reaches entity scripts and sector scripts", function()
    scene.start({ sectors = twoRooms({ scene.tracer("S", "OnDestroy") }),
        entities = { { scripts = { scene.tracer("A", "OnDestroy", "OnDisable") } } } })
    Test.Load("Porch")
    expect.printed("A:OnDestroy S:OnDestroy")
end)

Test.Case("callbacks are looked up once, and one that is no function draws a warning", function()
    scene.run([[
        FixedUpdate = 3
        function Start() Update = function() Debug.Print("late") end end
        function Update() Debug.Print("first") end]])
    Test.Step()
    expect.printed("first")
    expect.loggedOnce("FixedUpdate")
end)

Test.Case("an error ends one call only, and a failed Start counts as started", function()
    local script, host = scene.run([[
        function Start() error("no start") end
        function Update() tries = (tries or 0) + 1; error("no update") end
        function OnDestroy() Debug.Print("gone") end]])
    expect.scriptError("Subject.lua:1:", "no start", "Start")
    for _ = 1, 2 do
        Test.Step()
        expect.scriptError("Subject.lua:2:", "no update", "Update")
    end
    Test.Equal(script.tries, 2)
    script.enabled = false
    host:Destroy()
    Test.Step()
    expect.printed("gone")
end)

Test.Case("an error whose value is no string still names the script", function()
    for _, value in ipairs({ "{}", "nil", "7", "'bare', 0" }) do
        scene.run("\nfunction Start() error(" .. value .. ") end")
        expect.scriptError("Subject.lua:2:")
    end
end)

Test.Case("a script whose top level fails has no instance, and the others go on", function()
    local host = scene.with({ scripts = {
        scene.script("Broken", "Global.early = true\nfunction Start() Debug.Print('no') end\nerror('halt')"),
        scene.tracer("A", "Start") } })
    expect.scriptError("Broken.lua:3:", "halt")
    expect.printed("A:Start")
    Test.Equal({ Global.early, host:HasScriptNamed("Broken"), host:GetScript("Broken").isValid }, { true, true, false })
end)

Test.Case("a missing script file is reported by name", function()
    scene.with({ scripts = { { file = "Absent.lua" }, scene.tracer("A", "Start") } })
    expect.scriptError("Absent.lua")
    expect.printed("A:Start")
end)

Test.Case("the steps of a frame run in order", function()
    Test.File("Wave.flipbook.json", [[{"format": 1, "frames": [{"name": "a", "event": "Wave"}]}]])
    local actor = scene.script("Actor", [[
        function Start() Invoke(function() Debug.Print("invoke", Game.GetSector(1):IsLightFading()) end, 0) end
        function Update()
            if not Global.go then return end
            Debug.Print("update")
            InvokeFrame(function() Debug.Print("never") end, 1)
            Game.GetSector(1):FadeLight(Vector3(), 0)
            entity.transform.position.x = 50
            entity.flipbook:Play("", true)
            entity:Destroy()
        end
        function FixedUpdate() Debug.Print("fixed") end
        function Wave() Debug.Print("flipbook", Game.GetSector(1):IsLightFading(), entity:GetSector().name) end
        function OnSectorChange(to) Debug.Print("change", to.name, entity:GetSector().name) end
        function OnCollisionEnter() Debug.Print("collisionEnter") end
        function OnCollision() Debug.Print("collision") end
        function OnTriggerEnter() Debug.Print("triggerEnter") end
        function OnTrigger() Debug.Print("trigger") end
        function OnDestroy() Debug.Print("destroy") end]])
    local ball = { type = "Collider", scale = { 5, 5, 5 } }
    scene.start({
        sectors = twoRooms({ scene.tracer("W", "OnEntityExit") }, { scene.tracer("E", "Update", "OnEntityEnter") }),
        entities = {
            { scripts = { actor }, components = { scene.at(-50, 0, 0), ball, { type = "Rigidbody" },
                { type = "Sprite" }, { type = "Flipbook", flipbookFileName = "Wave.fpk" } } },
            { components = { scene.at(58, 0, 0), ball } },
            { components = { scene.at(45, 0, 0), { type = "Collider", scale = { 9, 9, 9 }, isTrigger = true } } },
        },
    })
    Global.go = true
    Test.Step()
    Test.Equal(Test.Output(), { "update", "E:Update", "fixed", "invoke true", "flipbook false West", "W:OnEntityExit",
        "E:OnEntityEnter", "change East East", "collisionEnter", "collision", "triggerEnter", "trigger", "destroy" })
end)

Test.Case("every exit precedes every enter, which precedes every OnSectorChange", function()
    local gate = scene.script("Gate", [[
        function OnEntityEnter(who) Debug.Print(who.name .. ">" .. sector.name) end
        function OnEntityExit(who) Debug.Print((who.isValid and who.name or "dead") .. "<" .. sector.name) end
        function OnSectorChange() Debug.Print("wrong kind") end]])
    local walker = scene.script("Walker", [[
        function OnSectorChange(to) Debug.Print(entity.name .. "@" .. (to and to.name or "nowhere")) end
        function OnEntityEnter() Debug.Print("wrong kind") end]])
    local a, b = scene.start({ sectors = twoRooms({ gate }, { gate }), entities = {
        { name = "a", components = { scene.at(-50, 0, 0) }, scripts = { walker } },
        { name = "b", components = { scene.at(50, 0, 0) }, scripts = { walker } } } })
    Test.Step()
    expect.printed("")
    a.transform.position.x, b.transform.position.x = 50, -50
    Test.Step()
    local lines = Test.Output()
    local function sorted(first) return lines[first] < lines[first + 1] and lines[first] .. lines[first + 1]
        or lines[first + 1] .. lines[first] end
    Test.Equal({ sorted(1), sorted(3), sorted(5), #lines }, { "a<Westb<East", "a>Eastb>West", "a@Eastb@West", 6 })
    a.transform.position.x = 500
    Test.Step()
    expect.printed("a<East a@nowhere")
    b:Destroy()
    Test.Step()
    expect.printed("")
    Test.Step()
    expect.printed("dead<West")
    a.enabled, a.transform.position.x = false, 50
    Test.Step()
    expect.printed("a>East")
    a:RemoveComponent(Component.Transform)
    Test.Step()
    expect.printed("a<East")
end)

Test.Case("contacts reach both sides pair by pair, and outlive a destroyed side by one call", function()
    local feeler = scene.script("Feeler", [[
        function OnTriggerEnter(other) Debug.Print(entity.name .. "+" .. other.name) end
        function OnTriggerExit(other) Debug.Print(entity.name .. "-" .. tostring(other.isValid)) end]])
    local function zone(name, x)
        return { name = name, scripts = { feeler },
            components = { scene.at(x, 0, 0), { type = "Collider", isTrigger = true, scale = { 5, 5, 5 } } } }
    end
    local _, b, c = scene.with(zone("a", 0), zone("b", 8), zone("c", -8))
    Test.Step()
    expect.printed("a+b b+a a+c c+a")
    b:Destroy()
    Test.Step()
    expect.printed("")
    c.collider.isActive = false
    Test.Step()
    expect.printed("a-false a-true c-true")
end)

Test.Case("a sector script has its sector and a placeholder for an entity", function()
    local report = scene.script("Report", "Debug.Print(sector and sector.name, entity.isValid, entity.id)")
    scene.start({ sectors = twoRooms({ report }), entities = { { scripts = { report } } } })
    Test.Equal(Test.Output(), { "nil true 1", "West false 4294967295" })
end)

Test.Case("Start sees who is in a sector, and may create and destroy entities", function()
    scene.run([[
        function Start()
            Debug.Print(entity:GetSector().entityCount, Game.CreateEntity().id)
            entity:Destroy()
        end
        function Update() Debug.Print("update") end]])
    Test.Step(2)
    expect.printed("1 2 update")
end)

Test.Case("OnCollisionExit comes once, when two solid colliders part", function()
    local function ball(name, x, scripts)
        return { name = name, scripts = scripts,
            components = { scene.at(x, 0, 0), { type = "Collider", scale = { 5, 5, 5 } }, { type = "Rigidbody" } } }
    end
    local feeler = scene.script("Feeler", "function OnCollisionExit(other) Debug.Print(other.name) end")
    local _, leaver = scene.with(ball("Stayer", 0, { feeler }), ball("Leaver", 8))
    Test.Step()
    expect.printed("")
    leaver.transform.position = Vector3(99, 0, 0)
    Test.Step(3)
    expect.printed("Leaver")
end)

-- With so large a heap a pass looks ahead, at what the coming scripts hold.
Test.Case("a pass over a large heap updates each running script once, whatever becomes of its link", function()
    local holder = scene.script("Holder", [[
        public int updates = 0
        ballast, link = ("x"):rep(1 << 17), Game.CreateEntity(entity.id % 2 == 0)
        function Update()
            updates = updates + 1
            local change = entity.id % 5
            if change == 0 and link.isValid then link:Destroy() end
            if change == 1 then link = Vector3(1, 2, 3) end
            if change == 2 then link = 7 end
            if change == 3 then a, b, c, d, e, f, g, h, link = 1, 2, 3, 4, 5, 6, 7, 8, entity:GetScript("Holder") end
            local ahead = Game.FindEntity(tostring(tonumber(entity.name) + 2))
            if ahead and ahead.id % 7 == updates then ahead:Destroy() end
        end]])
    local entities = {}
    for i = 1, 60 do entities[i] = { name = tostring(i), scripts = { holder } } end
    local all = { scene.start({ entities = entities }) }
    all[14].enabled = false
    Test.Step(2)
    for i = 3, 60 do
        Test.Equal(all[i].isValid, i % 7 ~= 1 and i % 7 ~= 2 or i == 16)
        if all[i].isValid then Test.Equal(all[i]:GetScript("Holder").updates, i == 14 and 0 or 2) end
    end
end)
