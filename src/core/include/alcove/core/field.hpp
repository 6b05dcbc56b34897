#pragma once

// A struct is described once, by a list of fields. Its file form, Lua properties, hash and manual follow from that.
// A field's type is that of its member: a plain value, a reference, a list of any field type (`std::vector` or
// `std::array`), or a record, which is a struct with fields of its own. A record cannot contain itself.

#include <alcove/core/assert.hpp>
#include <alcove/core/math.hpp>
#include <alcove/core/reference.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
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

enum class FieldType : std::uint8_t {
    // The plain types.
    Bool,
    Integer,
    Enum,
    Number,
    Double,
    Vector2,
    Vector3,
    Vector4,
    Text,

    Reference,
    List,
    Record,
};
enum class AssetKind : std::uint8_t { None, Picture, Model, Sound, Font, Flipbook, Shader };
/// What a text names in the project, other than an asset.
enum class ProjectItem : std::uint8_t { None, Tag, Level };

std::string_view nameOf(AssetKind kind);

/// A plain function that calls a member function on the object behind a `void*`.
template <auto Method>
auto memberCallback() {
    return []<class Owner>(void (Owner::*)()) {
        return +[](void* owner) { (static_cast<Owner*>(owner)->*Method)(); };
    }(Method);
}

/// The operations on one C++ list or record type, with the type erased.
struct CompoundType {
    std::shared_ptr<void> (*clone)(const void* value);
    void (*assign)(void* to, const void* from);

    // For lists only.
    std::optional<std::size_t> fixedSize;  ///< Of an array.
    std::size_t (*size)(const void* list) = nullptr;
    /// An array keeps its size, and the items from `size` on become defaults.
    void (*resize)(void* list, std::size_t size) = nullptr;
    void* (*item)(void* list, std::size_t index) = nullptr;
};

struct Field;
using Fields = std::vector<Field>;

struct Field {
    std::string name;  ///< In Lua.
    std::string key;   ///< In files.
    std::string_view help;
    FieldType type = FieldType::Bool;
    const EnumType* enumType = nullptr;
    AssetKind asset = AssetKind::None;
    ProjectItem projectItem = ProjectItem::None;
    ReferenceKind referenceKind = ReferenceKind::Entity;
    bool stored = true;
    bool readable = true;
    bool writable = true;
    bool mayBeInfinite = false;
    std::int32_t lowest = INT32_MIN;  ///< Of an integer.
    std::int32_t highest = INT32_MAX;
    double least = -infinity;  ///< See `within`.
    double most = infinity;
    std::size_t offset = 0;
    std::size_t parentOffset = 0;  ///< Of the struct that declared it, which may be nested in the owner.
    void (*afterWrite)(void* parent) = nullptr;

    // For lists and records.
    const CompoundType* compound = nullptr;
    const void* defaultValue = nullptr;
    const Fields* members = nullptr;  ///< Of a record. Their owner is the record.
    bool hasShorthand = false;
    std::shared_ptr<const Field> item;           ///< Of a list. Its owner is the item.
    std::string_view itemNoun;                   ///< Messages call the third item of a list of records "NOUN 3".
    std::optional<std::size_t> prototypeOffset;  ///< From the parent. See `startingFrom`.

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
    Field numberedAs(std::string_view noun) &&;

    // On a list, these apply to its items.
    Field names(AssetKind kind) &&;
    Field names(ProjectItem what) &&;
    Field unbounded() &&;
    /// Files may hold no other integer, and a script's write of one is ignored.
    Field among(std::int32_t first, std::int32_t last) &&;
    /// A number, or a part of a vector, outside this range is an error in files and in scripts.
    Field within(double first, double last = infinity) &&;
    /// In a file, a text may stand for a record with only its first member, and a number for a vector of that number.
    Field withShorthand() &&;

    /// For a list of records. What an item leaves out in a file is taken from this member, which is read before it.
    template <class Owner, class T>
    Field startingFrom(T Owner::*prototype) &&;

    /// `Fix` is a member function that puts the struct right after this field has been written.
    template <auto Fix>
    Field then() && {
        afterWrite = memberCallback<Fix>();
        return std::move(*this);
    }

