-- Goes on a sector tagged "door", and lets monsters open it.

local level = require("Doom.lib.level")
local triggers = require("Doom.lib.triggers")

---@param monster Entity
function OnPathfinderKnock(monster)
    if level.doors[sector] then triggers.try(level.doors[sector], monster) end
end
