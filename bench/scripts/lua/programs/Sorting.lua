-- Building and sorting tables: records by a comparator, plain numbers, and a merge sort written in Lua.

---@param list integer[]
local function MergeSort(list)
    if #list < 2 then return list end
    local left, right = {}, {}
    for at, value in ipairs(list) do
        local half = at <= #list // 2 and left or right
        half[#half + 1] = value
    end
    left, right = MergeSort(left), MergeSort(right)
    local merged, l, r = {}, 1, 1
    while l <= #left or r <= #right do
        if r > #right or (l <= #left and left[l] <= right[r]) then
            merged[#merged + 1], l = left[l], l + 1
        else
            merged[#merged + 1], r = right[r], r + 1
        end
    end
    return merged
end

---@param round integer
function Run(round)
    local seed, scores, times, laps = round, {}, {}, {}
    for id = 1, 600 do
        seed = (seed * 1103515245 + 12345) % 2147483648
        table.insert(scores, { id = id, points = seed // 256 % 200 })
        table.insert(times, seed % 100003 / 8)
        if id % 3 == 0 then table.insert(laps, seed // 64 % 1000) end
    end
    table.sort(scores, function(a, b)
        if a.points ~= b.points then return a.points > b.points end
        return a.id < b.id
    end)
    table.sort(times)

    local sum = 0
    for rank, score in ipairs(scores) do sum = sum + rank * score.id + math.floor(times[rank]) * (rank % 7) end
    for rank, lap in ipairs(MergeSort(laps)) do sum = sum + rank * lap end
    return sum
end
