#include "widgets/plain_text.hpp"

#include <alcove/core/diagnostics.hpp>
#include <alcove/editor/ui/prompts.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QInputDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QVBoxLayout>
#include <numeric>

namespace alcove::editor::ui {
namespace {

/// Lower is better. Below 0 if one of the typed words is missing.
qsizetype rank(const QString& text, const QString& typed) {
    qsizetype score = 0;
    for (const QString& word : typed.split(' ', Qt::SkipEmptyParts)) {
        const qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive);
        if (at < 0) return -1;
        const bool startsWord = at == 0 || !text[at - 1].isLetter() || (text[at].isUpper() && text[at - 1].isLower());
        score += text.size() + (startsWord ? 0 : 1000);
    }
    return score;
}

constexpr int detailRole = Qt::UserRole + 1;

class DetailedRow : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        painter->setPen(option.state.testFlag(QStyle::State_Selected) ? colors::text : colors::faint);
        const QRect room =
            option.rect.adjusted(option.fontMetrics.horizontalAdvance(index.data().toString()) + 56, 0, -8, 0);
        painter->drawText(
            room, Qt::AlignRight | Qt::AlignVCenter,
            option.fontMetrics.elidedText(index.data(detailRole).toString(), Qt::ElideRight, room.width()));
    }
};

/// An icon over a name and a caption.
class Tile : public QStyledItemDelegate {
public:
    static constexpr QSize size{104, 124};

    Tile(QObject* parent, std::function<QString(std::size_t)> captionOf)
        : QStyledItemDelegate(parent), captionOf_(std::move(captionOf)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int iconSide = 76;
        const QRect area = option.rect.adjusted(2, 2, -2, -2);
        const bool isCurrent = option.state.testFlag(QStyle::State_Selected);
        if (isCurrent) painter->fillRect(area, faded(colors::accent, 0.45));
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, area.center().x() - iconSide / 2, area.top() + 4, iconSide, iconSide);
        QRect line(area.left(), area.top() + iconSide + 6, area.width(), option.fontMetrics.height());
        painter->setPen(colors::text);
        painter->drawText(line, Qt::AlignCenter,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, line.width()));
        painter->setPen(isCurrent ? colors::text : colors::faint);
        line.translate(0, line.height());
        painter->drawText(line, Qt::AlignCenter, captionOf_(index.data(Qt::UserRole).toUInt()));
    }

private:
    std::function<QString(std::size_t)> captionOf_;
};

class Chooser : public QFrame {
public:
    Chooser(QWidget& owner, const QString& prompt, std::vector<Choice> choices)
        : QFrame(&owner, Qt::Popup), choices_(std::move(choices)) {
        setObjectName("chooser");
        setProperty("role", "card");
        setAttribute(Qt::WA_DeleteOnClose);
        typed_->setPlaceholderText(prompt);
        typed_->setTextMargins(4, 4, 4, 4);
        typed_->addAction(icon("search", colors::faint), QLineEdit::LeadingPosition);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setIconSize({18, 18});
        list_->setUniformItemSizes(true);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        list_->setItemDelegate(new DetailedRow(this));
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(typed_);
        layout->addLayout(columns_, 1);
        columns_->addWidget(list_, 1);
        std::iota(offered_.begin(), offered_.end(), 0);
        if (std::ranges::any_of(choices_, [](const Choice& each) { return !each.help.isEmpty(); })) addHelp();
        typed_->installEventFilter(this);

        connect(typed_, &QLineEdit::textChanged, this, [this] { narrow(); });
        connect(typed_, &QLineEdit::returnPressed, this, [this] { take(list_->currentItem()); });
        connect(list_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) { take(item); });
    }

    /// The list outlives the choices, and tells of its current item as it goes.
    ~Chooser() override {
        list_->blockSignals(true);
        if (groups_) groups_->blockSignals(true);
    }

    void showAsTiles(const Tiles& tiles) {
        itemSize_ = Tile::size;
        size_ = {880, 560};
        captionOf_ = tiles.captionOf;
        list_->setObjectName("tiles");
        list_->setViewMode(QListView::IconMode);
        list_->setMovement(QListView::Static);
        list_->setResizeMode(QListView::Adjust);
        list_->setItemDelegate(new Tile(this, captionOf_));
        if (!tiles.groups.empty()) addGroups(tiles.groups);
    }

    void drop(int currentRow) {
        narrow();
        const QWidget& window = *parentWidget()->window();
        resize(size_);
        move(window.mapToGlobal(QPoint((window.width() - width()) / 2, 60)));
        show();
        list_->setCurrentRow(currentRow);
        typed_->setFocus();
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() != QEvent::KeyPress) return false;
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (groups_ && (key == Qt::Key_Tab || key == Qt::Key_Backtab)) {
            const int step = key == Qt::Key_Tab ? 1 : groups_->count() - 1;
            groups_->setCurrentRow((groups_->currentRow() + step) % groups_->count());
            return true;
        }
        const bool isSideways =
            list_->viewMode() == QListView::IconMode && (key == Qt::Key_Left || key == Qt::Key_Right);
        if (!isSideways && key != Qt::Key_Up && key != Qt::Key_Down && key != Qt::Key_PageUp && key != Qt::Key_PageDown)
            return false;
        QCoreApplication::sendEvent(list_, event);
        return true;
    }

