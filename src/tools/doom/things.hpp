#pragma once

// Doom's types of thing, and the prefabs that stand for them.

#include "object.hpp"

#include <alcove/doom/art.hpp>

namespace alcove::doom {

struct ThingType {
    enum Flag : std::uint8_t {
        Solid = 1,
        Monster = 2,
        Flies = 4,
        Hangs = 8,
        Glows = 16,
        IsFaint = 32,
    };

    int number;
    std::string_view name;
    std::string_view sprite;
    std::string_view frames;  ///< Those that it goes through at rest.
    int tics;                 ///< For each frame.
    unsigned flags = 0;
    double radius = 16;
    double height = 0;           ///< 0 for that of its picture.
    std::string_view item = "";  ///< What picking it up gives, and how much.
    int amount = 0;

    [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
    [[nodiscard]] std::string prefabPath() const;
};

/// Null for a number that Doom does not have, and for things that are only places.
const ThingType* findThingType(int number);

/// Adds the type's prefab and flipbook to `art.files`, unless they are there.
void addPrefab(const ThingType& type, Art& art);

/// An entity at a place in a level, which shows the thing to a level's maker and is replaced by its prefab in play.
Object markerOf(const ThingType& type, Object transform, Art& art);

/// With Doom's proportions and pace.
Object playerEntity(const Object& transform, double yaw);

}  // namespace alcove::doom
