#pragma once

#include <alcove/core/diagnostics.hpp>
#include <alcove/editor/signal.hpp>
#include <alcove/game/input.hpp>

#include <QElapsedTimer>
#include <QTimer>

namespace alcove::game {
class Game;
}

namespace alcove::editor::ui {

class Editor;
class Page;

/// A line that a running game has said.
struct Output {
    enum class Kind : std::uint8_t { Print, Log, ScriptError };

    Kind kind;
    Diagnostic diagnostic;
};

/// Where to put the player, in place of where the level does.
struct StartPoint {
    Vec3 feet;
    std::optional<float> yaw;
};

/// The game that runs inside the editor, on a copy of the project that has the unsaved edits. Its saves stay in memory.
class Play {
public:
    explicit Play(Editor& editor);
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;
    ~Play();

    /// Plays the editor's level. Throws `InputError` if the game would refuse it.
    void start(const std::optional<StartPoint>& from = {});
    void stop();
    void setPaused(bool isPaused);
    /// One frame of 1/60 s, after which it is paused.
    void step();

    /// Null unless it is playing or paused.
    [[nodiscard]] const game::Game* game() const;
    /// The page of the level that it started from, or null.
    [[nodiscard]] Page* page() const { return page_; }
    /// Whether the game is still in that level, so that its ids are the document's.
    [[nodiscard]] bool isInFirstLevel() const;
    [[nodiscard]] bool isPaused() const { return run_ && !timer_.isActive(); }

    /// What the next frame gets. The game's view fills it in.
    game::FrameInput input;

    /// Sent once there is a game, and before any of its scripts has run.
    Signal<> starting;
    /// Sent when the game has started, paused, resumed or stopped.
    Signal<> stateChanged;
    /// Sent while the game still exists, for whatever holds on to it.
    Signal<> stopping;
    /// Sent whenever the game shows another frame.
    Signal<> advanced;
    Signal<const Output&> said;

private:
    struct Run;

    void advance(double dt);

    Editor& editor_;
    std::unique_ptr<Run> run_;
    Page* page_ = nullptr;
    QTimer timer_;
    QElapsedTimer sinceFrame_;
};

}  // namespace alcove::editor::ui
