// The edits that change which sector covers what. The walls nearby and any new lines divide the plane into cells. Each
// cell is given an owner, and only the outlines that no longer fit are written again from their cells.

#include "outlines.hpp"
#include "textures/wall_looks.hpp"

#include <alcove/editor/map_edits.hpp>
#include <alcove/editor/properties.hpp>

namespace alcove::editor {
namespace {

using scene::toValue;

std::vector<Edge> edgesIn(const map::Piece& piece) {
    std::vector<Edge> edges;
    eachLoop(piece, [&](const map::Loop& loop) { std::ranges::copy(edgesOf(loop), std::back_inserter(edges)); });
    return edges;
}

/// The smallest of them round the point, or their count if there is none.
std::size_t pieceAt(std::span<const map::Piece> pieces, DVec2 point) {
    std::size_t found = pieces.size();
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        if (!encloses(pieces[at].outline, point)) continue;
        if (found == pieces.size() ||
            std::abs(signedArea(pieces[at].outline)) < std::abs(signedArea(pieces[found].outline)))
            found = at;
    }
    return found;
}

/// The box round every outline that touches `area`: all that a change there may have to write anew.
Bounds surroundingsOf(const LevelDocument& document, const Bounds& area) {
    Bounds bounds = area;
    for (const Id id : document.sectorsIn(area)) {
        for (const map::Piece& piece : document.sector(id).plan.pieces) {
            if (boundsOf(piece).overlaps(area.grown(gridStep))) bounds = merged(bounds, boundsOf(piece));
        }
    }
    return bounds.grown(gridStep);
}

class Subdivision {
public:
    struct Cell : Polygon {
        Id owner;

        /// Too thin for the game to tell whose it is.
        [[nodiscard]] bool isSliver() const {
            const Bounds box = boundsOf(piece.outline);
            return area < 4 * gridStep * glm::distance(box.min, box.max);
        }
    };

    /// Keeps the cells that lie within `scope`, each with its present owner.
    Subdivision(LevelDocument& document, const Bounds& scope, std::span<const Edge> edges) : document_(document) {
        for (Polygon& polygon : polygonize(edges)) {
            const Bounds box = boundsOf(polygon.piece.outline);
            const Id owner = document.sectorAt(polygon.inside);
            if (scope.contains(box.min) && scope.contains(box.max)) cells.push_back({std::move(polygon), owner});
        }
    }

    /// A nested sector cuts its own hole, so only holes with solid in them are written.
    [[nodiscard]] map::Piece pieceOf(const Cell& cell) const {
        map::Piece piece = cell.piece;
        std::erase_if(piece.holes, [&](const map::Loop& hole) {
            return std::ranges::none_of(
                cells, [&](const Cell& each) { return each.owner == noId && encloses(hole, each.inside); });
        });
        return piece;
    }

    /// Writes the sector's piece round `point` anew, or all of its pieces.
    void rewrite(Id sector, std::optional<DVec2> point) {
        std::vector<map::Piece> pieces = piecesOf(document_, sector);
        const DVec2 origin = originOf(pieces);
        const std::size_t old = point ? pieceAt(pieces, *point) : 0;
        std::vector<map::Piece> fresh;
        for (const Cell& cell : cells) {
            if (cell.owner != sector || (point && pieceAt(pieces, cell.inside) != old)) continue;
            map::Loop& outline = fresh.emplace_back(pieceOf(cell)).outline;
            std::ranges::rotate(outline, std::ranges::find(outline, Vec2(origin)));
        }
        const auto place = pieces.begin() + static_cast<std::ptrdiff_t>(old);
        pieces.insert(pieces.erase(place, point && place != pieces.end() ? place + 1 : pieces.end()), fresh.begin(),
                      fresh.end());
        setPieces(document_, sector, pieces);
    }

