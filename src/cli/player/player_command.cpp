#include <alcove/assets/image.hpp>
#include <alcove/cli/player_command.hpp>
#include <alcove/core/numerals.hpp>
#include <alcove/core/system.hpp>
#include <alcove/player/run.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include <charconv>

namespace alcove::cli {
namespace {

template <class T>
T parseNumber(std::string_view text, T lowest, T highest, const std::string& flag, const std::string& rule) {
    std::optional<T> value;
    if constexpr (std::is_integral_v<T>) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value.emplace());
        if (error != std::errc{} || end != text.data() + text.size()) value.reset();
    } else {
        value = parseDouble(text);
    }
    if (!value || *value < lowest || *value > highest) throw CLI::ValidationError(flag, rule);
    return *value;
}

template <class T>
CLI::Option* addNumber(CLI::App& command, const std::string& flag, std::optional<T>& target, T lowest, T highest,
                       const std::string& help) {
    return command.add_option_function<std::string>(
        flag,
        [=, &target](const std::string& text) {
            target = parseNumber(text, lowest, highest, flag,
                                 fmt::format("'{}' is not a {} from {} to {}", text,
                                             std::is_integral_v<T> ? "whole number" : "number", lowest, highest));
        },
        help);
}

std::array<int, 2> parseSize(const std::string& text) {
    constexpr int largest = assets::Image::largestSide;
    const std::string rule = fmt::format("'{}' is not a width and height from 1 to {}, as in 1280x720", text, largest);
    const std::size_t cross = text.find('x');
    if (cross == std::string::npos) throw CLI::ValidationError("--size", rule);
    return {parseNumber(text.substr(0, cross), 1, largest, "--size", rule),
            parseNumber(text.substr(cross + 1), 1, largest, "--size", rule)};
}

/// The flags that `run` and `replay` share.
void addOutputs(CLI::App& command, player::RunOptions& options) {
    command.add_flag("--headless", options.headless, "Use no window or sound device, and run as fast as possible");
    addNumber<std::int64_t>(command, "--frames", options.frames, 0, INT64_MAX, "Stop after this many frames")
        ->type_name("N");
    command.add_option("--screenshot", options.screenshot, "Save the last frame as an image")->type_name("PNG");
    command.add_option("--audio-out", options.audioOut, "Save the sound to a file instead of playing it")
        ->type_name("WAV");
    command.add_option("--stats", options.stats, "Save the frame times and the final state hash")->type_name("JSON");
    CLI::Option* record =
        command.add_option("--record", options.record, "Record the run, for `alcove replay`")->type_name("FILE");
    command
        .add_flag("--hash-every-frame", options.hashesEachFrame,
                  "Record a state hash for every frame instead of once per second")
        ->needs(record);
}

void addPassword(CLI::App& command, player::RunOptions& options) {
    command
        .add_option("--password", options.password,
                    "The game's password; only players who know it can join, and all messages are encrypted")
        ->type_name("TEXT");
}

}  // namespace

