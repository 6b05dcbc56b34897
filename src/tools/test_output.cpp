#include "test_output.hpp"

#include <alcove/core/files.hpp>
#include <alcove/script/stack.hpp>

#include <fmt/core.h>

namespace alcove::tools {

namespace fs = std::filesystem;

TestOutput::TestOutput(const scene::Project& project, const std::string& chosen) : assets_(project.assets.root()) {
    // The user's own links are followed. The default folder comes with the project, so it is taken as it is spelt.
    std::error_code failure;
    folder_ = fs::weakly_canonical(fs::absolute(chosen.empty() ? project.root : chosen), failure);
    if (failure) throw InputError(fmt::format("--out {}: {}", chosen, failure.message()));
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    if (chosen.empty()) folder_ /= "test-output";
}

bool TestOutput::holds(const fs::path& file) const {
    std::error_code ignored;
    for (fs::path above = file; !fs::is_symlink(above, ignored); above = above.parent_path()) {
        if (above == folder_) return true;
        if (!above.has_relative_path()) break;
    }
    return false;
}

std::string TestOutput::fileFor(const std::string& path, std::string_view suffix) const {
    const fs::path file = (folder_ / path).lexically_normal();
    std::error_code ignored;
    if (path.find('\0') != std::string::npos || !holds(file) || file == folder_ || fs::is_other(file, ignored)) {
        throw script::BadArgument(1, fmt::format("a test may write only under {}, and not through a symbolic link; "
                                                 "`alcove test --out DIR` chooses another folder",
                                                 folder_.string()));
    }
    if (liesInside(file.string(), assets_))
        throw script::BadArgument(1, "it must lie outside Assets, whatever --out is");
    if (!path.ends_with(suffix)) throw script::BadArgument(1, fmt::format("it must end in {}", suffix));
    return file.string();
}

}  // namespace alcove::tools
