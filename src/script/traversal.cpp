#include "traversal.hpp"

#include "identity.hpp"

#include <algorithm>

namespace alcove::script {
namespace {

// The upvalues of `next`: the list of object keys that it last sorted, with their table at 0, and its place in that.
constexpr int keysAt = lua_upvalueindex(1);
constexpr int placeAt = lua_upvalueindex(2);

/// Equal vectors have one identity, and are then ordered by their place in the arena.
using Rank = std::pair<Identity, const void*>;

Rank rankOf(lua_State* lua, const raw::Value& key) { return {identityOf(Vm::of(lua), key), key.object}; }

bool isShownObjectKey(const raw::Node& node) {
    return !node.value.isNil() && isHashedByAddress(node.key.tag) && node.key.tag != raw::Tag::LightUserdata;
}

std::span<const raw::Node> nodesOfArgument(lua_State* lua) { return raw::at(lua, 1)->as<raw::Table>().allNodes(); }

/// Lists the object keys that come after the one at index 2.
void sortKeys(lua_State* lua) {
    std::vector<std::pair<Rank, raw::Value>> sorted;
    const Rank last = rankOf(lua, *raw::at(lua, 2));
    for (const raw::Node& node : nodesOfArgument(lua)) {
        if (!isShownObjectKey(node)) continue;
        if (const Rank rank = rankOf(lua, node.keyValue()); rank > last) sorted.emplace_back(rank, node.keyValue());
    }
    std::ranges::sort(sorted, {}, [](const auto& each) -> const Rank& { return each.first; });
    lua_createtable(lua, static_cast<int>(sorted.size()), 1);
    lua_pushvalue(lua, 1);
    lua_rawseti(lua, -2, 0);
    for (lua_Integer place = 0; const auto& [rank, key] : sorted) {
        raw::push(lua, key);
        lua_rawseti(lua, -2, ++place);
    }
    lua_replace(lua, keysAt);
}

bool isWhereItLeftOff(lua_State* lua, lua_Integer place) {
    if (!lua_istable(lua, keysAt)) return false;
    lua_rawgeti(lua, keysAt, 0);
    lua_rawgeti(lua, keysAt, place);
    const bool isSame = lua_rawequal(lua, 1, -2) != 0 && lua_rawequal(lua, 2, -1) != 0;
    lua_pop(lua, 2);
    return isSame;
}

int nextObjectKey(lua_State* lua) {
    lua_Integer place = lua_tointeger(lua, placeAt);
    if (!isWhereItLeftOff(lua, place)) {
        sortKeys(lua);
        place = 0;
    }
    while (lua_rawgeti(lua, keysAt, ++place) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL) {
            lua_pushinteger(lua, place);
            lua_replace(lua, placeAt);
            return 2;
        }
        lua_pop(lua, 2);
    }
    lua_copy(lua, -1, keysAt);
    return 1;
}

/// Needs no sorting, so that asking whether a set is empty stays cheap.
int firstObjectKey(lua_State* lua) {
    const raw::Node* first = nullptr;
    Rank lowest;
    for (const raw::Node& node : nodesOfArgument(lua)) {
        if (!isShownObjectKey(node)) continue;
        const Rank rank = rankOf(lua, node.keyValue());
        if (first && rank > lowest) continue;
        first = &node;
        lowest = rank;
    }
    lua_pushnil(lua);
    if (!first) return 1;
    lua_replace(lua, keysAt);
    raw::push(lua, first->keyValue());
    raw::push(lua, first->value);
    return 2;
}

int next(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (isHashedByAddress(raw::at(lua, 2)->tag)) return nextObjectKey(lua);
    for (; lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        if (!isHashedByAddress(raw::at(lua, 2)->tag)) return 2;
    }
    return firstObjectKey(lua);
}

void pushNext(lua_State* lua) {
    lua_pushnil(lua);
    lua_pushnil(lua);
    lua_pushcclosure(lua, &next, 2);
}

int pairs(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_callk(lua, 1, 3, 0, [](lua_State*, int, lua_KContext) { return 3; });
        return 3;
    }
    // A loop over objects gets a `next` of its own, so that the loops inside it do not make it sort again.
    const bool sorts = lua_istable(lua, 1) && std::ranges::any_of(nodesOfArgument(lua), isShownObjectKey);
    sorts ? pushNext(lua) : lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

}  // namespace

void openTraversal(lua_State* lua) {
    pushNext(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "next");
    lua_pushcclosure(lua, &pairs, 1);
    lua_setfield(lua, -2, "pairs");
}

}  // namespace alcove::script
