#pragma once

#include <alcove/ecs/entity.hpp>

namespace alcove::ecs {

/// Entities that were made together and can be changed together. Changes pass over members that have died.
class Group {
public:
    class Iterator {
    public:
        using value_type = Entity;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(World* world, const EntityId* at) : world_(world), at_(at) {}
        Entity operator*() const { return world_->entity(*at_); }
        Iterator& operator++() {
            ++at_;
            return *this;
        }
        Iterator operator++(int) { return {world_, at_++}; }
        bool operator==(const Iterator&) const = default;

    private:
        World* world_ = nullptr;
        const EntityId* at_ = nullptr;
    };

    [[nodiscard]] std::size_t size() const { return ids_.size(); }
    /// Throws `std::out_of_range` beyond the last.
    [[nodiscard]] Entity operator[](std::size_t position) const { return world_->entity(ids_.at(position)); }
    [[nodiscard]] Iterator begin() const { return {world_, ids_.data()}; }
    [[nodiscard]] Iterator end() const { return {world_, ids_.data() + ids_.size()}; }

    /// Gives every member this value as its one T: all of them or none.
    template <Component T>
    void set(const T& component) const {
        if constexpr (std::is_trivially_copyable_v<detail::Stored<T>>) {
            detail::Pool& pool = world_->ensurePool<T>();
            if (world_->isQuiet(pool)) return setQuietly(pool, component);
        }
        const AnyComponent value(component);
        assign({&value, 1});
    }

    void destroy() const;

private:
    friend class World;
    friend class DataConfig;

    Group(World* world, std::vector<EntityId> ids) : world_(world), ids_(std::move(ids)) {}
    void assign(std::span<const AnyComponent> components) const { world_->assign(ids_, components); }

    template <class T>
    void setQuietly(detail::Pool& pool, const T component) const {
        World& world = *world_;
        pool.reserve(ids_.size());
        for (const EntityId id : ids_) {
            if (!world.contains(id)) continue;
            const detail::Row row = pool.find(id.index);
            if (row == detail::none) {
                world.insertQuietly<T>(pool, id.index, component);
            } else {
                std::construct_at(pool.storedAt<T>(row), component);
                world.touch(pool, id.index, row);
            }
        }
    }

    World* world_;
    std::vector<EntityId> ids_;
};

}  // namespace alcove::ecs
