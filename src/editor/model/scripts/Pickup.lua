-- Goes on an entity whose Collider is a trigger. The player collects it by walking into it.

public int worth = 1
public SoundAsset sound

---@param other Entity
function OnTriggerEnter(other)
    if not other.hasPlayerController then return end
    Global.score = (Global.score or 0) + worth
    Debug.Print("Score: " .. Global.score)
    if sound ~= "" then Audio.PlayAt(sound, entity.transform.position) end
    entity:Destroy()
end
