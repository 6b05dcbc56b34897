#pragma once

// Scripts run on a loop of our own, in place of Lua's. The compiler, bytecode, objects, collector, libraries and error
// messages are still Lua's. The loop differs in four ways:
//
// - It runs instructions that were decoded beforehand, and that remember where they last found a name.
// - It knows the engine's classes. A property, operator or function with a quick form (see quick.hpp) is a direct call,
//   where Lua would look up a metamethod and make a call frame.
// - A new Vector3 lies unboxed in its register, and becomes userdata, in place, only when it is about to be copied.
//   Until then nothing else can refer to it, so identity is kept, and most vectors are never allocated.
// - It charges the budget of work at jumps and calls.

namespace alcove::script {

/// Has this thread's scripts run on Lua's own loop, which tests and benchmarks compare ours with. It stops no runaway.
/// Not while a script is running.
void useReferenceInterpreter(bool uses);

}  // namespace alcove::script
