-- Counts the coins and ends the game. Every entity tagged "coin" counts, so you can add your own.

public Entity counter
public Entity ending

local found = 0
local total = 0
local startTime = 0

local function showCount()
    counter.uiText.text = found .. " / " .. total
end

local function showEnding()
    local seconds = math.floor(GameTime.time - startTime)
    local result = ("%d coins in %d seconds"):format(total, seconds)
    ending.uiSprite.isActive = true
    ending.uiText.text = "The treasure is yours!\n" .. result .. "\nPress R to play again"
    Audio.Play2D("Sounds/fanfare.ogg")
end

function Start()
    total = #Game.FindEntitiesWithTag("coin")
    startTime = GameTime.time
    showCount()
    Game.MessageBox.SetMessage(("Find the %d coins. W A S D walks, Shift runs, Space jumps."):format(total), nil, 6)
end

function Update()
    if found == total and Input.GetKeyDown(Key.R) then Game.RestartLevel() end
end

-- Each coin calls this when it is picked up.
public function AddCoin()
    found = found + 1
    showCount()
    if found == total then showEnding() end
end
