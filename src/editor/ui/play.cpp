#include "markers.hpp"

#include <alcove/audio/mixer.hpp>
#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/ui/editor.hpp>
#include <alcove/editor/ui/play.hpp>
#include <alcove/game/game.hpp>

#include <ctime>

namespace alcove::editor::ui {
namespace {

using namespace std::chrono_literals;

/// After a stall the game falls behind, rather than leaping.
constexpr double longestFrame = 0.25;

/// The level's text with the player moved. The document is left as it was.
std::string textStartingAt(LevelDocument& level, const StartPoint& from) {
    const std::optional<Marker> player = playerOf(level);
    if (!player) throw InputError("this level has no player to put there: Map > Create Player adds one");
    level.beginDrag("Play from Here");
    const std::string refusal = level.drag([&] {
        moveEntities(level, {player->id}, from.feet - player->position);
        if (from.yaw) turnEntities(level, {player->id}, *from.yaw - player->yaw);
    });
    std::string text = level.text();
    level.cancelDrag();
    if (!refusal.empty()) throw InputError(refusal);
    return text;
}

}  // namespace

struct Play::Run : script::Console {
    Run(Play& owner, scene::Project project, std::string path)
        : play(owner), levelPath(std::move(path)), game(std::move(project), *this, {.firstInput = owner.input}) {}

    void print(std::string_view line) override {
        play.said({Output::Kind::Print, {Severity::Info, {}, std::string(line)}});
    }
    void log(const Diagnostic& diagnostic) override { play.said({Output::Kind::Log, diagnostic}); }
    void scriptError(const Diagnostic& diagnostic) override { play.said({Output::Kind::ScriptError, diagnostic}); }

    void openSound() {
        if (!hasSoundDevice) return;
        try {
            mixer.emplace(game, audio::Mixer::Output::Device);
        } catch (const InputError& error) {
            hasSoundDevice = false;
            log({Severity::Warning, {}, error.what()});
        }
    }

    Play& play;
    std::string levelPath;
    game::Game game;
    std::optional<audio::Mixer> mixer;
    bool hasSoundDevice = true;
};

Play::Play(Editor& editor) : editor_(editor) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(16ms);
    timer_.callOnTimeout([this] {
        const std::chrono::duration<double> passed = std::chrono::nanoseconds(sinceFrame_.nsecsElapsed());
        sinceFrame_.start();
        advance(std::min(passed.count(), longestFrame));
    });
}

Play::~Play() = default;

const game::Game* Play::game() const { return run_ ? &run_->game : nullptr; }

bool Play::isInFirstLevel() const { return run_ && run_->game.stage.level().path == run_->levelPath; }

void Play::start(const std::optional<StartPoint>& from) {
    stop();
    editor_.commitTyping();
    // Whatever a script does to this process, the edits are on disk first.
    editor_.autosave();

    LevelDocument& level = *editor_.level();
    const std::string path =
        level.path().empty() ? editor_.workspace().freePath("Untitled", scene::levelSuffix) : level.path();
    scene::Project project = editor_.project();
    for (const Document* document : editor_.workspace().documents()) {
        if (document->isModified() && !document->path().empty())
            project.assets.overlay(document->path(), document->text());
    }
    if (from || level.path().empty()) project.assets.overlay(path, from ? textStartingAt(level, *from) : level.text());

    input = {.unixTime = std::time(nullptr), .windowSize = input.windowSize};
    auto run = std::make_unique<Run>(*this, std::move(project), path);
    starting();
    const std::shared_ptr<const scene::Level> first = run->game.readLevel(path);
    run_ = std::move(run);
    page_ = editor_.levelPage();
    run_->game.start(first);
    setPaused(false);
}

void Play::stop() {
    if (!run_) return;
    timer_.stop();
    stopping();
    run_->game.stop();
    run_.reset();
    page_ = nullptr;
    stateChanged();
}

void Play::setPaused(bool isPaused) {
    if (!run_ || isPaused == this->isPaused()) return;
    if (isPaused) {
        timer_.stop();
        run_->mixer.reset();
    } else {
        run_->openSound();
        sinceFrame_.start();
        timer_.start();
    }
    stateChanged();
}

void Play::step() {
    setPaused(true);
    if (run_) advance(game::Clock::fixedStep);
}

void Play::advance(double dt) {
    input.dt = dt;
    input.unixTime = std::time(nullptr);
    run_->game.step(input);
    input.beginNext();
    if (run_->mixer) run_->mixer->update();
    if (run_->game.wantsToQuit) return stop();
    advanced();
}

}  // namespace alcove::editor::ui
