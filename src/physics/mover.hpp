#pragma once

#include "terrain.hpp"

#include <alcove/physics/simulation.hpp>

namespace alcove::physics {

/// Whether two bodies' solids block each other.
inline bool canCollide(const Body& a, const Body& b) {
    return a.hasSolid && b.hasSolid && a.family != b.family && (a.isDynamic || b.isDynamic);
}

inline bool standsOn(const Body& rider, const Body& carrier) {
    return rider.support != noBody && rider.supportEntity == carrier.entity;
}

/// Whether a pair of shapes is one that reports an overlap. A trigger outside the map reports nothing.
inline bool canTrigger(const map::Map& map, const Body& a, const Shape& ofA, const Body& b, const Shape& ofB) {
    return (ofA.isTrigger && map.sectorAt(flat(a.position)) != map::noSector) ||
           (ofB.isTrigger && map.sectorAt(flat(b.position)) != map::noSector);
}

/// The share of a push that `other` takes.
inline double yieldOf(const Body& other, const Body& pusher) {
    if (!other.isDynamic) return 0;
    const double both = double{other.lightness} + pusher.lightness;
    return both > 0 ? other.lightness / both : 0.5;
}

/// Bodies above this many in a stack are not looked at before its foot moves.
inline constexpr int tallestStack = 16;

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

    static constexpr int mostDeflections = 6;  ///< In one level move.
    static constexpr int mostShoves = 12;      ///< In one body's turn, which bounds the work in a crowd.
    /// A normal with more height than this is that of a top or an underside, not of a side.
    static constexpr double mostlyUpright = 0.7;

    // Forces: motion.cpp
    [[nodiscard]] bool needsSlices(const Body& body, double seconds) const;
    void runDrive(Body& body, double seconds);
    void tryJump(Body& body);
    bool slipsFree(Body& body);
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
    /// The way back from a body that a step or a slope would lift this one into, were it to end a move at height `y`.
    std::optional<DVec2> overhang(Body& body, DVec2 move, double y, DVec2 slope);
    bool climb(Body& body, const Blow& blow, DVec2 rest);
    DVec2 shove(Body& body, Body& other, DVec2 push);
    /// Returns the share of the move that it made.
    double moveVertically(Body& body, double rise, int deflections = 0);
    void land(Body& body, DVec2 slope, bool walkable, Body* support);
    bool findGround(Body& body, double reach, double travelled, bool snap);

    // Being carried, and being moved out of things: settling.cpp
    void ride(Body& body);
    /// How much of a rise the bodies stacked on this one have room for.
    double roomForRiders(const Body& body, double rise, int depth = 0);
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
    const Body* riding_ = nullptr;  ///< It is catching up with its support, which is not in its way meanwhile.
    /// Floors make a whole frame's move before bodies do. This is how far one took the driven body, which a jump at
    /// the start of the frame has to undo.
    double headStart_ = 0;
    double seconds_ = 0;  ///< Of the present substep.
    int depth_ = 0;       ///< Bodies whose turns are under way.
    int shovesLeft_ = 0;
    std::vector<BodyIndex> near_;
};

}  // namespace alcove::physics
