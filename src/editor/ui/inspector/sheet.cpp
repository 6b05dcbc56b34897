#include "sheet.hpp"

#include "help/manual.hpp"
#include "rules/rule_cards.hpp"
#include "widgets/card.hpp"
#include "widgets/part_choices.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/file_edits.hpp>
#include <alcove/editor/map_edits.hpp>
#include <alcove/editor/prefabs.hpp>
#include <alcove/editor/ui/theme.hpp>

#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace alcove::editor::ui {
namespace {

using Part = Target::Part;
using scene::toValue;

QString countLabel(std::size_t count, const QString& one, const QString& many) {
    return count == 1 ? one : QString("%1 %2").arg(count).arg(many);
}

Targets partsOf(Targets targets, Part part, std::optional<std::size_t> index = {}) {
    for (Target& target : targets) target = target.with(part, index.value_or(target.index));
    return targets;
}

/// Where the reference describes a section of a level's settings.
std::string headingOfSetting(const std::string& key) {
    if (key == "world" || key == "audio" || key == "music") return "A level's " + key;
    return key == "cursor" ? "Cursor" : "Game." + upperFirst(key);
}

class PropertySheet : public Sheet {
public:
    PropertySheet(Editor& editor, LevelDocument& level)
        : editor_(editor), level_(level), column_(new QVBoxLayout(this)) {
        column_->setContentsMargins(6, 6, 6, 6);
        const Selection& selection = level.selection();
        if (!selection.entities.empty()) addEntities(selection.entities);
        if (!selection.sectors.empty()) addSectors(selection.sectors);
        if (!selection.walls.empty()) addWalls(selection.walls);
        if (!selection.vertices.empty()) addVertices();
        if (selection.isEmpty()) addSettings();
        column_->addStretch();
        refresh();
    }

    void refresh() final {
        const std::set<Id>& entities = level_.selection().entities;
        const std::optional<Overrides> overrides =
            entities.size() == 1 ? std::optional(Overrides(level_, *entities.begin())) : std::nullopt;
        for (const Row& row : rows_) {
            row.field->refresh();
            const bool isOverride =
                overrides && row.target.owner == Target::Owner::Entity && overrides->has(row.target, row.key);
            if (row.label && isOverride != row.label->property("isOverride").toBool()) {
                row.label->setProperty("isOverride", isOverride);
                row.label->setStyleSheet(
                    isOverride ? "QLabel { font-weight: bold; color: " + colors::accent.name() + "; }" : "");
            }
        }
        for (RuleCards* rules : rules_) rules->refresh();
        for (QWidget* button : overrideButtons_) button->setEnabled(hasOverrides(level_, *entities.begin()));
        if (dropUnused_) dropUnused_->setVisible(hasUnusedOverrides(level_, *entities.begin()));
    }

private:
    struct Row {
        FieldWidget* field;
        QLabel* label;
        Target target;
        std::string key;
    };

    /// For a button: one step, whose refusal goes to the status line.
    std::function<void()> editAction(const std::string& name, Document::Action action) {
        return [&editor = editor_, &level = level_, name, action = std::move(action)] {
            editor.attempt([&] { level.edit(name, action); });
        };
    }

    Card& addCard(const QString& title, const char* iconName, std::string_view help = "", bool startsFolded = false) {
        auto* card = new Card(title, iconName, qt(help), startsFolded);
        column_->addWidget(card);
        return *card;
    }

    /// F1 on it, or on one of its rows, leads to that heading of the reference.
    static Card& describedUnder(std::string_view heading, Card& card) {
        setTopic(card, referenceTo(heading));
        return card;
    }

    QPushButton* button(const QString& text, std::function<void()> run, const char* iconName = "") {
        auto* made = new QPushButton(icon(iconName), text);
        made->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        made->setStyleSheet("QPushButton { padding: 5px 2px; }");
        connect(made, &QPushButton::clicked, this, std::move(run));
        return made;
    }

    static QWidget* rowOfWidgets(std::initializer_list<QWidget*> widgets) {
        auto* holder = new QWidget;
        auto* row = new QHBoxLayout(holder);
        row->setContentsMargins({});
        row->setSpacing(4);
        for (QWidget* widget : widgets) row->addWidget(widget, 1);
        return holder;
    }

