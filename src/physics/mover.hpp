#pragma once

#include "crowd.hpp"
#include "terrain.hpp"
#include "trails.hpp"
#include "vicinity.hpp"

namespace alcove::physics {

/// A stretch of the frame, in seconds from its start.
struct Period {
    double start = 0;
    double seconds = 0;

    [[nodiscard]] double end() const { return start + seconds; }
    [[nodiscard]] Period after(double gone) const { return {start + gone, seconds - gone}; }
};

/// One body's part in what its group does in a period.
struct Turn {
    Body* body = nullptr;
    DVec3 from{0};
    DVec3 move{0};  ///< As planned until the turn is over, and then as made.
    /// For one that pushes or is pushed: the level move that it makes in place of its own and its carrier's.
    std::optional<DVec2> stride;
    bool isDue = false;  ///< It has yet to begin.
    bool isOver = false;
    bool isSure = false;      ///< The plans of the whole group are known to fit together, and to meet no wall.
    bool isOnCourse = false;  ///< It is making the planned move, and has met nothing yet.
};

/// Whether the gap between two bodies is at most `margin` at any moment of their moves.
inline bool comeWithin(const Turn& a, const Turn& b, double margin) {
    bool touch = false;
    forEachSolidPair(*a.body, *b.body, [&](const Shape& ofA, const Shape& ofB) {
        const auto gapAt = [&](DVec3 gone) {
            Gap<DVec3> gap = gapBetween(ofA, ofB, a.from - b.from + gone);
            gap.distance -= margin;
            return gap;
        };
        touch = touch || gapAt(DVec3(0)).distance <= 0 || sweep(a.move - b.move, gapAt);
    });
    return touch;
}

/// Carries out the moves of one frame. `Group` has planned them so that they fit together; here each is swept against
/// the map and the other bodies, so that whatever the plan has missed stops a body instead of letting it through.
class Mover {
public:
    Mover(Simulation& simulation, const map::Map& map, Trails& trails, double gravity, std::span<const Drive> drives);

    /// Finds what a body stands on, without moving it.
    void probeGround(Body& body);
    /// Gets bodies out of the floors, walls and heaps that scripts or moving floors have put them in.
    void settleAll();
    /// Puts those whom `settleAll` could not scatter back into the broad phase, once all have moved.
    void placeHeaps();

    /// Makes searches within these bounds quicker, until `forgetFocus`.
    void focusOn(const Bounds& bounds);
    void forgetFocus() { active_.forget(); }
    // These two append to `found`, as `Simulation`'s broad phases do.
    void findActive(const Box& box, std::vector<BodyIndex>& found) { active_.find(box, found); }
    void findNear(const Box& box, std::vector<BodyIndex>& found);

    /// The move that its own velocity, steering and gravity would give it.
    [[nodiscard]] DVec3 wishOf(const Body& body, double seconds) const;
    /// The first wall or fixed body that a level move would stop at.
    std::optional<Impact<DVec2>> obstacleAhead(const Body& body, DVec2 move);
    /// Fills `walls` as `Terrain::findBlocking` does. True if the ground within reach is level, and has no wall at all.
    bool surveyGround(const Body& body, DVec2 move, double reach, std::vector<Gap<DVec2>>& walls);

    /// Moves a body that has no other loose body near it.
    void advance(Body& body, Period period);
    /// Takes the turns that are due. In a period of no length, bodies only make their strides.
    void advance(std::span<Turn> turns, std::span<const std::uint32_t> order, Period period, Crowd& crowd);

private:
    using Heap = std::vector<BodyIndex>;

    /// A body in a stack that is being lifted.
    struct Load {
        Body* body;
        std::size_t carrier;  ///< Its place in the list.
        double lag;           ///< How much further than the foot of the stack it has to rise.
        double room;
    };

    static constexpr int mostDeflections = 6;  ///< In one level move.
    static constexpr int deepestTurn = 64;     ///< Bodies that wait, each for the next to make way.

    [[nodiscard]] Turn* turnOf(const Body& body) const {
        return body.slot < turns_.size() ? &turns_[body.slot] : nullptr;
    }
    void leaveCourse(const Body& body) const {
        if (Turn* turn = turnOf(body)) turn->isOnCourse = false;
    }

    // Turns and forces: motion.cpp
    void takeTurn(Body& body);
    void move(Body& body);
    [[nodiscard]] bool needsSlices(const Body& body, double seconds) const;
    struct Driven {
        const Body* body;
        const Drive* drive;
        /// Floors make a whole frame's move before bodies do. This is how far one took the body, which a jump at the
        /// start of the frame has to undo.
        mutable double headStart = 0;
    };

