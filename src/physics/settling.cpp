// Getting a body out of what it has been put in.

#include "mover.hpp"

namespace alcove::physics {

void Mover::settleAll() {
    // Floors have moved before the frame's time begins.
    period_ = {-1, 1};
    std::vector<BodyIndex> disturbed;
    for (const BodyIndex index : simulation_.awake_) {
        Body& body = simulation_.bodies_[index];
        body.stepped = 0;
        if (body.isDisturbed && body.isDynamic && body.hasSolid) disturbed.push_back(index);
    }
    const std::vector<Heap> heaps = takeOutHeaps(disturbed);
    // The foot of a stack goes first, and lifts the rest.
    std::ranges::stable_partition(disturbed,
                                  [&](BodyIndex index) { return simulation_.bodies_[index].support == noBody; });
    for (const BodyIndex index : disturbed) settle(simulation_.bodies_[index]);
    for (const Heap& heap : heaps) scatter(heap);
}

void Mover::probeGround(Body& body) {
    terrain_.focus(body);
    body.opening = terrain_.sample(body, body.position).opening;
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
    const Terrain::Sample sample = terrain_.sample(body, body.position);
    const Opening& opening = body.opening = sample.opening;
    if (opening.inMap) {
        const double wanted = ridesFloor ? opening.low : std::max(body.position.y, opening.low);
        const double y = std::max(std::min(wanted, opening.high), sample.ownFloor);
        if (y < wanted) body.velocity.y = std::min(body.velocity.y, 0.0);
        if (const Driven* driven = ridesFloor ? drivenOf(body) : nullptr) driven->headStart = y - body.position.y;
        // What the floor does for a rider, its support need not do again.
        body.supportPosition.y += std::max(y - body.position.y, 0.0);
        if (y > body.position.y && body.mayCarry) raiseLoad(takeUpLoad(body, y - body.position.y));
        // A shift of less than its floats can show would only keep the body awake.
        if (std::abs(y - body.position.y) > skin / 100) translate(body, {0, y - body.position.y, 0});
    }
    body.wasPlaced = false;
    if (sample.intrusion) leaveWalls(body);
    if (body.support == noBody) findGround(body, groundTolerance, 0, body.velocity.y <= 0);
}

void Mover::leaveWalls(Body& body) {
    for (int attempt = 0; attempt < mostDeflections; ++attempt) {
        terrain_.focus(body);
        const Terrain::Sample sample = terrain_.sample(body, body.position);
        body.opening = sample.opening;
        if (!sample.intrusion) return;
        // By a swept move, so that getting out of one wall never means going through another.
        slide(body, sample.intrusion->normal * (skin - sample.intrusion->distance));
    }
    body.isDisturbed = true;
}

void Mover::part(Turn& turn) {
    Body& body = *turn.body;
    // A stack that is pushed as a whole must not carry its riders the same way again.
    if (const Body* support = simulation_.supportOf(body); support && turnOf(*support))
        body.supportPosition += turnOf(*support)->move;
    displace(body, raised(*turn.stride, 0.0));
}

void Mover::displace(Body& body, DVec3 move) {
    const DVec3 velocity = body.velocity;
    if (move.y > 0) body.isGrounded = false;
    // Its crowd may have listed its contacts already.
    if (&body != alone_) body.isAlone = false;
    travel(body, move);
    body.velocity = velocity;
}

void Mover::leaveBodies(Body& body) {
    int separationsLeft = 4;  // The rest wait for the next frame.
    std::vector<BodyIndex> around;
    findNear(Simulation::boxOf(body), around);
    for (const BodyIndex index : around) {
        Body& other = simulation_.bodies_[index];
        // A rider is about to follow, and frees itself if it cannot.
        if (!canCollide(body, other) || standsOn(other, body) || gapOf(body, other).distance >= -slop) continue;
        forEachSolidPair(body, other,
                         [&](const Shape& own, const Shape& theirs) { separate(body, own, other, theirs); });
        if (--separationsLeft == 0) return;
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
        // Each takes its share, and then whatever a wall kept the other from taking.
        const double yield = yieldOf(other, body);
        if (yield > 0) simulation_.wake(other);
        if (yield > 0) displace(other, -wayOut(direction) * yield);
        displace(body, wayOut(direction));
        if (yield > 0 && gapAt(DVec3(0)).distance < -slop) displace(other, -wayOut(direction));
    };

    const Gap<DVec3> gap = gapAt(DVec3(0));
    if (gap.distance >= -slop) return;
    simulation_.noteCollision(body, other);
    if (std::abs(gap.normal.y) > mostlyUpright) pushApart({0, gap.normal.y > 0 ? 1 : -1, 0});
    if (gapAt(DVec3(0)).distance >= -slop) return;
    const DVec2 across = flat(body.position + DVec3(own.center) - other.position - DVec3(theirs.center));
    const DVec2 sideways = flat(gap.normal) != DVec2(0) ? flat(gap.normal) : across != DVec2(0) ? across : DVec2(1, 0);
    pushApart(raised(normalized(sideways), 0.0));
}

}  // namespace alcove::physics
