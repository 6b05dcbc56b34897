// The flipbook editor.

#include "widgets/plain_text.hpp"

#include <alcove/assets/kinds.hpp>
#include <alcove/editor/flipbook_document.hpp>
#include <alcove/editor/ui/editor.hpp>
#include <alcove/editor/ui/prompts.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QDropEvent>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPainter>
#include <QTimer>
#include <QToolBar>
#include <QToolButton>

namespace alcove::editor::ui {
namespace {

/// A side of a sprite, and its cell on a grid that shows the sprite from above, facing down.
struct Side {
    const char* name;
    int row;
    int column;
};

constexpr std::array<Side, 8> sides{{{"Front", 2, 1},
                                     {"Front right", 2, 0},
                                     {"Right", 1, 0},
                                     {"Back right", 0, 0},
                                     {"Back", 0, 1},
                                     {"Back left", 0, 2},
                                     {"Left", 1, 2},
                                     {"Front left", 2, 2}}};

/// One picture, large, on a chequerboard that shows what is clear.
class FramePreview : public QWidget {
public:
    void present(QImage picture, QString caption) {
        picture_ = std::move(picture);
        setAccessibleName(caption_ = std::move(caption));
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), colors::canvas);
        QRect area({}, picture_.size().scaled(size() - QSize(48, 72), Qt::KeepAspectRatio));
        area.moveCenter(rect().center() - QPoint(0, 10));
        if (!picture_.isNull()) {
            QImage board(2, 2, QImage::Format_RGB32);
            board.fill(colors::window);
            for (const int at : {0, 1}) board.setPixelColor(at, at, colors::raised);
            painter.fillRect(area, board.scaled(24, 24));
            painter.setRenderHint(QPainter::SmoothPixmapTransform, area.width() < picture_.width());
            painter.drawImage(area, picture_);
        }
        painter.setPen(colors::faint);
        painter.drawText(rect().adjusted(0, 0, 0, -10),
                         static_cast<int>(Qt::AlignHCenter | (picture_.isNull() ? Qt::AlignVCenter : Qt::AlignBottom)),
                         caption_);
    }

private:
    QImage picture_;
    QString caption_;
};

class FlipbookPage : public Page {
public:
    FlipbookPage(Editor& editor, const std::string& path) : editor_(editor), document_(editor.workspace(), path) {
        setAcceptDrops(true);
        framePreview_->setObjectName("flipbookPreview");
        auto* middle = new QHBoxLayout;
        middle->addWidget(framePreview_, 1);
        middle->addWidget(buildForm());
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(buildToolbar());
        column->addLayout(middle, 1);
        column->addWidget(buildStrip());
        setFocusProxy(strip_);

        turner_.setSingleShot(true);
        turner_.setTimerType(Qt::PreciseTimer);
        turner_.callOnTimeout([this] { turnPage(); });
        subscriptions_ = {document_.stateChanged.connect([this] { showBook(); }),
                          editor.assetsChanged.connect([this](const auto&) { showBook(); })};
        showBook();
    }

    Document& document() override { return document_; }

    std::function<void()> actionFor(EditAction editAction) override {
        if (frames().empty()) return {};
        if (editAction == EditAction::Delete) return [this] { document_.removeFrame(current()); };
        if (editAction != EditAction::Duplicate) return {};
        return [this] {
            document_.duplicateFrame(current());
            strip_->setCurrentRow(strip_->currentRow() + 1);
        };
    }

protected:
    void showEvent(QShowEvent*) override { showPreview(); }
    void hideEvent(QHideEvent*) override { turner_.stop(); }
    /// A box passes Enter on once it has applied its value. One that was refused keeps the focus, to be put right.
    void keyPressEvent(QKeyEvent* event) override {
        const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        isEnter && errorText_->isHidden() ? setFocus() : Page::keyPressEvent(event);
    }
    void enterEvent(QEnterEvent*) override {
        editor_.setHint(
            "Drop pictures here to add frames, or on a side to set it. Ctrl+D duplicates a frame, and Delete removes "
            "it.");
    }

