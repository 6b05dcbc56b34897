-- Closures and recursion: formulas compiled to trees of closures, an iterator, varargs, and plain recursive calls.

---@param depth integer
---@param seed integer
local function Compile(depth, seed)
    if depth == 0 then
        if seed % 2 == 0 then return function(x) return x end end
        local constant = seed % 9
        return function() return constant end
    end
    local left, right = Compile(depth - 1, seed * 5 + 1), Compile(depth - 1, seed * 3 + 2)
    if seed % 3 == 0 then return function(x) return left(x) + right(x) end end
    if seed % 3 == 1 then return function(x) return left(x) - right(x) end end
    return function(x) return left(x) * right(x) % 1009 end
end

---@param last integer
local function UpTo(last)
    local count = 0
    return function()
        count = count + 1
        if count <= last then return count end
    end
end

--- The ways to pay an amount with coins of up to that value.
---@param amount integer
---@param coin integer
local function Ways(amount, coin)
    if amount == 0 then return 1 end
    if amount < 0 or coin == 0 then return 0 end
    return Ways(amount - coin, coin) + Ways(amount, coin - 1)
end

---@param a integer
---@param b integer
local function Divisor(a, b)
    if b == 0 then return a end
    return Divisor(b, a % b)
end

---@param combine function
---@param first integer
---@param ... integer
local function Fold(combine, first, ...)
    for at = 1, select("#", ...) do first = combine(first, (select(at, ...))) end
    return first
end

---@param round integer
function Run(round)
    local formula, sum = Compile(8, round), 0
    for x in UpTo(20) do sum = sum + formula(x) end
    for x in UpTo(300) do
        local function Add(a, b) return a + Divisor(b, x) end
        sum = sum + Fold(Add, round, 360, 1001, x + 84)
    end
    return sum + Ways(22 + round % 2, 8)
end
