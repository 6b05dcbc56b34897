-- Lets something be hurt, healed and killed. Goes on an entity, such as the player or a crate.
--
-- A player who dies goes back to where the level was last saved, or else to its start. While others are
-- playing, the game goes on, and only that player returns there. Anything else is removed.

public int health = 100 -- The current health.
public int maxHealth = 100 -- Healing stops at this value.
public number safeTime = 0 -- For how many seconds after a hit it cannot be hurt again.
public number deathTime = 1.5 -- The seconds from death to the restart or removal. If negative, neither happens.
public string deathSignal = "" -- A signal that is sent when it dies, for rules that wait for a Signal.
public string variable = "" -- A variable that follows the health, so a UIText can show it. Players share it.
public bool showsBar = true -- If on, a player's health is shown as a bar at the bottom of the screen.
public SoundAsset hurtSound = nil -- Plays for each hit that it survives.
public SoundAsset deathSound = nil -- Plays when it dies.

local common = require("Parts.lib.common")
local respawn = require("Parts.lib.respawn")
local saves = require("Parts.lib.saves")

local BAR_FROM, BAR_SIZE = Vector2(0.03, 0.93), Vector2(0.2, 0.025) -- As shares of the screen.
local RED = Vector4(0.8, 0.1, 0.08, 1)

local safeUntil, bar = 0, nil
local start ---@type Place? Where a player began this level.

---@param amount number
local function setHealth(amount)
    health = math.floor(mathT.Clamp(amount, 0, math.max(maxHealth, health)))
    if variable ~= "" then Game.SetVariable(variable, health) end
    if not bar then return end
    bar.uiTransform.anchorMax = BAR_FROM + Vector2(BAR_SIZE.x * math.min(health / maxHealth, 1), BAR_SIZE.y)
    bar.uiSprite.isActive = health > 0
end

--- The player may be one who persists, and so is in the level when it has started again.
---@param diedAlone boolean
local function tryAgain(diedAlone)
    setHealth(maxHealth)
    entity.playerController.isActive = true
    if diedAlone and common.isAlone() then return saves.retry() end
    respawn.put(entity, respawn.checkpoint() or start or respawn.placeOf(entity))
end

local function remove() entity:Destroy() end

--- Kills it, however much health it has.
public function Kill()
    if IsDead() then return end
    setHealth(0)
    common.play(deathSound, entity.transform.position)
    common.signal(deathSignal, entity)
    local isPlayer = entity.hasPlayerController
    if isPlayer then entity.playerController.isActive = false end
    if isPlayer and entity.hasRigidbody then entity.rigidbody:Stop() end
    if deathTime < 0 then return end
    if isPlayer then Invoke(tryAgain, deathTime, common.isAlone()) else Invoke(remove, deathTime) end
end

--- Takes health away. Hazards, crushers and weapons call this.
---@param amount number
public function Hurt(amount)
    if IsDead() or amount <= 0 or GameTime.time < safeUntil then return end
    safeUntil = GameTime.time + safeTime
    if entity.isPlayer then common.flash(Vector4(RED.x, RED.y, RED.z, 0.4)) end
    if health - amount < 1 then return Kill() end
    setHealth(health - amount)
    common.play(hurtSound, entity.transform.position)
end

--- Restores health. Returns false if there was none to restore.
---@param amount number
public function Heal(amount)
    if IsDead() or health >= maxHealth then return false end
    setHealth(health + amount)
    return true
end

--- Whether its health has run out.
public function IsDead() return health <= 0 end

local function noteStart()
    if entity.hasPlayerController then start = respawn.placeOf(entity) end
end

OnLevelLoaded = noteStart

function Start()
    noteStart()
    if showsBar and entity.isPlayer then
        local trough = common.box(BAR_FROM, BAR_FROM + BAR_SIZE, Vector4(0, 0, 0, 0.5))
        bar = common.box(BAR_FROM, BAR_FROM + BAR_SIZE, RED)
        trough.parent, bar.parent, bar.uiSprite.drawOrder = entity, entity, 1
    end
    setHealth(health)
end
