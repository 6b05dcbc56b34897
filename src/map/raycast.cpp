#include <alcove/map/raycast.hpp>

#include <utility>

namespace alcove::map {
namespace {

/// Lets a ray through a corner hit both walls rather than neither.
constexpr double overlap = 1e-9;

/// A slab counts as this thick at least, so that a point on it tells which side it is on.
constexpr double thinnestSlab = 5e-4;
/// How far in front of a surface a ray starts from it: too little to show in a float.
constexpr double rayClearance = 1e-8;
/// A line of sight keeps further off, to clear the seams between sectors that share a slope.
constexpr double sightClearance = 2e-4;

/// A sector's floors and ceilings. A level sector's own record is never read, which spares two waits for memory.
class Surfaces {
public:
    Surfaces(const Map& map, SectorIndex index) : level_(map.levelHeights(index)), sector_(map.sector(index)) {}

    [[nodiscard]] std::size_t storeyCount() const { return level_ ? 1 : sector_.storeys.size(); }
    [[nodiscard]] DVec3 upFrom(std::size_t storey, Face face) const {
        return raised(level_ ? DVec2(0) : 0.0 - DVec2(sector_.storeys[storey][face].slope), 1.0);
    }
    [[nodiscard]] double heightOf(std::size_t storey, Face face, DVec2 point) const {
        if (level_) return face == Face::Floor ? level_->x : level_->y;
        const Surface& surface = sector_.storeys[storey][face];
        const double height = sector_.heightAt(surface, point);
        if (face == Face::Floor || storey + 1 == sector_.storeys.size()) return height;
        const Surface& over = sector_.storeys[storey + 1].floor;
        return over.slope == surface.slope && over.height - surface.height < thinnestSlab ? height - thinnestSlab
                                                                                          : height;
    }
    [[nodiscard]] bool areOpenAt(DVec3 point) const {
        if (!level_) return sector_.isOpenAt(flat(point), point.y);
        return level_->x < level_->y && point.y >= level_->x && point.y <= level_->y;
    }

private:
    std::optional<Vec2> level_;
    const Sector& sector_;
};

bool isOpenAt(const Map& map, SectorIndex index, DVec3 point) {
    return index != noSector && Surfaces(map, index).areOpenAt(point);
}

/// The nearest height that is open and has this much clearance. None unless the point is open or on a surface.
std::optional<double> openHeightNear(const Map& map, SectorIndex index, DVec3 point, double clearance) {
    if (index == noSector) return std::nullopt;
    const Surfaces surfaces(map, index);
    std::optional<double> nearest;
    for (std::size_t storey = 0; storey < surfaces.storeyCount(); ++storey) {
        const double floor = surfaces.heightOf(storey, Face::Floor, flat(point));
        const double ceiling = surfaces.heightOf(storey, Face::Ceiling, flat(point));
        if (ceiling - floor <= 2 * clearance) continue;
        const double y = std::clamp(point.y, floor + clearance, ceiling - clearance);
        if (y == point.y) return y;
        const DVec3 up = surfaces.upFrom(storey, y > point.y ? Face::Floor : Face::Ceiling);
        const double shift = std::abs(y - point.y);
        if (shift <= clearance + surfaceTolerance(point, up) && (!nearest || shift < std::abs(*nearest - point.y)))
            nearest = y;
    }
    return nearest;
}

/// 1 if a point on a wall belongs in front of it, -1 if behind, and 0 if it makes no difference. Both sides of a screen
/// are open, so there it belongs where it is heading.
int openSideOf(const Map& map, WallIndex index, DVec3 point, DVec3 heading) {
    const WallLine& line = map.geometry().line(index);
    bool front = isOpenAt(map, line.front, point);
    bool back = isOpenAt(map, line.back, point);
    if (!front && !back) {
        front = openHeightNear(map, line.front, point, 0).has_value();
        back = openHeightNear(map, line.back, point, 0).has_value();
    }
    if (front != back) return front ? 1 : -1;
    if (!front || !map.wall(index).isScreen()) return 0;
    return glm::dot(DVec2(line.normal()), flat(heading)) < 0 ? -1 : 1;
}

/// Moves a point that is on a wall to just before it. False if there was no need.
bool stepOffWalls(const Map& map, DVec3& point, DVec3 heading, double clearance) {
    const Grid& grid = map.geometry().wallGrid();
    const Bounds reach = Bounds{flat(point), flat(point)}.grown(surfaceTolerance(point, {1, 0, 1}));
    bool hasMoved = false;
    grid.eachCellIn(reach, [&](std::size_t cell) {
        for (const WallIndex index : grid.items(cell)) {
            const WallLine& line = map.geometry().line(index);
            if (!reach.overlaps({glm::min(line.start, line.end), glm::max(line.start, line.end)})) continue;
            const DVec2 normal = normalized(perpendicular(DVec2(line.end) - DVec2(line.start)));
            const double before = glm::dot(flat(point) - DVec2(line.start), normal);
            if (std::abs(before) > surfaceTolerance(point, raised(normal, 0.0))) continue;
            const double side = openSideOf(map, index, point, heading);
            if (side == 0 || side * before >= clearance / 2) continue;
            point += raised(normal * (side * clearance - before), 0.0);
            hasMoved = true;
        }
    });
    return hasMoved;
}

struct Start {
    DVec3 point;
    SectorIndex sector;
};

/// Rounding leaves a point on either side of the surface that it is meant to be on. This puts it on the open side, so
/// that the tests which follow need no tolerance.
Start stepOffSurfaces(const Map& map, DVec3 point, DVec3 heading, double clearance) {
    // In a sharp corner a step off one wall goes behind the other, so later steps are longer.
    constexpr int mostPasses = 8;
    double step = clearance;
    for (int pass = 0; pass < mostPasses && stepOffWalls(map, point, heading, step); ++pass) {
        if (pass > 0) step = std::max(step, surfaceTolerance(point, {1, 0, 1}) / 4);
    }
    const SectorIndex sector = map.sectorAt(flat(point));
    point.y = openHeightNear(map, sector, point, clearance).value_or(point.y);
    return {point, sector};
}

class Caster {
public:
    Caster(const Map& map, const Ray& ray) : map_(map), ray_(ray), nearest_(ray.length) {}

