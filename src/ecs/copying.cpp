// Copying and moving components and entities. Each call first makes its copies, which may throw, and only then
// changes a world.

#include <alcove/ecs/data_config.hpp>

#include <algorithm>
#include <unordered_map>

namespace alcove::ecs {

using detail::Index;
using detail::none;
using detail::Pool;
using detail::Row;

/// A copy of an entity, or of a tree of them, outside any world.
class Blueprint {
public:
    enum class Scope : std::uint8_t { Components, ComponentsAndChildren, Whole };

    Blueprint(Entity root, Scope scope) : origin_(root.world_) {
        root.requireAlive();
        for (const Entity entity : scope == Scope::Components ? std::vector{root} : root.tree()) {
            const bool isRoot = nodes_.empty();
            positions_[entity] = nodes_.size();
            Node& node = nodes_.emplace_back(Node{isRoot ? 0 : positions_.at(entity.parent()), {}});
            for (const Pool* pool : origin_->store_.pools) {
                const ComponentType& type = pool->type();
                const bool keptByTarget = type.intrinsic && isRoot && scope != Scope::Whole;
                if (keptByTarget || &type == &componentType<detail::Family>) continue;
                copyRows(*pool, entity.id(), node.components);
            }
        }
    }

    /// Builds it on `root`, as a step of a change to root's world.
    void build(Entity root, std::vector<World::Place>& added) && {
        World& world = *root.world_;
        std::vector<EntityId> made{root};
        for (std::size_t at = 1; at < nodes_.size(); ++at) {
            made.push_back(world.create());
            world.attach(made[at].index, made[nodes_[at].parent].index);
        }
        const ComponentType::Relink relink = [&](EntityId& link) {
            if (const auto inside = positions_.find(link); inside != positions_.end()) {
                link = made[inside->second];
            } else if (&world != origin_) {
                link = {};
            }
        };
        for (std::size_t at = 0; at < nodes_.size(); ++at) {
            for (AnyComponent& component : nodes_[at].components) {
                component.type().relink(component.stored(), relink);
                world.put(made[at].index, std::move(component), added);
            }
        }
    }

    static void copyRows(const Pool& pool, Index index, std::vector<AnyComponent>& copies) {
        for (Row row = pool.find(index); row != none; row = pool.next(row)) copies.push_back(copyRow(pool, row));
    }

    static AnyComponent copyRow(const Pool& pool, Row row) { return {pool.type(), pool.storedAt(row)}; }

    static void cutLinks(AnyComponent& component) {
        component.type().relink(component.stored(), [](EntityId& link) { link = {}; });
    }

    /// Makes the root too, and runs `beforeAnnouncing(root)` before observers hear of any of it.
    template <class F>
    Entity create(World& world, F beforeAnnouncing) && {
        Entity root;
        world.change([&] {
            std::vector<World::Place> added;
            root = world.create();
            std::move(*this).build(root, added);
            beforeAnnouncing(root);
            world.announce(added);
        });
        return root;
    }

private:
    struct Node {
        std::size_t parent;
        std::vector<AnyComponent> components;
    };

    World* origin_;
    std::vector<Node> nodes_;
    std::unordered_map<EntityId, std::size_t> positions_;
};

Entity Entity::clone() const {
    requireAlive();
    return cloneInto(*world_);
}

Entity Entity::clone(std::string_view name) const {
    const std::string ownName(name);  // It may be a view of a name in this world.
    return Blueprint(*this, Blueprint::Scope::Whole).create(*world_, [&](Entity root) { root.setName(ownName); });
}

Entity Entity::cloneInto(World& world) const {
    return Blueprint(*this, Blueprint::Scope::Whole).create(world, [](Entity) {});
}

Entity Entity::moveTo(World& world) const {
    requireAlive();
    if (&world == world_) return *this;
    Blueprint blueprint(*this, Blueprint::Scope::Whole);
    world.requireSerial();
    Entity moved;
    world_->change([&] {
        world_->eraseTree(id_);
        moved = std::move(blueprint).create(world, [](Entity) {});
    });
    return moved;
}

void Entity::copyFrom(Entity source, bool copyHierarchy) const {
    requireAlive();
    if (source == *this) return;
    Blueprint blueprint(source, copyHierarchy ? Blueprint::Scope::ComponentsAndChildren : Blueprint::Scope::Components);
    world_->change([&] {
        world_->eraseComponents(id_.index);
        for (const Entity child : copyHierarchy ? children() : std::vector<Entity>{}) world_->eraseTree(child);
        if (!isAlive()) return;
        std::vector<Place> added;
        std::move(blueprint).build(*this, added);
        world_->announce(added);
    });
}

ComponentView Entity::moveComponent(const ComponentType& type, InstanceId instance, Entity destination) const {
    const Place place = locate(type, instance);
    if (place.row == none) throwMissing(type.name);
    if (destination.isEmpty()) {
        throw ComponentNotFound("the " + std::string(type.name) + " of " + toStringNoVersion() + " has no destination");
    }
    if (destination == *this) return place.pool->viewAt(place.row);
    destination.requireAlive();
    world_->requireSerial();
    destination.world_->requireSerial();
    if (!type.multiple && destination.read(type, InstanceId::None)) destination.throwDuplicate(type.name);

    AnyComponent copy = Blueprint::copyRow(*place.pool, place.row);
    if (destination.world_ != world_) Blueprint::cutLinks(copy);
    World& target = *destination.world_;
    return {type, target.add(destination.id(), type, copy.stored(), [&] { world_->remove(place); })};
}

void Entity::setAs(const ComponentType& type, Entity source) const {
    requireAlive();
    source.requireAlive();
    if (source == *this) return;
    std::vector<AnyComponent> copies;
    if (const Pool* pool = source.store().pool(type)) Blueprint::copyRows(*pool, source.id(), copies);
    if (source.world_ != world_) std::ranges::for_each(copies, Blueprint::cutLinks);
    replaceType(type, std::move(copies));
}

void Entity::setAs(const ComponentType& type, const DataConfig& config) const {
    requireAlive();
    std::vector<AnyComponent> copies;
    for (const AnyComponent& component : config.components()) {
        if (&component.type() == &type) copies.push_back(component);
    }
    replaceType(type, std::move(copies));
}

void Entity::replaceType(const ComponentType& type, std::vector<AnyComponent> components) const {
    world_->change([&] {
        if (type.multiple || components.empty()) world_->eraseType(id_, type);
        if (!isAlive()) return;
        std::vector<Place> added;
        for (AnyComponent& component : components) world_->put(id_.index, std::move(component), added);
        world_->announce(added);
    });
}

}  // namespace alcove::ecs
