// The manual's games, by mouse and keys alone.

#include "inspecting.hpp"

#include <alcove/editor/ui/application.hpp>
#include <alcove/editor/ui/play.hpp>
#include <alcove/game/game.hpp>
#include <alcove/scene/identity.hpp>
#include <alcove/scene/transform.hpp>
#include <alcove/tools/project_tools.hpp>

#include <QLabel>

namespace alcove::editor::ui {
namespace {

class WalkThrough : public Inspecting {
protected:
    static void texture(DVec2 sector, const QString& floor, const QString& walls) {
        click(onMap(sector));
        press("T");
        type(floor + "\n");
        press("Shift+T");
        type(walls + "\n");
    }

    static void placePart(DVec2 point, const QString& name) {
        hover(onMap(point));
        press("Ctrl+Shift+A");
        type(name + "\n");
    }

    void saveAs(const QString& name) {
        whenAsked([=] { type(name + "\n"); });
        press("Ctrl+S");
    }

    [[nodiscard]] const game::Game& running() const { return *editor().play().game(); }
    [[nodiscard]] ecs::Entity live(const char* name) const {
        return const_cast<ecs::World&>(running().stage.world)
            .entity(running().stage.named(name).entries().front().entity);
    }
    [[nodiscard]] Vec3 placeOfPlayer() const { return live("Player").read<scene::Transform>().position; }
    [[nodiscard]] bool shows(std::string_view message) const {
        return std::ranges::any_of(running().messages, [&](const auto& each) { return each.text == message; });
    }

