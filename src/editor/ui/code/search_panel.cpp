// The Search panel: the lines of the project's files that hold some text.

#include "code_view.hpp"
#include "widgets/fields.hpp"

#include <alcove/editor/project_search.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

namespace alcove::editor::ui {
namespace {

class SearchPanel : public QWidget {
public:
    explicit SearchPanel(Editor& editor) : editor_(editor) {
        sought_->setObjectName("search");
        sought_->setPlaceholderText("Text in scripts, tests, shaders, levels and prefabs");
        summary_->setObjectName("searchSummary");
        summary_->setProperty("role", "faint");
        results_->setObjectName("searchResults");
        results_->setColumnCount(2);
        results_->setHeaderHidden(true);
        results_->setRootIsDecorated(false);
        results_->setUniformRowHeights(true);
        results_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        auto* row = new QHBoxLayout;
        row->addWidget(sought_, 1);
        for (QCheckBox* option : {matchesCase_, matchesWords_}) {
            row->addWidget(option);
            connect(option, &QCheckBox::clicked, this, [this] { search(); });
        }
        row->addWidget(summary_);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(4, 4, 4, 0);
        column->addLayout(row);
        column->addWidget(results_);
        setFocusProxy(sought_);

        timer_.setSingleShot(true);
        timer_.callOnTimeout([this] { search(); });
        connect(sought_, &QLineEdit::textEdited, this, [this] { timer_.start(200); });
        connect(sought_, &QLineEdit::returnPressed, this, [this] {
            search();
            results_->setCurrentItem(results_->topLevelItem(0));
            if (!found_.empty()) results_->setFocus();
        });
        const auto follow = [this](QTreeWidgetItem* item) {
            editor_.open(Location(found_.at(static_cast<std::size_t>(results_->indexOfTopLevelItem(item))).where));
        };
        connect(results_, &QTreeWidget::itemClicked, this, follow);
        connect(results_, &QTreeWidget::itemActivated, this, follow);
        subscription_ = editor.workspace().filesChanged.connect([this] {
            if (!sought_->text().isEmpty()) timer_.start(200);
        });
    }

    /// Begins with what is selected in a script.
    void open() {
        const auto* code = dynamic_cast<const CodeView*>(QApplication::focusWidget());
        if (code && code->hasSelectedText() && !code->selectedText().contains('\n'))
            sought_->setText(code->selectedText());
        editor_.showPanel("Search");
        sought_->setFocus();
        sought_->selectAll();
        search();
    }

private:
    void search() {
        constexpr std::size_t most = 1000;
        timer_.stop();
        results_->clear();
        found_ = searchProject(editor_.workspace(), sought_->text().toStdString(),
                               {matchesCase_->isChecked(), matchesWords_->isChecked()}, most);
        for (const auto& [where, text] : found_) {
            auto* item =
                new QTreeWidgetItem(results_, {QString("%1:%2").arg(qt(where.file)).arg(where.line), qt(text)});
            item->setForeground(0, colors::faint);
        }
        const QString count = found_.size() == most ? "The first %1 lines"
                              : found_.size() == 1  ? "%1 line"
                                                    : "%1 lines";
        summary_->setText(sought_->text().isEmpty() ? "" : count.arg(found_.size()));
    }

    Editor& editor_;
    std::vector<FoundLine> found_;
    QLineEdit* sought_ = new QLineEdit;
    QCheckBox* matchesCase_ = new QCheckBox("Match case");
    QCheckBox* matchesWords_ = new QCheckBox("Whole words");
    QLabel* summary_ = new QLabel;
    QTreeWidget* results_ = new QTreeWidget;
    QTimer timer_;
    Subscription subscription_;
};

}  // namespace

void addSearch(Editor& editor) {
    auto* panel = new SearchPanel(editor);
    editor.addPanel("Search", panel, Qt::BottomDockWidgetArea);
    editor.commands().add({.name = "Search in Project…",
                           .menu = "Edit",
                           .group = 7,
                           .keys = "Ctrl+Shift+F",
                           .icon = "search",
                           .help = "Lists the lines of the project's files that contain some text.",
                           .run = [panel] { panel->open(); }});
}

}  // namespace alcove::editor::ui
