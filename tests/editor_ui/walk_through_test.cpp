// The manual's first game, by mouse and keys alone.

#include "fixture.hpp"

#include <alcove/editor/ui/application.hpp>
#include <alcove/editor/ui/play.hpp>
#include <alcove/game/game.hpp>
#include <alcove/tools/project_tools.hpp>

#include <QLineEdit>
#include <QListWidget>
#include <QScrollArea>

namespace alcove::editor::ui {
namespace {

class WalkThrough : public EditorTest {
protected:
    static QWidget& inSight(QWidget& widget) {
        find<QScrollArea>("inspector").ensureWidgetVisible(&widget);
        return widget;
    }

    static QWidget& field(const char* card, const char* key) {
        auto* found = find(card).findChild<QWidget*>(key);
        if (!found) throw std::runtime_error(std::string(card) + " has no " + key);
        return inSight(*found);
    }

    static void add(const char* what, const QString& name) {
        click(middleOf(inSight(*button(what).widget)));
        type(name + "\n");
    }

    static void texture(DVec2 sector, const QString& floor, const QString& walls) {
        click(onMap(sector));
        press("T");
        type(floor + "\n");
        press("Shift+T");
        type(walls + "\n");
    }
};

TEST_F(WalkThrough, TwoRoomsADoorAndACoinAreBuiltSavedAndPlayed) {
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
    click(onMap({64, 76}));
    click(button("Make Door"));

    hover(onMap({64, 16}));
    press("Shift+E");
    hover(onMap({64, 120}));
    press("E");
    fill(*field("Entity", "name").findChild<QLineEdit*>(), "Coin");
    for (const char* axis : {"x", "z"}) fill(*field("Transform", "scale").findChild<QLineEdit*>(axis), "8");
    add("Add Component", "sprite");
    click(middleOf(field("Sprite", "northTextureFileName")));
    type("coin1\n");
    add("Add Component", "collider");
    QWidget& isTrigger = field("Collider", "isTrigger");
    click({&isTrigger, {6, isTrigger.height() / 2}});
    add("Add Script", "gem");
    fill(*field("Gem.lua", "worth").findChild<QLineEdit*>(), "25");

    whenAsked([] { type("Vault\n"); });
    press("Ctrl+S");
    const std::string saved = scratch.read("Vault/Assets/Levels/Vault.level.json");
    EXPECT_TRUE(tools::checkProject(scratch.path("Vault")).empty());

    press("F5");
    const game::Game* game = editor().play().game();
    ASSERT_NE(game, nullptr);
    const auto doorway = [&] {
        return game->stage.map.sector(game->stage.map.sectorAt({64, 76})).storeys[0].ceiling.height;
    };
    EXPECT_LT(doorway(), 1);
    hold(Qt::Key_W);
    const auto& console = *editor().findChild<QListWidget*>("console");
    EXPECT_TRUE(waitFor([&] { return !console.findItems("Score: +25", Qt::MatchRegularExpression).empty(); }));
    hold(Qt::Key_W, false);
    EXPECT_EQ(game->stage.named("Coin").size(), 0U);

    press("F5");
    EXPECT_FALSE(level().isModified());
    EXPECT_EQ(level().text(), saved);
}

}  // namespace
}  // namespace alcove::editor::ui
