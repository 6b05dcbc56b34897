-- Follows the player. It flies along the trail that they walked, which takes it round walls and through doors.

public Entity player
public number speed = 70 -- Map units a second.
public number personalSpace = 30 -- It comes no nearer than this.
public number wakeDistance = 60 -- It stays where it is until the player first comes this near.
public number hoverHeight = 14

local TRAIL_SPACING = 6
local trail = {}
local isAwake = false

function Update()
    entity.sprite.offset = Vector3(0, 1.5 * math.sin(3 * GameTime.time), 0)

    local here = entity.transform.position
    local goal = player.transform.position + Vector3(0, hoverHeight, 0)
    local distance = (goal - here).length
    isAwake = isAwake or distance < wakeDistance
    if not isAwake then return end

    if Game.LineOfSight(here, goal) then
        trail = { goal } -- With a clear view, it takes the short way.
        if distance < personalSpace then return end
    elseif #trail == 0 or (goal - trail[#trail]).length > TRAIL_SPACING then
        table.insert(trail, goal)
    end

    entity.transform.position = mathT.Vector3MoveTowards(here, trail[1], speed * GameTime.deltaTime)
    if entity.transform:DistanceTo(trail[1]) < 1 then table.remove(trail, 1) end
end
