// Sliding, stepping and landing.

#include "mover.hpp"

namespace alcove::physics {
namespace {

constexpr int mostHops = 4096;
constexpr double faintestMove = 1e-9;

const Shape& lowestSolid(const Body& body) {
    return *std::ranges::min_element(body.shapes(), {},
                                     [](const Shape& shape) { return std::pair(shape.isTrigger, shape.bottom()); });
}

/// Whether a body may go through the place where another stands, because the two are not there at the same moment.
bool slipsPast(const Turn& own, const Turn& other) {
    if (other.isDue) return false;
    // Bodies in a ring each wait for the next, so one of them has to rely on the plan.
    if (own.isSure) return !comeWithin(own, other, -slop);
    // In a jam, one that has yet to finish its move seldom can.
    const bool isKnown = other.isOver || glm::length(own.move - other.move) > hopOf(*own.body);
    return isKnown && !comeWithin(own, other, slop);
}

}  // namespace

void Mover::focusOn(const Bounds& bounds) {
    // At any height, because a stack lifts its riders without searching for them here.
    active_.focus({raised(bounds.min, -infinity), raised(bounds.max, infinity)});
    terrain_.lookOver(bounds);
}

void Mover::findNear(const Box& box, std::vector<BodyIndex>& found) {
    simulation_.staticProxies_.find(box, found);
    active_.find(box, found);
}

void Mover::translate(Body& body, DVec3 move) {
    if (move == DVec3(0)) return;
    constexpr double furthest = 1e30;  // Well inside what the Transform's floats hold.
    simulation_.noteChange(body);
    trails_.hold(body, period_.start);
    body.position = glm::clamp(body.position + move, -furthest, furthest);
    if (const Box box = Simulation::boxOf(body); !body.proxyBox.contains(box)) simulation_.placeProxy(body, box);
    if (crowd_ && !crowd_->follow(body)) noteStray(body);
}

void Mover::noteStray(const Body& body) {
    near_.clear();
    simulation_.activeProxies_.find(crowd_->around(Simulation::boxOf(body)), near_);
    for (const BodyIndex index : near_) crowd_->forgetNeighbors(simulation_.bodies_[index].slot);
}

template <class Blocks>
std::optional<BodyHit> Mover::sweepBodies(const Body& body, DVec3 move, Blocks blocks) {
    const Box swept = Simulation::boxOf(body, move);
    if (&body == alone_ && body.isAlone && body.proxyBox.contains(swept)) return std::nullopt;
    std::optional<BodyHit> first;
    near_.clear();
    findNear(swept, near_);
    for (const BodyIndex index : near_) {
        Body& other = simulation_.bodies_[index];
        // A rider is not in its carrier's way: it follows in its own turn.
        if (!canCollide(body, other) || standsOn(other, body) || other.isLoad) continue;
        if (&body == riding_ && standsOn(body, other)) continue;
        const std::optional<BodyHit> hit = sweepPair(body, other, move);
        if (hit && (!first || hit->impact.share < first->impact.share) && blocks(*hit)) first = hit;
    }
    return first;
}

std::optional<BodyHit> Mover::sweepBodies(const Body& body, DVec3 move) {
    return sweepBodies(body, move, [](const BodyHit&) { return true; });
}

std::optional<BodyHit> Mover::sweepAhead(Body& body, DVec3 move) {
    const Turn* turn = turnOf(body);
    if (!turn) return sweepBodies(body, move);
    bool passesAny = false;
    const auto blocks = [&](const BodyHit& hit) {
        const Turn* theirs = turnOf(*hit.other);
        if (!theirs) return true;
        // Those who are being parted must be free to leave each other by any side.
        if (period_.seconds == 0) return gapOf(body, *hit.other).distance >= -slop;
        const bool passes = turn->isOnCourse && slipsPast(*turn, *theirs);
        passesAny |= passes;
        return !passes;
    };
    for (;;) {
        const std::optional<BodyHit> hit = sweepBodies(body, move, blocks);
        const Turn* theirs = hit ? turnOf(*hit->other) : nullptr;
        // What is in the way may be about to move out of it. But one that is landed on or knocked up has to stay.
        if (theirs && theirs->isDue && depth_ < deepestTurn &&
            (move.y == 0 || move.y * theirs->move.y > 0 || !comeWithin(*turn, *theirs, slop))) {
            takeTurn(*hit->other);
            continue;
        }
        // A body that is stopped on the way must not stop inside one that it would have passed.
        return hit && passesAny ? sweepBodies(body, move) : hit;
    }
}

std::optional<Impact<DVec2>> Mover::obstacleAhead(const Body& body, DVec2 move) {
    if (move == DVec2(0)) return std::nullopt;
    terrain_.focus(body, move);
    std::optional<Impact<DVec2>> first = terrain_.pass(body, move).impact;
    near_.clear();
    simulation_.staticProxies_.find(Simulation::boxOf(body, raised(move, 0.0)), near_);
    for (const BodyIndex index : near_) {
        Body& other = simulation_.bodies_[index];
        const auto hit = canCollide(body, other) ? sweepPair(body, other, raised(move, 0.0)) : std::nullopt;
        if (hit && (!first || hit->impact.share < first->share) && !isStep(body, *hit))
            first = {hit->impact.share, normalized(flat(hit->impact.normal))};
    }
    return first;
}

bool Mover::surveyGround(const Body& body, DVec2 move, double reach, std::vector<Gap<DVec2>>& walls) {
    walls.clear();
    terrain_.focusAround(body, reach);
    terrain_.findBlocking(body, move, reach, walls);
    return terrain_.isFeatureless(body);
}

bool Mover::coast(Body& body, DVec2 move) {
    if (!body.isGrounded || body.position.y != body.opening.low) return false;
    if (crowd_ && crowd_->isInOpen(body.slot)) return shuffle(body, move);
    if (&body != alone_ || !body.isAlone || !body.proxyBox.contains(Simulation::boxOf(body, raised(move, 0.0))))
        return false;
    terrain_.focus(body, move);
    if (!terrain_.isFeatureless(body)) return false;
    translate(body, raised(move, 0.0));
    return true;
}

double Mover::travel(Body& body, DVec3 move, std::optional<Period> during) {
    if (move == DVec3(0)) return 0;
    // Level and upright motion take turns, in hops short enough that the path stays near the straight line.
    const double hops = std::floor(glm::length(flat(move)) / hopOf(body)) + 1;
    const auto noteBend = [&](double hopsGone, DVec3 position) {
        if (during) trails_.add(body, during->start + during->seconds * hopsGone / hops, position);
    };
    DVec3 hop = move / hops;
    DVec3 lastGone = hop;
    double spare = 0;
    for (int done = 0; done < std::min<double>(hops, mostHops); ++done) {
        const double length = done + 1 == mostHops ? hops - done : 1;
        const auto noteSpare = [&](double share) { spare = std::max(spare, 1 - (done + (1 - share) * length) / hops); };
        const DVec3 from = body.position;
        const DVec3 wanted = hop * length;
        double made = wanted.y > 0 ? moveVertically(body, wanted.y) : 1;
        if (made < 1) {
            noteSpare(1 - made);
            hop.y = 0;
        }
        const bool wasGrounded = body.isGrounded;
        const double unsupported = walk(body, flat(wanted));
        if (wasGrounded && !body.isGrounded) noteSpare(unsupported);
        if (wanted.y < 0 && !body.isGrounded) made = moveVertically(body, wanted.y);

        const DVec3 gone = body.position - from;
        if (done > 0 && lengthSquared(gone - lastGone) > skin * skin) noteBend(done, from);
        if (length > 1) {
            noteBend(done + length * std::min(glm::length(gone) / glm::length(wanted), 1.0), body.position);
        } else if (made < 1) {
            noteBend(done + made, from + raised(flat(gone) * made, gone.y));
        }
        if (lengthSquared(gone) < skin * skin) break;
        lastGone = gone;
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
        return terrain_.sample(body, body.position).opening.low >= from.y - step || sweepBodies(body, {0, -step, 0});
    });
    body.position = to;
    return 1 - supported;
}