    Binding bind(const Targets& targets, const std::string& key) {
        const auto read = [&level = level_, targets, key] {
            std::vector<Value> values;
            for (const Target& target : targets) values.push_back(valueAt(level, target, key));
            return values;
        };
        const auto write = [&level = level_, targets, key](const Binding::Change& change, const std::string& mergeKey) {
            const auto changeEach = [&] {
                for (const Target& target : targets) setValue(level, target, key, change(valueAt(level, target, key)));
            };
            level.edit("Set " + labelOf(key), changeEach, mergeKey);
        };
        return {read, write,
                [&level = level_, first = targets.front(), key] { return prototypeAt(level, first, key); }};
    }

    void addRow(Card& card, const Targets& targets, const std::string& key, const std::string& label,
                std::string_view help, FieldWidget* field, bool isWide = false) {
        field->setObjectName(qt(key));
        QLabel* name = card.addRow(qt(label), qt(help), isWide ? new QWidget : field);
        if (isWide) card.addWide(field);
        if (Topic topic = topicOf(card); topic.page == referencePage) {
            // The reference goes by the names that scripts use.
            const Fields fields = fieldsOf(level_, targets.front());
            const auto described = std::ranges::find(fields, key, &Field::key);
            topic.entry = qt(described == fields.end() ? key : described->name);
            for (QWidget* widget : std::initializer_list<QWidget*>{name, field}) setTopic(*widget, topic);
        }
        rows_.push_back({field, name, targets.front(), key});
        name->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(name, &QWidget::customContextMenuRequested, this, [=, this](QPoint point) {
            auto* menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            if (name->property("isOverride").toBool()) {
                const Value inherited = Overrides(level_, targets.front().id).inherited(targets.front(), key);
                menu->addAction("Revert to Prefab", editAction("Revert Override", [=, this] {
                                    setValue(level_, targets, key, inherited);
                                }));
            }
            menu->addAction("Reset to Default", editAction("Reset", [=, this] { setValue(level_, targets, key, {}); }));
            menu->popup(name->mapToGlobal(point));
        });
    }

    void addField(Card& card, const Targets& targets, const Field& field, std::string_view prefix = "") {
        const std::string label = labelOf(withoutSuffix(std::string_view(field.key).substr(prefix.size()),
                                                        field.key == "fileName" ? "Name" : "FileName"));
        addRow(card, targets, field.key, label, field.help,
               makeField(editor_, field, defaultAt(level_, targets.front(), field.key), bind(targets, field.key)),
               needsWholeWidth(field));
    }

    void addFields(Card& card, const Targets& targets) {
        for (const Field& field : fieldsOf(level_, targets.front())) addField(card, targets, field);
    }

    /// One surface's fields: those whose keys start with its name.
    void addSurface(Card& card, const Targets& targets, const Fields& fields, const std::string& name) {
        setTopic(card, referenceTo(targets.front().owner == Target::Owner::Wall ? "Wall" : "SectorFloor"));
        for (const Field& field : fields) {
            if (field.stored && field.key.starts_with(name)) addField(card, targets, field, name);
        }
    }

    void addEntities(const std::set<Id>& ids) {
        const Targets owners = targetsOf(ids, Target::entity);
        Card& card = describedUnder("Entity", addCard(countLabel(ids.size(), "Entity", "Entities"), "entity"));
        addFields(card, owners);
        if (ids.size() == 1) addInstance(*ids.begin());
        for (const Targets& components : commonParts(level_, owners, Part::Component)) addComponentCard(components);
        addScriptCards(owners);
        column_->addWidget(rowOfWidgets({button(
                                             "Add Component", [this, ids] { offerComponents(ids); }, "add"),
                                         scriptButton(owners)}));
        addRuleAndPartButtons(owners);
    }

