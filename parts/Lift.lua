-- A floor that carries whoever steps on it to its other end, and comes when it is used. Goes on a sector.

public number distance = 0 -- How far it rises, or sinks if negative. With 0 it goes to the farthest adjoining floor.
public range(1, 1000) number speed = 40 -- How fast it moves, in units per second.
public number wait = 3 -- The seconds before it returns to its starting position. With 0 it never returns.
public bool isAutomatic = true -- If on, it starts when the player steps on, and waits for them to step off.
public number boardingTime = 0.7 -- The seconds between stepping on and starting to move.
public bool repeats = false -- If on, it goes up and down by itself until it is stopped.
public range(1, 16) int storey = 1 -- Which storey of the sector is the lift. The lowest is 1.

public string key = "" -- The tag that the player must have, which a Key part gives. If it is empty, no key is needed.
public bool isLocked = false -- If on, the player cannot operate it, but switches and rules still can.
public string lockedMessage = "It does not move." -- Shown when the player cannot operate it.

public SoundAsset startSound = nil -- Plays when it starts to move.
public SoundAsset stopSound = nil -- Plays when it stops.
public SoundAsset lockedSound = nil -- Plays when the player cannot operate it.

local common = require("Parts.lib.common")

local home, away, goal -- Heights: where it starts, its other end, and the one that it is bound for.
local rested, isStopped = 0, false
local riders = {} -- Entity -> true
local isBoarding = false

local function farthestFloor()
    local farthest, ceiling = home, sector:GetFloor(storey).ceilingHeight
    for _, room in ipairs(common.neighborsOf(sector)) do
        local floor = room.floorHeight
        if floor < ceiling and math.abs(floor - home) > math.abs(farthest - home) then farthest = floor end
    end
    return farthest
end

--- Finds its ends. A rule may move it before its own Start, so both call this.
local function prepare()
    if home then return end
    home = sector:GetFloor(storey).floorHeight
    away, goal = distance ~= 0 and home + distance or farthestFloor(), home
    if away == home then Debug.LogWarning("The lift in sector", sector.id, "has nowhere to go: give it a distance") end
end

---@param height number
local function goTo(height)
    rested = 0
    if height == goal and not isStopped then return end
    goal, isStopped, isBoarding = height, false, false
    sector:MoveFloorTo(storey, goal, speed, SectorCollision.Stop)
    common.play(startSound, common.middleOf(sector))
end

--- Sends it to the top, even if it is locked.
public function Raise()
    prepare()
    goTo(math.max(home, away))
end

--- Sends it to the bottom, even if it is locked.
public function Lower()
    prepare()
    goTo(math.min(home, away))
end

--- Sends it to its other end, or reverses it if it is moving.
public function Toggle()
    prepare()
    goTo(goal == home and away or home)
end

--- Stops it where it is, until it is told to move again.
public function Stop()
    if sector:IsFloorMoving(storey) then common.play(stopSound, common.middleOf(sector)) end
    isStopped = true
    sector:StopMoving(storey)
end

--- If the user may not operate it, this tells them so.
---@param user Entity
local function admits(user)
    if not isLocked and common.hasKey(user, key) then return true end
    common.say(lockedMessage)
    common.play(lockedSound)
    return false
end

local function hasRider()
    for rider in pairs(riders) do
        if rider.isValid then return true end
    end
    return false
end

function Start() prepare() end

-- Only its side can be used, and that shows only to somebody below.
---@param user Entity
function OnUse(user)
    if admits(user) then Lower() end
end

---@param visitor Entity
function OnEntityEnter(visitor)
    if not isAutomatic or repeats or not visitor.isPlayer or not admits(visitor) then return end
    local hasLeft = goal == away and sector:IsFloorMoving(storey)
    riders[visitor], isBoarding, rested = true, not hasLeft, 0
end

---@param visitor Entity
function OnEntityExit(visitor)
    if not riders[visitor] then return end
    riders[visitor] = nil
    if not hasRider() then isBoarding, rested = false, 0 end
end

function OnMoveFinished()
    if isStopped or sector:IsFloorMoving(storey) then return end
    common.play(stopSound, common.middleOf(sector))
    local isBlocked = sector:GetFloor(storey).floorHeight < goal - 0.1
    if isBlocked then Lower() end
end

function Update()
    if isStopped or sector:IsFloorMoving(storey) then return end
    rested = rested + GameTime.deltaTime
    local isDueBack = goal == away and wait > 0 and not hasRider()
    if isBoarding and rested >= boardingTime or (isDueBack or repeats) and rested >= wait then Toggle() end
end
