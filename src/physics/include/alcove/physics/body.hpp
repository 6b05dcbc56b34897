#pragma once

#include <alcove/ecs/id.hpp>
#include <alcove/physics/shape.hpp>

namespace alcove::physics {

using BodyIndex = std::uint32_t;
inline constexpr BodyIndex noBody = ~BodyIndex{0};
/// For an index into any other list.
inline constexpr std::uint32_t noIndex = ~std::uint32_t{0};

struct Box {
    Vec3 min;
    Vec3 max;

    ALCOVE_STATE(min, max);

    [[nodiscard]] bool overlaps(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.z <= other.max.z && other.min.z <= max.z &&
               min.y <= other.max.y && other.min.y <= max.y;
    }
    [[nodiscard]] bool contains(const Box& other) const {
        return min.x <= other.min.x && other.max.x <= max.x && min.z <= other.min.z && other.max.z <= max.z &&
               min.y <= other.min.y && other.max.y <= max.y;
    }
    [[nodiscard]] Box grown(double margin) const { return {DVec3(min) - margin, DVec3(max) + margin}; }
};

/// The heights that a body's position may have at one place on the map.
struct Opening {
    double low = -infinity;
    double high = infinity;
    Vec2 slope{0};         ///< Of the floor that sets `low`.
    bool walkable = true;  ///< Whether that floor can be stood on.
    bool inMap = false;

    ALCOVE_STATE(low, high, slope, walkable, inMap);
};

/// What physics keeps of an entity that has a collider or a Rigidbody.
struct Body {
    ecs::EntityId entity;  ///< Empty while this record is unused.
    std::uint32_t id = 0;
    std::uint32_t family = 0;  ///< The slot of its topmost ancestor. The solids of one family pass through each other.

    DVec3 position{0};
    DVec3 velocity{0};
    Opening opening;
    Vec3 boundsMin{0};  ///< Relative to the position.
    Vec3 boundsMax{0};
    Box proxyBox{};  ///< Its box in the broad phase, which holds it and may hold its way ahead too.
    float inverseMass = 0;
    float gravityScale = 0;
    float friction = 0;

    bool isDynamic = false;
    bool hasSolid = false;
    bool hasTrigger = false;
    bool isGrounded = false;
    bool isAirborne = false;  ///< For one with no solid: whether it was let go of above the floor.
    bool isWedged = false;    ///< Caught between slopes too steep to stand on. It may still jump.
    bool isAwake = false;
    bool hasChanged = false;   ///< In this frame, so its contacts need a new look.
    bool isDisturbed = false;  ///< It may overlap something.
    bool wasPlaced = false;    ///< Put here by a script or the level, not by moving.
    bool mayCarry = false;     ///< False only if nothing stands on it.

    // These hold for one frame at most.
    bool isAlone = false;          ///< Nothing else was in its proxy box, or its crowd has listed what it touches.
    bool isHeaped = false;         ///< It is on one spot with many others, and is not in the broad phase meanwhile.
    bool isLoad = false;           ///< It is in the stack that is being lifted.
    bool isPiled = false;          ///< It overlaps more colliders than the limit allows.
    bool hasSearched = false;      ///< All its contacts have been found.
    std::uint32_t slot = noIndex;  ///< Its place in the group that is moving.
    std::uint32_t lastWaypoint = noIndex;  ///< The end of its trail.
    Vec3 teleportedBy{0};
    float stepped = 0;  ///< The height that steps have added.

    std::uint32_t lastSubstep = 0;    ///< In which it had a turn.
    std::uint32_t pinnedSubstep = 0;  ///< In which its stack was found to have no room to rise.
    Vec2 groundSlope{0};
    BodyIndex support = noBody;  ///< The body that it stands on, and where that was.
    ecs::EntityId supportEntity;
    DVec3 supportPosition{0};

    // Nearly every body has one shape, which then costs no trip to the heap.
    std::uint32_t shapeCount = 0;
    Shape onlyShape;
    std::vector<Shape> severalShapes;

    ALCOVE_STATE_AND_CACHES((entity, id, family, position, velocity, opening, proxyBox, inverseMass, gravityScale,
                             friction, isDynamic, isGrounded, isAirborne, isWedged, isAwake, hasChanged, isDisturbed,
                             wasPlaced, mayCarry, teleportedBy, groundSlope, support, supportEntity, supportPosition,
                             shapeCount, onlyShape, severalShapes),
                            (boundsMin, boundsMax, hasSolid, hasTrigger, isAlone, isHeaped, isLoad, isPiled,
                             hasSearched, slot, lastWaypoint, stepped, lastSubstep, pinnedSubstep));

    /// Works out the bounds, `hasSolid` and `hasTrigger`.
    void measureShapes();
    [[nodiscard]] std::span<const Shape> shapes() const {
        return shapeCount > 1 ? std::span(severalShapes) : std::span(&onlyShape, shapeCount);
    }
};

}  // namespace alcove::physics
