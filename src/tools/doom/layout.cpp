// Lines are cut wherever they meet, and then enclose faces. Each face goes to the sector that most of its border
// names, so a wrong side or a crossing spoils nothing else. Faces of one sector are then joined.

#include "layout.hpp"

#include <alcove/map/grid.hpp>

#include <fmt/core.h>

#include <numeric>
#include <set>
#include <utility>

namespace alcove::doom {
namespace {

constexpr double gridStep = 1.0 / 256;
constexpr std::size_t none = ~std::size_t{0};

using Key = std::pair<double, double>;
Key keyOf(DVec2 point) { return {point.x, point.y}; }
DVec2 snapped(DVec2 point) { return glm::round(point / gridStep) * gridStep + 0.0; }

/// A line, or one that closes a gap. Doom's front is on the left here.
struct Stroke {
    DVec2 start;
    DVec2 end;
    std::array<std::size_t, 2> sectors;
    std::size_t line;
    std::vector<DVec2> cuts;
};

/// One side of a stretch between two corners. The other side's index differs in the lowest bit.
struct Half {
    DVec2 start;
    std::size_t line;
    std::vector<std::pair<std::size_t, double>> votes;
    std::size_t sector = none;
};

/// A walk round a face, which lies on the left. It is the face's outer border, or else a hole in it.
struct Ring {
    std::vector<std::size_t> halves;
    Bounds bounds;
    double area = 0;           ///< Positive for an outer border.
    std::size_t outer = none;  ///< The face's outer border; none for the space round the map.
};

/// For each sector and corner, how many more of its strokes arrive there than leave. Zeros are left out.
std::map<std::size_t, std::map<Key, int>> looseEnds(const std::vector<Stroke>& strokes) {
    std::map<std::size_t, std::map<Key, int>> ends;
    for (const Stroke& stroke : strokes) {
        for (const std::size_t side : {0U, 1U}) {
            std::map<Key, int>& own = ends[stroke.sectors[side]];
            own[keyOf(stroke.start)] += side == 0 ? -1 : 1;
            own[keyOf(stroke.end)] += side == 0 ? 1 : -1;
        }
    }
    for (auto& [sector, own] : ends) std::erase_if(own, [](const auto& end) { return end.second == 0; });
    return ends;
}

/// Reports open sectors, and puts a wall across each gap that leads out of the map.
void closeGaps(std::vector<Stroke>& strokes, Layout& layout) {
    constexpr std::size_t mostGaps = 1000;
    auto ends = looseEnds(strokes);
    std::map<Key, int>& outside = ends[none];
    for (auto& [sector, own] : ends) {
        if (sector == none || own.empty()) continue;
        const auto [x, z] = own.begin()->first;
        layout.unclosed.push_back(
            fmt::format("sector {} is not closed at ({:g}, {:g})", sector, x * unitsPerUnit, 0.0 - z * unitsPerUnit));
        for (const auto& [from, arrivals] : own) {
            if (arrivals <= 0 || outside[from] >= 0 || own.size() > mostGaps) continue;
            const DVec2 start(from.first, from.second);
            std::pair<double, Key> nearest{infinity, {}};
            for (const auto& [to, surplus] : own) {
                if (surplus < 0 && outside[to] > 0)
                    nearest = std::min(nearest, {glm::distance(start, DVec2(to.first, to.second)), to});
            }
            if (nearest.first == infinity) continue;
            ++outside[from];
            --outside[nearest.second];
            strokes.push_back({start, {nearest.second.first, nearest.second.second}, {sector, none}, none});
        }
    }
}

/// True if they cross.
bool cutEachOther(Stroke& a, Stroke& b) {
    bool touches = false;
    for (const auto& [cut, by] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        for (const DVec2 end : {by->start, by->end}) {
            const DVec2 nearest = closestOnSegment(end, cut->start, cut->end);
            if (lengthSquared(nearest - end) >= gridStep * gridStep) continue;
            touches = true;
            if (nearest != cut->start && nearest != cut->end) cut->cuts.push_back(end);
        }
    }
    const auto sideOf = [](const Stroke& stroke, DVec2 point) {
        return cross2(stroke.end - stroke.start, point - stroke.start);
    };
    const double before = sideOf(b, a.start);
    const double after = sideOf(b, a.end);
    if (touches || before * after >= 0 || sideOf(a, b.start) * sideOf(a, b.end) >= 0) return false;
    b.cuts.push_back(a.cuts.emplace_back(snapped(glm::mix(a.start, a.end, before / (before - after)))));
    return true;
}

void cutWhereTheyMeet(std::vector<Stroke>& strokes, Notes& notes) {
    // Real maps stay far below this, and it bounds the work on any other.
    std::size_t pairsLeft = 1'000'000 + 100 * strokes.size();
    Bounds bounds;
    for (const Stroke& stroke : strokes) {
        bounds.include(stroke.start);
        bounds.include(stroke.end);
    }
    map::Grid grid(bounds, 16 * strokes.size() + 1);
    grid.fill(strokes.size(),
              [&](std::size_t at, auto add) { grid.eachCellOn(strokes[at].start, strokes[at].end, gridStep, add); });
    std::set<std::size_t> crossing;
    for (std::size_t cell = 0; cell < grid.cellCount(); ++cell) {
        const auto items = grid.items(cell);
        for (std::size_t i = 0; i < items.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (pairsLeft-- == 0) throw InputError("too many of its lines lie on top of one another");
                if (cutEachOther(strokes[items[i]], strokes[items[j]]))
                    crossing.insert({strokes[items[i]].line, strokes[items[j]].line});
            }
        }
    }
    crossing.erase(none);
    for (const std::size_t line : crossing) notes.add("Cut where they cross", "line", line);
}

std::vector<Half> halvesOf(std::vector<Stroke>& strokes) {
    // A line with one sector on both sides says little about the ground: it may be a trick, or in the wrong sector.
    constexpr double weakVote = 1e-9;
    std::vector<Half> halves;
    std::map<std::pair<Key, Key>, std::size_t> indexes;
    for (Stroke& stroke : strokes) {
        std::ranges::sort(stroke.cuts, {},
                          [&](DVec2 cut) { return std::pair(lengthSquared(cut - stroke.start), keyOf(cut)); });
        stroke.cuts.push_back(stroke.end);
        DVec2 from = stroke.start;
        for (const DVec2 to : stroke.cuts) {
            if (to == from) continue;
            const auto [place, isNew] = indexes.try_emplace({keyOf(from), keyOf(to)}, halves.size());
            if (isNew) {
                indexes[{keyOf(to), keyOf(from)}] = halves.size() + 1;
                halves.insert(halves.end(), {{from, stroke.line}, {to, stroke.line}});
            }
            const double weight = glm::distance(from, to) * (stroke.sectors[0] == stroke.sectors[1] ? weakVote : 1);
            for (const std::size_t side : {0U, 1U}) {
                // Where two walls stand back to back, the outside that each has behind it is the other's room.
                const double share = stroke.sectors[side] == none ? 0.5 : 1;
                halves[place->second ^ side].votes.emplace_back(stroke.sectors[side], weight * share);
            }
            from = to;
        }
    }
    return halves;
}

bool encloses(const std::vector<Half>& halves, const Ring& ring, DVec2 point) {
    bool inside = false;
    for (const std::size_t half : ring.halves) {
        const DVec2 a = halves[half].start;
        const DVec2 b = halves[half ^ 1U].start;
        inside ^= (a.y > point.y) != (b.y > point.y) && (cross2(b - a, point - a) > 0) == (b.y > a.y);
    }
    return inside;
}

/// For each half, the one that goes on from its end with the sharpest turn to the left.
std::vector<std::size_t> successors(const std::vector<Half>& halves) {
    std::vector<std::size_t> order(halves.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t half) {
        // It rises with the angle, and needs no trigonometry.
        const DVec2 way = halves[half ^ 1U].start - halves[half].start;
        const double lean = way.x / (std::abs(way.x) + std::abs(way.y));
        return std::tuple(keyOf(halves[half].start), way.y < 0 ? 3 + lean : 1 - lean, half);
    });
    std::vector<std::size_t> next(halves.size());
    for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
        while (end < order.size() && halves[order[end]].start == halves[order[first]].start) ++end;
        for (std::size_t at = first; at < end; ++at) next[order[at] ^ 1U] = order[(at == first ? end : at) - 1];
    }
    return next;
}

