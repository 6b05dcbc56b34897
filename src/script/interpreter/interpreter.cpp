// The loop, with the common case of each instruction. A case that returns false has changed nothing that matters, and
// goes to slow_path.cpp.

#include "members.hpp"
#include "runtime/pass.hpp"
#include "slow_path.hpp"
#include "vm/table.hpp"

#include <alcove/lua/ldo.h>
#include <alcove/lua/lfunc.h>
#include <alcove/lua/lvm.h>
#include <alcove/script/interpreter.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace alcove::script {
namespace {

using namespace raw;

thread_local bool usesReference = false;

bool are(lu_byte tag, const TValue& x, const TValue& y) { return ALCOVE_LIKELY(rawtt(&x) == tag && rawtt(&y) == tag); }
bool isTrue(const TValue& value) { return !ttisfalse(&value) && !ttisnil(&value); }

bool holdsUnboxed(const StackValue* first, const StackValue* end) {
    while (first < end && !isUnboxed(first->val)) ++first;
    return first < end;
}

/// Integers wrap around.
lua_Integer wrapping(auto operation, lua_Integer x, lua_Integer y) {
    return static_cast<lua_Integer>(operation(static_cast<lua_Unsigned>(x), static_cast<lua_Unsigned>(y)));
}

/// To the right if the count is negative.
lua_Integer shiftLeft(lua_Integer x, lua_Integer count) {
    constexpr lua_Integer width = 64;
    if (count <= -width || count >= width) return 0;
    const auto bits = static_cast<lua_Unsigned>(x);
    return static_cast<lua_Integer>(count < 0 ? bits >> -count : bits << count);
}

lua_Integer shiftRight(lua_Integer x, lua_Integer count) { return shiftLeft(x, wrapping(std::minus{}, 0, count)); }

bool copy(TValue& target, const TValue& source) {
    if (ALCOVE_UNLIKELY(isUnboxed(source))) return false;
    set(target, source);
    return true;
}

void fillWithNil(StackValue* first, const StackValue* end) {
    for (; first < end; ++first) setnilvalue(&first->val);
}

/// False if Lua has to make room for the function first. Its arguments end at the top.
bool fitsStack(const lua_State& lua, const Proto& function) { return lua.top + function.maxstacksize < lua.stack_last; }

/// Lays out the frame of a Lua function whose arguments end at the top.
void fillFrame(lua_State* lua, CallInfo& frame, StkId function, const Proto& proto) {
    frame.func = function;
    frame.top = function + 1 + proto.maxstacksize;
    if (StackValue* end = function + 1 + proto.numparams; ALCOVE_UNLIKELY(lua->top < end))
        fillWithNil(std::exchange(lua->top, end), end);
}

/// Begins a call of a Lua function, and leaves `savedpc` to the caller. False if Lua has to make room first.
bool pushFrame(lua_State* lua, StkId function, const Proto& proto, int wantedResults, std::uint16_t status) {
    CallInfo* frame = lua->ci->next;
    if (ALCOVE_UNLIKELY(!frame || !fitsStack(*lua, proto))) return false;
    frame->nresults = static_cast<std::int16_t>(wantedResults);
    frame->callstatus = status;
    lua->ci = frame;
    fillFrame(lua, *frame, function, proto);
    return true;
}

/// All of it is inlined into `interpret`, so that its members live in the processor's registers.
class Interpreter {
public:
    explicit Interpreter(lua_State* lua) : lua_(lua), global_(*G(lua)) {}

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

    /// After `execute` has returned false. False once the frame that C called has returned.
    bool recover() {
        if (std::exchange(hasReturned_, false)) return false;
        savePosition();
        if (!takeSlowPath(lua_)) return false;
        enterFrame();
        return true;
    }

    /// Goes on to the pass's next function that this loop can run. False if there is none.
    bool beginTurn(Pass& pass);