bool Mover::makeWayFor(const Body& body, DVec2 move) {
    const double length = glm::length(move);
    while (crowd_->knowsWay(body.slot, length)) {
        crowd_->findBarriers(body.slot, length, barriers_);
        const auto isInTheWay = [&](const Crowd::Barrier& each) {
            return turns_[each.other].isDue && glm::dot(each.normal, move) > std::max(each.room, 0.0);
        };
        const auto due = std::ranges::find_if(barriers_, isInTheWay);
        if (due == barriers_.end() || depth_ >= deepestTurn) return true;
        takeTurn(*turns_[due->other].body);
    }
    return false;
}

bool Mover::shuffle(Body& body, DVec2 move) {
    if (move == DVec2(0)) return true;
    if (!makeWayFor(body, move)) return false;
    const bool isSure = turnOf(body)->isSure && turnOf(body)->isOnCourse;
    std::erase_if(barriers_, [&](const Crowd::Barrier& each) {
        // Those who are being parted must be free to leave each other by any side.
        if (period_.seconds == 0) return each.room < -slop;
        // Bodies in a ring each wait for the next, so one of them has to rely on the plan.
        return isSure && !turns_[each.other].isDue && !turns_[each.other].isOver;
    });
    for (Crowd::Barrier& each : barriers_) each.room = std::max(each.room + (isSure ? Crowd::tolerance : 0), 0.0);

    for (int deflection = 0; deflection < mostDeflections; ++deflection) {
        const DVec2 allowed = nearestAllowed(move, barriers_);
        // One that is stuck is left unchanged, which spares a jam much of its work.
        if (allowed != move && lengthSquared(allowed) <= skin * skin) break;
        if (crowd_->isInOpen(body.slot)) {
            translate(body, raised(allowed, 0.0));
            break;
        }
        const DVec3 from = body.position;
        const std::optional<Impact<DVec2>> wall = crossTerrain(body, allowed);
        if (!wall) break;
        body.velocity = raised(without(flat(body.velocity), wall->normal), body.velocity.y);
        const DVec2 gone = flat(body.position - from);
        move -= gone;
        for (Crowd::Barrier& each : barriers_) each.room = std::max(each.room - glm::dot(each.normal, gone), 0.0);
        barriers_.push_back({-wall->normal, 0});
    }
    return true;
}

