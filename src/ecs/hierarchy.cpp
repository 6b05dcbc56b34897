// Parents and children. Siblings form a doubly linked list, so joining and leaving take constant time.

#include <alcove/ecs/entity.hpp>

namespace alcove::ecs {

using detail::Family;
using detail::Index;
using detail::none;

Family& World::ensureFamily(Index index) {
    if (Family* family = store_.find<Family>(index)) return *family;
    Family family;
    const Place place = insert(index, componentType<Family>, &family);
    --store_.versions[index];  // To the user, a family is not a component.
    return place.pool->at<Family>(place.row);
}

void World::attach(Index child, Index parent) {
    Family& ofParent = ensureFamily(parent);
    Family& ofChild = ensureFamily(child);
    ofChild.parent = parent;
    ofChild.previous = std::exchange(ofParent.lastChild, child);
    (ofChild.previous == none ? ofParent.firstChild : ensureFamily(ofChild.previous).next) = child;
}

void World::detach(Index child) {
    Family* family = store_.find<Family>(child);
    if (!family || family->parent == none) return;
    Family& ofParent = ensureFamily(family->parent);
    (family->previous == none ? ofParent.firstChild : ensureFamily(family->previous).next) = family->next;
    (family->next == none ? ofParent.lastChild : ensureFamily(family->next).previous) = family->previous;
    family->parent = family->previous = family->next = none;
}

void World::collectTree(Index root, std::vector<EntityId>& tree) const {
    std::size_t at = tree.size();
    for (tree.push_back(store_.idAt(root)); at < tree.size(); ++at) {
        const Family* family = store_.find<Family>(tree[at].index);
        for (Index child = family ? family->firstChild : none; child != none;
             child = store_.find<Family>(child)->next) {
            tree.push_back(store_.idAt(child));
        }
    }
}

Entity Entity::relative(Index Family::*link) const {
    const auto* family = find<const Family>();
    return family ? world_->entity(store().idAt(family->*link)) : Entity{};
}

Entity Entity::parent() const { return relative(&Family::parent); }
Entity Entity::firstChild() const { return relative(&Family::firstChild); }
Entity Entity::nextSibling() const { return relative(&Family::next); }

void Entity::setParent(Entity parent) const {
    requireAlive();
    if (!parent.isEmpty()) world_->entity(parent).requireAlive();
    if (parent == this->parent()) return;
    // Without children it can be no one's ancestor, which spares a long chain the walk.
    const bool hasChildren = !firstChild().isEmpty();
    for (Entity above = parent; !above.isEmpty(); above = hasChildren ? above.parent() : Entity{}) {
        if (above == *this) throw HierarchyCycle(toStringNoVersion() + " cannot become its own ancestor");
    }
    world_->change([&] {
        world_->detach(id_.index);
        if (!parent.isEmpty()) world_->attach(id_.index, parent.id());
    });
}

std::vector<Entity> Entity::children() const {
    std::vector<Entity> found;
    for (Entity child = firstChild(); !child.isEmpty(); child = child.nextSibling()) found.push_back(child);
    return found;
}

std::vector<Entity> Entity::tree() const {
    std::vector<EntityId> ids;
    if (isAlive()) world_->collectTree(id_.index, ids);
    std::vector<Entity> found;
    found.reserve(ids.size());
    for (const EntityId id : ids) found.push_back({world_, id});
    return found;
}

}  // namespace alcove::ecs