    template <OpCode Operation, Form Kind>
    bool execute() {
        constexpr bool k = Kind == Form::K;
        switch (Operation) {
            case OP_MOVE: return copy(a(), b());
            case OP_LOADI:
            case OP_LOADF:
            case OP_LOADK: set(a(), op().constant); break;
            case OP_LOADKX: set(a(), op().constant); return skip();
            case OP_LFALSESKIP: setBoolean(a(), false); return skip();
            case OP_LOADFALSE: setBoolean(a(), false); break;
            case OP_LOADTRUE: setBoolean(a(), true); break;
            case OP_LOADNIL: fillWithNil(slot(op().a), slot(op().b)); break;
            case OP_GETUPVAL: set(a(), *upvalue(op().b).v); break;
            case OP_SETUPVAL: return setUpvalue();

            case OP_GETTABUP: return getName<Kind>(*upvalue(op().b).v);
            case OP_GETFIELD: return getName<Kind>(b());
            case OP_GETTABLE: return getKey(b(), c());
            case OP_GETI: return getElement(b(), ivalue(&op().constant));
            case OP_SELF: return copy(slot(op().a)[1].val, b()) && getMethod<Kind>(b());
            case OP_SETTABUP: return setName<Kind>(*upvalue(op().a).v, stored<k>());
            case OP_SETFIELD: return setName<Kind>(a(), stored<k>());
            case OP_SETTABLE: return setKey(a(), c(), stored<k>());
            case OP_SETI: return setElement(a(), ivalue(&op().constant), stored<k>());
            case OP_NEWTABLE: return newTable();
            case OP_LEN: return measure(b());

            case OP_ADDI: return addInteger(ivalue(&op().constant));
            case OP_ADDK: return calculate(op().constant, std::plus{});
            case OP_SUBK: return calculate(op().constant, std::minus{});
            case OP_MULK: return calculate(op().constant, std::multiplies{});
            case OP_DIVK: return calculate(op().constant, std::divides{});
            case OP_ADD: return calculate(c(), std::plus{});
            case OP_SUB: return calculate(c(), std::minus{});
            case OP_MUL: return calculate(c(), std::multiplies{});
            case OP_DIV: return calculate(c(), std::divides{});
            case OP_MODK: return divideWhole(op().constant, std::modulus{}, LUA_OPMOD);
            case OP_IDIVK: return divideWhole(op().constant, std::divides{}, LUA_OPIDIV);
            case OP_MOD: return divideWhole(c(), std::modulus{}, LUA_OPMOD);
            case OP_IDIV: return divideWhole(c(), std::divides{}, LUA_OPIDIV);
            case OP_BANDK: return calculateBits(b(), op().constant, std::bit_and{}, LUA_OPBAND);
            case OP_BORK: return calculateBits(b(), op().constant, std::bit_or{}, LUA_OPBOR);
            case OP_BXORK: return calculateBits(b(), op().constant, std::bit_xor{}, LUA_OPBXOR);
            case OP_SHRI: return calculateBits(b(), op().constant, shiftRight, LUA_OPSHR);
            case OP_SHLI: return calculateBits(op().constant, b(), shiftLeft, LUA_OPSHL);
            case OP_BAND: return calculateBits(b(), c(), std::bit_and{}, LUA_OPBAND);
            case OP_BOR: return calculateBits(b(), c(), std::bit_or{}, LUA_OPBOR);
            case OP_BXOR: return calculateBits(b(), c(), std::bit_xor{}, LUA_OPBXOR);
            case OP_SHL: return calculateBits(b(), c(), shiftLeft, LUA_OPSHL);
            case OP_SHR: return calculateBits(b(), c(), shiftRight, LUA_OPSHR);
            case OP_POWK: return calculateInLua(b(), op().constant, LUA_OPPOW);
            case OP_POW: return calculateInLua(b(), c(), LUA_OPPOW);
            case OP_UNM: return negate(a(), b());
            case OP_NOT: setBoolean(a(), !isTrue(b())); break;

            case OP_JMP: return jump(op().jump);
            case OP_EQ: return testEquality<k>(b());
            case OP_EQK: return testEquality<k>(op().constant);
            case OP_EQI: return compareWithConstant<k>(std::equal_to{}) || (!isNumber(a()) && branch<k>(false));
            case OP_LT: return compare<k>(std::less{});
            case OP_LE: return compare<k>(std::less_equal{});
            case OP_LTI: return compareWithConstant<k>(std::less{});
            case OP_LEI: return compareWithConstant<k>(std::less_equal{});
            case OP_GTI: return compareWithConstant<k>(std::greater{});
            case OP_GEI: return compareWithConstant<k>(std::greater_equal{});
            case OP_TEST: return branch<k>(isTrue(a()));
            case OP_TESTSET: return isTrue(b()) == k ? copy(a(), b()) : skip();

            case OP_CALL: return beginCall() && call(slot(op().a));
            case OP_TAILCALL: return beginCall() && tailCall(slot(op().a));
            case OP_RETURN: return giveBack<k>(op().counts.first >= 0 ? op().counts.first : lua_->top - slot(op().a));
            case OP_RETURN0: return giveBack<false>(0);
            case OP_RETURN1: return giveBack<false>(1);
            case OP_CLOSE: return !mayBeShared(lua_, a()) && lua_->tbclist < slot(op().a) && payAsSlow();
            case OP_FORPREP: return beginCounting(slot(op().a));
            case OP_FORLOOP: return continueCounting(slot(op().a));
            case OP_TFORPREP: return !isTrue(slot(op().a)[3].val) && jump(op().jump);
            case OP_TFORCALL: return iterate(slot(op().a)) && skip() && continueIterating(slot(op().a));
            case OP_TFORLOOP: return continueIterating(slot(op().a));

            case OP_MMBIN:
            case OP_MMBINI:
            case OP_MMBINK:
            case OP_BNOT:
            case OP_CONCAT:
            case OP_TBC:
            case OP_SETLIST:
            case OP_CLOSURE:
            case OP_VARARG:
            case OP_VARARGPREP:
            case OP_EXTRAARG: return false;
        }
        return true;
    }

private:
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