void Mover::slide(Body& body, DVec2 move) {
    if (crowd_ && shuffle(body, move)) return;
    std::optional<DVec2> earlierNormal;
    std::optional<DVec2> earlierFixedNormal;
    for (int deflection = 0; deflection < mostDeflections && move != DVec2(0); ++deflection) {
        const std::optional<BodyHit> hit = sweepAhead(body, raised(move, 0.0));
        const double free = hit ? hit->impact.share : 1;
        const std::optional<Impact<DVec2>> wall = crossTerrain(body, move * free);
        if (!wall && !hit) return;
        leaveCourse(body);
        move *= 1 - free * (wall ? wall->share : 1);
        if (!wall) {
            simulation_.noteCollision(body, *hit->other);
            if (climb(body, *hit, move)) continue;
        }

        // Sliding off one thing into another ends in the corner.
        const DVec2 normal = wall ? wall->normal : normalized(flat(hit->impact.normal));
        move = without(move, normal);
        const auto leadsInto = [&](std::optional<DVec2> earlier) {
            return earlier && glm::dot(move, *earlier) < -1e-9 * glm::length(move);
        };
        const bool isCornered = leadsInto(earlierNormal) || leadsInto(earlierFixedNormal);
        if (wall || !hit->other->isDynamic) {
            const DVec2 velocity = without(flat(body.velocity), normal);
            const bool stops = leadsInto(earlierFixedNormal) && glm::dot(velocity, *earlierFixedNormal) < 0;
            body.velocity = raised(stops ? DVec2(0) : velocity, body.velocity.y);
            earlierFixedNormal = normal;
        }
        if (isCornered || lengthSquared(move) < faintestMove * faintestMove) return;
        earlierNormal = normal;
    }
}

