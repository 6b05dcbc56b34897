#pragma once

#include <alcove/scene/kind.hpp>

namespace alcove::scene {

/// How Lua spells a kind in `entity.audioSource`.
std::string propertyOf(std::string_view name);

template <Described T>
Kind makeKind() {
    return {T::about,       propertyOf(T::about.name), &ecs::componentType<T>,
            &fieldsOf<T>(), &defaultOf<T>(),           [] { return ecs::AnyComponent(T{}); }};
}

/// The range of `About::number` that is kept for programs' own components.
inline constexpr std::int32_t firstOwnKind = 100;
inline constexpr std::int32_t lastOwnKind = 999;

void addKind(Kind kind);

/// Makes a program's own component known to level files, Lua, snapshots and the state hash. Throws `std::logic_error`
/// if its name or number is taken, or if a level has been read or a game made: call it first of all.
template <Described T>
void addKind() {
    addKind(makeKind<T>());
}

}  // namespace alcove::scene
