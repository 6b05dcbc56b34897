#include "polygons.hpp"

#include <fmt/core.h>
#include <geos_c.h>

#include <algorithm>
#include <memory>

namespace alcove::editor {
namespace {

class Geos {
public:
    Geos() : context_(GEOS_init_r()) {}
    Geos(const Geos&) = delete;
    Geos& operator=(const Geos&) = delete;
    ~Geos() {
        for (GEOSGeometry* geometry : owned_) GEOSGeom_destroy_r(context_, geometry);
        GEOS_finish_r(context_);
    }

    std::vector<Polygon> divide(std::span<const Edge> edges) {
        std::vector<GEOSGeometry*> lines;
        for (const Edge& edge : edges) {
            const std::array<double, 4> ends{edge.a.x, edge.a.y, edge.b.x, edge.b.y};
            lines.push_back(
                GEOSGeom_createLineString_r(context_, GEOSCoordSeq_copyFromBuffer_r(context_, ends.data(), 2, 0, 0)));
        }
        const GEOSGeometry* all = own(GEOSGeom_createCollection_r(context_, GEOS_MULTILINESTRING, lines.data(),
                                                                  static_cast<unsigned>(lines.size())));
        const GEOSGeometry* noded = own(GEOSUnaryUnionPrec_r(context_, all, gridStep));
        const GEOSGeometry* polygons = own(GEOSPolygonize_r(context_, &noded, 1));
        std::vector<Polygon> found;
        for (int at = 0; at < GEOSGetNumGeometries_r(context_, polygons); ++at)
            found.push_back(convert(GEOSGetGeometryN_r(context_, polygons, at)));
        return found;
    }

private:
    GEOSGeometry* own(GEOSGeometry* geometry) {
        if (!geometry) throw InputError("these lines are too tangled to be divided into sectors");
        return owned_.emplace_back(geometry);
    }

    map::Loop loopOf(const GEOSGeometry* ring) {
        const GEOSCoordSequence* points = GEOSGeom_getCoordSeq_r(context_, ring);
        unsigned count = 0;
        GEOSCoordSeq_getSize_r(context_, points, &count);
        map::Loop loop;
        for (unsigned at = 0; at + 1 < count; ++at) {
            DVec2 point{0};
            GEOSCoordSeq_getXY_r(context_, points, at, &point.x, &point.y);
            loop.push_back(snapped(point));
        }
        if (signedArea(loop) < 0) std::ranges::reverse(loop);
        std::ranges::rotate(loop, std::ranges::min_element(loop, PointOrder()));
        return loop;
    }

    Polygon convert(const GEOSGeometry* polygon) {
        Polygon result{{loopOf(GEOSGetExteriorRing_r(context_, polygon))}};
        for (int at = 0; at < GEOSGetNumInteriorRings_r(context_, polygon); ++at)
            result.piece.holes.push_back(loopOf(GEOSGetInteriorRingN_r(context_, polygon, at)));
        const GEOSGeometry* inside = own(GEOSPointOnSurface_r(context_, polygon));
        GEOSGeomGetX_r(context_, inside, &result.inside.x);
        GEOSGeomGetY_r(context_, inside, &result.inside.y);
        GEOSArea_r(context_, polygon, &result.area);
        return result;
    }

    GEOSContextHandle_t context_;
    std::vector<GEOSGeometry*> owned_;
};

}  // namespace

Vec2 snapped(DVec2 point) {
    const bool isOnMap = std::abs(point.x) <= map::coordinateLimit && std::abs(point.y) <= map::coordinateLimit;
    if (!isOnMap)
        throw InputError(fmt::format("that is outside the map, which ends {} units from 0", map::coordinateLimit));
    return glm::round(point / gridStep) * gridStep + 0.0;
}

Bounds boundsOf(std::span<const Vec2> points) {
    Bounds bounds;
    for (const Vec2 point : points) bounds.include(point);
    return bounds;
}

Bounds boundsOf(const map::Piece& piece) {
    Bounds bounds;
    eachLoop(piece, [&](const map::Loop& loop) { bounds = merged(bounds, boundsOf(loop)); });
    return bounds;
}

Bounds merged(const Bounds& a, const Bounds& b) { return {glm::min(a.min, b.min), glm::max(a.max, b.max)}; }

double signedArea(const map::Loop& loop) {
    double twice = 0;
    for (std::size_t at = 1; at + 1 < loop.size(); ++at)
        twice += cross2(DVec2(loop[at]) - DVec2(loop[0]), DVec2(loop[at + 1]) - DVec2(loop[0]));
    return twice / 2;
}

bool encloses(const map::Loop& loop, DVec2 point) {
    bool inside = false;
    for (std::size_t at = 0; at < loop.size(); ++at) {
        const DVec2 a = loop[at];
        const DVec2 b = loop[(at + 1) % loop.size()];
        if ((a.y > point.y) != (b.y > point.y)) inside ^= (cross2(b - a, point - a) > 0) == (b.y > a.y);
    }
    return inside;
}

double distanceTo(const Edge& edge, DVec2 point) {
    return glm::distance(point, closestOnSegment(point, edge.a, edge.b));
}

std::vector<Edge> edgesOf(std::span<const Vec2> points, bool closed) {
    std::vector<Edge> edges;
    for (std::size_t at = 0; at + (closed ? 0 : 1) < points.size(); ++at) {
        const Vec2 next = points[(at + 1) % points.size()];
        if (next != points[at]) edges.emplace_back(points[at], next);
    }
    return edges;
}

bool liesOn(std::span<const Edge> edges, DVec2 point) {
    return std::ranges::any_of(edges, [&](const Edge& edge) { return distanceTo(edge, point) < gridStep; });
}

std::vector<Vec2> cutsOn(Vec2 start, Vec2 end, const Vertices& corners) {
    const Bounds box = Edge(start, end).bounds().grown(gridStep);
    std::vector<Vec2> cuts;
    for (auto corner = corners.lower_bound(box.min); corner != corners.end() && corner->x <= box.max.x; ++corner) {
        const DVec2 nearest = closestOnSegment(*corner, start, end);
        if (glm::distance(nearest, DVec2(*corner)) < gridStep && nearest != DVec2(start) && nearest != DVec2(end))
            cuts.push_back(*corner);
    }
    std::ranges::stable_sort(cuts, {},
                             [&](DVec2 cut) { return glm::dot(cut - DVec2(start), DVec2(end) - DVec2(start)); });
    return cuts;
}

map::Loop cleaned(map::Loop loop) {
    for (std::size_t before = 0; before != loop.size();) {
        before = loop.size();
        while (loop.size() > 1 && loop.back() == loop.front()) loop.pop_back();  // The first point stays first.
        for (std::size_t at = 0; at < loop.size() && loop.size() >= 3; ++at) {
            const DVec2 in = DVec2(loop[at]) - DVec2(loop[(at + loop.size() - 1) % loop.size()]);
            const DVec2 out = DVec2(loop[(at + 1) % loop.size()]) - DVec2(loop[at]);
            const bool turnsBack = cross2(in, out) == 0 && glm::dot(in, out) < 0;
            if (in == DVec2(0) || turnsBack) loop.erase(loop.begin() + static_cast<std::ptrdiff_t>(at--));
        }
    }
    if (loop.size() < 3) loop.clear();
    return loop;
}

std::vector<Polygon> polygonize(std::span<const Edge> edges) { return Geos().divide(edges); }

}  // namespace alcove::editor
