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

Store& Store::operator=(const Store& other) {
    if (this == &other) return *this;

    // First all that can throw.
    std::vector<std::unique_ptr<Pool>> copies;
    for (const Pool* source : other.pools) {
        Pool& target = ensurePool(source->type());
        if (source->type().trivial) {
            target.reserveFor(*source);
        } else if (source->size() > 0 || source->isStamped() || source->lastInstance() > 0) {
            copies.push_back(std::make_unique<Pool>(*source));
        }
    }
    slots.reserve(other.slots.size());
    doomed.reserve(other.doomed.size());
    systemRuns.reserve(other.systemRuns.size());

    for (Pool*& target : pools) {
        const ComponentType& type = target->type();
        const Pool* source = other.pool(type);
        const auto copy = std::ranges::find_if(copies, [&](const auto& made) { return made && &made->type() == &type; });
        if (copy != copies.end()) {
            target = copy->get();
            poolByType[indexOf(type)] = std::move(*copy);
        } else if (source && type.trivial) {
            target->copyTrivially(*source);
        } else {
            target->clear();
        }
    }
    slots = other.slots;
    firstFree = other.firstFree;
    living = other.living;
    doomed = other.doomed;
    tick = other.tick;
    clock = other.clock;
    systemRuns = other.systemRuns;
    swept = other.swept;
    return *this;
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
    std::size_t total = slots.size() * sizeof(Slot) + doomed.size() * sizeof(EntityId);
    for (const Pool* each : pools) total += each->usedBytes();
    return total;
}

}  // namespace alcove::ecs::detail
