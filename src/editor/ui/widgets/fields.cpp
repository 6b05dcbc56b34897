// Flags, numbers, vectors, colours, options and text.

#include "fields.hpp"

#include "plain_text.hpp"

#include <alcove/core/text.hpp>
#include <alcove/editor/properties.hpp>
#include <alcove/editor/ui/prompts.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/scene/json.hpp>
#include <alcove/scene/writing.hpp>

#include <QAbstractScrollArea>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QPointer>
#include <QSlider>
#include <QToolButton>

namespace alcove::editor::ui {
namespace {

using scene::toValue;

constexpr const char* mixedMark = "—";

std::string newMergeKey() {
    static int count = 0;
    return "gesture " + std::to_string(++count);
}

/// Hands the keys back, so that the next is a shortcut and not more text. They go to the level's views if those are in
/// front, and otherwise to the panel, which keeps Undo on the level.
void leaveField(QWidget& field) {
    const auto* editor = dynamic_cast<const Editor*>(field.window());
    if (editor && editor->page() && editor->page() == editor->levelPage()) return editor->page()->setFocus();
    for (QWidget* holder = field.parentWidget(); holder; holder = holder->parentWidget()) {
        if (qobject_cast<QAbstractScrollArea*>(holder)) return holder->setFocus();
    }
    field.clearFocus();
}

/// Every rotation has two sets of angles. This is the one with less pitch and roll, in which a turn is only about y.
Vec3 uprightAngles(Quat rotation) {
    const Vec3 first = toEuler(rotation);
    const auto opposite = [](float degrees) { return degrees > 0 ? degrees - 180 : degrees + 180; };
    const Vec3 second{opposite(first.x), first.y < -0.005F ? -180 - first.y : 180 - first.y, opposite(first.z)};
    const bool isFirstBetter = std::abs(first.x) + std::abs(first.z) <= 180;
    return glm::round((isFirstBetter ? first : second) * 100.0F) / 100.0F + 0.0F;
}

/// Text that is refused stays, marked, so that it can be put right.
class TextBox : public QLineEdit {
public:
    explicit TextBox(std::function<bool(const QString&)> take) {
        setMinimumWidth(24);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(this, &QLineEdit::editingFinished, this, [this, take = std::move(take)] {
            if (!isModified()) return;
            setModified(false);
            setStyleSheet("");
            const QString typed = text();
            if (take(typed)) return;
            setText(typed);
            setStyleSheet("border: 1px solid " + colors::error.name());
        });
    }

    void present(const QString& shown, bool isMixed) {
        const QString before = std::exchange(shown_, isMixed ? "" : shown);
        setPlaceholderText(isMixed ? mixedMark : "");
        if (!isModified() && (!isRefused() || shown_ != before)) revert();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const bool ends =
            event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Escape;
        event->key() == Qt::Key_Escape ? revert() : QLineEdit::keyPressEvent(event);
        if (!ends || isRefused()) return;
        event->accept();
        leaveField(*this);
    }

    bool event(QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride) return QLineEdit::event(event);
        // With nothing typed, Undo is the document's.
        const auto* key = static_cast<QKeyEvent*>(event);
        if (!isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) return false;
        if (key->key() == Qt::Key_Up || key->key() == Qt::Key_Down ||
            (key->key() == Qt::Key_Escape && (isModified() || isRefused())))
            event->accept();
        return QLineEdit::event(event);
    }

private:
    [[nodiscard]] bool isRefused() const { return !styleSheet().isEmpty(); }

    void revert() {
        if (isRefused()) setStyleSheet("");
        if (text() == shown_) return setModified(false);
        setText(shown_);
        setCursorPosition(0);
    }

    QString shown_;
};

/// Takes a typed number, the arrow keys, or a drag sideways.
class NumberBox : public TextBox {
public:
    using Change = std::function<bool(const std::function<double(double)>& change, const std::string& mergeKey)>;

