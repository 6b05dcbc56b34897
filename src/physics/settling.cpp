// Following what a body stands on, and getting out of what it has been put in.

#include "mover.hpp"

namespace alcove::physics {

void Mover::ride(Body& body) {
    if (body.support == noBody) return;
    Body& support = simulation_.bodies_[body.support];
    if (support.entity == body.supportEntity) {
        if (support.isAwake) advance(support, seconds_);
        const DVec3 carried = support.position - std::exchange(body.supportPosition, support.position);
        if (carried == DVec3(0) && !support.hasChanged) return;
        const DVec3 velocity = body.velocity;
        const Body* ridingBefore = std::exchange(riding_, &body);
        moveVertically(body, std::max(carried.y, 0.0));
        slide(body, flat(carried));
        riding_ = ridingBefore;
        moveVertically(body, std::min(carried.y, 0.0));
        body.velocity = velocity;
    }
    findGround(body, groundTolerance, 0, true);
}

double Mover::roomForRiders(const Body& body, double rise, int depth) {
    if (depth == tallestStack) return rise;
    std::vector<BodyIndex> around;
    simulation_.broadPhase_.find(Simulation::boxOf(body), around);
    for (const BodyIndex index : around) {
        const Body& rider = simulation_.bodies_[index];
        if (!standsOn(rider, body)) continue;
        const double behind = body.position.y - rider.supportPosition.y;
        double room = std::min(rise + behind, rider.opening.high - rider.position.y);
        if (room > 0) {
            const Body* ridingBefore = std::exchange(riding_, &rider);
            if (const std::optional<Blow> blow = sweepBodies(rider, {0, room, 0})) room *= blow->impact.share;
            riding_ = ridingBefore;
            room = roomForRiders(rider, room, depth + 1);
        }
        if (room < rise + behind) rise = std::max(room - behind, 0.0);
    }
    return rise;
}

void Mover::survey(Body& body) {
    terrain_.focus(body);
    body.opening = terrain_.survey(body, body.position).opening;
    const DVec3 velocity = body.velocity;
    findGround(body, groundTolerance, 0, false);
    body.velocity = velocity;
    // One that starts on a floor rides it from the first frame.
    if (std::abs(body.position.y - body.opening.low) <= groundTolerance) body.wasPlaced = false;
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
        if (ridesFloor && &body == driven_) headStart_ = y - body.position.y;
        // What the floor does for a rider, its support need not do again.
        body.supportPosition.y += std::max(y - body.position.y, 0.0);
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
        // A rider is about to follow, and frees itself if it cannot.
        if (&other == &body || !canCollide(body, other) || standsOn(other, body)) continue;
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
