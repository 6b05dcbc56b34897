#pragma once

#include <QApplication>

namespace alcove::editor::ui {

class Editor;

/// Qt, set up as the editor needs it.
class Application : public QApplication {
public:
    Application(int& argumentCount, char** arguments);
};

/// Shows a window on a project, given as its folder or its alcove.json, and lists it as recent. The window deletes
/// itself when it is closed. Throws `InputError`.
Editor& openProject(const QString& path);

/// Shows the window that makes and opens projects. It closes when one is open.
QWidget& showStartPage();

/// Asks for a project's folder. Empty if the user cancels.
QString askForProject(QWidget* parent);

/// Folders, the latest first.
QStringList recentProjects();

}  // namespace alcove::editor::ui
