#pragma once

// What a machine may ask of another. docs/guides/multiplayer.md has the table.

#include <alcove/core/limits.hpp>

#include <cstdint>

namespace alcove::net {

inline constexpr std::int64_t framesPerSecond = 60;

namespace limits {

inline constexpr Limit name{32, "letters", "a player's name"};
inline constexpr Limit playerSaves{16 << 10, "bytes", "the saves that a player brings"};
inline constexpr Limit seats{4, "players", "one machine"};
inline constexpr Limit typed{256, "bytes of typed text", "a frame"};
inline constexpr Limit guestMessage{seats.most * (playerSaves.most + 256), "bytes", "a guest's message"};
inline constexpr Limit hostMessage{256 * alcove::limits::mebibyte, "bytes", "a host's message"};
/// The allowance grows by that much in each second, and can be saved up for a few.
inline constexpr Limit messageRate{240, "messages a second", "a guest"};
inline constexpr Limit stateRequests{3, "requests for the state in a minute", "a guest"};
inline constexpr Limit strangers{32, "connections that have not yet said who they are", "a host"};

inline constexpr std::int64_t framesAhead = framesPerSecond;
inline constexpr double silentSeconds = 5;
/// From the start of a connection until the guest has loaded the game.
inline constexpr double joiningSeconds = 30;

}  // namespace limits
}  // namespace alcove::net
