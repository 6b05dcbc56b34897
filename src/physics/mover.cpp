// Sliding, stepping, landing and pushing.

#include "mover.hpp"

namespace alcove::physics {
namespace {

constexpr int mostHops = 4096;
constexpr double faintestShove = 1e-6;

template <class V>
V without(V motion, V normal) {
    return motion - normal * std::min(glm::dot(motion, normal), 0.0);
}

const Shape& lowestSolid(const Body& body) {
    return *std::ranges::min_element(body.shapes(), {},
                                     [](const Shape& shape) { return std::pair(shape.isTrigger, shape.bottom()); });
}

}  // namespace

void Mover::translate(Body& body, DVec3 move) {
    if (move == DVec3(0)) return;
    if (body.shapeCount > 0 && simulation_.triggerBodies_ > 0) {
        near_.clear();
        simulation_.broadPhase_.find(Simulation::boxOf(body, move), near_);
        for (const BodyIndex index : near_) {
            const Body& other = simulation_.bodies_[index];
            if (&other == &body || !(body.hasTrigger || other.hasTrigger)) continue;
            for (const Shape& own : body.shapes()) {
                for (const Shape& theirs : other.shapes()) {
                    const auto gapAt = [&](DVec3 gone) {
                        return gapBetween(own, theirs, body.position + gone - other.position);
                    };
                    if (canTrigger(map_, body, own, other, theirs) && sweep(move, gapAt))
                        simulation_.notePassing(simulation_.triggers_, body, other);
                }
            }
        }
    }
    constexpr double furthest = 1e30;  // Well inside what the Transform's floats hold.
    body.position = glm::clamp(body.position + move, -furthest, furthest);
    simulation_.noteChange(body);
    if (body.shapeCount > 0) simulation_.broadPhase_.place(simulation_.indexOf(body), Simulation::boxOf(body));
}

std::optional<Mover::Blow> Mover::sweepBodies(const Body& body, DVec3 move) {
    std::optional<Blow> first;
    near_.clear();
    simulation_.broadPhase_.find(Simulation::boxOf(body, move), near_);
    const BodyIndex self = simulation_.indexOf(body);
    for (const BodyIndex index : near_) {
        Body& other = simulation_.bodies_[index];
        // A rider is not in its carrier's way: it follows in its own turn.
        if (index == self || !canCollide(body, other) || standsOn(other, body)) continue;
        if (&body == riding_ && standsOn(body, other)) continue;
        for (const Shape& own : body.shapes()) {
            for (const Shape& theirs : other.shapes()) {
                if (own.isTrigger || theirs.isTrigger) continue;
                const auto impact = sweepSolid(
                    move, [&](DVec3 gone) { return gapBetween(own, theirs, body.position + gone - other.position); });
                if (impact && (!first || impact->share < first->impact.share))
                    first = Blow{*impact, &other, &own, &theirs};
            }
        }
    }
    return first;
}

double Mover::travel(Body& body, DVec3 move) {
    if (move == DVec3(0)) return 0;
    // Level and upright motion take turns, in hops short enough that the path stays near the straight line.
    const double width =
        std::max(std::min(body.boundsMax.x - body.boundsMin.x, body.boundsMax.z - body.boundsMin.z), 2.0F);
    const double hops = std::floor(glm::length(flat(move)) / (width / 2)) + 1;
    DVec3 hop = move / hops;
    double left = hops;
    double spare = 0;
    for (int done = 1; left > 0; ++done) {
        const double length = done == mostHops ? left : 1;
        left -= length;
        const auto noteSpare = [&](double share) { spare = std::max(spare, (left + share * length) / hops); };
        const DVec3 from = body.position;
        if (hop.y > 0) {
            const double made = moveVertically(body, hop.y * length);
            if (made < 1) {
                noteSpare(1 - made);
                hop.y = 0;
            }
        }
        const bool wasGrounded = body.isGrounded;
        const double unsupported = walk(body, flat(hop) * length);
        if (wasGrounded && !body.isGrounded) noteSpare(unsupported);
        if (hop.y < 0 && !body.isGrounded) moveVertically(body, hop.y * length);
        if (lengthSquared(body.position - from) < skin * skin) break;
    }
    return spare;
}

double Mover::walk(Body& body, DVec2 move) {
    if (move == DVec2(0)) return 0;
    const DVec3 from = body.position;
    const bool wasGrounded = body.isGrounded;
    slide(body, move);
    if (!wasGrounded) return 0;

    const DVec2 gone = flat(body.position - from);
    const double step = lowestSolid(body).step + groundTolerance;
    if (findGround(body, step, glm::length(gone), true)) return 0;
    // The moment of leaving the edge is found, so that the fall starts at the same place at any frame rate.
    terrain_.focus(body, -gone);
    const DVec3 to = body.position;
    const double supported = lastShareWhere([&](double share) {
        body.position = raised(flat(from) + gone * share, from.y);
        return terrain_.survey(body, body.position).opening.low >= from.y - step || sweepBodies(body, {0, -step, 0});
    });
    body.position = to;
    return 1 - supported;
}

void Mover::slide(Body& body, DVec2 move) {
    std::optional<DVec2> earlierNormal;
    const Body* shoved = nullptr;
    for (int deflection = 0; deflection < mostDeflections && move != DVec2(0); ++deflection) {
        std::optional<Blow> blow = sweepBodies(body, raised(move, 0.0));
        // What is in the way may be about to move out of it.
        if (blow && blow->other->isAwake && blow->other->isDynamic &&
            blow->other->lastSubstep != simulation_.substep_ && seconds_ > 0) {
            advance(*blow->other, seconds_);
            blow = sweepBodies(body, raised(move, 0.0));
        }
        const double free = blow ? blow->impact.share : 1;
        const std::optional<Impact<DVec2>> wall = crossTerrain(body, move * free);
        if (!wall && !blow) return;
        move *= 1 - free * (wall ? wall->share : 1);

        const DVec2 normal = wall ? wall->normal : normalized(flat(blow->impact.normal));
        DVec2 followed(0);
        if (!wall) {
            simulation_.notePassing(simulation_.collisions_, body, *blow->other);
            if (climb(body, *blow, move)) continue;
            if (std::exchange(shoved, blow->other) != blow->other)
                followed = shove(body, *blow->other, normal * glm::dot(move, normal));
        }
        const bool losesSpeed = wall || !blow->other->isDynamic;
        if (losesSpeed) body.velocity = raised(without(flat(body.velocity), normal), body.velocity.y);
        move = without(move, normal);
        // Sliding off one wall into another ends in the corner.
        if (earlierNormal && glm::dot(move, *earlierNormal) < -1e-9 * glm::length(move)) {
            move = DVec2(0);
            if (losesSpeed && glm::dot(flat(body.velocity), *earlierNormal) < 0)
                body.velocity = {0, body.velocity.y, 0};
        }
        move += followed;
        if (losesSpeed) earlierNormal = normal;
    }
}

std::optional<Impact<DVec2>> Mover::crossTerrain(Body& body, DVec2 move) {
    if (move == DVec2(0)) return std::nullopt;
    terrain_.focus(body, move);
    Terrain::Passage passage = terrain_.pass(body, move);
    const auto surveyAt = [&](double share, double y) {
        return terrain_.survey(body, raised(flat(body.position) + move * share, y), glm::length(move) * share);
    };
    double share = passage.impact ? passage.impact->share : 1;
    Terrain::Survey survey = surveyAt(share, passage.y);

    // Slopes can bar the way with no wall there: too steep to climb, or closing in.
    const double squeezeBefore = std::max(body.opening.low - body.opening.high, 0.0);
    std::optional<double> intrusionBefore;
    const auto barrier = [&](const Terrain::Survey& there, double shareGone, double y) -> std::optional<DVec2> {
        if (!body.opening.inMap) return std::nullopt;
        if (!there.opening.inMap) return -normalized(move);
        if (!there.opening.walkable) {
            // One that walks up to the foot of such a slope stays on the ground before it.
            const DVec2 uphill = normalized(DVec2(there.opening.slope));
            const bool walksUp = body.isGrounded && glm::dot(uphill, normalized(move)) > 1e-6;
            if (there.opening.low > body.position.y + (walksUp ? -groundTolerance : skin / 100)) return -uphill;
        }
        if (there.intrusion) {
            // On the way out from under a crusher, that becomes a wall which the body is still in.
            const bool escapes = squeezeBefore > headTolerance && there.squeeze() <= headTolerance &&
                                 glm::dot(there.intrusion->normal, move) > 0;
            if (escapes) return std::nullopt;
            if (!intrusionBefore)
                intrusionBefore = surveyAt(0, body.position.y).intrusion.value_or(Gap<DVec2>{}).distance;
            if (there.intrusion->distance < *intrusionBefore - skin) return there.intrusion->normal;
        } else if (there.squeeze() > std::max(squeezeBefore, headTolerance)) {
            return -normalized(there.narrowing);
        }
        return overhang(body, move * shareGone, std::max(y, there.opening.low), there.opening.slope);
    };
    if (const std::optional<DVec2> normal = barrier(survey, share, passage.y)) {
        const auto heightAt = [&](double part) { return terrain_.pass(body, move * share * part).y; };
        const double part = lastShareWhere([&](double each) {
            const double y = heightAt(each);
            return !barrier(surveyAt(share * each, y), share * each, y);
        });
        passage.y = part > 0 ? heightAt(part) : body.position.y;
        share *= part;
        survey = surveyAt(share, passage.y);
        passage.impact = {share, glm::dot(*normal, move) < 0 ? *normal : -normalized(move)};
    }

    // Coming in from outside the map is like being put there.
    if (survey.opening.inMap && !body.opening.inMap) body.wasPlaced = body.isDisturbed = true;
    body.opening = survey.opening;
    const double y = std::max(std::min(std::max(passage.y, survey.opening.low), survey.opening.high), survey.ownFloor);
    if (body.isGrounded) body.stepped += static_cast<float>(passage.y - body.position.y);
    const bool meetsFloor = !body.isGrounded && y > body.position.y && body.velocity.y <= 0;
    translate(body, raised(move * share, y - body.position.y));
    if (meetsFloor && y <= survey.opening.low) land(body, survey.opening.slope, survey.opening.walkable, nullptr);
    return passage.impact;
}

std::optional<DVec2> Mover::overhang(Body& body, DVec2 move, double y, DVec2 slope) {
    if (y <= body.position.y) return std::nullopt;
    const DVec3 from = std::exchange(body.position, body.position + raised(move, 0.0));
    const std::optional<Blow> blow = sweepBodies(body, {0, y - from.y, 0});
    body.position = from;
    // A loose body that is only brushed gets pushed aside afterwards.
    if (!blow || (blow->other->isDynamic && -blow->impact.normal.y < mostlyUpright)) return std::nullopt;
    return normalized(flat(blow->impact.normal) + slope * blow->impact.normal.y);
}

bool Mover::climb(Body& body, const Blow& blow, DVec2 rest) {
    const DVec3 normal = blow.impact.normal;
    double rise = 0;
    if (blow.theirs->isBox) {
        rise = blow.other->position.y + blow.theirs->top() - (body.position.y + blow.own->bottom());
        if (rise > blow.own->step + groundTolerance || rise < -slop) return false;
    } else {
        if (glm::length(flat(normal)) > normal.y * blow.own->steepest) return false;
        rise = -glm::dot(rest, flat(normal)) / normal.y;
    }
    if (body.position.y + rise > body.opening.high || sweepBodies(body, {0, rise + skin, 0})) return false;
    translate(body, {0, rise + skin, 0});
    if (body.isGrounded && blow.theirs->isBox) body.stepped += static_cast<float>(rise);
    return true;
}

DVec2 Mover::shove(Body& body, Body& other, DVec2 push) {
    const DVec2 taken = push * yieldOf(other, body);
    if (lengthSquared(taken) < faintestShove * faintestShove || shovesLeft_ <= 0) return DVec2(0);
    --shovesLeft_;
    simulation_.wake(other);
    const DVec3 from = other.position;
    travel(other, raised(taken, 0.0));
    const DVec2 direction = normalized(push);
    return direction * std::max(glm::dot(flat(other.position - from), direction), 0.0);
}

double Mover::moveVertically(Body& body, double rise, int deflections) {
    if (rise == 0) return 1;
    const Opening& opening = body.opening;
    double room =
        rise > 0 ? std::max(opening.high - body.position.y, 0.0) : std::min(opening.low - body.position.y, 0.0);
    if (rise > 0) {
        const double wanted = std::min(room, rise);
        if (const double shared = roomForRiders(body, wanted); shared < wanted) room = shared;
    }
    const bool meetsMap = std::abs(room) <= std::abs(rise);
    const double allowed = meetsMap ? room : rise;
    const std::optional<Blow> blow = allowed == 0 ? std::nullopt : sweepBodies(body, {0, allowed, 0});
    const double made = allowed * (blow ? blow->impact.share : 1);
    translate(body, {0, made, 0});

    if (blow) {
        simulation_.notePassing(simulation_.collisions_, body, *blow->other);
        const DVec3 normal = blow->impact.normal;
        if (rise < 0) {
            const DVec2 slope = -flat(normal) / normal.y;
            land(body, slope, glm::length(slope) <= blow->own->steepest * 1.001, blow->other);
        } else if (-normal.y < mostlyUpright && deflections < mostDeflections) {
            // The underside of a round shape steers it aside, at no cost in speed.
            const double rest = rise - made;
            slide(body, flat(normal) * (rest * -normal.y / lengthSquared(flat(normal))));
            return (made + rest * moveVertically(body, rest, deflections + 1)) / rise;
        } else {
            // It knocks what is above it upward, and both go on as one.
            Body& above = *blow->other;
            const double yield = yieldOf(above, body);
            const double closing = std::max(body.velocity.y - (above.isDynamic ? above.velocity.y : 0), 0.0);
            body.velocity.y -= closing * (1 - yield);
            above.velocity.y += closing * yield;
            if (above.isDynamic) simulation_.wake(above);
        }
    } else if (meetsMap && rise < 0) {
        land(body, opening.slope, opening.walkable, nullptr);
    } else if (meetsMap) {
        body.velocity.y = std::min(body.velocity.y, 0.0);
    }
    return made / rise;
}

void Mover::land(Body& body, DVec2 slope, bool walkable, Body* support) {
    if (!walkable) {
        body.velocity = without(body.velocity, normalized(raised(-slope, 1.0)));
        return;
    }
    body.isGrounded = true;
    body.velocity.y = 0;
    body.groundSlope = slope;
    body.support = support ? simulation_.indexOf(*support) : noBody;
    if (support) {
        body.supportEntity = support->entity;
        body.supportPosition = support->position;
    }
}

bool Mover::findGround(Body& body, double reach, double travelled, bool snap) {
    const Opening& opening = body.opening;
    // Going downhill, the ground drops away by its slope.
    const double slopeDrop =
        travelled == 0 ? 0 : std::max(glm::length(body.groundSlope), glm::length(opening.slope)) * travelled;
    const double toFloor = std::max(body.position.y - opening.low, 0.0);
    const double depth = std::min({toFloor, reach + slopeDrop, map::coordinateLimit});
    const std::optional<Blow> blow = depth > 0 ? sweepBodies(body, {0, -depth, 0}) : std::nullopt;
    const DVec2 slope = blow ? -flat(blow->impact.normal) / blow->impact.normal.y : DVec2(opening.slope);
    const bool holds = blow ? glm::length(slope) <= blow->own->steepest * 1.001 : depth == toFloor && opening.walkable;

    body.isGrounded = false;
    body.support = noBody;
    if (!holds || body.velocity.y > takeOffSpeed) return false;
    if (snap) {
        const double drop = depth * (blow ? blow->impact.share : 1);
        if (drop > slopeDrop + groundTolerance) body.stepped -= static_cast<float>(drop);
        if (drop > skin / 100) translate(body, {0, -drop, 0});
    }
    land(body, slope, true, blow ? blow->other : nullptr);
    return true;
}

}  // namespace alcove::physics
