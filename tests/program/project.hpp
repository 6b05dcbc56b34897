#pragma once

#include "support/scratch.hpp"

#include <sys/wait.h>

namespace alcove::test {

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

/// A project in a temporary folder, and the means to run `alcove` there.
class Project : public Scratch {
public:
    Project() {
        write("alcove.json", R"({"format": 1, "name": "Trial", "levels": ["Main.level.json"], "tags": ["enemy"]})");
    }

    void level(const std::string& json) const { write("Assets/Main.level.json", json); }

    /// A level of one entity, which runs this.
    void script(const std::string& source) const {
        write("Assets/Main.lua", source);
        level(R"({"entities": [{"scripts": [{"file": "Main.lua"}]}]})");
    }

    /// The shell command, to be run in the project, with no display and with saves of its own.
    [[nodiscard]] std::string inFolder(const std::string& command) const {
        return "cd '" + path() + "' && unset DISPLAY WAYLAND_DISPLAY && export XDG_DATA_HOME=\"$PWD/data\" && " +
               command + " >out 2>err";
    }

    [[nodiscard]] Outcome shell(const std::string& command) const {
        const int status = std::system(inFolder(command).c_str());  // NOLINT(bugprone-command-processor)
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("out"), read("err")};
    }

    /// `launcher` is a command, such as `env`, that runs the rest of its line.
    [[nodiscard]] Outcome alcove(const std::string& arguments, const std::string& launcher = "") const {
        return shell(launcher + " '" ALCOVE_PROGRAM "' " + arguments);
    }

    [[nodiscard]] Outcome play(int frames, const std::string& flags = "") const {
        return alcove("run . --headless --frames " + std::to_string(frames) + " " + flags);
    }
};

}  // namespace alcove::test
