#include <alcove/scene/pathfinder.hpp>

namespace alcove::scene {

const EnumType& describe(PathfinderInput) {
    static const EnumType type = EnumType::counted(
        "PathfinderInput", "Whether a Pathfinder goes to a point or follows an entity.", {"Position", "Entity"});
    return type;
}

const EnumType& describe(PathfinderFacing) {
    static const EnumType type = EnumType::counted("PathfinderFacing", "Which way a Pathfinder turns its entity.",
                                                   {"MoveDirection", "Target", "None"});
    return type;
}

const EnumType& describe(PathfinderTurning) {
    static const EnumType type = EnumType::counted(
        "PathfinderTurning", "How a Pathfinder turns: by up to 45 degrees in each chase step, or instantly.",
        {"Steps45", "Snap"});
    return type;
}

Fields Pathfinder::fields() {
    using T = Pathfinder;
    const auto amount = [](std::string_view name, float T::*member, std::string_view help) {
        return field(name, member, help).then<&T::applyLimits>();
    };
    return {
        field("isActive", &T::isActive, "Whether the Pathfinder moves the entity."),
        field("input", &T::input, "Whether its last order was to go to a point or to follow an entity.").readOnly(),
        field("destination", &T::destination,
              "The point that it is going to. If a level's file leaves this at (0, 0, 0), it waits for an order.")
            .fixed(),
        field("offset", &T::offset,
              "An offset, in world space, that is added to the position of the entity that it follows."),
        amount("speed", &T::speed, "Its speed, in units per second."),
        amount(
            "deadzone", &T::deadzone,
            "How near its goal counts as arriving, in map units. Its own radius and its target's are added to this."),
        field("isRangedEntity", &T::isRangedEntity,
              "Makes it also count as having arrived when its goal is within `range` and in sight."),
        amount("range", &T::range,
               "The arrival distance for `isRangedEntity`, in map units. It is measured horizontally, unless the "
               "entity flies."),
        field("keepMovingInRange", &T::keepMovingInRange,
              "Whether it keeps approaching its goal after it has come within `range`."),
        field("isAirEntity", &T::isAirEntity, "Makes the entity fly, so that it ignores steps, drops and gravity."),
        amount("floatSpeed", &T::floatSpeed, "How fast a flying entity changes height, in units per second."),
        amount("floatRatio", &T::floatRatio,
               "A flying entity heads for its goal's height once the horizontal distance is less than this times the "
               "difference in height. At 0 it always does."),
        field("canDropOff", &T::canDropOff,
              "Whether routes may drop off ledges that are higher than the collider's `stepSize`."),
        field("opensDoors", &T::opensDoors, "Whether routes may lead through closed sectors that are tagged `door`."),
        field("facing", &T::facing, "Which way it turns the entity to face."),
        field("turning", &T::turning, "Whether the entity turns by up to 45 degrees in each chase step, or instantly."),
        amount("chaseStep", &T::chaseStep,
               "The length of a chase step, which is the time between its decisions, in seconds. More than 0.5 counts "
               "as 0.5."),
        amount("holdMinSteps", &T::holdMinSteps,
               "The minimum length of a detour round something that blocks it, in chase steps."),
        amount("holdMaxSteps", &T::holdMaxSteps,
               "The maximum length of a detour round something that blocks it, in chase steps."),
        amount("swapChance", &T::swapChance, "The chance that a detour goes left instead of right, in per cent."),
        amount("pushFriction", &T::pushFriction,
               "How slowly a push, such as a script's knockback, dies away. It is the fraction of the push that is "
               "left after 1/35 of a second."),
        amount("stuckTime", &T::stuckTime,
               "Seconds without progress after which it counts as stuck. At 0 it never does."),
        field("hasArrived", &T::hasArrived, "Whether it is at its destination.").readOnly(),
        field("hasRoute", &T::hasRoute,
              "Whether it has a route to its destination. Without one, it gets as near as it can.")
            .readOnly(),
        field("isMoving", &T::isMoving, "Whether it is walking, or trying to.").readOnly(),
        field("isStuck", &T::isStuck, "Whether it has made no progress for `stuckTime`.").readOnly(),
        field("moveDirection", &T::moveDirection,
              "The unit vector along which it is walking. It is zero while the entity stands still.")
            .readOnly(),
        field("target", &T::target, "The entity that it follows, or nil.").readOnly(),
        field("hasOrders", &T::hasOrders, "Whether a script has sent it anywhere.").internal(),
        field("hasAim", &T::hasAim, "Whether `aim` counts along the ground.").internal(),
        field("isLeaping", &T::isLeaping, "Whether `aim` is where a drop lands.").internal(),
        field("isDriving", &T::isDriving, "Whether it set the body's velocity in the last frame.").internal(),
        field("isHeldUp", &T::isHeldUp, "Whether it stands for want of a way.").internal(),
        field("wasHeldUp", &T::wasHeldUp, "Whether it has lost a frame since the last chase step.").internal(),
        field("detour", &T::detour, "Chase steps left of a detour; negative to the left.").internal(),
        field("untilStep", &T::untilStep, "Seconds to the next chase step.").internal(),
        field("planLeft", &T::planLeft, "Seconds for which chase steps may keep to `aim`.").internal(),
        field("pauseLeft", &T::pauseLeft, "Seconds for which it still stands.").internal(),
        field("heldUpFor", &T::heldUpFor, "Seconds without progress.").internal(),
        field("reach", &T::reach, "On coming this near, it looks whether it has arrived.").internal(),
        field("aim", &T::aim, "The next point of its route, at the height that a flyer keeps to.").internal(),
        field("push", &T::push, "What is left of pushes.").internal(),
        field("lastVelocity", &T::lastVelocity, "As physics left it.").internal(),
    };
}

void Pathfinder::applyLimits() {
    for (float* amount : {&speed, &range, &floatSpeed, &floatRatio, &chaseStep, &holdMinSteps, &holdMaxSteps, &deadzone,
                          &swapChance, &pushFriction, &stuckTime})
        *amount = std::max(*amount, 0.0F);
}

void Pathfinder::sendTo(Vec3 point) {
    if (hasOrders && input == PathfinderInput::Position && destination == point) return;
    input = PathfinderInput::Position;
    destination = point;
    target = {};
    hasOrders = true;
    hasArrived = false;
    planLeft = 0;
    if (!isMoving) untilStep = 0;
}

void Pathfinder::follow(std::uint32_t id) {
    if (target.id == id) return;
    input = PathfinderInput::Entity;
    target = {id};
    hasOrders = true;
    hasArrived = false;
    untilStep = 0;
}

}  // namespace alcove::scene
