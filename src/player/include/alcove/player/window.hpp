#pragma once

#include <alcove/game/input.hpp>

#include <memory>
#include <vector>

namespace alcove::scene {
struct CursorState;
}

namespace alcove::player {

/// A window with an OpenGL context, and the devices whose events come through it. Only one can exist at a time.
class Window {
public:
    /// Both throw `InputError` with the cause.
    Window(const std::string& title, glm::ivec2 size);
    /// One that nobody sees, which needs no display.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Brings all of `input` up to date but its clocks. False when the player has asked to quit.
    bool poll(game::FrameInput& input);
    /// Captures and shows the cursor as the game asks, unless the player has freed it.
    void setCursor(const scene::CursorState& cursor);
    void setFullScreen(bool isWanted);
    void swap();

    /// Whether the game wants the mouse, but the player has taken it back.
    [[nodiscard]] bool isMouseFreed() const;
    /// F3 switches this.
    [[nodiscard]] bool wantsTimings() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace alcove::player
