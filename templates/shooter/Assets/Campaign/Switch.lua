-- Goes on the sector in front of a wall. Using the wall sends a signal.

public Wall wall = nil
public string signal = ""
public Texture pressed = nil -- The wall's picture afterwards.
public string message = ""
public Vector3 light = Vector3(120, 255, 140) -- The sector's light afterwards.

local campaign = require("Campaign.lib.campaign")

local function use()
    campaign.signals[signal] = true
    campaign.playIn(sector, "Sounds/DSSWTCHN.wav")
    Game.MessageBox.SetMessage(message)
end

function Start() campaign.usable[wall] = { prompt = function() return "[use]  Press" end, use = use } end

-- The signal is watched for, because a saved game may have sent it.
function Update()
    if not campaign.signals[signal] or not campaign.usable[wall] then return end
    campaign.usable[wall] = nil
    wall.topTexture = pressed
    sector:FadeLight(light, 0.3)
end
