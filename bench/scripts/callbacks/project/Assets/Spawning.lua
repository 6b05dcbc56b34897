-- Lives for one frame.

function Update()
    entity:Destroy()
end
