#include "vectors.hpp"

#include <alcove/script/bind.hpp>

#include <algorithm>

namespace alcove::script {
namespace {

template <class V>
V project(V v, V onto) {
    return onto == V(0) ? onto : onto * (glm::dot(v, onto) / lengthSquared(onto));
}

float angleBetween(DVec3 a, DVec3 b) {
    return a == DVec3(0) || b == DVec3(0)
               ? 0
               : static_cast<float>(atan2Degrees(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

DVec3 widened(Vec2 v) { return {v, 0}; }
DVec3 widened(Vec3 v) { return v; }
Vec2 fromAngle(double degrees) { return {cosDegrees(degrees), sinDegrees(degrees)}; }

template <class V>
void declareForAllSizes(Binder& math) {
    const std::string prefix = Stack<V>::name();
    math.function(prefix + "Add(a, b)", "The sum.", [](V a, V b) { return a + b; });
    math.function(prefix + "Sub(a, b)", "The difference.", [](V a, V b) { return a - b; });
    math.function(prefix + "Mul(a, b)", "The component-wise product.", [](V a, V b) { return a * b; });
    math.function(prefix + "Scale(v, factor)", "The vector times a number.",
                  [](V v, float factor) { return v * factor; });
    math.function(prefix + "Lerp(a, b, t)",
                  "Interpolates linearly from `a` (at `t` = 0) to `b` (at `t` = 1). `t` is not clamped.",
                  [](V a, V b, float t) { return t == 1 ? b : a + (b - a) * t; });
}

template <class V>
void declareForSpace(Binder& math) {
    const std::string prefix = Stack<V>::name();
    declareForAllSizes<V>(math);
    math.function(prefix + "Div(a, b)", "The component-wise quotient.", [](V a, V b) { return a / b; });
    math.function(prefix + "Min(a, b)", "The component-wise minimum.", [](V a, V b) { return glm::min(a, b); });
    math.function(prefix + "Max(a, b)", "The component-wise maximum.", [](V a, V b) { return glm::max(a, b); });
    math.function(prefix + "Negate(v)", "The opposite vector.", [](V v) { return -v; });
    math.function(prefix + "Length(v)", "Its length.", [](V v) { return glm::length(v); });
    math.function(prefix + "LengthSquared(v)", "The square of its length.", [](V v) { return lengthSquared(v); });
    math.function(prefix + "Normalize(v)", "The vector scaled to length 1. A zero vector stays zero.",
                  [](V v) { return normalized(v); });
    math.function(prefix + "Distance(a, b)", "The distance between two points.",
                  [](V a, V b) { return glm::distance(a, b); });
    math.function(prefix + "DistanceSquared(a, b)", "The square of the distance.",
                  [](V a, V b) { return lengthSquared(a - b); });
    math.function(prefix + "Dot(a, b)", "The dot product.", [](V a, V b) { return glm::dot(a, b); });
    math.function(prefix + "MoveTowards(current, target, maxDistance)",
                  "Moves `current` toward `target` by at most `maxDistance`, without overshooting.",
                  [](V current, V target, float maxDistance) { return moveTowards(current, target, maxDistance); });
    math.function(prefix + "Angle(a, b)",
                  "The angle between two vectors, in degrees from 0 to 180. It is 0 if either vector is zero.",
                  [](V a, V b) { return angleBetween(widened(a), widened(b)); });
    math.function(prefix + "Reflect(v, normal)",
                  "Reflects `v` off a surface with that normal. The normal should have length 1.",
                  [](V v, V normal) { return glm::reflect(v, normal); });
    math.function(prefix + "Project(v, onto)", "The projection of `v` onto `onto`. It is zero if `onto` is zero.",
                  [](V v, V onto) { return project(v, onto); });
    math.function(prefix + "ClampLength(v, max)", "`v`, shortened to the length `max` if it is longer than that.",
                  [](V v, float max) { return moveTowards(V(0), v, std::max(max, 0.0F)); });
}

}  // namespace

void declareVectorMath(Api& api) {
    Binder math(api, Scope::Kind::Table, "mathT");
    declareForSpace<Vec2>(math);
    math.function("Vector2Cross(a, b)", "`a.x * b.y - a.y * b.x`.", [](Vec2 a, Vec2 b) { return cross2(a, b); });
    math.function("Vector2SignedAngle(a, b)",
                  "The angle from `a` to `b`, in degrees. It is positive from +x toward +y.",
                  [](Vec2 a, Vec2 b) { return static_cast<float>(atan2Degrees(cross2(a, b), glm::dot(a, b))); });
    math.function("Vector2Rotate(v, degrees)", "Rotates `v`. A positive angle turns from +x toward +y.",
                  [](Vec2 v, double degrees) {
                      const Vec2 turn = fromAngle(degrees);
                      return v * turn.x + perpendicular(v) * turn.y;
                  });
    math.function("Vector2FromAngle(degrees)",
                  "The unit vector at this angle from +x. That is not the same as a yaw, which starts from +Z.",
                  [](double degrees) { return fromAngle(degrees); });
    math.function("Vector2ToAngle(v)", "The vector's angle from +x, in degrees.",
                  [](Vec2 v) { return static_cast<float>(atan2Degrees(v.y, v.x)); });
    math.function("Vector2Perpendicular(v)", "The perpendicular vector `(-y, x)`.",
                  [](Vec2 v) { return perpendicular(v); });

    declareForSpace<Vec3>(math);
    math.function("Vector3Cross(a, b)", "The cross product; X cross Y is Z.",
                  [](Vec3 a, Vec3 b) { return glm::cross(a, b); });
    math.function("Vector3ProjectOnPlane(v, normal)", "Projects `v` onto the plane that has this normal.",
                  [](Vec3 v, Vec3 normal) { return v - project(v, normal); });
    declareForAllSizes<Vec4>(math);

    math.function(
        "QuaternionFromEuler(x, y, z)",
        "The quaternion that rotates about the world's X, then Y, then Z axis, by angles in degrees. Y alone is a yaw.",
        [](float x, float y, float z) {
            return fromEuler({x, y, z});
        });
    math.function("QuaternionToEuler(rotation)", "The Euler angles of a quaternion, in degrees. Y is from -90 to 90.",
                  [](Quat rotation) { return toEuler(rotation); });
    math.function("QuaternionAngleAxis(axis, degrees)", "The quaternion for a right-handed rotation about an axis.",
                  [](Vec3 axis, float degrees) { return angleAxis(axis, degrees); });
    math.function("QuaternionMultiply(a, b)", "Combines two rotations. The result applies `b` first, and then `a`.",
                  [](Quat a, Quat b) { return combine(a, b); });
    math.function("QuaternionRotate(rotation, v)", "Rotates a vector by a quaternion.",
                  [](Quat rotation, Vec3 v) { return rotate(normalizedRotation(rotation), v); });
}

}  // namespace alcove::script
