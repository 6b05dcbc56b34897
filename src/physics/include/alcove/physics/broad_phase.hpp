#pragma once

#include <alcove/physics/body.hpp>

namespace alcove::physics {

/// Finds the bodies near a box. There is a grid for each power of two; a body is stored under one cell of the finest
/// grid whose cells are as wide as it is, so moving it costs the same at any size.
class BroadPhase {
public:
    void place(BodyIndex body, const Box& box);
    void remove(BodyIndex body);
    /// Appends the bodies whose boxes overlap this one, in rising order.
    void find(const Box& box, std::vector<BodyIndex>& found) const;

private:
    static constexpr std::uint32_t levelCount = 32;

    struct Cell {
        std::int32_t x = 0;
        std::int32_t z = 0;
        std::uint32_t level = levelCount;  ///< `levelCount` if the body is not stored.
        bool operator==(const Cell&) const = default;
    };
    struct Entry {
        Box box{};
        Cell cell;
        BodyIndex next = noBody;
        BodyIndex previous = noBody;
    };

    static Cell cellAt(float x, float z, std::uint32_t level);
    [[nodiscard]] std::size_t bucketOf(Cell cell) const;
    void link(BodyIndex body);
    void grow();

    std::vector<Entry> entries_;
    std::vector<BodyIndex> buckets_;
    std::uint32_t sideBits_ = 0;  ///< The buckets form a square that the cells wrap round.
    std::uint32_t usedLevels_ = 0;
    std::array<std::uint32_t, levelCount> counts_{};
    std::array<float, levelCount> widest_{};
};

}  // namespace alcove::physics