    void dragEnterEvent(QDragEnterEvent* event) override {
        event->setAccepted(assets::kindOfFile(event->mimeData()->data(assetMimeType).toStdString()) ==
                           AssetKind::Picture);
    }

    void dropEvent(QDropEvent* event) override {
        const std::string picture = event->mimeData()->data(assetMimeType).toStdString();
        auto* const* side = std::ranges::find(sideButtons_, childAt(event->position().toPoint()));
        if (side == sideButtons_.end() || frames().empty()) return insert({picture});
        document_.setPicture(current(), static_cast<std::size_t>(side - sideButtons_.begin()), picture);
    }

private:
    [[nodiscard]] const std::vector<scene::FlipbookFile::Frame>& frames() const { return document_.book().frames; }
    [[nodiscard]] std::size_t current() const { return static_cast<std::size_t>(std::max(strip_->currentRow(), 0)); }

    QWidget* buildToolbar() {
        auto* bar = new QToolBar;
        bar->setIconSize({18, 18});
        bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        const auto add = [&](const char* iconName, const char* name, const char* help,
                             const std::function<void()>& run) {
            QAction* action = bar->addAction(icon(iconName), name);
            action->setToolTip(help);
            connect(action, &QAction::triggered, this, [this, run] {
                editor_.commitTyping();
                run();
            });
            return action;
        };
        add("add", "Frame", "Adds a frame after the selected one.",
            [this] { offerPictures(*this, editor_, "", [this](const std::string& path) { insert({path}); }); });
        add("flipbook", "Numbered Frames", "Choose coin1.png, and coin2.png and the rest come too.", [this] {
            offerPictures(*this, editor_, "",
                          [this](const std::string& path) { insert(numberedRun(editor_.workspace(), path)); });
        });
        earlier_ = add("previous", "Earlier", "Moves the selected frame.", [this] { moveFrame(-1); });
        later_ = add("next", "Later", "Moves the selected frame.", [this] { moveFrame(1); });
        bar->addSeparator();
        playing_ = add("play", "Preview", "Plays the animation. While it is off, the selected frame is shown.", [this] {
            page_ = 0;
            showPreview();
        });
        playing_->setCheckable(true);
        playing_->setChecked(true);
        for (const Side& side : sides) seenFrom_->addItem(side.name);
        seenFrom_->setToolTip("The side that the preview is seen from.");
        connect(seenFrom_, &QComboBox::activated, this, [this] { showPreview(); });
        bar->addWidget(seenFrom_);
        return bar;
    }

    QWidget* buildStrip() {
        strip_->setObjectName("frames");
        strip_->setViewMode(QListView::IconMode);
        strip_->setMovement(QListView::Static);
        strip_->setWrapping(false);
        strip_->setIconSize({56, 56});
        strip_->setFixedHeight(112);
        strip_->viewport()->setAcceptDrops(false);
        connect(strip_, &QListWidget::currentRowChanged, this, [this] {
            showFrame();
            showPreview();
        });
        return strip_;
    }

    QWidget* buildForm() {
        const auto prepare = [this](QDoubleSpinBox* box, const char* name, double least, auto take) {
            box->setObjectName(name);
            box->setRange(least, 3600);
            box->setKeyboardTracking(false);
            connect(box, &QDoubleSpinBox::valueChanged, this, take);
        };
        prepare(fps_, "fps", 0.01, [this](double fps) { document_.setFps(fps); });
        prepare(duration_, "duration", 0, [this](double seconds) { document_.setDuration(current(), seconds); });
        duration_->setDecimals(3);
        duration_->setSingleStep(0.05);
        duration_->setSpecialValueText("By the frame rate");
        for (const std::string_view name : describe(scene::FlipbookLoop{}).names())
            loop_->addItem(QString::fromUtf8(name));
        connect(loop_, &QComboBox::activated, this,
                [this](int index) { document_.setLoop(scene::FlipbookLoop{index}); });
        connect(playOnStart_, &QCheckBox::clicked, this, [this](bool plays) { document_.setPlayOnStart(plays); });
        bind(name_, "frameName", &FlipbookDocument::setName);
        bind(event_, "event", &FlipbookDocument::setEvent);
        event_->setPlaceholderText("None");
        event_->setToolTip(
            "The name of a function in the entity's scripts. It is called with the frame's name when the frame is "
            "reached.");
        errorText_->setObjectName("errorText");
        errorText_->setTextFormat(Qt::PlainText);
        errorText_->setWordWrap(true);
        errorText_->setStyleSheet("color: " + colors::error.name());

        auto* panel = new QWidget;
        panel->setFixedWidth(290);
        auto* form = new QFormLayout(panel);
        form->setVerticalSpacing(4);
        form->addRow("Frames a second", fps_);
        form->addRow("At the end", loop_);
        form->addRow("", playOnStart_);
        form->addRow(frameBox_);
        frameBox_->setProperty("role", "card");
        auto* frameForm = new QFormLayout(frameBox_);
        frameForm->setVerticalSpacing(4);
        frameForm->addRow("Frame", name_);
        frameForm->addRow("Seconds", duration_);
        frameForm->addRow("Event function", event_);
        frameForm->addRow(errorText_);
        frameForm->addRow(buildCompass());
        return panel;
    }

