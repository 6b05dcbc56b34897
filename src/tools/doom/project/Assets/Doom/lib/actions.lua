-- What a trigger can do to a sector. Each action takes the sector, the trigger and whoever set it off, and says whether
-- it did anything. Trigger.lua explains a trigger's fields.

local heights = require("Doom.lib.heights")
local level = require("Doom.lib.level")
local lights = require("Doom.lib.lights")
local movers = require("Doom.lib.movers")

local actions = {}

local DOOR_MARGIN = 1 -- An open door hangs this far below its lintel.
local CRUSHER_MARGIN = 2
local FAST_DOOR = 35
local AT_ONCE = 1e6

--- Declares an action that gives a job for an idle sector. A busy one is left alone, but a stopped loop goes on.
---@param name string
---@param plan fun(room: Sector, trigger: table): table?
local function mover(name, plan)
    actions[name] = function(room, trigger)
        local job = level.jobOf[room]
        if job then
            if not job.isStopped or job.action ~= name then return false end
            job.isStopped = false
            movers.goToStep(job, job.index)
            return true
        end
        job = plan(room, trigger)
        if not job then return false end
        job.action = name
        movers.start(room, job)
        return true
    end
end

---@param room Sector
---@param trigger table
local function doorSteps(room, trigger)
    local speed, isFast = trigger.speed, trigger.speed > FAST_DOOR
    return { face = "Ceiling", to = heights.Lintel(room) - DOOR_MARGIN, speed = speed,
            sound = isFast and "DSBDOPN" or "DSDOROPN" },
        { face = "Ceiling", to = heights.Floor(room), speed = speed, sound = isFast and "DSBDCLS" or "DSDORCLS" }
end

mover("Door", function(room, trigger)
    local open, close = doorSteps(room, trigger)
    close.ifBlocked = 1
    return trigger.wait > 0 and { open, { wait = trigger.wait }, close } or { open }
end)

local startDoor = actions.Door

