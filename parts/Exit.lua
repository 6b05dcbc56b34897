-- Ends the level, and starts another. Goes on a sector or an entity with a trigger to walk into or a wall to use.

public string level = "" -- The level to go to. If it is empty, the next one in the project's list is used.
public string key = "" -- The tag that the player must have, which a Key part gives. If it is empty, no key is needed.
public bool isLocked = false -- If on, the player cannot leave by it, but rules can still call Leave.
public string lockedMessage = "You cannot leave yet." -- Shown when the player cannot leave.
public number fadeTime = 0.6 -- How many seconds the screen takes to fade to black.
public SoundAsset sound = nil -- Plays when the fade starts.

local common = require("Parts.lib.common")

local isLeaving = false

local function changeLevel()
    common.forEveryone(Screen.Fade, Vector4(0, 0, 0, 0), fadeTime)
    if level == "" then Game.LoadNextLevel() else Game.LoadLevel(level) end
end

--- Ends the level for every player, even if the exit is locked.
public function Leave()
    if isLeaving then return end
    isLeaving = true
    common.forEveryone(common.play, sound)
    common.forEveryone(Screen.Fade, Vector4(0, 0, 0, 1), fadeTime)
    InvokeReal(changeLevel, fadeTime)
end

---@param visitor Entity
local function receive(visitor)
    if not common.isLivingPlayer(visitor) then return end
    if not isLocked and common.hasKey(visitor, key) then Leave() else common.say(lockedMessage) end
end

OnEntityEnter, OnTriggerEnter = receive, receive

-- A sector or a trigger is walked into, and is not offered to the use key.
if wall then OnUse = receive end
