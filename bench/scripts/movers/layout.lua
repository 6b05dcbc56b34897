-- The entities of the movers' level, for make-project and twin.lua alike. An entity's id is its place in the list.

--- They come in threes: a wanderer, a tweener, and a follower whose leader is a wanderer far away in the list.
---@param count integer
---@param script string? One for all of them to run instead.
return function(count, script)
    local entities = { { x = 0, z = 0, script = "Tally", fields = {} } }
    local threes = math.ceil(count / 3)
    for number = 0, count - 1 do
        local three = math.floor(number / 3)
        local kinds = {
            { "Wanderer", { seed = 1 + three % 30000 } },
            { "Tweener", { curve = 1 + three % 3 } },
            { "Follower", { leader = { entity = 2 + 3 * ((three * 4099 + 17) % threes) } } },
        }
        local kind = script and { script, {} } or kinds[number % 3 + 1]
        local x, z = number % 100 * 20 - 1000, math.floor(number / 100) % 100 * 20 - 1000
        entities[number + 2] = { x = x, z = z, script = kind[1], fields = kind[2] }
    end
    return entities
end
