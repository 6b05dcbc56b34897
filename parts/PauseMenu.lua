-- Pauses the game, and offers saving, loading and options. It also applies the options, so each level needs it.
-- Goes on an entity, such as the player.
--
-- With several players the game goes on, and only the first of them can save, load or end it.

public string title = "PAUSED" -- The heading of the menu.
public Key key = Key.Escape -- The key that opens and closes the menu.
public Key button = Key.GamepadStart -- The gamepad button that opens and closes it.
public range(0, 99) int slots = 4 -- How many saved games the player can keep. With 0, the menu has no Save game.
public string titleLevel = "" -- The level that Quit goes to. If it is empty, Quit ends the game.

public Vector4 titleColor = Vector4(1, 0.68, 0.2, 1) -- The colour of each page's heading.
public Vector4 focusColor = Vector4(0.75, 0.28, 0.05, 0.95) -- The colour of the selected row.
public SoundAsset moveSound = nil -- Plays when another row is selected.
public SoundAsset chooseSound = nil -- Plays when a row is chosen or changed.

local common = require("Parts.lib.common")
local menu = require("Parts.lib.menu")
local options = require("Parts.lib.options")
local saves = require("Parts.lib.saves")
local showOptions = require("Parts.lib.optionsMenu")

public function Quit()
    if titleLevel ~= "" and common.isLeader() then Game.StartOver(titleLevel) else Game.Quit() end
end

local function show()
    local page, leads = { title = title, back = menu.close, isPause = true }, common.isLeader()
    ---@param label string
    ---@param choose function
    local function add(label, choose) table.insert(page, { label = label, choose = choose }) end

    add("Resume", menu.close)
    if leads and slots > 0 then add("Save game", function() saves.showSaving(slots) end) end
    if leads then add("Load game", saves.showLoading) end
    if leads and Game.maxPlayers > 1 then add("Play together", Game.ShowLobby) end
    add("Options", showOptions)
    if leads then add("Try again", saves.retry) end
    add(leads and "Quit" or "Leave", function() Quit() end)
    menu.show(page)
end

public function Open() common.forPlayerOrAll(show) end

function Start()
    menu.setStyle({
        titleColor = titleColor, focusColor = focusColor, moveSound = moveSound, chooseSound = chooseSound,
    })
    options.apply()
end

function OnGameLoaded() options.apply() end

function OnLevelLoaded() options.apply() end

---@param player Player
function OnPlayerJoin(player)
    -- On a player's own entity, Start has done this.
    if not Game.player then player:Run(options.apply) end
end

local function watchKeys()
    if not (Input.GetKeyDown(key) or Input.GetKeyDown(button)) then return end
    local shown = menu.current()
    if not shown then show() elseif shown.isPause then menu.close() end
end

function Update()
    common.forPlayerOrAll(watchKeys)
    if Game.maxPlayers > 1 then common.forPlayerOrAll(options.fitView) end
end
