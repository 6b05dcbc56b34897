#pragma once

// The manual, which is compiled into the editor.

#include <QString>
#include <vector>

class QWidget;

namespace alcove::editor::ui {

/// A place in the manual.
struct Topic {
    QString page;     ///< A file name without its folder, as in "editor.md".
    QString section;  ///< The anchor of a heading, as in "the-map"; empty for the top.
    QString entry;    ///< The name that a row or a paragraph of that section begins with.

    bool operator==(const Topic&) const = default;
};

/// One item of the table of contents, or one line that a search has found.
struct ManualEntry {
    QString title;
    Topic topic;
};

inline constexpr const char* indexPage = "README.md";
inline constexpr const char* referencePage = "reference.md";

Topic referenceTo(std::string_view heading, std::string_view name = "");
/// The anchor that links give a heading.
QString anchorOf(const QString& heading);

/// The index, and then the pages in the order in which it lists them.
std::vector<ManualEntry> manualContents();
std::vector<ManualEntry> sectionsOf(const QString& page);
/// Markdown; empty if there is no such page. The reference is long, so it is given one section at a time.
QString markdownOf(const Topic& topic);
/// Empty if there is none.
QByteArray manualPicture(const QString& path);
/// The headings, then the reference's entries, and then the other lines that have all of the words.
std::vector<ManualEntry> searchManual(const QString& words);

/// Opens the manual's window, of which each editor has one.
void showManual(QWidget& editor, const Topic& topic);
void showManualSearch(QWidget& editor, const QString& words);

/// Says where F1 leads while the mouse is over a widget, or over any of its children that has no topic of its own.
void setTopic(QWidget& widget, const Topic& topic);
/// Its page is empty if it has none.
Topic topicOf(const QWidget& widget);

}  // namespace alcove::editor::ui
