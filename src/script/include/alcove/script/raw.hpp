#pragma once

// The parts of Lua 5.4's own memory layout that the bindings use directly. A script makes about ten calls into the
// engine in one `Update`, and going through the C API for each argument was a sixth of their time. Every state checks
// this description against the API when it is made.

#include <lua.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

static_assert(LUA_VERSION_NUM == 504 && sizeof(void*) == 8);

namespace alcove::script::raw {

/// The low four bits are the type of the C API, the next two its variant, and the next says that it is an object.
enum class Tag : std::uint8_t {
    Nil = 0,
    False = 1,
    LightUserdata = 2,
    Integer = 3,
    True = 17,
    UnboxedVector = 18,  ///< Not Lua's: a Vector3 that lies in a register of the interpreter. See interpreter.hpp.
    Float = 19,
    LightCFunction = 22,
    ShortString = 68,
    Table = 69,
    LuaClosure = 70,
    Userdata = 71,
    LongString = 84,
    CClosure = 102
};

struct Value {
    union {
        void* object;
        lua_Number number;
        lua_Integer integer;
        std::array<float, 2> xy;
    };
    Tag tag;
    // Padding to Lua, which leaves it alone on the stack and among constants, and uses it in tables.
    union {
        float z;
        std::uint32_t lastNode;  ///< Of a name: where a table last had it. Only a guess, and at first any number.
    };

    /// Not by assignment, because Lua keeps other data in the padding.
    void set(const Value& other) {
        integer = other.integer;
        tag = other.tag;
    }
    void setNumber(lua_Number value) {
        number = value;
        tag = Tag::Float;
    }
    void setInteger(lua_Integer value) {
        integer = value;
        tag = Tag::Integer;
    }
    void setBoolean(bool value) { tag = value ? Tag::True : Tag::False; }

    [[nodiscard]] int type() const { return static_cast<int>(tag) & 15; }
    [[nodiscard]] bool isNil() const { return type() == LUA_TNIL; }
    [[nodiscard]] bool isNumber() const { return __builtin_expect(tag == Tag::Float, 1) || tag == Tag::Integer; }
    [[nodiscard]] bool isTrue() const { return tag != Tag::False && !isNil(); }
    [[nodiscard]] bool isObject() const { return (static_cast<int>(tag) & 64) != 0; }
    template <class T>
    [[nodiscard]] T& as() const {
        return *static_cast<T*>(object);
    }
};
static_assert(sizeof(Value) == 16);

inline constexpr Value nil{};

struct String {
    void* next;
    std::array<std::uint8_t, 3> marks;
    std::uint8_t shortLength;
    std::uint32_t hash;
    std::size_t longLength;
    char firstLetter;

    [[nodiscard]] std::string_view text() const {
        return {&firstLetter, marks[0] == LUA_TSTRING ? shortLength : longLength};
    }
};

union Node {
    Value value;
    struct {
        std::array<std::byte, 9> value;
        Tag tag;
        int toNext;  ///< The distance to the next node of its chain; 0 at the end.
        const void* object;
    } key;

    [[nodiscard]] bool isOf(const String& name) const { return key.object == &name && key.tag == Tag::ShortString; }
    [[nodiscard]] Value keyValue() const { return {{.object = const_cast<void*>(key.object)}, key.tag}; }
};

struct Table {
    void* next;
    std::array<std::uint8_t, 3> marks;
    std::uint8_t log2Nodes;
    std::uint32_t arrayLimit;  ///< The array has at least so many slots.
    Value* array;
    Node* nodes;
    Node* lastFree;
    Table* metatable;
    void* nextGray;

    // Both of these include empty slots.
    [[nodiscard]] std::span<Node> allNodes() const { return {nodes, std::size_t{1} << log2Nodes}; }
    [[nodiscard]] std::span<Value> allItems() const {
        const bool limitIsAHint = (marks[2] & 128U) != 0 && arrayLimit > 0;
        return {array, limitIsAHint ? std::bit_ceil(arrayLimit) : arrayLimit};
    }

