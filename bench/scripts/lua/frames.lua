-- This is put after a program's text, to make a script of it.

local round, checksum = 0, 0

function Update()
    round = round + 1
    checksum = (checksum * 31 + Run(round)) % 1000000007
end

function OnDestroy() print("checksum " .. checksum) end
