// The manual's window: its contents or what a search has found, beside a page.

#include "manual_view.hpp"
#include "widgets/fields.hpp"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialog>
#include <QLineEdit>
#include <QScreen>
#include <QShortcut>
#include <QSplitter>
#include <QToolButton>
#include <QTreeWidget>

namespace alcove::editor::ui {
namespace {

class ManualWindow : public QDialog {
public:
    explicit ManualWindow(QWidget& editor) : QDialog(&editor, Qt::Window) {
        setObjectName("manual");
        setWindowTitle("Alcove Manual");
        sought_->setObjectName("manualSearch");
        sought_->setPlaceholderText("Search the manual");
        sought_->setClearButtonEnabled(true);
        list_->setObjectName("manualContents");
        list_->setHeaderHidden(true);
        auto* row = new QHBoxLayout;
        row->addWidget(back_);
        row->addWidget(sought_);
        auto* side = new QWidget;
        auto* column = new QVBoxLayout(side);
        column->setContentsMargins(6, 6, 0, 6);
        column->addLayout(row);
        column->addWidget(list_);
        auto* halves = new QSplitter;
        halves->addWidget(side);
        halves->addWidget(view_);
        halves->setStretchFactor(1, 1);
        halves->setSizes({280, 820});
        (new QHBoxLayout(this))->addWidget(halves);
        layout()->setContentsMargins({});
        resize(QSize(1100, 800).boundedTo(screen()->availableSize() - QSize(0, 48)));

        connect(sought_, &QLineEdit::textChanged, this, [this] { list(); });
        connect(sought_, &QLineEdit::returnPressed, this, [this] { takeFirst(); });
        connect(list_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
            if (item) go(topics_.at(item));
        });
        connect(view_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { follow(link); });
        new QShortcut(QKeySequence::Back, this, [this] { goBack(); });
        new QShortcut(QKeySequence::Find, this, [this] { search(sought_->text()); });
        list();
    }

    static ManualWindow& shownFor(QWidget& editor) {
        auto* window = dynamic_cast<ManualWindow*>(editor.findChild<QDialog*>("manual"));
        if (!window) window = new ManualWindow(editor);
        window->show();
        window->raise();
        window->activateWindow();
        return *window;
    }

    void goTo(const Topic& topic) {
        sought_->clear();
        view_->setFocus();
        go(topic);
    }

    void search(const QString& words) {
        sought_->setText(words);
        sought_->setFocus();
        sought_->selectAll();
        takeFirst();
    }

private:
    void takeFirst() {
        if (!sought_->text().isEmpty() || history_.empty()) list_->setCurrentItem(list_->topLevelItem(0));
    }

    void list() {
        const QSignalBlocker blocker(list_);
        const bool isSearching = !sought_->text().trimmed().isEmpty();
        list_->clear();
        topics_.clear();
        list_->setRootIsDecorated(!isSearching);
        for (const ManualEntry& entry : isSearching ? searchManual(sought_->text()) : manualContents()) {
            QTreeWidgetItem& item = add(*list_->invisibleRootItem(), entry);
            if (isSearching) continue;
            for (const ManualEntry& section : sectionsOf(entry.topic.page)) add(item, section);
        }
    }

    QTreeWidgetItem& add(QTreeWidgetItem& parent, const ManualEntry& entry) {
        auto* item = new QTreeWidgetItem(&parent, {entry.title});
        item->setToolTip(0, entry.title.toHtmlEscaped());
        topics_[item] = entry.topic;
        return *item;
    }

    void go(const Topic& topic) {
        if (history_.empty() || history_.back() != topic) history_.push_back(topic);
        back_->setEnabled(history_.size() > 1);
        view_->present(topic);
        if (!sought_->text().isEmpty()) return;
        const QSignalBlocker blocker(list_);
        for (const Topic& wanted : {Topic{topic.page, topic.section}, Topic{topic.page}}) {
            const auto row = std::ranges::find_if(topics_, [&](const auto& each) { return each.second == wanted; });
            if (row != topics_.end()) return list_->setCurrentItem(row->first);
        }
    }

    void goBack() {
        if (history_.size() < 2) return;
        history_.pop_back();
        go(Topic(history_.back()));
    }

    void follow(const QUrl& link) {
        if (!link.isRelative()) return static_cast<void>(QDesktopServices::openUrl(link));
        const Topic topic{link.path().isEmpty() ? history_.back().page : link.fileName(), link.fragment()};
        // A link may also lead to Alcove's sources, which the editor does not have.
        if (!markdownOf(topic).isEmpty()) go(topic);
    }

    std::vector<Topic> history_;  ///< It ends with the topic that is shown.
    std::map<QTreeWidgetItem*, Topic> topics_;
    QToolButton* back_ = iconButton("previous", "Back", [this] { goBack(); });
    QLineEdit* sought_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
    ManualView* view_ = new ManualView;
};

}  // namespace

void showManual(QWidget& editor, const Topic& topic) { ManualWindow::shownFor(editor).goTo(topic); }
void showManualSearch(QWidget& editor, const QString& words) { ManualWindow::shownFor(editor).search(words); }

}  // namespace alcove::editor::ui
