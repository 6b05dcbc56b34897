#pragma once

#include <alcove/editor/level_document.hpp>

namespace alcove::editor {

/// The sectors with their walls' settings, the free-standing walls, and the entities with their descendants, in the
/// form of a level. Empty if there is nothing to copy.
std::string copyText(const LevelDocument& document, const Selection& things);

/// Adds and selects copies, whose references to one another lead to the copies. Their middle goes to `at`, or else
/// they go beside where they were; either way by a multiple of `grid`. Sectors that would cross others go to the
/// nearest free ground to the right. Throws `InputError` if the text is not a level.
void paste(LevelDocument& document, const std::string& text, std::optional<DVec2> at = {}, double grid = 8);

void duplicate(LevelDocument& document, const Selection& things, double grid = 8);

}  // namespace alcove::editor
