#pragma once

#include <alcove/ecs/id.hpp>
#include <alcove/physics/shape.hpp>

namespace alcove::physics {

using BodyIndex = std::uint32_t;
inline constexpr BodyIndex noBody = ~BodyIndex{0};

/// The heights that a body's position may have at one place on the map.
struct Opening {
    double low = -infinity;
    double high = infinity;
    Vec2 slope{0};         ///< Of the floor that sets `low`.
    bool walkable = true;  ///< Whether that floor can be stood on.
    bool inMap = false;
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
    float lightness = 0;  ///< 1 over the mass.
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

    Vec2 groundSlope{0};
    BodyIndex support = noBody;  ///< The body that it stands on, and where that was.
    ecs::EntityId supportEntity;
    DVec3 supportPosition{0};
    std::uint32_t lastSubstep = 0;
    float stepped = 0;  ///< The height that steps have added in this frame.

    // Nearly every body has one shape, which then costs no trip to the heap.
    std::uint32_t shapeCount = 0;
    Shape onlyShape;
    std::vector<Shape> severalShapes;

    [[nodiscard]] std::span<const Shape> shapes() const {
        return shapeCount > 1 ? std::span(severalShapes) : std::span(&onlyShape, shapeCount);
    }
};

}  // namespace alcove::physics
