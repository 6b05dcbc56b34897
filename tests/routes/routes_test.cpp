// Routes in random maps. ALCOVE_ROUTE_MAPS sets how many maps each property is tried on.

#include "physics/random_map.hpp"
#include "support/scratch.hpp"
#include "support/viewpoints.hpp"

#include <alcove/map/route_search.hpp>
#include <alcove/scene/pathfinder.hpp>

#include <gtest/gtest.h>

#include <queue>

namespace alcove::test {
namespace {

using map::Walker;
using physics::test::Dice;
using Route = std::vector<Vec3>;

std::uint32_t mapCount() {
    const char* given = std::getenv("ALCOVE_ROUTE_MAPS");
    return given ? static_cast<std::uint32_t>(std::stoul(given)) : 40;
}

double lengthOf(const Route& route) {
    double length = 0;
    for (std::size_t at = 1; at < route.size(); ++at) length += glm::distance(flat(route[at - 1]), flat(route[at]));
    return length;
}

/// Stands a fence in the middle of some of the rooms.
map::Map withFences(map::Plan plan, Dice& dice) {
    Diagnostics faults;
    const map::Map bare(plan, faults);
    for (map::SectorIndex sector = 0; sector < plan.sectors.size(); ++sector) {
        const Vec2 middle = glm::round(bare.geometry().region(sector).center);
        const Vec2 half = glm::round(Vec2{dice.between(1, 20), dice.around(20)});
        if (dice.oneIn(2) || bare.sectorAt(middle) != sector ||
            !map::wallsCrossed(bare.geometry(), middle - half * 1.1F, middle + half * 1.1F).empty())
            continue;
        plan.walls.push_back(
            {static_cast<std::uint32_t>(plan.walls.size()), middle - half, middle + half, {.isBarrier = true}});
    }
    return {plan, faults};
}

map::Map randomLevelMap(Dice& dice) {
    map::Plan plan = physics::test::randomPlan(dice);
    for (map::SectorPlan& planned : plan.sectors) planned.sector.storeys = {{}};
    return withFences(std::move(plan), dice);
}

Vec3 randomFeet(const map::Map& map, Dice& dice) {
    Random random(static_cast<std::uint32_t>(dice.below(1U << 20U)) * 2654435761U);
    const Vec3 eye = randomViewpoint(map, random, 0).eye;
    return eye - Vec3(0, 10.25, 0);
}

/// Knows a level map by its solid walls alone.
class Oracle {
public:
    static constexpr double spacing = 1.5;

    explicit Oracle(const map::Map& map) : map_(map) {
        for (const map::WallLine& line : map.geometry().lines()) {
            if (!line.isPortal()) walls_.push_back(line);
        }
    }

    [[nodiscard]] double roomAt(DVec2 point) const {
        double room = map_.sectorAt(point) == map::noSector ? 0 : infinity;
        for (const map::WallLine& wall : walls_)
            room = std::min(room, glm::distance(point, closestOnSegment(point, wall.start, wall.end)));
        return room;
    }