std::function<void()> declareRun(CLI::App& command, Status& status, bool isFinished) {
    const auto options = std::make_shared<player::RunOptions>();
    options->isFinished = isFinished;
    if (isFinished) options->project = programFolder() + "/game";
    command.add_option("PROJECT", options->project, "The project's folder")->required(!isFinished);
    CLI::Option* level =
        command.add_option("--level", options->level, "The level to start in; by default the first")->type_name("NAME");
    command.add_option("--load", options->slot, "Continue from the saved game in this slot")
        ->type_name("SLOT")
        ->excludes(level);
    addNumber<std::uint32_t>(command, "--seed", options->seed, 0, UINT32_MAX,
                             "The seed for the scripts' random numbers")
        ->type_name("N");
    command
        .add_option_function<std::string>(
            "--size", [options](const std::string& text) { options->size = parseSize(text); },
            "The window's size; by default the project's windowSize")
        ->type_name("WxH");
    addNumber<double>(command, "--dt", options->dt, 1e-6, 3600,
                      "Use a fixed length for every frame; it is 1/60 by default with --headless")
        ->type_name("SECONDS");
    command.add_flag("--finished", options->isFinished,
                     "Run as an exported game does: record the run, and turn off reloading and rewinding");
    command
        .add_option("--players", options->players,
                    "Play split-screen; the first player has the keyboard and mouse, and the others use gamepads")
        ->check(CLI::Range(1, 4).description(""))
        ->type_name("N");
    command.add_option("--name", options->name, "Your name, as other players see it")->type_name("TEXT");
    CLI::Option* host = command.add_option("--host", options->host, "Host a network game that others can join")
                            ->type_name("[ADDRESS:]PORT");
    command.add_option("--join", options->join, "Join a network game")
        ->type_name("ADDRESS:PORT")
        ->excludes(host, level, "--load");
    addPassword(command, *options);
    addOutputs(command, *options);
    return [options, &status] { status = player::run(*options) ? success : faultsFound; };
}

void declareServe(CLI::App& command, Status& status, bool isFinished) {
    const auto options = std::make_shared<player::RunOptions>();
    *options = {.project = programFolder() + "/game", .headless = true, .players = 0, .isFinished = isFinished};
    command.add_option("PROJECT", options->project, "The project's folder")->required(!isFinished);
    command.add_option("--host", options->host, "The address and port to listen on")
        ->type_name("[ADDRESS:]PORT")
        ->required();
    addPassword(command, *options);
    command.add_option("--level", options->level, "The level to start in; by default the first")->type_name("NAME");
    addNumber<std::int64_t>(command, "--frames", options->frames, 0, INT64_MAX, "Stop after this many frames")
        ->type_name("N");
    command.add_option("--record", options->record, "Record the match, for `alcove replay`")->type_name("FILE");
    command.callback([options, &status] { status = player::run(*options) ? success : faultsFound; });
}

void declareReplay(CLI::App& command, Status& status) {
    const auto options = std::make_shared<player::RunOptions>();
    command.add_option("PROJECT", options->project, "The project's folder")->required();
    command.add_option("FILE", options->replay, "The recording")->required();
    command
        .add_option("--player", options->viewer,
                    "The player whose view is shown; by default the one with the lowest number")
        ->check(CLI::Range(1, 16).description(""))
        ->type_name("N");
    addOutputs(command, *options);
    command.callback([options, &status] {
        if (options->replay.empty()) throw CLI::ValidationError("FILE", "the name is empty");
        options->headless |= !hasDisplay();
        status = player::run(*options) ? success : faultsFound;
    });
}

Status execute(CLI::App& app, const Status& status, int argumentCount, const char* const* arguments) {
    prepareStreams();
    // On Windows, a path that begins with a slash would be taken for a flag.
    app.allow_windows_style_options(false);
    for (CLI::App* command : app.get_subcommands({})) command->allow_windows_style_options(false);
    app.set_version_flag("--version", app.get_name() + " " ALCOVE_VERSION);
    try {
        app.parse(argumentCount, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? success : unusable;
    } catch (const std::exception& error) {
        std::fflush(stdout);
        reportFatalError(error.what());
        return unusable;
    }
    return status;
}

int runPlayer(int argumentCount, const char* const* arguments) {
    Status status = success;
    CLI::App app("Plays a game that was made with Alcove", "alcove-player");
    const std::function<void()> play = declareRun(app, status, true);
    CLI::App& replay = *app.add_subcommand("replay", "Play a recording, and verify it");
    declareReplay(replay, status);
    declareServe(*app.add_subcommand("serve", "Run a dedicated server, with no window and no local player"), status,
                 true);
    app.callback([&] {
        if (app.get_subcommands().empty()) play();
    });
    return execute(app, status, argumentCount, arguments);
}

}  // namespace alcove::cli
