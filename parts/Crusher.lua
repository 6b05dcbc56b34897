-- A ceiling that pounds up and down, and hurts whoever it catches. Goes on a sector that is drawn open.

public bool isOn = true -- Whether it is running. If turned off, it stops where it is.
public range(1, 1000) number speed = 20 -- How fast the ceiling moves, in units per second.
public range(0.1, 1000) number gap = 2 -- The space that is left above the floor at its lowest.
public number wait = 0.5 -- How many seconds it rests at the top and at the bottom.
public int damage = 10 -- The health that each hit takes away.
public range(0.02, 10) number interval = 0.2 -- The seconds between hits.
public SoundAsset sound = nil -- Plays at the start of each stroke.

local common = require("Parts.lib.common")

local top, isFalling = 0, true
local restsUntil, nextBlow = 0, 0

--- Starts it.
public function TurnOn() isOn = true end

--- Stops it where it is.
public function TurnOff() isOn = false end

--- Starts it if it is stopped, and stops it if it is running.
public function Toggle() isOn = not isOn end

local function goal() return isFalling and sector.floorHeight + gap or top end

local function crush()
    local ceiling = sector:GetFloor(1).ceilingHeight
    for _, body in ipairs(sector:GetEntities()) do
        local shape = body.collider
        local height = shape and (shape.type == ColliderType.Sphere and 2 * shape.scale.x or shape.scale.y)
        if height and height > ceiling - sector.floorHeight then common.hurt(body, damage, "Crusher") end
    end
end

function Start() top = sector:GetFloor(1).ceilingHeight end

function OnMoveFinished()
    local hasArrived = math.abs(sector:GetFloor(1).ceilingHeight - goal()) < 0.1
    if hasArrived then isFalling, restsUntil = not isFalling, GameTime.time + wait end
end

function Update()
    local now = GameTime.time
    if not isOn then
        if sector:IsCeilingMoving(1) then sector:StopMoving(1) end
    elseif not sector:IsCeilingMoving(1) and now >= restsUntil then
        sector:MoveCeilingTo(1, goal(), speed, SectorCollision.ForceMove)
        common.play(sound, common.middleOf(sector))
    elseif isFalling and now >= nextBlow then
        nextBlow = now + interval
        crush()
    end
end
