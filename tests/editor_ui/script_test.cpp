// Writing scripts, finding a bug on the timeline, and running tests.

#include "code/code_view.hpp"
#include "fixture.hpp"
#include "play/timeline_strip.hpp"

#include <alcove/editor/ui/notices.hpp>
#include <alcove/game/timeline.hpp>
#include <alcove/tools/testing.hpp>

#include <gmock/gmock.h>

#include <QApplication>
#include <QHelpEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScopeGuard>
#include <QToolTip>
#include <QTreeWidget>

namespace alcove::editor::ui {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* gemScript = "Assets/Scripts/Gem.lua";

class Scripting : public EditorTest {
protected:
    [[nodiscard]] game::Timeline& timeline() const { return *editor().play().timeline(); }
    [[nodiscard]] std::string text() const { return editor().page()->document().text(); }

    /// Of a row of the inspector's running values.
    static std::string liveValue(const QString& name) {
        const auto rows = find<QTreeWidget>("live").findItems(name, Qt::MatchExactly | Qt::MatchRecursive);
        return rows.empty() ? "" : rows.front()->text(1).toStdString();
    }

    [[nodiscard]] std::string notice() const {
        std::string words;
        for (const QLabel* label : editor().notices().findChildren<QLabel*>()) words += label->text().toStdString();
        return words;
    }

    /// Puts a shell script on the search path, for as long as the result lives. It runs in the scratch folder.
    [[nodiscard]] auto provideProgram(const std::string& name, const std::string& script) const {
        scratch.write("bin/" + name, "#!/bin/sh\ncd '" + scratch.path("") + "'\n" + script + "\n");
        std::filesystem::permissions(scratch.path("bin/" + name), std::filesystem::perms::owner_all);
        const QByteArray before = qgetenv("PATH");
        qputenv("PATH", QByteArray::fromStdString(scratch.path("bin") + ":") + before);
        return qScopeGuard([before] { qputenv("PATH", before); });
    }

    void playUntil(std::int64_t frame) {
        press("F5");
        ASSERT_TRUE(waitFor([&] { return timeline().frame() >= frame; }));
        press("F6");
    }
};

TEST_F(Scripting, AScriptIsWrittenWithCompletionHelpAndItsFaultsShown) {
    write(gemScript, "-- Zoë\r\n");
    start();
    editor().open("Scripts/Gem.lua", 2);
    auto& code = find<CodeView>();
    type("public number speed = 2");
    press("Return");
    type("entity:AddComponent(Component.Rig");
    EXPECT_TRUE(code.isCompleting());
    press("Tab");
    ASSERT_TRUE(waitFor([&] { return !code.faults().empty(); }));
    EXPECT_THAT(find<QLabel>("scriptFault").text().toStdString(), HasSubstr("Line 3: ')' expected"));
    EXPECT_NE(code.SendScintilla(CodeView::SCI_INDICATORALLONFOR, code.positionFromLineIndex(2, 1)), 0);
    EXPECT_EQ(code.SendScintilla(CodeView::SCI_GETSTYLEAT, code.positionFromLineIndex(1, 0)), 5) << "a keyword";
    type(")");
    ASSERT_TRUE(waitFor([&] { return code.faults().empty(); }));
    const std::string written = "-- Zoë\r\npublic number speed = 2\r\nentity:AddComponent(Component.Rigidbody)";
    EXPECT_EQ(text(), written);

    const long name = code.positionFromLineIndex(2, 10);
    const QPoint point(static_cast<int>(code.SendScintilla(CodeView::SCI_POINTXFROMPOSITION, 0, name)) + 2,
                       static_cast<int>(code.SendScintilla(CodeView::SCI_POINTYFROMPOSITION, 0, name)) + 4);
    QHelpEvent rest(QEvent::ToolTip, point, code.viewport()->mapToGlobal(point));
    QApplication::sendEvent(code.viewport(), &rest);
    EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("AddComponent("));
    QToolTip::hideText();

    press("Ctrl+F");
    type("e");
    click(middleOf(find<QLineEdit>("replace")));
    type("ee");
    click(button("Replace All"));
    press("Escape");
    EXPECT_THAT(text(), HasSubstr("numbeer speeeed"));
    press("Ctrl+Z");
    EXPECT_EQ(text(), written);
    EXPECT_EQ(code.text().toStdString(), written);
    press("Ctrl+S");
    EXPECT_EQ(read(gemScript), written);
    EXPECT_EQ(editor().workspace().script("Scripts/Gem.lua")->fields.at(0).name, "speed");
    while (!editor().page()->document().undoName().empty()) press("Ctrl+Z");
    EXPECT_EQ(code.text(), "-- Zoë\r\n");
}

