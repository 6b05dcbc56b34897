#pragma once

// Reading a vector property gives a copy, so `transform.position.y = 5` would change nothing. Each read whose result is
// assigned into is therefore marked in the bytecode, and gives a reference that writes the vector back.

struct lua_State;
struct Proto;

namespace alcove::script {

struct Member;

void markTargets(Proto& function);
/// Whether the `__index` that is running was called by such a read.
bool isReadingTarget(lua_State* lua);

/// Pushes the metatable of references.
void pushReferenceMetatable(lua_State* lua);
/// Pushes a reference to a property of the object at index 1. `metatable` is a registry index.
void pushReference(lua_State* lua, const Member& property, int metatable);

}  // namespace alcove::script
