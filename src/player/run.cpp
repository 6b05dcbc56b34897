#include "terminal.hpp"
#include "timings.hpp"

#include <alcove/assets/sound.hpp>
#include <alcove/audio/mixer.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/system.hpp>
#include <alcove/player/run.hpp>
#include <alcove/player/window.hpp>
#include <alcove/scene/json.hpp>

#include <ctime>
#include <thread>

namespace alcove::player {
namespace {

using Seconds = std::chrono::duration<double>;

/// After a stall the game falls behind, rather than leaping.
constexpr double longestFrame = 0.25;
/// For drivers that do not wait for the display.
constexpr Seconds shortestFrame{1.0 / 500};

std::string saveFolderOf(const scene::Project& project) {
    std::string name = project.settings.name;
    std::ranges::replace_if(
        name,
        [](unsigned char letter) {
            return letter < ' ' ||
                   std::string_view(R"(/\:*?"<>|.)").find(static_cast<char>(letter)) != std::string_view::npos;
        },
        '_');
    const std::string data = userDataFolder();
    return data.empty() ? "" : data + "/alcove/" + name;
}

std::string firstLevelOf(const scene::Project& project) {
    if (!project.levels.empty()) return project.levels.front().path;
    const std::vector<std::string> found = project.assets.list(scene::levelSuffix);
    if (found.empty()) throw InputError(project.file() + ": 'levels' lists none, and Assets has no level file");
    return found.front();
}

class Player {
public:
    Player(const RunOptions& options, const scene::Project& project, Terminal& terminal)
        : options_(options),
          terminal_(terminal),
          input_{.dt = options.dt.value_or(game::Clock::fixedStep),
                 .unixTime = std::time(nullptr),
                 .windowSize = Vec2(options.size[0], options.size[1])},
          game_(project, terminal,
                {.seed = options.seed.value_or(Random::defaultSeed),
                 .saveFolder = saveFolderOf(project),
                 .firstInput = input_}),
          timings_(game_, !options.stats.empty()) {}

    void play() {
        const auto level = game_.readLevel(options_.level.empty() ? firstLevelOf(game_.project) : options_.level);
        openDevices();
        game_.start(level);
        catchInterrupts();
        lastFrame_ = std::chrono::steady_clock::now();
        for (std::int64_t frame = 0; frame != options_.frames && !game_.wantsToQuit && !wasInterrupted() && readInput();
             ++frame)
            step();

        // The picture is of the last frame, before the level is taken down; files are written after, in case they fail.
        assets::Image picture;
        if (!options_.screenshot.empty()) {
            renderer_->draw(terminal_.notes());
            picture = renderer_->capture();
        }
        game_.stop();
        if (!options_.screenshot.empty()) writeFile(options_.screenshot, assets::encodePng(picture));
        if (!options_.audioOut.empty())
            writeFile(options_.audioOut, assets::encodeWav(samples_, 2, audio::Mixer::rate));
        if (!options_.stats.empty()) writeFile(options_.stats, scene::formatJson(timings_.report()));
    }

private:
    void openDevices() {
        if (!options_.headless) {
            window_.emplace(game_.project.settings.name, glm::ivec2(options_.size[0], options_.size[1]));
        } else if (!options_.screenshot.empty()) {
            window_.emplace();
        }
        if (window_) renderer_.emplace(game_);

        if (!options_.audioOut.empty()) mixer_.emplace(game_, audio::Mixer::Output::Memory);
        if (options_.headless || mixer_) return;
        try {
            mixer_.emplace(game_, audio::Mixer::Output::Device);
        } catch (const InputError& error) {
            terminal_.log({Severity::Warning, {}, error.what()});
        }
    }

    /// False when the player has asked to quit.
    bool readInput() {
        input_.beginNext();
        input_.unixTime = std::time(nullptr);
        if (options_.headless) return true;
        std::this_thread::sleep_until(lastFrame_ + shortestFrame);
        const auto now = std::chrono::steady_clock::now();
        input_.dt = options_.dt.value_or(std::min(Seconds(now - std::exchange(lastFrame_, now)).count(), longestFrame));
        window_->setCursor(game_.stage.settings.cursor);
        return window_->poll(input_);
    }

    void step() {
        terminal_.advance(input_.dt);
        timings_.beginFrame();
        game_.step(input_);
        if (mixer_) mixer_->update();
        if (!options_.audioOut.empty()) mixer_->mix(input_.dt, samples_);
        if (!options_.headless) draw();
        timings_.endFrame();
        if (!options_.headless) window_->swap();
    }

    void draw() {
        std::vector<render::Note> notes = terminal_.notes();
        if (window_->isMouseFreed()) notes.push_back({"Click to play on. Ctrl+Q quits."});
        renderer_->draw(notes, window_->wantsTimings() ? timings_.notes() : std::vector<render::Note>{});
        renderer_->present();
    }

    const RunOptions& options_;
    Terminal& terminal_;
    game::FrameInput input_;
    game::Game game_;
    Timings timings_;
    std::optional<Window> window_;
    std::optional<render::Renderer> renderer_;
    std::optional<audio::Mixer> mixer_;
    std::vector<std::int16_t> samples_;
    std::chrono::steady_clock::time_point lastFrame_;
};

}  // namespace

bool run(const RunOptions& options) {
    Terminal terminal;
    Diagnostics warnings;
    const scene::Project project = scene::Project::open(options.project, warnings);
    for (const Diagnostic& warning : warnings.all()) terminal.log(warning);
    Player(options, project, terminal).play();
    terminal.reportRepeats();
    return !terminal.hadErrors();
}

}  // namespace alcove::player
