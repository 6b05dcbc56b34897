#include "transform_tool.hpp"

#include "map2d/map_painting.hpp"

#include <alcove/editor/ui/theme.hpp>

#include <QPainter>

namespace alcove::editor::ui {
namespace {

// In pixels.
constexpr double frameMargin = 10;
constexpr double knobStalk = 26;

QRectF frameRound(const MapCamera& camera, const Bounds& bounds) {
    return QRectF(camera.toScreen(bounds.min), camera.toScreen(bounds.max))
        .adjusted(-frameMargin, -frameMargin, frameMargin, frameMargin);
}

}  // namespace

void TransformTool::press(const Pointer& pointer) {
    const Bounds bounds = boundsOf(level_, level_.selection());
    for (const auto& [side, place] : handles()) {
        if (QLineF(place, map_.camera().toScreen(pointer.point)).length() >= 8) continue;
        measure_.clear();
        return side == DVec2(0) ? beginRotating(bounds, pointer.point) : beginScaling(bounds, side, pointer.point);
    }
    SectorTool::press(pointer);
}

void TransformTool::paint(QPainter& painter) const {
    SectorTool::paint(painter);
    const std::vector<Handle> all = handles();
    if (all.empty()) return;
    const QRectF frame = frameRound(map_.camera(), boundsOf(level_, level_.selection()));
    if (isDraggingHandle() && !measure_.isEmpty())
        return paintLabel(painter, {frame.center().x(), frame.top() - knobStalk / 2}, measure_, colors::text);
    painter.setPen(QPen(colors::selected, 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(frame);
    painter.setPen(QPen(colors::selected, 1.5));
    painter.setBrush(colors::canvas);
    painter.drawLine(QPointF(frame.center().x(), frame.top()), QPointF(frame.center().x(), frame.top() - knobStalk));
    for (const auto& [side, place] : all)
        side == DVec2(0) ? painter.drawEllipse(place, 5, 5)
                         : painter.drawRect(QRectF(place - QPointF(4, 4), QSizeF(8, 8)));
}

QString TransformTool::idleHint() const {
    return level_.selection().isEmpty()
               ? "Click a sector, or drag a box round several. What is selected in another mode can be transformed too."
               : "Drag the round handle to rotate, or a square one to scale. Hold Shift to scale a corner freely.";
}

std::vector<TransformTool::Handle> TransformTool::handles() const {
    const Bounds bounds = boundsOf(level_, level_.selection());
    if (bounds.isEmpty()) return {};
    const QRectF frame = frameRound(map_.camera(), bounds);
    const DVec2 size = bounds.max - bounds.min;
    std::vector<Handle> found{{DVec2(0), {frame.center().x(), frame.top() - knobStalk}}};
    for (const double x : {-1, 0, 1}) {
        for (const double z : {-1, 0, 1}) {
            const bool scales = (x != 0 || z != 0) && (x == 0 || size.x > 0) && (z == 0 || size.y > 0);
            if (scales) found.push_back({{x, z}, frame.center() + QPointF(x * frame.width(), z * frame.height()) / 2});
        }
    }
    return found;
}

void TransformTool::beginRotating(const Bounds& bounds, DVec2 start) {
    const DVec2 center = (bounds.min + bounds.max) / 2.0;
    beginHandleDrag(
        "Rotate", [this, center, from = start - center, things = level_.selection()](const Pointer& pointer) {
            const bool isFree = pointer.modifiers.testFlag(Qt::AltModifier);
            const double step = isFree ? 1 : 15;
            const DVec2 to = pointer.point - center;
            const double degrees = std::round(atan2Degrees(cross2(from, to), glm::dot(from, to)) / step) * step;
            measure_ = formatNumber(degrees) + "°";
            if (degrees != 0) transformThings(level_, things, view_.toolbox.rotation(things, center, degrees));
        });
}

void TransformTool::beginScaling(const Bounds& bounds, DVec2 side, DVec2 start) {
    const DVec2 held = glm::mix(bounds.min, bounds.max, (side + 1.0) / 2.0);
    const DVec2 fixed = bounds.min + bounds.max - held;
    beginHandleDrag("Scale", [=, this, things = level_.selection()](const Pointer& pointer) {
        const DVec2 reached = map_.snapToGrid({held + pointer.point - start, pointer.modifiers});
        DVec2 factors(1);
        for (const int axis : {0, 1}) {
            if (side[axis] != 0) factors[axis] = (reached[axis] - fixed[axis]) / (held[axis] - fixed[axis]);
        }
        if (side.x != 0 && side.y != 0 && !pointer.modifiers.testFlag(Qt::ShiftModifier))
            factors = glm::sign(factors) * std::max(std::abs(factors.x), std::abs(factors.y));
        const DVec2 size = (bounds.max - bounds.min) * glm::abs(factors);
        measure_ = formatNumber(size.x) + " × " + formatNumber(size.y);
        if (factors != DVec2(1)) transformThings(level_, things, Transformation::scaling(fixed, factors));
    });
}

}  // namespace alcove::editor::ui
