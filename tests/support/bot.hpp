#pragma once

#include <alcove/core/random.hpp>
#include <alcove/game/input.hpp>

namespace alcove::test {

/// Plays at random, about as busily as a person does.
class Bot {
public:
    enum class Hands : std::uint8_t { Keyboard, Everything };

    explicit Bot(std::uint32_t seed, Hands hands = Hands::Everything) : random_(seed), hands_(hands) {}

    /// With `Everything`, frames are of uneven length.
    const game::FrameInput& next() {
        input_.beginNext();
        input_.unixTime = 1'800'000'000 + ++frames_ / 60;
        if (random_.next() % 10 == 0) {
            constexpr std::array names{"W", "W", "W", "A", "D", "S", "Space", "E", "LShift", "Enter"};
            toggle(static_cast<Key>(*describe(Key{}).valueOf(names[random_.next() % names.size()])));
        }
        if (hands_ == Hands::Keyboard) return input_;
        if (random_.next() % 40 == 0) toggle(game::MouseButton::Left);
        input_.dt = 0.004 + random_.unit() / 40;
        input_.mouseDelta.x = static_cast<float>(random_.next() % 41) - 20;
        return input_;
    }

private:
    void toggle(game::Button button) { input_.held[button.number] ? input_.release(button) : input_.press(button); }

    Random random_;
    Hands hands_;
    game::FrameInput input_;
    std::int64_t frames_ = 0;
};

}  // namespace alcove::test
