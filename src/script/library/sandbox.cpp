#include "sandbox.hpp"

#include "state/function_text.hpp"
#include "string_library.hpp"

#include <alcove/lua/lualib.h>
#include <alcove/script/raw.hpp>
#include <alcove/script/test_isolation.hpp>

#include <string_view>

namespace alcove::script {
namespace {

/// Calls the library function that the running one stands in for.
int callOriginal(lua_State* lua) {
    // In the running one's frame if it needs no upvalues, so that its errors have a name and the script's line.
    const TValue& original = clCvalue(&lua->ci->func->val)->upvalue[0];
    if (ttislcf(&original)) return fvalue(&original)(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/// Joins the pieces that the function at index 1 returns.
int readPieces(lua_State* lua) {
    luaL_Buffer whole;
    luaL_buffinit(lua, &whole);
    for (;; luaL_addvalue(&whole)) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 0, 1);
        if (lua_isnil(lua, -1)) break;
        if (lua_isstring(lua, -1) == 0) return luaL_error(lua, "reader function must return a string");
        if (lua_type(lua, -1) == LUA_TSTRING && lua_rawlen(lua, -1) == 0) break;
        luai_checkbudget(lua);
    }
    lua_pop(lua, 1);
    luaL_pushresult(&whole);
    return 1;
}

/// Takes only text, and keeps it for saved games.
int loadText(lua_State* lua) {
    if (lua_gettop(lua) < 3) lua_settop(lua, 3);
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
    if (lua_isfunction(lua, 1)) {
        if (lua_isnil(lua, 2)) {
            lua_pushliteral(lua, "=(load)");
            lua_replace(lua, 2);
        }
        lua_pushcfunction(lua, &readPieces);
        lua_pushvalue(lua, 1);
        const int status = lua_pcall(lua, 1, 1, 0);
        luai_checkbudget(lua);
        if (status != LUA_OK) {
            lua_pushnil(lua);
            lua_insert(lua, -2);
            return 2;
        }
        lua_replace(lua, 1);
    }
    const int results = callOriginal(lua);
    if (results == 1) keepText(lua, raw::textOf(*raw::at(lua, 1)), Dialect::Plain);
    return results;
}

/// The collector's mode and pace are the engine's, and a script learns nothing of it but the size of the heap.
int collectGarbage(lua_State* lua) {
    const std::string_view option = luaL_optstring(lua, 1, "collect");
    if (option == "count") return callOriginal(lua);
    if (option == "step") luaL_optinteger(lua, 2, 0);
    if (option == "collect" || option == "step") {
        Vm::of(lua).collector.collectOnRequest(lua);
    } else if (option != "isrunning") {
        return 0;
    }
    option == "collect" ? lua_pushinteger(lua, 0) : lua_pushboolean(lua, 1);
    return 1;
}

/// With no argument, Lua would seed from the clock.
int seedRandom(lua_State* lua) {
    if (lua_gettop(lua) == 0) lua_pushinteger(lua, Vm::of(lua).random.next());
    // Checked here, where an error can name the function.
    luaL_checkinteger(lua, 1);
    luaL_optinteger(lua, 2, 0);
    Vm::of(lua).testIsolation().noteSeeded(TestIsolation::Generator::Lua);
    return callOriginal(lua);
}

// Functions that can take long without making a long string or reading a table's elements, which Lua itself charges.

Work lengthOf(lua_State* lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING ? static_cast<Work>(lua_rawlen(lua, index)) : 0;
}

/// Lua would copy nothing as many times as it was asked to.
int repeatText(lua_State* lua) {
    luaL_checkstring(lua, 1);
    const lua_Integer times = luaL_checkinteger(lua, 2);
    luaL_optstring(lua, 3, "");
    if (lengthOf(lua, 1) + lengthOf(lua, 3) == 0) {
        lua_settop(lua, 1);
        return 1;
    }
    const int results = callOriginal(lua);
    luai_charge(lua, std::max<lua_Integer>(times, 0));
    return results;
}

/// For a function that looks at each byte of its first argument.
int chargeForBytes(lua_State* lua) {
    luai_charge(lua, lengthOf(lua, 1));
    return callOriginal(lua);
}

int format(lua_State* lua) {
    luai_charge(lua, (lua_gettop(lua) - 1) * LUAI_NUMERALCOST / 2);
    return chargeForBytes(lua);
}

/// For one that may compare its second argument with a string of the same length.
int chargeForComparing(lua_State* lua) {
    luai_charge(lua, lengthOf(lua, 2) / LUAI_BYTESCOMPARED);
    return callOriginal(lua);
}

int chargeForResults(lua_State* lua) {
    const int results = callOriginal(lua);
    luai_charge(lua, results);
    return results;
}

/// `utf8.len` gives the count of the characters that it passed, or else the position of a fault.
int countCharacters(lua_State* lua) {
    const lua_Integer start = std::max<lua_Integer>(lua_tointeger(lua, 2), 0);
    const int results = callOriginal(lua);
    luai_charge(lua, std::max<lua_Integer>(lua_tointeger(lua, -1) - (results == 2 ? start : 0), 0));
    return results;
}

/// `utf8.offset` passes so many characters, and no more than the text has.
int findOffset(lua_State* lua) {
    const Work length = lengthOf(lua, 1);
    luai_charge(lua, std::abs(std::clamp<Work>(lua_tointeger(lua, 2), -length, length)));
    return callOriginal(lua);
}

void replace(lua_State* lua, const char* name, lua_CFunction function) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
}

void remove(lua_State* lua, const char* name) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
}

}  // namespace

void openSandbox(lua_State* lua, std::uint32_t seed) {
    luaL_requiref(lua, LUA_GNAME, &luaopen_base, 1);
    remove(lua, "dofile");
    remove(lua, "loadfile");
    replace(lua, "load", &loadText);
    replace(lua, "collectgarbage", &collectGarbage);
    replace(lua, "tonumber", &chargeForBytes);
    for (const char* name : {"rawequal", "rawget", "rawset"}) replace(lua, name, &chargeForComparing);

    luaL_requiref(lua, LUA_STRLIBNAME, &luaopen_string, 1);
    remove(lua, "dump");
    replace(lua, "rep", &repeatText);
    replace(lua, "format", &format);
    replace(lua, "byte", &chargeForResults);
    for (const char* name : {"lower", "pack", "packsize", "reverse", "unpack", "upper"})
        replace(lua, name, &chargeForBytes);
    openPatterns(lua);

    luaL_requiref(lua, LUA_TABLIBNAME, &luaopen_table, 1);

    luaL_requiref(lua, LUA_UTF8LIBNAME, &luaopen_utf8, 1);
    replace(lua, "codepoint", &chargeForResults);
    replace(lua, "len", &countCharacters);
    replace(lua, "offset", &findOffset);

    luaL_requiref(lua, LUA_MATHLIBNAME, &luaopen_math, 1);
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, seed);
    lua_call(lua, 1, 0);
    replace(lua, "randomseed", &seedRandom);
    lua_settop(lua, 0);
}

}  // namespace alcove::script
