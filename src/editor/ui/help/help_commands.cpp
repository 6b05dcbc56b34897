#include "code/code_view.hpp"
#include "key_list.hpp"
#include "manual.hpp"
#include "map2d/map_view.hpp"
#include "pages/ui_canvas.hpp"
#include "play/game_view.hpp"
#include "view3d/world_view.hpp"

#include <alcove/editor/flipbook_document.hpp>
#include <alcove/editor/ui/editor.hpp>

#include <QApplication>
#include <QDockWidget>
#include <QMessageBox>
#include <QToolButton>

namespace alcove::editor::ui {
namespace {

Topic topicOfPanel(const QString& title) {
    static const std::map<QString, Topic> topics{{"Hierarchy", {"editor.md", "hierarchy"}},
                                                 {"Inspector", {"editor.md", "inspector"}},
                                                 {"Assets", {"editor.md", "assets"}},
                                                 {"Console", {"playing.md", "console"}},
                                                 {"Timeline", {"playing.md", "timeline"}},
                                                 {"Profiler", {"playing.md", "profiler"}},
                                                 {"Tests", {"testing.md", "in-the-editor"}},
                                                 {"Problems", {"commands.md", "check"}},
                                                 {"Search", {"scripting.md", "the-script-editor"}}};
    return topics.contains(title) ? topics.at(title) : Topic{};
}

Topic ownTopicOf(QWidget& widget) {
    if (const auto* code = dynamic_cast<const CodeView*>(&widget)) {
        const Suggestion known = code->helpAtCursor();
        return known.section.empty() ? Topic{"scripting.md"} : referenceTo(known.section, known.name);
    }
    if (dynamic_cast<const MapView*>(&widget)) return {"mapping.md", "the-map"};
    if (dynamic_cast<const WorldView*>(&widget)) return {"mapping.md", "the-3d-view"};
    if (dynamic_cast<const UICanvas*>(&widget)) return {"interface.md", "the-ui-editor"};
    if (dynamic_cast<const GameView*>(&widget)) return {"playing.md"};
    if (auto* page = dynamic_cast<Page*>(&widget); page && dynamic_cast<const FlipbookDocument*>(&page->document()))
        return {"prefabs.md", "flipbooks"};
    return dynamic_cast<const QDockWidget*>(&widget) ? topicOfPanel(widget.objectName()) : topicOf(widget);
}

/// The innermost one, or null.
QWidget* widgetUnderMouse(const QWidget& editor) {
    QWidget* found = nullptr;
    for (QWidget* widget : editor.findChildren<QWidget*>()) {
        if (widget->isVisible() && widget->underMouse() && (!found || found->isAncestorOf(widget))) found = widget;
    }
    return found;
}

/// While a script is being typed, the mouse lies anywhere, so the text's cursor is meant.
void explainWhatIsUnderTheCursor(Editor& editor) {
    QWidget* focused = QApplication::focusWidget();
    QWidget* pointed = dynamic_cast<CodeView*>(focused) ? focused : widgetUnderMouse(editor);
    if (const auto* button = dynamic_cast<const QToolButton*>(pointed); button && button->defaultAction()) {
        const QString name = button->defaultAction()->objectName().remove("…");
        if (!searchManual(name).empty()) return showManualSearch(editor, name);
    }
    for (QWidget* widget = pointed ? pointed : focused; widget; widget = widget->parentWidget()) {
        if (const Topic topic = ownTopicOf(*widget); !topic.page.isEmpty()) return showManual(editor, topic);
    }
    showManual(editor, {"editor.md"});
}

}  // namespace

void addHelpCommands(Editor& editor) {
    editor.commands().add(
        {.name = "Manual", .menu = "Help", .icon = "help", .run = [&editor] { showManual(editor, {indexPage}); }});
    editor.commands().add({.name = "Lua Reference", .menu = "Help", .icon = "script", .run = [&editor] {
                               showManual(editor, {referencePage});
                           }});
    editor.commands().add(
        {.name = "Search the Manual…", .menu = "Help", .keys = "Shift+F1", .icon = "search", .run = [&editor] {
             showManualSearch(editor, "");
         }});
    editor.commands().add({.name = "Explain This",
                           .menu = "Help",
                           .keys = "F1",
                           .help = "Opens the manual at the field, view or name under the cursor.",
                           .run = [&editor] { explainWhatIsUnderTheCursor(editor); }});
    editor.commands().add({.name = "Keys…",
                           .menu = "Help",
                           .group = 1,
                           .keys = "Ctrl+F1",
                           .help = "Lists the key of every command, and lets you change it.",
                           .run = [&editor] { showKeyList(editor); }});
    editor.commands().add({.name = "Command Palette…",
                           .menu = "View",
                           .keys = "Ctrl+Shift+P",
                           .icon = "search",
                           .help = "Finds any command by its name.",
                           .run = [&editor] { editor.commands().showPalette(); }});
    editor.commands().add({.name = "About Alcove", .menu = "Help", .group = 9, .icon = "alcove", .run = [&editor] {
                               QMessageBox::about(
                                   &editor, "About Alcove",
                                   "<h3>Alcove " ALCOVE_VERSION
                                   "</h3>An engine for first-person games built "
                                   "from sectors, under the MIT licence.<br>The editor uses Qt " QT_VERSION_STR ".");
                           }});
}

}  // namespace alcove::editor::ui
