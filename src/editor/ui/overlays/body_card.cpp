#include "body_card.hpp"

#include <alcove/editor/ui/theme.hpp>

#include <QDoubleSpinBox>
#include <QEvent>
#include <QGridLayout>
#include <QLabel>

namespace alcove::editor::ui {

BodyCard::BodyCard(QWidget& map) : QFrame(&map), legend_(new QLabel) {
    setProperty("role", "card");
    setCursor(Qt::ArrowCursor);
    setAttribute(Qt::WA_NoMousePropagation);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 5, 8, 5);
    grid->setVerticalSpacing(3);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    int column = 0;
    for (const auto& [name, member] :
         {std::pair{"Radius", &map::Walker::radius}, {"Height", &map::Walker::height}, {"Step", &map::Walker::step}}) {
        auto* box = new QDoubleSpinBox;
        box->setObjectName(QString("body") + name);
        box->setRange(0, 9999);
        box->setDecimals(1);
        box->setFixedWidth(56);
        box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        box->setKeyboardTracking(false);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this] { edited(); });
        connect(box, &QDoubleSpinBox::editingFinished, this, [box, &map] {
            if (box->hasFocus()) map.setFocus();
        });
        grid->addWidget(new QLabel(name), 0, column++);
        grid->addWidget(box, 0, column++);
        boxes_.emplace_back(member, box);
    }
    grid->addWidget(legend_, 1, 0, 1, column);
    map.installEventFilter(this);
    hide();
}

void BodyCard::offer(const QString& name, const map::Walker& body) {
    const auto swatch = [](QColor color) { return QString("<font color='%1'>■</font> ").arg(color.name()); };
    legend_->setText(name.isEmpty() ? swatch(colors::warning) + "It fits here"
                                    : swatch(colors::good) + name.left(20).toHtmlEscaped() + " gets here &nbsp; " +
                                          swatch(colors::warning) + "Fits, but cannot get here");
    if (std::exchange(offered_, body) == body) return;
    for (const auto& [member, box] : boxes_) {
        const QSignalBlocker quiet(box);
        box->setValue(body.*member);
    }
}

map::Walker BodyCard::body() const {
    map::Walker body = offered_.value_or(map::Walker{});
    for (const auto& [member, box] : boxes_) {
        // A box rounds what it is offered.
        if (std::abs(box->value() - body.*member) > 0.05) body.*member = static_cast<float>(box->value());
    }
    return body;
}

bool BodyCard::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize) keepToCorner();
    return false;
}

void BodyCard::resizeEvent(QResizeEvent*) { keepToCorner(); }

// Above the map's scale.
void BodyCard::keepToCorner() { move(8, parentWidget()->height() - height() - 36); }

}  // namespace alcove::editor::ui
