// Holders for state that is costly to copy and seldom changes. Each edit gives a value a new stamp, and a copy keeps
// the stamp of its source. Two values with one stamp are therefore equal, so a snapshot need not copy them again and
// the hash need not compare them. A reference from `edit` must not be written through once a copy has been made.

#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>
#include <vector>

namespace alcove {
namespace detail {

/// Never 0, which is the stamp of a value that is still as its type makes it.
inline std::uint64_t newStamp() {
    static std::atomic<std::uint64_t> last = 0;
    return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

}  // namespace detail

template <class T>
class Stamped {
public:
    Stamped() = default;
    Stamped(const Stamped&) = default;
    Stamped& operator=(const Stamped& other) {  // NOLINT(bugprone-unhandled-self-assignment): the stamps are equal.
        if (stamp_ != other.stamp_) value_ = other.value_;
        stamp_ = other.stamp_;
        return *this;
    }
    ~Stamped() = default;

    const T& operator*() const { return value_; }
    const T* operator->() const { return &value_; }

    T& edit() {
        stamp_ = detail::newStamp();
        return value_;
    }

private:
    T value_{};
    std::uint64_t stamp_ = 0;
};

/// A vector that has a stamp for each item.
template <class T>
class StampedVector {
public:
    StampedVector() = default;
    explicit StampedVector(std::vector<T> items) : items_(std::move(items)), stamps_(items_.size()) {
        std::ranges::generate(stamps_, detail::newStamp);
    }
    StampedVector(const StampedVector&) = default;
    StampedVector(StampedVector&&) noexcept = default;
    StampedVector& operator=(const StampedVector& other) {  // NOLINT(bugprone-unhandled-self-assignment): as above.
        items_.resize(other.size());
        stamps_.resize(other.size());
        for (std::size_t at = 0; at < size(); ++at) {
            if (sharesItemWith(other, at)) continue;
            items_[at] = other.items_[at];
            stamps_[at] = other.stamps_[at];
        }
        return *this;
    }
    StampedVector& operator=(StampedVector&&) noexcept = default;
    ~StampedVector() = default;

    [[nodiscard]] const std::vector<T>& items() const { return items_; }
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() const { return items_.end(); }
    const T& operator[](std::size_t at) const { return items_[at]; }

    /// Whether both are sure to have the same item there.
    [[nodiscard]] bool sharesItemWith(const StampedVector& other, std::size_t at) const {
        return at < other.size() && stamps_[at] == other.stamps_[at];
    }

    T& edit(std::size_t at) {
        stamps_[at] = detail::newStamp();
        return items_[at];
    }

    T& append(T item) {
        // In small steps, because doubling would leave up to half of a large vector unused.
        if (size() == items_.capacity()) items_.reserve(size() + size() / 8 + 16);
        stamps_.push_back(detail::newStamp());
        return items_.emplace_back(std::move(item));
    }

private:
    std::vector<T> items_;
    std::vector<std::uint64_t> stamps_;
};

}  // namespace alcove
