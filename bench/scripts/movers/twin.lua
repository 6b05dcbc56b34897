-- usage: lua5.4|luajit twin.lua FRAMES COUNT [SCRIPT]
-- Runs the movers' scripts with no engine, and prints the mean frame in processor nanoseconds. Vectors are tables, and
-- `position` is a plain field, since these scripts never change a vector in place.

local here = arg[0]:match("^(.-)[^/]*$")
local frames, layout = tonumber(arg[1]), dofile(here .. "layout.lua")(tonumber(arg[2]), arg[3])
local setmetatable, sqrt = setmetatable, math.sqrt

local Vector = {}

---@param x number
---@param y number
---@param z number
local function NewVector(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vector) end

---@param a table
---@param b table
function Vector.__add(a, b) return NewVector(a.x + b.x, a.y + b.y, a.z + b.z) end

---@param a table
---@param b table
function Vector.__sub(a, b) return NewVector(a.x - b.x, a.y - b.y, a.z - b.z) end

---@param v table
---@param factor number
function Vector.__mul(v, factor) return NewVector(v.x * factor, v.y * factor, v.z * factor) end

---@param v table
---@param name "length"|"normalized"
function Vector.__index(v, name)
    local length = sqrt(v.x * v.x + v.y * v.y + v.z * v.z)
    return name == "length" and length or NewVector(v.x / length, v.y / length, v.z / length)
end

local Transform = {}
Transform.__index = Transform

---@param offset table
function Transform:AddPosition(offset) self.position = self.position + offset end

local entities = {}
for id, each in ipairs(layout) do
    entities[id] = { isValid = true, transform = setmetatable({ position = NewVector(each.x, 1, each.z) }, Transform) }
end

local inheritsGlobals = { __index = _G }
local time = { deltaTime = 1 / 60 }
local helpers = { Lerp = function(a, b, t) return a + (b - a) * t end }
local game = { GetEntities = function() return entities end }

--- Each instance gets its own globals, and its fields once its top level has run.
local chunks, instances = {}, {}
for id, each in ipairs(layout) do
    if not chunks[each.script] then
        local text = assert(io.open(here .. "scripts/" .. each.script .. ".lua")):read("*a")
        chunks[each.script] = assert(load("local _ENV = ... " .. text:gsub("\npublic %a+ ", "\n"), each.script))
    end
    local globals = setmetatable({
        entity = entities[id], Game = game, GameTime = time, Vector3 = NewVector, math = math, mathT = helpers,
    }, inheritsGlobals)
    local setGlobals = rawget(_G, "setfenv") -- LuaJIT has this in place of _ENV.
    if setGlobals then setGlobals(chunks[each.script], globals) end
    chunks[each.script](globals)
    for name, value in pairs(each.fields) do
        globals[name] = type(value) == "table" and entities[value.entity] or value
    end
    instances[id] = globals
end

local tally, updates = table.remove(instances, 1), {}
for at, globals in ipairs(instances) do updates[at] = globals.Update end
tally.Start()
if _VERSION == "Lua 5.4" then collectgarbage("incremental") end -- The faster of its two modes here.
collectgarbage()

local start = os.clock()
for _ = 1, frames do
    for at = 1, #updates do updates[at]() end
end
print(string.format("mean %.0f", (os.clock() - start) * 1e9 / frames))
tally.OnDestroy()