    std::optional<RayHit> cast(SectorIndex startSector) {
        const Grid& grid = map_.geometry().wallGrid();
        const auto [enter, leave] = spanInside(grid.bounds());
        testSector(startSector);
        startSector_ = startSector;

        // In stretches of a few cells, so that a long ray stops looking soon after its hit.
        const double stretch = 4 * grid.cellSize() / glm::length(flat(ray_.direction));
        for (double from = enter; std::isfinite(stretch) && from < std::min(leave, nearest_);) {
            const double to = std::min({std::max(from + stretch, from * (1 + overlap)), leave, nearest_});
            grid.eachCellOn(flat(pointAt(from)), flat(pointAt(to)), overlap, [&](std::size_t cell) {
                for (const WallIndex wall : grid.items(cell)) queueWall(wall);
            });
            testQueuedWalls();
            from = to;
        }
        return hit_;
    }

private:
    [[nodiscard]] DVec3 pointAt(double distance) const { return ray_.origin + ray_.direction * distance; }

    [[nodiscard]] std::pair<double, double> spanInside(const Bounds& bounds) const {
        double enter = 0;
        double leave = infinity;
        for (int axis = 0; axis < 2; ++axis) {
            const double from = flat(ray_.origin)[axis];
            const double pace = flat(ray_.direction)[axis];
            if (pace == 0) continue;
            enter = std::max(enter, ((pace > 0 ? bounds.min : bounds.max)[axis] - from) / pace);
            leave = std::min(leave, ((pace > 0 ? bounds.max : bounds.min)[axis] - from) / pace);
        }
        return {enter, leave};
    }

    /// A large map does not fit the caches. Walls are tested in batches, so that the waits for memory overlap.
    void queueWall(WallIndex index) {
        if (queued_ > 0 && queue_[queued_ - 1] == index) return;
        if (queued_ == queue_.size()) testQueuedWalls();
        __builtin_prefetch(&map_.geometry().line(index));
        queue_[queued_++] = index;
    }

    void testQueuedWalls() {
        const std::span walls(queue_.data(), std::exchange(queued_, 0));
        for (const WallIndex index : walls) {
            const WallLine& line = map_.geometry().line(index);
            prefetchSector(line.front);
            prefetchSector(line.back);
        }
        for (const WallIndex index : walls) testWall(index);
    }

    void prefetchSector(SectorIndex index) const {
        if (index == noSector || index == startSector_ || map_.levelHeights(index)) return;
        const Storey& storey = map_.sector(index).storeys.front();
        __builtin_prefetch(&storey.floor);
        __builtin_prefetch(&storey.ceiling);
    }

