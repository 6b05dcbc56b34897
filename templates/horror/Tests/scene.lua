-- Sets up a moment of the game, without playing up to it.

local pilot = require("pilot")

local scene = {}

---@param x number
---@param y number
---@param z number
function scene.putPlayer(x, y, z)
    pilot.body().transform.position = Vector3(x, y, z)
    Test.Step(2)
end

--- The house, in which Mrs Ansell is awake but keeps to one place.
---@param place Vector3
---@param facing Vector3
---@return Entity hunter
function scene.withHunter(place, facing)
    Test.Load("House")
    local hunter = Game.FindEntity("Mrs Ansell")
    hunter.transform.position, hunter.isActive = place, true
    hunter.transform:LookDirection(facing)
    hunter:Call("TurnOff")
    return hunter
end

---@param hunter Entity
function scene.isChasing(hunter) return hunter.monsterAI.state == MonsterAIState.Chasing end

return scene