private:
    void addGroups(const std::vector<TileGroup>& groups) {
        groups_ = new QListWidget;
        groups_->setObjectName("groups");
        groups_->setFocusPolicy(Qt::NoFocus);
        groups_->setFixedWidth(200);
        groups_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        groups_->setTextElideMode(Qt::ElideLeft);
        for (const TileGroup& group : groups) {
            auto* item = new QListWidgetItem(icon(group.icon), group.name, groups_);
            item->setSizeHint({0, 26});
        }
        columns_->insertWidget(0, groups_);
        connect(groups_, &QListWidget::currentRowChanged, this, [this, groups](int row) {
            if (row >= 0) offered_ = groups[static_cast<std::size_t>(row)].members;
            narrow();
        });
        groups_->setCurrentRow(0);
    }

    /// What typing searches besides its name. Captions may be slow to get, so they count only when a size is typed.
    [[nodiscard]] QString wordsOf(std::size_t at) const {
        static const QRegularExpression size(R"((^| )\d+x)");
        if (!captionOf_) return choices_[at].help;
        const bool wantsSize = typed_->text().contains(size);
        return choices_[at].detail + " " + (wantsSize ? captionOf_(at).replace(" × ", "x") : "");
    }

    void addHelp() {
        auto* help = new QLabel;
        help->setObjectName("help");
        help->setTextFormat(Qt::PlainText);
        help->setWordWrap(true);
        help->setAlignment(Qt::AlignTop);
        help->setMargin(4);
        help->setFixedHeight(help->fontMetrics().lineSpacing() * 4 + 8);
        layout()->addWidget(help);
        const auto explain = [this, help](const QListWidgetItem* item) {
            help->setText(item ? QString(choices_[item->data(Qt::UserRole).toUInt()].help).remove('`') : "");
        };
        list_->setMouseTracking(true);
        connect(list_, &QListWidget::currentItemChanged, help, explain);
        connect(list_, &QListWidget::itemEntered, help, explain);
    }

    void narrow() {
        constexpr qsizetype afterAllNames = 1'000'000;
        constexpr qsizetype preference = 500;  // More than a name's length, and less than a match inside a word.
        std::vector<std::pair<qsizetype, std::size_t>> ranked;
        for (const std::size_t at : offered_) {
            const Choice& choice = choices_[at];
            if (const qsizetype score = rank(choice.text, typed_->text()); score >= 0) {
                ranked.emplace_back(choice.isPreferred ? score - preference : score, at);
            } else if (rank(choice.text + " " + wordsOf(at), typed_->text()) >= 0) {
                ranked.emplace_back(afterAllNames, at);
            }
        }
        std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
        list_->clear();
        for (const auto& [score, at] : ranked) {
            const Choice& choice = choices_[at];
            auto* item = new QListWidgetItem(choice.icon.isNull() ? blank_ : choice.icon, choice.text, list_);
            item->setData(Qt::UserRole, static_cast<uint>(at));
            list_->viewMode() == QListView::IconMode ? item->setToolTip(withoutMarkup(choice.detail))
                                                     : item->setData(detailRole, choice.detail);
            item->setSizeHint(itemSize_);
        }
        list_->setCurrentRow(0);
    }

    void take(const QListWidgetItem* item) {
        if (!item) return;
        const std::function<void()> chosen = choices_[item->data(Qt::UserRole).toUInt()].take;
        // The choice may well destroy the owner.
        close();
        setParent(nullptr);
        chosen();
    }

    std::vector<Choice> choices_;
    QLineEdit* typed_ = new QLineEdit;
    QListWidget* list_ = new QListWidget;
    QListWidget* groups_ = nullptr;
    QHBoxLayout* columns_ = new QHBoxLayout;
    std::vector<std::size_t> offered_ = std::vector<std::size_t>(choices_.size());  ///< Before typing narrows them.
    std::function<QString(std::size_t)> captionOf_;
    QSize size_{620, 460};
    QSize itemSize_{0, 26};
    QIcon blank_ = icon("minus", Qt::transparent);
};

}  // namespace

