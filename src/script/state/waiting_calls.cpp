#include "waiting_calls.hpp"

#include "interpreter/decoded.hpp"

#include <alcove/core/bytes.hpp>
#include <alcove/lua/ldebug.h>
#include <alcove/lua/ldo.h>
#include <alcove/lua/lfunc.h>

#include <algorithm>

namespace alcove::script {
namespace {

using Local = WaitingCall::Local;

/// Lua's name for the hidden variables of a loop. One that counts has three, and any other four.
constexpr std::string_view loopState = "(for state)";

bool isCall(Instruction i) { return bytecode::op(i) == OP_CALL || bytecode::op(i) == OP_TAILCALL; }

const Proto& codeOf(const CallInfo& frame) { return *clLvalue(&frame.func->val)->p; }

/// Null if it makes fewer calls.
const Instruction* findSite(const Proto& code, std::size_t site) {
    for (const Instruction& each : std::span(code.code, static_cast<std::size_t>(code.sizecode))) {
        if (isCall(each) && site-- == 0) return &each;
    }
    return nullptr;
}

/// Calls `visit` with the name of each local that is in scope there, in the order of their registers.
void eachLocalAt(const Proto& code, const Instruction* at, auto visit) {
    const std::ptrdiff_t pc = at - code.code;
    for (const LocVar& local : std::span(code.locvars, static_cast<std::size_t>(code.sizelocvars))) {
        if (local.startpc <= pc && pc < local.endpc) visit(raw::textOf(*local.varname));
    }
}

/// Whether registers lie between the locals and the function that is called.
bool holdsTemporaries(const Proto& code, const Instruction* call) {
    int locals = 0;
    eachLocalAt(code, call, [&](std::string_view) { ++locals; });
    return bytecode::a(*call) != locals;
}

/// How `pcall` and `xpcall` end. `kept` slots lie under the `true` that they return first.
int finishProtected(lua_State* lua, int status, lua_KContext kept) {
    luai_checkbudget(lua);
    if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(lua) - static_cast<int>(kept);
    lua_pushboolean(lua, 0);
    lua_insert(lua, -2);
    return 2;
}

void checkLoops(std::span<const Local> locals) {
    const auto isState = [](const Local& local) { return local.name == loopState; };
    for (auto first = locals.begin(); (first = std::find_if(first, locals.end(), isState)) != locals.end();) {
        const std::span state(first, std::find_if_not(first, locals.end(), isState));
        const bool counts = state.size() == 3;
        for (const Local& each : state) {
            requireThat(!each.cell, "a closure has captured the state of a loop");
            requireThat(!counts || (ttisnumber(&each.value) && rawtt(&each.value) == rawtt(&state.front().value)),
                        "a loop's counters are not numbers");
        }
        first += std::ssize(state);
    }
}

/// Lays a thread's stack out as Lua would have left it.
class StackBuilder {
public:
    explicit StackBuilder(lua_State* thread) : thread_(thread) {}

    void addScriptCall(const WaitingCall& call) {
        const Proto& code = *clLvalue(&call.function)->p;
        const Instruction* site = findSite(code, call.site);
        requireThat(site && !holdsTemporaries(code, site) && !isTailCalling(), "a coroutine waits where none can");
        std::vector<std::string_view> names;
        eachLocalAt(code, site, [&](std::string_view name) { names.push_back(name); });
        requireThat(std::ranges::equal(names, call.locals, {}, {}, &Local::name) &&
                        (code.is_vararg != 0 || call.varargs.empty()),
                    "a waiting call's variables are not those of its function");
        checkLoops(call.locals);

        makeRoom(call.varargs.size() + code.numparams + code.maxstacksize);
        if (code.is_vararg != 0) {
            // The function and its named parameters have been moved above the others.
            raw::push(thread_, call.function);
            for (int parameter = 0; parameter < code.numparams; ++parameter) raw::push(thread_, raw::nil);
            for (const TValue& each : call.varargs) raw::push(thread_, each);
        }
        const bool isCalledFromC = !isLua(thread_->ci);
        CallInfo& frame = pushFrame(call, code.maxstacksize, isCalledFromC ? CIST_FRESH : 0);
        frame.u.l.savedpc = site + 1;
        setCallingOp(frame, lastOpOf(frame));
        frame.u.l.trap = 0;
        frame.u.l.nextraargs = static_cast<int>(call.varargs.size());
    }

    /// Under the function that it calls, `pcall` has its first result. `xpcall` has its two arguments under that.
    void addProtectedCall(const WaitingCall& call) {
        const bool hasHandler = call.locals.size() == 3;
        requireThat(hasHandler ? ttisfunction(&call.locals[1].value) : call.locals.size() == 1,
                    "a coroutine waits inside a library's function");
        CallInfo& frame = addCCall(call, CIST_YPCALL | CIST_OAH);
        frame.u.c.k = &finishProtected;
        frame.u.c.ctx = hasHandler ? 2 : 0;
        frame.u.c.old_errfunc = std::exchange(thread_->errfunc, hasHandler ? savestack(thread_, frame.func + 2) : 0);
        frame.u2.funcidx = static_cast<int>(savestack(thread_, thread_->top));
    }

    void addWait(const WaitingCall& call) {
        requireThat(call.locals.size() <= 1, "a wait has too many arguments");
        CallInfo& frame = addCCall(call, 0);
        frame.u.c.k = nullptr;
        frame.u2.nyield = 0;
        thread_->status = LUA_YIELD;
    }

private:
    /// A Lua function that is called so takes its caller's frame.
    [[nodiscard]] bool isTailCalling() const {
        return isLua(thread_->ci) && bytecode::op(thread_->ci->u.l.savedpc[-1]) == OP_TAILCALL;
    }

