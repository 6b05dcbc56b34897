#include <alcove/map/raycast.hpp>

#include <utility>

namespace alcove::map {
namespace {

/// Lets a ray through a corner hit both walls rather than neither.
constexpr double overlap = 1e-9;

class Caster {
public:
    Caster(const Map& map, const Ray& ray) : map_(map), ray_(ray), nearest_(ray.length) {}

    std::optional<RayHit> cast() {
        const Grid& grid = map_.geometry().wallGrid();
        const auto [enter, leave] = spanInside(grid.bounds());
        testSector(map_.sectorAt(flat(ray_.origin)));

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
        if (index == noSector) return;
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
        const double distance = cross2(toStart, along) / facing;
        const double share = cross2(toStart, flat(ray_.direction)) / facing;
        const bool tiesWithFlat = hit_ && hit_->kind != RayHit::Kind::Wall && distance <= nearest_ + overlap;
        if (distance < 0 || (distance >= nearest_ && !tiesWithFlat) || share < -overlap || share > 1 + overlap) return;

        const DVec3 point = pointAt(distance);
        const auto isOpen = [&](SectorIndex side) {
            return side != noSector && map_.sector(side).isOpenAt(flat(point), point.y);
        };
        const bool frontOpen = isOpen(line.front);
        const bool backOpen = isOpen(line.back);
        const auto hasScreen = [&] { return map_.wall(index).hasMiddle() && !map_.wall(index).middleIgnoredByRaycast; };
        if (frontOpen != backOpen || (frontOpen && hasScreen())) {
            record({RayHit::Kind::Wall, distance, raised(facing > 0 ? line.normal() : 0.0F - line.normal(), 0.0F),
                    index, 0});
        }
        testSector(line.front);
        testSector(line.back);
    }

    void testSector(SectorIndex index) {
        if (index == noSector || index == lastTested_) return;
        lastTested_ = index;
        const Sector& sector = map_.sector(index);
        for (std::size_t storey = 0; storey < sector.storeys.size(); ++storey) {
            for (const Face face : {Face::Floor, Face::Ceiling}) {
                const Surface& surface = sector.storeys[storey][face];
                const DVec3 up = raised(0.0 - DVec2(surface.slope), 1.0);
                const double above = ray_.origin.y - sector.heightAt(surface, flat(ray_.origin));
                const double climb = glm::dot(up, ray_.direction);
                // A ray that starts on a surface and leaves it for open space has not hit it.
                if (climb == 0 || (above == 0 && (climb > 0) == (face == Face::Floor))) continue;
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
    SectorIndex lastTested_ = noSector;
    std::array<WallIndex, 32> queue_;
    std::size_t queued_ = 0;
};

}  // namespace

std::optional<RayHit> raycast(const Map& map, const Ray& ray) { return Caster(map, ray).cast(); }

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
