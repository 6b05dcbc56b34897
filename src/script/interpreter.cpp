// The loop, with the common case of each instruction. A case that returns false has changed nothing that matters, and
// goes to slow_path.cpp.

#include <alcove/script/interpreter.hpp>

#ifdef ALCOVE_OWN_INTERPRETER

#include "internals.hpp"
#include "slow_path.hpp"

#include <alcove/script/quick.hpp>

#include <cmath>
#include <functional>

namespace alcove::script {
namespace {

using namespace raw;

thread_local bool isInUse = true;

Value integer(lua_Integer value) { return {{.integer = value}, Tag::Integer}; }
bool isUnboxed(const Value& value) { return value.tag == Tag::UnboxedVector; }

/// Where `x`, `y` or `z` of a Vector3 lies. Null for any other object or name.
float* findAxis(Value& object, const String& name) {
    const int axis = name.firstLetter - 'x';
    if (name.shortLength != 1 || axis < 0 || axis > 2) return nullptr;
    if (isUnboxed(object)) return axis == 2 ? &object.z : object.xy.data() + axis;
    return QuickUserdata<Vec3>::fits(object) ? &QuickUserdata<Vec3>::read(object).x + axis : nullptr;
}

/// False if it is not a number, or is an integer that a float may not hold.
bool isExactAsFloat(const Value& value) {
    constexpr lua_Integer most = lua_Integer{1} << 53U;
    return value.tag == Tag::Float || (value.tag == Tag::Integer && value.integer <= most && value.integer >= -most);
}

/// Begins a call of a Lua function whose arguments end at the top. False if Lua has to make room first.
bool pushFrame(State& state, Value* function, int wantedResults, std::uint16_t status) {
    const Proto& proto = *function->as<LuaClosure>().proto;
    Frame* frame = state.frame->next;
    if (!frame || state.stackEnd - state.top <= proto.registerCount) return false;
    while (state.top <= function + proto.parameterCount) state.top++->tag = Tag::Nil;
    frame->function = function;
    frame->top = function + 1 + proto.registerCount;
    frame->resumeAt = proto.code;
    frame->wantedResults = static_cast<std::int16_t>(wantedResults);
    frame->status = status;
    state.frame = frame;
    return true;
}

/// All of it is inlined into `interpret`, so that its members live in the processor's registers.
class Interpreter {
public:
    explicit Interpreter(lua_State* lua) : lua_(lua) {}

