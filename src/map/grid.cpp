#include <alcove/map/grid.hpp>

namespace alcove::map {

Grid::Grid(Bounds bounds, std::size_t wantedCells)
    : bounds_(bounds.isEmpty() ? Bounds{DVec2(0), DVec2(1)} : bounds.grown(1)) {
    const DVec2 size = bounds_.max - bounds_.min;
    const auto wanted = static_cast<double>(std::max<std::size_t>(wantedCells, 1));
    // The second bound keeps a long, thin map from having more cells than were wanted.
    cellSize_ = std::max(std::sqrt(size.x * size.y / wanted), std::max(size.x, size.y) / wanted);
    perUnit_ = 1 / cellSize_;
    columns_ = static_cast<std::size_t>(std::ceil(size.x / cellSize_));
    rows_ = static_cast<std::size_t>(std::ceil(size.y / cellSize_));
    starts_.resize(cellCount() + 2);
}

}  // namespace alcove::map
