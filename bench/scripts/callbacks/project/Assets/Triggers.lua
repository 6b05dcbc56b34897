-- Stands in a trigger, and hears of it in every frame.

public int lastSeen = 0

---@param other Entity
function OnTrigger(other)
    lastSeen = other.id
end
