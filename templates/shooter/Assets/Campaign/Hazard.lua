-- Goes on a sector whose lowest floor burns. A bridge over it is safe.

public int damage = 4

local arena = require("Shooter.lib.arena")

local SECONDS = 0.7

local function burn()
    local player = arena.player
    local feet = player.transform.position
    if player:GetSector() == sector and feet.y < sector:GetFloorHeightAt(feet) + 0.5 then
        arena.tell(player, "Hurt", damage, "Floor")
    end
end

function Start() InvokeRepeating(burn, SECONDS, SECONDS) end
