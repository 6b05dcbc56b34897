#pragma once

#include <cstddef>

struct lua_State;

namespace alcove::script {

/// Chooses how Lua's collector works. It goes by allocation and never by the clock, so that replays stay exact.
///
/// The incremental mode has no long pause, but cycles garbage through the whole heap. The generational mode reuses
/// memory that is still in the processor's cache, but now and then collects everything at once. So a level begins in
/// the first, and goes over to the second if its scripts make much garbage.
class Collector {
public:
    /// Collects everything, and goes back to the incremental mode.
    void startLevel(lua_State* lua);
    void startFrame(lua_State* lua);

private:
    bool isGenerational_ = false;
    int framesWatched_ = 0;
    std::size_t lastBytes_ = 0;
    std::size_t growth_ = 0;  ///< Bytes, summed over those of the watched frames in which the heap grew.
};

}  // namespace alcove::script
