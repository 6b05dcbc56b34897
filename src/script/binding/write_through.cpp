#include "write_through.hpp"

#include "interpreter/members.hpp"

#include <alcove/lua/lfunc.h>

namespace alcove::script {

/// Stands for `object.name` in `object.name.x = value`. The object is its user value.
struct PropertyReference {
    const Member* property;
};

template <>
struct Userdata<PropertyReference> {
    static constexpr std::string_view name = "property";
};

namespace {

bool writeBackQuickly(lua_State* lua, const Member& property, const TValue& object) {
    TValue vector{};
    if (!property.quickGet || !property.quickSet || !property.quickGet(lua, property, object, vector)) return false;
    const TValue* name = raw::at(lua, 2);
    float* axis = ttisshrstring(name) ? raw::findAxis(vector, *tsvalue(name)) : nullptr;
    if (!axis || !Quick<float>::fits(*raw::at(lua, 3))) return false;
    *axis = Quick<float>::read(*raw::at(lua, 3));
    return property.quickSet(lua, property, object, vector);
}

/// The reference's `__newindex`.
int writeBack(lua_State* lua) {
    const Member& property = *check<PropertyReference>(lua, 1).property;
    if (writeBackQuickly(lua, property, raw::firstUserValue(*raw::at(lua, 1)))) return 0;
    lua_getiuservalue(lua, 1, 1);
    lua_getfield(lua, -1, property.name.c_str());
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 3);
    lua_settable(lua, -3);
    lua_setfield(lua, -2, property.name.c_str());
    return 0;
}

}  // namespace

bool isReadingTarget(lua_State* lua) {
    const CallInfo* caller = lua->ci->previous;
    return isLua(caller) && bytecode::readsTarget(caller->u.l.savedpc[-1]);
}

void pushReferenceMetatable(lua_State* lua) {
    lua_newtable(lua);
    lua_pushcfunction(lua, &writeBack);
    lua_setfield(lua, -2, "__newindex");
}

void pushReference(lua_State* lua, const Member& property, int metatable) {
    pushTagged(lua, PropertyReference{&property}, 1);
    raw::setMetatable(lua, &raw::tableInRegistry(lua, metatable));
    lua_pushvalue(lua, 1);
    lua_setiuservalue(lua, -2, 1);
}

// A register that no variable has is written once and then used, so the last write before an assignment is the one.
void markTargets(Proto& function) {
    std::array<Instruction*, MAXARG_A + 1> lastWrites{};
    for (int at = 0; at < function.sizecode; ++at) {
        Instruction& i = function.code[at];
        const OpCode op = bytecode::op(i);
        Instruction*& last = lastWrites[static_cast<std::size_t>(bytecode::a(i))];
        if (testAMode(op)) last = &i;
        if (!last || (op != OP_SETFIELD && op != OP_SETTABLE && op != OP_SETI)) continue;
        const Instruction marked = *last | 1U << POS_k;
        if (bytecode::readsTarget(marked) && !luaF_getlocalname(&function, bytecode::a(i) + 1, at)) *last = marked;
    }
}

}  // namespace alcove::script
