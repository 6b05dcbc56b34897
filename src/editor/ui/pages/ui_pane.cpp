// The toolbar over the UI canvas.

#include "ui_canvas.hpp"
#include "widgets/painted_icon.hpp"

#include <alcove/editor/ui/prompts.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/scene/widgets.hpp>

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QToolBar>
#include <QToolButton>

namespace alcove::editor::ui {
namespace {

/// Part of the window along one axis, from 0 to 1.
struct Span {
    const char* across;
    const char* down;
    float least;
    float most;
};

constexpr std::array<Span, 4> spans{
    {{"Left", "Top", 0, 0}, {"Centre", "Middle", 0.5F, 0.5F}, {"Right", "Bottom", 1, 1}, {"Wide", "Tall", 0, 1}}};

QIcon presetIcon(Vec2 least, Vec2 most) {
    return paintedIcon([=](QPainter& painter, const QRectF& area, bool isEnabled) {
        const QRectF frame = area.adjusted(1.5, 1.5, -1.5, -1.5);
        const double block = frame.width() / 3;
        const auto at = [&](Vec2 share) {
            return frame.topLeft() + QPointF(2, 2) + QPointF(share.x, share.y) * (frame.width() - block - 4);
        };
        painter.setPen(colors::faint);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(frame);
        painter.fillRect(QRectF(at(least), at(most) + QPointF(block, block)),
                         isEnabled ? colors::hovered : colors::faint);
    });
}

class UIPane : public QWidget {
public:
    UIPane(LevelView& view, Preview& preview) : view_(view), canvas_(new UICanvas(view, preview)) {
        bar_->setIconSize({18, 18});
        bar_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(bar_);
        column->addWidget(canvas_, 1);
        setFocusProxy(canvas_);

        addMaker("Picture", "picture", [this] {
            offerPictures(*this, view_.editor, "", [this](const std::string& path) {
                view_.editor.attempt([&] { canvas_->createPicture(path); });
            });
        });
        addMaker("Text", "text", [this] { createUIElement(view_.level, UIElement::Text, "Text", {320, 64}); });
        addMaker("Button", "button", [this] { createUIElement(view_.level, UIElement::Button, "Button", {240, 64}); });
        addMaker("More", "add", [this] { offerElements(); });
        bar_->addSeparator();
        addPresets(
            "Anchors", "The part of the window or the panel that the element stays attached to when that is resized.",
            spans.size(),
            [this](Id id, Vec2 least, Vec2 most) { setAnchors(view_.level, id, least, most, canvas_->windowSize()); });
        addPresets("Pivot", "The point of the element that its position refers to.", spans.size() - 1,
                   [this](Id id, Vec2 pivot, Vec2) { setPivot(view_.level, id, pivot, canvas_->windowSize()); });
        bar_->addSeparator();
        addSizes();
    }

private:
    void addMaker(const char* name, const char* iconName, const std::function<void()>& make) {
        connect(bar_->addAction(icon(iconName), name), &QAction::triggered, this, [this, make] {
            canvas_->setFocus();
            view_.editor.attempt(make);
        });
    }

    void offerElements() {
        const auto choice = [this](const char* name, const scene::About& about, UIElement kind, const char* words,
                                   Vec2 size) {
            const auto make = [=, this] {
                view_.editor.attempt([&] { createUIElement(view_.level, kind, words, size); });
            };
            return Choice{name, "", icon(about.icon), make, QString::fromUtf8(about.help)};
        };
        offerChoices(*this, "Add to the window, or to the selected panel",
                     {choice("Panel", scene::UIPanel::about, UIElement::Panel, "", {400, 360}),
                      choice("Slider", scene::UISlider::about, UIElement::Slider, "", {360, 40}),
                      choice("Toggle", scene::UIToggle::about, UIElement::Toggle, "Toggle", {360, 48}),
                      choice("Text Field", scene::UITextField::about, UIElement::TextField, "Type here", {360, 48})});
    }

    void addPresets(const QString& name, const QString& help, std::size_t count,
                    const std::function<void(Id, Vec2, Vec2)>& apply) {
        auto* popup = new QFrame(this, Qt::Popup);
        popup->setProperty("role", "card");
        auto* grid = new QGridLayout(popup);
        grid->setSpacing(2);
        for (std::size_t at = 0; at < count * count; ++at) {
            const Span& across = spans[at % count];
            const Span& down = spans[at / count];
            const Vec2 least(across.least, down.least);
            const Vec2 most(across.most, down.most);
            auto* button = new QToolButton;
            button->setText(QString(down.down) + " " + across.across);
            button->setToolTip(button->text());
            button->setIcon(presetIcon(least, most));
            button->setIconSize({32, 32});
            button->setAutoRaise(true);
            grid->addWidget(button, static_cast<int>(at / count), static_cast<int>(at % count));
            connect(button, &QToolButton::clicked, this, [=, this] {
                popup->close();
                view_.editor.attempt([&] {
                    view_.level.edit("Set " + name.toStdString(), [&] {
                        for (const Id id : canvas_->selected()) apply(id, least, most);
                    });
                });
            });
        }

        QAction* opener = bar_->addAction(count == spans.size() ? presetIcon(Vec2(0), Vec2(0)) : icon("pick"), name);
        opener->setToolTip(help);
        opener->setEnabled(false);
        connect(opener, &QAction::triggered, this, [=, this] {
            popup->move(bar_->mapToGlobal(bar_->actionGeometry(opener).bottomLeft()));
            popup->show();
        });
        subscriptions_.push_back(view_.level.changed.connect([this, opener](const Change& change) {
            if (change.selection) opener->setEnabled(!canvas_->selected().empty());
        }));
    }

    void addSizes() {
        auto* sizes = new QComboBox;
        sizes->setObjectName("windowSize");
        sizes->setEditable(true);
        sizes->setCompleter(nullptr);
        sizes->setInsertPolicy(QComboBox::NoInsert);
        sizes->addItems({"1280x720", "1920x1080", "2560x1080", "3840x2160", "1280x800", "1024x768", "640x480"});
        const auto take = [this, sizes] {
            const QStringList sides = sizes->currentText().split('x');
            const glm::ivec2 size(sides.value(0).toInt(), sides.value(1).toInt());
            if (sides.size() != 2 || std::min(size.x, size.y) < 16 ||
                std::max(size.x, size.y) > assets::Image::largestSide)
                return view_.editor.say("A window's size is written as in 1280x720, with sides from 16 to 8192.",
                                        Severity::Error);
            canvas_->setWindowSize(size);
            canvas_->setFocus();
        };
        connect(sizes, &QComboBox::activated, this, take);
        connect(sizes->lineEdit(), &QLineEdit::returnPressed, this, take);
        bar_->addWidget(new QLabel("Window "));
        bar_->addWidget(sizes);
    }

    LevelView& view_;
    UICanvas* canvas_;
    QToolBar* bar_ = new QToolBar;
    std::vector<Subscription> subscriptions_;
};

}  // namespace

QWidget* makeUIPane(LevelView& view, Preview& preview) { return new UIPane(view, preview); }

}  // namespace alcove::editor::ui
