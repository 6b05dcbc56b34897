// What Transform, Rigidbody, PlayerController and Camera offer beyond their fields.

#include "declare.hpp"

#include <alcove/game/view.hpp>

namespace alcove::game {
namespace {

using scene::Camera;
using scene::PlayerController;
using scene::Rigidbody;
using scene::Transform;

/// From a Transform to a point or an entity.
Vec3 offsetTo(const Ref<Transform>& self, Any target) {
    if (const Vec3* point = script::as<Vec3>(target.lua, target.index)) return *point - self->position;
    const auto* other = script::as<KnownEntity>(target.lua, target.index);
    if (!other) script::throwExpected(target.lua, target.index, "Vector3 or Entity");
    if (!other->entity.has<Transform>()) throw ScriptError("Entity has no Transform");
    return other->entity.read<Transform>().position - self->position;
}

void look(const Ref<Transform>& self, Vec3 direction, bool yawOnly) {
    constexpr double shortest = 1e-6;
    const double level = glm::length(DVec2(flat(direction)));
    if ((yawOnly ? level : glm::length(DVec3(direction))) <= shortest) return;
    const double yaw = level <= shortest ? 0 : atan2Degrees(direction.x, direction.z);
    self.edit([&](Transform& transform) {
        transform.rotation = fromEuler({yawOnly ? 0 : -atan2Degrees(direction.y, level), yaw, 0});
        transform.markDirty();
    });
}

/// A sum that has overflowed is as bad as an infinite argument.
Vec3 finiteSum(Vec3 a, Vec3 b) {
    if (!areFinite(a + b)) script::throwNotFinite(2);
    return a + b;
}

void declareTransform(script::Api& api) {
    using Self = Ref<Transform>;
    Binder type = classFor<Transform>(api);
    type.property("forward", "The direction in which the entity faces: its local +Z axis, in world space.",
                  [](Self self) { return self->forward(); });
    type.property("right", "The direction to the entity's right: its local -X axis, in world space.", [](Self self) {
        return rotate(self->rotation, {-1, 0, 0});
    });
    type.property("up", "The entity's up direction: its local +Y axis, in world space.", [](Self self) {
        return rotate(self->rotation, {0, 1, 0});
    });
    type.property(
        "sectorIndex",
        "The index of the entity's sector in the level's list of sectors, counted from 0. It is -1 outside the map.",
        [](Self self) {
            const map::SectorIndex sector = self.find() ? self.entity.read<scene::Identity>().sector : map::noSector;
            return sector == map::noSector ? -1 : lua_Integer{sector};
        });
    type.function("AddPosition(offset)", "Adds an offset to the position, in world space. Walls do not stop the move.",
                  [](Self self, Vec3 offset) {
                      const Vec3 place = finiteSum(self->position, offset);
                      self.edit([&](Transform& transform) { transform.moveTo(place); });
                  });
    type.function("LookDirection(direction, yawOnly)",
                  "Turns the entity to face a direction. It stays upright unless `yawOnly` is false.",
                  [](Self self, Finite<Vec3> direction, std::optional<bool> yawOnly) {
                      look(self, direction, yawOnly.value_or(true));
                  });
    type.function("LookAt(point, yawOnly)",
                  "Turns the entity to face a point. It stays upright unless `yawOnly` is false.",
                  [](Self self, Finite<Vec3> point, std::optional<bool> yawOnly) {
                      look(self, finiteSum(point, -self->position), yawOnly.value_or(true));
                  });
    type.function("DistanceTo(target: Vector3|Entity)", "The distance to a point or an entity.",
                  [](Self self, Any target) { return glm::length(offsetTo(self, target)); });
    type.function("DistanceTo2D(target: Vector3|Entity)",
                  "The horizontal distance to a point or an entity, ignoring height.",
                  [](Self self, Any target) { return glm::length(flat(offsetTo(self, target))); });
    type.function("DirectionTo(target: Vector3|Entity)",
                  "The unit vector toward a point or an entity. It is zero if both are at the same position.",
                  [](Self self, Any target) { return normalized(offsetTo(self, target)); });
    type.function("DirectionTo2D(target: Vector3|Entity)",
                  "The horizontal unit vector toward a point or an entity, ignoring height.",
                  [](Self self, Any target) { return raised(normalized(flat(offsetTo(self, target))), 0.0F); });
}

void accelerate(const Ref<Rigidbody>& self, Vec3 change) {
    const Vec3 velocity = finiteSum(self->velocity, change);
    self.edit([&](Rigidbody& body) { body.velocity = velocity; });
}

void declareRigidbody(script::Api& api) {
    using Self = Ref<Rigidbody>;
    Binder type = classFor<Rigidbody>(api);
    type.function("AddVelocity(change)", "Adds to its velocity.",
                  [](Self self, Vec3 change) { accelerate(self, change); });
    type.function("AddImpulse(impulse)", "Adds the impulse, divided by the body's mass, to its velocity.",
                  [](Self self, Vec3 impulse) { accelerate(self, impulse / self->usableMass()); });
    type.function("Stop()", "Sets its velocity to zero.",
                  [](Self self) { self.edit([](Rigidbody& body) { body.velocity = Vec3(0); }); });
}

void declareController(script::Api& api) {
    using Self = Ref<PlayerController>;
    Binder type = classFor<PlayerController>(api);
    type.property("velocity", "The velocity of the entity's Rigidbody, in units per second.", [](Self self) {
        return self.find() && self.entity.has<Rigidbody>() ? self.entity.read<Rigidbody>().velocity : Vec3(0);
    });
    type.property("currentEyeHeight",
                  "The height of the eye above the feet as it is drawn, including step smoothing. It is 0 while the "
                  "controller is not active.",
                  [](Self self) {
                      return self->isActive ? self->eyeHeight +
                                                  (self.entity.has<Camera>() ? self.entity.read<Camera>().stepLag : 0)
                                            : 0;
                  });
}

View viewOf(Game& game, const Ref<Camera>& self) {
    return self.find() ? game::viewOf(*self.entity.world(), self.entity, *self)
                       : game::viewOf(game.stage.world, {}, *self);
}

void declareCamera(script::Api& api) {
    using Self = Ref<Camera>;
    Binder type = classFor<Camera>(api);
    type.property("forward", "The unit vector along which the camera looks.",
                  [](Self self) { return viewBasis(self->yaw, self->pitch).forward; });
    type.property("target", "The point one unit ahead of the eye.", [](Game& game, Self self) {
        const View view = viewOf(game, self);
        return view.eye + view.axes.forward;
    });
    type.function("GetEyePosition()",
                  "The camera's position in the world. That is the entity's position, plus `eyeHeight` if the entity "
                  "has the active PlayerController.",
                  [](Game& game, Self self) { return viewOf(game, self).eye; });
    type.function("Raycast(length, requireCollider, rayType): RayHit?",
                  "Casts a ray along the view, as `Game.Raycast` does, ignoring the camera's own entity. By default "
                  "`length` is `farPlane` and `requireCollider` is false.",
                  [](Game& game, lua_State* lua, Self self, std::optional<double> length,
                     std::optional<bool> requireCollider, std::optional<RayType> rayType) {
                      const View view = viewOf(game, self);
                      if (!self.find()) return pushRaycast(lua, view.eye, Vec3(0), 0, 0, false);
                      return pushRaycast(lua, view.eye, view.axes.forward, length.value_or(self->farPlane),
                                         known(self.entity).id, requireCollider.value_or(false), rayType);
                  });
    type.function("WorldToScreen(point)",
                  "The screen position of a point in the world, from (0, 0) at the top left to (1, 1) at the bottom "
                  "right. It is nil if the point is not in front of the camera.",
                  [](Game& game, Self self, Vec3 point) {
                      return self.find() ? viewOf(game, self).toScreen(point) : std::nullopt;
                  });
    type.function("ScreenToRay(x, y)",
                  "Returns the origin and the direction of the ray through a screen position. `x` and `y` run from 0 "
                  "to 1, from the top left.",
                  [](Game& game, Self self, float x, float y) {
                      const View view = viewOf(game, self);
                      return std::pair(view.eye, view.directionThrough({x, y}));
                  });
}

}  // namespace

void declareBodies(script::Api& api) {
    declareTransform(api);
    declareRigidbody(api);
    declareController(api);
    declareCamera(api);
}

}  // namespace alcove::game
