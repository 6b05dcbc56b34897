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
    if (--busy_ > 0 || !std::exchange(needsSettling_, false)) return;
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

Connection World::connect(Event event, const ComponentType* type, Observer observer) {
    requireSerial();
    if (busy_ == 0) std::erase_if(listeners_, [](const Listener& listener) { return listener.observer.expired(); });
    auto shared = std::make_shared<Observer>(std::move(observer));
    listeners_.push_back({event, type, shared});
    markObservedPools();
    return Connection(std::move(shared));
}

Connection World::onRestored(std::function<void(World&)> hook) {
    return connect(Event::Restored, nullptr, [this, hook = std::move(hook)](Entity, ComponentView) { hook(*this); });
}

void World::markObservedPools() {
    for (const Listener& listener : listeners_) {
        for (Pool* pool : store_.pools) {
            if (listener.watches(pool->type()) && listener.event != Event::Restored) pool->markObserved();
        }
    }
}

void World::notify(Event event, Place place) {
    const Entity owner = place.pool ? entity(store_.idAt(place.pool->ownerAt(place.row))) : Entity{};
    const ComponentView component =
        place.pool ? place.pool->viewAt(place.row) : ComponentView(componentType<EntityId>, nullptr);
    // By position, because an observer may connect another, which then waits for the next event.
    for (std::size_t at = 0, end = listeners_.size(); at < end; ++at) {
        const Listener& listener = listeners_[at];
        if (listener.event != event || !listener.watches(component.type())) continue;
        try {
            if (const auto observer = listener.observer.lock()) (*observer)(owner, component);
        } catch (...) {
            if (!thrown_) thrown_ = std::current_exception();
        }
    }
}

bool World::notifyRemoval(Place place) {
    if (place.pool->ownerAt(place.row) == none || !place.pool->markLeaving(place.row)) return false;
    notify(Event::Removed, place);
    return true;
}

void World::notifyRemovals(EntityId id) {
    // Again and again, because observers may add components.
    for (bool again = !listeners_.empty(); again && contains(id);) {
        again = false;
        for (std::size_t at = 0; at < store_.pools.size() && contains(id); ++at) {
            Pool* pool = store_.pools[at];
            if (pool->isPlain()) continue;
            for (Row row = pool->find(id.index); row != none && contains(id); row = pool->next(row)) {
                again |= notifyRemoval({pool, row});
            }
        }
    }
}

void World::announce(std::span<const Place> added) {
    if (listeners_.empty()) return;
    for (const Place place : added) {
        if (place.pool->ownerAt(place.row) != none) notify(Event::Added, place);
    }
}

World::Place World::insert(Index index, const ComponentType& type, void* stored) {
    Pool& pool = ensurePool(type);
    const Row row = pool.prepare(index);
    type.move(pool.storedAt(row), stored);
    pool.link(index, store_.clock);
    store_.slots[index].version += 1 - pool.sweeps();
    return {&pool, row};
}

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
    store_.slots[owner].version += 1 + place.pool->sweeps();
    needsSettling_ = true;
}

void* World::add(Index index, const ComponentType& type, void* stored, const std::function<void()>& meanwhile) {
    Place place{};
    InstanceId instance{};
    void* orphan = nullptr;
    change([&] {
        place = insert(index, type, stored);
        instance = place.pool->instanceAt(place.row);
        try {
            if (meanwhile) meanwhile();
        } catch (...) {
            thrown_ = std::current_exception();
        }
        announce({&place, 1});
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
    if (!listeners_.empty()) notifyRemoval(place);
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
    std::vector<Place> places;
    for (Pool* pool : store_.pools) {
        if (pool->type().intrinsic) continue;
        for (Row row = pool->find(index); row != none; row = pool->next(row)) places.push_back({pool, row});
    }
    for (const Place place : places) erase(place);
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
