// Checking the stage of a saved game, and rebuilding its indexes.

#include <alcove/core/limits.hpp>
#include <alcove/game/script_component.hpp>
#include <alcove/game/stage.hpp>

namespace alcove::game {
namespace {

/// Leaves room for the counters to go on.
constexpr std::uint32_t highestCount = UINT32_MAX - 100'000'000;

void checkEntities(ecs::World& world) {
    limits::entities.enforce(world.size());
    const std::vector<ecs::Entity> identified = world.entitiesWith(ecs::componentType<scene::Identity>);
    requireThat(identified.size() == world.size(), "an entity has no id");
    for (const ecs::Entity entity : identified) {
        if (entity.parent().isEmpty() && !entity.firstChild().isEmpty()) Stage::requireRoomUnder({}, entity.tree());
    }
    world.eachInstance<Script>([](ecs::EntityId, const Script& each) {
        requireThat(each.attachment != nullptr, "a script has no file");
        const auto needed = linksOf(*each.attachment, [](std::uint32_t) { return ecs::EntityId{}; });
        requireThat(std::ranges::equal(needed, each.links, {}, &Script::Link::idInFile, &Script::Link::idInFile),
                    "a script's references are not those of its fields");
    });
}

}  // namespace

void Stage::readWorld(ecs::World& into, std::string_view bytes) try {
    into.declare<scene::Identity, scene::Absent, scene::Persistence, Script>();
    declareAnchors(into);
    for (const scene::Kind& kind : scene::kinds()) into.declare(*kind.type);
    into.fromBytes(std::as_bytes(std::span(bytes)));
    checkEntities(into);
} catch (const ecs::Error& error) {
    throw InputError(error.what());
}

void Stage::finishLoading(std::shared_ptr<const scene::Level> level) {
    level_ = std::move(level);
    map.finishLoading(level_->map);
    const auto isSector = [&](map::SectorIndex sector) {
        return sector == map::noSector || sector < map.sectors().size();
    };
    requireThat(std::isfinite(skySpin) && std::max({serial_, lastOrder_, lastTemplateId_}) < highestCount,
                "a counter is out of range");
    requireThat(std::ranges::all_of(placements_, isSector, &Placement::sector),
                "an entity refers to a sector that is not in the map");
    for (Crossing& crossing : crossings_) {
        requireThat(isSector(crossing.from) && isSector(crossing.to),
                    "an entity refers to a sector that is not in the map");
        crossing.who.entity = world.entity(crossing.who.entity.entityId());
    }
    rebuildIndexes();
    routes.finishLoading(map);
    particles.finishLoading(map);
    stains.finishLoading(map);
}

void Stage::rebuildIndexes() {
    std::vector<std::pair<const scene::Identity*, ecs::EntityId>> inOrder;
    world.eachInstance<scene::Identity>(
        [&](ecs::EntityId entity, const scene::Identity& identity) { inOrder.emplace_back(&identity, entity); });
    std::ranges::sort(inOrder, {}, [](const auto& each) { return each.first->order; });
    occupants_.resize(map.sectors().size());
    byId_.edit().reserve(inOrder.size());
    for (std::uint32_t last = 0; const auto& [identity, entity] : inOrder) {
        requireThat(identity->order > std::exchange(last, identity->order) && last <= lastOrder_ &&
                        identity->id <= lastId_ && !byId_->contains(identity->id) && entity.index < placements_.size(),
                    "an entity's id is out of range, or is another's");
        listEntity(world.entity(entity), *identity);
        if (identity->sector == map::noSector) continue;
        requireThat(identity->sector < occupants_.size(), "an entity refers to a sector that is not in the map");
        occupants_[identity->sector].add(identity->order, entity);
    }
}

}  // namespace alcove::game
