#pragma once

#include <alcove/editor/ui/editor.hpp>

namespace alcove::editor::ui {

/// A path in a folder of Assets. The empty folder is Assets itself.
std::string pathInside(const std::string& folder, std::string_view name);

/// What the Assets panel does to files, with the questions that go before and the messages that come after.
class AssetActions {
public:
    explicit AssetActions(Editor& editor) : editor_(editor) {}

    void import(const QStringList& files, const std::string& folder);
    void makeFolder(const std::string& parent);
    void rename(const std::string& path, bool isFolder);
    /// Throws `InputError`.
    void move(const std::string& from, const std::string& to);
    void findUses(const std::string& path);
    void remove(const std::string& path);

    /// Sent with the path of what was made or moved, or with an empty one after a removal.
    Signal<const std::string&> done;

private:
    Editor& editor_;
};

}  // namespace alcove::editor::ui
