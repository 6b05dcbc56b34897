#pragma once

#include <alcove/ecs/detail/store.hpp>

namespace alcove::ecs {

/// A copy of a world's whole state, valid within this process. Any world can restore it.
class Snapshot {
public:
    [[nodiscard]] std::uint64_t tickCount() const { return store_.tick; }
    /// The bytes that taking or restoring it copies, not counting what components own on the heap.
    [[nodiscard]] std::size_t sizeInBytes() const { return store_.usedBytes(); }

private:
    friend class World;
    detail::Store store_;
};

}  // namespace alcove::ecs
