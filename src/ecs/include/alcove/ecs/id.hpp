#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace alcove::ecs {

/// Names an entity without naming its world. This is the value to keep inside components.
struct EntityId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< 0 in the empty id, which names nothing.

    [[nodiscard]] constexpr bool isEmpty() const { return generation == 0; }
    [[nodiscard]] constexpr std::uint64_t bits() const { return std::uint64_t{generation} << 32U | index; }
    friend constexpr auto operator<=>(EntityId, EntityId) = default;
};

/// Tells apart the components of a type that is declared multiple. A world never reuses one.
enum class InstanceId : std::uint32_t { None = 0 };

/// What the end of a tick does to an entity.
enum class EntityFlag : std::int32_t {
    None,                      ///< Nothing.
    OneShot,                   ///< Destroys it.
    DestroyWithoutComponents,  ///< Destroys it if it has no components at that moment.
};

}  // namespace alcove::ecs

template <>
struct std::hash<alcove::ecs::EntityId> {
    std::size_t operator()(alcove::ecs::EntityId id) const noexcept { return std::hash<std::uint64_t>{}(id.bits()); }
};
