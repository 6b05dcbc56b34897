#include "terminal.hpp"

#include <alcove/core/system.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace alcove::player {
namespace {

constexpr std::size_t mostLines = 10;
constexpr std::size_t longestShown = 400;  ///< Bytes.
constexpr double printSeconds = 8;
constexpr double errorSeconds = 15;
constexpr Vec4 errorColor{1, 0.25F, 0.25F, 1};

}  // namespace

void Terminal::print(std::string_view line) {
    printLine(stdout, line);
    show(std::string(line), false);
}

void Terminal::log(const Diagnostic& diagnostic) {
    std::fflush(stdout);
    printLine(stderr, diagnostic.text());
    if (diagnostic.severity == Severity::Error) show(diagnostic.text(), true);
}

void Terminal::scriptError(const Diagnostic& diagnostic) {
    if (++errorCounts_[diagnostic.text()] == 1) return log(diagnostic);
    show(diagnostic.text(), true);
}

void Terminal::show(std::string text, bool isError) {
    text.resize(std::min(text.size(), longestShown));
    const auto same =
        std::ranges::find_if(lines_, [&](const Line& line) { return isError && line.isError && line.text == text; });
    if (same != lines_.end()) {
        ++same->count;
        same->secondsLeft = errorSeconds;
        return;
    }
    lines_.push_back({std::move(text), isError, isError ? errorSeconds : printSeconds});
    if (lines_.size() <= mostLines) return;
    // Printed lines go first, so that a chatty script cannot hide an error.
    const auto printed = std::ranges::find(lines_, false, &Line::isError);
    lines_.erase(printed == lines_.end() ? lines_.begin() : printed);
}

void Terminal::advance(double seconds) {
    std::fflush(stdout);
    std::erase_if(lines_, [&](Line& line) { return (line.secondsLeft -= seconds) <= 0; });
}

std::vector<render::Note> Terminal::notes() const {
    std::vector<render::Note> shown;
    for (const Line& line : lines_)
        shown.push_back({line.count > 1 ? fmt::format("{} (x{})", line.text, line.count) : line.text,
                         line.isError ? errorColor : Vec4(1)});
    return shown;
}

void Terminal::reportRepeats() const {
    std::fflush(stdout);
    for (const auto& [text, count] : errorCounts_) {
        if (count > 1) printLine(stderr, fmt::format("{} (x{})", text, count));
    }
}

}  // namespace alcove::player
