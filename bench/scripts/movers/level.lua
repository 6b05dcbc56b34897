-- usage: lua5.4 level.lua COUNT [SCRIPT]
-- Prints the layout as a level file.

local layout = dofile(arg[0]:match("^(.-)[^/]*$") .. "layout.lua")

local ENTITY = [[{"id": %d, "components": [{"type": "Transform", "position": [%d, 1, %d]}],
 "scripts": [{"file": "%s.lua", "fields": {%s}}]}]]

local entries = {}
for id, each in ipairs(layout(tonumber(arg[1]), arg[2])) do
    local fields = {}
    for name, value in pairs(each.fields) do
        local text = type(value) == "table" and ('{"entity": %d}'):format(value.entity) or value
        fields[#fields + 1] = ('"%s": %s'):format(name, text)
    end
    entries[id] = ENTITY:format(id, each.x, each.z, each.script, table.concat(fields, ", "))
end

print('{"format": 1, "sectors": [{"outline": [[-4096, -4096], [4096, -4096], [4096, 4096], [-4096, 4096]]}],')
print('"entities": [\n' .. table.concat(entries, ",\n") .. "]}")
