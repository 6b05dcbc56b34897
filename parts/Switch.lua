-- Operates doors, lifts, lights or anything else when it is used. Goes on a wall or an entity.

public Sector[] sectors = {} -- The sectors that it operates.
public Entity[] entities = {} -- The entities that it operates.
public string action = "Toggle" -- The public function that it calls on each of them, such as "Open".
public string signal = "" -- A signal that it also sends, for rules that wait for a Signal.

public bool worksOnce = false -- If on, it can be pressed only once.
public number springsBack = 0 -- The seconds until it resets. With 0, each use flips it on or off.
public string key = "" -- The tag that the player must have, which a Key part gives. If it is empty, no key is needed.
public string lockedMessage = "Nothing happens." -- Shown when the player lacks the key.

public Texture pressedPicture = nil -- The image that it shows while it is pressed.
public string message = "" -- Shown when it is used.
public string prompt = "Press" -- The word that a HUD shows for it.
public SoundAsset sound = nil -- Plays when it is used.

hidden public bool isPressed = false -- Rules and other scripts may read this.

local common = require("Parts.lib.common")

local usualPicture

--- What has its picture, and the name of that property.
local function face()
    if not wall then return entity.sprite, "northTextureFileName" end
    if wall.middleTexture ~= "" then return wall, "middleTexture" end
    return wall, wall.topTexture == "" and wall.bottomTexture ~= "" and "bottomTexture" or "topTexture"
end

local function flip()
    isPressed = not isPressed
    local surface, property = face()
    if pressedPicture == "" or not surface then return end
    usualPicture = usualPicture or surface[property]
    surface[property] = isPressed and pressedPicture or usualPicture
end

local function isReady() return not isPressed or not worksOnce and springsBack <= 0 end

--- Operates it, as if a player with the key had used it.
---@param user Entity?
public function Press(user)
    if not isReady() then return end
    flip()
    if springsBack > 0 and not worksOnce then Invoke(flip, springsBack) end
    common.play(sound)
    common.say(message)
    for _, targets in ipairs({ sectors, entities }) do
        for _, target in ipairs(targets) do
            if target then target:Call(action) end
        end
    end
    common.signal(signal, user)
end

--- The text that a HUD shows while the player looks at it. "[use]" stands for the name of the use key.
public function GetPrompt() return isReady() and prompt ~= "" and "[use]  " .. prompt or "" end

---@param user Entity
function OnUse(user)
    if common.hasKey(user, key) then Press(user) else common.say(lockedMessage) end
end
