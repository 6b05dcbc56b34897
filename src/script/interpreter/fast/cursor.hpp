#pragma once

#include "interpreter/access.hpp"

#include <alcove/script/vm.hpp>

namespace alcove::script::raw::fast {

inline bool are(lu_byte tag, const TValue& x, const TValue& y) {
    return ALCOVE_LIKELY(rawtt(&x) == tag && rawtt(&y) == tag);
}
inline bool isTrue(const TValue& value) { return !ttisfalse(&value) && !ttisnil(&value); }

inline bool copy(TValue& target, const TValue& source) {
    if (ALCOVE_UNLIKELY(isUnboxed(source))) return false;
    set(target, source);
    return true;
}

/// Integers wrap around.
inline lua_Integer wrapping(auto operation, lua_Integer x, lua_Integer y) {
    return static_cast<lua_Integer>(operation(static_cast<lua_Unsigned>(x), static_cast<lua_Unsigned>(y)));
}

/// Where the loop is: its op and its frame's registers. Each class that builds on this adds the common cases of one
/// family of instructions. A case that returns false has changed nothing that matters, and goes to slow_path.cpp.
class Cursor {
public:
    explicit Cursor(lua_State* lua) : lua_(lua), global_(*G(lua)) {}

    /// Goes on from the newest frame's `savedpc`.
    void enterFrame() {
        findRegisters();
        op_ = lastOpOf(*lua_->ci);
    }

    /// Moves on to the next op, and gives its handler.
    const void* fetch() {
        ++op_;
        asm("" : "+r"(op_));  // Or GCC keeps the old pointer too, at the cost of an instruction in every handler.
        return op_->handler;
    }

protected:
    [[nodiscard]] Op& op() const { return *op_; }
    [[nodiscard]] StkId slot(std::size_t offset) const {
        return reinterpret_cast<StkId>(reinterpret_cast<std::byte*>(registers_) + offset);
    }
    [[nodiscard]] TValue& a() const { return slot(op().a)->val; }
    [[nodiscard]] TValue& b() const { return slot(op().b)->val; }
    [[nodiscard]] TValue& c() const { return slot(op().c)->val; }
    [[nodiscard]] LClosure& closure() const { return *clLvalue(&registers_[-1].val); }
    [[nodiscard]] UpVal& upvalue(std::size_t index) const { return *closure().upvals[index]; }

    template <bool IsConstant>
    [[nodiscard]] const TValue& stored() const {
        return IsConstant ? closure().p->k[op().b / sizeof(TValue)] : b();
    }

    /// The stack may have moved in a binding that set off a callback.
    void findRegisters() { registers_ = lua_->ci->func + 1; }

    void savePosition() const {
        CallInfo& frame = *lua_->ci;
        frame.u.l.savedpc = op().position();
        setCallingOp(frame, op_);
    }

    bool skip() {
        ++op_;
        return true;
    }

    /// For a case that costs what it would on the slow path. Where a runaway stops is part of a recording, so a price
    /// does not follow from which cases the loop holds. False once the budget is spent.
    [[nodiscard]] bool payAsSlow(Work more = 0) const {
        if (ALCOVE_UNLIKELY(global_.work < 0)) return false;
        global_.work -= cost::slowPath + more;
        return true;
    }

    lua_State* lua_;
    global_State& global_;
    StkId registers_ = nullptr;
    Op* op_ = nullptr;  ///< Each handler leaves it just before the one that is to run next.
};

}  // namespace alcove::script::raw::fast
