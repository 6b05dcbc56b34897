#pragma once

// The messages between a host and a guest. docs/internals/subsystems.md gives their order. Each reader throws
// `InputError` for bytes that no sound machine would have sent.

#include <alcove/core/bytes.hpp>
#include <alcove/net/limits.hpp>
#include <alcove/net/state.hpp>

namespace alcove::net {

/// The first byte of each. The numbers are part of the protocol.
enum class Message : std::uint8_t {
    // From a guest
    Hello,
    Ready,  ///< With the number of its first frame of input.
    Input,
    WantState,
    // From a host
    Content,  ///< The digest of each of its files, for a guest whose files are others.
    State,
    Frames,
};

/// The bits that begin each of the host's frames.
enum FrameFlag : std::uint8_t {
    HasTime = 1,
    HasHash = 2,
    IsCompared = 4,  ///< A state follows it, which the guest has asked for.
    IsReplaced = 8,  ///< A guest cannot play it, and is sent the state after it.
};

using Content = std::map<std::string, std::uint64_t>;

struct Hello {
    std::string engine;
    std::uint64_t content = 0;  ///< A digest of all the project's files.
    std::vector<game::Profile> players;
};

ByteWriter beginMessage(Message kind);
std::int64_t readFrameNumber(ByteReader& in);

/// The engine's version, and the protocol's.
std::string engineName();
/// The files that a host and a guest must have alike.
Content sharedContentOf(const scene::Project& project);
std::uint64_t digestOfContent(const Content& content);

std::string writeHello(const Hello& hello);
/// That of another engine has nothing but its name.
Hello readHello(ByteReader& in);

std::string writeContent(const Content& content);
Content readContent(ByteReader& in);

std::string writeState(const State& state);
State readGameState(ByteReader& in);

/// Leaves out what is not a device's, and rounds the rest to what takes few bytes.
game::FrameInput fitForNetwork(const game::FrameInput& devices);

}  // namespace alcove::net
