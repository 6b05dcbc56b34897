-- Goes on a sector. Its floor carries the player up, and comes back down once the player has stepped off.

public number top = 32
public number speed = 30
public string signal = "" -- If this is set, the lift has no power until then.

local arena = require("Shooter.lib.arena")
local campaign = require("Campaign.lib.campaign")

local PAUSE = 0.7 -- Seconds for the player to get on or off.

local bottom, goal, waited = 0, 0, 0

local function hasPower() return signal == "" or campaign.signals[signal] end

function Start() bottom, goal = sector.floorHeight, sector.floorHeight end

---@param visitor Entity
function OnEntityEnter(visitor)
    if visitor == arena.player and not hasPower() then Game.MessageBox.SetMessage("The lift has no power.") end
end

function Update()
    local wanted = hasPower() and arena.player:GetSector() == sector and top or bottom
    waited = wanted ~= goal and not sector:IsMoving(1) and waited + GameTime.deltaTime or 0
    if waited < PAUSE then return end
    goal = wanted
    sector:MoveFloorTo(1, goal, speed, SectorCollision.DontMove)
    campaign.playIn(sector, "Sounds/DSPSTART.wav")
    Invoke(campaign.playIn, (top - bottom) / speed, sector, "Sounds/DSPSTOP.wav")
end
