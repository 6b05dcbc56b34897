// The Inspector: the panel that keeps a sheet of cards in step with the level.

#include "live_inspector.hpp"
#include "rules/rule_cards.hpp"
#include "sheet.hpp"

#include <alcove/editor/prefabs.hpp>

#include <QCoreApplication>
#include <QDragEnterEvent>
#include <QMimeData>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace alcove::editor::ui {
namespace {

using Part = Target::Part;

/// All that decides which cards and rows there are.
struct SheetLayout {
    Selection selection;
    std::string parts;
    std::vector<std::shared_ptr<const ScriptInfo>> scripts;

    bool operator==(const SheetLayout&) const = default;

    static SheetLayout of(const LevelDocument& level) {
        SheetLayout layout{level.selection()};
        // Vertices are named by where they are, and their row reads the selection itself.
        layout.parts = std::to_string(std::exchange(layout.selection.vertices, {}).size());
        for (const Id id : level.selection().entities) {
            const std::optional<scene::InstanceLink> link = instanceOf(level, id);
            layout.parts += link ? link->prefab : "";
            const Targets owner{Target::entity(id)};
            for (const Targets& each : commonParts(level, owner, Part::Component)) {
                const Value& json = *jsonOf(level, each.front());
                layout.parts += valueAt(level, each.front(), "type").text +
                                (json.find("sideCount") ? json.find("sideCount")->describe() : "");
                if (link && Overrides(level, id).isAdded(each.front())) layout.parts += '+';
            }
        }
        for (const Id id : level.selection().sectors)
            layout.parts += std::to_string(level.sector(id).plan.sector.storeys.size());
        for (const Edge& edge : level.selection().walls) layout.parts += level.wall(edge)->back == noId ? '1' : '2';
        layout.addScripts(level, targetsOf(level.selection().entities, Target::entity));
        layout.addScripts(level, targetsOf(level.selection().sectors, Target::sector));
        layout.addScripts(level, targetsOf(level.selection().walls, Target::wall));
        if (level.selection().isEmpty()) layout.addScripts(level, {Target::level()});
        return layout;
    }

    void addScripts(const LevelDocument& level, const Targets& owners) {
        if (owners.size() == 1) parts += shapeOfRules(level, owners.front());
        for (const Targets& common : commonParts(level, owners, Part::Script)) {
            const std::shared_ptr<const ScriptInfo> script = scriptOf(level, common.front());
            if (!script->fields.empty()) scripts.push_back(script);
            parts += valueAt(level, common.front(), "file").text + script->fault;
            for (const Target& each : common) parts += std::to_string(each.index);
            const Value* saved = jsonOf(level, common.front().with(Part::ScriptFields, common.front().index));
            for (const Value& value : saved ? saved->items : std::vector<Value>()) {
                if (std::ranges::count(script->fields, value.key, &script::FieldDeclaration::name) == 0)
                    parts += value.key;
            }
        }
    }
};

/// The names of a widget and of those that hold it, which stay the same when the sheet is made again.
QString pathOf(const QWidget* widget) {
    return widget ? pathOf(widget->parentWidget()) + "/" + widget->objectName() : "";
}

class Inspector : public QScrollArea {
public:
    explicit Inspector(Editor& editor) : editor_(editor) {
        setObjectName("inspector");
        setFrameShape(NoFrame);
        setWidgetResizable(true);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setAcceptDrops(true);
        // A change often comes from one of the widgets, which must not be destroyed under its own feet.
        timer_.setSingleShot(true);
        timer_.callOnTimeout([this] { sync(); });
        subscriptions_ = {editor.levelSwitched.connect([this] {
                              editor_.commitTyping();
                              discard();
                              timer_.start(0);
                          }),
                          editor.levelChanged.connect([this](const Change&) { schedule(); }),
                          editor.workspace().filesChanged.connect([this] { schedule(); })};
        timer_.start(0);
    }

    [[nodiscard]] QSize sizeHint() const override { return {340, 600}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {260, 100}; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override {
        if (editor_.level() && event->mimeData()->data(assetMimeType).endsWith(".lua")) event->acceptProposedAction();
    }

    void dropEvent(QDropEvent* event) override {
        LevelDocument& level = *editor_.level();
        const Targets owners = ownersIn(level.selection());
        editor_.attempt([&] {
            level.edit("Add Script", [&] {
                for (const Target& owner : owners)
                    addScript(level, owner, event->mimeData()->data(assetMimeType).toStdString());
            });
        });
    }

private:
    void schedule() {
        constexpr int whileDragging = 80;  // Milliseconds.
        if (!timer_.isActive()) timer_.start(editor_.level() && editor_.level()->isDragging() ? whileDragging : 0);
    }

    void discard() {
        if (!sheet_) return;
        // Its targets may be gone, so what is half typed is not written now.
        for (QWidget* child : sheet_->findChildren<QWidget*>()) child->blockSignals(true);
        if (sheet_->isAncestorOf(focusWidget()) && focusWidget()->hasFocus()) setFocus();
        takeWidget()->deleteLater();
        sheet_ = nullptr;
    }

    void sync() {
        LevelDocument* level = editor_.level();
        if (!level) return;
        SheetLayout wanted = SheetLayout::of(*level);
        if (sheet_ && wanted == shown_) return sheet_->refresh();
        const int scrolled = wanted.selection.entities == shown_.selection.entities ? verticalScrollBar()->value() : 0;
        const bool showsTheSame = sheet_ && wanted.selection == shown_.selection;
        discard();
        shown_ = std::move(wanted);
        setWidget(sheet_ = makeSheet(editor_, *level));
        // Wrapped text has its height only once it has been laid out.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        verticalScrollBar()->setValue(scrolled);
        if (const QWidget* added = noteFrames(); added && showsTheSame) reveal(*added);
    }

    /// Returns the first card or step that the last sheet lacked, or null.
    const QWidget* noteFrames() {
        const std::set<QString> earlier = std::exchange(framePaths_, {});
        const QWidget* added = nullptr;
        for (const QFrame* frame : sheet_->findChildren<QFrame*>()) {
            const QString path = pathOf(frame);
            framePaths_.insert(path);
            if (!added && !earlier.contains(path)) added = frame;
        }
        return added;
    }

    /// With the buttons under it, if there is room. Of one that is too tall, the top is shown.
    void reveal(const QWidget& frame) {
        constexpr int roomForButtons = 120;
        const int top = frame.mapTo(sheet_, QPoint()).y();
        ensureVisible(0, top + frame.height() + roomForButtons, 0, 0);
        ensureVisible(0, top, 0, 0);
    }

    Editor& editor_;
    Sheet* sheet_ = nullptr;
    SheetLayout shown_;
    std::set<QString> framePaths_;
    QTimer timer_;
    std::vector<Subscription> subscriptions_;
};

}  // namespace

void addInspector(Editor& editor) {
    editor.addPanel("Inspector", withLiveValues(editor, new Inspector(editor)), Qt::RightDockWidgetArea, "Alt+I");
}

}  // namespace alcove::editor::ui
