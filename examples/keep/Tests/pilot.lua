-- Plays as a person would, by keys and mouse. It steers by where the player is, so it outlasts changes of speed.

local pilot = {}

local PATIENCE = 900 -- Frames.

---@return Vector3 feet
function pilot.position()
    return Game.FindEntity("Player").transform.position
end

---@param what string For the message if it never happens.
---@param hasHappened fun(): boolean Asked before every frame.
function pilot.waitUntil(what, hasHappened)
    for _ = 1, PATIENCE do
        if hasHappened() then return end
        Test.Step()
    end
    error(("gave up waiting until %s; the player is at %s"):format(what, pilot.position()))
end

---@param waypoints number[][] Each is { x, z }.
function pilot.walk(waypoints)
    local player = Game.FindEntity("Player")
    Test.Hold(Key.W)
    for _, point in ipairs(waypoints) do
        pilot.waitUntil(("the player reaches %d, %d"):format(point[1], point[2]), function()
            local way = Vector2(point[1] - pilot.position().x, point[2] - pilot.position().z)
            if way.length < 3 then return true end
            local turnLeft = mathT.DeltaAngle(player.camera.yaw, math.deg(math.atan(way.x, way.y)))
            Test.Look(-turnLeft / player.playerController.sensitivityX, 0)
            return false
        end)
    end
    Test.Release(Key.W)
end

---@param height number Where the lift is to take the player.
function pilot.rideTo(height)
    pilot.waitUntil("the lift arrives", function() return math.abs(pilot.position().y - height) < 0.01 end)
end

return pilot
