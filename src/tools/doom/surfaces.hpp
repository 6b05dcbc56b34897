#pragma once

// Walls, floors and ceilings: which picture goes where, and how it is aligned.

#include "object.hpp"

#include <alcove/doom/art.hpp>
#include <alcove/doom/wad_map.hpp>

namespace alcove::doom {

/// The names of the textures and flats that a map needs and the WAD lacks, as in "texture STARTAN3".
std::vector<std::string> missingPictures(const WadMap& map, Art& art);

/// A sector's entry in `floors`.
Object storeyOf(const Sector& sector, Art& art);

/// Adds a line's pictures and flags to its entry in `walls`. `groundSides` is as in `Layout`.
void dressWall(Object& wall, const WadMap& map, std::size_t number, int groundSides, Art& art, Notes& notes);

}  // namespace alcove::doom