std::optional<Impact<DVec2>> Mover::crossTerrain(Body& body, DVec2 move) {
    if (move == DVec2(0)) return std::nullopt;
    terrain_.focus(body, move);
    if (terrain_.isFeatureless(body)) {
        translate(body, raised(move, 0.0));
        return std::nullopt;
    }
    Terrain::Passage passage = terrain_.pass(body, move);
    const auto sampleAt = [&](double share, double y) {
        return terrain_.sample(body, raised(flat(body.position) + move * share, y), glm::length(move) * share);
    };
    double share = passage.impact ? passage.impact->share : 1;
    Terrain::Sample sample = sampleAt(share, passage.y);

    // Slopes can bar the way with no wall there: too steep to climb, or closing in.
    const double squeezeBefore = std::max(body.opening.low - body.opening.high, 0.0);
    std::optional<double> intrusionBefore;
    const auto barrier = [&](const Terrain::Sample& there, double shareGone, double y) -> std::optional<DVec2> {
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
                intrusionBefore = sampleAt(0, body.position.y).intrusion.value_or(Gap<DVec2>{}).distance;
            if (there.intrusion->distance < *intrusionBefore - skin) return there.intrusion->normal;
        } else if (there.squeeze() > std::max(squeezeBefore, headTolerance)) {
            return -normalized(there.narrowing);
        }
        return overhang(body, move * shareGone, std::max(y, there.opening.low), there.opening.slope);
    };
    if (const std::optional<DVec2> normal = barrier(sample, share, passage.y)) {
        const auto heightAt = [&](double part) { return terrain_.pass(body, move * share * part).y; };
        const double part = lastShareWhere([&](double each) {
            const double y = heightAt(each);
            return !barrier(sampleAt(share * each, y), share * each, y);
        });
        passage.y = part > 0 ? heightAt(part) : body.position.y;
        share *= part;
        sample = sampleAt(share, passage.y);
        passage.impact = {share, glm::dot(*normal, move) < 0 ? *normal : -normalized(move)};
    }

    // Coming in from outside the map is like being put there.
    if (sample.opening.inMap && !body.opening.inMap) body.wasPlaced = body.isDisturbed = true;
    body.opening = sample.opening;
    const double y = std::max(std::min(std::max(passage.y, sample.opening.low), sample.opening.high), sample.ownFloor);
    if (body.isGrounded) body.stepped += static_cast<float>(passage.y - body.position.y);
    const bool meetsFloor = !body.isGrounded && y > body.position.y && body.velocity.y <= 0;
    translate(body, raised(move * share, y - body.position.y));
    if (meetsFloor && y <= sample.opening.low) land(body, sample.opening.slope, sample.opening.walkable, nullptr);
    return passage.impact;
}

std::optional<DVec2> Mover::overhang(Body& body, DVec2 move, double y, DVec2 slope) {
    if (y <= body.position.y) return std::nullopt;
    const DVec3 from = std::exchange(body.position, body.position + raised(move, 0.0));
    const std::optional<BodyHit> hit = sweepBodies(body, {0, y - from.y, 0});
    body.position = from;
    // A loose body that is only brushed gets pushed aside afterwards.
    if (!hit || (hit->other->isDynamic && -hit->impact.normal.y < mostlyUpright)) return std::nullopt;
    return normalized(flat(hit->impact.normal) + slope * hit->impact.normal.y);
}

