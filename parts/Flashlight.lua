-- A beam along the player's view, with a key to switch it. Goes on the player's entity.

public Key switchKey = Key.F -- The key that switches it. Up on a gamepad does too.
public bool isOn = false -- Whether it is switched on.
public string needs = "" -- The tag that the player must have, which a Key part gives. If it is empty, none is needed.
public Vector3 color = Vector3(255, 240, 210) -- Red, green and blue, from 0 to 255.
public number intensity = 1.5 -- The brightness, which multiplies the colour.
public number reach = 260 -- The distance at which the light has faded out.
public range(1, 180) number width = 50 -- The width of the beam, in degrees.
public number batteryLife = 0 -- How many seconds a full battery lasts. With 0 it never runs out.
public range(0, 1) number charge = 1 -- How full the battery is, from 0 to 1.
public SoundAsset sound = nil -- Plays when the player switches it.

local common = require("Parts.lib.common")

local FAILING = 0.2 -- Below this charge the beam dims.

local beam

--- Switches it on.
public function TurnOn() isOn = true end

--- Switches it off.
public function TurnOff() isOn = false end

--- Switches it on or off.
public function Toggle() isOn = not isOn end

--- Fills the battery.
public function Recharge() charge = 1 end

function Start()
    beam = entity:AddComponent(Component.Light)
    beam.followsCamera, beam.color, beam.radius = true, color, reach
    beam.innerConeAngle, beam.outerConeAngle = width / 2, width
end

function Update()
    local isCarried = common.hasKey(entity, needs)
    local isPressed = Input.GetKeyDown(switchKey) or Input.GetGamepadButtonDown(GamepadButton.Up)
    if isPressed and isCarried and not common.isPaused() then
        Toggle()
        common.play(sound)
    end
    beam.isActive = isOn and isCarried and charge > 0
    if beam.isActive and batteryLife > 0 then charge = math.max(charge - GameTime.deltaTime / batteryLife, 0) end
    beam.intensity = intensity * math.min(charge / FAILING, 1)
end
