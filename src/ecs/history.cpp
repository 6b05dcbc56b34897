#include <alcove/ecs/history.hpp>

#include <algorithm>

namespace alcove::ecs {

History::History(World& world, std::size_t ticks) : world_(&world), entries_(std::max<std::size_t>(ticks, 1)) {}

void History::record() {
    const std::uint64_t tick = world_->tickCount();
    Entry& entry = entries_[tick % entries_.size()];
    world_->snapshot(entry.snapshot);
    entry.valid = true;
    forgetAfter(tick);
}

bool History::contains(std::uint64_t tick) const {
    const Entry& entry = entries_[tick % entries_.size()];
    return entry.valid && entry.snapshot.tickCount() == tick;
}

void History::rewindTo(std::uint64_t tick) {
    if (!contains(tick)) throw TickNotRecorded("tick " + std::to_string(tick) + " is not in the history");
    world_->restore(entries_[tick % entries_.size()].snapshot);
    forgetAfter(tick);
}

void History::resimulateFrom(std::uint64_t tick, const std::function<void(std::uint64_t)>& step) {
    const std::uint64_t present = world_->tickCount();
    const bool presentWasRecorded = contains(present);
    rewindTo(tick);
    for (; tick < present; ++tick) {
        step(tick);
        if (tick + 1 < present || presentWasRecorded) record();
    }
}

void History::forgetAfter(std::uint64_t tick) {
    for (Entry& entry : entries_) entry.valid = entry.valid && entry.snapshot.tickCount() <= tick;
}

}  // namespace alcove::ecs
