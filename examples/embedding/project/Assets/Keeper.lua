-- Fills the lamp whenever it has gone out.

function Update()
    local lamp = entity.lamp
    if lamp.isLit then return end
    Debug.Print(("The lamp went out after %g seconds."):format(GameTime.time))
    lamp.fuel, lamp.isLit = 3, true
end
