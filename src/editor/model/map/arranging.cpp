#include "carrying.hpp"
#include "outlines.hpp"

#include <alcove/editor/entity_edits.hpp>

#include <fmt/core.h>

namespace alcove::editor {
namespace {

Transformation about(DVec2 center, Transformation linear) {
    linear.offset = center - linear.ofDirection(center);
    return linear;
}

std::set<Id> entitiesStandingIn(const LevelDocument& document, const std::set<Id>& sectors) {
    std::set<Id> found;
    for (const auto& [id, entity] : document.entities()) {
        const DVec2 place = flat(entity->position);
        for (const Id sector : entity->isUI ? std::vector<Id>() : document.sectorsIn({place, place})) {
            const auto holdsIt = [&](const map::Piece& piece) { return encloses(piece.outline, place); };
            if (sectors.contains(sector) && std::ranges::any_of(document.sector(sector).plan.pieces, holdsIt))
                found.insert(id);
        }
    }
    return found;
}

/// Takes one sector out of `rest`, with all there that can be reached from it.
std::set<Id> takeAdjoining(const LevelDocument& document, std::set<Id>& rest) {
    std::vector<Id> reached{rest.extract(rest.begin()).value()};
    for (std::size_t at = 0; at < reached.size(); ++at) {
        for (const WallShape& wall : document.shape(reached[at]).walls) {
            for (const Id side : {wall.front, wall.back}) {
                if (rest.erase(side) > 0) reached.push_back(side);
            }
        }
    }
    return {reached.begin(), reached.end()};
}

std::vector<Motion> separate(const LevelDocument& document, Selection things, std::size_t least) {
    std::vector<Motion> parts;
    while (!things.sectors.empty()) {
        Selection block{.sectors = takeAdjoining(document, things.sectors)};
        block.entities = entitiesStandingIn(document, block.sectors);
        for (const Id id : block.entities) things.entities.erase(id);
        parts.push_back({block});
    }
    for (const Id id : topmostOf(document, things.entities)) {
        if (!document.entity(id).isUI) parts.push_back({{.entities = {id}}});
    }
    for (const Edge& wall : things.walls) things.vertices.insert({wall.a, wall.b});
    for (const Vec2 vertex : things.vertices) parts.push_back({{.vertices = {vertex}}});
    if (parts.size() < least)
        throw InputError(
            fmt::format("select {} or more entities, vertices or sectors; sectors that adjoin count as one", least));
    return parts;
}

}  // namespace

Transformation Transformation::rotation(DVec2 center, double degrees) {
    const DVec2 xAxis(cosDegrees(degrees), sinDegrees(degrees));
    return about(center, {xAxis, perpendicular(xAxis)});
}

Transformation Transformation::scaling(DVec2 center, DVec2 factors) {
    return about(center, {{factors.x, 0}, {0, factors.y}});
}

Bounds boundsOf(const LevelDocument& document, const Selection& things) {
    Bounds bounds;
    for (const Id sector : things.sectors) {
        for (const map::Piece& piece : document.sector(sector).plan.pieces)
            bounds = merged(bounds, boundsOf(piece.outline));
    }
    for (const Edge& wall : things.walls) bounds = merged(bounds, wall.bounds());
    for (const Vec2 vertex : things.vertices) bounds.include(vertex);
    for (const Id entity : things.entities) {
        if (!document.entity(entity).isUI) bounds.include(flat(document.entity(entity).position));
    }
    return bounds;
}

void transformThings(LevelDocument& document, const Selection& things, const Transformation& how) {
    constexpr double leastArea = 1e-6;
    if (!areFinite(how.xAxis, how.zAxis, how.offset) || std::abs(how.determinant()) < leastArea)
        throw InputError("that would squash the selection flat");
    Motion motion{things, how};
    motion.things.entities.merge(entitiesStandingIn(document, things.sectors));
    const std::size_t sectors = document.sectors().size();
    document.edit("Transform", [&] {
        applyMotions(document, "", {&motion, 1});
        if (document.sectors().size() < sectors) throw InputError("that would leave a sector with no area");
    });
}

void alignThings(LevelDocument& document, const Selection& things, int axis, double share) {
    std::vector<Motion> parts = separate(document, things, 2);
    const auto lineOf = [&](const Selection& some) {
        const Bounds bounds = boundsOf(document, some);
        return glm::mix(bounds.min[axis], bounds.max[axis], share);
    };
    const double line = lineOf(things);
    for (Motion& part : parts) part.how.offset[axis] = line - lineOf(part.things);
    applyMotions(document, "Align", parts);
}

void distributeThings(LevelDocument& document, const Selection& things, int axis) {
    std::vector<Motion> parts = separate(document, things, 3);
    const auto low = [&](const Motion& part) { return boundsOf(document, part.things).min[axis]; };
    const auto size = [&](const Motion& part) { return boundsOf(document, part.things).max[axis] - low(part); };
    std::ranges::stable_sort(parts, {}, [&](const Motion& part) { return low(part) + size(part) / 2; });
    double spare = low(parts.back()) + size(parts.back()) - low(parts.front());
    for (const Motion& part : parts) spare -= size(part);
    double next = low(parts.front());
    for (Motion& part : parts) {
        part.how.offset[axis] = std::round((next - low(part)) / gridStep) * gridStep;
        next += size(part) + spare / static_cast<double>(parts.size() - 1);
    }
    applyMotions(document, "Distribute", parts);
}

}  // namespace alcove::editor
