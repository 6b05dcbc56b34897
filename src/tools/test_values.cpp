#include "session.hpp"

#include <alcove/script/stack.hpp>

#include <fmt/format.h>

namespace alcove::tools {
namespace {

constexpr int deepestTable = 100;
constexpr int deepestShown = 5;

/// Calls `visit` with each key at -2 and its value at -1.
template <class Visit>
void eachPair(lua_State* lua, int table, Visit visit) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) visit();
}

/// Whether the key at -2 is one of 1 to the table's length.
bool isListKey(lua_State* lua, int table) {
    return lua_isinteger(lua, -2) != 0 && lua_tointeger(lua, -2) >= 1 &&
           static_cast<lua_Unsigned>(lua_tointeger(lua, -2)) <= lua_rawlen(lua, table);
}

bool areEqual(lua_State* lua, int first, int second, std::set<std::pair<const void*, const void*>>& assumed) {
    if (lua_compare(lua, first, second, LUA_OPEQ) != 0) return true;
    if (!lua_istable(lua, first) || !lua_istable(lua, second)) return false;
    // Tables that contain themselves are equal unless something else differs.
    if (!assumed.emplace(lua_topointer(lua, first), lua_topointer(lua, second)).second) return true;
    if (lua_gettop(lua) > deepestTable * LUA_MINSTACK)
        throw script::ScriptError("the tables are nested too deeply to compare");
    bool same = true;
    std::ptrdiff_t surplus = 0;
    eachPair(lua, first, [&] {
        ++surplus;
        lua_pushvalue(lua, -2);
        lua_rawget(lua, second);
        same = same && areEqual(lua, lua_gettop(lua) - 1, lua_gettop(lua), assumed);
        lua_pop(lua, 1);
    });
    eachPair(lua, second, [&] { --surplus; });
    return same && surplus == 0;
}

std::string show(lua_State* lua, int index, int depth) {
    if (lua_type(lua, index) == LUA_TSTRING) return fmt::format("\"{}\"", script::get<std::string_view>(lua, index));
    if (lua_type(lua, index) == LUA_TNUMBER && lua_isinteger(lua, index) == 0)
        return fmt::format("{:#}", lua_tonumber(lua, index));
    if (!lua_istable(lua, index)) return lua_isnone(lua, index) ? "nil" : script::Any{lua, index}.text();
    if (depth == deepestShown) return "{...}";
    std::vector<std::string> items(lua_rawlen(lua, index), "nil");
    std::vector<std::string> keyed;
    eachPair(lua, index, [&] {
        const std::string value = show(lua, lua_gettop(lua), depth + 1);
        if (isListKey(lua, index)) {
            items[static_cast<std::size_t>(lua_tointeger(lua, -2) - 1)] = value;
        } else {
            keyed.push_back(fmt::format("[{}] = {}", show(lua, lua_gettop(lua) - 1, depth + 1), value));
        }
    });
    std::ranges::sort(keyed);
    items.insert(items.end(), keyed.begin(), keyed.end());
    return fmt::format("{{{}}}", fmt::join(items, ", "));
}

template <int Size>
bool readVector(lua_State* lua, int index, Value& list) {
    const auto* vector = script::as<script::Vector<Size>>(lua, index);
    for (int axis = 0; vector && axis < Size; ++axis)
        list.items.push_back({.kind = Value::Kind::Number, .line = list.line, .number = (*vector)[axis]});
    return vector != nullptr;
}

Value toValue(lua_State* lua, int index, int line, int depth) {
    using Kind = Value::Kind;
    switch (lua_type(lua, index)) {
        case LUA_TBOOLEAN: return {.kind = Kind::Bool, .boolean = script::get<bool>(lua, index), .line = line};
        case LUA_TNUMBER: return {.kind = Kind::Number, .line = line, .number = lua_tonumber(lua, index)};
        case LUA_TSTRING: return {.kind = Kind::Text, .line = line, .text = script::get<std::string>(lua, index)};
        default: break;
    }
    Value made{.kind = Kind::List, .line = line};
    if (readVector<2>(lua, index, made) || readVector<3>(lua, index, made) || readVector<4>(lua, index, made))
        return made;
    if (!lua_istable(lua, index)) throw script::ScriptError("a level cannot hold a " + script::typeName(lua, index));
    if (depth == deepestTable)
        throw script::ScriptError("the level's tables are nested too deeply, or contain themselves");

    const bool isList = lua_rawlen(lua, index) > 0;
    made.items.resize(lua_rawlen(lua, index), {.line = line});
    eachPair(lua, index, [&] {
        if (isList ? !isListKey(lua, index) : lua_type(lua, -2) != LUA_TSTRING)
            throw script::ScriptError("each table of a level must be a list without gaps, or have only names for keys");
        Value item = toValue(lua, lua_gettop(lua), line, depth + 1);
        if (isList) {
            made.items[static_cast<std::size_t>(lua_tointeger(lua, -2) - 1)] = std::move(item);
        } else {
            made.kind = Kind::Object;
            made.items.emplace_back(std::move(item)).key = lua_tostring(lua, -2);
        }
    });
    if (!isList) std::ranges::sort(made.items, {}, &Value::key);
    return made;
}

}  // namespace

bool areEqual(lua_State* lua, int first, int second) {
    std::set<std::pair<const void*, const void*>> assumed;
    return areEqual(lua, first, second, assumed);
}

std::string show(lua_State* lua, int index) { return show(lua, index, 0); }

Value toValue(lua_State* lua, int index, int line) { return toValue(lua, index, line, 0); }

}  // namespace alcove::tools
