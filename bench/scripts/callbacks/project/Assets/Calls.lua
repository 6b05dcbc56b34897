-- Calls a public function of the copy that was made before it, and reads one of its fields.

public int received = 0

local neighbour

---@param amount integer
public function Receive(amount)
    received = received + amount
end

function Start()
    neighbour = Global.last or entity:GetScript("Calls")
    Global.last = entity:GetScript("Calls")
end

function Update()
    neighbour:Receive(neighbour.received % 2 + 1)
end
