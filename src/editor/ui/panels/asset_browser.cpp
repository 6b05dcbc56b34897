// The Assets panel: the project's files, a folder at a time or by search.

#include "asset_actions.hpp"
#include "widgets/fields.hpp"
#include "widgets/plain_text.hpp"
#include "widgets/sound_preview.hpp"

#include <alcove/assets/kinds.hpp>
#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/file_edits.hpp>
#include <alcove/editor/ui/theme.hpp>
#include <alcove/scene/asset_uses.hpp>

#include <QDesktopServices>
#include <QDir>
#include <QDrag>
#include <QDropEvent>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QScrollBar>
#include <QTimer>
#include <QToolBar>
#include <QToolButton>

namespace alcove::editor::ui {
namespace {

constexpr int pathRole = Qt::UserRole;
constexpr int folderRole = Qt::UserRole + 1;

std::string pathOf(const QListWidgetItem* item) { return item ? item->data(pathRole).toString().toStdString() : ""; }
bool isFolder(const QListWidgetItem* item) { return item && item->data(folderRole).toBool(); }
std::string folderOf(const std::string& path) {
    return path.substr(0, path.rfind('/') == std::string::npos ? 0 : path.rfind('/'));
}

/// A prefab or a flipbook shows the first picture that it names.
QIcon thumbnailOf(Editor& editor, const std::string& path) {
    const bool isPrefab = path.ends_with(scene::prefabSuffix);
    Diagnostics ignored;
    const std::optional<Value> json =
        isPrefab || path.ends_with(scene::flipbookSuffix) ? editor.project().readJson(path, ignored) : std::nullopt;
    std::string picture;
    const scene::AssetVisitor keepFirst = [&](const scene::AssetUse& use) {
        if (picture.empty() && use.kind == AssetKind::Picture) picture = use.path;
    };
    if (json && isPrefab) scene::eachAssetIn(scene::readPrefab(*json, path, ignored).entities, keepFirst);
    if (json && !isPrefab) scene::eachAssetIn(scene::readFlipbook(*json, path, ignored), keepFirst);
    return iconOfAsset(editor, picture.empty() ? path : picture);
}

class Browser : public QListWidget {
public:
    explicit Browser(Editor& editor) : editor_(editor) {
        setObjectName("assets");
        setViewMode(IconMode);
        setMovement(Static);
        setResizeMode(Adjust);
        setUniformItemSizes(true);
        setIconSize({44, 44});
        setTextElideMode(Qt::ElideMiddle);
        setDragDropMode(DragDrop);
        viewport()->setAcceptDrops(true);

        search_->setObjectName("assetSearch");
        search_->setPlaceholderText("Search all assets");
        search_->setClearButtonEnabled(true);
        search_->setFixedWidth(190);
        connect(search_, &QLineEdit::textChanged, this, [this] { list(); });
        connect(this, &QListWidget::itemDoubleClicked, this, [this] { open(); });
        connect(this, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) { preview(item); });
        // The list must not change under an item's own signal.
        timer_.setSingleShot(true);
        timer_.callOnTimeout([this] { list(); });
        subscriptions_ = {
            editor.workspace().filesChanged.connect([this] { timer_.start(0); }),
            actions_.done.connect([this](const std::string& path) { follow(path); }),
        };
        timer_.start(0);
    }

    QWidget* makePanel() {
        auto* bar = new QHBoxLayout;
        bar->setContentsMargins(2, 0, 6, 2);
        bar->setSpacing(6);
        bar->addWidget(breadcrumbs_, 1);
        auto* create = new QPushButton(icon("add"), "New");
        create->setStyleSheet("padding: 3px 10px");
        connect(create, &QPushButton::clicked, this,
                [this, create] { popUp(nullptr, create->mapToGlobal(create->rect().bottomLeft())); });
        bar->addWidget(create);
        bar->addWidget(search_);
        auto* panel = new QWidget;
        auto* column = new QVBoxLayout(panel);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(bar);
        column->addWidget(this);
        panel->setFocusProxy(this);
        return panel;
    }

protected:
    bool event(QEvent* event) override {
        // These keys would otherwise go to the level.
        if (event->type() == QEvent::ShortcutOverride && actionFor(*static_cast<QKeyEvent*>(event))) {
            event->accept();
            return true;
        }
        return QListWidget::event(event);
    }

