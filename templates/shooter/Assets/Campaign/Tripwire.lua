-- Goes on a sector, and sends a signal when the player first comes in. Enemies with the signal as a tag then attack.

public string signal = ""
public string message = ""

local arena = require("Shooter.lib.arena")
local campaign = require("Campaign.lib.campaign")

---@param visitor Entity
function OnEntityEnter(visitor)
    if visitor ~= arena.player or campaign.signals[signal] then return end
    campaign.signals[signal] = true
    if message ~= "" then Game.MessageBox.SetMessage(message) end
    for _, enemy in ipairs(Game.FindEntitiesWithTag(signal)) do arena.tell(enemy, "Alert") end
end
