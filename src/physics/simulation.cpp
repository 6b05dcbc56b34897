// One frame of physics, and the contacts that it leaves.

#include "mover.hpp"

#include <alcove/core/digest.hpp>

namespace alcove::physics {
namespace {

constexpr double longestSubstep = 1.0 / 60;
/// A longer frame gets longer substeps. They are still swept.
constexpr double mostSubsteps = 120;

bool isIdle(const Body& body) {
    const bool hangs = body.gravityScale == 0 || (body.hasSolid ? !body.opening.inMap : !body.isAirborne);
    // A rider stays awake to watch its carrier.
    return !body.hasChanged && !body.isDisturbed && body.velocity == DVec3(0) && body.support == noBody &&
           (body.isGrounded || hangs);
}

void sortByKey(std::vector<Contact>& contacts, std::size_t sortedCount) {
    const auto middle = contacts.begin() + static_cast<std::ptrdiff_t>(sortedCount);
    std::ranges::sort(middle, contacts.end(), {}, &Contact::key);
    std::ranges::inplace_merge(contacts, middle, {}, &Contact::key);
    contacts.erase(std::ranges::unique(contacts, {}, &Contact::key).begin(), contacts.end());
}

void conclude(ContactLog& log) {
    std::vector<Contact>& now = log.passing;
    std::ranges::sort(now, {}, &Contact::key);
    const std::size_t passed = now.size();
    now.insert(now.end(), log.lasting.begin(), log.lasting.end());
    std::ranges::inplace_merge(now, now.begin() + static_cast<std::ptrdiff_t>(passed), {}, &Contact::key);
    now.erase(std::ranges::unique(now, {}, &Contact::key).begin(), now.end());
    log.ended.clear();
    log.begun.clear();
    std::ranges::set_difference(log.current, now, std::back_inserter(log.ended), {}, &Contact::key, &Contact::key);
    std::ranges::set_difference(now, log.current, std::back_inserter(log.begun), {}, &Contact::key, &Contact::key);
    log.current.swap(now);
    now.clear();
}

}  // namespace

Box Simulation::boxOf(const Body& body, DVec3 move) {
    // Twice the slop, so that rounding to floats cannot part boxes that touch.
    return {body.position + DVec3(body.boundsMin) + glm::min(move, 0.0) - 2 * slop,
            body.position + DVec3(body.boundsMax) + glm::max(move, 0.0) + 2 * slop};
}

void Simulation::wake(Body& body) {
    if (body.isDynamic && !std::exchange(body.isAwake, true)) awake_.push_back(indexOf(body));
}

void Simulation::noteChange(Body& body) {
    if (!std::exchange(body.hasChanged, true)) changed_.push_back(indexOf(body));
}

void Simulation::findAround(const map::Map& map, std::span<const map::SectorIndex> sectors,
                            std::vector<BodyIndex>& found) const {
    for (const map::SectorIndex sector : sectors) {
        const Bounds& bounds = map.geometry().region(sector).bounds;
        if (!bounds.isEmpty()) broadPhase_.find({raised(bounds.min, -infinity), raised(bounds.max, infinity)}, found);
    }
}

void Simulation::start(ecs::World& world, const map::Map& map) {
    readComponents(world);
    Mover mover(*this, map, 0, nullptr);
    for (const BodyIndex index : awake_) {
        Body& body = bodies_[index];
        if (!body.hasSolid) continue;
        mover.survey(body);
        world.entity(body.entity).get<scene::Rigidbody>().isGrounded = body.isGrounded;
    }
}

std::vector<double> Simulation::squeezes(ecs::World& world, const map::Map& map,
                                         std::span<const map::SectorIndex> sectors) {
    readComponents(world);
    std::vector<BodyIndex> around;
    findAround(map, sectors, around);
    std::vector<double> depths;
    Terrain terrain(map);
    const auto openingOf = [&](const Body& body) {
        terrain.focus(body);
        return terrain.survey(body, body.position).opening;
    };
    for (const BodyIndex index : around) {
        const Body& body = bodies_[index];
        const Opening opening = openingOf(body);
        double lift = std::max(opening.low - body.position.y, 0.0);
        // A floor also lifts it through the bodies that it stands on.
        const Body* rider = &body;
        for (int depth = 0; depth < tallestStack && rider->support != noBody; ++depth) {
            const Body& carrier = bodies_[rider->support];
            if (!standsOn(*rider, carrier) || !carrier.isDynamic) break;
            lift = std::max(lift, openingOf(carrier).low - carrier.position.y);
            rider = &carrier;
        }
        depths.push_back(std::max(body.position.y + lift - opening.high, 0.0));
    }
    return depths;
}

void Simulation::step(ecs::World& world, map::Map& map, double dt, double gravity, const std::optional<Drive>& drive) {
    readComponents(world);
    std::vector<BodyIndex> shaken;
    findAround(map, map.unsettled(), shaken);
    for (const BodyIndex index : shaken) disturb(bodies_[index]);
    if (drive && bodyOf(drive->entity) != noBody) wake(bodies_[bodyOf(drive->entity)]);
    if (!drive) jumpWait_ = -1;
    if (drive && drive->jumpPressed && dt > 0) jumpWait_ = std::max(drive->jumpBuffer, 0.0);

    // Turns are taken in the order of memory, not of waking, which would scatter a large crowd's reads.
    const auto woken = std::ranges::is_sorted_until(awake_);
    std::sort(woken, awake_.end());
    std::ranges::inplace_merge(awake_, woken);

    // By position throughout, because one body's move wakes others.
    Mover mover(*this, map, gravity, drive ? &*drive : nullptr);
    for (std::size_t at = 0; at < awake_.size(); ++at) {  // NOLINT(modernize-loop-convert)
        Body& body = bodies_[awake_[at]];
        body.stepped = 0;
        if (body.isDisturbed && body.isDynamic && body.hasSolid) mover.settle(body);
    }
    map.settle();

    const double substeps = std::min(std::ceil(dt / longestSubstep * (1 - 1e-6)), mostSubsteps);
    for (int left = static_cast<int>(substeps); left > 0; --left) {
        ++substep_;
        for (std::size_t at = 0; at < awake_.size(); ++at) {  // NOLINT(modernize-loop-convert)
            mover.advance(bodies_[awake_[at]], dt / substeps);
        }
    }

    updateContacts(map);
    std::erase_if(awake_, [&](BodyIndex index) {
        Body& body = bodies_[index];
        if (body.isDynamic) writeComponents(world, body);
        body.isAwake = body.isDynamic && !isIdle(body);
        return !body.isAwake;
    });
    for (const BodyIndex index : changed_) bodies_[index].hasChanged = false;
    changed_.clear();
}

std::uint64_t Simulation::hash() const {
    Digest digest;
    for (const Body& body : bodies_) {
        if (body.entity.isEmpty()) continue;
        digest.add(body.id, body.position, body.velocity, body.isGrounded, body.isWedged, body.isAwake, body.support);
    }
    for (const ContactLog* log : {&collisions_, &triggers_}) {
        digest.add(log->lasting.size());
        for (const Contact& contact : log->lasting) digest.add(contact.key);
    }
    return digest.add(jumpWait_).value();
}

float Simulation::steppedBy(ecs::EntityId entity) const {
    const BodyIndex index = bodyOf(entity);
    return index != noBody && bodies_[index].isAwake ? bodies_[index].stepped : 0;
}

Contact Simulation::contactOf(const Body& a, const Body& b) const {
    if (a.id > b.id) return contactOf(b, a);
    return {std::uint64_t{a.id} << 32U | b.id, {a.entity, b.entity}, {indexOf(a), indexOf(b)}};
}

void Simulation::notePassing(ContactLog& log, const Body& a, const Body& b) {
    const Contact contact = contactOf(a, b);
    // Leaving a trigger is no new overlap.
    if (&log == &triggers_ && std::ranges::binary_search(log.lasting, contact.key, {}, &Contact::key)) return;
    log.passing.push_back(contact);
}

void Simulation::updateContacts(const map::Map& map) {
    // A contact between two bodies that have not changed still holds, so resting bodies are never looked at.
    const auto isStale = [&](const Contact& contact) {
        return bodies_[contact.bodies[0]].hasChanged || bodies_[contact.bodies[1]].hasChanged;
    };
    if (!changed_.empty()) {
        std::erase_if(collisions_.lasting, isStale);
        std::erase_if(triggers_.lasting, isStale);
    }
    const std::size_t keptCollisions = collisions_.lasting.size();
    const std::size_t keptTriggers = triggers_.lasting.size();

    std::vector<BodyIndex> around;
    for (const BodyIndex index : changed_) {
        Body& body = bodies_[index];
        if (body.shapeCount == 0) continue;
        around.clear();
        broadPhase_.find(boxOf(body), around);
        for (const BodyIndex otherIndex : around) {
            Body& other = bodies_[otherIndex];
            if (otherIndex == index || (other.hasChanged && otherIndex < index)) continue;
            for (const Shape& own : body.shapes()) {
                for (const Shape& theirs : other.shapes()) {
                    const double gap = gapBetween(own, theirs, body.position - other.position).distance;
                    if (own.isTrigger || theirs.isTrigger) {
                        if (gap < 0 && canTrigger(map, body, own, other, theirs))
                            triggers_.lasting.push_back(contactOf(body, other));
                    } else if (gap <= slop && canCollide(body, other)) {
                        collisions_.lasting.push_back(contactOf(body, other));
                        if (gap < -slop) disturb(body.isDynamic && !standsOn(other, body) ? body : other);
                    }
                }
            }
        }
    }
    sortByKey(collisions_.lasting, keptCollisions);
    sortByKey(triggers_.lasting, keptTriggers);
    conclude(collisions_);
    conclude(triggers_);
}

}  // namespace alcove::physics
