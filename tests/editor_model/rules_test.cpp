// Rules, list fields and panels, as the editor's model has them.

#include "fixture.hpp"

#include <alcove/editor/file_edits.hpp>
#include <alcove/editor/parts.hpp>
#include <alcove/editor/rule_actions.hpp>
#include <alcove/editor/rules.hpp>
#include <alcove/editor/ui_edits.hpp>
#include <alcove/game/game.hpp>
#include <alcove/script/silence.hpp>

#include <gmock/gmock.h>

namespace alcove::editor {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Sector 0, and entity 1 in it.
class Rules : public Editing {
protected:
    void setRules(const Target& owner, std::string_view list) { setValue(level, owner, "rules", parsed(list)); }
    [[nodiscard]] std::string sentence(const Target& owner) const {
        return sentenceOf(level, rulesOf(level, owner)[0]);
    }
    [[nodiscard]] std::vector<std::string> problems() const {
        std::vector<std::string> messages;
        for (const Problem& problem : problemsOf(level)) messages.push_back(problem.message);
        return messages;
    }
    [[nodiscard]] std::vector<std::string> actions(const Target& owner, const Value& on) const {
        std::vector<std::string> signatures;
        for (const RuleAction& action : actionsOn(level, owner, &on)) signatures.push_back(action.signature());
        return signatures;
    }

    const Target hall = Target::sector(room(0, 0, 64, 64));
    const Target lamp = Target::entity(createEntity(level, DVec2(32, 32), "Old lamp"));
    const Target wall = Target::wall({{0, 0}, {64, 0}});
    const char* const darken = R"([{"when": "Start", "do": [{"on": {"entity": 1}, "set": "isActive", "to": false}]}])";
};

TEST_F(Rules, ReadAsSentences) {
    setRules(hall, R"([{"when": "EntityEnter", "tags": ["Player"], "if": "fuses >= 2", "times": 1, "do": [
        {"call": "Game.MessageBox.SetMessage", "with": ["The gate groans."]}, {"wait": 1.5},
        {"on": {"sector": 0}, "call": "MoveCeilingTo", "with": [1, 40, 20]},
        {"on": {"entity": 1}, "set": "light.intensity", "to": 0, "over": 2}, {"variable": "fuses", "add": -2}]}])");
    EXPECT_EQ(sentence(hall),
              "When Player enters it and fuses >= 2, once: set message “The gate groans.”, then wait 1.5 s, then tell "
              "Sector 0 to move ceiling to (1, 40, 20), then set “light intensity” of Old lamp to 0 over 2 s, then "
              "take 2 from fuses.");
    addRule(level, wall, "KeyPress");
    EXPECT_EQ(sentence(wall), "When the key “E” goes down: do nothing.");
    setRules(lamp, R"([{"when": 3, "do": [7, {"if": []}]}])");
    EXPECT_THAT(sentence(lamp), testing::StartsWith("When"));
}

TEST_F(Rules, ProblemsNameTheFileTheLineTheOwnerAndTheStep) {
    write("B.level.json", R"({"sectors": [{"id": 0, "outline": [[0, 0], [64, 0], [64, 64]],
        "rules": [{"when": "Start", "do": [{"call": "MoveCeilingTo"}]}]}],
      "walls": [{"id": 0, "start": [0, 0], "end": [64, 0], "rules": [{"when": "Use", "do": [{"wait": 1},
        {"on": {"entity": 9}, "call": "Destroy"}]}]}],
      "entities": [{"id": 1, "name": "Bat", "rules": [{"when": "Start"},
        {"when": "Cross"}]}],
      "rules": [{"when": "Start", "do": [
        {"variable": "fuses", "add": 1}]}]})");
    const auto says = [](const char* subject, const char* cause, int line) {
        return AllOf(testing::StartsWith(subject), HasSubstr(cause),
                     testing::EndsWith("(Assets/B.level.json:" + std::to_string(line) + ")"));
    };
    std::vector<std::string> messages;
    const auto lineOf = [text = read("B.level.json")](const char* piece) {
        return 1 + static_cast<int>(std::ranges::count(text.substr(0, text.find(piece)), '\n'));
    };
    for (const Problem& problem : problemsOf(LevelDocument(workspace, "B.level.json")))
        messages.push_back(problem.message);
    EXPECT_THAT(messages, ElementsAre(says("the level, rule 1, step 1", "unknown variable 'fuses'", lineOf("fuses")),
                                      says("sector 0, rule 1, step 1", "too few", lineOf("MoveCeilingTo")),
                                      says("wall 0, rule 1, step 2", "entity 9", lineOf("Destroy")),
                                      says("entity 1 'Bat', rule 2", "never happens", lineOf("Cross"))));
}

