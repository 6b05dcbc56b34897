#pragma once

// The interpreter's ways to the members of objects, above all those of the engine's classes. An op that has had to
// search remembers what it found.

#include "access.hpp"

namespace alcove::script::raw {

/// Of `x`, `y` or `z`; past 2 for any other name.
inline std::size_t axisOf(const TString& name) {
    return name.shrlen == 1 ? static_cast<unsigned char>(name.contents[0]) - std::size_t{'x'} : 3;
}

/// Null unless it is a Vector3.
inline float* findAxis(TValue& object, std::size_t axis) {
    if (isUnboxed(object)) return axis == 2 ? &object.z : object.value_.xy + axis;
    return QuickUserdata<Vec3>::fits(object) ? &QuickUserdata<Vec3>::read(object).x + axis : nullptr;
}

inline float* findAxis(TValue& object, const TString& name) {
    return axisOf(name) <= 2 ? findAxis(object, axisOf(name)) : nullptr;
}

/// The metatable of userdata or of an unboxed vector; null for anything else.
inline const Table* classOfValue(lua_State* lua, const TValue& object) {
    if (ALCOVE_LIKELY(ttisfulluserdata(&object))) return uvalue(&object)->metatable;
    return isUnboxed(object) ? Vm::of(lua).boundApi().metatableOf(classOf<Vec3>) : nullptr;
}

// These four return false, with nothing done, where a metamethod or an allocation is needed.

/// The property must have a quick form.
inline bool getProperty(lua_State* lua, const Op& op, TValue& result, const TValue& object, const Member& property) {
    prepareForErrors(lua, op);
    return ALCOVE_LIKELY(!mayBeShared(lua, result) && property.quickGet(lua, property, object, result));
}

/// Likewise.
inline bool setProperty(lua_State* lua, const Op& op, const TValue& object, const Member& property,
                        const TValue& value) {
    prepareForErrors(lua, op);
    return property.quickSet(lua, property, object, value);
}

// For any object but a table. If the name is the op's own, the op takes the form that spares it the search next time.
bool getMember(lua_State* lua, Op& op, TValue& result, TValue& object, const TString& name);
bool setMember(lua_State* lua, Op& op, TValue& object, const TString& name, const TValue& value);

/// As `findInherited`, for an op whose guess was wrong. It makes a better one, or gives the op that form.
const TValue* findField(const global_State& global, Op& op, const Table& table);

/// Null unless the API declared it. Only those closures begin with a light userdata.
inline const Member* declarationOf(const TValue& function) {
    if (!ttisCclosure(&function)) return nullptr;
    const TValue& first = clCvalue(&function)->upvalue[0];
    return ttislightuserdata(&first) ? static_cast<const Member*>(pvalue(&first)) : nullptr;
}

}  // namespace alcove::script::raw
