#include "contact_search.hpp"

#include <alcove/core/limits.hpp>
#include <alcove/ecs/world.hpp>

#include <bit>
#include <numeric>

namespace alcove::physics {
namespace {

/// A jam has several contacts for each body, so many are sorted by radix, on only those bits in which their keys
/// differ.
void sortByKey(std::span<Contact> contacts) {
    constexpr std::size_t fewest = 256;
    constexpr std::uint64_t digits = 4096;
    if (contacts.size() < fewest) {
        std::ranges::sort(contacts, {}, &Contact::key);
        return;
    }

    std::uint64_t differing = 0;
    for (const Contact& contact : contacts) differing |= contact.key ^ contacts.front().key;
    std::vector<Contact> spare(contacts.size());
    std::span<Contact> from = contacts;
    for (std::span<Contact> to = spare; differing != 0; std::swap(from, to)) {
        const int shift = std::countr_zero(differing);
        differing &= ~((digits - 1) << shift);
        std::array<std::uint32_t, digits> starts{};
        for (const Contact& contact : from) ++starts[(contact.key >> shift) % digits];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Contact& contact : from) to[starts[(contact.key >> shift) % digits]++] = contact;
    }
    if (from.data() != contacts.data()) std::ranges::copy(from, contacts.begin());
}

/// The first so many are sorted already. Repeats go.
void mergeByKey(std::vector<Contact>& contacts, std::size_t sortedCount) {
    const auto middle = contacts.begin() + static_cast<std::ptrdiff_t>(sortedCount);
    sortByKey(std::span(contacts).subspan(sortedCount));
    std::ranges::inplace_merge(contacts, middle, {}, &Contact::key);
    contacts.erase(std::ranges::unique(contacts, {}, &Contact::key).begin(), contacts.end());
}

void conclude(ContactLog& log, bool hasChanged) {
    log.ended.clear();
    log.begun.clear();
    std::vector<Contact>& now = log.passing;
    if (!hasChanged && now.empty() && log.current.size() == log.lasting.size()) return;
    now.insert(now.begin(), log.lasting.begin(), log.lasting.end());
    mergeByKey(now, log.lasting.size());
    std::ranges::set_difference(log.current, now, std::back_inserter(log.ended), {}, &Contact::key, &Contact::key);
    std::ranges::set_difference(now, log.current, std::back_inserter(log.begun), {}, &Contact::key, &Contact::key);
    log.current.swap(now);
    now.clear();
}

}  // namespace

void ContactSearch::run(ecs::World& world, std::span<const BodyPair> known) {
    std::vector<BodyIndex>& changed = simulation_.changed_;
    if (simulation_.triggerBodies_ > 0) {
        for (std::size_t at = 0; at < changed.size(); ++at) {  // NOLINT(modernize-loop-convert): it grows.
            Body& body = simulation_.bodies_[changed[at]];
            if (body.lastWaypoint == noIndex) continue;
            if (body.isDynamic) takeTriggersAlong(world.entity(body.entity), body);
            if (const Box way = wayOf(body); !body.proxyBox.contains(way)) simulation_.placeProxy(body, way);
        }
    }
    if (!changed.empty()) dropStaleContacts();
    const std::size_t keptCollisions = simulation_.collisions_.lasting.size();
    const std::size_t keptTriggers = simulation_.triggers_.lasting.size();
    for (const auto& [body, other] : known) {
        if (body->hasChanged) {
            examine(*body, *other);
        } else if (other->hasChanged) {
            examine(*other, *body);
        }
    }
    for (const BodyIndex index : changed) search(simulation_.bodies_[index]);
    if (!changed.empty()) {
        mergeByKey(simulation_.collisions_.lasting, keptCollisions);
        mergeByKey(simulation_.triggers_.lasting, keptTriggers);
    }
    conclude(simulation_.collisions_, !changed.empty());
    conclude(simulation_.triggers_, !changed.empty());
    simulation_.newPile_ = std::exchange(simulation_.hasPile_, pile_.has_value()) ? std::nullopt : pile_;
}

/// Children follow their parent only after physics. A trigger among them would be a frame behind, and be run into.
void ContactSearch::takeTriggersAlong(ecs::Entity parent, const Body& leader) {
    std::vector<ecs::Entity> parents;
    for (;; parent = parents.back(), parents.pop_back()) {
        for (ecs::Entity child = parent.firstChild(); !child.isEmpty(); child = child.nextSibling()) {
            const BodyIndex index = simulation_.bodyOf(child);
            Body* body = index != noBody ? &simulation_.bodies_[index] : nullptr;
            if (!child.has<scene::Transform>() || (body && body->isDynamic)) continue;
            parents.push_back(child);
            if (!body || !body->hasTrigger || body->hasSolid) continue;
            trails_.follow(*body, leader);
            simulation_.noteChange(*body);
            simulation_.placeProxy(*body, wayOf(*body));
        }
        if (parents.empty()) return;
    }
}

Box ContactSearch::wayOf(const Body& body) const {
    if (body.lastWaypoint == noIndex) return Simulation::boxOf(body);
    const auto [least, most] = trails_.extentOf(body);
    return {Simulation::boxOf(body, least - body.position).min, Simulation::boxOf(body, most - body.position).max};
}

