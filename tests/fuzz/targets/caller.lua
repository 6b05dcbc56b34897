-- Reads the global `bytes` as calls of the API. Every value that comes back is kept, through destroys and level
-- changes, and may be an argument later.
local members = rawget(_G, "members")
local bytes = rawget(_G, "bytes")
local bytesInAFrame = 48

Global.at = Global.at or 0
Global.pools = Global.pools or { any = {}, AnyComponent = {} }
local pools = Global.pools

-- A number from 1 to `count`, which is at most 256.
local function take(count)
    Global.at = Global.at + 1
    return (bytes:byte(Global.at) or 0) % count + 1
end

-- The first of a pool are odd values or stale handles, and its last are likely to be alive.
local function pick(list)
    local roll = take(256)
    if roll <= 96 then return list[roll % math.min(#list, 18) + 1] end
    if roll <= 224 then return list[#list - roll % math.min(#list, 3)] end
    return list[(roll - 224) * #list // 33 + 1]
end

local operators = {
    __add = function(a, b) return a + b end,
    __sub = function(a, b) return a - b end,
    __mul = function(a, b) return a * b, b * a end,
    __div = function(a, b) return a / b end,
    __unm = function(a) return -a end,
    __eq = function(a, b) return a == b end,
    __tostring = tostring,
}

local function keep(...)
    for _, value in pairs({ ... }) do
        local kind = type(value) == "userdata" and getmetatable(value) or math.type(value) or type(value)
        pools[kind] = pools[kind] or {}
        table.insert(pools[kind], value)
        table.insert(pools.any, value)
        if kind == "table" and #pools.any < 500 then keep(value[1], value[2], value.entity, value.wall) end
    end
end

-- One time in sixteen it is of another type.
local function valueOf(declared)
    local choices = {}
    for name in declared:gmatch("[%w_]+") do choices[#choices + 1] = name end
    local roll = take(16)
    local kind = choices[roll % math.max(#choices, 1) + 1] or "any"
    if roll == 16 then return pick(pools.any) end
    if roll > 12 and declared:find("?", 1, true) then return nil end
    if members.records[kind] then
        local record = {}
        for _, entry in ipairs(members.records[kind]) do
            if take(3) == 3 then record[entry[1]] = valueOf(entry[2]) end
        end
        return record
    end
    if kind:find("^Vector") and roll > 8 then
        local axes = {}
        for axis = 1, tonumber(kind:sub(-1)) do axes[axis] = pick(pools.float) end
        return _G[kind](table.unpack(axes))
    end
    return pick(pools[kind == "number" and "float" or kind] or pools.integer)
end

local function callOne()
    local member = members[(take(256) * 256 + take(256)) % #members + 1]
    local owner = _G
    if member.isClass then
        owner = pick(pools[member.owner] or pools.any)
    else
        for name in member.owner:gmatch("[%w_]+") do owner = owner[name] end
    end
    if member.property then
        if take(4) > 1 then owner[member.name] = valueOf(member.property) end
        return owner[member.name]
    end
    local arguments = {}
    for index, declared in ipairs(member) do arguments[index] = valueOf(declared) end
    local called = operators[member.name] or owner[member.name]
    if member.isClass then return called(owner, table.unpack(arguments, 1, #member)) end
    return called(table.unpack(arguments, 1, #member))
end

local function stock()
    if #pools.any == 0 then
        keep(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, -1, 100, 1 << 31, 1 << 32, math.maxinteger, math.mininteger)
        keep(0.0, 1.0, -1.0, 0.5, 8.0, 32.0, 64.0, 100.0, 1e-9, 1e-40, 1e9, -1e9, 3e38, -3e38, 1e300, 1 / 0, 0 / 0)
        keep("", "Hall", "Lamp", "Lamp.prefab.json", "Blink.flipbook.json", "beep", "on", "metal", "../x", "\0\255")
        keep(true, false, {}, { 1, "a" }, function() end, function() entity:Destroy() end, callOne)
        keep(Vector2(20, 20), Vector3(20, 4, 20), Vector3(60, 4, 132), Vector3(0, 0, 1), Vector4(0, 0, 0, 1))
    end
    local room = Game.GetSector(0)
    keep(room, Game.GetSector(4), room:GetFloor(1), Game.GetWall(7), entity:GetScript("Reader"))
    keep(table.unpack(Game.GetEntities()))
    local holders = { Game.CreateEntity(false, Vector3(20, 4, 20)), Game.CreateEntity(true) }
    for _, holder in ipairs(holders) do
        keep(holder)
        for _, component in pairs(Component) do
            local isAdded, added = pcall(holder.AddComponent, holder, component)
            if isAdded then keep(added) table.insert(pools.AnyComponent, added) end
        end
    end
end

function Start()
    local isStocked, why = pcall(stock)
    assert(isStocked, "caller: " .. tostring(why))
end

function Update()
    local last = math.min(Global.at + bytesInAFrame, #bytes)
    while Global.at < last do pcall(function() keep(callOne()) end) end
end
