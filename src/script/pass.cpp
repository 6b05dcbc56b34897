#include "pass.hpp"

namespace alcove::script {
namespace {

/// A larger heap does not stay in the processor's caches from one frame to the next.
constexpr std::size_t mostCachedBytes = std::size_t{8} << 20U;
constexpr std::ptrdiff_t lookAhead = 12;

}  // namespace

Pass::Pass(Instances& instances, std::span<const Turn> turns, bool pausesForSwitches)
    : instances_(instances),
      vm_(instances.vm_),
      next_(turns.data()),
      end_(turns.data() + turns.size()),
      pausesForSwitches_(pausesForSwitches),
      prefetches_(vm_.arena().liveBytes() > mostCachedBytes),
      isWatched_(prefetches_ || instances.onTurn) {}

bool Pass::prepare() {
    if (next_ != resumedAt_ && mustPause()) return false;
    if (prefetches_ && end_ - next_ > lookAhead) prefetch();
    if (instances_.onTurn && next_->environment != 0) instances_.noteTurn(next_->ref);
    return true;
}

bool Pass::mustPause() const {
    if (vm_.isStopping()) return true;
    if (!pausesForSwitches_ || instances_.switched_.empty()) return false;
    const auto due = instances_.switched_.upper_bound(next_[-1].order);
    return due != instances_.switched_.end() && due->first <= next_->order;
}

// Memory is asked for in three stages, each once the one before has arrived: a script's own, the handles among its
// globals, and what each of those leads to: its Transform's handle, and the component itself.
void Pass::prefetch() const {
    constexpr std::ptrdiff_t cacheLine = 64;
    constexpr std::ptrdiff_t mostOwnBytes = 2048;
    const auto globalsOf = [&](const Turn& turn) {
        return raw::inRegistry(vm_.state(), turn.environment == 0 ? LUA_RIDX_GLOBALS : turn.environment).object;
    };
    // Scripts that were loaded together lie one after another. Their memory is used only once a frame, but with a
    // hint to that effect Intel's processors would keep it out of the last cache too.
    const auto* own = static_cast<const std::byte*>(globalsOf(next_[lookAhead - 1]));
    const std::ptrdiff_t gap = static_cast<const std::byte*>(globalsOf(next_[lookAhead])) - own;
    const std::ptrdiff_t size = gap > 0 && gap <= mostOwnBytes ? gap : mostOwnBytes / 4;
    for (std::ptrdiff_t at = 0; at < size; at += cacheLine) __builtin_prefetch(own + at);

    const auto eachHandle = [&](const Turn& turn, auto visit) {
        if (turn.environment == 0) return;
        for (const raw::Node& node : static_cast<const raw::Table*>(globalsOf(turn))->allNodes()) {
            if (node.value.tag == raw::Tag::Userdata) visit(node.value.as<raw::Userdata>());
        }
    };
    const auto prefetchHandle = [](const raw::Userdata& handle) {
        for (int part = 0; part < 3; ++part) __builtin_prefetch(&handle + part);
    };
    eachHandle(next_[4], prefetchHandle);
    eachHandle(next_[2], [&](raw::Userdata& handle) {
        if (handle.userValueCount > 0 && handle.firstUserValue.tag == raw::Tag::Userdata)
            prefetchHandle(handle.firstUserValue.as<raw::Userdata>());
        if (vm_.prefetchBehind) vm_.prefetchBehind(handle.memory());
    });
}

}  // namespace alcove::script
