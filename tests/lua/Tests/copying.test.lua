local expect, scene = require("expect"), require("scene")

local function cratePrefab()
    Test.File("Crate.lua", [[
        public Entity lid; public int coins = 1
        function Start() Debug.Print(coins, lid.parent == entity, entity.transform.position.x) end]])
    Test.File("Crate.prefab.json", [[{"format": 1, "entities": [
        {"id": 1, "name": "Crate", "tags": ["loot"],
         "components": [{"type": "Transform", "position": [5, 0, 0]}, {"type": "Collider", "stepSize": 2}],
         "scripts": [{"file": "Crate.lua", "fields": {"lid": {"entity": 2}, "coins": 3}}]},
        {"id": 2, "name": "Lid", "parent": 1, "components": [{"type": "Transform", "position": [5, 8, 0]}]}]}]])
    return scene.run("public Entity crate", { crate = { prefab = "Crate.prefab.json" } }).crate
end

local function family()
    local link = scene.script("Link", "public Entity inside; public Entity outside; public Sprite face",
        { inside = { entity = 2 }, outside = { entity = 3 }, face = { entity = 2, component = "Sprite" } })
    return scene.with(
        { id = 1, name = "Cart", tags = { "loot" }, scripts = { link },
            components = { scene.at(10, 0, 0), { type = "Collider", stepSize = 2 } } },
        { id = 2, name = "Lamp", parent = 1, components = { scene.at(10, 5, 20), { type = "Sprite" } } },
        { id = 3, name = "Post", tags = { "foe" }, scripts = { scene.tracer("Old", "OnDestroy") },
            components = { { type = "Model" } } })
end

Test.Case("a copy has the current components, tags and switch, with cameras, control and velocity off", function()
    local source = scene.with({ name = "Hero", tags = { "foe" }, components = { { type = "Camera", isActive = true },
        { type = "PlayerController", isActive = true }, { type = "Rigidbody", velocity = { 1, 2, 3 } } } })
    source.camera.fov, source.enabled = 50, false
    local copy = Game.CreateEntity(source)
    source.camera.fov = 60
    expect.properties(copy, { name = "HeroCopy", enabled = false, tagCount = 1 })
    Test.Equal({ copy.camera.fov, copy.camera.isActive, copy.playerController.isActive, copy.rigidbody.velocity },
        { 50, false, false, Vector3() })
    Test.Equal({ source.camera.isActive, source.playerController.isActive }, { true, true })
end)

Test.Case("a copy's scripts start in the next frame, last, from their saved fields", function()
    local source = scene.with({ scripts = { scene.script("Cell", [[
        public int size = 1
        function OnEnable() Debug.Print("on" .. entity.id) end
        function Start() Debug.Print("size" .. size) end
        function Update()
            Debug.Print("update" .. entity.id)
            if size == 9 then size = 0; Debug.Print(Game.CreateEntity(entity):GetScript("Cell").isValid) end
        end
        function OnSectorChange() Debug.Print("moved") end]], { size = 2 }) } },
        { scripts = { scene.tracer("B", "Update") } })
    Test.Output()
    source:GetScript("Cell").size = 9
    Test.Step()
    expect.printed("update1 false B:Update")
    Test.Step()
    expect.printed("update1 B:Update on3 size2 update3")
end)

Test.Case("a copy that is destroyed in its first frame never runs", function()
    scene.with({ scripts = { scene.script("Flash", [[
        function Start() Debug.Print("start" .. entity.id) end
        function Update() if GameTime.frameCount == 1 then Game.CreateEntity(entity):Destroy() end end
        function OnDestroy() Debug.Print("end") end]]) } })
    Test.Step(3)
    expect.printed("start1")
end)

Test.Case("a prefab lies outside the level, and writes to it reach later copies", function()
    local prefab = cratePrefab()
    Test.Equal({ prefab.isValid, prefab.name, #Game.GetEntities(), Game.FindEntitiesWithTag("loot"),
        Game.FindEntitiesWith(Component.Collider), Game.OverlapSphere(Vector3(), 99) },
        { true, "Crate", 1, {}, {}, {} })
    Test.Equal({ Game.GetEntity(prefab.id), Game.FindEntity("Crate"), prefab:GetSector() }, {})
    local first = Game.CreateEntity(prefab)
    prefab.collider.stepSize, prefab.name = 7, "Chest"
    local second = Game.CreateEntity("Crate.prefab", Vector3(50, 0, 0), mathT.QuaternionFromEuler(0, 0, 90))
    Test.Equal({ first.name, first.collider.stepSize, second.name, second.collider.stepSize },
        { "Crate", 2, "Chest", 7 })
    Test.Near(second:GetChildren()[1].transform.position, Vector3(42, 0, 0))
    Test.Step()
    Test.Equal(Test.Output(), { "3 true 5.0", "3 true 50.0" })
    Test.Equal(Game.CreateEntity("Absent.prefab"), nil)
    expect.loggedOnce("Absent")
    expect.refusesWrite(first, "parent", prefab)
end)

