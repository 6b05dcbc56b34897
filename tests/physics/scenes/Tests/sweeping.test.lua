local scene = require("scene")
local at, coasting, start, strip, thing = scene.at, scene.coasting, scene.start, scene.strip, scene.thing

local function forEachBullet(name, case)
    Test.Case(name, function()
        for _, shape in ipairs(scene.shapes) do
            for _, speed in ipairs({ 900, 1e5, 1e9, 1e30 }) do
                case(function(place, x, y, z, script)
                    local body = coasting(x * speed, y * speed, z * speed)
                    return thing({ shape = shape, width = 2, height = 2, at = place, body = body, script = script })
                end, shape .. " at " .. speed, shape)
            end
        end
    end)
end

forEachBullet("no speed passes a thin wall", function(bullet, note)
    local shot = start({ strip(0, 100), strip(100.25, 200) }, bullet({ 0, 10, 10 }, 0, 0, 1))
    Test.Step(20)
    Test.Near(at(shot), Vector3(0, 10, 99), 0.05, note)
end)

forEachBullet("no speed passes a thin shut door", function(bullet, note)
    local shot = start({ strip(0, 100), strip(100, 100.25, { 0, 0.01 }), strip(100.25, 200) },
        bullet({ 0, 10, 10 }, 0, 0, 1))
    Test.Step(20)
    Test.Near(at(shot).z, 99, 0.05, note)
end)

forEachBullet("no speed passes a slab from above or below", function(bullet, note)
    local up, down = start({ strip(0, 100, { 0, 50 }, { 50.25, 200 }) },
        bullet({ 0, 0, 20 }, 0, 1, 0), bullet({ 0, 150, 60 }, 0, -1, 0))
    Test.Step(20)
    Test.Near(at(up).y, 48, 0.05, note)
    Test.Near(at(down).y, 50.25, 0.05, note)
end)

forEachBullet("no speed passes a floor aslant", function(bullet, note)
    local shot = start({ strip(0, 300, { 0, 50 }, { 50.25, 200 }) }, bullet({ 0, 150, 10 }, 0, -1, 1))
    Test.Step(30)
    Test.Near(at(shot), Vector3(0, 50.25, 299), 0.05, note)
end)

forEachBullet("no speed passes a body", function(bullet, note, shape)
    local shot = start(scene.field(), bullet({ 0, 10, 0 }, 0, 0, 1, "Witness"),
        thing({ name = "Post", shape = shape, width = 2, height = 2, at = { 0, 10, 100 } }))
    Test.Step(20)
    Test.Near(at(shot).z, 98, 0.05, note)
    Test.Equal(Test.Output(), { "hit Post" }, note)
end)

forEachBullet("two bodies that meet head on do not swap places", function(bullet, note)
    local a, b = start(scene.field(), bullet({ 0, 10, 0 }, 0, 0, 1), bullet({ 0, 10, 100 }, 0, 0, -1))
    Test.Step(20)
    scene.within(at(b).z - at(a).z, 1.95, 2.05, note)
end)

forEachBullet("no speed skips a trigger on a slanted path", function(bullet, note, shape)
    start({ strip(0, 400, { 0, 400 }) }, bullet({ 0, 10, 10 }, 0, 1, 1, "Witness"),
        thing({ name = "Wire", shape = shape, width = 2, height = 2, at = { 0, 110, 110 }, trigger = true }))
    Test.Step(30)
    Test.Equal(Test.Output(), { "in Wire", "out Wire" }, note)
end)

Test.Case("a trigger crossed within a frame gets its enter then, and its exit in the next", function()
    for _, movingIsTrigger in ipairs({ false, true }) do
        start(scene.field(),
            thing({ at = { 0, 10, 0 }, body = coasting(0, 0, 12000), trigger = movingIsTrigger, script = "Witness" }),
            thing({ name = "Gate", at = { 0, 10, 100 }, trigger = not movingIsTrigger }))
        Test.Step()
        Test.Equal(Test.Output(), { "in Gate" })
        Test.Step()
        Test.Equal(Test.Output(), { "out Gate" })
    end
end)

Test.Case("a trigger behind a wall is not reached", function()
    start({ strip(0, 100), strip(101, 200) },
        thing({ at = { 0, 0, 10 }, body = coasting(0, 0, 1e5), script = "Witness" }),
        thing({ name = "Vault", at = { 0, 0, 120 }, trigger = true }))
    Test.Step(3)
    Test.Equal(Test.Output(), {})
end)