    void letFramesPass(int count) const {
        const std::int64_t then = running().clock.frameCount + count;
        EXPECT_TRUE(waitFor([&] { return running().clock.frameCount >= then; }));
    }
    void tap(Qt::Key key) const {
        for (const bool isDown : {true, false}) {
            hold(key, isDown);
            letFramesPass(2);
        }
    }
    void use() const { tap(Qt::Key_E); }
    [[nodiscard]] static bool walkUntil(Qt::Key key, const std::function<bool()>& condition) {
        hold(key);
        const bool hasArrived = waitFor(condition);
        hold(key, false);
        return hasArrived;
    }
};

/// The steps of docs/start/first-game.md.
TEST_F(WalkThrough, TheFirstGameIsBuiltSavedAndWon) {
    showStartPage();
    type("Vault");
    fill(find("projectFolder"), scratch.path().c_str());
    adopt();

    press("Ctrl+N, R");
    drag(onMap({16, 0}), onMap({112, 72}));
    drag(onMap({16, 80}), onMap({112, 144}));
    drag(onMap({48, 72}), onMap({80, 80}));
    press("1");
    texture({32, 32}, "flagstone", "ashlar");
    texture({32, 112}, "tiles", "brick");
    hover(onMap({64, 16}));
    press("Shift+E, 1");

    texture({56, 76}, "flagstone", "metal");
    click(button("Make Door"));
    placePart({96, 56}, "key");
    click(onMap({56, 76}));
    enter("Door.lua/key", "key");

    press("3");
    drop("Sprites/coin1.png", onMap({64, 120}));
    add("Add Component", "collider");
    tick("Collider/isTrigger");
    add("Add Rule", "enters");
    addStep("Rule 1/do", "SetMessage");
    enter("Rule 1/Step 1/Text", "You win!");
    addStep("Rule 1/do", "self.Destroy");

    saveAs("Vault");
    click(button("Start the Game in It"));
    const std::string saved = scratch.read("Vault/Assets/Levels/Vault.level.json");
    EXPECT_TRUE(tools::checkProject(scratch.path("Vault")).empty());

    press("F5");
    ASSERT_NE(editor().play().game(), nullptr);
    ASSERT_TRUE(walkUntil(Qt::Key_W, [&] { return placeOfPlayer().z > 52; }));
    use();
    EXPECT_TRUE(shows("It is locked."));
    ASSERT_TRUE(walkUntil(Qt::Key_A, [&] { return shows("You found a key."); }));
    ASSERT_TRUE(walkUntil(Qt::Key_D, [&] { return placeOfPlayer().x < 72; }));
    use();
    ASSERT_TRUE(walkUntil(Qt::Key_W, [&] { return shows("You win!"); }));
    EXPECT_EQ(running().stage.named("Coin1").size(), 0U);

    press("F5");
    EXPECT_FALSE(level().isModified());
    EXPECT_EQ(level().text(), saved);
}

TEST_F(WalkThrough, AGameIsMadeOfPartsAndRulesWithoutAnyLua) {
    start();
    press("Ctrl+N, R");
    drag(onMap({16, -16}), onMap({112, 40}));
    press("1");
    texture({32, 8}, "flagstone", "ashlar");
    press("R");
    drag(onMap({32, 40}), onMap({96, 48}));
    drag(onMap({16, 48}), onMap({112, 80}));
    drag(onMap({32, 80}), onMap({96, 104}));
    drag(onMap({32, 104}), onMap({96, 128}));
    enter("Ceiling/ceilingHeight", "64");
    enter("Floor/floorHeight", "24");
    add("Add Part", "checkpoint");
    drag(onMap({32, 128}), onMap({96, 152}));
    add("Add Part", "exit");
    enter("Exit.lua/level", "Title");

    click(button("Sectors"));
    click(onMap({64, 92}));
    click(button("Make Lift"));
    click(onMap({64, 44}));
    click(button("Make Door"));
    enter("Door.lua/key", "key");
    enter("Door.lua/wait", "0");

    click(onMap({64, 8}));
    hover(onMap({64, -8}));
    press("Shift+E");
    placePart({64, 8}, "note");
    enter("Note.lua/text", "The key lies by the wall.");
    click(onMap({0, 0}));
    placePart({104, 32}, "key");

    // The ambush.
    hover(onMap({104, 64}));
    press("E");
    enter("Entity/name", "Ghoul");
    tick("Entity/isActive");
    add("Add Component", "monster");
    for (const char* axis : {"x", "y", "z"}) fill(*field("Transform/scale").findChild<QLineEdit*>(axis), "14");
    add("Add Component", "sprite");
    click(onMap({0, 0}));
    press("1");
    click(onMap({32, 64}));
    add("Add Rule", "enters");
    click(middleOf(field("Rule 1/tags")));
    chooseFromMenu("Player");
    enter("Rule 1/times", "1");
    addStep("Rule 1/do", "in the map");
    click(onMap({104, 64}));
    type("active");
    photograph("editor-rule-actions");
    type("\n");
    addStep("Rule 1/do", "SetMessage");
    enter("Rule 1/Step 2/Text", "Something stirs.");
    EXPECT_EQ(dynamic_cast<QLabel&>(field("Rule 1/sentence")).text().toStdString(),
              "When Player enters it, once: switch Ghoul on, then set message “Something stirs.”.");
    find<QScrollArea>("inspector").ensureWidgetVisible(&field("Rule 1/Step 2"));
    photograph("editor-rule");
    saveAs("Tomb");
    EXPECT_TRUE(problemsOf(level()).empty());

    press("Ctrl+N");
    placePart({64, 64}, "title");
    enter("TitleMenu.lua/title", "THE TOMB");
    enter("TitleMenu.lua/firstLevel", "Tomb");
    saveAs("Title");
    EXPECT_TRUE(problemsOf(level()).empty());
    const Subscription hearsFaults = editor().play().said.connect([](const Output& output) {
        EXPECT_NE(output.diagnostic.severity, Severity::Error) << output.diagnostic.text();
    });

    press("F5");
    ASSERT_NE(editor().play().game(), nullptr);
    letFramesPass(5);
    tap(Qt::Key_Return);
    ASSERT_TRUE(waitFor([&] { return running().stage.level().name == "Tomb"; }));

    letFramesPass(5);
    const std::size_t things = running().stage.allEntities().entries().size();
    use();
    EXPECT_GT(running().stage.allEntities().entries().size(), things) << "the note has a page";

    ASSERT_TRUE(walkUntil(Qt::Key_W, [&] { return placeOfPlayer().z > 33; }));
    use();
    EXPECT_TRUE(shows("It is locked."));
    ASSERT_TRUE(walkUntil(Qt::Key_A, [&] { return shows("You found a key."); }));
    ASSERT_TRUE(walkUntil(Qt::Key_D, [&] { return placeOfPlayer().x < 72; }));
    EXPECT_FALSE(live("Ghoul").read<scene::Identity>().isActive);
    use();
    ASSERT_TRUE(walkUntil(Qt::Key_W, [&] { return shows("Something stirs."); }));
    EXPECT_TRUE(live("Ghoul").read<scene::Identity>().isActive);
    ASSERT_TRUE(walkUntil(Qt::Key_W, [&] { return shows("Checkpoint"); }));
    EXPECT_GT(placeOfPlayer().y, 17);
    ASSERT_TRUE(walkUntil(Qt::Key_W, [&] { return running().stage.level().name == "Title"; }));

    // The title screen now offers to continue, which leads back to the checkpoint.
    letFramesPass(5);
    tap(Qt::Key_Return);
    ASSERT_TRUE(waitFor([&] { return running().stage.level().name == "Tomb"; }));
    EXPECT_GT(placeOfPlayer().z, 100);
}

}  // namespace
}  // namespace alcove::editor::ui
