#pragma once

// How much a game may ask for. docs/reference/limits.md has the table, and `script::Limits` those of scripts.

#include <cstddef>
#include <string>
#include <string_view>

namespace alcove {

struct Limit {
    std::size_t most;
    std::string_view unit;
    std::string_view holder;

    /// "a level may have at most 200,000 sectors"
    [[nodiscard]] std::string text() const;
    /// Throws `InputError` with that text if the amount is past it.
    void enforce(std::size_t amount) const;
};

namespace limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

inline constexpr Limit fileSize{512 * mebibyte, "bytes", "a file"};
inline constexpr Limit scriptSize{8 * mebibyte, "bytes", "a script"};
inline constexpr Limit recordingSize{1024 * mebibyte, "bytes", "an unpacked recording"};
inline constexpr Limit saveSize{32 * mebibyte, "bytes", "a game's saves"};
inline constexpr Limit saveFiles{10'000, "files", "a game's saves"};
inline constexpr Limit savedTableNesting{30, "levels of tables", "a saved table"};
inline constexpr Limit slots{1'000, "slots", "a game's saves"};
inline constexpr Limit slotTitle{1'000, "bytes", "a saved game's title"};
inline constexpr Limit savedGameSize{1024 * mebibyte, "bytes", "an unpacked saved game"};
inline constexpr Limit jsonValues{10'000'000, "values", "a JSON file"};
inline constexpr Limit jsonNesting{100, "levels of lists and objects", "a JSON file"};
inline constexpr Limit sectors{200'000, "sectors", "a level"};
inline constexpr Limit crossings{200'000, "places where walls cross", "a level"};
inline constexpr Limit junctions{2'000'000, "places where a corner lies on another edge", "a level"};
inline constexpr Limit wallsNearRoute{2'000, "portals within a body's width of it",
                                      "ground with slopes, storeys or low lintels"};
inline constexpr Limit entities{2'000'000, "entities", "a level"};
inline constexpr Limit ancestors{10'000, "ancestors", "an entity"};
inline constexpr Limit prefabNesting{100, "levels of prefabs inside it", "a prefab"};
inline constexpr Limit firingChain{32, "firings inside one another", "a chain of rules"};
inline constexpr Limit piledColliders{1'000, "colliders of like size that overlap one collider", "a level"};
inline constexpr Limit contacts{4'000'000, "pairs of entities that touch", "a level"};
inline constexpr Limit letters{100'000, "letters", "a text on the screen"};
inline constexpr Limit paletteColors{256, "colours", "a palette"};
inline constexpr Limit uniforms{256, "uniforms", "a post effect"};
inline constexpr Limit uniformName{256, "bytes", "a uniform's name"};
inline constexpr Limit sampleRate{768'000, "samples a second", "a sound"};

}  // namespace limits
}  // namespace alcove
