#include "documents/entry_edits.hpp"
#include "documents/prefab_files.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/text.hpp>
#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/file_edits.hpp>
#include <alcove/editor/prefabs.hpp>
#include <alcove/editor/workspace.hpp>

#include <fmt/core.h>

namespace alcove::editor {
namespace {

using scene::InstanceLink;
using scene::Pose;
using scene::toValue;
using IdMap = std::map<Id, Id>;

InstanceLink requireInstance(const LevelDocument& document, Id entity) {
    if (const std::optional<InstanceLink> link = instanceOf(document, entity)) return *link;
    throw InputError(fmt::format("'{}' is not part of a prefab's instance", document.entity(entity).plan.name));
}

InstanceLink rootLinkOf(const LevelDocument& document, Id entity) {
    return requireInstance(document, requireInstance(document, entity).root);
}

/// From ids in the prefab to ids in the level.
IdMap membersIn(const LevelDocument& document, Id root) {
    IdMap ids;
    for (const auto& [id, entry] : document.entities()) {
        const std::optional<InstanceLink> link = scene::linkOf(entry->json);
        if (link && link->root == root) ids[link->member] = id;
    }
    return ids;
}

void link(LevelDocument& document, const std::string& path, Id root, const IdMap& memberById,
          const Value& unused = {}) {
    for (const auto& [id, member] : memberById) {
        Value json = document.entity(id).json;
        scene::setLink(json, {path, root, member, id == root ? unused : Value()});
        document.putEntity(std::move(json));
    }
}

/// The root and its descendants as a prefab's list, with the root at `pose`. Those that `memberById` lacks are added
/// to it, with ids from `nextId` on.
Value listOf(const LevelDocument& document, Id root, const Pose& pose, IdMap& memberById, Id nextId) {
    std::vector<Id> family = withDescendants(document, {root});
    std::ranges::stable_partition(family, [&](Id id) { return id == root; });
    std::erase_if(memberById, [&](const auto& each) { return std::ranges::count(family, each.first) == 0; });
    for (const Id id : family) {
        if (!memberById.contains(id)) memberById[id] = nextId++;
    }
    Value list = scene::listValue();
    for (const Id id : family) {
        Value& json = list.items.emplace_back(document.entity(id).json);
        scene::eraseKey(json, scene::instanceLinkKey);
        scene::setKey(json, "id", toValue(memberById.at(id)));
        if (id == root) {
            scene::eraseKey(json, "parent");
            pose.writeTo(json);
        } else {
            scene::setKey(json, "parent", toValue(memberById.at(document.entity(id).parent)));
            Pose::of(json).carried(Pose::of(document.entity(root).json), pose).writeTo(json);
        }
        scene::eachReference(json, [&](Value& reference) {
            const auto member = memberById.find(scene::idAt(reference, "entity").value_or(noId));
            if (member != memberById.end()) {
                scene::setKey(reference, "entity", toValue(member->second));
            } else if (!reference.find("prefab")) {
                reference = {};
            }
        });
    }
    return list;
}

/// The link of each entity that follows another prefab, by its id in the prefab that holds it.
using InnerLinks = std::map<Id, InstanceLink>;

scene::PrefabSource prefabsOf(const LevelDocument& document) {
    return [&document](const std::string& path) { return document.prefab(path); };
}

InnerLinks innerLinksInFile(const LevelDocument& document, const std::string& path) {
    Value prefab = readWrittenPrefab(document.workspace(), path).value_or(Value());
    Diagnostics listedByProblems;
    scene::expandInstances(prefab, prefabsOf(document), path, listedByProblems);
    InnerLinks links;
    for (const Value& entity : itemsAt(prefab, "entities")) {
        if (const std::optional<InstanceLink> link = scene::linkOf(entity)) links.emplace(*scene::idAt(entity), *link);
    }
    return links;
}

/// Of the instances among a prefab's future members, but for the one whose root is `own`.
InnerLinks innerLinksAmong(const LevelDocument& document, const IdMap& memberById, Id own) {
    InnerLinks links;
    for (const auto& [id, member] : memberById) {
        const std::optional<InstanceLink> link = instanceOf(document, id);
        if (link && link->root != own && memberById.contains(link->root))
            links[member] = {link->prefab, memberById.at(link->root), link->member, scene::unusedForCopy(*link)};
    }
    return links;
}

/// What the prefab's file is to hold: one entry for each instance in it.
Value withInstances(const LevelDocument& document, const std::string& path, Value prefab, const InnerLinks& links) {
    for (Value& entity : listAt(prefab, "entities")) {
        const auto inner = links.find(*scene::idAt(entity));
        if (inner == links.end()) continue;
        if (inner->second.root == inner->first) requireNestable(document.workspace(), path, inner->second.prefab);
        scene::setLink(entity, inner->second);
    }
    scene::collapseInstances(prefab, prefabsOf(document));
    return prefab;
}

/// A member that was taken out from under its root does not go into the prefab, and is no longer one.
void unlinkStrays(LevelDocument& document, const IdMap& memberById) {
    for (const Id id : document.entitiesInOrder()) {
        const std::optional<InstanceLink> link = scene::linkOf(document.entity(id).json);
        if (!link || !memberById.contains(link->root) || memberById.contains(id)) continue;
        Value json = document.entity(id).json;
        scene::eraseKey(json, scene::instanceLinkKey);
        document.putEntity(std::move(json));
    }
}

Id group(LevelDocument& document, const std::vector<Id>& entities, const std::string& name) {
    const auto placed = std::ranges::find(entities, false, [&](Id id) { return document.entity(id).isUI; });
    const Id root = placed == entities.end() ? createUIEntity(document, name)
                                             : createEntity(document, document.entity(*placed).position, name);
    for (const Id id : entities) setParent(document, id, root);
    return root;
}

const Value* itemOf(const Value& entity, const std::string& key) {
    for (const char* name : {"components", "scripts"}) {
        const std::span<const Value> items = itemsAt(entity, name);
        for (std::size_t at = 0; at < items.size(); ++at) {
            if (scene::overrideKeyOf(*entity.find(name), at) == key) return &items[at];
        }
    }
    return nullptr;
}

const Value* valueIn(const Value* object, const Target& target, std::string_view key) {
    if (object && target.part == Target::Part::ScriptFields) object = object->find("fields");
    return object ? object->find(key) : nullptr;
}

}  // namespace

Id makePrefab(LevelDocument& document, const std::set<Id>& entities, const std::string& path) {
    Workspace& workspace = document.workspace();
    if (entities.empty()) throw InputError("select the entities to make into a prefab");
    if (!path.ends_with(scene::prefabSuffix))
        throw InputError(fmt::format("a prefab's name ends in {}", scene::prefabSuffix));
    Id root = noId;
    document.edit("Make Prefab", [&] {
        const std::vector<Id> topmost = topmostOf(document, entities);
        root = topmost.size() == 1
                   ? topmost.front()
                   : group(document, topmost, std::string(withoutSuffix(fileName(path), scene::prefabSuffix)));
        IdMap memberById;
        const auto [position, rotation] = Pose::of(document.entity(root).json);
        const double height = position.y - document.floorAt(flat(position), position.y).value_or(position.y);
        const Value list =
            listOf(document, root, {{0, height, 0}, rotation}, memberById, nextMemberId(workspace, path));
        const auto prefab = std::make_shared<Value>(scene::objectValue({{"format", toValue(1)}, {"entities", list}}));
        const Value written = withInstances(document, path, *prefab, innerLinksAmong(document, memberById, noId));
        const std::string file = createFile(workspace, path, scene::formatDocument(written));
        document.putPrefab(file, prefab);
        unlinkStrays(document, memberById);
        link(document, file, root, memberById);
        document.select({.entities = {root}});
    });
    return root;
}

Id placePrefab(LevelDocument& document, const std::string& path, Vec3 position) {
    const Value* prefab = document.prefab(path);
    requireNestable(document.workspace(), document.path(), path);
    if (!prefab) throw InputError(fmt::format("cannot use the prefab '{}'", path));
    const Id root = document.nextId(scene::entityList);
    const Pose own = Pose::of(itemsAt(*prefab, "entities").front());
    const Value entry = scene::objectValue({{"id", toValue(root)},
                                            {"prefab", toValue(path)},
                                            {"position", toValue(position + Vec3(0, own.position.y, 0))},
                                            {"rotation", toValue(own.rotation)}});
    Value level = scene::objectValue({{"entities", scene::listValue({entry})}});
    Diagnostics none;
    scene::expandInstances(
        level, [&](const std::string&) { return prefab; }, path, none);
    document.edit("Place Prefab", [&] {
        for (Value& json : listAt(level, "entities")) document.putEntity(std::move(json));
        document.select({.entities = {root}});
    });
    return root;
}

std::optional<InstanceLink> instanceOf(const LevelDocument& document, Id entity) {
    std::optional<InstanceLink> link = scene::linkOf(document.entity(entity).json);
    if (!link || !document.entities().contains(link->root) || !document.prefab(link->prefab)) return std::nullopt;
    const std::optional<InstanceLink> ofRoot = scene::linkOf(document.entity(link->root).json);
    return ofRoot && ofRoot->root == link->root && ofRoot->prefab == link->prefab ? link : std::nullopt;
}

Overrides::Overrides(const LevelDocument& document, Id entity) {
    const std::optional<InstanceLink> link = instanceOf(document, entity);
    if (!link) return;
    entity_ = document.entity(entity).json;
    base_ = scene::membersOf(*document.prefab(link->prefab), document.entity(link->root).json,
                             membersIn(document, link->root))[link->member];
    differences_ = scene::overridesOf(base_, entity_);
}

std::string Overrides::keyOf(const Target& part) const {
    const char* list = part.part == Target::Part::Component ? "components" : "scripts";
    return part.index < itemsAt(entity_, list).size() ? scene::overrideKeyOf(*entity_.find(list), part.index) : "";
}

bool Overrides::isAdded(const Target& part) const {
    return base_.kind == Value::Kind::Object && part.part != Target::Part::Whole && !itemOf(base_, keyOf(part));
}

bool Overrides::has(const Target& target, std::string_view key) const {
    return valueIn(target.part == Target::Part::Whole ? &differences_ : differences_.find(keyOf(target)), target, key);
}

Value Overrides::inherited(const Target& target, std::string_view key) const {
    const Value* value =
        valueIn(target.part == Target::Part::Whole ? &base_ : itemOf(base_, keyOf(target)), target, key);
    return value ? *value : Value();
}

bool hasOverrides(const LevelDocument& document, Id entity) {
    const InstanceLink link = requireInstance(document, entity);
    const Value& prefab = *document.prefab(link.prefab);
    const IdMap ids = membersIn(document, link.root);
    if (hasUnusedOverrides(document, entity)) return true;
    if (ids.size() != itemsAt(prefab, "entities").size() || withDescendants(document, {link.root}).size() != ids.size())
        return true;
    return std::ranges::any_of(scene::membersOf(prefab, document.entity(link.root).json, ids), [&](const auto& member) {
        return !scene::overridesOf(member.second, document.entity(ids.at(member.first)).json).items.empty();
    });
}

bool hasUnusedOverrides(const LevelDocument& document, Id entity) {
    return !scene::describeUnused(rootLinkOf(document, entity), "").empty();
}

void dropUnusedOverrides(LevelDocument& document, Id entity) {
    const InstanceLink root = rootLinkOf(document, entity);
    document.edit("Drop Unused Overrides", [&] { link(document, root.prefab, root.root, {{root.root, root.member}}); });
}

void revertOverrides(LevelDocument& document, Id entity) {
    const InstanceLink link = requireInstance(document, entity);
    const Value& prefab = *document.prefab(link.prefab);
    IdMap ids = membersIn(document, link.root);
    Id nextId = document.nextId(scene::entityList);
    for (const Value& member : itemsAt(prefab, "entities")) {
        if (!ids.contains(*scene::idAt(member))) ids[*scene::idAt(member)] = nextId++;
    }
    document.edit("Revert Overrides", [&] {
        for (auto& [member, json] : scene::membersOf(prefab, document.entity(link.root).json, ids)) {
            scene::setLink(json, {link.prefab, link.root, member});
            document.putEntity(std::move(json));
        }
    });
}

void applyOverrides(LevelDocument& document, Id entity) {
    const InstanceLink instance = rootLinkOf(document, entity);
    const auto prefab = std::make_shared<Value>(*document.prefab(instance.prefab));
    const Value oldRoot = itemsAt(*prefab, "entities").front();
    const Id nextId = nextMemberId(document.workspace(), instance.prefab);
    IdMap memberById;
    for (const auto& [member, id] : membersIn(document, instance.root)) memberById[id] = member;

    Value list = listOf(document, instance.root, Pose::of(oldRoot), memberById, nextId);
    scene::eraseKey(list.items.front(), "name");
    if (const Value* name = oldRoot.find("name")) putKey(list.items.front(), "name", *name);
    const auto isKept = [&](const Value& member) {
        return std::ranges::count(list.items, scene::idAt(member),
                                  [](const Value& each) { return scene::idAt(each); }) > 0;
    };
    const bool losesMembers = !std::ranges::all_of(itemsAt(*prefab, "entities"), isKept);
    scene::setKey(*prefab, "entities", std::move(list));
    if (losesMembers || scene::nextIdOf(*prefab, scene::entityList) < nextId)
        scene::retireIdsBelow(*prefab, scene::entityList, nextId);
    const assets::Folder& assets = document.workspace().assets();
    const std::string earlierText = assets.has(instance.prefab) ? assets.readText(instance.prefab) : "";
    InnerLinks links = innerLinksAmong(document, memberById, instance.root);
    links.merge(innerLinksInFile(document, instance.prefab));
    const Value written = withInstances(document, instance.prefab, *prefab, links);
    document.edit("Apply Overrides", [&] {
        replaceFile(document, instance.prefab, scene::formatDocument(written, earlierText));
        document.putPrefab(instance.prefab, prefab, instance.root);
        unlinkStrays(document, memberById);
        link(document, instance.prefab, instance.root, memberById, instance.unused);
    });
}

void unpackInstance(LevelDocument& document, Id entity) {
    const IdMap ids = membersIn(document, requireInstance(document, entity).root);
    document.edit("Unpack Instance", [&] {
        for (const auto& [member, id] : ids) {
            Value json = document.entity(id).json;
            scene::eraseKey(json, scene::instanceLinkKey);
            document.putEntity(std::move(json));
        }
    });
}

}  // namespace alcove::editor
