#pragma once

// Building JSON values, and laying them out as text.

#include <alcove/core/field.hpp>
#include <alcove/core/value.hpp>

namespace alcove::scene {

/// Writes any value as JSON, in a layout that suits version control: a key of the root or an entry of a list starts its
/// own line, and lines end by column 120. Keys keep their order, and parsing the text and formatting it again gives the
/// same bytes.
///
/// When a user's file is rewritten, pass the text that it had as `earlierText`. Its comments are then kept, each with
/// the entry or key that it was written at. docs/reference/files.md says what becomes of those whose entry is gone.
std::string formatDocument(const Value& document, std::string_view earlierText = {});

Value toValue(bool flag);
Value toValue(double number);
/// In the fewest digits that read back as the same float.
Value toValue(float number);
Value toValue(std::string_view text);
inline Value toValue(const char* text) { return toValue(std::string_view(text)); }
template <std::integral T>
Value toValue(T number) {
    return toValue(static_cast<double>(number));
}

Value listValue(std::vector<Value> items = {});
Value objectValue(std::initializer_list<std::pair<std::string_view, Value>> members = {});

template <int Size>
Value toValue(glm::vec<Size, float> vector) {
    Value list = listValue();
    for (int axis = 0; axis < Size; ++axis) list.items.push_back(toValue(vector[axis]));
    return list;
}

template <class T>
Value toValue(const std::vector<T>& items) {
    Value list = listValue();
    for (const T& item : items) list.items.push_back(toValue(item));
    return list;
}

/// Replaces the key's value where it stands, or else adds it at the end.
Value& setKey(Value& object, std::string_view key, Value value);
void eraseKey(Value& object, std::string_view key);
/// Null if this is no object or has no such key.
Value* findKey(Value& object, std::string_view key);

/// Whether two values say the same, wherever they were written and in whatever order their keys come.
bool isSame(const Value& a, const Value& b);

/// A member as a file holds it. An enum is its name, and a reference to nothing is null.
Value valueOf(const Field& field, const void* owner);

/// Sets a key for each stored field that differs from its value in `defaults`, or for all if that is null.
void writeChanged(Value& object, const Fields& fields, const void* owner, const void* defaults);
template <class Owner>
void writeChanged(Value& object, const Owner& owner) {
    writeChanged(object, fieldsOf<Owner>(), &owner, &defaultOf<Owner>());
}

}  // namespace alcove::scene
