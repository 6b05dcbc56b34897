// What changes in a map as time passes: floors, ceilings, light, fog and textures.

#include "column.hpp"
#include "sorted.hpp"

#include <alcove/core/assert.hpp>
#include <alcove/map/map.hpp>

namespace alcove::map {
namespace {

/// How far a body may be pressed into a ceiling before a move counts as blocked.
constexpr double harmlessSqueeze = 0.001;

bool hasMove(const Sector& sector) {
    return std::ranges::any_of(
        sector.storeys, [](const Storey& storey) { return storey.floor.isMoving() || storey.ceiling.isMoving(); });
}

/// Moves a fade's clock on, and gives how far it has got, from 0 to 1. Nothing once it has landed.
std::optional<float> progressOf(auto& fade, double dt) {
    fade.elapsed += dt;
    // Sixty sixtieths add up to a hair under one.
    if (fade.elapsed + 1e-9 >= fade.seconds) return std::nullopt;
    return static_cast<float>(fade.elapsed / fade.seconds);
}

/// A sector, and the number of a surface in its column.
using SurfaceKey = std::pair<SectorIndex, std::size_t>;

}  // namespace

/// Takes one sector's moves a step further, and holds back those that bodies block.
class Map::Mover {
public:
    Mover(Map& map, SectorIndex index, const SqueezeProbe& probe)
        : map_(map), index_(index), probe_(probe), start_(map.sectors_[index].storeys) {}

    void advance(double dt, std::span<const SurfaceKey> carried) {
        for (std::size_t number = 0; number < start_.members.size(); ++number)
            start_.members[number].isCarried = std::ranges::binary_search(carried, SurfaceKey(index_, number));
        start_.setSpeeds();
        Column end = start_;
        end.advance(dt);
        while (holdBlocked(end)) {
            end = start_;
            end.advance(dt);
        }
        setHeights(end);
        for (std::size_t number = 0; number < end.members.size(); ++number)
            storeys()[number / 2][Column::faceOf(number)].move = end.members[number].move;
    }

private:
    std::vector<Storey>& storeys() { return map_.sectors_.edit(index_).storeys; }

    void setHeights(const Column& column) {
        for (std::size_t storey = 0; storey < storeys().size(); ++storey) {
            const float floor = column.members[Column::numberOf(storey, Face::Floor)].height;
            const float ceiling = column.members[Column::numberOf(storey, Face::Ceiling)].height;
            if (floor == storeys()[storey].floor.height && ceiling == storeys()[storey].ceiling.height) continue;
            Storey changed = storeys()[storey];
            changed.floor.height = floor;
            changed.ceiling.height = ceiling;
            map_.changeStorey(index_, storey, std::move(changed));
        }
    }

    /// How bodies would be squeezed at these heights.
    std::vector<double> squeezesAt(const Column& column) {
        const std::vector<SectorIndex> family = map_.withDescendants(index_);
        std::vector<std::vector<Storey>> undo;
        for (const SectorIndex member : family) undo.push_back(map_.sectors_[member].storeys);
        setHeights(column);
        std::vector<double> squeezes = probe_(family);
        for (std::size_t at = 0; at < family.size(); ++at)
            std::ranges::move(undo[at], map_.sectors_.edit(family[at]).storeys.begin());
        for (const SectorIndex member : family) map_.updateLevelHeights(member);
        return squeezes;
    }

    [[nodiscard]] std::vector<std::size_t> closingWithCare(const Column& end) const {
        std::vector<std::size_t> found;
        for (std::size_t number = 0; number < end.members.size(); ++number) {
            const Column::Member& member = start_.members[number];
            const float rise = end.members[number].height - member.height;
            const bool closes = Column::faceOf(number) == Face::Floor ? rise > 0 : rise < 0;
            if (closes && !member.isHeld && member.move.collision != SectorCollision::ForceMove)
                found.push_back(number);
        }
        return found;
    }

    /// A surface is blocked if the step squeezes a body further, and would do so less without it. So a floor may rise
    /// under a body that only just fits, as long as the ceiling rises too. False if none is.
    bool holdBlocked(const Column& end) {
        const std::vector<std::size_t> suspects = closingWithCare(end);
        if (suspects.empty()) return false;
        const std::vector<double> before = probe_(map_.withDescendants(index_));
        const std::vector<double> after = squeezesAt(end);
        const auto isUnharmed = [](double was, double now) { return now <= std::max(was, harmlessSqueeze); };
        if (std::ranges::equal(before, after, isUnharmed)) return false;

        bool anyBlocked = false;
        for (const std::size_t number : suspects) {
            Column without = end;
            without.members[number].height = start_.members[number].height;
            std::vector<double> anyway = squeezesAt(without);
            for (std::size_t body = 0; body < std::min(anyway.size(), before.size()); ++body)
                anyway[body] = std::max(anyway[body], before[body]);
            if (std::ranges::equal(anyway, after, isUnharmed)) continue;
            hold(start_.members[number]);
            anyBlocked = true;
        }
        return anyBlocked;
    }

    static void hold(Column::Member& member) {
        member.isHeld = true;
        Move& move = member.move;
        if (move.collision == SectorCollision::Stop) move = {};
        if (move.collision == SectorCollision::Retract) move = {Move::Goal::Height, move.startHeight, move.speed};
    }

