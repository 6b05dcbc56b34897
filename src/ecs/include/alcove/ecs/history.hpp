#pragma once

#include <alcove/ecs/world.hpp>

namespace alcove::ecs {

/// The last few ticks of a world, for rollback. Tick N is the state in which `tickCount()` was N.
class History {
public:
    /// Keeps at least one tick.
    History(World& world, std::size_t ticks);

    /// Keeps the world's present state, and forgets any later tick. Call it before applying each tick's input.
    void record();
    [[nodiscard]] bool contains(std::uint64_t tick) const;

    /// Restores a recorded tick, and forgets those after it. Throws `TickNotRecorded`.
    void rewindTo(std::uint64_t tick);

    /// Rewinds, then simulates back to the present, recording as it goes. `step(tick)` applies that tick's input,
    /// as it is now known, and calls `World::tick` once.
    void resimulateFrom(std::uint64_t tick, const std::function<void(std::uint64_t)>& step);

private:
    struct Entry {
        Snapshot snapshot;
        bool valid = false;
    };

    void forgetAfter(std::uint64_t tick);

    World* world_;
    std::vector<Entry> entries_;
};

}  // namespace alcove::ecs
