#include "entry_edits.hpp"
#include "prefab_files.hpp"
#include "rules/rule_faults.hpp"

#include <alcove/assets/sheet.hpp>
#include <alcove/editor/properties.hpp>
#include <alcove/editor/workspace.hpp>
#include <alcove/scene/asset_uses.hpp>
#include <alcove/scene/instances.hpp>
#include <alcove/scene/object_reader.hpp>

#include <fmt/core.h>

namespace alcove::editor {
namespace {

using script::FieldDeclaration;

class LevelValidator {
public:
    explicit LevelValidator(const LevelDocument& document)
        : document_(document), project_(document.workspace().project()) {}

    std::vector<Problem> run() {
        checkSettings();
        checkInstances();
        if (document_.path().ends_with(scene::prefabSuffix)) checkPrefab();
        checkSectors();
        checkWalls();
        for (const Id id : document_.entitiesInOrder()) checkEntity(id);
        std::ranges::stable_sort(problems_, std::greater(), &Problem::severity);
        return std::move(problems_);
    }

private:
    void begin(std::string name, Selection subject, std::optional<DVec2> place) {
        name_ = std::move(name);
        about_ = {.subject = std::move(subject), .place = place};
    }

    void add(Severity severity, std::string message) {
        problems_.push_back({severity, std::move(message), about_.subject, about_.place});
    }
    void report(Severity severity, const std::string& fault) { add(severity, name_ + ": " + fault); }
    void add(std::span<const Diagnostic> faults) {
        for (const Diagnostic& fault : faults) add(fault.severity, fault.message);
    }

    /// Each missing file is named once.
    void checkFile(const std::string& path, AssetKind kind, std::string_view noun) {
        if (path.empty() || !files_.insert(path).second) return;
        const std::string file = project_.assets.resolve(assets::sheetOf(path), kind);
        if (!project_.assets.has(file))
            report(Severity::Warning,
                   fmt::format("cannot use the {} '{}': {}", noun, path, project_.assets.whyMissing(file)));
        if (const std::string advice = project_.assets.spellingAdvice(file); !advice.empty())
            report(Severity::Warning, advice);
        if (kind == AssetKind::Model) checkCompanions(project_.assets.trueName(file));
    }

    void checkCompanions(const std::string& model) {
        std::set<std::string> named;
        for (const assets::Companion& each : document_.workspace().companionsOf(model)) {
            if (each.isMissing && named.insert(each.path).second)
                report(Severity::Warning, fmt::format("the model '{}' is incomplete: {}", model,
                                                      assets::whyIncomplete(each, project_.assets)));
        }
    }

    scene::AssetVisitor assetChecker() {
        return [this](const scene::AssetUse& use) { checkFile(use.path, use.kind, alcove::nameOf(use.kind)); };
    }

    void checkSlot(const map::TextureSlot& slot) {
        checkFile(slot.shown.texture, AssetKind::Picture, "picture");
        for (const map::TextureFrame& frame : slot.frames) checkFile(frame.texture, AssetKind::Picture, "picture");
    }

    void checkTags(std::span<const std::string> tags) {
        for (const std::string& tag : tags) {
            if (!project_.faultOfTag(tag).empty())
                report(Severity::Warning, fmt::format("the tag '{}' is not in Project Settings", tag));
        }
    }

    void checkSettings() {
        begin("the level", {}, std::nullopt);
        Diagnostics faults;
        scene::eachAssetIn(scene::readLevel(document_.settings(), "", faults), assetChecker());
        add(faults.all());
        checkScripts({scene::OnLevel});
        try {
            scene::Project::open(project_.root, faults);
        } catch (const InputError& error) {
            add(Severity::Error, error.what());
        }
    }

