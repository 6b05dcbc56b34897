// Reading `v.x` through a metamethod costs Lua a call frame, which is ten times the work of the read. Where Lua is
// linked statically, the linker sends its functions that make such calls through here first. Reads, writes and sums
// that cannot fail are answered at once, with the same result; everything else goes on to Lua.

#include "shortcuts.hpp"

#include <alcove/script/stack.hpp>

namespace alcove::script {

void raw::verifyLayout(lua_State* lua) {
    void* plain = lua_newuserdatauv(lua, 1, 0);
    void* withValues = lua_newuserdatauv(lua, 1, 2);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setmetatable(lua, -3);
    lua_pushnumber(lua, 0.5);
    lua_pushcclosure(lua, &readMember, 1);
    const auto* closure = static_cast<const CClosure*>(at(lua, -1)->object);
    const bool matches = at(lua, lua_gettop(lua)) == at(lua, -1) && memoryOf(at(lua, -4)) == plain &&
                         memoryOf(at(lua, -3)) == withValues &&
                         static_cast<const Userdata*>(at(lua, -3)->object)->metatable == lua_topointer(lua, -2) &&
                         at(lua, -1)->tag == Tag::CClosure && closure->function == &readMember &&
                         closure->firstUpvalue.tag == Tag::Float;
    lua_pop(lua, 4);
    if (!matches) throw InputError("this build's Lua library is not laid out as Lua 5.4 is");
}

#ifdef ALCOVE_LUA_CALL_METAMETHOD

/// Lua's numbers for these metamethods.
enum class Operator : int { Add = 6, Subtract = 7, Multiply = 8 };

namespace {

using raw::Tag;
using raw::Value;

void storeVector(lua_State* lua, Vec3 vector, Value* result) {
    // Allocating may run the collector, which may move the stack.
    raw::State& state = raw::stateOf(lua);
    const std::ptrdiff_t place = result - state.frame->function;
    pushUserdata(lua, vector);
    state.frame->function[place].set(*--state.top);
}

/// The slot for `object[key]`, if the metamethod is that accessor.
inline const PropertyTable::Slot* slotFor(lua_CFunction accessor, const Value& method, const Value& object,
                                          const Value& key) {
    const auto* closure = static_cast<const raw::CClosure*>(method.object);
    if (method.tag != Tag::CClosure || closure->function != accessor) return nullptr;
    if (object.tag != Tag::Userdata || key.tag != Tag::ShortString) return nullptr;
    return &static_cast<const PropertyTable*>(closure->firstUpvalue.object)->slotFor(key.object);
}

bool writeQuickly(const PropertyTable::Slot& slot, const Value& object, const Value& value) {
    const Vec3* vector = taggedValue<Vec3>(raw::memoryOf(&value));
    return vector && slot.member && slot.member->poke &&
           slot.member->poke(raw::memoryOf(&object), *slot.member, *vector);
}

/// The result takes the function's place, as after any call. Only the API's closures begin with a light userdata.
bool callQuickly(lua_State* lua, Value* function) {
    const auto* closure = static_cast<const raw::CClosure*>(function->object);
    if (function->tag != Tag::CClosure || closure->firstUpvalue.tag != Tag::LightUserdata) return false;
    const auto& member = *static_cast<const Member*>(closure->firstUpvalue.object);
    raw::State& state = raw::stateOf(lua);
    const auto count = static_cast<std::size_t>(state.top - function - 1);
    std::array<float, 4> arguments{};
    if (!member.calculate || count != member.parameters.size() || count > arguments.size()) return false;
    for (std::size_t at = 0; at < count; ++at) {
        lua_Number number = 0;
        if (!raw::toNumber(function + 1 + at, number)) return false;
        arguments[at] = static_cast<float>(number);
    }
    Vec3 value;
    const Peek result = member.calculate(arguments.data(), value);
    state.top = function;
    result == Peek::Vector3 ? pushUserdata(lua, value) : lua_pushnumber(lua, value.x);
    return true;
}

bool readQuickly(lua_State* lua, const PropertyTable::Slot& slot, const Value& object, Value* result) {
    if (slot.method.tag != Tag::Nil) {
        result->set(slot.method);
        return true;
    }
    if (!slot.member || !slot.member->peek) return false;

    auto& userdata = *static_cast<raw::Userdata*>(object.object);
    Vec3 value;
    switch (slot.member->peek(userdata.memory(), *slot.member, value)) {
        case Peek::Number: result->set({{.number = value.x}, Tag::Float}); return true;
        case Peek::False: result->tag = Tag::False; return true;
        case Peek::True: result->tag = Tag::True; return true;
        case Peek::Vector3: storeVector(lua, value, result); return true;
        case Peek::FirstUserValue:
            if (userdata.firstUserValue.tag == Tag::Nil) break;
            result->set(userdata.firstUserValue);
            return true;
        case Peek::Unknown: break;
    }
    return false;
}

bool calculateQuickly(lua_State* lua, const Value& left, const Value& right, Value* result, Operator operation) {
    const Vec3* a = taggedValue<Vec3>(raw::memoryOf(&left));
    if (!a) return false;
    const Vec3* b = taggedValue<Vec3>(raw::memoryOf(&right));
    lua_Number factor = 0;
    if (b && (operation == Operator::Add || operation == Operator::Subtract)) {
        storeVector(lua, operation == Operator::Add ? *a + *b : *a - *b, result);
    } else if (operation == Operator::Multiply && raw::toNumber(&right, factor)) {
        storeVector(lua, *a * static_cast<float>(factor), result);
    } else {
        return false;
    }
    return true;
}

}  // namespace

void callMetamethod(lua_State*, const Value*, const Value*, const Value*,
                    Value*) asm("__real_" ALCOVE_LUA_CALL_METAMETHOD);
void callOperator(lua_State*, const Value*, const Value*, Value*, Operator) asm("__real_" ALCOVE_LUA_CALL_OPERATOR);
void onMetamethod(lua_State*, const Value*, const Value*, const Value*,
                  Value*) asm("__wrap_" ALCOVE_LUA_CALL_METAMETHOD);
void onOperator(lua_State*, const Value*, const Value*, Value*, Operator) asm("__wrap_" ALCOVE_LUA_CALL_OPERATOR);

void callSetter(lua_State*, const Value*, const Value*, const Value*,
                const Value*) asm("__real_" ALCOVE_LUA_CALL_SETTER);
void onSetter(lua_State*, const Value*, const Value*, const Value*, const Value*) asm("__wrap_" ALCOVE_LUA_CALL_SETTER);
void* beginCall(lua_State*, Value*, int) asm("__real_" ALCOVE_LUA_BEGIN_CALL);
void* onCall(lua_State*, Value*, int) asm("__wrap_" ALCOVE_LUA_BEGIN_CALL);

void onMetamethod(lua_State* lua, const Value* method, const Value* object, const Value* key, Value* result) {
    const PropertyTable::Slot* slot = slotFor(&readMember, *method, *object, *key);
    if (!slot || !readQuickly(lua, *slot, *object, result)) callMetamethod(lua, method, object, key, result);
}

void onSetter(lua_State* lua, const Value* method, const Value* object, const Value* key, const Value* value) {
    const PropertyTable::Slot* slot = slotFor(&writeMember, *method, *object, *key);
    if (!slot || !writeQuickly(*slot, *object, *value)) callSetter(lua, method, object, key, value);
}

/// Null tells Lua that the call is already over.
void* onCall(lua_State* lua, Value* function, int wantedResults) {
    const bool takesOne = wantedResults == 1 || wantedResults == LUA_MULTRET;
    return takesOne && callQuickly(lua, function) ? nullptr : beginCall(lua, function, wantedResults);
}

void onOperator(lua_State* lua, const Value* left, const Value* right, Value* result, Operator operation) {
    if (!calculateQuickly(lua, *left, *right, result, operation)) callOperator(lua, left, right, result, operation);
}

#endif

}  // namespace alcove::script
