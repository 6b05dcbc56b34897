-- usage: lua5.4 peer.lua SCRIPT FRAMES
-- Runs 2,500 copies of a script that never calls the engine, and prints the median frame in processor nanoseconds.

local updates = {}
for copy = 1, 2500 do
    local globals = setmetatable({}, { __index = _G })
    assert(loadfile(arg[1], "t", globals))()
    updates[copy] = globals.Update
end

local times = {}
for frame = 1, tonumber(arg[2]) do
    local start = os.clock()
    for copy = 1, #updates do updates[copy]() end
    times[frame] = os.clock() - start
end
table.sort(times)
print("median", times[(#times + 1) // 2] * 1e9)
