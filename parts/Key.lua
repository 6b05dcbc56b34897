-- A key, which gives its taker a tag that a Door, a Lift, a Switch or an Exit can ask for. Goes on an entity with a
-- trigger.
--
-- Each kind of key has a tag of its own, listed in alcove.json. The first kind has the tag "key".
-- In a multiplayer game, it stays until every player has picked it up.

public string tag = "key" -- The tag that it gives. Type the same word in the Key field of what it unlocks.
public string message = "You found a key." -- Shown when it is picked up.
public SoundAsset sound = nil -- Plays when it is picked up.

local common = require("Parts.lib.common")

local size

--- Switching the entity off would stop this script too.
local function showIfWanted()
    local isWanted = false
    for _, player in ipairs(Game.GetPlayers()) do
        isWanted = isWanted or player.entity ~= nil and not player.entity:HasTag(tag)
    end
    size = size or entity.transform.scale
    entity.transform.scale = isWanted and size or Vector3()
    if entity.hasLight then entity.light.isActive = isWanted end
end

--- Gives the key to an entity, however far away that is.
---@param taker Entity
public function GiveTo(taker)
    if Game.maxPlayers > 1 and taker:HasTag(tag) then return end
    taker:AddTag(tag)
    common.forOwner(taker, common.say, message)
    common.forOwner(taker, common.play, sound)
    if Game.maxPlayers > 1 then showIfWanted() else entity:Destroy() end
end

function OnPlayerJoin()
    if Game.maxPlayers > 1 then showIfWanted() end
end

---@param visitor Entity
function OnTrigger(visitor)
    if visitor.isPlayer then GiveTo(visitor) end
end
