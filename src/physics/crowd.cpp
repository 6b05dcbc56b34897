#include "crowd.hpp"

#include <alcove/core/assert.hpp>

namespace alcove::physics {
namespace {

/// A push may take a body somewhat further than any walks.
constexpr double reachOverStride = 1.25;
/// Only a pile of bodies that overlap has more.
constexpr std::uint32_t mostNeighbors = 32;

bool isRoundAndOnFloor(const Body& body) {
    return body.isGrounded && body.support == noBody && body.shapeCount == 1 && !body.onlyShape.isBox;
}

bool goesAtMost(const Body& body, double seconds, double way) {
    return lengthSquared(body.velocity * seconds) <= way * way;
}

DVec3 middleOf(const Body& body) { return body.position + DVec3(body.onlyShape.center); }

}  // namespace

bool Crowd::isWalker(const Body& body, double seconds) {
    return isRoundAndOnFloor(body) && body.velocity != DVec3(0) && goesAtMost(body, seconds, hopOf(body) / 2);
}

void Crowd::begin(std::span<Body* const> members, double seconds) {
    double stride = 0;
    double hop = infinity;
    for (const Body* body : members) {
        if (!isWalker(*body, seconds)) continue;
        stride = std::max(stride, glm::length(body->velocity) * seconds);
        hop = std::min(hop, hopOf(*body));
    }
    ALCOVE_ASSERT(members_.empty() && hop < infinity);
    seconds_ = seconds;
    reach_ = std::clamp(stride * reachOverStride, hop / 4, hop);
    neighbors_.clear();
    for (const Body* body : members) add(*body);
}

/// One that is small beside the reach could have any number of neighbours.
bool Crowd::wouldBeDisc(const Body& body) const {
    return isRoundAndOnFloor(body) && goesAtMost(body, seconds_, reach_) && hopOf(body) >= reach_;
}

void Crowd::add(const Body& body) {
    ALCOVE_ASSERT(body.slot == members_.size());
    Member& member = members_.emplace_back();
    member.center = member.start = middleOf(body);
    member.radius = body.onlyShape.radius;
    member.halfHeight = body.onlyShape.half.y;
    member.isDisc = member.isPlain = wouldBeDisc(body);
}

void Crowd::addNeighbor(Slot slot, Slot other) {
    Member& own = members_[slot];
    if (!own.isDisc || !isDisc(other)) return forgetNeighbors(slot);
    const double radius = own.radius + members_[other].radius;
    const double near = radius + 2 * reach_ + 2 * slop;
    const DVec3 offset = offsetOf(own, members_[other]);
    const double squared = lengthSquared(flat(offset));
    if (squared > near * near) return;
    // One that is much higher climbs over the other, and does not push it.
    const bool mayClimb = 2 * offset.y * offset.y > radius * radius && std::abs(offset.y) < radius + slop;
    if (mayClimb || squared < skin * skin || own.neighborCount == mostNeighbors) return forgetNeighbors(slot);
    if (own.neighborCount++ == 0) own.firstNeighbor = static_cast<std::uint32_t>(neighbors_.size());
    neighbors_.push_back({flat(offset) * (1 / std::sqrt(squared)), other});
    ALCOVE_ASSERT(own.firstNeighbor + own.neighborCount == neighbors_.size());
}

/// At any height, since steps change that by more than the reach.
Box Crowd::around(const Box& box) const {
    return {raised(DVec2(flat(box.min)) - 2 * reach_, -infinity), raised(DVec2(flat(box.max)) + 2 * reach_, infinity)};
}

void Crowd::findBarriers(Slot slot, double within, std::vector<Barrier>& barriers, Slot end) const {
    const Member& own = members_[slot];
    barriers.clear();
    for (auto [normal, other] : neighborsOf(own)) {
        if (other >= end) continue;
        const DVec3 offset = offsetOf(own, members_[other]);
        const double radius = own.radius + members_[other].radius;
        if (std::abs(offset.y) >= radius) continue;
        const double nearest = skin + (offset.y == 0 ? radius : std::sqrt(radius * radius - offset.y * offset.y));
        // A barrier keeps the direction that the solver was told of, or it would stop moves that fit together. That
        // fails only where a body that is not plain has slid round this one.
        if (glm::dot(normal, flat(offset)) < nearest - slop) normal = normalized(flat(offset));
        const double room = glm::dot(normal, flat(offset)) - nearest;
        if (room < within) barriers.push_back({normal, room, other});
    }
}

bool Crowd::follow(const Body& body) {
    if (!isDisc(body.slot)) return false;
    Member& member = members_[body.slot];
    member.center = middleOf(body);
    const bool isInReach = lengthSquared(flat(member.center - member.start)) <= reach_ * reach_;
    member.isInOpen = member.isInOpen && isInReach && member.center.y == member.start.y;
    return isInReach;
}

/// If the best move so far crosses the next barrier, the new best lies on that barrier.
DVec2 nearestAllowed(DVec2 wish, std::span<const Crowd::Barrier> barriers) {
    constexpr double parallel = 1e-9;
    DVec2 move = wish;
    for (std::size_t at = 0; at < barriers.size(); ++at) {
        const Crowd::Barrier& crossed = barriers[at];
        if (glm::dot(crossed.normal, move) <= crossed.room) continue;
        const DVec2 foot = crossed.normal * crossed.room;
        const DVec2 along = perpendicular(crossed.normal);
        double way = glm::dot(wish, along);
        for (const Crowd::Barrier& earlier : barriers.first(at)) {
            const double pace = glm::dot(earlier.normal, along);
            const double room = earlier.room - glm::dot(earlier.normal, foot);
            if (pace * way > room + parallel && std::abs(pace) > parallel) way = room / pace;
        }
        move = foot + along * way;
    }
    return move;
}

}  // namespace alcove::physics
