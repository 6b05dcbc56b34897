#pragma once

#include <lua.hpp>

namespace alcove::script {

/// The `__index` and `__newindex` of every class. Their first upvalue is the class's `PropertyTable`.
int readMember(lua_State* lua);
int writeMember(lua_State* lua);

}  // namespace alcove::script
