#include "desync.hpp"

#include <alcove/core/files.hpp>
#include <alcove/script/silence.hpp>

#include <fmt/format.h>

namespace alcove::net {
namespace {

std::string keepEvidence(game::Timeline& own, const game::Recording& hosts) try {
    const std::string folder = unusedPath(own.game().saves.folder() + "/desync/", 1);
    writeFile(folder + "/guest.game", own.game().save().pack());
    writeFile(folder + "/host.game", hosts.savedGame);
    own.writeRecording(folder + "/guest.replay");
    return "; both games and a recording are kept in " + folder;
} catch (const InputError& error) {
    return fmt::format("; the games could not be saved for debugging: {}", error.what());
}

}  // namespace

std::string examineDesync(game::Timeline& own, const game::Recording& hosts) {
    script::Silence silence;
    game::Game other(own.game().project, silence, {.firstInput = hosts.firstInput});
    other.saves.restore(hosts.saves);
    other.load(game::SavedGame::unpack(hosts.savedGame, "the host's game"), game::Notice::None);
    const std::vector<std::string> differences = game::differencesOf(own.game(), other);
    return (differences.empty() ? "the two games have matched again since"
                                : fmt::format("it first differs in {}", fmt::join(differences, ", and in "))) +
           (own.game().saves.folder().empty() ? "" : keepEvidence(own, hosts));
}

}  // namespace alcove::net
