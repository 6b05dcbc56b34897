-- Tables as dictionaries and queues: orders that change nested stocks, and deep copies that are then compared.

local GOODS = { "arrows", "bread", "coins", "keys", "oil", "rope", "salt", "torches", "wine", "wool" }

---@param value any
local function Copy(value)
    if type(value) ~= "table" then return value end
    local copy = {}
    for key, each in pairs(value) do copy[key] = Copy(each) end
    return copy
end

---@param a any
---@param b any
local function Differences(a, b)
    if type(a) ~= "table" or type(b) ~= "table" then return a == b and 0 or 1 end
    local count = 0
    for key, each in pairs(a) do count = count + Differences(each, b[key]) end
    for key in pairs(b) do
        if a[key] == nil then count = count + 1 end
    end
    return count
end

---@param round integer
function Run(round)
    local shops, orders, seed, sum = {}, {}, round, 0
    for number = 1, 16 do shops["shop" .. number] = { stock = {}, sales = 0, isOpen = number % 5 > 0 } end
    local names = {}
    for number = 1, 16 do names[number] = "shop" .. number end

    for _ = 1, 12 do
        local before = Copy(shops)
        for _ = 1, 60 do
            seed = (seed * 75 + 74) % 65537
            table.insert(orders, { shop = names[seed % 16 + 1], good = GOODS[seed // 16 % 10 + 1], count = seed % 5 })
            if #orders > 8 then
                local order = table.remove(orders, 1)
                local shop = assert(shops[order.shop])
                local left = (shop.stock[order.good] or 6) - order.count
                shop.stock[order.good] = left > 0 and left or nil
                if shop.isOpen then shop.sales = shop.sales + order.count end
            end
        end
        sum = sum * 3 + Differences(before, shops)
    end
    return sum
end