    /// Null unless a player drives it.
    [[nodiscard]] const Driven* drivenOf(const Body& body) const {
        const auto found = std::ranges::find(driven_, &body, &Driven::body);
        return found == driven_.end() ? nullptr : &*found;
    }
    void runDrive(Body& body, Period slice);
    void tryJump(Body& body, const Drive& drive);
    bool slipsFree(Body& body);
    [[nodiscard]] bool takesOff(const Body& body) const;
    void fly(Body& body, Period slice);
    void drift(Body& body, double seconds);
    // These two change the velocity, and return the way made.
    DVec2 steer(const Body& body, DVec3& velocity, double seconds) const;
    double fall(const Body& body, DVec3& velocity, double seconds) const;
    [[nodiscard]] double timeToLand(const Body& body) const;

    // Collisions: mover.cpp
    void translate(Body& body, DVec3 move);
    /// Those of the crowd who are near a body that has strayed no longer know all their neighbours.
    void noteStray(const Body& body);
    /// Against the others where they stand.
    std::optional<BodyHit> sweepBodies(const Body& body, DVec3 move);
    template <class Blocks>
    std::optional<BodyHit> sweepBodies(const Body& body, DVec3 move, Blocks blocks);
    /// The same, but those of its group make way first, and those that pass at another moment are not met.
    std::optional<BodyHit> sweepAhead(Body& body, DVec3 move);
    /// Makes the commonest move of all, if this is one: along a level floor, with no wall near, alone or in a crowd.
    bool coast(Body& body, DVec2 move);
    /// Returns the share of the move that was left when it walked off an edge or struck its head. If the move takes
    /// time, its bends go into the body's trail.
    double travel(Body& body, DVec3 move, std::optional<Period> during = {});
    double walk(Body& body, DVec2 move);
    void slide(Body& body, DVec2 move);
    /// The same for a plain member of a crowd. False, with the body left where it is, for any other.
    bool shuffle(Body& body, DVec2 move);
    /// Has those of the crowd who are in the way take their turns, and then fills `barriers_`. False as for `shuffle`.
    bool makeWayFor(const Body& body, DVec2 move);
    std::optional<Impact<DVec2>> crossTerrain(Body& body, DVec2 move);
    /// The way back from a body that a step or a slope would lift this one into, were it to end a move at height `y`.
    std::optional<DVec2> overhang(Body& body, DVec2 move, double y, DVec2 slope);
    bool climb(Body& body, const BodyHit& hit, DVec2 rest);
    /// Returns the share of the move that it made.
    double moveVertically(Body& body, double rise, int deflections = 0);
    void land(Body& body, DVec2 slope, bool walkable, Body* support);
    bool findGround(Body& body, double reach, double travelled, bool snap);

    // Carrying and being carried: stacks.cpp
    void ride(Body& body);
    /// Lists all that is stacked on a body, and returns how much of a rise that has room for. `raiseLoad` must follow.
    double takeUpLoad(Body& body, double rise);
    void raiseLoad(double rise);

    // Being moved out of things: settling.cpp
    void settle(Body& body);
    void leaveWalls(Body& body);
    void part(Turn& turn);
    /// A move that leaves the velocity as it is.
    void displace(Body& body, DVec3 move);
    void leaveBodies(Body& body);
    void separate(Body& body, const Shape& own, Body& other, const Shape& theirs);

    // Many bodies on one spot: heaps.cpp
    /// Finds the heaps that these are in, takes them out of the broad phase, and adds their members to `disturbed`.
    std::vector<Heap> takeOutHeaps(std::vector<BodyIndex>& disturbed);
    void findOnSameSpot(const Body& body);
    void scatter(const Heap& heap);

    Simulation& simulation_;
    const map::Map& map_;
    Trails& trails_;
    Terrain terrain_;
    Vicinity active_;
    double gravity_;
    std::vector<Driven> driven_;
    const Body* riding_ = nullptr;  ///< It is catching up with its support, which is not in its way meanwhile.
    const Body* alone_ = nullptr;   ///< It is moving outside any group.
    Period period_;
    std::span<Turn> turns_;
    Crowd* crowd_ = nullptr;  ///< Null unless those turns are a crowd's.
    std::vector<Turn*> waiting_;
    int depth_ = 0;  ///< Turns that are under way.
    std::vector<Load> load_;
    std::vector<BodyIndex> heaped_;
    std::vector<BodyIndex> near_;
    std::vector<Crowd::Barrier> barriers_;
};

}  // namespace alcove::physics
