#include "ui_canvas.hpp"

#include "map2d/map_painting.hpp"
#include "widgets/devices.hpp"

#include <alcove/assets/kinds.hpp>
#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/preview.hpp>
#include <alcove/editor/ui/prompts.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>

namespace alcove::editor::ui {
namespace {

constexpr float margin = 20;  ///< Around the window, in the widget's pixels.
constexpr float reach = 6;    ///< Of handles and of snapping, likewise.

constexpr std::array<glm::ivec2, 8> handles{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

QPointF pointOn(const QRectF& area, Vec2 share) {
    return area.topLeft() + QPointF(area.width() * share.x, area.height() * share.y);
}

Vec2 shareOf(glm::ivec2 side) { return Vec2(side + 1) / 2.0F; }

/// For a script or a font. `element` is `noId` where it fell on none.
void dropOnElement(LevelDocument& level, const std::string& path, Id element) {
    if (element == noId) throw InputError("drop it on a button, a text or another element");
    const bool isScript = path.ends_with(".lua");
    level.edit(isScript ? "Add Script" : "Set Font", [&] {
        isScript ? addScript(level, Target::entity(element), path)
                 : setValue(level, ensureComponent(level, element, scene::kindOf<scene::UIText>()), "font",
                            scene::toValue(path));
        level.select({.entities = {element}});
    });
}

}  // namespace

UICanvas::UICanvas(LevelView& shared, Preview& preview) : view_(shared), preview_(preview) {
    setObjectName("uiCanvas");
    setAcceptDrops(true);
    subscriptions_ = {
        view_.editor.assetsChanged.connect([this](const auto& paths) { forgetFiles(paths); }),
        view_.level.changed.connect([this](const Change& change) {
            if (!view_.level.entities().contains(hovered_.entity)) hovered_ = {};
            change.touchesContents() ? redraw() : redrawMarks();
        }),
    };
}

void UICanvas::setWindowSize(Vec2 size) {
    window_ = size;
    redraw();
}

float UICanvas::zoom() const {
    const Vec2 zooms = (Vec2(width(), height()) - 2 * margin) / window_;
    return std::min(zooms.x, zooms.y);
}

QPointF UICanvas::toScreen(Vec2 point) const {
    const Vec2 at = glm::round((Vec2(width(), height()) - window_ * zoom()) / 2.0F) + point * zoom();
    return {at.x, at.y};
}

Vec2 UICanvas::toWindow(QPointF point) const {
    point -= toScreen({0, 0});
    return Vec2(point.x(), point.y()) / zoom();
}

QRectF UICanvas::areaOf(Id entity) const {
    const scene::Rectangle rectangle = rectangleOf(view_.level, entity, window_);
    return {toScreen(rectangle.corner), toScreen(rectangle.corner + rectangle.size)};
}

std::vector<Id> UICanvas::selected() const {
    std::vector<Id> entities = uiEntitiesInLayers(view_.level);
    std::erase_if(entities, [&](Id id) { return !view_.level.selection().entities.contains(id); });
    return entities;
}

Id UICanvas::createPicture(const std::string& path) {
    const QSize own = path.empty() ? QSize(200, 100) : view_.editor.pictures().image(path).size();
    const int longest = std::max(own.width(), own.height());
    const float scale = static_cast<float>(std::clamp(longest, 64, 512)) / static_cast<float>(longest);
    return createUIElement(view_.level, UIElement::Picture, path, glm::round(Vec2(own.width(), own.height()) * scale));
}

const game::Game* UICanvas::gameToDraw() {
    game::Game& game = preview_.game();
    game.input.beginFrame({.windowSize = window_});
    return &game;
}

/// It is read back and shrunk with care, because OpenGL's own shrinking would shred small text.
void UICanvas::draw(render::Renderer& renderer) {
    renderer.draw();
    const assets::Image drawn = renderer.capture();
    const QSize shown = (QSizeF(window_.x, window_.y) * zoom() * devicePixelRatio()).toSize();
    picture_ = QImage(&drawn.pixels.front().x, drawn.width, drawn.height, QImage::Format_RGBX8888)
                   .convertToFormat(QImage::Format_RGB32)
                   .scaled(shown, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    picture_.setDevicePixelRatio(devicePixelRatio());
}

void UICanvas::paintSelected(QPainter& painter, Id entity, bool isAlone) const {
    const QRectF area = areaOf(entity);
    painter.setPen(QPen(colors::selected, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area);
    if (!isAlone) return;

    const scene::UITransform& transform = uiTransformOf(view_.level, entity);
    const auto [corner, size] = frameOf(view_.level, entity, window_);
    const QRectF anchors(toScreen(corner + transform.anchorMin * size), toScreen(corner + transform.anchorMax * size));
    const QPointF pivot = pointOn(area, transform.pivot);
    painter.setPen(QPen(colors::hovered, 1, Qt::DashLine));
    painter.drawLine(anchors.center(), pivot);
    painter.setPen(QPen(colors::hovered, 1.5));
    painter.setBrush(colors::canvas);
    for (const glm::ivec2 side : std::span(handles).first(4)) {
        const QPointF tip = pointOn(anchors, shareOf(side));
        painter.drawPolygon(
            QPolygonF{tip, tip + QPointF(side.x * 11, side.y * 4), tip + QPointF(side.x * 4, side.y * 11)});
    }
    painter.setPen(QPen(colors::selected, 1.5));
    for (const glm::ivec2 side : handles)
        painter.drawRect(QRectF(pointOn(area, shareOf(side)) - QPointF(3, 3), QSizeF(6, 6)));
    painter.setPen(QPen(colors::hovered, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(pivot, 5, 5);
}

void UICanvas::paintMarks(QPainter& painter) {
    const QRectF window(toScreen({0, 0}), toScreen(window_));
    painter.fillRect(rect(), colors::canvas);
    painter.drawImage(window.topLeft(), picture_);
    painter.setPen(colors::border);
    painter.drawRect(window.adjusted(-0.5, -0.5, 0.5, 0.5));

    const std::vector<Id> all = uiEntitiesInLayers(view_.level);
    for (const Id entity : all) {
        painter.setPen(entity == hovered_.entity ? QPen(colors::hovered, 1.5)
                                                 : QPen(faded(Qt::white, 0.4), 1, Qt::DotLine));
        painter.drawRect(areaOf(entity));
    }
    painter.setPen(colors::error);
    if (guides_[0]) painter.drawLine(toScreen({*guides_[0], 0}), toScreen({*guides_[0], window_.y}));
    if (guides_[1]) painter.drawLine(toScreen({0, *guides_[1]}), toScreen({window_.x, *guides_[1]}));
    const std::vector<Id> chosen = selected();
    for (const Id entity : chosen) paintSelected(painter, entity, chosen.size() == 1);
    if (all.empty())
        paintLabel(painter, window.center(), "Add a picture, text or a button from the bar above", colors::text);
}

UICanvas::Grip UICanvas::gripAt(QPointF cursor) const {
    if (const std::vector<Id> chosen = selected(); chosen.size() == 1) {
        for (const glm::ivec2 side : handles) {
            if (QLineF(pointOn(areaOf(chosen.front()), shareOf(side)), cursor).length() <= reach)
                return {chosen.front(), side};
        }
    }
    Grip top;
    for (const Id entity : uiEntitiesInLayers(view_.level)) {
        // One that holds the whole of another, as a veil over the window does, would hide it from every click.
        const QRectF area = areaOf(entity).normalized().adjusted(-2, -2, 2, 2);
        const bool isVeil = top.entity != noId && area.contains(areaOf(top.entity).adjusted(-4, -4, 4, 4));
        if (area.contains(cursor) && !isVeil) top.entity = entity;
    }
    return top;
}

std::map<Id, scene::Rectangle> UICanvas::rectanglesToMove() const {
    std::map<Id, scene::Rectangle> rectangles;
    for (const Id entity : withDescendants(view_.level, view_.level.selection().entities)) {
        if (view_.level.entity(entity).isUI) rectangles[entity] = rectangleOf(view_.level, entity, window_);
    }
    return rectangles;
}

/// So that what is held meets an edge or the middle of the window, or of another element.
Vec2 UICanvas::snap(Vec2 moved) {
    std::vector<scene::Rectangle> others{{{0, 0}, window_}};
    for (const Id entity : uiEntitiesInLayers(view_.level)) {
        if (!drag_->before.contains(entity)) others.push_back(rectangleOf(view_.level, entity, window_));
    }
    const scene::Rectangle& held = drag_->before.at(drag_->grip.entity);
    const glm::ivec2 side = drag_->grip.side;
    Vec2 snapped = moved;
    for (const int axis : {0, 1}) {
        float least = reach / zoom();
        for (const int mine : {-1, 0, 1}) {
            if (side != glm::ivec2(0) && (mine == 0 || mine != side[axis])) continue;
            const float from = held.corner[axis] + held.size[axis] * static_cast<float>(mine + 1) / 2;
            for (const scene::Rectangle& other : others) {
                for (const float share : {0.0F, 0.5F, 1.0F}) {
                    const float line = other.corner[axis] + other.size[axis] * share;
                    if (std::abs(line - from - moved[axis]) >= least) continue;
                    least = std::abs(line - from - moved[axis]);
                    snapped[axis] = line - from;
                    guides_[static_cast<std::size_t>(axis)] = line;
                }
            }
        }
    }
    return snapped;
}

void UICanvas::dragTo(const QMouseEvent& event) {
    LevelDocument& level = view_.level;
    const auto [entity, side] = drag_->grip;
    Vec2 moved = glm::round(toWindow(event.position()) - drag_->start);
    if (!level.isDragging()) {
        if (glm::length(moved) * zoom() < 3) return;
        level.beginDrag(side == glm::ivec2(0) ? "Move" : "Resize");
    }
    guides_ = {};
    if (view_.toolbox.snaps != event.modifiers().testFlag(Qt::AltModifier)) moved = snap(moved);

    std::map<Id, scene::Rectangle> after = drag_->before;
    if (side == glm::ivec2(0)) {
        for (auto& [id, rectangle] : after) rectangle.corner += moved;
    } else {
        const scene::Rectangle before = after.at(entity);
        Vec2 size = glm::max(before.size + moved * Vec2(side), 1.0F);
        if (event.modifiers().testFlag(Qt::ShiftModifier) && side.x != 0 && side.y != 0 && before.size.x > 0)
            size.y = std::round(size.x * before.size.y / before.size.x);
        after = {{entity, {before.corner + (before.size - size) * Vec2(glm::lessThan(side, glm::ivec2(0))), size}}};
    }
    level.drag([&] { setRectangles(level, after, window_); });
}

void UICanvas::releaseInput() {
    guides_ = {};
    if (std::exchange(drag_, {}) && view_.level.isDragging()) view_.level.cancelDrag();
    redrawMarks();
}

void UICanvas::showState() {
    view_.editor.setHint(drag_ ? "Alt turns snapping off, Shift keeps a corner's proportions, and Escape cancels."
                               : "Drag an element or its handles, or nudge it with the arrow keys. Double-click it to "
                                 "change its text or image.");
    if (hovered_.entity == noId) return view_.editor.setReadout("");
    const auto [corner, size] = rectangleOf(view_.level, hovered_.entity, window_);
    view_.editor.setReadout(
        describe(view_.level, {.entities = {hovered_.entity}}) +
        QString("      %1, %2      %3 × %4")
            .arg(formatNumber(corner.x), formatNumber(corner.y), formatNumber(size.x), formatNumber(size.y)));
}

bool UICanvas::event(QEvent* event) {
    if (event->type() == QEvent::Enter) focusOnEntering(*this);
    if (event->type() == QEvent::Show) showState();
    if (event->type() == QEvent::FocusOut) releaseInput();
    if (event->type() != QEvent::ShortcutOverride || !drag_) return Surface::event(event);
    event->accept();
    return true;
}

void UICanvas::mousePressEvent(QMouseEvent* event) {
    if (drag_) return;
    const Grip grip = gripAt(event->position());
    const Selection thing = grip.entity == noId ? Selection{} : Selection{.entities = {grip.entity}};
    if (const std::optional<Pick>& pick = view_.editor.pick()) {
        if (pick->takes(thing)) view_.editor.finishPick(thing);
    } else if (event->button() == Qt::RightButton) {
        if (!thing.isEmpty()) view_.rightClick(thing, *this);
    } else if (event->button() == Qt::LeftButton) {
        const bool isHeld = !thing.isEmpty() && includes(view_.level.selection(), thing);
        if (grip.side == glm::ivec2(0) && (!isHeld || isAdding(event->modifiers())))
            view_.click(thing, event->modifiers());
        if (view_.level.selection().entities.contains(grip.entity))
            drag_ = {grip, toWindow(event->position()), rectanglesToMove()};
    }
}

void UICanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    LevelDocument& level = view_.level;
    const Id entity = gripAt(event->position()).entity;
    if (entity == noId) return;
    const auto has = [&](const scene::Kind& kind) {
        return std::ranges::count(level.entity(entity).plan.components, &kind, &scene::EntityPlan::Part::kind) > 0;
    };
    if (has(scene::kindOf<scene::UIText>())) {
        const Target text = ensureComponent(level, entity, scene::kindOf<scene::UIText>());
        askForText(*this, "Text", "The text (\\n starts a new line):",
                   QString::fromStdString(valueAt(level, text, "text").text).replace("\n", "\\n"), [&](QString words) {
                       setValue(level, text, "text", scene::toValue(words.replace("\\n", "\n").toStdString()));
                   });
    } else if (has(scene::kindOf<scene::UISprite>())) {
        const Target sprite = ensureComponent(level, entity, scene::kindOf<scene::UISprite>());
        offerPictures(
            *this, view_.editor, valueAt(level, sprite, "textureIndex").text, [this, sprite](const auto& path) {
                view_.editor.attempt([&] { setValue(view_.level, sprite, "textureIndex", scene::toValue(path)); });
            });
    }
}

void UICanvas::mouseMoveEvent(QMouseEvent* event) {
    if (drag_) dragTo(*event);
    hovered_ = drag_ ? drag_->grip : gripAt(event->position());
    const glm::ivec2 side = hovered_.side;
    setCursor(side == glm::ivec2(0) ? Qt::ArrowCursor
              : side.x == 0         ? Qt::SizeVerCursor
              : side.y == 0         ? Qt::SizeHorCursor
              : side.x == side.y    ? Qt::SizeFDiagCursor
                                    : Qt::SizeBDiagCursor);
    showState();
    redrawMarks();
}

void UICanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    if (drag_ && view_.level.isDragging()) view_.level.endDrag();
    releaseInput();
    showState();
}

void UICanvas::keyPressEvent(QKeyEvent* event) {
    if (drag_) {
        if (event->key() == Qt::Key_Escape) releaseInput();
        return;
    }
    const Vec2 by = arrowOf(*event) * (event->modifiers().testFlag(Qt::ShiftModifier) ? 10.0F : 1.0F);
    if (by == Vec2(0)) return event->ignore();
    std::map<Id, scene::Rectangle> moved = rectanglesToMove();
    for (auto& [id, rectangle] : moved) rectangle.corner += by;
    const auto nudge = [&] { setRectangles(view_.level, moved, window_); };
    view_.editor.attempt([&] { view_.level.edit("Move", nudge, "nudge"); });
    showState();
}

void UICanvas::dragEnterEvent(QDragEnterEvent* event) {
    const std::string path = event->mimeData()->data(assetMimeType).toStdString();
    const AssetKind kind = assets::kindOfFile(path);
    event->setAccepted(kind == AssetKind::Picture || kind == AssetKind::Font || path.ends_with(".lua"));
}

void UICanvas::dropEvent(QDropEvent* event) {
    LevelDocument& level = view_.level;
    const std::string path = event->mimeData()->data(assetMimeType).toStdString();
    if (assets::kindOfFile(path) != AssetKind::Picture) {
        view_.editor.attempt([&] { dropOnElement(level, path, gripAt(event->position()).entity); });
        return;
    }
    const auto place = [&] {
        const Id made = createPicture(path);
        const Vec2 size = rectangleOf(level, made, window_).size;
        setRectangle(level, made, {glm::round(toWindow(event->position()) - size / 2.0F), size}, window_);
    };
    view_.editor.attempt([&] { level.edit("Create Picture", place); });
}

}  // namespace alcove::editor::ui
