-- Makes the pictures, models and sounds of the horror template. It needs ImageMagick and SoX.
--
--     lua5.4 templates/art/horror/generate.lua [PATTERN]
--
-- With PATTERN, it makes only the files whose paths match that Lua pattern.

local here = arg[0]:match("^(.*)/") or "."
package.path = ("%s/?.lua;%s/../../../examples/art/?.lua;%s"):format(here, here, package.path)

local recipes = {
    Textures = require("surfaces"),
    Pictures = require("pictures"),
    Models = require("furniture"),
    Figures = require("figures"),
    Sounds = require("sounds"),
}

for folder, files in pairs(recipes) do
    local directory = ("%s/../../horror/Assets/%s"):format(here, folder)
    assert(os.execute(("mkdir -p '%s'"):format(directory)))
    for file, write in pairs(files) do
        if (folder .. "/" .. file):find(arg[1] or "") then write(directory .. "/" .. file) end
    end
end