TEST_F(Rules, OfWallsAndTheLevelLoseADeletedTargetUntilThatIsUndone) {
    setRules(wall, darken);
    setRules(Target::level(), darken);
    EXPECT_THAT(problems(), ElementsAre());
    const std::string before = level.text();
    deleteThings(level, {.entities = {lamp.id}});
    EXPECT_THAT(problems(), ElementsAre(HasSubstr("no target"), HasSubstr("no target")));
    level.undo();
    EXPECT_EQ(level.text(), before);
}

TEST_F(Rules, OfAWallGoToBothItsHalvesAndFollowACopy) {
    setRules(wall, darken);
    splitWall(level, wall.edge, {32, 0});
    EXPECT_EQ(rulesOf(level, Target::wall({{0, 0}, {32, 0}})).size(), 1);
    EXPECT_EQ(rulesOf(level, Target::wall({{32, 0}, {64, 0}})).size(), 1);
    paste(level, copyText(level, {.sectors = {hall.id}, .entities = {lamp.id}}), DVec2(160, 32), 8);
    const Value& step = rulesOf(level, Target::wall({{128, 0}, {160, 0}}))[0].find("do")->items[0];
    EXPECT_EQ(scene::idAt(*step.find("on"), "entity"), 2);
    EXPECT_EQ(played().wallScripts.size(), 4);
}

TEST_F(Rules, StayOutOfWhatIsDrawnInOrBesideTheirOwner) {
    setRules(hall, darken);
    setRules(wall, darken);
    room(16, 16, 48, 48);
    room(0, -32, 64, 0);
    EXPECT_EQ(linksOf(level), (std::set<Link>{{thingOf(level, hall), thingOf(level, lamp), 0},
                                              {thingOf(level, wall), thingOf(level, lamp), 0}}));
}

TEST_F(Rules, FollowARenamedSoundLevelOrSheet) {
    for (const char* path : {"creak.wav", "sheet.png"}) write(path, "");
    write("Levels/Two.level.json", "{}");
    setRules(Target::level(), R"([{"when": "Start", "do": [{"call": "Audio.Play2D", "with": ["creak"]},
        {"call": "Game.LoadLevel", "with": ["Two"]}, {"call": "Debug.Print", "with": ["Two"]},
        {"on": {"entity": 1}, "set": "uiSprite.textureIndex", "to": "sheet.png#0,0,8,8"}]}])");
    level.saveAs("A.level.json");
    moveAsset(level, "creak.wav", "groan.wav");
    moveAsset(level, "sheet.png", "icons.png");
    moveAsset(level, "Levels/Two.level.json", "Levels/Crypt.level.json");
    EXPECT_THAT(sentence(Target::level()),
                AllOf(HasSubstr("“groan.wav”"), HasSubstr("load level “Levels/Crypt.level.json”"), HasSubstr("“Two”"),
                      HasSubstr("“icons.png#0,0,8,8”")));
}

TEST_F(Rules, AreOfferedWhatTheirTargetHas) {
    write("Lamp.lua",
          "public int fuel = 1 -- In hours.\nexpose int secret = 1\n--- Lights it.\n"
          "---@param seconds number\npublic function Burn(seconds) end");
    const Value self = toValue("self");
    EXPECT_THAT(actions(lamp, self), AllOf(Contains("Destroy()"), Not(Contains(HasSubstr("light.")))));
    addScript(level, lamp, "Lamp.lua");
    addComponent(level, lamp.id, *scene::findKind("Light"));
    EXPECT_THAT(actions(lamp, self), AllOf(Contains("Burn(seconds)"), Contains("fuel = integer"),
                                           Contains("light.intensity = number"), Not(Contains(HasSubstr("secret")))));
    const RuleAction burn = actionsOn(level, lamp, &self).front();
    EXPECT_EQ(burn.help, "Lights it. From Lamp.lua.");
    EXPECT_TRUE(scene::isSame(stepFor(burn, &self), parsed(R"({"on": "self", "call": "Burn", "with": [0]})")));
}

TEST_F(Rules, EachOfferedStepIsKnownAgain) {
    const Value self = toValue("self");
    for (const auto& [owner, on] :
         {std::pair<Target, const Value*>{lamp, &self}, {hall, &self}, {wall, &self}, {hall, nullptr}}) {
        for (const RuleAction& action : actionsOn(level, owner, on)) {
            const std::optional<RuleAction> found = actionOf(level, owner, stepFor(action, on));
            EXPECT_EQ(found ? found->signature() : "", action.signature());
        }
    }
}

