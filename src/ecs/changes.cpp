// Adding and removing components while queries run and observers watch.

#include <alcove/ecs/detail/run.hpp>

#include <algorithm>

namespace alcove::ecs {

using detail::Index;
using detail::none;
using detail::Pool;
using detail::Row;

void World::requireSerial() const {
    if (parallel_) throw WorldBusy("the world's structure cannot be changed or copied inside parallelEach");
}

void World::requireIdle(std::string_view call) const {
    if (busy_ > 0 || ticking_) throw WorldBusy(std::string(call) + " cannot be called in a query, observer or tick");
}

void World::countPendingWrites() const noexcept {
    for (detail::Run* run = innermostRun_; run; run = run->outer()) run->leaveJoinIfWriting();
}

std::exception_ptr World::beginChange() {
    requireSerial();
    for (detail::Run* run = innermostRun_; run; run = run->outer()) run->freeze();
    ++busy_;
    return std::exchange(thrown_, nullptr);
}

void World::endChange(std::exception_ptr outer) {
    const std::exception_ptr thrown = std::exchange(thrown_, std::move(outer));
    leaveBusy();
    if (thrown) std::rethrow_exception(thrown);
}

void World::leaveBusy() noexcept {
    if (--busy_ > 0) return;
    if (std::exchange(sawDisconnected_, false)) forgetDisconnected();
    if (!std::exchange(needsSettling_, false)) return;
    for (Pool* pool : store_.pools) {
        if (pool->hasHoles()) pool->settle();
    }
    overwritten_.clear();
}

Pool& World::ensurePool(const ComponentType& type) {
    if (Pool* pool = store_.pool(type)) return *pool;
    requireSerial();
    Pool& made = store_.ensurePool(type);
    markObservedPools();
    return made;
}

World::Place World::insert(Index index, const ComponentType& type, void* stored) {
    Pool& pool = ensurePool(type);
    const Row row = pool.prepare(index);
    type.move(pool.storedAt(row), stored);
    pool.link(index, store_.clock);
    store_.versions[index] += 1 - pool.sweeps();
    return {&pool, row};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the value is moved out through `stored`
void World::replace(Place place, AnyComponent component) {
    const ComponentType& type = component.type();
    void* stored = place.pool->storedAt(place.row);
    if (!type.trivial) {
        // A boxed value lives on the heap, where a running callback may still refer to it.
        AnyComponent::Memory old = AnyComponent::allocate(type);
        type.move(old.get(), stored);
        overwritten_.push_back(AnyComponent(std::move(old)));
        needsSettling_ = true;
    }
    type.destroy(stored);
    type.move(stored, component.stored());
    touch(*place.pool, place.pool->ownerAt(place.row), place.row);
}

void World::put(Index index, AnyComponent component, std::vector<Place>& added) {
    Pool& pool = ensurePool(component.type());
    const Row existing = pool.type().multiple ? none : pool.find(index);
    if (existing == none) {
        added.push_back(insert(index, pool.type(), component.stored()));
    } else {
        replace({&pool, existing}, std::move(component));
    }
}

void World::drop(Place place) {
    const Index owner = place.pool->ownerAt(place.row);
    if (owner == none) return;
    place.pool->unlink(place.row);
    store_.versions[owner] += 1 + place.pool->sweeps();
    needsSettling_ = true;
}

void* World::add(Index index, const ComponentType& type, void* stored, const std::function<void()>& meanwhile) {
    Place place{};
    InstanceId instance{};
    void* orphan = nullptr;
    change([&] {
        place = insert(index, type, stored);
        instance = place.pool->instanceAt(place.row);
        expectArrival(place);
        try {
            if (meanwhile) meanwhile();
        } catch (...) {
            thrown_ = std::current_exception();
        }
        notifyArrival(place);
        if (place.pool->ownerAt(place.row) != none) return;
        AnyComponent::Memory memory = AnyComponent::allocate(type);
        type.move(memory.get(), place.pool->storedAt(place.row));
        orphan_.clear();
        orphan_.push_back(AnyComponent(std::move(memory)));
        orphan = orphan_.back().stored();
    });
    // Filling the holes that observers left may have moved it.
    return type.value(orphan ? orphan : place.pool->storedAt(place.pool->find(index, instance)));
}

void World::addAll(EntityId id, std::vector<AnyComponent> components) {
    change([&] {
        std::vector<Place> added;
        for (AnyComponent& component : components) put(id.index, std::move(component), added);
        announce(added);
    });
}

void* World::overwrite(Index index, AnyComponent component) {
    Pool& pool = ensurePool(component.type());
    change([&] { replace({&pool, pool.find(index)}, std::move(component)); });
    return pool.viewAt(pool.find(index)).data();
}

void World::assign(std::span<const EntityId> ids, std::span<const AnyComponent> components) {
    // Copies that can throw are made before anything changes. Trivial values are copied straight into place.
    std::vector<AnyComponent> copies;
    for (const AnyComponent& component : components) {
        if (!component.type().trivial) copies.insert(copies.end(), ids.size(), component);
    }
    change([&] {
        for (const AnyComponent& component : components) {
            if (!component.type().multiple) continue;
            for (const EntityId id : ids) eraseType(id, component.type());
        }
        std::vector<Place> added;
        auto copy = copies.begin();
        for (const AnyComponent& component : components) {
            const ComponentType& type = component.type();
            const Pool& pool = ensurePool(type);
            for (const EntityId id : ids) {
                AnyComponent* staged = type.trivial ? nullptr : &*copy++;
                if (!contains(id)) continue;
                if (staged) {
                    put(id.index, std::move(*staged), added);
                } else if (pool.find(id.index) == none) {
                    added.push_back(insert(id.index, type, component.stored()));
                } else {
                    put(id.index, component, added);
                }
            }
        }
        announce(added);
    });
}

bool World::remove(Place place) {
    if (place.row == none || place.pool->ownerAt(place.row) == none) return false;
    change([&] { erase(place); });
    return true;
}

bool World::removeType(EntityId id, const ComponentType& type) {
    const Pool* pool = store_.pool(type);
    if (!pool || !contains(id) || pool->find(id.index) == none) return false;
    change([&] { eraseType(id, type); });
    return true;
}

void World::erase(Place place) {
    if (place.pool->isObserved()) notifyRemoval(place);
    drop(place);
}

void World::eraseType(EntityId id, const ComponentType& type) {
    Pool& pool = ensurePool(type);
    const Row end = pool.size();  // What observers add meanwhile lies beyond, and stays.
    const auto firstOld = [&] {
        Row row = contains(id) ? pool.find(id.index) : none;
        while (row != none && row >= end) row = pool.next(row);
        return row;
    };
    for (Row row = firstOld(); row != none; row = firstOld()) erase({&pool, row});
}

void World::eraseComponents(Index index) {
    const std::size_t base = departing_.size();
    for (Pool* pool : store_.pools) {
        if (pool->type().intrinsic) continue;
        for (Row row = pool->find(index); row != none; row = pool->next(row)) departing_.push_back({pool, row});
    }
    for (std::size_t at = base; at < departing_.size(); ++at) erase(departing_[at]);
    departing_.resize(base);
}

std::size_t World::countComponents(Index index) const {
    std::size_t count = 0;
    for (const Pool* pool : store_.pools) {
        if (pool->type().intrinsic) continue;
        for (Row row = pool->find(index); row != none; row = pool->next(row)) ++count;
    }
    return count;
}

}  // namespace alcove::ecs
