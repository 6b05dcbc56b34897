-- Counts visits in a saved file, sends a message after a delay, and slows time.

function Start()
    local visits = Saving.LoadNumber("showcase", "visits", 0) + 1
    Saving.SaveNumber("showcase", "visits", visits)
    Game.MessageBox.SetMessage(("This is visit %d."):format(visits))
end

local function remind()
    Game.MessageBox.SetMessage("One second has passed.", Vector3(255, 220, 110))
end

function Update()
    if Input.GetKeyDown(Key.I) then Invoke(remind, 1) end
    GameTime.timeScale = Input.GetKey(Key.T) and 0.25 or 1
end

-- The time scale outlasts the level, and would slow the next room.
function OnDestroy()
    GameTime.timeScale = 1
end
