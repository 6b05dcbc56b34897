#pragma once

#include "cursor.hpp"
#include "interpreter/members.hpp"
#include "vm/table.hpp"

namespace alcove::script::raw::fast {

/// Reading and writing tables, upvalues and the members of the engine's classes.
class Indexing : public Cursor {
public:
    using Cursor::Cursor;

protected:
    // Reading

    /// For an op whose form does not fit its object. It runs again.
    bool forgetForm() {
        decode(*closure().p, *op_--);
        return true;
    }

    /// Declines if it is null.
    [[nodiscard]] bool giveFound(const TValue* found) const {
        if (ALCOVE_UNLIKELY(!found)) return false;
        set(a(), *found);
        return true;
    }

    template <Form Kind>
    bool getName(TValue& object) {
        if constexpr (Kind == Form::Axis) {
            const float* axis = findAxis(object, op().c);
            if (ALCOVE_UNLIKELY(!axis)) return forgetForm();
            setNumber(a(), *axis);
            return true;
        } else if constexpr (Kind == Form::Class) {
            if (ALCOVE_UNLIKELY(classOfValue(lua_, object) != op().known.metatable)) return forgetForm();
            return getProperty(lua_, op(), a(), object, *op().known.slot->member);
        } else if constexpr (Kind == Form::Inherited) {
            if (ALCOVE_UNLIKELY(!ttistable(&object))) return forgetForm();
            return giveFound(findInherited(global_, *hvalue(&object), op().name));
        } else {
            if (ALCOVE_UNLIKELY(!ttistable(&object))) return getMember(lua_, op(), a(), object, *op().name.text);
            return ALCOVE_LIKELY(giveFound(tryGuess(*hvalue(&object), *op().name.text, op().name.node))) ||
                   giveFound(findField(global_, op(), *hvalue(&object)));
        }
    }

    template <Form Kind>
    bool getMethod(TValue& object) {
        if constexpr (Kind == Form::Class) {
            if (ALCOVE_UNLIKELY(classOfValue(lua_, object) != op().known.metatable)) return forgetForm();
            set(a(), op().known.slot->method);
            return true;
        } else if constexpr (Kind == Form::K) {
            return ALCOVE_UNLIKELY(ttisstring(&object)) ? getMethodOfString(op().name) : getName<Form::Plain>(object);
        } else if constexpr (Kind == Form::Inherited) {
            return getName<Kind>(object);
        } else {
            return getKey(object, c());
        }
    }

    [[nodiscard]] bool getMethodOfString(Op::Name& name) const {
        const TValue* library = findAgain(*global_.mt[LUA_TSTRING], *global_.tmname[TM_INDEX], name.parent);
        if (!library || !ttistable(library)) return false;
        const TValue* method = findAgain(*hvalue(library), *name.text, name.node);
        return method && payAsSlow() && copy(a(), *method);
    }

    [[nodiscard]] bool getElement(const TValue& object, lua_Integer key) const {
        if (ALCOVE_UNLIKELY(!ttistable(&object))) return false;
        Table& table = *hvalue(&object);
        const lua_Unsigned at = static_cast<lua_Unsigned>(key) - 1;
        if (ALCOVE_LIKELY(at < table.alimit && !isempty(&table.array[at]))) {
            set(a(), table.array[at]);
            return true;
        }
        if (!lacks(table, TM_INDEX) || !payAsSlow()) return false;
        const TValue* found = luaH_getint(&table, key);
        set(a(), isempty(found) ? nil : *found);
        return true;
    }

    [[nodiscard]] bool getKey(TValue& object, const TValue& key) const {
        if (ALCOVE_LIKELY(ttisinteger(&key))) return getElement(object, ivalue(&key));
        if (!ttisshrstring(&key)) return false;
        if (!ttistable(&object)) return getMember(lua_, op(), a(), object, *tsvalue(&key));
        Op::Name name{tsvalue(&key)};
        return giveFound(findInherited(global_, *hvalue(&object), name));
    }

    [[nodiscard]] bool measure(const TValue& object) const {
        const bool isList = ttistable(&object) && lacks(*hvalue(&object), TM_LEN);
        if ((!isList && !ttisstring(&object)) || !payAsSlow()) return false;
        setInteger(a(), static_cast<lua_Integer>(isList ? luaH_getn(hvalue(&object)) : vslen(&object)));
        return true;
    }

    // Writing

    [[nodiscard]] bool setUpvalue() const {
        if (ALCOVE_UNLIKELY(isUnboxed(a()))) return false;
        store(lua_, upvalue(op().b), a());
        return true;
    }

    /// `place` is null if the table has no value for the name.
    bool setField(Table& table, TValue* place, TString& name, const TValue& value) const {
        if (ALCOVE_UNLIKELY(isUnboxed(value))) return false;
        if (ALCOVE_LIKELY(place != nullptr)) {
            store(lua_, table, *place, value);
            return true;
        }
        return global_.work >= 0 && lacks(table, TM_NEWINDEX) && tables::addName(lua_, table, name, value) &&
               payAsSlow();
    }

    /// A property's setter may set off a callback.
    bool afterSetter(bool isDone) {
        findRegisters();
        return isDone;
    }

    template <Form Kind>
    bool setName(TValue& object, const TValue& value) {
        if constexpr (Kind == Form::Class) {
            if (ALCOVE_UNLIKELY(classOfValue(lua_, object) != op().known.metatable)) return forgetForm();
            return afterSetter(setProperty(lua_, op(), object, *op().known.slot->member, value));
        } else {
            Op::Name& name = op().name;
            if (ALCOVE_LIKELY(ttistable(&object))) {
                return setField(*hvalue(&object), findAgain(*hvalue(&object), *name.text, name.node), *name.text,
                                value);
            }
            return afterSetter(setMember(lua_, op(), object, *name.text, value));
        }
    }

    [[nodiscard]] bool setElement(const TValue& object, lua_Integer key, const TValue& value) const {
        if (ALCOVE_UNLIKELY(!ttistable(&object) || isUnboxed(value))) return false;
        Table& table = *hvalue(&object);
        const lua_Unsigned at = static_cast<lua_Unsigned>(key) - 1;
        if (ALCOVE_UNLIKELY(at >= table.alimit)) return false;
        if (ALCOVE_UNLIKELY(isempty(&table.array[at])) && (!lacks(table, TM_NEWINDEX) || !payAsSlow())) return false;
        store(lua_, table, table.array[at], value);
        return true;
    }

    bool setKey(TValue& object, const TValue& key, const TValue& value) {
        if (ALCOVE_LIKELY(ttisinteger(&key))) return setElement(object, ivalue(&key), value);
        if (!ttisshrstring(&key)) return false;
        TString& name = *tsvalue(&key);
        if (ttistable(&object)) return setField(*hvalue(&object), find(*hvalue(&object), name), name, value);
        return afterSetter(setMember(lua_, op(), object, name, value));
    }

    bool newTable() {
        if (!payAsSlow(cost::allocation)) return false;
        lua_->ci->u.l.savedpc = op().position();
        lua_->top = slot(op().a);
        tables::pushNew(lua_, static_cast<unsigned>(op().counts.first), op().counts.second);
        findRegisters();
        return skip();
    }
};

}  // namespace alcove::script::raw::fast
