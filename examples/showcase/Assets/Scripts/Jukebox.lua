-- 1 and 2 choose one of the level's tracks, and 3 stops the music.

function Update()
    if Input.GetKeyDown(Key.Alpha1) then Music.SwitchToIndex(1) end
    if Input.GetKeyDown(Key.Alpha2) then Music.SwitchToIndex(2) end
    if Input.GetKeyDown(Key.Alpha3) then Music.Stop() end
    entity.uiText.text = "Track: " .. (Music.GetPlayingIndex() or "none")
end
