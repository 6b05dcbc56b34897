-- Goes on a sector, and saves the game when the player first comes in.

local arena = require("Shooter.lib.arena")
local campaign = require("Campaign.lib.campaign")

local signal = "checkpoint " .. sector.id

---@param visitor Entity
function OnEntityEnter(visitor)
    if visitor ~= arena.player or campaign.signals[signal] or arena.inventory.Health <= 0 then return end
    campaign.signals[signal] = true
    campaign.save()
    Game.MessageBox.SetMessage("Checkpoint", Vector3(130, 220, 255))
end
