// The constants, scalar functions and random numbers of `mathT`.

#include "vectors.hpp"

#include <alcove/core/portable.hpp>
#include <alcove/core/text.hpp>
#include <alcove/script/bind.hpp>
#include <alcove/script/test_isolation.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace alcove::script {
namespace {

constexpr double epsilon = 1e-6;

double clamp01(double x) { return x < 0 ? 0 : x > 1 ? 1 : x; }
double repeat(double x, double length) { return length <= 0 ? 0 : x - std::floor(x / length) * length; }

template <class T>
T lerp(T a, T b, T t) {
    return t == 1 ? b : a + (b - a) * t;
}

double stepToward(double from, double to, double step) {
    return std::abs(to - from) <= step ? to : from + (to > from ? step : -step);
}

double deltaAngle(double from, double to) {
    const double turn = repeat(to - from, 360);
    return turn > 180 ? turn - 360 : turn;
}

/// An integer if it fits one.
Pushed pushWhole(lua_State* lua, double whole) {
    lua_Integer integer = 0;
    lua_numbertointeger(whole, &integer) ? push(lua, integer) : push(lua, whole);
    return {};
}

std::pair<double, double> smoothDamp(double current, double target, double velocity, double smoothTime, double dt) {
    if (dt <= 0) return {current, velocity};
    // A critically damped spring, with a polynomial in place of its exponential.
    const double stiffness = 2 / std::max(smoothTime, 0.0001);
    const double k = stiffness * dt;
    const double decay = 1 / (1 + k + 0.48 * k * k + 0.235 * k * k * k);
    const double momentum = (velocity + stiffness * (current - target)) * dt;
    const double value = target + (current - target + momentum) * decay;
    if ((target > current) == (value > target)) return {target, 0};
    return {value, (velocity - stiffness * momentum) * decay};
}

void declareConstants(Binder& math) {
    math.constant(
        "Pi",
        "Pi, which is half a turn in radians. Like `Tau`, `HalfPi`, `E` and `Sqrt2`, it is rounded to a 32-bit float.",
        [] { return std::numbers::pi_v<float>; });
    math.constant("Tau", "Two times pi, which is a whole turn in radians.",
                  [] { return 2 * std::numbers::pi_v<float>; });
    math.constant("HalfPi", "Half of pi, which is a quarter turn in radians.",
                  [] { return std::numbers::pi_v<float> / 2; });
    math.constant("E", "The base of natural logarithms.", [] { return std::numbers::e_v<float>; });
    math.constant("Sqrt2", "The square root of 2.", [] { return std::numbers::sqrt2_v<float>; });
    math.constant("Infinity", "Greater than any number.", [] { return infinity; });
    math.constant("NegativeInfinity", "Less than any number.", [] { return -infinity; });
    math.constant("Epsilon", "A millionth.", [] { return epsilon; });
    math.constant("MaxInteger", "Lua's greatest integer.", [] { return lua_Integer{LUA_MAXINTEGER}; });
    math.constant("MinInteger", "Lua's least integer.", [] { return lua_Integer{LUA_MININTEGER}; });
}

void borrowFromLua(Binder& math) {
    for (const std::string_view signature :
         {"Abs(x: number)", "Floor(x: number)", "Ceil(x: number)", "Min(x: number, ...: number)",
          "Max(x: number, ...: number)", "Fmod(x: number, divisor: number)", "Sqrt(x: number)", "Exp(x: number)",
          "Log(x: number, base: number?)", "Sin(radians: number)", "Cos(radians: number)", "Tan(radians: number)",
          "Asin(x: number)", "Acos(x: number)", "Atan(y: number, x: number?)"}) {
        Member& member = math.declare(Member::Kind::Function, std::string(signature) + ": number", "");
        member.help = "Lua's `math." + lowerCase(member.name) + "`.";
        member.get = [](lua_State* lua, const Member& self) {
            lua_getglobal(lua, "math");
            lua_getfield(lua, -1, lowerCase(self.name).c_str());
            lua_remove(lua, -2);
        };
    }
}

void declareArithmetic(Binder& math) {
    math.function("Atan2(y, x)", "The angle of (x, y), in radians.",
                  [](double y, double x) { return portable::atan2(y, x); });
    math.function("Sinh(x)", "The hyperbolic sine.", [](double x) { return portable::sinh(x); });
    math.function("Cosh(x)", "The hyperbolic cosine.", [](double x) { return portable::cosh(x); });
    math.function("Tanh(x)", "The hyperbolic tangent.", [](double x) { return portable::tanh(x); });
    math.function("Log10(x)", "The logarithm to base 10.", [](double x) { return portable::log10(x); });
    math.function("Log2(x)", "The logarithm to base 2.", [](double x) { return portable::log2(x); });
    math.function("Pow(base, exponent)", "`base` raised to the power of `exponent`.",
                  [](double base, double exponent) { return portable::pow(base, exponent); });
    math.function("Hypot(x, y)", "The length of (x, y).", [](double x, double y) { return portable::hypot(x, y); });
    math.function("DegToRad(degrees)", "Converts degrees to radians, with 32-bit precision.",
                  [](float degrees) { return static_cast<float>(degrees * (pi / 180)); });
    math.function("RadToDeg(radians)", "Converts radians to degrees, with 32-bit precision.",
                  [](float radians) { return static_cast<float>(radians * (180 / pi)); });
    math.function("Sign(x)", "The sign of `x`: -1, 0 or 1.", [](double x) { return x > 0 ? 1 : x < 0 ? -1 : 0; });
    math.function("Round(x, digits): number",
                  "Rounds to the nearest integer, with halves going away from zero. With `digits`, it returns a float "
                  "with that many decimal places.",
                  [](lua_State* lua, double x, std::optional<double> digits) {
                      if (!digits)
                          return lua_isinteger(lua, 1) != 0 ? (lua_pushvalue(lua, 1), Pushed{})
                                                            : pushWhole(lua, std::round(x));
                      const double scale = portable::pow(10.0, *digits);
                      push(lua, std::round(x * scale) / scale);
                      return Pushed{};
                  });
    math.function("Trunc(x): integer", "Rounds toward zero.",
                  [](lua_State* lua, double x) { return pushWhole(lua, std::trunc(x)); });
    math.function("Frac(x)", "The fractional part of `x`, with the same sign as `x`.",
                  [](double x) { return x - std::trunc(x); });
    math.function("Mod(x, divisor)", "The remainder, with the divisor's sign.", [](double x, double divisor) {
        const double rest = std::fmod(x, divisor);
        return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
    });
    math.function("Snap(x, step)", "Rounds `x` to the nearest multiple of `step`.",
                  [](double x, double step) { return step == 0 ? x : std::round(x / step) * step; });
    math.function("Approximately(a, b, tolerance)",
                  "Whether `a` and `b` differ by at most `tolerance`, which is `Epsilon` by default.",
                  [](double a, double b, std::optional<double> tolerance) {
                      return std::abs(a - b) <= tolerance.value_or(epsilon);
                  });
    math.function("IsNaN(x)", "Whether `x` is NaN (not a number).", [](double x) { return std::isnan(x); });
    math.function("IsInfinite(x)", "Whether `x` is positive or negative infinity.",
                  [](double x) { return std::isinf(x); });
    math.function("IsFinite(x)", "Whether `x` is neither NaN nor infinite.", [](double x) { return std::isfinite(x); });
}

void declareRanges(Binder& math) {
    math.function("Clamp(x, min, max)", "Limits `x` to the range from `min` to `max`, with 32-bit precision.",
                  [](float x, float min, float max) { return x < min   ? min
                                                             : x > max ? max
                                                                       : x; });
    math.function("Clamp01(x)", "Limits `x` to the range from 0 to 1.", [](double x) { return clamp01(x); });
    math.function(
        "Lerp(a, b, t)",
        "Interpolates linearly from `a` (at `t` = 0) to `b` (at `t` = 1), with 32-bit precision. `t` is not clamped.",
        [](float a, float b, float t) { return lerp(a, b, t); });
    math.function("LerpClamped(a, b, t)", "Like `Lerp`, but `t` is clamped between 0 and 1.",
                  [](double a, double b, double t) { return lerp(a, b, clamp01(t)); });
    math.function("InverseLerp(a, b, x)", "The `t` at which `Lerp` gives `x`; 0 if `a` equals `b`.",
                  [](float a, float b, float x) { return a == b ? 0 : (x - a) / (b - a); });
    math.function("Remap(x, inMin, inMax, outMin, outMax)",
                  "Maps `x` linearly from one range to another. The result is not clamped.",
                  [](double x, double inMin, double inMax, double outMin, double outMax) {
                      return inMin == inMax ? outMin : lerp(outMin, outMax, (x - inMin) / (inMax - inMin));
                  });
    math.function("SmoothStep(a, b, t)",
                  "Interpolates from `a` to `b`, easing in and out. `t` is clamped between 0 and 1.",
                  [](double a, double b, double t) {
                      const double s = clamp01(t);
                      return lerp(a, b, s * s * (3 - 2 * s));
                  });
    math.function("MoveTowards(current, target, maxDelta)",
                  "Moves `current` toward `target` by at most `maxDelta`, without overshooting.",
                  [](double current, double target, double maxDelta) { return stepToward(current, target, maxDelta); });
    math.function(
        "SmoothDamp(current, target, velocity, smoothTime, dt)",
        "Moves `current` toward `target` like a damped spring. Returns the new value, and the velocity to pass to the "
        "next call. `dt` is the frame's `deltaTime` by default.",
        [](Vm& vm, double current, double target, double velocity, double smoothTime, std::optional<double> dt) {
            return smoothDamp(current, target, velocity, smoothTime, dt.value_or(vm.deltaTime));
        });
    math.function("Repeat(x, length)", "Wraps `x` so that it is at least 0 and less than `length`.",
                  [](double x, double length) { return repeat(x, length); });
    math.function("PingPong(x, length)", "A value that goes back and forth between 0 and `length` as `x` grows.",
                  [](double x, double length) { return length - std::abs(repeat(x, 2 * length) - length); });
    math.function("Wrap(x, min, max)", "Wraps `x` so that it is at least `min` and less than `max`.",
                  [](double x, double min, double max) { return min + repeat(x - min, max - min); });
    math.function("DeltaAngle(from, to)",
                  "The shortest turn from one angle to another, in degrees. It is above -180 and at most 180.",
                  [](double from, double to) { return deltaAngle(from, to); });
    math.function("NormalizeAngle(degrees)", "The equivalent angle that is above -180 and at most 180 degrees.",
                  [](double degrees) { return deltaAngle(0, degrees); });
    math.function("LerpAngle(a, b, t)", "Interpolates between two angles in degrees, the shorter way round.",
                  [](double a, double b, double t) { return a + deltaAngle(a, b) * clamp01(t); });
    math.function(
        "MoveTowardsAngle(current, target, maxDelta)",
        "Turns an angle toward `target` by at most `maxDelta` degrees, the shorter way round and without overshooting.",
        [](double current, double target, double maxDelta) {
            const double turn = deltaAngle(current, target);
            return std::abs(turn) < maxDelta ? target : stepToward(current, current + turn, maxDelta);
        });
}

DVec2 onCircle(Random& random) {
    const double degrees = 360 * random.unit();
    return {cosDegrees(degrees), sinDegrees(degrees)};
}

DVec3 onSphere(Random& random) {
    const double y = 2 * random.unit() - 1;
    return raised(onCircle(random) * std::sqrt(1 - y * y), y);
}

void declareRandom(Binder& math) {
    math.function(
        "Random(a, b)", "A random integer from `a` to `b`, both included. With one argument, it is from 0 to `a` - 1.",
        [](Vm& vm, lua_Integer a, std::optional<lua_Integer> b) {
            if (b ? a >= *b : a <= 0) return b ? a : 0;
            const auto first = static_cast<lua_Unsigned>(b ? a : 0);
            const lua_Unsigned span = b ? static_cast<lua_Unsigned>(*b) - first : static_cast<lua_Unsigned>(a - 1);
            const lua_Unsigned draw = vm.random.next();
            return static_cast<lua_Integer>(first + (draw <= span ? draw : draw % (span + 1)));
        });
    math.function("RandomF(a, b)",
                  "A random float from `a` to `b`. With one argument it is from 0 to `a`, and with none from 0 to 1.",
                  [](Vm& vm, std::optional<float> a, std::optional<float> b) {
                      const float min = b ? a.value_or(0) : 0;
                      const float max = b ? *b : a.value_or(1);
                      return min >= max ? min : static_cast<float>(lerp<double>(min, max, vm.random.unit()));
                  });
    math.function("RandomBool()", "True or false at random, with equal chances.",
                  [](Vm& vm) { return vm.random.next() % 2 == 1; });
    math.function("RandomOnUnitCircle()", "A random 2D vector of length 1.",
                  [](Vm& vm) { return Vec2(onCircle(vm.random)); });
    math.function("RandomInsideUnitCircle()", "A random point inside a circle of radius 1.", [](Vm& vm) {
        const double radius = std::sqrt(vm.random.unit());
        return Vec2(onCircle(vm.random) * radius);
    });
    math.function("RandomOnUnitSphere()", "A random 3D vector of length 1.",
                  [](Vm& vm) { return Vec3(onSphere(vm.random)); });
    math.function("RandomInsideUnitSphere()", "A random point inside a sphere of radius 1.", [](Vm& vm) {
        // The greatest of three even draws is spread as the cube root of one.
        const double radius = std::max({vm.random.unit(), vm.random.unit(), vm.random.unit()});
        return Vec3(onSphere(vm.random) * radius);
    });
    math.function("RandomFast()",
                  "A random float from 0 to 1, for visual effects. It has its own sequence, so it ignores `RandomSeed` "
                  "and does not affect the other random functions.",
                  [](Vm& vm) { return static_cast<float>(vm.effectsRandom.unit()); });
    math.function("RandomSeed(seed)", "Seeds the sequence of random numbers that all scripts share.",
                  [](Vm& vm, lua_Integer seed) {
                      vm.random = Random(static_cast<std::uint32_t>(seed));
                      vm.testIsolation().noteSeeded(TestIsolation::Generator::MathT);
                  });
}

}  // namespace

void declareMath(Api& api) {
    declareVectors(api);
    Binder math(api, Scope::Kind::Table, "mathT", "Maths for games. Lua's own `math` is there too.");
    declareConstants(math);
    borrowFromLua(math);
    declareArithmetic(math);
    declareRanges(math);
    declareRandom(math);
    declareVectorMath(api);
}

}  // namespace alcove::script
