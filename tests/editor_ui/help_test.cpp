// Help with scripts, the manual, the keys, and the small things that a new user meets first.

#include "code/code_view.hpp"
#include "help/manual.hpp"
#include "inspecting.hpp"
#include "pages/ui_canvas.hpp"

#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/properties.hpp>
#include <alcove/editor/ui/notices.hpp>
#include <alcove/editor/ui/play.hpp>
#include <alcove/game/timeline.hpp>
#include <alcove/scene/transform.hpp>

#include <gmock/gmock.h>

#include <QAction>
#include <QLabel>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBrowser>
#include <QTreeWidget>

namespace alcove::editor::ui {
namespace {

class Helping : public Inspecting {
protected:
    [[nodiscard]] std::string frontText() const { return editor().page()->document().text(); }

    void openScript(const std::string& text) {
        write("Assets/New.lua", text);
        start();
        editor().open("New.lua");
    }

    /// The first line of the manual's page, and what is marked on it. The manual is then closed.
    static std::string explained(const QString& picture = "") {
        press("F1");
        auto& page = find<QTextBrowser>("manualPage");
        if (!picture.isEmpty()) photograph(picture);
        const QList<QTextEdit::ExtraSelection> marks = page.extraSelections();
        const QString shown = page.toPlainText().section('\n', 0, 0) + "/" +
                              (marks.empty() ? "" : marks.front().cursor.selectedText().section('(', 0, 0));
        press("Escape");
        return shown.toStdString();
    }
};

TEST_F(Helping, TypingIndentsFiltersTheNamesAndShowsSignatures) {
    openScript("");
    type("function Start()\nif entity.enabled then\nlocal endless = 1\nendless = 2\nelse\nGame.MessageBox.");
    auto& list = *find("completion").findChild<QListWidget*>();
    const int all = list.count();
    type("mess");
    EXPECT_LT(list.count(), all);
    photograph("script-completion");
    click(row(list, "SetMessage"));
    type("('Hi', ");
    EXPECT_THAT(find<QLabel>("signature").text().toStdString(), testing::ContainsRegex("<b[^>]*> color: Vector3"));
    photograph("script-signature");
    type("nil)\nend\nend\n");
    const std::string written =
        "function Start()\n    if entity.enabled then\n        local endless = 1\n        endless = 2\n    else\n"
        "        Game.MessageBox.SetMessage('Hi', nil)\n    end\nend\n";
    EXPECT_EQ(frontText(), written);

    const std::string ragged = QString::fromStdString(written).replace("    ", "   ").toStdString();
    editor().page()->document().setText("Paste", ragged);
    press("Ctrl+I");
    EXPECT_EQ(frontText(), written);
    press("Ctrl+Z");
    EXPECT_EQ(frontText(), ragged);
}

TEST_F(Helping, ANameLeadsToItsDefinitionItsUsesAndItsEntryInTheReference) {
    write("Assets/Door.lua", "\n\npublic function Unlock() end\n");
    openScript("Game.LoadLevel('Strat')\nentity:GetScript('Door'):Unlock()");
    editor().showPanel("Problems");
    auto& problems = find<QListWidget>("problems");
    ASSERT_TRUE(waitFor([&] { return !problems.findItems("did you mean 'Start'?", Qt::MatchContains).empty(); }));
    click(row(problems, problems.item(0)->text()));
    ASSERT_TRUE(waitFor([] { return !find<CodeView>().faults().empty(); }));
    press("Ctrl+Right, Right, Right");
    EXPECT_EQ(explained("manual-reference"), "Game/LoadLevel");

    click(middleOf(find<CodeView>()));
    press("Ctrl+End, Left, Left, Left, F12");
    EXPECT_EQ(editor().page()->document().path(), "Door.lua");
    EXPECT_EQ(find<CodeView>().caret(), 2U);

    press("Ctrl+Shift+F");
    type("unlock\n");
    EXPECT_EQ(find<QLabel>("searchSummary").text(), "2 lines");
    photograph("script-search");
    click(row(find<QTreeWidget>("searchResults"), "Assets/New.lua:2"));
    EXPECT_EQ(editor().page()->document().path(), "New.lua");
}

TEST_F(Helping, F1ExplainsWhatIsUnderTheMouseAndTheManualCanBeSearched) {
    start();
    level().select({.entities = {1}});
    click(middleOf(find("inspector")), {}, Qt::MiddleButton);
    hover(middleOf(field("Collider/shape")));
    EXPECT_EQ(explained(), "Collider/type");
    hover(onMap({20, 20}));
    EXPECT_EQ(explained("manual-page"), "Drawing a level/");

    press("Shift+F1");
    type("fixing a bug\n");
    photograph("manual-pictures");
    fill(find("manualSearch"), "Adding an editor tool");
    photograph("manual-listing");
    EXPECT_TRUE(find<QTextBrowser>().toPlainText().startsWith("Extending Alcove"));
    press("Escape");

    run("Lua Reference");
    EXPECT_THAT(find<QTextBrowser>().toPlainText().toStdString(), testing::HasSubstr("MonsterAI"));
    press("Ctrl+F");
    type("rigidbody friction\n");
    photograph("manual-search");
    EXPECT_EQ(find<QTextBrowser>().extraSelections().value(0).cursor.selectedText(), "friction");
    press("Alt+Left");
    EXPECT_TRUE(find<QTextBrowser>().toPlainText().startsWith("Lua reference"));
}

TEST(Manual, HasEveryPageAndPictureThatItLinksTo) {
    const QRegularExpression link(R"(\]\(([\w./-]+\.(md|png))[#)])");
    EXPECT_GT(manualContents().size(), 30U);
    for (const ManualEntry& page : manualContents()) {
        for (auto found = link.globalMatch(markdownOf(page.topic)); found.hasNext();) {
            const QString target = found.next().captured(1);
            EXPECT_FALSE(markdownOf({target.section('/', -1)}).isEmpty() && manualPicture(target).isEmpty())
                << page.topic.page.toStdString() << ": " << target.toStdString();
        }
    }
}

TEST_F(Helping, AKeyIsReboundTakenFromItsOldCommandAndRemembered) {
    start();
    press("Ctrl+F1");
    type("New Level\n");
    press("Ctrl+W");
    EXPECT_THAT(find<QLabel>("keyNote").text().toStdString(), testing::HasSubstr("taken from Close File"));
    photograph("keys");
    click(button("Close"));
    delete &editor();

    start();
    press("Ctrl+N");
    EXPECT_EQ(editor().pages().all().size(), 1U);
    press("Ctrl+W");
    EXPECT_EQ(editor().pages().all().size(), 2U);
    run("Keys");
    click(button("Reset All"));
    EXPECT_EQ(editor().commands().named("Close File")->shortcut(), QKeySequence("Ctrl+W"));
}

TEST_F(Helping, AYawStaysAsTypedAndEnterHandsTheKeysBack) {
    start();
    level().select({.entities = {1}});
    const auto angles = [] {
        QStringList all;
        for (const QLineEdit* box : field("Transform/rotation").findChildren<QLineEdit*>()) all << box->text();
        return all.join(' ').toStdString();
    };
    fill(field("Transform/rotation/y"), "135");
    EXPECT_EQ(angles(), "0 135 0");
    EXPECT_EQ(field("Camera/yaw").findChild<QLineEdit*>()->text(), "135");
    level().select({});
    find("Variables");
    level().select({.entities = {1}});
    EXPECT_EQ(angles(), "0 135 0");

    enter("Entity/name", "Hero");
    press("E");
    EXPECT_EQ(level().entity(1).plan.name, "Hero");
    EXPECT_EQ(level().undoName(), "Create Entity");
}

TEST_F(Helping, EveryComponentCanBeAddedAndRemoved) {
    start();
    for (const scene::Kind& kind : scene::kinds()) {
        const Id id = kind.fits(false) ? createEntity(level(), DVec2(20, 20)) : createUIEntity(level());
        if (!canAdd(level().entity(id), kind) || kind.about.name.ends_with("Transform")) continue;
        const QString label = QString::fromStdString(labelOf(kind.about.name));
        add("Add Component", label);
        click(middleOf(field(label + "/Remove")));
        EXPECT_EQ(level().undoName(), "Remove Component") << kind.about.name;
        EXPECT_TRUE(canAdd(level().entity(id), kind)) << kind.about.name;
        EXPECT_EQ(std::ranges::count(level().entity(id).plan.components, &kind, &scene::EntityPlan::Part::kind), 0);
    }
}

TEST_F(Helping, ANewMonsterClimbsAStairToThePlayer) {
    start();
    moveEntities(level(), {1}, {0, 4, 104});
    const Id monster = createEntity(level(), DVec2(64, 100), "Hound");
    add("Add Component", "Monster");
    press("F5");
    auto& game = const_cast<game::Game&>(editor().play().timeline()->game());
    const auto height = [&] {
        return game.stage.world.entity(game.stage.withId(monster)).read<scene::Transform>().position.y;
    };
    EXPECT_TRUE(waitFor([&] { return height() > 3.9F; }));
}

TEST_F(Helping, AScriptIsDroppedOnAButton) {
    start();
    press("Ctrl+4");
    const Id made = createUIElement(level(), UIElement::Button, "Go", {240, 64});
    level().select({});
    auto& canvas = find<UICanvas>();
    const scene::Rectangle area = rectangleOf(level(), made, canvas.windowSize());
    drop("Scripts/Gem.lua", {&canvas, canvas.toScreen({20, 700}).toPoint()});
    EXPECT_THAT(status(), testing::HasSubstr("on a button"));
    drop("Scripts/Gem.lua", {&canvas, canvas.toScreen(area.corner + area.size / 2.0F).toPoint()});
    EXPECT_EQ(level().entity(made).plan.scripts.size(), 1U);
    EXPECT_TRUE(editor().project().settings.scaleUI);
}

TEST_F(Helping, ANewLevelIsOfferedAPlaceAndItsVariableIsRenamed) {
    start();
    press("Ctrl+N");
    addVariable("Number", "fuses");
    whenAsked([] { type("cells\n"); });
    click(middleOf(inSight(find("Rename fuses"))));
    ASSERT_TRUE(waitFor([&] { return level().settings().find("variables")->find("cells"); }));
    whenAsked([] { type("Tomb\n"); });
    press("Ctrl+S");
    photograph("new-level");
    click(button("Start the Game in It"));
    EXPECT_THAT(read("alcove.json"), testing::HasSubstr(R"(["Levels/Tomb.level.json", "Levels/Start.level.json"])"));
    press("Ctrl+S");
    EXPECT_TRUE(waitFor([&] { return !editor().notices().has("unlistedLevel"); }));
}

}  // namespace
}  // namespace alcove::editor::ui