    void makeRoom(std::size_t slots) {
        constexpr std::size_t forFunctions = 2;
        requireThat(slots < LUAI_MAXSTACK, "a coroutine's stack is too deep");
        const auto needed = static_cast<int>(slots + forFunctions);
        requireThat(thread_->stack_last - thread_->top > needed || luaD_growstack(thread_, needed, 0) != 0,
                    "a coroutine's stack is too deep");
    }

    CallInfo& addCCall(const WaitingCall& call, unsigned status) {
        const auto isPlain = [](const Local& local) { return !local.cell && !raw::isUnboxed(local.value); };
        requireThat(
            ttisfunction(&call.function) && !ttisLclosure(&call.function) && std::ranges::all_of(call.locals, isPlain),
            "a coroutine waits in something that cannot wait");
        makeRoom(LUA_MINSTACK);
        return pushFrame(call, LUA_MINSTACK, CIST_C | status);
    }

    CallInfo& pushFrame(const WaitingCall& call, int slots, unsigned status) {
        const bool wantsAll = !isLua(thread_->ci) || isTailCalling();
        const int wanted = wantsAll ? LUA_MULTRET : bytecode::c(thread_->ci->u.l.savedpc[-1]) - 1;
        CallInfo& frame = *(thread_->ci = luaE_extendCI(thread_));
        frame.func = thread_->top;
        frame.top = frame.func + 1 + slots;
        frame.nresults = static_cast<std::int16_t>(wanted);
        frame.callstatus = static_cast<std::uint16_t>(status);
        raw::push(thread_, call.function);
        for (const Local& local : call.locals) {
            thread_->top->val = local.value;
            if (local.cell) reopen(*local.cell, thread_->top->val);
            ++thread_->top;
        }
        return frame;
    }

    /// Open cells are listed from the top of the stack down.
    void reopen(UpVal& cell, TValue& slot) {
        requireThat(!upisopen(&cell), "two locals are one variable");
        raw::set(slot, *cell.v);
        cell.v = &slot;
        cell.u.open.next = std::exchange(thread_->openupval, &cell);
        cell.u.open.previous = &thread_->openupval;
        if (cell.u.open.next) cell.u.open.next->u.open.previous = &cell.u.open.next;
        if (!isintwups(thread_)) thread_->twups = std::exchange(G(thread_)->twups, thread_);
    }

    lua_State* thread_;
};

}  // namespace

std::string_view whyCannotWait(lua_State* thread) {
    constexpr std::string_view inCallback =
        "a coroutine cannot wait inside a metamethod, an iterator, a function that a library or the engine calls, or "
        "another script's public function";
    if (lua_isyieldable(thread) == 0) return inCallback;
    if (thread->tbclist != thread->stack) return "a coroutine cannot wait while it has a <close> variable";
    for (const CallInfo* frame = thread->ci->previous; frame != &thread->base_ci; frame = frame->previous) {
        if (!isLua(frame)) {
            if ((frame->callstatus & CIST_YPCALL) == 0 || getcistrecst(frame) != LUA_OK) return inCallback;
            continue;
        }
        const Instruction* call = frame->u.l.savedpc - 1;
        if (!isCall(*call)) return inCallback;
        luai_charge(thread, 1 + codeOf(*frame).sizelocvars);
        if (holdsTemporaries(codeOf(*frame), call)) {
            return "a call that waits cannot be part of a larger expression; put its result in a local first, as in "
                   "'local answer = Ask()'";
        }
    }
    return "";
}

std::vector<WaitingCall> callsOf(const lua_State& thread) {
    std::vector<WaitingCall> calls;
    UpVal* open = thread.openupval;
    for (const CallInfo* frame = thread.ci; frame != &thread.base_ci; frame = frame->previous) {
        WaitingCall& call = calls.emplace_back(WaitingCall{frame->func->val});
        const StackValue* base = frame->func + 1;
        if (!isLua(frame)) {
            const StackValue* end = frame == thread.ci ? thread.top : base + frame->u.c.ctx + 1;
            for (const StackValue& slot : std::span(base, end)) call.locals.push_back({"", slot.val});
            continue;
        }
        const Proto& code = codeOf(*frame);
        const Instruction* site = frame->u.l.savedpc - 1;
        call.site = static_cast<std::size_t>(std::count_if<const Instruction*>(code.code, site, isCall));
        for (int back = code.is_vararg != 0 ? frame->u.l.nextraargs : 0; back > 0; --back)
            call.varargs.push_back(frame->func[-back].val);
        eachLocalAt(code, site, [&](std::string_view name) {
            call.locals.push_back({name, base[call.locals.size()].val});
        });
        for (; open && uplevel(open) >= base; open = open->u.open.next)
            call.locals.at(static_cast<std::size_t>(uplevel(open) - base)).cell = open;
    }
    std::ranges::reverse(calls);
    return calls;
}

int lineOf(const WaitingCall& call) {
    if (!ttisLclosure(&call.function)) return 0;
    const Proto& code = *clLvalue(&call.function)->p;
    return luaG_getfuncline(&code, static_cast<int>(findSite(code, call.site) - code.code));
}

void restoreCalls(lua_State* thread, std::span<const WaitingCall> calls) {
    requireThat(!calls.empty(), "a coroutine is in no call");
    StackBuilder stack(thread);
    for (const WaitingCall& call : calls.first(calls.size() - 1))
        ttisLclosure(&call.function) ? stack.addScriptCall(call) : stack.addProtectedCall(call);
    stack.addWait(calls.back());
}

}  // namespace alcove::script
