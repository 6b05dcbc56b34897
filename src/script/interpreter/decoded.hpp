#pragma once

// The form of a function that the interpreter's loop runs. Each of Lua's instructions is decoded once, into an `Op`.
// The ops lie after the instructions, in the same block. Error messages, the slow path and saved games know only the
// instructions, so the loop says where it is in those whenever it is left.

#include "bytecode.hpp"

#include <alcove/script/bound_api.hpp>

namespace alcove::script {

/// Which of an operation's handlers an op has.
enum class Form : std::uint8_t {
    Plain,
    K,  ///< The instruction has the bit k.
    // An op that reads or writes a name takes one of these when it meets such an object, and keeps it while it does.
    Inherited,  ///< A table that has the name through `__index`.
    Axis,       ///< `x`, `y` or `z` of a Vector3.
    Class,      ///< A member of one of the engine's classes.
};

/// The node in which a table last had a name. Tables that were filled alike, as the objects of one class and the
/// globals of one script's instances are, have it in the same node.
struct NodeGuess {
    std::uint16_t offset;    ///< Bytes.
    std::uint8_t leastSize;  ///< The `lsizenode` of the smallest table that has such a node.
};

/// Registers are given as offsets in bytes from the first, and upvalues as indexes.
struct Op {
    struct Name {
        TString* text;
        NodeGuess node;
        NodeGuess parent;  ///< Of `__index`, in a metatable.
    };
    struct Known {
        const Table* metatable;
        const PropertyTable::Slot* slot;
    };
    struct Jump {
        Op* beforeTarget;
        Work refund;  ///< Negative for a jump back.
    };
    /// Of a call, a return or a new table.
    struct Counts {
        int first;        ///< The results that are wanted or given, or -1 for all; or the items of the table.
        unsigned second;  ///< The register at which the wanted results end; or the nodes of the table.
        Work refund;
    };

    const void* handler;
    std::uint16_t a;
    std::uint16_t b;          ///< For a store, this is the value: a register, or with k one of the constants.
    std::int32_t toPosition;  ///< Bytes from here to the instruction after its own.
    union {
        std::size_t c;  ///< A register, or an axis.
        TValue constant;
        Name name;
        Known known;
        Jump jump;
        Counts counts;
    };

    /// What `savedpc` is while this op runs.
    [[nodiscard]] const Instruction* position() const {
        return reinterpret_cast<const Instruction*>(reinterpret_cast<const std::byte*>(this) + toPosition);
    }
};

/// The instructions get more room than they need, so that the ops are aligned.
inline constexpr std::ptrdiff_t roomOfInstruction = alignof(Op);

inline Op* opsOf(const Proto& function) {
    return reinterpret_cast<Op*>(reinterpret_cast<std::byte*>(function.code) + function.sizecode * roomOfInstruction);
}

/// The op before a frame's `savedpc`.
inline Op* lastOpOf(const CallInfo& frame) {
    const Proto& function = *clLvalue(&frame.func->val)->p;
    return opsOf(function) + (frame.u.l.savedpc - function.code - 1);
}

// A Lua function that is making a call keeps that op too, since finding it takes a chain of loads at every return. It
// lies in a field that only the frames of C functions use.
static_assert(offsetof(CallInfo, u.c.ctx) >= offsetof(CallInfo, u) + sizeof(CallInfo::u.l));

inline void setCallingOp(CallInfo& frame, const Op* op) { frame.u.c.ctx = reinterpret_cast<lua_KContext>(op); }
inline Op* callingOpOf(const CallInfo& frame) { return std::bit_cast<Op*>(frame.u.c.ctx); }

/// The plain one, if the operation has no other for that form.
const void* handlerOf(OpCode operation, Form form);

/// Makes an op of the function as it was when that was compiled.
void decode(const Proto& function, Op& op);

}  // namespace alcove::script
