-- Short sounds and music, saved through SoX in the format that each name's extension asks for.

local noise = require("noise")

local RATE = 22050 -- Samples a second.
local sounds = {}

---@param seconds number
---@param wave fun(time: number): number From -1 to 1.
---@return Recipe
local function recorded(seconds, wave)
    return function(path)
        -- -R keeps SoX from putting a random serial number in an OGG file.
        local pipe = assert(io.popen(("sox -R -t s16 -L -r %d -c 1 - '%s'"):format(RATE, path), "w"))
        for sample = 0, math.floor(seconds * RATE) - 1 do
            local time = sample / RATE
            local fade = math.min(1, time / 0.003, (seconds - time) / 0.02) -- A sudden start or end would click.
            pipe:write(string.pack("<i2", math.floor(32767 * fade * math.max(-1, math.min(1, wave(time))))))
        end
        assert(pipe:close(), "SoX could not write " .. path)
    end
end

---Bell-like notes, one after another.
---@param notes integer[] Semitones above the A of 440 Hz.
---@param gap number Seconds between notes.
---@param decay number How fast each dies away; about 5 divided by its length in seconds.
---@return fun(time: number): number
local function chimes(notes, gap, decay)
    return function(time)
        local sum = 0
        for index = 1, math.min(#notes, math.floor(time / gap) + 1) do
            local age = time - (index - 1) * gap
            local phase = 2 * math.pi * 440 * 2 ^ (notes[index] / 12) * age
            local tone = math.sin(phase) + 0.3 * math.sin(3 * phase) * math.exp(-6 * age)
            sum = sum + 0.25 * tone * math.exp(-decay * age) * math.min(1, age / 0.004)
        end
        return sum
    end
end

sounds["coin.wav"] = recorded(0.4, chimes({ 12, 19 }, 0.07, 12))
sounds["fanfare.ogg"] = recorded(2, chimes({ 3, 7, 10, 15, 10, 15, 19 }, 0.13, 4))

sounds["rumble.ogg"] = recorded(1, function(time)
    local chain = 0.6 + 0.4 * math.sin(2 * math.pi * 11 * time)
    return 0.9 * (noise.cloudy(time, 0, 220, 1) - 0.5) * chain * math.sin(math.pi * time) ^ 0.5
end)

sounds["tick.wav"] = recorded(0.1, chimes({ 24 }, 1, 40))
sounds["bell.flac"] = recorded(1, chimes({ 0 }, 1, 5))
sounds["lullaby.ogg"] = recorded(6, chimes({ -12, -5, 0, 3, -16, -9, -4, 0, -14, -7, -2, 2 }, 0.45, 3))
sounds["jig.flac"] = recorded(2, chimes({ -9, -5, -2, 3, -2, -5, -7, -2 }, 0.22, 9))

return sounds