    void run() {
        enterFrame();
        while (true) {
            const Instruction i = *next_++;
            if (execute(i)) [[likely]] {
                continue;
            }
            if (hasReturned_) return;
            state().frame->resumeAt = next_;
            if (!takeSlowPath(lua_)) return;
            enterFrame();
        }
    }

private:
    bool execute(Instruction i) {
        switch (i.op()) {
            case Op::Move: return copy(a(i), b(i));
            case Op::LoadI: return a(i).setInteger(i.signedBx()), true;
            case Op::LoadF: return a(i).setNumber(i.signedBx()), true;
            case Op::LoadK: return a(i).set(constants_[i.bx()]), true;
            case Op::LoadKX: return a(i).set(constants_[next_++->ax()]), true;
            case Op::LoadFalse: return a(i).setBoolean(false), true;
            case Op::LoadFalseSkip: return a(i).setBoolean(false), ++next_, true;
            case Op::LoadTrue: return a(i).setBoolean(true), true;
            case Op::LoadNil: return fillWithNil(&a(i), &a(i) + i.b() + 1), true;
            case Op::GetUpvalue: return a(i).set(*upvalue(i.b()).value), true;
            case Op::SetUpvalue: return !isUnboxed(a(i)) && (store(lua_, upvalue(i.b()), a(i)), true);

            case Op::GetTabUp: return getField(a(i), *upvalue(i.b()).value, constantC(i));
            case Op::GetTable: return getKey(a(i), b(i), c(i));
            case Op::GetI: return getElement(a(i), b(i), i.c());
            case Op::GetField: return getField(a(i), b(i), constantC(i));
            case Op::Self: return copy((&a(i))[1], b(i)) && getKey(a(i), b(i), eitherC(i));
            case Op::SetTabUp: return setField(*upvalue(i.a()).value, constants_[i.b()], eitherC(i));
            case Op::SetTable: return setKey(a(i), b(i), eitherC(i));
            case Op::SetI: return setElement(a(i), i.b(), eitherC(i));
            case Op::SetField: return setField(a(i), constants_[i.b()], eitherC(i));

            case Op::AddI: return calculate(i, integer(i.signedC()), std::plus{});
            case Op::AddK: return calculate(i, constantC(i), std::plus{});
            case Op::SubK: return calculate(i, constantC(i), std::minus{});
            case Op::MulK: return calculate(i, constantC(i), std::multiplies{});
            case Op::ModK: return modulo(i, constantC(i));
            case Op::PowK: return calculateInLua(i, LUA_OPPOW, b(i), constantC(i));
            case Op::DivK: return divide(i, constantC(i));
            case Op::IDivK: return divideDown(i, constantC(i));
            case Op::AndK: return combineBits(i, constantC(i), std::bit_and{}, LUA_OPBAND);
            case Op::OrK: return combineBits(i, constantC(i), std::bit_or{}, LUA_OPBOR);
            case Op::XorK: return combineBits(i, constantC(i), std::bit_xor{}, LUA_OPBXOR);
            case Op::ShrI: return calculateInLua(i, LUA_OPSHR, b(i), integer(i.signedC()));
            case Op::ShlI: return calculateInLua(i, LUA_OPSHL, integer(i.signedC()), b(i));
            case Op::Add: return calculate(i, c(i), std::plus{});
            case Op::Sub: return calculate(i, c(i), std::minus{});
            case Op::Mul: return calculate(i, c(i), std::multiplies{});
            case Op::Mod: return modulo(i, c(i));
            case Op::Pow: return calculateInLua(i, LUA_OPPOW, b(i), c(i));
            case Op::Div: return divide(i, c(i));
            case Op::IDiv: return divideDown(i, c(i));
            case Op::And: return combineBits(i, c(i), std::bit_and{}, LUA_OPBAND);
            case Op::Or: return combineBits(i, c(i), std::bit_or{}, LUA_OPBOR);
            case Op::Xor: return combineBits(i, c(i), std::bit_xor{}, LUA_OPBXOR);
            case Op::Shl: return calculateInLua(i, LUA_OPSHL, b(i), c(i));
            case Op::Shr: return calculateInLua(i, LUA_OPSHR, b(i), c(i));
            case Op::Metamethod: return calculateVector(i, a(i), b(i));
            case Op::MetamethodK:
                return i.k() ? calculateVector(i, constants_[i.b()], a(i))
                             : calculateVector(i, a(i), constants_[i.b()]);
            case Op::Negate: return negate(a(i), b(i));
            case Op::Not: return a(i).setBoolean(!b(i).isTrue()), true;

            case Op::Jump: return jump(i.jump());
            case Op::Eq: return testEquality(i, b(i));
            case Op::EqK: return testEquality(i, constants_[i.b()]);
            case Op::EqI: return branch(i, a(i).type() == LUA_TNUMBER && numberIn(a(i)) == i.signedB());
            case Op::Lt: return compare(i, b(i), std::less{});
            case Op::Le: return compare(i, b(i), std::less_equal{});
            case Op::LtI: return compareWithInteger(i, std::less{});
            case Op::LeI: return compareWithInteger(i, std::less_equal{});
            case Op::GtI: return compareWithInteger(i, std::greater{});
            case Op::GeI: return compareWithInteger(i, std::greater_equal{});
            case Op::Test: return branch(i, a(i).isTrue());
            case Op::TestSet: return b(i).isTrue() == i.k() ? copy(a(i), b(i)) : (++next_, true);

            case Op::Call: return call(i);
            // A tail call is followed by a return of all its results.
            case Op::TailCall: return beginCall(i) && callBinding(a(i), LUA_MULTRET);
            case Op::Return:
                return !i.k() && i.c() == 0 && giveBack(&a(i), i.b() == 0 ? state().top - &a(i) : i.b() - 1);
            case Op::Return0: return giveBack(nullptr, 0);
            case Op::Return1: return giveBack(&a(i), 1);
            case Op::ForLoop: return continueCounting(&a(i), i.bx());
            case Op::TForPrep: return !(&a(i))[3].isTrue() && jump(i.bx());
            case Op::TForLoop: return (&a(i))[4].isNil() || (copy((&a(i))[2], (&a(i))[4]) && jump(-i.bx()));

            case Op::NewTable:
            case Op::MetamethodI:
            case Op::Complement:
            case Op::Length:
            case Op::Concat:
            case Op::Close:
            case Op::ToBeClosed:
            case Op::ForPrep:
            case Op::TForCall:
            case Op::SetList:
            case Op::Closure:
            case Op::Vararg:
            case Op::VarargPrep:
            case Op::ExtraArgument: return false;
        }
        __builtin_unreachable();
    }

