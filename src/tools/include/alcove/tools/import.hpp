#pragma once

#include <alcove/core/diagnostics.hpp>

#include <functional>

namespace alcove::tools {

struct ImportOptions {
    std::string wad;
    std::string folder;  ///< It must be absent or empty.
    std::string map;     ///< Empty for all.
    std::string base;    ///< The WAD that gives whatever `wad` lacks; empty for none.
    std::function<void(const std::string& line)> progress = [](const std::string&) {};
};

/// Makes a project from Doom maps, and gives the faults that it went on past. Throws `InputError`, leaving nothing
/// behind, if no map can be converted or the project cannot be written.
Diagnostics importWad(const ImportOptions& options);

}  // namespace alcove::tools
