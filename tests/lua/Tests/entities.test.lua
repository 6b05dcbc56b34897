local expect, scene = require("expect"), require("scene")

local worldKinds = { Transform = "transform", Sprite = "sprite", Model = "model", Flipbook = "flipbook",
    AudioSource = "audioSource", PlayerController = "playerController", Camera = "camera", Collider = "collider",
    Rigidbody = "rigidbody" }
local uiKinds = { UITransform = "uiTransform", UISprite = "uiSprite", UIText = "uiText", UIButton = "uiButton",
    Flipbook = "flipbook" }

Test.Case("an entity has a name, an id and tags that cannot change", function()
    local orc = scene.with({ id = 5, name = "Orc", tags = { "foe", "wet" } })
    expect.readOnly(orc, { id = 5, isValid = true, tagCount = 2, hasScript = false, hasTransform = true })
    expect.writable(orc, { name = { "Orc", "Imp" }, enabled = { true, false } })
    Test.Equal({ orc:HasTag("wet"), orc:HasTag("loot"), orc:HasTag("unlisted"), orc:GetTag(1), orc:GetTag(2.0) },
        { true, false, false, "foe", "wet" })
    for _, index in ipairs({ 0, 3 }) do expect.raises(function() orc:GetTag(index) end, "GetTag") end
    expect.mentions(tostring(orc), "Imp", "5")
end)

Test.Case("a new entity exists at once, with an id that is never used again", function()
    scene.with({ id = 7 })
    local made = Game.CreateEntity()
    expect.properties(made, { id = 8, name = "Entity", enabled = true, tagCount = 0, hasUITransform = false })
    local generation = made.generation
    made:Destroy()
    Test.Step()
    local label = Game.CreateEntity(true)
    expect.properties(label, { id = 9, hasTransform = false, hasUITransform = true })
    Test.Equal({ made.generation, label.generation > generation, made.isValid, label:GetSector() }, { 0, true, false })
    Test.Equal(Game.CreateEntity(false).hasTransform, true)
end)

