// Rules, variables and list fields in the Inspector, and panels in the UI editor.

#include "inspecting.hpp"
#include "play/timeline_strip.hpp"

#include <alcove/editor/rules.hpp>
#include <alcove/editor/ui/play.hpp>
#include <alcove/game/game.hpp>
#include <alcove/game/timeline.hpp>

#include <gmock/gmock.h>

#include <QColorDialog>
#include <QLabel>

namespace alcove::editor::ui {
namespace {

using testing::HasSubstr;
using testing::Not;

/// In the level of a new project, which has the Hall, the Alcove, the Player and the Gem.
class RuleEditing : public Inspecting {
protected:
    static std::string said(const QString& path) { return dynamic_cast<QLabel&>(field(path)).text().toStdString(); }
};

TEST_F(RuleEditing, EnteringIsOfferedBeforeTheEventOfEveryFrame) {
    start();
    click(row(find("hierarchy"), "Gem"));
    add("Add Rule", "trigger");
    EXPECT_THAT(level().text(), HasSubstr(R"("when": "TriggerEnter")"));
}

TEST_F(RuleEditing, ColoursOfThreePartsRunTo255) {
    start();
    click(row(find("hierarchy"), "Hall"));
    const auto chooseRed = [&](const QString& path) {
        whenAsked([] {
            find<QColorDialog>().setCurrentColor(Qt::red);
            find<QColorDialog>().accept();
        });
        click(middleOf(field(path + "/Choose a colour")));
    };
    chooseRed("Sector/fogColor");
    EXPECT_THAT(level().text(), HasSubstr(R"("fogColor": [255, 0, 0])"));
    add("Add Rule", "enters");
    addStep("Rule 1/do", "FadeLight");
    EXPECT_THAT(level().text(), HasSubstr("[[255, 255, 255], "));
    chooseRed("Rule 1/Step 1");
    EXPECT_THAT(level().text(), HasSubstr("[[255, 0, 0], "));
}

TEST_F(RuleEditing, EveryKindOfStepIsBuiltFromListsAndUndone) {
    start();
    const std::string before = level().text();
    addVariable("number", "fuses");
    enter("Variables/fuses", "2");
    add("Add Rule", "timer");
    enter("Rule 1/every", "3");
    enter("Rule 1/chance", "0.5");
    enter("Rule 1/cooldown", "4");
    addStep("Rule 1/do", "if");
    choose("Rule 1/Step 1/Choose a condition", "fuses least");
    addStep("Rule 1/Step 1/do", "add to fuses");
    enter("Rule 1/Step 1/do/Add", "-1");
    addStep("Rule 1/Step 1/else", "wait");
    addStep("Rule 1/do", "from a list");
    type("Alcove\n");
    type("floorHeight");
    EXPECT_THAT(find<QLabel>("help").text().toStdString(), HasSubstr("floor"));
    type("\n");
    choose("Rule 1/Step 2/To/Give a variable, a thing or another sort of value", "fuses");
    enter("Rule 1/Step 2/Over", "2");
    click(middleOf(field("Rule 1/Step 2/Pick on the map")));
    click(onMap({20, 20}));
    click(middleOf(field("Rule 1/Move up Step 2")));
    EXPECT_EQ(said("Rule 1/sentence"),
              "Every 3 s, 50% of the time, at most every 4 s: set “floor height” of Hall to fuses over 2 s, then if "
              "fuses >= 1 (take 1 from fuses) or else (wait 1 s).");
    EXPECT_TRUE(problemsOf(level()).empty());

    click(middleOf(field("Variables/Remove fuses")));
    EXPECT_THAT(said("Rule 1/faults"), HasSubstr("Step 1: unknown variable 'fuses'"));
    click(onMap({-8, -8}));
    for (int step = 0; step < 30 && !level().undoName().empty(); ++step) press("Ctrl+Z");
    EXPECT_EQ(level().text(), before);
}

TEST_F(RuleEditing, AWallsRuleCallsAPartAndIsConvertedToAScript) {
    start();
    press("1");
    click(onMap({64, 136}));
    add("Add Part", "door");
    press("2");
    click(onMap({0, 64}));
    add("Add Rule", "used");
    addStep("Rule 1/do", "in the map");
    click(onMap({52, 138}));
    type("Toggle");
    EXPECT_THAT(find<QLabel>("help").text().toStdString(), HasSubstr("From Door.lua"));
    type("\n");
    EXPECT_EQ(said("Rule 1/sentence"), "When it is used: tell Alcove to toggle.");

    whenAsked([] { type("Lever\n"); });
    click(middleOf(field("Rule 1/Convert to Script")));
    ASSERT_TRUE(waitFor([&] { return editor().page()->document().path() == "Scripts/Lever.lua"; }));
    EXPECT_THAT(read("Assets/Scripts/Lever.lua"), HasSubstr("public Sector alcove"));
    EXPECT_THAT(level().text(), Not(HasSubstr("rules")));
    EXPECT_TRUE(problemsOf(level()).empty());
}

TEST_F(RuleEditing, ARuleFlashesAsItFiresAndTheTimelineLeadsBackToThat) {
    start();
    click(row(find("hierarchy"), "Gem"));
    add("Add Rule", "key goes down");
    addStep("Rule 1/do", "from a list");
    type("Hall\nfloorHeight\n");
    const auto glow = [] { return field("Rule 1").property("glow").toDouble(); };
    press("F5");
    EXPECT_EQ(glow(), 0);
    hold(Qt::Key_E);
    ASSERT_TRUE(waitFor([&] { return glow() > 0; }));
    hold(Qt::Key_E, false);
    ASSERT_TRUE(waitFor([&] { return glow() == 0; }));
    press("F6");

    ASSERT_EQ(editor().play().firings().size(), 1U);
    const auto [frame, firings] = *editor().play().firings().begin();
    EXPECT_EQ(firings.front().subject, "entity 2 'Gem', rule 1");
    auto& strip = find<TimelineStrip>();
    click({&strip, strip.placeOfFiring(frame)});
    EXPECT_EQ(editor().play().timeline()->frame(), frame);
    EXPECT_EQ(glow(), 1);
    EXPECT_EQ(editor().play().firings().size(), 1U);
    field("Rule 1/sentence");
    photograph("editor-rule-play");
}

TEST_F(RuleEditing, MalformedRulesAreShownWithTheirFaultsAndCanBeMended) {
    write("Assets/Levels/Start.level.json", R"({"rules": [
        {"when": "Strat", "times": "x", "tags": 3, "do": [{"on": null, "call": "Destroy"}]},
        {"when": "Start", "do": [4, {}, {"call": "Game.Quit", "with": [1, [2], {"a": 3}]}, {"set": 1}, {"if": 2, "do": 3},
                                 {"on": {"tag": 1}, "set": "x.y", "add": [], "over": {}}, {"variable": "<b>x"}]},
        {"when": "KeyPress", "key": "Nope", "do": {"wait": 1}}, 7]})");
    start();
    EXPECT_THAT(said("Rule 1/faults"), HasSubstr("did you mean 'Start'"));
    EXPECT_THAT(said("Rule 2/faults"), HasSubstr("too many arguments"));
    choose("Rule 1/when", "starts");
    enter("Rule 1/times", "2");
    click(middleOf(field("Rule 1/tags")));
    chooseFromMenu("Player");
    choose("Rule 1/Step 1/action", "Game.Quit");
    EXPECT_EQ(said("Rule 1/sentence"), "When it starts by Player, up to 2 times: quit.");
    EXPECT_THAT(said("Rule 1/faults"), HasSubstr("has no instigator"));
}

