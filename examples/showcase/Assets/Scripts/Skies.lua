-- 1, 2 and 3 choose the kind of sky. The level's settings name the faces of the cubemap.

function Update()
    if Input.GetKeyDown(Key.Alpha1) then
        Game.Sky.mode = SkyMode.Equirectangular
        Game.Sky.texture = "Skies/dusk.png"
    elseif Input.GetKeyDown(Key.Alpha2) then
        Game.Sky.mode = SkyMode.Cylinder
        Game.Sky.texture = "Skies/day.png"
    elseif Input.GetKeyDown(Key.Alpha3) then
        Game.Sky.mode = SkyMode.Cubemap
    end
end
