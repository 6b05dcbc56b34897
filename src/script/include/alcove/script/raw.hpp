#pragma once

// The few parts of Lua 5.4's own memory layout that the bindings read directly. A script makes about ten calls into
// the engine in one `Update`, and going through the C API for each argument was a sixth of their time. Every state
// checks this description against the API when it is made.

#include <lua.hpp>

#include <cstddef>
#include <cstdint>

static_assert(LUA_VERSION_NUM == 504 && sizeof(void*) == 8);

namespace alcove::script::raw {

enum class Tag : std::uint8_t {
    Nil = 0,
    False = 1,
    LightUserdata = 2,
    Integer = 3,
    True = 17,
    Float = 19,
    ShortString = 68,
    Userdata = 71,
    CClosure = 102
};

struct Value {
    union {
        void* object;
        lua_Number number;
        lua_Integer integer;
    };
    Tag tag;

    /// Not by assignment, because a stack slot keeps other data in the padding.
    void set(const Value& other) {
        integer = other.integer;
        tag = other.tag;
    }
};

struct Userdata {
    void* next;
    std::uint16_t marks;
    std::uint16_t userValueCount;
    std::size_t size;
    const void* metatable;
    void* nextGray;  ///< This and the user values are there only if it has any.
    Value firstUserValue;

    [[nodiscard]] void* memory() {
        return userValueCount == 0 ? static_cast<void*>(&nextGray) : &firstUserValue + userValueCount;
    }
};

struct CClosure {
    void* next;
    std::uint32_t marks;
    void* nextGray;
    lua_CFunction function;
    Value firstUpvalue;
};

struct State {
    struct Frame {
        Value* function;  ///< Its arguments follow it.
    };

    void* next;
    std::uint64_t marks;
    Value* top;
    void* global;
    Frame* frame;
};

inline State& stateOf(lua_State* lua) { return *reinterpret_cast<State*>(lua); }

/// The value at an ordinary stack index; null above the top.
inline const Value* at(lua_State* lua, int index) {
    const State& state = stateOf(lua);
    const Value* value = (index > 0 ? state.frame->function : state.top) + index;
    return value < state.top ? value : nullptr;
}

/// Null unless it is userdata.
inline void* memoryOf(const Value* value) {
    return value && value->tag == Tag::Userdata ? static_cast<Userdata*>(value->object)->memory() : nullptr;
}

/// False unless it is a number.
inline bool toNumber(const Value* value, lua_Number& number) {
    if (!value || (value->tag != Tag::Float && value->tag != Tag::Integer)) return false;
    number = value->tag == Tag::Float ? value->number : static_cast<lua_Number>(value->integer);
    return true;
}

/// For the userdata on top of the stack. The metatable must be in the registry and have no `__gc`, so that the
/// collector need not be told.
inline void setMetatable(lua_State* lua, const void* metatable) {
    static_cast<Userdata*>(stateOf(lua).top[-1].object)->metatable = metatable;
}

/// Throws `InputError` if this Lua is laid out in another way.
void verifyLayout(lua_State* lua);

}  // namespace alcove::script::raw
