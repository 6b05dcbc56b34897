-- Saves the game when the player comes in. Goes on a sector or on an entity with a trigger.
--
-- A player with Health comes back here after dying, and one who joins later starts here.

public string slot = "checkpoint" -- The name of the saved game that it overwrites.
public string title = "Checkpoint" -- The name that menus show for that saved game.
public bool worksOnce = true -- If off, it saves every time that the player enters.
public string signal = "" -- A signal that is sent just before saving, so that its effects are saved too.
public string message = "Checkpoint" -- The message that is shown when it saves.
public SoundAsset sound = nil -- Plays when it saves.

local common = require("Parts.lib.common")
local respawn = require("Parts.lib.respawn")
local saves = require("Parts.lib.saves")

local isPassed = false

--- Saves the game when this frame ends.
public function Save()
    isPassed = true
    local body = Game.player and Game.player.entity
    if body then respawn.mark(body) end
    common.signal(signal)
    common.forEveryone(common.say, message)
    common.forEveryone(common.play, sound)
    saves.save(slot, title)
end

---@param visitor Entity
local function receive(visitor)
    if not (worksOnce and isPassed) and common.isLivingPlayer(visitor) then Save() end
end

OnEntityEnter, OnTriggerEnter = receive, receive

---@param player Player
function OnPlayerJoin(player)
    local place = isPassed and respawn.checkpoint()
    if place and player.entity then respawn.put(player.entity, place) end
end
