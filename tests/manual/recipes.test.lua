local function load(level)
    Test.Load(level)
    Test.Step(2)
    return Game.FindEntity("Player")
end

local function walk(key, frames)
    Test.Hold(key)
    Test.Step(frames)
    Test.Release(key)
end

local function press(key)
    Test.Press(key)
    Test.Step(2)
end

Test.Case("the title screen starts the first level", function()
    load("Title")
    Test.Equal(require("Parts.lib.menu").current().title, "THE TOMB")
    press(Key.Enter)
    Test.Step(60)
    Test.Equal(Game.levelName, "Lock")
end)

Test.Case("the door opens only after the key is taken", function()
    local player = load("Lock")
    press(Key.E)
    Test.Equal(Game.MessageBox.GetMessages(), { "It is locked." })
    walk(Key.S, 70)
    walk(Key.W, 180)
    assert(player.transform.position.z < 64)
    press(Key.E)
    walk(Key.W, 180)
    assert(player.transform.position.z > 72)
end)

Test.Case("the radio is offered, and answers the use key", function()
    load("Radio")
    assert(Game.FindEntitiesWith(Component.UIText)[1].uiText.text:find("Use"))
    press(Key.E)
    Test.Equal(Game.MessageBox.GetMessages(), { "Only static." })
end)

Test.Case("the ramp leads up to the higher floor", function()
    local player = load("Ramp")
    walk(Key.W, 240)
    Test.Near(player.transform.position.y, 16)
end)

Test.Case("the guard walks to each stop in turn", function()
    load("Watch")
    local guard = Game.FindEntity("Guard").transform
    for _, stop in ipairs({ 1, 2, 1 }) do
        local function isThere() return guard:DistanceTo(Game.GetEntity(stop)) < 12 end
        for _ = 1, 400 do
            if isThere() then break end
            Test.Step()
        end
        assert(isThere())
    end
end)

Test.Case("the cutscene takes the view and the controls, and gives them back", function()
    local player = require("room")({ bay = { file = "Cutscene.lua" } })
    local shot = Game.CreateEntity(nil, Vector3(8, 12, 8))
    shot:AddComponent(Component.Camera)
    Game.FindSector("Bay"):SetField("shot", shot)
    Test.Hold(Key.W)
    Test.Step(150)
    Test.Equal({ shot.camera.isActive, player.camera.isActive }, { true, false })
    Test.Near(player.transform.position.z, 40, 2)
    Test.Step(150)
    Test.Equal({ shot.camera.isActive, player.camera.isActive }, { false, true })
    Test.Near(shot.camera.yaw, 90)
    assert(player.transform.position.z > 60)
end)

Test.Case("the lamp lights its end of the cellar", function()
    load("Cellar")
    assert(Game.GetLightAt(Vector3(64, 12, 96)).x > 120)
    Test.Equal(Game.GetLightAt(Vector3(8, 12, 8)), Vector3(30, 30, 45))
end)

Test.Case("a second player starts at the spawn point, and can be seen", function()
    load("Coop")
    local guest = Test.AddPlayer()
    Test.Step(2)
    Test.Near(guest.entity.transform.position, Vector3(96, 0, 16))
    assert(guest.entity.hasSprite)
end)