    [[nodiscard]] State& state() const { return stateOf(lua_); }
    [[nodiscard]] Value& a(Instruction i) const { return registers_[i.a()]; }
    [[nodiscard]] Value& b(Instruction i) const { return registers_[i.b()]; }
    [[nodiscard]] Value& c(Instruction i) const { return registers_[i.c()]; }
    [[nodiscard]] const Value& constantC(Instruction i) const { return constants_[i.c()]; }
    [[nodiscard]] const Value& eitherC(Instruction i) const { return i.k() ? constantC(i) : c(i); }
    [[nodiscard]] LuaClosure& closure() const { return registers_[-1].as<LuaClosure>(); }
    [[nodiscard]] Upvalue& upvalue(int index) const { return *closure().upvalue(index); }
    [[nodiscard]] const Installation& installation() const { return Vm::of(lua_).installation(); }

    void enterFrame() {
        registers_ = state().frame->function + 1;
        next_ = state().frame->resumeAt;
        constants_ = closure().proto->constants;
    }

    /// Before anything that may raise an error.
    void saveState() const {
        state().frame->resumeAt = next_;
        state().top = state().frame->top;
    }

    /// The watchdog sets a hook, which only Lua's loop calls. Looking at each jump, call and return is often enough.
    [[nodiscard]] bool isHooked() const { return state().hookMask != 0; }

    /// A register that a closure shares can be read without the loop's knowing, so it never holds an unboxed vector.
    [[nodiscard]] bool mayBeShared(const Value& place) const {
        return state().highestOpenUpvalue && state().highestOpenUpvalue->value >= &place;
    }

    static bool copy(Value& target, const Value& source) { return !isUnboxed(source) && (target.set(source), true); }

    static void fillWithNil(Value* first, const Value* end) {
        for (; first < end; ++first) first->tag = Tag::Nil;
    }

    // Tables and members

    bool getField(Value& result, Value& object, const Value& key) const {
        const auto& name = key.as<String>();
        if (object.tag == Tag::Table) return getInherited(result, &object.as<Table>(), name);
        if (const float* axis = findAxis(object, name)) return result.setNumber(*axis), true;
        const PropertyTable::Slot* slot = findMember(object, name);
        if (!slot) return false;
        if (!slot->member) return !slot->method.isNil() && (result.set(slot->method), true);
        if (!slot->member->quickGet || mayBeShared(result)) return false;
        saveState();
        return slot->member->quickGet(lua_, *slot->member, object, result);
    }

    /// Follows `__index` while it is a table, as it is for shared globals and for most classes written in Lua.
    bool getInherited(Value& result, const Table* table, const String& name) const {
        constexpr int deepest = 8;
        for (int depth = 0; depth < deepest; ++depth) {
            if (const Value* found = table->find(name)) return result.set(*found), true;
            const Value* parent = table->metatable ? table->metatable->find(installation().indexName()) : nullptr;
            if (!parent) return result.tag = Tag::Nil, true;
            if (parent->tag != Tag::Table) break;
            table = &parent->as<Table>();
        }
        return false;
    }

