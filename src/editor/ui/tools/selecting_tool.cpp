#include "selecting_tool.hpp"

#include "map2d/map_painting.hpp"

#include <alcove/editor/map_edits.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QPainter>

namespace alcove::editor::ui {
namespace {

std::optional<DVec2> nearestOf(const Vertices& vertices, DVec2 point, double reach) {
    const auto distance = [&](Vec2 vertex) { return glm::distance(DVec2(vertex), point); };
    const auto nearest = std::ranges::min_element(vertices, {}, distance);
    return nearest != vertices.end() && distance(*nearest) <= reach ? std::optional(DVec2(*nearest)) : std::nullopt;
}

}  // namespace

void SelectingTool::press(const Pointer& pointer) {
    start_ = now_ = pointer.point;
    pressed_ = thingAt(start_);
    state_ = State::Pressed;
    wasSelected_ = !pressed_.isEmpty() && includes(level_.selection(), pressed_);
    if (isGrabbable() && !wasSelected_) view_.click(pressed_, pointer.modifiers);
}

void SelectingTool::move(const Pointer& pointer) {
    now_ = pointer.point;
    if (state_ == State::Pressed && glm::distance(start_, now_) * map_.camera().zoom > 4) {
        state_ = State::Boxing;
        if (isGrabbable()) beginMove();
    }
    if (state_ == State::Moving) moveTo(pointer);
    if (state_ == State::DraggingHandle) refusal_ = level_.drag([&] { handleEdit_(pointer); });
}

void SelectingTool::release(const Pointer& pointer) {
    const State ended = std::exchange(state_, State::Idle);
    if (ended == State::Pressed && (wasSelected_ || !isGrabbable())) view_.click(pressed_, pointer.modifiers);
    if (ended == State::Boxing)
        level_.select(joined(isAdding(pointer.modifiers) ? level_.selection() : Selection{}, thingsIn(box())));
    if (ended == State::Moving || ended == State::DraggingHandle) level_.endDrag();
    if (!refusal_.empty()) throw InputError(std::exchange(refusal_, {}));
}

void SelectingTool::doubleClick(const Pointer& pointer) {
    if (!thingAt(pointer.point).isEmpty()) view_.editor.showPanel("Inspector");
    press(pointer);
}

void SelectingTool::cancel() {
    if (isEditing()) level_.cancelDrag();
    state_ = State::Idle;
    refusal_.clear();
}

Selection SelectingTool::thingAt(DVec2 point) const {
    return isEditing() || state_ == State::Boxing ? Selection{} : hitTest(point);
}

QString SelectingTool::hint() const {
    if (!refusal_.empty()) return "It cannot go there: " + QString::fromStdString(refusal_);
    if (isEditing()) return "Alt turns snapping off. Escape cancels.";
    if (state_ == State::Boxing)
        return "Release to select everything that is wholly inside the box. Ctrl or Shift adds to the selection.";
    return idleHint();
}

void SelectingTool::paint(QPainter& painter) const {
    const MapCamera& camera = map_.camera();
    if (state_ == State::Boxing) {
        painter.setPen(QPen(colors::hovered, 1, Qt::DashLine));
        painter.setBrush(faded(colors::hovered, 0.08));
        painter.drawRect(QRectF(camera.toScreen(start_), camera.toScreen(now_)));
    }
    if (state_ == State::Moving) paintMove(painter);
}

void SelectingTool::beginHandleDrag(const std::string& name, DragEdit edit) {
    handleEdit_ = std::move(edit);
    level_.beginDrag(name);
    state_ = State::DraggingHandle;
}

Vertices SelectingTool::cornersOf(const Selection& things) const {
    Vertices corners = things.vertices;
    for (const Edge& wall : things.walls) corners.insert({wall.a, wall.b});
    for (const Id sector : things.sectors) {
        for (const WallShape& wall : level_.shape(sector).walls) corners.insert({wall.start, wall.end});
    }
    return corners;
}

void SelectingTool::beginMove() {
    moved_ = level_.selection();
    const Marker* marker = pressed_.entities.empty() ? nullptr : view_.marker(*pressed_.entities.begin());
    anchor_ = marker ? marker->point() : nearestOf(cornersOf(pressed_), start_, infinity).value_or(start_);
    offset_ = DVec2(0);

    // Taken now, because during the drag the level holds the moved ones too.
    snapTargets_.clear();
    for (const WallShape& wall : marker ? std::vector<WallShape>() : level_.wallsIn(map_.camera().visible()))
        snapTargets_.insert({wall.start, wall.end});
    for (const Vec2 corner : cornersOf(moved_)) snapTargets_.erase(corner);

    level_.beginDrag("Move");
    state_ = State::Moving;
}

void SelectingTool::moveTo(const Pointer& pointer) {
    const DVec2 wanted = anchor_ + now_ - start_;
    const double reach = pointer.modifiers.testFlag(Qt::AltModifier) ? 0 : map_.camera().reach();
    const DVec2 offset =
        nearestOf(snapTargets_, wanted, reach).value_or(map_.snapToGrid({wanted, pointer.modifiers})) - anchor_;
    if (std::exchange(offset_, offset) == offset) return;
    refusal_ = level_.drag([&] {
        if (offset != DVec2(0)) moveThings(level_, moved_, offset);
    });
}

void SelectingTool::paintMove(QPainter& painter) const {
    const MapCamera& camera = map_.camera();
    const QColor color = refusal_.empty() ? colors::text : colors::error;
    const DVec2 reached = anchor_ + offset_;
    painter.setPen(QPen(color, 1, Qt::DotLine));
    painter.drawLine(camera.toScreen(anchor_), camera.toScreen(reached));
    paintLabel(painter, camera.toScreen(now_) + QPointF(44, 26),
               formatNumber(offset_.x) + ", " + formatNumber(offset_.y), color);
}

}  // namespace alcove::editor::ui