    void addInstance(Id id) {
        const std::optional<scene::InstanceLink> link = instanceOf(level_, id);
        if (!link) return;
        Card& card = addCard("Prefab: " + qt(withoutSuffix(fileName(link->prefab), scene::prefabSuffix)), "prefab",
                             "Values in blue are overrides on this instance. The rest follow the prefab.");
        setTopic(card, {"prefabs.md", "prefabs-in-the-editor"});
        card.addToTitle(
            iconButton("file", "Open the prefab", [&editor = editor_, link] { editor.open(link->prefab); }));
        overrideButtons_ = {
            button("Apply", editAction("Apply Overrides", [=, this] { applyOverrides(level_, id); })),
            button("Revert", editAction("Revert Overrides", [=, this] { revertOverrides(level_, id); }))};
        overrideButtons_[0]->setToolTip(
            "Write this instance's overrides to the prefab, so that every instance has them");
        overrideButtons_[1]->setToolTip("Drop this instance's overrides");
        QPushButton* unpack =
            button("Unpack", editAction("Unpack Instance", [=, this] { unpackInstance(level_, id); }));
        unpack->setToolTip("Turn this instance into ordinary entities, which no longer follow the prefab");
        card.addWide(rowOfWidgets({overrideButtons_[0], overrideButtons_[1], unpack}));
        dropUnused_ = button("Drop Unused Overrides",
                             editAction("Drop Unused Overrides", [=, this] { dropUnusedOverrides(level_, id); }));
        dropUnused_->setToolTip(
            "Drop only the overrides for members, components and scripts that the prefab no longer has");
        card.addWide(dropUnused_);
    }

    void offerComponents(const std::set<Id>& ids) {
        std::vector<Choice> choices;
        for (const scene::Kind& kind : scene::kinds()) {
            if (!std::ranges::all_of(ids, [&](Id id) { return canAdd(level_.entity(id), kind); })) continue;
            choices.push_back({qt(labelOf(kind.about.name)), qt(kind.about.help).section(". ", 0, 0),
                               icon(kind.about.icon),
                               editAction("Add " + labelOf(kind.about.name), [&level = level_, ids, &kind] {
                                   for (const Id id : ids) addComponent(level, id, kind);
                               })});
        }
        offerChoices(*this, "Add a component", std::move(choices));
    }

    /// Lets a component's or script's card be removed, and dragged to another place in its list.
    void addRemoveAndReorder(Card& card, const Targets& parts, bool isRemovable) {
        const Target& first = parts.front();
        const bool isScript = first.part == Part::Script;
        if (isRemovable) {
            card.addToTitle(
                iconButton("close", "Remove", editAction(isScript ? "Remove Script" : "Remove Component", [=, this] {
                               for (const Target& part : parts)
                                   isScript ? removeScript(level_, part.with(Part::Whole), part.index)
                                            : removeComponent(level_, part.id, part.index);
                           })));
        }
        if (parts.size() > 1) return;
        if (first.owner == Target::Owner::Entity && Overrides(level_, first.id).isAdded(first)) card.markAdded();
        card.makeMovable(isScript ? 1 + static_cast<int>(first.owner) : 0, first.index, [=, this](std::size_t to) {
            editor_.attempt([&] {
                isScript ? moveScript(level_, first.with(Part::Whole), first.index, to)
                         : moveComponent(level_, first.id, first.index, to);
            });
        });
    }

    void addComponentCard(const Targets& components) {
        const std::string type = valueAt(level_, components.front(), "type").text;
        const scene::Kind* kind = scene::findKind(type);
        Card& card = addCard(qt(labelOf(type)), kind ? kind->about.icon : "warning", kind ? kind->about.help : "");
        setTopic(card, referenceTo(type));
        addRemoveAndReorder(card, components, type != "Transform" && type != "UITransform");
        if (!kind)
            return card.addNote("This version of Alcove has no such component. Its values are kept.", colors::warning);
        if (type == "Animator") return addAnimatorFields(card, components);
        type == "Sprite" ? addSpriteFields(card, components) : addFields(card, components);
    }

    void addAnimatorFields(Card& card, const Targets& animators) {
        const auto modelPath = [&level = level_, owner = animators.front().with(Part::Whole)] {
            for (const Targets& parts : commonParts(level, {owner}, Part::Component)) {
                if (valueAt(level, parts.front(), "type").text == "Model")
                    return valueAt(level, parts.front(), "fileName").text;
            }
            return std::string();
        };
        for (const Field& field : fieldsOf(level_, animators.front())) {
            if (field.key == "animation") {
                addRow(card, animators, field.key, labelOf(field.key), field.help,
                       makeClipField(editor_, modelPath, bind(animators, field.key)));
            } else {
                addField(card, animators, field);
            }
        }
    }

