#pragma once

// What a program needs of the operating system. None of it is for the simulation.

#include <cstddef>
#include <string>

namespace alcove {

/// Where programs keep a user's data; empty if the user has no home.
std::string userDataFolder();

/// The folder that holds the running program.
std::string programFolder();

std::size_t peakMemoryBytes();

/// From now on Ctrl-C, or a request to end, only makes `wasInterrupted` true. A second one ends the process.
void catchInterrupts();
bool wasInterrupted();

/// Discards what is written to standard error while it lives.
class QuietStandardError {
public:
    QuietStandardError();
    QuietStandardError(const QuietStandardError&) = delete;
    QuietStandardError& operator=(const QuietStandardError&) = delete;
    ~QuietStandardError();

private:
    int saved_;
};

}  // namespace alcove
