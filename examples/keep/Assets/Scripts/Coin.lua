-- Floats in the air until the player touches it. The spinning is its Flipbook's work.

public number bobHeight = 1

local restingHeight = 0

function Start()
    restingHeight = entity.transform.position.y
end

function Update()
    -- Adding the id keeps the coins from all bobbing in step.
    entity.transform.position.y = restingHeight + bobHeight * math.sin(2.5 * GameTime.time + entity.id)
end

---@param visitor Entity
function OnTriggerEnter(visitor)
    if not visitor.hasPlayerController then return end
    Audio.Play2D("Sounds/coin.wav")
    Game.FindEntity("Quest"):GetScript("Quest"):AddCoin()
    entity:Destroy()
end
