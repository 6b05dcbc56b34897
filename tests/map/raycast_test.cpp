#include "plans.hpp"

#include <alcove/map/patcher.hpp>
#include <alcove/map/raycast.hpp>

namespace alcove::map {
namespace {

/// As a ray from above finds it.
double floorSeenAt(const Map& map, double x) {
    constexpr double eye = 30;
    const std::optional<RayHit> hit = raycast(map, {{x, eye, 5}, {0, -1, 0}, 100});
    return hit ? eye - hit->distance : infinity;
}

TEST(Rays, SeeEachKindOfChangeToAFloor) {
    Map map = soundMap(planOf({{box(0, 0, 10, 10)}}));
    const Map first = map;
    map.editStorey(0, 0, [](Storey& storey) { storey.floor.height = 2; });
    EXPECT_EQ(floorSeenAt(map, 4), 2);
    EXPECT_EQ(floorSeenAt(first, 4), 0);

    map.editStorey(0, 0, [](Storey& storey) { storey.floor.slope = {0.5F, 0}; });
    EXPECT_EQ(floorSeenAt(map, 4), 4);
    map.editStorey(0, 0, [](Storey& storey) { storey.floor.slope = Vec2(0); });
    map.poseStorey(0, 0, 7, 40);
    EXPECT_EQ(floorSeenAt(map, 4), 7);

    Sector settings = map.sector(0);
    settings.storeys.front().floor.height = -3;
    Patcher(map).replaceSettings(0, settings);
    EXPECT_EQ(floorSeenAt(map, 4), -3);
}

TEST(Rays, SeeNothingOfAMoveThatWasTriedAndBlocked) {
    Map map = soundMap(planOf({{box(0, 0, 10, 10)}}));
    const auto squeezes = [&](std::span<const SectorIndex>) {
        return std::vector<double>{map.sector(0).storeys.front().floor.height};
    };
    map.startMove(0, 0, Face::Floor, {Move::Goal::Height, 20, 10, 0, SectorCollision::DontMove});
    map.advance(1, squeezes);
    EXPECT_EQ(floorSeenAt(map, 4), 0);
}

}  // namespace
}  // namespace alcove::map
