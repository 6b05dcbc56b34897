local expect, scene = require("expect"), require("scene")

-- Starts an entity with a flipbook of the frames a, b and c, each one tick long. Frame c prints its event.
local function animated(loop, playOnStart, source)
    Test.File("Walk.flipbook.json", ([[{"format": 1, "fps": 8, "loop": "%s", "playOnStart": %s, "frames": [
        {"name": "a", "textures": ["a.png"]}, {"name": "b", "textures": ["b.png"]},
        {"name": "c", "textures": ["c.png"], "event": "Stamp"}]}]]):format(loop, playOnStart))
    local walker = scene.with({
        components = { { type = "Sprite" }, { type = "Flipbook", flipbookFileName = "Walk.flipbook.json" } },
        scripts = { scene.script("Feet", "function Stamp(frame) Debug.Print(frame) end " .. (source or "")) },
    })
    return walker.flipbook, walker.sprite
end

local function nextFrames(flipbook, count)
    local names = ""
    for _ = 1, count do
        scene.ticks(1)
        names = names .. flipbook:GetFrame()
    end
    return names
end

for loop, row in pairs({ Loop = { "bcabc", "c c" }, PingPong = { "bcbab", "c" }, Once = { "bcccc", "c" } }) do
    Test.Case("a flipbook shows its frames and fires their events: " .. loop, function()
        local flipbook, sprite = animated(loop, true)
        Test.Equal(nextFrames(flipbook, 5), row[1])
        Test.Equal(sprite.northTextureFileName, row[1]:sub(-1) .. ".png")
        expect.readOnly(flipbook, { isPlaying = loop ~= "Once" })
        expect.printed(row[2])
    end)
end

Test.Case("a flipbook waits, plays, pauses, resumes, restarts and stops", function()
    local flipbook = animated("Loop", false)
    Test.Equal(nextFrames(flipbook, 1), "a")
    for _, row in ipairs({ { "Play", "b" }, { "Pause", "b" }, { "Resume", "c" }, { "Play", "a" }, { "Play", "b" },
        { "Play", "b", true }, { "Stop", "a" } }) do
        flipbook[row[1]](flipbook, nil, row[3])
        Test.Equal(nextFrames(flipbook, 1), row[2], row[1])
    end
end)

Test.Case("a flipbook's speed scales its time", function()
    local flipbook = animated("Loop", true)
    flipbook.speed = 2
    Test.Equal(nextFrames(flipbook, 2), "cb")
    flipbook.speed = -1
    Test.Equal({ nextFrames(flipbook, 2), flipbook.isPlaying }, { "bb", true })
end)

Test.Case("a frame set in Start stays and fires no event, and an unknown one is logged", function()
    local flipbook, sprite = animated("Loop", false, "function Start() entity.flipbook:SetFrame('c') end")
    flipbook:SetFrame("nowhere")
    expect.loggedOnce("nowhere")
    Test.Equal({ nextFrames(flipbook, 1), sprite.northTextureFileName, Test.Output() }, { "c", "c.png", {} })
end)

local function speaker(settings)
    scene.sound("Hum.wav", 0.45)
    settings.type, settings.soundFileName = "AudioSource", "Hum"
    return scene.holder(settings).audioSource
end

local function playsAfter(source, ticks)
    scene.ticks(ticks)
    return source:IsPlaying()
end

Test.Case("a sound keeps its place through a pause, and ignores the time scale", function()
    local source = speaker({ playOnStart = true })
    GameTime.timeScale = 0
    Test.Equal(playsAfter(source, 2), true)
    source:Pause()
    Test.Equal(playsAfter(source, 9), false)
    source:Resume()
    Test.Equal({ playsAfter(source, 1), playsAfter(source, 2) }, { true, false })
    source.pitch = 2
    source:Play()
    Test.Equal({ playsAfter(source, 1), playsAfter(source, 2) }, { true, false })
    Test.Equal(source.name:match("^entity_(%d+)_audio_%d+$"), "1")
end)

Test.Case("a looping source starts by itself until it is stopped", function()
    local source = speaker({ looping = true })
    Test.Equal(playsAfter(source, 9), true)
    source:Stop()
    Test.Equal(playsAfter(source, 1), false)
    source:Play()
    source.looping = false
    Test.Equal({ playsAfter(source, 1), playsAfter(source, 4) }, { true, false })
end)

Test.Case("a missing sound is a warning, and a sound that is there is none", function()
    local source = speaker({})
    Audio.PlayAt("Hum", Vector3(), 2, 0)
    Audio.Play2D("Hum.wav")
    Test.Equal(Test.Log(), {})
    Audio.PlayAt("Bang", Vector3())
    expect.loggedOnce("Bang")
    Audio.Play2D("Click")
    expect.loggedOnce("Click")
    source.soundFileName = "Whirr"
    source:Play()
    expect.loggedOnce("Whirr")
    Test.Equal(source:IsPlaying(), false)
    expect.raises(function() Audio.PlayAt("Hum") end, "position")
end)

local function playlist(settings)
    scene.sound("Tune.wav", 1)
    settings.tracks = { "Tune.wav", "Tune.wav" }
    scene.start({ music = settings })
end

local function trackAfter(ticks)
    scene.ticks(ticks)
    return Music.GetPlayingIndex() or "none"
end

Test.Case("music goes through its list, silent or not, and round again if it loops", function()
    for loop, last in pairs({ [true] = 1, [false] = "none" }) do
        playlist({ loop = loop })
        Music.SetVolume(0)
        Test.Equal({ trackAfter(4), trackAfter(8), trackAfter(8) }, { 1, 2, last })
    end
end)

Test.Case("music resumes after Pause, and rewinds after Stop", function()
    playlist({ playOnStart = false })
    Test.Equal(trackAfter(1), "none")
    Music.SwitchToIndex(2)
    for _, row in ipairs({ { "Pause", "none" }, { "Start", 2 }, { "Stop", "none" }, { "Start", 1 } }) do
        Music[row[1]]()
        Test.Equal(trackAfter(1), row[2], row[1])
    end
    expect.raises(function() Music.SwitchToIndex(3) end, "SwitchToIndex")
end)
