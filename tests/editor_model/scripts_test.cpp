// What is found out about scripts without running them, by `alcove check` and by the editor.

#include "fixture.hpp"

#include <alcove/editor/project_search.hpp>
#include <alcove/editor/script_help.hpp>
#include <alcove/editor/text_document.hpp>
#include <alcove/tools/project_tools.hpp>
#include <alcove/tools/testing.hpp>

#include <gmock/gmock.h>

#include <random>

namespace alcove::editor {
namespace {

class ScriptNames : public Editing {
protected:
    ScriptNames() {
        write("House.level.json", R"({"variables": {"fuses": 0}})");
        write("Prefabs/Hound.prefab.json", R"({"entities": [{}]})");
        write("Sounds/bell.wav", "");
        write("Lib/Tween.lua", "local M = {}\nfunction M.ease() end\nreturn M");
    }

    static std::string linesOf(const std::vector<Diagnostic>& faults) {
        std::string all;
        for (const auto& [severity, where, message] : faults)
            all +=
                std::to_string(where.line) + (severity == Severity::Error ? " error: " : " warning: ") + message + "\n";
        return all;
    }

    /// The command and the editor must agree.
    std::string faultsIn(const std::string& source) {
        write("Probe.lua", source);
        std::string found = linesOf(tools::checkProject(workspace.project().root));
        EXPECT_EQ(linesOf(problemsOfScripts(workspace)), found) << source;
        return found;
    }

