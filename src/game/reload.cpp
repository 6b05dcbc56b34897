#include <alcove/game/game.hpp>

namespace alcove::game {

void Game::reload(const SavedFile& file) {
    project.assets.overlay(file.path, file.bytes);
    library.forget();
}

}  // namespace alcove::game
