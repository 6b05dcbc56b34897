// The Timeline panel, and the commands that move through a run and save it.

#include "timeline_strip.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/ui/editor.hpp>
#include <alcove/editor/ui/prompts.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/game/timeline.hpp>
#include <alcove/tools/recordings.hpp>

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QToolBar>
#include <QToolButton>

namespace alcove::editor::ui {
namespace {

constexpr std::string_view suffix = game::Recording::suffix;

void offerRecordings(Editor& editor) {
    const auto open = [&editor](const std::string& path) {
        if (editor.attempt([&] { editor.play().open(path); })) editor.showPanel("Timeline");
    };
    const std::string root = editor.project().root + "/";
    std::vector<Choice> choices;
    for (const std::string& path : assets::Folder(root).list(suffix))
        choices.push_back({QString::fromStdString(path), "", icon("timeline"), [=] { open(root + path); }});
    choices.push_back({"Another file…", "", icon("folder"), [=, &editor] {
                           const QString path =
                               QFileDialog::getOpenFileName(&editor, "Open Recording", QString::fromStdString(root));
                           if (!path.isEmpty()) open(path.toStdString());
                       }});
    offerChoices(editor, "Type part of a recording's name", std::move(choices));
}

void saveRecording(Editor& editor) {
    editor.play().setPaused(true);
    askForText(
        editor, "Save Recording", "Its path in the project's folder:", "Recordings/Run", [&](const QString& typed) {
            const auto path =
                normalizeAssetPath(std::string(withoutSuffix(typed.toStdString(), suffix)) + std::string(suffix));
            if (!path || fileName(*path) == suffix) throw InputError("Type a file name that is inside the project.");
            const std::string whole = editor.project().root + "/" + *path;
            if (QFileInfo::exists(QString::fromStdString(whole))) throw InputError(*path + " exists already.");
            editor.play().timeline()->writeRecording(whole);
            editor.say("Saved " + QString::fromStdString(*path));
        });
}

void saveAsTest(Editor& editor) {
    editor.play().setPaused(true);
    askForText(editor, "Save Run as a Test", "A name for the test and its files:", "Run", [&](const QString& typed) {
        const std::string test =
            tools::saveAsTest(editor.project(), editor.play().timeline()->recording(), typed.toStdString());
        editor.say("Saved " + QString::fromStdString(test));
    });
}

void addCommands(Editor& editor) {
    Play& play = editor.play();
    const auto isPlaying = [&play] { return play.timeline() != nullptr; };
    const auto add = [&](Command command) {
        command.menu = "Play";
        if (!command.isEnabled) command.isEnabled = isPlaying;
        editor.commands().add(std::move(command));
    };
    add({.name = "Step Back", .group = 1, .keys = "F7", .icon = "stepBack", .run = [&play] {
             play.seek(play.timeline()->frame() - 1);
         }});
    add({.name = "Go Back a Second", .group = 2, .keys = "Shift+F7", .icon = "previous", .run = [&play] {
             const double then = play.game()->clock.unscaledTime - 1;
             std::int64_t frame = play.timeline()->frame();
             for (double time = then + 1; frame > 0 && time > then;)
                 time -= play.timeline()->recording().inputs.at(--frame).dt;
             play.seek(frame);
         }});
    add({.name = "Play Again from Here",
         .group = 2,
         .keys = "F10",
         .icon = "reload",
         .help = "Plays the same input again, with the scripts as they are now saved.",
         .run =
             [&editor] {
                 if (editor.play().page()) editor.showPage(*editor.play().page());
                 editor.play().playAgain();
             },
         .isEnabled = [&play] { return play.timeline() && play.timeline()->frame() < play.timeline()->lastFrame(); }});
    add({.name = "Open Recording…",
         .group = 3,
         .icon = "folder",
         .run = [&editor] { offerRecordings(editor); },
         .isEnabled = [] { return true; }});
    add({.name = "Save Recording…", .group = 3, .icon = "record", .run = [&editor] { saveRecording(editor); }});
    add({.name = "Save Run as a Test…",
         .group = 3,
         .icon = "test",
         .help = "Writes a test that replays this run, and fails if the result is different.",
         .run = [&editor] { saveAsTest(editor); }});
}

QString placeOf(const game::Timeline* timeline) {
    if (!timeline) return "";
    const QString place = QString("Frame %1 of %2 · %3 s")
                              .arg(timeline->frame())
                              .arg(timeline->lastFrame())
                              .arg(timeline->game().clock.unscaledTime, 0, 'f', 2);
    return timeline->difference().empty() ? place : place + " · " + QString::fromStdString(timeline->difference());
}

}  // namespace

void addTimeline(Editor& editor) {
    addCommands(editor);
    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    for (const QString name : {"Go Back a Second", "Step Back", "Pause", "Step a Frame", "Play Again from Here", "",
                               "Open Recording…", "Save Recording…", "Save Run as a Test…", ""}) {
        if (name.isEmpty()) {
            bar->addSeparator();
            continue;
        }
        bar->addAction(editor.commands().named(name));
    }
    static_cast<QToolButton*>(bar->widgetForAction(editor.commands().named("Play Again from Here")))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* place = new QLabel;
    place->setTextFormat(Qt::PlainText);
    place->setIndent(8);
    bar->addWidget(place);

    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(new TimelineStrip(editor.play()), 1);
    editor.addPanel("Timeline", panel, Qt::BottomDockWidgetArea, "Alt+T");

    const auto follow = [&editor, place] {
        place->setText(placeOf(editor.play().timeline()));
        if (editor.play().isPaused()) editor.refreshCommands();
    };
    editor.keep(editor.play().advanced.connect(follow));
    editor.keep(editor.play().stateChanged.connect([&editor, follow] {
        follow();
        if (editor.play().isPaused()) editor.showPanel("Timeline");
    }));
}

}  // namespace alcove::editor::ui