    /// As in "Assets/A.lua:3". The cursor is at the bar.
    std::string definitionOf(std::string source) {
        const std::size_t at = source.find('|');
        std::string all;
        for (const Location& place : definitionsAt(workspace, "Probe.lua", source.erase(at, 1), at))
            all += (all.empty() ? "" : " ") + place.file + ":" + std::to_string(place.line);
        return all;
    }
};

TEST_F(ScriptNames, AMisspeltNameIsFoundWithTheRightOne) {
    for (const auto& [source, fault] : std::initializer_list<std::pair<const char*, const char*>>{
             {"\nGame.MessageBox.SetMesage('x')",
              "2 error: Game.MessageBox has no function 'SetMesage'; did you mean 'SetMessage'?"},
             {"Game.LoadLevel('Hose')", "1 error: there is no level 'Hose' in Assets; did you mean 'House'?"},
             {"local NEXT <const> = 'Hose'\nGame.StartOver(NEXT)",
              "1 error: there is no level 'Hose' in Assets; did you mean 'House'?"},
             {"x = Input.GetKey(Key.Spce)", "1 warning: Key has no option 'Spce'; did you mean 'Space'?"},
             {"x = Input.GetKey('Spce')", "1 warning: Key has no option 'Spce'; did you mean 'Space'?"},
             {"entity.collider.type = 'Box'", "1 error: expected a ColliderType, not a string; write ColliderType.Box"},
             {"x = entity:HasTag('enmy')",
              "1 warning: the tag 'enmy' is not listed in alcove.json; did you mean 'enemy'?"},
             {"Game.SetVariable('fuse', 1)", "1 error: unknown variable 'fuse'; did you mean 'fuses'?"},
             {"Game.CreateEntity('Prefabs/Hond.prefab.json')",
              "1 error: cannot use the prefab 'Prefabs/Hond.prefab.json': there is no such file in Assets; did you "
              "mean "
              "'Prefabs/Hound.prefab.json'?"},
             {"Audio.Play2D('Sounds/bel')",
              "1 error: cannot use the sound 'Sounds/bel': there is no such file in Assets; did you mean "
              "'Sounds/bell.wav'?"},
             {"require 'Lib.Twen'",
              "1 error: cannot load the module 'Lib/Twen.lua': there is no such file in Assets; did you mean "
              "'Lib/Tween.lua'?"},
             {"entity:GetScript('Twen')", "1 warning: there is no script 'Twen'; did you mean 'Tween'?"},
             {"public Sector gate\ngate:GetFlor(1)",
              "2 error: Sector has no function 'GetFlor'; did you mean 'GetFloor'?"},
             {"local body\nfunction Update() body.velocty = 1 end\nfunction Start() body = entity.rigidbody end",
              "2 error: Rigidbody has no property 'velocty'; did you mean 'velocity'?"},
             {"function OnTriggerEnter(who) if who.isPlayr then end end",
              "1 warning: Entity has no property 'isPlayr'; did you mean 'isPlayer'?"},
             {"for _, each in ipairs(Game.GetEntities()) do each:Destory() end",
              "1 error: Entity has no function 'Destory'; did you mean 'Destroy'?"},
             {"---@param who Entity\nlocal function f(who) who.Destroy() end",
              "2 error: Entity:Destroy is a method, so call it with ':'"},
             {"Game.levelName = 'x'", "1 error: Game.levelName is read-only"},
             {"GameTime.timeScael = 0", "1 warning: GameTime has no property 'timeScael'; did you mean 'timeScale'?"},
             {"x = math.flor(1)", "1 warning: Lua has no function 'flor' there; did you mean 'floor'?"},
             {"Gane.Quit()", "1 warning: 'Gane' is not defined; did you mean 'Game'?"},
             {"function OnTrigerEnter() end",
              "1 warning: the engine never calls 'OnTrigerEnter'; did you mean 'OnTriggerEnter'?"},
         })
        EXPECT_EQ(faultsIn(source), fault + std::string("\n")) << source;
}

TEST_F(ScriptNames, WhatAScriptAddsShadowsOrGuardsIsNoFault) {
    write("Lib/Extras.lua",
          "function Game.Cheat() end\nfor k, v in pairs({}) do Input[k] = v end\n_G.Debug.Trace = print");
    for (const char* source : {
             "Game.Cheat() Input.Anything() Debug.Trace()",
             "Game.score = 1 print(Game.score)",
             "local Game = {} Game.Own() Game.LoadLevel('Nowhere')",
             "Key = {Mine = 1} print(Key.Mine)",
             "local function f(entity) entity:Own() end",
             "for _, sector in ipairs({}) do sector.own = 1 end",
             "local e = entity\nfunction Start() e:Own() end\nfunction Update() e = {} end",
             "local load = Game.LoadLevel\nGame.LoadLevel = function() load('House') end Game.LoadLevel('two')",
             "function math.sign() end math.sign() if math.tanh then math.tanh(1) end table.getn({})",
             "if Game.Multiverse then Game.Multiverse() end",
             "pcall(function() Game.Nope() Game.LoadLevel('Nowhere') end)",
             "public string next = 'Unset'\nGame.LoadLevel(next) Game.LoadLevel('Hou' .. 'se')",
             "entity:GetScript('Tween'):Anything() Global.any = Global.other",
             "rawset(Cursor, 'x', 1) setmetatable(mathT, {}) mathT.Extra()",
             "local function update() end update() Game.GetVariable('fuses') Input.GetKey('1')",
             "entity.transform:lookAt(Vector3()) ::again:: goto again",
         })
        EXPECT_EQ(faultsIn(source), "") << source;
}

TEST_F(ScriptNames, ARuleIsCheckedAsAScriptIsWithItsPlace) {
    write("House.level.json", R"json({"variables": {"fuses": 0}, "rules": [
        {"when": "Start", "if": "Game.Nope()", "do": [
            {"call": "Game.SetVariable", "with": ["fuse", 1]},
            {"call": "Game.LoadLevel", "with": ["Hose"]}]}]})json");
    EXPECT_THAT(linesOf(tools::checkProject(workspace.project().root)),
                testing::MatchesRegex("2 error: [^\n]*rule 1: Game has no function 'Nope'[^\n]*\n"
                                      "3 error: [^\n]*rule 1, step 1: unknown variable 'fuse'; did you mean 'fuses'.\n"
                                      "4 error: [^\n]*rule 1, step 2: there is no level 'Hose'[^\n]*\n"));
    EXPECT_EQ(problemsOf(LevelDocument(workspace, "House.level.json")).size(), 3U);
}

