#include "edit.hpp"

#include <alcove/cli/commands.hpp>
#include <alcove/cli/player_command.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/system.hpp>
#include <alcove/core/text.hpp>
#include <alcove/tools/export.hpp>
#include <alcove/tools/import.hpp>
#include <alcove/tools/parts.hpp>
#include <alcove/tools/project_tools.hpp>
#include <alcove/tools/recordings.hpp>
#include <alcove/tools/testing.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

namespace alcove::cli {
namespace {

void addImport(CLI::App& app, Status& status) {
    const auto options = std::make_shared<tools::ImportOptions>();
    CLI::App& command = *app.add_subcommand("import", "Make a project from the maps of a Doom WAD or PK3");
    command.add_option("WAD", options->wad, "The WAD or PK3 file that holds the maps")->required();
    command.add_option("DIR", options->folder, "The new project's folder, which must be empty or not exist yet")
        ->required();
    command.add_option("--map", options->map, "Import only this map")->type_name("NAME");
    command
        .add_option("--base", options->bases,
                    "A WAD or PK3 that the maps depend on, such as their game's IWAD; can be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command.callback([options, &status] {
        options->progress = [](const std::string& line) {
            printLine(stdout, line);
            std::fflush(stdout);
        };
        const Diagnostics faults = tools::importWad(*options);
        for (const Diagnostic& fault : faults.all()) printLine(stderr, fault.text());
        status = faults.errorCount() > 0 ? faultsFound : success;
    });
}

void printProgress(const std::string& line) {
    printLine(stdout, line);
    std::fflush(stdout);
}

void addExport(CLI::App& app, Status& status) {
    const auto options = std::make_shared<tools::ExportOptions>();
    CLI::App& command =
        *app.add_subcommand("export", "Export the game as a folder and an archive that run without Alcove");
    command.add_option("PROJECT", options->project, "The project's folder")->required();
    command.add_option("DIR", options->folder, "The folder to write: a new one, an empty one or an earlier export")
        ->required();
    command.add_option("--target", options->target, "The platform to export for; by default the one that you are on")
        ->type_name("linux|windows|web");
    command.callback([options, &status] {
        // Ctrl-C then stops the programs that it runs, and leaves this one to clear up.
        catchInterrupts();
        options->progress = &printProgress;
        const tools::Exported made = tools::exportProject(*options);
        for (const Diagnostic& fault : made.faults) printLine(stderr, fault.text());
        if (made.launcher.empty()) {
            fmt::print(stderr, "Nothing was exported, because the project has errors.\n");
            status = faultsFound;
        } else if (options->target == "web") {
            printLine(stdout, fmt::format("Upload {} to a web server. Browsers cannot play it from a folder, so try it "
                                          "with `alcove run PROJECT --target web`.",
                                          made.archive));
        } else {
            printLine(stdout, fmt::format("Play it with {}, and send it as {}.", made.launcher, made.archive));
        }
    });
}

void addAdd(CLI::App& app) {
    CLI::App& command = *app.add_subcommand(
        "add", "Copy a ready-made part, such as Door, into a project; with no arguments, list the parts");
    CLI::Option* name = command.add_option("PART", "The part's name");
    CLI::Option* project = command.add_option("PROJECT", "The project's folder");
    name->needs(project);
    command.callback([name, project] {
        if (name->empty()) {
            for (const tools::Part& part : tools::parts())
                printLine(stdout, fmt::format("{:<13}{}", part.name,
                                              withoutSuffix(part.help.substr(0, part.help.find(". ")), ".")));
            return;
        }
        const tools::Part& part = tools::findPart(name->as<std::string>());
        const std::string path = tools::addPart(project->as<std::string>(), part.name);
        printLine(stdout, fmt::format("The project has Assets/{}. {}", path, part.help));
    });
}

void addRun(CLI::App& app, Status& status) {
    CLI::App& command = *app.add_subcommand("run", "Play a project");
    const std::function<void()> play = declareRun(command, status);
    const std::vector<CLI::Option*> flags =
        command.get_options([](CLI::Option* each) { return each->nonpositional(); });
    CLI::Option* target =
        command.add_option("--target", "Serve the web version to a browser on this machine, until you press Ctrl-C");
    target->check(CLI::IsMember({"web"}).description(""))->type_name("web");
    for (CLI::Option* flag : flags) {
        if (flag != command.get_help_ptr()) flag->excludes(target);
    }
    command.callback([play, target, &command, &status] {
        if (target->empty()) return play();
        catchInterrupts();
        status = tools::serveProject(command["PROJECT"]->as<std::string>(), &printProgress) ? success : faultsFound;
    });
}

Status test(const std::string& project, const std::string& filter, const std::string& junit, const std::string& out,
            const tools::Trials& trials) {
    const std::vector<tools::CaseResult> results = tools::runTests(project, filter, tools::testingApi(), out, trials);
    const auto failed = static_cast<std::size_t>(
        std::ranges::count_if(results, [](const auto& result) { return !result.failure.empty(); }));
    if (results.empty())
        fmt::print(stderr, "{}: no case {} in Tests/**/*.test.lua\n", project,
                   filter.empty() ? "is declared" : "matches '" + filter + "'");
    fmt::print("{} passed, {} failed\n", results.size() - failed, failed);
    if (!junit.empty()) writeFile(junit, tools::formatJUnit(results));
    return results.empty() ? unusable : failed > 0 ? faultsFound : success;
}

Status check(const std::string& project) {
    const std::vector<Diagnostic> faults = tools::checkProject(project);
    for (const Diagnostic& fault : faults) printLine(stderr, fault.text());
    const auto errors = static_cast<std::size_t>(std::ranges::count(faults, Severity::Error, &Diagnostic::severity));
    fmt::print("{} errors, {} warnings\n", errors, faults.size() - errors);
    return errors > 0 ? faultsFound : success;
}

}  // namespace