    /// The shortest walk in eight directions over a grid whose points all have this much room.
    [[nodiscard]] double walk(DVec2 from, DVec2 to, double room) const {
        using Spot = std::pair<int, int>;
        std::set<Spot> seen;
        std::priority_queue<std::tuple<double, double, Spot>> open;
        for (open.emplace(0, 0, Spot{}); !open.empty();) {
            const auto [rank, walked, spot] = open.top();
            open.pop();
            const DVec2 point = from + DVec2(spot.first, spot.second) * spacing;
            if (!seen.insert(spot).second || roomAt(point) < room) continue;
            if (glm::distance(point, to) < spacing) return walked + glm::distance(point, to);
            for (int way = 0; way < 9; ++way) {
                const glm::ivec2 step(way % 3 - 1, way / 3 - 1);
                const double further = walked + glm::length(DVec2(step)) * spacing;
                const Spot next(spot.first + step.x, spot.second + step.y);
                if (!seen.contains(next))
                    open.emplace(-further - glm::distance(point + DVec2(step) * spacing, to), further, next);
            }
        }
        return infinity;
    }

private:
    const map::Map& map_;
    std::vector<map::WallLine> walls_;
};

TEST(Routes, AreFoundClearAndTautWhereverAGridFindsOne) {
    int found = 0;
    int refused = 0;
    for (std::uint32_t seed = 1; seed <= mapCount(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const map::Map map = randomLevelMap(dice);
        const Oracle oracle(map);
        map::Navigator navigator;
        for (int trial = 0; trial < 12; ++trial) {
            SCOPED_TRACE(trial);
            const float radius = dice.oneOf({1, 4, 9, 16});
            const std::array ends{randomFeet(map, dice), randomFeet(map, dice)};
            const double ample = radius * map::Walkways::margin + Oracle::spacing;
            if (oracle.roomAt(flat(ends[0])) < ample || oracle.roomAt(flat(ends[1])) < ample) continue;
            const Route route = map::findRoute(navigator, map, {radius, 14}, ends[0], ends[1]);
            const double byGrid = oracle.walk(flat(ends[0]), flat(ends[1]), ample);
            ++(route.empty() ? refused : found);
            if (route.empty()) {
                EXPECT_EQ(byGrid, infinity);
                continue;
            }
            EXPECT_EQ(route.front(), ends[0]);
            EXPECT_EQ(route.back(), ends[1]);
            EXPECT_LE(lengthOf(route), byGrid * 1.1);
            double tightest = infinity;
            for (std::size_t at = 1; at < route.size(); ++at) {
                for (int part = 0; part <= 64; ++part)
                    tightest = std::min(tightest, oracle.roomAt(flat(glm::mix(route[at - 1], route[at], part / 64.0))));
                if (at + 1 == route.size()) break;
                const double slack =
                    lengthOf({route[at - 1], route[at], route[at + 1]}) - lengthOf({route[at - 1], route[at + 1]});
                EXPECT_TRUE(oracle.roomAt(flat(route[at])) < radius * 1.03 || slack < 0.01)
                    << "point " << at << " is slack by " << slack;
            }
            EXPECT_GT(tightest, radius * 0.995);
        }
    }
    EXPECT_GT(found, 100);
    EXPECT_GT(refused, 5);
}

TEST(Routes, FollowTheMapThroughEditsAndRewinds) {
    for (std::uint32_t seed = 1; seed <= mapCount() / 4; ++seed) {
        Dice dice(seed);
        map::Map map = withFences(physics::test::randomPlan(dice), dice);
        std::vector<map::Map> past;
        map::Navigator used;
        const Walker walker{.radius = 5, .height = 9, .step = 8, .canDropOff = dice.oneIn(2)};
        for (int turn = 0; turn < 40; ++turn) {
            past.push_back(map);
            if (dice.oneIn(4)) map = past[dice.below(past.size())];
            map.editStorey(static_cast<map::SectorIndex>(dice.below(map.sectors().size())), 0,
                           [&](map::Storey& storey) {
                               storey.floor.height = std::min(dice.oneOf({-20, 0, 0, 5}), storey.ceiling.height - 1);
                           });
            map.editWall(static_cast<map::WallIndex>(dice.below(map.wallCount())),
                         [](map::Wall& wall) { wall.blocksPathfinders = !wall.blocksPathfinders; });
            const std::array ends{randomFeet(map, dice), randomFeet(map, dice)};
            map::Navigator fresh;
            ASSERT_EQ(map::findRoute(used, map, walker, ends[0], ends[1]),
                      map::findRoute(fresh, map, walker, ends[0], ends[1]))
                << "seed " << seed << ", turn " << turn;
        }
    }
}

class Walking : public testing::Test {
protected:
    Walking() {
        folder.write("alcove.json", "{}");
        game.emplace(scene::Project::open(folder.path(), faults), console);
    }

    void start(const map::Map& map) {
        const auto level = std::make_shared<scene::Level>();
        level->map = map;
        level->sectorScripts.resize(map.sectors().size());
        game->start(level);
    }

    ecs::Entity spawn(Vec3 feet, const Walker& walker, const scene::Pathfinder& pathfinder) {
        const ecs::Entity entity = game->stage.create(false);
        entity.get<scene::Transform>().position = feet;
        entity.add(scene::Collider{
            .type = scene::ColliderType::Capsule, .scale = {walker.radius, walker.height, 0}, .stepSize = walker.step});
        entity.add(scene::Rigidbody{});
        entity.add(pathfinder);
        return entity;
    }

    Scratch folder;
    Diagnostics faults;
    SilentConsole console;
    std::optional<game::Game> game;
};

TEST_F(Walking, BodiesArriveByEveryRouteThatIsFound) {
    int walked = 0;
    for (std::uint32_t seed = 1; seed <= 5 * mapCount(); ++seed) {
        Dice dice(seed);
        const map::Map map = withFences(physics::test::randomPlan(dice), dice);
        map::Navigator navigator;
        for (int trial = 0; trial < 20; ++trial) {
            const scene::Pathfinder settings{.isAirEntity = dice.oneIn(5), .canDropOff = dice.oneIn(2), .deadzone = 1};
            const Walker body{dice.oneOf({1, 4, 7}), dice.oneOf({14, 20}), dice.oneOf({3, 6, 12}), 1,
                              settings.canDropOff};
            Walker walker = body;
            if (settings.isAirEntity) walker.takeWing();
            const std::array ends{randomFeet(map, dice), randomFeet(map, dice)};
            const double dt = dice.oneOf({1.0F / 20, 1.0F / 60, 1.0F / 144});
            const Route route = map::findRoute(navigator, map, walker, ends[0], ends[1]);
            const map::Place place = navigator.walkways(map, walker).placeFor(ends[0]);
            if (route.size() < 3 || place.point != DVec2(flat(ends[0]))) continue;

            start(map);
            const ecs::Entity entity = spawn(ends[0], body, settings);
            entity.get<scene::Pathfinder>().sendTo(route.back());
            const double allowed = 1.3 * lengthOf(route) / settings.speed + 2;
            for (int frame = 0; frame * dt < allowed && !entity.read<scene::Pathfinder>().hasArrived; ++frame)
                game->step({.dt = dt});
            const Vec3 end = entity.read<scene::Transform>().position;
            EXPECT_TRUE(entity.read<scene::Pathfinder>().hasArrived)
                << "seed " << seed << ", trial " << trial << ": it got to " << end.x << ", " << end.y << ", " << end.z
                << (settings.isAirEntity ? " flying" : "");
            ++walked;
        }
    }
    EXPECT_GT(walked, 200);
}

}  // namespace
}  // namespace alcove::test
