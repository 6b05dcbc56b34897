// The Hierarchy: the level's entities as a tree, with UI entities and sectors apart.

#include "widgets/dropping.hpp"
#include "widgets/fields.hpp"

#include <alcove/core/text.hpp>
#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/prefabs.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QDropEvent>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QScrollBar>
#include <QTimer>
#include <QToolButton>
#include <QTreeWidget>

namespace alcove::editor::ui {
namespace {

enum Group : std::uint8_t { World, UI, Sectors };

/// All that a row shows.
struct Line {
    Group group;
    Id id;
    Id parent;
    std::string name;
    std::string_view icon;
    bool isEnabled;
    bool isInstance;

    bool operator==(const Line&) const = default;
};

std::string_view iconOfEntity(const EntityEntry& entity) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> byRank{{{"PlayerController", "player"},
                                                                                   {"Camera", "camera"},
                                                                                   {"UIButton", "button"},
                                                                                   {"UIText", "text"},
                                                                                   {"Model", "cube"},
                                                                                   {"Sprite", "picture"},
                                                                                   {"UISprite", "picture"},
                                                                                   {"AudioSource", "sound"}}};
    for (const auto& [component, name] : byRank) {
        if (std::ranges::count(entity.plan.components, scene::findKind(component), &scene::EntityPlan::Part::kind) > 0)
            return name;
    }
    return entity.isUI ? "ui" : "entity";
}

std::vector<Line> linesOf(const LevelDocument& level) {
    std::vector<Line> lines;
    for (const Id id : level.entitiesInOrder()) {
        const EntityEntry& entity = level.entity(id);
        const std::optional<scene::InstanceLink> link = instanceOf(level, id);
        lines.push_back({entity.isUI ? UI : World, id, validParentOf(level, id), entity.plan.name,
                         link && link->root == id ? "prefab" : iconOfEntity(entity),
                         entity.plan.enabled && entity.plan.isActive, link.has_value()});
    }
    for (const auto& [id, sector] : level.sectors())
        lines.push_back(
            {Sectors, id, noId, sector->plan.sector.name, sector->scripts.empty() ? "sector" : "script", true, false});
    return lines;
}

class Row : public QTreeWidgetItem {
public:
    explicit Row(Line shown) : line(std::move(shown)) {
        const QColor color = !line.isEnabled   ? colors::faint.darker(125)
                             : line.isInstance ? colors::hovered
                                               : colors::text;
        setText(0, line.name.empty() ? QString(line.group == Sectors ? "Sector %1" : "Entity %1").arg(line.id)
                                     : qt(line.name));
        setForeground(0, color);
        setIcon(0, ui::icon(line.icon, color));
        setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemIsDropEnabled |
                 (line.group == Sectors ? Qt::NoItemFlags : Qt::ItemIsDragEnabled));
    }

    [[nodiscard]] Target target() const {
        return line.group == Sectors ? Target::sector(line.id) : Target::entity(line.id);
    }
    void addTo(Selection& selection) const {
        (line.group == Sectors ? selection.sectors : selection.entities).insert(line.id);
    }

    Line line;
};

class Tree : public QTreeWidget {
public:
    explicit Tree(Editor& editor) : editor_(editor) {
        setObjectName("hierarchy");
        setHeaderHidden(true);
        setUniformRowHeights(true);
        setIndentation(14);
        setSelectionMode(ExtendedSelection);
        setDragDropMode(DragDrop);
        setEditTriggers(EditKeyPressed);
        setExpandsOnDoubleClick(false);
        for (const char* title : {"World", "UI", "Sectors"}) {
            auto* group = new QTreeWidgetItem(this, {title});
            group->setFlags(Qt::ItemIsEnabled | Qt::ItemIsDropEnabled);
            group->setForeground(0, colors::faint);
            group->setExpanded(topLevelItemCount() - 1 != Sectors);
        }
        timer_.setSingleShot(true);
        timer_.callOnTimeout([this] { follow(); });
        timer_.start(0);
        subscriptions_ = {editor.levelSwitched.connect([this] {
                              list({});
                              timer_.start(0);
                          }),
                          editor.levelChanged.connect([this](const Change& change) {
                              isStale_ |= !change.entities.empty() || !change.sectors.empty();
                              if (isStale_ || change.selection) timer_.start(editor_.level()->isDragging() ? 200 : 0);
                          })};
        connect(this, &QTreeWidget::itemSelectionChanged, this, [this] { select(); });
        connect(this, &QTreeWidget::itemDoubleClicked, this, [this] { editor_.reveal(std::nullopt); });
        connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
            if (const auto* row = dynamic_cast<const Row*>(item))
                editor_.attempt([&] {
                    setValue(*editor_.level(), row->target(), "name", scene::toValue(row->text(0).toStdString()));
                });
        });
    }

    void narrow(const QString& typed) {
        filter_ = typed;
        for (int group = 0; group < topLevelItemCount(); ++group) {
            narrow(*topLevelItem(group));
            topLevelItem(group)->setHidden(false);
        }
    }