int run(int argumentCount, const char* const* arguments) {
    Status status = success;
    std::string folder = ".";
    std::string templateName = "blank";
    std::string filter;
    std::string junit;
    std::string out;
    CLI::App app("Alcove: an engine for first-person games built from sectors", "alcove");
    app.require_subcommand(0, 1);
    app.callback([&] {
        if (app.get_subcommands().empty()) throw InputError(app.help());
    });

    CLI::App& create = *app.add_subcommand("new", "Make a project that already runs and has a passing test");
    create.add_option("DIR", folder, "The new project's folder, which must be empty or not exist yet")->required();
    create.add_option("--template", templateName, "What to start from: blank, horror or shooter")->type_name("NAME");
    create.callback([&] {
        tools::createProject(folder, templateName);
        printLine(stdout, "Made " + folder + ". In there, `alcove run .` plays it and `alcove test .` tests it.");
    });

    addAdd(app);
    addRun(app, status);
    declareReplay(*app.add_subcommand("replay", "Play a recording, and verify it"), status);
    declareServe(*app.add_subcommand("serve", "Run a dedicated server, with no window and no local player"), status);
    addImport(app, status);
    addExport(app, status);

    CLI::App& edit = *app.add_subcommand("edit", "Open the editor");
    const CLI::Option* edited =
        edit.add_option("PROJECT", folder, "The project's folder; without it, the editor opens its start page");
    edit.callback([&] { becomeEditor(edited->empty() ? "" : folder); });

    CLI::App& testing = *app.add_subcommand("test", "Run a project's tests");
    testing.add_option("PROJECT", folder, "The project's folder")->required();
    testing.add_option("--filter", filter, "Run only the cases whose 'path: name' contains this text")
        ->type_name("TEXT");
    testing.add_option("--junit", junit, "Save the results as JUnit XML")->type_name("XML");
    testing.add_option("--out", out, "The only folder that tests may write in; by default test-output in the project")
        ->type_name("DIR");
    tools::Trials trials;
    testing.add_flag(
        "--rollback", trials.rollsBack,
        "Test rollback: first play each frame with wrong input and undo it, which must not change any result");
    testing
        .add_option("--save-every", trials.saveEvery,
                    "Test saving: save and reload the game at this interval, which must not change any result")
        ->check(CLI::Range(1, INT_MAX))
        ->type_name("FRAMES");
    testing.callback([&] { status = test(folder, filter, junit, out, trials); });

    std::string recording;
    std::int64_t firstFrame = 0;
    CLI::App& trim =
        *app.add_subcommand("trim", "Copy a recording without its first frames; the copy starts from a saved game");
    trim.add_option("PROJECT", folder, "The project's folder")->required();
    trim.add_option("FILE", recording, "The recording")->required();
    trim.add_option("FRAMES", firstFrame, "How many frames to cut from the start")
        ->check(CLI::NonNegativeNumber)
        ->required();
    trim.add_option("OUT", out, "The file to write")->required();
    trim.callback([&] { tools::trimRecording(folder, recording, firstFrame, out); });

    CLI::App& checking = *app.add_subcommand(
        "check", "List the errors and warnings in a project's files and scripts, without playing it");
    checking.add_option("PROJECT", folder, "The project's folder")->required();
    checking.callback([&] { status = check(folder); });

    CLI::App& api = *app.add_subcommand("api", "Write completion stubs and the Lua reference into DIR/alcove-api");
    api.add_option("DIR", folder, "The folder to write into; by default the current one");
    api.callback([&] {
        tools::writeApi(folder);
        fmt::print("Wrote {}/alcove-api.\n", folder);
    });

    return execute(app, status, argumentCount, arguments);
}

}  // namespace alcove::cli
