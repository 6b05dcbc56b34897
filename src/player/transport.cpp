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

void Transport::update(const game::FrameInput& input, double seconds) {
    const auto isIn = [](const game::Buttons& buttons, game::Button button) { return buttons[button.number]; };
    const auto directionOf = [&](const game::Buttons& buttons) {
        return int{isIn(buttons, forwardKey)} - int{isIn(buttons, backKey)};
    };
    const int tap = directionOf(input.tapped);
    if (isIn(input.tapped, pauseKey)) player_.setPaused(!player_.isPaused());
    if (tap == 0 && !player_.isPaused()) return;

    heldSeconds_ = directionOf(input.held) == 0 || tap != 0 ? 0 : heldSeconds_ + seconds;
    if (heldSeconds_ > scrubDelay)
        pendingFrames_ += directionOf(input.held) * scrubRate * (isIn(input.held, hurryKey) ? hurry : 1) * seconds;
    double whole = 0;
    pendingFrames_ = std::modf(pendingFrames_, &whole);
    if (tap > 0) return player_.step();
    player_.seek(player_.timeline().frame() + tap + static_cast<std::int64_t>(whole));
}

std::vector<std::string> Transport::status() const {
    if (!player_.isPaused()) return {};
    const game::Timeline& timeline = player_.timeline();
    return {fmt::format("Paused at frame {} of {}, {:.2f} s", timeline.frame(), timeline.lastFrame(),
                        timeline.game().clock.unscaledTime),
            "F6 resumes. F7 and F8 step; hold them to scrub, with Shift to go faster."};
}

}  // namespace alcove::player