    [[nodiscard]] const PropertyTable::Slot* findMember(const Value& object, const String& name) const {
        const PropertyTable* members = object.tag == Tag::Userdata ? PropertyTable::of(object)
                                       : isUnboxed(object)
                                           ? PropertyTable::inMetatable(installation().metatableOf(classOf<Vec3>))
                                           : nullptr;
        return members ? &members->slotFor(&name) : nullptr;
    }

    static bool getElement(Value& result, const Value& object, lua_Integer key) {
        const Value* found = object.tag == Tag::Table ? object.as<Table>().find(key) : nullptr;
        return found && (result.set(*found), true);
    }

    bool getKey(Value& result, Value& object, const Value& key) const {
        if (key.tag == Tag::Integer) return getElement(result, object, key.integer);
        return key.tag == Tag::ShortString && getField(result, object, key);
    }

    bool setField(Value& object, const Value& key, const Value& value) const {
        const auto& name = key.as<String>();
        if (object.tag == Tag::Table) return overwrite(object.as<Table>(), object.as<Table>().find(name), value);
        if (float* axis = findAxis(object, name))
            return Quick<float>::fits(value) && (*axis = Quick<float>::read(value), true);
        const PropertyTable::Slot* slot = findMember(object, name);
        if (!slot || !slot->member || !slot->member->quickSet) return false;
        saveState();
        return slot->member->quickSet(lua_, *slot->member, object, value);
    }

    [[nodiscard]] bool setElement(const Value& object, lua_Integer key, const Value& value) const {
        return object.tag == Tag::Table && overwrite(object.as<Table>(), object.as<Table>().find(key), value);
    }

    bool setKey(Value& object, const Value& key, const Value& value) const {
        if (key.tag == Tag::Integer) return setElement(object, key.integer, value);
        return key.tag == Tag::ShortString && setField(object, key, value);
    }

    bool overwrite(Table& table, Value* slot, const Value& value) const {
        return slot && !isUnboxed(value) && (store(lua_, table, *slot, value), true);
    }

    // Arithmetic. Each such instruction is followed by one for its metamethod, which it skips if it has a result.

    bool give(Instruction i, lua_Number result) { return a(i).setNumber(result), ++next_, true; }
    bool give(Instruction i, lua_Integer result) { return a(i).setInteger(result), ++next_, true; }
    static bool are(Tag tag, const Value& x, const Value& y) { return x.tag == tag && y.tag == tag; }
    static bool areNumbers(const Value& x, const Value& y) {
        return x.type() == LUA_TNUMBER && y.type() == LUA_TNUMBER;
    }

    bool calculate(Instruction i, const Value& y, auto operation) {
        const Value& x = b(i);
        if (are(Tag::Float, x, y)) return give(i, operation(x.number, y.number));
        if (are(Tag::Integer, x, y)) {
            // Without a sign, so that it wraps around.
            const auto result = operation(static_cast<lua_Unsigned>(x.integer), static_cast<lua_Unsigned>(y.integer));
            return give(i, static_cast<lua_Integer>(result));
        }
        return !areNumbers(x, y) || give(i, operation(numberIn(x), numberIn(y)));
    }

    bool divide(Instruction i, const Value& y) { return !areNumbers(b(i), y) || give(i, numberIn(b(i)) / numberIn(y)); }

    bool divideDown(Instruction i, const Value& y) {
        const Value& x = b(i);
        if (are(Tag::Integer, x, y) && x.integer >= 0 && y.integer > 0) return give(i, x.integer / y.integer);
        return calculateInLua(i, LUA_OPIDIV, x, y);
    }

    bool modulo(Instruction i, const Value& y) {
        const Value& x = b(i);
        if (are(Tag::Integer, x, y) && x.integer >= 0 && y.integer > 0) return give(i, x.integer % y.integer);
        return calculateInLua(i, LUA_OPMOD, x, y);
    }

