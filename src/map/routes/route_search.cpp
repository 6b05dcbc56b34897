#include <alcove/core/assert.hpp>
#include <alcove/core/bytes.hpp>
#include <alcove/map/route_search.hpp>

#include <bit>
#include <utility>

namespace alcove::map {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// Most cells have more than one exit, so the table is seldom more than half full.
std::size_t slotsFor(std::size_t exits) { return std::bit_ceil(exits + exits / 3 + 2); }

/// Where the line from one point to another crosses a gate, or the gate's end that is nearest to that.
DVec2 crossingOf(DVec2 left, DVec2 right, DVec2 from, DVec2 to) {
    const double width = cross2(to - from, right - left);
    return width == 0 ? left : glm::mix(left, right, glm::clamp(cross2(to - from, from - left) / width, 0.0, 1.0));
}

/// Drops the points that rounding a nearby corner has left slack.
void dropSlackPoints(Walkways& ways, std::vector<Place>& points) {
    const double radius = ways.clearance() / Walkways::margin;
    const auto isNeeded = [&](const Place& before, const Place& point, const Place& after) {
        const auto gapTo = [&](DVec2 other) {
            return glm::distance(other, closestOnSegment(other, before.point, after.point));
        };
        // Further off than this, the cell does not know all that is in the way.
        if (gapTo(point.point) > radius / 2) return true;
        return std::ranges::any_of(ways.cell(point.cell).obstacles, [&](const Segment& obstacle) {
            return gapTo(obstacle.start) < radius || gapTo(obstacle.end) < radius;
        });
    };
    std::size_t kept = 1;
    for (std::size_t at = 1; at + 1 < points.size(); ++at) {
        const DVec2 in = points[at].point - points[kept - 1].point;
        const DVec2 out = points[at + 1].point - points[at].point;
        const bool isLocal = std::min(glm::length(in), glm::length(out)) < radius || std::abs(cross2(in, out)) < 1e-6;
        if (!isLocal || isNeeded(points[kept - 1], points[at], points[at + 1])) points[kept++] = points[at];
    }
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(kept), points.end() - 1);
}

void enforceLimit(Walkways& ways, CellIndex cell) {
    if (cell != noCell && ways.cell(cell).isPastLimit) throw InputError(ways.refusalOf(cell));
}

Vec3 onFloor(const Walkways& ways, Place place) {
    const auto floorOf = [&](CellIndex cell) {
        return raised(place.point, ways.layout().roomOf(cell).floor.at(place.point));
    };
    if (ways.layout().facetOf(place.cell).excess(place.point) <= 1e-3) return floorOf(place.cell);
    const Place exact = ways.locate(floorOf(place.cell));
    return floorOf(exact ? exact.cell : place.cell);
}

}  // namespace

RouteSearch::RouteSearch(Place goal, std::vector<Place> agents)
    : goal_(goal), agents_(std::move(agents)), unreached_(agents_.size()) {
    std::ranges::stable_sort(agents_, {}, &Place::cell);
    for (const Place& agent : agents_) agentsBounds_.include(agent.point);
    const Vec2 point = goal.point;
    offer({{point, point, point, 0, goal.cell, none}, point, point});
}

void RouteSearch::reserve(std::size_t exits) {
    exits_.reserve(exits);
    if (slotsFor(exits) > table_.size()) resizeTable(slotsFor(exits));
}

std::size_t RouteSearch::advance(Walkways& ways, std::size_t work) {
    std::size_t done = 0;
    for (; done < work && !isDone(); ++done) {
        std::ranges::pop_heap(frontier_, std::greater{});
        const Ranked best = frontier_.back();
        frontier_.pop_back();
        const Candidate candidate = candidates_[best.candidate];
        spareCandidates_.push_back(best.candidate);
        // The frontier is spread all over the map, so each cell is a wait for memory.
        if (!frontier_.empty()) ways.prefetch(candidates_[frontier_.front().candidate].exit.cell);
        digest_ = (digest_ ^ candidate.exit.cell ^ std::uint64_t{std::bit_cast<std::uint32_t>(best.estimate)} << 32U) *
                  0x9E3779B97F4A7C15U;
        if (!addsNothing(ways, candidate.exit)) accept(ways, candidate);
    }
    workDone_ += done;
    return done;
}

void RouteSearch::offer(const Candidate& candidate) {
    const Exit& exit = candidate.exit;
    const DVec2 point = exit.isDrop ? DVec2(exit.left) : closestOnSegment(exit.bend, exit.left, exit.right);
    // The gate may be long, so the way on to the agents is measured from its bounds.
    const DVec2 gap = glm::max(glm::max(agentsBounds_.min - DVec2(glm::max(exit.left, exit.right)),
                                        DVec2(glm::min(exit.left, exit.right)) - agentsBounds_.max),
                               0.0);
    const DVec2 gapFromBend = DVec2(exit.bend) - glm::clamp(DVec2(exit.bend), agentsBounds_.min, agentsBounds_.max);
    const double estimate =
        exit.fromBend + std::max(glm::distance(point, DVec2(exit.bend)) + glm::length(gap), glm::length(gapFromBend));

    if (spareCandidates_.empty()) {
        spareCandidates_.push_back(static_cast<std::uint32_t>(candidates_.size()));
        candidates_.emplace_back();
    }
    candidates_[spareCandidates_.back()] = candidate;
    frontier_.push_back({static_cast<float>(estimate), spareCandidates_.back()});
    spareCandidates_.pop_back();
    std::ranges::push_heap(frontier_, std::greater{});
}