    /// Null if a short string has no value here.
    [[nodiscard, gnu::always_inline]] Value* find(const String& key) const {
        for (Node* node = nodes + (key.hash & ~(~0U << log2Nodes));; node += node->key.toNext) {
            if (node->isOf(key)) return node->value.isNil() ? nullptr : &node->value;
            if (node->key.toNext == 0) return nullptr;
        }
    }
    /// Null unless the array has a value there.
    [[nodiscard, gnu::always_inline]] Value* find(lua_Integer key) const {
        const lua_Unsigned at = static_cast<lua_Unsigned>(key) - 1;
        return at < arrayLimit && !array[at].isNil() ? &array[at] : nullptr;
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

    [[nodiscard]] std::span<const Value> upvalues() const { return {&firstUpvalue, marks >> 16U & 255U}; }
};

struct Instruction;
struct Upvalue;

/// One call. What follows `next` holds for a function of Lua, not of C.
struct Frame {
    enum Status : std::uint16_t { Fresh = 4 };  ///< It was called from C.

    Value* function;  ///< Its arguments, and then its other registers, follow it.
    Value* top;
    Frame* previous;
    Frame* next;
    const Instruction* resumeAt;  ///< Errors take their line from the one before it.
    int trap;
    int extraArguments;
    std::array<std::byte, 12> other;
    std::int16_t wantedResults;
    std::uint16_t status;
};

struct State {
    void* next;
    std::uint64_t marks;
    Value* top;
    void* global;
    Frame* frame;
    Value* stackEnd;
    Value* stack;
    const Upvalue* highestOpenUpvalue;
    const Value* highestToBeClosed;
    std::array<std::byte, 120> other;
    volatile int hookMask;
};

inline State& stateOf(lua_State* lua) { return *reinterpret_cast<State*>(lua); }

/// The value at an ordinary stack index; null above the top.
inline const Value* at(lua_State* lua, int index) {
    const State& state = stateOf(lua);
    const Value* value = (index > 0 ? state.frame->function : state.top) + index;
    return value < state.top ? value : nullptr;
}

inline void push(lua_State* lua, const Value& value) { stateOf(lua).top++->set(value); }

struct Global {
    std::array<void*, 3> other;
    std::ptrdiff_t debt;  ///< The collector is due when this is above 0.
    std::array<void*, 4> more;
    Value registry;
};

inline Global& globalOf(lua_State* lua) { return *static_cast<Global*>(stateOf(lua).global); }

/// Leaves even the unused part of the stack as it was, because the collector may look there.
inline Value inRegistry(lua_State* lua, int index) {
    if (const Value* inArray = globalOf(lua).registry.as<Table>().find(index)) [[likely]] {
        return {{.integer = inArray->integer}, inArray->tag};
    }
    Value& slot = *stateOf(lua).top;
    const Value before = slot;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, index);
    const Value found = slot;
    lua_pop(lua, 1);
    slot.set(before);
    return found;
}

/// Null unless it is userdata.
inline void* memoryOf(const Value* value) {
    return value && value->tag == Tag::Userdata ? value->as<Userdata>().memory() : nullptr;
}

/// For a value that is a number.
inline lua_Number numberIn(const Value& value) {
    return __builtin_expect(value.tag == Tag::Float, 1) ? value.number : static_cast<lua_Number>(value.integer);
}

/// False if it is not a number, or is an integer that a float may not hold.
inline bool isExactAsFloat(const Value& value) {
    constexpr lua_Integer most = lua_Integer{1} << 53U;
    return value.tag == Tag::Float || (value.tag == Tag::Integer && value.integer <= most && value.integer >= -most);
}

/// False unless it is a number.
inline bool toNumber(const Value* value, lua_Number& number) {
    if (!value || !value->isNumber()) return false;
    number = numberIn(*value);
    return true;
}

/// For the userdata on top of the stack. The metatable must be in the registry and have no `__gc`, so that the
/// collector need not be told.
inline void setMetatable(lua_State* lua, const void* metatable) {
    stateOf(lua).top[-1].as<Userdata>().metatable = metatable;
}

/// Throws `InputError` if this Lua is laid out in another way.
void verifyLayout(lua_State* lua);

}  // namespace alcove::script::raw
