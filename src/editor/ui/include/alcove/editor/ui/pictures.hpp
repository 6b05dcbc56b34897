#pragma once

#include <alcove/assets/folder.hpp>

#include <QIcon>
#include <QImage>

namespace alcove::editor::ui {

/// The pictures of Assets, decoded as the game decodes them, and kept.
class Pictures {
public:
    explicit Pictures(const assets::Folder& folder) : folder_(folder) {}

    /// Sorted paths of those on disk.
    [[nodiscard]] std::vector<std::string> list() const;
    /// The placeholder, for one that is missing or damaged.
    const QImage& image(const std::string& path);
    /// It is decoded when first painted, so a long list of them costs little. An empty path gives a blank.
    QIcon thumbnail(const std::string& path);
    /// After the file has changed.
    void forget(const std::string& path) { images_.erase(path); }

private:
    const assets::Folder& folder_;
    std::map<std::string, QImage> images_;
};

}  // namespace alcove::editor::ui
