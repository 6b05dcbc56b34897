#pragma once

// Saving and loading state, by the descriptions of state.hpp or by lists of fields.
//
// A value is written as the ways in which it differs from a baseline, and a member goes by its name. So a member that a
// later engine brings keeps its default, and one that it drops is skipped. Reading checks each value's type and range,
// and leaves it to the owner to check how values fit together, and to rebuild its caches.

#include <alcove/core/bytes.hpp>
#include <alcove/core/state_hash.hpp>

#include <span>

namespace alcove {

/// Specialised for a type that is saved by a stand-in, with `static auto of(const T&)` and `static T from(standIn)`.
template <class T>
struct SavedAs {};

template <class T>
struct SavedAs<StampedVector<T>> {
    static const std::vector<T>& of(const StampedVector<T>& stamped) { return stamped.items(); }
    static StampedVector<T> from(std::vector<T> items) { return StampedVector<T>(std::move(items)); }
};

/// A base of `SavedAs`, for a type whose owner saves it in another way.
template <class T>
struct SavedApart {
    static bool of(const T&) { return false; }
    static T from(bool) { return {}; }
};

/// Writes nothing, and returns false, if the two are the same to the bit.
template <class T>
bool writeChanges(ByteWriter& out, const T& value, const T& baseline);

/// `value` must hold the baseline. Throws `InputError`, which names the member at fault.
template <class T>
void readState(ByteReader& in, T& value);

bool writeChanges(ByteWriter& out, const Fields& fields, const void* owner, const void* baseline);
void readState(ByteReader& in, const Fields& fields, void* owner);

/// What begins each value. The numbers are part of the format.
enum class StateTag : std::uint8_t { Same, Integer, Float, Double, Text, List, Record };

template <class T>
void writeState(ByteWriter& out, const T& value, const T& baseline = defaultOf<T>()) {
    if (!writeChanges(out, value, baseline)) out.fixed(StateTag::Same);
}

template <class T>
T readState(ByteReader& in) {
    T value{};
    readState(in, value);
    return value;
}

namespace detail {

template <class T>
concept HasSavedStandIn = requires(const T& value) { SavedAs<T>::of(value); };
template <class T>
concept Bits = requires(T bits) { bits.flip(); };
template <class T>
concept GlmVector = requires { T::length(); };

/// Takes the tag if it is `Same`.
bool takeSame(ByteReader& in);
void takeTag(ByteReader& in, StateTag expected);
std::int64_t readInteger(ByteReader& in);
/// Never a NaN, which no game's state holds.
double readNumber(ByteReader& in);
std::size_t beginList(ByteReader& in, std::size_t itemBytes);
void checkFields(const Fields& fields, const void* owner);

/// A member of a described struct. With its type erased, the code for records is compiled once.
struct SavedMember {
    std::string_view name;
    std::size_t offset;
    std::size_t plainSize;  ///< 0 unless equal bytes mean equal values.
    bool (*write)(ByteWriter&, const void* value, const void* baseline);
    void (*read)(ByteReader&, void* value);
};

bool writeRecord(ByteWriter& out, std::span<const SavedMember> members, const void* owner, const void* baseline);
void readRecord(ByteReader& in, std::span<const SavedMember> members, void* owner);

template <class T>
SavedMember savedMember(std::string_view name, std::size_t offset) {
    return {name, offset, std::is_trivially_copyable_v<T> ? sizeof(T) : 0,
            [](ByteWriter& out, const void* value, const void* baseline) {
                return writeChanges(out, *static_cast<const T*>(value), *static_cast<const T*>(baseline));
            },
            [](ByteReader& in, void* value) { readState(in, *static_cast<T*>(value)); }};
}

template <class T>
std::span<const SavedMember> savedMembersOf() {
    static const std::vector<SavedMember> members = [] {
        std::vector<SavedMember> list;
        eachMemberOfBoth(defaultOf<T>(), defaultOf<T>(), [&]<class M>(auto name, const M& member, const M&) {
            list.push_back(savedMember<M>(name.text, offsetOf(defaultOf<T>(), member)));
        });
        return list;
    }();
    return members;
}

/// `eachItem` calls its argument with each item and its baseline. False if none differs, unless `isResized`.
bool writeList(ByteWriter& out, std::size_t size, bool isResized, auto eachItem) {
    const std::size_t start = out.size();
    out.fixed(StateTag::List);
    out.whole(size);
    bool differs = isResized;
    eachItem([&](const auto& item, const auto& baseline) {
        const bool isWritten = writeChanges(out, item, baseline);
        if (!isWritten) out.fixed(StateTag::Same);
        differs |= isWritten;
    });
    if (!differs) out.truncate(start);
    return differs;
}

template <class T>
bool writeNumber(ByteWriter& out, T value, T baseline) {
    if (std::memcmp(&value, &baseline, sizeof(T)) == 0) return false;  // NOLINT(bugprone-suspicious-memory-comparison)
    if constexpr (std::is_floating_point_v<T>) {
        out.fixed(sizeof(T) == sizeof(float) ? StateTag::Float : StateTag::Double);
        out.fixed(value);
    } else {
        out.fixed(StateTag::Integer);
        out.integer(static_cast<std::int64_t>(value));
    }
    return true;
}

/// An enum that scripts do not see has `lastOption` in place of `describe`. One with neither is an id.
template <class T>
T readEnum(ByteReader& in) {
    const std::int64_t value = readInteger(in);
    if constexpr (requires { lastOption(T{}); }) {
        requireThat(value >= 0 && value <= static_cast<std::int64_t>(lastOption(T{})),
                    "it is not one of the known options");
    } else if constexpr (requires { describe(T{}); }) {
        requireThat(!describe(T{}).nameOf(value).empty(), "it is not one of the known options");
    } else {
        static_assert(std::is_same_v<std::underlying_type_t<T>, std::uint32_t>, "Give the enum a `lastOption`.");
    }
    return static_cast<T>(value);
}

template <class T>
std::vector<std::size_t> placesOfBits(const T& bits) {
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < bits.size(); ++place) {
        if (bits[place]) places.push_back(place);
    }
    return places;
}

template <Nullable T>
void readNullable(ByteReader& in, T& value) {
    using Held = std::remove_cvref_t<decltype(*value)>;
    const std::size_t count = beginList(in, sizeof(Held));
    requireThat(count <= 1, "it has several values");
    if (count == 0) return value.reset();
    Held held = value ? *value : Held{};
    readState(in, held);
    if constexpr (isInstanceOf<T, std::optional>) {
        value = std::move(held);
    } else {
        value = std::make_shared<Held>(std::move(held));
    }
}

template <Sequence T>
void readSequence(ByteReader& in, T& items) {
    const ByteReader::Nesting nesting(in);
    std::size_t count = beginList(in, sizeof(typename T::value_type));
    if constexpr (requires { typename T::mapped_type; }) {
        using Entry = std::pair<typename T::key_type, typename T::mapped_type>;
        for (items.clear(); count > 0; --count) items.insert(items.end(), readState<Entry>(in));
    } else {
        if constexpr (requires { items.resize(count); }) items.resize(count);
        requireThat(count == items.size(), "it has the wrong length");
        for (auto& item : items) readState(in, item);
    }
}

}  // namespace detail

