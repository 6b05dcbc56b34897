#include "members.hpp"

namespace alcove::script::raw {
namespace {

Instruction instructionOf(const Op& op) { return op.position()[-1]; }

void takeForm(Op& op, Form form) { op.handler = handlerOf(bytecode::op(instructionOf(op)), form); }

void rememberAxis(Op& op, std::size_t axis) {
    takeForm(op, Form::Axis);
    op.c = axis;
}

void rememberSlot(Op& op, const Table& metatable, const PropertyTable::Slot& slot) {
    takeForm(op, Form::Class);
    op.known = {&metatable, &slot};
}

}  // namespace

const TValue* findField(const global_State& global, Op& op, const Table& table) {
    if (const TValue* own = findAnew(table, *op.name.text, op.name.node)) return own;
    const TValue* inherited = findInherited(global, table, op.name);
    if (inherited && inherited != &nil) takeForm(op, Form::Inherited);
    return inherited;
}

bool getMember(lua_State* lua, Op& op, TValue& result, TValue& object, const TString& name) {
    const Instruction i = instructionOf(op);
    const bool readsField = bytecode::op(i) == OP_GETFIELD || bytecode::op(i) == OP_GETTABUP;
    if (const float* axis = findAxis(object, name)) {
        if (readsField) rememberAxis(op, axisOf(name));
        setNumber(result, *axis);
        return true;
    }
    const Table* metatable = classOfValue(lua, object);
    const PropertyTable* members = metatable ? PropertyTable::inMetatable(metatable) : nullptr;
    if (!members) return false;
    const PropertyTable::Slot& slot = members->slotFor(&name);
    if (const Member* property = slot.member) {
        if (!property->quickGet || (bytecode::k(i) && property->isVector())) return false;
        if (readsField) rememberSlot(op, *metatable, slot);
        return getProperty(lua, op, result, object, *property);
    }
    if (!slot.name) return members->scope.quickReadOther && members->scope.quickReadOther(lua, object, name, result);
    if (bytecode::op(i) == OP_SELF && bytecode::k(i)) rememberSlot(op, *metatable, slot);
    set(result, slot.method);
    return true;
}

bool setMember(lua_State* lua, Op& op, TValue& object, const TString& name, const TValue& value) {
    if (float* axis = findAxis(object, name); axis && Quick<float>::fits(value)) {
        *axis = Quick<float>::read(value);
        return true;
    }
    const PropertyTable* members = ttisfulluserdata(&object) ? PropertyTable::of(object) : nullptr;
    if (!members) return false;
    const PropertyTable::Slot& slot = members->slotFor(&name);
    if (!slot.member || !slot.member->quickSet) return false;
    const Instruction i = instructionOf(op);
    if (bytecode::op(i) != OP_SETTABLE && !bytecode::k(i)) rememberSlot(op, *uvalue(&object)->metatable, slot);
    return setProperty(lua, op, object, *slot.member, value);
}

}  // namespace alcove::script::raw