    /// Goes on until the game gives every cell to its owner. An outer sector, for one, needs a hole where a pillar
    /// has come to lie between two inner ones.
    void reconcile() {
        std::set<std::pair<Id, const Cell*>> tried;
        for (bool isSettled = false; !std::exchange(isSettled, true);) {
            for (const Cell& cell : cells) {
                const Id claimant = document_.sectorAt(cell.inside);
                if (claimant == cell.owner || cell.isSliver()) continue;
                const Id wrong = claimant != noId && !tried.contains({claimant, &cell}) ? claimant : cell.owner;
                if (wrong == noId || !tried.emplace(wrong, &cell).second)
                    throw InputError("the sectors here overlap too much to draw there; move them apart first");
                rewrite(wrong, cell.inside);
                isSettled = false;
            }
        }
    }

    std::vector<Cell> cells;

private:
    LevelDocument& document_;
};

using Cell = Subdivision::Cell;

/// Without those that stand free, which bound nothing.
std::vector<WallShape> boundariesIn(const LevelDocument& document, const Bounds& scope) {
    std::vector<WallShape> walls = document.wallsIn(scope);
    std::erase_if(walls, [](const WallShape& wall) { return wall.front == wall.back; });
    return walls;
}

std::vector<Edge> edgesIn(std::span<const WallShape> walls) {
    std::vector<Edge> edges;
    for (const WallShape& wall : walls) edges.push_back(wall.edge());
    return edges;
}

/// Each is cut at the corners that the game would take to lie on it.
void addCut(std::vector<Edge>& all, std::span<const Edge> edges, const Vertices& corners) {
    for (const Edge& edge : edges) {
        Vec2 from = edge.a;
        for (const Vec2 cut : cutsOn(edge.a, edge.b, corners)) all.emplace_back(std::exchange(from, cut), cut);
        all.emplace_back(from, edge.b);
    }
}

/// A corner may lie a little off the slanted edge that it cuts. A further cut, off that bent wall, could be too far off
/// the edge; so the first is written down before there is a second.
void pinBends(LevelDocument& document, const Bounds& area) {
    cutEdges(document, area, [](std::span<const Vec2> chain) {
        const DVec2 start = chain.front();
        return std::ranges::any_of(
            chain, [&](DVec2 point) { return cross2(DVec2(chain.back()) - start, point - start) != 0; });
    });
}

class Drawing {
public:
    Drawing(LevelDocument& document, const std::vector<Vec2>& points, bool isClosed, const Bounds& scope)
        : document_(document),
          points_(points),
          isClosed_(isClosed),
          drawn_(edgesOf(points, isClosed)),
          walls_(boundariesIn(document, scope)),
          old_(edgesIn(walls_)),
          subdivision_(document, scope, allEdges()) {}

    /// Gives the sectors inside an outline, or those that a line has made. With `only`, it cuts that sector alone.
    std::vector<Id> apply(Id only = noId) {
        std::map<std::pair<Id, std::size_t>, std::vector<Cell*>> cutPieces;
        std::vector<Cell*> voids;
        std::vector<const Cell*> inside;
        for (Cell& cell : subdivision_.cells) {
            const Contact contact = only == noId || cell.owner == only ? contactOf(cell) : Contact::None;
            if (contact == Contact::None) continue;
            if (isInside(cell)) inside.push_back(&cell);
            if (cell.owner != noId && contact == Contact::Cut) {
                cutPieces[{cell.owner, pieceAt(document_.sector(cell.owner).plan.pieces, cell.inside)}].push_back(
                    &cell);
            } else if (cell.owner == noId && !cell.isSliver() &&
                       (isClosed_ ? isInside(cell) : contact == Contact::Cut)) {
                voids.push_back(&cell);
            }
        }
        // A line with empty ground on both sides closes off the smaller part, unless it is only passing a pillar.
        if (!isClosed_ && voids.size() > 1) {
            std::ranges::stable_sort(voids, {}, &Cell::area);
            voids.erase(voids.begin() + (cutPieces.empty() ? 1 : 0), voids.end());
        }
        for (Cell* cell : voids) plan(*cell, filling(*cell), lookBeside(*cell));
        std::vector<const Cell*> shrunk;
        for (auto& [piece, cells] : cutPieces) split(cells, shrunk);

        for (auto& [cell, json, look] : planned_) {
            writePieces(json, std::array{subdivision_.pieceOf(*cell)});
            cell->owner = document_.putSector(std::move(json));
        }
        for (const Cell* cell : shrunk) subdivision_.rewrite(cell->owner, cell->inside);
        subdivision_.reconcile();
        for (const Planned& each : planned_)
            coverBareWalls(document_, edgesIn(document_.shape(each.cell->owner).walls), each.look);

        std::set<Id> result;
        for (const Cell* cell : inside) result.insert(cell->owner);
        for (std::size_t at = 0; !isClosed_ && at < planned_.size(); ++at) result.insert(planned_[at].cell->owner);
        result.erase(noId);
        return {result.begin(), result.end()};
    }

private:
    enum class Contact : std::uint8_t { None, AlongOldWall, Cut };

