-- Builds a model out of boxes and curved sheets, and saves it as binary glTF. Y is up, and a model faces +Z.

---@alias Point number[] x, y and z.

---@class Material
---@field picture string? Its path in Assets.
---@field color number[]? Linear red, green and blue.
---@field glow number[]? The same, for the light that it gives off.

---@class Mesh
---@field parts table[] One for each material.
---@field part table The one that is being added to.
local Mesh = {}
Mesh.__index = Mesh

local TILE = 16 -- The units that one repeat of a picture covers on a box.

---@param a Point
---@param b Point
local function minus(a, b) return { a[1] - b[1], a[2] - b[2], a[3] - b[3] } end

---@param a Point
---@param b Point
---@return Point perpendicular Of length 1.
local function across(a, b)
    local x, y, z = a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1]
    local length = math.sqrt(x * x + y * y + z * z)
    return length > 1e-9 and { x / length, y / length, z / length } or { 0, 1, 0 }
end

---@param list any[]
---@param ... any
local function append(list, ...) table.move({ ... }, 1, select("#", ...), #list + 1, list) end

---Has all that follows be made of this.
---@param material Material
function Mesh:use(material)
    for _, part in ipairs(self.parts) do
        self.part = part
        if part.material == material then return end
    end
    self.part = { material = material, positions = {}, normals = {}, uvs = {}, corners = {} }
    append(self.parts, self.part)
end

---A smooth sheet. Seen from its front, columns count to the right and rows upward.
---@param columns integer
---@param rows integer
---@param pointAt fun(column: integer, row: integer): Point Both count from 0.
---@param width number? How often the picture repeats across it; by default once.
---@param height number?
function Mesh:sheet(columns, rows, pointAt, width, height)
    local part = self.part
    for row = 0, rows do
        for column = 0, columns do
            local here = #part.positions // 3
            local right = minus(pointAt(math.min(column + 1, columns), row), pointAt(math.max(column - 1, 0), row))
            local up = minus(pointAt(column, math.min(row + 1, rows)), pointAt(column, math.max(row - 1, 0)))
            append(part.positions, table.unpack(pointAt(column, row)))
            append(part.normals, table.unpack(across(right, up)))
            append(part.uvs, (width or 1) * column / columns, (height or 1) * (1 - row / rows))
            local above = here + columns + 1
            if row < rows and column < columns then
                append(part.corners, here, here + 1, above + 1, here, above + 1, above)
            end
        end
    end
end

---A box, by the middle of its base and its size.
---@param x number
---@param y number
---@param z number
---@param width number
---@param height number
---@param depth number
function Mesh:box(x, y, z, width, height, depth)
    local middle, size = { x, y + height / 2, z }, { width, height, depth }
    for axis = 1, 3 do
        for side = -1, 1, 2 do
            local right, up = axis % 3 + 1, (axis + 1) % 3 + 1
            self:sheet(1, 1, function(column, row)
                local point = { table.unpack(middle) }
                point[axis] = point[axis] + side * size[axis] / 2
                point[right] = point[right] + side * (column - 0.5) * size[right]
                point[up] = point[up] + (row - 0.5) * size[up]
                return point
            end, size[right] / TILE, size[up] / TILE)
        end
    end
end

---An upright rectangle that shows the whole picture, by the middle of its base.
---@param x number
---@param y number
---@param z number
---@param width number
---@param height number
function Mesh:card(x, y, z, width, height)
    self:sheet(1, 1, function(column, row) return { x + (column - 0.5) * width, y + row * height, z } end)
end

---A shape turned about an upright axis.
---@param x number
---@param y number
---@param z number
---@param profile number[] A radius and a height for each ring, from the bottom up.
---@param sides integer? By default 8.
function Mesh:lathe(x, y, z, profile, sides)
    sides = sides or 8
    self:sheet(sides, #profile // 2 - 1, function(column, row)
        local angle, radius = 2 * math.pi * column / sides, profile[2 * row + 1]
        return { x + radius * math.sin(angle), y + profile[2 * row + 2], z + radius * math.cos(angle) }
    end)
end

---A limb through some points.
---@param points number[][] Each is x, y, z and a radius.
---@param sides integer? By default 5.
function Mesh:tube(points, sides)
    sides = sides or 5
    self:sheet(sides, #points - 1, function(column, row)
        local point = points[row + 1]
        local along = minus(points[math.min(row + 2, #points)], points[math.max(row, 1)])
        local first = across(along, { 0.9, 0.1, 0.3 })
        local second, angle, result = across(along, first), 2 * math.pi * column / sides, {}
        for axis = 1, 3 do
            result[axis] = point[axis] + point[4] * (first[axis] * math.cos(angle) + second[axis] * math.sin(angle))
        end
        return result
    end)
end

---@param items any[]
local function list(items) return "[" .. table.concat(items, ",") .. "]" end

---@return string
function Mesh:glb()
    local bytes, views, accessors, primitives, materials, images, textures = "", {}, {}, {}, {}, {}, {}
    ---@param numbers number[]
    ---@param width integer Numbers in each element. With 1, they are indices.
    local function add(numbers, width)
        local packed, low, high = {}, {}, {}
        for at, number in ipairs(numbers) do
            packed[at] = string.pack(width == 1 and "<H" or "<f", number)
            local axis, stored = (at - 1) % width + 1, string.unpack("f", string.pack("f", number))
            low[axis], high[axis] = math.min(low[axis] or stored, stored), math.max(high[axis] or stored, stored)
        end
        local data = table.concat(packed)
        append(accessors, ('{"bufferView":%d,"componentType":%d,"type":"%s","count":%d,"min":%s,"max":%s}'):format(
            #views, width == 1 and 5123 or 5126, width == 1 and "SCALAR" or "VEC" .. width, #numbers // width,
            list(low), list(high)))
        append(views, ('{"buffer":0,"byteOffset":%d,"byteLength":%d}'):format(#bytes, #data))
        bytes = bytes .. data
        return #accessors - 1
    end

    for index, part in ipairs(self.parts) do
        local material, texture = part.material, ""
        if material.picture then
            texture = (',"baseColorTexture":{"index":%d}'):format(#images)
            append(textures, ('{"source":%d}'):format(#images))
            append(images, ('{"uri":"../%s"}'):format(material.picture))
        end
        local base = ('{"baseColorFactor":[%s,1]%s}'):format(table.concat(material.color or { 1, 1, 1 }, ","), texture)
        append(materials, ('{"doubleSided":true,"emissiveFactor":%s,"pbrMetallicRoughness":%s}')
            :format(list(material.glow or { 0, 0, 0 }), base))
        append(primitives, ('{"attributes":{"POSITION":%d,"NORMAL":%d,"TEXCOORD_0":%d},"indices":%d,"material":%d}')
            :format(add(part.positions, 3), add(part.normals, 3), add(part.uvs, 2), add(part.corners, 1), index - 1))
    end

    local pictures = #images > 0 and ('"images":%s,"textures":%s,'):format(list(images), list(textures)) or ""
    local json = ('{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],%s'
        .. '"meshes":[{"primitives":%s}],"materials":%s,"accessors":%s,"bufferViews":%s,"buffers":[{"byteLength":%d}]}')
        :format(pictures, list(primitives), list(materials), list(accessors), list(views), #bytes)
    json = json .. (" "):rep(-#json % 4)
    return string.pack("<c4I4I4I4c4", "glTF", 2, 28 + #json + #bytes, #json, "JSON") .. json
        .. string.pack("<I4c4", #bytes, "BIN") .. bytes
end

---@param build fun(mesh: Mesh)
---@return Recipe
return function(build)
    return function(path)
        local mesh = setmetatable({ parts = {} }, Mesh)
        build(mesh)
        local file <close> = assert(io.open(path, "wb"))
        file:write(mesh:glb())
    end
end
