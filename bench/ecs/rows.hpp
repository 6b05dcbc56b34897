#pragma once

// What the sides of the benchmark share: the components, the work done on them, and how it is timed.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <string_view>
#include <vector>

namespace alcove::bench {

struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};
struct Mass {
    float kilograms;
};

inline constexpr auto drift = [](Position& position) { position.x += 1; };
inline constexpr auto advance = [](Position& position, const Velocity& velocity) {
    position.x += velocity.x;
    position.y += velocity.y;
};
inline constexpr auto push = [](Position& position, const Velocity& velocity, const Mass& mass) {
    position.x += velocity.x * mass.kilograms;
    position.y += velocity.y * mass.kilograms;
};

enum class Row : std::uint8_t {
    CreateAndDestroy,
    CreateWithTwo,
    BulkCreate,
    AddAndRemove,
    IterateOne,
    IterateTwo,
    IterateThree,
    IterateHalf,
    RandomGet,
    // The headline leaves out the rest: EnTT's snapshot does other work, and the last three are our worst cases.
    SnapshotAndRestore,
    IterateChanged,
    IterateShuffled,
    IterateShuffledChanged,
};
inline constexpr std::array<std::string_view, 13> rowNames{
    "create and destroy",   "create with two",       "bulk create",         "add and remove", "iterate one",
    "iterate two",          "iterate three",         "iterate, half match", "get at random",  "snapshot and restore",
    "iterate two, changed", "iterate two, shuffled", "iterate two, both",
};

/// One side's way to do a row for `count` entities.
struct Trial {
    Row row;
    void (*run)(benchmark::State& state, std::size_t count);
};

std::vector<Trial> alcoveTrials();
/// These three are empty where EnTT is absent.
std::vector<Trial> enttViewTrials();
std::vector<Trial> enttStorageTrials();
std::vector<Trial> enttGroupTrials();
std::vector<Trial> arrayTrials();

/// The size of Alcove's snapshot in its row, which is how much the plain arrays copy.
std::size_t snapshotBytes(std::size_t count);

/// Times `work`, after two untimed calls that warm the heap and the caches, a query's own included.
template <class Work>
void measure(benchmark::State& state, Work work) {
    work();
    work();
    while (state.KeepRunning()) {
        work();
        benchmark::ClobberMemory();
    }
}

/// The same for work that needs a new, empty container each time. Making and dropping that is not timed.
template <class Container, class Work>
void measureFresh(benchmark::State& state, Work work) {
    std::optional<Container> container(std::in_place);
    work(*container);
    while (state.KeepRunning()) {
        state.PauseTiming();
        container.emplace();
        state.ResumeTiming();
        work(*container);
        benchmark::DoNotOptimize(*container);
    }
}

/// Every side gets the same order.
template <class T>
std::vector<T> shuffled(std::vector<T> items) {
    std::shuffle(items.begin(), items.end(), std::mt19937(1));  // NOLINT(bugprone-random-generator-seed)
    return items;
}

/// Which entities have a velocity. `Shuffled` is all of them, given it in another order than their position.
enum class Moving : std::uint8_t { All, EveryOther, Shuffled };

/// Whether an entity gets its velocity as it is made.
inline bool startsMoving(Moving moving, std::size_t entity) {
    return moving == Moving::All || (moving == Moving::EveryOther && entity % 2 == 0);
}

/// Whether one entity is made, with a position and a velocity, and destroyed before each loop.
enum class Churn : std::uint8_t { None, OneEntity };

}  // namespace alcove::bench
