#include <alcove/ecs/detail/store.hpp>

#include <algorithm>

namespace alcove::ecs::detail {
namespace {

std::uint32_t indexOf(const ComponentType& type) {
    static std::atomic<std::uint32_t> last{0};
    std::uint32_t unset = 0;
    if (type.index->load() == unset) type.index->compare_exchange_strong(unset, ++last);
    return type.index->load();
}

}  // namespace

void Store::prepareToCopy(const Store& other) {
    for (const Pool* source : other.pools) {
        const ComponentType& type = source->type();
        Pool& target = ensurePool(type);
        if (type.trivial) {
            target.reserveFor(*source);
            continue;
        }
        spareByType_.resize(poolByType.size());
        std::unique_ptr<Pool>& spare = spareByType_[indexOf(type)];
        if (!spare) spare = std::make_unique<Pool>(type);
        spare->copyValues(*source);
    }
    reserveSlots(other.slotCount());
    doomed.reserve(other.doomed.size());
    systemRuns.reserve(other.systemRuns.size());
}

Store& Store::operator=(const Store& other) {
    if (this == &other) return *this;
    try {
        prepareToCopy(other);
    } catch (...) {
        for (const auto& spare : spareByType_) {
            if (spare) spare->clear();
        }
        throw;
    }

    for (Pool*& target : pools) {
        const ComponentType& type = target->type();
        const Pool* source = other.pool(type);
        if (source && type.trivial) {
            target->copyTrivially(*source);
            continue;
        }
        target->clear();
        if (!source) continue;
        const std::uint32_t index = indexOf(type);
        poolByType[index].swap(spareByType_[index]);
        target = poolByType[index].get();
    }
    generations = other.generations;
    versions = other.versions;
    firstFree = other.firstFree;
    living = other.living;
    doomed = other.doomed;
    tick = other.tick;
    clock = other.clock;
    systemRuns = other.systemRuns;
    swept = other.swept;
    return *this;
}

void Store::reserveSlots(std::size_t count) {
    for (auto* table : {&generations, &versions}) {
        if (count > table->capacity()) table->reserve(std::max(count, 2 * table->size()));
    }
}

std::uint32_t Store::sweepsAt(Index index) const {
    std::uint32_t total = 0;
    for (const Pool* each : pools) {
        if (each->sweeps() != 0 && each->find(index) != none) total += each->sweeps();
    }
    return total;
}

Pool& Store::ensurePool(const ComponentType& type) {
    const std::uint32_t index = indexOf(type);
    if (index >= poolByType.size()) poolByType.resize(index + 1);
    if (!poolByType[index]) {
        auto made = std::make_unique<Pool>(type);
        const auto nameOfPool = [](const Pool* each) { return each->type().name; };
        pools.insert(std::ranges::upper_bound(pools, type.name, {}, nameOfPool), made.get());
        poolByType[index] = std::move(made);
    }
    return *poolByType[index];
}

std::size_t Store::usedBytes() const {
    std::size_t total = slotCount() * (sizeof(generations[0]) + sizeof(versions[0])) + doomed.size() * sizeof(EntityId);
    for (const Pool* each : pools) total += each->usedBytes();
    return total;
}

}  // namespace alcove::ecs::detail
