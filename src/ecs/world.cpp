// Creating and destroying entities, ticks and snapshots.

#include "workers.hpp"

#include <alcove/ecs/detail/join.hpp>
#include <alcove/ecs/group.hpp>

#include <algorithm>

namespace alcove::ecs {

using detail::Index;
using detail::none;
using detail::Pool;
using detail::Row;

World::World() = default;
World::~World() = default;

Entity World::create(EntityFlag flag) { return create({}, flag); }

Entity World::create(std::string_view name, EntityFlag flag) {
    const Entity made = create();
    made.setName(name);
    made.setFlag(flag);
    return made;
}

Group World::createMany(std::size_t count) {
    requireSerial();
    std::vector<EntityId> ids(count);
    store_.reserveSlots(store_.living + count);
    auto next = ids.begin();
    while (next != ids.end() && store_.firstFree != none) *next++ = store_.allocate();

    auto index = static_cast<Index>(store_.slotCount());
    const auto fresh = static_cast<std::size_t>(ids.end() - next);
    store_.generations.resize(index + fresh, 1);
    store_.versions.resize(index + fresh, 0);
    store_.living += fresh;
    while (next != ids.end()) *next++ = {index++, 1};
    return {this, std::move(ids)};
}

void World::clear() {
    change([&] {
        // Backwards, so that the pool hands the slots out again in rising order.
        for (auto index = static_cast<Index>(store_.slotCount()); index-- > 0;) {
            if (store_.isOccupied(index)) eraseTree(store_.idAt(index));
        }
    });
}

Entity World::entity(const Entity& handle) {
    if (!handle.isEmpty() && handle.world() != this) {
        throw ForeignEntity(handle.toStringNoVersion() + " belongs to another world");
    }
    return handle;
}

bool World::contains(const Entity& handle) const { return handle.world() == this && handle.isAlive(); }

void World::destroy(EntityId id) {
    if (busy_ == 0 && listeners_.empty() && !store_.find<detail::Family>(id.index)) {
        for (Pool* pool : store_.pools) {
            if (pool->find(id.index) != none) pool->eraseAll(id.index);
        }
        store_.release(id.index);
        return;
    }
    change([&] { eraseTree(id); });
}

void World::eraseTree(EntityId id) {
    if (!contains(id)) return;
    const std::size_t base = dying_.size();
    collectTree(id.index, dying_);
    // Every removal is announced before any is made, so observers see the whole tree as it was.
    for (std::size_t at = base; at < dying_.size(); ++at) notifyRemovals(dying_[at]);
    for (; dying_.size() > base; dying_.pop_back()) dispose(dying_.back());
}

void World::dispose(EntityId id) {
    // Observers may have given it children, and those of the children may give it components.
    for (notifyRemovals(id); entity(id).firstChild().isAlive(); notifyRemovals(id)) eraseTree(entity(id).firstChild());
    if (!contains(id)) return;

    detach(id.index);
    for (Pool* pool : store_.pools) {
        for (Row row = pool->find(id.index); row != none; row = pool->find(id.index)) drop({pool, row});
    }
    store_.release(id.index);
}

std::vector<Entity> World::entitiesWith(const ComponentType& type) {
    std::vector<Entity> found;
    const Pool* pool = store_.pool(type);
    for (Row row = 0; pool && row < pool->size(); ++row) {
        const Index owner = pool->ownerAt(row);
        if (owner != none && pool->find(owner) == row) found.push_back(entity(store_.idAt(owner)));
    }
    return found;
}

void World::addSystem(System system) {
    requireSerial();
    systems_.push_back(std::make_unique<System>(std::move(system)));
}

void World::tick(float dt) {
    requireIdle("tick");
    ticking_ = true;
    try {
        const std::size_t count = systems_.size();
        store_.systemRuns.resize(count);
        for (runningSystem_ = 0; runningSystem_ < count; ++runningSystem_) {
            (*systems_[runningSystem_])(*this, dt);
            store_.systemRuns[runningSystem_] = store_.clock++;
        }
        runningSystem_ = none;
        change([&] { endTick(); });
    } catch (...) {
        runningSystem_ = none;
        ticking_ = false;
        throw;
    }
    ticking_ = false;
}

void World::endTick() {
    for (std::size_t at = 0; at < store_.pools.size(); ++at) {
        Pool* pool = store_.pools[at];
        if (!pool->type().oneShot) continue;
        for (Row row = 0, end = pool->size(); row < end; ++row) erase({pool, row});
        // An observer may have made a pool that sorts before this one.
        at = static_cast<std::size_t>(std::ranges::find(store_.pools, pool) - store_.pools.begin());
    }

    std::size_t destroyed = 0;
    const auto destroyDoomed = [&] {
        for (; destroyed < store_.doomed.size(); ++destroyed) eraseTree(store_.doomed[destroyed]);
    };
    destroyDoomed();
    eachInstance<detail::Lifetime>([&](EntityId id, detail::Lifetime lifetime) {
        if (lifetime.flag == EntityFlag::OneShot || countComponents(id.index) == 0) store_.doomed.push_back(id);
    });
    destroyDoomed();
    store_.doomed.clear();
    ++store_.tick;
}

Snapshot World::snapshot() const {
    Snapshot made;
    snapshot(made);
    return made;
}

void World::snapshot(Snapshot& into) const {
    requireSerial();
    countPendingWrites();
    into.store_ = store_;
    for (Pool* pool : into.store_.pools) pool->settle();
}

void World::restore(const Snapshot& snapshot) {
    requireIdle("restore");
    // Through the world, so that they are observed even if a copy then throws.
    for (const Pool* pool : snapshot.store_.pools) ensurePool(pool->type());
    store_ = snapshot.store_;
    finishRestore();
}

void Group::destroy() const {
    // Backwards, so that the next group gets the slots in the same order.
    world_->change([&] { std::for_each(ids_.rbegin(), ids_.rend(), [&](EntityId id) { world_->eraseTree(id); }); });
}

}  // namespace alcove::ecs
