-- Shows the state of the gamepad's sticks, triggers and main buttons.

local AXES = { "LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger" }
local BUTTONS = { "A", "B", "X", "Y", "LeftShoulder", "RightShoulder", "Up", "Down", "Left", "Right" }

function Update()
    local lines = { Input.IsGamepadConnected() and "Connected" or "No gamepad" }
    for _, axis in ipairs(AXES) do
        table.insert(lines, ("%s: %.2f"):format(axis, Input.GetGamepadAxis(GamepadAxis[axis])))
    end
    local held = {}
    for _, button in ipairs(BUTTONS) do
        if Input.GetGamepadButton(GamepadButton[button]) then table.insert(held, button) end
    end
    table.insert(lines, "Held: " .. table.concat(held, " "))
    entity.uiText.text = table.concat(lines, "\n")
end