bool Mover::climb(Body& body, const BodyHit& hit, DVec2 rest) {
    if (!isStep(body, hit)) return false;
    const DVec3 normal = hit.impact.normal;
    const double rise = hit.theirs->isBox ? riseOnto(body, hit) : -glm::dot(rest, flat(normal)) / normal.y;
    if (body.position.y + rise > body.opening.high || sweepBodies(body, {0, rise + skin, 0})) return false;
    translate(body, {0, rise + skin, 0});
    if (body.isGrounded && hit.theirs->isBox) body.stepped += static_cast<float>(rise);
    return true;
}

double Mover::moveVertically(Body& body, double rise, int deflections) {
    if (rise == 0) return 1;
    const Opening& opening = body.opening;
    double room =
        rise > 0 ? std::max(opening.high - body.position.y, 0.0) : std::min(opening.low - body.position.y, 0.0);
    const bool isLaden = rise > 0 && body.mayCarry;
    if (isLaden) {
        const double wanted = std::min(room, rise);
        if (const double shared = takeUpLoad(body, wanted); shared < wanted) room = shared;
    }
    const bool meetsMap = std::abs(room) <= std::abs(rise);
    const double allowed = meetsMap ? room : rise;
    std::optional<BodyHit> hit;
    if (allowed != 0) hit = isLaden ? sweepBodies(body, {0, allowed, 0}) : sweepAhead(body, {0, allowed, 0});
    const double made = allowed * (hit ? hit->impact.share : 1);
    translate(body, {0, made, 0});
    if (isLaden) raiseLoad(made);

    if (hit) {
        leaveCourse(body);
        simulation_.noteCollision(body, *hit->other);
        const DVec3 normal = hit->impact.normal;
        if (rise < 0) {
            const DVec2 slope = -flat(normal) / normal.y;
            land(body, slope, glm::length(slope) <= hit->own->steepest * 1.001, hit->other);
        } else if (-normal.y < mostlyUpright && deflections < mostDeflections) {
            // The underside of a round shape steers it aside, at no cost in speed.
            const double rest = rise - made;
            slide(body, flat(normal) * (rest * -normal.y / lengthSquared(flat(normal))));
            return (made + rest * moveVertically(body, rest, deflections + 1)) / rise;
        } else {
            // It knocks what is above it upward, and both go on as one.
            Body& above = *hit->other;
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
        support->mayCarry = true;
    }
}

bool Mover::findGround(Body& body, double reach, double travelled, bool snap) {
    const Opening& opening = body.opening;
    // Going downhill, the ground drops away by its slope.
    const double slopeDrop =
        travelled == 0 ? 0 : std::max(glm::length(body.groundSlope), glm::length(opening.slope)) * travelled;
    const double toFloor = std::max(body.position.y - opening.low, 0.0);
    const double depth = std::min({toFloor, reach + slopeDrop, map::coordinateLimit});
    const std::optional<BodyHit> hit = depth > 0 ? sweepBodies(body, {0, -depth, 0}) : std::nullopt;
    const DVec2 slope = hit ? -flat(hit->impact.normal) / hit->impact.normal.y : DVec2(opening.slope);
    const bool holds = hit ? glm::length(slope) <= hit->own->steepest * 1.001 : depth == toFloor && opening.walkable;

    body.isGrounded = false;
    body.support = noBody;
    if (!holds || body.velocity.y > takeOffSpeed) return false;
    if (snap) {
        const double drop = depth * (hit ? hit->impact.share : 1);
        if (drop > slopeDrop + groundTolerance) body.stepped -= static_cast<float>(drop);
        if (drop > skin / 100) translate(body, {0, -drop, 0});
    }
    land(body, slope, true, hit ? hit->other : nullptr);
    return true;
}

}  // namespace alcove::physics
