function FixedUpdate()
    if Input.GetKeyDown(Key.E) then Global.presses = (Global.presses or 0) + 1 end
    if Input.GetKeyUp(Key.E) then Global.releases = (Global.releases or 0) + 1 end
end
