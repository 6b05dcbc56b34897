#pragma once

#include "arithmetic.hpp"

namespace alcove::script::raw::fast {

/// Tests, jumps and loops.
class Branching : public Arithmetic {
public:
    using Arithmetic::Arithmetic;

protected:
    // Tests and jumps

    /// False once the budget is spent, and the slow path then raises the stop.
    bool jump(const Op::Jump& way, Work moreRefund = 0) {
        global_.work += way.refund + moreRefund;
        if (ALCOVE_UNLIKELY(global_.work < 0)) return false;
        op_ = way.beforeTarget;
        return true;
    }

    /// A test is followed by a jump, which it takes or skips. That op is not run by itself, and so is refunded.
    template <bool JumpsIf>
    bool branch(bool holds) {
        return holds == JumpsIf ? jump(op_[1].jump, 1) : skip();
    }

    template <bool JumpsIf>
    bool testEquality(const TValue& y) {
        const TValue& x = a();
        if (ALCOVE_UNLIKELY(rawtt(&x) != rawtt(&y)))
            return ttype(&x) != ttype(&y) && !isUnboxed(x) && !isUnboxed(y) && branch<JumpsIf>(false);
        if (ALCOVE_LIKELY(ttisinteger(&x))) return branch<JumpsIf>(ivalue(&x) == ivalue(&y));
        if (ttisshrstring(&x)) return branch<JumpsIf>(gcvalue(&x) == gcvalue(&y));
        if (ttisfloat(&x)) return branch<JumpsIf>(fltvalue(&x) == fltvalue(&y));
        return (ttype(&x) <= LUA_TBOOLEAN || (iscollectable(&x) && gcvalue(&x) == gcvalue(&y))) &&
               branch<JumpsIf>(true);
    }

    template <bool JumpsIf>
    bool compare(auto holds) {
        const TValue& x = a();
        const TValue& y = b();
        if (are(LUA_VNUMINT, x, y)) return branch<JumpsIf>(holds(ivalue(&x), ivalue(&y)));
        if (are(LUA_VNUMFLT, x, y)) return branch<JumpsIf>(holds(fltvalue(&x), fltvalue(&y)));
        return isExactAsFloat(x) && isExactAsFloat(y) && branch<JumpsIf>(holds(numberIn(x), numberIn(y)));
    }

    template <bool JumpsIf>
    bool compareWithConstant(auto holds) {
        const TValue& x = a();
        const lua_Integer y = ivalue(&op().constant);
        if (ALCOVE_LIKELY(ttisinteger(&x))) return branch<JumpsIf>(holds(ivalue(&x), y));
        return ALCOVE_LIKELY(ttisfloat(&x)) && branch<JumpsIf>(holds(fltvalue(&x), static_cast<lua_Number>(y)));
    }

    // Loops. The registers of one that counts are the index, the limit or the number of turns left, the step, and the
    // script's variable. Those of any other are its function, the table, the key, nil, and the script's variables.

    bool beginCounting(StkId loop) const {
        const TValue& first = loop[0].val;
        TValue& limit = loop[1].val;
        const TValue& step = loop[2].val;
        if (!are(LUA_VNUMINT, first, limit) || !ttisinteger(&step) || ivalue(&step) != 1 ||
            ivalue(&first) > ivalue(&limit) || !payAsSlow())
            return false;
        setInteger(limit, wrapping(std::minus{}, ivalue(&limit), ivalue(&first)));
        set(loop[3].val, first);
        return true;
    }

    bool continueCounting(StkId loop) {
        ::Value& index = loop[0].val.value_;
        ::Value& limit = loop[1].val.value_;
        const ::Value& step = loop[2].val.value_;
        if (ALCOVE_LIKELY(ttisinteger(&loop[2].val))) {
            if (ALCOVE_UNLIKELY(limit.i == 0)) return true;
            limit.i = wrapping(std::minus{}, limit.i, 1);
            setInteger(loop[3].val, index.i = wrapping(std::plus{}, index.i, step.i));
        } else {
            const lua_Number next = index.n + step.n;
            if (!(step.n > 0 ? next <= limit.n : next >= limit.n)) return true;
            setNumber(loop[3].val, index.n = next);
        }
        return jump(op().jump);
    }

    /// A turn of `ipairs` or `pairs`.
    bool iterate(StkId loop) const {
        if (ALCOVE_UNLIKELY(!ttislcf(&loop[0].val) || !ttistable(&loop[1].val))) return false;
        const BoundApi::Iterators& iterators = Vm::of(lua_).boundApi().iterators();
        Table& table = *hvalue(&loop[1].val);
        if (ALCOVE_LIKELY(fvalue(&loop[0].val) == iterators.ofList && ttisinteger(&loop[2].val))) {
            const lua_Integer index = wrapping(std::plus{}, ivalue(&loop[2].val), 1);
            const TValue* item = find(table, index);
            if (ALCOVE_UNLIKELY(!item)) return endList(loop, table);
            set(loop[5].val, *item);
            setInteger(loop[4].val, index);
            return true;
        }
        if (fvalue(&loop[0].val) != iterators.ofTable || !copy(loop[4].val, loop[2].val)) return false;
        prepareForErrors(lua_, op());
        global_.work -= cost::quickCall;
        if (luaH_next(lua_, &table, loop + 4) == 0) setnilvalue(&loop[4].val);
        return true;
    }

    /// For a turn of `ipairs` that has found nothing in the array.
    bool endList(StkId loop, const Table& table) const {
        if (!isdummy(&table) || !lacks(table, TM_INDEX) || global_.work < cost::slowPath + LUAI_ELEMENTCOST)
            return false;
        setnilvalue(&loop[4].val);
        return payAsSlow(LUAI_ELEMENTCOST);
    }

    bool continueIterating(StkId loop) {
        return ALCOVE_UNLIKELY(ttisnil(&loop[4].val)) || (copy(loop[2].val, loop[4].val) && jump(op().jump));
    }
};

}  // namespace alcove::script::raw::fast
