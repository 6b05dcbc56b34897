#include <alcove/assets/palette.hpp>
#include <alcove/core/diagnostics.hpp>
#include <alcove/core/limits.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <set>

namespace alcove::assets {
namespace {

constexpr int valuesInCell = 256 / Palette::cells;

/// From a channel's value to the middle of a cell. Both are doubled, which keeps the middle a whole number.
int squaredGapToCell(std::uint8_t value, int cell) {
    const int gap = 2 * value - (2 * valuesInCell * cell + valuesInCell - 1);
    return gap * gap;
}

}  // namespace

Palette::Palette(const Image& image) {
    std::set<std::array<std::uint8_t, 3>> seen;
    for (const Pixel pixel : image.pixels) {
        if (pixel.a == 0 || !seen.insert({pixel.r, pixel.g, pixel.b}).second) continue;
        limits::paletteColors.enforce(seen.size());
        colors_.emplace_back(pixel.r, pixel.g, pixel.b, UINT8_MAX);
    }
    if (colors_.empty()) throw InputError("all of its pixels are transparent, but a palette needs a colour");
}

Image Palette::lookUpTable() const {
    const int count = static_cast<int>(colors_.size());
    Image table{cells, cells * cells, {}};
    for (int row = 0; row < table.height; ++row) {
        // A colour's number is kept below its distance, so that one minimum finds both.
        std::vector<int> rowKeys;
        for (int number = 0; const Pixel color : colors_) {
            const int distance = squaredGapToCell(color.g, row % cells) + squaredGapToCell(color.b, row / cells);
            rowKeys.push_back(distance * count + number++);
        }
        for (int red = 0; red < cells; ++red) {
            int least = INT_MAX;
            for (std::size_t at = 0; at < colors_.size(); ++at)
                least = std::min(least, rowKeys[at] + squaredGapToCell(colors_[at].r, red) * count);
            table.pixels.push_back(colors_[static_cast<std::size_t>(least % count)]);
        }
    }
    // Art that is painted in the palette keeps its colours, even where another is nearer to the middle of the cell.
    for (const Pixel color : colors_) {
        const glm::uvec3 cell = glm::uvec3(color) / unsigned{valuesInCell};
        table.pixels[(cell.b * cells + cell.g) * cells + cell.r] = color;
    }
    return table;
}

float Palette::spacing() const {
    int sum = 0;
    for (const Pixel color : colors_) {
        int nearest = UINT8_MAX;
        for (const Pixel other : colors_) {
            const glm::ivec3 gap = glm::abs(glm::ivec3(color) - glm::ivec3(other));
            if (other != color) nearest = std::min(nearest, std::max({gap.r, gap.g, gap.b}));
        }
        sum += nearest;
    }
    return static_cast<float>(sum) / static_cast<float>(colors_.size() * UINT8_MAX);
}

}  // namespace alcove::assets
