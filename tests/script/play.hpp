#pragma once

#include "support/scratch.hpp"

#include <alcove/game/game.hpp>
#include <alcove/script/raw.hpp>

namespace alcove::test {

struct Transcript : script::Console {
    std::vector<std::string> printed;
    std::vector<std::string> errors;
    std::vector<script::Work> workLeft;  ///< Of the running callback, as each line was printed.
    lua_State* lua = nullptr;

    void print(std::string_view line) override {
        printed.emplace_back(line);
        if (lua) workLeft.push_back(G(lua)->work);
    }
    void log(const Diagnostic&) override {}
    void scriptError(const Diagnostic& diagnostic) override { errors.push_back(diagnostic.text()); }
};

/// Plays three frames with some copies of a script, and after them one that prints "alive" in each frame.
inline Transcript play(const std::string& source, int copies = 1, script::Limits limits = {8U << 20U, 50'000'000}) {
    const Scratch folder;
    folder.write("alcove.json", "{}");
    folder.write("Assets/Subject.lua", source);
    folder.write("Assets/Witness.lua", "function Update() local _ = ('x'):rep(9000) Debug.Print('alive') end");
    folder.write("Assets/Patch.lua", "_G.mathT = 'patched'");
    std::string entities;
    for (int copy = 0; copy < copies; ++copy) entities += R"({"scripts": [{"file": "Subject"}]},)";
    folder.write("Assets/A.level.json", R"({"entities": [)" + entities + R"({"scripts": [{"file": "Witness"}]}]})");

    Transcript transcript;
    Diagnostics none;
    game::Game game(scene::Project::open(folder.path(), none), transcript, {.limits = limits});
    transcript.lua = game.scripts.vm.state();
    game.start(game.readLevel("A"));
    for (int frame = 0; frame < 3; ++frame) game.step({});
    transcript.lua = nullptr;
    return transcript;
}

}  // namespace alcove::test