    NumberBox(Editor& editor, double step, const Change& change)
        : TextBox([&editor, change](QString typed) {
              bool isNumber = false;
              const double number = typed.replace(',', '.').toDouble(&isNumber);
              if (!isNumber) editor.say(QString("'%1' is not a number").arg(typed), Severity::Error);
              return isNumber && change([&](double) { return number; }, "");
          }),
          step_(step),
          change_(change) {}

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) return TextBox::keyPressEvent(event);
        Q_EMIT editingFinished();
        nudge(event->key() == Qt::Key_Up ? 1 : -1, event->modifiers());
    }

    void focusInEvent(QFocusEvent* event) override {
        TextBox::focusInEvent(event);
        isFirstClick_ = event->reason() == Qt::MouseFocusReason;
        mergeKey_ = newMergeKey();
    }

    void mousePressEvent(QMouseEvent* event) override {
        anchor_ = event->pos().x();
        hasDragged_ = false;
        if (!isFirstClick_) TextBox::mousePressEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        constexpr int pixelsToAStep = 5;
        if (!isFirstClick_ || !event->buttons()) return TextBox::mouseMoveEvent(event);
        const int steps = (event->pos().x() - anchor_) / pixelsToAStep;
        if (steps == 0) return;
        anchor_ += steps * pixelsToAStep;
        hasDragged_ = true;
        nudge(steps, event->modifiers());
    }

    void mouseReleaseEvent(QMouseEvent* event) override {
        if (!std::exchange(isFirstClick_, false)) return TextBox::mouseReleaseEvent(event);
        hasDragged_ ? leaveField(*this) : selectAll();
    }

private:
    void nudge(int steps, Qt::KeyboardModifiers modifiers) {
        const double by = steps * step_ * (modifiers.testFlag(Qt::ShiftModifier) ? 8 : 1);
        // Rounding keeps tenths from gathering stray digits.
        change_([&](double old) { return std::round((old + by) * 1e4) / 1e4; }, mergeKey_);
    }

    double step_;
    Change change_;
    std::string mergeKey_;
    bool isFirstClick_ = false;
    bool hasDragged_ = false;
    int anchor_ = 0;
};

/// The wheel is for scrolling the panel.
template <class Widget>
class IgnoringWheel : public Widget {
public:
    using Widget::Widget;

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class BoolField : public FieldWidget {
public:
    BoolField(Editor& editor, Binding binding) : FieldWidget(editor, std::move(binding)) {
        connect(box_, &QCheckBox::clicked, this, [this] {
            set(toValue(box_->checkState() != Qt::Unchecked));
            refresh();
        });
    }

private:
    void present(const std::vector<Value>& values) override {
        box_->setTristate(false);
        box_->setCheckState(!areAllSame(values)      ? Qt::PartiallyChecked
                            : values.front().boolean ? Qt::Checked
                                                     : Qt::Unchecked);
    }

    QCheckBox* box_ = add(new QCheckBox);
};

class EnumField : public FieldWidget {
public:
    EnumField(Editor& editor, const EnumType& type, Binding binding) : FieldWidget(editor, std::move(binding)) {
        for (const EnumType::Option& option : type.options) box_->addItem(qt(option.name), option.value);
        box_->setPlaceholderText(mixedMark);
        box_->setFocusPolicy(Qt::StrongFocus);
        box_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box_, &QComboBox::activated, this, [this] { set(toValue(box_->currentData().toInt())); });
    }

private:
    void present(const std::vector<Value>& values) override {
        const Value& value = values.front();
        const int row = value.kind == Value::Kind::Text ? box_->findText(qt(value.text))
                                                        : box_->findData(static_cast<int>(value.number));
        box_->setCurrentIndex(areAllSame(values) ? row : -1);
    }

    QComboBox* box_ = add(new IgnoringWheel<QComboBox>, 1);
};

/// A line break is shown and typed as `\n`. Once the text outgrows the box, a button offers a larger one.
class TextField : public FieldWidget {
public:
    TextField(Editor& editor, Binding binding) : FieldWidget(editor, std::move(binding)) {
        constexpr int mostLettersThatFit = 24;
        enlarge_->hide();
        connect(box_, &QLineEdit::textChanged, this, [this](const QString& typed) {
            enlarge_->setVisible(typed.size() > mostLettersThatFit || typed.contains("\\n"));
        });
    }

private:
    static QString withLineBreaks(QString typed) { return typed.replace("\\n", "\n"); }

