#pragma once

// Hashing and comparing state, by the descriptions of state.hpp or by lists of fields. No result depends on an address,
// the size of a pointer or the order of a struct's members. Raw pointers and unordered containers do not compile.

#include <alcove/core/digest.hpp>
#include <alcove/core/stamped.hpp>
#include <alcove/core/state.hpp>

#include <bitset>
#include <memory>
#include <ranges>
#include <utility>

namespace alcove {

/// Specialised, with `static auto of(const T&)`, for a type that is hashed and compared by a stand-in. A loaded file,
/// for example, counts by its path.
template <class T>
struct HashedAs {};

template <class T>
[[gnu::always_inline]] inline std::uint64_t hashChanges(const T& value, const T& baseline);

namespace detail {

template <class T, template <class...> class Template>
inline constexpr bool isInstanceOf = false;
template <template <class...> class Template, class... Ts>
inline constexpr bool isInstanceOf<Template<Ts...>, Template> = true;

template <class T>
concept HasStandIn = requires(const T& value) { HashedAs<T>::of(value); };
template <class T>
concept Nullable = isInstanceOf<T, std::optional> || isInstanceOf<T, std::shared_ptr>;
template <class T>
concept Described = !HasStandIn<T> && StateAccess::isDescribed<T>();
template <class T>
concept HasFields = !HasStandIn<T> && !Described<T> && requires { T::fields(); };
template <class T>
concept Sequence = std::ranges::sized_range<T> && !std::same_as<T, std::string> && !requires { typename T::hasher; };
template <class T>
concept Tuple = isInstanceOf<T, std::tuple> || isInstanceOf<T, std::pair>;

/// Never 0, which stands for no change.
constexpr std::uint64_t mixChange(std::uint64_t place, std::uint64_t change) {
    std::uint64_t word = (change ^ (place + 1) * 0xd6e8feb86659fd93) * 0x9e3779b97f4a7c15;
    word = (word ^ word >> 32U) * 0xd6e8feb86659fd93;
    return (word ^ word >> 29U) | std::uint64_t{1} << 63U;
}

/// Adds up the changes in the places of one whole. A sum has no chain, so the processor can work on several at once.
struct Changes {
    std::uint64_t sum = 0;

