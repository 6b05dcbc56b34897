#pragma once

// JSON values, made briefly.

#include <alcove/core/math.hpp>
#include <alcove/scene/writing.hpp>

#include <cmath>
#include <ranges>

namespace alcove::doom {

/// From whatever `scene::toValue` takes, a vector of doubles, a value, or a range of any of these.
template <class T>
Value jsonOf(const T& content) {
    if constexpr (std::is_base_of_v<Value, T>) {
        return content;
    } else if constexpr (std::is_floating_point_v<T>) {
        // Eight decimals hold every multiple of 1/256.
        return scene::toValue(std::round(double{content} * 1e8) / 1e8);
    } else if constexpr (std::is_integral_v<T> || std::is_convertible_v<T, std::string_view>) {
        return scene::toValue(content);
    } else {
        Value list = scene::listValue();
        if constexpr (std::ranges::range<T>) {
            for (const auto& item : content) list.items.push_back(jsonOf(item));
        } else {
            for (int axis = 0; axis < T::length(); ++axis) list.items.push_back(jsonOf(content[axis]));
        }
        return list;
    }
}

struct Object : Value {
    Object() : Value(scene::objectValue()) {}

    template <class T>
    Object& set(std::string_view name, const T& content) {
        scene::setKey(*this, name, jsonOf(content));
        return *this;
    }

    /// Leaves out a value that the reader would supply.
    template <class T>
    Object& set(std::string_view name, const T& content, const std::decay_t<const T>& usual) {
        return content == usual ? *this : set(name, content);
    }

    /// Appends to the list of that name, which is made if need be.
    template <class T>
    Object& add(std::string_view name, const T& content) {
        Value* list = scene::findKey(*this, name);
        (list ? *list : scene::setKey(*this, name, scene::listValue())).items.push_back(jsonOf(content));
        return *this;
    }
};

/// The attachment of one of the scripts that are copied into the project.
inline Object script(std::string_view name, const Object& fields = {}, const std::string& folder = "Doom") {
    Object attachment;
    attachment.set("file", folder + "/" + std::string(name) + ".lua");
    return fields.items.empty() ? attachment : attachment.set("fields", fields);
}

}  // namespace alcove::doom
