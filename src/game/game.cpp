// Starting and ending levels, and bringing copies into them.

#include "systems/animators.hpp"
#include "systems/flipbooks.hpp"
#include "systems/pathfinders.hpp"

#include <alcove/core/system.hpp>
#include <alcove/game/detail/references.hpp>
#include <alcove/game/game.hpp>
#include <alcove/game/view.hpp>
#include <alcove/scene/json.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

using scene::Camera;
using scene::PlayerController;

/// Leaves the first active one active. Says whether there was one.
template <class T>
bool keepFirstActive(Game& game) {
    Stage& stage = game.stage;
    for (const EntityList::Entry& entry : stage.allEntities().entries()) {
        if (stage.world.find<scene::Absent>(entry.entity)) continue;
        for (const T& each : stage.world.entity(entry.entity).all<const T>()) {
            if (!each.isActive) continue;
            game.keepOnlyActive(stage.world.entity(entry.entity), scene::kindOf<T>(), &each);
            return true;
        }
    }
    return false;
}

void chooseControls(Game& game) {
    Stage& stage = game.stage;
    keepFirstActive<PlayerController>(game);
    if (keepFirstActive<Camera>(game)) return;
    for (const EntityList::Entry& entry : stage.allEntities().entries()) {
        if (stage.world.find<scene::Absent>(entry.entity)) continue;
        if (auto* camera = stage.world.entity(entry.entity).find<Camera>()) {
            camera->isActive = true;
            return;
        }
    }
}

/// Calls `change` for each T of the entity, unless `only` names another kind.
template <class T, class Change>
void changeEach(ecs::Entity entity, const scene::Kind* only, Change change) {
    if (only && only != &scene::kindOf<T>()) return;
    for (T& each : entity.all<T>()) change(each);
}

std::string findLevel(const Game& game, std::string_view name) {
    std::string path = game.project.findLevel(name);
    if (std::string advice = scene::spellingAdviceOnLevel(name, path); !advice.empty())
        game.assetCache.warnOnce(
            {Severity::Warning, script::whereIn(game.scripts.vm.activeThread()), std::move(advice)});
    return path;
}

}  // namespace

Game::Game(scene::Project opened, script::Console& output, const Options& options)
    : project(std::move(opened)),
      console(output),
      assetCache(project, console),
      sounds(stage.world, stage.settings.music, assetCache),
      saves(options.saveFolder, console),
      slots(options.saveFolder, console),
      scripts(*this, options.api ? *options.api : standardApi(), console, options.seed, options.limits) {
    assetCache.expectAssetsOf(project, project.file());
    variables.startGame(project.variables);
    assumeInput(options.firstInput);
    changePlayers(options.firstInput);
    scripts.vm.refreshProperties();
}

std::shared_ptr<const scene::Level> Game::readLevel(std::string_view name) {
    const auto source = std::make_shared<scene::LevelSource>();
    source->path = findLevel(*this, name);
    source->file = project.assets.displayName(source->path);
    Diagnostics faults;
    try {
        source->text = project.assets.readText(source->path);
    } catch (const InputError& error) {
        throw InputError(Diagnostic{Severity::Error, {source->file}, error.what()}.text());
    }
    std::optional<Value> document = scene::parseJson(source->text, source->file, faults);
    if (document) source->prefabs = project.expandInstances(*document, source->file, faults);
    if (faults.errorCount() > 0) throw InputError(faults.text());
    for (const Diagnostic& warning : faults.all()) assetCache.warnOnce(warning);
    return buildLevel(*document, source);
}

std::shared_ptr<const scene::Level> Game::readLevel(const Value& document, const std::string& file,
                                                    const std::string& path) {
    return buildLevel(document, std::make_shared<scene::LevelSource>(scene::LevelSource{
                                    .path = path, .file = file, .document = std::make_shared<Value>(document)}));
}

std::shared_ptr<const scene::Level> Game::buildLevel(const Value& document,
                                                     std::shared_ptr<const scene::LevelSource> source) {
    Diagnostics faults;
    const auto level =
        std::make_shared<scene::Level>(scene::readLevel(document, source->file, faults, project.settings.retro));
    if (faults.errorCount() > 0) throw InputError(faults.text());
    level->path = source->path;
    level->name = scene::levelNameOf(source->path);
    for (const Diagnostic& warning : faults.all()) assetCache.warnOnce(warning);
    assetCache.expectAssetsOf(*level, source->file);
    level->source = std::move(source);
    return level;
}

void Game::start(std::shared_ptr<const scene::Level> level, std::size_t whichListing, Carry carry) {
    const ClassicLocale locale;
    const bool isNewGame = startsOver_;
    const std::vector<ecs::Entity> survivors = endLevel(isNewGame ? Carry::Nobody : carry);
    if (isNewGame) variables.startGame(project.variables);
    variables.startLevel(level->variables);
    listing = whichListing;
    const std::vector<Stage::Arrival> arrivals = stage.load(std::move(level), survivors);
    chooseControls(*this);
    sounds.startLevel();
    for (const auto& [entity, only] : arrivals) startMedia(entity, only);
    seatPlayers();
    fitCameras();
    physics.start(stage.world, stage.map);
    prepareRoutes(stage);
    scripts.startLevel(survivors);
    for (const Player& player : players()) announce(scene::Callback::OnPlayerJoin, player.number);
    if (project.settings.autoSave) saveToSlots({{"auto", ""}});
}