void offerChoices(QWidget& owner, const QString& prompt, std::vector<Choice> choices) {
    (new Chooser(owner, prompt, std::move(choices)))->drop(0);
}

void offerTiles(QWidget& owner, const QString& prompt, Tiles tiles) {
    auto* chooser = new Chooser(owner, prompt, std::exchange(tiles.choices, {}));
    chooser->showAsTiles(tiles);
    chooser->drop(static_cast<int>(tiles.current));
}

bool askForText(QWidget& owner, const QString& title, const QString& label, const QString& offered,
                const std::function<void(const QString&)>& take) {
    QDialog dialog(&owner);
    dialog.setWindowTitle(title);
    dialog.setMinimumWidth(420);
    auto* typed = new QLineEdit(offered);
    auto* errorText = new QLabel;
    errorText->setTextFormat(Qt::PlainText);
    errorText->setWordWrap(true);
    errorText->setStyleSheet("color: " + colors::error.name());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* column = new QVBoxLayout(&dialog);
    for (QWidget* row : std::initializer_list<QWidget*>{new QLabel(withoutMarkup(label)), typed, errorText, buttons})
        column->addWidget(row);

    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        try {
            take(typed->text().trimmed());
            dialog.accept();
        } catch (const InputError& error) {
            errorText->setText(error.what());
        }
    });
    typed->setFocus();
    const auto name = static_cast<int>(offered.lastIndexOf('/') + 1);
    typed->setSelection(name, static_cast<int>(offered.size()) - name);
    return dialog.exec() == QDialog::Accepted;
}

std::optional<QString> askForLongText(QWidget& owner, const QString& title, const QString& offered) {
    QInputDialog dialog(&owner);
    dialog.setWindowTitle(title);
    dialog.setLabelText("Enter starts a new line, and Ctrl+Enter accepts the text.");
    dialog.setOption(QInputDialog::UsePlainTextEditForTextInput);
    dialog.setTextValue(offered);
    dialog.resize(560, 400);
    auto* box = dialog.findChild<QPlainTextEdit*>();
    box->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    box->setTabChangesFocus(true);
    new QShortcut(QKeySequence("Ctrl+Return"), &dialog, [&] { dialog.accept(); });
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.textValue()) : std::nullopt;
}

}  // namespace alcove::editor::ui
