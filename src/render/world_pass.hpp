#pragma once

#include "resources.hpp"

#include <alcove/game/view.hpp>

namespace alcove::render {

/// Draws the level: the sky, then sectors, models and sprites.
class WorldPass {
public:
    WorldPass(const game::Game& game, Resources& resources) : stage_(game.stage), resources_(resources) {}

    void draw(const game::View& view, const scene::Camera& camera);

private:
    struct SectorMeshes {
        Mesh solid;
        Mesh sky;
        std::optional<std::uint32_t> revision;
    };

    void drawSky(const game::View& view, float yaw);
    void drawSectors();
    void drawModels(Vec3 eye);
    void drawSprites(Vec3 eye);
    [[nodiscard]] Vec4 lightOn(ecs::EntityId entity) const;

    const game::Stage& stage_;
    Resources& resources_;
    Program world_{"world"};
    Program sky_{"sky"};
    Object noAttributes_{glGenVertexArrays, glDeleteVertexArrays};
    std::vector<SectorMeshes> sectors_;
    std::optional<std::uint32_t> levelSerial_;
    Mesh sprites_;
};

}  // namespace alcove::render
