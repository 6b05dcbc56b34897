#pragma once

#include <alcove/scene/kind.hpp>

namespace alcove::scene {

enum class PathfinderInput : std::int32_t { Position, Entity };
enum class PathfinderFacing : std::int32_t { MoveDirection, Target, None };
enum class PathfinderTurning : std::int32_t { Steps45, Snap };

const EnumType& describe(PathfinderInput);
const EnumType& describe(PathfinderFacing);
const EnumType& describe(PathfinderTurning);

struct Pathfinder {
    static constexpr About about{.name = "Pathfinder",
                                 .number = 10,
                                 .help =
                                     "Moves an entity to a point, or after another entity. It finds a route that the "
                                     "entity's body fits through.",
                                 .single = true};

    bool isActive = true;
    bool isRangedEntity = false;
    bool keepMovingInRange = true;
    bool isAirEntity = false;
    bool canDropOff = false;
    bool opensDoors = true;
    PathfinderInput input = PathfinderInput::Position;
    PathfinderFacing facing = PathfinderFacing::MoveDirection;
    PathfinderTurning turning = PathfinderTurning::Steps45;
    Vec3 destination{0};
    Vec3 offset{0};
    float speed = 64;
    float range = 0;
    float floatSpeed = 140;
    float floatRatio = 3;
    float chaseStep = 3.0F / 35;
    float holdMinSteps = 1;
    float holdMaxSteps = 16;
    float deadzone = 10;
    float swapChance = 21.5F;
    float pushFriction = 0.90625F;
    float stuckTime = 1;

    bool hasArrived = false;
    bool hasRoute = false;
    bool isMoving = false;
    bool isStuck = false;
    Vec3 moveDirection{0};
    EntityRef target;

    bool hasOrders = false;
    bool hasAim = false;
    bool isLeaping = false;
    bool isDriving = false;
    bool isHeldUp = false;
    bool wasHeldUp = false;
    std::int32_t detour = 0;
    float untilStep = 0;
    float planLeft = 0;
    float pauseLeft = 0;
    float heldUpFor = 0;
    float reach = 0;
    Vec3 aim{0};
    Vec2 push{0};
    Vec2 lastVelocity{0};

    static Fields fields();

    void applyLimits();
    void sendTo(Vec3 point);
    void follow(std::uint32_t id);
};

}  // namespace alcove::scene
