-- Prints each contact that begins or ends, and counts the frames of those that last.
function OnCollisionEnter(other) Debug.Print("hit " .. other.name) end
function OnCollisionExit(other) Debug.Print("left " .. other.name) end
function OnTriggerEnter(other) Debug.Print("in " .. other.name) end
function OnTriggerExit(other) Debug.Print("out " .. other.name) end
function OnCollision() Global.touching = (Global.touching or 0) + 1 end
function OnTrigger() Global.overlapping = (Global.overlapping or 0) + 1 end
