-- Mrs Ansell in her two poses, and her son.

local model = require("mesh")
local noise = require("noise")

local cos, sin, pi = math.cos, math.sin, math.pi

local GOWN = { picture = "Textures/cloth.jpg", color = { 0.27, 0.33, 0.32 }, glow = { 0.004, 0.007, 0.008 } }
local HAIR = { picture = "Textures/cloth.jpg", color = { 0.012, 0.014, 0.016 } }
local SKIN = { color = { 0.24, 0.3, 0.26 }, glow = { 0.012, 0.018, 0.018 } }
local FACE = { picture = "Pictures/face.jpg" }
local PALE = { picture = "Textures/cloth.jpg", color = { 0.3, 0.36, 0.4 }, glow = { 0.05, 0.07, 0.09 } }
local FLAME = { color = { 0, 0, 0 }, glow = { 1, 0.7, 0.3 } }

---@param stoop number How far her head is ahead of her feet.
---@param arm number[][] The left elbow, wrist and fingertips.
local function widow(stoop, arm)
    return model(function(mesh)
        local girths = { 5.4, 4.4, 3.7, 3, 2.2, 1.6, 2.1, 2.7, 2.6, 0.6 }
        local heights = { 0, 3, 7, 11, 14.5, 16.5, 19, 21.5, 22.8, 24 }
        mesh:use(GOWN)
        mesh:sheet(32, #girths - 1, function(column, row)
            local angle, height = 2 * pi * column / 32, heights[row + 1]
            local radius = girths[row + 1] * (1 + 0.35 * (1 - height / 26) * (noise.white(column % 32, 2) - 0.5))
            return { radius * sin(angle), height, 0.72 * radius * cos(angle) + stoop * (height / 24) ^ 3 }
        end, 2, 1)

        mesh:use(FACE)
        mesh:sheet(8, 8, function(column, row)
            local turn, tilt = (column / 8 - 0.5) * pi, (row / 8 - 0.5) * pi * 0.9
            local girth = cos(tilt) ^ 0.6 * (1.2 + 0.05 * row)
            return { girth * sin(turn), 25.4 + 2.4 * sin(tilt), stoop + 0.5 + girth * cos(turn) }
        end)
        mesh:use(HAIR)
        mesh:sheet(20, 5, function(column, row)
            local parting = ({ 0.7, 0.75, 0.85, 0.8, 0.25, 0 })[row + 1]
            local angle = parting + (2 * pi - 2 * parting) * column / 20
            local radius = ({ 3, 2.9, 2, 1.9, 1.5, 0 })[row + 1]
            local height = ({ 13 + 6 * noise.white(column, 7), 22.6, 24.6, 26.4, 27.6, 28.3 })[row + 1]
            return { radius * sin(angle), height, radius * cos(angle) + (stoop + 0.5) * math.min(height / 24, 1) ^ 2 }
        end)

        local elbow, wrist, tips = table.unpack(arm)
        for side = -1, 1, 2 do
            mesh:use(GOWN)
            mesh:tube({ { 2.2 * side, 22.4, 0.8 * stoop, 0.8 }, { elbow[1] * side, elbow[2], elbow[3], 0.65 } })
            mesh:use(SKIN)
            mesh:tube({ { elbow[1] * side, elbow[2], elbow[3], 0.5 }, { wrist[1] * side, wrist[2], wrist[3], 0.28 } })
            for spread = -0.75, 0.75, 0.5 do
                local knuckle = { ((wrist[1] + tips[1]) / 2 + 0.7 * spread) * side, (wrist[2] + tips[2]) / 2 + 0.5,
                    (wrist[3] + tips[3]) / 2 + 0.2, 0.15 }
                mesh:tube({ { wrist[1] * side, wrist[2], wrist[3], 0.25 }, knuckle,
                    { (tips[1] + spread) * side, tips[2], tips[3], 0.04 } }, 4)
            end
        end
    end)
end

return {
    ["widow-weeping.glb"] = widow(1.6, { { 2.8, 18.4, 3.4 }, { 0.9, 22.8, 4 }, { 0.9, 26.2, 3.8 } }),
    ["widow-reaching.glb"] = widow(2.4, { { 4.2, 19.6, 5 }, { 3.6, 20.6, 9.4 }, { 3.4, 20.4, 12.6 } }),
    ["boy.glb"] = model(function(mesh)
        mesh:use(PALE)
        for side = -1, 1, 2 do mesh:lathe(0.9 * side, 0, 0, { 0.6, 0, 0.45, 1, 0.75, 7 }) end
        mesh:lathe(0, 6, 0, { 2.3, 0, 1.8, 4, 2, 7, 0.5, 8, 0.5, 8.4, 1.3, 9.2, 1.45, 10.4, 1, 11.5, 0, 11.8 }, 10)
        mesh:tube({ { -1.8, 13, 0, 0.6 }, { -2.6, 7.6, 0.4, 0.4 } })
        mesh:tube({ { 1.8, 13, 0, 0.6 }, { 3.6, 12.4, 1.4, 0.5 }, { 4.4, 15, 2.4, 0.35 } })
        mesh:use(FLAME)
        mesh:lathe(4.6, 12, 3, { 0, 0, 0.8, 0.1, 0.9, 2, 0, 2.8 }, 6)
    end),
}