Test.Case("a teleport meets nothing on the way", function()
    local ball = start({ strip(0, 100), strip(110, 200) }, thing({ at = { 0, 0, 10 }, body = {}, script = "Witness" }),
        thing({ name = "Gate", at = { 0, 0, 40 }, trigger = true }), thing({ name = "Post", at = { 0, 0, 70 } }))
    Test.Step(2)
    ball.transform.position = Vector3(0, 0, 150)
    Test.Step(2)
    Test.Near(at(ball), Vector3(0, 0, 150))
    Test.Equal(Test.Output(), {})
end)

Test.Case("every collider of a compound meets walls", function()
    local nose = { type = "Collider", shape = "Box", scale = { 2, 2, 2 }, offset = { 0, 4, 20 } }
    local ship = start({ strip(0, 100) }, thing({ at = { 0, 0, 10 }, body = coasting(0, 0, 5000), extra = { nose } }))
    Test.Step(5)
    Test.Near(at(ship).z, 79, 0.05)
end)

Test.Case("resting bodies report their contacts in every frame", function()
    local top = start(scene.field(),
        thing({ shape = "Box", at = { 0, 20, 0 }, body = {}, script = "Witness" }),
        scene.crate({ 0, 0, 0 }, 20, 10, {}),
        thing({ name = "Zone", width = 90, at = { 0, 0, 0 }, trigger = true }))
    Test.Step(120)
    Test.Equal(Test.Output(), { "in Zone", "hit Crate" })
    Global.touching, Global.overlapping = 0, 0
    Test.Step(500)
    Test.Equal({ Global.touching, Global.overlapping, Test.Output() }, { 500, 500, {} })
    Test.Near(at(top).y, 10, 0.01)
end)

Test.Case("a number that is not finite is an error at its line, and changes nothing", function()
    local ball = start(scene.field(), thing({ at = { 1, 0, 2 }, body = {} }))
    local writes = {
        function(bad) ball.transform.position = Vector3(bad, 0, 0) end,
        function(bad) ball.transform:AddPosition(Vector3(0, 0, bad)) end,
        function(bad) ball.transform.scale = Vector3(1, bad, 1) end,
        function(bad) ball.rigidbody.velocity = Vector3(0, bad, 0) end,
        function(bad) ball.rigidbody:AddVelocity(Vector3(bad, 0, 0)) end,
        function(bad) ball.rigidbody:AddImpulse(Vector3(bad, 0, 0)) end,
        function(bad) ball.collider.scale = Vector3(bad, 1, 1) end,
        function(bad) ball.collider.offset = Vector3(bad, 1, 1) end,
    }
    for index, write in ipairs(writes) do
        for _, bad in ipairs({ 0 / 0, math.huge, -math.huge, 1e300 }) do
            local worked, message = pcall(write, bad)
            Test.Equal(worked, false, "write " .. index)
            Test.Equal(message:find("sweeping%.test%.lua:%d+:") ~= nil, true, message)
        end
    end
    Test.Step()
    Test.Near(at(ball), Vector3(1, 0, 2), 0)
    Test.Near(ball.rigidbody.velocity, Vector3(0, 0, 0), 0)
    Test.Near(ball.collider.scale, Vector3(4, 16, 8), 0)
end)

Test.Case("NaN written to one axis stops the script at that line", function()
    Test.File("Scripts/Spoiler.lua", "function Update()\n    entity.transform.position.y = 0 / 0\nend")
    local ball = start(scene.field(), thing({ at = { 1, 0, 2 }, body = {}, script = "Spoiler" }))
    Test.Step()
    Test.Equal(Test.Errors()[1]:match("Spoiler%.lua:(%d+):"), "2")
    Test.Near(at(ball), Vector3(1, 0, 2), 0)
end)

forEachBullet("no speed passes a sloping slab sideways", function(bullet, note)
    local sectors = { strip(0, 50, { 0, 49.9 }, { 50, 400 }), strip(50, 150, { 0, 49.9, 0.9 }, { 50, 400, 0.9 }) }
    local shot = start(sectors, bullet({ 0, 50, 10 }, 0, 0, 1))
    Test.Step(20)
    Test.Near(at(shot), Vector3(0, 50 + 99 * 0.9, 149), 0.05, note)
end)
