#pragma once

// Edits of a project's files. They reach the disk at once, and are undone in the history of the document that they are
// given. Paths are in Assets, and may be those of folders.

#include <alcove/core/diagnostics.hpp>
#include <alcove/core/value.hpp>
#include <alcove/editor/document.hpp>

namespace alcove::editor {

/// A history for these edits while no document is open.
class LooseHistory : public Document {
public:
    explicit LooseHistory(Workspace& workspace) : Document(workspace, "") {}

    [[nodiscard]] std::string text() const override { return ""; }
    void setText(const std::string&, const std::string&) override {}
};

/// Sets a key of alcove.json, or takes it out if the value is null. Throws `InputError` if the game would refuse it.
void setProjectValue(Document& history, const std::string& key, const Value& value);

/// Where levels, prefabs, flipbooks and alcove.json name it, with the unsaved edits of open documents, then the
/// models that are made of it, and then the lines of scripts and tests that spell it.
std::vector<Location> usersOf(const Workspace& workspace, const std::string& path);

/// Updates what names it, on disk and in open documents. Returns the mentions, which are left for the user to change.
/// A model that cannot be rewritten takes its pictures along, and a move that would part it from them is refused.
std::vector<Location> moveAsset(Document& history, const std::string& from, const std::string& destination);
void deleteAsset(Document& history, const std::string& path);
/// Within `edit`. Nothing for `bytes` removes the file. Undo leaves alone a file that has been changed since.
void replaceFile(Document& history, const std::string& path, std::optional<std::string> bytes);

// New files are not undone, since the user may have gone on to fill them. These return the path that they made.

/// Throws `InputError` if the path is taken.
std::string createFile(const Workspace& workspace, const std::string& path, std::string_view bytes);
/// Copies in a file or folder from anywhere, under a name that is free.
std::string importAsset(const Workspace& workspace, const std::string& source, const std::string& folder);

/// What a new script starts as.
std::string_view blankScript();

}  // namespace alcove::editor
