#pragma once

#include <alcove/editor/ui/editor.hpp>
#include <alcove/editor/ui/notices.hpp>

#include <QProcess>

namespace alcove::editor::ui {

/// A run of the `alcove` program, during which the editor stays free. It reports in one notice, and deletes itself when
/// it is over.
class BackgroundCommand : public QProcess {
public:
    BackgroundCommand(const BackgroundCommand&) = delete;
    BackgroundCommand& operator=(const BackgroundCommand&) = delete;
    ~BackgroundCommand() override;

    /// The one that is doing the task, or null.
    static BackgroundCommand* find(Editor& editor, const QString& task);

protected:
    /// `task` is the first notice, as in "Exporting". `failure` begins the last if the program fails.
    BackgroundCommand(Editor& editor, const QString& task, QString failure, const QStringList& arguments);

    virtual void onLine(const QString& line) = 0;
    virtual void onSuccess(const QStringList& warnings) = 0;

    /// With a button that stops the program.
    void showProgress(const QString& text);
    void post(Severity severity, const QString& text, const std::vector<Notices::Answer>& answers = {});

private:
    void report(int status);
    void retire();

    Editor& editor_;
    QString task_;
    QString failure_;
    bool wasStopped_ = false;  ///< By the user, who then needs no report.
};

/// The program reads the project from disk. Throws `InputError` if a file stays unsaved.
void saveModifiedPages(Editor& editor);

}  // namespace alcove::editor::ui
