-- Sets triggers off: by walking over a wall, using it or shooting it, or by the deaths of bosses.

local actions = require("Doom.lib.actions")
local arena = require("Shooter.lib.arena")
local heights = require("Doom.lib.heights")
local level = require("Doom.lib.level")

local triggers = {}

local REACH = 16
local SWITCH_SECONDS = 1
local DEADLY = 10000

---@param trigger table
---@param traveller Entity
local function teleport(trigger, traveller)
    local pad = trigger.destination.transform
    local place, facing = pad.position, pad.forward
    place.y = Game.GetSectorAt(place).floorHeight
    -- The player kills whatever stands there; a monster waits until the way is clear.
    for _, other in ipairs(Game.OverlapSphere(place + Vector3(0, 4, 0), 4)) do
        if other ~= traveller and other.hasRigidbody then
            if traveller ~= level.player then return false end
            arena.tell(other, "Hurt", DEADLY)
        end
    end
    level.play("DSTELEPT", traveller.transform.position)
    level.play("DSTELEPT", place)
    traveller.transform.position = place
    traveller.transform.rotation = pad.rotation
    if traveller.hasRigidbody then traveller.rigidbody:Stop() end
    if traveller.hasCamera then traveller.camera.yaw = math.deg(math.atan(facing.x, facing.z)) end
    return true
end

--- Does what the trigger says, whoever asks and however often. False if nothing came of it.
---@param trigger table
---@param by Entity?
function triggers.fire(trigger, by)
    if trigger.action == "Teleport" then return by ~= nil and teleport(trigger, by) end
    if trigger.action == "Exit" then
        level.exitTo(trigger.nextLevel)
        return true
    end
    local action = actions[trigger.action] or error(("there is no action '%s'"):format(trigger.action))
    local rooms = trigger.tag ~= "" and Game.FindSectorsWithTag(trigger.tag)
        or { trigger.wall and Game.GetSector(trigger.wall.backSector) or trigger.sector }
    local didAnything = false
    for _, room in ipairs(rooms) do didAnything = action(room, trigger, by) or didAnything end
    return didAnything
end

--- Changes a picture named SW1... for SW2..., or back. False if the wall has none.
---@param wall Wall
local function flipSwitch(wall)
    for _, slot in ipairs({ "topTexture", "middleTexture", "bottomTexture" }) do
        local other, count = wall[slot]:gsub("/SW[12]", { ["/SW1"] = "/SW2", ["/SW2"] = "/SW1" })
        if count > 0 then
            wall[slot] = other
            level.play("DSSWTCHN", Vector3(wall.start.x, level.player.transform.position.y, wall.start.y))
            return true
        end
    end
    return false
end

--- Fires the trigger if it is for this entity, is not spent and is not locked.
---@param trigger table
---@param by Entity
function triggers.try(trigger, by)
    local isPlayer = by == level.player
    if trigger.isSpent or trigger.who == (isPlayer and "Monsters" or "Player") then return false end
    if trigger.key ~= "" and not (isPlayer and arena.inventory[trigger.key .. "Key"] > 0) then
        if isPlayer then
            Game.MessageBox.SetMessage(("You need the %s key."):format(trigger.key:lower()))
            level.play("DSOOF")
        end
        return false
    end
    local didAnything = triggers.fire(trigger, by)
    -- As in Doom, a switch can be tried again until it works, and a line to walk over cannot.
    trigger.isSpent = not trigger.repeats and (didAnything or trigger.when == "Walk")
    local isSwitch = trigger.when ~= "Walk" and (trigger.action ~= "Door" or trigger.tag ~= "")
    if didAnything and isSwitch and flipSwitch(trigger.wall) and trigger.repeats then
        trigger.isSpent = true
        level.after(SWITCH_SECONDS, function()
            trigger.isSpent = false
            flipSwitch(trigger.wall)
        end)
    end
    return didAnything
end

---@param wall Wall
---@param point Vector3
local function isInFront(wall, point)
    return mathT.Vector2Dot(Vector2(point.x, point.z) - wall.start, wall.normal) >= 0
end

--- Tries the wall's triggers of one kind. False if it has none.
---@param wall Wall
---@param when string
---@param by Entity
---@param from Vector3 Switches, doors and teleporters work only from the front.
local function tryWall(wall, when, by, from)
    local hasAny = false
    for _, trigger in ipairs(level.triggers[wall] or {}) do
        if trigger.when == when and not trigger.isSpent then
            hasAny = true
            local needsFront = when == "Use" or trigger.action == "Teleport"
            if not needsFront or isInFront(wall, from) then triggers.try(trigger, by) end
        end
    end
    return hasAny
end

---@param walker Entity
---@param from Vector3
---@param to Vector3
function triggers.walk(walker, from, to)
    for _, wall in ipairs(Game.GetWallsCrossed(from, to)) do
        tryWall(wall, "Walk", walker, from)
        if walker.transform.position ~= to then return end -- It was teleported.
    end
end

---@param wall Wall
local function isShut(wall)
    local front, back = Game.GetSector(wall.frontSector), Game.GetSector(wall.backSector)
    if not front or not back then return true end
    local lintel = math.min(heights.Ceiling(front), heights.Ceiling(back))
    return lintel <= math.max(heights.Floor(front), heights.Floor(back))
end

--- Uses the nearest switch or door ahead, at any height.
---@param user Entity
---@param yaw number
function triggers.use(user, yaw)
    local from = user.transform.position
    local ahead = Vector3(math.sin(math.rad(yaw)), 0, math.cos(math.rad(yaw)))
    for _, wall in ipairs(Game.GetWallsCrossed(from, from + ahead * REACH)) do
        if tryWall(wall, "Use", user, from) then return end
        if isShut(wall) then return level.play("DSNOWAY") end
    end
end

--- For a bullet that went from one point and hit something at the other.
---@param shooter Entity
---@param from Vector3
---@param to Vector3
function triggers.shoot(shooter, from, to)
    for _, wall in ipairs(Game.GetWallsCrossed(from, to + (to - from).normalized * 0.1)) do
        tryWall(wall, "Shoot", shooter, from)
    end
end

--- A boss is dead once it is destroyed, or no longer solid.
function triggers.watchBosses()
    for _, trigger in ipairs(level.bosses) do
        local isAnyAlive = false
        for _, boss in ipairs(Game.FindEntities(trigger.boss)) do
            isAnyAlive = isAnyAlive or boss.hasCollider and boss.collider.isActive and not boss.collider.isTrigger
        end
        if trigger.wasAnyAlive and not isAnyAlive then triggers.fire(trigger) end
        trigger.wasAnyAlive = isAnyAlive
    end
end

return triggers
