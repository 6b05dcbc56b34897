#pragma once

// JSON values, made briefly.

#include <alcove/core/math.hpp>
#include <alcove/core/value.hpp>

#include <cmath>
#include <ranges>

namespace alcove::doom {

/// From a bool, a number, a string, a vector, a value, or a range of any of these.
template <class T>
Value toValue(T content) {
    if constexpr (std::is_base_of_v<Value, T>) {
        return std::move(static_cast<Value&>(content));
    } else if constexpr (std::is_same_v<T, bool>) {
        return {.kind = Value::Kind::Bool, .boolean = content};
    } else if constexpr (std::is_arithmetic_v<T>) {
        // Eight decimals hold every multiple of 1/256.
        return {.kind = Value::Kind::Number, .number = std::round(static_cast<double>(content) * 1e8) / 1e8 + 0.0};
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        return {.kind = Value::Kind::Text, .text = std::string(content)};
    } else {
        Value list{.kind = Value::Kind::List};
        if constexpr (std::ranges::range<T>) {
            for (auto& item : content) list.items.push_back(toValue(std::move(item)));
        } else {
            for (int axis = 0; axis < T::length(); ++axis) list.items.push_back(toValue(content[axis]));
        }
        return list;
    }
}

struct Object : Value {
    Object() : Value{.kind = Kind::Object} {}

    template <class T>
    Object& set(std::string_view name, T content) {
        items.push_back(toValue(std::move(content)));
        items.back().key = name;
        return *this;
    }

    /// Leaves out a value that the reader would supply.
    template <class T>
    Object& set(std::string_view name, T content, const std::type_identity_t<T>& usual) {
        return content == usual ? *this : set(name, std::move(content));
    }

    /// Appends to the list of that name, which is made if need be.
    template <class T>
    Object& add(std::string_view name, T content) {
        if (!find(name)) set(name, Value{.kind = Kind::List});
        const_cast<Value*>(find(name))->items.push_back(toValue(std::move(content)));
        return *this;
    }
};

/// The attachment of one of the scripts that are copied into the project.
inline Object script(std::string_view name, const Object& fields = {}) {
    Object attachment;
    attachment.set("file", "Doom/" + std::string(name) + ".lua");
    return fields.items.empty() ? attachment : attachment.set("fields", fields);
}

}  // namespace alcove::doom
