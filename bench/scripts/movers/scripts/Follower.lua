-- Walks after another entity, and keeps its distance.

public Entity leader = nil
public number speed = 18
public number distance = 12

function Update()
    if not leader or not leader.isValid then return end

    local transform = entity.transform
    local gap = leader.transform.position - transform.position
    local spare = gap.length - distance
    if spare > 0 then
        transform.position = transform.position + gap.normalized * math.min(spare, speed * GameTime.deltaTime)
    end
end
