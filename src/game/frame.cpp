// One frame, step by step.

#include "api/handles.hpp"
#include "scripts/glides.hpp"
#include "systems/animators.hpp"
#include "systems/controller.hpp"
#include "systems/flipbooks.hpp"
#include "systems/monsters.hpp"
#include "systems/pathfinders.hpp"
#include "systems/reach.hpp"
#include "ui/widgets.hpp"

#include <alcove/core/assert.hpp>
#include <alcove/core/limits.hpp>
#include <alcove/core/system.hpp>
#include <alcove/game/view.hpp>

#include <fmt/core.h>

#include <cmath>

namespace alcove::game {
namespace {

using scene::Callback;

constexpr int mostFixedSteps = 5;

Diagnostic describe(const physics::Pile& pile, Stage& stage, const assets::Folder& assets) {
    const KnownEntity member = known(stage.world.entity(pile.member));
    const std::string& level = stage.level().path;
    return {Severity::Error,
            {level.empty() ? level : assets.displayName(level)},
            fmt::format("entity {} ('{}') at ({:g}, {:g}, {:g}) and those around it report no contacts: {}", member.id,
                        member.entity.name(), pile.place.x, pile.place.y, pile.place.z, pile.limit->text())};
}

}  // namespace

void Game::step(const FrameInput& frame) {
    ALCOVE_ASSERT(scripts.instances.running() == script::InstanceRef{});
    const ClassicLocale locale;
    enter(Phase::Scripts);
    for (const ChangedFile& file : frame.files) reload(file);
    beginFrame(frame);
    changePlayers(frame);
    fitCameras();
    const PlayerSet typists = runWidgets();
    runScripts();
    advanceGlides(*this);

    enter(Phase::Sectors);
    const std::vector<map::SectorIndex> stopped = advanceMap();

    enter(Phase::Flipbooks);
    sendFlipbookEvents(advanceFlipbooks(stage.world, assetCache, clock.deltaTime));
    for (const auto& [who, clip] : advanceAnimators(stage.world, assetCache, clock.deltaTime))
        scripts.send(who.entity, Callback::OnAnimationEnd, clip);

    enter(Phase::Controller);
    const std::vector<physics::Drive> drives = runControllers(typists);

    enter(Phase::Routes);
    for (const ecs::Entity monster : runMonsters(stage, assetCache, clock.deltaTime)) tellMonsterNews(monster);
    Steering steering = steerPathfinders(stage, clock);
    if (!steering.refusal.empty()) assetCache.warnOnce({Severity::Warning, {}, steering.refusal});

    enter(Phase::Physics);
    stage.carryChildren();
    stage.rideFloors(clock.deltaTime > 0);
    physics.step(stage.world, stage.map, clock.deltaTime, stage.settings.world.gravity, drives);
    if (physics.newPile()) console.log(describe(*physics.newPile(), stage, project.assets));
    stage.carryChildren();
    smoothSteps(stage.world, physics, clock.deltaTime);
    reviewStrides(stage.world, steering, clock.deltaTime);

    enter(Phase::Membership);
    std::vector<Movement> movements;
    const bool watchesWalls =
        scripts.instances.anyDefines(Callback::OnCross) || scripts.instances.anyDefines(Callback::OnTouch);
    const std::vector<Crossing> crossings = stage.updateSectors(watchesWalls ? &movements : nullptr);

    enter(Phase::Events);
    for (const auto& [who, wall, which] : findWallEvents(stage, movements))
        scripts.send(scripts.ownerOfWall(wall), which, who);
    sendSectorEvents(crossings);
    sendContactEvents(physics.collisions(), Callback::OnCollisionExit, Callback::OnCollisionEnter,
                      Callback::OnCollision);
    sendContactEvents(physics.triggers(), Callback::OnTriggerExit, Callback::OnTriggerEnter, Callback::OnTrigger);
    for (const auto& [who, which, door] : steering.events)
        door == map::noSector ? scripts.send(who.entity, which) : scripts.send(scripts.ownerOfSector(door), which, who);
    for (const map::SectorIndex sector : stopped) scripts.send(scripts.ownerOfSector(sector), Callback::OnMoveFinished);
    pollRules(typists);

    // After all that scripts do, so that an emitter which plays as its entity is destroyed still makes its burst.
    enter(Phase::Particles);
    stage.advanceParticles(clock.deltaTime);
    if (stage.particles.takeOverflow())
        assetCache.warnOnce(
            {Severity::Warning, {}, "the level's maxParticles is reached, so the oldest particles are removed"});

    enter(Phase::Destroys);
    stage.world.tick(static_cast<float>(clock.deltaTime));
    finishFrame();
    enter(Phase::Done);
}

bool Game::predict(const FrameInput& frame) {
    isPredicting_ = true;
    step(frame);
    isPredicting_ = false;
    return !nextLevel_ && !slots.gameToLoad && slots.slotToLoad.empty();
}

void Game::enter(Phase phase) const {
    if (onPhase) onPhase(phase);
}

void Game::beginFrame(const FrameInput& frame) {
    assumeInput(frame);
    const double dt = input.frame().dt;
    clock.unscaledDeltaTime = dt;
    clock.deltaTime = scripts.vm.deltaTime = dt * clock.timeScale;
    clock.time += clock.deltaTime;
    clock.unscaledTime += dt;
    if (dt > 0) clock.fps = clock.fps == 0 ? 1 / dt : 0.9 * clock.fps + 0.1 / dt;
    ++clock.frameCount;
    scripts.vm.refreshProperties();
    scripts.vm.collector.startFrame(scripts.vm.state());
    scripts.timers.beginFrame();

    stage.world.eachInstanceUntracked<scene::Camera>(
        [&](ecs::EntityId, scene::Camera& camera) { camera.calmShake(static_cast<float>(clock.deltaTime)); });
    sounds.advance(dt);
    eachSeat([&](const Seat& each) {
        each.screenFade.advance(dt);
        std::erase_if(each.messages,
                      [&](Message& message) { return (message.age += clock.deltaTime) >= message.duration; });
    });
}

void Game::fitCameras() {
    stage.world.eachInstanceUntracked<scene::Camera>([&](ecs::EntityId id, scene::Camera& camera) {
        if (!camera.isActive) return;
        const Vec2 window = seatOrLowest(ownerOf(stage.world, id)).input.frame().windowSize;
        if (window.y > 0) camera.aspectRatio = window.x / window.y;
    });
}

Game::PlayerSet Game::runWidgets() {
    PlayerSet typists;
    for (const Player& player : players()) typists[static_cast<std::size_t>(player.number)] = runWidgets(player.number);
    return typists;
}

bool Game::runWidgets(PlayerNumber player) {
    const Seat own = seat(player);
    Screen screen{stage.world, own.ui,           own.input, own.cursor,    variables,
                  assetCache,  uiLayout(player), player,    isForSeveral()};
    updateWidgets(screen);
    const script::Instances::Acting acting(scripts.instances, {player});
    for (const auto& [widget, which] : screen.events) {
        if (which != Callback::OnValueChanged) {
            scripts.send(widget, which);
        } else if (const auto* slider = widget.find<const scene::UISlider>()) {
            scripts.send(widget, which, double{slider->value});
        } else if (const auto* toggle = widget.find<const scene::UIToggle>()) {
            scripts.send(widget, which, bool{toggle->isOn});
        } else if (const auto* field = widget.find<const scene::UITextField>()) {
            scripts.send(widget, which, std::string(field->text));
        }
    }
    return screen.hasTakenKeys;
}

std::vector<physics::Drive> Game::runControllers(const PlayerSet& typists) {
    static const Input noInput;
    for (Player& player : players_)
        player.isIdle &= seat(player.number).cursor.lockState != scene::CursorLockMode::Locked;
    std::vector<physics::Drive> drives;
    for (const Player& player : players()) {
        const Seat own = seat(player.number);
        const ecs::EntityId driven = findActive<scene::PlayerController>(stage.world, player.number).entity;
        // One that is nobody's follows the first player who has none.
        if (std::ranges::count(drives, driven, &physics::Drive::entity) > 0) continue;
        const bool isHeeded = !player.isIdle && !typists[static_cast<std::size_t>(player.number)];
        if (const auto drive =
                runController(stage.world, own, isHeeded ? own.input : noInput, clock.unscaledDeltaTime, assetCache))
            drives.push_back(*drive);
        if (isHeeded) use(player.number);
    }
    return drives;
}

void Game::use(PlayerNumber player) {
    const Input& keys = seat(player).input;
    const auto [id, controller] = findActive<scene::PlayerController>(stage.world, player);
    if (!controller || clock.timeScale == 0 ||
        (!keys.wentDown(controller->useKey) && !keys.wentDown(controller->useButton)))
        return;
    const ecs::Entity user = stage.world.entity(id);
    const std::optional<UseTarget> target = findUseTarget(stage, scripts, user, *controller);
    if (!target) return;
    const script::Owner owner = target->wall                      ? scripts.ownerOfWall(*target->wall)
                                : target->sector != map::noSector ? scripts.ownerOfSector(target->sector)
                                                                  : script::Owner{target->entity};
    scripts.send(owner, Callback::OnUse, known(user));
}

void Game::tellMonsterNews(ecs::Entity monster) {
    // A callback may move the component, or remove it.
    while (auto* mind = scripts.isSettled(monster) ? monster.findUntracked<scene::MonsterAI>() : nullptr) {
        const std::optional<Callback> which = takeNews(*mind);
        if (!which) return;
        const bool isBlow = which == Callback::OnPain || which == Callback::OnDeath;
        const ecs::Entity other = stage.world.entity(stage.withId((isBlow ? mind->attacker : mind->target).id));
        which == Callback::OnTargetLost || which == Callback::OnActive ? scripts.send(monster, *which)
                                                                       : scripts.send(monster, *which, other);
    }
}

void Game::pollRules(const PlayerSet& typists) {
    for (const Player& player : scripts.hasListeners() ? players() : std::span<const Player>()) {
        const auto pollKeys = [&](const Buttons& edges, bool isPress) {
            if (typists[static_cast<std::size_t>(player.number)] || edges.none()) return;
            for (std::size_t number = 0; number < edges.size(); ++number) {
                if (edges[number]) scripts.poll(script::topics::key(number, isPress), player.number);
            }
        };
        pollKeys(seat(player.number).input.downsOfFrame(), true);
        pollKeys(seat(player.number).input.upsOfFrame(), false);
    }
    for (const std::string& name : variables.takeChanged()) scripts.poll(script::topics::variable(name));
}

void Game::runScripts() {
    const bool isPaused = clock.timeScale == 0;
    scripts.loadNew();
    scripts.instances.update();

    // The margin makes frames of exactly one step take exactly one, whatever the rounding.
    clock.unstepped += clock.deltaTime;
    const double due = std::floor(clock.unstepped / Clock::fixedStep + 1e-6);
    clock.unstepped = due > mostFixedSteps ? 0 : clock.unstepped - due * Clock::fixedStep;
    if (isPaused) eachSeat([](const Seat& each) { each.input.dropUnseenEdges(); });
    for (int step = 0; step < mostFixedSteps && step < due; ++step) {
        eachSeat([](const Seat& each) { each.input.beginFixedStep(); });
        scripts.instances.fixedUpdate();
    }
    eachSeat([](const Seat& each) { each.input.endFixedSteps(); });
    scripts.timers.advance(clock.deltaTime, clock.unscaledDeltaTime, isPaused);
}

std::vector<map::SectorIndex> Game::advanceMap() {
    stage.skySpin = std::fmod(stage.skySpin + stage.settings.sky.rotationSpeed * clock.deltaTime, 360);
    return stage.map.advance(clock.deltaTime, [&](std::span<const map::SectorIndex> sectors) {
        return physics.squeezes(stage.world, stage.map, sectors);
    });
}

void Game::sendFlipbookEvents(std::span<const FlipbookEvent> events) {
    for (const auto& [who, frame] : events) {
        if (scripts.sendNamed(who.entity, frame->event, frame->name) || !who.entity.isAlive()) continue;
        assetCache.warnOnce({Severity::Warning,
                             {},
                             fmt::format("no script on '{}' has the function '{}' that its flipbook calls",
                                         who.entity.name(), frame->event)});
    }
}

void Game::sendSectorEvents(std::span<const Crossing> crossings) {
    for (const Crossing& crossing : crossings) {
        if (crossing.from != map::noSector)
            scripts.send(scripts.ownerOfSector(crossing.from), Callback::OnEntityExit, crossing.who);
    }
    for (const Crossing& crossing : crossings) {
        if (crossing.to != map::noSector)
            scripts.send(scripts.ownerOfSector(crossing.to), Callback::OnEntityEnter, crossing.who);
    }
    for (const Crossing& crossing : crossings) {
        if (!crossing.isFirstSight)
            scripts.send(crossing.who.entity, Callback::OnSectorChange, sectorHandleOrNil(*this, crossing.to));
    }
}

void Game::sendContactEvents(const physics::ContactLog& log, Callback onExit, Callback onEnter, Callback onStay) {
    const auto send = [&](std::span<const physics::Contact> contacts, Callback which) {
        if (!scripts.instances.anyDefines(which)) return;
        for (const physics::Contact& contact : contacts) {
            for (const std::size_t side : {0U, 1U}) {
                const KnownEntity other{stage.world.entity(contact.entities[1 - side]), contact.id(1 - side)};
                scripts.send(stage.world.entity(contact.entities[side]), which, other);
            }
        }
    };
    send(log.ended, onExit);
    send(log.begun, onEnter);
    // A copy's rules start a frame after its collider, and would miss whatever it was made in.
    for (const physics::Contact& contact : scripts.hasNewRules() ? log.current : std::span<const physics::Contact>()) {
        if (std::ranges::count(log.begun, contact.entities, &physics::Contact::entities) > 0) continue;
        for (const std::size_t side : {0U, 1U}) {
            scripts.sendToNewRules(stage.world.entity(contact.entities[side]), onEnter,
                                   {stage.world.entity(contact.entities[1 - side]), contact.id(1 - side)});
        }
    }
    send(log.current, onStay);
}

void Game::finishFrame() {
    scripts.releaseHandles();
    stage.world.eachInstanceUntracked<scene::Transform>(
        [](ecs::EntityId, scene::Transform& transform) { transform.isDirty = false; });
    sounds.startLoops();
    if (isPredicting_) return;
    watchQuickKeys();
    if (nextLevel_) switchLevel();
    serveSlots();
    saves.flush();
}

}  // namespace alcove::game
