-- Makes a room's light flicker, strobe, glow or burn. Goes on a sector.
--
-- For a lamp, use the `effect` of its Light.

public enum(Flicker, Strobe, Glow, Fire) effect = Flicker -- How the light changes. Fire jumps among four levels.
public range(0, 1) number depth = 0.7 -- How much of the light is lost at its dimmest, from 0 to 1.
public bool matchesNeighbor = false -- If on, it dims to the light of the darkest adjoining room, and ignores Depth.
public range(0.01, 60) number brightTime = 1 -- How many seconds it stays bright. For Flicker, this is the longest.
public range(0.01, 60) number dimTime = 0.25 -- How many seconds it stays dim. For Fire, how long each level lasts.
public bool isSmooth = false -- If on, it fades between levels instead of jumping. Glow always fades.
public bool isInStep = false -- If on, it keeps time with other lights that have the same settings.
public bool isOn = true -- If off, the light is steady.

local common = require("Parts.lib.common")

local FLICKER, GLOW, FIRE = 0, 2, 3 -- An enum's value is its option's position, from 0.

local bright -- The sector's own light.

--- Starts the effect.
public function TurnOn() isOn = true end

--- Stops the effect, and restores the room's light.
public function TurnOff() isOn = false end

--- Turns it on or off.
public function Toggle() isOn = not isOn end

local function dimmest()
    if not matchesNeighbor then return bright * (1 - depth) end
    local darkest = bright
    for _, room in ipairs(common.neighborsOf(sector)) do
        local light = room.light
        if light.x + light.y + light.z < darkest.x + darkest.y + darkest.z then darkest = light end
    end
    return darkest
end

--- How bright it is next, from 0 to 1, and for how many seconds.
---@param isBright boolean
local function nextLevel(isBright)
    if effect == FIRE then return mathT.Random(1, 4) / 4, dimTime end
    local seconds = isBright and brightTime or dimTime
    return isBright and 1 or 0, effect == FLICKER and mathT.RandomF(0.01, seconds) or seconds
end

local function run()
    local dim, isBright = dimmest(), false
    Wait(isInStep and 0 or mathT.RandomF(0, dimTime))
    while true do
        if not isOn then
            sector.light = bright
            WaitUntil(function() return isOn end)
        end
        local level, seconds = nextLevel(isBright)
        local light = dim + (bright - dim) * level
        if effect == GLOW or isSmooth then sector:FadeLight(light, seconds) else sector.light = light end
        isBright = not isBright
        Wait(seconds)
    end
end

function Start()
    bright = sector.light
    StartCoroutine(run)
end
