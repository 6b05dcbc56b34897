#pragma once

#include <alcove/game/clock.hpp>
#include <alcove/game/route_advice.hpp>
#include <alcove/game/stage.hpp>
#include <alcove/scene/callbacks.hpp>
#include <alcove/scene/pathfinder.hpp>

namespace alcove::game {

/// What one frame's steering leaves to be done after physics.
struct Steering {
    struct Stride {
        ecs::EntityId entity;
        Vec2 from;
        Vec2 wanted;
    };
    struct Event {
        KnownEntity who;
        scene::Callback which;
        map::SectorIndex door = map::noSector;  ///< Where it is sent, if not to the entity.
    };

    std::vector<Stride> strides;
    std::vector<Event> events;
    std::string refusal;  ///< Names ground that is past a limit, if someone may lack a route because of it.
};

/// Works out the ground round a level's Pathfinders as it starts. That changes no result, but a first search over
/// ground that is not known would make its frames many times as long.
void prepareRoutes(Stage& stage);
/// Gives each Pathfinder's body its velocity, or moves the entity if it has no body.
Steering steerPathfinders(Stage& stage, const Clock& clock);
/// Notes who was held up, and puts the events in order. It must come before any script runs again.
void reviewStrides(ecs::World& world, Steering& steering, double dt);

/// Turns an entity upright to a direction of length 1 on the map.
void face(ecs::Entity entity, Vec2 way);
/// Takes the Pathfinder's own part out of the body's velocity.
void releaseBody(ecs::Entity entity, scene::Pathfinder& pathfinder);

}  // namespace alcove::game
