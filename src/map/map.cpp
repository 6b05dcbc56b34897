// Building a map, looking things up in it, and editing it.

#include "sorted.hpp"

#include <alcove/core/assert.hpp>
#include <alcove/core/bytes.hpp>
#include <alcove/core/text.hpp>
#include <alcove/map/map.hpp>

#include <fmt/core.h>

#include <numeric>
#include <unordered_map>
#include <utility>

namespace alcove::map {
namespace {

using Listing = std::unordered_map<std::string, std::vector<std::uint32_t>, StringHash, std::equal_to<>>;

std::span<const std::uint32_t> lookUp(const Listing& listing, std::string_view label) {
    const auto found = listing.find(label);
    if (found == listing.end()) return {};
    return found->second;
}

/// What is wrong with a storey's heights, or nothing.
std::string heightFault(const Sector& sector, std::size_t index, const Storey& storey) {
    const float floor = storey.floor.height;
    const float ceiling = storey.ceiling.height;
    if (floor > ceiling) return fmt::format("floorHeight {} is above ceilingHeight {}", floor, ceiling);
    if (index > 0 && floor < sector.storeys[index - 1].ceiling.height) {
        return fmt::format("floorHeight {} is below the ceiling under it, at {}", floor,
                           sector.storeys[index - 1].ceiling.height);
    }
    if (index + 1 < sector.storeys.size() && ceiling > sector.storeys[index + 1].floor.height) {
        return fmt::format("ceilingHeight {} is above the floor over it, at {}", ceiling,
                           sector.storeys[index + 1].floor.height);
    }
    return "";
}

bool isSound(const Storey& storey) {
    const auto hasSoundMove = [](const Surface& surface) {
        const Move& move = surface.move;
        return areFinite(surface.settledHeight, move.amount, move.startHeight, surface.slot.clock,
                         surface.slot.scroll) &&
               move.speed >= 0;
    };
    return hasSoundMove(storey.floor) && hasSoundMove(storey.ceiling);
}

void inherit(Surface& child, const Surface& before, const Surface& after) {
    const TextureFrame& was = before.slot.shown;
    const TextureFrame& now = after.slot.shown;
    TextureFrame& own = child.slot.shown;
    child.height += after.height - before.height;
    child.slope += after.slope - before.slope;
    child.color += after.color - before.color;
    own.offset += now.offset - was.offset;
    own.scale += now.scale - was.scale;
    if (now.flipX != was.flipX) own.flipX = now.flipX;
    if (now.flipY != was.flipY) own.flipY = now.flipY;
    if (now.texture != was.texture) {
        own.texture = now.texture;
        child.slot.keepOneFrame();
    }
}

}  // namespace

struct Map::Directory {
    std::unordered_map<std::uint32_t, SectorIndex> sectorById;
    Listing sectorNames;
    Listing sectorTags;
    Listing wallNames;
    Listing wallTags;
};

bool Sector::isOpenAt(DVec2 point, double y) const {
    return std::ranges::any_of(storeys, [&](const Storey& storey) {
        const double floor = heightAt(storey.floor, point);
        const double ceiling = heightAt(storey.ceiling, point);
        return floor < ceiling && y >= floor && y <= ceiling;
    });
}

Map::Map() : Map(Plan{}, *std::make_unique<Diagnostics>()) {}

Map::Map(const Plan& plan, Diagnostics& faults) : geometry_(std::make_shared<Geometry>(plan, faults)) {
    const auto directory = std::make_shared<Directory>();
    directory_ = directory;
    levelHeights_.resize(plan.sectors.size());
    for (const SectorPlan& planned : plan.sectors) {
        const auto index = static_cast<SectorIndex>(sectors_.size());
        Sector& sector = sectors_.append(planned.sector);
        const Loop& outline = geometry_->region(index).outline;
        if (!outline.empty()) sector.origin = outline.front();
        for (std::size_t storey = 0; storey < sector.storeys.size(); ++storey) {
            const std::string fault = heightFault(sector, storey, sector.storeys[storey]);
            if (fault.empty()) continue;
            faults.error({plan.file, planned.line},
                         fmt::format("sector {}, floor {}: {}", sector.id, storey + 1, fault));
            break;
        }
        directory->sectorById.emplace(sector.id, index);
        directory->sectorNames[sector.name].push_back(index);
        for (const std::string& tag : sector.tags) insertSorted(directory->sectorTags[tag], index);
        noteChange(index, true);
    }
    settle();
    linkFamilies(plan, faults);

    walls_.assign(geometry_->lines().size(), std::make_shared<Wall>());
    for (WallIndex index = 0; index < walls_.size(); ++index) {
        const WallOrigin& origin = geometry_->origin(index);
        if (!origin.plan) continue;
        editWall(index, [&](Wall& wall) {
            wall = plan.walls[*origin.plan].wall;
            if (origin.reversed && !wall.back.empty()) std::swap(wall.front, wall.back.front());
            directory->wallNames[wall.name].push_back(index);
            for (const std::string& tag : wall.tags) insertSorted(directory->wallTags[tag], index);
        });
    }
}

void Map::linkFamilies(const Plan& plan, Diagnostics& faults) {
    // Some ancestor of each sector, or itself. Every search shortens the way up, so that a long line costs little.
    std::vector<SectorIndex> above(sectors_.size());
    std::iota(above.begin(), above.end(), 0);
    const auto rootOf = [&](SectorIndex index) {
        while (above[index] != index) index = above[index] = above[above[index]];
        return index;
    };
    for (SectorIndex index = 0; index < sectors_.size(); ++index) {
        const SectorPlan& planned = plan.sectors[index];
        if (!planned.parent) continue;
        const SectorIndex parent = sectorWithId(*planned.parent);
        if (parent == noSector || rootOf(parent) == index) {
            faults.error({plan.file, planned.line},
                         fmt::format("sector {}: its parent, sector {}, {}", planned.sector.id, *planned.parent,
                                     parent == noSector ? "does not exist" : "would make it its own ancestor"));
            continue;
        }
        above[index] = parent;
        sectors_.edit(parent).children.push_back(index);
    }
}

SectorIndex Map::sectorWithId(std::uint32_t id) const {
    const auto found = directory_->sectorById.find(id);
    return found == directory_->sectorById.end() ? noSector : found->second;
}

std::optional<WallIndex> Map::wallWithId(std::uint32_t id) const {
    const auto origins = geometry_->origins();
    const auto found = std::ranges::lower_bound(origins, id, {}, &WallOrigin::id);
    if (found == origins.end() || found->id != id) return std::nullopt;
    return static_cast<WallIndex>(found - origins.begin());
}

std::span<const SectorIndex> Map::sectorsNamed(std::string_view name) const {
    return lookUp(directory_->sectorNames, name);
}
std::span<const SectorIndex> Map::sectorsTagged(std::string_view tag) const {
    return lookUp(directory_->sectorTags, tag);
}
std::span<const WallIndex> Map::wallsNamed(std::string_view name) const { return lookUp(directory_->wallNames, name); }
std::span<const WallIndex> Map::wallsTagged(std::string_view tag) const { return lookUp(directory_->wallTags, tag); }

void Map::rename(SectorIndex index, std::string name) {
    if (name == sectors_[index].name) return;
    const auto directory = std::make_shared<Directory>(*directory_);
    std::erase(directory->sectorNames[sectors_[index].name], index);
    insertSorted(directory->sectorNames[name], index);
    sectors_.edit(index).name = std::move(name);
    directory_ = directory;
}

void Map::retagSector(SectorIndex index, std::vector<std::string> tags) {
    const auto directory = std::make_shared<Directory>(*directory_);
    for (const std::string& tag : sectors_[index].tags) std::erase(directory->sectorTags[tag], index);
    for (const std::string& tag : tags) insertSorted(directory->sectorTags[tag], index);
    sectors_.edit(index).tags = std::move(tags);
    directory_ = directory;
    storeysRevision_.renew();  // Routes know a door by its tag.
}

void Map::retagWall(WallIndex index, std::vector<std::string> tags) {
    const auto directory = std::make_shared<Directory>(*directory_);
    for (const std::string& tag : wall(index).tags) std::erase(directory->wallTags[tag], index);
    for (const std::string& tag : tags) insertSorted(directory->wallTags[tag], index);
    ownWall(index).tags = std::move(tags);
    directory_ = directory;
}

std::vector<SectorIndex> Map::withDescendants(SectorIndex index) const {
    std::vector<SectorIndex> family{index};
    for (std::size_t at = 0; at < family.size(); ++at) {
        ALCOVE_ASSERT(family.size() <= sectors_.size());  // Parents form no cycle.
        const std::vector<SectorIndex>& children = sectors_[family[at]].children;
        family.insert(family.end(), children.begin(), children.end());
    }
    return family;
}

void Map::setLight(SectorIndex index, Vec3 light) {
    sectors_.edit(index).fade.reset();
    changeLight(index, light);
}

void Map::changeLight(SectorIndex index, Vec3 light) {
    const Vec3 difference = light - sectors_[index].light;
    for (const SectorIndex member : withDescendants(index)) {
        sectors_.edit(member).light = member == index ? light : sectors_[member].light + difference;
    }
}

void Map::setFog(SectorIndex index, const SectorFog& fog) {
    sectors_.edit(index).fogFade.reset();
    changeFog(index, fog);
}

void Map::changeFog(SectorIndex index, const SectorFog& fog) {
    for (const SectorIndex member : withDescendants(index)) {
        SectorFog& own = sectors_.edit(member).fog;
        const auto [color, density] = fog.orElse({own.color, own.density});
        own = {color, density, own.hasColor || fog.hasColor, own.hasDensity || fog.hasDensity};
    }
}

void Map::setGlow(SectorIndex index, float glow) {
    for (const SectorIndex member : withDescendants(index)) sectors_.edit(member).glow = glow;
}

void Map::editStorey(SectorIndex index, std::size_t storey, const std::function<void(Storey&)>& edit) {
    ALCOVE_ASSERT(index < sectors_.size() && storey < sectors_[index].storeys.size());
    const Storey& before = sectors_[index].storeys[storey];
    Storey draft = before;
    edit(draft);
    if (draft.floor.height != before.floor.height || draft.ceiling.height != before.ceiling.height) {
        if (draft.floor.height == draft.ceiling.height) {
            throw InputError(
                fmt::format("floorHeight must stay below ceilingHeight, but both would be {}", draft.floor.height));
        }
        const std::string fault = heightFault(sectors_[index], storey, draft);
        if (!fault.empty()) throw InputError(fault);
    }
    changeStorey(index, storey, std::move(draft));
}

void Map::changeStorey(SectorIndex index, std::size_t storey, Storey changed) {
    Storey& own = sectors_.edit(index).storeys[storey];
    const bool heightChanged = changed.floor.height != own.floor.height || changed.ceiling.height != own.ceiling.height;
    for (const SectorIndex member : withDescendants(index)) {
        if (member == index || storey >= sectors_[member].storeys.size()) continue;
        Storey& inheritor = sectors_.edit(member).storeys[storey];
        inherit(inheritor.floor, own.floor, changed.floor);
        inherit(inheritor.ceiling, own.ceiling, changed.ceiling);
        inheritor.ceiling.height = std::max(inheritor.ceiling.height, inheritor.floor.height);
        noteChange(member, heightChanged);
    }
    own = std::move(changed);
    noteChange(index, heightChanged);
}

void Map::poseStorey(SectorIndex index, std::size_t storey, float floor, float ceiling) {
    sectors_.edit(index).storeys[storey].floor.height = floor;
    sectors_.edit(index).storeys[storey].ceiling.height = ceiling;
    storeysRevision_.renew();
    updateLevelHeights(index);
}

void Map::updateLevelHeights(SectorIndex index) {
    const std::vector<Storey>& storeys = sector(index).storeys;
    const bool isLevel =
        storeys.size() == 1 && storeys[0].floor.slope == Vec2(0) && storeys[0].ceiling.slope == Vec2(0);
    levelHeights_[index] = isLevel ? Vec2(storeys[0].floor.height, storeys[0].ceiling.height) : Vec2(1, 0);
}

void Map::noteChange(SectorIndex index, bool heightChanged) {
    updateLevelHeights(index);
    storeysRevision_.renew();
    insertSorted(busySectors_, index);  // It may have gained a moving texture; `advance` drops it if not.
    if (heightChanged) insertSorted(unsettled_, index);
}

Wall& Map::ownWall(WallIndex index) {
    ALCOVE_ASSERT(index < walls_.size());
    if (walls_[index].use_count() > 1) walls_[index] = std::make_shared<Wall>(*walls_[index]);
    return *walls_[index];
}

void Map::editWall(WallIndex index, const std::function<void(Wall&)>& edit) {
    Wall& wall = ownWall(index);
    wallsRevision_.renew();
    edit(wall);
    insertSorted(busyWalls_, index);
}

void Map::finishLoading(const Map& original) {
    requireThat(sectors_.size() == original.sectors_.size() && walls_.size() == original.walls_.size(),
                "the map is not that of the level");
    const std::vector<SectorIndex> unsettled = std::exchange(unsettled_, {});
    for (const SectorIndex index : unsettled) {
        requireThat(index < sectors_.size(), "a sector that has moved is not in the map");
        insertSorted(unsettled_, index);
    }

    const auto directory = std::make_shared<Directory>(*directory_);
    directory_ = directory;
    directory->sectorNames.clear();
    directory->sectorTags.clear();
    directory->wallTags.clear();
    for (SectorIndex index = 0; index < sectors_.size(); ++index) {
        const Sector& sector = sectors_[index];
        requireThat(sector.storeys.size() == original.sectors_[index].storeys.size(),
                    "a sector has a different number of storeys");
        for (const Storey& storey : sector.storeys) requireThat(isSound(storey), "a storey's figures are out of range");
        directory->sectorNames[sector.name].push_back(index);
        for (const std::string& tag : sector.tags) insertSorted(directory->sectorTags[tag], index);
        noteChange(index, false);
    }
    wallsRevision_.renew();
    for (WallIndex index = 0; index < walls_.size(); ++index) {
        requireThat(walls_[index] && walls_[index]->back.size() <= 1, "a wall is missing, or has several backs");
        if (walls_[index] != original.walls_[index]) insertSorted(busyWalls_, index);
        for (const std::string& tag : walls_[index]->tags) insertSorted(directory->wallTags[tag], index);
    }
}

void Map::settle() {
    ALCOVE_ASSERT(std::ranges::is_sorted(unsettled_));
    for (const SectorIndex index : unsettled_) {
        for (Storey& storey : sectors_.edit(index).storeys) {
            storey.floor.settledHeight = storey.floor.height;
            storey.ceiling.settledHeight = storey.ceiling.height;
        }
    }
    unsettled_.clear();
}

}  // namespace alcove::map
