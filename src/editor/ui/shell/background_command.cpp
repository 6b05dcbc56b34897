#include "background_command.hpp"

#include "widgets/programs.hpp"

#include <QRegularExpression>

namespace alcove::editor::ui {
namespace {

/// The program's exit status when the project has errors.
constexpr int statusForFaults = 1;

QString objectNameOfCommand(const QString& task) { return task + " command"; }

}  // namespace

BackgroundCommand::BackgroundCommand(Editor& editor, const QString& task, QString failure, const QStringList& arguments)
    : QProcess(&editor.notices()), editor_(editor), task_(task), failure_(std::move(failure)) {
    setObjectName(objectNameOfCommand(task));
    connect(this, &QProcess::readyReadStandardOutput, this, [this] {
        while (canReadLine()) onLine(QString::fromUtf8(readLine()).trimmed());
    });
    connect(this, &QProcess::finished, this, [this](int status) { report(status); });
    connect(this, &QProcess::errorOccurred, this, [this](ProcessError error) {
        if (error != FailedToStart) return;
        post(Severity::Error, QString("%1: %2: %3").arg(failure_, program(), errorString()));
        retire();
    });
    showProgress(task + "…");
    start(commandLineProgram(), arguments);
}

// When the editor closes, the program is given time to clear up.
BackgroundCommand::~BackgroundCommand() {
    disconnect();
    terminate();
    waitForFinished();
}

BackgroundCommand* BackgroundCommand::find(Editor& editor, const QString& task) {
    return static_cast<BackgroundCommand*>(editor.notices().findChild<QProcess*>(objectNameOfCommand(task)));
}

void BackgroundCommand::showProgress(const QString& text) {
    post(Severity::Info, text, {{"Stop", [this] {
                                     disconnect(this, &QProcess::readyReadStandardOutput, nullptr, nullptr);
                                     wasStopped_ = true;
                                     terminate();
                                 }}});
}

void BackgroundCommand::post(Severity severity, const QString& text, const std::vector<Notices::Answer>& answers) {
    editor_.notices().post(task_, severity, text, answers);
}

void BackgroundCommand::report(int status) {
    retire();
    if (wasStopped_) return;
    const QStringList faults = QString::fromUtf8(readAllStandardError()).split('\n', Qt::SkipEmptyParts);
    if (status == 0 && exitStatus() == NormalExit) return onSuccess(faults);
    const auto error = std::ranges::find_if(faults, [](const QString& line) { return !line.contains("warning: "); });
    const QString cause = error == faults.end() ? errorString() : *error;
    std::vector<Notices::Answer> answers;
    const QRegularExpressionMatch place = QRegularExpression(R"(^(.+?)(?::(\d+))?: )").match(cause);
    if (status == statusForFaults && place.hasMatch()) {
        const Location where{place.captured(1).toStdString(), place.captured(2).toInt()};
        answers.push_back({"Go There", [&editor = editor_, where] { editor.open(where); }});
    }
    post(Severity::Error, failure_ + ": " + cause, answers);
}

void BackgroundCommand::retire() {
    setObjectName("");
    deleteLater();
}

void saveModifiedPages(Editor& editor) {
    for (Page* page : editor.pages().all()) {
        if (page->document().isModified() && !editor.saver().save(*page))
            throw InputError(titleOf(page->document()).toStdString() + " is not saved");
    }
}

}  // namespace alcove::editor::ui