    void keyPressEvent(QKeyEvent* event) override {
        const auto action = actionFor(*event);
        action ? (this->*action)() : QListWidget::keyPressEvent(event);
    }

    void contextMenuEvent(QContextMenuEvent* event) override { popUp(itemAt(event->pos()), event->globalPos()); }

    void startDrag(Qt::DropActions) override {
        auto* drag = new QDrag(this);
        auto* carried = new QMimeData;
        carried->setData(assetMimeType, QByteArray::fromStdString(pathOf(currentItem())));
        drag->setMimeData(carried);
        drag->setPixmap(currentItem()->icon().pixmap(32, 32));
        drag->exec(Qt::CopyAction);
    }

    void dragEnterEvent(QDragEnterEvent* event) override {
        event->setAccepted(event->mimeData()->hasUrls() || event->mimeData()->hasFormat(assetMimeType));
    }
    void dragMoveEvent(QDragMoveEvent* event) override {
        event->setAccepted(event->mimeData()->hasUrls() || isFolder(itemAt(event->position().toPoint())));
    }

    void dropEvent(QDropEvent* event) override {
        const QListWidgetItem* item = itemAt(event->position().toPoint());
        const std::string folder = isFolder(item) ? pathOf(item) : folder_;
        const std::string asset = event->mimeData()->data(assetMimeType).toStdString();
        QStringList files;
        for (const QUrl& url : event->mimeData()->urls()) {
            if (url.isLocalFile()) files << url.toLocalFile();
        }
        // Anything but a copy would let the source delete its files.
        event->setDropAction(Qt::CopyAction);
        event->accept();
        if (!asset.empty() && asset != folder)
            editor_.attempt([&] { actions_.move(asset, pathInside(folder, fileName(asset))); });
        actions_.import(files, folder);
    }

private:
    using Action = void (Browser::*)();

    static Action actionFor(const QKeyEvent& event) {
        switch (event.key()) {
            case Qt::Key_Return:
            case Qt::Key_Enter: return &Browser::open;
            case Qt::Key_F2: return &Browser::rename;
            case Qt::Key_Delete: return &Browser::remove;
            case Qt::Key_Backspace: return &Browser::goUp;
            default: return nullptr;
        }
    }

    [[nodiscard]] QDir directoryOf(const std::string& folder) const {
        return {qt(editor_.project().root + "/Assets/" + folder)};
    }

    void goUp() { enter(folderOf(folder_)); }

    void enter(const std::string& folder) {
        folder_ = folder;
        search_->clear();
        timer_.start(0);
    }

    void showBreadcrumbs() {
        for (QAction* action : breadcrumbs_->actions()) action->deleteLater();
        breadcrumbs_->clear();
        breadcrumbs_->addAction(icon("folder"), "Assets", [this] { enter(""); });
        std::string path;
        for (const QString& name : qt(search_->text().isEmpty() ? folder_ : "").split('/', Qt::SkipEmptyParts)) {
            path = pathInside(path, name.toStdString());
            breadcrumbs_->addAction("›")->setEnabled(false);
            breadcrumbs_->addAction(withoutMnemonics(name), [this, path] { enter(path); })
                ->setToolTip(withoutMarkup(name));
        }
    }

    void add(const std::string& path, bool asFolder) {
        const QString name = qt(asFolder ? fileName(path) : withoutSuffix(fileName(path), ".json"));
        auto* item =
            new QListWidgetItem(asFolder ? icon("folder", colors::warning) : thumbnailOf(editor_, path), name, this);
        item->setData(pathRole, qt(path));
        item->setData(folderRole, asFolder);
        item->setToolTip(withoutMarkup(qt(path)));
        item->setSizeHint({96, 70});
        if (path == wanted_) setCurrentItem(item);
    }

