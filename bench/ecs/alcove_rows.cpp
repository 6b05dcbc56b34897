#include "rows.hpp"

#include <alcove/ecs/ecs.hpp>

namespace alcove::bench {
namespace {

using benchmark::State;
using ecs::Entity;
using ecs::EntityId;
using ecs::World;

std::vector<EntityId> populate(World& world, std::size_t count, Moving moving = Moving::All) {
    std::vector<EntityId> ids;
    for (std::size_t at = 0; at < count; ++at) {
        const Entity entity = world.create();
        entity.add(Position{1, 2});
        if (moves(moving, at)) entity.add(Velocity{1, 1});
        entity.add(Mass{2});
        ids.push_back(entity);
    }
    return ids;
}

void createAndDestroy(State& state, std::size_t count) {
    std::vector<Entity> entities(count);
    measureFresh<World>(state, [&](World& world) {
        for (Entity& entity : entities) entity = world.create();
        for (const Entity entity : entities) entity.destroy();
    });
}

void createWithTwo(State& state, std::size_t count) {
    measureFresh<World>(state, [&](World& world) {
        for (std::size_t at = 0; at < count; ++at) {
            const Entity entity = world.create();
            entity.add(Position{1, 2});
            entity.add(Velocity{1, 1});
        }
    });
}

void bulkCreate(State& state, std::size_t count) {
    measureFresh<World>(state, [&](World& world) {
        const ecs::Group group = world.createMany(count);
        group.set(Position{1, 2});
        group.set(Velocity{1, 1});
    });
}

void addAndRemove(State& state, std::size_t count) {
    World world;
    std::vector<Entity> entities(count);
    for (Entity& entity : entities) entity = world.create();
    measure(state, [&] {
        for (const Entity entity : entities) entity.add(Position{1, 2});
        for (const Entity entity : entities) entity.remove<Position>();
    });
}

template <Moving Who, const auto& Visit, class... Ts>
void iterate(State& state, std::size_t count) {
    World world;
    populate(world, count, Who);
    const auto query = world.query<Ts...>();
    measure(state, [&] { query.each(Visit); });
}

void randomGet(State& state, std::size_t count) {
    World world;
    const std::vector<EntityId> ids = shuffled(populate(world, count));
    const auto positions = world.lookup<const Position>();
    measure(state, [&] {
        float sum = 0;
        for (const EntityId id : ids) sum += positions[id].x;
        benchmark::DoNotOptimize(sum);
    });
}

void snapshotAndRestore(State& state, std::size_t count) {
    World world;
    populate(world, count);
    ecs::Snapshot snapshot;
    measure(state, [&] {
        world.snapshot(snapshot);
        world.restore(snapshot);
    });
}

}  // namespace

std::size_t snapshotBytes(std::size_t count) {
    World world;
    populate(world, count);
    return world.snapshot().sizeInBytes();
}

std::vector<Trial> alcoveTrials() {
    return {
        {Row::CreateAndDestroy, createAndDestroy},
        {Row::CreateWithTwo, createWithTwo},
        {Row::BulkCreate, bulkCreate},
        {Row::AddAndRemove, addAndRemove},
        {Row::IterateOne, iterate<Moving::All, drift, Position>},
        {Row::IterateTwo, iterate<Moving::All, advance, Position, const Velocity>},
        {Row::IterateThree, iterate<Moving::All, push, Position, const Velocity, const Mass>},
        {Row::IterateHalf, iterate<Moving::EveryOther, advance, Position, const Velocity>},
        {Row::RandomGet, randomGet},
        {Row::SnapshotAndRestore, snapshotAndRestore},
    };
}

}  // namespace alcove::bench
