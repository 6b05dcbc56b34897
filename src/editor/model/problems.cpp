#include "entry_edits.hpp"

#include <alcove/editor/properties.hpp>
#include <alcove/editor/workspace.hpp>
#include <alcove/scene/asset_uses.hpp>
#include <alcove/scene/instances.hpp>
#include <alcove/scene/object_reader.hpp>

#include <fmt/core.h>

namespace alcove::editor {
namespace {

using script::FieldDeclaration;

class Survey {
public:
    explicit Survey(const LevelDocument& document) : document_(document), project_(document.workspace().project()) {}

    std::vector<Problem> run() {
        checkSettings();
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
        const std::string file = project_.assets.resolve(path, kind);
        if (!project_.assets.has(file))
            report(Severity::Warning,
                   fmt::format("cannot use the {} '{}': {}", noun, path, project_.assets.whyMissing(file)));
        if (const std::string advice = project_.assets.spellingAdvice(file); !advice.empty())
            report(Severity::Warning, advice);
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
            if (std::ranges::count(project_.tags, tag) == 0)
                report(Severity::Warning, fmt::format("the tag '{}' is not in Project Settings", tag));
        }
    }

    void checkSettings() {
        begin("the level", {}, std::nullopt);
        Diagnostics faults;
        scene::eachAssetIn(scene::readLevel(document_.settings(), "", faults), assetChecker());
        add(faults.all());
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
            checkScripts(entry->scripts);
            for (const WallShape& wall : shape.walls) firstParts_.emplace(wall.entry, wall.edge());
        }
    }

    void checkWalls() {
        for (const auto& [id, entry] : document_.wallEntries()) {
            const auto part = firstParts_.find(id);
            const std::optional<Edge> edge =
                entry->plan ? std::optional(Edge(entry->plan->start, entry->plan->end)) : std::nullopt;
            begin(fmt::format("wall {}", id),
                  part == firstParts_.end() ? Selection() : Selection{.walls = {part->second}},
                  edge ? std::optional(edge->middle()) : std::nullopt);
            add(entry->faults);
            if (!edge) continue;
            if (part == firstParts_.end())
                report(Severity::Warning,
                       edge->a == edge->b ? "has no length" : "has no length of its own in any sector");
            map::Wall::eachSlot(entry->plan->wall, [&](const map::TextureSlot& slot) { checkSlot(slot); });
            checkTags(entry->plan->wall.tags);
        }
    }

    void checkEntity(Id id) {
        const EntityEntry& entity = document_.entity(id);
        const DVec2 place = flat(entity.position);
        begin(fmt::format("entity {} '{}'", id, entity.plan.name), {.entities = {id}},
              entity.isUI ? std::nullopt : std::optional(place));
        if (const Value* prefab = entity.json.find("prefab"))
            return report(Severity::Error, fmt::format("cannot use the prefab '{}'", prefab->text));
        if (const auto link = scene::linkOf(entity.json)) checkFile(link->prefab, AssetKind::None, "prefab");
        add(entity.faults);
        if (entity.parent != soundParentOf(document_, id))
            report(Severity::Error,
                   fmt::format("its parent, entity {}, is missing or is its descendant", entity.parent));
        const bool falls = countOf(entity, *scene::findKind("Rigidbody")) > 0;
        if (falls && !document_.path().ends_with(scene::prefabSuffix) && document_.sectorAt(place) == noId)
            report(Severity::Warning, "has a Rigidbody, but stands outside every sector");
        scene::eachAssetIn({&entity.plan, 1}, assetChecker());
        checkTags(entity.plan.tags);
        checkScripts(entity.plan.scripts);
    }

    void checkScripts(const scene::Attachments& attachments) {
        for (const auto& attachment : attachments) {
            auto& script = scripts_[attachment->file];
            if (!script) script = document_.workspace().script(attachment->file);
            if (!script->fault.empty()) {
                report(Severity::Error, fmt::format("cannot load '{}': {}", attachment->file, script->fault));
                continue;
            }
            checkFile(attachment->spelt, AssetKind::None, "script");
            for (const Value& saved : attachment->fields.items) {
                const auto field = std::ranges::find(script->fields, saved.key, &FieldDeclaration::name);
                const std::string fault = field == script->fields.end() ? "is not declared" : faultOf(*field, saved);
                if (!fault.empty())
                    report(Severity::Warning, fmt::format("{}: the field '{}' {}", attachment->file, saved.key, fault));
            }
        }
    }

    std::string faultOf(const FieldDeclaration& field, const Value& saved) {
        if (saved.kind == Value::Kind::Null) return "";
        if (field.sort == FieldDeclaration::Sort::Plain) {
            PlainValue value(field.plain);
            if (!scene::storeValue(saved, field.plain, value.data())) return scene::expectation(saved, field.plain);
            if (field.plain.asset != AssetKind::None) assetChecker()({saved.text, field.plain.asset, 0});
            return "";
        }
        if (const Value* prefab = saved.find("prefab"))
            checkFile(scene::prefabPath(prefab->text), AssetKind::None, "prefab");
        const auto missing = [&](std::string_view key, const auto& entries) {
            const std::optional<Id> id = scene::idAt(saved, key);
            return id && !entries.contains(*id) ? fmt::format("refers to {} {}, which does not exist", key, *id) : "";
        };
        return missing("entity", document_.entities()) + missing("sector", document_.sectors()) +
               missing("wall", document_.wallEntries());
    }

    const LevelDocument& document_;
    const scene::Project& project_;
    std::string name_;
    Problem about_;
    std::vector<Problem> problems_;
    std::set<std::string> files_;
    std::map<Id, Edge> firstParts_;
    std::map<std::string, std::shared_ptr<const ScriptInfo>> scripts_;
};

}  // namespace

std::vector<Problem> problemsOf(const LevelDocument& document) { return Survey(document).run(); }

}  // namespace alcove::editor
