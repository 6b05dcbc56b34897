-- Goes on a sector, and makes its light waver like a flame or, with `isSteady`, pulse like an alarm.

public range(0, 1) number depth = 0.2 -- How much of the light it may lose.
public number seconds = 0.12 -- From one brightness to the next.
public bool isSteady = false

local full, isDim = Vector3(), false

local function change()
    isDim = not isDim
    local loss = isSteady and (isDim and 1 or 0) or mathT.RandomF()
    sector:FadeLight(full * (1 - depth * loss), seconds)
end

function Start()
    full = sector.light
    InvokeRepeating(change, 0, seconds)
end
