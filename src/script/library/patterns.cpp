#include "patterns.hpp"

#include <alcove/script/vm.hpp>

#include <functional>
#include <numeric>

namespace alcove::script {
namespace {

/// Lua's own limit, which scripts can meet.
constexpr int deepestMatch = 200;
constexpr std::size_t costOfItem = 6;  ///< Of trying one item of a pattern, as against looking at one byte.

/// For each byte, a bit for each class that it is in. Bit 0 is `%a`, and bit 25 is `%z`.
constexpr std::array<std::uint32_t, 256> classesOfBytes = [] {
    std::array<std::uint32_t, 256> classes{};
    for (unsigned char byte = 0; byte < 128; ++byte) {
        const auto within = [&](char first, char last) { return byte >= first && byte <= last; };
        const auto put = [&](char name, bool isIn) { classes[byte] |= (isIn ? 1U : 0U) << (name - 'a'); };
        const bool isLetter = within('a', 'z') || within('A', 'Z');
        put('a', isLetter);
        put('c', !within(' ', '~'));
        put('d', within('0', '9'));
        put('g', within('!', '~'));
        put('l', within('a', 'z'));
        put('p', within('!', '~') && !isLetter && !within('0', '9'));
        put('s', within('\t', '\r') || byte == ' ');
        put('u', within('A', 'Z'));
        put('w', isLetter || within('0', '9'));
        put('x', within('0', '9') || within('a', 'f') || within('A', 'F'));
        put('z', byte == 0);
    }
    return classes;
}();

/// A capital names the complement, and whatever names no class stands for itself.
bool isInClass(unsigned char letter, unsigned char name) {
    constexpr std::uint32_t known = std::accumulate(classesOfBytes.begin(), classesOfBytes.end(), 0U, std::bit_or{});
    constexpr unsigned caseBit = 'a' - 'A';
    const unsigned bit = (name | caseBit) - 'a';
    if (bit > 'z' - 'a' || (known >> bit & 1U) == 0) return letter == name;
    return ((classesOfBytes[letter] >> bit & 1U) != 0) == ((name & caseBit) != 0);
}

/// The set comes with its brackets.
bool isInSet(unsigned char letter, std::string_view set) {
    const auto at = [&](std::size_t place) { return static_cast<unsigned char>(set[place]); };
    const bool isNegated = set[1] == '^';
    const std::size_t end = set.size() - 1;
    for (std::size_t place = isNegated ? 2 : 1; place < end; ++place) {
        if (set[place] == '%') {
            if (isInClass(letter, at(++place))) return !isNegated;
        } else if (set[place + 1] == '-' && place + 2 < end) {
            if (at(place) <= letter && letter <= at(place + 2)) return !isNegated;
            place += 2;
        } else if (at(place) == letter) {
            return !isNegated;
        }
    }
    return isNegated;
}

}  // namespace

std::optional<std::size_t> Matcher::matchAt(std::size_t start) {
    captureCount_ = depth_ = 0;
    const End end = match(start, 0);
    if (end) whole_ = subject_.substr(start, *end - start);
    return end;
}

inline void Matcher::spend(std::size_t bytes) const { Vm::of(lua_).budget.spend(lua_, static_cast<Work>(bytes)); }

Matcher::End Matcher::match(std::size_t at, std::size_t item) {
    if (++depth_ > deepestMatch) luaL_error(lua_, "pattern too complex");
    const End end = matchSequence(at, item);
    --depth_;
    return end;
}

Matcher::End Matcher::matchSequence(std::size_t at, std::size_t item) {
    while (true) {
        spend(costOfItem);
        if (item == pattern_.size()) return at;
        const char first = pattern_[item];
        const char second = patternAt(item + 1);
        if (first == '(') return openCapture(at, item + 1);
        if (first == ')') return closeCapture(at, item + 1);
        if (first == '$' && item + 1 == pattern_.size()) return at == subject_.size() ? End(at) : End();
        if (first == '%' && (second == 'b' || second == 'f' || (second >= '0' && second <= '9'))) {
            const End end = matchSpecial(at, item);
            if (!end) return {};
            at = *end;
            continue;
        }

        const std::string_view single = singleAt(item);
        spend(single.size());
        item += single.size();
        const char repeat = patternAt(item);
        if (!fits(at, single)) {
            if (repeat != '*' && repeat != '?' && repeat != '-') return {};
            ++item;
        } else if (repeat == '?') {
            if (const End end = match(at + 1, ++item)) return end;
        } else if (repeat == '*' || repeat == '+') {
            return matchLongest(repeat == '+' ? at + 1 : at, single, item + 1);
        } else if (repeat == '-') {
            return matchShortest(at, single, item + 1);
        } else {
            ++at;
        }
    }
}

Matcher::End Matcher::matchLongest(std::size_t at, std::string_view single, std::size_t rest) {
    std::size_t furthest = at;
    for (; fits(furthest, single); ++furthest) spend(single.size());
    for (;; --furthest) {
        if (const End end = match(furthest, rest); end || furthest == at) return end;
    }
}

Matcher::End Matcher::matchShortest(std::size_t at, std::string_view single, std::size_t rest) {
    for (;; ++at) {
        if (const End end = match(at, rest); end || !fits(at, single)) return end;
        spend(single.size());
    }
}

Matcher::End Matcher::openCapture(std::size_t at, std::size_t item) {
    if (captureCount_ == std::ssize(captures_)) luaL_error(lua_, "too many captures");
    const bool isPosition = patternAt(item) == ')';
    captures_[static_cast<std::size_t>(captureCount_++)] = {
        isPosition ? Capture::State::Position : Capture::State::Open, at, 0};
    const End end = match(at, isPosition ? item + 1 : item);
    if (!end) --captureCount_;
    return end;
}

Matcher::End Matcher::closeCapture(std::size_t at, std::size_t item) {
    for (auto index = static_cast<std::size_t>(captureCount_); index-- > 0;) {
        Capture& capture = captures_[index];
        if (capture.state != Capture::State::Open) continue;
        capture = {Capture::State::Closed, capture.start, at - capture.start};
        const End end = match(at, item);
        if (!end) capture.state = Capture::State::Open;
        return end;
    }
    luaL_error(lua_, "invalid pattern capture");
    return {};
}

Matcher::End Matcher::matchSpecial(std::size_t at, std::size_t& item) const {
    const char kind = pattern_[item + 1];
    item += 2;
    if (kind == 'f') {
        if (patternAt(item) != '[') luaL_error(lua_, "missing '[' after '%%f' in pattern");
        const std::string_view set = singleAt(item);
        spend(set.size());
        item += set.size();
        const auto holds = [&](std::size_t place) {
            return isInSet(place < subject_.size() ? static_cast<unsigned char>(subject_[place]) : 0, set);
        };
        return !holds(at - 1) && holds(at) ? End(at) : End();
    }
    if (kind == 'b') {
        if (item + 2 > pattern_.size()) luaL_error(lua_, "malformed pattern (missing arguments to '%%b')");
        const char opener = pattern_[item++];
        const char closer = pattern_[item++];
        if (at == subject_.size() || subject_[at] != opener) return {};
        for (std::size_t open = 1; ++at < subject_.size();) {
            spend(1);
            if (subject_[at] == closer && --open == 0) return at + 1;
            if (subject_[at] == opener && opener != closer) ++open;
        }
        return {};
    }
    const int index = kind - '1';
    if (index < 0 || index >= captureCount_ || captures_[static_cast<std::size_t>(index)].state == Capture::State::Open)
        luaL_error(lua_, "invalid capture index %%%d", index + 1);
    const auto& [state, start, size] = captures_[static_cast<std::size_t>(index)];
    spend(size / LUAI_BYTESCOMPARED);
    const bool repeats = state == Capture::State::Closed && subject_.substr(at, size) == subject_.substr(start, size);
    return repeats ? End(at + size) : End();
}

inline std::string_view Matcher::singleAt(std::size_t item) const {
    if (pattern_[item] == '%' && item + 1 == pattern_.size()) luaL_error(lua_, "malformed pattern (ends with '%%')");
    if (pattern_[item] != '[') return {pattern_.data() + item, pattern_[item] == '%' ? 2U : 1U};
    std::size_t end = patternAt(item + 1) == '^' ? item + 2 : item + 1;
    do {  // A bracket that comes first is a member.
        if (end >= pattern_.size()) luaL_error(lua_, "malformed pattern (missing ']')");
        end += pattern_[end] == '%' ? 2U : 1U;
    } while (patternAt(end) != ']');
    return pattern_.substr(item, end + 1 - item);
}

inline bool Matcher::fits(std::size_t at, std::string_view single) const {
    if (at >= subject_.size()) return false;
    const auto letter = static_cast<unsigned char>(subject_[at]);
    switch (single.front()) {
        case '.': return true;
        case '%': return isInClass(letter, static_cast<unsigned char>(single[1]));
        case '[': return isInSet(letter, single);
        default: return single.front() == subject_[at];
    }
}

void Matcher::pushCapture(int index) const {
    if (index >= captureCount_) {
        if (index > 0) luaL_error(lua_, "invalid capture index %%%d", index + 1);
        lua_pushlstring(lua_, whole_.data(), whole_.size());
        return;
    }
    const auto& [state, start, size] = captures_[static_cast<std::size_t>(index)];
    if (state == Capture::State::Open) luaL_error(lua_, "unfinished capture");
    if (state == Capture::State::Position) return lua_pushinteger(lua_, static_cast<lua_Integer>(start) + 1);
    lua_pushlstring(lua_, subject_.data() + start, size);
}

int Matcher::pushCaptures() const {
    const int count = std::max(captureCount_, 1);
    luaL_checkstack(lua_, count, "too many captures");
    for (int index = 0; index < count; ++index) pushCapture(index);
    return count;
}

}  // namespace alcove::script
