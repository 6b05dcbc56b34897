#include "asset_actions.hpp"

#include "widgets/fields.hpp"
#include "widgets/places.hpp"
#include "widgets/plain_text.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/file_edits.hpp>
#include <alcove/editor/ui/notices.hpp>
#include <alcove/editor/ui/prompts.hpp>

#include <QDir>
#include <QMessageBox>
#include <QPushButton>

namespace alcove::editor::ui {
namespace {

/// What tells a file's kind, as in ".png" or ".level.json".
std::string suffixOf(std::string_view path) {
    const std::string_view name = fileName(path);
    const std::string_view stem = withoutSuffix(name, ".json");
    return std::string(name.substr(std::min(stem.rfind('.'), stem.size())));
}

}  // namespace

std::string pathInside(const std::string& folder, std::string_view name) {
    return (folder.empty() ? "" : folder + "/") + std::string(name);
}

void AssetActions::import(const QStringList& files, const std::string& folder) {
    for (const QString& file : files)
        editor_.attempt([&] { done(importAsset(editor_.workspace(), file.toStdString(), folder)); });
}

void AssetActions::makeFolder(const std::string& parent) {
    askForText(editor_, "New Folder", "Its name:", "", [&](const QString& typed) {
        const std::string path = pathInside(parent, typed.toStdString());
        const QString onDisk = qt(editor_.workspace().diskPath(path));
        if (QFileInfo::exists(onDisk)) throw InputError("'" + path + "' exists already");
        if (!QDir().mkpath(onDisk)) throw InputError("cannot make '" + path + "'");
        done(path);
    });
}

void AssetActions::rename(const std::string& path, bool isFolder) {
    if (path.empty()) return;
    const std::string suffix = isFolder ? "" : suffixOf(path);
    askForText(editor_, "Rename or Move",
               "The new path in Assets. Levels, prefabs, flipbooks and models that use it are updated.",
               qt(withoutSuffix(path, suffix)), [&](const QString& typed) {
                   if (typed.isEmpty()) throw InputError("type a name");
                   const std::string to =
                       typed.toStdString() + (typed.endsWith('/') ? std::string(fileName(path)) : "");
                   move(path, std::string(withoutSuffix(to, suffix)) + suffix);
               });
}

void AssetActions::move(const std::string& from, const std::string& to) {
    std::vector<Location> mentions;
    withHistory(editor_, [&](Document& history) { mentions = moveAsset(history, from, to); });
    done(to);
    editor_.say(QString("Moved to %1.").arg(qt(to)));
    reportMentions(editor_, from, mentions);
}

void AssetActions::findUses(const std::string& path) {
    editor_.attempt([&] {
        const std::vector<Location> users = usersOf(editor_.workspace(), path);
        users.empty() ? editor_.say("No file refers to " + qt(path) + ".")
                      : offerPlaces(editor_, "Files that use " + qt(path), users);
    });
}

void AssetActions::remove(const std::string& path) {
    if (path.empty()) return;
    editor_.attempt([&] {
        const std::vector<Location> users = usersOf(editor_.workspace(), path);
        QMessageBox question(users.empty() ? QMessageBox::Question : QMessageBox::Warning, "Delete",
                             withoutMarkup("Delete " + qt(path) + "?"), QMessageBox::Cancel, &editor_);
        question.setInformativeText(
            withoutMarkup((users.empty() ? "No file refers to it." : "It is used by:\n" + listed(users, "\n")) +
                          (editor_.level() ? "\n\nUndo brings it back while this level is open."
                                           : "\n\nWith no level open, this cannot be undone.")));
        const QPushButton* confirm = question.addButton("Delete", QMessageBox::DestructiveRole);
        question.exec();
        if (question.clickedButton() != confirm) return;
        withHistory(editor_, [&](Document& history) {
            deleteAsset(history, path);
            editor_.say(qt("A copy is kept in " + editor_.workspace().backups().trashFolder()));
        });
        done("");
    });
}

}  // namespace alcove::editor::ui
