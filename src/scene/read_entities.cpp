#include "reading.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/limits.hpp>
#include <alcove/core/text.hpp>
#include <alcove/scene/entries.hpp>
#include <alcove/scene/instances.hpp>
#include <alcove/scene/transform.hpp>

#include <fmt/core.h>

namespace alcove::ecs {

const EnumType& describe(EntityFlag) {
    static const EnumType type =
        EnumType::counted("EntityFlag",
                          "Whether an entity is destroyed automatically at the end of a frame. `OneShot` always "
                          "destroys it, and `DestroyWithoutComponents` does so if it has no components.",
                          {"None", "OneShot", "DestroyWithoutComponents"});
    return type;
}

}  // namespace alcove::ecs

namespace alcove::scene {
namespace {

void readComponent(ObjectReader& owner, const Value& object, EntityPlan& entity) {
    const Value* type = object.find("type");
    const Kind* kind = type ? findKind(type->text) : nullptr;
    ObjectReader reader = owner.child(object, kind ? kind->about.name : "component");
    std::string name;
    if (!reader.require("type") || !reader.convert(*type, "type", name)) return reader.skipTheRest();
    if (!kind) {
        std::vector<std::string_view> names;
        for (const Kind& each : kinds()) names.push_back(each.about.name);
        owner.error(*type, fmt::format("unknown component '{}'{}", name, suggestion(name, names)));
        return reader.skipTheRest();
    }
    ecs::AnyComponent value = kind->make();
    reader.readFields(*kind->fields, value.view().data());
    if (kind->about.single && std::ranges::count(entity.components, kind, &EntityPlan::Part::kind) > 0) {
        return owner.error(object, fmt::format("an entity can have only one {}", name));
    }
    entity.components.push_back({kind, std::move(value), object.line});
}

void readComponents(ObjectReader& reader, EntityPlan& entity) {
    for (const Value& object : reader.list("components")) readComponent(reader, object, entity);
    const auto has = [&](const Kind& kind) {
        return std::ranges::count(entity.components, &kind, &EntityPlan::Part::kind) > 0;
    };
    const bool isUI = has(kindOf<UITransform>());
    for (const EntityPlan::Part& part : entity.components) {
        if (part.kind->fits(isUI)) continue;
        reader.error({.line = part.line},
                     fmt::format(fmt::runtime(isUI ? "a {} cannot go on an entity with a UITransform"
                                                   : "a {} needs a UITransform on its entity"),
                                 part.kind->about.name));
    }
    if (!isUI && !has(kindOf<Transform>())) {
        entity.components.insert(entity.components.begin(), {&kindOf<Transform>(), Transform{}, entity.line});
    }
}

/// Reports and cuts each link that closes a ring or goes too deep.
void checkAncestry(ObjectReader& document, std::vector<EntityPlan>& entities) {
    const auto cut = [&](EntityPlan& entity, std::string_view cause) {
        const std::uint32_t parent = entities[*std::exchange(entity.parent, {})].id;
        document.error({.line = entity.line},
                       fmt::format("entity {}: its parent, entity {}, {}", entity.id, parent, cause));
    };
    // Each entity is climbed through once, and marked with the one that the climb began at.
    std::vector<std::optional<std::size_t>> climber(entities.size());
    for (std::size_t first = 0; first < entities.size(); ++first) {
        std::optional<std::size_t> at = first;
        for (; at && !climber[*at]; at = entities[*at].parent) climber[*at] = first;
        if (!at || climber[*at] != first) continue;
        std::size_t last = *at;
        for (std::size_t each = *entities[*at].parent; each != at; each = *entities[each].parent)
            last = std::max(last, each);
        cut(entities[last], "would make it its own ancestor");
    }
    std::vector<std::size_t> ancestors(entities.size());
    std::vector<std::size_t> uncounted;
    for (std::size_t first = 0; first < entities.size(); ++first) {
        for (std::size_t at = first; entities[at].parent && ancestors[at] == 0; at = *entities[at].parent)
            uncounted.push_back(at);
        for (; !uncounted.empty(); uncounted.pop_back()) {
            EntityPlan& entity = entities[uncounted.back()];
            const std::size_t count = ancestors[*entity.parent] + 1;
            if (count > limits::ancestors.most) cut(entity, "is too deep: " + limits::ancestors.text());
            ancestors[uncounted.back()] = entity.parent ? count : 0;
        }
    }
}

void linkParents(ObjectReader& document, std::vector<EntityPlan>& entities,
                 std::span<const std::optional<std::uint32_t>> parentIds) {
    std::unordered_map<std::uint32_t, std::size_t> placeById;
    for (std::size_t place = 0; place < entities.size(); ++place) placeById.emplace(entities[place].id, place);
    for (std::size_t place = 0; place < entities.size(); ++place) {
        if (!parentIds[place]) continue;
        if (const auto parent = placeById.find(*parentIds[place]); parent != placeById.end()) {
            entities[place].parent = parent->second;
        } else {
            document.error(
                {.line = entities[place].line},
                fmt::format("entity {}: its parent, entity {}, does not exist", entities[place].id, *parentIds[place]));
        }
    }
    checkAncestry(document, entities);
}

EntityPlan readEntity(ObjectReader& reader, const Value& object, IdPool& ids, std::optional<std::uint32_t>& parentId) {
    EntityPlan entity{.line = object.line};
    entity.id = ids.claim(reader, object);
    reader.readFields(entity);
    parentId = reader.id("parent", 1);
    reader.take(instanceLinkKey);
    readComponents(reader, entity);
    entity.scripts = readAttachments(reader);
    return entity;
}

}  // namespace

Fields EntityPlan::fields() {
    using T = EntityPlan;
    return {
        field("name", &T::name, "The name by which `Game.FindEntity` finds the entity. It need not be unique."),
        field("isActive", &T::isActive,
              "Whether the entity takes part in the game. While it is off, the entity and its descendants are not "
              "drawn, heard, hit or moved, and their scripts and rules do not run."),
        field("enabled", &T::enabled,
              "Whether the entity's scripts and rules run. A disabled entity is still drawn, and still collides."),
        field("persists", &T::persists,
              "Carries the entity and its descendants over into the next level, with their scripts still running."),
        field("persistenceKey", &T::persistenceKey,
              "When an entity with `persists` arrives from another level, it replaces the entity here that has the "
              "same key."),
        field("lifetime", &T::lifetime,
              "Whether the entity is destroyed automatically at the end of a frame. See `EntityFlag`."),
        tagsField(&T::tags),
    };
}

std::span<const Value> limitedList(ObjectReader& document, std::string_view key, const Limit& limit) {
    const std::span<const Value> items = document.list(key);
    if (items.size() <= limit.most) return items;
    document.error(items[limit.most], limit.text());
    return {};
}

IdPool::IdPool(std::span<const Value> objects, const EntryList& list, std::uint32_t next) : list_(list), next_(next) {
    for (const Value& object : objects) {
        if (const std::optional<std::uint32_t> id = idAt(object)) written_.emplace(*id, &object);
    }
}

IdPool::IdPool(const Value& document, const EntryList& list)
    : IdPool(entriesOf(document, list), list, firstUnusedId(document, list)) {}

IdPool IdPool::ofEntry(const Value& entry, const EntryList& list) { return {{&entry, 1}, list, list.firstId}; }

std::uint32_t IdPool::claim(ObjectReader& reader, const Value& object) {
    const std::string_view noun = list_.noun;
    const std::optional<std::uint32_t> written = reader.id("id", list_.firstId);
    while (!written && written_.contains(next_)) ++next_;
    const std::uint32_t id = written ? *written : next_++;
    const Value* name = object.find("name");
    // An instance's members all have the line of its entry, so the prefab is named as the other place to look.
    const std::optional<InstanceLink> link = linkOf(object);
    reader.setSubject(fmt::format("{} {}{}{}", noun, id, name && !name->text.empty() ? " '" + name->text + "'" : "",
                                  link ? " from " + link->prefab : ""));
    if (written && written_.at(id) != &object) {
        reader.error(object, fmt::format("the {} on line {} has the same id", noun, written_.at(id)->line));
    }
    return id;
}

void checkNextIds(ObjectReader& document) {
    const Value* nextIds = document.take(nextIdsKey);
    if (!nextIds) return;
    ObjectReader reader = document.child(*nextIds, nextIdsKey);
    for (const EntryList& list : entryLists) reader.id(list.key, list.firstId);
}

std::vector<EntityPlan> readEntities(ObjectReader& document, IdPool ids) {
    const std::span<const Value> objects = limitedList(document, "entities", limits::entities);
    std::vector<EntityPlan> entities;
    std::vector<std::optional<std::uint32_t>> parentIds;
    for (const Value& object : objects) {
        ObjectReader reader = document.child(object, "entity");
        entities.push_back(readEntity(reader, object, ids, parentIds.emplace_back()));
    }
    linkParents(document, entities, parentIds);
    return entities;
}

EntityPlan readEntity(const Value& entry, std::optional<std::uint32_t>& parentId, Diagnostics& faults) {
    ObjectReader reader(entry, "", "entity", faults);
    IdPool ids = IdPool::ofEntry(entry, entityList);
    return readEntity(reader, entry, ids, parentId);
}

Prefab readPrefab(const Value& document, const std::string& file, Diagnostics& faults) {
    ObjectReader reader(document, file, "", faults);
    if (!reader.checkFormat()) return {};
    checkNextIds(reader);
    Prefab prefab{readEntities(reader, IdPool(document, entityList))};
    if (prefab.entities.empty()) {
        reader.error(document, "a prefab needs at least one entity");
    } else if (prefab.entities.front().parent) {
        reader.error({.line = prefab.entities.front().line},
                     "a prefab's first entity is its root, and cannot have a parent");
    }
    for (std::size_t place = 1; place < prefab.entities.size(); ++place) {
        prefab.entities[place].parent = prefab.entities[place].parent.value_or(0);
    }
    clearDanglingReferences(prefab.entities, nullptr, file, faults);
    return prefab;
}

std::string prefabPath(std::string_view spelt) {
    const std::string path = normalizeAssetPath(spelt).value_or(std::string(spelt));
    return path.ends_with(".prefab") ? path + ".json" : path;
}

std::string prefabPathAsSpelt(std::string_view spelt) {
    return spelt.ends_with(".prefab") ? prefabPath(spelt) : std::string(spelt);
}

}  // namespace alcove::scene
