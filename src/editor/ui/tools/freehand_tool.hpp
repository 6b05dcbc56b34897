#pragma once

#include "drawing_tool.hpp"
#include "map2d/map_painting.hpp"

#include <alcove/editor/map_edits.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QPainter>

namespace alcove::editor::ui {

class FreehandTool : public DrawingTool {
public:
    using DrawingTool::DrawingTool;

    static inline const ToolInfo info{.name = "Draw Freehand",
                                      .keys = "D",
                                      .icon = "freehand",
                                      .help = "Draws a sector corner by corner, or a line that cuts one."};

    void move(const Pointer& pointer) override {
        DrawingTool::move(pointer);
        if (points_.size() >= 3 && glm::distance(pointer.point, DVec2(points_.front())) < map_.camera().reach())
            tip_ = points_.front();
    }

    void press(const Pointer& pointer) override {
        move(pointer);
        if (points_.size() >= 3 && tip_ == points_.front()) {
            drawSector(level_, points_);
            points_.clear();
        } else if (points_.empty() || tip_ != points_.back()) {
            points_.push_back(tip_);
        }
    }

    void doubleClick(const Pointer&) override { finish(); }

    /// A line from wall to wall is complete as it is. Any other is closed, if it can be.
    void finish() override {
        if (points_.size() >= 3 && !(isOnWall(points_.front()) && isOnWall(points_.back()))) {
            drawSector(level_, points_);
        } else if (points_.size() >= 2) {
            drawLine(level_, points_);
        }
        points_.clear();
    }

    [[nodiscard]] QString hint() const override {
        return !isBusy() ? "Click the first corner of a sector, or a wall to cut across from. Alt turns snapping off."
                         : "Click the next corner, or the first to close. Enter or right click finishes, Backspace "
                           "takes one back, Escape cancels.";
    }

private:
    [[nodiscard]] bool isOnWall(DVec2 point) const {
        const std::optional<Edge> wall = map_.wallAt(point);
        return wall && glm::distance(point, closestOnSegment(point, wall->a, wall->b)) < 0.01;
    }

    void paintDraft(QPainter& painter) const override {
        std::vector<Vec2> line = points_;
        line.push_back(tip_);
        painter.drawPolyline(toScreen(line));
        painter.setPen(Qt::NoPen);
        painter.drawPolygon(toScreen(line));
        for (std::size_t at = 1; at < line.size(); ++at)
            paintLength(painter, map_.camera(), line[at - 1], line[at], colors::selected);
        if (tip_ != points_.back()) paintAngle(painter, points_.back());
    }
};

}  // namespace alcove::editor::ui
