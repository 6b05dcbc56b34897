#pragma once

// The scenes behind the memory and allocation targets, which the tests check and the benchmark prints.

#include "heap_meter.hpp"

#include <alcove/ecs/ecs.hpp>

namespace alcove::ecs::testing {
namespace scene {

struct Place {
    float x, y;
};
struct Speed {
    float x, y;
};
struct Fuse {
    int ticksLeft;
    int ending;
};
struct Bang {
    struct EcsTraits {
        static constexpr bool oneShot = true;
    };
};

}  // namespace scene

/// Heap bytes for each of `count` entities with three components, beyond the components' own data.
inline double overheadPerEntity(std::size_t count) {
    using namespace scene;
    const HeapMeter meter;
    World world;
    for (std::size_t made = 0; made < count; ++made) {
        const Entity entity = world.create();
        entity.add(Place{});
        entity.add(Speed{});
        entity.add(Fuse{});
    }
    constexpr double data = sizeof(Place) + sizeof(Speed) + sizeof(Fuse);
    return static_cast<double>(meter.bytesHeld()) / static_cast<double>(count) - data;
}

/// Allocations in `ticks` ticks, after as many to warm up, of a game that moves, spawns, destroys in each way, filters
/// by change, observes, and records its history.
inline std::size_t allocationsInSteadyTicks(int ticks) {
    using namespace scene;
    World world;
    History history(world, 4);
    const Entity launcher = world.create("launcher");
    const Connection spent = world.onRemoved<Fuse>([&](Entity) { launcher.set(Bang{}); });

    world.addSystem([&](World&, float) {
        for (int shot = 0; shot < 21; ++shot) {
            const Entity rocket = world.create("rocket", EntityFlag::DestroyWithoutComponents);
            rocket.add(Place{});
            rocket.add(Speed{1, 2});
            rocket.add(Fuse{3 + shot % 4, shot % 3});
            if (shot % 2 == 0) rocket.setParent(launcher);
        }
    });
    world.addSystem(world.query<Place, const Speed>(), [](float dt, Place& place, const Speed& speed) {
        place = {place.x + speed.x * dt, place.y + speed.y * dt};
    });
    world.addSystem(world.query<Fuse>().changed<Place>(), [&](float, Entity rocket, Fuse& fuse) {
        if (--fuse.ticksLeft > 0) return;
        world.create(EntityFlag::OneShot).add(Bang{});
        switch (fuse.ending) {
            case 0: rocket.destroy(); break;
            case 1: rocket.destroyLater(); break;
            default: rocket.removeAll();
        }
    });

    const auto play = [&] {
        for (int tick = 0; tick < ticks; ++tick) {
            history.record();
            world.tick(1);
        }
    };
    play();
    const HeapMeter meter;
    play();
    return meter.allocations();
}

}  // namespace alcove::ecs::testing
