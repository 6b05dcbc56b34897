#pragma once

// Judges whether a solid is in open space from the drawn outlines and the present heights alone. It calls nothing in
// the physics layer, and uses none of the walls or indexes that the map derives.

#include <alcove/map/map.hpp>
#include <alcove/scene/bodies.hpp>

#include <fmt/core.h>

#include <set>

namespace alcove::physics::test {

/// The upright prism that a solid collider takes up.
struct Prism {
    DVec2 center;
    DVec2 half;
    double feet;
    double head;
    bool isRound;

    [[nodiscard]] Bounds footprint() const { return {center - half, center + half}; }

    static Prism of(const scene::Collider& collider, const scene::Transform& transform) {
        const DVec3 bottom = DVec3(transform.position) + DVec3(collider.offset);
        const DVec3 size = collider.scale;
        if (collider.type == scene::ColliderType::Box)
            return {flat(bottom), flat(size) / 2.0, bottom.y, bottom.y + size.y, false};
        const double length = collider.type == scene::ColliderType::Sphere ? transform.scale.y : size.y;
        return {flat(bottom), DVec2(size.x), bottom.y, bottom.y + std::max(length, 2 * size.x), true};
    }
};

class Oracle {
public:
    static constexpr double tolerance = 0.05;

    Oracle(const map::Plan& plan, const map::Map& map) : plan_(plan), map_(map), forced_(plan.sectors.size()) {
        for (const map::SectorPlan& sector : plan.sectors) {
            Bounds& bounds = bounds_.emplace_back();
            for (const Vec2 point : sector.pieces.front().outline) bounds.include(point);
        }
    }

    /// From now on this sector may crush: near it a head may be in a ceiling, though feet stay on a floor or in open
    /// space.
    void noteForced(std::size_t sector) { forced_[sector] = true; }

    /// What is wrong with the place of a body's solids, or null. `exactly` allows nothing for slopes or crushers, and
    /// tries many more points.
    [[nodiscard]] const char* faultOf(std::span<const Prism> solids, bool exactly) const {
        const auto isNearCrusher = [&](const Prism& prism) {
            for (std::size_t sector = 0; sector < bounds_.size(); ++sector) {
                if (forced_[sector] && bounds_[sector].overlaps(prism.footprint())) return true;
            }
            return false;
        };
        const bool mayBeCrushed = !exactly && std::ranges::any_of(solids, isNearCrusher);
        // A crusher can leave no space at all. The floor then wins, and a compound's upper solids are in the ceiling.
        const bool isPinned =
            mayBeCrushed && std::ranges::any_of(solids, [&](const Prism& prism) { return hasFooting(prism); });
        for (const Prism& prism : solids) {
            if (const char* fault = faultOf(prism, exactly, mayBeCrushed, isPinned)) return fault;
        }
        return nullptr;
    }