    /// A sector that is to be made.
    struct Planned {
        Cell* cell;
        Value json;
        WallLook look;
    };

    [[nodiscard]] std::vector<Edge> allEdges() const {
        std::vector<Edge> all;
        addCut(all, old_, {points_.begin(), points_.end()});
        addCut(all, drawn_, cornersNear(document_, boundsOf(points_)));
        return all;
    }

    [[nodiscard]] bool isInside(const Cell& cell) const { return isClosed_ && encloses(points_, cell.inside); }

    [[nodiscard]] Contact contactOf(const Cell& cell) const {
        Contact contact = Contact::None;
        for (const Edge& edge : edgesIn(cell.piece)) {
            const auto isNear = [&](const Edge& each) { return distanceTo(each, edge.middle()) < 2 * gridStep; };
            if (std::ranges::none_of(drawn_, isNear)) continue;
            if (!liesOn(old_, edge.middle())) return Contact::Cut;
            contact = Contact::AlongOldWall;
        }
        return contact;
    }

    void plan(Cell& cell, Value json, const WallLook& look) {
        planned_.push_back({&cell, std::move(json), look});
        cell.owner = noId - 1;  // Not solid, though its id is yet to come.
    }

    /// The largest cell outside the drawing stays with the sector, and each other becomes a new one.
    void split(std::vector<Cell*>& cells, std::vector<const Cell*>& shrunk) {
        const Cell* kept = *std::ranges::max_element(
            cells, {}, [&](const Cell* cell) { return std::pair(!isInside(*cell), cell->area); });
        const SectorEntry& source = document_.sector(kept->owner);
        const WallLook look = usualLookOf(document_, kept->owner);
        for (Cell* cell : cells) {
            if (cell == kept) continue;
            Value json = source.json;
            for (const char* key : {"id", "name", "scripts", "rules", "outline", "holes", "pieces"})
                scene::eraseKey(json, key);
            shiftOrigin(json, source.plan.sector, DVec2(cell->piece.outline.front()) - originOf(source.plan.pieces));
            plan(*cell, std::move(json), look);
        }
        // An outline that is only drawn inside stays as it is.
        const std::size_t piece = pieceAt(source.plan.pieces, kept->inside);
        if (cells.size() > 1 && piece < source.plan.pieces.size() &&
            std::abs(signedArea(source.plan.pieces[piece].outline)) != signedArea(kept->piece.outline))
            shrunk.push_back(kept);
    }

    /// The old wall along which the cell has its longest edge.
    [[nodiscard]] const WallShape* wallBeside(const Cell& cell) const {
        std::vector<Edge> edges = edgesIn(cell.piece);
        std::ranges::stable_sort(edges, std::greater(), [](const Edge& edge) { return glm::distance(edge.a, edge.b); });
        for (const Edge& edge : edges) {
            for (const WallShape& wall : walls_) {
                if (distanceTo(wall.edge(), edge.middle()) < gridStep) return &wall;
            }
        }
        return nullptr;
    }