    void testWall(WallIndex index) {
        const WallLine& line = map_.geometry().line(index);
        const DVec2 along = DVec2(line.end) - DVec2(line.start);
        const DVec2 toStart = DVec2(line.start) - flat(ray_.origin);
        const double facing = cross2(flat(ray_.direction), along);
        if (facing == 0) return;
        const double share = cross2(toStart, flat(ray_.direction)) / facing;
        if (share < -overlap || share > 1 + overlap) return;
        const double distance = cross2(toStart, along) / facing;
        const bool tiesWithFlat = hit_ && hit_->kind != RayHit::Kind::Wall && distance <= nearest_ + overlap;
        if (distance < 0 || (distance >= nearest_ && !tiesWithFlat)) return;

        const DVec3 point = pointAt(distance);
        const bool frontOpen = isOpenAt(map_, line.front, point);
        const bool backOpen = isOpenAt(map_, line.back, point);
        if (frontOpen != backOpen || (frontOpen && map_.wall(index).isScreen())) {
            record({RayHit::Kind::Wall, distance, raised(facing > 0 ? line.normal() : 0.0F - line.normal(), 0.0F),
                    index, 0});
        }
        testSector(line.front);
        testSector(line.back);
    }

    void testSector(SectorIndex index) {
        if (index == noSector || index == lastTested_ || index == startSector_) return;
        lastTested_ = index;
        const Surfaces surfaces(map_, index);
        for (std::size_t storey = 0; storey < surfaces.storeyCount(); ++storey) {
            for (const Face face : {Face::Floor, Face::Ceiling}) {
                const DVec3 up = surfaces.upFrom(storey, face);
                const double above = ray_.origin.y - surfaces.heightOf(storey, face, flat(ray_.origin));
                const double climb = glm::dot(up, ray_.direction);
                if (climb == 0 || above * climb > 0) continue;
                const double distance = 0.0 - above / climb;
                const bool tiesWithWall = hit_ && hit_->kind == RayHit::Kind::Wall && distance >= nearest_ - overlap;
                if (distance < 0 || distance >= nearest_ || tiesWithWall ||
                    map_.sectorAt(flat(pointAt(distance))) != index)
                    continue;
                const bool isFloor = face == Face::Floor;
                record({isFloor ? RayHit::Kind::Floor : RayHit::Kind::Ceiling, distance,
                        normalized(isFloor ? up : 0.0 - up), index, storey});
            }
        }
    }

    void record(const RayHit& hit) {
        hit_ = hit;
        nearest_ = hit.distance;
    }

    const Map& map_;
    const Ray& ray_;
    double nearest_;
    std::optional<RayHit> hit_;
    SectorIndex startSector_ = noSector;
    SectorIndex lastTested_ = noSector;
    std::array<WallIndex, 32> queue_;
    std::size_t queued_ = 0;
};

}  // namespace

double surfaceTolerance(DVec3 point, DVec3 normal) {
    constexpr double least = 1e-3;
    return least + std::numeric_limits<float>::epsilon() * glm::dot(glm::abs(point), glm::abs(normal));
}

std::optional<RayHit> raycast(const Map& map, const Ray& ray) {
    const Start start = stepOffSurfaces(map, ray.origin, ray.direction, rayClearance);
    std::optional<RayHit> hit = Caster(map, {start.point, ray.direction, ray.length}).cast(start.sector);
    if (hit && std::abs(glm::dot(DVec3(hit->normal), ray.direction)) * hit->distance < 2 * rayClearance)
        hit->distance = 0;
    return hit;
}

bool hasLineOfSight(const Map& map, DVec3 from, DVec3 to) {
    const Start start = stepOffSurfaces(map, from, to - from, sightClearance);
    const DVec3 way = stepOffSurfaces(map, to, from - to, sightClearance).point - start.point;
    return from == to || way == DVec3(0) ||
           !Caster(map, {start.point, normalized(way), glm::length(way)}).cast(start.sector);
}

std::vector<WallIndex> wallsCrossed(const Geometry& geometry, DVec2 from, DVec2 to) {
    std::vector<std::pair<double, WallIndex>> met;
    geometry.wallGrid().eachCellOn(from, to, overlap, [&](std::size_t cell) {
        for (const WallIndex wall : geometry.wallGrid().items(cell)) {
            const WallLine& line = geometry.line(wall);
            // Of two walls whose shared corner is on the way, just one is crossed.
            const auto isLeft = [&](DVec2 point) { return cross2(to - from, point - from) > 0; };
            if (line.faces(from) == line.faces(to) || isLeft(line.start) == isLeft(line.end)) continue;
            const DVec2 along = DVec2(line.end) - DVec2(line.start);
            met.emplace_back(cross2(DVec2(line.start) - from, along) / cross2(to - from, along), wall);
        }
    });
    std::ranges::sort(met);
    std::vector<WallIndex> walls;
    for (const auto& [share, wall] : met) {
        if (walls.empty() || walls.back() != wall) walls.push_back(wall);
    }
    return walls;
}

}  // namespace alcove::map
