#include "cell_builder.hpp"
#include "sorted.hpp"
#include "surroundings.hpp"

#include <alcove/core/limits.hpp>

#include <fmt/core.h>

#include <bit>
#include <utility>

namespace alcove::map {
namespace {

/// A body with no width would cross a wall by touching it.
constexpr double leastClearance = 0.05;

Layout::Room roomOf(const Sector& sector, const Storey& storey, bool isDoor) {
    const auto planeOf = [&](const Surface& surface) {
        return Layout::Plane{surface.slope, sector.heightAt(surface, DVec2(0))};
    };
    return {planeOf(storey.floor), planeOf(storey.ceiling), isDoor};
}

bool isDoor(const Sector& sector) { return std::ranges::count(sector.tags, Walker::doorTag) > 0; }

}  // namespace

bool Cell::joins(DVec2 from, DVec2 to) const {
    const auto parts = [](DVec2 start, DVec2 end, DVec2 a, DVec2 b) {
        return cross2(end - start, a - start) * cross2(end - start, b - start) < 0;
    };
    return std::ranges::none_of(chokes, [&](const Segment& choke) {
        return parts(choke.start, choke.end, from, to) && parts(from, to, choke.start, choke.end);
    });
}

Layout::Layout(const Map& map)
    : geometry(map.sharedGeometry()), mesh(*geometry, map.sectors().size()), isBlocked(map.wallCount()) {
    for (const Sector& sector : map.sectors()) {
        for (const Storey& storey : sector.storeys) rooms.push_back(map::roomOf(sector, storey, isDoor(sector)));
        firstRoom.push_back(static_cast<std::uint32_t>(rooms.size()));
        storeyBits = std::max(storeyBits, static_cast<unsigned>(std::bit_width(sector.storeys.size() - 1)));
    }
    update(map);
}

std::vector<SectorIndex> Layout::update(const Map& map) {
    std::vector<SectorIndex> changed;
    if (storeysRevision != map.storeysRevision()) {
        storeysRevision = map.storeysRevision();
        auto room = rooms.begin();
        for (SectorIndex index = 0; index < map.sectors().size(); ++index) {
            for (const Storey& storey : map.sector(index).storeys) {
                const Room now = map::roomOf(map.sector(index), storey, isDoor(map.sector(index)));
                if (std::exchange(*room++, now) != now) changed.push_back(index);
            }
        }
    }
    if (wallsRevision != map.wallsRevision()) {
        wallsRevision = map.wallsRevision();
        for (WallIndex index = 0; index < map.wallCount(); ++index) {
            const bool blocks = map.wall(index).blocksPathfinders || map.wall(index).blocksBodies();
            if (isBlocked[index] != blocks) changed.push_back(geometry->line(index).front);
            isBlocked[index] = blocks;
        }
    }
    return changed;
}

std::size_t Layout::storeyAt(SectorIndex sector, DVec2 point, double feet) const {
    const std::span<const Room> storeys = storeysOf(sector);
    std::size_t storey = storeys.size() - 1;
    while (storey > 0 && 2 * feet + 0.01 < storeys[storey].floor.at(point) + storeys[storey - 1].ceiling.at(point))
        --storey;
    return storey;
}

Walkways::Walkways(const Layout& layout, const Walker& walker)
    : layout_(layout),
      walker_(walker),
      clearance_(std::max(walker.radius * margin, leastClearance)),
      cells_(layout.cellCount()),
      dependents_(layout.anySector() + 1),
      finder_(std::make_unique<SurroundingsFinder>(*this)) {}

Walkways::~Walkways() = default;

const Cell& Walkways::build(CellIndex index) {
    std::vector<SectorIndex> sectors;
    cells_[index] = std::make_unique<Cell>(buildCell(*this, *finder_, index, sectors));
    if (cells_[index]->isPastLimit && firstPastLimit_ == noCell) firstPastLimit_ = index;
    sortAndDeduplicate(sectors);
    for (const SectorIndex sector : sectors) {
        // A cell that is worked out again is listed again. Repeats go whenever the list is full.
        std::vector<CellIndex>& listed = dependents_[sector];
        if (listed.size() == listed.capacity()) {
            sortAndDeduplicate(listed);
            listed.reserve(2 * listed.size());
        }
        listed.push_back(index);
    }
    return *cells_[index];
}

void Walkways::prepare(std::vector<CellIndex> from, std::size_t work) {
    constexpr std::size_t obstaclesPerWork = 32;
    std::vector<bool> isReached(cells_.size());
    for (const CellIndex index : from) isReached[index] = true;
    for (std::size_t next = 0, done = 0; next < from.size() && done < work && firstPastLimit_ == noCell; ++next) {
        const Cell& reached = cell(from[next]);
        done += 1 + reached.obstacles.size() / obstaclesPerWork;
        for (const Gate& gate : reached.gates) {
            if (!isReached[gate.beyond]) from.push_back(gate.beyond);
            isReached[gate.beyond] = true;
        }
    }
}

std::string Walkways::refusalOf(CellIndex index) const {
    const auto& [a, b, c] = layout_.facetOf(index).corners;
    const DVec2 center = (a + b + c) / 3.0;
    return fmt::format("routes cannot pass ({:.0f}, {:.0f}): {}", center.x, center.y, limits::wallsNearRoute.text());
}

void Walkways::forget(SectorIndex sector) {
    for (const SectorIndex each : {sector, layout_.anySector()}) {
        for (const CellIndex index : std::exchange(dependents_[each], {})) cells_[index].reset();
    }
    finder_->forget();
}

Place Walkways::locate(Vec3 feet) const {
    const DVec2 point = flat(feet);
    const SectorIndex sector = layout_.geometry->sectorAt(point);
    const std::uint32_t facet = sector == noSector ? NavMesh::none : layout_.mesh.facetAt(sector, point);
    if (facet == NavMesh::none) return {};
    return {layout_.cellOf(facet, layout_.storeyAt(sector, point, feet.y)), point};
}

/// A body stays on a ledge for as long as its rim does.
Place Walkways::ledgeUnder(Vec3 feet) const {
    constexpr double tolerance = 0.01;
    const DVec2 center = flat(feet);
    std::vector<WallIndex> walls;
    layout_.geometry->wallsNear(Bounds{center, center}.grown(clearance_), walls);
    for (const WallIndex wall : walls) {
        const WallLine& line = layout_.geometry->line(wall);
        const DVec2 brink = closestOnSegment(center, line.start, line.end);
        if (!line.isPortal() || glm::distance(center, brink) > clearance_) continue;
        const DVec2 inward = normalized(DVec2(line.normal()) * (line.faces(center) ? -1.0 : 1.0) +
                                        normalized(DVec2(line.start + line.end) / 2.0 - brink));
        const Place place = locate(raised(brink + inward * tolerance, double{feet.y}));
        if (place && std::abs(layout_.roomOf(place.cell).floor.at(brink) - feet.y) < tolerance) return place;
    }
    return {};
}

Place Walkways::placeFor(Vec3 feet) {
    constexpr int mostPushes = 24;
    Place place = locate(feet);
    if (place && feet.y - layout_.roomOf(place.cell).floor.at(place.point) > walker_.step + 0.01) {
        if (const Place ledge = ledgeUnder(feet)) place = ledge;
    }
    for (int pushes = 0; place && pushes < mostPushes; ++pushes) {
        double nearest = clearance_ * clearance_ * 0.999;
        DVec2 away(0);
        for (const auto& [start, end] : cell(place.cell).obstacles) {
            const DVec2 gap = place.point - closestOnSegment(place.point, start, end);
            if (lengthSquared(gap) >= nearest) continue;
            nearest = lengthSquared(gap);
            away = nearest > 1e-12 ? gap : perpendicular(end - start);
        }
        if (away == DVec2(0)) {
            // Between slopes that close in, it goes to where there is headroom.
            const Layout::Room& room = layout_.roomOf(place.cell);
            const double lack = walker_.height - (room.ceiling.at(place.point) - room.floor.at(place.point));
            if (lack < 1e-3 || (room.isDoor && walker_.opensDoors)) return place;
            const DVec2 widening = room.ceiling.slope - room.floor.slope;
            if (lack > glm::length(widening) * clearance_) return {};
            place = slide(*this, place, place.point + widening * (lack / lengthSquared(widening)));
            continue;
        }
        // Overshooting gets it out of a sharp corner, where each push undoes most of the last.
        const double depth = (clearance_ - std::sqrt(nearest)) * (pushes < 3 ? 1 : 1.9);
        place = slide(*this, place, place.point + normalized(away) * depth);
    }
    return {};
}

Walkways& Navigator::walkways(const Map& map, const Walker& walker) {
    constexpr std::size_t mostKinds = 32;
    if (!layout_ || layout_->geometry != map.sharedGeometry()) {
        kinds_.clear();
        layout_ = std::make_unique<Layout>(map);
    }
    for (const SectorIndex sector : layout_->update(map)) {
        for (const std::unique_ptr<Walkways>& kind : kinds_) kind->forget(sector);
    }

    auto found = std::ranges::find(kinds_, walker, &Walkways::walker);
    if (found == kinds_.end()) {
        if (kinds_.size() == mostKinds) kinds_.pop_back();
        found = kinds_.insert(kinds_.end(), std::make_unique<Walkways>(*layout_, walker));
    }
    std::rotate(kinds_.begin(), found, found + 1);
    return *kinds_.front();
}

}  // namespace alcove::map
