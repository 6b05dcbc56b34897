-- Plays as a person would: it looks at the game, and acts by keys and mouse alone.

local pilot = {}

local PATIENCE = 90 * 60 -- Frames.

---@return Entity
function pilot.body() return Game.FindEntity("Player") end

---@param what string For the message if it never happens.
---@param hasHappened fun(): boolean? Asked before every frame.
function pilot.waitUntil(what, hasHappened)
    for _ = 1, PATIENCE do
        if hasHappened() then return end
        Test.Step()
    end
    error(("gave up waiting until %s in %s, at %s"):format(what, Game.levelName, pilot.body().transform.position))
end

---@param name string
function pilot.waitForLevel(name) pilot.waitUntil(name .. " starts", function() return Game.levelName == name end) end

---@param key Key
function pilot.press(key)
    Test.Press(key)
    Test.Step(2)
end

--- Goes down the menu to a row, and chooses it.
---@param label string
function pilot.choose(label)
    for _ = 1, 10 do
        local page, chosen = require("Parts.lib.menu").current()
        if page and page[chosen].label == label then return pilot.press(Key.Enter) end
        pilot.press(Key.Down)
    end
    error(("no menu has the row '%s'"):format(label))
end

---@param point Vector3
function pilot.lookAt(point)
    local player = pilot.body()
    local way = point - player.camera:GetEyePosition()
    local left = mathT.DeltaAngle(player.camera.yaw, math.deg(math.atan(way.x, way.z)))
    local up = math.deg(math.atan(way.y, mathT.Hypot(way.x, way.z))) - player.camera.pitch
    Test.Look(-left / player.playerController.sensitivityX, -up / player.playerController.sensitivityY)
end

--- Looks at an entity, and presses the use key.
---@param name string
function pilot.use(name)
    local thing = Game.FindEntity(name)
    pilot.lookAt(thing.transform.position + Vector3(0, 2, 0))
    Test.Step(2)
    Test.Equal(pilot.body().playerController.useTarget, thing, name .. " is within reach")
    pilot.press(Key.E)
end

--- Reads a note, and puts it down.
---@param name string
---@return string text What was on the screen.
function pilot.read(name)
    pilot.use(name)
    local texts = Game.FindEntitiesWith(Component.UIText)
    local page, shown = texts[#texts], texts[#texts].uiText.text
    Test.Equal(shown, Game.FindEntity(name):GetField("text"))
    local area = page.uiTransform
    assert(page.uiText:GetSize().y <= (area.anchorMax.y - area.anchorMin.y) * UI.size.y, name .. " is too long")
    pilot.press(Key.E)
    return shown
end

--- Walks from point to point, and tries each door that is in the way. Another level ends the walk.
---@param waypoints number[][] Each is { x, z }.
function pilot.walk(waypoints)
    local level = Game.levelName
    Test.Hold(Key.W)
    for _, point in ipairs(waypoints) do
        pilot.waitUntil(("the player reaches %d, %d"):format(point[1], point[2]), function()
            if Game.levelName ~= level then return true end
            local player = pilot.body()
            assert(not player:Call("IsDead"), "the pilot was caught")
            local eye = player.camera:GetEyePosition()
            local goal = Vector3(point[1], eye.y, point[2])
            pilot.lookAt(goal)
            if player.rigidbody.velocity.length < 2 and GameTime.frameCount % 10 == 0 then Test.Press(Key.E) end
            return (goal - eye).length < 3
        end)
    end
    Test.Release(Key.W)
    Test.Step(10)
end

---@param waypoints number[][]
function pilot.run(waypoints)
    Test.Hold(Key.LShift)
    pilot.walk(waypoints)
    Test.Release(Key.LShift)
end

return pilot
