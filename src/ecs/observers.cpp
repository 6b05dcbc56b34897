// Connecting observers, and telling them what comes and goes.

#include <alcove/ecs/entity.hpp>

#include <algorithm>

namespace alcove::ecs {

using detail::none;
using detail::Notice;
using detail::Pool;
using detail::Row;
using Phase = Notice::Phase;

Connection World::connect(Event event, const ComponentType* type, Observer observer) {
    requireSerial();
    if (busy_ == 0) forgetDisconnected();
    auto shared = std::make_shared<Observer>(std::move(observer));
    listeners_.push_back({event, type, shared});
    markObservedPools();
    return Connection(std::move(shared));
}

Connection World::onRestored(std::function<void(World&)> hook) {
    return connect(Event::Restored, nullptr, [this, hook = std::move(hook)](Entity, ComponentView) { hook(*this); });
}

void World::forgetDisconnected() noexcept {
    std::erase_if(listeners_, [](const Listener& listener) { return listener.observer.expired(); });
    markObservedPools();
}

void World::markObservedPools() noexcept {
    for (Pool* pool : store_.pools) {
        pool->setObserved(std::ranges::any_of(listeners_, [&](const Listener& listener) {
            return listener.event != Event::Restored && listener.watches(pool->type());
        }));
    }
}

void World::tell(std::size_t listener, Entity owner, ComponentView component) {
    const auto observer = listeners_[listener].observer.lock();
    sawDisconnected_ |= !observer;
    try {
        if (observer) (*observer)(owner, component);
    } catch (...) {
        if (!thrown_) thrown_ = std::current_exception();
    }
}

void World::deliver(Place place, Event event) {
    Pool& pool = *place.pool;
    const Phase phase = event == Event::Added ? Phase::Arriving : Phase::Leaving;
    const std::size_t end = listeners_.size();  // One that connects meanwhile waits for the next event.
    for (Notice notice = pool.noticeAt(place.row); notice.phase == phase; notice = pool.noticeAt(place.row)) {
        const std::size_t turn = notice.heard;
        if (turn >= end) {
            pool.setNotice(place.row, event == Event::Added ? Notice{} : Notice{Phase::Leaving, Notice::everyone});
            return;
        }
        ++notice.heard;
        pool.setNotice(place.row, notice);
        if (listeners_[turn].event != event || !listeners_[turn].watches(pool.type())) continue;
        tell(turn, entity(store_.idAt(pool.ownerAt(place.row))), pool.viewAt(place.row));
    }
}

void World::expectArrival(Place place) {
    if (!place.pool->isObserved() || place.pool->ownerAt(place.row) == none) return;
    place.pool->setNotice(place.row, Notice{Phase::Arriving, 0});
}

void World::notifyArrival(Place place) { deliver(place, Event::Added); }

void World::announce(std::span<const Place> added) {
    if (listeners_.empty()) return;
    for (const Place place : added) expectArrival(place);
    for (const Place place : added) notifyArrival(place);
}

bool World::notifyRemoval(Place place) {
    const bool isNews = place.pool->noticeAt(place.row).phase != Phase::Leaving;
    notifyArrival(place);
    if (place.pool->ownerAt(place.row) == none) return isNews;
    if (isNews) place.pool->setNotice(place.row, Notice{Phase::Leaving, 0});
    deliver(place, Event::Removed);
    return isNews;
}

void World::notifyRemovals(EntityId id) {
    // Again and again, because observers may add components.
    for (bool again = !listeners_.empty(); again && contains(id);) {
        again = false;
        for (std::size_t at = 0; at < store_.pools.size() && contains(id); ++at) {
            Pool* pool = store_.pools[at];
            if (!pool->isObserved()) continue;
            for (Row row = pool->find(id.index); row != none && contains(id); row = pool->next(row)) {
                again |= notifyRemoval({pool, row});
            }
        }
    }
}

void World::finishRestore() {
    ++restores_;
    markObservedPools();
    change([&] {
        for (std::size_t at = 0, end = listeners_.size(); at < end; ++at) {
            if (listeners_[at].event == Event::Restored) tell(at, {}, {componentType<EntityId>, nullptr});
        }
    });
}

}  // namespace alcove::ecs
