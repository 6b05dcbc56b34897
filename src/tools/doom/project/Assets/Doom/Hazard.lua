-- Goes on a sector whose floor hurts the player, about once a second.

public int damage = 5
public bool endsLevel = false -- On, the level ends when the player is nearly dead.

local level = require("Doom.lib.level")

function Start() level.hazards[sector] = { damage = damage, endsLevel = endsLevel } end
