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
        if (startsMoving(moving, at)) entity.add(Velocity{1, 1});
        entity.add(Mass{2});
        ids.push_back(entity);
    }
    if (moving == Moving::Shuffled) {
        for (const EntityId id : shuffled(ids)) world.entity(id).add(Velocity{1, 1});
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

template <Moving Who, Churn Change, const auto& Visit, class... Ts>
void iterate(State& state, std::size_t count) {
    World world;
    populate(world, count, Who);
    const auto query = world.query<Ts...>();
    measure(state, [&] {
        if (Change == Churn::OneEntity) {
            const Entity passing = world.create();
            passing.add(Position{});
            passing.add(Velocity{});
            passing.destroy();
        }
        query.each(Visit);
    });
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
        {Row::IterateOne, iterate<Moving::All, Churn::None, drift, Position>},
        {Row::IterateTwo, iterate<Moving::All, Churn::None, advance, Position, const Velocity>},
        {Row::IterateThree, iterate<Moving::All, Churn::None, push, Position, const Velocity, const Mass>},
        {Row::IterateHalf, iterate<Moving::EveryOther, Churn::None, advance, Position, const Velocity>},
        {Row::RandomGet, randomGet},
        {Row::SnapshotAndRestore, snapshotAndRestore},
        {Row::IterateChanged, iterate<Moving::All, Churn::OneEntity, advance, Position, const Velocity>},
        {Row::IterateShuffled, iterate<Moving::Shuffled, Churn::None, advance, Position, const Velocity>},
        {Row::IterateShuffledChanged, iterate<Moving::Shuffled, Churn::OneEntity, advance, Position, const Velocity>},
    };
}

}  // namespace alcove::bench