    /// The sector and the storey that hold the middle of its underside.
    [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> roomOf(const Prism& prism) const {
        const std::optional<std::size_t> sector = sectorAt(prism.center);
        if (!sector) return std::nullopt;
        const map::Storey& top = map_.sectors()[*sector].storeys.back();
        const bool isUpstairs = prism.feet >= heightOf(*sector, top.floor, prism.center) - map::Storey::leastGap / 2;
        return std::pair(*sector, isUpstairs ? map_.sectors()[*sector].storeys.size() - 1 : 0);
    }

    /// The storeys at its centre, then those of the other sectors that its corners and sides are in.
    [[nodiscard]] std::string describe(const Prism& prism) const {
        std::string text;
        std::set<std::size_t> listed;
        for (const double x : {0, -1, 1}) {
            for (const double z : {0, -1, 1}) {
                const DVec2 point = prism.center + prism.half * DVec2(x, z);
                const std::optional<std::size_t> sector = sectorAt(point);
                if (!sector || !listed.insert(*sector).second) continue;
                text += fmt::format(" sector {}{}{}", *sector, forced_[*sector] ? " (forced)" : "",
                                    steepestIn(*sector) > 0 ? " (sloped)" : "");
                for (const map::Storey& storey : map_.sectors()[*sector].storeys) {
                    text += fmt::format(" [{:.3f}, {:.3f}]", heightOf(*sector, storey.floor, point),
                                        heightOf(*sector, storey.ceiling, point));
                }
            }
        }
        return text;
    }

private:
    [[nodiscard]] const char* faultOf(const Prism& prism, bool exactly, bool mayBeCrushed, bool isPinned) const {
        const std::optional<std::size_t> own = sectorAt(prism.center);
        if (!own) return "its centre is outside the map";

        // Floors and ceilings are met at the centre, so the rim may dip into a slope by what that rises on the way.
        double dip = 0;
        for (std::size_t sector = 0; sector < bounds_.size() && !exactly; ++sector) {
            if (!bounds_[sector].overlaps(prism.footprint())) continue;
            dip = std::max(dip, steepestIn(sector) * 2 * glm::length(prism.half));
        }
        if (!isPinned && !isOpen(*own, prism.center, prism.feet, prism.feet)) return "its feet are outside open space";
        if (!mayBeCrushed && !isOpen(*own, prism.center, prism.feet, prism.head)) return "its head is in a ceiling";

        const int points = exactly ? 720 : 16;
        for (int at = 0; at < points; ++at) {
            const DVec2 way{std::cos(2 * pi * at / points), std::sin(2 * pi * at / points)};
            const double stretch = prism.isRound ? 1 : 1 / std::max(std::abs(way.x), std::abs(way.y));
            const DVec2 point = prism.center + way * stretch * (prism.half + (exactly ? tolerance : -tolerance));
            const std::optional<std::size_t> sector = sectorAt(point);
            if (!sector) return "its side is in a wall";
            if (!mayBeCrushed && !isOpen(*sector, point, prism.feet + dip, prism.head - dip))
                return "its side is in a ledge or a lintel";
        }
        return nullptr;
    }

    static bool encloses(const map::Loop& loop, DVec2 point) {
        bool inside = false;
        DVec2 from = loop.back();
        for (const DVec2 to : loop) {
            if ((from.y > point.y) != (to.y > point.y) &&
                point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y))
                inside = !inside;
            from = to;
        }
        return inside;
    }

    [[nodiscard]] std::optional<std::size_t> sectorAt(DVec2 point) const {
        // The nudge keeps a point off the very line between two sectors, where rounding could give it to neither.
        point += DVec2(1.1e-7, 0.7e-7);
        for (std::size_t sector = 0; sector < bounds_.size(); ++sector) {
            const map::Piece& piece = plan_.sectors[sector].pieces.front();
            if (bounds_[sector].contains(point) && encloses(piece.outline, point) &&
                (piece.holes.empty() || !encloses(piece.holes.front(), point)))
                return sector;
        }
        return std::nullopt;
    }

    [[nodiscard]] double steepestIn(std::size_t sector) const {
        float steepest = 0;
        for (const map::Storey& storey : map_.sectors()[sector].storeys)
            steepest = std::max({steepest, glm::length(storey.floor.slope), glm::length(storey.ceiling.slope)});
        return steepest;
    }

    [[nodiscard]] double heightOf(std::size_t sector, const map::Surface& surface, DVec2 point) const {
        const DVec2 way = point - DVec2(plan_.sectors[sector].pieces.front().outline.front());
        return surface.height + glm::dot(DVec2(surface.slope), way);
    }

    [[nodiscard]] bool isOpen(std::size_t sector, DVec2 point, double feet, double head) const {
        return std::ranges::any_of(map_.sectors()[sector].storeys, [&](const map::Storey& storey) {
            return feet >= heightOf(sector, storey.floor, point) - tolerance &&
                   head <= heightOf(sector, storey.ceiling, point) + tolerance;
        });
    }

    [[nodiscard]] bool hasFooting(const Prism& prism) const {
        const std::optional<std::size_t> sector = sectorAt(prism.center);
        if (sector && isOpen(*sector, prism.center, prism.feet, prism.feet)) return true;
        return sector && std::ranges::any_of(map_.sectors()[*sector].storeys, [&](const map::Storey& storey) {
                   return std::abs(prism.feet - heightOf(*sector, storey.floor, prism.center)) <= tolerance;
               });
    }

    const map::Plan& plan_;
    const map::Map& map_;
    std::vector<Bounds> bounds_;
    std::vector<bool> forced_;
};

}  // namespace alcove::physics::test
