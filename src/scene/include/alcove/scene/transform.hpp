#pragma once

#include <alcove/scene/kind.hpp>

namespace alcove::scene {

struct Transform {
    static constexpr About about{.name = "Transform",
                                 .number = 0,
                                 .help = "Where an entity stands, which way it faces, and its size.",
                                 .single = true,
                                 .icon = "fit"};

    Vec3 position{0};
    Quat rotation = noRotation;
    Vec3 scale{32};
    float relativeHeight = 0;
    bool isDirty = false;

    static Fields fields() {
        using T = Transform;
        return {
            field("position", &T::position,
                  "The position of the entity's feet, in map units. Writing it teleports the entity.")
                .then<&T::markDirty>(),
            field("rotation", &T::rotation, "The rotation, as a quaternion. It is normalised when it is written.")
                .then<&T::normalizeRotation>(),
            field("scale", &T::scale,
                  "The entity's size, in map units. A sprite is x wide and z tall. A body with a sphere collider is at "
                  "least y tall.")
                .then<&T::markDirty>(),
            field("relativeHeight", &T::relativeHeight, "How far the feet of a body are above the floor."),
            field("isDirty", &T::isDirty, "Whether the entity was moved, rotated or resized in this frame.")
                .transient(),
        };
    }

    void markDirty() { isDirty = true; }
    void normalizeRotation() {
        rotation = normalizedRotation(rotation);
        markDirty();
    }
    void moveTo(Vec3 place) {
        position = place;
        markDirty();
    }
    /// Where a component's offset lies in the world.
    [[nodiscard]] Vec3 place(Vec3 offset) const { return position + rotate(rotation, offset); }
    [[nodiscard]] Vec3 forward() const { return rotate(rotation, {0, 0, 1}); }
};

}  // namespace alcove::scene
