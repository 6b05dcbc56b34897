-- Builds and starts small levels.
local scene = {}

-- A frame length that binary floats hold exactly, so that sums of it can be compared with ==.
scene.tick = 1 / 8

function scene.ticks(count) Test.Step(count, scene.tick) end

function scene.rectangle(left, near, right, far)
    return { { left, near }, { right, near }, { right, far }, { left, far } }
end

function scene.at(x, y, z) return { type = "Transform", position = { x, y, z } } end

-- Starts the level, in one room 400 wide and 100 high unless it has sectors, and returns its entities.
function scene.start(level)
    level.sectors = level.sectors or {
        { outline = scene.rectangle(-200, -200, 200, 200), floors = { { floorHeight = 0, ceilingHeight = 100 } } },
    }
    Test.Load(level)
    return table.unpack(Game.GetEntities())
end

function scene.with(...) return scene.start({ entities = { ... } }) end

-- Starts a level whose only entity has these components, and returns that entity.
function scene.holder(...) return scene.with({ name = "Holder", components = { ... } }) end

-- Has NAME.lua hold the source, and returns an attachment of it.
function scene.script(name, source, fields)
    Test.File(name .. ".lua", source)
    return { file = name .. ".lua", fields = fields }
end

function scene.disabled(attachment)
    attachment.enabled = false
    return attachment
end

-- Starts a level whose only entity runs the source as Subject.lua, and returns the script and the entity.
function scene.run(source, fields)
    local host = scene.with({ name = "Host", scripts = { scene.script("Subject", source, fields) } })
    return host:GetScript("Subject"), host
end

-- An attachment that prints "LABEL:CALLBACK" from each of the callbacks.
function scene.tracer(label, ...)
    local source = ""
    for _, callback in ipairs({ ... }) do
        source = source .. ("function %s() Debug.Print('%s:%s') end\n"):format(callback, label, callback)
    end
    return scene.script(label, source)
end

-- Has the file hold a silent WAV of that length.
function scene.sound(path, seconds)
    local rate = 8000
    local samples = ("\128"):rep(math.floor(rate * seconds))
    local format = string.pack("<I2I2I4I4I2I2", 1, 1, rate, rate, 1, 8)
    Test.File(path, string.pack("<c4s4", "RIFF", string.pack("<c8s4c4s4", "WAVEfmt ", format, "data", samples)))
end

function scene.names(list)
    local names = {}
    for index, item in ipairs(list) do names[index] = item.name end
    return table.concat(names, " ")
end

return scene
