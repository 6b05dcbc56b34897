#pragma once

// A small game that the tests and the peer program both play.

#include "components.hpp"

namespace alcove::ecs::testing {

/// What each system does depends on query order, change stamps and the pool, so all of those must carry over.
inline void addRules(World& world) {
    world.addSystem(world.query<Health>().changed<Position>(), [](float, Health& health) { --health.value; });
    world.addSystem([](World& self, float dt) {
        float turn = 0;
        self.query<Position, const Health>().each([&](Entity entity, Position& position, const Health& health) {
            position.x += ++turn * dt;
            if (health.value <= 0) entity.destroyLater();
        });
        const Entity recruit = self.create("recruit");
        recruit.addAll(Position{}, Health{static_cast<int>(self.tickCount() % 5) + 1}, Buff{1}, Buff{2}, Hit{});
        recruit.reorder<Buff>(recruit.firstInstance(componentType<Buff>), 1);
        self.create(EntityFlag::DestroyWithoutComponents).addAll(Label{"scout"}, Target{recruit});
        self.query<const Target>().entities().back().setParent(recruit);
    });
}

inline void play(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) world.tick(0.25F);
}

}  // namespace alcove::ecs::testing
