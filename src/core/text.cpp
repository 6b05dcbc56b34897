#include <alcove/core/text.hpp>

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

namespace alcove {
namespace {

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
    return fmt::format("the character '{}' (U+{:04X}) can stand only in a comment or between straight quotes",
                       character, std::uint32_t{code});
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
    constexpr char32_t replacement = 0xFFFD;
    const auto lead = static_cast<unsigned char>(text.front());
    const int length = std::countl_one(lead);
    text.remove_prefix(1);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return replacement;
    char32_t code = lead & (0x7FU >> static_cast<unsigned>(length));
    for (int taken = 1; taken < length; ++taken) {
        if (text.empty() || (static_cast<unsigned char>(text.front()) & 0xC0U) != 0x80) return replacement;
        code = code << 6U | (static_cast<unsigned char>(text.front()) & 0x3FU);
        text.remove_prefix(1);
    }
    return code;
}

void appendCodePoint(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    unsigned trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(0xFF80U >> trailing | code >> (6 * trailing));
    while (trailing-- > 0) text += static_cast<char>(0x80U | (code >> (6 * trailing) & 0x3FU));
}

}  // namespace alcove
