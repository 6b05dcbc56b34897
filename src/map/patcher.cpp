#include "derive.hpp"
#include "sorted.hpp"

#include <alcove/map/patcher.hpp>

#include <ranges>
#include <utility>

namespace alcove::map {

Patcher::Patcher(Map& map) : map_(map), geometry_(std::make_shared<Geometry>(map.geometry())) {
    map.geometry_ = geometry_;
}

void Patcher::replaceWalls(std::vector<WallIndex> removed, std::vector<NewWall> added) {
    std::vector<WallLine>& lines = geometry_->lines_;
    const auto before = static_cast<WallIndex>(lines.size());
    const auto after = static_cast<WallIndex>(lines.size() + added.size() - removed.size());
    // If there are to be fewer, the last ones move into the gaps.
    std::ranges::sort(removed);
    for (WallIndex wall = after; wall < before; ++wall) {
        if (std::ranges::binary_search(removed, wall)) continue;
        added.push_back({lines[wall], geometry_->origin(wall), map_.wall(wall)});
        insertSorted(removed, wall);
    }

    Listings gone;
    Listings come;
    Bounds area;
    for (const WallIndex wall : removed) {
        note(wall, gone, area);
        for (const SectorIndex side : {lines[wall].front, lines[wall].back}) {
            if (side != noSector) std::erase(geometry_->regions_[side].walls, wall);
        }
    }
    lines.resize(after);
    geometry_->origins_.resize(after);
    map_.walls_.resize(after);
    std::erase_if(map_.busyWalls_, [&](WallIndex wall) { return wall >= after; });
    for (std::size_t at = 0; at < added.size(); ++at) {
        const WallIndex wall = at < removed.size() ? removed[at] : static_cast<WallIndex>(before + at - removed.size());
        lines[wall] = added[at].line;
        geometry_->origins_[wall] = added[at].origin;
        map_.walls_[wall] = std::make_shared<Wall>(std::move(added[at].settings));
        note(wall, come, area);
        for (const SectorIndex side : {lines[wall].front, lines[wall].back}) {
            if (side != noSector) insertSorted(geometry_->regions_[side].walls, wall);
        }
    }
    map_.wallsRevision_.renew();

    if (area.isEmpty()) return;
    const Bounds covered = geometry_->grid_.bounds().grown(-0.5);
    if (covered.contains(area.min) && covered.contains(area.max)) {
        relist(std::move(gone), std::move(come));
        findOwnersOfEmptyCells(area);
    } else {
        geometry_->indexWalls();
    }
    // A wall is shaded by those that meet it. A new address tells the renderer to build it again.
    std::vector<WallIndex> near;
    geometry_->wallsNear(area, near);
    for (const WallIndex wall : near) map_.ownWall(wall);
}

void Patcher::replaceGround(SectorIndex sector, std::span<const Piece> pieces, std::vector<Triangle> triangles) {
    Region& region = geometry_->regions_[sector];
    region = {.walls = std::move(region.walls), .triangles = std::move(triangles)};
    measure(region, pieces);
    for (const WallIndex wall : region.walls) {
        const WallLine& line = geometry_->line(wall);
        if (line.isPortal()) insertSorted(region.neighbors, line.front == sector ? line.back : line.front);
    }
    if (!region.outline.empty()) map_.sectors_.edit(sector).origin = region.outline.front();
    map_.storeysRevision_.renew();
}

void Patcher::replaceSettings(SectorIndex sector, Sector settings) {
    Sector& own = map_.sectors_.edit(sector);
    settings.origin = own.origin;
    settings.children = std::move(own.children);
    own = std::move(settings);
    map_.updateLevelHeights(sector);
    map_.storeysRevision_.renew();
}

void Patcher::note(WallIndex wall, Listings& listings, Bounds& area) const {
    const WallLine& line = geometry_->line(wall);
    area.include(line.start);
    area.include(line.end);
    geometry_->grid_.eachCellOn(line.start, line.end, cellMargin,
                                [&](std::size_t cell) { listings.emplace_back(cell, wall); });
}

/// The grid's lists lie end to end, so those from the first changed cell to the last are written again.
void Patcher::relist(Listings gone, Listings come) {
    std::ranges::sort(gone);
    std::ranges::sort(come);
    if (gone == come) return;
    Grid& grid = geometry_->grid_;
    const auto endsOf = [&](const Listings& some) {
        return some.empty() ? std::pair(grid.cellCount(), std::size_t{0})
                            : std::pair(some.front().first, some.back().first);
    };
    const std::size_t first = std::min(endsOf(gone).first, endsOf(come).first);
    const std::size_t last = std::max(endsOf(gone).second, endsOf(come).second);
    const std::uint32_t start = grid.starts_[first];
    const std::uint32_t end = grid.starts_[last + 1];

    std::vector<std::uint32_t> items;
    auto leaving = gone.begin();
    auto coming = come.begin();
    for (std::size_t cell = first; cell <= last; ++cell) {
        const auto own = static_cast<std::uint32_t>(items.size());
        for (const WallIndex wall : grid.items(cell)) {
            if (leaving != gone.end() && *leaving == std::pair(cell, wall)) {
                ++leaving;
            } else {
                items.push_back(wall);
            }
        }
        for (; coming != come.end() && coming->first == cell; ++coming)
            items.insert(std::upper_bound(items.begin() + own, items.end(), coming->second), coming->second);
        grid.starts_[cell] = start + own;
    }
    const std::uint32_t growth =
        static_cast<std::uint32_t>(items.size()) - (end - start);  // It wraps if there are fewer.
    grid.items_.insert(grid.items_.erase(grid.items_.begin() + start, grid.items_.begin() + end), items.begin(),
                       items.end());
    if (growth == 0) return;
    for (std::uint32_t& later : std::span(grid.starts_).subspan(last + 1)) later += growth;
}

void Patcher::findOwnersOfEmptyCells(const Bounds& area) {
    const Grid& grid = geometry_->grid_;
    std::vector<std::size_t> cells;
    grid.eachCellIn(area.grown(cellMargin), [&](std::size_t cell) { cells.push_back(cell); });
    // Backwards, because a search goes east and ends at the first empty cell.
    for (const std::size_t cell : std::views::reverse(cells)) {
        if (!grid.items(cell).empty()) continue;
        const bool isLast = (cell + 1) % grid.columns() == 0;
        geometry_->sectorOfEmptyCell_[cell] =
            isLast ? noSector : geometry_->searchEast(grid.cornerOf(cell) + grid.cellSize() / 2, cell + 1);
    }
}

}  // namespace alcove::map
