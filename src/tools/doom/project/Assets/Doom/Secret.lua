-- Goes on a sector that counts as a secret.

local level = require("Doom.lib.level")

local isFound = false

---@param visitor Entity
function OnEntityEnter(visitor)
    if isFound or visitor ~= level.player then return end
    isFound = true
    level.secrets.found = level.secrets.found + 1
    Game.MessageBox.SetMessage(("A secret! That is %d of %d."):format(level.secrets.found, level.secrets.count))
end

function Start()
    level.secrets.count = level.secrets.count + 1
    -- The player may begin here, and then never enters.
    level.after(0, function()
        if sector:ContainsEntity(level.player) then OnEntityEnter(level.player) end
    end)
end
