// Transforming, curves, slopes and gradients.

#include "fixture.hpp"

#include <alcove/editor/arranging.hpp>
#include <alcove/editor/height_edits.hpp>
#include <alcove/editor/preview.hpp>
#include <alcove/editor/texturing.hpp>

#include <gmock/gmock.h>

namespace alcove::editor {
namespace {

using map::Face;
using testing::ElementsAre;

class Arranging : public Editing {
protected:
    void setFloor(Id sector, const char* key, const Value& value) {
        setValue(level, Target::storey(sector, 0), key, value);
    }
    [[nodiscard]] double heightAt(DVec2 point, Face face = Face::Floor) const {
        return planeOf(level, level.sectorAt(point), 0, face).heightAt(point);
    }
    /// Where on its picture a point of the floor is.
    [[nodiscard]] Vec2 floorPictureAt(Vec2 point) const {
        return glm::fract(level.sector(level.sectorAt(point)).plan.sector.storeys[0].floor.slot.coordinates(point));
    }
    /// The same for the two ends of a solid wall, from left to right.
    [[nodiscard]] Vec2 wallPictureOn(const Edge& edge) const {
        const WallShape wall = level.wall(edge).value();
        const map::TextureSlot& slot = level.wallEntry(wall.entry).plan->wall.front.top.slot;
        return glm::fract(Vec2(slot.coordinates({wall.before, 0}).x,
                               slot.coordinates({wall.before + glm::distance(edge.a, edge.b), 0}).x));
    }