    /// `sideCount` is a mode with no names of its own, which says how many of the pictures are used.
    void addSpriteFields(Card& card, const Targets& sprites) {
        static const EnumType sides{"Sides", "", {{"One", 0}, {"Four", 2}, {"Eight", 1}}};
        const double mode = valueAt(level_, sprites.front(), "sideCount").number;
        const int stride = mode == 0 ? 8 : mode == 2 ? 2 : 1;
        int side = 0;
        for (Field field : fieldsOf(level_, sprites.front())) {
            if (field.key == "sideCount") {
                field.enumType = &sides;
                addRow(card, sprites, field.key, "Sides", "How many sides of the sprite have their own texture.",
                       makeField(editor_, field, {}, bind(sprites, field.key)));
            } else if (field.asset != AssetKind::Picture || side++ % stride == 0) {
                addField(card, sprites, field, mode == 0 && field.asset == AssetKind::Picture ? "north" : "");
            }
        }
        addSpriteSize(card, sprites);
    }

    /// A sprite's width and height are the x and the z of its Transform's scale.
    void addSpriteSize(Card& card, const Targets& sprites) {
        for (const Targets& parts : commonParts(level_, partsOf(sprites, Part::Whole, 0), Part::Component)) {
            if (valueAt(level_, parts.front(), "type").text != "Transform") continue;
            for (const auto& [key, axis] : {std::pair{"width", 0U}, {"height", 2U}}) {
                FieldWidget* field = makeField(editor_, bareField<float>(), {}, bindIndex(bind(parts, "scale"), axis));
                field->setObjectName(key);
                card.addRow(qt(labelOf(key)), "The sprite's size in map units. It is stored in the Transform's scale.",
                            field);
                rows_.push_back({field, nullptr, {}, ""});
            }
        }
    }

    QPushButton* scriptButton(const Targets& owners) {
        return button(
            "Add Script",
            [this, owners] {
                const auto attach = [&editor = editor_, &level = level_, owners](const std::string& path) {
                    editor.attempt([&] {
                        level.edit("Add Script", [&] {
                            for (const Target& owner : owners) addScript(level, owner, path);
                        });
                    });
                };
                std::vector<Choice> choices;
                for (const std::string& path : editor_.project().assets.list(".lua"))
                    choices.push_back({qt(path), "", icon("script"), [=] { attach(path); }});
                choices.push_back({"New Script…", "", icon("add"),
                                   [=, &editor = editor_] { createScript(editor, "Scripts", attach); }});
                offerChoices(*this, "Add a script", std::move(choices));
            },
            "script");
    }

    void addRuleAndPartButtons(const Targets& owners) {
        QPushButton* rule = button(
            "Add Rule", [this, owners] { offerNewRule(editor_, level_, owners); }, "rule");
        QPushButton* part = button(
            "Add Part", [this, owners] { offerParts(editor_, level_, owners); }, "part");
        column_->addWidget(rowOfWidgets({rule, part}));
    }

    /// Rules come after the scripts, as they do in play. They are shown for one thing at a time.
    void addScriptCards(const Targets& owners) {
        for (const Targets& scripts : commonParts(level_, owners, Part::Script)) {
            const std::string path =
                std::string(withoutSuffix(valueAt(level_, scripts.front(), "file").text, ".lua")) + ".lua";
            Card& card = addCard(qt(fileName(path)), "script", path);
            card.addToTitle(iconButton("file", "Open the script", [&editor = editor_, path] { editor.open(path); }));
            setTopic(card, {"scripting.md", "what-alcove-adds-to-lua"});
            addRemoveAndReorder(card, scripts, true);
            addFields(card, scripts);
            addScriptFields(card, partsOf(scripts, Part::ScriptFields));
        }
        if (owners.size() != 1 || rulesOf(level_, owners.front()).empty()) return;
        column_->addWidget(
            rules_.emplace_back(new RuleCards({editor_, level_, owners.front()}, bind(owners, "rules"))));
        setTopic(*rules_.back(), {"rules.md", "building-a-rule"});
    }

