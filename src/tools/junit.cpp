#include <alcove/core/text.hpp>
#include <alcove/tools/testing.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace alcove::tools {
namespace {

std::string escaped(std::string_view text) {
    std::string xml;
    while (!text.empty()) {
        const char32_t code = takeCodePoint(text);
        const bool isAllowed = code == U'\n' || code == U'\t' || (code >= U' ' && code < 0xD800) ||
                               (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code <= 0x10FFFF);
        if (code == U'<' || code == U'>' || code == U'&' || code == U'"' || code == U'\n') {
            xml += fmt::format("&#{};", static_cast<unsigned>(code));
        } else {
            appendCodePoint(xml, isAllowed ? code : U'\uFFFD');
        }
    }
    return xml;
}

}  // namespace

std::string formatJUnit(const std::vector<CaseResult>& results) {
    const auto failures =
        std::ranges::count_if(results, [](const CaseResult& result) { return !result.failure.empty(); });
    const std::string totals = fmt::format(R"(tests="{}" failures="{}")", results.size(), failures);
    std::string xml = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"alcove\" {0}>\n", totals);
    for (const auto& [file, name, failure, seconds] : results) {
        xml += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")", escaped(file), escaped(name),
                           seconds);
        xml += failure.empty() ? "/>\n"
                               : fmt::format(">\n      <failure message=\"{0}\">{0}</failure>\n    </testcase>\n",
                                             escaped(failure));
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace alcove::tools