TEST_F(RuleEditing, AProjectsVariableIsDeclaredInItsSettings) {
    start();
    press("Ctrl+,");
    QWidget& dialog = find("projectSettings");
    QWidget* card = dialog.findChild<QWidget*>("Variables");
    dialog.findChild<QScrollArea*>()->ensureWidgetVisible(card);
    whenAsked([] { type("hasMap\n"); });
    click({card, {card->width() / 2, card->height() - 18}});
    type("on or off\n");
    EXPECT_THAT(read("alcove.json"), HasSubstr(R"("hasMap": false)"));
    EXPECT_TRUE(variablesOf(level()).contains("hasMap"));
}

TEST_F(RuleEditing, AListFieldGrowsAndItsItemsAreChosen) {
    write("Assets/Scripts/Gem.lua", "public int worth = 1\npublic Entity[] stops\npublic number[] waits = {4}");
    start();
    click(row(find("hierarchy"), "Gem"));
    click(middleOf(inSight(*button("Add Stop").widget)));
    click(middleOf(field("Gem.lua/Stop 1/Pick on the map")));
    click(onMap({64, 56}));
    click(middleOf(inSight(*button("Add Wait").widget)));
    enter("Gem.lua/Wait 2", "7");
    EXPECT_THAT(level().text(), HasSubstr(R"("stops": [{"entity": 1}])"));
    EXPECT_THAT(level().text(), HasSubstr(R"("waits": [4, 7])"));
}

TEST_F(RuleEditing, APanelTakesTheControlsThatAreMadeWhileItIsSelected) {
    start();
    press("Ctrl+4");
    for (const char* element : {"panel", "slider", "toggle", "text field"}) {
        click(button("More"));
        type(QString(element) + "\n");
    }
    click(button("Button"));
    for (const Id id : {4U, 5U, 6U, 7U}) EXPECT_EQ(level().entity(id).parent, 3U);
    EXPECT_THAT(level().text(), testing::AllOf(HasSubstr("UISlider"), HasSubstr("UIToggle"), HasSubstr("UITextField")));
    EXPECT_TRUE(problemsOf(level()).empty());
}

}  // namespace
}  // namespace alcove::editor::ui
