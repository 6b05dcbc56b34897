// The loop. It sends each instruction to its common case, in `fast`, and to slow_path.cpp if that case declines.

#include "fast/calling.hpp"
#include "runtime/pass.hpp"
#include "slow_path.hpp"

#include <alcove/lua/lvm.h>
#include <alcove/script/interpreter.hpp>

#include <algorithm>
#include <functional>
#include <utility>

namespace alcove::script {
namespace {

using namespace raw;
using namespace raw::fast;

thread_local bool usesReference = false;

/// All of it is inlined into `interpret`, so that its members live in the processor's registers.
class Interpreter : public Calling {
public:
    using Calling::Calling;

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
