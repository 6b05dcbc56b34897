-- Sends whoever comes in to another place. Goes on a sector or on an entity with a trigger.
--
-- Two may lead to each other: a traveller who arrives in one stays until they leave it and come back.

public Entity destination = nil -- The entity to arrive at. The traveller faces the same way as it does.
public bool isOn = true -- If off, it teleports nobody who enters.
public bool takesMonsters = false -- If on, it also teleports anything that has a Pathfinder.
public bool keepsFacing = false -- If on, the traveller keeps facing the same way.
public bool keepsSpeed = false -- If on, the traveller keeps moving on arrival.
public Vector4 flash = Vector4(1, 1, 1, 0.6) -- The colour that fills a player's view for a moment.
public SoundAsset sound = nil -- Plays at the destination.

local common = require("Parts.lib.common")

local ARRIVAL_FRAMES = 2 -- So long may it take for a place to hear that somebody has been put there.

--- Sends an entity to the destination, from wherever it is.
---@param traveller Entity
public function Send(traveller)
    if not destination then return Debug.LogWarning("A teleporter has no destination") end
    local there = destination.transform
    common.teleportedAt[traveller] = GameTime.frameCount
    traveller.transform.position = there.position
    if not keepsSpeed and traveller.hasRigidbody then traveller.rigidbody:Stop() end
    if not keepsFacing then
        traveller.transform:LookDirection(there.forward)
        if traveller.hasCamera then traveller.camera.yaw = math.deg(math.atan(there.forward.x, there.forward.z)) end
    end
    if traveller.isPlayer then common.forOwner(traveller, common.flash, flash) end
    common.play(sound, there.position)
end

--- Turns it on or off.
public function Toggle() isOn = not isOn end

---@param visitor Entity
local function receive(visitor)
    local hasJustArrived = GameTime.frameCount - (common.teleportedAt[visitor] or -math.huge) <= ARRIVAL_FRAMES
    if isOn and not hasJustArrived and (visitor.isPlayer or takesMonsters and visitor.hasPathfinder) then
        Send(visitor)
    end
end

OnEntityEnter, OnTriggerEnter = receive, receive
