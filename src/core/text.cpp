#include <alcove/core/assert.hpp>
#include <alcove/core/text.hpp>

#include <fmt/core.h>
#include <utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

// From musl: see cmake/Musl.cmake.
extern "C" void* musl_memmem(const void* text, std::size_t size, const void* pattern, std::size_t patternSize);

namespace alcove {
namespace {

constexpr char32_t replacementCode = U'\uFFFD';
constexpr std::string_view replacementText = "\uFFFD";

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

/// Insertions, deletions, replacements and swaps of neighbours each count 1.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> twoBack(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        twoBack.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], twoBack[j - 2] + 1);
        }
    }
    return row.back();
}

const utf8proc_uint8_t* bytesOf(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

}  // namespace

std::string suggestion(std::string_view misspelt, std::span<const std::string_view> names) {
    constexpr std::size_t longestName = 200;
    if (misspelt.size() > longestName) return "";
    const std::string wanted = lowerCase(misspelt);
    std::string_view nearest;
    std::size_t nearestDistance = std::string::npos;
    for (const std::string_view name : names) {
        if (name.size() > longestName) continue;
        const std::string candidate = lowerCase(name);
        const std::size_t distance = editDistance(wanted, candidate);
        const bool isPart = wanted.size() >= 3 && candidate.find(wanted) != std::string::npos;
        if (distance < nearestDistance && (isPart || distance <= wanted.size() / 3 + 1)) {
            nearest = name;
            nearestDistance = distance;
        }
    }
    return nearest.empty() ? "" : "; did you mean '" + std::string(nearest) + "'?";
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

std::string upperFirst(std::string_view text) {
    std::string result(text);
    if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') result[0] = static_cast<char>(result[0] - 'a' + 'A');
    return result;
}

std::string lowerFirst(std::string_view text) {
    std::string result(text);
    if (!result.empty()) result[0] = lower(result[0]);
    return result;
}

std::string foldedName(std::string_view name) {
    utf8proc_uint8_t* folded = nullptr;
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    const utf8proc_ssize_t size = utf8proc_map(bytesOf(name), std::ssize(name), &folded, options);
    const std::unique_ptr<void, decltype(&std::free)> owner(folded, &std::free);
    return size < 0 ? lowerCase(name) : std::string(folded, folded + size);
}

int firstLineNotInUtf8(std::string_view text) {
    for (int line = 1; !text.empty();) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t size = utf8proc_iterate(bytesOf(text), std::ssize(text), &code);
        if (size < 0) return line;
        line += code == '\n' ? 1 : 0;
        text.remove_prefix(static_cast<std::size_t>(size));
    }
    return 0;
}

std::string strayCharacter(std::string_view text) {
    const char32_t code = takeCodePoint(text);
    std::string character;
    appendCodePoint(character, code);
    return fmt::format("the character '{}' (U+{:04X}) is allowed only in a comment or between straight quotes",
                       character, std::uint32_t{code});
}

const char* findBytes(std::string_view text, std::string_view pattern) {
    return static_cast<const char*>(musl_memmem(text.data(), text.size(), pattern.data(), pattern.size()));
}

std::string_view withoutSuffix(std::string_view text, std::string_view suffix) {
    return text.ends_with(suffix) ? text.substr(0, text.size() - suffix.size()) : text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

char32_t takeCodePoint(std::string_view& text) {
    ALCOVE_ASSERT(!text.empty());
    utf8proc_int32_t code = 0;
    if (const utf8proc_ssize_t size = utf8proc_iterate(bytesOf(text), std::ssize(text), &code); size > 0) {
        text.remove_prefix(static_cast<std::size_t>(size));
        return static_cast<char32_t>(code);
    }
    // A character that was cut short counts once, however many of its bytes are left.
    std::size_t size = std::min<std::size_t>(text.size(), 4);
    while (utf8::replace_invalid(text.substr(0, size)) != replacementText) --size;
    text.remove_prefix(size);
    return replacementCode;
}

std::size_t countCodePoints(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) takeCodePoint(text);
    return count;
}

void appendCodePoint(std::string& text, char32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const utf8proc_ssize_t size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
    size > 0 ? text.append(bytes.begin(), bytes.begin() + size) : text.append(replacementText);
}

std::string fromUtf16(std::u16string_view units) {
    std::string text;
    while (!units.empty()) {
        const std::size_t start = text.size();
        try {
            utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
            break;
        } catch (const utf8::invalid_utf16&) {
            const std::size_t fault = utf8::utf8to16(std::string_view(text).substr(start)).size();
            appendCodePoint(text, units[fault]);
            units.remove_prefix(fault + 1);
        }
    }
    return text;
}

}  // namespace alcove
