#pragma once

#include <alcove/core/math.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace alcove::map {

/// Square cells over a rectangle, each listing the items that touch it. It is filled once.
class Grid {
public:
    Grid() : Grid({}, 1) {}
    Grid(Bounds bounds, std::size_t wantedCells);

    /// `cover(item, add)` calls `add(cell)` for each cell that the item touches. It is called twice for each.
    template <class Cover>
    void fill(std::size_t itemCount, Cover cover) {
        starts_.assign(cellCount() + 2, 0);
        for (std::uint32_t item = 0; item < itemCount; ++item)
            cover(item, [&](std::size_t cell) { ++starts_[cell + 2]; });
        for (std::size_t at = 1; at < starts_.size(); ++at) starts_[at] += starts_[at - 1];
        items_.resize(starts_.back());
        for (std::uint32_t item = 0; item < itemCount; ++item) {
            cover(item, [&](std::size_t cell) { items_[starts_[cell + 1]++] = item; });
        }
    }

    [[nodiscard]] std::span<const std::uint32_t> items(std::size_t cell) const {
        return {items_.data() + starts_[cell], starts_[cell + 1] - starts_[cell]};
    }

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    [[nodiscard]] double cellSize() const { return cellSize_; }
    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] std::size_t cellCount() const { return columns_ * rows_; }
    /// Points beyond the edge count as in the nearest cell.
    [[nodiscard]] std::size_t cellAt(DVec2 point) const { return row(point.y) * columns_ + column(point.x); }
    [[nodiscard]] DVec2 cornerOf(std::size_t cell) const {
        return bounds_.min + DVec2(cell % columns_, cell / columns_) * cellSize_;
    }

    template <class Visit>
    void eachCellIn(const Bounds& box, Visit visit) const {
        for (std::size_t y = row(box.min.y), last = row(box.max.y); y <= last; ++y) {
            eachCellInRow(y, box.min.x, box.max.x, visit);
        }
    }

    /// The items of those same cells, a row at a time. One that touches several cells comes once for each.
    template <class Visit>
    void eachItemIn(const Bounds& box, Visit visit) const {
        const std::size_t left = column(box.min.x);
        const std::size_t right = column(box.max.x);
        for (std::size_t y = row(box.min.y), last = row(box.max.y); y <= last; ++y) {
            const std::uint32_t end = starts_[y * columns_ + right + 1];
            for (std::uint32_t at = starts_[y * columns_ + left]; at < end; ++at) visit(items_[at]);
        }
    }

    /// Every cell that comes within `margin` of the segment, and perhaps a few more.
    template <class Visit>
    void eachCellOn(DVec2 a, DVec2 b, double margin, Visit visit) const {
        if (a.y > b.y) std::swap(a, b);
        const auto xAt = [&](double y) { return glm::mix(a.x, b.x, std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0)); };
        for (std::size_t y = row(a.y - margin), last = row(b.y + margin); y <= last; ++y) {
            const double low = bounds_.min.y + static_cast<double>(y) * cellSize_;
            const double from = a.y == b.y ? a.x : xAt(low - margin);
            const double to = a.y == b.y ? b.x : xAt(low + cellSize_ + margin);
            eachCellInRow(y, std::min(from, to) - margin, std::max(from, to) + margin, visit);
        }
    }

private:
    friend class Patcher;

    [[nodiscard]] std::size_t step(double offset, std::size_t count) const {
        const auto last = static_cast<double>(static_cast<std::int64_t>(count - 1));
        return static_cast<std::size_t>(static_cast<std::int64_t>(std::max(0.0, std::min(offset * perUnit_, last))));
    }
    [[nodiscard]] std::size_t column(double x) const { return step(x - bounds_.min.x, columns_); }
    [[nodiscard]] std::size_t row(double y) const { return step(y - bounds_.min.y, rows_); }

    template <class Visit>
    void eachCellInRow(std::size_t y, double left, double right, Visit& visit) const {
        for (std::size_t x = column(left), last = column(right); x <= last; ++x) visit(y * columns_ + x);
    }

    Bounds bounds_;
    double cellSize_;
    double perUnit_;
    std::size_t columns_;
    std::size_t rows_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> items_;
};

}  // namespace alcove::map
