-- Marks the place of a thing. When the level starts, a copy of the prefab replaces it, so that a change to the prefab
-- reaches every level. `Global.skill` may be "easy", "medium" or "hard".

public Entity prefab = nil
public bool easy = true
public bool medium = true
public bool hard = true
public bool ambush = false -- The monster is to wait until it sees the player, whatever it hears.

local arena = require("Shooter.lib.arena")

function Start()
    if ({ easy = easy, medium = medium, hard = hard })[Global.skill or "medium"] then
        local thing = Game.CreateEntity(prefab, entity.transform.position, entity.transform.rotation)
        if thing and ambush then arena.deaf[thing] = true end
    end
    entity:Destroy()
end
