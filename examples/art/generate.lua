-- Makes the pictures, models and sounds of the example projects. It needs ImageMagick and SoX.
--
--     lua5.4 examples/art/generate.lua [TEXT]
--
-- With TEXT, it makes only the files whose paths contain it.

local here = arg[0]:match("^(.*)/") or "."
package.path = here .. "/?.lua;" .. package.path

local recipes = {
    Textures = require("textures"),
    Sprites = require("sprites"),
    Skies = require("skies"),
    Models = require("models"),
    Sounds = require("sounds"),
}

for project, folders in pairs(require("manifest")) do
    for folder, names in pairs(folders) do
        local directory = ("%s/../%s/Assets/%s"):format(here, project, folder)
        assert(os.execute(("mkdir -p '%s'"):format(directory)))
        for file, write in pairs(recipes[folder]) do
            local path = directory .. "/" .. file
            local isListed = (" " .. names .. " "):find("%s" .. file:match("^%a+") .. "%s")
            if isListed and path:find(arg[1] or "", 1, true) then write(path) end
        end
    end
end
