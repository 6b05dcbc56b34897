#include <alcove/core/assert.hpp>
#include <alcove/core/limits.hpp>
#include <alcove/ecs/group.hpp>
#include <alcove/game/stage.hpp>
#include <alcove/scene/bodies.hpp>

namespace alcove::game {
namespace {

using scene::Identity;
using scene::Transform;

constexpr std::string_view defaultName = "Entity";

}  // namespace

KnownEntity known(ecs::Entity entity) { return {entity, entity.read<Identity>().id}; }

bool isPlayer(ecs::Entity entity) {
    return entity.isAlive() &&
           (std::ranges::count(entity.read<Identity>().tags, scene::playerTag) > 0 ||
            std::ranges::any_of(entity.all<const scene::PlayerController>(), &scene::PlayerController::isActive));
}

Stage::Stage() {
    // By observers, so that no way of making or destroying an entity can leave the indexes behind.
    connections_.push_back(
        world.onAdded<Identity>([this](ecs::Entity entity, Identity& identity) { addToIndexes(entity, identity); }));
    connections_.push_back(world.onRemoved<Identity>(
        [this](ecs::Entity entity, const Identity& identity) { removeFromIndexes(entity, identity); }));
    connections_.push_back(
        world.onRemoved<Transform>([this](ecs::Entity entity, const Transform&) { unplaced_.push_back(entity); }));
}

void Stage::clear(std::span<const ecs::Entity> survivors) {
    if (survivors.empty()) {
        world.clear();
        ALCOVE_ASSERT(byId_->empty() && allEntities_.size() == 0 && byName_->empty() && byTag_->empty());
        unplaced_.clear();
        lastId_ = lastOrder_ = 0;
    } else {
        keepOnly(survivors);
    }
    level_ = std::make_shared<scene::Level>();
    map = {};
    settings = {};
    skySpin = 0;
    routes = {};
    passedByFloors.clear();
    particles = {};
    stains = {};
    noises.clear();
    wallsTouched.clear();
    ++serial_;
    occupants_.clear();
    std::ranges::fill(placements_, Placement{});  // They name sectors of the map that has gone.
    crossings_.clear();
    destroyedIds_.clear();
    renumbered_.clear();
}

void Stage::requireRoomFor(std::size_t count) const { limits::entities.enforce(byId_->size() + count); }

ecs::Entity Stage::create(bool isUI) {
    requireRoomFor(1);
    const ecs::Entity entity = world.create(defaultName);
    entity.add<Identity>();
    if (isUI) {
        entity.add<scene::UITransform>();
    } else {
        entity.add<Transform>();
    }
    return entity;
}

std::vector<ecs::Entity> Stage::createMany(std::size_t count) {
    requireRoomFor(count);
    const ecs::Group group = world.createMany(count);
    for (const ecs::Entity entity : group) entity.setName(defaultName);
    group.set(Transform{});
    group.set(Identity{});
    return {group.begin(), group.end()};
}

void Stage::addToIndexes(ecs::Entity entity, Identity& identity) {
    if (!isBuilding_) identity.id = lastId_ + 1;
    lastId_ = std::max(lastId_, identity.id);
    identity.order = ++lastOrder_;
    identity.sector = map::noSector;
    identity.located = false;
    unplaced_.push_back(entity);
    placements_.resize(std::max<std::size_t>(placements_.size(), entity.entityId().index + 1));
    listEntity(entity, identity);
}

void Stage::listEntity(ecs::Entity entity, const Identity& identity) {
    ALCOVE_ASSERT(!byId_->contains(identity.id));
    byId_.edit()[identity.id] = entity;
    allEntities_.add(identity.order, entity);
    byName_.edit()[std::string(entity.name())].add(identity.order, entity);
    for (const std::string& tag : identity.tags) byTag_.edit()[tag].add(identity.order, entity);
}

void Stage::removeFromIndexes(ecs::Entity entity, const Identity& identity) {
    if (onEnding) onEnding(entity);
    ALCOVE_ASSERT(withId(identity.id) == entity.entityId());
    byId_.edit().erase(identity.id);
    allEntities_.remove(identity.order);
    unlist(byName_.edit(), entity.name(), identity.order);
    for (const std::string& tag : identity.tags) unlist(byTag_.edit(), tag, identity.order);
    destroyedIds_.push_back(identity.id);
    wallsTouched.erase(identity.id);
    if (identity.sector == map::noSector) return;
    occupants_[identity.sector].remove(identity.order);
    crossings_.push_back({{entity, identity.id}, identity.sector, map::noSector, false});
}

bool Stage::isListed(ecs::Entity entity) const { return holds(entity) && byId_->contains(entity.read<Identity>().id); }

void Stage::rename(ecs::Entity entity, std::string_view name) {
    if (isListed(entity)) {
        const std::uint32_t order = entity.read<Identity>().order;
        unlist(byName_.edit(), entity.name(), order);
        byName_.edit()[std::string(name)].add(order, entity);
    }
    entity.setName(name);
}

void Stage::retag(ecs::Entity entity, std::vector<std::string> tags) {
    auto& identity = entity.get<Identity>();
    if (isListed(entity)) {
        for (const std::string& tag : identity.tags) unlist(byTag_.edit(), tag, identity.order);
        for (const std::string& tag : tags) byTag_.edit()[tag].add(identity.order, entity);
    }
    identity.tags = std::move(tags);
}

void Stage::setActive(ecs::Entity entity, bool isActive) {
    entity.get<Identity>().isActive = isActive;
    refreshAbsence(entity);
}

void Stage::refreshAbsence(ecs::Entity root) {
    for (const ecs::Entity member : root.tree()) {
        const bool isAbsent = !member.read<Identity>().isActive || member.parent().has<scene::Absent>();
        if (isAbsent == member.has<scene::Absent>()) continue;
        isAbsent ? static_cast<void>(member.add<scene::Absent>()) : static_cast<void>(member.remove<scene::Absent>());
        if (!holds(member)) continue;
        unplaced_.push_back(member);
        onPresence(member);
    }
}

std::vector<ecs::Entity> Stage::players() {
    std::vector<ecs::Entity> found = list(tagged(scene::playerTag));
    world.eachInstance<scene::PlayerController>([&](ecs::EntityId id, const scene::PlayerController& controller) {
        if (controller.isActive && std::ranges::count(found, world.entity(id)) == 0) found.push_back(world.entity(id));
    });
    std::erase_if(found, [](ecs::Entity each) { return each.has<scene::Absent>(); });
    std::ranges::sort(found, {}, [](ecs::Entity each) { return each.read<Identity>().order; });
    return found;
}

std::optional<std::uint32_t> Stage::scriptedIdOf(map::WallIndex wall) const {
    const std::optional<std::size_t> plan = map.geometry().origin(wall).plan;
    if (!plan || !level_->wallScripts.contains(level_->plan.walls[*plan].id)) return std::nullopt;
    return level_->plan.walls[*plan].id;
}

const EntityList& Stage::lookUp(const Index& index, std::string_view label) {
    static const EntityList nobody;
    const auto found = index.find(label);
    return found == index.end() ? nobody : found->second;
}

void Stage::unlist(Index& index, std::string_view label, std::uint32_t order) {
    const auto found = index.find(label);
    if (found == index.end()) return;
    found->second.remove(order);
    if (found->second.size() == 0) index.erase(found);
}

ecs::EntityId Stage::withId(std::uint32_t id) const {
    const auto found = byId_->find(id);
    return found == byId_->end() ? ecs::EntityId{} : found->second;
}

std::vector<ecs::Entity> Stage::list(const EntityList& members) {
    std::vector<ecs::Entity> entities;
    entities.reserve(members.size());
    for (const EntityList::Entry& entry : members.entries()) entities.push_back(world.entity(entry.entity));
    return entities;
}

void Stage::place(ecs::Entity entity, Placement placement) {
    // Untracked, because where an entity is follows from its Transform and is no change of its own.
    auto* identity = entity.findUntracked<Identity>();
    if (!identity) return;
    placements_[entity.entityId().index] = placement;
    // Vanishing and appearing are no moves from sector to sector.
    const bool isAbsent = entity.has<scene::Absent>();
    const bool isFirstSight = !std::exchange(identity->located, !isAbsent) || isAbsent;
    const map::SectorIndex from = std::exchange(identity->sector, placement.sector);
    if (from == identity->sector) return;
    if (from != map::noSector) occupants_[from].remove(identity->order);
    if (identity->sector != map::noSector) occupants_[identity->sector].add(identity->order, entity);
    crossings_.push_back({{entity, identity->id}, from, identity->sector, isFirstSight});
}

bool Stage::areIndexesSound() const {
    std::size_t inSectors = 0;
    for (const EntityList::Entry& entry : allEntities_.entries()) {
        const auto* identity = world.find<Identity>(entry.entity);
        if (!identity || identity->order != entry.order || withId(identity->id) != entry.entity) return false;
        if (identity->sector != map::noSector) ++inSectors;
    }
    for (const EntityList& each : occupants_) inSectors -= each.size();
    return inSectors == 0 && byId_->size() == allEntities_.size();
}

std::vector<Crossing> Stage::updateSectors(std::vector<Movement>* movements) {
    const auto sectorOf = [&](ecs::EntityId id, Vec2 point) {
        return world.find<scene::Absent>(id) ? map::noSector : map.sectorAt(point);
    };
    const auto noteMove = [&](ecs::EntityId id, Vec2 from, Vec2 to) {
        if (movements && world.find<Identity>(id)) movements->push_back({known(world.entity(id)), from, to});
    };
    for (const ecs::EntityId id : unplaced_) {
        const auto* transform = world.entity(id).find<const Transform>();
        const Vec2 point = transform ? flat(transform->position) : Vec2(static_cast<float>(infinity));
        place(world.entity(id), {point, sectorOf(id, point)});
        noteMove(id, point, point);
    }
    unplaced_.clear();

    world.eachInstance<Transform>([&, last = std::span(placements_)](ecs::EntityId id, const Transform& transform) {
        const Vec2 point = flat(transform.position);
        if (id.index >= last.size() || point == last[id.index].point) return;
        noteMove(id, std::exchange(last[id.index].point, point), point);
        const map::SectorIndex sector = sectorOf(id, point);
        if (sector != last[id.index].sector) place(world.entity(id), {point, sector});
    });
    ALCOVE_ASSERT(areIndexesSound());
    std::ranges::sort(crossings_, {}, [](const Crossing& crossing) { return crossing.who.id; });
    return std::exchange(crossings_, {});
}

}  // namespace alcove::game
