-- Every sound, synthesised, and saved through SoX.

local noise = require("noise")

local exp, sin, pi = math.exp, math.sin, math.pi

local RATE = 22050 -- Samples a second.
local sounds = {}

---@alias Wave fun(time: number): number It is called for each sample in turn, so it may keep state.

---@param seconds number
---@param peak number From 0 to 1.
---@param wave Wave
---@param overlap number? For a loop, the seconds past its end that are faded into its start.
---@return Recipe
local function recorded(seconds, peak, wave, overlap)
    return function(path)
        local count, spare, samples, loudest = math.floor(seconds * RATE), math.floor((overlap or 0) * RATE), {}, 0
        for index = 1, count + spare do samples[index] = wave((index - 1) / RATE) end
        for index = 1, count do
            if index <= spare then
                local share = index / spare
                samples[index] = samples[index] * share ^ 0.5 + samples[count + index] * (1 - share) ^ 0.5
            elseif not overlap then
                samples[index] = samples[index] * math.min(1, index / 20, (count - index) / (0.1 * count))
            end
            loudest = math.max(loudest, math.abs(samples[index]))
        end
        -- -R keeps SoX from putting a random serial number in an OGG file.
        local pipe = assert(io.popen(("sox -R -t s16 -L -r %d -c 1 - -C 2 '%s'"):format(RATE, path), "w"))
        for index = 1, count do pipe:write(string.pack("<i2", math.floor(32767 * peak * samples[index] / loudest))) end
        assert(pipe:close(), "SoX could not write " .. path)
    end
end

---@param time number
local function hiss(time) return 2 * noise.white(math.floor(time * RATE + 0.5), 0) - 1 end

---A filter that rings at a pitch.
---@param sharpness number Higher rings for longer.
---@return fun(input: number, hertz: number): number
local function resonator(sharpness)
    local low, band = 0, 0
    return function(input, hertz)
        local rate = 2 * sin(pi * hertz / RATE)
        low = low + rate * band
        band = band + rate * (input - low - band / sharpness)
        return band / sharpness
    end
end

---Noise about a pitch, shaped in time.
---@param hertz number
---@param sharpness number
---@param loudness Wave
---@return Wave
local function rustle(hertz, sharpness, loudness)
    local filter = resonator(sharpness)
    return function(time) return filter(hiss(time), hertz) * loudness(time) end
end

---@param age number Seconds since the blow, which may be yet to come.
---@param decay number About 5 divided by its length in seconds.
local function dying(age, decay) return age < 0 and 0 or exp(-decay * age) * math.min(age / 0.002, 1) end

---@param age number
---@param hertz number
---@param decay number
local function struck(age, hertz, decay) return sin(2 * pi * hertz * age) * dying(age, decay) end

---@param age number
---@param hertz number
---@param decay number
local function bell(age, hertz, decay)
    local sum = 0
    for index, ratio in ipairs({ 0.5, 1, 1.004, 1.19, 1.5, 2, 2.52, 3.01, 4.1 }) do
        sum = sum + struck(age, hertz * ratio, decay * (0.5 + ratio / 2)) / (1 + math.abs(index - 3) / 2)
    end
    return sum
end

-- The lullaby, in semitones above A, with one beat for each. It opens with the nursery's four bells in their order.
local TUNE = { 7, 3, 0, 5, 3, 2, 0, 0, 7, 3, 0, 8, 7, 2, 0, 0 }

