-- An enemy waits until it sees or hears the player, and then chases and attacks. Its Pathfinder finds the way, and has
-- its speed. Each kind is a prefab that sets these fields.

public int health = 30
public int damage = 8
public number reach = 220 -- It attacks from no further away.
public number rest = 1.6 -- About so many seconds pass between attacks.
public range(0, 1) number flinchChance = 0.7
public Entity missile = nil -- A prefab to throw. Without one, it shoots or bites.
public Entity drops = nil -- A prefab to leave behind.
public bool leavesBody = true

public FlipbookAsset walking = nil
public FlipbookAsset attacking = nil -- Its frames call Strike, and at last Recover.
public FlipbookAsset flinching = nil -- Its last frame calls Recover.
public FlipbookAsset dying = nil -- One of its frames calls Fall.
public SoundAsset alertSound = nil
public SoundAsset attackSound = nil
public SoundAsset painSound = nil
public SoundAsset deathSound = nil

local arena = require("Shooter.lib.arena")

local THINK_SECONDS = 0.25
local SIGHT = 320
local EARSHOT = 400 -- Further away, its cries would only take up voices.
local CLOSE = 24 -- This near, it notices what is behind it, and never misses.
local KNOCKBACK = 36 -- Units a second, for a blow that takes all the health that it has.

local state = "waiting" -- Or "chasing", "busy" or "dead".
local nextAttack = 0

---@param sound string?
local function cry(sound)
    if not sound or sound == "" or entity.transform:DistanceTo(arena.player) > EARSHOT then return end
    Audio.PlayAt(sound, entity.transform.position, 1, mathT.RandomF(0.92, 1.08))
end

---@param within number
local function seesPlayer(within)
    return entity.transform:DistanceTo(arena.player) < within and arena.inventory.Health > 0
        and Game.LineOfSight(arena.chestOf(entity), arena.player.camera:GetEyePosition())
end

local function noticesPlayer()
    if arena.heard[entity:GetSector()] and not arena.deaf[entity] then return true end
    local isAhead = mathT.Vector3Dot(entity.transform.forward, entity.transform:DirectionTo2D(arena.player)) > -0.2
    return seesPlayer(isAhead and SIGHT or CLOSE)
end

--- Stands still while a flipbook plays.
---@param flipbook string
local function perform(flipbook)
    state = "busy"
    entity.pathfinder:Stop()
    entity.flipbook:Play(flipbook, true)
end

function Recover()
    if state == "dead" then return end
    state = "chasing"
    entity.pathfinder:Resume()
    entity.flipbook:Play(walking)
end

--- Starts the chase.
public function Alert()
    if state ~= "waiting" then return end
    nextAttack = GameTime.time + mathT.RandomF(0.2, 0.8) * rest
    entity.pathfinder:SetTarget(arena.player)
    cry(alertSound)
    Recover()
end

function Strike()
    if state == "dead" then return end
    local player, from = arena.player, arena.chestOf(entity)
    entity.transform:LookAt(player.transform.position)
    cry(attackSound)
    if missile then
        local thrown = Game.CreateEntity(missile, from)
        thrown.transform:LookAt(arena.chestOf(player), false)
        return
    end
    -- A player who is far away, or on the move, is harder to hit.
    local distance = entity.transform:DistanceTo(player)
    local chance = 0.85 - distance / 400 - player.rigidbody.velocity.length / 300
    if seesPlayer(reach + 2) and (distance < CLOSE or mathT.RandomF() < math.max(chance, 0.15)) then
        arena.tell(player, "Hurt", damage, "Enemy", from)
    end
end

local function think()
    if state == "waiting" then
        if noticesPlayer() then Alert() end
        return
    end
    -- From far away, the player's last few steps make no difference to the route.
    entity.pathfinder.chaseStep = entity.transform:DistanceTo(arena.player) < SIGHT and THINK_SECONDS or 0.5
    if state == "chasing" and GameTime.time > nextAttack and seesPlayer(reach) then
        nextAttack = GameTime.time + mathT.RandomF(0.7, 1.5) * rest
        entity.transform:LookAt(arena.player.transform.position)
        perform(attacking)
    end
end

--- Leaves a body on the floor that nothing bumps into.
function Fall()
    entity.transform.position.y = entity.transform.position.y - entity.transform.relativeHeight
    entity:RemoveComponent(Component.Pathfinder)
    entity:RemoveComponent(Component.Rigidbody)
    entity:RemoveComponent(Component.Collider)
    if drops then Game.CreateEntity(drops, entity.transform.position + entity.transform.forward * 3) end
    if not leavesBody then entity:Destroy() end
end

---@param amount integer
---@param from Vector3?
public function Hurt(amount, _, from)
    if from and entity.hasRigidbody then
        local share = math.min(amount / math.max(health, 1), 1)
        entity.rigidbody:AddVelocity(entity.transform:DirectionTo2D(from) * -share * KNOCKBACK)
    end
    if state == "dead" then return end
    health = health - amount
    if health <= 0 then
        perform(dying)
        state = "dead"
        entity.rigidbody.gravityScale = 9.8
        cry(deathSound)
        CancelInvoke()
        return
    end
    Alert()
    if state == "chasing" and mathT.RandomF() < flinchChance then
        perform(flinching)
        cry(painSound)
    end
end

function Start()
    -- Each starts at a moment of its own, so that a crowd does not think all in one frame.
    InvokeRepeating(think, mathT.RandomF(THINK_SECONDS), THINK_SECONDS)
end
