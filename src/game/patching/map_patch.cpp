#include "map_patch.hpp"

#include <numeric>

namespace alcove::game {
namespace {

template <class T>
constexpr bool isMergedByItem = false;
template <class T>
constexpr bool isMergedByItem<std::vector<T>> =
    !std::is_same_v<T, std::string> && !std::is_same_v<T, map::TextureFrame>;

/// Gives `live` each member, at any depth, in which `before` and `after` differ.
template <class T>
void mergeState(T& live, const T& before, const T& after) {
    if constexpr (StateAccess::isDescribed<T>()) {
        StateAccess::visitAll(live, [&]<class... Members>(const Members&... own) {
            StateAccess::visitAll(before, [&](const auto&... was) {
                StateAccess::visitAll(
                    after, [&](const auto&... now) { (mergeState(const_cast<Members&>(own), was, now), ...); });
            });
        });
    } else if constexpr (isMergedByItem<T>) {
        if (before.size() != after.size()) live = after;
        for (std::size_t at = 0; before.size() == after.size() && at < std::min(live.size(), after.size()); ++at)
            mergeState(live[at], before[at], after[at]);
    } else if constexpr (!requires { live.has_value(); }) {  // The optional members are fades, which no file has.
        if (before != after) live = after;
    }
}

bool areStoreysInOrder(const map::Sector& sector) {
    double below = -infinity;
    return std::ranges::all_of(sector.storeys, [&](const map::Storey& storey) {
        return std::exchange(below, storey.ceiling.height) <= storey.floor.height &&
               storey.floor.height <= storey.ceiling.height;
    });
}

map::Sector mergeSectors(const map::Sector& live, const map::Sector& before, const map::Sector& after) {
    map::Sector merged = live;
    mergeState(merged, before, after);
    merged.origin = after.origin;
    merged.children = after.children;
    if (before.light != after.light) merged.fade.reset();
    if (before.fog.orElse({}) != after.fog.orElse({})) merged.fogFade.reset();
    // The edited floor may lie above where a script has put the ceiling.
    if (!areStoreysInOrder(merged)) merged.storeys = after.storeys;
    if (before.storeys.size() != after.storeys.size()) return merged;
    for (std::size_t storey = 0; storey < merged.storeys.size(); ++storey) {
        for (const map::Face face : {map::Face::Floor, map::Face::Ceiling}) {
            map::Surface& surface = merged.storeys[storey][face];
            if (before.storeys[storey][face].height != after.storeys[storey][face].height) surface.move = {};
            // So what stands on it rides along, as on a lift.
            surface.settledHeight = live.storeys[storey][face].settledHeight;
        }
    }
    return merged;
}

/// That of its entry in the file, if it is the first part of one. All other ids shift when walls come and go.
std::optional<std::uint32_t> lastingIdOf(const scene::Level& level, map::WallIndex wall) {
    const map::WallOrigin& origin = level.map.geometry().origin(wall);
    return origin.plan && level.plan.walls[*origin.plan].id == origin.id ? std::optional(origin.id) : std::nullopt;
}

std::array<float, 4> endsOf(const map::WallLine& line) {
    return std::min(std::array{line.start.x, line.start.y, line.end.x, line.end.y},
                    std::array{line.end.x, line.end.y, line.start.x, line.start.y});
}

/// A wall is known by its id, or else by its ends.
std::vector<map::WallIndex> pairWalls(const scene::Level& before, const scene::Level& after) {
    std::vector<map::WallIndex> partners(before.map.wallCount(), MapChanges::gone);
    std::map<std::array<float, 4>, map::WallIndex> unpaired;
    for (map::WallIndex wall = 0; wall < after.map.wallCount(); ++wall) {
        const std::optional<std::uint32_t> id = lastingIdOf(after, wall);
        const std::optional<map::WallIndex> namesake = id ? before.map.wallWithId(*id) : std::nullopt;
        if (namesake && lastingIdOf(before, *namesake)) {
            partners[*namesake] = wall;
        } else {
            unpaired.emplace(endsOf(after.map.geometry().line(wall)), wall);
        }
    }
    for (map::WallIndex wall = 0; wall < partners.size(); ++wall) {
        if (partners[wall] != MapChanges::gone) continue;
        if (const auto found = unpaired.extract(endsOf(before.map.geometry().line(wall))))
            partners[wall] = found.mapped();
    }
    return partners;
}

bool haveOneShape(const map::Map& first, const map::Map& second) {
    const auto placeOf = [](const map::WallLine& line) {
        return std::tie(line.start, line.end, line.front, line.back);
    };
    const auto buildOf = [](const map::Sector& sector) { return std::pair(sector.id, sector.storeys.size()); };
    if (!std::ranges::equal(first.geometry().lines(), second.geometry().lines(), {}, placeOf, placeOf) ||
        !std::ranges::equal(first.sectors(), second.sectors(), {}, buildOf, buildOf))
        return false;
    for (map::SectorIndex sector = 0; sector < first.sectors().size(); ++sector) {
        if (first.geometry().region(sector).triangles != second.geometry().region(sector).triangles) return false;
    }
    return true;
}

}  // namespace

MapChanges::MapChanges(const scene::Level& before, const scene::Level& after)
    : walls(pairWalls(before, after)), isReshaped(!haveOneShape(before.map, after.map)) {
    for (const map::Sector& sector : before.map.sectors()) sectors.push_back(after.map.sectorWithId(sector.id));
}

// As for a saved game, the state is written into a copy of the level's map, which then rebuilds its indexes.
map::Map mergeMaps(const map::Map& live, const map::Map& before, const map::Map& after, const MapChanges& changes) {
    map::Map merged = after;
    const auto fill = [&](StampedVector<map::Sector>& sectors, std::vector<std::shared_ptr<map::Wall>>& walls,
                          std::vector<map::SectorIndex>& unsettled) {
        for (map::SectorIndex old = 0; old < changes.sectors.size(); ++old) {
            const map::SectorIndex index = changes.sectors[old];
            if (index == MapChanges::gone) continue;
            sectors.edit(index) = mergeSectors(live.sector(old), before.sector(old), after.sector(index));
            if (before.sector(old).storeys != after.sector(index).storeys ||
                std::ranges::binary_search(live.unsettled(), old))
                unsettled.push_back(index);
        }
        for (map::WallIndex old = 0; old < changes.walls.size(); ++old) {
            const map::WallIndex index = changes.walls[old];
            if (index == MapChanges::gone || live.sharedWall(old) == before.sharedWall(old)) continue;
            walls[index] = std::make_shared<map::Wall>(live.wall(old));
            mergeState(*walls[index], before.wall(old), after.wall(index));
        }
        if (!changes.isReshaped) return;
        // Physics looks again at the bodies in these, and any of them may now be in a wall or over a pit.
        unsettled.resize(sectors.size());
        std::iota(unsettled.begin(), unsettled.end(), 0);
    };
    StateAccess::visitAll(merged,
                          [&]<class... Members>(const Members&... state) { fill(const_cast<Members&>(state)...); });
    merged.finishLoading(after);
    return merged;
}

}  // namespace alcove::game
