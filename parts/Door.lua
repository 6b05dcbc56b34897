-- A door that slides up when it is used, and may need a key. Goes on a sector, drawn open or shut.
--
-- Give that sector the tag "door" to let monsters open it too.

public number height = 0 -- How high it opens. 0 uses its drawn height, or fits the next rooms if it is drawn shut.
public range(1, 1000) number speed = 40 -- How fast it moves, in units per second.
public number wait = 3 -- The seconds before it returns to its starting position. With 0 it never returns.
public bool startsOpen = false -- If on, it starts open, and shuts only when told to.
public bool toggles = false -- If on, using it while it is open shuts it.
public bool splits = false -- If on, it opens from the middle: the floor sinks as the ceiling rises.
public range(1, 16) int storey = 1 -- Which storey of the sector is the door. The lowest is 1.

public string key = "" -- The tag that the player must have, which a Key part gives. If it is empty, no key is needed.
public bool isLocked = false -- If on, the player cannot open it, but switches and rules still can.
public string lockedMessage = "It is locked." -- Shown when the player cannot open it.
public string prompt = "Open" -- The word that a HUD shows for it. Leave it empty for a secret door.

public SoundAsset openSound = nil -- Plays when it starts to open.
public SoundAsset closeSound = nil -- Plays when it starts to shut.
public SoundAsset lockedSound = nil -- Plays when the player cannot open it.

local common = require("Parts.lib.common")

local CRACK = 0.01 -- A floor and its ceiling cannot quite meet.
local LINTEL = 4 -- What shows of a door that has opened as far as the rooms beside it.

local isOpen, waited = false, 0
local sill, top, seam -- The heights of its floor and its ceiling when open, and the height at which they meet.

local function topOfDoorway()
    local lowest = math.huge
    for _, room in ipairs(common.neighborsOf(sector)) do
        local ceiling = room:GetFloor(room.floorCount).ceilingHeight - LINTEL
        if ceiling > sill + LINTEL then lowest = math.min(lowest, ceiling) end
    end
    return lowest < math.huge and lowest or sill + 32
end

--- Finds its heights, and puts it as it starts. A rule may open it before its own Start, so both call this.
local function prepare()
    if sill then return end
    local surfaces = sector:GetFloor(storey)
    sill, top = surfaces.floorHeight, surfaces.ceilingHeight
    if height > 0 then top = sill + height elseif top - sill < 1 then top = topOfDoorway() end
    seam = splits and (sill + top) / 2 or sill
    isOpen = startsOpen
    surfaces.ceilingHeight = isOpen and top or seam + CRACK
    surfaces.floorHeight = isOpen and sill or seam
end

--- Opens it, even if it is locked. If it is already open, its wait starts again.
public function Open()
    prepare()
    waited = 0
    if isOpen then return end
    isOpen = true
    if height > 0 then top = sill + height end -- It may have been changed in play.
    sector:MoveCeilingTo(storey, top, speed, SectorCollision.ForceMove)
    if splits then sector:MoveFloorTo(storey, sill, speed, SectorCollision.ForceMove) end
    common.play(openSound, common.middleOf(sector))
end

--- Shuts it. It opens again if somebody is in the way.
public function Close()
    prepare()
    waited = 0
    if not isOpen then return end
    isOpen = false
    sector:MoveCeilingTo(storey, seam + CRACK, speed, SectorCollision.Stop)
    if splits then sector:MoveFloorTo(storey, seam, speed, SectorCollision.Stop) end
    common.play(closeSound, common.middleOf(sector))
end

--- Opens it if it is shut, and shuts it if it is open.
public function Toggle()
    if IsOpen() then Close() else Open() end
end

--- Whether it is open or opening.
public function IsOpen()
    prepare()
    return isOpen
end

---@param user Entity
local function letsIn(user) return not isLocked and common.hasKey(user, key) end

--- The text that a HUD shows while the player looks at it. "[use]" stands for the name of the use key.
---@param user Entity
public function GetPrompt(user)
    if isOpen or prompt == "" then return "" end
    return letsIn(user) and "[use]  " .. prompt or lockedMessage
end

function Start() prepare() end

---@param user Entity
function OnUse(user)
    if letsIn(user) then
        if toggles then Toggle() else Open() end
    elseif not isOpen then
        common.say(lockedMessage)
        common.play(lockedSound)
    end
end

---@param monster Entity
function OnPathfinderKnock(monster)
    if letsIn(monster) then Open() end
end

function OnMoveFinished()
    if isOpen or sector:IsMoving(storey) then return end
    local surfaces = sector:GetFloor(storey)
    local isBlocked = surfaces.ceilingHeight - surfaces.floorHeight > 2 * CRACK
    if isBlocked then Open() end
end

function Update()
    if isOpen == startsOpen or wait <= 0 or sector:IsMoving(storey) then return end
    waited = waited + GameTime.deltaTime
    if waited >= wait then Toggle() end
end
