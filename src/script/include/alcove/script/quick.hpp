#pragma once

// How C++ values cross to and from the interpreter's registers, with no call frame and no allocation. `Quick<T>` has
// `fits` and `read`, or `write`, or all three. A binding whose types all have these gets a quick form by itself.
//
// What `fits` must be read just as `Stack<T>::get` would read it. Whatever does not is left to `Stack<T>`, which either
// takes it too or words the error.

#include <alcove/script/stack.hpp>

namespace alcove::script {

template <class T>
struct Quick {};

template <class T>
concept QuicklyRead = requires(const raw::Value& value) { Quick<T>::fits(value); };

template <class T>
concept QuicklyWritten = requires(raw::Value& place, const T& value) { Quick<T>::write(place, value); };

template <>
struct Quick<bool> {
    static bool fits(const raw::Value& value) { return value.type() == LUA_TBOOLEAN; }
    static bool read(const raw::Value& value) { return value.tag == raw::Tag::True; }
    static void write(raw::Value& place, bool value) { place.setBoolean(value); }
};

template <std::floating_point T>
struct Quick<T> {
    static bool fits(const raw::Value& value) { return value.isNumber(); }
    static T read(const raw::Value& value) { return static_cast<T>(raw::numberIn(value)); }
    static void write(raw::Value& place, T value) { place.setNumber(value); }
};

template <std::integral T>
struct Quick<T> {
    static bool fits(const raw::Value& value) {
        return value.tag == raw::Tag::Integer && std::in_range<T>(value.integer);
    }
    static T read(const raw::Value& value) { return static_cast<T>(value.integer); }
    static void write(raw::Value& place, T value) { place.setInteger(static_cast<lua_Integer>(value)); }
};

template <class T>
    requires std::is_enum_v<T> && requires { describe(T{}); }
struct Quick<T> {
    static bool fits(const raw::Value& value) {
        return value.tag == raw::Tag::Integer && !describe(T{}).nameOf(value.integer).empty();
    }
    static T read(const raw::Value& value) { return static_cast<T>(value.integer); }
    static void write(raw::Value& place, T value) { place.setInteger(static_cast<lua_Integer>(value)); }
};

template <QuicklyRead T>
struct Quick<std::optional<T>> {
    static bool fits(const raw::Value& value) { return value.isNil() || Quick<T>::fits(value); }
    static std::optional<T> read(const raw::Value& value) {
        return value.isNil() ? std::nullopt : std::optional<T>(Quick<T>::read(value));
    }
};

template <QuicklyRead T>
struct Quick<Finite<T>> {
    static bool fits(const raw::Value& value) { return Quick<T>::fits(value) && isFinite(Quick<T>::read(value)); }
    static Finite<T> read(const raw::Value& value) { return {Quick<T>::read(value)}; }
};

/// For a type that lives in userdata, and needs no more than a check of its tag.
template <class T>
struct QuickUserdata {
    static bool fits(const raw::Value& value) { return taggedValue<T>(raw::memoryOf(&value)) != nullptr; }
    static T& read(const raw::Value& value) { return valueIn<T>(value.as<raw::Userdata>().memory()); }
};

template <int Size>
struct Quick<Vector<Size>> : QuickUserdata<Vector<Size>> {};

template <>
struct Quick<Vec3> {
    using Boxed = QuickUserdata<Vec3>;

    static bool fits(const raw::Value& value) { return value.tag == raw::Tag::UnboxedVector || Boxed::fits(value); }
    static Vec3 read(const raw::Value& value) {
        return value.tag == raw::Tag::UnboxedVector ? Vec3(value.xy[0], value.xy[1], value.z) : Boxed::read(value);
    }
    static void write(raw::Value& place, Vec3 value) {
        place.xy = {value.x, value.y};
        place.z = value.z;
        place.tag = raw::Tag::UnboxedVector;
    }
};

}  // namespace alcove::script
