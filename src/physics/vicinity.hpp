#pragma once

#include <alcove/physics/broad_phase.hpp>

namespace alcove::physics {

/// Searches a broad phase. A small group asks about one place a dozen times, so the bodies there can be kept at hand.
class Vicinity {
public:
    Vicinity(const BroadPhase& proxies, std::span<const Body> bodies) : proxies_(proxies), bodies_(bodies) {}

    /// Until `forget`, a body that is not in this box now must not enter it, unless `find` has returned it.
    void focus(const Box& box) {
        box_ = box;
        kept_.clear();
        proxies_.find(box, kept_);
        if (kept_.size() > mostKept) forget();
    }
    void forget() { box_.reset(); }

    /// As `BroadPhase::find`.
    void find(const Box& box, std::vector<BodyIndex>& found) {
        if (!box_ || !box_->contains(box)) {
            forget();
            return proxies_.find(box, found);
        }
        for (const BodyIndex index : kept_) {
            if (bodies_[index].proxyBox.overlaps(box)) found.push_back(index);
        }
    }

private:
    /// Going through more would be slower than a search.
    static constexpr std::size_t mostKept = 32;

    const BroadPhase& proxies_;
    std::span<const Body> bodies_;
    std::optional<Box> box_;
    std::vector<BodyIndex> kept_;
};

}  // namespace alcove::physics
