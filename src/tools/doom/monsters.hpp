#pragma once

// How Doom's monsters fight, as settings of the shooter's Enemy script.

#include "things.hpp"

namespace alcove::doom {

/// Gives a monster's entity its Pathfinder and its script, and adds what those name to `art.files`. A monster whose
/// sheet lacks a frame is left as it is, and stands still.
void addFighting(Object& entity, const ThingType& type, const SpriteSheet& sheet, Art& art);

}  // namespace alcove::doom
