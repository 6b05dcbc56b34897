-- A puff, a splash or a blast: it drifts while its flipbook plays once, and is gone.

public number rise = 0 -- Units a second.

function Update()
    entity.transform:AddPosition(Vector3(0, rise * GameTime.deltaTime, 0))
    if not (entity.hasFlipbook and entity.flipbook.isPlaying) then entity:Destroy() end
end