    void addScriptFields(Card& card, const Targets& targets) {
        using script::FieldDeclaration;
        const std::shared_ptr<const ScriptInfo> script = scriptOf(level_, targets.front());
        if (!script->fault.empty())
            card.addNote(qt(upperFirst(script->fault)) + ". Its values are kept.", colors::error);
        std::set<std::string> shown;
        for (const FieldDeclaration& declared : script->fields) {
            if (declared.visibility == FieldDeclaration::Visibility::Hidden) continue;
            const std::string& key = *shown.insert(declared.name).first;
            const auto help = script->fieldHelp.find(key);
            addRow(card, targets, key, labelOf(key),
                   help != script->fieldHelp.end() ? help->second : declared.typeName + " " + key,
                   makeScriptField(editor_, declared, defaultAt(level_, targets.front(), key), bind(targets, key)));
        }
        const Value* saved = jsonOf(level_, targets.front());
        for (const Value& value : saved ? saved->items : std::vector<Value>()) {
            if (shown.contains(value.key)) continue;
            addRow(card, targets, value.key, labelOf(value.key) + " (kept)",
                   "The script no longer declares this field. Empty the box to remove its value.",
                   makeRawField(editor_, bind(targets, value.key)));
        }
    }

    void addSectors(const std::set<Id>& ids) {
        const Targets owners = targetsOf(ids, Target::sector);
        Card& card = describedUnder("Sector", addCard(countLabel(ids.size(), "Sector", "Sectors"), "sector"));
        addFields(card, owners);
        addRow(card, owners, "parent", "Parent",
               "During play, changes to the parent sector's heights, light and textures also apply to this sector.",
               makeSectorIdField(editor_, bind(owners, "parent")));
        addScriptCards(owners);

        std::size_t storeys = SIZE_MAX;
        for (const Id id : ids) storeys = std::min(storeys, level_.sector(id).plan.sector.storeys.size());
        for (std::size_t storey = 0; storey < storeys; ++storey) {
            const QString number = storeys > 1 ? QString(" of Storey %1").arg(storey + 1) : "";
            Card& floor = addCard("Floor" + number, "sector");
            const Targets storeyOfEach = partsOf(owners, Part::Storey, storey);
            addSurface(floor, storeyOfEach, fieldsOf<map::Storey>(), "floor");
            addSurface(addCard("Ceiling" + number, "sector"), storeyOfEach, fieldsOf<map::Storey>(), "ceiling");
            if (storeys > 1)
                floor.addToTitle(iconButton("close", "Remove this storey", editAction("Remove Storey", [=, this] {
                                                for (const Id id : ids) removeStorey(level_, id, storey);
                                            })));
        }
        column_->addWidget(rowOfWidgets({button("Add Storey",
                                                editAction("Add Storey",
                                                           [=, this] {
                                                               for (const Id id : ids) addStorey(level_, id);
                                                           }),
                                                "add"),
                                         scriptButton(owners)}));
        addRuleAndPartButtons(owners);
    }

    void addWalls(const std::set<Edge>& edges) {
        const Targets fronts = targetsOf(edges, Target::wall);
        const bool areTwoSided =
            std::ranges::all_of(edges, [&](const Edge& edge) { return level_.wall(edge)->back != noId; });
        const bool anyIsTwoSided =
            std::ranges::any_of(edges, [&](const Edge& edge) { return level_.wall(edge)->back != noId; });
        Card& card = describedUnder("Wall", addCard(countLabel(edges.size(), "Wall", "Walls"), "wall"));
        for (const Field& field : fieldsOf(level_, fronts.front())) {
            if (!findField(fieldsOf<map::WallFace>(), field.name)) addField(card, fronts, field);
        }
        addScriptCards(fronts);
        column_->addWidget(scriptButton(fronts));
        addRuleAndPartButtons(fronts);
        const Targets seen =
            targetsOf(edges, [&](const Edge& edge) { return wallSeenFrom(level_, edge, level_.wall(edge)->front); });
        for (const auto& [slot, help] :
             {std::pair{"top", "The texture of a solid wall, and of the part above an opening."},
              {"bottom", "The texture of the step below an opening."},
              {"middle", "A texture that fills the opening, such as a fence or a window."}}) {
            if (slot != std::string_view("top") && !anyIsTwoSided) break;
            addSurface(addCard(qt(upperFirst(slot)), "picture", help), seen, fieldsOf<map::WallFace>(), slot);
            if (areTwoSided)
                addSurface(addCard(qt(upperFirst(slot)) + ", from Behind", "picture",
                                   "The back looks the same as the front until you set one of these values.", true),
                           partsOf(fronts, Part::Back), fieldsOf<map::WallFace>(), slot);
        }
    }