protected:
    void contextMenuEvent(QContextMenuEvent* event) override {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        if (dynamic_cast<Row*>(itemAt(event->pos())))
            menu->addAction("Rename\tF2", [this] { editItem(currentItem()); });
        editor_.commands().fill(*menu, {"Frame Selection", "", "Cut", "Copy", "Paste", "Duplicate", "Delete", "",
                                        "Make Prefab…", "Create UI Entity"});
        menu->popup(event->globalPos());
    }

    [[nodiscard]] QStringList mimeTypes() const override { return QTreeWidget::mimeTypes() << assetMimeType; }

    void dropEvent(QDropEvent* event) override {
        const auto* row = dynamic_cast<const Row*>(itemAt(event->position().toPoint()));
        const DropIndicatorPosition place = dropIndicatorPosition();
        stopAutoScroll();
        setState(NoState);
        viewport()->update();
        // As a copy, so that Qt does not take rows away itself.
        event->setDropAction(Qt::CopyAction);
        event->accept();
        if (!editor_.level()) return;
        editor_.attempt([&] {
            if (!event->mimeData()->hasFormat(assetMimeType)) return moveSelection(row, place);
            Selection thing;
            if (row) row->addTo(thing);
            const DVec2 point = !row ? DVec2(0)
                                : row->line.group == Sectors
                                    ? editor_.level()->shape(row->line.id).center
                                    : DVec2(flat(editor_.level()->entity(row->line.id).position));
            dropAsset(*editor_.level(), event->mimeData()->data(assetMimeType).toStdString(), thing, {}, point);
        });
    }

private:
    void moveSelection(const Row* onto, DropIndicatorPosition place) {
        LevelDocument& level = *editor_.level();
        if (onto && onto->line.group == Sectors) return;
        const auto* next = place == BelowItem && onto ? static_cast<const Row*>(onto->parent()->child(
                                                            onto->parent()->indexOfChild(const_cast<Row*>(onto)) + 1))
                                                      : onto;
        const Id parent = !onto ? noId : place == OnItem ? onto->line.id : onto->line.parent;
        const Id before = next && place != OnItem ? next->line.id : noId;
        std::vector<Id> moved = topmostOf(level, level.selection().entities);
        std::ranges::sort(moved, {}, [&](Id id) { return level.entity(id).rank; });
        level.edit("Move in Hierarchy", [&] {
            for (const Id id : moved) editor::setParent(level, id, parent, before);
        });
    }

    /// Says whether it or anything under it is left.
    bool narrow(QTreeWidgetItem& item) {
        bool hasMatch = false;
        for (int at = 0; at < item.childCount(); ++at) hasMatch |= narrow(*item.child(at));
        if (hasMatch && !filter_.isEmpty()) item.setExpanded(true);
        const bool isShown = hasMatch || item.text(0).contains(filter_, Qt::CaseInsensitive);
        if (isShown == item.isHidden()) item.setHidden(!isShown);
        return isShown;
    }

    void select() {
        if (!editor_.level()) return;
        Selection selection;
        for (const QTreeWidgetItem* item : selectedItems()) static_cast<const Row*>(item)->addTo(selection);
        const std::optional<Pick>& pick = editor_.pick();
        if (!pick) return editor_.level()->select(std::move(selection));
        if (pick->takes(selection)) editor_.finishPick(selection);
        timer_.start(0);
    }

    void list(std::vector<Line> lines) {
        const QSignalBlocker quiet(this);
        const int scrolled = verticalScrollBar()->value();
        std::map<Id, bool> wasExpanded;
        for (const Row* row : std::exchange(rows_, {})) {
            if (row->childCount() > 0) wasExpanded[row->line.id] = row->isExpanded();
        }
        for (int group = 0; group < topLevelItemCount(); ++group) qDeleteAll(topLevelItem(group)->takeChildren());

        lines_ = std::move(lines);
        isStale_ = lines_.empty();
        std::map<Id, Row*> entities;
        for (const Line& line : lines_) {
            rows_.push_back(new Row(line));
            if (line.group != Sectors) entities[line.id] = rows_.back();
        }
        std::array<QList<QTreeWidgetItem*>, 3> groups;
        for (Row* row : rows_)
            row->line.parent == noId ? groups[row->line.group].push_back(row)
                                     : entities.at(row->line.parent)->addChild(row);
        for (const Group group : {World, UI, Sectors}) topLevelItem(group)->addChildren(groups[group]);
        for (const auto& [id, row] : entities) {
            // An instance of a prefab starts folded, since it is placed and moved as one thing.
            if (row->childCount() > 0)
                row->setExpanded(wasExpanded.try_emplace(id, row->line.icon != "prefab").first->second);
        }
        if (!filter_.isEmpty()) narrow(filter_);
        doItemsLayout();
        verticalScrollBar()->setValue(scrolled);
    }

    void follow() {
        const LevelDocument* level = editor_.level();
        if (!level) return;
        if (std::exchange(isStale_, false)) {
            if (std::vector<Line> lines = linesOf(*level); lines != lines_) list(std::move(lines));
        }
        const QSignalBlocker quiet(this);
        QItemSelection chosen;
        for (const Row* row : rows_) {
            if ((row->line.group == Sectors ? level->selection().sectors : level->selection().entities)
                    .contains(row->line.id))
                chosen.select(indexFromItem(row), indexFromItem(row));
        }
        selectionModel()->select(chosen, QItemSelectionModel::ClearAndSelect);
        // Picking a sector on the map should not unfold a long list of them.
        if (chosen.empty() || chosen.contains(currentIndex()) ||
            (level->selection().entities.empty() && !topLevelItem(Sectors)->isExpanded()))
            return;
        selectionModel()->setCurrentIndex(chosen.front().topLeft(), QItemSelectionModel::NoUpdate);
    }

    Editor& editor_;
    std::vector<Line> lines_;
    std::vector<Row*> rows_;
    bool isStale_ = true;
    QString filter_;
    QTimer timer_;
    std::vector<Subscription> subscriptions_;
};

