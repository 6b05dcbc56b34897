// A record is a run of names and values, and ends with an empty name.

#include <alcove/core/diagnostics.hpp>
#include <alcove/core/state_bytes.hpp>

#include <fmt/core.h>

#include <cmath>

namespace alcove {
namespace {

using detail::beginList;
using detail::SavedMember;
using detail::takeSame;
using detail::takeTag;

void skipState(ByteReader& in) {
    const ByteReader::Nesting nesting(in);
    switch (in.fixed<StateTag>()) {
        case StateTag::Same: break;
        case StateTag::Integer: in.whole(); break;
        case StateTag::Float: in.fixed<float>(); break;
        case StateTag::Double: in.fixed<double>(); break;
        case StateTag::Text: in.text(); break;
        case StateTag::List:
            for (std::size_t count = in.count(); count > 0; --count) skipState(in);
            break;
        case StateTag::Record:
            while (!in.text().empty()) skipState(in);
            break;
        default: refuseInput("a value has an unknown type");
    }
}

/// `write` takes a member, and writes its changes.
template <class Member>
bool writeMembers(ByteWriter& out, std::span<const Member> members, auto isPlainlySame, auto write) {
    const std::size_t start = out.size();
    out.fixed(StateTag::Record);
    for (const Member& member : members) {
        if (isPlainlySame(member)) continue;
        const std::size_t before = out.size();
        out.text(member.name);
        if (!write(member)) out.truncate(before);
    }
    const bool differs = out.size() > start + 1;
    differs ? out.text("") : out.truncate(start);
    return differs;
}

template <class Member>
void readMembers(ByteReader& in, std::span<const Member> members, auto read) {
    const ByteReader::Nesting nesting(in);
    takeTag(in, StateTag::Record);
    // They come in the order of the engine that wrote them, which is nearly always this one's.
    auto next = members.begin();
    for (std::string_view name = in.text(); !name.empty(); name = in.text()) {
        auto found = std::ranges::find(next, members.end(), name, &Member::name);
        if (found == members.end()) found = std::ranges::find(members, name, &Member::name);
        if (found == members.end()) {
            skipState(in);
            continue;
        }
        try {
            read(*found);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", name, error.what()));
        }
        next = found + 1;
    }
}

/// `baseline` owns the field's. A list's items have none, and are then compared with zero or their defaults.
bool writeField(ByteWriter& out, const Field& field, const void* owner, const void* baseline) {
    if (field.type == FieldType::Reference)
        return writeChanges(out, field.idIn(owner), baseline ? field.idIn(baseline) : ~field.idIn(owner));
    if (field.type == FieldType::Record) {
        return writeChanges(out, *field.members, field.addressIn(owner),
                            baseline ? field.addressIn(baseline) : field.defaultValue);
    }
    if (field.isPlain()) {
        return field.visit(owner, [&]<class T>(const T& value) {
            return writeChanges(out, value, baseline ? field.in<T>(baseline) : T{});
        });
    }
    if (baseline && isEqual(field, owner, baseline)) return false;
    out.fixed(StateTag::List);
    out.whole(field.sizeIn(owner));
    for (std::size_t index = 0; index < field.sizeIn(owner); ++index) {
        if (!writeField(out, *field.item, field.itemIn(owner, index), nullptr)) out.fixed(StateTag::Same);
    }
    return true;
}

/// As scripts and files are held to it.
void checkLeaf(const Field& field, const void* owner) {
    if (!field.isPlain()) return;
    field.visit(owner, [&]<class T>(const T& value) {
        if constexpr (std::is_same_v<T, std::int32_t>) {
            requireThat(!field.enumType || !field.enumType->nameOf(value).empty(),
                        "it is not one of the known options");
            requireThat(value >= field.lowest && value <= field.highest, "it is out of range");
        } else if constexpr (std::is_floating_point_v<T> || detail::GlmVector<T>) {
            requireThat(field.mayBeInfinite || areFinite(value), "it is infinite");
        }
        requireThat(field.allows(value), "it is out of range");
    });
}

void readField(ByteReader& in, const Field& field, void* owner) {
    if (field.type == FieldType::Reference) return readState(in, field.idIn(owner));
    if (field.type == FieldType::Record) return readState(in, *field.members, field.addressIn(owner));
    if (field.isPlain()) {
        field.visit(owner, [&](auto& value) { readState(in, value); });
        return checkLeaf(field, owner);
    }
    if (takeSame(in)) return;
    const std::size_t count = beginList(in, sizeof(std::string));
    requireThat(count <= field.compound->fixedSize.value_or(count), "it is too long");
    field.resizeIn(owner, 0);
    field.resizeIn(owner, count);
    for (std::size_t index = 0; index < count; ++index) readField(in, *field.item, field.itemIn(owner, index));
}

}  // namespace

bool writeChanges(ByteWriter& out, const Fields& fields, const void* owner, const void* baseline) {
    const auto isPlainlySame = [&](const Field& field) {
        return field.isPlain() && field.visit(owner, [&]<class T>(const T& value) {
            if constexpr (std::is_same_v<T, std::string>) return value == field.in<T>(baseline);
            return std::memcmp(field.addressIn(owner), field.addressIn(baseline), sizeof(T)) == 0;
        });
    };
    return writeMembers<Field>(out, fields, isPlainlySame,
                               [&](const Field& field) { return writeField(out, field, owner, baseline); });
}

void readState(ByteReader& in, const Fields& fields, void* owner) {
    if (!takeSame(in)) readMembers<Field>(in, fields, [&](const Field& field) { readField(in, field, owner); });
}

namespace detail {

bool takeSame(ByteReader& in) {
    const bool isSame = in.rest().starts_with(static_cast<char>(StateTag::Same));
    if (isSame) in.bytes(1);
    return isSame;
}

void takeTag(ByteReader& in, StateTag expected) {
    requireThat(in.fixed<StateTag>() == expected, "it is of the wrong type");
}

std::int64_t readInteger(ByteReader& in) {
    takeTag(in, StateTag::Integer);
    return in.integer();
}

// Of any type, since a later engine may hold a member in a finer one.
double readNumber(ByteReader& in) {
    const auto tag = in.fixed<StateTag>();
    if (tag == StateTag::Integer) return static_cast<double>(in.integer());
    requireThat(tag == StateTag::Float || tag == StateTag::Double, "it is of the wrong type");
    const double value = tag == StateTag::Float ? in.fixed<float>() : in.fixed<double>();
    requireThat(!std::isnan(value), "it is not a number");
    return value;
}

std::size_t beginList(ByteReader& in, std::size_t itemBytes) {
    takeTag(in, StateTag::List);
    return in.count(itemBytes);
}

void checkFields(const Fields& fields, const void* owner) {
    for (const Field& field : fields) checkLeaf(field, owner);
}

bool writeRecord(ByteWriter& out, std::span<const SavedMember> members, const void* owner, const void* baseline) {
    const auto in = [](const void* whole, const SavedMember& member) {
        return static_cast<const std::byte*>(whole) + member.offset;
    };
    const auto isPlainlySame = [&](const SavedMember& member) {
        return member.plainSize > 0 && std::memcmp(in(owner, member), in(baseline, member), member.plainSize) == 0;
    };
    return writeMembers(out, members, isPlainlySame, [&](const SavedMember& member) {
        return member.write(out, in(owner, member), in(baseline, member));
    });
}

void readRecord(ByteReader& in, std::span<const SavedMember> members, void* owner) {
    readMembers(in, members,
                [&](const SavedMember& member) { member.read(in, static_cast<std::byte*>(owner) + member.offset); });
}

}  // namespace detail
}  // namespace alcove