    void checkPrefab() {
        const std::vector<Id> ids = document_.entitiesInOrder();
        if (ids.empty()) return add(Severity::Error, "a prefab needs at least one entity");
        if (document_.entity(ids.front()).parent != noId)
            add(Severity::Error, "a prefab's first entity is its root, and cannot have a parent");
        if (!document_.sectors().empty())
            add(Severity::Warning, "a prefab holds only entities, so its sectors are not used");
    }

    /// The level as the game reads it from its file, or will once it is saved. It gives the lines for messages.
    const Value& stored() {
        if (stored_) return *stored_;
        const bool isOnDisk =
            project_.assets.has(document_.path()) && !document_.isModified() && !document_.hasChangedOnDisk();
        stored_ = parseLevel(isOnDisk ? project_.assets.readText(document_.path()) : document_.text(), file());
        Diagnostics reportedApart;
        scene::expandInstances(
            *stored_, [&](const std::string& path) { return document_.prefab(path); }, file(), reportedApart);
        for (const scene::EntryList& list : scene::entryLists) {
            scene::writeIds(*stored_, list);
            for (const Value& entry : scene::entriesOf(*stored_, list))
                storedEntries_[{list.noun, *scene::idAt(entry)}] = &entry;
        }
        return *stored_;
    }

    [[nodiscard]] std::string file() const {
        return document_.path().empty() ? "the level" : project_.assets.displayName(document_.path());
    }

    /// " (Assets/Hall.level.json:12)"
    [[nodiscard]] std::string placeText(int line) const { return fmt::format(" ({}:{})", file(), line); }

    /// Null if the file has no such entry.
    const Value* storedEntryOf(Thing owner) {
        const Value& level = stored();
        const auto entry = storedEntries_.find({scene::nameOf(owner.kind), owner.id});
        return owner.kind == scene::OnLevel ? &level : entry == storedEntries_.end() ? nullptr : entry->second;
    }

    int lineOfField(Thing owner, std::size_t script, std::string_view name) {
        const Value* entry = storedEntryOf(owner);
        if (!entry) return 0;
        const std::span<const Value> scripts = itemsAt(*entry, "scripts");
        const Value* fields = script < scripts.size() ? scripts[script].find("fields") : nullptr;
        return fields && fields->find(name) ? fields->find(name)->line : entry->line;
    }

    void checkInstances() {
        const auto hasUnused = [](const auto& entity) {
            const std::optional<scene::InstanceLink> link = scene::linkOf(entity.second->json);
            return link && !scene::describeUnused(*link, "").empty();
        };
        if (std::ranges::none_of(document_.entities(), hasUnused)) return;
        for (const Value& entity : scene::entriesOf(stored(), scene::entityList)) {
            const std::optional<scene::InstanceLink> link = scene::linkOf(entity);
            if (!link || !document_.entities().contains(link->root)) continue;
            beginEntity(link->root);
            for (const Diagnostic& fault : scene::describeUnused(*link, file()))
                add(fault.severity, fault.message + placeText(fault.where.line));
        }
    }

    void checkSectors() {
        std::vector<Id> ids;
        for (const auto& [id, entry] : document_.sectors()) ids.push_back(id);
        std::multimap<Id, Diagnostic> storeyFaults;
        for (Diagnostic& fault : faultsOfStoreys(document_, ids, true))
            storeyFaults.emplace(ids[static_cast<std::size_t>(fault.where.line)], std::move(fault));

        for (const auto& [id, entry] : document_.sectors()) {
            const SectorShape& shape = document_.shape(id);
            begin(nameOf(entry->plan.sector), {.sectors = {id}},
                  shape.bounds.isEmpty() ? std::nullopt : std::optional(shape.center));
            problems_.insert(problems_.end(), shape.problems.begin(), shape.problems.end());
            add(entry->faults);
            for (auto [each, end] = storeyFaults.equal_range(id); each != end; ++each) add({&each->second, 1});
            for (const map::Storey& storey : entry->plan.sector.storeys) {
                checkSlot(storey.floor.slot);
                checkSlot(storey.ceiling.slot);
            }
            checkTags(entry->plan.sector.tags);
            checkScripts({scene::OnSector, id});
            for (const WallShape& wall : shape.walls) firstParts_.emplace(wall.entry, wall.edge());
        }
    }

