#pragma once

#include "relations.hpp"
#include "trails.hpp"

namespace alcove::physics {

/// Works out, once all have moved, which contacts began, held and ended in a frame. A contact between two bodies that
/// have not changed still holds, so resting bodies are never looked at.
class ContactSearch {
public:
    ContactSearch(Simulation& simulation, const map::Map& map, Trails& trails, double seconds)
        : simulation_(simulation), map_(map), trails_(trails), seconds_(seconds) {}

    /// Bodies that are `isAlone` make no search, so their pairs must be among the `known`.
    void run(ecs::World& world, std::span<const BodyPair> known);

private:
    void takeTriggersAlong(ecs::Entity parent, const Body& leader);
    [[nodiscard]] Box wayOf(const Body& body) const;
    void dropStaleContacts();
    void search(Body& body);
    /// Whether the body, with those in `near_`, is past a limit.
    bool refuses(Body& body);
    void examine(Body& body, Body& other);
    [[nodiscard]] bool canTrigger(const Shape& ofA, DVec3 atA, const Shape& ofB, DVec3 atB) const;
    /// Whether a trigger of one overlapped the other at any moment of the frame.
    bool crossed(const Body& a, const Body& b);
    [[nodiscard]] bool pathsCross(const Body& a, const Body& b) const;

    Simulation& simulation_;
    const map::Map& map_;
    Trails& trails_;
    double seconds_;
    std::optional<Pile> pile_;
    std::vector<std::uint64_t> overlappedBefore_;  ///< The keys of the stale trigger contacts, in order.
    std::vector<BodyIndex> near_;
    std::array<Trails::Path, 2> paths_;
};

}  // namespace alcove::physics
