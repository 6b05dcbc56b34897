#pragma once

#include <alcove/assets/image.hpp>

#include <memory>
#include <span>

namespace alcove::game {
class Game;
}

namespace alcove::render {

/// A line that the program shows over the game.
struct Note {
    std::string text;
    Vec4 color{1};
};

/// Shows a game's state, and never changes it. An OpenGL 3.3 context must be current for all of its life.
class Renderer {
public:
    explicit Renderer(const game::Game& game);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Draws into a target of its own, as large as the window of the game's last input.
    void draw(std::span<const Note> left = {}, std::span<const Note> right = {});
    /// Copies what was drawn to a framebuffer of the same size; 0 is the window's.
    void present(unsigned framebuffer = 0) const;
    [[nodiscard]] assets::Image capture() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace alcove::render
