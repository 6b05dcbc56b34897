#include <alcove/ecs/entity.hpp>

#include <algorithm>
#include <ostream>

namespace alcove::ecs {

using detail::none;
using detail::Row;

std::string_view Entity::name() const {
    const auto* name = find<const detail::Name>();
    return name ? std::string_view(name->text) : std::string_view{};
}

void Entity::setName(std::string_view name) const {
    requireAlive();
    if (name.empty()) {
        remove<detail::Name>();
    } else {
        set(detail::Name{std::string(name)});
    }
}

EntityFlag Entity::flag() const {
    const auto* lifetime = find<const detail::Lifetime>();
    return lifetime ? lifetime->flag : EntityFlag::None;
}

void Entity::setFlag(EntityFlag flag) const {
    requireAlive();
    if (flag == EntityFlag::None) {
        remove<detail::Lifetime>();
    } else {
        set(detail::Lifetime{flag});
    }
}

std::string Entity::toStringNoVersion() const {
    if (isEmpty()) return "Entity (empty)";
    const std::string label = name().empty() ? "" : "'" + std::string(name()) + "' ";
    return "Entity " + label + "#" + std::to_string(id_.index) + " generation " + std::to_string(id_.generation) +
           (isAlive() ? "" : " (dead)");
}

std::string Entity::toString() const {
    return toStringNoVersion() + (isAlive() ? " version " + std::to_string(version()) : "");
}

std::string Entity::toSmallString() const {
    return "#" + std::to_string(id_.index) + ":" + std::to_string(id_.generation) + "v" + std::to_string(version());
}

std::ostream& operator<<(std::ostream& out, const Entity& entity) { return out << entity.toString(); }

std::size_t Entity::componentCount() const { return isAlive() ? world_->countComponents(id_.index) : 0; }

void* Entity::find(const ComponentType& type, InstanceId instance) const {
    const Place place = locate(type, instance);
    if (place.row == none) return nullptr;
    world_->touch(*place.pool, id_.index, place.row);
    return place.pool->viewAt(place.row).data();
}

Entity::Place Entity::locateValue(const ComponentType& type, const void* value) const {
    Place place = locate(type, InstanceId::None);
    while (place.row != none && place.pool->viewAt(place.row).data() != value) place.row = place.pool->next(place.row);
    return place;
}

std::vector<InstanceId> Entity::instances(const ComponentType& type) const {
    std::vector<InstanceId> found;
    const Place first = locate(type, InstanceId::None);
    for (Row row = first.row; row != none; row = first.pool->next(row)) found.push_back(first.pool->instanceAt(row));
    return found;
}

InstanceId Entity::firstInstance(const ComponentType& type) const {
    const Place first = locate(type, InstanceId::None);
    return first.row == none ? InstanceId::None : first.pool->instanceAt(first.row);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the value is moved out through `stored`
ComponentView Entity::add(AnyComponent component) const {
    requireAlive();
    const ComponentType& type = component.type();
    if (!type.multiple && read(type, InstanceId::None)) throwDuplicate(type.name);
    return {type, world_->add(id_.index, type, component.stored())};
}

void Entity::addList(std::vector<AnyComponent> components) const {
    requireAlive();
    for (auto component = components.begin(); component != components.end(); ++component) {
        const ComponentType& type = component->type();
        const auto sameType = [&](const AnyComponent& other) { return &other.type() == &type; };
        if (!type.multiple && (read(type, InstanceId::None) || std::any_of(components.begin(), component, sameType))) {
            throwDuplicate(type.name);
        }
    }
    world_->addAll(id_, std::move(components));
}

bool Entity::remove(const ComponentType& type) const { return world_ && world_->removeType(id_, type); }

bool Entity::remove(const ComponentType& type, InstanceId instance) const {
    return world_ && world_->remove(locate(type, instance));
}

void Entity::removeAll() const {
    if (isAlive()) world_->change([&] { world_->eraseComponents(id_.index); });
}

void Entity::reorder(const ComponentType& type, InstanceId instance, std::size_t position) const {
    const Place place = locate(type, instance);
    if (place.row == none) throwMissing(type.name);
    world_->change([&] {
        place.pool->reorder(place.row, position);
        world_->touch(*place.pool, id_.index, place.row);
    });
}

void Entity::destroyLater() const {
    if (!isAlive()) return;
    world_->requireSerial();
    store().doomed.push_back(id_);
}

void Entity::throwNotAlive(Entity entity) { throw EntityNotAlive(entity.toString() + " is not alive"); }

void Entity::throwMissing(Entity entity, std::string_view type) {
    entity.requireAlive();
    throw ComponentNotFound(entity.toStringNoVersion() + " has no " + std::string(type));
}

void Entity::throwDuplicate(Entity entity, std::string_view type) {
    throw ComponentAlreadyExists(entity.toStringNoVersion() + " cannot have a second " + std::string(type));
}

}  // namespace alcove::ecs