TEST_F(Rules, LinkToReferencesTagsAndListeners) {
    setValue(level, lamp, "tags", parsed(R"(["enemy"])"));
    setRules(wall, R"([{"when": "Use", "do": [{"call": "Game.Signal", "with": ["alarm"]}]}])");
    setRules(hall, R"([{"when": "Start"}, {"when": "Signal", "name": "alarm",
                       "do": [{"on": {"tag": "enemy"}, "call": "Destroy"}]}])");
    setRules(Target::level(), darken);
    EXPECT_EQ(linksOf(level), (std::set<Link>{{thingOf(level, wall), thingOf(level, hall), 0},
                                              {thingOf(level, hall), thingOf(level, lamp), 1},
                                              {{}, thingOf(level, lamp), 0}}));
}

TEST_F(Rules, ConvertToScriptsThatDoTheSame) {
    setRules(wall, R"([{"when": "Start", "do": [{"on": {"entity": 1}, "set": "name", "to": "a\"\n]]"}]},
                       {"when": "Use", "do": [{"call": "Game.Nothing"}]}])");
    const std::string before = level.text();
    EXPECT_THROW(convertToScript(level, wall, 1, "Faulty.lua"), InputError);
    EXPECT_FALSE(workspace.assets().has("Faulty.lua"));
    convertToScript(level, wall, 0, "Rename.lua");
    EXPECT_THAT(read("Rename.lua"),
                AllOf(testing::StartsWith("-- When it starts"), HasSubstr("public Entity oldLamp")));
    EXPECT_EQ(rulesOf(level, wall).size(), 1);

    played();
    script::Silence console;
    game::Game game(workspace.project(), console, {});
    game.start(game.readLevel("A"));
    game.step({});
    EXPECT_EQ(game.stage.named("a\"\n]]").size(), 1U);
    level.undo();
    EXPECT_EQ(level.text(), before);
}

TEST_F(Rules, APartGoesOnlyWhereItCan) {
    EXPECT_THAT(
        [&] {
            attachPart(level, {&lamp, 1}, "Door");
        },
        testing::ThrowsMessage<InputError>(HasSubstr("a sector")));
    EXPECT_FALSE(workspace.assets().has("Parts/Door.lua"));
    attachPart(level, {&wall, 1}, "Exit");
    placePart(level, "Key", {8, 8});
    EXPECT_EQ(attachmentsOf(level, thingOf(level, wall)).at(0)->file, "Parts/Exit.lua");
    EXPECT_THAT(problems(), ElementsAre());
}

TEST_F(Rules, AListFieldIsCheckedAndMayBeEmptied) {
    write("Tour.lua", "public int[] waits = {1, 2}\npublic Entity[] stops");
    addScript(level, hall, "Tour.lua");
    const Target fields = fieldsOfScript(hall);
    EXPECT_EQ(valueAt(level, fields, "waits").items.size(), 2);
    EXPECT_THROW(setValue(level, fields, "waits", parsed(R"([1, "two"])")), InputError);
    setValue(level, fields, "waits", parsed("[]"));
    EXPECT_EQ(valueAt(level, fields, "waits").items.size(), 0);
    setValue(level, fields, "stops", parsed(R"([{"entity": 1}, {"entity": 7}])"));
    EXPECT_THAT(problems(), ElementsAre(HasSubstr("'stops' refers to entity 7")));
}

using UIPanels = Editing;

TEST_F(UIPanels, ArrangeAndCarryTheirChildren) {
    const Vec2 window(1280, 720);
    const Id panel = createUIElement(level, UIElement::Panel, "", {400, 300});
    const Id slider = createUIElement(level, UIElement::Slider, "", {200, 40});
    const Id toggle = createUIElement(level, UIElement::Toggle, "Loud", {300, 50});
    const Id mark = createUIEntity(level);
    setParent(level, mark, toggle);
    EXPECT_EQ(level.entity(toggle).parent, panel);
    EXPECT_EQ(rectangleOf(level, slider, window).corner, Vec2(460, 230));
    EXPECT_EQ(rectangleOf(level, toggle, window).corner, Vec2(460, 282));
    EXPECT_EQ(rectangleOf(level, mark, window).center(), rectangleOf(level, toggle, window).center());

    std::map<Id, scene::Rectangle> moved;
    for (const Id id : withDescendants(level, {panel}))
        (moved[id] = rectangleOf(level, id, window)).corner += Vec2(30, -20);
    setRectangles(level, moved, window);
    for (const auto& [id, rectangle] : moved) EXPECT_EQ(rectangleOf(level, id, window), rectangle);
}

}  // namespace
}  // namespace alcove::editor
