#include "card.hpp"

#include "plain_text.hpp"

#include <alcove/editor/ui/theme.hpp>

#include <QApplication>
#include <QGridLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QSettings>
#include <QToolButton>

namespace alcove::editor::ui {
namespace {

QString foldKey(const QString& title) { return "folded/" + title; }

/// Ends in dots where it does not fit.
class RowLabel : public QLabel {
public:
    explicit RowLabel(const QString& text) : QLabel(text), whole_(text) {
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

protected:
    void resizeEvent(QResizeEvent*) override { setText(fontMetrics().elidedText(whole_, Qt::ElideRight, width())); }

private:
    QString whole_;
};

}  // namespace

Card::Card(const QString& title, const char* iconName, const QString& help, bool startsFolded)
    : title_(new RowLabel(title)), titleRow_(new QHBoxLayout), body_(new QWidget), grid_(new QGridLayout(body_)) {
    setObjectName(title);
    setProperty("role", "card");
    arrow_ = iconButton("", "Fold or unfold", [this] {
        body_->setHidden(!body_->isHidden());
        QSettings().setValue(foldKey(objectName()), body_->isHidden());
        showFolded();
    });
    arrow_->setIconSize({12, 12});
    auto* picture = new QLabel;
    picture->setPixmap(icon(iconName, colors::faint.lighter(125)).pixmap(QSize(16, 16), devicePixelRatio()));
    title_->setObjectName("title");
    title_->setProperty("role", "heading");
    title_->setToolTip(withoutMarkup(help));
    titleRow_->setSpacing(4);
    titleRow_->addWidget(arrow_);
    titleRow_->addWidget(picture);
    titleRow_->addWidget(title_, 1);

    grid_->setContentsMargins(5, 0, 3, 3);
    grid_->setSpacing(3);
    grid_->setColumnStretch(0, 2);
    grid_->setColumnStretch(1, 3);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(3, 3, 3, 3);
    column->setSpacing(3);
    column->addLayout(titleRow_);
    column->addWidget(body_);
    body_->setHidden(QSettings().value(foldKey(title), startsFolded).toBool());
    showFolded();
}

void Card::showFolded() { arrow_->setIcon(icon(body_->isHidden() ? "next" : "down", colors::faint)); }

void Card::addToTitle(QWidget* widget) { titleRow_->addWidget(widget); }

void Card::addSummary(QWidget* widget) {
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->count() - 1, widget);
}

QLabel* Card::addRow(const QString& label, const QString& help, QWidget* field) {
    const int row = grid_->rowCount();
    auto* name = new RowLabel(label);
    name->setToolTip(QString("<b>%1</b><br>%2").arg(label.toHtmlEscaped(), help.toHtmlEscaped()));
    field->setAccessibleName(label);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    grid_->addWidget(name, row, 0);
    grid_->addWidget(field, row, 1);
    return name;
}

void Card::addWide(QWidget* widget) { grid_->addWidget(widget, grid_->rowCount(), 0, 1, 2); }

void Card::addNote(const QString& text, QColor color) {
    auto* note = new QLabel(text);
    note->setTextFormat(Qt::PlainText);
    note->setWordWrap(true);
    note->setStyleSheet("color: " + color.name());
    addWide(note);
}

void Card::markAdded(bool isAdded) {
    if (isAdded != title_->styleSheet().isEmpty()) return;
    title_->setStyleSheet(isAdded ? "color: " + colors::accent.name() : "");
    title_->setToolTip(isAdded ? "This value is an override, so it does not follow the prefab." : "");
}

void Card::makeMovable(int list, std::size_t index, std::function<void(std::size_t)> move) {
    list_ = list;
    index_ = index;
    move_ = std::move(move);
    title_->setCursor(Qt::OpenHandCursor);
}

void Card::mousePressEvent(QMouseEvent* event) {
    isDragged_ = false;
    if (event->button() == Qt::LeftButton && event->pos().y() <= titleRow_->geometry().bottom())
        pressedAt_ = event->pos();
}

void Card::mouseMoveEvent(QMouseEvent* event) {
    if (!pressedAt_ || !list_) return;
    isDragged_ |= (event->pos() - *pressedAt_).manhattanLength() > QApplication::startDragDistance();
    Card* under = nullptr;
    for (QObject* sibling : parentWidget()->children()) {
        auto* card = dynamic_cast<Card*>(sibling);
        if (card && card != this && card->list_ == list_ && card->geometry().contains(mapToParent(event->pos())))
            under = card;
    }
    aimAt(under);
}

void Card::aimAt(Card* card) {
    if (card == aim_) return;
    if (aim_) aim_->setStyleSheet("");
    aim_ = card;
    if (aim_) aim_->setStyleSheet("QFrame[role=card] { border-color: " + colors::accent.name() + "; }");
}

void Card::mouseReleaseEvent(QMouseEvent*) {
    if (!std::exchange(pressedAt_, {})) return;
    const Card* target = aim_;
    aimAt(nullptr);
    if (target) return move_(target->index_);
    if (!isDragged_) arrow_->click();
}

}  // namespace alcove::editor::ui
