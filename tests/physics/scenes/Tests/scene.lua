-- The pieces that the scenes are made of. A player faces +z, so most scenes run that way.
local scene = { shapes = { "Sphere", "Box", "Capsule" } }

-- A sector from z = `near` to `far`, 200 wide about x = 0. Each storey is { floor, ceiling, floor's rise along z }.
function scene.strip(near, far, ...)
    local floors = {}
    for index, storey in ipairs(... and { ... } or { { 0 } }) do
        floors[index] = { floorHeight = storey[1], ceilingHeight = storey[2] or 2000 }
        floors[index].floorSlope = { 0, storey[3] or 0 }
    end
    return { outline = { { -100, near }, { 100, near }, { 100, far }, { -100, far } }, floors = floors }
end

-- Describes an entity that is `width` across and `height` tall, 8 by 16 unless given. `body` holds the fields of its
-- Rigidbody, `collider` more of its Collider's, `extra` further components and `script` a script's name.
function scene.thing(spec)
    local shape, width, height = spec.shape or "Sphere", spec.width or 8, spec.height or 16
    local collider = { type = "Collider", shape = shape, isTrigger = spec.trigger }
    collider.scale = { shape == "Box" and width or width / 2, height, width }
    for key, value in pairs(spec.collider or {}) do collider[key] = value end
    local components = { { type = "Transform", position = spec.at, scale = { width, height, width } }, collider }
    if spec.body then
        spec.body.type = "Rigidbody"
        components[3] = spec.body
    end
    table.move(spec.extra or {}, 1, #(spec.extra or {}), #components + 1, components)
    local scripts = spec.script and { { file = "Scripts/" .. spec.script .. ".lua" } }
    return { name = spec.name, components = components, scripts = scripts }
end

-- 12 across and 16 tall, and takes steps of 6.
function scene.player(at, spec)
    spec = spec or {}
    spec.at, spec.width, spec.body, spec.collider = at, 12, spec.body or {}, spec.collider or { stepSize = 6 }
    spec.extra = { { type = "Camera", isActive = true }, { type = "PlayerController", isActive = true } }
    return scene.thing(spec)
end

function scene.crate(at, width, height, body)
    return scene.thing({ name = "Crate", shape = "Box", at = at, width = width, height = height, body = body })
end

-- A body that keeps its velocity until something takes it away.
function scene.coasting(x, y, z) return { velocity = { x, y, z }, gravityScale = 0, friction = 0 } end

-- Starts a level, with every key up, and returns its entities.
function scene.start(sectors, ...)
    for _, key in ipairs({ Key.W, Key.S, Key.A, Key.D }) do Test.Release(key) end
    local entities = { ... }
    Test.Load({ sectors = sectors, entities = entities })
    for id in ipairs(entities) do entities[id] = Game.GetEntity(id) end
    return table.unpack(entities)
end

function scene.field() return { scene.strip(-500, 1500) } end
function scene.sectorAt(z) return Game.GetSectorAt(Vector2(0, z)) end
function scene.at(thing) return thing.transform.position end

function scene.within(value, least, most, note)
    Test.Equal(value >= least and value <= most, true, ("%s: %s is not in %s..%s"):format(note, value, least, most))
end

-- Steps one frame at a time, and checks after each that `thing` is on the ground.
function scene.staysGrounded(thing, frames)
    for frame = 1, frames do
        Test.Step()
        Test.Equal(thing.rigidbody.isGrounded, true, ("frame %d at %s"):format(frame, tostring(scene.at(thing))))
    end
end

return scene
