// What changes in a map as time passes: floors, ceilings, light and textures.

#include "sorted.hpp"

#include <alcove/map/map.hpp>

namespace alcove::map {
namespace {

/// How far a body may be pressed into a ceiling before a move counts as blocked.
constexpr double harmlessSqueeze = 0.001;

/// `height` plus a gap, which far from 0 a float would otherwise round away.
float beyond(float height, float gap) {
    return height + gap != height ? height + gap : std::nextafter(height, gap * std::numeric_limits<float>::max());
}

}  // namespace

void Map::fadeLight(SectorIndex index, Vec3 to, double seconds) {
    sectors_[index].fade = LightFade{sectors_[index].light, to, seconds, 0};
    insertSorted(busySectors_, index);
}

void Map::startMove(SectorIndex index, std::size_t storey, Face face, Move move) {
    Surface& surface = sectors_[index].storeys[storey][face];
    move.startHeight = surface.height;
    surface.move = move;
    insertSorted(busySectors_, index);
}

float Map::goalOf(SectorIndex index, std::size_t storey, Face face, const Move& move) const {
    const std::vector<Storey>& storeys = sectors_[index].storeys;
    const bool byGap = move.goal == Move::Goal::GapToOpposite;
    const float gap = std::max(byGap ? move.amount : 0, Storey::leastGap);
    if (face == Face::Floor) {
        const float highest = beyond(storeys[storey].ceiling.height, -gap);
        const float goal = byGap ? highest : std::min(move.amount, highest);
        return storey > 0 ? std::max(goal, storeys[storey - 1].ceiling.height) : goal;
    }
    const float lowest = beyond(storeys[storey].floor.height, gap);
    const float goal = byGap ? lowest : std::max(move.amount, lowest);
    return storey + 1 < storeys.size() ? std::min(goal, storeys[storey + 1].floor.height) : goal;
}

void Map::changeHeight(SectorIndex index, std::size_t storey, Face face, float height) {
    Storey changed = sectors_[index].storeys[storey];
    changed[face].height = height;
    changeStorey(index, storey, std::move(changed));
}

void Map::advanceFade(SectorIndex index, double dt) {
    std::optional<LightFade>& fade = sectors_[index].fade;
    if (!fade) return;
    fade->elapsed += dt;
    // Sixty sixtieths add up to a hair under one.
    if (fade->elapsed + 1e-9 >= fade->seconds) return setLight(index, Vec3(fade->to));
    changeLight(index, glm::mix(fade->from, fade->to, static_cast<float>(fade->elapsed / fade->seconds)));
}

void Map::advanceMove(SectorIndex index, std::size_t storey, Face face, double dt, const SqueezeProbe& probe) {
    Surface& surface = sectors_[index].storeys[storey][face];
    if (!surface.isMoving() || dt <= 0) return;
    const float from = surface.height;
    const float goal = goalOf(index, storey, face, surface.move);
    // A thousandth of a step absorbs the rounding of the steps before, so a move takes the frames that it should.
    const double step = surface.move.speed * dt;
    const bool lands = std::abs(goal - from) <= step * 1.001;
    const float to = lands ? goal : beyond(from, static_cast<float>(goal > from ? step : -step));

    const bool closing = face == Face::Floor ? to > from : to < from;
    const SectorCollision mode = surface.move.collision;
    if (closing && mode != SectorCollision::ForceMove) {
        const std::vector<SectorIndex> family = withDescendants(index);
        std::vector<std::vector<Storey>> undo;
        for (const SectorIndex member : family) undo.push_back(sectors_[member].storeys);
        const std::vector<double> before = probe(family);
        changeHeight(index, storey, face, to);
        const auto unharmed = [](double was, double now) { return now <= std::max(was, harmlessSqueeze); };
        if (!std::ranges::equal(before, probe(family), unharmed)) {
            for (std::size_t at = 0; at < family.size(); ++at)
                std::ranges::move(undo[at], sectors_[family[at]].storeys.begin());
            if (mode == SectorCollision::Stop) surface.move = {};
            if (mode == SectorCollision::Retract)
                surface.move = {Move::Goal::Height, surface.move.startHeight, surface.move.speed};
            return;
        }
    } else {
        changeHeight(index, storey, face, to);
    }
    if (lands) surface.move = {};
}

void Map::advance(double dt, const SqueezeProbe& probe) {
    for (const SectorIndex index : std::vector(busySectors_)) {
        advanceFade(index, dt);
        Sector& sector = sectors_[index];
        for (std::size_t storey = 0; storey < sector.storeys.size(); ++storey) {
            for (const Face face : {Face::Floor, Face::Ceiling}) {
                advanceMove(index, storey, face, dt, probe);
                TextureSlot& slot = sector.storeys[storey][face].slot;
                if (slot.isMoving()) slot.advance(dt);
            }
        }
    }
    std::erase_if(busySectors_, [&](SectorIndex index) {
        return !sectors_[index].fade && std::ranges::none_of(sectors_[index].storeys, [](const Storey& storey) {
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
        if (wall(index).hasMiddle() != hadMiddle) wallsEdition_.renew();
    }
}

}  // namespace alcove::map
