#include "binding/write_through.hpp"
#include "decoded.hpp"

#include <algorithm>

namespace alcove::script {
namespace {

class Decoder {
public:
    Decoder(const Proto& function, Op& op)
        : function_(function), op_(op), at_(&op - opsOf(function)), i_(function.code[at_]) {}

    void run() {
        const OpCode operation = bytecode::op(i_);
        const auto* position = reinterpret_cast<const std::byte*>(&i_ + 1);
        op_ = {.a = offsetOf(bytecode::a(i_)),
               .b = offsetOf(b()),
               .toPosition = static_cast<std::int32_t>(position - reinterpret_cast<const std::byte*>(&op_)),
               .c = offsetOf(c())};
        const bool isQuick = readOperands(operation);
        op_.handler = handlerOf(isQuick ? operation : OP_EXTRAARG, bytecode::k(i_) ? Form::K : Form::Plain);
    }

private:
    static std::uint16_t offsetOf(int index) { return static_cast<std::uint16_t>(index * int{sizeof(TValue)}); }

    [[nodiscard]] int b() const { return bytecode::b(i_); }
    [[nodiscard]] int c() const { return bytecode::c(i_); }
    [[nodiscard]] int extraOperand() const { return GETARG_Ax((&i_)[1]); }

    void setConstant(int index) { op_.constant = function_.k[index]; }
    void setInteger(int value) { op_.constant = raw::integer(value); }
    void setName(int index) { op_.name = {.text = tsvalue(&function_.k[index])}; }
    void setJump(int distance) { op_.jump = {&op_ + distance, distance - cost::jump}; }
    void setReturn(int count) { op_.counts = {.first = count, .refund = function_.sizecode - (at_ + 1)}; }

    /// Reads whatever is not a register. False if the loop would always decline the instruction.
    bool readOperands(OpCode operation) {
        if (operation == OP_SETTABUP || operation == OP_SETTABLE || operation == OP_SETI || operation == OP_SETFIELD)
            op_.b = offsetOf(c());
        if (operation == OP_SETTABUP) op_.a = static_cast<std::uint16_t>(bytecode::a(i_));
        if (operation == OP_GETUPVAL || operation == OP_SETUPVAL || operation == OP_GETTABUP)
            op_.b = static_cast<std::uint16_t>(b());

        switch (operation) {
            case OP_LOADI: setInteger(GETARG_sBx(i_)); break;
            case OP_LOADF: op_.constant = {{.n = static_cast<lua_Number>(GETARG_sBx(i_))}, LUA_VNUMFLT}; break;
            case OP_LOADK: setConstant(GETARG_Bx(i_)); break;
            case OP_LOADKX: setConstant(extraOperand()); break;
            case OP_LOADNIL: op_.b = offsetOf(bytecode::a(i_) + b() + 1); break;

            case OP_GETTABUP:
            case OP_GETFIELD: setName(c()); break;
            case OP_SELF:
                if (!bytecode::k(i_)) break;
                setName(c());
                return ttisshrstring(&function_.k[c()]);
            case OP_SETTABUP:
            case OP_SETFIELD: setName(b()); break;
            case OP_GETI: setInteger(c()); break;
            case OP_SETI: setInteger(b()); break;
            case OP_SETTABLE: op_.c = offsetOf(b()); break;
            case OP_NEWTABLE: op_.counts = {c(), b() == 0 ? 0 : 1U << (b() - 1)}; return !bytecode::k(i_);

            case OP_ADDI:
            case OP_SHRI:
            case OP_SHLI: setInteger(bytecode::signedC(i_)); break;
            case OP_ADDK:
            case OP_SUBK:
            case OP_MULK:
            case OP_MODK:
            case OP_POWK:
            case OP_DIVK:
            case OP_IDIVK:
            case OP_BANDK:
            case OP_BORK:
            case OP_BXORK: setConstant(c()); break;

            case OP_EQK: setConstant(b()); break;
            case OP_EQI:
            case OP_LTI:
            case OP_LEI:
            case OP_GTI:
            case OP_GEI: setInteger(bytecode::signedB(i_)); break;
            case OP_JMP: setJump(GETARG_sJ(i_)); break;
            case OP_TFORPREP: setJump(GETARG_Bx(i_)); break;
            case OP_FORLOOP:
            case OP_TFORLOOP: setJump(-GETARG_Bx(i_)); break;
            case OP_TFORCALL: return c() <= 2;

            // The arguments of a call end at the register `b`, or at the top if that is 0.
            case OP_CALL:
            case OP_TAILCALL:
                op_.b = b() == 0 ? 0 : offsetOf(bytecode::a(i_) + b());
                setReturn(c() - 1);
                op_.counts.second = offsetOf(bytecode::a(i_) + std::max(c() - 1, 0));
                break;
            case OP_RETURN: setReturn(b() - 1); return c() == 0;
            case OP_RETURN0: setReturn(0); break;
            case OP_RETURN1: setReturn(1); break;
            default: break;
        }
        return true;
    }

    const Proto& function_;
    Op& op_;
    std::ptrdiff_t at_;
    const Instruction& i_;
};

}  // namespace

void decode(const Proto& function, Op& op) { Decoder(function, op).run(); }

}  // namespace alcove::script

extern const int luai_codesize;
const int luai_codesize = alcove::script::roomOfInstruction + sizeof(alcove::script::Op);

void luai_finishproto(Proto* function) {
    using namespace alcove::script;
    markTargets(*function);
    for (Op& op : std::span(opsOf(*function), static_cast<std::size_t>(function->sizecode))) decode(*function, op);
}
