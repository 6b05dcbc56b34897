-- Goes on an entity, which is `entity` here, or on a sector, which is `sector`.
-- A `public` line, such as "public number speed = 10", makes a field in the Inspector.

function Start()
end

function Update()
end
