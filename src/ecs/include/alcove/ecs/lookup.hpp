#pragma once

#include <alcove/ecs/entity.hpp>

namespace alcove::ecs {

/// Finds components of one type by id, with the same checks as `Entity` but without searching for the type each time.
/// It stays good through any change to its world, restores included. Access counts as a write unless T is const.
template <class T>
class Lookup {
public:
    /// Null if the entity is dead or has no T.
    [[nodiscard]] T* find(const EntityId& id) const {
        const Found found = locate(id);
        return found.row == detail::none ? nullptr : std::addressof(access(id, found));
    }
    /// Throws `EntityNotAlive` or `ComponentNotFound`.
    [[nodiscard]] T& operator[](const EntityId& id) const {
        const Found found = locate(id);
        if (found.row == detail::none) [[unlikely]] {
            throwMissing(*world_, id);
        }
        return access(id, found);
    }

    // These throw `ForeignEntity` for a handle into another world.
    [[nodiscard]] T* find(const Entity& entity) const { return find(world_->entity(entity).entityId()); }
    [[nodiscard]] T& operator[](const Entity& entity) const { return (*this)[world_->entity(entity).entityId()]; }

private:
    friend class World;
    using Value = std::remove_const_t<T>;

    struct Found {
        detail::Pool* pool;
        detail::Pool::Values<Value> values;
        detail::Row row;
    };

    explicit Lookup(World& world) : world_(&world), typeIndex_(world.ensurePool<Value>().type().index->load()) {}

    /// Reads all that does not depend on the id first, so that the compiler can lift it out of a loop.
    [[nodiscard]] Found locate(const EntityId& id) const {
        // A world never drops a type, though a restore may replace its pool.
        detail::Pool& pool = *world_->store_.poolByType[typeIndex_];
        return {&pool, pool.values<Value>(), world_->store_.rowOf(id, pool)};
    }
    [[nodiscard]] T& access(const EntityId& id, const Found& found) const {
        if constexpr (!std::is_const_v<T>) world_->touch(*found.pool, id.index, found.row);
        return detail::unbox<Value>(*found.values.storedAt(found.row));
    }
    [[noreturn, gnu::noinline]] static void throwMissing(World& world, EntityId id) {
        Entity::throwMissing(world.entity(id), componentType<Value>.name);
    }

    World* world_;
    std::size_t typeIndex_;
};

template <class T>
Lookup<T> World::lookup() {
    return Lookup<T>(*this);
}

}  // namespace alcove::ecs
