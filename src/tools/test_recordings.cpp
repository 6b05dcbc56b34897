// The functions of Test that deal in recordings and saved games.

#include "session.hpp"

#include <alcove/core/files.hpp>
#include <alcove/tools/recordings.hpp>

#include <filesystem>

namespace alcove::tools {
namespace {

using script::Pushed;
using script::ScriptError;

std::string findFile(const Session& session, const std::string& path, const std::string& what) {
    namespace fs = std::filesystem;
    const fs::path tests = session.run.tests.root();
    const TestOutput& output = session.run.output;
    for (const fs::path& folder : {(tests / session.file).parent_path(), tests, output.folder(), tests.parent_path()}) {
        const fs::path file = (fs::absolute(folder) / path).lexically_normal();
        std::error_code ignored;
        if (fs::is_regular_file(file, ignored) &&
            (liesInside(file.string(), session.run.project.root) || output.holds(file)))
            return file.string();
    }
    throw ScriptError("there is no " + what + " '" + path + "' in the project, or in the folder given by --out");
}

/// Pushes onto `to` a copy of the plain data on top of `from`, another game's stack. Anything else becomes nil.
void copyAcross(lua_State* from, lua_State* to, std::vector<const void*>& copied, int copies) {
    constexpr int deepest = 100;
    const int type = lua_type(from, -1);
    const auto known = std::ranges::find(copied, lua_topointer(from, -1));
    if (type == LUA_TSTRING) {
        script::push(to, script::get<std::string_view>(from, -1));
    } else if (type == LUA_TBOOLEAN || type == LUA_TNUMBER) {
        script::raw::push(to, *script::raw::at(from, -1));
    } else if (const Vec3* vector = script::as<Vec3>(from, -1)) {
        script::push(to, *vector);
    } else if (type != LUA_TTABLE || lua_gettop(from) > 2 * deepest || !lua_checkstack(from, 4) ||
               !lua_checkstack(to, 4)) {
        lua_pushnil(to);
    } else if (known != copied.end()) {
        lua_rawgeti(to, copies, known - copied.begin());
    } else {
        lua_newtable(to);
        lua_pushvalue(to, -1);
        lua_rawseti(to, copies, static_cast<lua_Integer>(copied.size()));
        copied.push_back(lua_topointer(from, -1));
        for (lua_pushnil(from); lua_next(from, -2) != 0;) {
            copyAcross(from, to, copied, copies);
            lua_pop(from, 1);
            copyAcross(from, to, copied, copies);
            lua_insert(to, -2);
            lua_isnil(to, -2) ? lua_pop(to, 2) : lua_rawset(to, -3);
        }
    }
}

int finishReplay(lua_State* lua, int, lua_KContext) {
    Session& session = Session::of(lua);
    const std::unique_ptr<game::Timeline> timeline = std::move(session.replayed);

    lua_newtable(lua);
    const int copies = lua_gettop(lua);
    lua_newtable(lua);
    script::setField(lua, "frames", timeline->frame());
    script::setField(lua, "hash", game::hashOf(timeline->game()).text());
    if (!timeline->difference().empty()) script::setField(lua, "difference", timeline->difference());
    lua_State* other = timeline->game().scripts.vm.state();
    lua_rawgeti(other, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_pushliteral(other, "Global");
    lua_rawget(other, -2);
    std::vector<const void*> copied;
    copyAcross(other, lua, copied, copies);
    lua_settop(other, 0);
    lua_setfield(lua, -2, "global");
    timeline->stop();
    return 1;
}

Pushed replay(Session& session, lua_State* lua, const std::string& path, bool verifies) {
    game::Recording recording = game::Recording::read(readFile(findFile(session, path, "recording")), path);
    scene::Project project = session.game.project;
    for (const game::ChangedFile& saved : session.input.files) project.assets.overlay(saved.path, saved.bytes);
    const std::vector<std::string> caveats = recording.caveatsFor(project);
    session.replayed =
        std::make_unique<game::Timeline>(project, session, std::move(recording), game::TimelineOptions{});
    const auto play = [&session, path, caveats, verifies] {
        game::Timeline& timeline = *session.replayed;
        timeline.start();
        timeline.seek(timeline.lastFrame());
        if (!verifies || timeline.difference().empty()) return;
        std::string fault = path + ": " + timeline.difference();
        for (const std::string& caveat : caveats) fault += "\n" + caveat;
        throw InputError(fault);
    };
    return {session.suspendFor(lua, play, &finishReplay)};
}

/// The case's input is played again in a game that no test code shares, as a replay will play it.
void record(const Session& session, const std::string& path) {
    const game::Recording recording = playAgain(session.run.project, *session.played).recording;
    if (recording.hashes.rbegin()->second != game::hashOf(session.game))
        throw InputError("the case has changed the game by other means than input, which a recording cannot hold");
    // A recorder writes in place, and so would change every other name of an old file.
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
    game::Recorder(path, recording).finish();
}

/// The case runs in the game's heap, so the game stays and takes on the state of a new one.
void restart(Session& session) {
    session.overlayFiles();
    session.game.beginAnew({.firstInput = session.game.input.frame(), .api = &session.run.api});
    session.party.resendGame();
    session.played.reset();
}

}  // namespace

void declareRecordings(script::Binder& test) {
    test.function("Replay(path, verify): {frames: integer, hash: string, difference: string?, global: table}",
                  "Plays a recording as a separate game, whose output and errors count as the case's. The file is "
                  "looked for beside the test, in the project and in the output folder. Unless `verify` is false, the "
                  "case fails if the state differs from the recording's. The result's `global` is a copy of the plain "
                  "data in that game's final `Global`.",
                  [](Session& session, lua_State* lua, const std::string& path, std::optional<bool> verifies) {
                      return replay(session, lua, path, verifies.value_or(true));
                  });
    test.function("Record(path): nil",
                  "Saves the case so far as a .replay file in the output folder. The case must have loaded exactly one "
                  "level, by name, and must have changed the game only through input.",
                  [](Session& session, lua_State* lua, const std::string& path) {
                      const std::string file = session.run.output.fileFor(path, game::Recording::suffix);
                      if (!session.played) throw ScriptError("the case must have loaded one level, by name");
                      return Pushed{session.suspendFor(lua, [&session, file] { record(session, file); })};
                  });
    test.function("Restart(): nil",
                  "Starts a new game with no level, as if the program had been restarted. The case's saved games and "
                  "saved values are kept.",
                  [](Session& session, lua_State* lua) {
                      return Pushed{session.suspendFor(lua, [&session] { restart(session); })};
                  });
    test.function("LoadGame(path): nil",
                  "Loads a saved game's file immediately. The file is looked for as in `Replay`. Use it to check that "
                  "saves from your earlier releases still load.",
                  [](Session& session, lua_State* lua, const std::string& path) {
                      const auto saved = game::SavedGame::unpack(readFile(findFile(session, path, "saved game")), path);
                      return Pushed{session.suspendFor(
                          lua, [&session, saved] { session.become(saved, game::Notice::OnGameLoaded); })};
                  });
}

}  // namespace alcove::tools