std::vector<ecs::Entity> Game::endLevel(Carry carry) {
    std::vector<ecs::Entity> survivors = stage.survivors(carry);
    scripts.stopLevel(survivors);
    std::erase_if(survivors, [](ecs::Entity each) { return !each.isAlive(); });
    // What `OnDestroy` asks for is ignored.
    nextLevel_.reset();
    startsOver_ = false;
    stage.clear(survivors);
    sounds.startLevel();
    physics = {};
    eachSeat([](const Seat& each) {
        each.messages.clear();
        each.controlled = {};
    });
    clock.unstepped = 0;
    return survivors;
}

void Game::stop() {
    const ClassicLocale locale;
    endLevel(Carry::Nobody);
    saves.flush(true);
    slots.checkWriting(true);
}

void Game::requestLevel(std::string_view name) {
    nextLevel_ = visitTo(project, currentLevel(), findLevel(*this, name));
}

void Game::requestNextLevel() {
    if (project.levels.empty()) throw InputError("alcove.json lists no levels");
    const std::size_t position = nextInList(project, currentLevel());
    findLevel(*this, project.levels[position].path);  // For its advice on spelling.
    nextLevel_ = visitAt(project, position);
}

void Game::requestRestart() { nextLevel_ = currentLevel(); }

void Game::switchLevel() {
    const auto [path, whichListing] = *std::exchange(nextLevel_, std::nullopt);
    std::shared_ptr<const scene::Level> level;
    try {
        // That of a saved game may have been deleted since.
        const bool hasNoFile = path.empty() || (path == stage.level().path && !project.assets.has(path));
        level = hasNoFile ? stage.sharedLevel() : readLevel(path);
    } catch (const InputError& error) {
        startsOver_ = false;
        return console.log({Severity::Error, {}, error.what()});
    }
    start(std::move(level), whichListing, Carry::Everyone);
}

ecs::Entity Game::prefab(std::string_view path, const Location& askedAt) {
    const std::string spelt = scene::prefabPathAsSpelt(path);
    assetCache.checkSpelling(spelt, [&] { return askedAt; });
    const std::string name = project.assets.trueName(spelt);
    const std::string& asset = name.empty() ? spelt : name;
    const auto [entry, isNew] = prefabs_.try_emplace(asset);
    if (!isNew) return stage.templates.entity(entry->second);
    if (!project.assets.has(asset)) {
        prefabs_.erase(entry);
        assetCache.warnOnce({Severity::Warning, askedAt,
                             fmt::format("cannot use the prefab '{}': {}", asset, project.assets.whyMissing(asset))});
        return {};
    }

    Diagnostics faults;
    entry->second = buildPrefab(asset, faults);
    for (const Diagnostic& fault : faults.all()) assetCache.warnOnce(fault);
    return stage.templates.entity(entry->second);
}

ecs::Entity Game::buildPrefab(const std::string& path, Diagnostics& faults) {
    const std::optional<Value> document = project.readJson(path, faults);
    if (!document) return {};
    const std::string file = project.assets.displayName(path);
    const scene::Prefab read = scene::readPrefab(*document, file, faults);
    assetCache.expectAssetsOf(read.entities, file);
    return faults.errorCount() == 0 ? stage.addTemplate(read) : ecs::Entity{};
}

ecs::Entity Game::spawn(ecs::Entity source) {
    stage.requireRoomFor(source.firstChild().isEmpty() ? 1 : source.tree().size());
    const ecs::Entity made = source.cloneInto(stage.world);
    const std::vector<ecs::Entity> family = made.tree();
    if (holdReferences(family)) redirectReferences(idsInTree(source), family);
    for (const ecs::Entity member : family) initializeCopy(member);
    if (made.has<scene::Absent>()) stage.refreshAbsence(made);
    if (const PlayerNumber owner = ownerOf(source)) made.get<scene::Identity>().player = owner;
    claimUI(made);
    return made;
}

void Game::startMedia(ecs::Entity entity, const scene::Kind* only) {
    changeEach<scene::Flipbook>(entity, only, [&](scene::Flipbook& book) { startFlipbook(book, assetCache); });
    changeEach<scene::Animator>(entity, only, [&](scene::Animator& animator) {
        animator.start();
        rigOf(entity, assetCache);  // Now, so that its first clip does not hold up a frame.
    });
    changeEach<scene::AudioSource>(entity, only, [&](scene::AudioSource& source) {
        source.playback = {};
        source.held = false;
        if (source.playOnStart) sounds.play(source);
    });
    changeEach<scene::ParticleEmitter>(
        entity, only, [](scene::ParticleEmitter& emitter) { emitter.setPlaying(emitter.playOnStart); });
}

void Game::initializeCopy(ecs::Entity entity, const scene::Kind* only) {
    if (!stage.holds(entity)) return;
    if (const auto* own = only ? nullptr : entity.find<const scene::Persistence>(); own && own->homeId != 0)
        entity.get<scene::Persistence>().homeId = 0;
    changeEach<Camera>(entity, only, [](Camera& camera) { camera.isActive = false; });
    changeEach<PlayerController>(entity, only, [](PlayerController& controller) { controller.isActive = false; });
    startMedia(entity, only);
}

RenderScene Game::renderScene(const ecs::World& shownWorld, const map::Map& shownMap) const {
    return {shownWorld, shownMap,        stage.settings, stage.skySpin, clock.time, project,
            assetCache, stage.particles, stage.stains,   variables,     *this};
}

AudioScene Game::audioScene() const {
    return {stage.world, stage.map, sounds, stage.settings.audio, project.assets, assetCache, localPlayers, *this};
}

SeatView RenderScene::seat() const { return source.seat(viewer); }

SeatView AudioScene::seat() const { return source.seat(listeners.empty() ? 1 : listeners.front()); }

}  // namespace alcove::game
