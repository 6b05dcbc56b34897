// Each feature is one function, defined beside its widgets. Panels on one side are tabs, in this order.

#include "features.hpp"

namespace alcove::editor::ui {

void addDocumentCommands(Editor& editor);
void addLevelEditing(Editor& editor);
void addHierarchy(Editor& editor);
void addInspector(Editor& editor);
void addAssetBrowser(Editor& editor);
void addProjectSettings(Editor& editor);
void addFlipbookEditing(Editor& editor);

void addScriptEditing(Editor& editor);
void addPlayCommands(Editor& editor);
void addBrowserPlay(Editor& editor);
void addGameWindow(Editor& editor);
void addRouteWarnings(Editor& editor);
void addTimeline(Editor& editor);
void addProfiler(Editor& editor);
void addTests(Editor& editor);
void addConsole(Editor& editor);
void addProblems(Editor& editor);
void addSearch(Editor& editor);
void addExport(Editor& editor);
void addHelpCommands(Editor& editor);

void addFeatures(Editor& editor) {
    addDocumentCommands(editor);
    addLevelEditing(editor);
    addHierarchy(editor);
    addInspector(editor);
    addAssetBrowser(editor);
    addProjectSettings(editor);
    addFlipbookEditing(editor);

    addScriptEditing(editor);
    addPlayCommands(editor);
    addBrowserPlay(editor);
    addGameWindow(editor);
    addRouteWarnings(editor);
    addConsole(editor);
    addTimeline(editor);
    addProfiler(editor);
    addProblems(editor);
    addTests(editor);
    addSearch(editor);
    addExport(editor);
    addHelpCommands(editor);
}

}  // namespace alcove::editor::ui
