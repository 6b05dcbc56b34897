// Lua as one translation unit, compiled as C++. Its libraries reach every value through the C API, and most of what an
// API function does falls away once it is inlined where the stack index is a constant.

#define LUA_CORE
#define LUA_LIB
#define lvm_c  // For the portable maths of alcove_config.h.

#include "lprefix.h"

#include <charconv>

#include "lauxlib.h"
#include "ldo.h"
#include "lgc.h"
#include "lstring.h"
#include "lvm.h"

/// The bytes that a function's code takes for each instruction. See src/script/interpreter/decoded.hpp.
extern const int luai_codesize;

// `snprintf` would take most of the time of joining an integer to a text.
#undef lua_integer2str
#define lua_integer2str(buffer, size, value) int(std::to_chars(buffer, buffer + size, value).ptr - buffer)

[[gnu::always_inline]] static inline TValue* index2value(lua_State* L, int idx);

#define INLINE(name) [[gnu::always_inline]] decltype(name) name;
INLINE(lua_callk)
INLINE(lua_compare)
INLINE(lua_geti)
INLINE(lua_getmetatable)
INLINE(lua_gettop)
INLINE(lua_pushvalue)
INLINE(lua_seti)
INLINE(lua_settop)
INLINE(lua_toboolean)
INLINE(lua_tointegerx)
INLINE(lua_tolstring)
INLINE(lua_type)
INLINE(luaC_newobj)
INLINE(luaD_poscall)
INLINE(luaL_addvalue)
INLINE(luaL_checkinteger)
INLINE(luaL_checklstring)
INLINE(luaL_checktype)
INLINE(luaL_len)
INLINE(luaL_optinteger)
INLINE(luaM_malloc_)
INLINE(luaS_newlstr)

// The core, in an order in which no file's macros disturb a later one.
#include "lzio.c"
#include "lctype.c"
#include "lopcodes.c"
#include "lmem.c"
#include "lundump.c"
#include "ldump.c"
#include "lstate.c"
#include "lgc.c"
#include "llex.c"
#include "lcode.c"
#include "lparser.c"
#include "ldebug.c"
#include "lfunc.c"
#include "lobject.c"
#include "ltm.c"
#include "lstring.c"
#include "ldo.c"
#include "lvm.c"
#include "lapi.c"

// The libraries
#include "lauxlib.c"
#include "lbaselib.c"
#include "lmathlib.c"
#include "lstrlib.c"
#include "ltablib.c"
#include "lutf8lib.c"