    [[nodiscard]] bool isPlain() const { return type <= FieldType::Text; }
    [[nodiscard]] bool hasRange() const { return least > -infinity; }
    /// Whether a plain value keeps to `within`.
    template <class T>
    [[nodiscard]] bool allows(const T& value) const {
        if constexpr (requires { T::length(); }) {
            for (int axis = 0; axis < T::length(); ++axis) {
                if (!allows(value[axis])) return false;
            }
        } else if constexpr (std::is_arithmetic_v<T>) {
            return value >= least && value <= most;
        }
        return true;
    }
    /// "from 0 to 1", or "of at least 0".
    [[nodiscard]] std::string rangeText() const;
    /// The same type as the only member of its owner, for a value that is held apart from any struct.
    [[nodiscard]] Field detached() const;

    [[nodiscard]] void* addressIn(void* owner) const { return static_cast<std::byte*>(owner) + offset; }
    [[nodiscard]] const void* addressIn(const void* owner) const { return addressIn(const_cast<void*>(owner)); }
    template <class T>
    [[nodiscard]] T& in(void* owner) const {
        return *static_cast<T*>(addressIn(owner));
    }
    template <class T>
    [[nodiscard]] const T& in(const void* owner) const {
        return in<T>(const_cast<void*>(owner));
    }
    void wasWritten(void* owner) const {
        if (afterWrite) afterWrite(static_cast<std::byte*>(owner) + parentOffset);
    }

    /// The id that a reference holds.
    template <class Void>
    [[nodiscard]] auto& idIn(Void* owner) const {
        ALCOVE_ASSERT(type == FieldType::Reference);
        return in<std::uint32_t>(owner);
    }

    // For lists.
    [[nodiscard]] std::size_t sizeIn(const void* owner) const;
    [[nodiscard]] void* itemIn(void* owner, std::size_t index) const;
    [[nodiscard]] const void* itemIn(const void* owner, std::size_t index) const;
    void resizeIn(void* owner, std::size_t size) const;

    /// Calls `visitor` with a reference to a plain member. An enum comes as `std::int32_t`.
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
            default: ALCOVE_ASSERT(type == FieldType::Text); return visitor(in<std::string>(owner));
        }
    }
};

/// Null if there is none of that name.
const Field* findField(const Fields& fields, std::string_view name);

/// Whether two owners have the same value in this field.
bool isEqual(const Field& field, const void* owner, const void* other);

/// Visits the field and, at any depth, the descriptions of its items and members.
void eachNestedField(const Field& field, const std::function<void(const Field&)>& visit);

/// Visits each plain value and reference that the field holds, at any depth, with the owner to find it in.
void eachLeaf(const Field& field, void* owner, const std::function<void(const Field&, void*)>& visit);
void eachLeaf(const Field& field, const void* owner, const std::function<void(const Field&, const void*)>& visit);

/// One value of a field's type. A plain one starts as zero or the first option, and any other as the field's default.
/// Copies of a list or record share it.
class FieldValue {
public:
    explicit FieldValue(const Field& type);
    [[nodiscard]] void* data();

private:
    std::variant<bool, std::int32_t, float, double, Vec2, Vec3, Vec4, std::string, std::uint32_t, std::shared_ptr<void>>
        value_;
};

template <class Owner>
const Owner& defaultOf() {
    static const Owner value{};
    return value;
}

/// A struct's list of fields, built once.
template <class Owner>
const Fields& fieldsOf() {
    static const Fields fields = Owner::fields();
    return fields;
}

template <class T>
constexpr FieldType fieldTypeOf() {
    if constexpr (std::is_same_v<T, bool>) {
        return FieldType::Bool;
    } else if constexpr (std::is_same_v<T, std::int32_t>) {
        return FieldType::Integer;
    } else if constexpr (std::is_enum_v<T>) {
        return FieldType::Enum;
    } else if constexpr (std::is_same_v<T, float>) {
        return FieldType::Number;
    } else if constexpr (std::is_same_v<T, double>) {
        return FieldType::Double;
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return FieldType::Vector2;
    } else if constexpr (std::is_same_v<T, Vec3>) {
        return FieldType::Vector3;
    } else if constexpr (std::is_same_v<T, Vec4>) {
        return FieldType::Vector4;
    } else if constexpr (std::is_same_v<T, std::string>) {
        return FieldType::Text;
    } else if constexpr (requires { T::referenceKind; }) {
        return FieldType::Reference;
    } else if constexpr (requires { T::fields(); }) {
        return FieldType::Record;
    } else {
        static_assert(
            requires(T list) { list.data(); }, "a field cannot have this type; core/field.hpp lists them");
        return FieldType::List;
    }
}

