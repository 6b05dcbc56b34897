-- Fades the room's light to a colour when its button is clicked.

public Vector3 light = Vector3(255, 255, 255)

function OnClick()
    Audio.Play2D("Sounds/tick.wav")
    Game.FindSector("Room"):FadeLight(light, 0.3)
end
