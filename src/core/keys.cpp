#include <alcove/core/keys.hpp>

#include <algorithm>

namespace alcove {

const EnumType& describe(Key) {
    static const EnumType type = [] {
        EnumType keys{"Key",
                      "The keyboard's keys, named by their position on a US layout, and the buttons of the mouse and "
                      "the gamepad.",
                      {}};
        // Each run of names has consecutive scancodes.
        const auto addRun = [&](std::int32_t code, std::string_view names) {
            while (!names.empty()) {
                const std::string_view name = names.substr(0, names.find(' '));
                keys.options.push_back({std::string(name), code++});
                names.remove_prefix(std::min(name.size() + 1, names.size()));
            }
        };
        addRun(4, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z");
        addRun(30, "Alpha1 Alpha2 Alpha3 Alpha4 Alpha5 Alpha6 Alpha7 Alpha8 Alpha9 Alpha0");
        addRun(40, "Enter Escape Backspace Tab Space Minus Equals LeftBracket RightBracket Backslash");
        addRun(51, "Semicolon Quote BackQuote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12");
        addRun(70, "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown Right Left Down Up");
        addRun(83, "NumLock KeypadDivide KeypadMultiply KeypadMinus KeypadPlus KeypadEnter");
        addRun(89, "Keypad1 Keypad2 Keypad3 Keypad4 Keypad5 Keypad6 Keypad7 Keypad8 Keypad9 Keypad0 KeypadPeriod");
        addRun(224, "LCtrl LShift LAlt");
        addRun(228, "RCtrl RShift RAlt");
        addRun(257, "MouseLeft MouseMiddle MouseRight MouseBack MouseForward");
        addRun(264, "GamepadA GamepadB GamepadX GamepadY GamepadBack GamepadGuide GamepadStart GamepadLeftStick");
        addRun(272, "GamepadRightStick GamepadLeftShoulder GamepadRightShoulder");
        addRun(275, "GamepadUp GamepadDown GamepadLeft GamepadRight");
        addRun(286, "GamepadLeftTrigger GamepadRightTrigger");
        return keys;
    }();
    return type;
}

const EnumType& describe(OptionalKey) {
    static const EnumType type = [] {
        EnumType keys = describe(Key{});
        keys.options.insert(keys.options.begin(), {"None", 0});
        return keys;
    }();
    return type;
}

}  // namespace alcove