---@param beat integer From 0.
local function pitchOf(beat) return 440 * 2 ^ (TUNE[beat % #TUNE + 1] / 12) end

sounds["lullaby.ogg"] = recorded(16, 0.5, function(time)
    local sum = 0
    for beat = math.max(math.floor(time / 0.9) - 3, 0), math.min(math.floor(time / 0.9), #TUNE - 2) do
        local age, hertz = time - 0.9 * beat, pitchOf(beat)
        if beat ~= 7 then sum = sum + struck(age, 2 * hertz, 2.2) + 0.2 * struck(age, 8.1 * hertz, 12) end
        if beat % 4 == 0 then sum = sum + 0.6 * struck(age, beat % 8 == 0 and 220 or 164.8, 1.6) end
    end
    return sum
end)

---A voice: a buzz through the two resonances of a vowel.
---@param first number Hertz.
---@param second number
---@param breath number
---@return fun(time: number, hertz: number): number
local function voice(first, second, breath)
    local phase, throat, mouth = 0, resonator(4), resonator(7)
    return function(time, hertz)
        phase = (phase + hertz / RATE) % 1
        local buzz = 2 * phase - 1 + breath * hiss(time)
        return throat(buzz, first) + 0.3 * mouth(buzz, second)
    end
end

local hum, sung = voice(330, 800, 0.5), 330
sounds["humming.ogg"] = recorded(16, 0.7, function(time)
    sung = sung + (pitchOf(math.floor(time)) / 2 - sung) * 9 / RATE
    local phrase = math.max(sin(pi * math.min(time % 8 / 7.4, 1)), 0) ^ 0.5 * (0.75 + 0.25 * sin(pi * (time % 1)))
    return hum(time, sung * (1 + 0.014 * sin(33 * time))) * phrase
end)

local cries = { voice(950, 2700, 1.2), voice(1200, 2300, 1.2) }
sounds["shriek.ogg"] = recorded(1.8, 0.8, function(time)
    local hertz = (480 + 420 * sin(pi * (time / 1.8) ^ 0.4)) * (1 + 0.03 * sin(70 * time))
    return (cries[1](time, hertz) + cries[2](time, hertz * 1.07)) * math.min(time / 0.08, 1) * exp(-1.3 * time)
end)

local gust, surf = resonator(5), rustle(700, 0.7, function(time) return sin(pi * time / 6) ^ 4 end)
sounds["wind.ogg"] = recorded(12, 0.5, function(time)
    local strength = noise.cloudy(time / 12, 0, 3, 1)
    return 3 * gust(hiss(time), 160 + 420 * strength) * strength + 0.3 * surf(time)
end, 1.5)

local draught = rustle(130, 3, function(time) return 3 + 2 * sin(2 * pi * time / 12) end)
sounds["house.ogg"] = recorded(12, 0.4, function(time)
    local drone = 0
    for _, hertz in ipairs({ 55, 55.25, 82.5, 116.5 }) do drone = drone + sin(2 * pi * hertz * time) * 3 / hertz end
    return drone + draught(time)
end, 1.5)

sounds["heartbeat.ogg"] = recorded(0.5, 0.9, function(time)
    return struck(time, 62, 22) + 0.7 * struck(time - 0.17, 74, 28) + 0.25 * struck(time, 130, 40)
end)

sounds["fog-bell.ogg"] = recorded(6, 0.9, function(time) return bell(time, 220, 0.8) end)
sounds["chime.ogg"] = recorded(2, 0.6, function(time) return bell(time, 880, 2.6) end)
sounds["jangle.ogg"] = recorded(3, 0.6, function(time)
    return (bell(time % 0.19, 1180, 7) + bell(time % 0.23, 1410, 7) + bell(time % 0.31, 990, 6)) * exp(-0.9 * time)
end)
sounds["sting.ogg"] = recorded(4, 0.7, function(time)
    local sum = 0
    for _, hertz in ipairs({ 55, 58.3, 110, 155.6, 233, 622, 659 }) do
        sum = sum + bell(time, hertz, 1.1) / hertz ^ 0.3
    end
    return sum
end)

local slip, hinge, panel = 0, resonator(14), resonator(9)
sounds["creak.ogg"] = recorded(1.1, 0.6, function(time)
    slip = slip + (35 + 150 * noise.cloudy(time, 0, 3, 1) * sin(pi * time / 1.2)) / RATE
    local catch = math.floor(slip)
    slip = slip - catch
    return hinge(catch, 820 + 260 * time) + panel(catch, 390)
end)

local crash = rustle(240, 1, function(time) return dying(time, 9) end)
sounds["slam.ogg"] = recorded(1, 0.95, function(time) return struck(time, 58, 8) + 4 * crash(time) end)
sounds["rattle.ogg"] = recorded(0.45, 0.6, rustle(1100, 5, function(time) return dying(time % 0.13, 55) end))
sounds["click.ogg"] = recorded(0.08, 0.4, rustle(2200, 4, function(time) return dying(time, 90) end))
sounds["key.ogg"] = recorded(0.6, 0.4, function(time) return bell(time, 2100, 14) + bell(time - 0.09, 2480, 10) end)
sounds["page.ogg"] = recorded(0.4, 0.3, rustle(2800, 1, function(time)
    return noise.smooth(time, 0, 45, 1) ^ 2 * sin(pi * time / 0.4)
end))
sounds["clock.ogg"] = recorded(2, 0.5, function(time)
    return struck(time % 1, time < 1 and 1250 or 980, 110) + 0.6 * struck(time % 1, 310, 50)
end)
sounds["drips.ogg"] = recorded(5, 0.4, function(time)
    local sum = 0
    for index, start in ipairs({ 0.2, 1.5, 1.9, 3.3, 4.3 }) do
        sum = sum + struck(time - start, (700 + 90 * index) * (1 + 5 * (time - start)), 45)
    end
    return sum
end)

local scuff = rustle(420, 2, function(time) return dying(time, 40) end)
sounds["step-wood.ogg"] = recorded(0.2, 0.6, function(time) return struck(time, 105, 35) + 3 * scuff(time) end)
sounds["step-gravel.ogg"] = recorded(0.25, 0.45, rustle(1500, 1, function(time)
    return noise.smooth(time, 0, 160, 1) ^ 3 * sin(pi * (time / 0.25) ^ 0.5)
end))
sounds["step-water.ogg"] = recorded(0.5, 0.45, rustle(900, 1.5, function(time)
    return (0.3 + noise.smooth(time, 0, 60, 1)) * sin(pi * (time / 0.5) ^ 0.4) ^ 2
end))

return sounds
