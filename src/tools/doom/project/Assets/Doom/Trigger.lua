-- One line special. It goes on the sector in front of its wall. Lengths are in map units, a quarter of Doom's.

public Wall wall = nil
public string when = "Use" -- "Walk", "Use" or "Shoot"; or, without a wall, "Start" or "Death".
public bool repeats = false
public string who = "Player" -- "Player", "Monsters" or "Anyone".
public string key = "" -- "Blue", "Yellow" or "Red", if it is locked.
public number delay = 0 -- Seconds after "Start".
public string boss = "" -- The name of the entities whose "Death" it waits for.

public string action = "Door" -- "Teleport", "Exit", or one of those in lib/actions.lua.
public string tag = "" -- Of the sectors that it acts on. With none, that is the one behind its wall, or else its own.
public string goal = "" -- For "Floor" and "Ceiling", one of lib/heights.lua. For "Light", "Darkest" or "Brightest".
public number amount = 0 -- Added to the goal; or the height of a stair; or a brightness.
public number speed = 17.5 -- Units a second.
public number wait = 0 -- Seconds before a door or lift goes back. A door with 0 stays.
public bool crushes = false
public string copies = "" -- A floor takes the picture and damage of the wall's "Front", or of the "Neighbor" it meets.
public Entity destination = nil -- For "Teleport".
public string nextLevel = "" -- For "Exit". By default it is the next in the project's list.

local level = require("Doom.lib.level")
local triggers = require("Doom.lib.triggers")

function Start()
    local trigger = {
        wall = wall, when = when, repeats = repeats, who = who, key = key, boss = boss, sector = sector,
        action = action, tag = tag, goal = goal, amount = amount, speed = speed, wait = wait, crushes = crushes,
        copies = copies, destination = destination, nextLevel = nextLevel,
    }
    if when == "Start" then
        level.after(delay, function() triggers.fire(trigger) end)
    elseif when == "Death" then
        table.insert(level.bosses, trigger)
    else
        level.triggers[wall] = level.triggers[wall] or {}
        table.insert(level.triggers[wall], trigger)
        local behind = Game.GetSector(wall.backSector)
        if behind and action == "Door" and tag == "" and who ~= "Player" then level.doors[behind] = trigger end
    end
end
