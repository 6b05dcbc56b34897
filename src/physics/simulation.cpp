// One frame of physics.

#include "contact_search.hpp"
#include "group.hpp"

#include <alcove/core/assert.hpp>

namespace alcove::physics {
namespace {

constexpr double longestSubstep = 1.0 / 60;
/// A longer frame gets longer substeps. They are still swept.
constexpr double mostSubsteps = 120;

bool isIdle(const Body& body, const Body* support) {
    const bool hangs = body.gravityScale == 0 || (body.hasSolid ? !body.opening.inMap : !body.isAirborne);
    const bool hasCaughtUp = support ? support->position == body.supportPosition : body.support == noBody;
    return !body.hasChanged && !body.isDisturbed && body.velocity == DVec3(0) && hasCaughtUp &&
           (body.isGrounded || hangs);
}

}  // namespace

void Simulation::wake(Body& body) {
    if (body.isDynamic && !std::exchange(body.isAwake, true)) awake_.push_back(indexOf(body));
}

void Simulation::wakeAll() {
    for (Body& body : bodies_) wake(body);
}

Body* Simulation::supportOf(const Body& rider) {
    return rider.support != noBody && standsOn(rider, bodies_[rider.support]) ? &bodies_[rider.support] : nullptr;
}

void Simulation::noteChange(Body& body) {
    if (std::exchange(body.hasChanged, true)) return;
    changed_.push_back(indexOf(body));
    if (!body.mayCarry) return;
    // Riders sleep while their carrier stays as it is. It is still in the broad phase where they stand.
    std::vector<BodyIndex> riders;
    findRiders(body, riders);
    for (const BodyIndex index : riders) wake(bodies_[index]);
    body.mayCarry = !riders.empty();
}

void Simulation::placeProxy(Body& body, const Box& box) {
    body.proxyBox = box;
    body.isAlone = false;
    if (body.shapeCount == 0 || body.isHeaped) return;
    if (body.hasSolid && !body.isDynamic) staticProxies_.place(indexOf(body), box);
    if (!isOnlyStaticSolid(body)) activeProxies_.place(indexOf(body), box);
}

void Simulation::removeProxy(const Body& body) {
    staticProxies_.remove(indexOf(body));
    activeProxies_.remove(indexOf(body));
}

void Simulation::findNear(const Box& box, std::vector<BodyIndex>& found) const {
    staticProxies_.find(box, found);
    activeProxies_.find(box, found);
}

void Simulation::findRiders(const Body& carrier, std::vector<BodyIndex>& found) const {
    const auto before = static_cast<std::ptrdiff_t>(found.size());
    activeProxies_.find(carrier.proxyBox.grown(groundTolerance), found);
    const auto isNoRider = [&](BodyIndex index) { return !standsOn(bodies_[index], carrier); };
    found.erase(std::remove_if(found.begin() + before, found.end(), isNoRider), found.end());
}

void Simulation::findAround(const map::Map& map, std::span<const map::SectorIndex> sectors,
                            std::vector<BodyIndex>& found) const {
    for (const map::SectorIndex sector : sectors) {
        const Bounds& bounds = map.geometry().region(sector).bounds;
        if (!bounds.isEmpty()) findNear({raised(bounds.min, -infinity), raised(bounds.max, infinity)}, found);
    }
}

void Simulation::start(ecs::World& world, const map::Map& map) {
    readComponents(world);
    Trails trails(false);
    Mover mover(*this, map, trails, 0, {});
    for (const BodyIndex index : awake_) {
        Body& body = bodies_[index];
        if (!body.hasSolid) continue;
        mover.probeGround(body);
        world.entity(body.entity).get<scene::Rigidbody>().isGrounded = body.isGrounded;
    }
}

/// What cannot move itself must have others move out of it.
void Simulation::disturbAroundFixedBodies() {
    std::vector<BodyIndex> around;
    for (const BodyIndex index : changed_) {
        const Body& body = bodies_[index];
        if (body.isDynamic || !body.hasSolid || !body.isDisturbed) continue;
        around.clear();
        activeProxies_.find(body.proxyBox, around);
        for (const BodyIndex other : around) {
            if (bodies_[other].isDynamic) disturb(bodies_[other]);
        }
    }
}

void Simulation::takeDrives(std::span<const Drive> drives, double dt) {
    for (const Drive& drive : drives) {
        if (drive.driver > laterJumpWaits_.size()) laterJumpWaits_.resize(drive.driver, -1);
        if (bodyOf(drive.entity) != noBody) wake(bodies_[bodyOf(drive.entity)]);
        if (drive.jumpPressed && dt > 0) jumpWaitOf(drive.driver) = std::max(drive.jumpBuffer, 0.0);
    }
    for (std::size_t driver = 0; driver <= laterJumpWaits_.size(); ++driver) {
        if (std::ranges::count(drives, driver, &Drive::driver) == 0) jumpWaitOf(driver) = -1;
    }
}

void Simulation::step(ecs::World& world, map::Map& map, double dt, double gravity, std::span<const Drive> drives) {
    ALCOVE_ASSERT(dt >= 0);
    readComponents(world);
    disturbAroundFixedBodies();
    std::vector<BodyIndex> shaken;
    findAround(map, map.unsettled(), shaken);
    for (const BodyIndex index : shaken) disturb(bodies_[index]);
    takeDrives(drives, dt);

    // Turns are taken in the order of memory, not of waking, which would scatter a large crowd's reads.
    const auto woken = std::ranges::is_sorted_until(awake_);
    std::sort(woken, awake_.end());
    std::ranges::inplace_merge(awake_, woken);

    Trails trails(triggerBodies_ > 0);
    Mover mover(*this, map, trails, gravity, drives);
    ++substep_;
    mover.settleAll();
    map.settle();

    Group group(*this, mover);
    const double substeps = std::min(std::ceil(dt / longestSubstep * (1 - 1e-6)), mostSubsteps);
    for (int done = 0; done < substeps; ++done) {
        ++substep_;
        group.advanceAll({dt / substeps * done, dt / substeps});
    }
    mover.placeHeaps();

    ContactSearch(*this, map, trails, dt).run(world, group.touching());
    putToSleep(world);
    for (const BodyIndex index : changed_) {
        Body& body = bodies_[index];
        // One whose contacts were refused is looked at again, until there is room for them.
        body.hasChanged = std::exchange(body.isPiled, false);
        body.hasSearched = false;
        body.isDisturbed = body.isDisturbed && body.isDynamic;
        body.lastWaypoint = noIndex;
        body.teleportedBy = Vec3(0);
    }
    std::erase_if(changed_, [&](BodyIndex index) { return !hasPile_ || !bodies_[index].hasChanged; });
    ALCOVE_ASSERT(isSound());
}

void Simulation::putToSleep(ecs::World& world) {
    std::erase_if(awake_, [&](BodyIndex index) {
        Body& body = bodies_[index];
        if (body.isDynamic) writeComponents(world, body);
        body.isAlone = false;
        body.isAwake = body.isDynamic && !isIdle(body, supportOf(body));
        if (!body.isAwake) placeProxy(body, boxOf(body));
        return !body.isAwake;
    });
}

bool Simulation::isSound() const {
    const auto count = [&](auto holds) { return static_cast<std::size_t>(std::ranges::count_if(bodies_, holds)); };
    const auto isUnused = [](const Body& body) { return body.entity.isEmpty(); };
    const auto isInOrder = [&](const Body& body) {
        return body.slot == noIndex && !body.isHeaped && !body.isLoad &&
               (isUnused(body) || bodyOf(body.entity) == indexOf(body));
    };
    return std::ranges::all_of(bodies_, isInOrder) && count(isUnused) == unused_.size() &&
           count(&Body::isAwake) == awake_.size() && count(&Body::hasChanged) == changed_.size() &&
           count(&Body::hasTrigger) == triggerBodies_;
}

float Simulation::steppedBy(ecs::EntityId entity) const {
    const BodyIndex index = bodyOf(entity);
    return index != noBody && bodies_[index].isAwake ? bodies_[index].stepped : 0;
}

Contact Simulation::contactOf(const Body& a, const Body& b) const {
    ALCOVE_ASSERT(&a != &b);
    if (a.id > b.id) return contactOf(b, a);
    return {std::uint64_t{a.id} << 32U | b.id, {a.entity, b.entity}, {indexOf(a), indexOf(b)}};
}

}  // namespace alcove::physics
