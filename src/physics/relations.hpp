#pragma once

// Questions about one or two bodies that need nothing else.

#include "sweep.hpp"

#include <alcove/physics/simulation.hpp>

namespace alcove::physics {

// Defined here so that it is inlined: it is needed several times for every move.
[[gnu::always_inline]] inline Box Simulation::boxOf(const Body& body, DVec3 move) {
    // Twice the slop, so that rounding to floats cannot part boxes that touch.
    return {body.position + DVec3(body.boundsMin) + glm::min(move, 0.0) - 2 * slop,
            body.position + DVec3(body.boundsMax) + glm::max(move, 0.0) + 2 * slop};
}

using BodyPair = std::array<Body*, 2>;

/// Two of these never make a contact.
inline bool isOnlyStaticSolid(const Body& body) { return !body.isDynamic && !body.hasTrigger; }

/// Whether two bodies' solids block each other. A body's own do not.
inline bool canCollide(const Body& a, const Body& b) {
    return a.hasSolid && b.hasSolid && a.family != b.family && (a.isDynamic || b.isDynamic);
}

inline bool standsOn(const Body& rider, const Body& carrier) {
    return rider.support != noBody && rider.supportEntity == carrier.entity;
}

/// The share of a push that `other` takes.
inline double yieldOf(const Body& other, const Body& pusher) {
    if (!other.isDynamic) return 0;
    const double both = double{other.inverseMass} + pusher.inverseMass;
    return both > 0 ? other.inverseMass / both : 0.5;
}

inline Vec3 sizeOf(const Body& body) { return body.boundsMax - body.boundsMin; }
inline double widthOf(const Body& body) { return std::max(sizeOf(body).x, sizeOf(body).z); }

/// A way so short that the order of the moves within it hardly shows: half the body's width, or one unit.
inline double hopOf(const Body& body) { return std::max(std::min(sizeOf(body).x, sizeOf(body).z), 2.0F) / 2.0; }

template <class Visit>
void forEachSolidPair(const Body& a, const Body& b, Visit visit) {
    for (const Shape& ofA : a.shapes()) {
        for (const Shape& ofB : b.shapes()) {
            if (!ofA.isTrigger && !ofB.isTrigger) visit(ofA, ofB);
        }
    }
}

/// Between their nearest solids.
inline Gap<DVec3> gapOf(const Body& a, const Body& b) {
    Gap<DVec3> least{infinity, DVec3(0)};
    forEachSolidPair(a, b, [&](const Shape& ofA, const Shape& ofB) {
        const Gap<DVec3> gap = gapBetween(ofA, ofB, a.position - b.position);
        if (gap.distance < least.distance) least = gap;
    });
    return least;
}

/// Where a moving body meets another.
struct BodyHit {
    Impact<DVec3> impact;
    Body* other;
    const Shape* own;
    const Shape* theirs;
};

/// The first touch of their solids during a move of `body` relative to `other`.
inline std::optional<BodyHit> sweepPair(const Body& body, Body& other, DVec3 move) {
    std::optional<BodyHit> first;
    forEachSolidPair(body, other, [&](const Shape& own, const Shape& theirs) {
        const auto impact = sweepSolid(
            move, [&](DVec3 gone) { return gapBetween(own, theirs, body.position + gone - other.position); });
        if (impact && (!first || impact->share < first->impact.share)) first = BodyHit{*impact, &other, &own, &theirs};
    });
    return first;
}

inline double riseOnto(const Body& body, const BodyHit& hit) {
    return hit.other->position.y + hit.theirs->top() - (body.position.y + hit.own->bottom());
}

/// Whether a body walks up what it has met: a low box, or the gentle top of a round shape.
inline bool isStep(const Body& body, const BodyHit& hit) {
    const DVec3 normal = hit.impact.normal;
    if (!hit.theirs->isBox) return glm::length(flat(normal)) <= normal.y * hit.own->steepest;
    const double rise = riseOnto(body, hit);
    return rise >= -slop && rise <= hit.own->step + groundTolerance && body.position.y + rise <= body.opening.high;
}

}  // namespace alcove::physics
