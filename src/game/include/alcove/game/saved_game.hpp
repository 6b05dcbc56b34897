#pragma once

#include <alcove/scene/level.hpp>

namespace alcove::scene {
struct ProjectSettings;
}

namespace alcove::game {

/// What a menu shows of a saved game.
struct SavedGameHeader {
    std::string projectId;
    std::string projectName;
    std::string version;  ///< The project's.
    std::string engine;
    std::string title;
    std::string levelName;
    double time = 0;  ///< `GameTime.time`.
    std::int64_t osTime = 0;
    std::uint32_t sequence = 0;  ///< Tells apart the saves of one second.

    ALCOVE_STATE(projectId, projectName, version, engine, title, levelName, time, osTime, sequence);

    /// Throws `InputError` if another game saved it.
    void requireFrom(const scene::ProjectSettings& project) const;
};

/// A whole game between two frames, in a form that outlasts its process, its platform and its engine.
/// docs/reference/files.md has the layout of its file.
struct SavedGame {
    static constexpr std::string_view suffix = ".game";
    static constexpr glm::ivec2 thumbnailSize{320, 180};
    static constexpr std::size_t thumbnailBytes = std::size_t{3} * thumbnailSize.x * thumbnailSize.y;
    /// Of a file: enough to hold its header, and enough to hold its thumbnail too.
    static constexpr std::size_t headBytes = 32 << 10;
    static constexpr std::size_t previewBytes = headBytes + 2 * thumbnailBytes;

    SavedGameHeader header;
    std::string thumbnail;  ///< Red, green and blue, from the top left. Empty for a black one.
    std::shared_ptr<const scene::LevelSource> level;
    std::string state;
    std::string name;  ///< What messages call it. It is not in the file.

    [[nodiscard]] std::string pack() const;
    /// Throws `InputError`, which begins with the name, if the bytes are foreign, damaged, cut short or too new.
    static SavedGame unpack(std::string_view bytes, const std::string& name);
    // These two need only the start of a file, and throw with the reason alone.
    /// Leaves in `bytes` what follows the header.
    static SavedGameHeader takeHeader(std::string_view& bytes);
    static std::string thumbnailIn(std::string_view bytes);
};

}  // namespace alcove::game
