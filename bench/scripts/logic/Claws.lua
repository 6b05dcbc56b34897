-- What is left of the shooter's enemy script when a MonsterAI does the thinking: the attack itself.

public Entity missile = nil

local arena = require("Shooter.lib.arena")

function Strike()
    local from = arena.chestOf(entity)
    if missile then
        Game.CreateEntity(missile, from).transform:LookAt(arena.chestOf(arena.bodies[1]), false)
    elseif entity.monsterAI.canSeeTarget then
        arena.tell(arena.bodies[1], "Hurt", 8, "Enemy", from)
    end
end

function Recover() end
