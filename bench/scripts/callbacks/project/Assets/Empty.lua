-- Costs only the call.

function Update() end
