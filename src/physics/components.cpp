// Keeping bodies and components in step. An entity is read again only when its version has changed.

#include "relations.hpp"

#include <alcove/core/assert.hpp>
#include <alcove/scene/identity.hpp>

namespace alcove::physics {
namespace {

using scene::Collider;
using scene::Rigidbody;
using scene::Transform;

/// A body with no solid falls only if its `relativeHeight` is above this.
constexpr float leastFallingHeight = 0.0001F;
/// A body that a script moves further than this at once has been teleported, and leaves its riders behind.
constexpr double longestRide = 64;

bool hasSameShapes(const Body& body, ecs::Entity entity, const Transform& transform) {
    std::span<const Shape> known = body.shapes();
    for (const Collider& collider : entity.all<const Collider>()) {
        if (!collider.isActive) continue;
        if (known.empty() || known.front() != Shape::of(collider, transform)) return false;
        known = known.subspan(1);
    }
    return known.empty();
}

void readShapes(Body& body, ecs::Entity entity, const Transform& transform) {
    body.shapeCount = 0;
    body.severalShapes = {};
    for (const Collider& collider : entity.all<const Collider>()) {
        if (!collider.isActive) continue;
        const Shape shape = Shape::of(collider, transform);
        if (++body.shapeCount == 2) body.severalShapes.push_back(body.onlyShape);
        if (body.shapeCount == 1) {
            body.onlyShape = shape;
        } else {
            body.severalShapes.push_back(shape);
        }
    }
    body.measureShapes();
}

}  // namespace

void Body::measureShapes() {
    hasSolid = hasTrigger = false;
    boundsMin = boundsMax = shapeCount == 0 ? Vec3(0) : shapes().front().center;
    for (const Shape& shape : shapes()) {
        const Vec3 reach = shape.half + shape.radius;
        boundsMin = glm::min(boundsMin, shape.center - reach);
        boundsMax = glm::max(boundsMax, shape.center + reach);
        (shape.isTrigger ? hasTrigger : hasSolid) = true;
    }
}

BodyIndex Simulation::bodyOf(ecs::EntityId entity) const {
    const bool known = entity.index < records_.size() && records_[entity.index].generation == entity.generation;
    return known ? records_[entity.index].body : noBody;
}

void Simulation::readComponents(ecs::World& world) {
    ++readings_;
    std::size_t seen = 0;
    const auto visit = [&](ecs::EntityId id, const auto&) {
        if (id.index >= records_.size()) records_.resize(id.index + 1);
        Record& record = records_[id.index];
        if (record.seenIn == readings_) return;
        const ecs::Entity entity = world.entity(id);
        if (record.generation != id.generation || record.version != entity.version()) {
            if (record.generation != id.generation) destroyBody(record);
            if (!entity.has<Transform>() || entity.has<scene::Absent>()) return;
            if (record.body == noBody) record.body = createBody(entity);
            record.generation = id.generation;
            record.version = entity.version();
            refresh(bodies_[record.body], entity);
        }
        record.seenIn = readings_;
        ++seen;
    };
    world.eachInstance<Collider>(visit);
    world.eachInstance<Rigidbody>(visit);
    if (seen == bodies_.size() - unused_.size()) return;
    for (Record& record : records_) {
        if (record.seenIn != readings_) destroyBody(record);
    }
}

BodyIndex Simulation::createBody(ecs::Entity entity) {
    if (unused_.empty()) {
        unused_.push_back(static_cast<BodyIndex>(bodies_.size()));
        bodies_.emplace_back();
    }
    Body& body = bodies_[unused_.back()];
    unused_.pop_back();
    ALCOVE_ASSERT(body.entity.isEmpty());
    body.entity = entity;
    const auto* identity = entity.find<const scene::Identity>();
    body.id = identity ? identity->id : entity.id();
    body.wasPlaced = true;
    return indexOf(body);
}

void Simulation::destroyBody(Record& record) {
    if (record.body == noBody) return;
    Body& body = bodies_[record.body];
    ALCOVE_ASSERT(!body.entity.isEmpty());
    noteChange(body);
    removeProxy(body);
    triggerBodies_ -= body.hasTrigger ? 1 : 0;
    // It stays in whichever lists it is in until the frame ends.
    body = {.isAwake = body.isAwake, .hasChanged = true};
    unused_.push_back(record.body);
    record = {};
}

void Simulation::disturb(Body& body) {
    body.isDisturbed = true;
    wake(body);
}

void Simulation::refresh(Body& body, ecs::Entity entity) {
    const auto& transform = entity.read<Transform>();
    const auto* rigidbody = entity.find<const Rigidbody>();
    const bool wasDynamic = std::exchange(body.isDynamic, rigidbody && !rigidbody->isStatic);
    if (body.isDynamic) {
        // The body's own figures are finer than the component's, so they are kept unless a script changed those.
        if (rigidbody->velocity != Vec3(body.velocity)) body.velocity = rigidbody->velocity;
        body.inverseMass = 1 / std::max(rigidbody->usableMass(), 1e-30F);
        body.gravityScale = rigidbody->gravityScale;
        body.friction = rigidbody->friction;
        body.isAirborne = transform.relativeHeight > leastFallingHeight;
    }
    ecs::Entity root = entity;
    for (ecs::Entity above = root.parent(); !above.isEmpty(); above = above.parent()) root = above;
    const bool joined = std::exchange(body.family, root.id()) != root.id();

    const bool moved = transform.position != Vec3(body.position);
    if (moved) {
        const DVec3 jump = DVec3(transform.position) - body.position;
        if (body.mayCarry && glm::length(jump) > longestRide) {
            std::vector<BodyIndex> riders;
            findRiders(body, riders);
            for (const BodyIndex index : riders) {
                bodies_[index].supportEntity = {};
                wake(bodies_[index]);
            }
        }
        if (body.shapeCount > 0) body.teleportedBy += Vec3(jump);
        body.position = transform.position;
        body.wasPlaced = true;
    }
    const bool reshaped = !hasSameShapes(body, entity, transform);
    if (reshaped) {
        triggerBodies_ -= body.hasTrigger ? 1 : 0;
        readShapes(body, entity, transform);
        triggerBodies_ += body.hasTrigger ? 1 : 0;
    }
    wake(body);
    if (!moved && !reshaped && !joined && wasDynamic == body.isDynamic) return;

    body.isGrounded = false;
    body.support = noBody;
    body.wasPlaced = body.wasPlaced && body.isDynamic && body.hasSolid;
    noteChange(body);
    disturb(body);
    if (reshaped || wasDynamic != body.isDynamic) removeProxy(body);
    placeProxy(body, boxOf(body));
}

void Simulation::writeComponents(ecs::World& world, const Body& body) {
    ALCOVE_ASSERT(body.isDynamic && bodyOf(body.entity) == indexOf(body));
    const ecs::Entity entity = world.entity(body.entity);
    const auto& transform = entity.read<Transform>();
    const Vec3 position = body.position;
    float height = body.isAirborne ? transform.relativeHeight : std::min(transform.relativeHeight, 0.0F);
    if (body.opening.inMap && (body.hasSolid || body.isAirborne)) {
        height = body.isGrounded && body.support == noBody ? 0 : static_cast<float>(body.position.y - body.opening.low);
    } else if (body.hasSolid) {
        height = position.y;
    }
    if (transform.position != position || transform.relativeHeight != height) {
        auto& written = entity.get<Transform>();
        if (written.position != position) written.moveTo(position);
        written.relativeHeight = height;
    }

    const auto& rigidbody = entity.read<Rigidbody>();
    if (rigidbody.velocity != Vec3(body.velocity) || rigidbody.isGrounded != body.isGrounded) {
        auto& written = entity.get<Rigidbody>();
        written.velocity = body.velocity;
        written.isGrounded = body.isGrounded;
    }
    records_[entity.id()].version = entity.version();
}

}  // namespace alcove::physics
