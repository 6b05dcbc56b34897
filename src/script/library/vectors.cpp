#include "vectors.hpp"

#include <alcove/script/bind.hpp>

#include <fmt/format.h>

namespace alcove::script {
namespace {

constexpr std::array<std::string_view, 4> axisNames{"x", "y", "z", "w"};

template <int Size>
Vector<Size> construct(lua_State* lua) {
    const int given = lua_gettop(lua);
    if (given == 0) return Vector<Size>(0);
    if (given != Size) throw ScriptError(fmt::format("it takes {} numbers or none, but got {}", Size, given));
    return [&]<int... Axis>(std::integer_sequence<int, Axis...>) {
        return Vector<Size>{get<float>(lua, Axis + 1)...};
    }(std::make_integer_sequence<int, Size>{});
}

/// The right-hand side of `*` or `/`: a vector of the same size, or a number for every axis.
template <int Size>
Vector<Size> factor(lua_State* lua, int index) {
    if (const auto* vector = as<Vector<Size>>(lua, index)) return *vector;
    if (lua_type(lua, index) != LUA_TNUMBER) throwExpected(lua, index, Stack<Vector<Size>>::name() + " or number");
    return Vector<Size>(get<float>(lua, index));
}

template <int Size, int Axis>
void declareAxis(Binder& type) {
    using V = Vector<Size>;
    if constexpr (Axis < Size) {
        type.property(
            axisNames[Axis], "One component, as a 32-bit float.", [](const V& self) { return self[Axis]; },
            [](lua_State* lua, float value) { check<V>(lua, 1)[Axis] = value; });
        declareAxis<Size, Axis + 1>(type);
    }
}

template <int Size>
void declareVector(Api& api) {
    using V = Vector<Size>;
    const std::string name = Stack<V>::name();
    Binder type =
        Binder::forClass<V>(api,
                            "A vector. Assigning it to another variable does not copy it. Engine properties are copied "
                            "when they are read or written, so to change one, assign a whole vector to it.");
    declareAxis<Size, 0>(type);
    type.property("length", "Its length.", [](V self) { return glm::length(self); });
    type.property("lengthSquared", "The square of its length.", [](V self) { return lengthSquared(self); });
    type.property("normalized", "The vector scaled to length 1. A zero vector stays zero.",
                  [](V self) { return normalized(self); });

    type.function("__add(other)", "`a + b`, by component.", [](V a, V b) { return a + b; });
    type.function("__sub(other)", "`a - b`, by component.", [](V a, V b) { return a - b; });
    type.function("__mul(other: " + name + "|number)", "`a * b` by component, `a * 2` or `2 * a`.",
                  [](lua_State* lua) { return factor<Size>(lua, 1) * factor<Size>(lua, 2); });
    type.function("__div(other: " + name + "|number)", "`a / b` by component, or `a / 2`.",
                  [](lua_State* lua, V a) { return a / factor<Size>(lua, 2); });
    type.function("__unm()", "`-a`.", [](V self) { return -self; });
    type.function("__eq(other: any)", "`a == b`, exactly.", [](lua_State* lua) {
        const V* a = as<V>(lua, 1);
        const V* b = as<V>(lua, 2);
        return a && b && *a == *b;
    });
    type.function("__tostring()", "Its type and components.", [](V self) {
        for (int axis = 0; axis < Size; ++axis) self[axis] = static_cast<float>(luai_plainnan(double{self[axis]}));
        return fmt::format("{}({})", Userdata<V>::name, fmt::join(&self.x, &self.x + Size, ", "));
    });

    Binder(api, Scope::Kind::Globals, "Globals")
        .function(
            fmt::format("{}({}: number?)", name, fmt::join(axisNames.begin(), axisNames.begin() + Size, ": number?, ")),
            "Creates a vector. Pass all of its components, or none for a zero vector.",
            [](lua_State* lua) { return construct<Size>(lua); });
}

}  // namespace

void declareVectors(Api& api) {
    declareVector<2>(api);
    declareVector<3>(api);
    declareVector<4>(api);
    const auto fromAxes = [](float x, float y, float z) { return Vec3(x, y, z); };
    api.scope(Scope::Kind::Globals, "Globals").find("Vector3")->quickCall =
        &detail::quickCall<std::decay_t<decltype(fromAxes)>>;
}

}  // namespace alcove::script