    void expectRefusal(const std::string& reason, const Document::Action& action) {
        const std::string before = level.text();
        EXPECT_THAT(action, testing::ThrowsMessage<InputError>(testing::HasSubstr(reason)));
        EXPECT_EQ(level.text(), before);
    }
};

TEST_F(Arranging, ARoomTurnsWithItsSlopeItsPillarAndItsEntities) {
    const Id hall = room(0, 0, 128, 64);
    makeSolid(level, {room(8, 8, 16, 16)});
    setFloor(hall, "floorSlope", toValue(Vec2(0.125F, 0)));
    const Id guard = createEntity(level, DVec2(96, 32));
    const Id outsider = createEntity(level, DVec2(300, 0));
    transformThings(level, {.sectors = {hall}}, Transformation::rotation({0, 0}, 90));
    EXPECT_EQ(level.shape(hall).bounds.min, DVec2(-64, 0));
    EXPECT_EQ(level.sectorAt({-12, 12}), noId);
    EXPECT_EQ(heightAt({-32, 96}), 12);
    EXPECT_EQ(level.entity(guard).position, Vec3(-32, 12, 96));
    EXPECT_NEAR(rotate(level.entity(guard).rotation, {0, 0, 1}).x, -1, 1e-5);
    EXPECT_EQ(level.entity(outsider).position, Vec3(300, 0, 0));
    played();
}

TEST_F(Arranging, AFlipKeepsEachSideOfAWallAndMirrorsTheFloor) {
    const Id left = room(0, 0, 40, 64);
    const Id right = room(40, 0, 100, 64);
    setFloor(left, "floorTexture", toValue("floor.png"));
    const Edge between({40, 0}, {40, 64});
    setValue(level, wallSeenFrom(level, between, left), "topTexture", toValue("left.png"));
    setValue(level, wallSeenFrom(level, between, right), "topTexture", toValue("right.png"));
    for (const Edge& wall : {Edge({0, 0}, {40, 0}), Edge({40, 0}, {100, 0})})
        setValue(level, Target::wall(wall), "topTexture", toValue("brick.png"));
    setValue(level, Target::wall({{40, 0}, {100, 0}}), "topTextureOffset", toValue(Vec2(8, 0)));
    const Id parent = createEntity(level, DVec2(8, 8));
    const Id child = createEntity(level, DVec2(20, 16));
    setParent(level, child, parent);
    const Vec2 picture = floorPictureAt({10, 20});

    transformThings(level, {.sectors = {left, right}}, Transformation::scaling({40, 0}, {-1, 1}));
    EXPECT_EQ(level.sectorAt({70, 20}), left);
    EXPECT_EQ(floorPictureAt({70, 20}), picture);
    EXPECT_EQ(valueAt(level, wallSeenFrom(level, between, left), "topTexture").text, "left.png");
    EXPECT_EQ(valueAt(level, wallSeenFrom(level, between, right), "topTexture").text, "right.png");
    EXPECT_EQ(wallPictureOn({{-20, 0}, {40, 0}}).y, wallPictureOn({{40, 0}, {80, 0}}).x);
    EXPECT_EQ(level.entity(child).position, Vec3(60, 0, 16));
    played();
}

TEST_F(Arranging, ScalingKeepsTheHeightsOfCornersAndIsRefusedIfWallsWouldCross) {
    const Id ramp = room(0, 0, 64, 64);
    room(160, 16, 256, 48);
    setFloor(ramp, "floorSlope", toValue(Vec2(0.25F, 0)));
    transformThings(level, {.sectors = {ramp}}, Transformation::scaling({0, 0}, {2, 1}));
    EXPECT_EQ(heightAt({120, 8}), 15);
    expectRefusal("walls cross", [&] {
        transformThings(level, {.sectors = {ramp}}, Transformation::scaling({0, 0}, {1.5, 1}));
    });
    expectRefusal("flat", [&] {
        transformThings(level, {.sectors = {ramp}}, Transformation::scaling({0, 0}, {0, 1}));
    });
}

TEST_F(Arranging, AFloorsPictureGoesWithAPastedOrMovedSector) {
    const Id pad = room(0, 0, 40, 40);
    setFloor(pad, "floorTexture", toValue("pad.png"));
    setFloor(pad, "floorTextureScale", toValue(Vec2(0.5F, 2)));
    const Vec2 picture = floorPictureAt({5, 7});
    paste(level, copyText(level, {.sectors = {pad}}), DVec2(124, 44));
    EXPECT_EQ(floorPictureAt({109, 31}), picture);
    moveThings(level, {.sectors = {pad}}, {-8, 24});
    EXPECT_EQ(floorPictureAt({-3, 31}), picture);
}

TEST_F(Arranging, ThingsAreAlignedAndDistributed) {
    const Id first = room(0, 0, 32, 32);
    const Id porch = room(32, 8, 48, 24);
    const Id second = room(64, 40, 80, 56);
    const Id third = room(160, 16, 192, 80);
    const Id inside = createEntity(level, DVec2(72, 48));
    const Selection rooms{.sectors = {first, porch, second, third}};
    alignThings(level, rooms, 1, 0);
    distributeThings(level, rooms, 0);
    EXPECT_EQ(level.shape(porch).bounds.min, DVec2(32, 8));
    EXPECT_EQ(level.shape(second).bounds.min, DVec2(96, 0));
    EXPECT_EQ(level.shape(third).bounds.min, DVec2(160, 0));
    EXPECT_EQ(level.entity(inside).position, Vec3(104, 0, 8));
    expectRefusal("select 2 or more", [&] { alignThings(level, {.sectors = {first, porch}}, 0, 1); });
}

TEST_F(Arranging, AWallBecomesAnArcOverWhichItsPictureRunsOn) {
    const Id hall = room(0, 0, 64, 64);
    setValue(level, Target::wall({{0, 0}, {64, 0}}), "topTexture", toValue("brick.png"));
    expectRefusal("break the map", [&] { curveWall(level, {{0, 0}, {64, 0}}, {32, 60}, 8); });
    curveWall(level, {{0, 0}, {64, 0}}, {32, -32}, 8);
    const std::vector<Edge> walls(level.selection().walls.begin(), level.selection().walls.end());
    ASSERT_EQ(walls.size(), 8U);
    for (std::size_t at = 1; at < walls.size(); ++at) {
        EXPECT_NEAR(glm::distance(walls[at].a, Vec2(32, 0)), 32, 0.01);
        EXPECT_NEAR(wallPictureOn(walls[at - 1]).y, wallPictureOn(walls[at]).x, 0.001);
    }
    EXPECT_EQ(level.sectorAt({32, -30}), hall);
    played();
}

TEST_F(Arranging, StairsTurnRoundACentre) {
    room(-64, -64, 128, 128);
    const std::vector<Id> steps = drawStairs(level, {{0, 0}, {64, 0}, 24, 6, 3, 180});
    ASSERT_EQ(steps.size(), 6U);
    for (const Id step : steps) EXPECT_NEAR(areaOf(step), (44 * 44 - 20 * 20) / 4.0, 0.2);
    EXPECT_EQ(heightAt({1, -4}), 3);
    EXPECT_EQ(heightAt({36, -32}), 12);
    EXPECT_EQ(heightAt({63, -4}), 18);
    expectRefusal("too tight", [&] { drawStairs(level, {{0, 64}, {16, 64}, 24, 6, 3, 180}); });
    played();
}

TEST_F(Arranging, AnArchCutsOneSectorAndItsCeilingHasNoSteps) {
    const Id hall = room(0, 0, 128, 64);
    room(32, 64, 96, 72);
    room(0, 72, 128, 128);
    EXPECT_EQ(drawArch(level, {{32, 68}, {96, 68}, 6, 16}).size(), 6U);
    EXPECT_EQ(areaOf(hall), 128 * 64);
    EXPECT_NEAR(heightAt({32.001, 68}, Face::Ceiling), 24, 0.01);
    EXPECT_NEAR(heightAt({63.999, 68}, Face::Ceiling), 40, 0.01);
    for (int eighths = 32 * 8 + 1; eighths < 96 * 8; ++eighths) {
        const double x = eighths / 8.0;
        EXPECT_NEAR(heightAt({x - 0.001, 68}, Face::Ceiling), heightAt({x + 0.001, 68}, Face::Ceiling), 0.01);
    }
    expectRefusal("above its ceiling", [&] { drawArch(level, {{0, 32}, {128, 32}, 2, 50}); });
    makeSolid(level, {room(56, 24, 72, 40)});
    EXPECT_EQ(drawArch(level, {{0, 32}, {128, 32}, 2, 10}).size(), 2U);
    EXPECT_NEAR(heightAt({96, 8}, Face::Ceiling), 35, 0.01);
    played();
}

TEST_F(Arranging, TheWallsUnderAGableKeepTheirPicturesLevel) {
    const Id hall = room(0, 0, 64, 64);
    splitWall(level, {{0, 0}, {64, 0}}, {16, 0});
    setTexture(level, wallsAround(level, {hall}), "brick.png");
    drawArch(level, {{0, 32}, {64, 32}, 2, 10});
    const scene::Level game = played();
    std::vector<map::WallPiece> pieces;
    for (map::WallIndex wall = 0; wall < game.map.wallCount(); ++wall)
        map::appendWallPieces(game.map, wall, false, pieces);
    EXPECT_EQ(pieces.size(), 7U);
    for (const map::WallPiece& piece : pieces)
        EXPECT_EQ(glm::fract(piece.slot->coordinates({0, piece.anchorHeight - 40}).y), 0);
}

TEST_F(Arranging, ARampJoinsTheLowestNeighbourToTheHighest) {
    room(0, 0, 128, 128);
    const Id platform = room(96, 32, 128, 96);
    const Id ramp = room(32, 48, 96, 80);
    expectRefusal("same height", [&] { slopeBetweenNeighbors(level, {ramp}, 0, Face::Floor); });
    setFloor(platform, "floorHeight", toValue(16));
    const Id walker = createEntity(level, DVec2(64, 64));
    slopeBetweenNeighbors(level, {ramp}, 0, Face::Floor);
    EXPECT_EQ(heightAt({36, 50}), 1);
    EXPECT_EQ(heightAt({92, 78}), 15);
    EXPECT_EQ(level.entity(walker).position.y, 8);
    expectRefusal("above its ceiling", [&] { tiltSurface(level, ramp, 0, Face::Floor, {{96, 48}, {96, 80}}, 30); });
    removeSlopes(level, {ramp}, 0, Face::Floor);
    EXPECT_EQ(heightAt({36, 50}), 8);
}

TEST_F(Arranging, HeightsGoToANeighboursAndInGradients) {
    const std::vector<Id> row{room(0, 0, 8, 8), room(24, 0, 64, 8), room(8, 0, 24, 8), room(24, 8, 64, 16)};
    const auto heights = [&] {
        return std::array{heightAt({4, 4}), heightAt({16, 4}), heightAt({32, 4}), heightAt({32, 12})};
    };
    setFloor(row[3], "floorHeight", toValue(12));
    setValue(level, Target::sector(row[0]), "light", toValue(Vec3(0, 255, 105)));
    gradeHeights(level, {row.begin(), row.end()}, 0, Face::Floor);
    gradeLight(level, {row.begin(), row.end()});
    EXPECT_THAT(heights(), ElementsAre(0, 4, 8, 12));
    EXPECT_EQ(level.sector(row[2]).plan.sector.light, Vec3(85, 255, 155));
    matchNeighbor(level, {row[2]}, 0, Face::Floor, true);
    matchNeighbor(level, {row[3]}, 0, Face::Floor, false);
    EXPECT_THAT(heights(), ElementsAre(0, 8, 8, 8));
    expectRefusal("no neighbour has a higher floor", [&] { matchNeighbor(level, {row[2]}, 0, Face::Floor, true); });
    expectRefusal("three or more", [&] { gradeLight(level, {row[0], row[1]}); });
}

TEST_F(Arranging, ThePreviewLoadsTheLevelAgainOnlyWhenItMust) {
    const Id left = room(0, 0, 64, 64);
    room(64, 0, 128, 64);
    createEntity(level, DVec2(56, 32));
    Preview preview(level);
    const std::uint32_t loaded = preview.gameToDraw().stage.serial();
    moveThings(level, {.vertices = {{0, 0}}}, {-40, 8});
    setValue(level, Target::sector(left), "light", toValue(Vec3(100)));
    const game::Stage& stage = preview.gameToDraw().stage;
    EXPECT_EQ(stage.serial(), loaded);
    EXPECT_EQ(stage.map.sector(stage.map.sectorAt({-20, 12})).light, Vec3(100));
    EXPECT_EQ(level.level()->map.sectorAt({4, 0.1}), map::noSector);

    moveThings(level, {.walls = {{{64, 0}, {64, 64}}}}, {-16, 0});
    EXPECT_EQ(preview.gameToDraw().stage.occupants(1).size(), 1U);
    EXPECT_EQ(stage.serial(), loaded);
    EXPECT_EQ(preview.game().stage.map.sharedGeometry(), level.level()->map.sharedGeometry());
    room(0, 128, 8, 136);
    EXPECT_EQ(preview.gameToDraw().stage.map.sectors().size(), 3U);
}

}  // namespace
}  // namespace alcove::editor
