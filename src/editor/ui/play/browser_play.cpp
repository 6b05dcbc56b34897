#include "shell/background_command.hpp"

#include <QDesktopServices>
#include <QRegularExpression>
#include <QUrl>

namespace alcove::editor::ui {
namespace {

/// It exports the project again for each visit, so one serves until it is stopped.
class WebServer : public BackgroundCommand {
public:
    static constexpr const char* task = "Preparing the game for a browser";

    explicit WebServer(Editor& editor)
        : BackgroundCommand(editor, task, "The game cannot be played in a browser",
                            {"run", "--target", "web", "--", QString::fromStdString(editor.project().root)}) {}

    void openInBrowser() const {
        if (!address_.isEmpty()) QDesktopServices::openUrl(QUrl(address_));
    }

private:
    void onLine(const QString& line) override {
        const QRegularExpressionMatch address = QRegularExpression(R"(http://\S+)").match(line);
        if (!address.hasMatch()) return;
        address_ = address.captured();
        showProgress(QString("The game is at %1. Reload that page to play what you have saved since.").arg(address_));
        openInBrowser();
    }

    void onSuccess(const QStringList&) override { post(Severity::Info, "The game's web server has stopped."); }

    QString address_;
};

void playInBrowser(Editor& editor) {
    editor.commitTyping();
    saveModifiedPages(editor);
    if (const BackgroundCommand* server = BackgroundCommand::find(editor, WebServer::task))
        return static_cast<const WebServer*>(server)->openInBrowser();
    new WebServer(editor);
}

}  // namespace

void addBrowserPlay(Editor& editor) {
    editor.commands().add({.name = "Play in Browser",
                           .menu = "Play",
                           .help = "Saves all files, and plays the game's web version from its first level.",
                           .run = [&editor] { playInBrowser(editor); }});
}

}  // namespace alcove::editor::ui
