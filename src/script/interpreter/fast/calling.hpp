#pragma once

#include "branching.hpp"

#include <alcove/lua/ldo.h>
#include <alcove/lua/lfunc.h>

#include <utility>

namespace alcove::script::raw::fast {

inline bool holdsUnboxed(const StackValue* first, const StackValue* end) {
    while (first < end && !isUnboxed(first->val)) ++first;
    return first < end;
}

inline void fillWithNil(StackValue* first, const StackValue* end) {
    for (; first < end; ++first) setnilvalue(&first->val);
}

/// False if Lua has to make room for the function first. Its arguments end at the top.
inline bool fitsStack(const lua_State& lua, const Proto& function) {
    return lua.top + function.maxstacksize < lua.stack_last;
}

/// Lays out the frame of a Lua function whose arguments end at the top.
inline void fillFrame(lua_State* lua, CallInfo& frame, StkId function, const Proto& proto) {
    frame.func = function;
    frame.top = function + 1 + proto.maxstacksize;
    if (StackValue* end = function + 1 + proto.numparams; ALCOVE_UNLIKELY(lua->top < end))
        fillWithNil(std::exchange(lua->top, end), end);
}

/// Begins a call of a Lua function, and leaves `savedpc` to the caller. False if Lua has to make room first.
inline bool pushFrame(lua_State* lua, StkId function, const Proto& proto, int wantedResults, std::uint16_t status) {
    CallInfo* frame = lua->ci->next;
    if (ALCOVE_UNLIKELY(!frame || !fitsStack(*lua, proto))) return false;
    frame->nresults = static_cast<std::int16_t>(wantedResults);
    frame->callstatus = status;
    lua->ci = frame;
    fillFrame(lua, *frame, function, proto);
    return true;
}

/// Calls and returns. Arguments and results are moved, not copied, so vectors among them stay unboxed.
class Calling : public Branching {
public:
    using Branching::Branching;

protected:
    [[nodiscard]] bool beginCall() const {
        if (ALCOVE_LIKELY(op().b != 0)) lua_->top = slot(op().b);
        savePosition();
        return ALCOVE_LIKELY(global_.work >= 0);
    }

    /// For a Lua function whose frame is ready.
    bool enter(StkId function, const Proto& proto) {
        registers_ = function + 1;
        op_ = opsOf(proto) - 1;
        global_.work -= costOfEntry(proto);
        return true;
    }

    bool call(StkId function) {
        if (ALCOVE_LIKELY(ttisLclosure(&function->val))) {
            const Proto& proto = *clLvalue(&function->val)->p;
            return pushFrame(lua_, function, proto, op().counts.first, 0) && enter(function, proto);
        }
        if (callBinding(function)) {
            fillWithNil(lua_->top, slot(op().counts.second));
            return true;
        }
        return callLibrary(function);
    }

    /// As `luaD_precall` would.
    bool callLibrary(StkId function) {
        const bool isLight = ttislcf(&function->val);
        CallInfo* frame = lua_->ci->next;
        StackValue* top = lua_->top + LUA_MINSTACK;
        if (ALCOVE_UNLIKELY((!isLight && !ttisCclosure(&function->val)) || !frame || top >= lua_->stack_last ||
                            holdsUnboxed(function + 1, lua_->top)))
            return false;
        global_.work -= cost::libraryCall;
        frame->func = function;
        frame->top = top;
        frame->nresults = static_cast<std::int16_t>(op().counts.first);
        frame->callstatus = CIST_C;
        lua_->ci = frame;
        const int count = (isLight ? fvalue(&function->val) : clCvalue(&function->val)->f)(lua_);
        if (ALCOVE_LIKELY(count == 1 && frame->nresults == 1)) {
            set(frame->func->val, lua_->top[-1].val);
            lua_->ci = frame->previous;
        } else {
            luaD_poscall(lua_, frame, count);
        }
        findRegisters();
        return true;
    }

    /// Leaves whatever results it has.
    bool callBinding(const StackValue* function) {
        const Member* member = declarationOf(function->val);
        if (!member || !member->quickCall) return false;
        if (ALCOVE_UNLIKELY(!member->quickCall(lua_, *member, static_cast<int>(lua_->top - function - 1))))
            return false;
        global_.work -= cost::quickCall + member->cost;
        findRegisters();
        return true;
    }

    /// It is followed by a return of all its results, which is what hands back those of a binding.
    bool tailCall(StkId function) {
        if (!ttisLclosure(&function->val)) return callBinding(function);
        const Proto& proto = *clLvalue(&function->val)->p;
        const Instruction i = op().position()[-1];
        const bool hasMoreToDo = bytecode::k(i) || GETARG_C(i) != 0;  // Upvalues to close, or varargs to drop.
        if (hasMoreToDo || !fitsStack(*lua_, proto) || holdsUnboxed(function + 1, lua_->top) || !payAsSlow())
            return false;
        global_.work += op().counts.refund;
        StackValue* place = registers_ - 1;
        for (const StackValue* end = lua_->top; function < end;) set(place++->val, function++->val);
        lua_->top = place;
        lua_->ci->callstatus |= CIST_TAIL;
        fillFrame(lua_, *lua_->ci, registers_ - 1, proto);
        return enter(registers_ - 1, proto);
    }

    template <bool ClosesUpvalues>
    bool giveBack(std::ptrdiff_t count) {
        const StackValue* first = slot(op().a);
        const CallInfo& frame = *lua_->ci;
        const bool isFresh = (frame.callstatus & CIST_FRESH) != 0;
        StackValue* results = registers_ - 1;
        if constexpr (ClosesUpvalues) {
            if (lua_->tbclist >= registers_ || holdsUnboxed(first, first + count) || !payAsSlow()) return false;
            luaF_closeupval(lua_, registers_);
        } else if (ALCOVE_UNLIKELY(isFresh)) {
            if (frame.nresults == 0) return leaveLoop(frame, results);  // As from every callback.
            if (holdsUnboxed(first, first + count)) return false;
        }
        global_.work += op().counts.refund;
        for (std::ptrdiff_t n = 0; n < count; ++n) {
            set(results[n].val, first[n].val);
            results[n].val.z = first[n].val.z;
        }
        StackValue* end = results + count;
        if (ALCOVE_UNLIKELY(frame.nresults != count && frame.nresults != LUA_MULTRET))
            fillWithNil(std::exchange(end, results + frame.nresults), results + frame.nresults);
        if (ALCOVE_UNLIKELY(isFresh)) return leaveLoop(frame, end);
        CallInfo& caller = *frame.previous;
        lua_->top = end;
        lua_->ci = &caller;
        registers_ = caller.func + 1;
        op_ = callingOpOf(caller);
        return true;
    }

    bool leaveLoop(const CallInfo& frame, StkId top) {
        lua_->top = top;
        lua_->ci = frame.previous;
        hasReturned_ = true;
        return false;
    }

    bool hasReturned_ = false;  ///< From the frame that C called.
};

}  // namespace alcove::script::raw::fast
