#include "outlines.hpp"

#include <fmt/core.h>

namespace alcove::editor {
namespace {

using scene::toValue;

/// How an entry of `walls` lies on the map.
struct WallCoverage {
    std::size_t parts = 0;
    std::size_t freeParts = 0;
    bool isWhole = false;  ///< Its parts reach from end to end.
};

Edge edgeOf(const WallEntry& entry) { return {snapped(entry.plan->start), snapped(entry.plan->end)}; }

std::map<Id, WallCoverage> coveragesIn(const LevelDocument& document, const Bounds& area) {
    std::map<Id, WallCoverage> coverages;
    std::map<Id, double> uncovered;
    Bounds reach;
    for (const Id id : document.wallEntriesIn(area)) {
        const Edge edge = edgeOf(document.wallEntry(id));
        coverages[id] = {};
        uncovered[id] = glm::distance(DVec2(edge.a), DVec2(edge.b));
        reach = merged(reach, edge.bounds().grown(gridStep));
    }
    for (const WallShape& wall : document.wallsIn(reach)) {
        const auto coverage = coverages.find(wall.entry);
        if (coverage == coverages.end()) continue;
        ++coverage->second.parts;
        coverage->second.freeParts += wall.front == wall.back ? 1 : 0;
        uncovered[wall.entry] -= glm::distance(DVec2(wall.start), DVec2(wall.end));
        coverage->second.isWhole = uncovered[wall.entry] < gridStep / 2;
    }
    return coverages;
}

void dropStrandedEntries(LevelDocument& document, const Bounds& area, const std::map<Id, WallCoverage>& before) {
    const auto was = [&](Id id) { return before.contains(id) ? before.at(id) : WallCoverage{1, 1, true}; };
    std::map<Id, WallCoverage> after = coveragesIn(document, area);
    std::set<Edge> broken;
    for (const auto& [id, now] : after) {
        if (now.parts > 0 && !now.isWhole && was(id).isWhole) broken.insert(edgeOf(document.wallEntry(id)));
    }
    if (!broken.empty()) {
        cutEdges(document, area, [&](std::span<const Vec2> chain) {
            return broken.contains({chain.front(), chain.back()});
        });
        for (const Edge& edge : broken) after.merge(coveragesIn(document, edge.bounds()));
        for (const auto& [id, now] : coveragesIn(document, area)) after[id] = now;
    }
    std::set<Id> stranded;
    for (const auto& [id, now] : after) {
        const bool lostItsWall = now.parts == 0 && was(id).parts > 0;
        const bool cameLoose = now.parts > 0 && now.freeParts == now.parts && was(id).freeParts == 0;
        if (lostItsWall || cameLoose) stranded.insert(id);
    }
    for (const Id id : stranded) document.removeWall(id);
    clearReferences(document, "wall", stranded);
}

void shiftPictures(Value& json, const map::WallFace& face, float by) {
    for (const auto& [name, part] : {std::pair{"top", &face.top}, {"bottom", &face.bottom}, {"middle", &face.middle}}) {
        const map::TextureFrame& shown = part->slot.shown;
        if (by == 0 || shown.texture.empty()) continue;
        Vec2 offset = shown.offset;
        offset.x = glm::mod(offset.x + by * shown.scale.x * (shown.flipX ? -1.0F : 1.0F), map::TextureSlot::tileSize);
        const std::string key = std::string(name) + "TextureOffset";
        if (offset != shown.offset) putKey(json, key, toValue(offset), fieldsOf<map::Wall>());
        if (offset == Vec2(0)) scene::eraseKey(json, key);
    }
}

/// `start` and `end` run the way of the entry.
Value entryBetween(const WallEntry& entry, Vec2 start, Vec2 end, bool reversed) {
    return entryAlong(entry, start, end, reversed, glm::distance(snapped(entry.plan->start), start),
                      glm::distance(end, snapped(entry.plan->end)));
}

/// The first part keeps the id.
void splitEntry(LevelDocument& document, Id id, std::span<const Vec2> chain) {
    const WallEntry entry = document.wallEntry(id);
    const std::vector<WallShape> walls = document.wallsIn(edgeOf(entry).bounds());
    const bool reversed =
        std::ranges::any_of(walls, [&](const WallShape& wall) { return wall.entry == id && wall.reversed; });
    for (std::size_t at = 0; at + 1 < chain.size(); ++at) {
        Value part = entryBetween(entry, chain[at], chain[at + 1], reversed);
        if (at > 0) scene::eraseKey(part, "id");
        document.putWall(std::move(part));
    }
}

/// Points that are there already are left, since spelling a number is slow.
void writeLoop(std::vector<Value>& points, const map::Loop& loop) {
    points.resize(loop.size());
    for (std::size_t at = 0; at < loop.size(); ++at) {
        const std::vector<Value>& old = points[at].items;
        const auto holds = [&](std::size_t axis, float wanted) {
            return old[axis].kind == Value::Kind::Number && static_cast<float>(old[axis].number) == wanted;
        };
        if (old.size() != 2 || !holds(0, loop[at].x) || !holds(1, loop[at].y)) points[at] = toValue(loop[at]);
    }
}

std::vector<Vec2> chainOf(Vec2 start, Vec2 end, const Vertices& corners) {
    std::vector<Vec2> chain = cutsOn(start, end, corners);
    chain.insert(chain.begin(), start);
    chain.push_back(end);
    return chain;
}

std::vector<Vec2> chainOf(const LevelDocument& document, Id entry, const Vertices& extra = {}) {
    const WallEntry& wall = document.wallEntry(entry);
    Vertices corners = cornersNear(document, edgeOf(wall).bounds());
    corners.insert(extra.begin(), extra.end());
    return chainOf(snapped(wall.plan->start), snapped(wall.plan->end), corners);
}

}  // namespace

void editMap(LevelDocument& document, const std::string& name, const Bounds& area, const Document::Action& action) {
    document.edit(name, [&] {
        const std::size_t problems = document.shapeProblemCount();
        const std::map<Id, WallCoverage> coverages = coveragesIn(document, area);
        action();
        dropStrandedEntries(document, area, coverages);
        if (document.shapeProblemCount() > problems)
            throw InputError("that would break the map: " + document.newestShapeProblem());
    });
}

std::vector<map::Piece> piecesOf(const LevelDocument& document, Id sector) {
    std::vector<map::Piece> pieces = document.sector(sector).plan.pieces;
    for (map::Piece& piece : pieces) {
        eachLoop(piece, [](map::Loop& loop) { std::ranges::transform(loop, loop.begin(), snapped); });
    }
    return pieces;
}

Bounds boundsOf(const LevelDocument& document, const std::set<Id>& sectors) {
    Bounds bounds;
    for (const Id id : sectors) bounds = merged(bounds, document.shape(id).bounds);
    return bounds;
}

void writePieces(Value& json, std::span<const map::Piece> pieces) {
    const auto write = [](Value& object, const map::Piece& piece) {
        writeLoop(listAt(object, "outline"), piece.outline);
        if (piece.holes.empty()) return scene::eraseKey(object, "holes");
        std::vector<Value>& holes = listAt(object, "holes");
        holes.resize(piece.holes.size());
        for (std::size_t at = 0; at < holes.size(); ++at) {
            if (holes[at].kind != Value::Kind::List) holes[at] = scene::listValue();
            writeLoop(holes[at].items, piece.holes[at]);
        }
    };
    // The first piece is at the top, unless the file has them all in the list.
    if (json.find("outline") || !json.find("pieces")) {
        write(json, pieces.front());
        pieces = pieces.subspan(1);
    }
    std::vector<Value>& list = listAt(json, "pieces");
    list.resize(pieces.size());
    for (std::size_t at = 0; at < pieces.size(); ++at) write(list[at], pieces[at]);
    dropIfEmpty(json, "pieces");
}

void shiftOrigin(Value& json, const map::Sector& sector, DVec2 by) {
    for (std::size_t at = 0; at < itemsAt(json, "floors").size(); ++at) {
        for (const map::Face face : {map::Face::Floor, map::Face::Ceiling}) {
            const map::Surface& surface = sector.storeys[at][face];
            const double rise = glm::dot(DVec2(surface.slope), by);
            if (rise == 0) continue;
            putKey(listAt(json, "floors")[at], face == map::Face::Floor ? "floorHeight" : "ceilingHeight",
                   toValue(static_cast<float>(surface.height + rise)), fieldsOf<map::Storey>());
        }
    }
}

void setPieces(LevelDocument& document, Id sector, std::span<const map::Piece> pieces, bool slopesGoAlong) {
    if (pieces.empty()) return removeSectors(document, {sector});
    const SectorEntry& entry = document.sector(sector);
    Value json = entry.json;
    writePieces(json, pieces);
    if (!slopesGoAlong) shiftOrigin(json, entry.plan.sector, originOf(pieces) - originOf(entry.plan.pieces));
    if (!json.find("floors") || scene::isSame(*json.find("floors"), *entry.json.find("floors"))) {
        document.putSector(std::move(json));
        return;
    }
    const std::size_t faults = faultsOfStoreys(document, {&sector, 1}, false).size();
    document.putSector(std::move(json));
    if (faultsOfStoreys(document, {&sector, 1}, false).size() > faults)
        throw InputError(fmt::format("the sloped floor and ceiling of sector {} would cross", sector));
}

void removeSectors(LevelDocument& document, const std::set<Id>& sectors) {
    if (sectors.empty()) return;
    for (const Id id : sectors) document.removeSector(id);
    std::vector<Value> orphans;
    for (const auto& [id, entry] : document.sectors()) {
        if (sectors.contains(entry->plan.parent.value_or(noId)))
            scene::eraseKey(orphans.emplace_back(entry->json), "parent");
    }
    for (Value& json : orphans) document.putSector(std::move(json));
    clearReferences(document, "sector", sectors);
}

Vertices cornersNear(const LevelDocument& document, const Bounds& box) {
    const Bounds wide = box.grown(2 * gridStep);
    Vertices corners;
    const auto add = [&](std::span<const Vec2> points) {
        for (const Vec2 point : points) {
            if (wide.contains(point)) corners.insert(snapped(point));
        }
    };
    for (const Id id : document.sectorsIn(box)) {
        for (const map::Piece& piece : document.sector(id).plan.pieces) eachLoop(piece, add);
    }
    for (const Id id : document.wallEntriesIn(box))
        add(std::array{document.wallEntry(id).plan->start, document.wallEntry(id).plan->end});
    return corners;
}

void cutEdges(LevelDocument& document, const Bounds& area, const EdgeTest& choose, const Vertices& extra) {
    const auto isNear = [&](const Edge& edge) { return edge.bounds().grown(gridStep).overlaps(area); };
    for (const Id id : document.wallEntriesIn(area)) {
        const std::vector<Vec2> chain = chainOf(document, id, extra);
        if (chain.size() > 2 && choose(chain)) splitEntry(document, id, chain);
    }
    // The corners are gathered once, for all the edges that come near.
    Bounds reach;
    std::vector<Id> sectors;
    for (const Id id : document.sectorsIn(area)) {
        Bounds own;
        const auto gather = [&](const map::Loop& loop) {
            for (std::size_t at = 0; at < loop.size(); ++at) {
                const Edge edge(loop[at], loop[(at + 1) % loop.size()]);
                if (isNear(edge)) own = merged(own, edge.bounds());
            }
        };
        for (const map::Piece& piece : document.sector(id).plan.pieces) eachLoop(piece, gather);
        if (!own.isEmpty()) sectors.push_back(id);
        reach = merged(reach, own);
    }
    Vertices corners = cornersNear(document, reach);
    corners.insert(extra.begin(), extra.end());
    for (const Id id : sectors) {
        std::vector<map::Piece> pieces = piecesOf(document, id);
        bool isCut = false;
        const auto cut = [&](map::Loop& loop) {
            map::Loop result;
            for (std::size_t at = 0; at < loop.size(); ++at) {
                const Vec2 next = loop[(at + 1) % loop.size()];
                result.push_back(loop[at]);
                if (!isNear({loop[at], next})) continue;
                const std::vector<Vec2> chain = chainOf(loop[at], next, corners);
                if (chain.size() > 2 && choose(chain)) result.insert(result.end(), chain.begin() + 1, chain.end() - 1);
            }
            isCut |= result.size() > loop.size();
            loop = std::move(result);
        };
        for (map::Piece& piece : pieces) eachLoop(piece, cut);
        if (isCut) setPieces(document, id, pieces);
    }
}

void addVertices(LevelDocument& document, const Edge& wall, const Vertices& vertices) {
    editMap(document, "Split Wall", wall.bounds(), [&] {
        const auto has = [](std::span<const Vec2> chain, Vec2 point) { return std::ranges::count(chain, point) > 0; };
        cutEdges(document, wall.bounds(), [&](auto chain) { return has(chain, wall.a) && has(chain, wall.b); });
        const Vec2 first = *vertices.begin();
        cutEdges(
            document, {first, first}, [&](auto chain) { return has(chain, first); }, vertices);
    });
}

Value entryAlong(const WallEntry& entry, Vec2 start, Vec2 end, bool reversed, float before, float after) {
    const map::Wall& wall = entry.plan->wall;
    Value json = entry.json;
    scene::setKey(json, "start", toValue(start));
    scene::setKey(json, "end", toValue(end));
    // A solid wall that runs against its entry shows the front's pictures on its one side.
    shiftPictures(json, wall.front, reversed && wall.back.empty() ? after : before);
    if (!wall.back.empty()) shiftPictures(*scene::findKey(json, "back"), wall.back.front(), after);
    return json;
}

Value entryForPart(const WallEntry& entry, const WallShape& part) {
    return part.reversed ? entryBetween(entry, part.end, part.start, true)
                         : entryBetween(entry, part.start, part.end, false);
}

bool canBeListed(const LevelDocument& document, const Edge& wall) {
    return cutsOn(wall.a, wall.b, cornersNear(document, wall.bounds())).empty();
}

Id ownEntryOf(LevelDocument& document, const Edge& edge) {
    const WallShape wall = wallAt(document, edge);
    if (wall.entry == noId) {
        if (!canBeListed(document, edge))
            throw InputError("that wall passes too close to a corner to have settings of its own");
        return document.putWall(scene::objectValue({{"start", toValue(wall.start)}, {"end", toValue(wall.end)}}));
    }
    if (edgeOf(document.wallEntry(wall.entry)) == edge) return wall.entry;
    editMap(document, "", edge.bounds(), [&] { splitEntry(document, wall.entry, chainOf(document, wall.entry)); });
    return wallAt(document, edge).entry;
}

WallShape wallAt(const LevelDocument& document, const Edge& edge) {
    if (const std::optional<WallShape> wall = document.wall(edge)) return *wall;
    throw InputError(fmt::format("there is no wall from ({}, {}) to ({}, {})", edge.a.x, edge.a.y, edge.b.x, edge.b.y));
}

}  // namespace alcove::editor
