#pragma once

namespace alcove::cli {

/// Runs the `alcove` program, and returns its exit status.
int run(int argumentCount, const char* const* arguments);

}  // namespace alcove::cli
