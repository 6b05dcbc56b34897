#pragma once

// Ways of asking the user for one thing.

#include <QIcon>
#include <QString>
#include <functional>
#include <optional>
#include <vector>

class QWidget;

namespace alcove::editor::ui {

class Editor;

struct Choice {
    QString text;
    QString detail;  ///< Shown faintly on the right.
    QIcon icon;
    std::function<void()> take;
    QString help;              ///< Shown under the list while this is the current choice. Typing searches it too.
    bool isPreferred = false;  ///< Listed before the others that match what is typed.
};

/// Drops a list from the top of the owner's window, and returns at once. Typing narrows it, and Enter or a click takes
/// one. It goes away if the owner does.
void offerChoices(QWidget& owner, const QString& prompt, std::vector<Choice> choices);

/// Some of the tiles, by their places among all.
struct TileGroup {
    QString name;
    const char* icon;
    std::vector<std::size_t> members;
};

struct Tiles {
    std::vector<Choice> choices;    ///< Their details are tips, and typing searches those too.
    std::vector<TileGroup> groups;  ///< Listed at the side. The first is shown at the start.
    std::size_t current = 0;
    /// A second line under a tile's name, such as "64 × 128". It is asked for only when it is needed.
    std::function<QString(std::size_t)> captionOf;
};

/// The same as a grid of large icons.
void offerTiles(QWidget& owner, const QString& prompt, Tiles tiles);

/// Offers the project's pictures, and "None", which gives an empty path.
void offerPictures(QWidget& owner, Editor& editor, const std::string& current,
                   const std::function<void(const std::string& path)>& take);
/// Offers just these.
void offerPicturesAmong(QWidget& owner, Editor& editor, const QString& prompt, const std::vector<std::string>& paths,
                        const std::string& current, const std::function<void(const std::string& path)>& take);

/// Waits for a line of text. While `take` throws `InputError`, the question stays open, with the cause and what was
/// typed. False if the user cancels.
bool askForText(QWidget& owner, const QString& title, const QString& label, const QString& offered,
                const std::function<void(const QString&)>& take);

/// Waits for text of several lines, which wrap. Nothing if the user cancels.
std::optional<QString> askForLongText(QWidget& owner, const QString& title, const QString& offered);

}  // namespace alcove::editor::ui
