#pragma once

#include <alcove/core/random.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <thread>

namespace alcove::test {

/// Runs `body` in a process of its own, and sends that a signal once `isReady` holds. Returns its wait status.
inline int interrupt(const std::function<void()>& body, const std::function<bool()>& isReady, int signal) {
    const pid_t child = fork();
    if (child == 0) {
        body();
        _exit(0);
    }
    int status = 0;
    while (!isReady()) {
        if (waitpid(child, &status, WNOHANG) == child) return status;
        std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    kill(child, signal);
    waitpid(child, &status, 0);
    return status;
}

inline std::vector<std::filesystem::path> draftsIn(const std::string& folder) {
    std::vector<std::filesystem::path> drafts;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".part") drafts.push_back(entry.path());
    }
    return drafts;
}

/// Kills a process that saves into the folder again and again, until it has been caught in the act so many times.
/// `inspect` is called after each kill.
inline void killWhileSaving(int times, const std::string& folder, const std::function<void()>& saveForEver,
                            const std::function<void()>& inspect) {
    Random random(1);
    for (int caught = 0, tries = 0; caught < times; ++tries) {
        if (tries > 100 * times) throw std::runtime_error("it is never caught saving");
        // Now and then some saves go by first, so that the file is not always the same one.
        unsigned looks = random.next() % 8;
        const auto isSaving = [&] { return !draftsIn(folder).empty() && looks-- == 0; };
        if (!WIFSIGNALED(interrupt(saveForEver, isSaving, SIGKILL))) throw std::runtime_error("it ended by itself");
        for (const auto& draft : draftsIn(folder)) caught += std::filesystem::remove(draft) ? 1 : 0;
        inspect();
    }
}

}  // namespace alcove::test
