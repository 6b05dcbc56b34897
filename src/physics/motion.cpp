// Gravity, friction and steering. Each is integrated exactly, so a path does not depend on how time is cut up.

#include "mover.hpp"

namespace alcove::physics {
namespace {

constexpr int mostShoves = 12;  ///< In one body's turn, which bounds the work in a crowd.
constexpr int deepestTurn = 64;
/// A support that jumps further than this in one step has been teleported, and leaves its rider behind.
constexpr double longestRide = 64;

}  // namespace

Mover::Mover(Simulation& simulation, const map::Map& map, double gravity, const Drive* drive)
    : simulation_(simulation), map_(map), terrain_(map), gravity_(gravity), drive_(drive) {
    const BodyIndex driven = drive ? simulation.bodyOf(drive->entity) : noBody;
    if (driven != noBody) driven_ = &simulation.bodies_[driven];
}

void Mover::advance(Body& body, double seconds) {
    if (body.lastSubstep == simulation_.substep_ || !body.isDynamic || depth_ == deepestTurn) return;
    body.lastSubstep = simulation_.substep_;
    seconds_ = seconds;
    const int shovesBefore = std::exchange(shovesLeft_, mostShoves);
    ++depth_;
    if (!body.hasSolid) {
        drift(body, seconds);
    } else {
        ride(body);
        if (std::exchange(body.isDisturbed, false)) leaveBodies(body);
        if (&body == driven_) {
            // Steering and jumping change on landing, so the step is cut at that moment.
            tryJump(body);
            const double untilLanding = timeToLand(body);
            if (untilLanding < seconds) {
                fly(body, untilLanding);
                simulation_.jumpWait_ -= untilLanding;
                seconds -= untilLanding;
                tryJump(body);
            }
            simulation_.jumpWait_ -= seconds;
        }
        fly(body, seconds);
    }
    --depth_;
    shovesLeft_ = shovesBefore;
}

void Mover::ride(Body& body) {
    if (body.support == noBody) return;
    Body& support = simulation_.bodies_[body.support];
    if (support.entity == body.supportEntity) {
        if (support.isAwake) advance(support, seconds_);
        const DVec3 carried = support.position - std::exchange(body.supportPosition, support.position);
        if (carried == DVec3(0) && !support.hasChanged) return;
        if (glm::length(carried) <= longestRide) {
            const DVec3 velocity = body.velocity;
            moveVertically(body, std::max(carried.y, 0.0));
            slide(body, flat(carried));
            moveVertically(body, std::min(carried.y, 0.0));
            body.velocity = velocity;
        }
    }
    findGround(body, groundTolerance, 0, true);
}

void Mover::tryJump(Body& body) {
    if (simulation_.jumpWait_ < 0 || !(body.isGrounded || body.isWedged)) return;
    simulation_.jumpWait_ = -1;
    body.velocity.y = drive_->jumpSpeed;
    body.isGrounded = body.isGrounded && body.velocity.y <= takeOffSpeed;
    body.isWedged = false;
}

double Mover::timeToLand(const Body& body) const {
    const double pull = gravity_ * body.gravityScale;
    if (body.isGrounded || pull <= 0 || !body.opening.inMap || !body.opening.walkable) return infinity;
    const double drop = std::max(body.position.y - body.opening.low, 0.0) + skin;
    return (body.velocity.y + std::sqrt(body.velocity.y * body.velocity.y + 2 * pull * drop)) / pull;
}

DVec2 Mover::steer(Body& body, double seconds) const {
    const DVec2 from = flat(body.velocity);
    const DVec2 wish = &body == driven_ ? drive_->wish : DVec2(0);
    const double distance = glm::distance(from, wish);
    if (distance == 0) return from * seconds;

    // Friction helps or hinders by how far the change runs against the motion.
    const DVec2 heading = (wish - from) / distance;
    double rate = body.friction;
    if (&body == driven_) {
        const double control = body.isGrounded ? 1 : drive_->airControl;
        rate = (control == 0 ? 0 : drive_->rate * control) -
               rate * (from == DVec2(0) ? 1 : glm::dot(heading, normalized(from)));
    }
    if (rate <= 0) return from * seconds;

    const double changing = std::min(distance / rate, seconds);
    const DVec2 to = changing < seconds ? wish : from + heading * std::min(rate * seconds, distance);
    body.velocity = raised(to, body.velocity.y);
    return (from + to) / 2.0 * changing + to * (seconds - changing);
}

double Mover::fall(Body& body, double seconds) const {
    const double from = body.velocity.y;
    if (body.opening.inMap) body.velocity.y -= gravity_ * body.gravityScale * seconds;
    return (from + body.velocity.y) / 2 * seconds;
}

void Mover::fly(Body& body, double seconds) {
    if (body.velocity.y > takeOffSpeed || gravity_ * body.gravityScale < 0) body.isGrounded = false;
    if (body.isGrounded) {
        body.velocity.y = 0;
    } else {
        body.support = noBody;
    }
    const DVec3 from = body.position;
    const DVec2 along = steer(body, seconds);
    const DVec3 move = raised(along, body.isGrounded ? 0 : fall(body, seconds));
    const double spare = travel(body, move);
    if (spare > 0 && !body.isGrounded) moveVertically(body, fall(body, spare * seconds));
    body.isWedged = !body.isGrounded && move.y < 0 && body.position.y >= from.y + move.y / 100;
}

void Mover::drift(Body& body, double seconds) {
    const std::optional<double> floor = body.isAirborne ? terrain_.floorUnder(body.position) : std::nullopt;
    body.isGrounded = body.isDisturbed = false;
    body.opening = {.low = floor.value_or(-infinity), .inMap = floor.has_value()};
    const DVec2 along = steer(body, seconds);
    DVec3 move = raised(along, fall(body, seconds));
    if (floor && body.position.y + move.y <= *floor) {
        move.y = std::min(*floor - body.position.y, 0.0);
        body.velocity.y = 0;
        body.isAirborne = false;
    }
    translate(body, move);
}

}  // namespace alcove::physics
