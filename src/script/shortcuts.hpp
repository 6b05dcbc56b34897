#pragma once

#include <lua.hpp>

namespace alcove::script {

/// The `__index` of every class. Its first upvalue is the class's `PropertyTable`.
int readMember(lua_State* lua);

}  // namespace alcove::script
