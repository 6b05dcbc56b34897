#pragma once

// What stops a runaway script. Its work is counted and not timed, so it stops at the same instruction on every machine.

#include <alcove/core/diagnostics.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

struct lua_State;

namespace alcove::script {

/// An amount of work. One unit is one simple instruction, and whatever else is charged counts for no more than the
/// instructions that could have run in its time.
using Work = long long;

namespace cost {

inline constexpr Work jump = 1;  ///< On top of the instructions that a loop goes back over.
inline constexpr Work luaCall = 4;
inline constexpr Work quickCall = 8;     ///< Of a binding that needs no call frame.
inline constexpr Work slowPath = 12;     ///< Of an instruction outside the commonest cases.
inline constexpr Work libraryCall = 20;  ///< Of any C function.
inline constexpr Work allocation = 40;
inline constexpr Work binding = 40;  ///< On top of `libraryCall`, unless its declaration says more.
inline constexpr Work element = 16;  ///< Of a list that a binding searches or returns.
inline constexpr Work query = 400;   ///< Of the map or the world: a ray, a component added, a gate of a route.
inline constexpr Work logLine = 3000;
inline constexpr Work error = 3000;
inline constexpr Work fileSearch = 10'000;
/// For a byte of text that the engine may keep. It is high, so that one callback cannot fill the memory.
inline constexpr Work engineByte = 6;

}  // namespace cost

struct Limits {
    std::size_t memoryBytes = std::size_t{512} << 20U;
    Work work = 6'000'000'000;  ///< For one callback.
    /// By how much the whole process may grow, since scripts can also fill the engine, a little in each frame.
    std::size_t processBytes = std::size_t{4} << 30U;
};

/// The part of a `Budget` that a snapshot must copy.
struct BudgetState {
    std::size_t scriptMemory = 0;  ///< `Limits::memoryBytes`, and more once a stopped script has left a hoard behind.
};

/// Holds the calls into one Lua state to their limits.
class Budget : public BudgetState {
public:
    explicit Budget(const Limits& limits);
    /// The count itself lies in the state, where the interpreter reaches it quickest.
    void attach(lua_State* lua);

    /// For a saved game, which cannot ask for more than stopped scripts could have led to.
    void setScriptMemory(std::size_t bytes) {
        scriptMemory = std::clamp(bytes, limits_.memoryBytes, 2 * limits_.memoryBytes);
    }

    // Round each protected call. Those inside another share its budget.

    void enter() {
        if (depth_++ > 0) return;
        restart();
        memoryLimit_ = scriptMemory;
    }
    void leave() {
        if (--depth_ > 0) return;
        *left_ = unlimited;
        memoryLimit_ = noMemoryLimit;
    }
    /// For one call that runs several callbacks, each of which has the whole budget.
    void restart() { *left_ = limits_.work; }

    /// Raises nothing. A script that has overspent is stopped at its next jump or call.
    void charge(Work work) { *left_ -= work; }
    /// The same for work that may have made the engine grow.
    void chargeEngine(lua_State* lua, Work work) {
        charge(work);
        // Any call may copy a text that the engine already holds.
        unmeasured_ += work + longestText_;
        if (unmeasured_ > measureEvery) [[unlikely]] {
            measureProcess(lua);
        }
    }
    void chargeText(lua_State* lua, std::size_t bytes) {
        longestText_ = std::max(longestText_, static_cast<Work>(bytes));
        chargeEngine(lua, static_cast<Work>(bytes) * cost::engineByte);
    }
    /// For a loop in C++ that a script can make endless: it raises the stop at once.
    void spend(lua_State* lua, Work work) {
        charge(work);
        if (*left_ < 0) [[unlikely]] {
            raise(lua);
        }
    }

    /// Throws the stop past every `pcall` and message handler. It may be caught only to be raised again.
    [[noreturn]] void raise(lua_State* lua);
    void stopForMemory(lua_State* lua) { beginStop(lua, Stop::Memory); }
    [[nodiscard]] bool isStopping() const { return stop_ != Stop::None; }
    /// After `leave`: says where and why the script was stopped, and ends the stop if no call is left.
    Diagnostic finishStop();

    /// Bytes. The engine's own allocations, between calls, have no limit.
    [[nodiscard]] std::size_t memoryLimit() const { return memoryLimit_; }
    /// How often the process has outgrown `Limits::processBytes`. No other run can repeat the place of such a stop.
    [[nodiscard]] int unrepeatableStops() const { return unrepeatableStops_; }

private:
    enum class Stop : std::uint8_t { None, Work, Memory, Growth };

    static constexpr Work unlimited = Work{1} << 62U;
    static constexpr Work measureEvery = 20'000'000;
    static constexpr std::size_t noMemoryLimit = ~std::size_t{0} / 2;

    void beginStop(lua_State* lua, Stop reason);
    void measureProcess(lua_State* lua);

    Work* left_ = nullptr;
    Limits limits_;
    std::size_t memoryLimit_ = noMemoryLimit;
    int depth_ = 0;
    Stop stop_ = Stop::None;
    Location stoppedAt_;
    Work unmeasured_ = 0;
    Work longestText_ = 0;      ///< Bytes.
    std::size_t mostResident_;  ///< Bytes.
    int unrepeatableStops_ = 0;
};

}  // namespace alcove::script
