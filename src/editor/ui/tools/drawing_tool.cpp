#include "drawing_tool.hpp"

#include "map2d/map_painting.hpp"

#include <alcove/editor/map_edits.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QPainter>

namespace alcove::editor::ui {

void DrawingTool::paint(QPainter& painter) const {
    painter.setPen(QPen(colors::selected, 2));
    painter.setBrush(faded(colors::selected, 0.14));
    if (isBusy()) paintDraft(painter);
    painter.setPen(QPen(colors::selected, 1.5));
    painter.setBrush(colors::canvas);
    for (const Vec2 point : points_) painter.drawEllipse(map_.camera().toScreen(point), 3.5, 3.5);
    painter.setBrush(colors::selected);
    if (map_.aim()) painter.drawEllipse(map_.camera().toScreen(tip_), 3.5, 3.5);
}

QPolygonF DrawingTool::toScreen(const std::vector<Vec2>& points) const {
    QPolygonF polygon;
    for (const Vec2 point : points) polygon << map_.camera().toScreen(point);
    return polygon;
}

void DrawingTool::paintAtTip(QPainter& painter, const QString& text) const {
    paintLabel(painter, map_.camera().toScreen(tip_) + QPointF(36, 24), text, colors::text);
}

void DrawingTool::paintAngle(QPainter& painter, DVec2 from) const {
    // Anticlockwise from the right, as it looks on the map.
    const double degrees = std::fmod(atan2Degrees(from.y - tip_.y, tip_.x - from.x) + 360, 360);
    paintAtTip(painter, formatNumber(std::round(degrees * 10) / 10) + "°");
}

void ShapeTool::press(const Pointer& pointer) {
    move(pointer);
    if (points_.empty()) points_ = {tip_};
}

void ShapeTool::release(const Pointer& pointer) {
    move(pointer);
    if (!points_.empty() && tip_ != points_.front()) draw(std::exchange(points_, {}).front(), tip_);
}

QString ShapeTool::hint() const {
    return isBusy() ? "Release or click to draw it. Alt turns snapping off, and Escape cancels." : idleHint();
}

void ShapeTool::draw(Vec2 from, Vec2 to) {
    level_.edit("Draw Sector", [&] {
        for (const map::Loop& outline : outlines(from, to)) drawSector(level_, outline);
    });
}

void ShapeTool::paintMeasures(QPainter& painter, Vec2 from, Vec2 to) const {
    const MapCamera& camera = map_.camera();
    painter.setPen(QPen(colors::selected, 1, Qt::DashLine));
    painter.drawLine(camera.toScreen(from), camera.toScreen(to));
    paintLength(painter, camera, from, to, colors::selected);
    paintAngle(painter, from);
}

void ShapeTool::paintDraft(QPainter& painter) const {
    if (tip_ == points_.front()) return;
    try {
        for (const map::Loop& outline : outlines(points_.front(), tip_)) painter.drawPolygon(toScreen(outline));
    } catch (const InputError& error) {
        return paintAtTip(painter, error.what());
    }
    paintMeasures(painter, points_.front(), tip_);
}

}  // namespace alcove::editor::ui
