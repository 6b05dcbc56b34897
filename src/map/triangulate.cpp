#include "derive.hpp"

#include <GL/glu.h>

#include <deque>
#include <map>
#include <memory>

namespace alcove::map {
namespace {

struct Output {
    std::deque<DVec3> vertices;  ///< A deque, because the tessellator keeps pointers into it.
    std::vector<Vec2> corners;
};

void onVertex(void* vertex, void* output) {
    static_cast<Output*>(output)->corners.emplace_back(*static_cast<DVec3*>(vertex));
}

void onCombine(const GLdouble* at, void**, GLfloat*, void** made, void* output) {
    *made = &static_cast<Output*>(output)->vertices.emplace_back(at[0], at[1], 0);
}

/// Listening for edge flags makes the tessellator give plain triangles, not fans and strips.
void onEdgeFlag(GLboolean) {}

template <class F>
void listen(GLUtesselator* tessellator, GLenum event, F* callback) {
    gluTessCallback(tessellator, event, reinterpret_cast<_GLUfuncptr>(callback));
}

}  // namespace

std::vector<Triangle> triangulate(std::span<const std::array<Vec2, 2>> edges) {
    const std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> owner(gluNewTess(), &gluDeleteTess);
    GLUtesselator* tessellator = owner.get();
    listen(tessellator, GLU_TESS_VERTEX_DATA, &onVertex);
    listen(tessellator, GLU_TESS_COMBINE_DATA, &onCombine);
    listen(tessellator, GLU_TESS_EDGE_FLAG, &onEdgeFlag);
    gluTessNormal(tessellator, 0, 0, 1);

    std::multimap<std::pair<float, float>, Vec2> endByStart;
    for (const auto& [start, end] : edges) endByStart.emplace(std::pair(start.x, start.y), end);

    // Under the even-odd rule it does not matter which way a chain goes on where several edges meet.
    Output output;
    gluTessBeginPolygon(tessellator, &output);
    while (!endByStart.empty()) {
        gluTessBeginContour(tessellator);
        for (auto edge = endByStart.begin(); edge != endByStart.end();) {
            DVec3& vertex = output.vertices.emplace_back(edge->first.first, edge->first.second, 0);
            gluTessVertex(tessellator, &vertex.x, &vertex);
            const Vec2 end = edge->second;
            endByStart.erase(edge);
            edge = endByStart.find({end.x, end.y});
        }
        gluTessEndContour(tessellator);
    }
    gluTessEndPolygon(tessellator);

    std::vector<Triangle> triangles;
    for (std::size_t at = 0; at + 2 < output.corners.size(); at += 3) {
        triangles.push_back({output.corners[at], output.corners[at + 1], output.corners[at + 2]});
    }
    return triangles;
}

}  // namespace alcove::map
