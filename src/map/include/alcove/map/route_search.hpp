#pragma once

#include <alcove/map/corridor.hpp>

namespace alcove::map {

/// A search outward from a goal, which gives a route to anyone in a cell that it has reached. It is plain data, can be
/// stopped and carried on, and holds no address, so the map may change between calls.
class RouteSearch {
public:
    /// One that has found nothing, and is done.
    RouteSearch() = default;
    /// It heads for the `agents`, and is done when it has reached them all.
    RouteSearch(Place goal, std::vector<Place> agents);

    /// Makes room for so many ways out of cells, so that no frame has to move them all to a larger place.
    void reserve(std::size_t exits);
    [[nodiscard]] std::size_t exitCount() const { return exits_.size(); }
    /// Looks at no more than `work` gates, and returns how many it did.
    std::size_t advance(Walkways& ways, std::size_t work);
    [[nodiscard]] bool isDone() const { return unreached_ == 0 || isExhausted(); }
    /// Whether it has reached every place from which there is a route.
    [[nodiscard]] bool isExhausted() const { return frontier_.empty(); }
    [[nodiscard]] std::size_t workDone() const { return workDone_; }
    /// The first cell past `limits::wallsNearRoute` that it came to, if any. It goes round those.
    [[nodiscard]] CellIndex pastLimit() const { return pastLimit_; }
    [[nodiscard]] Place goal() const { return goal_; }
    /// Sums up all that it has done, for a game's state hash.
    [[nodiscard]] std::uint64_t digest() const { return digest_; }

    /// Makes the corridor toward the goal, cut short after `mostGates`. False if it has not reached that place.
    bool corridorFrom(Walkways& ways, Place from, std::size_t mostGates, Corridor& corridor) const;

    /// Frees what only `advance` needs, which must not be called again.
    void close();
    /// After it has been read from a saved game. Throws `InputError` unless it fits the map.
    void finishLoading(const Layout& layout);

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    /// A way out of a cell toward the goal.
    struct Exit {
        Vec2 left;  ///< As in the gate that the search came through, which faces the other way.
        Vec2 right;
        Vec2 bend;       ///< Where the walk next turns.
        float fromBend;  ///< The length of the rest of it.
        CellIndex cell;
        std::uint32_t next;            ///< In the cell that it leads to.
        std::uint32_t another = none;  ///< Of the same cell.
        bool isDrop = false;

        ALCOVE_STATE(left, right, bend, fromBend, cell, next, another, isDrop);

        /// Where it meets its cell.
        [[nodiscard]] DVec2 threshold() const { return isDrop ? DVec2(left) : (DVec2(left) + DVec2(right)) / 2.0; }
    };

    /// An exit that is not yet known to be the best, and the corners that bound the view from its bend.
    struct Candidate {
        Exit exit;
        Vec2 leftCorner;
        Vec2 rightCorner;

        ALCOVE_STATE(exit, leftCorner, rightCorner);
    };

    struct Ranked {
        float estimate;
        std::uint32_t candidate;

        ALCOVE_STATE(estimate, candidate);

        auto operator<=>(const Ranked&) const = default;
    };

    void offer(const Candidate& candidate);
    [[nodiscard]] bool addsNothing(Walkways& ways, const Exit& exit) const;
    void accept(Walkways& ways, const Candidate& candidate);
    static Candidate through(const Candidate& from, const Gate& gate);

    // An open-addressed table of each cell's latest exit, since most searches reach few of a map's cells.
    [[nodiscard]] std::size_t slotOf(CellIndex cell) const;
    [[nodiscard]] std::uint32_t exitOf(CellIndex cell) const { return table_[slotOf(cell)].second; }
    void resizeTable(std::size_t slots);
    void addExit(const Exit& exit);

    Place goal_;
    std::vector<Place> agents_;  ///< By cell. Those that have been reached are moved to infinity.
    std::size_t unreached_ = 0;
    Bounds agentsBounds_;
    std::vector<Exit> exits_;
    std::vector<std::pair<CellIndex, std::uint32_t>> table_ = decltype(table_)(16, {noCell, none});
    std::vector<Candidate> candidates_;
    std::vector<std::uint32_t> spareCandidates_;
    std::vector<Ranked> frontier_;  ///< A heap.
    std::size_t workDone_ = 0;
    CellIndex pastLimit_ = noCell;
    std::uint64_t digest_ = 0;

    ALCOVE_STATE_AND_CACHES((goal_, agents_, unreached_, agentsBounds_, exits_, candidates_, spareCandidates_,
                             frontier_, workDone_, pastLimit_, digest_),
                            (table_));
};

/// The points on the floor of a taut walk, from `from` to as near `to` as the body can stand. Empty if there is none.
/// `gatesSeen` is raised by the work that it took. Throws `InputError` if it meets `limits::wallsNearRoute`.
std::vector<Vec3> findRoute(Navigator& navigator, const Map& map, const Walker& walker, Vec3 from, Vec3 to,
                            std::size_t* gatesSeen = nullptr);

}  // namespace alcove::map
