-- Goes on an entity with a trigger collider. The level keeps keys; anything else is offered to the player's Give.

public string item = "Health"
public int amount = 1

local level = require("Doom.lib.level")

---@param visitor Entity
function OnTrigger(visitor)
    if visitor ~= level.player then return end
    local color = item:match("^(%a+)Key$")
    if color then
        level.keys[color] = true
        Game.MessageBox.SetMessage(("You have the %s key."):format(color:lower()))
    elseif not level.tell(visitor, "Give", item, amount) then
        return
    end
    level.play("DSITEMUP")
    entity:Destroy()
end
