// The tab in which a script is written, with its find bar and commands.

#include "code_view.hpp"
#include "help/manual.hpp"
#include "widgets/places.hpp"

#include <alcove/editor/project_search.hpp>
#include <alcove/editor/ui/editor.hpp>
#include <alcove/editor/ui/notices.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/tools/testing.hpp>

#include <QBoxLayout>
#include <QCheckBox>
#include <QDesktopServices>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QUrl>

namespace alcove::editor::ui {
namespace {

class FindBar : public QWidget {
public:
    FindBar(Editor& editor, CodeView& code) : editor_(editor), code_(code) {
        sought_->setObjectName("find");
        sought_->setPlaceholderText("Find");
        replacement_->setObjectName("replace");
        replacement_->setPlaceholderText("Replace with");
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(6, 4, 6, 4);
        const auto addButton = [&](const QString& text, const std::function<void()>& action) {
            auto* button = new QPushButton(text);
            button->setFocusPolicy(Qt::NoFocus);
            connect(button, &QPushButton::clicked, this, action);
            row->addWidget(button);
        };
        row->addWidget(sought_);
        row->addWidget(matchesCase_);
        addButton("Next", [this] { findNext(true); });
        row->addWidget(replacement_);
        addButton("Replace", [this] { replace(); });
        addButton("Replace All", [this] { replaceAll(); });
        connect(sought_, &QLineEdit::textEdited, this, [this] { findFrom(CodeView::SCI_GETSELECTIONSTART, true); });
        hide();
    }

    void open() {
        if (code_.hasSelectedText() && !code_.selectedText().contains('\n')) sought_->setText(code_.selectedText());
        show();
        sought_->setFocus();
        sought_->selectAll();
    }

    void findNext(bool isForward) {
        findFrom(isForward ? CodeView::SCI_GETSELECTIONEND : CodeView::SCI_GETSELECTIONSTART, isForward);
    }

protected:
    bool event(QEvent* event) override {
        const auto* key = dynamic_cast<const QKeyEvent*>(event);
        const bool isEnter = key && (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter);
        if (!isEnter && (!key || key->key() != Qt::Key_Escape)) return QWidget::event(event);
        event->accept();
        if (event->type() != QEvent::KeyPress) return true;
        if (!isEnter) {
            hide();
            code_.setFocus();
        } else {
            replacement_->hasFocus() ? replace() : findNext(!key->modifiers().testFlag(Qt::ShiftModifier));
        }
        return true;
    }

private:
    /// `place` is the message that gives the position to start from.
    void findFrom(unsigned place, bool isForward) {
        int line = 0;
        int index = 0;
        code_.lineIndexFromPosition(static_cast<int>(code_.SendScintilla(place)), &line, &index);
        if (sought_->text().isEmpty()) return;
        if (!code_.findFirst(sought_->text(), false, matchesCase_->isChecked(), false, true, isForward, line, index))
            editor_.say(QString("There is no “%1”").arg(sought_->text()), Severity::Warning);
    }

    [[nodiscard]] Qt::CaseSensitivity sensitivity() const {
        return matchesCase_->isChecked() ? Qt::CaseSensitive : Qt::CaseInsensitive;
    }

    void replace() {
        if (code_.hasSelectedText() && code_.selectedText().compare(sought_->text(), sensitivity()) == 0)
            code_.replaceSelectedText(replacement_->text());
        findNext(true);
    }

    void replaceAll() {
        int count = 0;
        for (bool found = code_.findFirst(sought_->text(), false, matchesCase_->isChecked(), false, false, true, 0, 0);
             found; found = code_.findNext(), ++count)
            code_.replace(replacement_->text());
        editor_.say(QString("Replaced %1").arg(count));
    }

