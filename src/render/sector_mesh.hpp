#pragma once

#include "resources.hpp"

namespace alcove::render {

/// All that is seen from inside one sector.
struct SectorTriangles {
    Triangles solid;
    Triangles sky;  ///< Surfaces that show the sky, and hide what is behind them.
};

SectorTriangles buildSector(const game::Stage& stage, map::SectorIndex index, Resources& resources);

/// A sector's light as a factor; 1 outside the map.
Vec4 lightIn(const map::Map& map, map::SectorIndex sector, float added = 0);

}  // namespace alcove::render