    void present(const std::vector<Value>& values) override {
        box_->present(qt(values.front().text).replace('\n', "\\n"), !areAllSame(values));
    }

    void editInLargerBox() {
        const auto setText = deferredSetText();
        if (const std::optional<QString> text = askForLongText(editor_, "Edit Text", withLineBreaks(box_->text())))
            setText(text->toStdString());
    }

    TextBox* box_ =
        add(new TextBox([this](const QString& typed) { return set(toValue(withLineBreaks(typed).toStdString())); }), 1);
    QToolButton* enlarge_ = add(iconButton("text", "Edit in a larger box", [this] { editInLargerBox(); }));
};

/// Any value, as JSON.
class RawField : public FieldWidget {
public:
    using FieldWidget::FieldWidget;

private:
    void present(const std::vector<Value>& values) override {
        box_->present(qt(scene::formatDocument(values.front())).simplified(), !areAllSame(values));
    }

    bool take(const QString& typed) {
        return change([&](const Value&) {
            Diagnostics faults;
            const std::optional<Value> value =
                scene::parseJson(typed.isEmpty() ? "null" : typed.toStdString(), "", faults);
            if (!value) throw InputError(faults.all().front().message);
            return *value;
        });
    }

    TextBox* box_ = add(new TextBox([this](const QString& typed) { return take(typed); }), 1);
};

/// How the numbers in the boxes stand for a value.
struct NumberFormat {
    int count = 1;
    double step = 1;
    bool isRotation = false;  ///< Degrees about each axis, for a quaternion.
    double fullColor = 0;     ///< The value of full brightness; 0 if it is no colour.
    std::optional<std::pair<double, double>> range;
    /// The angles that were last entered. They are shown for as long as they give the rotation.
    std::optional<Vec3> entered;

    [[nodiscard]] std::vector<double> of(const Value& value) const {
        std::vector<double> numbers;
        for (const Value& item : value.kind == Value::Kind::List ? std::span(value.items) : std::span(&value, 1))
            numbers.push_back(item.number);
        numbers.resize(4);
        if (!isRotation) return numbers;
        const Quat rotation(numbers[0], numbers[1], numbers[2], numbers[3]);
        const Quat asEntered = fromEuler(entered.value_or(Vec3(0)));
        const float gap = std::min(glm::distance(rotation, asEntered), glm::distance(rotation, -asEntered));
        const Vec3 degrees = entered && gap < 1e-5F ? *entered : uprightAngles(rotation);
        return {degrees.x, degrees.y, degrees.z};
    }

    [[nodiscard]] Value toValue(std::vector<double> numbers) {
        if (isRotation) return scene::toValue(fromEuler(entered.emplace(numbers[0], numbers[1], numbers[2])));
        numbers.resize(static_cast<std::size_t>(count));
        const auto limits = fullColor > 0 ? std::optional(std::pair(0.0, infinity)) : range;
        for (double& number : numbers)
            number = limits ? std::max(limits->first, std::min(number, limits->second)) : number;
        return count == 1 ? scene::toValue(numbers.front()) : scene::toValue(numbers);
    }
};

