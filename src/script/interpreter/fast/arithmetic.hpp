#pragma once

#include "indexing.hpp"

#include <functional>

namespace alcove::script::raw::fast {

/// To the right if the count is negative.
inline lua_Integer shiftLeft(lua_Integer x, lua_Integer count) {
    constexpr lua_Integer width = 64;
    if (count <= -width || count >= width) return 0;
    const auto bits = static_cast<lua_Unsigned>(x);
    return static_cast<lua_Integer>(count < 0 ? bits >> -count : bits << count);
}

inline lua_Integer shiftRight(lua_Integer x, lua_Integer count) {
    return shiftLeft(x, wrapping(std::minus{}, 0, count));
}

/// Each of these instructions is followed by one for its metamethod, which it skips if it has a result, and otherwise
/// sends to the slow path.
class Arithmetic : public Indexing {
public:
    using Indexing::Indexing;

protected:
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
};

}  // namespace alcove::script::raw::fast
