#pragma once

#include "relations.hpp"

namespace alcove::physics {

/// A group in which many round bodies walk, seen from above as discs.
///
/// Each is told once who its neighbours are, which holds for as long as all stay within `reach` of where they were. One
/// whose neighbours are all discs is plain: it is planned and moved by these closely packed lists, with no sweep. Any
/// other member is treated as in a small group. Members are numbered by their slots.
class Crowd {
public:
    using Slot = std::uint32_t;

    /// So many walkers make a group a crowd, and fewer do if it holds nothing but walkers. Any other group probes for
    /// its contacts, which is more exact.
    static constexpr std::size_t smallestMixed = 8;
    static constexpr std::size_t smallest = 3;

    /// How far moves that are said to fit together may leave two members in each other.
    static constexpr double tolerance = slop / 2;

    /// A line that a level move may not cross: it may go at most `room` along `normal`.
    struct Barrier {
        DVec2 normal;
        double room;
        Slot other = noIndex;  ///< The member that is beyond it.
    };

    /// Whether it is a disc that moves by itself, and at most a quarter of its width in this time.
    static bool isWalker(const Body& body, double seconds);

    /// The members so far, and the length of the substep, decide the reach.
    void begin(std::span<Body* const> members, double seconds);
    void clear() { members_.clear(); }
    [[nodiscard]] bool wouldBeDisc(const Body& body) const;
    void add(const Body& body);
    /// Members must get theirs in the order of their slots. One that is no member has `noIndex`.
    void addNeighbor(Slot slot, Slot other);
    void noteTrigger(Slot slot) { members_[slot].isNearTrigger = true; }
    /// A member near which there is no wall and no slope.
    void noteOpenGround(Slot slot) { members_[slot].isInOpen = members_[slot].center == members_[slot].start; }

    [[nodiscard]] bool isEmpty() const { return members_.empty(); }
    [[nodiscard]] double reach() const { return reach_; }
    [[nodiscard]] bool isDisc(Slot slot) const { return slot < members_.size() && members_[slot].isDisc; }
    [[nodiscard]] bool isPlain(Slot slot) const { return slot < members_.size() && members_[slot].isPlain; }
    /// Holds all that a body with this box could meet.
    [[nodiscard]] Box around(const Box& box) const;

    /// Fills the list with a barrier for each neighbour that leaves it less room than `within`, where they stand now.
    /// Room is negative where they overlap. Only neighbours whose slots are below `end` are looked at.
    void findBarriers(Slot slot, double within, std::vector<Barrier>& barriers, Slot end = noIndex) const;
    /// Whether its neighbours are all the bodies that a move of this length could meet.
    [[nodiscard]] bool knowsWay(Slot slot, double length) const {
        const auto gone = [&] { return lengthSquared(flat(members_[slot].center - members_[slot].start)); };
        return isPlain(slot) && length <= reach_ && gone() <= (reach_ - length) * (reach_ - length);
    }
    [[nodiscard]] bool isInOpen(Slot slot) const { return isPlain(slot) && members_[slot].isInOpen; }
    /// Whether `eachTouching` gives all its contacts, but for those with bodies that have come near since.
    [[nodiscard]] bool knowsContacts(Slot slot) const { return isPlain(slot) && !members_[slot].isNearTrigger; }
    template <class Visit>
    void eachTouching(Slot slot, Visit visit) const {
        for (const auto& [normal, other] : neighborsOf(members_[slot])) {
            const double near = members_[slot].radius + members_[other].radius + 2 * slop;
            if (lengthSquared(offsetOf(members_[slot], members_[other])) <= near * near) visit(other);
        }
    }

    /// To be called when any body has moved. If it returns false, `forgetNeighbors` must follow for all around it.
    bool follow(const Body& body);
    void forgetNeighbors(Slot slot) {
        if (slot < members_.size()) members_[slot].isPlain = false;
    }

private:
    struct Member {
        DVec3 center;
        DVec3 start;
        double radius;
        float halfHeight;  ///< Of the line that the radius grows into a capsule.
        std::uint32_t firstNeighbor = 0;
        std::uint32_t neighborCount = 0;
        bool isDisc = false;
        bool isPlain = false;
        bool isInOpen = false;
        bool isNearTrigger = false;
    };

    struct Neighbor {
        DVec2 normal;  ///< Toward it, as both stood at the start.
        Slot slot;
    };

    /// The shortest way from the one's line to the other's.
    static DVec3 offsetOf(const Member& from, const Member& to) {
        const DVec3 apart = to.center - from.center;
        const double halves = double{from.halfHeight} + to.halfHeight;
        return {apart.x, apart.y - std::max(std::min(apart.y, halves), -halves), apart.z};
    }
    [[nodiscard]] std::span<const Neighbor> neighborsOf(const Member& member) const {
        return {neighbors_.data() + member.firstNeighbor, member.neighborCount};
    }

    double seconds_ = 0;
    double reach_ = 0;
    std::vector<Member> members_;
    std::vector<Neighbor> neighbors_;
};

/// The move nearest to `wish` that crosses none of the barriers. No room may be negative.
DVec2 nearestAllowed(DVec2 wish, std::span<const Crowd::Barrier> barriers);

}  // namespace alcove::physics
