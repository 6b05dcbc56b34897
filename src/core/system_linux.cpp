#include <alcove/core/system.hpp>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdlib>
#include <filesystem>

namespace alcove {
namespace {

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

std::string userDataFolder() {
    if (const char* chosen = std::getenv("XDG_DATA_HOME"); chosen && *chosen != '\0') return chosen;
    const char* home = std::getenv("HOME");
    return home ? std::string(home) + "/.local/share" : "";
}

std::string programFolder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path(); }

bool hasDisplay() {
    const auto isSet = [](const char* value) { return value && *value != '\0'; };
    return isSet(std::getenv("DISPLAY")) || isSet(std::getenv("WAYLAND_DISPLAY"));
}

std::size_t peakMemoryBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

void catchInterrupts() {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupted = 1; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool wasInterrupted() { return interrupted != 0; }

ClassicLocale::ClassicLocale() {
    static locale_t classic = newlocale(LC_ALL_MASK, "C", nullptr);
    outer_ = uselocale(classic);
}

ClassicLocale::~ClassicLocale() { uselocale(static_cast<locale_t>(outer_)); }

QuietStandardError::QuietStandardError() : saved_(dup(STDERR_FILENO)) {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

QuietStandardError::~QuietStandardError() {
    dup2(saved_, STDERR_FILENO);
    close(saved_);
}

}  // namespace alcove