    Map& map_;
    SectorIndex index_;
    const SqueezeProbe& probe_;
    Column start_;
};

void Map::fadeLight(SectorIndex index, Vec3 to, double seconds) {
    sectors_.edit(index).fade = LightFade{sectors_[index].light, to, seconds, 0};
    insertSorted(busySectors_, index);
}

void Map::fadeFog(SectorIndex index, Fog from, Fog to, double seconds) {
    sectors_.edit(index).fogFade = FogFade{from, to, seconds, 0};
    insertSorted(busySectors_, index);
}

void Map::startMove(SectorIndex index, std::size_t storey, Face face, Move move) {
    ALCOVE_ASSERT(index < sectors_.size() && storey < sectors_[index].storeys.size());
    Surface& surface = sectors_.edit(index).storeys[storey][face];
    move.startHeight = surface.height;
    surface.move = move;
    insertSorted(busySectors_, index);
}

void Map::advanceFade(SectorIndex index, double dt) {
    if (!sectors_[index].fade) return;
    std::optional<LightFade>& fade = sectors_.edit(index).fade;
    const std::optional<float> share = progressOf(*fade, dt);
    share ? changeLight(index, glm::mix(fade->from, fade->to, *share)) : setLight(index, Vec3(fade->to));
}

void Map::advanceFogFade(SectorIndex index, double dt) {
    if (!sectors_[index].fogFade) return;
    std::optional<FogFade>& fade = sectors_.edit(index).fogFade;
    const std::optional<float> share = progressOf(*fade, dt);
    if (!share) return setFog(index, SectorFog::own(fade->to));
    changeFog(index, SectorFog::own({glm::mix(fade->from.color, fade->to.color, *share),
                                     glm::mix(fade->from.density, fade->to.density, *share)}));
}

void Map::advanceMoves(double dt, const SqueezeProbe& probe) {
    std::vector<SectorIndex> moving;
    std::ranges::copy_if(busySectors_, std::back_inserter(moving),
                         [&](SectorIndex index) { return hasMove(sectors_[index]); });
    std::vector<SurfaceKey> carried;
    for (const SectorIndex index : moving) {
        if (sectors_[index].children.empty()) continue;
        const Column column(sectors_[index].storeys);
        for (const SectorIndex member : withDescendants(index)) {
            if (member == index || !hasMove(sectors_[member])) continue;
            for (std::size_t number = 0; number < column.members.size(); ++number) {
                if (column.members[number].move.goal != Move::Goal::None) carried.emplace_back(member, number);
            }
        }
    }
    std::ranges::sort(carried);
    ALCOVE_ASSERT(static_cast<std::size_t>(std::ranges::count_if(sectors_, hasMove)) == moving.size());
    for (const SectorIndex index : moving) Mover(*this, index, probe).advance(dt, carried);
}

std::vector<SectorIndex> Map::advance(double dt, const SqueezeProbe& probe) {
    ALCOVE_ASSERT(dt >= 0 && std::ranges::is_sorted(busySectors_) && std::ranges::is_sorted(busyWalls_));
    const std::vector<SectorIndex> busy = busySectors_;
    const auto countMoves = [&](SectorIndex index) {
        int moves = 0;
        for (const Storey& storey : sectors_[index].storeys)
            moves += (storey.floor.isMoving() ? 1 : 0) + (storey.ceiling.isMoving() ? 1 : 0);
        return moves;
    };
    std::vector<int> movesBefore(busy.size());
    std::ranges::transform(busy, movesBefore.begin(), countMoves);
    if (dt > 0) advanceMoves(dt, probe);

    std::vector<SectorIndex> finished;
    for (auto before = movesBefore.begin(); const SectorIndex index : busy) {
        if (countMoves(index) < *before++) finished.push_back(index);
        advanceFade(index, dt);
        advanceFogFade(index, dt);
        for (std::size_t storey = 0; storey < sectors_[index].storeys.size(); ++storey) {
            for (const Face face : {Face::Floor, Face::Ceiling}) {
                if (sectors_[index].storeys[storey][face].slot.isMoving())
                    sectors_.edit(index).storeys[storey][face].slot.advance(dt);
            }
        }
    }
    std::erase_if(busySectors_, [&](SectorIndex index) {
        const Sector& sector = sectors_[index];
        return !sector.fade && !sector.fogFade && std::ranges::none_of(sector.storeys, [](const Storey& storey) {
            return storey.floor.isMoving() || storey.ceiling.isMoving() || storey.floor.slot.isMoving() ||
                   storey.ceiling.slot.isMoving();
        });
    });

    std::erase_if(busyWalls_, [&](WallIndex index) {
        bool moving = false;
        Wall::eachSlot(wall(index), [&](const TextureSlot& slot) { moving |= slot.isMoving(); });
        return !moving;
    });
    for (const WallIndex index : busyWalls_) {
        const bool hadMiddle = wall(index).hasMiddle();
        Wall::eachSlot(ownWall(index), [&](TextureSlot& slot) { slot.advance(dt); });
        if (wall(index).hasMiddle() != hadMiddle) wallsRevision_.renew();
    }
    return finished;
}

}  // namespace alcove::map
