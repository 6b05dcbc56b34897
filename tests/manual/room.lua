--- Loads a hall with the player in it, looking at a bay 20 units ahead. Returns the player and the bay.
---@param scripts { player: table?, bay: table? } An attachment for either.
return function(scripts)
    Test.Load({
        sectors = {
            { outline = { { 0, 0 }, { 64, 0 }, { 64, 40 }, { 0, 40 } } },
            { name = "Bay", outline = { { 0, 40 }, { 64, 40 }, { 64, 80 }, { 0, 80 } }, scripts = { scripts.bay } },
        },
        entities = { {
            name = "Player",
            scripts = { scripts.player },
            components = {
                { type = "Transform", position = { 32, 0, 20 }, scale = { 8, 16, 8 } },
                { type = "Collider", scale = { 5, 5, 5 } },
                { type = "Rigidbody" },
                { type = "Camera", isActive = true },
                { type = "PlayerController", isActive = true },
            },
        } },
    })
    return Game.FindEntity("Player"), Game.FindSector("Bay")
end