std::vector<Ring> ringsOf(const std::vector<Half>& halves) {
    std::vector<std::size_t> next = successors(halves);
    std::vector<Ring> rings;
    Bounds bounds;
    for (std::size_t first = 0; first < halves.size(); ++first) {
        if (next[first] == none) continue;
        Ring& ring = rings.emplace_back();
        for (std::size_t half = first; next[half] != none; half = std::exchange(next[half], none)) {
            ring.halves.push_back(half);
            ring.bounds.include(halves[half].start);
            bounds.include(halves[half].start);
            ring.area += cross2(halves[half].start, halves[half ^ 1U].start) / 2;
        }
    }
    // A hole is in the smallest border round it. Those that it touches are inside it, and so no larger.
    std::ranges::stable_sort(rings, {}, &Ring::area);
    map::Grid grid(bounds, std::min<std::size_t>(rings.size(), 1024) + 1);
    grid.fill(rings.size(), [&](std::size_t at, auto add) {
        if (rings[at].area > 0) grid.eachCellIn(rings[at].bounds, add);
    });
    for (std::size_t at = 0; at < rings.size(); ++at) {
        Ring& ring = rings[at];
        const DVec2 point = halves[ring.halves.front()].start;
        const auto candidates = grid.items(grid.cellAt(point));
        const auto isRound = [&](std::size_t other) {
            return rings[other].area > -ring.area && rings[other].bounds.contains(point) &&
                   encloses(halves, rings[other], point);
        };
        if (ring.area > 0) {
            ring.outer = at;
        } else if (const auto found = std::ranges::find_if(candidates, isRound); found != candidates.end()) {
            ring.outer = *found;
        }
    }
    return rings;
}