    void add(std::uint64_t place, std::uint64_t change) {
        if (change != 0) sum += mixChange(place, change);
    }
};

constexpr std::uint64_t hashName(std::string_view name) {
    std::uint64_t hash = 0;
    for (const char letter : name) hash = mixChange(hash, static_cast<unsigned char>(letter));
    return hash;
}

/// A member's name, as a type, so that its hash is a constant.
template <class T, std::size_t Position>
struct MemberName {
    static constexpr std::string_view text = StateAccess::nameAt<T>(Position);
    static constexpr std::uint64_t hash = hashName(text);
};

/// Calls `visit(name, ofFirst, ofSecond)` for each member of the description.
template <class T, class Visit>
void eachMemberOfBoth(const T& first, const T& second, Visit visit) {
    StateAccess::visitAll(first, [&](const auto&... ofFirst) {
        StateAccess::visitAll(second, [&](const auto&... ofSecond) {
            [&]<std::size_t... I>(std::index_sequence<I...>) {
                (visit(MemberName<T, I>{}, ofFirst, ofSecond), ...);
            }(std::make_index_sequence<sizeof...(ofSecond)>{});
        });
    });
}

/// Calls `visit(position, item, itemOfBaseline)` for each item. Past the baseline's end its items are defaults.
template <class T, class Visit>
void eachItemOfBoth(const T& items, const T& baseline, Visit visit) {
    const auto& missing = defaultOf<std::ranges::range_value_t<T>>();
    auto other = baseline.begin();
    for (std::uint64_t position = 0; const auto& item : items)
        visit(position++, item, other == baseline.end() ? missing : *other++);
}

template <class T>
std::uint64_t bitsOf(T number) {
    if constexpr (std::is_floating_point_v<T>) {
        // Processors differ in which NaN they produce.
        const bool isNumber = number == number;  // NOLINT(misc-redundant-expression)
        return isNumber ? std::bit_cast<std::uint64_t>(double{number}) : ~std::uint64_t{0};
    } else {
        return static_cast<std::uint64_t>(number);
    }
}

/// A quick test that spares most of the walk, since most of a level is as it began. Walls that have not been edited,
/// for example, are shared with the level.
template <class T>
[[gnu::always_inline]] inline bool isPlainlySame(const T& value, const T& baseline) {
    if constexpr (Sequence<T>) {
        return value.empty() && baseline.empty();
    } else if constexpr (isInstanceOf<T, std::optional>) {
        return !value && !baseline;
    } else if constexpr (Tuple<T> || isInstanceOf<T, std::variant> || !std::equality_comparable<T>) {
        return false;
    } else {
        return value == baseline;
    }
}

inline std::uint64_t changesInside(const std::string& value, const std::string&) { return digestOf(value); }

template <Nullable T>
std::uint64_t changesInside(const T& value, const T& baseline) {
    if (!value) return 1;
    if (!baseline) return mixChange(0, hashChanges(*value, defaultOf<std::remove_cvref_t<decltype(*value)>>()));
    return hashChanges(*value, *baseline);
}

template <class... Ts>
std::uint64_t changesInside(const std::variant<Ts...>& value, const std::variant<Ts...>& baseline) {
    const auto changesOfHeld = [&]<class Held>(const Held& held) {
        const Held* before = std::get_if<Held>(&baseline);
        return before ? hashChanges(held, *before) : mixChange(value.index(), hashChanges(held, Held{}));
    };
    return std::visit(changesOfHeld, value);
}

template <std::size_t Size>
std::uint64_t changesInside(const std::bitset<Size>& value, const std::bitset<Size>& baseline) {
    Changes changes;
    for (std::size_t bit = 0; bit < Size; ++bit) changes.add(bit, value[bit] != baseline[bit] ? 1 : 0);
    return changes.sum;
}

template <glm::length_t Length, class Number>
std::uint64_t changesInside(const glm::vec<Length, Number>& value, const glm::vec<Length, Number>& baseline) {
    std::uint64_t changes = 0;
    for (glm::length_t axis = 0; axis < Length; ++axis)
        changes = std::rotl(changes, 27) * 0x9e3779b97f4a7c15 + hashChanges(value[axis], baseline[axis]);
    return changes;
}

template <Tuple T>
std::uint64_t changesInside(const T& value, const T& baseline) {
    Changes changes;
    [&]<std::size_t... I>(std::index_sequence<I...>) {
        (changes.add(I, hashChanges(std::get<I>(value), std::get<I>(baseline))), ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
    return changes.sum;
}

template <Sequence T>
std::uint64_t changesInside(const T& value, const T& baseline) {
    Changes changes;
    changes.add(0, value.size() ^ baseline.size());
    eachItemOfBoth(value, baseline, [&](std::uint64_t position, const auto& item, const auto& before) {
        if constexpr (isInstanceOf<T, StampedVector>) {
            if (value.sharesItemWith(baseline, position)) return;
        }
        changes.add(position + 1, hashChanges(item, before));
    });
    return changes.sum;
}

template <Described T>
std::uint64_t changesInside(const T& value, const T& baseline) {
    Changes changes;
    eachMemberOfBoth(value, baseline, [&](auto name, const auto& member, const auto& before) {
        changes.add(name.hash, hashChanges(member, before));
    });
    return changes.sum;
}

inline std::uint64_t changesInFields(const Fields& fields, const void* value, const void* baseline) {
    return Digest().addChanges(fields, value, baseline).value() ^ Digest().addChanges({}, value, value).value();
}

inline std::string differenceInFields(const Fields& fields, const void* first, const void* second) {
    for (const Field& each : fields) {
        if (changesInFields({each}, first, second) == 0) continue;
        const bool isRecord = each.type == FieldType::Record;
        return "." + each.name +
               (isRecord ? differenceInFields(*each.members, each.addressIn(first), each.addressIn(second)) : "");
    }
    return "";
}

template <HasFields T>
std::uint64_t changesInside(const T& value, const T& baseline) {
    return changesInFields(fieldsOf<T>(), &value, &baseline);
}

}  // namespace detail

/// A hash of the ways in which a value differs from a baseline, which is 0 if there are none. A member that is as in
/// the baseline adds nothing, so one that a later engine brings changes no hash until it is used.
template <class T>
[[gnu::always_inline]] inline std::uint64_t hashChanges(const T& value, const T& baseline) {
    if constexpr (detail::HasStandIn<T>) {
        return hashChanges(HashedAs<T>::of(value), HashedAs<T>::of(baseline));
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        return value == baseline ? 0 : detail::bitsOf(value) ^ detail::bitsOf(baseline);
    } else {
        return detail::isPlainlySame(value, baseline) ? 0 : detail::changesInside(value, baseline);
    }
}

template <class T>
std::uint64_t hashState(const T& value) {
    return hashChanges(value, defaultOf<T>());
}

/// The way to the first member in which two values differ, such as `.bodies[3].velocity`. It is empty if that is the
/// value as a whole, and nothing if they are the same.
template <class T>
std::optional<std::string> findDifference(const T& first, const T& second) {
    if (hashChanges(first, second) == 0) return std::nullopt;
    std::string path;
    const auto look = [&](const std::string& step, const auto& ofFirst, const auto& ofSecond) {
        if (!path.empty()) return;
        if (const std::optional<std::string> rest = findDifference(ofFirst, ofSecond)) path = step + *rest;
    };
    if constexpr (detail::Described<T>) {
        detail::eachMemberOfBoth(first, second, [&](auto name, const auto& ofFirst, const auto& ofSecond) {
            look(std::string(".").append(name.text), ofFirst, ofSecond);
        });
    } else if constexpr (detail::HasFields<T>) {
        return detail::differenceInFields(fieldsOf<T>(), &first, &second);
    } else if constexpr (detail::Nullable<T>) {
        if (first && second) return findDifference(*first, *second);
    } else if constexpr (detail::isInstanceOf<T, std::pair>) {
        // An entry of a map goes by its position, or also by its key if that is a name.
        if (hashChanges(first.first, second.first) != 0) return path;
        if constexpr (std::same_as<typename T::first_type, const std::string>) path = "(" + first.first + ")";
        return path + findDifference(first.second, second.second).value_or("");
    } else if constexpr (detail::Sequence<T>) {
        if (first.size() != second.size()) return ".size()";
        detail::eachItemOfBoth(first, second, [&](std::uint64_t position, const auto& ofFirst, const auto& ofSecond) {
            look("[" + std::to_string(position).append("]"), ofFirst, ofSecond);
        });
    }
    return path;
}

}  // namespace alcove
