// The map and the 3D view. The level starts as a hall from (0, 0) to (128, 128), with an alcove on its far side.

#include "fixture.hpp"
#include "map2d/map_view.hpp"
#include "view3d/world_view.hpp"

#include <alcove/assets/image.hpp>
#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/properties.hpp>
#include <alcove/scene/writing.hpp>

#include <gmock/gmock.h>

#include <QAction>
#include <QDoubleSpinBox>

namespace alcove::editor::ui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Views : public EditorTest {
protected:
    Views() {
        write("Assets/Textures/red.png", assets::encodePng({64, 64, std::vector(4096, assets::Pixel(255, 0, 0, 255))}));
        start();
    }

    [[nodiscard]] double areaAt(DVec2 point) const { return level().shape(level().sectorAt(point)).area; }
    [[nodiscard]] const map::Sector& sectorAt(DVec2 point) const {
        return level().sector(level().sectorAt(point)).plan.sector;
    }
    [[nodiscard]] Value onWall(const Edge& wall, const char* key) const {
        return valueAt(level(), wallSeenFrom(level(), wall, 0), key);
    }

    static QColor seenAt(Vec3 point) { return find<WorldView>().grabFramebuffer().pixelColor(inWorld(point).point); }
};

TEST_F(Views, EachToolDrawsItsShape) {
    const std::string before = level().text();
    hover(onMap({8, 8}));
    press("R");
    drag(onMap({9, 7}), onMap({39, 25}));
    EXPECT_EQ(areaAt({16, 16}), 32 * 16);

    press("P");
    fill(find("Sides"), "4");
    click(onMap({96, 24}));
    click(onMap({112, 24}));
    EXPECT_EQ(areaAt({96, 24}), 32 * 32 / 2);

    press("S");
    drag(onMap({24, 56}), onMap({24, 120}));
    EXPECT_EQ(areaAt({24, 112}), 32 * 16);
    EXPECT_EQ(sectorAt({24, 112}).storeys[0].floor.height - sectorAt({24, 64}).storeys[0].floor.height, 12);

    press("D");
    for (const DVec2 corner : {DVec2(80, 80), {112, 80}, {120, 120}}) click(onMap(corner));
    press("Backspace");
    for (const DVec2 corner : {DVec2(112, 112), {80, 80}}) click(onMap(corner));
    EXPECT_EQ(areaAt({104, 88}), 32 * 32 / 2);

    for (const DVec2 end : {DVec2(0, 48), {128, 48}}) click(onMap(end));
    press("Return");
    EXPECT_NE(level().sectorAt({64, 40}), level().sectorAt({64, 56}));

    press("Ctrl+Z, Ctrl+Z, Ctrl+Z, Ctrl+Z, Ctrl+Z");
    EXPECT_EQ(level().text(), before);
}

TEST_F(Views, EveryListedToolHasItsKeyButtonHintAndSettings) {
    hover(onMap({8, 8}));
    for (const ToolType& type : toolTypes()) {
        const ToolInfo& tool = type.info;
        SCOPED_TRACE(tool.name);
        press(tool.keys);
        const QAction& action = *editor().commands().named(tool.name);
        EXPECT_TRUE(action.isChecked());
        EXPECT_FALSE(action.icon().isNull());
        EXPECT_EQ(status(), find<MapView>().tool().hint().toStdString());
        for (const ToolSetting* setting : tool.settings)
            EXPECT_EQ(find<QDoubleSpinBox>(setting->name).value(), setting->initial);
        press("Escape");
        EXPECT_EQ(action.isChecked(), tool.isMode);
    }
}

TEST_F(Views, SelectAllTakesWhatTheToolSelects) {
    const auto countsAfter = [&](const QString& key) {
        press(key + ", Ctrl+A");
        const Selection& all = level().selection();
        return std::array{all.sectors.size(), all.walls.size(), all.entities.size()};
    };
    hover(onMap({8, 8}));
    EXPECT_THAT(countsAfter("1"), ElementsAre(2, 0, 2));
    EXPECT_THAT(countsAfter("2"), ElementsAre(0, 9, 0));
    EXPECT_THAT(countsAfter("3"), ElementsAre(0, 0, 2));
}

TEST_F(Views, AnEntityIsTurnedByItsHandle) {
    press("3");
    hover(onMap({32, 32}));
    press("E");
    Place handle = onMap({32, 32});
    handle.point.ry() += 32;
    drag(handle, onMap({96, 32}));
    EXPECT_NEAR(rotate(level().entity(3).rotation, {0, 0, 1}).x, 1, 1e-4);
    EXPECT_EQ(level().undoName(), "Turn");
}

