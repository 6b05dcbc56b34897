#pragma once

// What Doom's numbered specials mean, in the words of the scripts that are copied into a project.

#include "object.hpp"

#include <alcove/doom/wad_map.hpp>

namespace alcove::doom {

/// What is done to sectors, in Doom's units. Doom/Trigger.lua explains each member.
struct Effect {
    std::string_view action;
    double speed = 0;
    std::string_view goal;
    double amount = 0;
    double wait = 0;
    bool crushes = false;
    std::string_view copies;
    std::string_view key;
};

struct Trigger {
    Effect effect;
    std::string_view when;
    bool repeats = false;
    std::string_view who = "Player";
    int tag = 0;       ///< With 0 it acts on the sector behind its line.
    int thingId = 0;   ///< Of a teleporter's destination, if it is named so.
    double delay = 0;  ///< Seconds.
    std::string_view boss;

    /// For Doom/Trigger.lua, but for references to walls, things and levels.
    [[nodiscard]] Object fields() const;
};

/// How a sector's tag is spelt in a level.
std::string tagName(int tag);

/// Those of one line; none if its special is not one that is set off, or is not known.
std::vector<Trigger> triggersOf(const WadMap& map, const Line& line);
/// Pixels a second by which the line's front slides to the left.
double scrollOf(const WadMap& map, const Line& line);
/// What the deaths of bosses may do in a map of this name.
std::vector<Trigger> bossTriggers(std::string_view map);

/// The attachments for a sector's special. Notes whatever is not converted.
std::vector<Object> sectorScripts(const WadMap& map, std::size_t sector, Notes& notes);

/// The map that an exit leads to in Doom; empty if that is whichever comes next.
std::string mapAfter(std::string_view map, bool isSecretExit);
/// The texture that Doom shows as the map's sky.
std::string skyOf(std::string_view map);

}  // namespace alcove::doom