TEST_F(ScriptNames, ADefinitionIsFoundByScopeAndInOtherFiles) {
    write("Door.lua", "\npublic function Open() end\nfunction ease() end");
    EXPECT_EQ(definitionOf("local a\nlocal function f(a)\n return |a end"), "Assets/Probe.lua:2");
    EXPECT_EQ(definitionOf("local a\ndo\n local a end\nprint(a|)"), "Assets/Probe.lua:1");
    EXPECT_EQ(definitionOf("La|ter()\n\nfunction Later() end"), "Assets/Probe.lua:3");
    EXPECT_EQ(definitionOf("door:Op|en()"), "Assets/Door.lua:2");
    EXPECT_EQ(definitionOf("sector:Call('Op|en')"), "Assets/Door.lua:2");
    EXPECT_EQ(definitionOf("thing.e|ase()"), "Assets/Door.lua:3 Assets/Lib/Tween.lua:2");
    EXPECT_EQ(definitionOf("local T = require('Lib.Tween')\nT.e|ase()"), "Assets/Lib/Tween.lua:2");
    EXPECT_EQ(definitionOf("Game.LoadLevel('Ho|use')"), "Assets/House.level.json:1");
    EXPECT_EQ(definitionOf("unk|nown()"), "");
}

TEST_F(ScriptNames, ASearchSeesUnsavedEditsAndTests) {
    scratch.write("Game/Tests/a.test.lua", "\n  refuses = Fuses");
    TextDocument open(workspace, "Lib/Tween.lua");
    open.replace(0, 0, "-- fuses, fuses\n", "");
    const auto found = [&](SearchOptions options, std::size_t most = 9) {
        std::string all;
        for (const auto& [where, text] : searchProject(workspace, "fuses", options, most))
            all += where.file + ":" + std::to_string(where.line) + " ";
        return all;
    };
    EXPECT_EQ(found({}), "Assets/Lib/Tween.lua:1 Tests/a.test.lua:2 Assets/House.level.json:1 ");
    EXPECT_EQ(found({.matchesCase = true, .matchesWholeWords = true}),
              "Assets/Lib/Tween.lua:1 Assets/House.level.json:1 ");
    EXPECT_EQ(found({}, 1), "Assets/Lib/Tween.lua:1 ");
}

TEST_F(ScriptNames, AnyHalfTypedTextIsSafeToAskAbout) {
    constexpr std::array words{"function", "end", "(",    ")",  "{",     "}",      "[",   "]",    ".",   ":",      ",",
                               "=",        "if",  "then", "\n", "local", "public", "'s'", "Game", "for", "entity", "in",
                               "a",        "[[",  "--",   "\r", "until", "repeat", "::",  "Quit", "\""};
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    for (int round = 0; round < 400; ++round) {
        std::string text;
        for (std::size_t count = random() % 14; count-- > 0;)
            text += words[random() % words.size()] + std::string(random() % 2, ' ');
        const std::size_t at = random() % (text.size() + 1);
        EXPECT_EQ(std::ssize(indentationOf(text, false)), std::ranges::count(text, '\n') + 1) << text;
        EXPECT_NO_THROW(callAt(tools::testingApi(), text, at)) << text;
        EXPECT_NO_THROW(definitionsAt(workspace, "Probe.lua", text, at)) << text;
    }
    EXPECT_EQ(definitionOf("|a = " + std::string(100000, '(')), "");
}

TEST(Indentation, FollowsBlocksInTheScriptsOwnUnitAndSparesLongStrings) {
    std::string shown;
    for (const auto& margin :
         indentationOf("Invoke(function()\n\tif a then -- end\nb = [[\n x]]\nelse\n\nend\nend, 1)\n", false))
        shown += margin.value_or("kept") + "|";
    EXPECT_EQ(shown, "|\t|\t\t|kept|\t|\t\t|\t|||");
}

}  // namespace
}  // namespace alcove::editor
