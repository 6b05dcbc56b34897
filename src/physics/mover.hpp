#pragma once

#include "terrain.hpp"

#include <alcove/physics/simulation.hpp>

namespace alcove::physics {

/// Whether two bodies' solids block each other.
inline bool canCollide(const Body& a, const Body& b) {
    return a.hasSolid && b.hasSolid && a.family != b.family && (a.isDynamic || b.isDynamic);
}

/// Whether a pair of shapes is one that reports an overlap. A trigger outside the map reports nothing.
inline bool canTrigger(const map::Map& map, const Body& a, const Shape& ofA, const Body& b, const Shape& ofB) {
    return (ofA.isTrigger && map.sectorAt(flat(a.position)) != map::noSector) ||
           (ofB.isTrigger && map.sectorAt(flat(b.position)) != map::noSector);
}

/// Moves bodies during one frame. They move one at a time, each swept against the map and against the others where
/// those stand, so no move ever ends inside anything.
class Mover {
public:
    Mover(Simulation& simulation, const map::Map& map, double gravity, const Drive* drive);

    /// Gets a body out of whatever a script or a moving floor has put it in.
    void settle(Body& body);
    /// Finds what it stands on, without moving it.
    void survey(Body& body);
    /// Gives a body its turn in the present substep, unless it has had it.
    void advance(Body& body, double seconds);

private:
    struct Blow {
        Impact<DVec3> impact;
        Body* other;
        const Shape* own;
        const Shape* theirs;
    };

    // Forces: motion.cpp
    void ride(Body& body);
    void tryJump(Body& body);
    void fly(Body& body, double seconds);
    void drift(Body& body, double seconds);
    DVec2 steer(Body& body, double seconds) const;
    double fall(Body& body, double seconds) const;
    [[nodiscard]] double timeToLand(const Body& body) const;

    // Collisions: mover.cpp
    /// Returns the share of the move that was left when it walked off an edge or struck its head.
    double travel(Body& body, DVec3 move);
    double walk(Body& body, DVec2 move);
    void slide(Body& body, DVec2 move);
    std::optional<Impact<DVec2>> crossTerrain(Body& body, DVec2 move);
    bool climb(Body& body, const Blow& blow, DVec2 rest);
    DVec2 shove(Body& body, Body& other, DVec2 push);
    /// Returns the share of the move that it made.
    double moveVertically(Body& body, double rise, int deflections = 0);
    void land(Body& body, DVec2 slope, bool walkable, Body* support);
    bool findGround(Body& body, double reach, double travelled, bool snap);
    void leaveWalls(Body& body);
    void leaveBodies(Body& body);
    void separate(Body& body, const Shape& own, Body& other, const Shape& theirs);

    std::optional<Blow> sweepBodies(const Body& body, DVec3 move);
    void translate(Body& body, DVec3 move);

    Simulation& simulation_;
    const map::Map& map_;
    Terrain terrain_;
    double gravity_;
    const Drive* drive_;
    const Body* driven_ = nullptr;
    double seconds_ = 0;  ///< Of the present substep.
    int depth_ = 0;       ///< Bodies whose turns are under way.
    int shovesLeft_ = 0;
    std::vector<BodyIndex> near_;
};

}  // namespace alcove::physics
