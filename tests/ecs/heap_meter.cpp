#include "heap_meter.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocationCount{0};
std::atomic<std::ptrdiff_t> bytesInUse{0};

void* acquire(std::size_t size, std::size_t alignment) noexcept {
    void* memory = nullptr;
    if (posix_memalign(&memory, std::max(alignment, alignof(std::max_align_t)), size) != 0) return nullptr;
    ++allocationCount;
    bytesInUse += static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
    return memory;
}

void* acquireOrThrow(std::size_t size, std::size_t alignment) {
    if (void* memory = acquire(size, alignment)) return memory;
    throw std::bad_alloc();
}

void release(void* memory) noexcept {
    bytesInUse -= static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
    std::free(memory);
}

}  // namespace

// The array and sized forms are spelt out, because a sanitizer's own do not forward to the plain ones.
void* operator new(std::size_t size) { return acquireOrThrow(size, 1); }
void* operator new[](std::size_t size) { return acquireOrThrow(size, 1); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return acquire(size, 1); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return acquireOrThrow(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete[](void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }

namespace alcove::ecs::testing {

HeapMeter::HeapMeter() : allocationsAtStart_(allocationCount), bytesAtStart_(bytesInUse) {}

std::size_t HeapMeter::allocations() const { return allocationCount - allocationsAtStart_; }

std::ptrdiff_t HeapMeter::bytesHeld() const { return bytesInUse - bytesAtStart_; }

}  // namespace alcove::ecs::testing