/// A cell keeps one exit to each neighbour, because which is best depends on where in the cell one stands.
bool RouteSearch::addsNothing(Walkways& ways, const Exit& exit) const {
    if (exit.next == none) return false;
    const CellIndex neighbor = exits_[exit.next].cell;
    const auto has = [&](CellIndex from, CellIndex to) {
        for (std::uint32_t at = exitOf(from); at != none; at = exits_[at].another) {
            const Exit& known = exits_[at];
            if (known.next != none && exits_[known.next].cell == to && known.isDrop == exit.isDrop &&
                ways.cell(exit.cell).joins(known.threshold(), exit.threshold()))
                return true;
        }
        return false;
    };
    return has(exit.cell, neighbor) || (!exit.isDrop && has(neighbor, exit.cell));
}

void RouteSearch::addExit(const Exit& exit) {
    if (slotsFor(exits_.size()) > table_.size()) resizeTable(2 * table_.size());
    const std::pair entry(exit.cell, static_cast<std::uint32_t>(exits_.size()));
    auto& slot = table_[slotOf(exit.cell)];
    exits_.push_back(exit);
    exits_.back().another = std::exchange(slot, entry).second;
}

void RouteSearch::accept(Walkways& ways, const Candidate& candidate) {
    const auto index = static_cast<std::uint32_t>(exits_.size());
    const CellIndex home = candidate.exit.cell;
    addExit(candidate.exit);

    const Cell& cell = ways.cell(home);
    if (cell.isPastLimit && pastLimit_ == noCell) pastLimit_ = home;
    const DVec2 threshold = candidate.exit.threshold();
    for (Place& agent : std::ranges::equal_range(agents_, home, {}, &Place::cell)) {
        if (agent.point.x == infinity || !cell.joins(threshold, agent.point)) continue;
        ALCOVE_ASSERT(unreached_ > 0);
        agent.point.x = infinity;
        --unreached_;
    }
    for (const Gate& gate : cell.gates) {
        if (!cell.joins(threshold, gate.isDrop ? gate.right : gate.middle())) continue;
        Candidate onward = through(candidate, gate);
        onward.exit.next = index;
        if (!addsNothing(ways, onward.exit)) offer(onward);
    }
}

/// Carries the funnel on through one more gate, so that lengths are those of taut walks and not from gate to gate.
RouteSearch::Candidate RouteSearch::through(const Candidate& from, const Gate& gate) {
    Candidate next{{gate.left, gate.right, from.exit.bend, from.exit.fromBend, gate.beyond, none, none, gate.isDrop},
                   from.leftCorner,
                   from.rightCorner};
    Exit& exit = next.exit;
    const auto turn = [&](Vec2 corner, Vec2 point) { return cross2(corner - exit.bend, point - exit.bend); };
    const auto bendAt = [&](Vec2 corner) {
        exit.fromBend += glm::distance(exit.bend, corner);
        exit.bend = next.leftCorner = next.rightCorner = corner;
    };
    const Vec2 left = exit.isDrop ? exit.right : exit.left;
    if (turn(next.leftCorner, exit.right) > 0) {
        bendAt(next.leftCorner);
    } else if (turn(next.rightCorner, left) < 0) {
        bendAt(next.rightCorner);
    }
    if (exit.isDrop) {
        bendAt(exit.right);
        bendAt(exit.left);
        return next;
    }
    if (turn(next.leftCorner, exit.left) <= 0) next.leftCorner = exit.left;
    if (turn(next.rightCorner, exit.right) >= 0) next.rightCorner = exit.right;
    return next;
}

bool RouteSearch::corridorFrom(Walkways& ways, Place from, std::size_t mostGates, Corridor& corridor) const {
    std::pair best(infinity, none);
    for (std::uint32_t at = exitOf(from.cell); at != none; at = exits_[at].another) {
        const Exit& exit = exits_[at];
        if (!ways.cell(from.cell).joins(from.point, exit.threshold())) continue;
        const DVec2 via = crossingOf(exit.left, exit.isDrop ? exit.left : exit.right, from.point, exit.bend);
        best =
            std::min(best, {glm::distance(from.point, via) + glm::distance(via, DVec2(exit.bend)) + exit.fromBend, at});
    }
    if (best.second == none) return false;

    corridor.start = from;
    corridor.gates.clear();
    for (const Exit* exit = &exits_[best.second]; exit->next != none; exit = &exits_[exit->next]) {
        const CellIndex beyond = exits_[exit->next].cell;
        corridor.gates.push_back(exit->isDrop ? Gate{exit->left, exit->right, beyond, true}
                                              : Gate{exit->right, exit->left, beyond});
        if (corridor.gates.size() < mostGates) continue;
        corridor.end = exit->isDrop ? DVec2(exit->right) : crossingOf(exit->left, exit->right, from.point, exit->bend);
        return true;
    }
    corridor.end = goal_.point;
    return true;
}

