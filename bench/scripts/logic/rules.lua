-- usage: lua5.4 rules.lua FOLDER. Writes the levels that set rules beside scripts into a project.

local folder = arg[1] .. "/Assets/"

local function write(name, text) assert(io.open(folder .. name, "w")):write(text):close() end

local function repeated(count, entry)
    local entries = {}
    for index = 1, count do entries[index] = entry(index) end
    return table.concat(entries, ",\n")
end

local function level(name, entities)
    write(name .. ".level.json", ('{"variables": {"count": 0, "goal": 0}, "entities": [%s]}'):format(entities))
end

-- Each of these has the same hundred entities, so that a frame differs only by what is attached to them.
local IDLE = { '"Signal", "name": "never"', '"Timer", "every": 1000', '"KeyPress", "key": "F"', '"Use"',
    '"TriggerEnter"', '"ConditionMet", "if": "goal > 5"', '"Ray"', '"Death"' }
local function idleRule(index)
    return ('{"when": %s, "do": [{"variable": "count", "add": 1}]}'):format(IDLE[index % #IDLE + 1])
end
write("Empty.lua", "function Update() end")
level("Unattached", repeated(100, function() return "{}" end))
level("Updates", repeated(100, function() return '{"scripts": [{"file": "Empty.lua"}]}' end))
level("Idle", repeated(100, function() return ('{"rules": [%s]}'):format(repeated(100, idleRule)) end))

-- A thousand listeners, and one signal in each frame.
write("Sender.lua", 'function Update() Game.Signal("go", entity) end')
local SENDER = '{"tags": ["Player"], "scripts": [{"file": "Sender.lua"}]},'
local function firings(name, steps, code)
    write(name .. ".lua", ([[
        function OnSignal(name, instigator)
            if name == "go" and instigator.isPlayer and Game.GetVariable("goal") == 0 then %s end
        end]]):format(code))
    level(name .. "InLua", SENDER .. repeated(1000, function()
        return ('{"scripts": [{"file": "%s.lua"}]}'):format(name)
    end))
    level(name .. "ByRule", SENDER .. repeated(1000, function()
        return ('{"rules": [{"when": "Signal", "name": "go", "tags": ["Player"], "if": "goal == 0", "do": [%s]}]}')
            :format(steps)
    end))
end
local STEPS = '{"variable": "count", "add": 1}, {"set": "transform.relativeHeight", "to": 1}'
local CODE = 'Game.SetVariable("count", Game.GetVariable("count") + 1) entity.transform.relativeHeight = 1'
firings("Firing", STEPS, CODE)
firings("Waiting", '{"wait": 0}, ' .. STEPS, ("StartCoroutine(function() Wait(0) %s end)"):format(CODE))
