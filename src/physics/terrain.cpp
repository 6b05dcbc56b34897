#include "terrain.hpp"

#include <alcove/physics/footing.hpp>

namespace alcove::physics {
namespace {

using map::noSector;
using map::Sector;
using map::Storey;

/// How far a surface has risen since bodies last moved.
double riseOf(const map::Surface& surface) { return double{surface.height} - surface.settledHeight; }

/// The storey that a solid is in. One that came by moving stays where its feet were, however a crusher narrows that;
/// one that was put here goes to where it fits.
const Storey& storeyOf(const Sector& sector, DVec2 point, double feet, double height, bool wasPlaced) {
    if (sector.storeys.size() == 1) return sector.storeys.front();
    const auto suitability = [&](const Storey& storey) {
        const double floor = sector.heightAt(storey.floor, point) - riseOf(storey.floor);
        const double ceiling = sector.heightAt(storey.ceiling, point) - riseOf(storey.ceiling);
        const bool holdsFeet = std::abs(feet - floor) <= groundTolerance || (feet > floor && feet < ceiling);
        const bool fits = ceiling - floor >= height - headTolerance;
        const bool isOnFloor = !wasPlaced && std::abs(feet - floor) <= headTolerance;
        return std::tuple(wasPlaced ? fits : holdsFeet, isOnFloor,
                          std::min(feet + height, ceiling) - std::max(feet, floor));
    };
    return *std::ranges::max_element(sector.storeys, {}, suitability);
}

/// How far a crusher has pressed one of a compound's upper solids into the ceiling. It still belongs to the storey
/// below, or the whole body would be lifted through the slab.
double crushedBy(const Body& body, const Shape& shape) {
    if (body.shapeCount < 2 || body.wasPlaced || body.opening.low <= body.opening.high) return 0;
    double lowest = shape.bottom();
    for (const Shape& other : body.shapes()) {
        if (!other.isTrigger) lowest = std::min(lowest, other.bottom());
    }
    return std::min(body.opening.low - body.opening.high, shape.bottom() - lowest);
}

bool canStandOn(const Shape& shape, Vec2 slope) {
    return lengthSquared(slope) <= shape.steepest * shape.steepest * 1.001F;
}

}  // namespace

void Terrain::focus(const Body& body, DVec2 move) { focusOn(body, glm::min(move, 0.0), glm::max(move, 0.0)); }

void Terrain::focusAround(const Body& body, double reach) { focusOn(body, DVec2(-reach), DVec2(reach)); }

void Terrain::focusOn(const Body& body, DVec2 least, DVec2 most) {
    const DVec2 from = flat(body.position);
    const Bounds swept =
        Bounds{from + DVec2(flat(body.boundsMin)) + least, from + DVec2(flat(body.boundsMax)) + most}.grown(slop);
    if (swept.min == focus_.min && swept.max == focus_.max) return;
    focus_ = swept;
    if (bare_.contains(swept.min) && bare_.contains(swept.max)) return walls_.clear();
    map_.geometry().wallsNear(swept, walls_);
}

void Terrain::lookOver(const Bounds& bounds) {
    focus_ = bounds;
    map_.geometry().wallsNear(bounds, walls_);
    if (walls_.empty()) bare_ = bounds;
}

void Terrain::findBlocking(const Body& body, DVec2 move, double reach, std::vector<Gap<DVec2>>& gaps) const {
    const Shape& shape = body.onlyShape;
    const DVec2 center = flat(body.position) + DVec2(flat(shape.center));
    for (const map::WallIndex wall : walls_) {
        const map::WallLine& line = map_.geometry().line(wall);
        const auto [distance, normal] = gapToWall(shape, center, line);
        // A wall that it is well into is one that it can cross.
        if (distance >= reach || distance < -slop || gateOf(wall, body, shape, body.position, reach)) continue;
        const bool brushes =
            -glm::dot(normal, move) > distance + skin && gapToWall(shape, center + move, line).distance > -skin;
        if (!brushes) gaps.push_back({distance, normal});
    }
}

bool Terrain::isFeatureless(const Body& body) const {
    const Opening& opening = body.opening;
    const bool fits = opening.inMap && body.position.y >= opening.low && body.position.y <= opening.high;
    if (!walls_.empty() || !fits || body.shapeCount != 1) return false;
    const map::SectorIndex index = map_.sectorAt(flat(body.position) + DVec2(flat(body.onlyShape.center)));
    const auto isLevel = [](const Storey& storey) {
        return storey.floor.slope == Vec2(0) && storey.ceiling.slope == Vec2(0);
    };
    return index != noSector && (map_.levelHeights(index) || std::ranges::all_of(map_.sector(index).storeys, isLevel));
}

const Storey& Terrain::storeyReached(const Body& body, const Shape& shape, map::SectorIndex index, DVec2 point,
                                     double feet) const {
    const Sector& sector = map_.sector(index);
    if (sector.storeys.size() == 1) return sector.storeys.front();
    // It is decided where the solid starts or comes in. Further on, a sloping slab may have risen past its feet.
    const DVec2 start = flat(body.position) + DVec2(flat(shape.center));
    if (point == start || map_.sectorAt(start) == index) {
        return storeyOf(sector, start, body.position.y + shape.bottom() - crushedBy(body, shape), shape.height,
                        body.wasPlaced);
    }
    const double outside =
        lastShareWhere([&](double share) { return map_.sectorAt(glm::mix(start, point, share)) != index; });
    const bool isCrushed = body.opening.low > body.opening.high + headTolerance;
    const double probe = isCrushed ? feet - crushedBy(body, shape) : feet + shape.height / 2;
    return storeyOf(sector, glm::mix(start, point, outside), probe, feet + shape.height - probe, false);
}

std::optional<Terrain::Gate> Terrain::gateOf(map::WallIndex wall, const Body& body, const Shape& shape, DVec3 position,
                                             double travelled) const {
    const map::WallLine& line = map_.geometry().line(wall);
    const DVec2 center = flat(position) + DVec2(flat(shape.center));
    const bool inFront = line.faces(center);
    // Behind a solid wall there is always another that faces the body and is no further.
    if (line.back == noSector) return inFront ? std::nullopt : std::optional(Gate{});
    if (map_.wall(wall).blocksBodies()) return std::nullopt;
    if (line.front == line.back) return Gate{};

    const map::SectorIndex nearIndex = inFront ? line.front : line.back;
    const Sector& near = map_.sector(nearIndex);
    const Sector& far = map_.sector(inFront ? line.back : line.front);
    const DVec2 point = closestOnSegment(center, line.start, line.end);
    const double feet = position.y + shape.bottom();
    const Storey& own = storeyReached(body, shape, nearIndex, point, feet);
    const double ownFloor = near.heightAt(own.floor, point);
    const double ownCeiling = near.heightAt(own.ceiling, point);

    for (const Storey& storey : far.storeys) {
        Gate gate{far.heightAt(storey.floor, point), far.heightAt(storey.ceiling, point), storey.floor.slope};
        if (gate.floor <= ownFloor + groundTolerance) gate.floor = -infinity;
        if (gate.ceiling >= ownCeiling - headTolerance) gate.ceiling = infinity;
        // It is judged by where the surfaces were, so that a lift takes along whoever was on its edge.
        const double floorBefore = gate.floor - std::max(riseOf(storey.floor), 0.0);
        const double ceilingBefore = gate.ceiling - std::min(riseOf(storey.ceiling), 0.0);
        const double reach =
            std::max(feet + glm::length(gate.slope) * travelled, ownFloor - riseOf(own.floor)) + shape.step;
        if (floorBefore <= reach + groundTolerance &&
            std::max(feet, floorBefore) + shape.height <= ceilingBefore + headTolerance)
            return gate;
    }
    return std::nullopt;
}

Terrain::Sample Terrain::sample(const Body& body, DVec3 position, double travelled) const {
    Sample found;
    Opening& opening = found.opening;
    std::optional<Gap<DVec2>> ledge;
    std::optional<Gap<DVec2>> lintel;
    for (const Shape& shape : body.shapes()) {
        const DVec2 center = flat(position) + DVec2(flat(shape.center));
        const map::SectorIndex index = shape.isTrigger ? noSector : map_.sectorAt(center);
        if (index == noSector) continue;
        opening.inMap = true;

        const auto narrow = [&](const Gate& gate, std::optional<Gap<DVec2>> wall) {
            if (gate.floor - shape.bottom() > opening.low) {
                opening = {gate.floor - shape.bottom(), opening.high, gate.slope, canStandOn(shape, gate.slope), true};
                ledge = wall;
            }
            if (gate.ceiling - shape.bottom() - shape.height < opening.high) {
                opening.high = gate.ceiling - shape.bottom() - shape.height;
                lintel = wall;
            }
        };
        const Sector& sector = map_.sector(index);
        const Storey& storey = storeyReached(body, shape, index, center, position.y + shape.bottom());
        const Gate own{sector.heightAt(storey.floor, center), sector.heightAt(storey.ceiling, center),
                       storey.floor.slope};
        narrow(own, std::nullopt);
        found.ownFloor = std::max(found.ownFloor, own.floor - shape.bottom());
        found.narrowing = storey.floor.slope - storey.ceiling.slope;

        // Walls are judged from a height that its own storey allows, as it did when the surfaces last stood still.
        const double highest = own.ceiling - riseOf(storey.ceiling) - shape.height;
        const double feet = std::max(std::min(position.y + shape.bottom(), highest), own.floor - riseOf(storey.floor));
        for (const map::WallIndex wall : walls_) {
            const Gap<DVec2> gap = gapToWall(shape, center, map_.geometry().line(wall));
            if (gap.distance >= -slop) continue;
            if (const std::optional<Gate> gate =
                    gateOf(wall, body, shape, raised(flat(position), feet - shape.bottom()), travelled)) {
                narrow(*gate, gap);
            } else if (!found.intrusion || gap.distance < found.intrusion->distance) {
                found.intrusion = gap;
            }
        }
    }
    if (!found.intrusion && found.squeeze() > headTolerance) found.intrusion = lintel ? lintel : ledge;
    return found;
}

Terrain::Passage Terrain::pass(const Body& body, DVec2 move) {
    touches_.clear();
    for (const Shape& shape : body.shapes()) {
        if (shape.isTrigger || !body.opening.inMap) continue;
        const DVec2 center = flat(body.position) + DVec2(flat(shape.center));
        for (const map::WallIndex wall : walls_) {
            const map::WallLine& line = map_.geometry().line(wall);
            const auto impact = sweepSolid(move, [&](DVec2 gone) { return gapToWall(shape, center + gone, line); });
            if (impact) touches_.push_back({*impact, wall, &shape});
        }
    }
    std::ranges::sort(touches_, {},
                      [](const Touch& touch) { return std::tuple(touch.impact.share, touch.wall, touch.shape); });

    double y = body.position.y;
    double high = std::max(body.opening.high, y);
    for (const auto& [impact, wall, shape] : touches_) {
        const DVec2 gone = move * impact.share;
        const std::optional<Gate> gate =
            gateOf(wall, body, *shape, raised(flat(body.position) + gone, y), glm::length(gone));
        if (!gate) return {impact, y};
        const double raisedTo = std::max(y, gate->floor - shape->bottom());
        high = std::min(high, gate->ceiling - shape->bottom() - shape->height);
        if (raisedTo > high + headTolerance) return {impact, y};
        y = raisedTo;
    }
    return {std::nullopt, y};
}

std::optional<double> Terrain::floorUnder(DVec3 point) const {
    const map::SectorIndex index = map_.sectorAt(flat(point));
    if (index == noSector) return std::nullopt;
    const Sector& sector = map_.sector(index);
    return sector.heightAt(storeyOf(sector, flat(point), point.y, 0, false).floor, flat(point));
}

bool Terrain::wasOnFloor(DVec3 point) const {
    const map::SectorIndex index = map_.sectorAt(flat(point));
    return index != noSector && floorRiddenAt(map_.sector(index), point) != nullptr;
}

const map::Surface* floorRiddenAt(const Sector& sector, DVec3 feet) {
    const map::Surface* nearest = nullptr;
    double least = footingTolerance;
    for (const Storey& storey : sector.storeys) {
        const double distance = std::abs(feet.y - (sector.heightAt(storey.floor, flat(feet)) - riseOf(storey.floor)));
        if (distance > least) continue;
        least = distance;
        nearest = &storey.floor;
    }
    return nearest;
}

}  // namespace alcove::physics
