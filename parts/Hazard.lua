-- Hurts whoever is there, as lava, gas or spikes do. Goes on a sector or on an entity with a trigger.

public int damage = 10 -- The health that each hit takes away.
public range(0.02, 60) number interval = 0.7 -- The seconds between hits.
public bool isOn = true -- If off, it is harmless.
public bool onlyFloor = true -- If on, a sector hurts only those on its lowest floor, so a bridge is safe.
public bool hurtsMonsters = false -- If on, it hurts anything that can be hurt, and not only the player.
public string immunity = "" -- Entities with this tag are not hurt.
public string cause = "Floor" -- Passed to the victim's `Hurt` function, after the damage.

local common = require("Parts.lib.common")

local isInTrigger = {} -- Entity -> true

--- Turns it on or off.
public function Toggle() isOn = not isOn end

---@param victim Entity
local function strike(victim)
    local isExposed = (victim.isPlayer or hurtsMonsters) and not victim:HasTag(immunity)
    if isOn and isExposed then common.hurt(victim, damage, cause) end
end

local function strikeAll()
    for victim in pairs(isInTrigger) do strike(victim) end
    for _, victim in ipairs(sector and sector:GetEntities() or {}) do
        local feet = victim.transform.position
        if not onlyFloor or feet.y < sector:GetFloorHeightAt(feet) + 0.5 then strike(victim) end
    end
end

function Start() InvokeRepeating(strikeAll, interval, interval) end

---@param visitor Entity
function OnTriggerEnter(visitor)
    isInTrigger[visitor] = true
    strike(visitor)
end

---@param visitor Entity
function OnTriggerExit(visitor) isInTrigger[visitor] = nil end
