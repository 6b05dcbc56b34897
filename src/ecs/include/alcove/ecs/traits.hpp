#pragma once

namespace alcove::ecs {

/// Optional facts about a component type. Specialise this, or nest a `struct EcsTraits` in the type.
/// Every member may be left out:
///
///     static constexpr auto name = "Position";  // the same in every build; the byte form needs it
///     static constexpr bool multiple = true;    // an entity may hold several
///     static constexpr bool oneShot = true;     // removed at the end of the tick
///     static constexpr bool local = true;       // left out of the hash and the byte form
///     static constexpr bool intrinsic = true;   // part of the entity, as its name is: `removeAll` and `copyFrom`
///                                               // keep it, and observers of any type do not hear of it
///     static auto members(auto& self) { return std::tie(self.x, self.y); }  // gives hash, byte form and links
///
/// Where a list of members will not do, each of those three can be spelt out:
///
///     static std::uint64_t hash(const T&);
///     static void write(Writer&, const T&);
///     static void read(Reader&, T&);
///     static void links(T&, auto visit);  // calls visit(EntityId&) for each link
template <class T>
struct Traits {};

template <class T>
    requires requires { typename T::EcsTraits; }
struct Traits<T> : T::EcsTraits {};

template <class T>
concept Multiple = requires { requires Traits<T>::multiple; };

}  // namespace alcove::ecs