    QLayout* buildCompass() {
        auto* grid = new QGridLayout;
        grid->setSpacing(2);
        for (std::size_t side = 0; side < sides.size(); ++side) {
            QToolButton* button = sideButtons_[side] = new QToolButton;
            button->setText(sides[side].name);
            button->setIconSize({36, 36});
            button->setAutoRaise(true);
            grid->addWidget(button, sides[side].row, sides[side].column + 1);
            connect(button, &QToolButton::clicked, this, [this, side] {
                offerPictures(*this, editor_, frames()[current()].pictures[side], [this, side](const auto& path) {
                    if (!frames().empty()) document_.setPicture(current(), side, path);
                });
            });
        }
        auto* facing = new QLabel;
        facing->setPixmap(icon("down", colors::faint).pixmap(QSize(24, 24), devicePixelRatio()));
        grid->addWidget(facing, 1, 2, Qt::AlignCenter);
        grid->addWidget(new QLabel("Picture from\neach side"), 0, 0, 3, 1);
        grid->setColumnStretch(0, 1);
        return grid;
    }

    /// What is refused stays in the box, above the cause.
    void bind(QLineEdit* box, const char* name, void (FlipbookDocument::*set)(std::size_t, const std::string&)) {
        box->setObjectName(name);
        connect(box, &QLineEdit::editingFinished, this, [=, this] {
            if (!box->isModified() || frames().empty()) return;
            try {
                (document_.*set)(current(), box->text().trimmed().toStdString());
                box->setModified(false);
                errorText_->hide();
            } catch (const InputError& error) {
                errorText_->setText(error.what());
                errorText_->show();
            }
        });
    }

    void insert(const std::vector<std::string>& pictures) {
        const int row = strip_->currentRow();
        document_.insertFrames(static_cast<std::size_t>(row) + 1, pictures);
        strip_->setCurrentRow(row + static_cast<int>(pictures.size()));
    }

    void moveFrame(int by) {
        const int to = strip_->currentRow() + by;
        document_.moveFrame(current(), static_cast<std::size_t>(to));
        strip_->setCurrentRow(to);
    }

    void showBook() {
        const QSignalBlocker quietStrip(strip_);
        const QSignalBlocker quietRate(fps_);
        // Rows are kept, since a click on one may be what commits the edit.
        while (strip_->count() > std::ssize(frames())) delete strip_->item(strip_->count() - 1);
        for (int row = 0; const scene::FlipbookFile::Frame& frame : frames()) {
            QListWidgetItem* item = row < strip_->count() ? strip_->item(row) : new QListWidgetItem(strip_);
            item->setIcon(editor_.pictures().thumbnail(frame.pictures[0]));
            item->setText(QString::fromStdString(frame.name) + "\n" +
                          (frame.event.empty() ? QString::number(frame.duration, 'g', 3) + " s"
                                               : QString::fromStdString(frame.event) + "()"));
            item->setForeground(frame.event.empty() ? colors::text : colors::warning);
            item->setSizeHint({80, 98});
            ++row;
        }
        if (strip_->currentRow() < 0) strip_->setCurrentRow(0);
        fps_->setValue(document_.fps());
        loop_->setCurrentIndex(static_cast<int>(document_.book().loop));
        playOnStart_->setChecked(document_.book().playOnStart);
        showFrame();
        showPreview();
    }

