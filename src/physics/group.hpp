#pragma once

#include "mover.hpp"
#include "push_solver.hpp"

namespace alcove::physics {

/// Plans the moves of loose bodies whose ways come near each other, one such group at a time.
///
/// Pairs are swept by their relative motion. Where a fast body meets something, time is cut for the whole group, so
/// that it goes on from the true place and moment. Pushes are then shared out among all who touch, and `Mover` carries
/// the plan out. Where many walk together, a `Crowd` gives their contacts in place of the sweeps.
class Group {
public:
    Group(Simulation& simulation, Mover& mover) : simulation_(simulation), mover_(mover) {}

    /// Gives every body that is awake, or is woken meanwhile, its turn in one substep.
    void advanceAll(Period substep);
    /// The pairs in crowds that may touch after the last substep. Such bodies are left `isAlone`, to spare them a
    /// search.
    [[nodiscard]] std::span<const BodyPair> touching() const { return touching_; }

private:
    using Slot = std::uint32_t;

    /// What is known of a member besides its turn.
    struct Plan {
        DVec2 clippedOff{0};  ///< The part of its own move that a wall will take.
        int probes = 0;
        bool hasProbed = false;  ///< With the move in its turn.
        bool goesFirst = false;  ///< It lands on another or knocks it up, which must not have left by then.
    };
    /// A move that a member may come to make, and the member whose push suggests it.
    struct Probe {
        Slot slot;
        DVec3 move;
        Slot cause;  ///< `noIndex` for the move in its turn.
    };

    void advance(Body& first, Period substep);
    /// Gives slots to `first` and all who are joined to it by their proxy boxes. False, with no slots given, if there
    /// are none.
    bool gather(Body& first, double seconds);
    /// Takes over from `gather`, once that has come upon enough walkers.
    void gatherCrowd(double seconds);
    void focusOnMembers();
    /// Lists the pairs that touch, and empties the crowd.
    void dismissCrowd();
    [[nodiscard]] bool isFree(const Body& body) const;
    [[nodiscard]] bool canPush(const Body& body, const Body& other) const;
    Slot enlist(Body& body);
    /// Gives a body a slot, if need be, while pushes are being worked out.
    Slot join(Body& body);
    [[nodiscard]] DVec3 wishOf(const Body& body, double seconds) const;
    /// What is left of a move when it has slid along the first wall or fixed body.
    DVec3 clipped(const Body& body, DVec3 move);

    /// The same for a move that a push may cause. What it meets then holds the body up in the solver too.
    DVec3 braced(Slot slot, DVec3 move);

    void partOverlaps(double time);
    void plan(double seconds);
    /// The share of the planned moves after which a fast body first meets something, or 1.
    double firstMeeting();
    double firstMeeting(const Turn& turn);
    void beginSolving();
    /// Makes a turn's move one that walls allow, and tells the solver of it.
    void offer(Slot slot);
    /// Tells the solver of all that a disc of the crowd could be pushed against.
    void link(Slot slot);
    /// Adds any contact that a plain member's shared move needs. False unless the move fits those of its neighbours.
    bool relink(Slot slot);
    void runProbes();
    void run(Probe probe);
    /// The same for a push on a plain member of a crowd that is being parted.
    void passOn(const Probe& probe);
    void meet(const Probe& probe, const BodyHit& hit, DVec3 theirs);
    void suggest(Slot slot, DVec3 move, Slot cause);
    void sharePushes();
    /// Puts the solver's moves into the turns, and returns the slots of those that it has changed.
    std::span<const Slot> adoptSolution();
    void takeStrides();
    void move(Period period);

    Simulation& simulation_;
    Mover& mover_;
    double seconds_ = 0;         ///< That the turns are planned for.
    bool isRechecking_ = false;  ///< The moves in the turns are shared ones, and no longer the bodies' own.
    bool isSure_ = false;
    std::vector<Turn> turns_;
    std::vector<Plan> plans_;
    std::vector<Probe> probes_;
    PushSolver solver_;
    Crowd crowd_;
    std::vector<BodyIndex> starters_;
    std::vector<BodyIndex> near_;
    std::vector<std::pair<double, Slot>> ranks_;
    std::vector<Slot> order_;
    std::vector<Slot> pushed_;
    std::vector<Gap<DVec2>> walls_;
    std::vector<Crowd::Barrier> barriers_;
    std::vector<BodyPair> touching_;
    std::vector<std::pair<DVec2, double>> obstacles_;  ///< The way and the distance to each that `clipped` last met.
};

}  // namespace alcove::physics
