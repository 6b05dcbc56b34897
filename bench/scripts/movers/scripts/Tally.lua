-- Prints how far the others have got from where they started, summed over all of them.

local starts = {}

function Start()
    for at, other in ipairs(Game.GetEntities()) do starts[at] = other.transform.position end
end

function OnDestroy()
    local sum = 0
    for at, other in ipairs(Game.GetEntities()) do sum = sum + (other.transform.position - starts[at]).length end
    print(string.format("checksum %.1f", sum))
end
