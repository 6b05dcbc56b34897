#pragma once

#include <alcove/game/timeline.hpp>

namespace alcove::player {

/// The keys that pause a game, step it either way, and scrub through it.
class Transport {
public:
    explicit Transport(game::Timeline& timeline) : timeline_(timeline) {}

    /// Answers the keys, `seconds` after it last did. True if the game should go on by a new frame.
    bool update(const game::FrameInput& input, double seconds);

    [[nodiscard]] bool isPaused() const { return isPaused_; }
    /// Lines for the screen.
    [[nodiscard]] std::vector<std::string> status() const;

private:
    game::Timeline& timeline_;
    bool isPaused_ = false;
    double heldSeconds_ = 0;
    double owedFrames_ = 0;
};

}  // namespace alcove::player
