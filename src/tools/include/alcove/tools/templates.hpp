#pragma once

#include <set>
#include <string>

namespace alcove::tools {

/// What `createProject` can start from.
std::set<std::string> templateNames();

}  // namespace alcove::tools