void ContactSearch::dropStaleContacts() {
    const auto isStale = [&](const Contact& contact) {
        return simulation_.bodies_[contact.bodies[0]].hasChanged || simulation_.bodies_[contact.bodies[1]].hasChanged;
    };
    for (const Contact& contact : simulation_.triggers_.lasting) {
        if (isStale(contact)) overlappedBefore_.push_back(contact.key);
    }
    std::erase_if(simulation_.collisions_.lasting, isStale);
    std::erase_if(simulation_.triggers_.lasting, isStale);
}

void ContactSearch::search(Body& body) {
    // Whoever has come near one that was alone finds the pair.
    if (body.shapeCount == 0 || body.isAlone || body.isPiled) return;
    near_.clear();
    if (!isOnlyStaticSolid(body)) simulation_.staticProxies_.find(wayOf(body), near_);
    simulation_.activeProxies_.find(wayOf(body), near_);
    if (refuses(body)) return;
    body.hasSearched = true;
    for (const BodyIndex index : near_) {
        Body& other = simulation_.bodies_[index];
        if (!other.hasSearched) examine(body, other);
    }
}

bool ContactSearch::refuses(Body& body) {
    const std::size_t contacts = simulation_.collisions_.lasting.size() + simulation_.triggers_.lasting.size();
    const bool hasTooMany = contacts >= limits::contacts.most;
    if (!hasTooMany && near_.size() <= limits::piledColliders.most) return false;
    // A zone may hold any number of small things, since those pairs grow only as the things do.
    const auto isAlike = [&](BodyIndex index) {
        const Body& other = simulation_.bodies_[index];
        return &other != &body && widthOf(other) >= widthOf(body) / 4 && widthOf(body) >= widthOf(other) / 4 &&
               Simulation::boxOf(body).overlaps(Simulation::boxOf(other));
    };
    if (!hasTooMany && std::cmp_less_equal(std::ranges::count_if(near_, isAlike), limits::piledColliders.most))
        return false;

    if (!pile_) pile_ = Pile{body.entity, body.position, hasTooMany ? &limits::contacts : &limits::piledColliders};
    body.isPiled = true;
    // The rest of the pile is refused unseen, which keeps the cost in proportion to its size.
    for (const BodyIndex index : near_) {
        Body& other = simulation_.bodies_[index];
        if (other.hasChanged && isAlike(index)) other.isPiled = true;
    }
    return true;
}

void ContactSearch::examine(Body& body, Body& other) {
    if (canCollide(body, other)) {
        const double gap = gapOf(body, other).distance;
        if (gap <= slop) simulation_.collisions_.lasting.push_back(simulation_.contactOf(body, other));
        if (gap < -slop) simulation_.disturb(body.isDynamic && !standsOn(other, body) ? body : other);
    }
    if (!body.hasTrigger && !other.hasTrigger) return;
    const Contact contact = simulation_.contactOf(body, other);
    for (const Shape& own : body.shapes()) {
        for (const Shape& theirs : other.shapes()) {
            if (gapBetween(own, theirs, body.position - other.position).distance < 0 &&
                canTrigger(own, body.position, theirs, other.position))
                return simulation_.triggers_.lasting.push_back(contact);
        }
    }
    // Leaving a trigger is no new overlap.
    if (!std::ranges::binary_search(overlappedBefore_, contact.key) && crossed(body, other))
        simulation_.triggers_.passing.push_back(contact);
}

/// A trigger outside the map reports nothing.
bool ContactSearch::canTrigger(const Shape& ofA, DVec3 atA, const Shape& ofB, DVec3 atB) const {
    return (ofA.isTrigger && map_.sectorAt(flat(atA)) != map::noSector) ||
           (ofB.isTrigger && map_.sectorAt(flat(atB)) != map::noSector);
}

bool ContactSearch::crossed(const Body& a, const Body& b) {
    if (a.lastWaypoint == noIndex) return b.lastWaypoint != noIndex && crossed(b, a);
    trails_.pathOf(a, seconds_, paths_[0]);
    trails_.pathOf(b, seconds_, paths_[1]);
    if (!pathsCross(a, b)) return false;

    // What a script moves makes a frame's way at once, which may put it ahead of a body that it only follows. If the
    // two go at like speeds, they must also have met had it gone smoothly.
    const double way = glm::distance(paths_[0].front().position, a.position);
    if (b.lastWaypoint != noIndex || b.teleportedBy == Vec3(0) || glm::length(b.teleportedBy) > 2 * way) return true;
    paths_[1].front().position -= b.teleportedBy;
    return pathsCross(a, b);
}

bool ContactSearch::pathsCross(const Body& a, const Body& b) const {
    return anyStretch(paths_[0], paths_[1], [&](DVec3 fromA, DVec3 toA, DVec3 fromB, DVec3 toB) {
        for (const Shape& ofA : a.shapes()) {
            for (const Shape& ofB : b.shapes()) {
                if (!ofA.isTrigger && !ofB.isTrigger) continue;
                // They must go a little way in, so that rounding cannot make an overlap of a touch.
                const auto gapAt = [&](DVec3 gone) {
                    Gap<DVec3> gap = gapBetween(ofA, ofB, fromA - fromB + gone);
                    gap.distance += skin / 100;
                    return gap;
                };
                const auto impact = sweep((toA - fromA) - (toB - fromB), gapAt, 0);
                if (impact &&
                    canTrigger(ofA, fromA + (toA - fromA) * impact->share, ofB, fromB + (toB - fromB) * impact->share))
                    return true;
            }
        }
        return false;
    });
}

}  // namespace alcove::physics
