-- Bobs up and down, and adds to the score of a player who touches it.

public int worth = 1
public number bobHeight = 1.5

local restingHeight = 0

function Start()
    restingHeight = entity.transform.position.y
end

function Update()
    entity.transform.position.y = restingHeight + bobHeight * math.sin(3 * GameTime.time)
end

---@param visitor Entity
function OnTriggerEnter(visitor)
    if visitor.hasPlayerController then
        Global.score = (Global.score or 0) + worth
        Debug.Print("Score:", Global.score)
        entity:Destroy()
    end
end
