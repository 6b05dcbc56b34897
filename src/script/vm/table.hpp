#pragma once

// What the engine does to tables beyond what Lua asks of them.

#include <alcove/script/raw.hpp>

namespace alcove::script::tables {

inline constexpr unsigned mostNodes = 1U << 23U;  ///< A link has 24 bits.
inline constexpr unsigned mostItems = 1U << 27U;  ///< So that an array's size in bytes fits 32 bits.

inline unsigned capacityOf(const Table& table) { return static_cast<unsigned>(allocsizenode(&table)); }

// For the interpreter

/// As `lua_createtable`.
void pushNew(lua_State* lua, unsigned items, unsigned nodes);
/// Gives a value to a short string that has none. False, with nothing done, if that takes more than the next node.
bool addName(lua_State* lua, Table& table, TString& name, const TValue& value);

// For laying a table out just as another was, so that the two go on to give the same order in `pairs`

/// Empties it, and gives it an array and room for nodes of these sizes.
void reset(lua_State* lua, Table& table, unsigned items, unsigned capacity);
/// Fills the next node. An empty value makes it that of a removed entry, whose key may then be nil.
void append(Table& table, const TValue& key, const TValue& value);
/// Gives such a node its key after all, unless another node has that.
void nameRemoved(Table& table, Node& node, const TValue& key);
void setCursor(Table& table, std::size_t link, bool isFirst);

}  // namespace alcove::script::tables
