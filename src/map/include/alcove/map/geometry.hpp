#pragma once

#include <alcove/map/grid.hpp>
#include <alcove/map/plan.hpp>

#include <array>

namespace alcove::map {

/// Where a wall stands. Its front is on the side that `normal` points to, and is never the missing side.
struct WallLine {
    Vec2 start;
    Vec2 end;
    SectorIndex front;
    SectorIndex back;

    [[nodiscard]] Vec2 direction() const { return normalized(end - start); }
    [[nodiscard]] Vec2 normal() const { return perpendicular(direction()); }
    [[nodiscard]] bool isPortal() const { return back != noSector && back != front; }
    [[nodiscard]] bool faces(DVec2 point) const { return cross2(DVec2(end) - DVec2(start), point - DVec2(start)) >= 0; }
};

/// Which stored wall a derived one is, or is a part of.
struct WallOrigin {
    std::uint32_t id = 0;
    std::optional<std::size_t> plan;
    bool reversed = false;  ///< It runs against its plan, so that its one sector is in front.
    float before = 0;       ///< The length of the parts before and after it, so that textures run on.
    float after = 0;
};

using Triangle = std::array<Vec2, 3>;

/// The ground that a sector covers, holes and nested sectors left out.
struct Region {
    Loop outline;  ///< Of its first piece, anticlockwise with z plotted upward.
    std::vector<WallIndex> walls;
    std::vector<SectorIndex> neighbors;
    std::vector<Triangle> triangles;
    Bounds bounds;
    double area = 0;
    DVec2 center{0};
};

/// The part of a map that never changes in play.
class Geometry {
public:
    /// Whatever is at fault is left out or mended, so the result can always be used.
    Geometry(const Plan& plan, Diagnostics& faults);

    [[nodiscard]] std::span<const WallLine> lines() const { return lines_; }
    [[nodiscard]] const WallLine& line(WallIndex wall) const { return lines_[wall]; }
    [[nodiscard]] std::span<const WallOrigin> origins() const { return origins_; }
    [[nodiscard]] const WallOrigin& origin(WallIndex wall) const { return origins_[wall]; }
    [[nodiscard]] const Region& region(SectorIndex sector) const { return regions_[sector]; }
    [[nodiscard]] const Grid& wallGrid() const { return grid_; }

    /// A point on a wall belongs to the side of greater x, or of greater z if the wall runs along x.
    [[nodiscard]] SectorIndex sectorAt(DVec2 point) const {
        if (!grid_.bounds().contains(point)) return noSector;
        const std::size_t cell = grid_.cellAt(point);
        // A search needs it too, for the next empty cell, and a large map does not fit the caches.
        __builtin_prefetch(&sectorOfEmptyCell_[cell]);
        return grid_.items(cell).empty() ? sectorOfEmptyCell_[cell] : searchEast(point, cell);
    }

    /// Replaces `found` with the walls that may touch the box, in rising order.
    void wallsNear(const Bounds& box, std::vector<WallIndex>& found) const;

    /// 0 inside the sector, and infinite if it covers no ground.
    [[nodiscard]] double distanceTo(SectorIndex sector, DVec2 point) const;
    /// Maps three numbers from 0 to 1 evenly onto the sector, which must have an area.
    [[nodiscard]] Vec2 pointInside(SectorIndex sector, DVec3 draws) const;

private:
    friend class Patcher;

    void indexWalls();
    void measureRegions(const Plan& plan);
    [[nodiscard]] SectorIndex searchEast(DVec2 point, std::size_t cell) const;

    std::vector<WallLine> lines_;
    std::vector<WallOrigin> origins_;
    std::vector<Region> regions_;
    Grid grid_;
    std::vector<SectorIndex> sectorOfEmptyCell_;
};

}  // namespace alcove::map
