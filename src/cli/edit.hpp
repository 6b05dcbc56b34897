#pragma once

#include <string>

namespace alcove::cli {

/// Becomes the editor, which is a program of its own beside this one so that playing needs no Qt. An empty project
/// gives its start page. It returns only by throwing `InputError`.
[[noreturn]] void becomeEditor(const std::string& project);

}  // namespace alcove::cli
