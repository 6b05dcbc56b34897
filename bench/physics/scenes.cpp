#include "scenes.hpp"

#include <alcove/core/random.hpp>

#include <cmath>

namespace alcove::bench {
namespace {

constexpr float roomPitch = 136;
constexpr float roomWidth = 128;
constexpr float doorFrom = 48;
constexpr float doorTo = 80;
constexpr float roomHeight = 64;
constexpr std::size_t bodiesPerRoom = 10;
constexpr std::size_t stackHeight = 20;

/// The wall on a room's far side along an axis.
void addPartition(Scene& scene, Vec2 corner, int axis, bool hasDoor) {
    const auto at = [&](float across, float along) {
        return corner + (axis == 0 ? Vec2(across, along) : Vec2(along, across));
    };
    scene.blocks.push_back({at(roomWidth, 0), at(roomPitch, hasDoor ? doorFrom : roomPitch)});
    if (!hasDoor) return;
    scene.sectors.push_back({at(roomWidth, doorFrom), at(roomPitch, doorTo)});
    scene.blocks.push_back({at(roomWidth, doorTo), at(roomPitch, roomPitch)});
}

/// `seatOf` gives places on a lattice that leaves a unit between neighbours.
template <class SeatOf>
Scene hall(std::size_t bodies, Scene::Urge urge, SeatOf seatOf) {
    constexpr float reach = 5000;
    Scene scene{urge, reach, {{DVec2(-reach), DVec2(reach)}}};
    for (std::size_t body = 0; body < bodies; ++body)
        scene.members.push_back({Scene::Shape::Capsule, seatOf(body) * Vec3(bodyWidth + 1, bodyHeight, bodyWidth + 1)});
    return scene;
}

}  // namespace

Scene Scene::spread(std::size_t bodies, Urge urge) {
    const std::size_t rooms = bodies / bodiesPerRoom;
    auto columns = static_cast<std::size_t>(std::sqrt(static_cast<double>(rooms)));
    while (rooms % columns != 0) --columns;
    const std::size_t rows = rooms / columns;
    Scene scene{urge, roomHeight};
    Random random;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const Vec2 corner = Vec2(column, row) * roomPitch;
            scene.sectors.push_back({corner, corner + roomWidth});
            addPartition(scene, corner, 0, column + 1 < columns);
            addPartition(scene, corner, 1, row + 1 < rows);
            for (std::size_t seat = 0; seat < bodiesPerRoom; ++seat) {
                const DVec2 jitter{random.unit(), random.unit()};
                const Vec2 place = corner + 8.0F + Vec2(seat % 4, seat / 4) * Vec2(30, 40) + Vec2(jitter) * 16.0F;
                scene.members.push_back({static_cast<Shape>(scene.members.size() % 3), raised(place, 0.0F)});
            }
        }
    }
    const DVec2 size = Vec2(columns, rows) * roomPitch;
    scene.blocks.push_back({{roomWidth - roomPitch, 0}, {0, size.y}});
    scene.blocks.push_back({{0, roomWidth - roomPitch}, {size.x, 0}});
    return scene;
}

Scene Scene::jam(std::size_t bodies, Urge urge) {
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(bodies))));
    return hall(bodies, urge, [&](std::size_t body) {
        return raised(Vec2(body % side, body / side) - Vec2(side, side) / 2.0F, 0.0F);
    });
}

Scene Scene::stacks(std::size_t bodies) {
    return hall(bodies, Urge::None, [](std::size_t body) { return Vec3(body / stackHeight, body % stackHeight, 0); });
}

Scene Scene::heap(std::size_t bodies) {
    return hall(bodies, Urge::None, [](std::size_t) { return Vec3(0); });
}

}  // namespace alcove::bench
