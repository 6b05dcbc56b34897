// The same work on plain arrays: the floor for any entity library.

#include "rows.hpp"

#include <cstring>
#include <numeric>

namespace alcove::bench {
namespace {

using benchmark::State;

struct Arrays {
    explicit Arrays(std::size_t count) : positions(count, {1, 2}), velocities(count, {1, 1}), masses(count, {2}) {
        benchmark::DoNotOptimize(*this);
    }

    std::vector<Position> positions;
    std::vector<Velocity> velocities;
    std::vector<Mass> masses;
};

void iterateOne(State& state, std::size_t count) {
    Arrays arrays(count);
    measure(state, [&] { std::ranges::for_each(arrays.positions, drift); });
}

template <std::size_t Stride>
void iterateTwo(State& state, std::size_t count) {
    Arrays arrays(count);
    measure(state, [&] {
        for (std::size_t at = 0; at < count / Stride; ++at)
            advance(arrays.positions[at * Stride], arrays.velocities[at]);
    });
}

void iterateThree(State& state, std::size_t count) {
    Arrays arrays(count);
    measure(state, [&] {
        for (std::size_t at = 0; at < count; ++at) push(arrays.positions[at], arrays.velocities[at], arrays.masses[at]);
    });
}

void randomGet(State& state, std::size_t count) {
    const Arrays arrays(count);
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    order = shuffled(std::move(order));
    measure(state, [&] {
        float sum = 0;
        for (const std::uint32_t at : order) sum += arrays.positions[at].x;
        benchmark::DoNotOptimize(sum);
    });
}

void copyOutAndBack(State& state, std::size_t count) {
    std::vector<std::byte> live(snapshotBytes(count));
    std::vector<std::byte> kept(live.size());
    benchmark::DoNotOptimize(live);
    benchmark::DoNotOptimize(kept);
    measure(state, [&] {
        std::memcpy(kept.data(), live.data(), live.size());
        benchmark::ClobberMemory();
        std::memcpy(live.data(), kept.data(), live.size());
    });
}

}  // namespace

std::vector<Trial> arrayTrials() {
    return {
        {Row::IterateOne, iterateOne},     {Row::IterateTwo, iterateTwo<1>}, {Row::IterateThree, iterateThree},
        {Row::IterateHalf, iterateTwo<2>}, {Row::RandomGet, randomGet},      {Row::SnapshotAndRestore, copyOutAndBack},
    };
}

}  // namespace alcove::bench