template <class T>
bool writeChanges(ByteWriter& out, const T& value, const T& baseline) {
    using namespace detail;
    if constexpr (HasSavedStandIn<T>) {
        return writeChanges(out, SavedAs<T>::of(value), SavedAs<T>::of(baseline));
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        return writeNumber(out, value, baseline);
    } else if constexpr (std::is_same_v<T, std::string>) {
        if (value == baseline) return false;
        out.fixed(StateTag::Text);
        out.text(value);
        return true;
    } else if constexpr (StateAccess::isDescribed<T>()) {
        return writeRecord(out, savedMembersOf<T>(), &value, &baseline);
    } else if constexpr (requires { T::fields(); }) {
        return writeChanges(out, fieldsOf<T>(), &value, &baseline);
    } else if constexpr (Nullable<T>) {
        if (value ? baseline && &*value == &*baseline : !baseline) return false;
        return writeList(out, value ? 1 : 0, !value || !baseline, [&](auto write) {
            if (value) write(*value, baseline ? *baseline : defaultOf<std::remove_cvref_t<decltype(*value)>>());
        });
    } else if constexpr (Bits<T>) {
        return value != baseline && (writeState(out, placesOfBits(value), placesOfBits(baseline)), true);
    } else if constexpr (GlmVector<T>) {
        return writeList(out, T::length(), false, [&](auto write) {
            for (glm::length_t axis = 0; axis < T::length(); ++axis) write(value[axis], baseline[axis]);
        });
    } else if constexpr (Tuple<T>) {
        return writeList(out, std::tuple_size_v<T>, false, [&](auto write) {
            [&]<std::size_t... I>(std::index_sequence<I...>) {
                (write(std::get<I>(value), std::get<I>(baseline)), ...);
            }(std::make_index_sequence<std::tuple_size_v<T>>{});
        });
    } else {
        // The entries of a map have no places in which a baseline's could wait for them.
        const T& items = requires { typename T::mapped_type; } ? defaultOf<T>() : baseline;
        const bool isResized = value.size() != baseline.size() || items.size() != baseline.size();
        return writeList(out, value.size(), isResized, [&](auto write) {
            eachItemOfBoth(value, items, [&](std::uint64_t, const auto& item, const auto& old) { write(item, old); });
        });
    }
}

