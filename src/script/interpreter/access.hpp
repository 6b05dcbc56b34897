#pragma once

// What the interpreter's loop and its slow path share: the rules for registers and for the budget, and the ways into
// tables and upvalues.

#include "decoded.hpp"

#include <alcove/lua/lgc.h>
#include <alcove/script/quick.hpp>

// Which way is to run straight through, since a branch that is taken costs the loop as much as several instructions.
// GCC carries these through a function that it inlines, and to each part of a condition.
#define ALCOVE_LIKELY(condition) __builtin_expect(condition, 1)
#define ALCOVE_UNLIKELY(condition) __builtin_expect(condition, 0)

namespace alcove::script::raw {

/// A register that a closure shares can be read without the loop's knowing, so it never gets an unboxed vector.
inline bool mayBeShared(lua_State* lua, const TValue& place) {
    return ALCOVE_UNLIKELY(lua->openupval != nullptr) && lua->openupval->v >= &place;
}

/// Gives an error its line, and room for its message above the registers.
inline void prepareForErrors(lua_State* lua, const Op& op) {
    CallInfo& frame = *lua->ci;
    frame.u.l.savedpc = op.position();
    lua->top = frame.top;
}

// A call is charged for the whole of its function. Each jump then gives back what it skips, or pays for what it
// repeats, and a return gives back the rest. So the instructions between them need no counting.

inline Work costOfEntry(const Proto& function) { return function.sizecode + cost::luaCall; }
inline void chargeEntry(lua_State* lua, const Proto& function) { luai_charge(lua, costOfEntry(function)); }

inline void refundReturn(lua_State* lua, const Proto& function, const Instruction* next) {
    G(lua)->work += function.code + function.sizecode - next;
}

// Tables and upvalues

/// Null unless the guess is right, and the name has a value.
inline TValue* tryGuess(const Table& table, const TString& name, const NodeGuess& guess) {
    if (ALCOVE_UNLIKELY(table.lsizenode < guess.leastSize)) return nullptr;
    Node& node = *reinterpret_cast<Node*>(reinterpret_cast<std::byte*>(table.node) + guess.offset);
    const void* key = gckey(&node);
    return ALCOVE_LIKELY(key == &name && keyisshrstr(&node) && !isempty(gval(&node))) ? gval(&node) : nullptr;
}

/// As `find`, and it mends the guess.
inline TValue* findAnew(const Table& table, const TString& name, NodeGuess& guess) {
    TValue* found = find(table, name);
    if (!found) return nullptr;
    const auto index = static_cast<std::size_t>(nodefromval(found) - table.node);
    if (const std::size_t offset = index * sizeof(Node); std::in_range<std::uint16_t>(offset))
        guess = {static_cast<std::uint16_t>(offset), static_cast<std::uint8_t>(std::bit_width(index))};
    return found;
}

inline TValue* findAgain(const Table& table, const TString& name, NodeGuess& guess) {
    TValue* found = tryGuess(table, name, guess);
    return ALCOVE_LIKELY(found != nullptr) ? found : findAnew(table, name, guess);
}

/// For a name that the table is not likely to have itself. Follows `__index` while that is a table, as it is for shared
/// globals and for most classes written in Lua. Null if it is anything else.
inline const TValue* findInherited(const global_State& global, const Table& table, Op::Name& name) {
    constexpr int deepest = 8;
    if (const TValue* own = find(table, *name.text)) return own;
    const Table* holder = &table;
    for (int depth = 0; ALCOVE_LIKELY(holder->metatable != nullptr); ++depth) {
        const TValue* parent = findAgain(*holder->metatable, *global.tmname[TM_INDEX], name.parent);
        if (ALCOVE_UNLIKELY(!parent)) break;
        if (ALCOVE_UNLIKELY(!ttistable(parent) || depth == deepest)) return nullptr;
        holder = hvalue(parent);
        if (const TValue* found = findAgain(*holder, *name.text, name.node); ALCOVE_LIKELY(found != nullptr))
            return found;
    }
    return &nil;
}

/// False if it may have that metamethod. Lua notes the absence when it first looks.
inline bool lacks(const Table& table, TMS event) {
    return ALCOVE_LIKELY(!table.metatable) || (table.metatable->flags >> event & 1) != 0;
}

inline void store(lua_State* lua, Table& table, TValue& slot, const TValue& value) {
    set(slot, value);
    luaC_barrierback(lua, obj2gco(&table), &value);
}

inline void store(lua_State* lua, UpVal& upvalue, const TValue& value) {
    set(*upvalue.v, value);
    luaC_barrier(lua, &upvalue, &value);
}

}  // namespace alcove::script::raw
