public number speed = 1
public Sector door = nil
public Wall lever = nil
public Entity placed = nil
public Entity lamp = nil

function Start()
    local hall = Game.FindSector("Hall")
    Debug.Print(speed, door.name, door:GetFloor(1).ceilingHeight, lever:HasTag("switch"), entity.camera.fov)
    Debug.Print(hall.light, hall:GetFloor(2).floorHeight, placed.name, lamp.name, Game.FindEntity("Flame").parent.id)
    Debug.Print(Saving.LoadNumber("slot", "coins"), Saving.LoadNumber("slot", "time"), Saving.LoadText("slot", "hero"))
    Debug.Print(Saving.LoadBool("slot", "won"), Saving.LoadVector3("slot", "place"))
end

function OnDestroy() Debug.Print("frames", GameTime.frameCount) end