    void checkWalls() {
        for (const auto& [id, entry] : document_.wallEntries()) {
            const auto part = firstParts_.find(id);
            const Edge edge = entry->plan ? Edge(entry->plan->start, entry->plan->end) : Edge({0, 0}, {0, 0});
            begin(fmt::format("wall {}", id),
                  part == firstParts_.end() ? Selection() : Selection{.walls = {part->second}},
                  entry->plan ? std::optional(edge.middle()) : std::nullopt);
            add(entry->faults);
            if (!entry->plan) continue;
            if (part == firstParts_.end())
                report(Severity::Warning,
                       edge.a == edge.b ? "has no length" : "has no length of its own in any sector");
            map::Wall::eachSlot(entry->plan->wall, [&](const map::TextureSlot& slot) { checkSlot(slot); });
            checkTags(entry->plan->wall.tags);
            checkScripts({scene::OnWall, id});
        }
    }

    void beginEntity(Id id) {
        const EntityEntry& entity = document_.entity(id);
        begin(fmt::format("entity {} '{}'", id, entity.plan.name), {.entities = {id}},
              entity.isUI ? std::nullopt : std::optional<DVec2>(flat(entity.position)));
    }

    void checkEntity(Id id) {
        const EntityEntry& entity = document_.entity(id);
        const DVec2 place = flat(entity.position);
        beginEntity(id);
        if (const Value* prefab = entity.json.find("prefab")) {
            const std::string cause = faultOfNesting(document_.workspace(), scene::prefabPath(prefab->text));
            return report(Severity::Error, fmt::format("cannot use the prefab '{}'{}{}", prefab->text,
                                                       cause.empty() ? "" : ": ", cause));
        }
        if (const auto link = scene::linkOf(entity.json)) checkFile(link->prefab, AssetKind::None, "prefab");
        add(entity.faults);
        if (entity.parent != validParentOf(document_, id))
            report(Severity::Error,
                   fmt::format("its parent, entity {}, is missing or is one of its own descendants", entity.parent));
        const bool falls = countOf(entity, *scene::findKind("Rigidbody")) > 0;
        if (falls && !document_.path().ends_with(scene::prefabSuffix) && document_.sectorAt(place) == noId)
            report(Severity::Warning, "has a Rigidbody, but stands outside every sector");
        scene::eachAssetIn({&entity.plan, 1}, assetChecker());
        checkTags(entity.plan.tags);
        for (const std::string& fault : game::faultsOfTemplates(entity.plan, rules_.variables()))
            report(Severity::Warning, fault);
        checkScripts({scene::OnEntity, id});
    }

    /// Only a faulty rule is looked up in the file, for its lines.
    void checkRule(Thing owner, scene::Attachment rule, std::size_t index) {
        if (rules_.faultsOf(owner, rule).empty()) return;
        const Value* entry = storedEntryOf(owner);
        const std::span<const Value> written = entry ? itemsAt(*entry, "rules") : std::span<const Value>();
        if (index < written.size() && scene::isSame(written[index], rule.rule)) rule.rule = written[index];
        rule.where = {file(), rule.rule.line};
        for (const Diagnostic& fault : rules_.faultsOf(owner, rule))
            add(fault.severity, fault.message + placeText(fault.where.line));
    }

