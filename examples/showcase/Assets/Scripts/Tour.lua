-- N goes to the next room and P to the one before.

public string previousRoom

function Update()
    if Input.GetKeyDown(Key.N) then Game.LoadNextLevel() end
    if Input.GetKeyDown(Key.P) then Game.LoadLevel(previousRoom) end
end
