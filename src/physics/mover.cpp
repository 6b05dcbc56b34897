// Sliding, stepping, landing and pushing.

#include "mover.hpp"

namespace alcove::physics {
namespace {

constexpr int mostDeflections = 6;  ///< In one level move.
constexpr int bisections = 16;
constexpr double mostHops = 256;
constexpr double faintestShove = 1e-6;
/// A normal with more height than this is that of a top or an underside, not of a side.
constexpr double mostlyUpright = 0.7;

template <class V>
V without(V motion, V normal) {
    return motion - normal * std::min(glm::dot(motion, normal), 0.0);
}

/// The last share from 0 to 1 at which `holds` does, given that it does at 0 and does not at 1.
template <class F>
double lastShareWhere(F holds) {
    double good = 0;
    double bad = 1;
    for (int step = 0; step < bisections; ++step) {
        const double middle = (good + bad) / 2;
        (holds(middle) ? good : bad) = middle;
    }
    return good;
}

const Shape& lowestSolid(const Body& body) {
    return *std::ranges::min_element(body.shapes(), {},
                                     [](const Shape& shape) { return std::pair(shape.isTrigger, shape.bottom()); });
}

/// The share of a push that `other` takes.
double yieldOf(const Body& other, const Body& pusher) {
    if (!other.isDynamic) return 0;
    const double both = double{other.lightness} + pusher.lightness;
    return both > 0 ? other.lightness / both : 0.5;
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
        // A rider does not hold its carrier back: it follows in its own turn.
        if (index == self || !canCollide(body, other) || (other.support == self && other.supportEntity == body.entity))
            continue;
        for (const Shape& own : body.shapes()) {
            for (const Shape& theirs : other.shapes()) {
                if (own.isTrigger || theirs.isTrigger) continue;
                const auto impact = sweep(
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
    const auto hops = static_cast<int>(std::min(glm::length(flat(move)) / (width / 2), mostHops)) + 1;
    DVec3 hop = move / static_cast<double>(hops);
    double spare = 0;
    for (int left = hops - 1; left >= 0; --left) {
        const auto noteSpare = [&](double shareOfHop) { spare = std::max(spare, (left + shareOfHop) / hops); };
        if (hop.y > 0) {
            const double made = moveVertically(body, hop.y);
            if (made < 1) {
                noteSpare(1 - made);
                hop.y = 0;
            }
        }
        const bool wasGrounded = body.isGrounded;
        const double unsupported = walk(body, flat(hop));
        if (wasGrounded && !body.isGrounded) noteSpare(unsupported);
        if (hop.y < 0 && !body.isGrounded) moveVertically(body, hop.y);
    }
    return spare;
}

double Mover::walk(Body& body, DVec2 move) {
    if (move == DVec2(0)) return 0;
    const DVec3 from = body.position;
    const bool wasGrounded = body.isGrounded;
    const bool wasOnMap = body.support == noBody;
    slide(body, move);
    if (!wasGrounded) return 0;

    const DVec2 gone = flat(body.position - from);
    const double step = lowestSolid(body).step + groundTolerance;
    if (findGround(body, step, glm::length(gone), true) || !wasOnMap || &body != driven_) return 0;
    // The moment of leaving the edge is found, so that the fall starts at the same place at any frame rate.
    terrain_.focus(body, -gone);
    return 1 - lastShareWhere([&](double share) {
               return terrain_.survey(body, raised(flat(from) + gone * share, from.y)).opening.low >= from.y - step;
           });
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
    const auto barrier = [&](const Terrain::Survey& there) -> std::optional<DVec2> {
        if (!body.opening.inMap) return std::nullopt;
        if (!there.opening.inMap) return -normalized(move);
        if (!there.opening.walkable && there.opening.low > body.position.y + skin / 100)
            return -normalized(DVec2(there.opening.slope));
        if (there.intrusion) {
            if (!intrusionBefore)
                intrusionBefore = surveyAt(0, body.position.y).intrusion.value_or(Gap<DVec2>{}).distance;
            if (there.intrusion->distance < *intrusionBefore - skin) return there.intrusion->normal;
        } else if (there.squeeze() > std::max(squeezeBefore, headTolerance)) {
            return -normalized(there.narrowing);
        }
        return std::nullopt;
    };
    if (const std::optional<DVec2> normal = barrier(survey)) {
        const auto heightAt = [&](double part) { return terrain_.pass(body, move * share * part).y; };
        const double part =
            lastShareWhere([&](double each) { return !barrier(surveyAt(share * each, heightAt(each))); });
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
    const double room =
        rise > 0 ? std::max(opening.high - body.position.y, 0.0) : std::min(opening.low - body.position.y, 0.0);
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

void Mover::survey(Body& body) {
    terrain_.focus(body);
    body.opening = terrain_.survey(body, body.position).opening;
    const DVec3 velocity = body.velocity;
    findGround(body, groundTolerance, 0, false);
    body.velocity = velocity;
}

void Mover::settle(Body& body) {
    const bool ridesFloor =
        body.isGrounded && body.support == noBody && !body.wasPlaced && body.velocity.y <= takeOffSpeed;
    terrain_.focus(body);
    const Terrain::Survey survey = terrain_.survey(body, body.position);
    const Opening& opening = body.opening = survey.opening;
    if (opening.inMap) {
        const double wanted = ridesFloor ? opening.low : std::max(body.position.y, opening.low);
        const double y = std::max(std::min(wanted, opening.high), survey.ownFloor);
        if (y < wanted) body.velocity.y = std::min(body.velocity.y, 0.0);
        // A shift of less than its floats can show would only keep the body awake.
        if (std::abs(y - body.position.y) > skin / 100) translate(body, {0, y - body.position.y, 0});
    }
    body.wasPlaced = false;
    if (survey.intrusion) leaveWalls(body);
    if (body.support == noBody) findGround(body, groundTolerance, 0, body.velocity.y <= 0);
}

void Mover::leaveWalls(Body& body) {
    for (int attempt = 0; attempt < mostDeflections; ++attempt) {
        terrain_.focus(body);
        const Terrain::Survey survey = terrain_.survey(body, body.position);
        body.opening = survey.opening;
        if (!survey.intrusion) return;
        // By a swept move, so that getting out of one wall never means going through another.
        slide(body, survey.intrusion->normal * (skin - survey.intrusion->distance));
    }
    body.isDisturbed = true;
}

void Mover::leaveBodies(Body& body) {
    std::vector<BodyIndex> around;
    simulation_.broadPhase_.find(Simulation::boxOf(body), around);
    for (const BodyIndex index : around) {
        Body& other = simulation_.bodies_[index];
        if (&other == &body || !canCollide(body, other)) continue;
        for (const Shape& own : body.shapes()) {
            for (const Shape& theirs : other.shapes()) {
                if (!own.isTrigger && !theirs.isTrigger) separate(body, own, other, theirs);
            }
        }
    }
}

void Mover::separate(Body& body, const Shape& own, Body& other, const Shape& theirs) {
    const auto gapAt = [&](DVec3 shift) { return gapBetween(own, theirs, body.position + shift - other.position); };
    // Straight up or straight across, never aslant, which on the ground would only press one of them into it.
    const auto wayOut = [&](DVec3 direction) {
        const DVec3 far = direction * (2.0 * glm::length(own.half + theirs.half + own.radius + theirs.radius));
        const auto back = sweep(-far, [&](DVec3 gone) { return gapAt(far + gone); });
        return back ? far * (1 - back->share) : DVec3(0);
    };
    const auto pushApart = [&](DVec3 direction) {
        const auto push = [&](Body& each, DVec3 move) {
            const DVec3 velocity = each.velocity;
            if (move.y > 0) each.isGrounded = false;
            travel(each, move);
            each.velocity = velocity;
        };
        // Each takes its share, and then whatever a wall kept the other from taking.
        const double yield = yieldOf(other, body);
        if (yield > 0) simulation_.wake(other);
        if (yield > 0) push(other, -wayOut(direction) * yield);
        push(body, wayOut(direction));
        if (yield > 0 && gapAt(DVec3(0)).distance < -slop) push(other, -wayOut(direction));
    };

    const Gap<DVec3> gap = gapAt(DVec3(0));
    if (gap.distance >= -slop) return;
    simulation_.notePassing(simulation_.collisions_, body, other);
    if (std::abs(gap.normal.y) > mostlyUpright) pushApart({0, gap.normal.y > 0 ? 1 : -1, 0});
    if (gapAt(DVec3(0)).distance >= -slop) return;
    const DVec2 across = flat(body.position + DVec3(own.center) - other.position - DVec3(theirs.center));
    const DVec2 sideways = flat(gap.normal) != DVec2(0) ? flat(gap.normal) : across != DVec2(0) ? across : DVec2(1, 0);
    pushApart(raised(normalized(sideways), 0.0));
}

}  // namespace alcove::physics