void holdElections(std::vector<Half>& halves) {
    const std::vector<Ring> rings = ringsOf(halves);
    std::map<std::size_t, std::map<std::size_t, double>> tallies;
    for (const Ring& ring : rings) {
        for (const std::size_t half : ring.halves) {
            for (const auto& [sector, weight] : halves[half].votes) tallies[ring.outer][sector] += weight;
        }
    }
    for (const Ring& ring : rings) {
        if (ring.outer == none) continue;
        const std::size_t winner =
            std::ranges::max_element(tallies[ring.outer], {}, [](const auto& each) { return each.second; })->first;
        for (const std::size_t half : ring.halves) halves[half].sector = winner;
    }
}

void collectPieces(const std::vector<Half>& borders, Layout& layout) {
    const std::vector<Ring> rings = ringsOf(borders);
    std::vector<std::size_t> pieceOf(rings.size());
    for (std::size_t at = rings.size(); at-- > 0;) {
        const Ring& ring = rings[at];
        const std::size_t sector = borders[ring.halves.front()].sector;
        if (sector == none || ring.outer == none || ring.area == 0) continue;
        map::Loop loop;
        for (const std::size_t half : ring.halves) loop.emplace_back(borders[half].start);
        std::vector<map::Piece>& pieces = layout.pieces[sector];
        if (ring.outer == at) {
            pieceOf[at] = pieces.size();
            pieces.push_back({std::move(loop)});
        } else if (borders[rings[ring.outer].halves.front()].sector == sector) {
            pieces[pieceOf[ring.outer]].holes.push_back(std::move(loop));
        }
    }
}

}  // namespace

DVec2 cornerOf(const WadMap& map, std::size_t vertex) { return snapped(toWorld(map.vertices[vertex])); }

Layout layOut(const WadMap& map, Notes& notes) {
    Layout layout{std::vector<std::vector<map::Piece>>(map.sectors.size()), std::vector<int>(map.lines.size())};
    std::vector<Stroke> strokes;
    for (std::size_t number = 0; number < map.lines.size(); ++number) {
        const Line& line = map.lines[number];
        const DVec2 start = cornerOf(map, line.from);
        const DVec2 end = cornerOf(map, line.to);
        if (!line.front || start == end) continue;
        strokes.push_back(
            {start, end, {map.sides[*line.front].sector, line.back ? map.sides[*line.back].sector : none}, number});
    }
    closeGaps(strokes, layout);
    cutWhereTheyMeet(strokes, notes);
    std::vector<Half> halves = halvesOf(strokes);
    holdElections(halves);

    std::vector<Half> borders;
    for (std::size_t at = 0; at < halves.size(); at += 2) {
        const Half& left = halves[at];
        const Half& right = halves[at + 1];
        if (left.sector != right.sector) borders.insert(borders.end(), {left, right});
        if (left.line == none) continue;
        int& sides = layout.groundSides[left.line];
        sides = std::max(sides, (left.sector != none ? 1 : 0) + (right.sector != none ? 1 : 0));
        const Line& line = map.lines[left.line];
        if (line.back && map.sides[*line.back].sector == map.sides[*line.front].sector && left.sector != right.sector)
            notes.add("Shown as it is, though Doom hides a sector whose lines have it on both sides", "sector",
                      map.sides[*line.back].sector);
    }
    collectPieces(borders, layout);
    return layout;
}

}  // namespace alcove::doom