Test.Case("CreateEntities makes plain entities or copies", function()
    local prefab = cratePrefab()
    Test.Equal({ scene.names(Game.CreateEntities(2)), scene.names(Game.CreateEntities(2, prefab)),
        Game.CreateEntities(0), #Game.FindEntities("Lid") }, { "Entity Entity", "Crate Crate", {}, 2 })
    expect.raises(function() Game.CreateEntities(-1) end, "count")
end)

Test.Case("Clone copies descendants, and points references inside the family at the copies", function()
    local cart, lamp, post = family()
    local clone = cart:Clone("Wagon")
    Test.Step()
    local copiedLamp = clone:GetChildren()[1]
    Test.Equal({ clone.name, copiedLamp.name, copiedLamp == lamp, cart:GetChildren() },
        { "Wagon", "Lamp", false, { lamp } })
    expect.properties(clone:GetScript("Link"), { inside = copiedLamp, outside = post, face = copiedLamp.sprite })
    Test.Equal(lamp:Clone().parent, nil)
end)

Test.Case("CopyFrom replaces everything but the id and the name", function()
    local cart, _, post = family()
    local model, oldChild = post.model, Game.CreateEntity()
    oldChild.parent = post
    post:CopyFrom(cart)
    expect.properties(post, { id = 3, name = "Post", hasModel = false, hasCollider = true })
    Test.Step(2)
    expect.printed("Old:OnDestroy")
    Test.Equal({ model.isValid, oldChild.isValid, post:HasScriptNamed("Old"), scene.names(post:GetChildren()) },
        { false, false, false, "Lamp" })
    Test.Equal({ Game.FindEntitiesWithTag("loot"), Game.FindEntitiesWithTag("foe") }, { { cart, post }, {} })
    Test.Equal(post:GetScript("Link").inside, post:GetChildren()[1])
end)

Test.Case("CopyFrom can leave the hierarchy out, and from itself changes nothing", function()
    local cart, lamp, post = family()
    post:CopyFrom(cart, false)
    Test.Equal({ post:GetChildren(), post.collider.stepSize }, { {}, 2 })
    local version, collider = cart.version, cart.collider
    cart:CopyFrom(cart)
    Test.Equal({ cart.version, collider.isValid, cart:GetChildren() }, { version, true, { lamp } })
end)

Test.Case("a script can replace its own entity's scripts in the middle of its Update", function()
    scene.with({ scripts = { scene.script("Larva", [[
        function Update() entity:CopyFrom(Game.GetEntity(2)); Debug.Print("changed") end
        function OnDestroy() Debug.Print("shed") end]]) } }, { scripts = { scene.tracer("Moth", "Start") } })
    Test.Step(3)
    expect.printed("Moth:Start shed changed Moth:Start")
end)

Test.Case("SetAs leaves exactly what the source has of one kind", function()
    local prefab = cratePrefab()
    local target = Game.CreateEntity()
    target:AddComponents(Component.Collider, Component.Collider, Component.Sprite)
    target:SetAs(Component.Collider, prefab)
    target:SetAs(Component.Sprite, "Crate.prefab.json")
    target:SetAs(Component.Transform, prefab)
    target:SetAs(Component.Collider, target)
    Test.Equal({ #target:GetComponents(Component.Collider), target.collider.stepSize, target.hasSprite,
        target.transform.position }, { 1, 2, false, Vector3(5, 0, 0) })
    expect.raises(function() Game.CreateEntity(true):SetAs(Component.Collider, prefab) end, "Collider")
end)

Test.Case("a child keeps its place and facing relative to its parent", function()
    local cart, lamp, post = family()
    post.parent = lamp
    cart.transform.position.x = 30
    cart.transform:LookDirection(Vector3(1, 0, 0))
    Test.Step()
    expect.properties(lamp.transform, { position = Vector3(50, 5, 0), forward = Vector3(1, 0, 0) })
    Test.Near(post.transform.position, Vector3(30, 0, 10))
    lamp.transform.position.y = 9
    Test.Step()
    cart.transform:AddPosition(Vector3(0, 1, 170))
    post.parent = nil
    Test.Step()
    Test.Near(lamp.transform.position, Vector3(50, 10, 170))
    Test.Near(post.transform.position, Vector3(30, 4, 10))
    cart.transform.position.x = 190
    Test.Step()
    Test.Equal({ cart:GetSector().id, lamp:GetSector() }, { 0 })
end)

Test.Case("a child joined just after its parent has moved stays where it is", function()
    local parent, child = scene.with({}, { components = { scene.at(1, 0, 0) } })
    parent.transform.position.x = 50
    child.parent = parent
    Test.Step()
    Test.Near(child.transform.position, Vector3(1, 0, 0))
end)

Test.Case("children keep their order, cycles are refused, and descendants go with their parent", function()
    local cart, lamp, post = family()
    local wheel = Game.CreateEntity()
    wheel.parent = cart
    post.parent = cart
    Test.Equal({ cart:GetChildren(), lamp.parent, cart.parent }, { { lamp, wheel, post }, cart })
    post.parent = lamp
    expect.refusesWrite(cart, "parent", post)
    expect.refusesWrite(cart, "parent", cart)
    wheel.parent = nil
    cart:Destroy()
    Test.Step()
    Test.Equal(Game.GetEntities(), { wheel })
    expect.printed("Old:OnDestroy")
end)