TEST_F(Views, SectorsAreMadeLiftsJoinedAndFilledInAndWallsSplitAndMergedByCommand) {
    hover(onMap({8, 8}));
    press("R");
    drag(onMap({16, 16}), onMap({48, 48}));
    run("Make Lift");
    EXPECT_THAT(level().text(), HasSubstr("Lift.lua"));
    run("Make Solid");
    EXPECT_EQ(level().sectorAt({32, 32}), noId);

    level().select({.sectors = {0, 1}});
    run("Join Sectors");
    EXPECT_EQ(areaAt({64, 148}), 128 * 128 - 32 * 32 + 40 * 40);

    level().select({.walls = {Edge({0, 0}, {128, 0})}});
    run("Split Walls");
    EXPECT_THAT(level().selection().vertices, ElementsAre(Vec2(64, 0)));
    level().select({.vertices = {{64, 0}, {128, 0}}});
    hover(onMap({64, 8}));
    run("Merge Vertices");
    EXPECT_EQ(level().sectorAt({124, 4}), noId);
}

TEST_F(Views, GeometryIsDraggedSplitMergedAndDeleted) {
    const std::string before = level().text();
    press("2");
    drag(onMap({0, 0}), onMap({16, 0}), [&] {
        EXPECT_EQ(level().sectorAt({4, 4}), noId);
        press("Delete, Escape");
    });
    EXPECT_EQ(level().text(), before);

    drag(onMap({64, 0}), onMap({64, 17}));
    EXPECT_EQ(areaAt({64, 64}), 128 * 112);
    press("Ctrl+Z");
    EXPECT_EQ(level().text(), before);

    doubleClick(onMap({64, 0}));
    drag(onMap({64, 0}), onMap({64, 32}));
    EXPECT_EQ(areaAt({64, 64}), 128 * 112);
    drag(onMap({64, 32}), onMap({1, 1}));
    EXPECT_EQ(level().sector(0).plan.pieces[0].outline.size(), 4U);

    click(onMap({128, 0}));
    press("Delete");
    EXPECT_EQ(areaAt({8, 100}), 128 * 128 / 2);
}

TEST_F(Views, ADragThatWouldCrossWallsIsRefusedWithItsCause) {
    press("2");
    drag(onMap({0, 0}), onMap({144, 64}), [] { EXPECT_THAT(status(), HasSubstr("It cannot go there")); });
    EXPECT_TRUE(problemsOf(level()).empty());
}

TEST_F(Views, EntityModeIsAsTheManualSays) {
    press("3");
    hover(onMap({31, 33}));
    press("E");
    ASSERT_THAT(level().selection().entities, ElementsAre(3));
    EXPECT_EQ(level().entity(3).position, Vec3(32, 0, 32));

    click(onMap({64, 56}));
    EXPECT_THAT(level().selection().entities, ElementsAre(1));
    click(onMap({32, 32}), Qt::ControlModifier);
    click(onMap({64, 148}), Qt::ShiftModifier);
    EXPECT_THAT(level().selection().entities, ElementsAre(1, 2, 3));
    click(onMap({64, 148}), Qt::ShiftModifier);

    drag(onMap({32, 32}), onMap({48, 24}));
    EXPECT_EQ(level().entity(3).position, Vec3(48, 0, 24));
    EXPECT_EQ(level().entity(1).position, Vec3(80, 0, 48));
    click(onMap({16, 112}));
    EXPECT_TRUE(level().selection().isEmpty());

    drag(onMap({16, 8}), onMap({64, 40}));
    EXPECT_THAT(level().selection().entities, ElementsAre(3));
    click(onMap({80, 48}), {}, Qt::RightButton);
    EXPECT_THAT(level().selection().entities, ElementsAre(1));
}

TEST_F(Views, ARoomIsCopiedWithWhatIsInIt) {
    wheel(onMap({64, 64}), -4);
    drag(onMap({36, 120}), onMap({92, 176}));
    EXPECT_THAT(level().selection().sectors, ElementsAre(1));
    press("Ctrl+C");
    hover(onMap({176, 64}));
    press("Ctrl+V");
    EXPECT_EQ(areaAt({176, 64}), 40 * 40);
    EXPECT_EQ(level().sectorAt(flat(level().entity(3).position)), level().sectorAt({176, 64}));
    press("Ctrl+D");
    EXPECT_EQ(level().sectors().size(), 4U);
    press("Ctrl+X");
    EXPECT_EQ(level().entities().size(), 3U);
}

