#include <alcove/core/files.hpp>
#include <alcove/game/timeline.hpp>
#include <alcove/script/silence.hpp>
#include <alcove/tools/recordings.hpp>

#include <fmt/core.h>

#include <filesystem>

namespace alcove::tools {

Rerun playAgain(const scene::Project& project, const game::Recording& recording) {
    script::Silence silence;
    game::Timeline timeline(project, silence,
                            {recording.level, recording.seed, recording.firstInput, recording.saves, recording.files},
                            {.hashing = game::Hashing::EachSecond});
    timeline.start();
    for (std::int64_t frame = 0; frame < recording.inputs.size(); ++frame) timeline.step(recording.inputs.at(frame));
    Rerun rerun{timeline.recording(), silence.hadErrors};
    rerun.recording.hashes[timeline.frame()] = game::hashOf(timeline.game());
    rerun.recording.engine = game::engineVersion();
    rerun.recording.content = game::contentOf(project);
    return rerun;
}

std::string saveAsTest(const scene::Project& project, const game::Recording& run, const std::string& name) {
    const auto isAwkward = [](unsigned char each) { return each < ' ' || each == '/' || each == '\\' || each == '"'; };
    if (name.empty() || name.starts_with('.') || std::ranges::any_of(name, isAwkward))
        throw InputError("The name cannot be empty, begin with a dot, or hold a slash or a quotation mark.");
    const std::string file = name + std::string(game::Recording::suffix);
    std::string test = "Tests/" + name + ".test.lua";
    for (const std::string& path : {"Tests/" + file, test}) {
        requireInside(project.root + "/" + path, project.root);
        if (std::error_code ignored; std::filesystem::exists(project.root + "/" + path, ignored))
            throw InputError(path + " exists already.");
    }

    // A test is of the project's own files, so it brings none but a level that is not as it was saved.
    game::Recording bare{run.level, run.seed, run.firstInput, run.saves};
    if (run.files.contains(run.level)) bare.files[run.level] = run.files.at(run.level);
    for (std::int64_t frame = 0; frame < run.inputs.size(); ++frame) {
        game::FrameInput input = run.inputs.at(frame);
        input.files.clear();
        bare.inputs.append(std::move(input));
    }
    const Rerun rerun = playAgain(project, bare);
    game::Recorder(project.root + "/Tests/" + file, rerun.recording).finish();
    writeFile(
        project.root + "/" + test,
        rerun.hadErrors
            ? fmt::format("Test.Case(\"{} plays without an error\", function()\n"
                          "    -- The state is not compared, since mending the error will change it.\n"
                          "    Test.Replay(\"{}\", false)\nend)\n",
                          name, file)
            : fmt::format("Test.Case(\"{} plays as it was recorded\", function()\n    Test.Replay(\"{}\")\nend)\n",
                          name, file));
    return test;
}

}  // namespace alcove::tools
