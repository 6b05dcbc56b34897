#include <alcove/core/bytes.hpp>
#include <alcove/game/input.hpp>

namespace alcove::game {

const EnumType& describe(GamepadButton) {
    static const EnumType type =
        EnumType::counted("GamepadButton", "A gamepad's buttons, named by their position on an Xbox controller.",
                          {"A", "B", "X", "Y", "Back", "Guide", "Start", "LeftStick", "RightStick", "LeftShoulder",
                           "RightShoulder", "Up", "Down", "Left", "Right"});
    return type;
}

const EnumType& describe(GamepadAxis) {
    static const EnumType type =
        EnumType::counted("GamepadAxis", "A gamepad's sticks and triggers.",
                          {"LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger"});
    return type;
}

void Input::Edges::begin(const Buttons& edges) {
    inFrame = edges;
    if (edges.none()) return;
    for (std::size_t button = 0; button < edges.size(); ++button) {
        if (edges[button]) unseen.push_back(button);
    }
}

void Input::Edges::takeForStep() {
    // A button that was pressed twice keeps its second press for the next step.
    inStep.reset();
    std::erase_if(unseen, [&](std::size_t button) {
        const bool isFirst = !inStep[button];
        inStep[button] = true;
        return isFirst;
    });
}

void Input::finishLoading(const Input& live) {
    const auto isButton = [](std::size_t number) { return number < Button::count; };
    requireThat(std::ranges::all_of(downs_.unseen, isButton) && std::ranges::all_of(ups_.unseen, isButton),
                "it names a button that does not exist");
    frame_ = live.frame_;
    downs_.inFrame = live.downs_.inFrame;
    ups_.inFrame = live.ups_.inFrame;
    heldOver_ = live.held_ | live.heldOver_;
}

void Input::beginFrame(const FrameInput& input) {
    const Buttons before = held_;
    frame_ = input;
    held_ = input.held | input.tapped;
    constexpr float pulled = 0.3F;
    if (axis(GamepadAxis::LeftTrigger) > pulled) held_.set(Button(Key::GamepadLeftTrigger).number);
    if (axis(GamepadAxis::RightTrigger) > pulled) held_.set(Button(Key::GamepadRightTrigger).number);
    downs_.begin(input.tapped | (held_ & ~before & ~std::exchange(heldOver_, {})));
    ups_.begin(before & (~held_ | input.tapped));
}

void Input::beginFixedStep() {
    inFixedStep_ = true;
    downs_.takeForStep();
    ups_.takeForStep();
}

void Input::dropUnseenEdges() {
    downs_.unseen.clear();
    ups_.unseen.clear();
}

float Input::axis(GamepadAxis which) const {
    constexpr float deadZone = 0.15F;  // Worn sticks rest about this far from the middle.
    const auto index = static_cast<std::size_t>(which);
    if (which >= GamepadAxis::LeftTrigger) return frame_.axes[index];
    const float tilt = glm::length(Vec2(frame_.axes[index], frame_.axes[index ^ 1U]));
    return tilt <= deadZone ? 0 : frame_.axes[index] / tilt * std::min((tilt - deadZone) / (1 - deadZone), 1.0F);
}

}  // namespace alcove::game
