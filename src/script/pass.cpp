#include "pass.hpp"

namespace alcove::script {
namespace {

// Larger heaps do not stay, from one frame to the next, in a core's own caches, or in the one that the cores share.
constexpr std::size_t mostInOwnCaches = std::size_t{4} << 20U;
constexpr std::size_t mostInSharedCache = std::size_t{24} << 20U;

}  // namespace

Pass::Pass(Instances& instances, std::span<const Turn> turns, bool pausesForSwitches)
    : instances_(instances),
      vm_(instances.vm_),
      registry_(raw::globalOf(vm_.state()).registry.as<raw::Table>()),
      next_(turns.data()),
      end_(turns.data() + turns.size()),
      pausesForSwitches_(pausesForSwitches),
      prefetchesGlobals_(vm_.arena().liveBytes() > mostInOwnCaches),
      prefetchesHandles_(vm_.arena().liveBytes() > mostInSharedCache),
      isTimed_(instances.onTurn) {}

bool Pass::prepare() {
    if (next_ != resumedAt_ && mustPause()) return false;
    if (isTimed_ && next_->environment != 0) instances_.noteTurn(next_->ref);
    return true;
}

bool Pass::mustPause() const {
    if (vm_.isStopping()) return true;
    if (!pausesForSwitches_ || instances_.switched_.empty()) return false;
    const auto due = instances_.switched_.upper_bound(next_[-1].order);
    return due != instances_.switched_.end() && due->first <= next_->order;
}

const raw::Table& Pass::globalsOf(const Turn& turn) const {
    return raw::inRegistry(vm_.state(), turn.environment == 0 ? LUA_RIDX_GLOBALS : turn.environment).as<raw::Table>();
}

// Scripts that were loaded together lie one after another. Their memory is used only once a frame, but with a hint to
// that effect Intel's processors would keep it out of the shared cache too.
void Pass::prefetchGlobals() {
    constexpr std::ptrdiff_t cacheLine = 64;
    constexpr std::ptrdiff_t mostOwnBytes = 2048;
    const auto* own = std::exchange(unfetched_, reinterpret_cast<const std::byte*>(&globalsOf(next_[lookAhead])));
    if (!own) return;
    const std::ptrdiff_t gap = unfetched_ - own;
    const std::ptrdiff_t size = gap > 0 && gap <= mostOwnBytes ? gap : mostOwnBytes / 4;
    for (std::ptrdiff_t at = 0; at < size; at += cacheLine) __builtin_prefetch(own + at);
    if (prefetchesHandles_) prefetchHandles();
}

// In two stages, each once the one before has arrived: the handles among a script's globals, and what each of those
// leads to, which is its Transform's handle and the component itself.
void Pass::prefetchHandles() const {
    const auto eachHandle = [&](const Turn& turn, auto visit) {
        if (turn.environment == 0) return;
        for (const raw::Node& node : globalsOf(turn).allNodes()) {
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
