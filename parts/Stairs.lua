-- Raises a flat row of sectors into a flight of steps. Goes on a sector, which is the first step.

public Sector[] steps = {} -- The further steps, in order. With none, it follows the row of adjoining sectors.
public bool sameTexture = true -- If on, that row includes only sectors with this one's floor texture.
public number stepHeight = 8 -- The height of each step. If it is negative, the steps lead down.
public range(1, 1000) number speed = 10 -- How fast the steps move, in units per second.
public bool isAutomatic = true -- If on, the steps rise when the player first enters this sector.
public SoundAsset sound = nil -- Plays when the steps start to move.

local common = require("Parts.lib.common")

local flight -- Each step's sector, and the height at which it lies flat.
local isRaised = false

---@param step Sector
---@param isTaken table<Sector, boolean>
---@return Sector?
local function stepAfter(step, isTaken)
    local picture, found = sector:GetFloor(1).floorTexture, {}
    for _, room in ipairs(common.neighborsOf(step)) do
        local fits = not sameTexture or room:GetFloor(1).floorTexture == picture
        if fits and not isTaken[room] then table.insert(found, room) end
    end
    return #found == 1 and found[1] or nil
end

local function findFlight()
    local found, isTaken = {}, {}
    local step = sector ---@type Sector?
    while step do
        table.insert(found, { room = step, flat = step.floorHeight })
        isTaken[step] = true
        if #steps > 0 then step = steps[#found] else step = stepAfter(step, isTaken) end
    end
    return found
end

---@param shouldRise boolean
local function move(shouldRise)
    if shouldRise == isRaised then return end
    flight, isRaised = flight or findFlight(), shouldRise
    for number, step in ipairs(flight) do
        local goal = isRaised and flight[1].flat + number * stepHeight or step.flat
        step.room:MoveFloorTo(1, goal, speed, SectorCollision.DontMove)
    end
    common.play(sound, common.middleOf(sector))
end

--- Starts all the steps together.
public function Raise() move(true) end

--- Lays them flat again.
public function Lower() move(false) end

--- Raises them if they are flat, and lowers them if they are raised.
public function Toggle() move(not isRaised) end

---@param visitor Entity
function OnEntityEnter(visitor)
    if isAutomatic and visitor.isPlayer and not flight then Raise() end
end