TEST_F(Scripting, AWaitingCoroutineIsShownWithItsLineAndItsLocals) {
    write(gemScript,
          "public int worth = 1\nfunction Start()\n    StartCoroutine(function()\n        local laps = 3\n"
          "        Wait(100)\n    end)\nend\n");
    start();
    playUntil(5);
    const auto& entities = timeline().game().stage.level().entities;
    const auto gem = std::ranges::find_if(entities, [](const auto& each) { return !each.scripts.empty(); });
    level().select({.entities = {gem->id}});
    editor().showPanel("Inspector");
    EXPECT_TRUE(waitFor([&] { return liveValue("coroutine 1").ends_with("at Gem.lua:5"); }));
    EXPECT_EQ(liveValue("local laps"), "3");
}

TEST_F(Scripting, ABugIsFoundOnTheTimelineAndMendedWithoutRestarting) {
    write(gemScript,
          "public int worth = 1\nlocal frames = 0\nfunction Update()\n    frames = frames + 1\n"
          "    if frames == 12 then Global.score = Global.wrong + worth end\nend\n");
    start();
    playUntil(25);
    const std::int64_t last = timeline().lastFrame();
    auto& strip = find<TimelineStrip>();
    click({&strip, strip.placeOfMark(12) + QPoint(3, 0)});
    EXPECT_EQ(timeline().frame(), 12);
    editor().showPanel("Inspector");
    EXPECT_TRUE(waitFor([&] { return liveValue("local frames") == "12" && liveValue("worth") == "10"; }));
    drag({&strip, strip.placeOfMark(20) + QPoint(0, 20)}, {&strip, strip.placeOfMark(5) + QPoint(0, 20)});
    press("F8, F8, F7");
    EXPECT_TRUE(waitFor([&] { return liveValue("local frames") == "6"; }));

    editor().showPanel("Console");
    auto& console = find<QListWidget>("console");
    const auto errors = [&] { return console.findItems("wrong", Qt::MatchContains); };
    ASSERT_TRUE(waitFor([&] { return errors().size() == 1; }));
    click(row(console, errors().front()->text()));
    int line = 0;
    int index = 0;
    find<CodeView>().getCursorPosition(&line, &index);
    EXPECT_EQ(line + 1, 5);
    press("Ctrl+F");
    type("Global.wrong");
    press("Escape");
    type("5");
    press("Ctrl+S, F7, F10");
    ASSERT_TRUE(waitFor([&] { return editor().play().isPaused() && timeline().frame() == last; }));
    EXPECT_TRUE(errors().empty());
    EXPECT_TRUE(waitFor([&] { return liveValue("score") == "15"; }));
    EXPECT_TRUE(waitFor([&] { return liveValue("local frames") == std::to_string(last); }));
}

TEST_F(Scripting, AnExportGoesOnInTheBackgroundAndLeadsToAnError) {
    // The export waits until the test has seen the editor go on without it.
    const auto restorePath = provideProgram(
        "alcove", "until rm go 2>/dev/null; do sleep 0.05; done\nexec " ALCOVE_PROGRAM_FOLDER "/alcove \"$@\"");
    const auto exportUntil = [&](const char* words) {
        whenAsked([] { press("Return"); });
        run("Export Game for Linux");
        EXPECT_THAT(notice(), testing::HasSubstr("Exporting"));
        scratch.write("go", "");
        return waitFor([&] { return notice().find(words) != std::string::npos; });
    };
    start();
    ASSERT_TRUE(exportUntil("Exported the game. Play it with")) << notice();
    EXPECT_EQ(scratch.read("Game-linux/game/Assets/Scripts/Gem.lua"), read("Assets/Scripts/Gem.lua"));

    write("Assets/Broken.lua", "\nfunction (");
    ASSERT_TRUE(exportUntil("Nothing was exported: Assets/Broken.lua:2")) << notice();
    click(button("Go There"));
    EXPECT_EQ(editor().pages().current()->document().path(), "Broken.lua");
}