    /// New ground carries on from its neighbour, level and open.
    [[nodiscard]] Value filling(const Cell& cell) const {
        const WallShape* wall = wallBeside(cell);
        if (!wall) {
            const Value floor = scene::objectValue({{"floorColor", toValue(Vec4(0.45F, 0.45F, 0.45F, 1))},
                                                    {"ceilingColor", toValue(Vec4(0.65F, 0.65F, 0.65F, 1))}});
            return scene::objectValue({{"floors", scene::listValue({floor})}});
        }
        const SectorEntry& source = document_.sector(wall->front);
        Value json = scene::objectValue();
        for (const char* key : {"light", "fogColor", "fogDensity", "floors"}) {
            if (const Value* value = source.json.find(key)) putKey(json, key, *value);
        }
        shiftOrigin(json, source.plan.sector, wall->edge().middle() - originOf(source.plan.pieces));
        for (std::size_t at = 0; at < itemsAt(json, "floors").size(); ++at) {
            Value& storey = listAt(json, "floors")[at];
            for (const char* key : {"floorSlope", "ceilingSlope"}) scene::eraseKey(storey, key);
            const map::Storey& was = source.plan.sector.storeys[at];
            if (source.plan.sector.storeys.size() == 1 && was.ceiling.height <= was.floor.height)
                putKey(storey, "ceilingHeight", toValue(was.floor.height + usualHeadroom), fieldsOf<map::Storey>());
        }
        return json;
    }

    /// New ground looks like the wall that was opened to it, or else like the room behind that.
    [[nodiscard]] WallLook lookBeside(const Cell& cell) const {
        const WallShape* opened = wallBeside(cell);
        if (!opened) return {};
        const WallLook own = lookOf(document_, *opened, opened->front);
        const WallLook usual = usualLookOf(document_, opened->front);
        return own.texture.empty() && !usual.texture.empty() ? usual : own;
    }

