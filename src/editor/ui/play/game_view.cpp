#include "game_view.hpp"

#include "map2d/map_painting.hpp"
#include "widgets/devices.hpp"

#include <alcove/editor/ui/play.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/game/game.hpp>
#include <alcove/game/view.hpp>

#include <QMouseEvent>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QPainter>

namespace alcove::editor::ui {
namespace {

game::MouseButton buttonOf(const QMouseEvent& event) {
    switch (event.button()) {
        case Qt::LeftButton: return game::MouseButton::Left;
        case Qt::MiddleButton: return game::MouseButton::Middle;
        case Qt::RightButton: return game::MouseButton::Right;
        case Qt::BackButton: return game::MouseButton::Back;
        default: return game::MouseButton::Forward;
    }
}

}  // namespace

GameView::GameView(Editor& editor) : editor_(editor), play_(editor.play()), controls_(play_.controls) {
    setObjectName("game");
    subscriptions_ = {
        play_.thumbnailWanted.connect([this](std::string& pixels) {
            if (pixels.empty()) pixels = drawThumbnail();
        }),
        editor.assetsChanged.connect([this](const auto& paths) { forgetFiles(paths); }),
        play_.stopping.connect([this] { forgetGame(); }),
        play_.stateChanged.connect([this] { followCursorState(); }),
        play_.advanced.connect([this] {
            update();
            followCursorState();
        }),
    };
}

void GameView::takeControl() {
    setFocus();
    if (isVisible()) controls_.input.windowSize = sizeInPixels();
    // The focus may arrive later, if the window is not yet active.
    controls_.setFocused(true);
    controls_.captureMouse();
    followCursorState();
}

bool GameView::isRunning() const { return play_.game() && !play_.isPaused(); }

void GameView::followCursorState() {
    const scene::CursorState cursor = controls_.cursor();
    const bool isPlayed = isRunning() && hasFocus() && isVisible();
    const bool isLocked = isPlayed && cursor.lockState == scene::CursorLockMode::Locked;
    isLocked ? look_.begin(mapFromGlobal(QCursor::pos())) : look_.end();
    setCursor(isPlayed && !cursor.visible ? Qt::BlankCursor : Qt::ArrowCursor);
    if (!play_.game() || !isVisible()) return;

    // A level without sectors is a menu, which needs none.
    const game::Stage& stage = play_.game()->stage;
    const game::PlayerNumber viewer = play_.game()->localPlayers.front();
    const bool lacksCamera =
        !stage.map.sectors().empty() && !game::findActive<scene::Camera>(stage.world, viewer).component;
    const QString caption = play_.isPaused()        ? "Paused. F6 resumes; F7 and F8 step back and forward."
                            : lacksCamera           ? "There is no camera. Map > Create Player adds one."
                            : controls_.isWaiting() ? QString::fromUtf8(player::Controls::clickPrompt)
                            : !isPlayed         ? "The game is running. Click to take control, or press F6 to pause."
                            : play_.hasGuests() ? QString("Player %1. Shift+F9 goes to the next.").arg(viewer)
                                                : "";
    if (std::exchange(caption_, caption) != caption) redrawMarks();
    if (hasFocus()) editor_.setHint("Escape frees the mouse, and edits reach the game at once. F5 stops; F6 pauses.");
}

const game::Game* GameView::gameToDraw() { return play_.shownGame(); }

void GameView::draw(render::Renderer& renderer) {
    QElapsedTimer spent;
    spent.start();
    renderer.setViewer(play_.game()->localPlayers.front());
    renderer.draw();
    if (!play_.timesDrawing) return;
    context()->functions()->glFinish();
    play_.drawn(static_cast<double>(spent.nsecsElapsed()) / 1e6);
}

void GameView::paintMarks(QPainter& painter) {
    if (!caption_.isEmpty()) paintLabel(painter, {width() / 2.0, height() - 24.0}, caption_, colors::text);
}

void GameView::onKey(const QKeyEvent& event) {
    const std::optional<Key> key = keyOf(event);
    if (event.type() == QEvent::KeyPress && (key != Key::Backspace || event.isAutoRepeat()))
        controls_.type(event.text().toStdString());
    if (!key || event.isAutoRepeat()) return;
    event.type() == QEvent::KeyPress ? controls_.pressKey(*key) : controls_.input.release(*key);
    followCursorState();
}

bool GameView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        // While it has the mouse, the editor keeps only the keys that stop, pause and step.
        const auto& key = static_cast<const QKeyEvent&>(*event);
        const bool isEditors = (key.key() >= Qt::Key_F5 && key.key() <= Qt::Key_F10) ||
                               (!look_.isOn() && key.modifiers().testFlag(Qt::ControlModifier));
        event->setAccepted(!isEditors);
        return true;
    }
    if (event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease) {
        onKey(static_cast<const QKeyEvent&>(*event));
        return true;
    }
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut || event->type() == QEvent::Hide) {
        controls_.setFocused(event->type() == QEvent::FocusIn);
        followCursorState();
    }
    return Surface::event(event);
}

void GameView::mousePressEvent(QMouseEvent* event) {
    controls_.pressMouseButton(buttonOf(*event));
    takeControl();
}

void GameView::mouseReleaseEvent(QMouseEvent* event) { controls_.input.release(buttonOf(*event)); }

void GameView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF pixels = event->position() * devicePixelRatio();
    const Vec2 before = std::exchange(controls_.input.mousePosition, Vec2(pixels.x(), pixels.y()));
    if (look_.isOn()) {
        look_.moveTo(event->position());
    } else if (isRunning() && controls_.cursor().lockState != scene::CursorLockMode::Locked) {
        controls_.moveMouse(controls_.input.mousePosition - before);
    }
}

void GameView::wheelEvent(QWheelEvent* event) {
    if (isRunning()) controls_.input.mouseScroll += static_cast<float>(event->angleDelta().y()) / 120;
}

void GameView::resizeEvent(QResizeEvent* event) {
    controls_.input.windowSize = sizeInPixels();
    Surface::resizeEvent(event);
}

}  // namespace alcove::editor::ui
