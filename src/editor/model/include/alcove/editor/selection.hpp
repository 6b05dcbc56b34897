#pragma once

#include <alcove/map/sector.hpp>

#include <set>

namespace alcove::editor {

/// Of a sector, an entity or an entry of `walls`, as in the file.
using Id = std::uint32_t;
inline constexpr Id noId = ~Id{0};

/// The nearest point that a map can hold. Throws `InputError` beyond the map's edge.
Vec2 snapped(DVec2 point);

struct PointOrder {
    bool operator()(Vec2 a, Vec2 b) const { return a.x != b.x ? a.x < b.x : a.y < b.y; }
};

/// A vertex is named by where it is.
using Vertices = std::set<Vec2, PointOrder>;

/// A wall is named by its ends, in either order, since most walls have no id of their own.
struct Edge {
    Vec2 a{0};
    Vec2 b{0};

    Edge() = default;
    Edge(Vec2 start, Vec2 end) : a(start), b(end) {
        if (PointOrder()(b, a)) std::swap(a, b);
    }

    bool operator==(const Edge&) const = default;
    bool operator<(const Edge& other) const {
        return a != other.a ? PointOrder()(a, other.a) : PointOrder()(b, other.b);
    }
    [[nodiscard]] DVec2 middle() const { return (DVec2(a) + DVec2(b)) / 2.0; }
    [[nodiscard]] Bounds bounds() const { return {glm::min(a, b), glm::max(a, b)}; }
};

struct Selection {
    std::set<Id> sectors;
    std::set<Edge> walls;
    Vertices vertices;
    std::set<Id> entities;
    /// Which surface of the sectors was picked in the 3D view.
    std::size_t storey = 0;
    std::optional<map::Face> face;

    bool operator==(const Selection&) const = default;
    [[nodiscard]] bool isEmpty() const {
        return sectors.empty() && walls.empty() && vertices.empty() && entities.empty();
    }
};

}  // namespace alcove::editor