template <class T>
void readState(ByteReader& in, T& value) {
    using namespace detail;
    if (takeSame(in)) return;
    if constexpr (HasSavedStandIn<T>) {
        auto standIn = SavedAs<T>::of(value);
        readState(in, standIn);
        value = SavedAs<T>::from(std::move(standIn));
    } else if constexpr (std::is_enum_v<T>) {
        value = readEnum<T>(in);
    } else if constexpr (std::is_integral_v<T>) {
        const std::int64_t read = readInteger(in);
        value = static_cast<T>(read);
        requireThat(static_cast<std::int64_t>(value) == read, "it is out of range");
    } else if constexpr (std::is_floating_point_v<T>) {
        value = static_cast<T>(readNumber(in));
    } else if constexpr (std::is_same_v<T, std::string>) {
        takeTag(in, StateTag::Text);
        value = in.text();
    } else if constexpr (StateAccess::isDescribed<T>()) {
        readRecord(in, savedMembersOf<T>(), &value);
        if constexpr (requires { T::fields(); }) checkFields(fieldsOf<T>(), &value);
    } else if constexpr (requires { T::fields(); }) {
        readState(in, fieldsOf<T>(), &value);
    } else if constexpr (Nullable<T>) {
        readNullable(in, value);
    } else if constexpr (Bits<T>) {
        std::vector<std::size_t> places = placesOfBits(value);
        readState(in, places);
        value.reset();
        for (const std::size_t place : places) {
            requireThat(place < value.size(), "it is out of range");
            value[place] = true;
        }
    } else if constexpr (GlmVector<T>) {
        requireThat(beginList(in, 0) == T::length(), "it has the wrong length");
        for (glm::length_t axis = 0; axis < T::length(); ++axis) readState(in, value[axis]);
    } else if constexpr (Tuple<T>) {
        requireThat(beginList(in, 0) == std::tuple_size_v<T>, "it has the wrong length");
        std::apply([&](auto&... parts) { (readState(in, parts), ...); }, value);
    } else {
        readSequence(in, value);
    }
}

}  // namespace alcove