    bool combineBits(Instruction i, const Value& y, auto operation, int luaOperation) {
        if (are(Tag::Integer, b(i), y)) return give(i, operation(b(i).integer, y.integer));
        return calculateInLua(i, luaOperation, b(i), y);
    }

    bool calculateInLua(Instruction i, int operation, const Value& x, const Value& y) {
        saveState();
        next_ += luaO_rawarith(lua_, operation, &x, &y, &a(i));
        return true;
    }

    [[nodiscard]] bool calculateVector(Instruction i, const Value& x, const Value& y) const {
        using Vector = Quick<Vec3>;
        using Number = Quick<float>;
        Value& result = a(next_[-2]);
        const auto event = static_cast<Event>(i.c());
        if (mayBeShared(result)) return false;
        if (!Vector::fits(x)) {
            if (event != Event::Mul || !Number::fits(x) || !Vector::fits(y)) return false;
            return Vector::write(result, Number::read(x) * Vector::read(y)), true;
        }
        const bool scales = Number::fits(y) && (event == Event::Mul || event == Event::Div);
        if (!scales && !Vector::fits(y)) return false;
        const Vec3 left = Vector::read(x);
        const Vec3 right = scales ? Vec3(Number::read(y)) : Vector::read(y);
        if (event == Event::Add) return Vector::write(result, left + right), true;
        if (event == Event::Sub) return Vector::write(result, left - right), true;
        if (event == Event::Mul) return Vector::write(result, left * right), true;
        return event == Event::Div && (Vector::write(result, left / right), true);
    }

    bool negate(Value& result, const Value& x) const {
        if (x.tag == Tag::Float) return result.setNumber(-x.number), true;
        if (x.tag == Tag::Integer)
            return result.setInteger(static_cast<lua_Integer>(0 - static_cast<lua_Unsigned>(x.integer))), true;
        return Quick<Vec3>::fits(x) && !mayBeShared(result) &&
               (Quick<Vec3>::write(result, -Quick<Vec3>::read(x)), true);
    }

    // Tests and jumps

    bool jump(int distance) { return !isHooked() && (next_ += distance, true); }

    /// A test is followed by a jump, which it skips or takes.
    bool branch(Instruction i, bool holds) {
        holds == i.k() ? jump(next_->jump() + 1) : (++next_, true);
        return true;
    }

    bool testEquality(Instruction i, const Value& y) {
        const Value& x = a(i);
        if (x.tag != y.tag) return x.type() != y.type() && !(isUnboxed(x) || isUnboxed(y)) && branch(i, false);
        if (x.tag == Tag::Integer || x.tag == Tag::ShortString) return branch(i, x.integer == y.integer);
        if (x.tag == Tag::Float) return branch(i, x.number == y.number);
        return (x.type() <= LUA_TBOOLEAN || (x.isObject() && x.object == y.object)) && branch(i, true);
    }

    bool compare(Instruction i, const Value& y, auto holds) {
        const Value& x = a(i);
        if (are(Tag::Float, x, y)) return branch(i, holds(x.number, y.number));
        if (are(Tag::Integer, x, y)) return branch(i, holds(x.integer, y.integer));
        return isExactAsFloat(x) && isExactAsFloat(y) && branch(i, holds(numberIn(x), numberIn(y)));
    }

    bool compareWithInteger(Instruction i, auto holds) {
        if (a(i).tag == Tag::Integer) return branch(i, holds(a(i).integer, i.signedB()));
        return a(i).tag == Tag::Float && branch(i, holds(a(i).number, i.signedB()));
    }

    /// The registers are the index, the limit, the step, and the script's copy of the index.
    bool continueCounting(Value* loop, int length) {
        if (isHooked()) return false;
        if (loop[2].tag == Tag::Integer) {
            if (loop[1].integer == 0) return true;
            const auto add = [](lua_Integer x, lua_Integer y) {
                return static_cast<lua_Integer>(static_cast<lua_Unsigned>(x) + static_cast<lua_Unsigned>(y));
            };
            loop[1].integer = add(loop[1].integer, -1);
            loop[3].setInteger(loop[0].integer = add(loop[0].integer, loop[2].integer));
        } else {
            const lua_Number index = loop[0].number + loop[2].number;
            if (!(loop[2].number > 0 ? index <= loop[1].number : index >= loop[1].number)) return true;
            loop[3].setNumber(loop[0].number = index);
        }
        next_ -= length;
        return true;
    }

