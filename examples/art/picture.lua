-- Pictures, and saving them as PNG through ImageMagick.

local picture = {}

---@alias Painter fun(x: integer, y: integer): integer? A pixel's 0xRRGGBBAA colour, or nil for a clear one.
---@alias Recipe fun(path: string) Writes one asset.

---@param width integer
---@param height integer
---@param paint Painter Pixels count from 0 at the top left.
---@return Recipe
function picture.painted(width, height, paint)
    return function(path)
        local command = "convert -size %dx%d -depth 8 rgba:- -strip -quality 90 '%s'"
        local pipe = assert(io.popen(command:format(width, height, path), "w"))
        for y = 0, height - 1 do
            for x = 0, width - 1 do
                pipe:write(string.pack(">I4", paint(x, y) or 0))
            end
        end
        assert(pipe:close(), "ImageMagick's convert could not write " .. path)
    end
end

---@param x number
---@param y number
---@return number length
function picture.distance(x, y)
    return math.sqrt(x * x + y * y)
end

return picture
