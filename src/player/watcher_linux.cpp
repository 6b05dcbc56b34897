#include <alcove/core/diagnostics.hpp>
#include <alcove/player/watcher.hpp>

#include <sys/inotify.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

namespace alcove::player {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds pollPeriod{20};
/// Some editors empty a file and then write it, or write it and then tidy it.
constexpr std::chrono::milliseconds settlingTime{80};

}  // namespace

bool Watcher::matters(const assets::Folder& folder, const std::string& path) {
    return path.ends_with(".lua") || path.ends_with(".json") || folder.pinned(path) || folder.revisionOf(path) != 0 ||
           !folder.has(path);
}

Watcher::Watcher(const assets::Folder& folder) : folder_(folder), events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
    if (events_ < 0) throw InputError(std::string("saved files will not be reloaded: ") + std::strerror(errno));
    watch("", false);
}

Watcher::~Watcher() { close(events_); }

void Watcher::watch(const std::string& path, bool isNew) {
    const std::string whole = folder_.root() + "/" + path;
    const int number = inotify_add_watch(events_, whole.c_str(), IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_ONLYDIR);
    if (number < 0) return;
    folders_[number] = path;
    std::error_code failed;
    for (fs::directory_iterator entry(whole, failed), end; !failed && entry != end; entry.increment(failed)) {
        const std::string name = entry->path().filename().string();
        std::error_code ignored;
        if (name.starts_with('.')) continue;
        if (entry->is_directory(ignored) && !entry->is_symlink(ignored)) {
            watch(path + name + "/", isNew);
        } else if (isNew) {
            touched_[path + name] = Clock::now();
        }
    }
}

void Watcher::readEvents() {
    alignas(inotify_event) std::array<char, 8192> buffer;
    for (ssize_t size = 0; (size = read(events_, buffer.data(), buffer.size())) > 0;) {
        for (const char* at = buffer.data(); at < buffer.data() + size;) {
            const auto& event = *reinterpret_cast<const inotify_event*>(at);
            at += sizeof(event) + event.len;
            // After an overflow any file may have changed.
            if ((event.mask & IN_Q_OVERFLOW) != 0) watch("", true);
            if (event.len == 0 || event.name[0] == '.' || !folders_.contains(event.wd)) continue;
            const std::string path = folders_.at(event.wd) + event.name;
            if ((event.mask & IN_ISDIR) != 0) {
                watch(path + "/", true);
            } else if ((event.mask & IN_CREATE) == 0) {
                touched_[path] = Clock::now();
            }
        }
    }
}

std::vector<game::SavedFile> Watcher::poll() {
    const Clock::time_point now = Clock::now();
    if (now < nextPoll_) return {};
    nextPoll_ = now + pollPeriod;
    readEvents();

    const assets::Folder disk(folder_.root());
    std::vector<game::SavedFile> saved;
    std::erase_if(touched_, [&](const auto& entry) {
        const auto& [path, when] = entry;
        if (now - when < settlingTime) return false;
        try {
            if (disk.has(path) && matters(folder_, path)) saved.push_back({path, disk.read(path)});
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it has gone again.
        }
        return true;
    });
    return saved;
}

}  // namespace alcove::player
