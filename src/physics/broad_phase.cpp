#include <alcove/core/assert.hpp>
#include <alcove/physics/broad_phase.hpp>

#include <bit>

namespace alcove::physics {
namespace {

constexpr float finestCell = 8;

float cellSize(std::uint32_t level) { return finestCell * static_cast<float>(1U << level); }

/// Counts from a long way off, so that cutting the fraction off rounds down, and keeps far-flung bodies within range.
std::int32_t cellNumber(float cells) {
    constexpr double limit = 1e9;
    return static_cast<std::int32_t>(std::max(0.0, std::min(cells + limit, 2 * limit)));
}

/// Sorts numbers that all differ. A handful are each put in their place by counting the lower ones, with no branch
/// that depends on them.
void sortIndexes(std::span<BodyIndex> indexes) {
    constexpr std::size_t handful = 12;
    using Lanes [[gnu::vector_size(16)]] = std::int32_t;
    if (indexes.size() > handful) return std::sort(indexes.begin(), indexes.end());
    std::array<std::int32_t, handful> values{};
    for (std::size_t at = 0; at < indexes.size(); ++at) values[at] = static_cast<std::int32_t>(indexes[at]);
    struct Handful {
        Lanes a, b, c;
    };
    const auto all = std::bit_cast<Handful>(values);
    Handful lower{};
    for (std::size_t at = 0; at < indexes.size(); ++at) {
        // A comparison that holds gives -1.
        lower.a -= all.a > values[at];
        lower.b -= all.b > values[at];
        lower.c -= all.c > values[at];
    }
    const auto places = std::bit_cast<std::array<std::uint32_t, handful>>(lower);
    for (std::size_t at = 0; at < indexes.size(); ++at) indexes[places[at]] = static_cast<BodyIndex>(values[at]);
}

}  // namespace

inline BroadPhase::Cell BroadPhase::cellAt(float x, float z, std::uint32_t level) {
    const float perUnit = 1 / cellSize(level);
    return {cellNumber(x * perUnit), cellNumber(z * perUnit), level};
}

std::size_t BroadPhase::bucketOf(Cell cell) const {
    // Neighbouring cells get neighbouring buckets, which a hash would scatter over memory.
    const std::uint32_t mask = (1U << sideBits_) - 1;
    const std::uint32_t shift = cell.level * 37;
    return ((static_cast<std::uint32_t>(cell.z) + shift) & mask) << sideBits_ |
           ((static_cast<std::uint32_t>(cell.x) + shift) & mask);
}

void BroadPhase::link(BodyIndex body) {
    Entry& entry = entries_[body];
    ALCOVE_ASSERT(entry.cell.level < levelCount);
    entry.previous = noBody;
    entry.next = std::exchange(buckets_[bucketOf(entry.cell)], body);
    if (entry.next != noBody) entries_[entry.next].previous = body;
}

void BroadPhase::grow() {
    constexpr std::size_t bucketsPerBody = 4;
    if (buckets_.size() >= bucketsPerBody * entries_.size()) return;
    while (std::size_t{1} << 2 * sideBits_ < bucketsPerBody * entries_.size()) ++sideBits_;
    buckets_.assign(std::size_t{1} << 2 * sideBits_, noBody);
    for (BodyIndex body = 0; body < entries_.size(); ++body) {
        if (entries_[body].cell.level < levelCount) link(body);
    }
}

void BroadPhase::place(BodyIndex body, const Box& box) {
    if (body >= entries_.size()) {
        entries_.resize(body + 1);
        grow();
    }
    const float width = std::max(box.max.x - box.min.x, box.max.z - box.min.z);
    std::uint32_t level = 0;
    while (cellSize(level) < width && level + 1 < levelCount) ++level;

    Entry& entry = entries_[body];
    entry.box = box;
    const Cell cell = cellAt(box.min.x, box.min.z, level);
    if (cell != entry.cell) {
        remove(body);
        entry.cell = cell;
        ++counts_[level];
        usedLevels_ |= 1U << level;
        link(body);
    }
    widest_[level] = std::max(widest_[level], width);
}

void BroadPhase::remove(BodyIndex body) {
    if (body >= entries_.size() || entries_[body].cell.level == levelCount) return;
    Entry& entry = entries_[body];
    BodyIndex& incoming = entry.previous == noBody ? buckets_[bucketOf(entry.cell)] : entries_[entry.previous].next;
    ALCOVE_ASSERT(incoming == body && counts_[entry.cell.level] > 0);
    incoming = entry.next;
    if (entry.next != noBody) entries_[entry.next].previous = entry.previous;
    if (--counts_[entry.cell.level] == 0) {
        usedLevels_ &= ~(1U << entry.cell.level);
        widest_[entry.cell.level] = 0;
    }
    entry.cell = {};
}

void BroadPhase::find(const Box& box, std::vector<BodyIndex>& found) const {
    const std::size_t before = found.size();
    for (std::uint32_t levels = usedLevels_; levels != 0; levels &= levels - 1) {
        const auto level = static_cast<std::uint32_t>(std::countr_zero(levels));
        const auto examine = [&](BodyIndex body) {
            const Entry& entry = entries_[body];
            // Whether a near box overlaps is hard to foresee, so that is one branch instead of six.
            const Vec3 gap = glm::max(entry.box.min, box.min) - glm::min(entry.box.max, box.max);
            if (std::max(std::max(gap.x, gap.y), gap.z) <= 0 && entry.cell.level == level) found.push_back(body);
        };
        // A body is stored by its least corner, so one that reaches the box may be stored a width before it.
        const float reach = widest_[level] * 1.001F;
        const Cell first = cellAt(box.min.x - reach, box.min.z - reach, level);
        const Cell last = cellAt(box.max.x, box.max.z, level);
        // Past the side of the square, a bucket would come twice.
        if (std::max(last.x - first.x, last.z - first.z) >= 1 << sideBits_) {
            for (BodyIndex body = 0; body < entries_.size(); ++body) examine(body);
            continue;
        }
        for (Cell cell = first; cell.z <= last.z; ++cell.z) {
            for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
                for (BodyIndex body = buckets_[bucketOf(cell)]; body != noBody; body = entries_[body].next)
                    examine(body);
            }
        }
    }
    // The order of a bucket follows from when its bodies came, which a saved game does not keep.
    if (found.size() > before + 1) sortIndexes(std::span(found).subspan(before));
}

}  // namespace alcove::physics
