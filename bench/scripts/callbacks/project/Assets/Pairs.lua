-- Ten walks over a table of 20 string keys.

local stock = {}
for item = 1, 20 do stock["item" .. item] = item end

function Update()
    local total = 0
    for _ = 1, 10 do
        for _, count in pairs(stock) do total = total + count end
    end
    Total = total
end