    void list() {
        while (!folder_.empty() && !directoryOf(folder_).exists()) folder_ = folderOf(folder_);
        const int scrolled = folder_ == listedFolder_ ? verticalScrollBar()->value() : 0;
        if (wanted_.empty()) wanted_ = pathOf(currentItem());
        clear();
        showBreadcrumbs();
        const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
        if (words.empty()) {
            for (const QFileInfo& entry : directoryOf(folder_).entryInfoList(
                     QDir::AllEntries | QDir::NoDotAndDotDot, QDir::DirsFirst | QDir::Name | QDir::IgnoreCase))
                add(pathInside(folder_, entry.fileName().toStdString()), entry.isDir());
        }
        for (const std::string& path : words.empty() ? std::vector<std::string>() : editor_.project().assets.list()) {
            if (std::ranges::all_of(words,
                                    [&](const QString& word) { return qt(path).contains(word, Qt::CaseInsensitive); }))
                add(path, false);
        }
        wanted_.clear();
        listedFolder_ = folder_;
        doItemsLayout();
        verticalScrollBar()->setValue(scrolled);
    }

    /// Shows a file that has just been made or moved.
    void follow(const std::string& path) {
        wanted_ = path;
        editor_.checkFiles();
        timer_.start(0);
    }

    void popUp(const QListWidgetItem* item, QPoint place) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        if (item) {
            menu->addAction("Open\tEnter", [this] { open(); });
            menu->addAction("Rename or Move…\tF2", [this] { rename(); });
            menu->addAction(icon("search"), "Find Uses", [this] { actions_.findUses(pathOf(currentItem())); });
            menu->addAction(icon("delete"), "Delete\tDel", [this] { remove(); });
            menu->addSeparator();
        }
        menu->addAction(icon("script"), "New Script…", [this] {
            createScript(editor_, folder_.empty() ? "Scripts" : folder_, [this](const std::string& path) {
                enter(folderOf(path));
                follow(path);
            });
        });
        menu->addAction(icon("folder"), "New Folder…", [this] { actions_.makeFolder(folder_); });
        menu->addAction("Import Files…",
                        [this] { actions_.import(QFileDialog::getOpenFileNames(this, "Import Files"), folder_); });
        menu->addAction("Show in File Manager", [this] {
            QDesktopServices::openUrl(QUrl::fromLocalFile(directoryOf(folder_).absolutePath()));
        });
        menu->popup(place);
    }

    void open() {
        const std::string path = pathOf(currentItem());
        if (isFolder(currentItem())) return enter(path);
        if (assets::kindOfFile(path) == AssetKind::Sound) return preview(currentItem());
        if (!path.empty()) editor_.open(path);
    }

    /// A second click stops a sound.
    void preview(const QListWidgetItem* item) {
        const std::string path = pathOf(item);
        const bool wasPlaying = sound_.isPlaying() && previewed_ == path;
        sound_.stop();
        previewed_ = path;
        if (isFolder(item) || wasPlaying) return;
        editor_.attempt([&] {
            if (assets::kindOfFile(path) == AssetKind::Sound) {
                const double seconds = sound_.play(editor_.project().assets.read(path));
                editor_.say(
                    QString("Playing %1, %2 seconds. Click it again to stop.").arg(qt(path)).arg(seconds, 0, 'f', 1));
            } else if (assets::kindOfFile(path) == AssetKind::Picture) {
                const QSize size = editor_.pictures().image(path).size();
                editor_.say(QString("%1, %2 × %3. Drag it onto a surface or a field.")
                                .arg(qt(path))
                                .arg(size.width())
                                .arg(size.height()));
            } else if (path.ends_with(scene::prefabSuffix)) {
                editor_.say("Drag it into the level to place it. Double-click to edit it.");
            }
        });
    }

    void rename() { actions_.rename(pathOf(currentItem()), isFolder(currentItem())); }
    void remove() { actions_.remove(pathOf(currentItem())); }

    Editor& editor_;
    AssetActions actions_{editor_};
    QToolBar* breadcrumbs_ = new QToolBar;
    QLineEdit* search_ = new QLineEdit;
    std::string folder_;
    std::string listedFolder_;
    std::string wanted_;  ///< To be selected when the list is next made.
    SoundPreview sound_;
    std::string previewed_;
    QTimer timer_;
    std::vector<Subscription> subscriptions_;
};

}  // namespace

void addAssetBrowser(Editor& editor) {
    editor.addPanel("Assets", (new Browser(editor))->makePanel(), Qt::BottomDockWidgetArea, "Alt+B");
}

}  // namespace alcove::editor::ui