    void showFrame() {
        frameBox_->setEnabled(!frames().empty());
        earlier_->setEnabled(current() > 0);
        later_->setEnabled(current() + 1 < frames().size());
        errorText_->hide();
        const scene::FlipbookFile::Frame frame = frames().empty() ? scene::FlipbookFile::Frame{} : frames()[current()];
        const QSignalBlocker quiet(duration_);
        name_->setText(QString::fromStdString(frame.name));
        event_->setText(QString::fromStdString(frame.event));
        duration_->setValue(frames().empty() ? 0 : document_.ownDuration(current()));
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const std::string& picture = frame.pictures[side];
            sideButtons_[side]->setIcon(editor_.pictures().thumbnail(picture));
            sideButtons_[side]->setToolTip(withoutMarkup(QString("%1: %2").arg(
                sides[side].name, picture.empty() && side > 0 ? "as the front" : QString::fromStdString(picture))));
        }
    }

    /// One that plays once starts again after a pause, so that it can be judged.
    void turnPage() {
        const std::size_t count = frames().size();
        const bool bounces = document_.book().loop == scene::FlipbookLoop::PingPong && count > 1;
        page_ = (page_ + 1) % (bounces ? 2 * count - 2 : count);
        showPreview();
    }

    void showPreview() {
        turner_.stop();
        const std::size_t count = frames().size();
        if (count == 0) return framePreview_->present({}, "Add a frame from the bar above, or drop a picture here.");
        if (page_ >= 2 * count - 1) page_ = 0;
        const std::size_t at = !playing_->isChecked() ? current() : page_ < count ? page_ : 2 * count - 2 - page_;
        const scene::FlipbookFile::Frame& frame = frames()[at];
        const std::string& own = frame.pictures[static_cast<std::size_t>(seenFrom_->currentIndex())];
        const std::string& picture = own.empty() ? frame.pictures[0] : own;
        framePreview_->present(picture.empty() ? QImage() : editor_.pictures().image(picture),
                               QString("%1 of %2: %3").arg(at + 1).arg(count).arg(QString::fromStdString(frame.name)));

        const bool isOver = document_.book().loop == scene::FlipbookLoop::Once && at + 1 == count;
        if (playing_->isChecked() && isVisible())
            turner_.start(qRound(1000 * (std::clamp(frame.duration, 0.01, 3600.0) + (isOver ? 1 : 0))));
    }

    Editor& editor_;
    FlipbookDocument document_;
    std::size_t page_ = 0;  ///< Of the preview. It counts on through the way back of a ping-pong.
    QTimer turner_;

    FramePreview* framePreview_ = new FramePreview;
    QListWidget* strip_ = new QListWidget;
    QComboBox* seenFrom_ = new QComboBox;
    QAction* playing_ = nullptr;
    QAction* earlier_ = nullptr;
    QAction* later_ = nullptr;
    QDoubleSpinBox* fps_ = new QDoubleSpinBox;
    QComboBox* loop_ = new QComboBox;
    QCheckBox* playOnStart_ = new QCheckBox("Play on start");
    QFrame* frameBox_ = new QFrame;
    QLineEdit* name_ = new QLineEdit;
    QDoubleSpinBox* duration_ = new QDoubleSpinBox;
    QLineEdit* event_ = new QLineEdit;
    QLabel* errorText_ = new QLabel;
    std::array<QToolButton*, sides.size()> sideButtons_{};
    std::vector<Subscription> subscriptions_;
};

}  // namespace

void addFlipbookEditing(Editor& editor) {
    editor.pages().addKind({std::string(scene::flipbookSuffix), "flipbook",
                            [&editor](const std::string& path) { return new FlipbookPage(editor, path); }});
    editor.commands().add({.name = "New Flipbook", .menu = "File", .icon = "flipbook", .run = [&editor] {
                               editor.openNew(scene::flipbookSuffix);
                           }});
}

}  // namespace alcove::editor::ui
