-- A grid search: A* with a binary heap, across a field of scattered walls and slow ground.

local SIDE = 40
local STEPS = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

---@param heap table[]
---@param item table
local function Push(heap, item)
    local at = #heap + 1
    while at > 1 and heap[at // 2].estimate > item.estimate do
        heap[at] = heap[at // 2]
        at = at // 2
    end
    heap[at] = item
end

---@param heap table[]
local function Pop(heap)
    local first, last = heap[1], table.remove(heap)
    local at, count = 1, #heap
    while 2 * at <= count do
        local child = 2 * at
        if child < count and heap[child + 1].estimate < heap[child].estimate then child = child + 1 end
        if heap[child].estimate >= last.estimate then break end
        heap[at], at = heap[child], child
    end
    if count > 0 then heap[at] = last end
    return first
end

---@param seed integer
local function Field(seed)
    local rows = {}
    for y = 1, SIDE do
        rows[y] = {}
        for x = 1, SIDE do
            seed = (seed * 75 + 74) % 65537
            rows[y][x] = (seed % 6 > 0 or x == 1 or y == SIDE) and 1 + seed // 8 % 3
        end
    end
    return rows
end

---@param round integer
function Run(round)
    local field, open, best, visits = Field(round), {}, {}, 0
    Push(open, { x = 1, y = 1, cost = 0, estimate = 0 })
    while true do
        local here = Pop(open)
        if here.x == SIDE and here.y == SIDE then return here.cost * 10000 + visits end
        visits = visits + 1
        for _, step in ipairs(STEPS) do
            local x, y = here.x + step[1], here.y + step[2]
            local ground, key = field[y] and field[y][x], y * SIDE + x
            if ground and here.cost + ground < (best[key] or math.huge) then
                local cost = here.cost + ground
                best[key] = cost
                Push(open, { x = x, y = y, cost = cost, estimate = cost + 2 * SIDE - x - y })
            end
        end
    end
end