    void checkScripts(Thing owner) {
        const scene::Attachments attachments = attachmentsOf(document_, owner);
        const std::size_t count = scene::countScripts(attachments);
        for (std::size_t at = count; at < attachments.size(); ++at) checkRule(owner, *attachments[at], at - count);
        for (std::size_t at = 0; at < count; ++at) {
            const auto& attachment = attachments[at];
            auto& script = scripts_[attachment->file];
            if (!script) script = document_.workspace().script(attachment->file);
            if (!script->fault.empty()) {
                report(Severity::Error, fmt::format("cannot load '{}': {}", attachment->file, script->fault));
                continue;
            }
            checkFile(attachment->spelt, AssetKind::None, "script");
            for (const Value& saved : attachment->fields.items) {
                const auto field = std::ranges::find(script->fields, saved.key, &FieldDeclaration::name);
                std::string fault = field == script->fields.end() ? "is not declared" : faultOf(*field, saved);
                if (const std::string target = fault.empty() ? missingTargetOf(*field, saved) : ""; !target.empty()) {
                    fault = fmt::format("refers to {}, which does not exist{}", target,
                                        placeText(lineOfField(owner, at, saved.key)));
                }
                if (!fault.empty())
                    report(Severity::Warning, fmt::format("{}: the field '{}' {}", attachment->file, saved.key, fault));
            }
        }
    }

    std::string faultOf(const FieldDeclaration& field, const Value& saved) {
        if (!field.isList || saved.kind == Value::Kind::Null) return faultOfItem(field, saved);
        if (saved.kind != Value::Kind::List) return "must be a list, not " + saved.describe();
        for (const Value& item : saved.items) {
            if (std::string fault = faultOfItem(field, item); !fault.empty()) return fault;
        }
        return "";
    }

    std::string faultOfItem(const FieldDeclaration& field, const Value& saved) {
        if (saved.kind == Value::Kind::Null) return "";
        if (field.sort == FieldDeclaration::Sort::Plain) {
            FieldValue value(field.plain);
            if (!scene::storeValue(saved, field.plain, value.data())) return scene::expectation(saved, field.plain);
            if (field.plain.asset != AssetKind::None) assetChecker()({saved.text, field.plain.asset, 0});
            return "";
        }
        if (const Value* prefab = saved.find("prefab"))
            checkFile(scene::prefabPath(prefab->text), AssetKind::None, "prefab");
        return "";
    }

    /// What a saved reference names that is not there, or nothing.
    [[nodiscard]] std::string missingTargetOf(const FieldDeclaration& field, const Value& saved) const {
        for (const Value& item : saved.kind == Value::Kind::List ? saved.items : std::span<const Value>()) {
            if (std::string target = missingTargetOf(field, item); !target.empty()) return target;
        }
        const auto missing = [&](std::string_view key, const auto& entries) {
            const std::optional<Id> id = scene::idAt(saved, key);
            return id && !entries.contains(*id) ? fmt::format("{} {}", key, *id) : "";
        };
        std::string entry = missing("entity", document_.entities()) + missing("sector", document_.sectors()) +
                            missing("wall", document_.wallEntries());
        const std::optional<Id> id = scene::idAt(saved, "entity");
        if (!entry.empty() || !id || (!field.component && field.sort != FieldDeclaration::Sort::Behaviour))
            return entry;
        const EntityEntry& entity = document_.entity(*id);
        const Id number = scene::idAt(saved, field.component ? "index" : "script").value_or(1);
        if (number <= (field.component ? countOf(entity, *field.component) : scene::countScripts(entity.plan.scripts)))
            return "";
        return fmt::format("{} {} of entity {}", field.component ? field.component->about.name : "script", number, *id);
    }

    const LevelDocument& document_;
    const scene::Project& project_;
    RuleFaults rules_{document_};
    std::string name_;
    Problem about_;
    std::vector<Problem> problems_;
    std::set<std::string> files_;
    std::optional<Value> stored_;
    std::map<std::pair<std::string_view, Id>, const Value*> storedEntries_;
    std::map<Id, Edge> firstParts_;
    std::map<std::string, std::shared_ptr<const ScriptInfo>> scripts_;
};

}  // namespace

std::vector<Problem> problemsOf(const LevelDocument& document) { return LevelValidator(document).run(); }

}  // namespace alcove::editor
