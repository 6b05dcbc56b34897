-- A page that the player reads by using it. Goes on an entity or a wall.
--
-- The game goes on meanwhile. Using it again, walking away or opening a menu puts it down.

public string text = "Whoever finds this: turn back." -- What the note says. Long lines are wrapped.
public Texture paper = nil -- An image to show behind the text.
public Vector4 paperColor = Vector4(0.87, 0.82, 0.68, 1) -- The page's colour, which also tints that image.
public Vector4 inkColor = Vector4(0.16, 0.12, 0.1, 1) -- The text's red, green, blue and opacity, from 0 to 1.
public range(8, 200) number fontSize = 40 -- In pixels of a window that is 1080 high. It uses the message box's font.
public string prompt = "Read" -- The word that a HUD shows for it.
public SoundAsset sound = nil -- Plays when it is picked up.

local common = require("Parts.lib.common")

local LEASH = 12 -- How far its reader can go before it is put down.
local WIDTH = 0.71 -- Of the page, in heights of the window. Text grows with that height, so it wraps alike in any.

local readings = {} -- A player's number -> { page, player, reader, from }

---@param number integer
local function putDown(number)
    if readings[number] then readings[number].page:Destroy() end
    readings[number] = nil
end

local function isOpen()
    local reading = readings[common.player().number]
    return reading ~= nil and reading.page.isValid
end

---@param reader Entity?
local function show(reader)
    local number = common.player().number
    putDown(number)
    local half = math.min(WIDTH * UI.size.y / UI.size.x, 1) / 2
    local page = common.box(Vector2(0.5 - half, 0.12), Vector2(0.5 + half, 0.88), paperColor)
    local from = reader and reader.transform.position
    readings[number] = { page = page, player = common.player(), reader = reader, from = from }
    page.uiSprite.textureIndex = paper

    local writing = common.area(Vector2(0.5 - 0.85 * half, 0.17), Vector2(0.5 + 0.85 * half, 0.83))
    writing.parent = page
    local words = writing:AddComponent(Component.UIText)
    words.text, words.color, words.wrap = text, inkColor, true
    words.font, words.fontSize = Game.MessageBox.font, fontSize
    common.play(sound)
end

--- Shows the note. If a reader is given, it closes when they walk away.
---@param user Entity?
public function Open(user) common.forOwner(user, common.forPlayerOrAll, show, user) end

--- Closes the note.
public function Close()
    common.forPlayerOrAll(function() putDown(common.player().number) end)
end

--- The text that a HUD shows while the player looks at it. "[use]" stands for the name of the use key.
public function GetPrompt() return not isOpen() and prompt ~= "" and "[use]  " .. prompt or "" end

---@param user Entity
function OnUse(user)
    if isOpen() then Close() else Open(user) end
end

function Update()
    for number, reading in pairs(readings) do
        local reader = reading.reader
        local hasLeft = reader and (not reader.isValid or reader.transform:DistanceTo(reading.from) > LEASH)
        -- Text covers every picture, so it would show through a menu.
        if hasLeft or not reading.player.isValid or reading.player.data.menu then putDown(number) end
    end
end

function OnDisable()
    for number in pairs(readings) do putDown(number) end
end

OnDestroy = OnDisable
