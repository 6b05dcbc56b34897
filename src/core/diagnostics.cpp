#include <alcove/core/diagnostics.hpp>

#include <algorithm>

namespace alcove {

std::string Diagnostic::text() const {
    std::string result = where.file;
    if (where.line > 0) result += ":" + std::to_string(where.line);
    if (!result.empty()) result += ": ";
    if (severity == Severity::Warning) result += "warning: ";
    return result + message;
}

std::size_t Diagnostics::errorCount() const {
    return static_cast<std::size_t>(std::ranges::count(all_, Severity::Error, &Diagnostic::severity));
}

std::string Diagnostics::text() const {
    std::string result;
    for (const Diagnostic& diagnostic : all_) result += (result.empty() ? "" : "\n") + diagnostic.text();
    return result;
}

}  // namespace alcove