TEST_F(Views, TheWheelChangesHeightAndLightAsOneStepEach) {
    const Place floor = inWorld({64, 0, 100});
    wheel(floor, -1);
    wheel(floor, -2);
    EXPECT_EQ(sectorAt({64, 64}).storeys[0].floor.height, -6);
    wheel(inWorld({64, 36, 128}), 1);
    EXPECT_EQ(sectorAt({64, 140}).storeys[0].ceiling.height, 34);

    const int lit = seenAt({32, 20, 128}).green();
    wheel(inWorld({32, 20, 128}), -4, Qt::ControlModifier);
    EXPECT_EQ(sectorAt({64, 64}).light.y, 240 - 64);
    EXPECT_LT(seenAt({32, 20, 128}).green(), lit - 30);
    press("Ctrl+Z, Ctrl+Z, Ctrl+Z");
    EXPECT_FALSE(level().isModified());
}

TEST_F(Views, TexturesAreChosenCopiedSlidAndAligned) {
    const Edge left({0, 128}, {44, 128});
    const Edge lintel({44, 128}, {84, 128});
    hover(inWorld({32, 20, 128}));
    press("T");
    type("red\n");
    EXPECT_EQ(onWall(left, "topTexture").text, "Textures/red.png");
    EXPECT_EQ(seenAt({32, 20, 128}).green(), 0);
    EXPECT_GT(seenAt({32, 20, 128}).red(), 200);

    hover(inWorld({32, 21, 128}));
    press("C");
    hover(inWorld({64, 36, 128}));
    press("V, Left, Left");
    EXPECT_EQ(onWall(lintel, "topTextureOffset").items[0].number, 2);

    // The lintel is 40 long and hangs from 32; the wall to its right hangs from 40.
    press("L");
    EXPECT_TRUE(scene::isSame(onWall(left, "topTextureOffset"), scene::toValue(Vec2(2 + 40 - 32, 32 - 8))));
}

TEST_F(Views, TheEyeFliesAndEntitiesAreMovedAndTurnedIn3D) {
    const WorldView& world = find<WorldView>();
    hover(inWorld({64, 0, 100}));
    hold(Qt::Key_E);
    ASSERT_TRUE(waitFor([&] { return world.camera().eye.y > 13; }));
    hold(Qt::Key_E, false);
    EXPECT_EQ(level().entities().size(), 2U);

    find<WorldView>().setCamera({{64, 28, 100}, 0, -20});
    drag(inWorld({64, 10.5, 148}), inWorld({72, 10.5, 152}));
    EXPECT_EQ(level().entity(2).position, Vec3(72, 8, 152));
    wheel(inWorld({72, 10.5, 152}), 6, Qt::ControlModifier);
    EXPECT_NEAR(rotate(level().entity(2).rotation, {0, 0, 1}).x, 1, 1e-4);
}

TEST_F(Views, KnobsSetALampsRadiusAndCone) {
    const Id lamp = createEntity(level(), Vec3(64, 8, 64));
    addComponent(level(), lamp, scene::kindOf<scene::Light>());
    setValue(level(), Target::component(lamp, 1), "radius", scene::toValue(32));
    const auto setting = [&](const char* key) { return valueAt(level(), Target::component(lamp, 1), key).number; };
    press("3");
    click(onMap({64, 64}));
    drag(onMap({32, 64}), onMap({16, 64}));
    EXPECT_NEAR(setting("radius"), 48, 1);
    drag(onMap({64, 16}), onMap({112, 64}));
    EXPECT_NEAR(setting("outerConeAngle"), 180, 3);

    find<WorldView>().setCamera({{64, 30, -40}, 0, -15});
    drag(inWorld({64 - setting("radius"), 8, 64}), inWorld({44, 8, 64}));
    EXPECT_NEAR(setting("radius"), 20, 2);
    level().undo();
    EXPECT_NEAR(setting("radius"), 48, 1);
}

TEST_F(Views, APickTakesOneClickAndLeavesTheSelection) {
    Selection picked;
    click(onMap({16, 16}));
    editor().requestPick(Pick{Pick::Kind::Entity, [&](const Selection& thing) { picked = thing; }});
    EXPECT_THAT(status(), HasSubstr("Click an entity"));
    click(onMap({100, 100}));
    click(inWorld({64, 10, 148}));
    EXPECT_THAT(picked.entities, ElementsAre(2));
    EXPECT_THAT(level().selection().sectors, ElementsAre(0));
}

TEST_F(Views, AssetsAreDroppedOnSurfacesAndEntities) {
    drop("Textures/red.png", onMap({16, 16}));
    EXPECT_EQ(sectorAt({16, 16}).storeys[0].floor.slot.shown.texture, "Textures/red.png");
    drop("Scripts/Gem.lua", onMap({64, 56}));
    EXPECT_EQ(level().entity(1).plan.scripts.size(), 1U);
    drop("Sounds/hum.ogg", inWorld({64, 0, 96}));
    EXPECT_EQ(level().entity(3).plan.name, "Hum");
    EXPECT_EQ(level().entity(3).position, Vec3(64, 0, 96));
}

}  // namespace
}  // namespace alcove::editor::ui
