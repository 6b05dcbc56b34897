#include "transport.hpp"

#include <fmt/core.h>

#include <cmath>

namespace alcove::player {
namespace {

// By their places on the keyboard.
constexpr Key pauseKey{63};    // F6
constexpr Key backKey{64};     // F7
constexpr Key forwardKey{65};  // F8
constexpr Key hurryKey{225};   // Left Shift

constexpr double scrubDelay = 0.3;  ///< Seconds for which a key is held before it repeats.
constexpr double scrubRate = 90;    ///< Frames a second.
constexpr double hurry = 8;

}  // namespace

bool Transport::update(const game::FrameInput& input, double seconds) {
    const auto isIn = [](const game::Buttons& buttons, game::Button button) { return buttons[button.number]; };
    const auto wayOf = [&](const game::Buttons& buttons) {
        return int{isIn(buttons, forwardKey)} - int{isIn(buttons, backKey)};
    };
    const int tap = wayOf(input.tapped);
    isPaused_ = tap != 0 || isPaused_ != isIn(input.tapped, pauseKey);
    if (!isPaused_) return true;

    heldSeconds_ = wayOf(input.held) == 0 || tap != 0 ? 0 : heldSeconds_ + seconds;
    if (heldSeconds_ > scrubDelay)
        owedFrames_ += wayOf(input.held) * scrubRate * (isIn(input.held, hurryKey) ? hurry : 1) * seconds;
    double whole = 0;
    owedFrames_ = std::modf(owedFrames_, &whole);
    if (tap > 0 && timeline_.frame() == timeline_.lastFrame()) return true;
    timeline_.seek(timeline_.frame() + tap + static_cast<std::int64_t>(whole));
    return false;
}

std::vector<std::string> Transport::status() const {
    if (!isPaused_) return {};
    return {fmt::format("Paused at frame {} of {}, {:.2f} s", timeline_.frame(), timeline_.lastFrame(),
                        timeline_.game().clock.unscaledTime),
            "F6 plays on. F7 and F8 step; hold to scrub, with Shift to hurry."};
}

}  // namespace alcove::player
