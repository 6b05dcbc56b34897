#pragma once

#include <alcove/ecs/detail/pool.hpp>

#include <string>

namespace alcove::ecs::detail {

struct Slot {
    /// Set in the generation of a pooled slot, so that no id matches it.
    static constexpr std::uint32_t dormant = 1U << 31U;

    std::uint32_t generation;
    std::uint32_t version;  ///< While dormant: the next free slot.
};

// Names, flags and families are components, so that only those who have one pay for it.

struct Name {
    std::string text;
    struct EcsTraits {
        static constexpr auto name = "ecs.Name";
        static constexpr bool intrinsic = true;
        static auto members(auto& self) { return std::tie(self.text); }
    };
};

struct Lifetime {
    EntityFlag flag;
    struct EcsTraits {
        static constexpr auto name = "ecs.Lifetime";
        static constexpr bool intrinsic = true;
        static auto members(auto& self) { return std::tie(self.flag); }
    };
};

struct Family {
    Index parent = none;
    Index firstChild = none;
    Index lastChild = none;
    Index previous = none;
    Index next = none;
    struct EcsTraits {
        static constexpr auto name = "ecs.Family";
        static constexpr bool intrinsic = true;
    };
};

/// All that a snapshot holds of a world: no systems, observers or scratch space.
struct Store {
    std::vector<Slot> slots;
    std::vector<std::unique_ptr<Pool>> poolByType;
    std::vector<Pool*> pools;  ///< By name, which is the same order in every run.
    std::size_t firstFree = none;
    std::size_t living = 0;
    std::vector<EntityId> doomed;
    std::uint64_t tick = 0;
    std::uint64_t clock = 1;                ///< Stamps writes. It advances after each system.
    std::vector<std::uint64_t> systemRuns;  ///< The clock at each system's last run.
    bool swept = false;                     ///< Whether any pool has counted a sweep.

    Store() = default;
    Store(const Store& other) { *this = other; }
    Store(Store&&) noexcept = default;
    /// Reuses this store's buffers. If a component's copy throws, nothing has changed.
    Store& operator=(const Store& other);
    Store& operator=(Store&&) noexcept = default;
    ~Store() = default;

    [[nodiscard]] bool isAlive(EntityId id) const {
        return id.index < slots.size() && slots[id.index].generation == id.generation && id.generation < Slot::dormant;
    }
    [[nodiscard]] bool isOccupied(Index index) const { return slots[index].generation < Slot::dormant; }
    [[nodiscard]] EntityId idAt(Index index) const {
        return index == none ? EntityId{} : EntityId{index, slots[index].generation};
    }
    [[nodiscard]] std::uint32_t versionAt(Index index) const {
        return swept ? slots[index].version + sweepsAt(index) : slots[index].version;
    }
    [[nodiscard]] std::uint32_t sweepsAt(Index index) const;

    EntityId allocate() {
        if (firstFree == none) return append();
        const auto index = static_cast<Index>(firstFree);
        Slot& slot = slots[index];
        firstFree = slot.version;
        slot = {slot.generation - Slot::dormant + 1, 0};
        ++living;
        return {index, slot.generation};
    }
    EntityId append() {
        slots.push_back({1, 0});
        ++living;
        return {static_cast<Index>(slots.size() - 1), 1};
    }
    void release(Index index) {
        Slot& slot = slots[index];
        slot.generation += Slot::dormant;
        --living;
        // A slot that has run out of generations is retired, or an old handle could match again.
        slot.version = slot.generation == none ? none : static_cast<Index>(std::exchange(firstFree, index));
    }

    [[nodiscard]] Pool* poolAt(std::uint32_t typeIndex) const {
        return typeIndex < poolByType.size() ? poolByType[typeIndex].get() : nullptr;
    }
    [[nodiscard]] Pool* pool(const ComponentType& type) const {
        return poolAt(type.index->load(std::memory_order_relaxed));
    }
    template <class T>
    [[nodiscard]] Pool* pool() const {
        return poolAt(typeIndex<T>.load(std::memory_order_relaxed));
    }
    Pool& ensurePool(const ComponentType& type);

    template <class T>
    [[nodiscard]] T* find(Index index) const {
        const Pool* found = pool<T>();
        const Row row = found ? found->find(index) : none;
        return row == none ? nullptr : std::addressof(found->at<T>(row));
    }

    [[nodiscard]] std::size_t usedBytes() const;
};

}  // namespace alcove::ecs::detail
