-- Shows what the use key would do to the thing ahead. Goes on the player's entity.

public string usual = "[use]  Use" -- Shown for a thing that has no GetPrompt. "[use]" becomes the key's name.
public number fontSize = 34 -- The size of the text, as in a UIText. It uses the message box's font.
public range(0, 1) number height = 0.6 -- How far down the window the text is, from 0 at the top to 1.

local common = require("Parts.lib.common")

local face, shadow

---@param drop number Pixels right and down.
---@param color Vector4
---@return UIText
local function addLabel(drop, color)
    local label = Game.CreateEntity(true)
    label.name, label.parent = "Prompt", entity
    local area, text = label.uiTransform, label:AddComponent(Component.UIText)
    area.anchorMin, area.anchorMax, area.position = Vector2(0.5, height), Vector2(0.5, height), Vector2(drop, drop)
    text.font, text.fontSize, text.color = Game.MessageBox.font, fontSize, color
    text.align, text.verticalAlign = TextAlign.Center, VerticalAlign.Middle
    return text
end

local function offer()
    local controller = entity.playerController
    local ahead = not common.isPaused() and common.isLivingPlayer(entity) and controller.useTarget
    if not ahead then return "" end
    local words = ahead:Declares("GetPrompt") and ahead:Call("GetPrompt", entity) or usual
    local key = Input.IsGamepadConnected() and controller.useButton or controller.useKey
    return (words:gsub("%[use%]", "[" .. common.keyName(key) .. "]"))
end

function Start()
    shadow, face = addLabel(2, Vector4(0, 0, 0, 0.8)), addLabel(0, Vector4(0.95, 0.93, 0.88, 1))
end

function Update()
    face.text = offer()
    shadow.text = face.text
end