void askForPrefab(Editor& editor) {
    LevelDocument& level = *editor.level();
    const std::set<Id> entities = level.selection().entities;
    const std::string name = level.entity(topmostOf(level, entities).front()).plan.name;
    const std::string offered =
        editor.workspace().freePath("Prefabs/" + qt(name).remove('/').remove('\\').toStdString(), scene::prefabSuffix);
    askForText(editor, "Make Prefab", "Its path in Assets:", qt(withoutSuffix(offered, scene::prefabSuffix)),
               [&](const QString& typed) {
                   if (typed.isEmpty() || typed.endsWith('/')) throw InputError("type a name");
                   makePrefab(level, entities,
                              std::string(withoutSuffix(typed.toStdString(), scene::prefabSuffix)) +
                                  std::string(scene::prefabSuffix));
               });
    editor.checkFiles();
}

}  // namespace

void addHierarchy(Editor& editor) {
    editor.commands().add({.name = "Create UI Entity",
                           .menu = "Map",
                           .group = 4,
                           .icon = "ui",
                           .help = "Adds a rectangle on the screen, for a picture, text or a button.",
                           .run = [&editor] { createUIEntity(*editor.level()); },
                           .isEnabled = [&editor] { return editor.level() != nullptr; }});
    editor.commands().add(
        {.name = "Make Prefab…",
         .menu = "Map",
         .group = 4,
         .icon = "prefab",
         .help = "Saves the selected entities as a prefab, of which they become an instance.",
         .run = [&editor] { askForPrefab(editor); },
         .isEnabled = [&editor] { return editor.level() && !editor.level()->selection().entities.empty(); }});

    auto* panel = new QWidget;
    auto* tree = new Tree(editor);
    auto* filter = new QLineEdit;
    filter->setObjectName("hierarchyFilter");
    filter->setPlaceholderText("Find by name");
    filter->setClearButtonEnabled(true);
    QObject::connect(filter, &QLineEdit::textChanged, tree, [tree](const QString& typed) { tree->narrow(typed); });
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(6, 2, 4, 4);
    bar->addWidget(filter);
    bar->addWidget(iconButton("add", "Create", [&editor, panel] {
        auto* menu = new QMenu(panel);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        editor.commands().fill(*menu, {"Create Entity", "Create Player", "Create UI Entity"});
        menu->popup(QCursor::pos());
    }));
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(tree);
    panel->setFocusProxy(tree);
    editor.addPanel("Hierarchy", panel, Qt::LeftDockWidgetArea, "Alt+Y");
}

}  // namespace alcove::editor::ui
