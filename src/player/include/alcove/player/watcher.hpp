#pragma once

#include <alcove/assets/folder.hpp>
#include <alcove/game/input.hpp>

#include <chrono>

namespace alcove::player {

/// Notices the files that are saved in a game's Assets, whether they are written in place or replaced.
class Watcher {
public:
    /// The folder must be pinned, and outlive it. Throws `InputError` if the system will watch no more.
    explicit Watcher(const assets::Folder& folder);
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();

    /// Those that have been saved and then left alone for a moment, and that the game could care about.
    std::vector<game::SavedFile> poll();

    /// Scripts and JSON always do, and any other file once the game has asked for it.
    static bool matters(const assets::Folder& folder, const std::string& path);

private:
    using Clock = std::chrono::steady_clock;

    /// `path` is empty or ends in a slash. With `isNew`, the files that are there count as saved.
    void watch(const std::string& path, bool isNew);
    void readEvents();

    const assets::Folder& folder_;
    int events_;
    std::map<int, std::string> folders_;
    std::map<std::string, Clock::time_point> touched_;
    Clock::time_point nextPoll_;
};

}  // namespace alcove::player
