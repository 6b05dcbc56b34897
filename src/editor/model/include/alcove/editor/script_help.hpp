#pragma once

// What the editor can tell of a script as it is typed. All of it follows from the API's declarations.

#include <alcove/core/diagnostics.hpp>

namespace alcove::script {
class Api;
}

namespace alcove::editor {

struct Suggestion {
    std::string name;
    std::string signature;  ///< As in `FindEntity(name: string): Entity?`.
    std::string help;
};

/// How many bytes before `at` belong to the name that is being typed there.
std::size_t typedLength(std::string_view text, std::size_t at);

/// The names that could stand where that one does and begin as it does, in any case, sorted. After a dot or a colon
/// these are the members of what comes before, whose type is traced through fields, assignments and `---@param`.
std::vector<Suggestion> suggestionsAt(const script::Api& api, std::string_view text, std::size_t at);

/// Of the name that `at` lies in. Its name is empty if nothing is known.
Suggestion helpAt(const script::Api& api, std::string_view text, std::size_t at);

/// Why the script would not load, and the warnings that it would give.
std::vector<Diagnostic> faultsOfScript(std::string_view text, const std::string& file);

}  // namespace alcove::editor
