-- Goes on a sector whose ceiling starts at its floor. Tag the sector "door" to let enemies open it too.

public number height = 28
public number speed = 55
public number wait = 4 -- Seconds before it shuts again; 0 for never.
public string key = "" -- "Blue", "Yellow" or "Red", if it is locked.
public string signal = "" -- If this is set, the door opens for that signal alone.
public string hint = "" -- What a door that waits for a signal tells the player.
public bool isHidden = false -- On, nothing says that it can be opened.

local arena = require("Shooter.lib.arena")
local campaign = require("Campaign.lib.campaign")

local isOpen, shutsAt = false, 0

local function open()
    shutsAt = GameTime.time + wait
    if isOpen then return end
    isOpen = true
    sector:MoveCeilingTo(1, sector.floorHeight + height, speed)
    campaign.playIn(sector, "Sounds/DSDOROPN.wav")
end

local function lacksKey() return key ~= "" and arena.inventory[key .. "Key"] == 0 end

local function prompt()
    if isOpen or isHidden then return "" end
    if signal ~= "" then return hint end
    return lacksKey() and ("Needs the %s key"):format(key:lower()) or "[use]  Open"
end

local function use()
    if signal ~= "" or lacksKey() then Audio.Play2D("Sounds/DSNOWAY.wav") else open() end
end

function Start() campaign.usable[sector] = { prompt = prompt, use = use } end

function OnPathfinderKnock() open() end

function Update()
    if campaign.signals[signal] then
        open()
    elseif isOpen and wait > 0 and GameTime.time > shutsAt and sector:DistanceToSector(arena.player) > 12 then
        isOpen = false
        sector:MoveCeilingToFloor(1, speed, nil, SectorCollision.DontMove)
        campaign.playIn(sector, "Sounds/DSDORCLS.wav")
    end
end
