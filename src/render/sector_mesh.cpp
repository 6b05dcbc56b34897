#include "sector_mesh.hpp"

#include <alcove/map/wall_pieces.hpp>

namespace alcove::render {
namespace {

void addFlat(Triangles& triangles, const map::Map& map, map::SectorIndex index, const map::Surface& surface,
             map::Face face, Resources& resources) {
    const Texture& texture = resources.picture(surface.slot.shown.texture);
    const Vec4 color = surface.color * lightIn(map, index);
    for (map::Triangle corners : map.geometry().region(index).triangles) {
        // Anticlockwise on the map's plot is anticlockwise as seen from below.
        const bool facesDown = cross2(corners[1] - corners[0], corners[2] - corners[0]) > 0;
        if (facesDown != (face == map::Face::Ceiling)) std::swap(corners[1], corners[2]);
        for (const Vec2 point : corners) {
            const auto height = static_cast<float>(map.sector(index).heightAt(surface, point));
            triangles.add(texture, std::array{Vertex{raised(point, height), surface.slot.coordinates(point), color}});
        }
    }
}

void addPiece(Triangles& triangles, const map::WallPiece& piece, Vec4 color, Resources& resources) {
    const Vec2 rightward = normalized(piece.ends[1] - piece.ends[0]);
    const auto corner = [&](std::size_t side, bool isTop) {
        const float y = isTop ? piece.top[side] : piece.bottom[side];
        const Vec4 toEdges(piece.along[side], piece.wallLength - piece.along[side], y - piece.bottom[side],
                           piece.top[side] - y);
        return Vertex{raised(piece.ends[side], y), piece.slot->coordinates({piece.along[side], piece.anchorHeight - y}),
                      color, raised(side == 0 ? -rightward : rightward, isTop ? 1.0F : -1.0F),
                      piece.isMiddle ? Vec4(Vertex::farFromEdges) : toEdges};
    };
    triangles.addQuad(resources.picture(piece.slot->shown.texture),
                      {corner(0, false), corner(1, false), corner(1, true), corner(0, true)});
}

}  // namespace

Vec4 lightIn(const map::Map& map, map::SectorIndex sector, float added) {
    return sector == map::noSector ? Vec4(1) : Vec4(glm::max(map.sector(sector).light + added, 0.0F) / 255.0F, 1);
}

SectorTriangles buildSector(const game::Stage& stage, map::SectorIndex index, Resources& resources) {
    const map::Map& map = stage.map;
    SectorTriangles built;
    for (const map::Storey& storey : map.sector(index).storeys) {
        for (const map::Face face : {map::Face::Floor, map::Face::Ceiling}) {
            addFlat(storey[face].color.a == 0 ? built.sky : built.solid, map, index, storey[face], face, resources);
        }
    }
    for (const map::WallIndex wall : map.geometry().region(index).walls) {
        const map::WallLine& line = map.geometry().line(wall);
        std::vector<map::WallPiece> pieces;
        if (line.front == index) map::appendWallPieces(map, wall, false, pieces);
        if (line.back == index) map::appendWallPieces(map, wall, true, pieces);
        const Vec2 along = line.direction();
        const Vec4 light =
            lightIn(map, index, stage.settings.world.wallContrast * (along.y * along.y - along.x * along.x));
        for (const map::WallPiece& piece : pieces)
            addPiece(built.solid, piece, map.wall(wall).color * light, resources);
    }
    built.solid.groupByTexture();
    return built;
}

}  // namespace alcove::render
