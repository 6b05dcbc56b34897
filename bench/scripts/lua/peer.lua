-- usage: lua5.4 peer.lua SCRIPT FRAMES incremental|generational
-- Calls a script's Update with the collector in that mode, and prints the mean frame in processor nanoseconds.

local frames = tonumber(arg[2])
collectgarbage(arg[3])
dofile(arg[1])

local start = os.clock()
for _ = 1, frames do Update() end
print(string.format("mean %.0f", (os.clock() - start) * 1e9 / frames))
OnDestroy()
