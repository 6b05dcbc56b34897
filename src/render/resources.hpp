#pragma once

#include "gl.hpp"

#include <alcove/assets/font.hpp>
#include <alcove/game/game.hpp>

#include <unordered_map>

namespace alcove::render {

/// A game's pictures, models and fonts, each loaded when it is first drawn. One that cannot be used gives one
/// warning and a stand-in.
class Resources {
public:
    explicit Resources(const game::Game& game);

    /// White for the empty path.
    const Texture& picture(const std::string& path);
    /// Clear for the empty path, or for a picture that cannot be used.
    const Texture& skyPicture(const std::string& path);
    const Mesh& model(const std::string& path);
    const assets::Font& font(const std::string& path);

    const Sampler tiled;
    const Sampler clamped;
    const Sampler wrappedAcross;

private:
    const Texture* load(const std::string& path);

    const game::Game& game_;
    Texture white_;
    Texture clear_;
    Texture placeholder_;
    std::unordered_map<std::string, std::optional<Texture>> pictures_;
    std::unordered_map<std::string, Mesh> models_;
    std::deque<Texture> embedded_;
    std::unordered_map<std::string, std::optional<assets::Font>> fonts_;
};

}  // namespace alcove::render
