#include "background_command.hpp"

#include <alcove/editor/ui/prompts.hpp>

#include <QDesktopServices>
#include <QDir>
#include <QUrl>

namespace alcove::editor::ui {
namespace {

class ExportCommand : public BackgroundCommand {
public:
    static constexpr const char* task = "Exporting";

    ExportCommand(Editor& editor, const QString& target, const QString& folder)
        : BackgroundCommand(
              editor, task, "Nothing was exported",
              {"export", "--target", target, "--", QString::fromStdString(editor.project().root), folder}),
          folder_(folder) {}

private:
    void onLine(const QString& line) override {
        lastLine_ = line;
        showProgress(QString("%1. %2…").arg(task, line));
    }

    void onSuccess(const QStringList& warnings) override {
        QString text = "Exported the game. " + lastLine_;
        if (!warnings.empty()) text += QString(" Warnings: %1; the first is %2").arg(warnings.size()).arg(warnings[0]);
        post(warnings.empty() ? Severity::Info : Severity::Warning, text,
             {{"Open Folder", [folder = folder_] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder)); }}});
    }

    QString folder_;
    QString lastLine_;
};

void askAndExport(Editor& editor, const QString& target, QString& lastFolder) {
    editor.commitTyping();
    const QDir project(QDir(QString::fromStdString(editor.project().root)).absolutePath());
    if (lastFolder.isEmpty()) lastFolder = project.path() + "-" + target;
    askForText(editor, "Export Game", "Saves all files, and makes this folder and an archive beside it:", lastFolder,
               [&](const QString& typed) {
                   if (typed.trimmed().isEmpty()) throw InputError("the folder needs a name");
                   if (BackgroundCommand::find(editor, ExportCommand::task))
                       throw InputError("another export is still going on");
                   saveModifiedPages(editor);
                   new ExportCommand(editor, target, lastFolder = project.absoluteFilePath(typed));
               });
}

}  // namespace

void addExport(Editor& editor) {
    for (const auto& [target, name] : {std::pair("linux", "Linux"), {"windows", "Windows"}, {"web", "the Web"}}) {
        editor.commands().add({.name = QString("Export Game for %1…").arg(name),
                               .menu = "File",
                               .group = 3,
                               .help = "Makes a game that runs without Alcove.",
                               .run = [&editor, target = QString(target), lastFolder = QString()]() mutable {
                                   askAndExport(editor, target, lastFolder);
                               }});
    }
}

}  // namespace alcove::editor::ui
