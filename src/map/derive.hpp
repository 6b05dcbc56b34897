#pragma once

#include <alcove/map/geometry.hpp>

namespace alcove::map {

struct DerivedWall {
    WallLine line;
    WallOrigin origin;
};

/// The walls that a plan's outlines imply, in order of id.
std::vector<DerivedWall> deriveWalls(const Plan& plan, Diagnostics& faults);

/// The nearest point whose coordinates are multiples of 1/256.
Vec2 snapped(Vec2 point);

/// Positive if the loop runs anticlockwise with z plotted upward.
double signedArea(const Loop& loop);

/// Triangles that cover what these edges enclose. Each edge must have the inside on its left.
std::vector<Triangle> triangulate(std::span<const std::array<Vec2, 2>> edges);

}  // namespace alcove::map