    Editor& editor_;
    CodeView& code_;
    QLineEdit* sought_ = new QLineEdit;
    QLineEdit* replacement_ = new QLineEdit;
    QCheckBox* matchesCase_ = new QCheckBox("Match case");
};

/// The engine's names are defined in the reference.
void goToDefinition(Editor& editor, const Document& script, CodeView& code) {
    const Suggestion known = helpAt(tools::testingApi(), script.text(), code.caret());
    const std::vector<Location> places = definitionsAt(editor.workspace(), script.path(), script.text(), code.caret());
    const bool isOwn = places.size() == 1 && places.front().file.ends_with(script.path());
    if (!known.section.empty() && !isOwn) return showManual(editor, referenceTo(known.section, known.name));
    if (places.empty()) return editor.say("No definition of that was found", Severity::Warning);
    places.size() == 1 ? static_cast<void>(editor.open(places.front()))
                       : offerPlaces(editor, "Several scripts define that name", places);
}

class ScriptPage : public Page {
public:
    ScriptPage(Editor& editor, const std::string& path)
        : script_(editor.workspace(), path), code(new CodeView(script_)), findBar(new FindBar(editor, *code)) {
        fault_->setObjectName("scriptFault");
        fault_->setTextFormat(Qt::PlainText);
        fault_->setWordWrap(true);
        fault_->setMargin(6);
        fault_->hide();
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(findBar);
        column->addWidget(code, 1);
        column->addWidget(fault_);
        setFocusProxy(code);
        subscriptions_ = {code->checked.connect([this] { showFault(); }),
                          code->followed.connect([this, &editor] { goToDefinition(editor, script_, *code); })};
        connect(code, &CodeView::cursorPositionChanged, this, [&editor](int line, int index) {
            editor.setReadout(QString("Line %1, column %2").arg(line + 1).arg(index + 1));
        });
    }
    // The view uses the document.
    ~ScriptPage() override { delete code; }

    Document& document() override { return script_; }

    void goToLine(int line) override {
        code->SendScintilla(CodeView::SCI_GOTOPOS, code->SendScintilla(CodeView::SCI_GETLINEINDENTPOSITION, line - 1));
        code->ensureLineVisible(line - 1);
    }

    std::function<void()> actionFor(EditAction editAction) override {
        switch (editAction) {
            case EditAction::Cut: return [this] { code->cut(); };
            case EditAction::Copy: return [this] { code->copy(); };
            case EditAction::Paste: return [this] { code->paste(); };
            case EditAction::SelectAll: return [this] { code->selectAll(); };
            default: return {};
        }
    }

private:
    void showFault() {
        fault_->setVisible(!code->faults().empty());
        if (code->faults().empty()) return;
        const Diagnostic& gravest = *std::ranges::max_element(code->faults(), {}, &Diagnostic::severity);
        fault_->setText(QString("Line %1: %2").arg(gravest.where.line).arg(QString::fromStdString(gravest.message)));
        fault_->setStyleSheet("color: " + colorOf(gravest.severity).name());
    }

    TextDocument script_;
    QLabel* fault_ = new QLabel;
    std::vector<Subscription> subscriptions_;

public:
    CodeView* const code;
    FindBar* const findBar;
};

void openElsewhere(Editor& editor, ScriptPage& page) {
    if (!editor.saver().save(page)) return;
    const QFileInfo file(QString::fromStdString(editor.workspace().diskPath(page.document().path())));
    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(file.absoluteFilePath())))
        throw InputError("no program is set up to open .lua files on this desktop");
}

}  // namespace

void addScriptEditing(Editor& editor) {
    editor.pages().addKind(
        {".lua", "script", [&editor](const std::string& path) { return new ScriptPage(editor, path); }});
    const auto inFront = [&editor] { return dynamic_cast<ScriptPage*>(editor.page()); };
    const auto add = [&](const char* name, const char* keys, const std::function<void(ScriptPage&)>& run) {
        editor.commands().add({.name = name,
                               .menu = "Edit",
                               .group = 7,
                               .keys = keys,
                               .run = [=] { run(*inFront()); },
                               .isEnabled = [=] { return inFront() != nullptr; }});
    };
    add("Find and Replace…", "Ctrl+F; Ctrl+H", [](ScriptPage& page) { page.findBar->open(); });
    add("Find Next", "F3", [](ScriptPage& page) { page.findBar->findNext(true); });
    add("Find Previous", "Shift+F3", [](ScriptPage& page) { page.findBar->findNext(false); });
    add("Complete Name", "Ctrl+Space", [](ScriptPage& page) { page.code->complete(); });
    add("Go to Definition", "F12",
        [&editor](ScriptPage& page) { goToDefinition(editor, page.document(), *page.code); });
    add("Indent Lines", "Ctrl+I", [](ScriptPage& page) { page.code->reindent(); });
    add("Comment Lines", "Ctrl+/", [](ScriptPage& page) { page.code->toggleComment(); });
    add("Open in My Own Editor", "", [&editor](ScriptPage& page) { openElsewhere(editor, page); });
    editor.keep(editor.pages().switched.connect([&editor, inFront] {
        if (inFront())
            editor.setHint(
                "Ctrl+S saves, and reloads the script in a running game. Ctrl+Space completes, F12 goes to a "
                "definition, and F1 explains a name.");
    }));
}

}  // namespace alcove::editor::ui
