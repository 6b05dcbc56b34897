// GameTime, and the Invoke family.

#include "declare.hpp"

#include <cmath>

namespace alcove::game {
namespace {

using script::InstanceRef;
using TimerClock = script::Timers::Clock;

/// The script whose code names the running function; for a module's code, the script that the engine is calling.
InstanceRef callerOf(lua_State* lua) {
    if (lua_isnone(lua, lua_upvalueindex(2))) return gameOf(lua).scripts.instances.running();
    return {script::get<std::uint32_t>(lua, lua_upvalueindex(2)), script::get<std::uint32_t>(lua, lua_upvalueindex(3))};
}

/// The script that is to own a call of the function.
InstanceRef ownerOfCall(Any function) {
    if (function.type() != LUA_TFUNCTION) script::throwExpected(function.lua, function.index, "function");
    const InstanceRef caller = callerOf(function.lua);
    const script::Instance* instance = gameOf(function.lua).scripts.instances.find(caller);
    if (caller == InstanceRef{} || (instance && !instance->loaded))
        throw ScriptError(
            "it can be called only from a script's callbacks, not from a top level; call it from Start, for example");
    return caller;
}

lua_Integer schedule(Any function, TimerClock clock, double delay, std::optional<double> interval, Any firstArgument) {
    const InstanceRef owner = ownerOfCall(function);
    std::vector<Any> call = firstArgument.onward();
    call.insert(call.begin(), function);
    return gameOf(function.lua).scripts.timers.add(owner, clock, delay, interval, call);
}

Pushed wait(lua_State* lua, TimerClock clock, double delay) {
    return {gameOf(lua).scripts.timers.wait(lua, clock, delay)};
}

/// No argument means all; nil is a mistake.
std::optional<lua_Integer> handleOf(Any handle) {
    return handle.type() == LUA_TNONE ? std::nullopt : std::optional(handle.to<lua_Integer>());
}

void declareInvoke(script::Api& api) {
    using Time = Finite<double>;
    Binder globals(api, Scope::Kind::Globals, "Globals");
    globals.function("Invoke(fn: function, delay, ...)",
                     "Calls `fn` with the arguments after `delay` seconds of game time, counted from the next frame. "
                     "Returns a handle for `CancelInvoke`.",
                     [](Any function, Time delay, Any rest) {
                         return schedule(function, TimerClock::Scaled, delay, std::nullopt, rest);
                     });
    globals.function("InvokeReal(fn: function, delay, ...)",
                     "Like `Invoke`, but the delay is in real seconds, which ignore `timeScale`.",
                     [](Any function, Time delay, Any rest) {
                         return schedule(function, TimerClock::Real, delay, std::nullopt, rest);
                     });
    globals.function("InvokeFrame(fn: function, frames, ...)", "Like `Invoke`, but the delay is a number of frames.",
                     [](Any function, Time frames, Any rest) {
                         return schedule(function, TimerClock::Frames, std::floor(frames.value), std::nullopt, rest);
                     });
    globals.function("InvokeRepeating(fn: function, delay, interval, ...)",
                     "Calls `fn` after `delay` seconds and then every `interval` seconds, at most once per frame. "
                     "Returns a handle for `CancelInvoke`.",
                     [](Any function, Time delay, Time interval, Any rest) {
                         return schedule(function, TimerClock::Scaled, std::max(delay.value, 0.0),
                                         std::max(interval.value, 0.0), rest);
                     });
    globals.function(
        "CancelInvoke(handle: integer?)",
        "Cancels one of this script's scheduled calls or coroutines. With no argument, it cancels them all.",
        [](Game& game, Any handle) { game.scripts.timers.cancel(callerOf(handle.lua), handleOf(handle)); });
    globals.function(
        "IsInvoking(handle: integer?)",
        "Whether a scheduled call or a coroutine is still pending. With no argument, whether any of this script's is.",
        [](Game& game, Any handle) { return game.scripts.timers.isPending(callerOf(handle.lua), handleOf(handle)); });
}

void declareCoroutines(script::Api& api) {
    using Time = Finite<double>;
    Binder globals(api, Scope::Kind::Globals, "Globals");
    globals.function(
        "StartCoroutine(fn: function, ...)",
        "Starts `fn` as a coroutine, which runs immediately until its first wait. Returns a handle for `CancelInvoke`.",
        [](Game& game, Any function, Any) {
            return game.scripts.timers.startCoroutine(ownerOfCall(function), function.onward());
        });
    globals.function(
        "Wait(seconds): nil",
        "Suspends the current coroutine for that many seconds of game time, counted as `Invoke` counts them.",
        [](lua_State* lua, Time seconds) { return wait(lua, TimerClock::Scaled, seconds); });
    globals.function("WaitReal(seconds): nil", "Like `Wait`, but in real seconds, which ignore `timeScale`.",
                     [](lua_State* lua, Time seconds) { return wait(lua, TimerClock::Real, seconds); });
    globals.function("WaitFrame(frames): nil",
                     "Suspends the current coroutine for a number of frames, which is 1 by default.",
                     [](lua_State* lua, std::optional<Time> frames) {
                         return wait(lua, TimerClock::Frames, frames ? std::floor(frames->value) : 1);
                     });
    globals.function("WaitUntil(condition: function): nil",
                     "Suspends the current coroutine until `condition` returns true. It is called once per frame, "
                     "starting in the next frame.",
                     [](Game& game, Any condition) {
                         if (condition.type() != LUA_TFUNCTION)
                             script::throwExpected(condition.lua, condition.index, "function");
                         return Pushed{game.scripts.timers.waitUntil(condition.lua)};
                     });
}

}  // namespace

void bindInvoke(lua_State* lua, InstanceRef owner) {
    // A script may have replaced the shared one with a function of its own.
    const TValue& shared = *script::raw::at(lua, -1);
    if (!ttisCclosure(&shared) || !ttislightuserdata(&clCvalue(&shared)->upvalue[0])) return;
    const lua_CFunction function = static_cast<const Member*>(pvalue(&clCvalue(&shared)->upvalue[0]))->function;
    if (!function) return;
    lua_getupvalue(lua, -1, 1);
    script::push(lua, owner.slot);
    script::push(lua, owner.serial);
    lua_pushcclosure(lua, function, 3);
    lua_remove(lua, -2);
}

void declareTime(script::Api& api) {
    Binder time(api, Scope::Kind::Table, "GameTime", "The game's clocks. They keep running through level changes.");
    time.property("deltaTime", "The length of this frame in seconds, multiplied by `timeScale`.",
                  [](Game& game) { return game.clock.deltaTime; });
    time.property("unscaledDeltaTime", "The length of this frame in seconds, ignoring `timeScale`.",
                  [](Game& game) { return game.clock.unscaledDeltaTime; });
    time.property("fixedDeltaTime", "The length of a `FixedUpdate` step, which is 1/60 of a second.",
                  [] { return Clock::fixedStep; });
    time.property("time", "Seconds of game time since the game started. It is the sum of `deltaTime`.",
                  [](Game& game) { return game.clock.time; });
    time.property("unscaledTime",
                  "Seconds since the game started, ignoring `timeScale`. It is the sum of `unscaledDeltaTime`.",
                  [](Game& game) { return game.clock.unscaledTime; });
    time.property("timeInSeconds", "The same as `unscaledTime`.", [](Game& game) { return game.clock.unscaledTime; });
    time.property("frameCount", "How many frames have begun.", [](Game& game) { return game.clock.frameCount; });
    time.property("fps", "Frames per second, smoothed.", [](Game& game) { return game.clock.fps; });
    time.property("osTime", "The system's clock as Unix time, in whole seconds since 1970.",
                  [](Game& game) { return game.input.frame().unixTime; });
    time.property(
        "timeScale",
        "The speed of game time: 1 is normal, and 0 pauses. A change applies from the next frame. Sound and mouse look "
        "are not affected.",
        [](Game& game) { return game.clock.timeScale; },
        [](Game& game, Any scale) {
            if (scale.type() != LUA_TNUMBER) script::throwExpected(scale.lua, scale.index, "number");
            game.clock.timeScale = std::max(scale.to<Finite<double>>().value, 0.0);
        });
    for (Member& member : time.scope.members) member.isPerFrame = true;
    declareInvoke(api);
    declareCoroutines(api);
}

}  // namespace alcove::game
