#include "application.hpp"

#include <alcove/assets/sound.hpp>
#include <alcove/core/assert.hpp>
#include <alcove/core/files.hpp>
#include <alcove/net/sockets.hpp>
#include <alcove/player/save_folder.hpp>
#include <alcove/scene/writing.hpp>

#include <fmt/core.h>

#include <ctime>
#include <random>

namespace alcove::player {
namespace {

bool keepsPaceWith(const RunOptions& options) {
    return !options.headless || !options.host.empty() || !options.join.empty();
}

void checkPlayers(const RunOptions& options, const scene::Project& project) {
    const int most = project.settings.maxPlayers;
    if (most == 1 && (!options.host.empty() || !options.join.empty()))
        throw InputError(project.file() + ": playing with others needs a 'maxPlayers' above 1");
    if (std::cmp_greater(options.players, most))
        throw InputError(fmt::format("{}: 'maxPlayers' is {}, so {} cannot play; raise it to allow more players",
                                     project.file(), most, options.players));
}

game::Recording recordingFor(const RunOptions& options, const scene::Project& project, Terminal& terminal) {
    if (options.replay.empty()) {
        const Vec2 size = options.size ? Vec2((*options.size)[0], (*options.size)[1]) : project.settings.windowSize;
        return {.level = options.level.empty() && options.slot.empty() ? firstLevelOf(project) : options.level,
                .seed = options.seed.value_or(options.isFinished ? std::random_device()() : Random::defaultSeed),
                .firstInput = {.dt = options.dt.value_or(game::Clock::fixedStep),
                               .unixTime = std::time(nullptr),
                               .windowSize = size,
                               .players = project.settings.maxPlayers > 1
                                              ? Party::listAtStart(options.players, options.name, size)
                                              : std::nullopt},
                .slot = options.slot};
    }
    game::Recording recording = game::Recording::read(readFile(options.replay), options.replay);
    for (const std::string& caveat : recording.caveatsFor(project))
        terminal.log({Severity::Warning, {options.replay}, caveat});
    return recording;
}

game::TimelineOptions timelineOptionsFor(const RunOptions& options, const scene::Project& project) {
    const bool canRewind = !options.headless && !options.isFinished;
    return {.saveFolder = options.replay.empty() ? openSaveFolder(project.settings) : "",
            .historyBytes = canRewind ? game::TimelineOptions::usualHistory : 0,
            .hashing = options.record.empty() && !options.isFinished ? game::Hashing::Never
                       : options.hashesEachFrame                     ? game::Hashing::EachFrame
                                                                     : game::Hashing::EachSecond,
            .startsLater = !options.join.empty()};
}

std::optional<SoundOutput> soundFor(const RunOptions& options) {
    if (!options.audioOut.empty()) return SoundOutput::Memory;
    if (options.headless) return std::nullopt;
    return SoundOutput::Device;
}

Player playerFor(const RunOptions& options, Terminal& terminal, Controls& controls) {
    Diagnostics warnings;
    scene::Project project = scene::Project::open(options.project, warnings);
    project.assets.setOriginals(options.originals);
    for (const Diagnostic& warning : warnings.all()) terminal.log(warning);
    checkPlayers(options, project);
    game::Recording recording = recordingFor(options, project, terminal);
    controls.input = recording.firstInput;
    controls.input.players.reset();
    controls.pads.resize(std::max<std::size_t>(options.players, 1) - 1);
    return {project,
            terminal,
            controls,
            std::move(recording),
            {.timeline = timelineOptionsFor(options, project),
             .sound = soundFor(options),
             .watchesFiles = !options.isFinished && options.replay.empty(),
             .isReplayOnly = !options.replay.empty(),
             .isRealTime = keepsPaceWith(options),
             .dt = options.dt,
             .frameLimit = options.frames}};
}

/// Empty if the project has none that can be used.
assets::Image iconOf(game::Game& game) {
    constexpr int side = 128;
    const std::string& path = game.project.settings.icon;
    try {
        if (!path.empty()) return assets::fittedInSquare(assets::decodeImage(game.project.assets.read(path)), side);
    } catch (const InputError& error) {
        game.assetCache.reportUnusable(path, AssetKind::Picture, error.what());
    }
    return {};
}

}  // namespace

Application::Application(RunOptions options)
    : options_(std::move(options)),
      controls_(options_.isFinished ? FocusLoss::Wait : FocusLoss::Ignore),
      player_(playerFor(options_, terminal_, controls_)),
      timings_(player_.game(), !options_.stats.empty()) {
    controls_.quitsInMenus = !options_.isFinished;
    if (!options_.headless && (options_.dt || isReplay() || player_.game().isForSeveral())) {
        interpolator_.emplace(player_.game());
        player_.party().observer.beforeCorrection = [this] { interpolator_->beforeCorrection(); };
        player_.party().observer.afterCorrection = [this] { interpolator_->afterCorrection(); };
    }
    player_.beforeFrame = [this] {
        if (interpolator_) interpolator_->beforeFrame();
        timings_.beginFrame(window_ && window_->wantsTimings());
    };
    player_.afterFrame = [this] { terminal_.advance(player_.game().input.frame().dt); };
    if (isReplay()) followViewer();
    openWindow();
    if (!options_.headless) {
        player_.game().drawThumbnail = [this] {
            if (interpolator_) interpolator_->pose(1);
            renderer_->setViewer(player_.game().localPlayers.front());
            return renderer_->drawThumbnail();
        };
    }
    startRecording();
}

void Application::start() {
    // Before the level starts, so that a port which is taken costs no wait.
    std::unique_ptr<net::Listener> listener =
        options_.host.empty() ? nullptr : net::listen(net::Address::parse(options_.host), options_.password);
    player_.start();
    if (listener) {
        player_.party().host(std::move(listener));
        terminal_.log({Severity::Info, {}, "hosting at " + net::Address::parse(options_.host).text()});
    }
    if (!options_.join.empty())
        player_.party().join(net::connect(net::Address::parse(options_.join), options_.password));
}

bool Application::keepsPace() const { return keepsPaceWith(options_); }

void Application::openWindow() {
    if (!options_.headless) {
        const scene::ProjectSettings& settings = player_.game().project.settings;
        const bool isSizeFree = !options_.size && !isReplay();
        window_.emplace(WindowOptions{.title = settings.name,
                                      .size = controls_.input.windowSize,
                                      .mayShrink = isSizeFree,
                                      .isFullScreen = settings.fullScreen && isSizeFree,
                                      .hasVerticalSync = settings.verticalSync,
                                      .icon = iconOf(player_.game())});
    } else if (!options_.screenshot.empty()) {
        window_.emplace();
    }
    if (window_) renewGraphics();
}

void Application::startRecording() {
    game::Timeline& timeline = player_.timeline();
    const std::string& saves = player_.game().saves.folder();
    if (!options_.record.empty()) {
        timeline.record(options_.record);
    } else if (options_.isFinished && !saves.empty()) {
        warnOnFailure(terminal_, [&] { timeline.record(fmt::format("{}/{}", saves, lastRunFile)); });
    }
}

void Application::tick(double seconds) {
    ALCOVE_ASSERT(!isOver());
    if (isHidden_) return;
    if (!options_.headless) readDevices(seconds);
    game::Game& game = player_.game();
    if (std::exchange(game.wantsLobby, false) && !options_.headless && !isReplay())
        (lobby_ ? *lobby_ : lobby_.emplace(game.project, player_.party())).open();
    if (!isClosed_) lobby_ && lobby_->isOpen() ? tickLobby(seconds) : static_cast<void>(player_.tick(seconds));
    if (!options_.join.empty() && game.stage.serial() == 0 && !player_.party().isOnline())
        throw InputError(fmt::format("cannot join {}: {}", options_.join, player_.party().ending()));
    // With nobody to see the first level, a visit is all that there is to do.
    isClosed_ |= options_.headless && !options_.join.empty() && !player_.party().isOnline();
    if (isReplay()) followViewer();
    if (interpolator_) interpolator_->fadeCorrections(seconds);
    if (!options_.headless) draw();
    timings_.endFrame();
}

void Application::tickLobby(double seconds) {
    lobby_->tick(controls_.input, seconds);
    controls_.input.beginNext();
    // The others play on, while this player stands still.
    const game::FrameInput devices = std::exchange(controls_.input, {.windowSize = controls_.input.windowSize});
    player_.party().isOnline() ? static_cast<void>(player_.tick(seconds)) : player_.idle();
    controls_.input = devices;
    controls_.requestCursor(freeCursor);
    controls_.wantsText = lobby_->isTyping();
}

void Application::followViewer() {
    game::Game& game = player_.game();
    const game::PlayerNumber lowest = game.players().empty() ? 1 : game.players().front().number;
    game.localPlayers = {game.findPlayer(options_.viewer) ? options_.viewer : lowest};
}

void Application::setHidden(bool isHidden) {
    isHidden_ = isHidden;
    if (isHidden) player_.idle();
}

void Application::renewGraphics() {
    lobby_.reset();
    renderer_.emplace(interpolator_ ? interpolator_->scene() : player_.game().renderScene());
}

void Application::readDevices(double seconds) {
    if (const std::optional<bool> wanted = std::exchange(player_.game().wantsFullScreen, {}); wanted && !isReplay())
        window_->setFullScreen(*wanted);
    isClosed_ = !window_->poll(controls_);
    if (!isClosed_ && !options_.isFinished) transport_.update(controls_.input, seconds);
}

void Application::draw() {
    if (lobby_ && lobby_->isOpen()) return lobby_->draw(controls_.input.windowSize);
    std::vector<render::Note> notes = terminal_.notes();
    for (std::string& line : transport_.status()) notes.push_back({std::move(line), {0.6F, 0.85F, 1, 1}});
    if (controls_.isMouseFreed()) notes.push_back({fmt::format("{}. Ctrl+Q quits.", Controls::clickPrompt)});
    if (player_.party().isOnline() && !player_.party().isHosting() && !player_.party().isVisiting())
        notes.push_back({"Joining…"});
    const glm::ivec2 window = controls_.input.windowSize;
    if (player_.game().localPlayers.size() > 1) render::Renderer::clear();
    drawViews(std::move(notes), player_.shareOfFrame(), [&](const Viewport& view) {
        renderer_->present(0, view.size, {view.corner.x, window.y - view.corner.y - view.size.y});
    });
}

void Application::drawViews(std::vector<render::Note> notes, float share,
                            const std::function<void(const Viewport&)>& show) {
    const std::vector<game::PlayerNumber>& viewers = player_.game().localPlayers;
    if (interpolator_) interpolator_->pose(share);
    if (interpolator_ && player_.game().isForSeveral() && !isReplay() && !player_.isPaused())
        interpolator_->lookAhead(viewers.front(), share, player_.unplayedMotion());
    std::vector<render::Note> timings = window_->wantsTimings() ? timings_.notes() : std::vector<render::Note>{};
    for (std::size_t view = 0; view < viewers.size(); ++view) {
        renderer_->setViewer(viewers[view]);
        renderer_->draw(std::exchange(notes, {}), std::exchange(timings, {}));
        show(Viewport::of(view, viewers.size(), controls_.input.windowSize));
    }
}

assets::Image Application::takeScreenshot() {
    const glm::ivec2 size = controls_.input.windowSize;
    assets::Image whole{size.x, size.y,
                        std::vector(static_cast<std::size_t>(size.x * size.y), assets::Pixel(0, 0, 0, 255))};
    drawViews(terminal_.notes(), 1, [&](const Viewport& view) {
        const assets::Image part = renderer_->capture();
        if (player_.game().localPlayers.size() == 1) return static_cast<void>(whole = part);
        const glm::ivec2 shared = glm::min(glm::ivec2(part.width, part.height), size - view.corner);
        for (std::ptrdiff_t row = 0; row < shared.y; ++row)
            std::copy_n(part.pixels.begin() + row * part.width, shared.x,
                        whole.pixels.begin() + (view.corner.y + row) * size.x + view.corner.x);
    });
    return whole;
}

void Application::swapBuffers() {
    ALCOVE_ASSERT(!options_.headless);
    window_->swap();
}

bool Application::finish() {
    // The picture is of the last frame, before the level is taken down; files are written after, in case they fail.
    const assets::Image picture = options_.screenshot.empty() ? assets::Image() : takeScreenshot();
    player_.party().disconnect();
    const std::string hash = options_.stats.empty() && !isReplay() ? "" : game::hashOf(player_.game()).text();
    player_.stop();
    if (!options_.screenshot.empty()) writeFile(options_.screenshot, assets::encodePng(picture));
    if (!options_.audioOut.empty())
        writeFile(options_.audioOut, assets::encodeWav(player_.samples(), 2, audio::Format().rate));
    if (!options_.stats.empty()) writeFile(options_.stats, scene::formatDocument(timings_.report(hash)));
    if (isReplay()) reportReplay(hash);
    terminal_.reportRepeats();
    return player_.timeline().difference().empty() && !terminal_.hadErrors();
}

void Application::reportReplay(const std::string& hash) {
    const game::Timeline& timeline = player_.timeline();
    if (!timeline.difference().empty())
        return terminal_.log({Severity::Error, {options_.replay}, timeline.difference()});
    terminal_.log({Severity::Info,
                   {options_.replay},
                   fmt::format("{} of {} frames replayed with no difference, to the state {}", timeline.frame(),
                               timeline.lastFrame(), hash)});
}

}  // namespace alcove::player
