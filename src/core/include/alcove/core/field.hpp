#pragma once

// A struct is described once, by a list of fields. Its file form, Lua properties, hash and manual follow from that.

#include <alcove/core/math.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace alcove {

/// An enum's names. For each enum E with a 32-bit base, `const EnumType& describe(E)` is declared beside it.
struct EnumType {
    struct Option {
        std::string name;
        std::int32_t value;
    };

    std::string_view name;
    std::string_view help;
    std::vector<Option> options;

    /// Options numbered from 0.
    static EnumType counted(std::string_view name, std::string_view help,
                            std::initializer_list<std::string_view> names);

    [[nodiscard]] std::optional<std::int32_t> valueOf(std::string_view option) const;
    /// Empty if no option has that value.
    [[nodiscard]] std::string_view nameOf(std::int64_t value) const;
    [[nodiscard]] std::vector<std::string_view> names() const;
};

enum class FieldType : std::uint8_t { Bool, Integer, Enum, Number, Double, Vector2, Vector3, Vector4, Text };
enum class AssetKind : std::uint8_t { None, Picture, Model, Sound, Font, Flipbook };

std::string_view nameOf(AssetKind kind);

/// A plain function that calls a member function on the object behind a `void*`.
template <auto Method>
auto calling() {
    return []<class Owner>(void (Owner::*)()) {
        return +[](void* owner) { (static_cast<Owner*>(owner)->*Method)(); };
    }(Method);
}

struct Field {
    std::string name;  ///< In Lua.
    std::string key;   ///< In files.
    std::string_view help;
    FieldType type = FieldType::Bool;
    const EnumType* enumType = nullptr;
    AssetKind asset = AssetKind::None;
    bool stored = true;
    bool readable = true;
    bool writable = true;
    bool mayBeInfinite = false;
    std::int32_t lowest = INT32_MIN;  ///< Of an integer.
    std::int32_t highest = INT32_MAX;
    std::size_t offset = 0;
    std::size_t parentOffset = 0;  ///< Of the struct that declared it, which may be nested in the owner.
    void (*afterWrite)(void* parent) = nullptr;

    /// State that scripts may read but not write, and that files leave out.
    Field readOnly() &&;
    /// State that scripts may write, and that files leave out.
    Field transient() &&;
    /// State that only the hash sees.
    Field internal() &&;
    /// A setting that scripts may read but not write.
    Field fixed() &&;
    /// A setting that scripts cannot reach.
    Field editorOnly() &&;
    Field storedAs(std::string_view fileKey) &&;
    Field names(AssetKind kind) &&;
    Field unbounded() &&;
    /// Files may hold no other integer, and a script's write of one is ignored.
    Field among(std::int32_t first, std::int32_t last) &&;

    /// `Fix` is a member function that puts the struct right after this field has been written.
    template <auto Fix>
    Field then() && {
        afterWrite = calling<Fix>();
        return std::move(*this);
    }

    template <class T>
    [[nodiscard]] T& in(void* owner) const {
        return *reinterpret_cast<T*>(static_cast<std::byte*>(owner) + offset);
    }
    template <class T>
    [[nodiscard]] const T& in(const void* owner) const {
        return in<T>(const_cast<void*>(owner));
    }
    void wasWritten(void* owner) const {
        if (afterWrite) afterWrite(static_cast<std::byte*>(owner) + parentOffset);
    }

    /// Calls `visit` with a reference to the member. An enum comes as `std::int32_t`.
    template <class Void, class Visit>
    decltype(auto) visit(Void* owner, Visit&& visitor) const {
        switch (type) {
            case FieldType::Bool: return visitor(in<bool>(owner));
            case FieldType::Integer:
            case FieldType::Enum: return visitor(in<std::int32_t>(owner));
            case FieldType::Number: return visitor(in<float>(owner));
            case FieldType::Double: return visitor(in<double>(owner));
            case FieldType::Vector2: return visitor(in<Vec2>(owner));
            case FieldType::Vector3: return visitor(in<Vec3>(owner));
            case FieldType::Vector4: return visitor(in<Vec4>(owner));
            case FieldType::Text: break;
        }
        return visitor(in<std::string>(owner));
    }
};

using Fields = std::vector<Field>;

/// Null if there is none of that name.
const Field* findField(const Fields& fields, std::string_view name);

/// One value of a bare field's type, which starts as that type's zero or first option.
class PlainValue {
public:
    explicit PlainValue(const Field& type);
    [[nodiscard]] void* data();

private:
    std::variant<bool, std::int32_t, float, double, Vec2, Vec3, Vec4, std::string> value_;
};

template <class T>
constexpr FieldType fieldTypeOf() {
    if constexpr (std::is_same_v<T, bool>) return FieldType::Bool;
    if constexpr (std::is_same_v<T, std::int32_t>) return FieldType::Integer;
    if constexpr (std::is_enum_v<T>) return FieldType::Enum;
    if constexpr (std::is_same_v<T, float>) return FieldType::Number;
    if constexpr (std::is_same_v<T, double>) return FieldType::Double;
    if constexpr (std::is_same_v<T, Vec2>) return FieldType::Vector2;
    if constexpr (std::is_same_v<T, Vec3>) return FieldType::Vector3;
    if constexpr (std::is_same_v<T, Vec4>) return FieldType::Vector4;
    if constexpr (std::is_same_v<T, std::string>) return FieldType::Text;
}

template <class Owner>
const Owner& defaultOf() {
    static const Owner value{};
    return value;
}

template <class Owner, class T>
std::size_t offsetOf(const Owner& owner, const T& member) {
    return static_cast<std::size_t>(reinterpret_cast<const std::byte*>(&member) -
                                    reinterpret_cast<const std::byte*>(&owner));
}

/// Describes a T that stands alone, as if it were the only member of its owner.
template <class T>
Field bareField() {
    Field made{.type = fieldTypeOf<T>()};
    if constexpr (std::is_enum_v<T>) {
        static_assert(sizeof(T) == sizeof(std::int32_t));
        made.enumType = &describe(T{});
    }
    return made;
}

Field placeField(Field bare, std::string_view name, std::string_view help, std::size_t offset);

template <class Owner, class T>
Field field(std::string_view name, T Owner::*member, std::string_view help) {
    return placeField(bareField<T>(), name, help, offsetOf(defaultOf<Owner>(), defaultOf<Owner>().*member));
}

/// One element of an array member.
template <class Owner, class Array>
Field field(std::string_view name, Array Owner::*member, std::size_t element, std::string_view help) {
    const Owner& owner = defaultOf<Owner>();
    return placeField(bareField<typename Array::value_type>(), name, help, offsetOf(owner, (owner.*member)[element]));
}

void appendNested(Fields& fields, std::string_view prefix, std::size_t offset, Fields nested);

/// Adds the fields of a member struct. With the prefix "floor", its "height" becomes "floorHeight".
template <class Owner, class T>
void nest(Fields& fields, std::string_view prefix, T Owner::*member) {
    appendNested(fields, prefix, offsetOf(defaultOf<Owner>(), defaultOf<Owner>().*member), T::fields());
}

/// A struct's list of fields, built once.
template <class Owner>
const Fields& fieldsOf() {
    static const Fields fields = Owner::fields();
    return fields;
}

}  // namespace alcove
