-- Walks from point to point. Goes on an entity, which gets a Pathfinder if it has none.
--
-- With a MonsterAI, it leaves its patrol to chase, and returns to it afterwards.

public Entity[] points = {} -- The entities to walk to, in order. With none, it wanders around its sector.
public number speed = 24 -- How fast it patrols, in units per second. It chases at its Pathfinder's speed.
public number wait = 1 -- How many seconds it stands at each point.
public bool turnsBack = false -- If on, it retraces its route after the last point, instead of going to the first.
public bool isOn = true -- If off, it stands still until it has something to chase.

local walker, mind -- Its Pathfinder, and its MonsterAI if that drives the Pathfinder.
local chaseSpeed
local visits, isWalking, restsUntil = 0, false, 0

--- Starts its patrol.
public function TurnOn() isOn = true end

--- Stops its patrol, so that it stands still.
public function TurnOff() isOn = false end

--- Turns it on or off.
public function Toggle() isOn = not isOn end

---@return Vector3?
local function nextPlace()
    local room = entity:GetSector()
    if #points == 0 then return room and room:RandomPointInside() end
    local lap = turnsBack and math.max(2 * #points - 2, 1) or #points
    local along = visits % lap
    local point = points[along < #points and along + 1 or lap - along + 1]
    if point and point.isValid then return point.transform.position end
    visits = visits + 1
end

---@param place Vector3
local function setOff(place)
    if mind then mind.drivePathfinder = false end -- It would hold an idle monster still.
    walker.speed, isWalking = speed, true
    walker:SetDestination(place)
    walker:Resume()
end

local function halt()
    if mind then mind.drivePathfinder = true end
    walker.speed, isWalking = chaseSpeed, false
    walker:Stop()
end

function Start()
    walker = entity.pathfinder or entity:AddComponent(Component.Pathfinder)
    mind = entity.hasMonsterAI and entity.monsterAI.drivePathfinder and entity.monsterAI or nil
    chaseSpeed = walker.speed
end

---@param target Entity
function OnTargetSpotted(target)
    if not mind then return end
    halt()
    walker:SetTarget(target)
    walker:Resume()
end

function Update()
    if entity.hasMonsterAI and entity.monsterAI.state ~= MonsterAIState.Idle then return end
    if not isWalking then
        local place = isOn and GameTime.time >= restsUntil and nextPlace()
        if place then setOff(place) end
    elseif not isOn then
        halt()
    elseif walker.hasArrived or walker.isStuck then
        halt()
        visits, restsUntil = visits + 1, GameTime.time + wait
    end
end
