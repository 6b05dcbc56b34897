-- Goes on a sector, and makes its light waver like firelight.

public number depth = 0.15 -- From 0, steady, to 1, which can go right out.

local fullLight

function Start()
    fullLight = sector.light
end

function Update()
    if not sector:IsLightFading() then
        sector:FadeLight(fullLight * (1 - mathT.RandomF(depth)), mathT.RandomF(0.08, 0.25))
    end
end
