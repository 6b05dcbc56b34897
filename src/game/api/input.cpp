// The Input table.

#include "declare.hpp"

namespace alcove::game {
namespace {

/// A key, or its name as older scripts give it. Nothing for an unknown name.
std::optional<Button> keyOf(Any key) {
    if (key.type() != LUA_TSTRING) return key.to<Key>();
    const auto name = key.to<std::string>();
    const bool isDigit = name.size() == 1 && name[0] >= '0' && name[0] <= '9';
    const std::optional<std::int32_t> code = describe(Key{}).valueOf(isDigit ? "Alpha" + name : name);
    return code ? std::optional<Button>(Key{*code}) : std::nullopt;
}

std::optional<Button> mouseButtonOf(lua_Integer number) {
    if (number < static_cast<int>(MouseButton::Left) || number > static_cast<int>(MouseButton::Forward))
        return std::nullopt;
    return static_cast<MouseButton>(number);
}

using Test = bool (Input::*)(Button) const;

template <Test Holds>
bool is(Game& game, std::optional<Button> button) {
    return button && (game.actorsSeat().input.*Holds)(*button);
}

template <Test Holds>
std::optional<Key> lowest(Game& game, std::size_t below) {
    for (const EnumType::Option& option : describe(Key{}).options) {
        if (Button(Key{option.value}).number < below && is<Holds>(game, Key{option.value})) return Key{option.value};
    }
    return std::nullopt;
}

template <Test Holds>
void declareTests(Binder& table, const std::string& suffix, const std::string& state) {
    table.function("GetKey" + suffix + "(key: Key|string)", "Whether the key " + state + ".",
                   [](Game& game, Any key) { return is<Holds>(game, keyOf(key)); });
    table.function("GetAnyKey" + suffix + "()", "The keyboard key with the lowest code that " + state + ", or nil.",
                   [](Game& game) { return lowest<Holds>(game, keyLimit); });
    table.function("GetAnyButton" + suffix + "()",
                   "Like the `GetAnyKey` functions, but it also covers the buttons of the mouse and the gamepad.",
                   [](Game& game) { return lowest<Holds>(game, Button::count); });
    table.function("GetMouseButton" + suffix + "(button)", "Whether the mouse button " + state + ".",
                   [](Game& game, lua_Integer button) { return is<Holds>(game, mouseButtonOf(button)); });
    table.function("GetGamepadButton" + suffix + "(button)", "Whether the gamepad's button " + state + ".",
                   [](Game& game, GamepadButton button) { return is<Holds>(game, button); });
}

template <MouseButton Which>
constexpr auto numberOf = [] { return static_cast<int>(Which); };

}  // namespace

void declareInput(script::Api& api) {
    api.enumeration(describe(Key{}));
    api.enumeration(describe(GamepadButton{}));
    api.enumeration(describe(GamepadAxis{}));
    Binder table(api, Scope::Kind::Table, "Input",
                 "The keyboard, mouse and gamepad. Their state does not change during a frame. In `FixedUpdate`, each "
                 "press and release is seen by exactly one step.");
    declareTests<&Input::isHeld>(table, "", "is held");
    declareTests<&Input::wentDown>(table, "Down", "was pressed in this frame");
    declareTests<&Input::wentUp>(table, "Up", "was released in this frame");
    table.function("GetDoubleKey(a: Key|string, b: Key|string)", "Whether both keys are held.",
                   [](Game& game, Any a, Any b) {
                       const std::array keys{keyOf(a), keyOf(b)};
                       return is<&Input::isHeld>(game, keys[0]) && is<&Input::isHeld>(game, keys[1]);
                   });
    table.function("GetDoubleKeyDown(a: Key|string, b: Key|string)",
                   "Whether both keys are held, and one of them was pressed in this frame.",
                   [](Game& game, Any a, Any b) {
                       const std::array keys{keyOf(a), keyOf(b)};
                       return is<&Input::isHeld>(game, keys[0]) && is<&Input::isHeld>(game, keys[1]) &&
                              (is<&Input::wentDown>(game, keys[0]) || is<&Input::wentDown>(game, keys[1]));
                   });
    table.function("GetKeyName(key)", "The key's name, as the `Key` table spells it.",
                   [](Key key) { return describe(key).nameOf(static_cast<std::int32_t>(key)); });

    table.constant("MouseLeft", "The left button.", numberOf<MouseButton::Left>);
    table.constant("MouseMiddle", "The middle button.", numberOf<MouseButton::Middle>);
    table.constant("MouseRight", "The right button.", numberOf<MouseButton::Right>);
    table.constant("MouseBack", "The rear side button.", numberOf<MouseButton::Back>);
    table.constant("MouseForward", "The front side button.", numberOf<MouseButton::Forward>);
    table.function("GetMousePosition()", "The cursor's position, in pixels from the window's top left corner.",
                   [](Game& game) { return game.actorsSeat().input.frame().mousePosition; });
    table.function("GetMouseDelta()", "How far the mouse has moved since the last frame. Right and down are positive.",
                   [](Game& game) { return game.actorsSeat().input.frame().mouseDelta; });
    table.function("GetMouseScroll()",
                   "How many notches the wheel turned in this frame. Away from the player is positive.",
                   [](Game& game) { return game.actorsSeat().input.frame().mouseScroll; });

    table.function("IsGamepadConnected()", "Whether a gamepad is connected. Several gamepads act as one.",
                   [](Game& game) { return game.actorsSeat().input.frame().hasGamepad; });
    table.function(
        "GetGamepadAxis(axis)",
        "The position of a stick's axis, from -1 to 1, or of a trigger, from 0 to 1. Right and up are positive.",
        [](Game& game, GamepadAxis axis) { return game.actorsSeat().input.axis(axis); });
}

}  // namespace alcove::game