    // Calls. Arguments and results are moved, not copied, so vectors among them stay unboxed.

    [[nodiscard]] bool beginCall(Instruction i) const {
        if (i.b() != 0) state().top = &a(i) + i.b();
        state().frame->resumeAt = next_;
        return !isHooked();
    }

    bool call(Instruction i) {
        if (!beginCall(i)) return false;
        if (a(i).tag != Tag::LuaClosure) return callBinding(a(i), i.c() - 1);
        return pushFrame(state(), &a(i), i.c() - 1, 0) && (enterFrame(), true);
    }

    bool callBinding(const Value& function, int wantedResults) {
        // Only the API's closures begin with a light userdata.
        if (function.tag != Tag::CClosure) return false;
        const Value& declaration = function.as<CClosure>().firstUpvalue;
        if (declaration.tag != Tag::LightUserdata) return false;
        const auto& member = declaration.as<Member>();
        const std::ptrdiff_t place = &function - registers_;
        if (!member.quickCall || !member.quickCall(lua_, member, static_cast<int>(state().top - &function - 1)))
            return false;
        registers_ = state().frame->function + 1;
        fillWithNil(state().top, registers_ + place + wantedResults);
        return true;
    }

    bool giveBack(const Value* first, std::ptrdiff_t count) {
        const Frame& frame = *state().frame;
        const bool isFresh = (frame.status & Frame::Fresh) != 0;
        const std::ptrdiff_t wanted = frame.wantedResults == LUA_MULTRET ? count : frame.wantedResults;
        const std::ptrdiff_t given = std::min(count, wanted);
        if (isHooked() || (isFresh && std::any_of(first, first + given, isUnboxed))) return false;
        Value* results = registers_ - 1;
        for (std::ptrdiff_t n = 0; n < given; ++n) {
            results[n].set(first[n]);
            results[n].z = first[n].z;
        }
        fillWithNil(results + given, results + wanted);
        state().top = results + wanted;
        state().frame = frame.previous;
        if (isFresh) return hasReturned_ = true, false;
        enterFrame();
        return true;
    }

    lua_State* lua_;
    Value* registers_ = nullptr;
    const Instruction* next_ = nullptr;
    const Value* constants_ = nullptr;
    bool hasReturned_ = false;  ///< From the frame that C called.
};

[[gnu::flatten, gnu::noinline]] void interpret(lua_State* lua) { Interpreter(lua).run(); }

}  // namespace

/// The linker sends Lua's calls of its own loop here.
void onExecute(lua_State* lua, Frame* frame) asm("__wrap__Z12luaV_executeP9lua_StateP8CallInfo");
void onExecute(lua_State* lua, Frame* frame) { isInUse ? interpret(lua) : luaV_execute(lua, frame); }

bool hasOwnInterpreter() { return true; }

void useOwnInterpreter(bool uses) { isInUse = uses; }

void callRegistered(lua_State* lua, int function) {
    State& state = stateOf(lua);
    const Value* found = globalOf(lua).registry.as<Table>().find(function);
    found ? state.top++->set(*found) : static_cast<void>(lua_rawgeti(lua, LUA_REGISTRYINDEX, function));
    const bool isEntered =
        isInUse && state.top[-1].tag == Tag::LuaClosure && pushFrame(state, state.top - 1, 0, Frame::Fresh);
    isEntered ? interpret(lua) : lua_call(lua, 0, 0);
}

}  // namespace alcove::script

#else

namespace alcove::script {

bool hasOwnInterpreter() { return false; }

void useOwnInterpreter(bool) {}

void callRegistered(lua_State* lua, int function) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    lua_call(lua, 0, 0);
}

}  // namespace alcove::script

#endif