    // Arithmetic. Each such instruction is followed by one for its metamethod, which it skips if it has a result,
    // and otherwise sends to the slow path.

    template <class T>
    bool give(T result) {
        Quick<T>::write(a(), result);
        return skip();
    }

    bool leaveToMetamethod() { return !skip(); }

    template <class Operation>
    bool calculate(const TValue& y, Operation operation) {
        constexpr bool divides = std::same_as<Operation, std::divides<>>;
        constexpr bool multiplies = std::same_as<Operation, std::multiplies<>>;
        const TValue& x = b();
        const auto asFloat = [](const TValue& whole) { return static_cast<lua_Number>(ivalue(&whole)); };
        if (ALCOVE_LIKELY(ttisfloat(&x))) {
            if (ALCOVE_LIKELY(ttisfloat(&y))) return give(operation(fltvalue(&x), fltvalue(&y)));
            if (ttisinteger(&y)) return give(operation(fltvalue(&x), asFloat(y)));
        } else if (ALCOVE_LIKELY(ttisinteger(&x))) {
            if (ALCOVE_LIKELY(ttisinteger(&y))) {
                if constexpr (divides) return give(asFloat(x) / asFloat(y));
                return give(wrapping(operation, ivalue(&x), ivalue(&y)));
            }
            if (ttisfloat(&y)) return give(operation(asFloat(x), fltvalue(&y)));
        }

        using Vector = Quick<Vec3>;
        using Number = Quick<float>;
        if (mayBeShared(lua_, a())) return leaveToMetamethod();
        if (Vector::fits(x)) {
            if ((multiplies || divides) && Number::fits(y)) return give(operation(Vector::read(x), Number::read(y)));
            if (Vector::fits(y)) return give(operation(Vector::read(x), Vector::read(y)));
        } else if (multiplies && Number::fits(x) && Vector::fits(y)) {
            return give(Number::read(x) * Vector::read(y));
        }
        return leaveToMetamethod();
    }

