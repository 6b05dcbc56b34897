#include <alcove/core/state_bytes.hpp>
#include <alcove/game/detail/compression.hpp>
#include <alcove/game/saved_game.hpp>
#include <alcove/scene/project.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

constexpr std::string_view savedGameMagic = "Alcove saved game\n";
constexpr std::uint32_t savedGameFormat = 1;
constexpr Limit headerSize{SavedGame::headBytes, "bytes", "a saved game's header"};
constexpr Limit pixelsSize{SavedGame::thumbnailBytes, "bytes", "a thumbnail"};

/// Runs a step of reading, whose faults all mean that the file is damaged.
auto unlessDamaged(auto read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(fmt::format("the saved game is damaged: {}", error.what()));
    }
}

std::string takeWholeBlock(std::string_view& bytes, const Limit& limit) {
    std::optional<std::string> block = unlessDamaged([&] { return takeBlock(bytes, limit); });
    requireThat(block.has_value(), "the saved game is cut short");
    return std::move(*block);
}

template <class T>
T takeState(std::string_view& bytes, const Limit& limit) {
    const std::string block = takeWholeBlock(bytes, limit);
    ByteReader in(block);
    return unlessDamaged([&] { return readState<T>(in); });
}

std::string takeThumbnail(std::string_view& bytes) {
    std::string pixels = takeWholeBlock(bytes, pixelsSize);
    requireThat(pixels.empty() || pixels.size() == pixelsSize.most,
                "the saved game is damaged: its thumbnail is short");
    return pixels;
}

template <class T>
std::string packState(const T& value, int level) {
    ByteWriter out;
    writeState(out, value);
    return packBlock(out.written(), level);
}

}  // namespace

void SavedGameHeader::requireFrom(const scene::ProjectSettings& project) const {
    // A project may have been given its id since.
    const bool isOwn = !projectId.empty() && !project.id.empty()
                           ? projectId == project.id
                           : projectName == project.name || projectName == project.formerName;
    if (!isOwn) throw InputError(fmt::format("it was saved by another game, '{}'", projectName));
}

std::string SavedGame::pack() const {
    constexpr int effort = 3;
    ByteWriter out;
    out.bytes(savedGameMagic);
    out.fixed(savedGameFormat);
    out.bytes(packState(header, effort));
    out.bytes(packBlock(thumbnail, effort));
    out.bytes(packState(*level, effort));
    out.bytes(packBlock(state, effort));
    return out.take();
}

SavedGameHeader SavedGame::takeHeader(std::string_view& bytes) {
    requireThat(!bytes.empty() && savedGameMagic.starts_with(bytes.substr(0, savedGameMagic.size())),
                "it is not an Alcove saved game");
    requireThat(bytes.size() >= savedGameMagic.size() + sizeof(savedGameFormat), "the saved game is cut short");
    ByteReader in(bytes.substr(savedGameMagic.size()));
    if (const auto found = in.fixed<std::uint32_t>(); found != savedGameFormat) {
        throw InputError(fmt::format("the saved game has format {}, and this Alcove reads format {}{}", found,
                                     savedGameFormat, found > savedGameFormat ? "; it needs a newer Alcove" : ""));
    }
    bytes = in.rest();
    return takeState<SavedGameHeader>(bytes, headerSize);
}

std::string SavedGame::thumbnailIn(std::string_view bytes) {
    takeHeader(bytes);
    return takeThumbnail(bytes);
}

SavedGame SavedGame::unpack(std::string_view bytes, const std::string& name) try {
    SavedGame saved{takeHeader(bytes), takeThumbnail(bytes),
                    std::make_shared<scene::LevelSource>(takeState<scene::LevelSource>(bytes, limits::fileSize)),
                    takeWholeBlock(bytes, limits::savedGameSize), name};
    limits::savedGameSize.enforce(saved.state.size() + saved.level->text.size());
    requireThat(bytes.empty(), "the saved game is damaged: it has extra data after its end");
    return saved;
} catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
}

}  // namespace alcove::game
