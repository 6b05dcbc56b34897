// EnTT in each of its ways: through the registry and views, through storages, and through owning groups. All of them
// are kept, so that no call looks up a type, and bulk calls are used. A row's ratio is over the best of the three.

#include "rows.hpp"

#ifdef ALCOVE_HAS_ENTT

#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include <cstring>
#include <stdexcept>

namespace alcove::bench {
namespace {

using benchmark::State;
using entt::registry;

std::vector<entt::entity> populate(registry& world, std::size_t count, Moving moving = Moving::All) {
    std::vector<entt::entity> entities(count);
    world.create(entities.begin(), entities.end());
    for (std::size_t at = 0; at < count; ++at) {
        world.emplace<Position>(entities[at], 1.0F, 2.0F);
        if (startsMoving(moving, at)) world.emplace<Velocity>(entities[at], 1.0F, 1.0F);
        world.emplace<Mass>(entities[at], 2.0F);
    }
    if (moving == Moving::Shuffled) {
        for (const entt::entity entity : shuffled(entities)) world.emplace<Velocity>(entity, 1.0F, 1.0F);
    }
    return entities;
}

template <Churn Change>
void churn(registry& world) {
    if (Change == Churn::None) return;
    const entt::entity passing = world.create();
    world.emplace<Position>(passing);
    world.emplace<Velocity>(passing);
    world.destroy(passing);
}

void createAndDestroy(State& state, std::size_t count) {
    std::vector<entt::entity> entities(count);
    measureFresh<registry>(state, [&](registry& world) {
        for (entt::entity& entity : entities) entity = world.create();
        for (const entt::entity entity : entities) world.destroy(entity);
    });
}

void createAndDestroyInStorage(State& state, std::size_t count) {
    std::vector<entt::entity> entities(count);
    measureFresh<registry>(state, [&](registry& world) {
        auto& storage = world.storage<entt::entity>();
        for (entt::entity& entity : entities) entity = storage.generate();
        for (const entt::entity entity : entities) storage.erase(entity);
    });
}

void createWithTwo(State& state, std::size_t count) {
    measureFresh<registry>(state, [&](registry& world) {
        auto& positions = world.storage<Position>();
        auto& velocities = world.storage<Velocity>();
        for (std::size_t at = 0; at < count; ++at) {
            const entt::entity entity = world.create();
            positions.emplace(entity, 1.0F, 2.0F);
            velocities.emplace(entity, 1.0F, 1.0F);
        }
    });
}

void bulkCreate(State& state, std::size_t count) {
    std::vector<entt::entity> entities(count);
    measureFresh<registry>(state, [&](registry& world) {
        world.create(entities.begin(), entities.end());
        world.insert(entities.begin(), entities.end(), Position{1, 2});
        world.insert(entities.begin(), entities.end(), Velocity{1, 1});
    });
}

void addAndRemove(State& state, std::size_t count) {
    registry world;
    std::vector<entt::entity> entities(count);
    world.create(entities.begin(), entities.end());
    auto& positions = world.storage<Position>();
    measure(state, [&] {
        for (const entt::entity entity : entities) positions.emplace(entity, 1.0F, 2.0F);
        for (const entt::entity entity : entities) positions.erase(entity);
    });
}

template <Moving Who, Churn Change, const auto& Visit, class... Ts>
void iterateView(State& state, std::size_t count) {
    registry world;
    populate(world, count, Who);
    const auto view = world.view<Ts...>();
    measure(state, [&] {
        churn<Change>(world);
        view.each(Visit);
    });
}

template <Moving Who, Churn Change, const auto& Visit, class... Ts>
void iterateGroup(State& state, std::size_t count) {
    registry world;
    const auto group = world.group<Ts...>();
    populate(world, count, Who);
    measure(state, [&] {
        churn<Change>(world);
        group.each(Visit);
    });
}

void iterateStorage(State& state, std::size_t count) {
    registry world;
    populate(world, count);
    auto& positions = world.storage<Position>();
    // A storage's reverse iterators are the ones that go up through memory.
    measure(state, [&] { std::for_each(positions.rbegin(), positions.rend(), drift); });
}

void randomGetInStorage(State& state, std::size_t count) {
    registry world;
    const std::vector<entt::entity> entities = shuffled(populate(world, count));
    const auto& positions = world.storage<Position>();
    measure(state, [&] {
        float sum = 0;
        for (const entt::entity entity : entities) sum += positions.get(entity).x;
        benchmark::DoNotOptimize(sum);
    });
}

void randomGet(State& state, std::size_t count) {
    registry world;
    const std::vector<entt::entity> entities = shuffled(populate(world, count));
    const auto view = world.view<const Position>();
    measure(state, [&] {
        float sum = 0;
        for (const entt::entity entity : entities) sum += view.get<const Position>(entity).x;
        benchmark::DoNotOptimize(sum);
    });
}

// The cheapest archives there can be: raw copies to and from a buffer that is known to be large enough.

struct Output {
    std::byte* at;
    template <class T>
    void operator()(const T& value) {
        std::memcpy(std::exchange(at, at + sizeof(T)), &value, sizeof(T));
    }
};

struct Input {
    const std::byte* at;
    template <class T>
    void operator()(T& value) {
        std::memcpy(&value, std::exchange(at, at + sizeof(T)), sizeof(T));
    }
};

void snapshotAndRestore(State& state, std::size_t count) {
    registry world;
    populate(world, count);
    constexpr std::size_t ampleBytesPerEntity = 64;
    std::vector<std::byte> buffer((count + 1) * ampleBytesPerEntity);
    measure(state, [&] {
        Output out{buffer.data()};
        entt::snapshot{world}.get<entt::entity>(out).get<Position>(out).get<Velocity>(out).get<Mass>(out);
        // The loader needs an empty registry. Emptying each storage is the quickest way, and keeps its memory.
        for (auto&& named : world.storage()) named.second.clear();
        world.storage<entt::entity>().clear();
        Input in{buffer.data()};
        entt::snapshot_loader{world}.get<entt::entity>(in).get<Position>(in).get<Velocity>(in).get<Mass>(in);
    });
    if (world.storage<Mass>().size() != count) throw std::logic_error("EnTT's loader lost components");
}

}  // namespace

std::vector<Trial> enttViewTrials() {
    return {
        {Row::CreateAndDestroy, createAndDestroy},
        {Row::BulkCreate, bulkCreate},
        {Row::IterateOne, iterateView<Moving::All, Churn::None, drift, Position>},
        {Row::IterateTwo, iterateView<Moving::All, Churn::None, advance, Position, const Velocity>},
        {Row::IterateThree, iterateView<Moving::All, Churn::None, push, Position, const Velocity, const Mass>},
        {Row::IterateHalf, iterateView<Moving::EveryOther, Churn::None, advance, Position, const Velocity>},
        {Row::RandomGet, randomGet},
        {Row::SnapshotAndRestore, snapshotAndRestore},
        {Row::IterateChanged, iterateView<Moving::All, Churn::OneEntity, advance, Position, const Velocity>},
        {Row::IterateShuffled, iterateView<Moving::Shuffled, Churn::None, advance, Position, const Velocity>},
        {Row::IterateShuffledChanged,
         iterateView<Moving::Shuffled, Churn::OneEntity, advance, Position, const Velocity>},
    };
}

std::vector<Trial> enttStorageTrials() {
    return {
        {Row::CreateAndDestroy, createAndDestroyInStorage},
        {Row::CreateWithTwo, createWithTwo},
        {Row::AddAndRemove, addAndRemove},
        {Row::IterateOne, iterateStorage},
        {Row::RandomGet, randomGetInStorage},
    };
}

std::vector<Trial> enttGroupTrials() {
    return {
        {Row::IterateTwo, iterateGroup<Moving::All, Churn::None, advance, Position, const Velocity>},
        {Row::IterateThree, iterateGroup<Moving::All, Churn::None, push, Position, const Velocity, const Mass>},
        {Row::IterateHalf, iterateGroup<Moving::EveryOther, Churn::None, advance, Position, const Velocity>},
        {Row::IterateChanged, iterateGroup<Moving::All, Churn::OneEntity, advance, Position, const Velocity>},
        {Row::IterateShuffled, iterateGroup<Moving::Shuffled, Churn::None, advance, Position, const Velocity>},
        {Row::IterateShuffledChanged,
         iterateGroup<Moving::Shuffled, Churn::OneEntity, advance, Position, const Velocity>},
    };
}

}  // namespace alcove::bench

#else

std::vector<alcove::bench::Trial> alcove::bench::enttViewTrials() { return {}; }
std::vector<alcove::bench::Trial> alcove::bench::enttStorageTrials() { return {}; }
std::vector<alcove::bench::Trial> alcove::bench::enttGroupTrials() { return {}; }

#endif
