#pragma once

#include <alcove/core/diagnostics.hpp>
#include <alcove/core/value.hpp>

#include <optional>

namespace alcove::scene {

/// Comments and trailing commas are allowed. Nothing if it is malformed, with the line and the cause in `faults`.
std::optional<Value> parseJson(std::string_view text, const std::string& file, Diagnostics& faults);

/// Indented, with keys in the order given and lists of plain values on one line.
std::string formatJson(const Value& value);

}  // namespace alcove::scene
