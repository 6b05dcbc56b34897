-- Keeps bodies, movers, timers, saves and level changes busy.
local balls = {}

local function Throw()
    local ball = Game.CreateEntity("Ball.prefab.json", Vector3(mathT.RandomF(30, 100), 25, mathT.RandomF(20, 60)))
    ball.rigidbody.velocity = mathT.RandomOnUnitSphere() * 60
    balls[ball] = GameTime.time
end

local function Leave()
    Saving.SaveNumber("visits", "count", Saving.LoadNumber("visits", "count") + 1)
    Game.LoadNextLevel()
end

function Start()
    Debug.Print(Game.levelName, Saving.LoadNumber("visits", "count"))
    Game.FindSector("Lift"):MoveFloorToCeiling(1, 2, 30)
    InvokeRepeating(Throw, 0, 0.2)
    Invoke(Leave, 3)
end

function Update()
    for ball, born in pairs(balls) do
        if GameTime.time - born > 1.5 then
            balls[ball] = nil
            ball:Destroy()
        end
    end
end