class NumbersField : public FieldWidget {
public:
    NumbersField(Editor& editor, const NumberFormat& numbers, Binding binding)
        : FieldWidget(editor, std::move(binding)), numbers_(numbers) {
        if (numbers.fullColor > 0) swatch_ = add(iconButton("", "Choose a colour", [this] { chooseColor(); }));
        if (numbers.range) addSlider();
        for (std::size_t axis = 0; std::cmp_less(axis, numbers.count); ++axis) {
            const auto changeAxis = [this, axis](const std::function<double(double)>& step,
                                                 const std::string& mergeKey) {
                return change(
                    [&](const Value& old) {
                        std::vector<double> all = numbers_.of(old);
                        all[axis] = step(all[axis]);
                        return numbers_.toValue(all);
                    },
                    mergeKey);
            };
            boxes_.push_back(add(new NumberBox(editor, numbers.step, changeAxis), 1));
            boxes_.back()->setObjectName(QString((numbers.fullColor > 0 ? "rgba" : "xyzw")[axis]));
            if (numbers.count > 1) boxes_.back()->setToolTip(boxes_.back()->objectName().toUpper());
        }
    }

private:
    void addSlider() {
        slider_ = add(new IgnoringWheel<QSlider>(Qt::Horizontal), 2);
        slider_->setFocusPolicy(Qt::NoFocus);
        slider_->setMaximum(
            static_cast<int>(std::clamp((numbers_.range->second - numbers_.range->first) / numbers_.step, 0.0, 1e6)));
        connect(slider_, &QSlider::sliderPressed, this, [this] { mergeKey_ = newMergeKey(); });
        connect(slider_, &QSlider::actionTriggered, this, [this] {
            const double number =
                std::round((numbers_.range->first + slider_->sliderPosition() * numbers_.step) * 1e4) / 1e4;
            change([&](const Value&) { return toValue(number); }, mergeKey_);
        });
    }

    [[nodiscard]] QColor colorOf(const Value& value) const {
        const std::vector<double> all = numbers_.of(value);
        const auto share = [&](std::size_t at) {
            return static_cast<float>(std::clamp(all[at] / numbers_.fullColor, 0.0, 1.0));
        };
        return QColor::fromRgbF(share(0), share(1), share(2), numbers_.count == 4 ? share(3) : 1);
    }

    void chooseColor() {
        QColorDialog::ColorDialogOptions options = QColorDialog::DontUseNativeDialog;
        options.setFlag(QColorDialog::ShowAlphaChannel, numbers_.count == 4);
        const QPointer<QWidget> alive = this;
        const QColor color = QColorDialog::getColor(colorOf(binding_.read().front()), &editor_, "Colour", options);
        if (!alive || !color.isValid()) return;
        std::vector<double> all{color.redF(), color.greenF(), color.blueF(), color.alphaF()};
        const double fineness = numbers_.fullColor == 1 ? 1000 : 1;
        for (double& part : all) part = std::round(part * numbers_.fullColor * fineness) / fineness;
        set(numbers_.toValue(all));
    }

    void present(const std::vector<Value>& values) override {
        const std::vector<double> first = numbers_.of(values.front());
        for (std::size_t axis = 0; axis < boxes_.size(); ++axis) {
            const bool isMixed =
                std::ranges::any_of(values, [&](const Value& each) { return numbers_.of(each)[axis] != first[axis]; });
            boxes_[axis]->present(QString::number(first[axis], 'g', first[axis] == std::floor(first[axis]) ? 10 : 7),
                                  isMixed);
        }
        if (slider_ && !slider_->isSliderDown())
            slider_->setValue(
                static_cast<int>(std::clamp(std::round((first[0] - numbers_.range->first) / numbers_.step), 0.0, 1e6)));
        if (!swatch_) return;
        QPixmap patch(32, 32);
        patch.fill(colorOf(values.front()));
        swatch_->setIcon(areAllSame(values) ? QIcon(patch) : icon("minus"));
    }

    NumberFormat numbers_;
    std::vector<TextBox*> boxes_;
    QToolButton* swatch_ = nullptr;
    QSlider* slider_ = nullptr;
    std::string mergeKey_;
};

NumberFormat numberFormatFor(const Field& field, const Value& defaultValue,
                             std::optional<std::pair<double, double>> range) {
    const int count = field.type == FieldType::Vector2   ? 2
                      : field.type == FieldType::Vector3 ? 3
                      : field.type == FieldType::Vector4 ? 4
                                                         : 1;
    const std::string key = lowerCase(field.key);
    if (count == 4 && key == "rotation") return {.count = 3, .isRotation = true};
    NumberFormat numbers{.count = count, .range = range};
    const std::vector<double> defaults = numbers.of(defaultValue);
    const double largest = *std::ranges::max_element(defaults);
    // Black does not tell how far a colour runs.
    if (count >= 3 && namesColor(key)) numbers.fullColor = largest > 1 || (largest == 0 && count == 3) ? 255 : 1;
    const bool isSmall = range ? range->second - range->first <= 10
                               : (largest > 0 && largest <= 1) || key.ends_with("slope") || numbers.fullColor == 1;
    if (isSmall && field.type != FieldType::Integer) numbers.step = 0.05;
    return numbers;
}

}  // namespace