--- Using a door that is on its way sends it back. Monsters only open it.
---@param room Sector
---@param trigger table
---@param by Entity?
function actions.Door(room, trigger, by)
    local job = level.jobOf[room]
    if not job or job.action ~= "Door" or #job == 1 or trigger.tag ~= "" then return startDoor(room, trigger) end
    if job.index == #job then
        movers.goToStep(job, 1)
    elseif by == level.player then
        movers.goToStep(job, #job)
    end
    return true
end

mover("CloseDoor", function(room, trigger)
    local open, close = doorSteps(room, trigger)
    if trigger.wait == 0 then return { close } end
    open.to, close.ifBlocked = heights.Ceiling(room), 3
    return { close, { wait = trigger.wait }, open }
end)

---@param to number
---@param speed number
---@param ifBlocked integer?
local function ride(to, speed, ifBlocked)
    return { face = "Floor", to = to, speed = speed, ifBlocked = ifBlocked, sound = "DSPSTART", endSound = "DSPSTOP" }
end

mover("Lift", function(room, trigger)
    local top = heights.Floor(room)
    local bottom = math.min(heights.LowestFloor(room) + trigger.amount, top)
    return { ride(bottom, trigger.speed), { wait = trigger.wait }, ride(top, trigger.speed, 1) }
end)

mover("Shuttle", function(room, trigger)
    local top, rest = math.max(heights.HighestFloor(room), heights.Floor(room)), { wait = trigger.wait }
    return { ride(heights.LowestFloor(room), trigger.speed), rest, ride(top, trigger.speed, 1), rest, loops = true }
end)

mover("Crusher", function(room, trigger)
    local bottom = heights.Floor(room) + CRUSHER_MARGIN
    return {
        { face = "Ceiling", to = bottom, speed = trigger.speed, crushes = true, endSound = "DSPSTOP" },
        { face = "Ceiling", to = heights.Ceiling(room), speed = trigger.speed },
        loops = true,
    }
end)

---@param room Sector
function actions.Stop(room)
    local job = level.jobOf[room]
    if not job or not job.loops then return false end
    job.isStopped = true
    room:StopMoving(1)
    return true
end

---@param to number
---@param speed number
local function floorJob(to, speed)
    return { { face = "Floor", to = to, speed = speed, sound = "DSSTNMOV", endSound = "DSPSTOP" } }
end

--- Gives a function that makes `room`'s floor look and hurt as `model`'s does now.
---@param room Sector
---@param model Sector
local function imitation(room, model)
    local frames, color, hazard = model:GetFloor(1):GetFloorFrames(), model:GetFloor(1).floorColor, level.hazards[model]
    return function()
        room:GetFloor(1):SetFloorFrames(frames)
        room:GetFloor(1).floorColor = color
        level.hazards[room] = hazard
    end
end

mover("Floor", function(room, trigger)
    local own, to = heights.Floor(room), heights[trigger.goal](room)
    if trigger.goal ~= "HighestFloor" or to ~= own then to = to + trigger.amount end
    -- Doom puts a floor there at once if it is sent the wrong way, and maps use that for sudden bridges.
    local isWrongWay = trigger.goal == "HighestFloor" and to > own or trigger.goal == "LowestCeiling" and to < own
    local job = floorJob(to, isWrongWay and AT_ONCE or trigger.speed)
    job[1].crushes = trigger.crushes
    if trigger.copies == "Front" then imitation(room, Game.GetSector(trigger.wall.frontSector) or room)() end
    for _, neighbor in ipairs(trigger.copies == "Neighbor" and heights.neighbors(room) or {}) do
        if heights.Floor(neighbor) == to then job.whenDone = job.whenDone or imitation(room, neighbor) end
    end
    return job
end)

mover("Ceiling", function(room, trigger)
    return { { face = "Ceiling", to = heights[trigger.goal](room) + trigger.amount, speed = trigger.speed,
        sound = "DSSTNMOV" } }
end)

--- The first idle sector that lies behind one of this one's walls and has the same floor.
---@param room Sector
local function nextStair(room)
    local function pictureOf(each) return (each:GetFloor(1):GetFloorFrames()[1] or {}).texture end
    for index = 1, room.wallCount do
        local wall = room:GetWall(index)
        local behind = wall.isPortal and wall.frontSector == room.id and Game.GetSector(wall.backSector)
        if behind and not level.jobOf[behind] and pictureOf(behind) == pictureOf(room) then return behind end
    end
end

---@param room Sector
---@param trigger table
function actions.Stairs(room, trigger)
    if level.jobOf[room] then return false end
    local stair, height = room, heights.Floor(room)
    while stair do
        height = height + trigger.amount
        movers.start(stair, floorJob(height, trigger.speed))
        stair = nextStair(stair)
    end
    return true
end

--- A pillar sinks, and the moat round it rises, to the floor beyond the moat.
mover("Donut", function(pillar, trigger)
    local moat = heights.neighbors(pillar)[1]
    for _, shore in ipairs(moat and not level.jobOf[moat] and heights.neighbors(moat) or {}) do
        if shore ~= pillar then
            local filling = floorJob(heights.Floor(shore), trigger.speed)
            filling.whenDone = imitation(moat, shore)
            movers.start(moat, filling)
            return floorJob(heights.Floor(shore), trigger.speed)
        end
    end
end)

---@param room Sector
---@param trigger table
function actions.Light(room, trigger)
    local brightness = trigger.goal == "Darkest" and lights.around(room, math.min, lights.of(room))
        or trigger.goal == "Brightest" and lights.around(room, math.max, 0)
        or trigger.amount
    room.light = lights.hueOf(room) * brightness
    return true
end

---@param room Sector
function actions.Strobe(room)
    lights.flash(room, "SlowStrobe")
    return true
end

return actions
