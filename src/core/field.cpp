#include <alcove/core/field.hpp>
#include <alcove/core/text.hpp>

#include <algorithm>
#include <array>

namespace alcove {

EnumType EnumType::counted(std::string_view name, std::string_view help,
                           std::initializer_list<std::string_view> names) {
    EnumType type{name, help, {}};
    for (const std::string_view option : names) {
        type.options.push_back({std::string(option), static_cast<std::int32_t>(type.options.size())});
    }
    return type;
}

std::optional<std::int32_t> EnumType::valueOf(std::string_view option) const {
    const auto found = std::ranges::find(options, option, &Option::name);
    return found == options.end() ? std::nullopt : std::optional(found->value);
}

std::string_view EnumType::nameOf(std::int64_t value) const {
    const auto found = std::ranges::find(options, value, &Option::value);
    return found == options.end() ? std::string_view{} : found->name;
}

std::vector<std::string_view> EnumType::names() const {
    std::vector<std::string_view> result;
    for (const Option& option : options) result.emplace_back(option.name);
    return result;
}

Field Field::readOnly() && {
    stored = writable = false;
    return std::move(*this);
}

Field Field::transient() && {
    stored = false;
    return std::move(*this);
}

Field Field::internal() && {
    stored = readable = writable = false;
    return std::move(*this);
}

Field Field::fixed() && {
    writable = false;
    return std::move(*this);
}

Field Field::editorOnly() && {
    readable = writable = false;
    return std::move(*this);
}

Field Field::storedAs(std::string_view fileKey) && {
    key = fileKey;
    return std::move(*this);
}

Field Field::names(AssetKind kind) && {
    asset = kind;
    return std::move(*this);
}

Field Field::unbounded() && {
    mayBeInfinite = true;
    return std::move(*this);
}

Field Field::among(std::int32_t first, std::int32_t last) && {
    lowest = first;
    highest = last;
    return std::move(*this);
}

std::string_view nameOf(AssetKind kind) {
    constexpr std::array names{"file", "picture", "model", "sound", "font", "flipbook"};
    return names[static_cast<std::size_t>(kind)];
}

const Field* findField(const Fields& fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

PlainValue::PlainValue(const Field& type) {
    switch (type.type) {
        case FieldType::Bool: value_ = false; break;
        case FieldType::Integer: value_ = 0; break;
        case FieldType::Enum: value_ = type.enumType->options.front().value; break;
        case FieldType::Number: value_ = 0.0F; break;
        case FieldType::Double: value_ = 0.0; break;
        case FieldType::Vector2: value_ = Vec2(0); break;
        case FieldType::Vector3: value_ = Vec3(0); break;
        case FieldType::Vector4: value_ = Vec4(0); break;
        case FieldType::Text: value_ = std::string(); break;
    }
}

void* PlainValue::data() {
    return std::visit([](auto& held) -> void* { return &held; }, value_);
}

Field placeField(Field bare, std::string_view name, std::string_view help, std::size_t offset) {
    bare.name = bare.key = name;
    bare.help = help;
    bare.offset = offset;
    return bare;
}

void appendNested(Fields& fields, std::string_view prefix, std::size_t offset, Fields nested) {
    for (Field& each : nested) {
        if (!prefix.empty()) {
            each.name = std::string(prefix) + upperFirst(each.name);
            each.key = std::string(prefix) + upperFirst(each.key);
        }
        each.offset += offset;
        each.parentOffset += offset;
        fields.push_back(std::move(each));
    }
}

}  // namespace alcove
