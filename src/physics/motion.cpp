// Gravity, friction and steering. Each is integrated exactly, so a path does not depend on how time is cut up.

#include "mover.hpp"

namespace alcove::physics {
namespace {

/// Steering and sliding along an obstacle have no exact sum, so they are always done in slices of about this many
/// seconds, the frame time at the highest rate that is promised.
constexpr double sliceSeconds = 0.001;
constexpr double mostSlices = 17;

}  // namespace

Mover::Mover(Simulation& simulation, const map::Map& map, Trails& trails, double gravity, std::span<const Drive> drives)
    : simulation_(simulation),
      map_(map),
      trails_(trails),
      terrain_(map),
      active_(simulation.activeProxies_, simulation.bodies_),
      gravity_(gravity) {
    for (const Drive& drive : drives) {
        const BodyIndex body = simulation.bodyOf(drive.entity);
        if (body != noBody) driven_.push_back({&simulation.bodies_[body], &drive});
    }
}

DVec3 Mover::wishOf(const Body& body, double seconds) const {
    DVec3 velocity = body.velocity;
    const DVec2 along = steer(body, velocity, seconds);
    const bool flies = body.hasSolid ? !body.isGrounded || takesOff(body) : true;
    return raised(along, flies ? fall(body, velocity, seconds) : 0);
}

void Mover::advance(Body& body, Period period) {
    period_ = period;
    alone_ = &body;
    move(body);
    alone_ = nullptr;
}

void Mover::advance(std::span<Turn> turns, std::span<const std::uint32_t> order, Period period, Crowd& crowd) {
    period_ = period;
    turns_ = turns;
    crowd_ = crowd.isEmpty() ? nullptr : &crowd;
    for (const std::uint32_t slot : order) takeTurn(*turns[slot].body);
    turns_ = {};
    crowd_ = nullptr;
}

void Mover::takeTurn(Body& body) {
    // Carriers go first. A list holds those who wait, since a stack may be too tall for recursion.
    const std::size_t waitedBefore = waiting_.size();
    for (Body* each = &body; each; each = simulation_.supportOf(*each)) {
        Turn* turn = turnOf(*each);
        if (!turn || !std::exchange(turn->isDue, false)) break;
        waiting_.push_back(turn);
    }
    ++depth_;
    while (waiting_.size() > waitedBefore) {
        Turn& turn = *waiting_.back();
        waiting_.pop_back();
        period_.seconds > 0 ? move(*turn.body) : part(turn);
        turn.move = turn.body->position - turn.from;
        turn.isOver = true;
    }
    --depth_;
}

void Mover::move(Body& body) {
    body.lastSubstep = simulation_.substep_;
    if (body.lastWaypoint != noIndex) trails_.hold(body, period_.start);
    const double seconds = period_.seconds;
    if (!body.hasSolid) {
        drift(body, seconds);
    } else {
        ride(body);
        // One that has just come in from outside the map stays disturbed until the next frame has settled it.
        if (std::exchange(body.isDisturbed, body.wasPlaced)) leaveBodies(body);
        if (Turn* turn = turnOf(body)) turn->isOnCourse = true;
        const double slices =
            needsSlices(body, seconds) ? std::min(std::ceil(seconds / sliceSeconds * (1 - 1e-6)), mostSlices) : 1;
        for (int done = 0; done < slices; ++done) {
            const Period slice{period_.start + seconds / slices * done, seconds / slices};
            drivenOf(body) ? runDrive(body, slice) : fly(body, slice);
        }
        leaveCourse(body);
    }
    trails_.add(body, period_.end(), body.position);
}

bool Mover::needsSlices(const Body& body, double seconds) const {
    if (drivenOf(body)) return true;
    if (body.isGrounded || body.opening.walkable) return false;
    const double speed = glm::length(body.velocity) + std::abs(gravity_ * body.gravityScale) * seconds;
    return body.position.y - body.opening.low <= speed * seconds * (1 + glm::length(body.opening.slope));
}

void Mover::runDrive(Body& body, Period slice) {
    const Driven& driven = *drivenOf(body);
    double& jumpWait = simulation_.jumpWaitOf(driven.drive->driver);
    tryJump(body, *driven.drive);
    if (body.isGrounded) driven.headStart = 0;
    // Steering and jumping change on landing, so the slice is cut at that moment.
    const double untilLanding = timeToLand(body);
    if (untilLanding < slice.seconds) {
        fly(body, {slice.start, untilLanding});
        jumpWait -= untilLanding;
        slice = slice.after(untilLanding);
        tryJump(body, *driven.drive);
    }
    jumpWait -= slice.seconds;
    fly(body, slice);
}

/// A fall also halts for a moment on a lone steep slope, which must not let a player jump up it.
bool Mover::slipsFree(Body& body) {
    constexpr double trial = 0.1;
    const bool isOnFloor = body.position.y <= body.opening.low + groundTolerance;
    const DVec2 downhill = normalized(isOnFloor ? -DVec2(body.opening.slope) : flat(body.velocity));
    const DVec3 from = body.position;
    slide(body, downhill * trial);
    return glm::dot(flat(body.position - from), downhill) > trial * 0.9;
}

void Mover::tryJump(Body& body, const Drive& drive) {
    double& jumpWait = simulation_.jumpWaitOf(drive.driver);
    if (jumpWait < 0) return;
    if (!body.isGrounded && (!body.isWedged || slipsFree(body))) return;
    jumpWait = -1;
    body.velocity.y = drive.jumpSpeed;
    body.isGrounded = body.isGrounded && body.velocity.y <= takeOffSpeed;
    body.isWedged = false;
}

double Mover::timeToLand(const Body& body) const {
    const double pull = gravity_ * body.gravityScale;
    if (body.isGrounded || pull <= 0 || !body.opening.inMap || !body.opening.walkable) return infinity;
    const double drop = std::max(body.position.y - body.opening.low, 0.0) + skin;
    return (body.velocity.y + std::sqrt(body.velocity.y * body.velocity.y + 2 * pull * drop)) / pull;
}

DVec2 Mover::steer(const Body& body, DVec3& velocity, double seconds) const {
    const DVec2 from = flat(velocity);
    const Driven* driven = drivenOf(body);
    if (!driven && body.friction <= 0) return from * seconds;
    const DVec2 wish = driven ? driven->drive->wish : DVec2(0);
    const double distance = glm::distance(from, wish);
    if (distance == 0) return from * seconds;

    // Friction helps or hinders by how far the change runs against the motion.
    const DVec2 heading = (wish - from) / distance;
    double rate = body.friction;
    if (driven) {
        const double control = body.isGrounded ? 1 : driven->drive->airControl;
        rate = (control == 0 ? 0 : driven->drive->rate * control) -
               rate * (from == DVec2(0) ? 1 : glm::dot(heading, normalized(from)));
    }
    if (rate <= 0) return from * seconds;

    const double changing = std::min(distance / rate, seconds);
    const DVec2 to = changing < seconds ? wish : from + heading * std::min(rate * seconds, distance);
    velocity = raised(to, velocity.y);
    return (from + to) / 2.0 * changing + to * (seconds - changing);
}

double Mover::fall(const Body& body, DVec3& velocity, double seconds) const {
    const double from = velocity.y;
    if (body.opening.inMap) velocity.y -= gravity_ * body.gravityScale * seconds;
    return (from + velocity.y) / 2 * seconds;
}

bool Mover::takesOff(const Body& body) const {
    return body.velocity.y > takeOffSpeed || gravity_ * body.gravityScale < 0;
}

void Mover::fly(Body& body, Period slice) {
    const double seconds = slice.seconds;
    if (takesOff(body)) body.isGrounded = false;
    if (body.isGrounded) {
        body.velocity.y = 0;
    } else {
        body.support = noBody;
    }
    const DVec3 from = body.position;
    DVec2 along = steer(body, body.velocity, seconds);
    if (const Turn* turn = turnOf(body); turn && turn->stride) along = *turn->stride * (seconds / period_.seconds);
    DVec3 move = raised(along, body.isGrounded ? 0 : fall(body, body.velocity, seconds));
    if (const Driven* driven = move.y > 0 ? drivenOf(body) : nullptr) {
        const double undone = std::min(driven->headStart, move.y);
        move.y -= undone;
        driven->headStart -= undone;
    }
    // A rider has been carried for the whole period already, so only the end of its way has a true time.
    const bool isTimed = body.support == noBody;
    const double spare = coast(body, along) ? 0 : travel(body, move, isTimed ? std::optional(slice) : std::nullopt);
    if (spare > 0 && !body.isGrounded) moveVertically(body, fall(body, body.velocity, spare * seconds));
    if (isTimed) trails_.add(body, slice.end(), body.position);
    body.isWedged = !body.isGrounded && move.y < 0 && body.position.y >= from.y + move.y / 100;
}

void Mover::drift(Body& body, double seconds) {
    const std::optional<double> floor = body.isAirborne ? terrain_.floorUnder(body.position) : std::nullopt;
    body.isGrounded = body.isDisturbed = false;
    body.opening = {.low = floor.value_or(-infinity), .inMap = floor.has_value()};
    const DVec2 along = steer(body, body.velocity, seconds);
    DVec3 move = raised(along, fall(body, body.velocity, seconds));
    if (floor && body.position.y + move.y <= *floor) {
        const double drop = std::min(*floor - body.position.y, 0.0);
        const double share = drop < 0 ? drop / move.y : 0;
        translate(body, raised(along * share, drop));
        trails_.add(body, period_.start + seconds * share, body.position);
        move = raised(along * (1 - share), 0.0);
        body.velocity.y = 0;
        body.isAirborne = false;
    }
    translate(body, move);
}

}  // namespace alcove::physics
