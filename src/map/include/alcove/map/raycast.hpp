#pragma once

#include <alcove/map/map.hpp>

namespace alcove::map {

struct Ray {
    DVec3 origin;
    DVec3 direction;  ///< Of length 1.
    double length;
};

struct RayHit {
    enum class Kind : std::uint8_t { Wall, Floor, Ceiling };

    Kind kind;
    double distance;
    Vec3 normal;
    std::uint32_t index;  ///< Of the wall, or of the sector.
    std::size_t storey;
};

/// The nearest wall, floor or ceiling closer than the ray's length. A wall wins a tie.
std::optional<RayHit> raycast(const Map& map, const Ray& ray);

/// The walls that a walk between two points of the map crosses, at any height, in the order met. A point on a wall
/// counts as in front of it, so a walk made of many steps crosses it once.
std::vector<WallIndex> wallsCrossed(const Geometry& geometry, DVec2 from, DVec2 to);

}  // namespace alcove::map
