-- Goes on a sector that counts as a secret.

local arena = require("Shooter.lib.arena")
local campaign = require("Campaign.lib.campaign")

local signal = "secret " .. sector.id

function Start() table.insert(campaign.secrets, signal) end

---@param visitor Entity
function OnEntityEnter(visitor)
    if visitor ~= arena.player or campaign.signals[signal] then return end
    campaign.signals[signal] = true
    Audio.Play2D("Sounds/DSGETPOW.wav")
    Game.MessageBox.SetMessage("You found a secret!", Vector3(255, 200, 80))
end
