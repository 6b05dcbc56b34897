-- Integers in arrays: a sieve, a checksum by shifts and masks, and the edit distance of two sequences.

---@param last integer
local function CountPrimes(last)
    local isComposite, count = {}, 0
    for number = 1, last do isComposite[number] = false end
    for number = 2, last do
        if not isComposite[number] then
            count = count + 1
            for multiple = number * number, last, number do isComposite[multiple] = true end
        end
    end
    return count
end

---@param state integer
---@param count integer
local function Noise(state, count)
    local bytes = {}
    for at = 1, count do
        state = (state ~ state << 13) & 0xFFFFFFFF
        state = state ~ state >> 17
        state = (state ~ state << 5) & 0xFFFFFFFF
        bytes[at] = state >> 8 & 7
    end
    return bytes, state
end

---@param a integer[]
---@param b integer[]
local function EditDistance(a, b)
    local above, row = {}, {}
    for column = 1, #b + 1 do above[column] = column - 1 end
    for line = 1, #a do
        row[1] = line
        for column = 1, #b do
            local least = above[column] + (a[line] == b[column] and 0 or 1)
            if above[column + 1] < least then least = above[column + 1] + 1 end
            if row[column] < least then least = row[column] + 1 end
            row[column + 1] = least
        end
        above, row = row, above
    end
    return above[#b + 1]
end

---@param round integer
function Run(round)
    local _, state = Noise(round, 6000)
    return state + CountPrimes(8000 + round) + EditDistance(Noise(state, 90), (Noise(state + 1, 90)))
end
