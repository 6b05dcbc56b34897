#include "derive.hpp"

#include <utility>

namespace alcove::map {
namespace {

double areaOf(const Triangle& triangle) {
    return std::abs(cross2(DVec2(triangle[1]) - DVec2(triangle[0]), DVec2(triangle[2]) - DVec2(triangle[0]))) / 2;
}

Grid gridFor(std::span<const WallLine> walls) {
    // Enough cells that the middle of a room, where most look-ups fall, has none of its walls.
    constexpr std::size_t cellsPerWall = 8;
    constexpr std::size_t leastCells = 1024;
    // Where most walls span the map, as in a comb, so many cells would each list a great many.
    constexpr double entriesPerCell = 4;
    Bounds bounds;
    double length = 0;
    for (const WallLine& wall : walls) {
        bounds.include(wall.start);
        bounds.include(wall.end);
        length += glm::distance(wall.start, wall.end);
    }
    const auto cells = static_cast<double>(std::max(leastCells, cellsPerWall * walls.size()));
    const DVec2 size = bounds.max - bounds.min + 2.0;
    const double leastSide = length / (entriesPerCell * cells);
    const double fitting = walls.empty() ? cells : size.x * size.y / (leastSide * leastSide);
    return {bounds, static_cast<std::size_t>(std::min(cells, fitting))};
}

}  // namespace

void measure(Region& region, std::span<const Piece> pieces) {
    for (const Piece& piece : pieces) {
        for (const Vec2 point : piece.outline) region.bounds.include(snapped(point));
        if (!region.outline.empty()) continue;
        std::ranges::transform(piece.outline, std::back_inserter(region.outline), snapped);
        if (signedArea(region.outline) < 0) std::reverse(region.outline.begin() + 1, region.outline.end());
    }
    DVec2 moment{0};
    for (const Triangle& triangle : region.triangles) {
        region.area += areaOf(triangle);
        moment += (DVec2(triangle[0]) + DVec2(triangle[1]) + DVec2(triangle[2])) / 3.0 * areaOf(triangle);
    }
    if (region.area > 0) {
        region.center = moment / region.area;
        return;
    }
    for (const Vec2 point : region.outline) region.center += DVec2(point) / static_cast<double>(region.outline.size());
}

Geometry::Geometry(const Plan& plan, Diagnostics& faults) {
    Derived derived = derive(plan, faults);
    for (const DerivedWall& wall : derived.walls) {
        lines_.push_back(wall.line);
        origins_.push_back(wall.origin);
    }
    for (std::vector<Triangle>& ground : derived.ground) regions_.push_back({.triangles = std::move(ground)});
    indexWalls();
    measureRegions(plan);
}

void Geometry::indexWalls() {
    grid_ = gridFor(lines_);
    grid_.fill(lines_.size(), [&](WallIndex wall, auto add) {
        grid_.eachCellOn(lines_[wall].start, lines_[wall].end, cellMargin, add);
    });

    // Backwards, because a search goes east and ends at the first empty cell.
    sectorOfEmptyCell_.assign(grid_.cellCount(), noSector);
    for (std::size_t cell = grid_.cellCount(); cell-- > 0;) {
        if (!grid_.items(cell).empty() || (cell + 1) % grid_.columns() == 0) continue;
        sectorOfEmptyCell_[cell] = searchEast(grid_.cornerOf(cell) + grid_.cellSize() / 2, cell + 1);
    }
}

SectorIndex Geometry::searchEast(DVec2 point, std::size_t cell) const {
    // The first wall that a ray along +x meets says which sector lies west of it.
    std::pair<double, double> nearest{infinity, 0};
    SectorIndex found = noSector;
    const std::size_t rowEnd = (cell / grid_.columns() + 1) * grid_.columns();
    for (double east = grid_.cornerOf(cell).x; cell < rowEnd && nearest.first > east; ++cell) {
        east += grid_.cellSize();
        if (grid_.items(cell).empty()) return sectorOfEmptyCell_[cell];
        for (const WallIndex index : grid_.items(cell)) {
            const WallLine& wall = lines_[index];
            const bool rising = wall.start.y < wall.end.y;
            const DVec2 low = rising ? wall.start : wall.end;
            const DVec2 high = rising ? wall.end : wall.start;
            if (point.y < low.y || point.y >= high.y || wall.front == wall.back) continue;
            // Of walls that meet the ray at their shared corner, the one leaning west comes first.
            const double lean = (high.x - low.x) / (high.y - low.y);
            const std::pair met{low.x + lean * (point.y - low.y), lean};
            if (met.first > point.x && met < nearest) {
                nearest = met;
                found = rising ? wall.front : wall.back;
            }
        }
    }
    return found;
}

void Geometry::measureRegions(const Plan& plan) {
    for (WallIndex wall = 0; wall < lines_.size(); ++wall) {
        regions_[lines_[wall].front].walls.push_back(wall);
        if (lines_[wall].isPortal()) regions_[lines_[wall].back].walls.push_back(wall);
    }
    std::vector<SectorIndex> lastListedBy(regions_.size(), noSector);
    for (SectorIndex sector = 0; sector < regions_.size(); ++sector) {
        Region& region = regions_[sector];
        for (const WallIndex index : region.walls) {
            const WallLine& wall = lines_[index];
            if (wall.front == wall.back) continue;
            const SectorIndex other = wall.front == sector ? wall.back : wall.front;
            if (other != noSector && std::exchange(lastListedBy[other], sector) != sector)
                region.neighbors.push_back(other);
        }
        measure(region, plan.sectors[sector].pieces);
    }
}

void Geometry::wallsNear(const Bounds& box, std::vector<WallIndex>& found) const {
    found.clear();
    grid_.eachItemIn(box, [&](WallIndex index) {
        if (!found.empty() && found.back() == index) return;
        const WallLine& wall = lines_[index];
        if (box.overlaps({glm::min(wall.start, wall.end), glm::max(wall.start, wall.end)})) found.push_back(index);
    });
    if (found.size() < 2) return;
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
}

double Geometry::distanceTo(SectorIndex sector, DVec2 point) const {
    if (sectorAt(point) == sector) return 0;
    double nearest = infinity;
    for (const WallIndex wall : regions_[sector].walls) {
        nearest =
            std::min(nearest, glm::distance(point, closestOnSegment(point, lines_[wall].start, lines_[wall].end)));
    }
    return nearest;
}

Vec2 Geometry::pointInside(SectorIndex sector, DVec3 draws) const {
    const Region& region = regions_[sector];
    auto triangle = region.triangles.begin();
    for (double rest = draws.x * region.area;
         (rest -= areaOf(*triangle)) > 0 && triangle + 1 != region.triangles.end();) {
        ++triangle;
    }
    // The far half of the parallelogram is folded back onto the triangle.
    const DVec2 share = draws.y + draws.z > 1 ? 1.0 - DVec2(draws.y, draws.z) : DVec2(draws.y, draws.z);
    const auto [a, b, c] = *triangle;
    return DVec2(a) + DVec2(b - a) * share.x + DVec2(c - a) * share.y;
}

}  // namespace alcove::map
