local expect, scene = require("expect"), require("scene")

local declarations = {
    { "number", "25", 25.0, 0.0 }, { "float", "- 1.5e1", -15.0, 0.0 }, { "int", "-0xFF", -255, 0 },
    { "integer", "12", 12, 0 }, { "bool", "true", true, false }, { "boolean", "true", true, false },
    { "string", [['a\tb\65']], "a\tbA", "" }, { "string", "[==[x]]y]==]", "x]]y", "" },
    { "Vector2", "Vector2(1, -2)", Vector2(1, -2), Vector2() }, { "Vector3", "Vector3()", Vector3(), Vector3() },
    { "Vector4", "Vector4(1, 2, 3, .5)", Vector4(1, 2, 3, 0.5), Vector4() }, { "enum(Key, Game)", "Game", 1, 0 },
    { "Key", "Key.F5", 62, 4 }, { "Asset", "nil", "", "" }, { "Texture", "nil", "", "" },
    { "FlipbookAsset", "nil", "", "" },
}
for kind in ([[Entity Sector Wall Behaviour Script Transform Sprite Model Flipbook AudioSource PlayerController
    Camera Collider Rigidbody]]):gmatch("%a+") do
    declarations[#declarations + 1] = { kind, "nil" }
end

Test.Case("each type of field takes its literal, or else its zero", function()
    for _, row in ipairs(declarations) do
        local script = scene.run(("public %s given = %s public %s bare"):format(row[1], row[2], row[1]))
        Test.Equal({ script.isValid, Test.Errors() }, { true, {} }, row[1])
        expect.same(script.given, row[3], row[1])
        expect.same(script.bare, row[4], row[1])
    end
end)

Test.Case("the top level sees the literal as Lua reads it, and its own writes are lost", function()
    local script = scene.run([[
        public number pace = 25
        public number tenth = 0.1
        public int bare
        public Entity other
        public enum(Low, High) gear = High
        Debug.Print(pace, tenth == 0.1, bare, gear)
        pace, bare, other = 1, 2, 3]], { gear = "Low" })
    expect.printed("25 true nil 1")
    expect.properties(script, { pace = 25.0, bare = 0, gear = 0 })
    Test.Equal({ script.tenth, script.other }, { (string.unpack("f", string.pack("f", 0.1))) })
end)

Test.Case("a saved value of another type gives way to the default, and an undeclared one is dropped", function()
    local rows = { { "number value = 4", "four", 4.0 }, { "int value = 4", 1.5, 4 }, { "bool value = true", 0, true },
        { "string value = 's'", 3, "s" }, { "Vector3 value", { 1, 2 }, Vector3() }, { "enum(A, B) value = B", "C", 1 },
        { "enum(A, B) value = B", 2, 1 }, { "Key value = Key.E", "Nope", Key.E }, { "Entity value", { sector = 0 } } }
    for _, row in ipairs(rows) do
        local script = scene.run("public " .. row[1], { value = row[2], stray = 1 })
        expect.same(script.value, row[3], row[1])
        Test.Equal(script.stray, nil)
        expect.mentions(table.concat(Test.Log()), "value")
    end
end)

Test.Case("each instance has a vector of its own", function()
    local attachment = scene.script("Push", "public Vector3 push = Vector3(1, 2, 3)")
    local scripts = scene.with({ scripts = { attachment, attachment } }):GetScripts()
    scripts[1].push.x = 9
    Test.Equal({ scripts[1].push.x, scripts[2].push.x }, { 9, 1 })
end)

Test.Case("references find exact targets, later ones too, and keep their handles when those go", function()
    local pointer = scene.script("Pointer", [[
        public Entity who; public Sector room; public Wall side; public Behaviour brain; public AudioSource voice
        public Transform place; public Entity lost; public Camera eye; public Texture skin]], {
        who = { entity = 2 }, room = { sector = 0 }, side = { wall = 7 }, brain = { entity = 2, script = 2 },
        voice = { entity = 2, component = "AudioSource", index = 2 }, place = { entity = 2, component = "Transform" },
        lost = { entity = 99 }, eye = { entity = 2, component = "Camera" }, skin = "fur.png" })
    local idle = scene.script("Idle", "")
    local host, target = scene.start({ walls = { { id = 7, start = { -200, -200 }, ["end"] = { 200, -200 } } },
        entities = { { scripts = { pointer } }, { scripts = { idle, idle },
            components = { { type = "AudioSource" }, { type = "AudioSource", gain = 2 } } } } })
    local script = host:GetScript("Pointer")
    expect.properties(script, { who = target, room = Game.GetSector(0), side = Game.GetWall(7), skin = "fur.png",
        brain = target:GetScripts()[2], place = target.transform })
    Test.Equal({ script.lost, script.eye }, {})
    target:RemoveComponent(target.audioSource)
    Test.Equal(script.voice.gain, 2)
    target:Destroy()
    Test.Step()
    Test.Equal({ script.who.isValid, script.voice.isValid, script.brain.isValid }, { false, false, false })
end)

for _, source in ipairs({
    "public Thing a", "public number", "public number = 3", "public number a = 'x'", "public int a = 1.5",
    "public int a = 2147483648", "public bool a = 1", "public string a = 4", "public Entity a = 1",
    "public Vector3 a = Vector3(1, 2)", "public Vector3 a = Vector2(1, 2)", "public Vector2 a = Vector2(1, b)",
    "public number a = 1 + 2", "public bool a = true and false", "public string a = 'x' .. 'y'",
    "public number a public int a", "public number Update", "public int entity", "public int Game", "public int[][] a",
    "do public number a end", "function F() public number a end", "local t = { public number a }",
    "local public number a", "public enum() a", "public enum(A, A) a", "public enum(A, end) a", "public enum(A) a = B",
    "public Key a = Key.Nope", "public shiny(1) number a", "public range(2, 1) number a",
    "public range(0, 1) string a", "expose function F() end", "hidden public function F() end", "x = = 1",
    "repeat public number a until true", "if true then public number a end", "public number a = nil",
}) do
    Test.Case("a load error names its line: " .. source, function()
        local script = scene.run("Debug.Print('ran') --[[\n]] \n" .. source)
        expect.scriptError("Subject.lua:3:")
        Test.Equal({ script.isValid, Test.Output() }, { false, {} })
    end)
end

Test.Case("translation leaves strings, comments, members and line numbers alone", function()
    local script = scene.run("\239\187\191#!first line\n" .. [==[
        public -- größe
            number
            size =
            2; local t = { public = 1 }; t.public = t.public + 1
        text = "public number a" .. [[ e.p.x = 1 ]] --[=[ public Nope
        b ]=] local expose, hidden = 3, 4
        for _ = 1, 2 do while false do end end
        public int OnDeath = 5
        sum = t.public + expose + hidden
        function Start() error("here") end]==])
    expect.scriptError("Subject.lua:11:")
    expect.properties(script, { size = 2.0, text = "public number a e.p.x = 1 ", sum = 9, OnDeath = 5 })
end)

Test.Case("lines that end in a carriage return count once", function()
    scene.run("---@field a number\r\na = 2\r\npublic string b = [[\r\nx]]\r\nfunction Start() error(a .. b) end\r\n")
    expect.scriptError("Subject.lua:5:", "2.0x")
end)

Test.Case("range keeps the field's type and its saved value", function()
    local script = scene.run("public range(-1, 1) number lean = 0.5 public range(0, 9) int lives = 3", { lives = 7 })
    expect.properties(script, { lean = 0.5, lives = 7 })
end)

Test.Case("an exposed field is saved but closed to handles, and a hidden one is the reverse", function()
    local script = scene.run([[
        expose number secret = 1
        hidden public number tally = 2
        hidden public Vector3 unset
        public function Tell() return secret end]], { secret = 5, tally = 6 })
    expect.same(script:Tell(), 5.0)
    expect.raises(function() return script.secret end, "secret")
    expect.refusesWrite(script, "secret", 2)
    expect.same(script.tally, 2)
    script.tally = 3
    Test.Equal({ script.tally, script.unset }, { 3 })
end)

Test.Case("an annotation makes the next assignment a field", function()
    local rows = { { "number @ Top speed", "40 -- units", 40.0 }, { "number", "2 * 3", 6.0 },
        { "number", "math.pi", math.pi }, { "int", "-7", -7 }, { "boolean", "1", false }, { "bool", "true", true },
        { "string", [["a\n"]], "a\\n" }, { "string", "'a--b' -- c", "a--b" }, { "string", "nil", "" },
        { "Vector3", "{ 1, -2 }", Vector3(1, -2, 0) }, { "Vector2", "Vector2(3, 4)", Vector2(3, 4) },
        { "enum(A, B, C)", "2", 2 }, { "enum( A,B )", "B", 1 }, { "enum(A, B)", "Z", 0 }, { "Key", "Key.Q", Key.Q },
        { "Key", "44", Key.Space }, { "Texture", "nil", "" }, { "Entity", "nil" } }
    for _, row in ipairs(rows) do
        local script = scene.run(("  ---@field value %s\n\n-- why\nvalue = %s"):format(row[1], row[2]))
        expect.same(script.value, row[3], row[1] .. " = " .. row[2])
    end
    expect.same(scene.run("---@field value number\nvalue = 1", { value = 8 }).value, 8.0)
end)

Test.Case("an annotation without its assignment is zero, with a warning", function()
    local script = scene.run("---@field first number\n---@field second number\nsecond = 2\nfirst = 1")
    expect.properties(script, { first = 0.0, second = 2.0 })
    expect.loggedOnce("first")
end)

Test.Case("a mistaken annotation is skipped with a warning, and the script runs", function()
    for _, kind in ipairs({ "Thing", "number[]", "enum()" }) do
        expect.same(scene.run("---@field value " .. kind .. "\nvalue = 1", { value = 8 }).value, 1, kind)
        expect.mentions(table.concat(Test.Log()), "Subject.lua:1:")
    end
    expect.same(scene.run("---@field value number in metres\nvalue = 1").value, 1)
    expect.same(scene.run("text = [[\n---@field value number\n]]\nvalue = 1").value, 1)
end)

Test.Case("a UI component can be a field's type", function()
    local script = scene.run("public UIText label\nfunction HasLabel() return label ~= nil end")
    Test.Equal({ script.isValid, script.HasLabel() }, { true, false })
end)

Test.Case("an annotated field whose default is worked out gets all of it, or else the level's value", function()
    for source, expected in pairs({
        ["number\nvalue = 2 * 20"] = 40,
        ["number\nvalue = -(3)"] = -3,
        ["number\nvalue = math.pi"] = math.pi,
        ["string\nvalue = 'a' .. 'b'"] = "ab",
        ["Vector3\nvalue = Vector3(1, 2 + 3, 4)"] = Vector3(1, 5, 4),
        ["Vector2\nvalue = Vector2(1, 2) * 2"] = Vector2(2, 4),
    }) do
        scene.with()
        Test.Equal(scene.run("---@field value " .. source).value, expected)
        expect.mentions(Test.Log()[1], "Subject.lua:2", "'value' is calculated")
    end
    Test.Equal(scene.run("---@field value number\nvalue = 2 * 20", { value = 7 }).value, 7)
end)