    /// It is mostly a count that has a small integer added.
    bool addInteger(lua_Integer y) {
        if (ALCOVE_LIKELY(ttisinteger(&b()))) return give(wrapping(std::plus{}, ivalue(&b()), y));
        return calculate(integer(y), std::plus{});
    }

    /// These operators mean the same in C++ and Lua as long as their operands are whole and positive.
    bool divideWhole(const TValue& y, auto operation, int luaOperation) {
        const TValue& x = b();
        if (ALCOVE_LIKELY(are(LUA_VNUMINT, x, y) && ivalue(&x) >= 0 && ivalue(&y) > 0))
            return give(operation(ivalue(&x), ivalue(&y)));
        return calculateInLua(x, y, luaOperation);
    }

    bool calculateBits(const TValue& x, const TValue& y, auto operation, int luaOperation) {
        if (are(LUA_VNUMINT, x, y)) return give(operation(ivalue(&x), ivalue(&y)));
        return calculateInLua(x, y, luaOperation);
    }

    bool calculateInLua(const TValue& x, const TValue& y, int operation) {
        prepareForErrors(lua_, op());
        return luaO_rawarith(lua_, operation, &x, &y, &a()) != 0 ? skip() : leaveToMetamethod();
    }

    bool negate(TValue& result, const TValue& x) const {
        if (ttisfloat(&x)) {
            setNumber(result, -fltvalue(&x));
        } else if (ttisinteger(&x)) {
            setInteger(result, wrapping(std::minus{}, 0, ivalue(&x)));
        } else if (Quick<Vec3>::fits(x) && !mayBeShared(lua_, result)) {
            Quick<Vec3>::write(result, -Quick<Vec3>::read(x));
        } else {
            return false;
        }
        return true;
    }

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

    // Calls. Arguments and results are moved, not copied, so vectors among them stay unboxed.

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

    lua_State* lua_;
    global_State& global_;
    StkId registers_ = nullptr;
    Op* op_ = nullptr;          ///< Each handler leaves it just before the one that is to run next.
    bool hasReturned_ = false;  ///< From the frame that C called.
};

[[gnu::noinline]] void callThroughApi(lua_State* lua, int function) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    lua_call(lua, 0, 0);
}

bool Interpreter::beginTurn(Pass& pass) {
    while (const int function = pass.next()) {
        const TValue* found = find(*hvalue(&global_.l_registry), function);
        if (ALCOVE_UNLIKELY(!found)) found = &inRegistry(lua_, function);
        if (ALCOVE_UNLIKELY(!ttisLclosure(found))) {
            callThroughApi(lua_, function);
            continue;
        }
        const Proto& proto = *clLvalue(found)->p;
        StackValue* callee = lua_->top;
        raw::push(lua_, *found);
        if (ALCOVE_UNLIKELY(!pushFrame(lua_, callee, proto, 0, CIST_FRESH))) {
            luaD_precall(lua_, callee, 0)->callstatus = CIST_FRESH;
            callee = lua_->ci->func;
        }
        return enter(callee, proto);
    }
    return false;
}

