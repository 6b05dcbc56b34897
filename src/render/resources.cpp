#include "resources.hpp"

#include <alcove/assets/model.hpp>

namespace alcove::render {
namespace {

template <class Load>
void attempt(const game::Game& game, const std::string& path, AssetKind kind, Load load) {
    try {
        load();
    } catch (const InputError& error) {
        game.library.reportUnusable(path, kind, error.what());
    }
}

}  // namespace

Resources::Resources(const game::Game& game)
    : tiled(GL_REPEAT, GL_REPEAT, game.project.settings.crispPixels),
      clamped(GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE, game.project.settings.crispPixels),
      wrappedAcross(GL_REPEAT, GL_CLAMP_TO_EDGE, game.project.settings.crispPixels),
      game_(game),
      white_({1, 1, {assets::Pixel(255)}}),
      clear_({1, 1, {assets::Pixel(0)}}),
      placeholder_(assets::placeholderImage()) {}

const Texture* Resources::load(const std::string& path) {
    const auto [entry, isNew] = pictures_.try_emplace(path);
    std::optional<Texture>& texture = entry->second;
    if (isNew)
        attempt(game_, path, AssetKind::Picture,
                [&] { texture.emplace(assets::decodeImage(game_.project.assets.read(path))); });
    return texture ? &*texture : nullptr;
}

const Texture& Resources::picture(const std::string& path) {
    const Texture* loaded = path.empty() ? &white_ : load(path);
    return loaded ? *loaded : placeholder_;
}

const Texture& Resources::skyPicture(const std::string& path) {
    const Texture* loaded = path.empty() ? nullptr : load(path);
    return loaded ? *loaded : clear_;
}

const Mesh& Resources::model(const std::string& path) {
    const auto [entry, isNew] = models_.try_emplace(path);
    if (!isNew) return entry->second;
    assets::Model model = assets::placeholderModel();
    attempt(game_, path, AssetKind::Model, [&] { model = assets::loadModel(game_.project.assets, path); });
    Triangles triangles;
    for (const assets::Model::Part& part : model.parts) {
        std::vector<Vertex> corners;
        for (const assets::Model::Vertex& vertex : part.triangles)
            corners.push_back({vertex.position, vertex.uv, vertex.color});
        triangles.add(part.embedded.width > 0 ? embedded_.emplace_back(part.embedded) : picture(part.texturePath),
                      corners);
    }
    entry->second.upload(triangles);
    return entry->second;
}

const assets::Font& Resources::font(const std::string& path) {
    const auto [entry, isNew] = fonts_.try_emplace(path);
    std::optional<assets::Font>& font = entry->second;
    if (isNew && !path.empty())
        attempt(game_, path, AssetKind::Font, [&] { font.emplace(game_.project.assets.read(path)); });
    return font ? *font : assets::Font::builtIn();
}

}  // namespace alcove::render
