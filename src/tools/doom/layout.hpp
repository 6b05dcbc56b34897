#pragma once

#include <alcove/doom/wad_map.hpp>
#include <alcove/map/plan.hpp>

namespace alcove::doom {

/// The ground of a map. Doom stores only lines, each naming the sectors on its sides; Alcove wants outlines.
struct Layout {
    /// For each sector, the largest first. In Alcove's units and axes.
    std::vector<std::vector<map::Piece>> pieces;
    /// For each line, on how many sides there is ground: 0 for one that makes no wall.
    std::vector<int> groundSides;
    /// A message for each sector whose lines do not close. It has been given the ground that they suggest.
    std::vector<std::string> unclosed;
};

/// Throws `InputError` if the lines are too tangled to follow.
Layout layOut(const WadMap& map, Notes& notes);

/// Where a vertex lies on Alcove's map, on the grid that its corners snap to.
DVec2 cornerOf(const WadMap& map, std::size_t vertex);

}  // namespace alcove::doom