void RouteSearch::close() {
    // One is kept, to tell whether it was exhausted.
    frontier_ = std::vector<Ranked>(frontier_.empty() ? 0 : 1);
    candidates_ = std::vector<Candidate>();
    spareCandidates_ = std::vector<std::uint32_t>();
    agents_ = std::vector<Place>();
    unreached_ = 0;
}

void RouteSearch::finishLoading(const Layout& layout) {
    // An exit leads only to an earlier one, so no route is endless.
    const auto isSound = [&](const Exit& exit) {
        return layout.hasCell(exit.cell) && (exit.next == none || exit.next < exits_.size()) &&
               areFinite(exit.left, exit.right, exit.bend, exit.fromBend);
    };
    for (const Exit& exit : std::exchange(exits_, {})) {
        requireThat(isSound(exit), "a route leaves the map");
        addExit(exit);
    }
    requireThat(areFinite(goal_.point) && (pastLimit_ == noCell || layout.hasCell(pastLimit_)),
                "a route leaves the map");
    const auto isUnreached = [](const Place& agent) { return agent.point.x != infinity; };
    const auto isCandidate = [&](std::uint32_t index) { return index < candidates_.size(); };
    requireThat(std::cmp_equal(unreached_, std::ranges::count_if(agents_, isUnreached)) &&
                    std::ranges::is_sorted(agents_, {}, &Place::cell) &&
                    std::ranges::all_of(candidates_, isSound, &Candidate::exit) &&
                    std::ranges::all_of(spareCandidates_, isCandidate) &&
                    (unreached_ == 0 || std::ranges::all_of(frontier_, isCandidate, &Ranked::candidate)),
                "a search for a route contradicts itself");
}

std::size_t RouteSearch::slotOf(CellIndex cell) const {
    ALCOVE_ASSERT(std::has_single_bit(table_.size()) && exits_.size() < table_.size());
    const std::size_t mask = table_.size() - 1;
    // Cells with near numbers lie near each other, so a few in a row share a cache line.
    std::size_t slot = (((cell >> 2U) * std::uint64_t{0x9E3779B97F4A7C15U} >> 32U << 2U) + (cell & 3U)) & mask;
    while (table_[slot].first != cell && table_[slot].first != noCell) slot = (slot + 1) & mask;
    return slot;
}

void RouteSearch::resizeTable(std::size_t slots) {
    for (const auto& entry : std::exchange(table_, decltype(table_)(slots, {noCell, none}))) {
        if (entry.first != noCell) table_[slotOf(entry.first)] = entry;
    }
}

std::vector<Vec3> findRoute(Navigator& navigator, const Map& map, const Walker& walker, Vec3 from, Vec3 to,
                            std::size_t* gatesSeen) {
    constexpr std::size_t turnOfWork = 256;
    Walkways& ways = navigator.walkways(map, walker);
    const Place start = ways.placeFor(from);
    const Place goal = ways.placeFor(to);
    if (!start || !goal) return {};
    enforceLimit(ways, start.cell);
    enforceLimit(ways, goal.cell);

    Corridor corridor;
    if (!traceCorridor(ways, start, goal, ways.layout().mesh.facets().size(), corridor)) {
        // A slower search the other way soon finds out if the start is shut in. One for a body that drops must climb.
        Walker climber = walker;
        if (std::exchange(climber.canDropOff, false)) climber.step = Walker::unlimited;
        Walkways& waysBack = navigator.walkways(map, climber);
        RouteSearch search(goal, {start});
        RouteSearch back(start, {goal});
        while (search.advance(ways, turnOfWork) == turnOfWork) {
            enforceLimit(ways, search.pastLimit());
            if (back.pastLimit() == noCell) back.advance(waysBack, turnOfWork / 4);
            if (gatesSeen) *gatesSeen += turnOfWork;
            if (back.isExhausted() && back.pastLimit() == noCell && !back.corridorFrom(waysBack, goal, 1, corridor))
                return {};
        }
        enforceLimit(ways, search.pastLimit());
        if (!search.corridorFrom(ways, start, unlimited, corridor)) return {};
        straighten(ways, corridor);
    }

    if (gatesSeen) *gatesSeen += corridor.gates.size();

    std::vector<Place> points;
    pullTaut(ways, corridor, infinity, points);
    points.insert(points.begin(), start);
    dropSlackPoints(ways, points);
    std::vector<Vec3> route{from};
    for (const Place& point : std::span(points).subspan(start.point == DVec2(flat(from)) ? 1 : 0))
        route.push_back(onFloor(ways, point));
    return route;
}

}  // namespace alcove::map
