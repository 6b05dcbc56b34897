#include "glides.hpp"

#include "paths.hpp"

#include <alcove/core/numerals.hpp>

#include <fmt/core.h>

#include <cmath>

namespace alcove::game {
namespace {

/// A glide holds Lua values, so it is a Lua list with these items, which is hashed and saved with the heap.
enum GlideItem : std::uint8_t { Object = 1, Path, From, To, Seconds, Elapsed, IsRealTime, LevelSerial, File, Line };

/// Pushes a value that later changes to a vector do not reach.
void pushCopy(lua_State* lua, int index) {
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, 1);
    lua_arith(lua, LUA_OPMUL);
}

/// Takes the glide at a position out of the list at an index.
void dropGlide(lua_State* lua, int list, lua_Integer position) {
    for (const auto last = static_cast<lua_Integer>(lua_rawlen(lua, list)); position <= last; ++position) {
        lua_rawgeti(lua, list, position + 1);
        lua_rawseti(lua, list, position);
    }
}

/// Only an entity that persists takes its glides along into another level.
bool hasLapsed(lua_State* lua) {
    const Stage& stage = gameOf(lua).stage;
    if (const auto* who = script::as<KnownEntity>(lua, Object)) return !who->entity.isAlive();
    if (const auto* component = script::as<ComponentHandle>(lua, Object)) return !component->find();
    if (const auto* behaviour = script::as<BehaviourHandle>(lua, Object)) return !behaviour->find();
    return lua_tointeger(lua, LevelSerial) != stage.serial();
}

/// Takes a glide, and returns whether it goes on.
int stepGlide(lua_State* lua) try {
    luaL_checktype(lua, 1, LUA_TTABLE);
    for (int item = Object; item <= LevelSerial; ++item) lua_rawgeti(lua, 1, item);
    lua_rotate(lua, 1, -1);  // Each item is now at its own index, and the glide is above them.
    const int glide = lua_gettop(lua);
    if (hasLapsed(lua)) return 0;

    const Clock& clock = gameOf(lua).clock;
    const double dt = lua_toboolean(lua, IsRealTime) != 0 ? clock.unscaledDeltaTime : clock.deltaTime;
    const double elapsed = script::get<double>(lua, Elapsed) + dt;
    const double seconds = script::get<double>(lua, Seconds);
    const bool goesOn = elapsed < seconds - 1e-9;
    lua_pushnumber(lua, elapsed);
    lua_rawseti(lua, glide, Elapsed);

    lua_pushvalue(lua, To);
    if (goesOn) {
        lua_pushvalue(lua, From);
        lua_arith(lua, LUA_OPSUB);
        lua_pushnumber(lua, elapsed / seconds);
        lua_arith(lua, LUA_OPMUL);
        lua_pushvalue(lua, From);
        lua_arith(lua, LUA_OPADD);
        if (lua_isinteger(lua, From) != 0 && !lua_istable(lua, Object))
            lua_pushnumber(lua, std::round(lua_tonumber(lua, -1)));
    }
    if (dt > 0) storeAtPath(lua, Object, script::get<std::string_view>(lua, Path), lua_gettop(lua));
    lua_pushboolean(lua, goesOn ? 1 : 0);
    return 1;
} catch (const ScriptError& error) {
    return luaL_error(lua, "%s", error.what());
}

/// Of the glide on top of the stack, which a forged saved game may have made anything.
Diagnostic faultOfGlide(lua_State* lua, const std::string& cause) {
    const auto textOf = [&](GlideItem item) -> std::string {
        if (!lua_istable(lua, -1)) return "";
        lua_rawgeti(lua, -1, item);
        std::string text = lua_isstring(lua, -1) != 0 ? lua_tostring(lua, -1) : "";
        lua_pop(lua, 1);
        return text;
    };
    return {Severity::Error,
            {textOf(File), static_cast<int>(std::clamp(parseDouble(textOf(Line)).value_or(0), 0.0, 1e9))},
            fmt::format("the glide of '{}' has stopped: {}", textOf(Path), cause)};
}

}  // namespace

bool hasGlides(const Scripting& scripts) {
    const TValue* first = script::raw::find(script::raw::tableInRegistry(scripts.vm.state(), scripts.glides()), 1);
    return first && !ttisnil(first);
}

void startGlide(lua_State* lua, int object, std::string_view path, int goal, double seconds, bool isRealTime) {
    Game& game = gameOf(lua);
    if (const auto* who = script::as<KnownEntity>(lua, object); who && !who->entity.isAlive()) return;
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    pushAtPath(lua, object, path);
    const int from = lua_gettop(lua);
    const std::string type = script::typeName(lua, from);
    if (type != "number" && !type.starts_with("Vector"))
        throw ScriptError(fmt::format("'{}' is a {} value, and only a number or a vector can glide", path, type));
    if (script::typeName(lua, goal) != type) script::throwExpected(lua, goal, type);

    lua_rawgeti(lua, LUA_REGISTRYINDEX, game.scripts.glides());
    const int list = lua_gettop(lua);
    chargeSearch(game, lua_rawlen(lua, list));
    script::push(lua, path);
    for (lua_Integer position = 1; lua_rawgeti(lua, list, position) == LUA_TTABLE; ++position) {
        lua_rawgeti(lua, list + 2, Object);
        lua_rawgeti(lua, list + 2, Path);
        if (lua_rawequal(lua, -2, object) != 0 && lua_rawequal(lua, -1, list + 1) != 0) dropGlide(lua, list, position);
        lua_settop(lua, list + 1);
    }
    // Writing now finds what cannot be written, while the caller is still there to be named.
    storeAtPath(lua, object, path, seconds > 0 ? from : goal);
    if (seconds <= 0) return;

    const Location where = script::whereIn(lua);
    lua_createtable(lua, Line, 0);
    lua_pushvalue(lua, object);
    script::push(lua, path);
    pushCopy(lua, from);
    pushCopy(lua, goal);
    script::push(lua, seconds);
    script::push(lua, 0.0);
    script::push(lua, isRealTime);
    script::push(lua, game.stage.serial());
    script::push(lua, where.file);
    script::push(lua, where.line);
    for (int item = Line; item >= Object; --item) lua_rawseti(lua, -item - 1, item);
    lua_rawseti(lua, list, static_cast<lua_Integer>(lua_rawlen(lua, list)) + 1);
}

void advanceGlides(Game& game) {
    if (!hasGlides(game.scripts)) return;
    script::Vm& vm = game.scripts.vm;
    lua_State* lua = vm.state();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, game.scripts.glides());
    const int list = lua_gettop(lua);
    // Those that a setter begins wait for the next frame.
    for (lua_Integer position = 1, left = static_cast<lua_Integer>(lua_rawlen(lua, list)); left > 0; --left) {
        if (lua_rawgeti(lua, list, position) == LUA_TNIL) break;
        lua_pushcfunction(lua, &stepGlide);
        lua_pushvalue(lua, -2);
        const bool isDone = vm.call(1, 1) == script::Outcome::Done;
        if (!isDone) game.console.scriptError(faultOfGlide(lua, vm.fault().message));
        isDone&& lua_toboolean(lua, -1) != 0 ? static_cast<void>(++position) : dropGlide(lua, list, position);
        lua_settop(lua, list);
    }
    lua_settop(lua, list - 1);
}

}  // namespace alcove::game
