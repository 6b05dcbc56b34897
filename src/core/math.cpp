#include <alcove/core/math.hpp>
#include <alcove/core/portable.hpp>

#include <algorithm>
#include <cmath>

namespace alcove {
namespace {

/// The sine of `degrees` plus some quarter turns. Reducing in degrees is exact, as reducing in radians is not.
double sineAfter(double degrees, int quarterTurns) {
    int quarters = 0;
    const double rest = std::remquo(degrees, 90.0, &quarters) * (pi / 180);
    const auto quadrant = static_cast<unsigned>(quarters + quarterTurns) % 4;
    const double value = quadrant % 2 == 0 ? portable::sin(rest) : portable::cos(rest);
    return quadrant < 2 ? value : 0 - value;
}

}  // namespace

double sinDegrees(double degrees) { return sineAfter(degrees, 0); }
double cosDegrees(double degrees) { return sineAfter(degrees, 1); }
double atan2Degrees(double y, double x) { return portable::atan2(y, x) * (180 / pi); }

Basis viewBasis(float yaw, float pitch) {
    const Vec3 forward(sinDegrees(yaw) * cosDegrees(pitch), sinDegrees(pitch), cosDegrees(yaw) * cosDegrees(pitch));
    const Vec3 right(-cosDegrees(yaw), 0, sinDegrees(yaw));
    return {forward, right, glm::cross(right, forward)};
}

Quat normalizedRotation(Quat rotation) {
    const double length = glm::length(glm::dvec4(rotation));
    return length > 0 ? Quat(glm::dvec4(rotation) / length) : noRotation;
}

Quat angleAxis(Vec3 axis, float degrees) {
    if (axis == Vec3(0)) return noRotation;
    return {normalized(axis) * static_cast<float>(sinDegrees(degrees / 2)), cosDegrees(degrees / 2)};
}

Quat combine(Quat second, Quat first) {
    const Vec3 a(second);
    const Vec3 b(first);
    return normalizedRotation({second.w * b + first.w * a + glm::cross(a, b), second.w * first.w - glm::dot(a, b)});
}

Quat fromEuler(Vec3 degrees) {
    return combine(angleAxis({0, 0, 1}, degrees.z),
                   combine(angleAxis({0, 1, 0}, degrees.y), angleAxis({1, 0, 0}, degrees.x)));
}

Vec3 toEuler(Quat rotation) {
    const glm::dvec4 q = glm::normalize(glm::dvec4(normalizedRotation(rotation)));
    const double sineY = std::clamp(2 * (q.w * q.y - q.z * q.x), -1.0, 1.0);
    // At a quarter turn about Y, X and Z turn about the same line; all of that goes to X.
    if (std::abs(sineY) > 1 - 1e-12) return {std::remainder(2 * atan2Degrees(q.x, q.w), 360.0), sineY * 90, 0};
    return {atan2Degrees(2 * (q.w * q.x + q.y * q.z), 1 - 2 * (q.x * q.x + q.y * q.y)),
            atan2Degrees(sineY, std::sqrt(1 - sineY * sineY)),
            atan2Degrees(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y * q.y + q.z * q.z))};
}

}  // namespace alcove
