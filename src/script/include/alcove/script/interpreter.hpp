#pragma once

// Scripts run on a loop of our own, in place of Lua's. The compiler, bytecode, objects, collector, libraries and error
// messages are still Lua's. The loop differs in two ways, neither of which a script can see:
//
// - It knows the engine's classes. A property, operator or function with a quick form (see quick.hpp) is a direct call,
//   where Lua would look up a metamethod and make a call frame.
// - A new Vector3 lies unboxed in its register, and becomes userdata, in place, only when it is about to be copied.
//   Until then nothing else can refer to it, so identity is kept, and most vectors are never allocated.
//
// It needs the static library of Lua 5.4.4. With any other, scripts run on Lua's loop.

namespace alcove::script {

/// Whether this build has the loop.
bool hasOwnInterpreter();

/// Chooses the loop for this thread's scripts, so that tests can compare the two. Not while a script is running.
void useOwnInterpreter(bool uses);

}  // namespace alcove::script
