#include "edit.hpp"

#include <alcove/core/diagnostics.hpp>

#include <unistd.h>

#include <cstring>
#include <filesystem>

namespace alcove::cli {

void becomeEditor(const std::string& project) {
    const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("alcove-editor");
    execl(program.c_str(), program.c_str(), project.empty() ? nullptr : project.c_str(), nullptr);
    const std::string cause = std::strerror(errno);
    throw InputError(program + ": cannot start the editor: " + cause);
}

}  // namespace alcove::cli
