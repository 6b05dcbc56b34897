#include <alcove/script/collector.hpp>
#include <alcove/script/raw.hpp>
#include <alcove/script/vm.hpp>

#include <algorithm>

namespace alcove::script {
namespace {

/// Lua's default of 100 would do a frame's worth of marking for every 8 KiB that is allocated.
constexpr int workPerAllocation = 12;
/// Young objects are collected when the heap has grown by this much, which is little enough to stay in the cache.
constexpr int nurseryPercent = 3;
/// In a small heap that is so few bytes that whatever lives for part of a callback can grow old, and then only a full
/// collection frees it. Once that is seen, the nursery is to have this many, or half of the heap if that is less.
constexpr std::size_t widerNurseryBytes = std::size_t{128} << 10U;
/// There is much garbage if the heap grows by half in this many frames.
constexpr int framesToWatch = 16;
/// About a second's worth of collecting.
constexpr std::size_t mostRequestedBytes = std::size_t{1} << 30U;

thread_local Collector::Pace forcedPace = Collector::Pace::Usual;

void widenNurseryIfDue(global_State& global, std::size_t bytes) {
    const std::size_t afterFullCollection = global.GCestimate;
    if (bytes < afterFullCollection + afterFullCollection / 4) return;
    const std::size_t percent =
        std::clamp<std::size_t>(100 * widerNurseryBytes / afterFullCollection, nurseryPercent, 50);
    global.genminormul = static_cast<lu_byte>(percent);
}

void applyForcedPace(lua_State* lua) {
    if (forcedPace == Collector::Pace::Never) lua_gc(lua, LUA_GCSTOP);
    if (forcedPace == Collector::Pace::Generational) lua_gc(lua, LUA_GCGEN, 1, 1);
    if (forcedPace != Collector::Pace::Eager) return;
    // A new cycle starts as soon as one ends, and takes a large step at each small allocation.
    lua_gc(lua, LUA_GCINC, 4, 1000, 6);
    lua_gc(lua, LUA_GCCOLLECT);
}

}  // namespace

void Collector::startLevel(lua_State* lua) {
    lua_gc(lua, LUA_GCINC, 0, workPerAllocation, 0);
    lua_gc(lua, LUA_GCCOLLECT);
    *this = {};
    lastBytes_ = Vm::of(lua).arena().liveBytes();
}

void Collector::forcePace(Pace pace) { forcedPace = pace; }

void Collector::collectOnRequest(lua_State* lua) {
    if (requestedBytes_ > mostRequestedBytes) return;
    requestedBytes_ += Vm::of(lua).arena().liveBytes();
    lua_gc(lua, LUA_GCCOLLECT);
}

void Collector::startFrame(lua_State* lua) {
    requestedBytes_ = 0;
    if (forcedPace != Pace::Usual) return applyForcedPace(lua);
    const std::size_t bytes = Vm::of(lua).arena().liveBytes();
    if (isGenerational_) return widenNurseryIfDue(*G(lua), bytes);
    growth_ += bytes - std::min(bytes, std::exchange(lastBytes_, bytes));
    if (++framesWatched_ < framesToWatch) return;
    framesWatched_ = 0;
    isGenerational_ = std::exchange(growth_, 0) > bytes / 2;
    if (!isGenerational_) return;
    lua_gc(lua, LUA_GCGEN, nurseryPercent, 0);
    lua_gc(lua, LUA_GCSTEP, 0);  // Or the first nursery would be as large as the other mode's pause.
}

}  // namespace alcove::script
