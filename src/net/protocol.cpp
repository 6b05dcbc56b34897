#include "protocol.hpp"

#include <alcove/assets/image.hpp>
#include <alcove/core/digest.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/game/detail/player_bytes.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/scene/writing.hpp>

#include <fmt/core.h>

namespace alcove::net {
namespace {

/// Of what alcove.json says, but for the names. An export adds those, and no script can read them.
std::uint64_t digestOfSettings(const scene::Project& project) {
    Diagnostics alreadyReported;
    Value settings = scene::parseJson(decodeText(readFile(project.file())), "", alreadyReported).value_or(Value());
    for (const std::string_view key : {"name", "formerName"}) scene::eraseKey(settings, key);
    return digestOf(scene::formatDocument(settings));
}

constexpr int protocolVersion = 1;

/// Controls, line breaks, and the marks that would turn the text around it.
bool isUnprintable(char32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string printable(std::string_view text) {
    constexpr std::size_t longest = 500;
    std::string shown;
    while (!text.empty() && shown.size() < longest) {
        const char32_t code = takeCodePoint(text);
        appendCodePoint(shown, isUnprintable(code) ? U'\uFFFD' : code);
    }
    return shown;
}

void checkProfile(const game::Profile& profile) {
    limits::name.enforce(countCodePoints(profile.name));
    requireThat(printable(profile.name) == profile.name, "a player's name may hold only letters that can be shown");
    if (!profile.saves) return;
    limits::playerSaves.enforce(game::packSaves(*profile.saves).size());
    for (const auto& [file, values] : *profile.saves) {
        requireThat(game::Saves::faultOfName(file).empty() && !values.contains(""), "a player's saves have a bad name");
    }
}

ByteWriter beginMessage(Message kind) {
    ByteWriter out;
    out.fixed(kind);
    return out;
}

std::int64_t readFrameNumber(ByteReader& in) {
    return static_cast<std::int64_t>(in.below(std::size_t{1} << 40U, "a frame's number is out of range"));
}

std::string engineName() { return fmt::format("{} with protocol {}", game::engineVersion(), protocolVersion); }

Content sharedContentOf(const scene::Project& project) {
    Content content = game::contentOf(project);
    // A menu of slots lays this machine's own pictures there.
    const std::string thumbnails = project.assets.displayName("").append(game::Slots::thumbnailFolder);
    std::erase_if(content, [&](const auto& file) { return file.first.starts_with(thumbnails); });
    content[std::string(scene::Project::fileName)] = digestOfSettings(project);
    return content;
}

std::uint64_t digestOfContent(const Content& content) {
    Digest digest;
    for (const auto& [name, each] : content) digest.add(name, each);
    return digest.value();
}

std::string writeHello(const Hello& hello) {
    ByteWriter out = beginMessage(Message::Hello);
    out.text(hello.engine);
    out.fixed(hello.content);
    out.whole(hello.players.size());
    for (const game::Profile& profile : hello.players) game::writeProfile(out, profile);
    return out.take();
}

Hello readHello(ByteReader& in) {
    Hello hello{std::string(in.text())};
    if (hello.engine != engineName()) return hello;
    hello.content = in.fixed<std::uint64_t>();
    const std::uint64_t count = in.whole();
    limits::seats.enforce(count);
    requireThat(count > 0, "it has no player");
    while (hello.players.size() < count) {
        const game::Profile& profile = hello.players.emplace_back(game::readProfile(in));
        // One without would act on the host's own files.
        requireThat(profile.saves.has_value(), "a guest must bring saves of their own");
        checkProfile(profile);
    }
    return hello;
}

std::string writeContent(const Content& content) {
    ByteWriter out = beginMessage(Message::Content);
    for (const auto& [name, digest] : content) {
        out.text(name);
        out.fixed(digest);
    }
    return out.take();
}

Content readContent(ByteReader& in) {
    Content content;
    while (!in.rest().empty()) {
        const std::string name(in.text());
        content[name] = in.fixed<std::uint64_t>();
    }
    return content;
}

std::string writeState(const State& state) {
    const game::Recording& game = state.beginning;
    ByteWriter out = beginMessage(Message::State);
    out.whole(static_cast<std::uint64_t>(state.frame));
    out.whole(state.numbers.size());
    for (const game::PlayerNumber number : state.numbers) out.whole(static_cast<std::uint64_t>(number));
    out.integer(game.firstInput.unixTime);
    game::writePlayers(out, game.firstInput.players.value(), {});
    out.text(game::packSaves(game.saves));
    out.whole(game.slots.size());
    for (const auto& [name, slot] : game.slots) {
        out.text(name);
        out.text(slot.head);
    }
    out.text(game.savedGame);
    return out.take();
}

State readGameState(ByteReader& in) {
    State state{readFrameNumber(in)};
    game::Recording& game = state.beginning;
    state.numbers.resize(in.below(limits::seats.most + 1, "it lists too many players"));
    for (game::PlayerNumber& number : state.numbers)
        number = static_cast<game::PlayerNumber>(in.below(scene::mostPlayers + 1, "a player's number is out of range"));
    game.firstInput.unixTime = in.integer();
    game::readPlayers(in, game.firstInput.players.emplace());
    game.saves = game::unpackSaves(in.text());
    for (std::size_t left = in.below(alcove::limits::slots.most + 1, "it has too many slots"); left > 0; --left) {
        const std::string name(in.text());
        game::Saves::requireName(name);
        game::FoundSlot& slot = game.slots[name];
        slot.bytes = slot.head = in.text();
    }
    game.savedGame = in.text();
    requireThat(!game.savedGame.empty(), "it has no saved game");
    return state;
}

game::FrameInput fitForNetwork(const game::FrameInput& devices) {
    constexpr float far = 32767;
    game::FrameInput fit{.windowSize = glm::clamp(devices.windowSize, 1.0F, float{assets::Image::largestSide}),
                         .isFullScreen = devices.isFullScreen,
                         .held = devices.held,
                         .tapped = devices.tapped,
                         .mousePosition = glm::clamp(devices.mousePosition, -far, far),
                         .mouseDelta = glm::clamp(devices.mouseDelta, -far, far),
                         .mouseScroll = glm::clamp(devices.mouseScroll, -far, far),
                         .typed = devices.typed.substr(0, limits::typed.most),
                         .hasGamepad = devices.hasGamepad};
    // Adding 0 turns -0 into 0.
    std::ranges::transform(devices.axes, fit.axes.begin(),
                           [](float axis) { return (std::round(axis * game::axisSteps) + 0.0F) / game::axisSteps; });
    return fit;
}

}  // namespace alcove::net
