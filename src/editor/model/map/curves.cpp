#include "outlines.hpp"

#include <alcove/editor/curves.hpp>
#include <alcove/editor/height_edits.hpp>
#include <alcove/editor/map_edits.hpp>
#include <alcove/editor/properties.hpp>

#include <fmt/core.h>

namespace alcove::editor {
namespace {

using scene::toValue;

/// The walls between the points were one, whose entry was `whole`. Each now takes up the picture where the last ends.
void runPicturesOn(LevelDocument& document, const WallEntry& whole, bool reversed, std::vector<Vec2> points) {
    if (points.front() != snapped(whole.plan->start)) std::ranges::reverse(points);
    std::vector<float> reached{0};
    for (std::size_t at = 1; at < points.size(); ++at)
        reached.push_back(reached.back() + glm::distance(points[at - 1], points[at]));
    for (std::size_t at = 1; at < points.size(); ++at) {
        const std::optional<WallShape> wall = document.wall({points[at - 1], points[at]});
        if (!wall || wall->entry == noId) continue;
        Value json =
            entryAlong(whole, points[at - 1], points[at], reversed, reached[at - 1], reached.back() - reached[at]);
        scene::setKey(json, "id", toValue(wall->entry));
        document.putWall(std::move(json));
    }
}

/// One line that crosses the whole sector at each corner of the arch, and turns back outside it.
std::vector<Vec2> cutsAcross(const SectorShape& shape, const Arch& arch) {
    constexpr double thinnestStrip = 0.1;
    const DVec2 along = normalized(arch.to - arch.from);
    Bounds reach;  // Along the arch, and to its side.
    for (const WallShape& wall : shape.walls) {
        for (const DVec2 end : {wall.start, wall.end})
            reach.include({glm::dot(end - arch.from, along), cross2(along, end - arch.from)});
    }
    std::array sides{reach.min.y - 1, reach.max.y + 1};
    std::vector<Vec2> line;
    for (const DVec2 corner : arch.profile()) {
        if (corner.x < reach.min.x + thinnestStrip || corner.x > reach.max.x - thinnestStrip) continue;
        for (const double side : sides)
            line.push_back(snapped(arch.from + along * corner.x + perpendicular(along) * side));
        std::swap(sides[0], sides[1]);
    }
    return line;
}

/// Under a ceiling of many slopes, pictures that hang from it would not meet. So they are fixed where they are.
void pinWallPictures(LevelDocument& document, Id sector, double ceiling) {
    for (const WallShape& wall : std::vector(document.shape(sector).walls)) {
        if (wall.entry == noId || wall.front == wall.back) continue;
        const map::Wall settings = document.wallEntry(wall.entry).plan->wall;
        const auto pin = [&](const Target& side, const map::WallSlot& top) {
            const map::TextureFrame& shown = top.slot.shown;
            if (shown.texture.empty() || top.anchor != map::WallAnchor::Auto) return;
            // This comes first, since it may split the entry and so change the offset.
            setValue(document, side, "topAnchor", toValue("World"));
            Value offset = valueAt(document, side, "topTextureOffset");
            if (offset.items.size() != 2) return;
            const double down = shown.offset.y + ceiling * shown.scale.y * (shown.flipY ? -1 : 1);
            offset.items[1] = toValue(glm::mod(down, double{map::TextureSlot::tileSize}));
            setValue(document, side, "topTextureOffset", offset);
        };
        pin(Target::wall(wall.edge()), settings.front.top);
        if (!settings.back.empty()) pin(Target::wallBack(wall.edge()), settings.back.front().top);
    }
}

/// Beyond its feet the ceiling is level.
Plane planeOver(const Arch& arch, double top, DVec2 point) {
    const std::vector<DVec2> profile = arch.profile();
    const DVec2 along = normalized(arch.to - arch.from);
    const auto next = std::ranges::upper_bound(profile, glm::dot(point - arch.from, along), {},
                                               [](DVec2 corner) { return corner.x; });
    if (next == profile.begin() || next == profile.end()) return {point, top - arch.rise};
    const DVec2 step = *next - next[-1];
    return {arch.from + along * next->x, top - next->y, along * (-step.y / step.x)};
}

}  // namespace

Arc Arc::bulgingTo(DVec2 from, DVec2 to, DVec2 point) {
    const double aside = cross2(normalized(to - from), point - from);
    return {from, to, -4 * atan2Degrees(2 * aside, glm::distance(from, to))};
}

double Arc::radius() const { return turn == 0 ? infinity : glm::distance(from, to) / (2 * sinDegrees(turn / 2)); }

DVec2 Arc::directionAt(double share) const {
    const DVec2 chord = normalized(to - from);
    const double degrees = (share - 0.5) * turn;
    return chord * cosDegrees(degrees) + perpendicular(chord) * sinDegrees(degrees);
}

DVec2 Arc::pointAt(double share) const {
    if (turn == 0) return from + (to - from) * share;
    return from + perpendicular(directionAt(0) - directionAt(share)) * radius();
}

void curveWall(LevelDocument& document, const Edge& wall, DVec2 bulge, int segments) {
    const Arc straight{wall.a, wall.b};
    const Arc arc = Arc::bulgingTo(wall.a, wall.b, bulge);
    if (arc.turn == 0) return;
    if (segments < 2 || glm::distance(straight.from, straight.to) < segments / 8.0)
        throw InputError(fmt::format("that wall cannot be made into {} walls", segments));
    document.edit("Curve Wall", [&] {
        std::optional<WallEntry> whole;
        if (wallAt(document, wall).entry != noId) whole = document.wallEntry(ownEntryOf(document, wall));
        const bool reversed = wallAt(document, wall).reversed;

        std::map<Vec2, Vec2, PointOrder> moves;
        Vertices added;
        std::vector<Vec2> curve{wall.a};
        for (int at = 1; at < segments; ++at) {
            const double share = 1.0 * at / segments;
            const Vec2 vertex = *added.insert(snapped(straight.pointAt(share))).first;
            curve.push_back(moves[vertex] = snapped(arc.pointAt(share)));
        }
        curve.push_back(wall.b);
        addVertices(document, wall, added);
        moveVertices(document, added, [&](DVec2 vertex) { return moves.at(vertex); });
        if (whole) runPicturesOn(document, *whole, reversed, curve);
        const std::vector<Edge> made = edgesOf(curve, false);
        document.select({.walls = {made.begin(), made.end()}});
    });
}

std::vector<map::Loop> Stairs::outlines() const {
    const Arc middle{from, to, turn};
    if (std::abs(turn) >= 360 || std::abs(middle.radius()) < width / 2)
        throw InputError("the curve is too tight: make the stairs longer or narrower, or reduce their turn");
    const auto cornerAt = [&](int step, double side) {
        const double share = 1.0 * step / steps;
        return middle.pointAt(share) + perpendicular(middle.directionAt(share)) * (side * width / 2);
    };
    std::vector<map::Loop> loops;
    for (int step = 0; step < steps; ++step)
        loops.push_back({cornerAt(step, -1), cornerAt(step + 1, -1), cornerAt(step + 1, 1), cornerAt(step, 1)});
    return loops;
}

std::vector<Id> drawStairs(LevelDocument& document, const Stairs& stairs) {
    std::vector<Id> made;
    document.edit("Draw Stairs", [&] {
        std::optional<map::Storey> foot;
        float climbed = 0;
        for (const map::Loop& outline : stairs.outlines()) {
            climbed += stairs.rise;
            for (const Id id : drawSector(document, outline)) {
                const map::Storey own = document.sector(id).plan.sector.storeys.front();
                if (!foot) foot = own;
                const float floor = foot->floor.height + climbed;
                const float headroom = std::min(foot->ceiling.height - foot->floor.height, usualHeadroom);
                const Target storey = Target::storey(id, 0);
                setValue(document, storey, "ceilingHeight", toValue(std::max(own.ceiling.height, floor + headroom)));
                setValue(document, storey, "floorHeight", toValue(floor));
                setValue(document, storey, "floorSlope", {});
                made.push_back(id);
            }
        }
        document.select({.sectors = {made.begin(), made.end()}});
    });
    return made;
}

std::vector<DVec2> Arch::profile() const {
    const double span = glm::distance(from, to);
    std::vector<DVec2> corners{{0, rise}};
    for (int at = 1; at < segments; ++at) {
        const double degrees = 180.0 * at / segments;
        // Eighths of a unit keep the file's numbers short.
        const double distance = std::round(span / 2 * (1 - cosDegrees(degrees)) * 8) / 8;
        if (distance > corners.back().x && distance < span)
            corners.emplace_back(distance, rise * (1 - sinDegrees(degrees)));
    }
    corners.emplace_back(span, rise);
    return corners;
}

std::vector<Id> drawArch(LevelDocument& document, const Arch& arch) {
    const DVec2 middle = (arch.from + arch.to) / 2.0;
    Id sector = noId;
    // A pillar may stand in the middle.
    for (const double share : {0.5, 0.25, 0.75}) {
        if (sector == noId) sector = document.sectorAt(glm::mix(arch.from, arch.to, share));
    }
    if (sector == noId || arch.from == arch.to) throw InputError("drag across a sector, from one side to the other");
    const double top = planeOf(document, sector, 0, map::Face::Ceiling).heightAt(middle);
    const std::vector<Vec2> cuts = cutsAcross(document.shape(sector), arch);
    if (cuts.empty()) throw InputError("that sector is too narrow for an arch");
    std::vector<Id> strips;
    document.edit("Draw Arch", [&] {
        pinWallPictures(document, sector, top);
        strips = cutSector(document, sector, cuts);
        for (const Id id : strips)
            setPlane(document, id, 0, map::Face::Ceiling, planeOver(arch, top, document.shape(id).center));
        document.select({.sectors = {strips.begin(), strips.end()}});
    });
    return strips;
}

}  // namespace alcove::editor