    void addVertices() {
        const auto read = [&level = level_] {
            return toValue(std::vector(level.selection().vertices.begin(), level.selection().vertices.end())).items;
        };
        const auto write = [&level = level_](const Binding::Change& change, const std::string& mergeKey) {
            level.edit(
                "Move",
                [&] {
                    moveVertices(level, Vertices(level.selection().vertices), [&](DVec2 vertex) {
                        const Value to = change(toValue(Vec2(vertex)));
                        return DVec2(to.items[0].number, to.items[1].number);
                    });
                },
                mergeKey);
        };
        FieldWidget* field = makeField(editor_, bareField<Vec2>(), {}, {read, write});
        field->setObjectName("position");
        addCard(countLabel(level_.selection().vertices.size(), "Vertex", "Vertices"), "vertex")
            .addRow("Position", "The vertex's x and z, in map units.", field);
        rows_.push_back({field, nullptr, {}, ""});
    }

    void addSettings() {
        const bool isPrefab = level_.path().ends_with(scene::prefabSuffix);
        auto* note =
            new QLabel(isPrefab ? "Select one of the prefab's entities. When it is saved, its instances follow."
                                : "Nothing is selected, so these are the level's own settings.");
        note->setProperty("role", "faint");
        note->setWordWrap(true);
        column_->addWidget(note);
        if (isPrefab) return;
        for (const Field& section : fieldsOf<scene::LevelSettings>()) {
            Card& card = addCard(qt(labelOf(section.key)), "settings", section.help, section.key != "world");
            addFields(describedUnder(headingOfSetting(section.key), card), {Target::settings(section.key)});
        }
        addFields(addCard("Tracing", "picture", "An image that is shown on the map, for you to trace over.", true),
                  {Target::settings(editorKey)});
        const Targets owner{Target::level()};
        FieldWidget* variables = makeVariablesField(editor_, bind(owner, "variables"), &level_);
        setTopic(*variables, {"rules.md", "variables"});
        addCard("Variables", "variable",
                "Variables that rules and scripts share. They are reset whenever the level starts.")
            .addWide(variables);
        rows_.push_back({variables, nullptr, {}, ""});
        addScriptCards(owner);
        column_->addWidget(scriptButton(owner));
        addRuleAndPartButtons(owner);
    }

    Editor& editor_;
    LevelDocument& level_;
    QVBoxLayout* column_;
    std::vector<Row> rows_;
    std::vector<RuleCards*> rules_;
    std::vector<QWidget*> overrideButtons_;
    QPushButton* dropUnused_ = nullptr;
};

}  // namespace

std::vector<Targets> commonParts(const LevelDocument& level, const Targets& owners, Part part) {
    std::map<std::string, Targets> byKey;
    for (const Target& owner : owners) {
        const Value* json = jsonOf(level, owner);
        const Value* list = json ? json->find(part == Part::Component ? "components" : "scripts") : nullptr;
        for (std::size_t at = 0; list && list->kind == Value::Kind::List && at < list->items.size(); ++at)
            byKey[scene::overrideKeyOf(*list, at)].push_back(owner.with(part, at));
    }
    std::vector<Targets> common;
    for (auto& [key, targets] : byKey) {
        if (targets.size() == owners.size()) common.push_back(std::move(targets));
    }
    std::ranges::sort(common, {}, [](const Targets& targets) { return targets.front().index; });
    return common;
}

Sheet* makeSheet(Editor& editor, LevelDocument& level) { return new PropertySheet(editor, level); }

}  // namespace alcove::editor::ui
