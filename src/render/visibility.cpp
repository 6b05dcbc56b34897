#include "visibility.hpp"

#include "surfaces.hpp"

namespace alcove::render {
namespace {

using map::noSector;
using map::SectorIndex;

Vec2 lowestAlong(const map::Sector& sector, const map::WallLine& line) {
    return heightsAlong(sector, sector.storeys.front().floor, line);
}

Vec2 highestAlong(const map::Sector& sector, const map::WallLine& line, bool withSky) {
    return heightsAlong(sector, sector.storeys.back().ceiling, line) + (withSky ? skyHeight : 0);
}

/// Whether one storey holds all of a ball.
bool hasRoomFor(const map::Sector& sector, Vec3 center, float radius) {
    return std::ranges::any_of(sector.storeys, [&](const map::Storey& storey) {
        const auto clearance = [&](const map::Surface& surface) {
            return (center.y - sector.heightAt(surface, flat(center))) / (1 + glm::length(surface.slope));
        };
        return clearance(storey.floor) > radius && -clearance(storey.ceiling) > radius;
    });
}

Bounds footprintOf(Vec3 center, float radius) { return Bounds{flat(center), flat(center)}.grown(radius); }

}  // namespace

Visibility::Window Visibility::Window::around(Vec2 low, Vec2 high) {
    // For rounding, and for the hair by which walls are grown.
    constexpr float margin = 0.002F;
    const auto cellOf = [](Vec2 at) {
        return glm::ivec2(glm::floor((glm::clamp(at, -2.0F, 2.0F) + 1.0F) * (cells / 2.0F)));
    };
    return Window{cellOf(low - margin), cellOf(high + margin)} & whole();
}

void Visibility::look(const map::Map& map, const game::View& view, float nearPlane) {
    for (const SectorIndex sector : sectors_) reached_[sector] = {};
    reached_.resize(map.sectors().size());
    sectors_.clear();
    waiting_.clear();
    portals_.clear();
    sides_.clear();
    map_ = &map;
    view_ = view;
    nearPlane_ = nearPlane;
    seesAll_ = false;

    followsPortals_ = startAtEye();
    followsPortals_ ? spread() : startEverywhere();
    seesBeyondMap_ = !followsPortals_;
    for (const SectorIndex sector : sectors_) {
        seesBeyondMap_ |= isOpenAir(map.sector(sector));
        findSides(sector);
    }
}

void Visibility::addHidden() {
    seesAll_ = true;
    std::vector<bool> isListed(2 * map_->wallCount());
    for (const WallSide side : sides_) isListed[side.number()] = true;
    for (map::WallIndex wall = 0; wall < map_->wallCount(); ++wall) {
        for (const WallSide side : {WallSide{wall, false}, WallSide{wall, true}}) {
            if (!isListed[side.number()] && sectorBefore(*map_, side) != noSector) sides_.push_back(side);
        }
    }
    for (SectorIndex sector = 0; sector < reached_.size(); ++sector) reach(sector, Window::whole());
}

/// False if the eye is not shut in by surfaces, for then portals do not bound its view.
bool Visibility::startAtEye() {
    const Vec3 eye = view_.eye;
    const SectorIndex home = map_->sectorAt(flat(eye));
    isInside_ = home != noSector && map_->sector(home).isOpenAt(flat(eye), eye.y);
    // The near plane cuts a hole in any surface that is closer than its corners.
    const float radius = nearPlane_ * glm::length(Vec3(view_.spread, 1));
    if (!isInside_ || !hasRoomFor(map_->sector(home), eye, radius)) return false;

    reach(home, Window::whole());
    map_->geometry().wallsNear(footprintOf(eye, radius), nearby_);
    for (const map::WallIndex wall : nearby_) {
        const map::WallLine& line = map_->geometry().line(wall);
        if (glm::distance(DVec2(flat(eye)), closestOnSegment(flat(eye), line.start, line.end)) > radius) continue;
        for (const SectorIndex sector : {line.front, line.back}) {
            if (sector == noSector || !hasRoomFor(map_->sector(sector), eye, radius)) return false;
            reach(sector, Window::whole());
        }
    }
    return true;
}

void Visibility::startEverywhere() {
    for (SectorIndex index = 0; index < reached_.size(); ++index) {
        const map::Sector& sector = map_->sector(index);
        const Bounds& bounds = map_->geometry().region(index).bounds;
        if (bounds.isEmpty()) continue;
        const map::Surface& floor = sector.storeys.front().floor;
        const map::Surface& ceiling = sector.storeys.back().ceiling;
        const DVec2 middle = (bounds.min + bounds.max) / 2.0;
        const double across = glm::distance(middle, bounds.max);
        const double low = sector.heightAt(floor, middle) - glm::length(floor.slope) * across;
        const double high = sector.heightAt(ceiling, middle) + glm::length(ceiling.slope) * across +
                            (isInside_ && isOpenAir(sector) ? skyHeight : 0);
        const auto radius = static_cast<float>(glm::length(DVec2(across, (high - low) / 2)));
        reach(index, windowOf(raised(middle, (low + high) / 2), radius));
    }
}

void Visibility::reach(SectorIndex sector, Window window) {
    Reached& reached = reached_[sector];
    if (window.isEmpty() || (reached.window | window) == reached.window) return;
    if (reached.window.isEmpty()) sectors_.push_back(sector);
    reached.window = reached.window | window;
    if (!std::exchange(reached.isWaiting, true)) waiting_.push_back(sector);
}

void Visibility::spread() {
    for (std::size_t next = 0; next < waiting_.size();) {
        const SectorIndex sector = waiting_[next++];
        Reached& reached = reached_[sector];
        reached.isWaiting = false;
        if (!std::exchange(reached.hasPortals, true)) findPortals(sector);
        for (const Portal& portal : std::span(portals_).subspan(reached.firstPortal, reached.portalCount))
            reach(portal.beyond, portal.window & reached.window);
    }
}

template <class Visit>
void Visibility::eachFacingSide(SectorIndex sector, Visit visit) const {
    for (const map::WallIndex wall : map_->geometry().region(sector).walls) {
        const map::WallLine& line = map_->geometry().line(wall);
        const bool isBack = !line.faces(flat(view_.eye));
        if ((isBack ? line.back : line.front) == sector) visit(WallSide{wall, isBack}, line);
    }
}

void Visibility::findPortals(SectorIndex sector) {
    Reached& reached = reached_[sector];
    reached.firstPortal = static_cast<std::uint32_t>(portals_.size());
    eachFacingSide(sector, [&](WallSide side, const map::WallLine& line) {
        if (!line.isPortal()) return;
        const map::Sector& front = map_->sector(line.front);
        const map::Sector& back = map_->sector(line.back);
        // The slabs between storeys are ignored.
        const bool withSky = sharesSky(*map_, line);
        const Vec2 bottom = glm::max(lowestAlong(front, line), lowestAlong(back, line));
        const Vec2 top = glm::min(highestAlong(front, line, withSky), highestAlong(back, line, withSky));
        Window window;
        if (isLevel(front) && isLevel(back)) {
            if (top.x > bottom.x) window = windowOf(line, bottom, top);
        } else {
            // Slopes may cross, and leave an opening in the middle alone. It is within each side's own outline.
            window = windowOf(line, lowestAlong(front, line), highestAlong(front, line, withSky)) &
                     windowOf(line, lowestAlong(back, line), highestAlong(back, line, withSky));
        }
        if (!window.isEmpty()) portals_.push_back({side.isBack ? line.front : line.back, window});
    });
    reached.portalCount = static_cast<std::uint32_t>(portals_.size()) - reached.firstPortal;
}

void Visibility::findSides(SectorIndex index) {
    const map::Sector& sector = map_->sector(index);
    eachFacingSide(index, [&](WallSide side, const map::WallLine& line) {
        const Window window = windowOf(line, lowestAlong(sector, line), highestAlong(sector, line, isOpenAir(sector)));
        if (!(window & reached_[index].window).isEmpty()) sides_.push_back(side);
    });
}

bool Visibility::maySee(Vec3 center, float radius) const {
    if (seesAll_) return true;
    const Window window = windowOf(center, radius);
    if (window.isEmpty() || !followsPortals_) return !window.isEmpty();

    // It may lean into any sector that it comes near.
    const auto showsIn = [&](SectorIndex sector) {
        return sector != noSector && !(reached_[sector].window & window).isEmpty();
    };
    if (showsIn(map_->sectorAt(flat(center)))) return true;
    map_->geometry().wallsNear(footprintOf(center, radius), nearby_);
    return std::ranges::any_of(nearby_, [&](map::WallIndex wall) {
        return showsIn(map_->geometry().line(wall).front) || showsIn(map_->geometry().line(wall).back);
    });
}

/// Right, up and forward, scaled so that the edges of the screen are where the first two equal the third.
Vec3 Visibility::toView(Vec3 point) const {
    const Vec3 way = point - view_.eye;
    return {glm::dot(way, view_.axes.right) / view_.spread.x, glm::dot(way, view_.axes.up) / view_.spread.y,
            glm::dot(way, view_.axes.forward)};
}

Visibility::Window Visibility::windowOf(const map::WallLine& line, Vec2 bottom, Vec2 top) const {
    const std::array corners{toView(raised(line.start, bottom.x)), toView(raised(line.end, bottom.y)),
                             toView(raised(line.end, top.y)), toView(raised(line.start, top.x))};
    Vec2 low(std::numeric_limits<float>::max());
    Vec2 high = -low;
    const auto include = [&](Vec2 onScreen) {
        low = glm::min(low, onScreen);
        high = glm::max(high, onScreen);
    };
    for (std::size_t at = 0; at < corners.size(); ++at) {
        const Vec3 from = corners[at];
        const Vec3 to = corners[(at + 1) % corners.size()];
        if (from.z >= nearPlane_) include(Vec2(from) / from.z);
        if ((from.z < nearPlane_) == (to.z < nearPlane_)) continue;
        const double share = (double{nearPlane_} - from.z) / (double{to.z} - from.z);
        include(glm::mix(DVec2(from), DVec2(to), share) / double{nearPlane_});
    }
    return Window::around(low, high);
}

Visibility::Window Visibility::windowOf(Vec3 center, float radius) const {
    const Vec3 middle = toView(center);
    const float farthest = middle.z + radius;
    if (!(farthest >= nearPlane_)) return {};
    const float nearest = std::max(middle.z - radius, nearPlane_);
    const Vec2 low = Vec2(middle) - radius / view_.spread;
    const Vec2 high = Vec2(middle) + radius / view_.spread;
    return Window::around(glm::min(low / nearest, low / farthest), glm::max(high / nearest, high / farthest));
}

}  // namespace alcove::render
