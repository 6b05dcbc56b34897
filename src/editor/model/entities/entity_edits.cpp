#include "documents/entry_edits.hpp"
#include "starting_values.hpp"

#include <alcove/editor/entity_edits.hpp>
#include <alcove/editor/properties.hpp>
#include <alcove/scene/bodies.hpp>
#include <alcove/scene/instances.hpp>
#include <alcove/scene/media.hpp>
#include <alcove/scene/ui.hpp>

#include <fmt/core.h>

namespace alcove::editor {
namespace {

using scene::Pose;
using scene::toValue;

Id create(LevelDocument& document, const std::string& name, const Value& transform) {
    Id id = noId;
    document.edit("Create Entity", [&] {
        id = document.putEntity(
            scene::objectValue({{"name", toValue(name)}, {"components", scene::listValue({transform})}}));
        document.select({.entities = {id}});
    });
    return id;
}

void rearrangeComponents(LevelDocument& document, Id entity, std::size_t from, std::optional<std::size_t> to) {
    const Value before = document.entity(entity).json;
    Value json = before;
    const std::vector<std::optional<std::size_t>> places = rearrange(json, "components", from, to);
    const scene::Kind* kind = kindOf(itemsAt(before, "components")[from]);

    // References count, from 1, among the components of one type.
    std::map<Id, std::ptrdiff_t> numbers;
    Id number = 0;
    for (std::size_t at = 0; at < places.size(); ++at) {
        if (kindOf(itemsAt(before, "components")[at]) != kind) continue;
        ++number;
        if (places[at])
            numbers[number] = std::ranges::count(itemsAt(json, "components").first(*places[at] + 1), kind, kindOf);
    }
    for (std::size_t at = 0; kind == &scene::kindOf<scene::Sprite>() && at < itemsAt(json, "components").size(); ++at) {
        Value& component = listAt(json, "components")[at];
        if (kindOf(component) != &scene::kindOf<scene::Flipbook>()) continue;
        const auto sprite = numbers.find(scene::idAt(component, "sprite").value_or(1));
        scene::eraseKey(component, "sprite");
        if (sprite != numbers.end() && sprite->second > 1) scene::setKey(component, "sprite", toValue(sprite->second));
    }
    document.putEntity(std::move(json));
    rewriteReferences(document, [&](Value& reference) {
        const Value* type = reference.find("component");
        if (!kind || !type || type->text != kind->about.name || scene::idAt(reference, "entity") != entity) return;
        const Id old = scene::idAt(reference, "index").value_or(1);
        if (!numbers.contains(old)) {
            reference = {};
        } else if (numbers[old] != old) {
            scene::setKey(reference, "index", toValue(numbers[old]));
        }
    });
}

}  // namespace

Id createEntity(LevelDocument& document, Vec3 position, const std::string& name) {
    return create(document, name, componentValue(scene::Transform{.position = position}));
}

Id createEntity(LevelDocument& document, DVec2 point, const std::string& name) {
    return createEntity(document, Vec3(raised(DVec2(snapped(point)), document.floorAt(point).value_or(0))), name);
}

Id createUIEntity(LevelDocument& document, const std::string& name) {
    return create(document, name, componentValue(scene::UITransform{.scale = {200, 50}}));
}

std::vector<Id> withDescendants(const LevelDocument& document, const std::set<Id>& entities) {
    std::multimap<Id, Id> children;
    for (const auto& [id, entry] : document.entities()) {
        if (entry->parent != noId) children.emplace(entry->parent, id);
    }
    std::set<Id> seen = entities;
    std::vector<Id> family(entities.begin(), entities.end());
    for (std::size_t at = 0; at < family.size(); ++at) {
        for (auto [child, end] = children.equal_range(family[at]); child != end; ++child) {
            if (seen.insert(child->second).second) family.push_back(child->second);
        }
    }
    std::ranges::sort(family, {}, [&](Id id) { return std::pair(document.entity(id).rank, id); });
    return family;
}

std::vector<Id> topmostOf(const LevelDocument& document, const std::set<Id>& entities) {
    std::vector<Id> topmost;
    for (const Id id : entities) {
        Id ancestor = validParentOf(document, id);
        while (ancestor != noId && !entities.contains(ancestor)) ancestor = validParentOf(document, ancestor);
        if (ancestor == noId) topmost.push_back(id);
    }
    return topmost;
}

void setPose(LevelDocument& document, Id entity, Vec3 position, Quat rotation) {
    const auto poseOf = [&](Id id) { return Pose{document.entity(id).position, document.entity(id).rotation}; };
    const Pose from = poseOf(entity);
    const Pose to{position, rotation};
    if (document.entity(entity).isUI || (from.position == position && from.rotation == rotation)) return;
    static_cast<void>(snapped(flat(position)));
    if (!std::isfinite(position.y)) throw InputError("a height must be a number");
    document.edit("Move", [&] {
        for (const Id id : withDescendants(document, {entity})) {
            Value json = document.entity(id).json;
            Pose pose = id == entity ? to : poseOf(id).carried(from, to);
            if (from.rotation == to.rotation) pose.rotation = Pose::of(json).rotation;  // As it is written.
            pose.writeTo(json);
            document.putEntity(std::move(json));
        }
    });
}

void moveEntities(LevelDocument& document, const std::set<Id>& entities, Vec3 offset) {
    document.edit("Move", [&] {
        for (const Id id : topmostOf(document, entities))
            setPose(document, id, document.entity(id).position + offset, document.entity(id).rotation);
    });
}

void turnEntities(LevelDocument& document, const std::set<Id>& entities, float degrees) {
    document.edit("Turn", [&] {
        for (const Id id : topmostOf(document, entities)) {
            const EntityEntry& entity = document.entity(id);
            setPose(document, id, entity.position,
                    normalizedRotation(combine(angleAxis({0, 1, 0}, degrees), entity.rotation)));
        }
        for (const Id id : withDescendants(document, entities)) {
            for (std::size_t at = 0; at < itemsAt(document.entity(id).json, "components").size(); ++at) {
                const Target component = Target::component(id, at);
                if (kindOf(*jsonOf(document, component)) != &scene::kindOf<scene::Camera>()) continue;
                setValue(document, component, "yaw",
                         toValue(std::remainder(valueAt(document, component, "yaw").number + degrees, 360)));
            }
        }
    });
}

void setParent(LevelDocument& document, Id entity, Id parent, Id before) {
    if (std::ranges::count(withDescendants(document, {entity}), parent) > 0)
        throw InputError("an entity cannot become a child of itself or of its own descendant");
    if (parent != noId) static_cast<void>(document.entity(parent));
    const std::vector<Id> order = document.entitiesInOrder();
    const auto next = std::ranges::find(order, before);
    const double later = next == order.end() ? document.entity(order.back()).rank + 2 : document.entity(*next).rank;
    const bool staysPut = before == entity || (next != order.begin() && next[-1] == entity);
    const double earlier = next == order.begin() ? later - 2 : document.entity(next[-1]).rank;

    Value json = document.entity(entity).json;
    parent == noId ? scene::eraseKey(json, "parent") : static_cast<void>(putKey(json, "parent", toValue(parent)));
    document.edit("Move in Hierarchy", [&] {
        document.putEntity(std::move(json), staysPut ? std::nullopt : std::optional((earlier + later) / 2));
    });
}

bool canAdd(const EntityEntry& entity, const scene::Kind& kind) {
    return kind.fits(entity.isUI) && (!kind.about.single || countOf(entity, kind) == 0);
}

void addComponent(LevelDocument& document, Id entity, const scene::Kind& kind) {
    const EntityEntry& entry = document.entity(entity);
    if (!canAdd(entry, kind)) throw InputError(fmt::format("'{}' cannot take a {}", entry.plan.name, kind.about.name));
    document.edit(fmt::format("Add {}", kind.about.name),
                  [&] { document.putEntity(withNewComponent(document, entry, kind)); });
}

void removeComponent(LevelDocument& document, Id entity, std::size_t component) {
    const std::span<const Value> components = itemsAt(document.entity(entity).json, "components");
    const scene::Kind* kind = component < components.size() ? kindOf(components[component]) : nullptr;
    const scene::Kind* placing = scene::findKind(document.entity(entity).isUI ? "UITransform" : "Transform");
    if (kind == placing && std::ranges::count(components, kind, kindOf) == 1)
        throw InputError(fmt::format("the {} cannot be removed, because the entity needs one", kind->about.name));
    document.edit("Remove Component", [&] { rearrangeComponents(document, entity, component, std::nullopt); });
}

void moveComponent(LevelDocument& document, Id entity, std::size_t from, std::size_t to) {
    document.edit("Reorder Components", [&] { rearrangeComponents(document, entity, from, to); });
}

}  // namespace alcove::editor