template <class T>
inline constexpr CompoundType compoundType = [] {
    CompoundType type{
        .clone = [](const void* value) -> std::shared_ptr<void> {
            return std::make_shared<T>(*static_cast<const T*>(value));
        },
        .assign = [](void* to, const void* from) { *static_cast<T*>(to) = *static_cast<const T*>(from); }};
    if constexpr (fieldTypeOf<T>() == FieldType::List) {
        type.size = [](const void* list) { return static_cast<const T*>(list)->size(); };
        type.item = [](void* list, std::size_t index) -> void* { return static_cast<T*>(list)->data() + index; };
        if constexpr (requires { std::tuple_size<T>::value; }) {
            type.fixedSize = std::optional(std::tuple_size_v<T>);
            type.resize = [](void* list, std::size_t size) {
                T& array = *static_cast<T*>(list);
                std::fill(array.data() + size, array.data() + array.size(), typename T::value_type{});
            };
        } else {
            type.resize = [](void* list, std::size_t size) { static_cast<T*>(list)->resize(size); };
        }
    }
    return type;
}();

template <class Owner, class T>
std::size_t offsetOf(const Owner& owner, const T& member) {
    return static_cast<std::size_t>(reinterpret_cast<const std::byte*>(&member) -
                                    reinterpret_cast<const std::byte*>(&owner));
}

template <class Owner, class T>
std::size_t offsetOf(T Owner::*member) {
    return offsetOf(defaultOf<Owner>(), defaultOf<Owner>().*member);
}

template <class Owner, class T>
Field Field::startingFrom(T Owner::*prototype) && {
    ALCOVE_ASSERT(item && item->compound == &compoundType<T>);
    prototypeOffset = offsetOf(prototype);
    return std::move(*this);
}

/// Describes a T that stands alone, as if it were the only member of its owner.
template <class T>
Field bareField() {
    constexpr FieldType type = fieldTypeOf<T>();
    Field made{.type = type};
    if constexpr (type == FieldType::Enum) {
        static_assert(sizeof(T) == sizeof(std::int32_t));
        made.enumType = &describe(T{});
    }
    if constexpr (type == FieldType::Reference) made.referenceKind = T::referenceKind;
    if constexpr (type == FieldType::Record) made.members = &fieldsOf<T>();
    if constexpr (type == FieldType::List) made.item = std::make_shared<Field>(bareField<typename T::value_type>());
    if constexpr (type == FieldType::Record || type == FieldType::List) {
        made.compound = &compoundType<T>;
        made.defaultValue = &defaultOf<T>();
    }
    return made;
}

/// Makes a bare field that of a member, which lies `offset` bytes into `ownerDefaults`.
Field memberField(Field bare, std::string_view name, std::string_view help, const void* ownerDefaults,
                  std::size_t offset);

template <class Owner, class T>
Field field(std::string_view name, T Owner::*member, std::string_view help) {
    return memberField(bareField<T>(), name, help, &defaultOf<Owner>(), offsetOf(member));
}

/// One element of an array member.
template <class Owner, class Array>
Field field(std::string_view name, Array Owner::*member, std::size_t element, std::string_view help) {
    const Owner& owner = defaultOf<Owner>();
    return memberField(bareField<typename Array::value_type>(), name, help, &owner,
                       offsetOf(owner, (owner.*member)[element]));
}

/// A list of structs that is described as a list of one of their members.
template <class Owner, class Item, class T>
Field field(std::string_view name, std::vector<Item> Owner::*member, T Item::*part, std::string_view help) {
    Field list{.type = FieldType::List, .compound = &compoundType<std::vector<Item>>};
    list.item = std::make_shared<Field>(field("", part, ""));
    return memberField(std::move(list), name, help, &defaultOf<Owner>(), offsetOf(member));
}

/// The tags of an entity, a sector or a wall. Scripts have methods for them, and no property.
template <class Owner>
Field tagsField(std::vector<std::string> Owner::*member) {
    return field("tags", member,
                 "Tags by which scripts and rules can find it. Each must be listed in the project's `tags`.")
        .names(ProjectItem::Tag)
        .editorOnly();
}

void appendNested(Fields& fields, std::string_view prefix, std::size_t offset, Fields nested);

/// Adds the fields of a member struct. With the prefix "floor", its "height" becomes "floorHeight".
template <class Owner, class T>
void nest(Fields& fields, std::string_view prefix, T Owner::*member) {
    appendNested(fields, prefix, offsetOf(member), T::fields());
}

}  // namespace alcove