    LevelDocument& document_;
    const std::vector<Vec2>& points_;
    bool isClosed_;
    std::vector<Edge> drawn_;
    std::vector<WallShape> walls_;
    std::vector<Edge> old_;
    Subdivision subdivision_;
    std::vector<Planned> planned_;
};

std::vector<Vec2> snappedAll(std::vector<Vec2> points) {
    std::ranges::transform(points, points.begin(), snapped);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

void addFences(LevelDocument& document, const std::vector<Vec2>& points) {
    Selection made;
    for (std::size_t at = 0; at + 1 < points.size(); ++at) {
        const Id id =
            document.putWall(scene::objectValue({{"start", toValue(points[at])}, {"end", toValue(points[at + 1])}}));
        for (const WallShape& wall : document.wallsIn(Edge(points[at], points[at + 1]).bounds())) {
            if (wall.entry == id && wall.front == wall.back) made.walls.insert(wall.edge());
        }
    }
    if (made.walls.empty())
        throw InputError("that line closes nothing off: end it on a wall, or at the point where it began");
    document.select(std::move(made));
}

}  // namespace

map::Loop rectangle(DVec2 corner, DVec2 opposite) {
    const DVec2 low = glm::min(corner, opposite);
    const DVec2 high = glm::max(corner, opposite);
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

map::Loop regularPolygon(DVec2 center, DVec2 firstCorner, int sides) {
    const DVec2 radius = firstCorner - center;
    map::Loop loop;
    for (int side = 0; side < sides; ++side) {
        const double degrees = 360.0 * side / sides;
        loop.emplace_back(center + radius * cosDegrees(degrees) + perpendicular(radius) * sinDegrees(degrees));
    }
    return loop;
}

std::vector<Id> drawSector(LevelDocument& document, const map::Loop& outline) {
    const map::Loop loop = cleaned(snappedAll(outline));
    if (loop.empty()) throw InputError("a sector needs three corners that are not in one line");
    std::vector<Id> inside;
    editMap(document, "Draw Sector", boundsOf(loop), [&] {
        pinBends(document, boundsOf(loop));
        inside = Drawing(document, loop, true, surroundingsOf(document, boundsOf(loop))).apply();
        if (inside.empty()) throw InputError("that is too thin to be a sector");
        document.select({.sectors = {inside.begin(), inside.end()}});
    });
    return inside;
}

std::vector<Id> drawLine(LevelDocument& document, const std::vector<Vec2>& points) {
    const std::vector<Vec2> line = snappedAll(points);
    if (line.size() < 2) throw InputError("a line needs two points");
    std::vector<Id> made;
    editMap(document, "Draw Line", boundsOf(line), [&] {
        pinBends(document, boundsOf(line));
        // The ground that it closes off may be bounded by walls anywhere.
        made = Drawing(document, line, false, {DVec2(-infinity), DVec2(infinity)}).apply();
        if (made.empty()) return addFences(document, line);
        document.select({.sectors = {made.begin(), made.end()}});
    });
    return made;
}

std::vector<Id> cutSector(LevelDocument& document, Id sector, const std::vector<Vec2>& points) {
    const Bounds area = document.shape(sector).bounds;
    std::vector<Id> parts;
    editMap(document, "Cut Sector", area, [&] {
        pinBends(document, area);
        parts = Drawing(document, snappedAll(points), false, surroundingsOf(document, area)).apply(sector);
    });
    parts.push_back(sector);
    return parts;
}

void joinSectors(LevelDocument& document, const std::set<Id>& sectors, Id kept) {
    std::set<Id> all = sectors;
    all.insert(kept);
    std::set<Id> others = all;
    others.erase(kept);
    if (others.empty()) return;
    const Bounds area = boundsOf(document, all);
    editMap(document, "Join Sectors", area, [&] {
        const Bounds scope = surroundingsOf(document, area);
        std::vector<WallShape> walls = boundariesIn(document, scope);
        std::vector<Edge> opened;
        std::erase_if(walls, [&](const WallShape& wall) {
            const bool opens = all.contains(wall.front) && all.contains(wall.back);
            if (opens) opened.push_back(wall.edge());
            return opens;
        });
        Subdivision subdivision(document, scope, edgesIn(walls));
        for (Cell& cell : subdivision.cells) cell.owner = all.contains(cell.owner) ? kept : cell.owner;

        rewriteReferences(document, [&](Value& reference) {
            if (others.contains(scene::idAt(reference, "sector").value_or(noId)))
                scene::setKey(reference, "sector", toValue(kept));
        });
        removeSectors(document, others);
        subdivision.rewrite(kept, std::nullopt);
        // An outer sector whose outline ran along an opened wall would now cut through the joined one.
        for (const Id id : document.sectorsIn(area)) {
            const auto crossesIt = [&](const map::Piece& piece) {
                return std::ranges::any_of(
                    opened, [own = edgesIn(piece)](const Edge& edge) { return liesOn(own, edge.middle()); });
            };
            for (const map::Piece& piece : id == kept ? std::vector<map::Piece>() : piecesOf(document, id)) {
                const auto cell = std::ranges::find_if(subdivision.cells, [&](const Cell& each) {
                    return each.owner == id && encloses(piece.outline, each.inside);
                });
                if (cell != subdivision.cells.end() && crossesIt(piece)) subdivision.rewrite(id, cell->inside);
            }
        }
        subdivision.reconcile();
        document.select({.sectors = {kept}});
    });
}

void makeSolid(LevelDocument& document, const std::set<Id>& sectors) {
    const Bounds area = boundsOf(document, sectors);
    editMap(document, "Make Solid", area, [&] {
        const Bounds scope = surroundingsOf(document, area);
        Subdivision subdivision(document, scope, edgesIn(boundariesIn(document, scope)));
        for (Cell& cell : subdivision.cells) cell.owner = sectors.contains(cell.owner) ? noId : cell.owner;
        std::map<Id, std::vector<Edge>> exposed;
        for (const Id id : sectors) {
            for (const WallShape& wall : document.shape(id).walls) {
                const Id beyond = wall.front == id ? wall.back : wall.front;
                if (beyond != noId && !sectors.contains(beyond)) exposed[beyond].push_back(wall.edge());
            }
        }
        removeSectors(document, sectors);
        subdivision.reconcile();
        for (const auto& [room, walls] : exposed) {
            if (document.sectors().contains(room)) coverBareWalls(document, walls, usualLookOf(document, room));
        }
    });
}

}  // namespace alcove::editor
