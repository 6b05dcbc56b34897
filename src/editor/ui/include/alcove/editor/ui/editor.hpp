#pragma once

#include <alcove/editor/selection.hpp>
#include <alcove/editor/ui/commands.hpp>
#include <alcove/editor/ui/page.hpp>
#include <alcove/editor/ui/pictures.hpp>
#include <alcove/editor/workspace.hpp>

#include <QMainWindow>

class QLabel;
class QTabWidget;
class QTimer;

namespace alcove::editor {
class LevelDocument;
struct Change;
}  // namespace alcove::editor

namespace alcove::editor::ui {

class Notices;
class Play;

/// The type of dragged data that holds one path in Assets, as UTF-8.
inline constexpr const char* assetMimeType = "application/x-alcove-asset";

/// A request that the user click something in the map or the 3D view.
struct Pick {
    enum class Kind : std::uint8_t { Entity, Sector, Wall };

    Kind kind;
    std::function<void(const Selection& picked)> take;  ///< Not called if the user cancels.
};

/// The window on one project, and all that its panels and pages share. It knows none of them: see features.cpp.
class Editor : public QMainWindow {
public:
    /// Throws `InputError` if the project cannot be opened.
    explicit Editor(const std::string& path);
    ~Editor() override;

    [[nodiscard]] Workspace& workspace() { return workspace_; }
    [[nodiscard]] const scene::Project& project() const { return workspace_.project(); }
    [[nodiscard]] Pictures& pictures() { return pictures_; }
    [[nodiscard]] Commands& commands() { return commands_; }
    [[nodiscard]] Play& play() { return *play_; }
    [[nodiscard]] Notices& notices() { return *notices_; }

    // What features add

    /// Docks a widget, in a tab beside any others on that side. Its place is remembered, and View has a command for it.
    void addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea side, const QString& keys = "");
    /// Brings one to the front.
    void showPanel(const QString& title);
    void addPageKind(PageKind kind) { pageKinds_.push_back(std::move(kind)); }
    [[nodiscard]] std::span<const PageKind> pageKinds() const { return pageKinds_; }
    /// Keeps a subscription, or any other object, until the panels and pages are gone.
    void keep(std::shared_ptr<void> object) { kept_.push_back(std::move(object)); }

    // Documents. These report their own failures.

    /// Shows a file of Assets, at a line if that is above 0. Null if it cannot be opened, or if no kind of page takes
    /// it, and so it went to the desktop's own program.
    Page* open(const std::string& spelt, int line = 0);
    /// The same for a place that a message names.
    Page* open(const Location& where);
    /// A document that has no file yet.
    Page* openNew(std::string_view suffix);
    void showPage(Page& page);
    bool save(Page& page);
    bool saveAs(Page& page);
    /// Asks first if there is unsaved work.
    bool closePage(Page& page);
    void autosave();
    /// Has the field with the focus give up what was typed in it.
    void commitTyping();

    [[nodiscard]] std::vector<Page*> pages() const;
    /// The one in front, or null.
    [[nodiscard]] Page* page() const;
    /// The level or prefab that was last in front, which is the one that panels show. Null if none is open.
    [[nodiscard]] LevelDocument* level() const;
    [[nodiscard]] Page* levelPage() const { return levelPage_; }
    /// What Undo acts on: the level while a panel has the focus, and otherwise the page's document.
    [[nodiscard]] Document* activeDocument() const;

    /// Sent when `level` is another, while the old one still exists.
    Signal<> levelSwitched;
    /// Passes on the changes of `level`, its selection included.
    Signal<const Change&> levelChanged;
    Signal<> pageSwitched;

    /// Looks for files that were added, changed or removed. This is also done every second.
    void checkFiles();
    /// With their paths in Assets, after the workspace's `filesChanged`.
    Signal<const std::vector<std::string>&> assetsChanged;

    // Talking with the user

    /// Runs an action, and shows an `InputError` that it throws in the status line. False if it threw.
    bool attempt(const std::function<void()>& action);
    /// Shows a line in the status bar for some seconds.
    void say(const QString& text, Severity severity = Severity::Info);
    /// What the tool under the cursor expects. It stands whenever nothing else is being said.
    void setHint(const QString& text);
    /// Figures, on the right of the status bar.
    void setReadout(const QString& text);

    /// Replaces any earlier request; nothing cancels it.
    void requestPick(std::optional<Pick> pick);
    [[nodiscard]] const std::optional<Pick>& pick() const { return pick_; }
    void finishPick(const Selection& picked);

    /// Asks the level's views to bring its selection into sight, or else that place.
    Signal<std::optional<DVec2>> reveal;

    /// Asks commands again whether they are enabled, once the present event is over.
    void refreshCommands();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    struct Tab {
        Page* page;
        std::string suffix;
        Subscription subscription;
    };
    using Stamps = std::map<std::string, std::pair<std::int64_t, std::int64_t>>;

    void buildFrame();
    void addWindowCommands();
    void restoreLayout();
    void openFirstPages();
    void showStatus();

    Page* addPage(const PageKind& kind, const std::string& path);
    void removePage(Page& page);
    void followPage();
    void setLevelPage(Page* page);
    void showTitles();
    [[nodiscard]] const PageKind* kindOf(std::string_view path) const;
    bool mayDiscard(const std::vector<Page*>& closing);
    bool write(Page& page, const std::function<void()>& action);
    void noticeChangeOnDisk(Page& page);
    void offerRecovery();
    [[nodiscard]] Stamps stampFiles() const;

    Workspace workspace_;
    Pictures pictures_;
    Commands commands_;
    std::unique_ptr<Play> play_;
    std::vector<std::shared_ptr<void>> kept_;

    std::vector<PageKind> pageKinds_;
    std::vector<Tab> tabs_;
    Page* levelPage_ = nullptr;
    Subscription levelSubscription_;
    Stamps stamps_;
    std::optional<Pick> pick_;

    QTabWidget* tabWidget_ = nullptr;
    Notices* notices_ = nullptr;
    QLabel* status_ = nullptr;
    QLabel* readout_ = nullptr;
    QTimer* sayTimer_ = nullptr;
    QTimer* refreshTimer_ = nullptr;
    QString hint_;
    QByteArray firstLayout_;
};

/// How tabs and messages name a document.
QString titleOf(const Document& document);

}  // namespace alcove::editor::ui
