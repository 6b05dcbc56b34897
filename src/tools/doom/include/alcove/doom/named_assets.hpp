#pragma once

// Takes from a WAD whatever a project's files name, so that no list of art has to be kept beside them.

#include <alcove/doom/art.hpp>

namespace alcove::doom {

/// Adds to `art.files` each asset that the text names by a quoted path: one of `Art`'s own, a thing's prefab such as
/// "Prefabs/Imp.prefab.json", or "Hands/PISGA0.png", which is a weapon's picture in its place on a canvas of the whole
/// screen. Returns the paths of that form that the WAD cannot supply.
std::set<std::string> takeNamedAssets(std::string_view text, Art& art);

}  // namespace alcove::doom
