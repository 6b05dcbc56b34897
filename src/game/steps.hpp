#pragma once

// The steps of a frame that are large enough for a file of their own.

#include <alcove/game/game.hpp>

namespace alcove::game {

/// Hovers and presses the topmost button under the cursor.
void updateButtons(Game& game);

/// Advances every flipbook, and then fires their events.
void advanceFlipbooks(Game& game);
/// Rewinds it, and plays it if its file says so.
void startFlipbook(Game& game, scene::Flipbook& book);

/// Turns the camera, and says how the body should move. `controlled` is whom it controlled in the last frame.
std::optional<physics::Drive> runController(Game& game, ecs::EntityId& controlled);
/// Lets the drawn view glide over the steps that physics has just taken.
void smoothSteps(Game& game);

}  // namespace alcove::game