// clang-format off
#define ALCOVE_PLAIN(name) ALCOVE_FORM(name, Plain)
/// Each operation that has a handler of its own in some form.
#define ALCOVE_EACH_FORM \
    ALCOVE_EACH_OP(ALCOVE_PLAIN) \
    ALCOVE_FORM(SELF, K) ALCOVE_FORM(SETTABUP, K) ALCOVE_FORM(SETTABLE, K) ALCOVE_FORM(SETI, K) \
    ALCOVE_FORM(SETFIELD, K) ALCOVE_FORM(EQ, K) ALCOVE_FORM(LT, K) ALCOVE_FORM(LE, K) ALCOVE_FORM(EQK, K) \
    ALCOVE_FORM(EQI, K) ALCOVE_FORM(LTI, K) ALCOVE_FORM(LEI, K) ALCOVE_FORM(GTI, K) ALCOVE_FORM(GEI, K) \
    ALCOVE_FORM(TEST, K) ALCOVE_FORM(TESTSET, K) ALCOVE_FORM(RETURN, K) \
    ALCOVE_FORM(GETTABUP, Inherited) ALCOVE_FORM(GETFIELD, Inherited) ALCOVE_FORM(SELF, Inherited) \
    ALCOVE_FORM(GETTABUP, Axis) ALCOVE_FORM(GETFIELD, Axis) \
    ALCOVE_FORM(GETTABUP, Class) ALCOVE_FORM(GETFIELD, Class) ALCOVE_FORM(SELF, Class) ALCOVE_FORM(SETTABUP, Class) \
    ALCOVE_FORM(SETFIELD, Class)
// clang-format on

struct Handler {
    OpCode operation;
    Form form;
    const void* address;
};

/// Runs the pass, if there is one, and otherwise the newest frame. With no state it only lists its handlers, whose
/// addresses cannot be taken outside it.
[[gnu::flatten, gnu::noinline]] void interpret(lua_State* lua, Pass* pass, std::span<const Handler>* list = nullptr) {
    // NOLINTBEGIN(bugprone-macro-parentheses): a label cannot stand in them.
#define ALCOVE_FORM(name, form) Handler{OP_##name, Form::form, &&on##name##form},
    static const std::array handlers{ALCOVE_EACH_FORM};
#undef ALCOVE_FORM
    if (ALCOVE_UNLIKELY(!lua)) {
        *list = handlers;
        return;
    }
    Interpreter loop(lua);
    if (!pass) {
        loop.enterFrame();
    } else if (!loop.beginTurn(*pass)) {
        return;
    }
    // Each handler ends in its own jump to the next, which takes half the instructions of a loop around a switch.
    do {
        goto* loop.fetch();
#define ALCOVE_FORM(name, form)                                                                      \
    on##name##form : if (ALCOVE_LIKELY((loop.execute<OP_##name, Form::form>()))) goto* loop.fetch(); \
    continue;
        ALCOVE_EACH_FORM
#undef ALCOVE_FORM
    } while (loop.recover() || (pass && loop.beginTurn(*pass)));
    // NOLINTEND(bugprone-macro-parentheses)
}

}  // namespace

const void* handlerOf(OpCode operation, Form form) {
    static const auto handlers = [] {
        std::span<const Handler> list;
        interpret(nullptr, nullptr, &list);
        std::array<std::array<const void*, NUM_OPCODES>, static_cast<std::size_t>(Form::Class) + 1> byForm{};
        for (const Handler& each : list) byForm[static_cast<std::size_t>(each.form)][each.operation] = each.address;
        return byForm;
    }();
    const void* own = handlers[static_cast<std::size_t>(form)][operation];
    return own ? own : handlers[static_cast<std::size_t>(Form::Plain)][operation];
}

void useReferenceInterpreter(bool uses) { usesReference = uses; }

void takeTurns(lua_State* lua, Pass& pass) {
    if (!usesReference) return interpret(lua, &pass);
    while (const int function = pass.next()) callThroughApi(lua, function);
}

}  // namespace alcove::script

void luai_execute(lua_State* lua, CallInfo* frame) {
    using namespace alcove::script;
    if (usesReference) return luaV_execute(lua, frame);
    // A function that C calls in a loop may have no jump or call of its own.
    if (G(lua)->work < 0) Vm::of(lua).budget.raise(lua);
    chargeEntry(lua, *clLvalue(&frame->func->val)->p);
    interpret(lua, nullptr);
}
