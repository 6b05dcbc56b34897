# Gives a prefab of the shooter's enemies a MonsterAI in place of its own thinking,
# with the same senses, reach and flipbooks.
.entities[0] |= (.scripts[0].fields as $enemy
    | .scripts = [{file: "Claws.lua", fields: {missile: $enemy.missile}}]
    | (.components[] | select(.type == "Pathfinder")) += {isActive: true, chaseStep: 0.25}
    | .components += [{type: "MonsterAI", sightRange: 320, nearRange: 24, sightFov: 203, lookInterval: 0.25,
                       meleeRange: 12, hasMissile: (($enemy.reach // 220) > 24), missileMaxRange: ($enemy.reach // 220),
                       walkFlipbook: $enemy.walking, attackFlipbook: $enemy.attacking}])
