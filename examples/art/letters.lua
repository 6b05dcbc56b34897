-- Capitals of three cells by five, for labels in pictures.

local letters = {}

-- A digit for each row from the top, whose three bits are its cells.
local SHAPES = {
    A = "25755", B = "65656", C = "34443", D = "65556", E = "74647", F = "74644", G = "34553", H = "55755",
    I = "72227", K = "55655", L = "44447", N = "75555", O = "25552", P = "65644", R = "65655", S = "34216",
    T = "72222", U = "55557", W = "55775",
}

---@param text string
---@param x number Cells to the right of the text's middle.
---@param y number Cells below it.
---@return boolean isInked
function letters.covers(text, x, y)
    local column, row = math.floor(x + 2 * #text - 0.5), math.floor(y + 2.5)
    if column < 0 or column >= 4 * #text or row < 0 or row > 4 then return false end
    local shape = SHAPES[text:sub(column // 4 + 1, column // 4 + 1)]
    return tonumber(shape:sub(row + 1, row + 1)) & (4 >> column % 4) ~= 0
end

return letters
