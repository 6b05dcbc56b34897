#include <alcove/core/diagnostics.hpp>
#include <alcove/core/limits.hpp>

#include <fmt/core.h>

namespace alcove {

std::string Limit::text() const {
    if (unit == "bytes") return fmt::format("{} may have at most {} MiB", holder, most / limits::mebibyte);
    std::string digits = std::to_string(most);
    for (std::size_t end = digits.size(); end > 3;) digits.insert(end -= 3, 1, ',');
    return fmt::format("{} may have at most {} {}", holder, digits, unit);
}

void Limit::enforce(std::size_t amount) const {
    if (amount > most) throw InputError(text());
}

}  // namespace alcove