Test.Case("CreateEntity takes a place and a facing, except for UI", function()
    scene.with()
    expect.properties(Game.CreateEntity(false, Vector3(1, 2, 3), Vector4(0, 2, 0, 0)).transform,
        { position = Vector3(1, 2, 3), rotation = Vector4(0, 1, 0, 0) })
    expect.properties(Game.CreateEntity(nil, nil, Vector4(0, 1, 0, 0)).transform, { forward = Vector3(0, 0, -1) })
    expect.raises(function() Game.CreateEntity(true, Vector3()) end, "CreateEntity")
    expect.raises(function() Game.CreateEntity(false, Vector2()) end, "position")
    Test.Equal(#Game.GetEntities(), 2, "a refused call makes nothing")
end)

Test.Case("a destroyed entity works until the frame ends, then reads nothing and ignores writes", function()
    local doomed, other = scene.with({ name = "Doomed", tags = { "foe" }, components = { { type = "Sprite" } } }, {})
    local sprite = doomed.sprite
    doomed:Destroy()
    Test.Equal({ doomed.isValid, Game.FindEntity("Doomed"), Game.FindEntitiesWithTag("foe") },
        { true, doomed, { doomed } })
    Test.Step()
    local successor = Game.CreateEntity()
    doomed.name, doomed.enabled, doomed.parent, doomed.lifetime = "Ghost", false, other, EntityFlag.OneShot
    doomed:Destroy()
    doomed:RemoveAllComponents()
    Test.Step()
    expect.properties(doomed, { id = 1, isValid = false, hasSprite = false, tagCount = 0, hasScript = false })
    Test.Equal({ doomed.transform, doomed:AddComponent(Component.Sprite), doomed:GetSector(), doomed:Clone(),
        Game.GetEntity(1), Game.FindEntity("Doomed"), Game.FindEntity("Ghost"), Game.CreateEntity(doomed) }, {})
    Test.Equal({ doomed:RemoveComponent(Component.Sprite), doomed:HasTag("foe"), sprite.isValid,
        doomed:GetScript("Any").isValid, doomed:HasComponent(Component.Sprite) }, { false, false, false, false, false })
    Test.Equal({ doomed:GetComponents(Component.Sprite), doomed:GetScripts(), doomed:GetChildren(),
        other:GetChildren(), Game.FindEntitiesWithTag("foe") }, { {}, {}, {}, {}, {} })
    expect.properties(successor, { name = "Entity", enabled = true, hasTransform = true })
end)

Test.Case("a handle is one object, however it was reached", function()
    local holder = scene.holder({ type = "Sprite" })
    local seen = { [holder] = 1, [holder.sprite] = 2, [holder:GetSector()] = 3, [Game.GetWall(0)] = 4,
        [Game.GetSector(0):GetFloor(1)] = 5 }
    collectgarbage()
    Test.Equal({ seen[Game.FindEntity("Holder")], seen[holder:GetComponents(Component.Sprite)[1]],
        seen[Game.GetSectorAt(Vector2())], seen[Game.GetSector(0):GetWall(1)], seen[holder:GetSector():GetFloor(1)] },
        { 1, 2, 3, 4, 5 })
end)

Test.Case("each kind of component can be added, found and removed on its kind of entity only", function()
    scene.with()
    for isUI, kinds in pairs({ [false] = worldKinds, [true] = uiKinds }) do
        for kind, property in pairs(kinds) do
            local holder, opposite = Game.CreateEntity(isUI), Game.CreateEntity(not isUI)
            local added = holder:AddComponent(Component[kind])
            Test.Equal({ holder[property], holder["has" .. kind], holder:HasComponent(Component[kind]), added.isValid },
                { added, true, true, true }, kind)
            Test.Equal({ holder:RemoveComponent(Component[kind]), holder:RemoveComponent(Component[kind]),
                holder["has" .. kind], added.isValid, holder[property] }, { true, false, false, false }, kind)
            if kind ~= "Flipbook" then expect.raises(function() opposite:AddComponent(Component[kind]) end, kind) end
        end
    end
    for _, wrong in ipairs({ 3, 99, -1, "Sprite" }) do
        expect.raises(function() Game.CreateEntity():AddComponent(wrong) end, "AddComponent")
    end
    expect.properties(Component, { Transform = 0, Sprite = 1, AudioSource = 2, PlayerController = 4, Camera = 5,
        Collider = 6, Rigidbody = 7, Model = 8, Flipbook = 9 })
end)

Test.Case("several components of a kind keep their order and their handles", function()
    local holder, other = scene.with({}, { components = { { type = "Collider" } } })
    local first, second, third = holder:AddComponents(Component.Collider, Component.Collider, Component.Collider)
    third.stepSize = 3
    Test.Equal({ holder:RemoveComponent(first), holder:RemoveComponent(first) }, { true, false })
    local fourth = holder:AddComponent(Component.Collider)
    Test.Equal({ holder.collider, holder:GetComponents(Component.Collider), third.stepSize, first.isValid },
        { second, { second, third, fourth }, 3, false })
    expect.raises(function() holder:RemoveComponent(other.collider) end, "RemoveComponent")
    Test.Equal({ holder:RemoveComponent(Component.Collider), holder.hasCollider, other.hasCollider },
        { true, false, true })
end)

Test.Case("a Transform's handle works again when the Transform is added back", function()
    local holder = scene.holder(scene.at(1, 2, 3))
    local transform = holder.transform
    Test.Equal(holder:AddComponent(Component.Transform).position, Vector3(1, 2, 3))
    holder:RemoveComponent(transform)
    expect.properties(transform, { isValid = false, scale = Vector3() })
    Test.Equal(holder:GetSector(), nil)
    holder:AddComponent(Component.Transform)
    expect.properties(transform, { isValid = true, position = Vector3(), scale = Vector3(32, 32, 32) })
end)

Test.Case("AddComponents adds all or nothing, and RemoveAllComponents keeps scripts", function()
    local script, host = scene.run("")
    expect.raises(function() host:AddComponents(Component.Sprite, Component.UIText) end, "UIText")
    Test.Equal(host.hasSprite, false)
    host:AddComponents(Component.Sprite, Component.Model)
    host:RemoveAllComponents()
    Test.Equal({ host.hasSprite, host.hasModel, host.hasTransform, script.isValid }, { false, false, false, true })
    expect.raises(function() host:AddComponents(Component.Transform, Component.UITransform) end,
        "world and UI components cannot go on one entity")
    Test.Equal({ host.hasTransform, host.hasUITransform }, { false, false })
end)

Test.Case("the version changes on each add, write and removal, and never on a read or an idle frame", function()
    local holder = scene.holder({ type = "AudioSource" }, { type = "Flipbook" }, { type = "Collider" })
    local function changes(action)
        local before = holder.version
        action()
        return holder.version ~= before
    end
    Test.Step()
    Test.Equal({
        changes(function() holder:AddComponent(Component.Sprite) end),
        changes(function() holder.sprite.color.x = 0 end),
        changes(function() holder.transform:AddPosition(Vector3(1, 0, 0)) end),
        changes(function() holder:RemoveComponent(Component.Sprite) end),
    }, { true, true, true, true })
    Test.Step()
    Test.Equal({
        changes(function() return holder.transform.position, holder.transform.forward, holder:GetSector() end),
        changes(function() return holder.transform:DistanceTo(Vector3()), holder.audioSource:IsPlaying() end),
        changes(function() return holder.flipbook:GetFrame(), holder:Clone() end),
        changes(function() Test.Step(3) end),
    }, { false, false, false, false })
end)

Test.Case("a lifetime is acted on at the end of the frame", function()
    local brief, hollow, scripted, whole = scene.with({ scripts = { scene.tracer("A", "OnDestroy") } }, {},
        { scripts = { scene.script("Idle", "") } }, {})
    expect.writable(brief, { lifetime = { EntityFlag.None, EntityFlag.OneShot } })
    for _, each in ipairs({ hollow, scripted, whole }) do each.lifetime = EntityFlag.DestroyWithoutComponents end
    hollow:RemoveAllComponents()
    scripted:RemoveAllComponents()
    Test.Equal(#Game.GetEntities(), 4)
    Test.Step()
    Test.Equal(Game.GetEntities(), { scripted, whole })
    expect.printed("A:OnDestroy")
end)

Test.Case("MoveComponent carries the values, and changes nothing when it fails", function()
    local from, to = scene.with({ components = { { type = "Collider", stepSize = 4 }, { type = "Sprite" } } }, {})
    local old = from.collider
    local moved = from:MoveComponent(old, to)
    Test.Equal({ moved, moved.stepSize, old.isValid, from.hasCollider }, { to.collider, 4, false, false })
    local gone = Game.CreateEntity()
    gone:Destroy()
    Test.Step()
    for _, row in ipairs({ { old, to }, { moved, to }, { from.sprite, Game.CreateEntity(true) }, { from.sprite, gone },
        { from.transform, to } }) do
        expect.raises(function() from:MoveComponent(row[1], row[2]) end, "MoveComponent")
    end
    Test.Equal({ from.hasSprite, from.hasTransform, #to:GetComponents(Component.Collider) }, { true, true, 1 })
end)

Test.Case("searches give level order, follow renaming, and include disabled and UI entities", function()
    local a, b, c = scene.with({ id = 9, name = "Twin", tags = { "foe" }, enabled = false },
        { id = 2, name = "Odd", components = { { type = "Sprite" } } },
        { id = 4, name = "Twin", tags = { "foe" }, components = { { type = "UITransform" } } })
    Test.Equal({ a.id, Game.FindEntity("Twin"), Game.GetEntity(2.0), Game.FindEntity("twin") }, { 9, a, b })
    b.name = "Twin"
    local d = Game.CreateEntity(a)
    Test.Equal({ Game.FindEntities("Twin"), Game.FindEntities("Odd") }, { { a, b, c }, {} })
    Test.Equal({ Game.FindEntitiesWithTag("foe"), Game.FindEntitiesWithTag("unlisted") }, { { a, c, d }, {} })
    d:AddComponent(Component.Sprite)
    a:AddComponents(Component.Sprite, Component.Sprite, Component.Model)
    Test.Equal(Game.FindEntitiesWith(Component.Sprite), { a, b, d })
    Test.Equal(Game.FindEntitiesWith(Component.Sprite, Component.Model), { a })
    Test.Equal({ Game.GetEntity(0), Game.GetEntity(-1), Game.GetEntity(4294967295), Game.GetEntity((1 << 32) + 2) }, {})
end)

Test.Case("FindNearestWithTag measures in three dimensions and skips who it should", function()
    local function foe(x, y, enabled)
        return { tags = { "foe" }, enabled = enabled, components = { scene.at(x, y, 0) } }
    end
    local seeker, _, _, east, _, label = scene.with(foe(0, 0), foe(1, 0, false), foe(0, 50), foe(10, 0), foe(-10, 0),
        { tags = { "foe" }, components = { { type = "UITransform" } } })
    Test.Equal({ Game.FindNearestWithTag("foe", Vector3()), Game.FindNearestWithTag("foe", seeker),
        Game.FindNearestWithTag("foe", seeker, 10) }, { seeker, east, east })
    Test.Equal({ Game.FindNearestWithTag("foe", seeker, 9.9), Game.FindNearestWithTag("foe", label),
        Game.FindNearestWithTag("loot", seeker) }, {})
end)

Test.Case("OverlapSphere lists each enabled entity once, nearest first", function()
    local ball = { type = "Collider", scale = { 5, 5, 5 } }
    scene.with({ name = "far", components = { scene.at(14, 0, 0), ball, ball } },
        { name = "trigger", tags = { "loot" },
            components = { scene.at(-3, 0, 0), { type = "Collider", isTrigger = true, scale = { 5, 5, 5 } } } },
        { name = "box",
            components = { scene.at(0, 0, 12), { type = "Collider", shape = "Box", scale = { 6, 9, 6 } } } },
        { name = "beyond", components = { scene.at(16, 0, 0), ball } },
        { name = "disabled", enabled = false, components = { ball } },
        { name = "off", components = { { type = "Collider", isActive = false } } }, { name = "bare" })
    local centre = Vector3(0, 5, 0)
    Test.Equal(scene.names(Game.OverlapSphere(centre, 10)), "trigger box far")
    Test.Equal(scene.names(Game.OverlapSphere(centre, 10, "loot")), "trigger")
    Test.Equal(scene.names(Game.OverlapSphere(centre, -50)), "trigger")
end)
