#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace alcove::tools {

/// A script, a prefab or a module that ships with Alcove. docs/internals/extending.md has its conventions.
struct Part {
    std::string name;
    std::string help;    ///< The first paragraph of its first comment.
    std::string script;  ///< Its path in Assets once added; empty if it is only a prefab.
    std::string prefab;  ///< The same; empty if it has none to place.
    /// What its script goes on, as bits of `scene::OwnerKind`. None for a module, which scripts `require`.
    std::uint8_t owners = 0;

    [[nodiscard]] bool isModule() const { return owners == 0 && prefab.empty(); }
    /// Its prefab if it has one, and otherwise its script.
    [[nodiscard]] const std::string& path() const { return prefab.empty() ? script : prefab; }
};

/// In order of name.
std::span<const Part> parts();

/// Letter case does not count. Throws `InputError`, with the nearest name.
const Part& findPart(std::string_view name);

/// Copies a part and the files that it needs into Assets/Parts, and lists its tags in alcove.json. A file that is there
/// already stays as it is. Returns the part's `path()`. Throws `InputError`.
std::string addPart(const std::string& projectFolder, std::string_view name);

}  // namespace alcove::tools
