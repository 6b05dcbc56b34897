-- Counts a coin's turns. The flipbook's last frame names OnTurn as its event.

public Entity readout

local turns = 0

function OnTurn()
    turns = turns + 1
    readout.uiText.text = "Frame events: " .. turns
    Audio.Play2D("Sounds/tick.wav", 0.3)
end
