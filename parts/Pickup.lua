-- Something to collect, which heals its taker or counts in a variable. Goes on an entity with a trigger.

public string variable = "" -- The name of a number variable to add to, in the level or the project.
public number amount = 1 -- How much it adds to that variable.
public int heals = 0 -- The health that it restores. A player with full health leaves it lying.
public string signal = "" -- A signal that is sent when it is picked up, for rules that wait for a Signal.
public number returnsAfter = 0 -- The seconds until it reappears. With 0 it never does.
public string message = "You picked something up." -- Shown when it is picked up.
public SoundAsset sound = nil -- Plays when it is picked up.

local common = require("Parts.lib.common")

local isThere, size = true, nil

---@param shouldBeThere boolean
local function show(shouldBeThere)
    isThere, size = shouldBeThere, size or entity.transform.scale
    entity.transform.scale = isThere and size or Vector3() -- Switching the entity off would stop this script too.
    if entity.hasLight then entity.light.isActive = isThere end
end

--- Gives it to an entity at any distance, unless it would only heal one whose health is full.
---@param taker Entity
public function GiveTo(taker)
    if not isThere then return end
    if heals > 0 and not (taker:Declares("Heal") and taker:Call("Heal", heals)) then return end
    show(false)
    if variable ~= "" then Game.SetVariable(variable, Game.GetVariable(variable) + amount) end
    common.forOwner(taker, common.say, message)
    common.forOwner(taker, common.play, sound)
    common.signal(signal, taker)
    if returnsAfter > 0 then Invoke(show, returnsAfter, true) else entity:Destroy() end
end

---@param visitor Entity
function OnTrigger(visitor)
    if common.isLivingPlayer(visitor) then GiveTo(visitor) end
end
