-- A title screen with New game, Continue, Load game, Options and Quit. Goes on an entity of the game's first level,
-- which shows behind it.
--
-- With several players, each has the menu, and the first of them starts the game.

public string title = "MY GAME" -- The game's name.
public string tagline = "" -- A line of text under the name.
public string firstLevel = "" -- The level in which a new game begins. If it is empty, the next in the project's list.
public string[] modes = {} -- Other levels to offer, such as an arena. Each gets a row with its name.
public range(40, 300) number titleSize = 150 -- The name's size, in pixels of a window that is 1080 high.
public range(0, 1) number shade = 0.4 -- How much the level behind the menu is darkened.
public bool isLive = true -- If off, the level behind the menu is paused.

public Vector4 titleColor = Vector4(1, 0.68, 0.2, 1) -- The colour of each page's heading.
public Vector4 focusColor = Vector4(0.75, 0.28, 0.05, 0.95) -- The colour of the selected row.
public SoundAsset moveSound = nil -- Plays when another row is selected.
public SoundAsset chooseSound = nil -- Plays when a row is chosen or changed.

local common = require("Parts.lib.common")
local menu = require("Parts.lib.menu")
local options = require("Parts.lib.options")
local saves = require("Parts.lib.saves")
local showOptions = require("Parts.lib.optionsMenu")

local function newGame() Game.StartOver(firstLevel ~= "" and firstLevel or Game.nextLevelName) end

--- The tagline, or who is here.
local function note()
    if common.isAlone() then return tagline end
    local names = {}
    for index, player in ipairs(Game.GetPlayers()) do names[index] = player.name end
    return table.concat(names, ", ") .. (common.isLeader() and "" or "\nWaiting for " .. names[1])
end

local function show()
    local page = { title = title, note = note(), titleSize = titleSize, shade = shade, isLive = isLive, isTitle = true }
    ---@param label string
    ---@param choose function
    local function add(label, choose) table.insert(page, { label = label, choose = choose }) end

    if common.isLeader() then
        local newest = saves.newest()
        if newest then add("Continue", function() saves.load(newest.slot) end) end
        add("New game", newGame)
        if newest then add("Load game", saves.showLoading) end
        for _, level in ipairs(modes) do add(level, function() Game.StartOver(level) end) end
        if Game.maxPlayers > 1 then add("Play together", Game.ShowLobby) end
    end
    add("Options", showOptions)
    add(common.isLeader() and "Quit" or "Leave", Game.Quit)
    menu.show(page)
end

--- Shows the title anew once somebody has come or gone.
local function refresh()
    local page = menu.current()
    if page and page.isTitle and page.note ~= note() then show() end
end

function Start()
    menu.setStyle({
        titleColor = titleColor, focusColor = focusColor, moveSound = moveSound, chooseSound = chooseSound,
    })
    options.apply()
    common.forPlayerOrAll(show)
end

---@param player Player
function OnPlayerJoin(player)
    if player:Run(menu.current) or Game.player then return end
    player:Run(options.apply)
    player:Run(show)
end

function Update()
    if Game.maxPlayers > 1 then common.forPlayerOrAll(refresh) end
end

function OnGameLoaded() options.apply() end
