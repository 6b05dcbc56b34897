#pragma once

#include <alcove/assets/image.hpp>
#include <alcove/core/random.hpp>
#include <alcove/game/game.hpp>
#include <alcove/game/view.hpp>

namespace alcove::test {

class SilentConsole : public script::Console {
    void print(std::string_view) override {}
    void log(const Diagnostic&) override {}
    void scriptError(const Diagnostic&) override {}
};

struct Viewpoint {
    Vec3 eye{0};
    float yaw = 0;
    float pitch = 0;

    /// With a vertical field of 90 degrees.
    [[nodiscard]] game::View view(Vec2 size) const { return {eye, viewBasis(yaw, pitch), {size.x / size.y, 1}}; }
    void draw(auto& renderer, glm::ivec2 size) const { renderer.drawFrom(view(size), {.yaw = yaw}, size); }
};

/// Spread evenly over the map's ground, at a player's eye height wherever there is room for that.
inline Viewpoint randomViewpoint(const map::Map& map, Random& random, double steepestPitch) {
    constexpr double eyeHeight = 10.25;
    const Bounds& bounds = map.geometry().wallGrid().bounds();
    while (true) {
        const DVec2 point = glm::mix(bounds.min, bounds.max, DVec2{random.unit(), random.unit()});
        const map::SectorIndex index = map.sectorAt(point);
        if (index == map::noSector) continue;
        const map::Sector& sector = map.sector(index);
        const map::Storey& storey = sector.storeys[random.next() % sector.storeys.size()];
        const double y = sector.heightAt(storey.floor, point) + eyeHeight;
        if (y >= sector.heightAt(storey.ceiling, point)) continue;
        return {raised(point, y), static_cast<float>(360 * random.unit()),
                static_cast<float>(steepestPitch * (2 * random.unit() - 1))};
    }
}

inline std::size_t differingPixels(const assets::Image& a, const assets::Image& b) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < a.pixels.size(); ++at) count += a.pixels[at] == b.pixels[at] ? 0 : 1;
    return count;
}

}  // namespace alcove::test
