-- Strings: joining, splitting by patterns, formatting, and going through a text letter by letter.

local SYLLABLES = { "ka", "lo", "mer", "tin", "ash", "dor", "ve", "ul", "bri", "son", "ek" }

---@param seed integer
local function Compose(seed)
    local lines = {}
    for line = 1, 60 do
        local text = "line " .. line .. ":"
        for _ = 1, 8 do
            seed = (seed * 75 + 74) % 65537
            text = text .. " " .. SYLLABLES[seed % 11 + 1] .. SYLLABLES[seed // 11 % 11 + 1]
        end
        lines[line] = text .. "."
    end
    return table.concat(lines, "\n")
end

---@param text string
local function Encipher(text)
    local letters = {}
    for at = 1, #text do
        local letter = text:sub(at, at)
        if letter >= "a" and letter <= "z" then letter = string.char((letter:byte() - 97 + 13) % 26 + 97) end
        letters[at] = letter
    end
    return table.concat(letters)
end

---@param round integer
function Run(round)
    local text = Compose(round)
    local counts, words = {}, {}
    for word in text:gmatch("%a+") do
        if not counts[word] then words[#words + 1] = word end
        counts[word] = (counts[word] or 0) + 1
    end
    local report = {}
    for at, word in ipairs(words) do report[at] = string.format("%-8s %3d", word:upper(), counts[word]) end

    local sum = 0
    for line in text:gmatch("[^\n]+") do
        local number, rest = line:match("^line (%d+): (.*)$")
        local title = rest:gsub("(%a)(%a*)", function(first, others) return first:upper() .. others end)
        sum = sum + tonumber(number) * (title:find("Ka", 1, true) or #title)
    end
    local secret = Encipher(table.concat(report, ";"):lower())
    for at = 1, #secret do sum = (sum * 31 + secret:byte(at)) % 1000003 end
    return sum
end
