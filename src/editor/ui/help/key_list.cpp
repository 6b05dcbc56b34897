#include "key_list.hpp"

#include "manual.hpp"
#include "shell/key_bindings.hpp"

#include <alcove/editor/ui/theme.hpp>

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QPushButton>
#include <QTreeWidget>

namespace alcove::editor::ui {
namespace {

QString keysText(const Keys& keys) {
    QStringList names;
    for (const QKeySequence& each : keys) names << each.toString(QKeySequence::NativeText);
    return names.join("   ");
}

class KeyList : public QDialog {
public:
    explicit KeyList(QWidget& editor) : QDialog(&editor) {
        setObjectName("keyList");
        setWindowTitle("Keys");
        setAttribute(Qt::WA_DeleteOnClose);
        filter_->setPlaceholderText("Type part of a command, or a key such as Ctrl+S");
        list_->setObjectName("keys");
        list_->setHeaderLabels({"Command", "Keys", "Menu"});
        list_->setRootIsDecorated(false);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        list_->setColumnWidth(1, 220);
        note_->setObjectName("keyNote");
        note_->setTextFormat(Qt::PlainText);
        note_->setWordWrap(true);
        auto* fixed = new QLabel(
            "Flying, the arrows and the mouse are fixed. The manual lists them for <a href='the-map'>the map</a> and "
            "<a href='the-3d-view'>the 3D view</a>.");
        fixed->setProperty("role", "faint");
        connect(fixed, &QLabel::linkActivated, this, [&editor](const QString& section) {
            showManual(editor, {"mapping.md", section});
        });
        auto* column = new QVBoxLayout(this);
        for (QWidget* each : std::initializer_list<QWidget*>{filter_, list_, note_}) column->addWidget(each);
        column->addLayout(buttons_);
        column->addWidget(fixed);

        addButton("Change Key", [this] { listen(); });
        addButton("Remove Keys", [this] { assign({}); });
        addButton("Reset", [this] {
            if (current()) assign(defaultKeysOf(*current()));
        });
        buttons_->addStretch();
        addButton("Reset All", [this] {
            for (QAction* action : commands_) rebindKeys(*action, defaultKeysOf(*action));
            refresh("Every command has its usual keys again.");
        });
        addButton("Close", [this] { accept(); });
        addCommands(editor.findChild<QMenuBar*>()->actions());
        connect(filter_, &QLineEdit::textChanged, this, [this] { narrow(); });
        connect(filter_, &QLineEdit::returnPressed, this, [this] { listen(); });
        connect(list_, &QTreeWidget::itemActivated, this, [this] { listen(); });
        note_->installEventFilter(this);
        refresh("Double-click a command to give it another key.");
        narrow();
        resize(680, 620);
    }

protected:
    /// The note has the focus while a key is awaited, and takes even those that move the focus or close the window.
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::FocusOut && std::exchange(isListening_, false)) refresh("Nothing was changed.");
        if (!isListening_ || (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride))
            return false;
        event->accept();
        const auto& pressed = static_cast<const QKeyEvent&>(*event);
        const auto key = static_cast<Qt::Key>(pressed.key());
        const bool isModifier = (key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock) || key == Qt::Key_AltGr;
        if (event->type() != QEvent::KeyPress || isModifier || key == Qt::Key_unknown) return true;
        if (key != Qt::Key_Escape) {
            isListening_ = false;
            assign({QKeySequence(QKeyCombination(pressed.modifiers() & ~Qt::KeypadModifier, key))});
        }
        list_->setFocus();
        return true;
    }

private:
    void addButton(const QString& text, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, run);
        buttons_->addWidget(button);
    }

    /// In the order of the menus.
    void addCommands(const QList<QAction*>& items) {
        for (QAction* action : items) {
            if (action->menu()) addCommands(action->menu()->actions());
            if (menuOf(*action).isEmpty()) continue;
            commands_.push_back(action);
            auto* item = new QTreeWidgetItem(list_, {action->objectName(), "", menuOf(*action)});
            item->setForeground(2, colors::faint);
        }
    }

    [[nodiscard]] QAction* current() const { return commands_.value(list_->indexOfTopLevelItem(list_->currentItem())); }

    void listen() {
        if (!current()) return;
        note_->setFocus();
        isListening_ = true;
        note_->setText(QString("Press the new key for %1. Escape cancels.").arg(current()->objectName()));
        list_->currentItem()->setText(1, "Press a key…");
    }

    /// Two commands with one key would both go dead, so any other loses it. Those that share it by default are never
    /// enabled together.
    void assign(const Keys& keys) {
        QAction* chosen = current();
        if (!chosen) return;
        QStringList losers;
        for (QAction* other : commands_) {
            Keys kept = other->shortcuts();
            const auto clashes = [&](const QKeySequence& key) {
                return keys.contains(key) &&
                       (!defaultKeysOf(*other).contains(key) || !defaultKeysOf(*chosen).contains(key));
            };
            if (other == chosen || kept.removeIf(clashes) == 0) continue;
            rebindKeys(*other, kept);
            losers << other->objectName();
        }
        rebindKeys(*chosen, keys);
        refresh(QString("%1 now has %2.").arg(chosen->objectName(), keys.isEmpty() ? "no key" : keysText(keys)) +
                (losers.isEmpty() ? "" : QString(" That was taken from %1.").arg(losers.join(" and "))));
    }

    void refresh(const QString& note) {
        note_->setText(note);
        for (int row = 0; row < list_->topLevelItemCount(); ++row) {
            const QAction& action = *commands_[row];
            QTreeWidgetItem& item = *list_->topLevelItem(row);
            const bool isChanged = action.shortcuts() != defaultKeysOf(action);
            item.setText(1, keysText(action.shortcuts()));
            for (const int column : {0, 1}) item.setForeground(column, isChanged ? colors::selected : colors::text);
        }
    }

    void narrow() {
        const QString typed = filter_->text().trimmed();
        QTreeWidgetItem* first = nullptr;
        for (int row = list_->topLevelItemCount() - 1; row >= 0; --row) {
            QTreeWidgetItem* item = list_->topLevelItem(row);
            item->setHidden(!item->text(0).contains(typed, Qt::CaseInsensitive) &&
                            !item->text(1).contains(typed, Qt::CaseInsensitive));
            if (!item->isHidden()) first = item;
        }
        list_->setCurrentItem(first);
    }

    QList<QAction*> commands_;  ///< One for each row.
    bool isListening_ = false;
    QLineEdit* filter_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
    QLabel* note_ = new QLabel;
    QHBoxLayout* buttons_ = new QHBoxLayout;
};

}  // namespace

void showKeyList(QWidget& editor) {
    QDialog* dialog = editor.findChild<QDialog*>("keyList");
    if (!dialog) dialog = new KeyList(editor);
    dialog->show();
    dialog->activateWindow();
}

}  // namespace alcove::editor::ui
