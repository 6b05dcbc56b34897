#pragma once

#include <alcove/core/diagnostics.hpp>

namespace alcove::tools {

struct Exported {
    /// If any is an error, nothing was made.
    std::vector<Diagnostic> faults;
    std::string launcher;  ///< Empty if nothing was made.
    std::string archive;
};

/// Checks a project, and makes `folder` and `folder`.tar.gz, which run on a machine without Alcove. Each must be
/// absent, or an earlier export that nobody has added to; the folder may also be empty. Throws `InputError`, and then
/// leaves all as it was.
Exported exportProject(const std::string& project, const std::string& folder);

}  // namespace alcove::tools
