-- The player's health and belongings. Other scripts reach it only through Hurt and Give, so it can be replaced whole.

local level = require("Doom.lib.level")
local triggers = require("Doom.lib.triggers")

local FULL, MOST = 100, 200
local POWERS = { RadiationSuit = true, Invulnerability = true } -- Their amounts are seconds.
local SECONDS_DEAD = 2

local powerEnds = {}
local status, flash

-- It is in Global so that it lasts from level to level.
Global.inventory = Global.inventory or { Health = FULL, Armor = 0 }
local inventory = Global.inventory

---@param name string
local function hasPower(name) return (powerEnds[name] or 0) > GameTime.time end

local function die()
    entity.playerController.isActive = false
    Global.inventory = nil
    level.play("DSPLDETH")
    Game.MessageBox.SetMessage("You died.")
    Invoke(Game.RestartLevel, SECONDS_DEAD)
end

---@param damage number
---@param cause string? "Floor", or "LastFloor" for one that ends the level instead of killing.
public function Hurt(damage, cause)
    local isSafe = hasPower("Invulnerability") or cause == "Floor" and hasPower("RadiationSuit")
    if inventory.Health <= 0 or isSafe then return end
    local absorbed = math.min(inventory.Armor, damage // 3)
    inventory.Armor = inventory.Armor - absorbed
    inventory.Health = math.max(inventory.Health - damage + absorbed, 0)
    flash.color = Vector4(1, 0, 0, 0.3)
    if cause == "LastFloor" and inventory.Health <= 10 then
        Global.inventory = nil
        level.exitTo("")
    elseif inventory.Health > 0 then
        level.play("DSPLPAIN")
    else
        die()
    end
end

---@param item string
---@param amount integer
---@return boolean wasTaken
public function Give(item, amount)
    if inventory.Health <= 0 or item == "Health" and inventory.Health >= FULL then return false end
    if item == "Health" or item == "ExtraHealth" then
        inventory.Health = math.min(inventory.Health + amount, item == "Health" and FULL or MOST)
    elseif POWERS[item] then
        powerEnds[item] = GameTime.time + amount
    else
        inventory[item] = math.min((inventory[item] or 0) + amount, item == "Armor" and MOST or math.maxinteger)
    end
    flash.color = Vector4(1, 0.9, 0.4, 0.15)
    return true
end

function Start()
    local overlay = Game.CreateEntity(true)
    overlay.name = "Status"
    overlay.uiTransform.anchorMin, overlay.uiTransform.anchorMax = Vector2(0, 0), Vector2(1, 1)
    flash, status = overlay:AddComponents(Component.UISprite, Component.UIText)
    flash.color = Vector4()
    status.fontSize, status.align, status.verticalAlign = 40, TextAlign.Center, VerticalAlign.Bottom
end

function Update()
    local text = ("Health %d     Armour %d"):format(inventory.Health // 1, inventory.Armor // 1)
    for _, color in ipairs({ "Blue", "Yellow", "Red" }) do
        if level.keys[color] then text = ("%s     %s key"):format(text, color) end
    end
    status.text = text
    flash.color.w = math.max(flash.color.w - GameTime.deltaTime, 0)
    flash.isActive = flash.color.w > 0

    -- There are no weapons, but some switches have to be shot.
    if Input.GetMouseButtonDown(Input.MouseLeft) or Input.GetGamepadButtonDown(GamepadButton.RightShoulder) then
        local hit = entity.camera:Raycast(512, true)
        if hit then triggers.shoot(entity, entity.camera:GetEyePosition(), hit.position) end
    end
end
