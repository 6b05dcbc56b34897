// Finds why a body has no route. A body with none of its limits is sent, and then gets them back one by one. Those
// that it cannot do with are to blame, and its route shows where.

#include <alcove/game/route_advice.hpp>
#include <alcove/map/route_search.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

using map::Walker;

constexpr double slack = 0.01;

std::string nameOfPlace(DVec2 point) { return fmt::format("({:.0f}, {:.0f})", point.x + 0.0, point.y + 0.0); }

/// A place where a route passes from one sector into another.
struct Threshold {
    std::size_t leg;  ///< The point that comes before it.
    DVec2 point;
    map::SectorIndex beyond;
    const map::Layout::Room* from;
    const map::Layout::Room* into;
};

std::vector<Threshold> thresholdsOf(const map::Layout& layout, std::span<const Vec3> route) {
    std::vector<Threshold> found;
    std::vector<map::WallIndex> walls;
    double feet = route.front().y;
    for (std::size_t leg = 0; leg + 1 < route.size(); ++leg) {
        const DVec2 start = flat(route[leg]);
        const DVec2 way = DVec2(flat(route[leg + 1])) - start;
        layout.geometry->wallsNear({glm::min(start, start + way), glm::max(start, start + way)}, walls);
        std::map<double, const map::WallLine*> crossed;
        for (const map::WallIndex wall : walls) {
            const map::WallLine& line = layout.geometry->line(wall);
            const DVec2 along = line.end - line.start;
            const double onRoute = cross2(DVec2(line.start) - start, along) / cross2(way, along);
            const double onWall = cross2(DVec2(line.start) - start, way) / cross2(way, along);
            if (line.isPortal() && onRoute >= 0 && onRoute <= 1 && onWall >= 0 && onWall <= 1) crossed[onRoute] = &line;
        }
        for (const auto& [share, line] : crossed) {
            const DVec2 point = start + way * share;
            const bool isForward = glm::dot(way, DVec2(line->normal())) < 0;
            const auto roomIn = [&](map::SectorIndex sector) {
                return &layout.storeysOf(sector)[layout.storeyAt(sector, point, feet)];
            };
            const map::SectorIndex beyond = isForward ? line->back : line->front;
            found.push_back({leg, point, beyond, roomIn(isForward ? line->front : line->back), roomIn(beyond)});
            feet = found.back().into->floor.at(point);
        }
    }
    return found;
}

/// Why the body cannot pass there, or nothing.
std::string obstacleAt(const Threshold& at, const map::Map& map, const Walker& walker) {
    const double here = at.from->floor.at(at.point);
    const double there = at.into->floor.at(at.point);
    const auto ceilingOf = [&](const map::Layout::Room& room) {
        return room.isDoor && walker.opensDoors ? infinity : room.ceiling.at(at.point);
    };
    const double headroom = std::min(ceilingOf(*at.from), ceilingOf(*at.into)) - std::max(here, there);
    const std::string place = nameOfPlace(at.point);
    if (ceilingOf(*at.into) - there <= map::Storey::shutGap) {
        return fmt::format("sector {} at {} is shut, and {}", map.sector(at.beyond).id, place,
                           at.into->isDoor ? "opensDoors is off" : "lacks the tag 'door'");
    }
    if (there - here > walker.step + slack)
        return fmt::format("the step at {} is {:.4g} high, and its stepSize is {:g}", place, there - here, walker.step);
    if (here - there > walker.step + slack && !walker.canDropOff) {
        return fmt::format("the drop at {} is {:.4g} deep, its stepSize is {:g}, and canDropOff is off", place,
                           here - there, walker.step);
    }
    if (headroom < walker.height - slack)
        return fmt::format("the opening at {} is {:.4g} high, and it is {:g} tall", place, headroom, walker.height);
    if (const double rise = glm::length(at.into->floor.slope); rise > walker.steepest) {
        return fmt::format("the floor at {} slopes by {:.0f} degrees, and its maxSlope is {:.0f}", place,
                           atan2Degrees(rise, 1), atan2Degrees(walker.steepest, 1));
    }
    return "";
}

/// The part of a route up to a share of its length.
std::vector<Vec3> firstPartOf(std::span<const Vec3> route, float share) {
    float left = 0;
    for (std::size_t at = 1; at < route.size(); ++at) left += share * glm::distance(route[at - 1], route[at]);
    std::vector<Vec3> part{route.front()};
    for (std::size_t at = 1; at < route.size() && left > 0; ++at) {
        part.push_back(moveTowards(route[at - 1], route[at], left));
        left -= glm::distance(route[at - 1], route[at]);
    }
    return part;
}

}  // namespace

RouteAdvice adviseOnRoute(map::Navigator& navigator, const map::Map& map, const Walker& walker, Vec3 from,
                          Vec3 to) try {
    const auto routeOf = [&](const Walker& body, Vec3 goal) {
        return map::findRoute(navigator, map, body, from, goal);
    };
    if (std::vector<Vec3> route = routeOf(walker, to); !route.empty()) return {std::move(route), ""};
    if (map.sectorAt(flat(from)) == map::noSector) return {{from}, "it stands outside every sector"};
    if (map.sectorAt(flat(to)) == map::noSector)
        return {{from}, fmt::format("its goal, at {}, lies outside every sector", nameOfPlace(flat(to)))};

    Walker able{.step = Walker::unlimited, .steepest = Walker::unlimited, .opensDoors = walker.opensDoors};
    std::vector<Vec3> route = routeOf(able, to);
    if (route.empty())
        return {{from}, "every way there is blocked by walls, shut sectors or walls with blocksPathfinders"};
    for (float Walker::*limit : {&Walker::radius, &Walker::height, &Walker::steepest, &Walker::step}) {
        Walker trial = able;
        trial.*limit = walker.*limit;
        if (limit == &Walker::step) trial.canDropOff = walker.canDropOff;
        if (std::vector<Vec3> found = routeOf(trial, to); !found.empty()) {
            able = trial;
            route = std::move(found);
        }
    }

    for (const Threshold& threshold : thresholdsOf(navigator.walkways(map, walker).layout(), route)) {
        std::string obstacle = obstacleAt(threshold, map, walker);
        if (obstacle.empty()) continue;
        route.resize(threshold.leg + 1);
        route.emplace_back(raised(threshold.point, threshold.from->floor.at(threshold.point)));
        return {std::move(route), std::move(obstacle)};
    }

    // No single wall is to blame, so the place is the last on that route which the body itself can get to.
    float reached = 0;
    for (int halvings = 1; halvings <= 8; ++halvings) {
        const float further = reached + std::ldexp(1.0F, -halvings);
        if (!routeOf(walker, firstPartOf(route, further).back()).empty()) reached = further;
    }
    route = firstPartOf(route, reached);
    const std::string place = nameOfPlace(flat(route.back()));
    return {std::move(route),
            able.radius < walker.radius
                ? fmt::format("the way near {} is too narrow for its width of {:g}", place, 2 * walker.radius)
                : fmt::format("the way near {} is too low or too steep for it", place)};
} catch (const InputError& error) {
    return {{from}, error.what()};
}

}  // namespace alcove::game
