#pragma once

#include <cstddef>

namespace alcove::ecs::testing {

/// Watches the heap from its construction on. A program that links it has its `operator new` replaced.
class HeapMeter {
public:
    HeapMeter();

    [[nodiscard]] std::size_t allocations() const;
    /// How much more is in use now, with the allocator's rounding.
    [[nodiscard]] std::ptrdiff_t bytesHeld() const;

private:
    std::size_t allocationsAtStart_;
    std::ptrdiff_t bytesAtStart_;
};

}  // namespace alcove::ecs::testing