// The real server needs the web player, so the tests of the ports try that.
TEST_F(Scripting, PlayInBrowserSavesAndOpensOneServerUntilItIsStopped) {
    const auto restoreServer = provideProgram("alcove", R"(echo "$1 $2 $3" >>started
        trap 'touch stopped; exit' TERM
        echo 'Open http://127.0.0.1:1/ in a browser.'
        while sleep 0.05; do :; done)");
    const auto restoreBrowser = provideProgram("xdg-open", R"(echo "$1" >>opened)");
    scratch.write("opened", "");
    start();
    run("Create UI Entity");
    run("Play in Browser");
    EXPECT_FALSE(level().isModified());
    ASSERT_TRUE(waitFor([&] { return scratch.read("opened") == "http://127.0.0.1:1/\n"; })) << notice();
    EXPECT_THAT(notice(), HasSubstr("The game is at http://127.0.0.1:1/"));

    run("Play in Browser");
    EXPECT_TRUE(waitFor([&] { return std::ranges::count(scratch.read("opened"), '\n') == 2; }));
    EXPECT_EQ(scratch.read("started"), "run --target web\n");
    click(button("Stop"));
    EXPECT_TRUE(waitFor([&] { return std::filesystem::exists(scratch.path("stopped")); }));
}

TEST_F(Scripting, ARunIsSavedAsARecordingAndAsATestWhichThePanelRuns) {
    qputenv("PATH", QByteArray(ALCOVE_PROGRAM_FOLDER ":") + qgetenv("PATH"));
    write("Tests/wrong.test.lua", "Test.Case('sums', function()\n    Test.Equal(1 + 1, 3)\nend)\n");
    start();
    playUntil(10);
    const game::StateHash ending = game::hashOf(timeline().game());
    for (const char* command : {"Save Recording", "Save Run as a Test"}) {
        whenAsked([] { press("Return"); });
        run(command);
    }
    press("F5");

    run("Open Recording");
    type("Recordings/Run");
    press("Return");
    ASSERT_NE(editor().play().timeline(), nullptr);
    EXPECT_EQ(timeline().frame(), 0);
    press("F6");
    ASSERT_TRUE(waitFor([&] { return editor().play().isPaused(); }));
    EXPECT_EQ(game::hashOf(timeline().game()), ending);
    press("F5");

    press("Ctrl+F5");
    ASSERT_TRUE(waitFor([] { return find<QLabel>("testSummary").text() != "Running…"; }));
    EXPECT_EQ(find<QLabel>("testSummary").text().toStdString(), "2 passed, 1 failed");
    click(row(find<QTreeWidget>("tests"), "wrong.test.lua: sums"));
    press("End, Left, Backspace");
    type("2");
    press("Ctrl+F5");
    EXPECT_TRUE(waitFor([] { return find<QLabel>("testSummary").text() == "3 passed, 0 failed"; }));
    EXPECT_THAT(read("Tests/wrong.test.lua"), Not(HasSubstr("3")));
}

TEST(ScriptHelp, TracesTypesThroughFieldsAssignmentsAnnotationsAndCalls) {
    const auto namesAfter = [](const std::string& text) {
        std::vector<std::string> names;
        for (const Suggestion& each : suggestionsAt(tools::testingApi(), text, text.size())) names.push_back(each.name);
        return names;
    };
    for (const auto& [text, name] : std::initializer_list<std::pair<const char*, const char*>>{
             {"x = Component.", "Collider"},
             {"Game.MessageBox.", "SetMessage"},
             {"entity.transform.position.", "x"},
             {"Game.FindEntity(f('a')):", "Destroy"},
             {"Game.GetEntities()[1].", "name"},
             {"public Sector gate\ngate:", "GetFloor"},
             {"local body\nfunction Start()\n  body = entity.rigidbody -- mine\nend\nbody.", "velocity"},
             {"function OnTriggerEnter(who)\n  who.", "transform"},
             {"---@param door Sector\nlocal function Open(door)\n  door:", "GetFloor"},
             {"local lantern = 1\nlan", "lantern"},
             {"function onco", "OnCollision"}}) {
        EXPECT_THAT(namesAfter(text), testing::Contains(name)) << text;
    }
    EXPECT_THAT(namesAfter("entity."), Not(testing::Contains("Destroy")));
    for (const char* text : {"unknown.", "a = a\na.", ").", "]:"})
        EXPECT_THAT(namesAfter(text), testing::IsEmpty()) << text;
}

}  // namespace
}  // namespace alcove::editor::ui
