#include "level/level_page.hpp"

#include <alcove/editor/ui/notices.hpp>
#include <alcove/editor/ui/play.hpp>
#include <alcove/editor/ui/prompts.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QAction>

namespace alcove::editor::ui {
namespace {

void attemptStart(Editor& editor, const std::function<void()>& start) {
    editor.notices().withdraw("play");
    editor.showPage(*editor.levelPage());
    try {
        start();
    } catch (const InputError& error) {
        editor.notices().post("play", Severity::Error,
                              "The level cannot be played. " + QString(error.what()).section('\n', 0, 0));
        editor.showPanel("Problems");
    }
}

void start(Editor& editor, const std::optional<StartPoint>& from) {
    attemptStart(editor, [&] { editor.play().start(from); });
}

void offerMatches(Editor& editor) {
    constexpr int mostTried = 4;
    const int most = std::min(editor.project().settings.maxPlayers, mostTried);
    if (most == 1) throw InputError("This is a single-player game. Raise Max Players in File > Project Settings.");
    std::vector<Choice> choices;
    for (int players = 2; players <= most; ++players) {
        for (const int milliseconds : {0, 50, 100, 150, 300}) {
            const auto play = [&editor, players, milliseconds] {
                attemptStart(editor, [&] { editor.play().startTogether(players, milliseconds / 1000.0); });
            };
            choices.push_back({QString("%1 players, %2 ms").arg(players).arg(milliseconds), "round trip", {}, play});
        }
    }
    offerChoices(*editor.levelPage(), "Choose the number of players and the network latency", std::move(choices));
}

}  // namespace

void addPlayCommands(Editor& editor) {
    Commands& commands = editor.commands();
    Play& play = editor.play();
    const auto isPlaying = [&play] { return play.game() != nullptr; };
    const auto canStart = [&editor] { return editor.level() && !editor.level()->isDragging(); };
    const auto playedPage = [&play] { return static_cast<LevelPage*>(play.page()); };

    QAction* playOrStop =
        commands.add({.name = "Play",
                      .menu = "Play",
                      .keys = "F5",
                      .help = "Starts or stops playing the level. Your edits apply to the running game.",
                      .isOnToolbar = true,
                      .caption = "Play",
                      .run = [&] { play.game() ? play.stopAndReturn() : start(editor, {}); },
                      .isEnabled = [=] { return isPlaying() || canStart(); },
                      .label = [=] { return isPlaying() ? "Stop" : "Play"; }});
    commands.add({.name = "Play from Here",
                  .menu = "Play",
                  .keys = "Shift+F5",
                  .icon = "playHere",
                  .help = "Starts playing under the cursor on the map, or else at the 3D view's camera.",
                  .isOnToolbar = true,
                  .run = [&] { start(editor, LevelPage::inFront(editor)->startPoint()); },
                  .isEnabled = [=, &editor] { return canStart() && LevelPage::inFront(editor); }});
    commands.add({.name = "Play from Title",
                  .menu = "Play",
                  .keys = "Ctrl+Shift+F5",
                  .help = "Starts in the game's first level, as a player does.",
                  .run = [&] { attemptStart(editor, [&] { play.startFromTitle(); }); },
                  .isEnabled = canStart});
    commands.add(
        {.name = "Play Together",
         .menu = "Play",
         .help = "Plays the level with two to four players, over a simulated network with a latency that you choose.",
         .run = [&] { offerMatches(editor); },
         .isEnabled = canStart});
    commands.add({.name = "Next Player",
                  .menu = "Play",
                  .keys = "Shift+F9",
                  .help = "Switches the keyboard, the mouse and the view to the next player.",
                  .run = [&play] { play.handOver(); },
                  .isEnabled = [&play] { return play.hasGuests(); }});
    commands.add({.name = "Pause",
                  .menu = "Play",
                  .group = 1,
                  .keys = "F6",
                  .icon = "pause",
                  .isOnToolbar = true,
                  .run =
                      [=, &play] {
                          play.setPaused(!play.isPaused());
                          if (!play.isPaused() && !playedPage()->isLookingAround()) playedPage()->lookAround(false);
                      },
                  .isEnabled = isPlaying,
                  .isChecked = [&play] { return play.isPaused(); }});
    commands.add({.name = "Step a Frame",
                  .menu = "Play",
                  .group = 1,
                  .keys = "F8",
                  .icon = "step",
                  .isOnToolbar = true,
                  .run = [&play] { play.step(); },
                  .isEnabled = isPlaying});
    commands.add({.name = "Look Around",
                  .menu = "Play",
                  .group = 1,
                  .keys = "F9",
                  .icon = "eye",
                  .help = "Leaves the game's camera, to fly about the running game.",
                  .isOnToolbar = true,
                  .run = [=] { playedPage()->lookAround(!playedPage()->isLookingAround()); },
                  .isEnabled = [=, &play] { return isPlaying() && !play.hasOwnWindow(); },
                  .isChecked = [=] { return playedPage() && playedPage()->isLookingAround(); }});

    const auto follow = [=, &editor] {
        playOrStop->setIcon(isPlaying() ? icon("stop", colors::error) : icon("play", colors::good));
        playOrStop->setIconText(isPlaying() ? "Stop" : "Play");
        editor.refreshCommands();
    };
    editor.keep(play.stateChanged.connect(follow));
    follow();
}

}  // namespace alcove::editor::ui
