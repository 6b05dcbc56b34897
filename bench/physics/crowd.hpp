#pragma once

// The benchmark's scene: rows of rooms joined by doorways, with ten bodies in each.

#include <alcove/core/random.hpp>
#include <alcove/map/plan.hpp>
#include <alcove/scene/bodies.hpp>

#include <cmath>

namespace alcove::bench {

inline constexpr float roomPitch = 136;
inline constexpr float roomWidth = 128;
inline constexpr float doorFrom = 48;
inline constexpr float doorTo = 80;
inline constexpr float roomHeight = 64;
inline constexpr float bodyWidth = 8;
inline constexpr float bodyHeight = 16;
inline constexpr float bodySpeed = 50;
inline constexpr std::size_t bodiesPerRoom = 10;
/// Each body turns this often, and a thirtieth of them do in each frame.
inline constexpr std::size_t framesPerTurn = 30;

struct Crowd {
    struct Member {
        scene::ColliderType shape;
        Vec2 place;
    };

    map::Plan plan;
    std::vector<Bounds> blocks;  ///< The solid parts between the rooms, for an engine that has no sectors.
    std::vector<Member> members;

    explicit Crowd(std::size_t bodies) {
        const std::size_t rooms = bodies / bodiesPerRoom;
        auto columns = static_cast<std::size_t>(std::sqrt(static_cast<double>(rooms)));
        while (rooms % columns != 0) --columns;
        const std::size_t rows = rooms / columns;
        Random random;
        for (std::size_t row = 0; row < rows; ++row) {
            for (std::size_t column = 0; column < columns; ++column) {
                const Vec2 corner = Vec2(column, row) * roomPitch;
                addSector(corner, corner + roomWidth);
                addPartition(corner, 0, column + 1 < columns);
                addPartition(corner, 1, row + 1 < rows);
                for (std::size_t seat = 0; seat < bodiesPerRoom; ++seat) {
                    const DVec2 jitter{random.unit(), random.unit()};
                    members.push_back({static_cast<scene::ColliderType>(members.size() % 3),
                                       corner + 8.0F + Vec2(seat % 4, seat / 4) * Vec2(30, 40) + Vec2(jitter) * 16.0F});
                }
            }
        }
        const DVec2 size = Vec2(columns, rows) * roomPitch;
        blocks.push_back({{roomWidth - roomPitch, 0}, {0, size.y}});
        blocks.push_back({{0, roomWidth - roomPitch}, {size.x, 0}});
    }

    /// `godot/crowd.gd` has the same formula.
    static Vec2 velocityOf(std::size_t body, std::size_t frame) {
        const double angle = static_cast<double>(body) * 2.4 + static_cast<double>(frame) * 0.03;
        return Vec2(std::cos(angle), std::sin(angle)) * bodySpeed;
    }

private:
    void addSector(Vec2 min, Vec2 max) {
        map::SectorPlan& planned = plan.sectors.emplace_back();
        planned.sector.id = static_cast<std::uint32_t>(plan.sectors.size());
        planned.sector.storeys.front().ceiling.height = roomHeight;
        planned.pieces = {{{min, {max.x, min.y}, max, {min.x, max.y}}}};
    }

    /// The wall on a room's far side along an axis.
    void addPartition(Vec2 corner, int axis, bool hasDoor) {
        const auto at = [&](float across, float along) {
            return corner + (axis == 0 ? Vec2(across, along) : Vec2(along, across));
        };
        blocks.push_back({at(roomWidth, 0), at(roomPitch, hasDoor ? doorFrom : roomPitch)});
        if (!hasDoor) return;
        addSector(at(roomWidth, doorFrom), at(roomPitch, doorTo));
        blocks.push_back({at(roomWidth, doorTo), at(roomPitch, roomPitch)});
    }
};

}  // namespace alcove::bench
