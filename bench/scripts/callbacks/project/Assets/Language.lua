-- Ordinary Lua that never calls the engine: objects, lists, closures and strings.

local Item = {}
Item.__index = Item

---@param weight number
function Item.New(weight)
    return setmetatable({ weight = weight, worn = false }, Item)
end

function Item:Burden()
    return self.worn and self.weight / 2 or self.weight
end

local bag, turn = {}, 0

function Update()
    turn = turn + 1
    bag[#bag + 1] = Item.New(turn * 7 % 11)
    if #bag > 6 then table.remove(bag, 1) end

    local total, totals = 0, {}
    local function Add(amount) total = total + amount end
    for _, item in ipairs(bag) do Add(item:Burden()) end
    for slot = 1, #bag do totals[slot % 2 == 0 and "left" or "right"] = math.max(bag[slot].weight, total // 2) end
    for side, weight in pairs(totals) do Label = side .. ":" .. math.floor(weight) end
end
