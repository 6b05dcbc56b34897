#pragma once

#include <alcove/game/game.hpp>
#include <alcove/player/window.hpp>

namespace alcove::tools {

/// What lasts through a whole run of tests.
struct TestRun {
    scene::Project project;
    assets::Folder tests;
    const script::Api& api;
    std::set<std::string> logged;
    std::optional<player::Window> window;  ///< Opened by the first screenshot.
};

/// One test file, loaded into a new game, to list its cases or to run one.
class Session : public script::Console {
public:
    struct Case {
        std::string name;
        int function;
    };

    Session(TestRun& testRun, std::string path);

    static Session& of(lua_State* lua);

    /// These return what went wrong, or nothing.
    std::string load();
    std::string runCase(std::size_t index);

    /// Does something to the game while no Lua call is active, and then lets the case go on. It does not return.
    int suspendFor(lua_State* lua, std::function<void()> action);
    void stepOnce(double dt);
    /// Has a file of Assets hold this text. If the game is using it, that counts as saving it before the next frame.
    void setFile(const std::string& path, std::string text);
    /// Before a level is loaded: lets it start from the files that have been set, even from one that is at fault.
    void settleFiles();
    void start(std::shared_ptr<const scene::Level> level);

    void print(std::string_view line) override { output.emplace_back(line); }
    void log(const Diagnostic& diagnostic) override;
    void scriptError(const Diagnostic& diagnostic) override { errors.push_back(diagnostic.text()); }

    TestRun& run;
    const std::string file;
    std::vector<std::string> output;
    std::vector<std::string> errors;
    std::vector<std::string> logs;
    std::vector<Case> cases;
    game::FrameInput input;
    game::Game game;
    int globals;  ///< The registry index of what only tests can see.

private:
    std::function<void()> action_;
};

/// How a test's values are compared and shown.
bool areEqual(lua_State* lua, int first, int second);
std::string show(lua_State* lua, int index);
/// A Lua table as the JSON document that it stands for. Throws `ScriptError`.
Value toValue(lua_State* lua, int index, int line);

}  // namespace alcove::tools