FieldWidget::FieldWidget(Editor& editor, Binding binding) : editor_(editor), binding_(std::move(binding)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(3);
}

void FieldWidget::addChild(QWidget* child, int stretch) {
    static_cast<QHBoxLayout*>(layout())->addWidget(child, stretch);
    child->setAcceptDrops(false);
}

void FieldWidget::refresh() {
    if (const std::vector<Value> values = binding_.read(); !values.empty()) present(values);
}

bool FieldWidget::change(const Binding::Change& change, const std::string& mergeKey) {
    return editor_.attempt([&] {
        binding_.write(change, mergeKey);
        refresh();
    });
}

std::function<void(const Binding::Change&)> FieldWidget::deferredChange() {
    return [alive = QPointer<FieldWidget>(this)](const Binding::Change& change) {
        if (alive) alive->change(change);
    };
}

std::function<void()> FieldWidget::deferredSet(const Value& value) {
    return [change = deferredChange(), value] { change([&](const Value&) { return value; }); };
}

std::function<void(const std::string&)> FieldWidget::deferredSetText() {
    return
        [change = deferredChange()](const std::string& text) { change([&](const Value&) { return toValue(text); }); };
}

void FieldWidget::takeDrops(std::function<bool(const std::string&)> suits,
                            std::function<void(const std::string&)> take) {
    suitsDrop_ = std::move(suits);
    takeDrop_ = std::move(take);
    setAcceptDrops(true);
}

void FieldWidget::dragEnterEvent(QDragEnterEvent* event) {
    if (suitsDrop_(event->mimeData()->data(assetMimeType).toStdString())) event->acceptProposedAction();
}

void FieldWidget::dropEvent(QDropEvent* event) {
    takeDrop_(event->mimeData()->data(assetMimeType).toStdString());
    event->acceptProposedAction();
}

bool areAllSame(const std::vector<Value>& values) {
    return std::ranges::all_of(values, [&](const Value& value) { return scene::isSame(value, values.front()); });
}

QToolButton* iconButton(const char* iconName, const QString& tip, std::function<void()> run) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName, colors::faint.lighter(125)));
    button->setObjectName(tip);
    button->setToolTip(withoutMarkup(tip));
    button->setAutoRaise(true);
    button->setMinimumSize(18, 18);  // A list that grows squeezes its rows until the panel has made room.
    button->setFocusPolicy(Qt::ClickFocus);
    QObject::connect(button, &QToolButton::clicked, button, std::move(run));
    return button;
}

FieldWidget* makeField(Editor& editor, const Field& field, const Value& defaultValue, Binding binding,
                       std::optional<std::pair<double, double>> range) {
    if (field.item && field.item->projectItem == ProjectItem::Tag) return makeTagsField(editor, std::move(binding));
    if (field.type == FieldType::List) return makeListField(editor, field, std::move(binding));
    if (field.type == FieldType::Record) return makeRecordField(editor, field, std::move(binding));
    if (field.type == FieldType::Reference) return makeReferenceField(editor, field.referenceKind, std::move(binding));
    if (field.projectItem == ProjectItem::Level) return makeLevelField(editor, std::move(binding));
    if (field.asset != AssetKind::None) return makeAssetField(editor, field.asset, std::move(binding));
    if (field.enumType) return new EnumField(editor, *field.enumType, std::move(binding));
    if (field.type == FieldType::Bool) return new BoolField(editor, std::move(binding));
    if (field.type == FieldType::Text) return new TextField(editor, std::move(binding));
    return new NumbersField(editor, numberFormatFor(field, defaultValue, range), std::move(binding));
}

FieldWidget* makeRawField(Editor& editor, Binding binding) { return new RawField(editor, std::move(binding)); }

}  // namespace alcove::editor::ui
