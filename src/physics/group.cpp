#include "group.hpp"

#include <alcove/core/limits.hpp>

namespace alcove::physics {
namespace {

/// Time is cut at most this often in a substep, and less often for a group that would take more turns than
/// `turnsToSpend`. After the last cut, bodies are kept apart from a distance, along straight moves.
constexpr std::size_t mostCuts = 8;
constexpr std::size_t turnsToSpend = 2048;
/// How many moves that others' pushes suggest are tried for one body.
constexpr int mostProbes = 3;
/// How often the shared moves are tried for contacts that those probes have missed.
constexpr int mostRechecks = 3;
constexpr PushSolver::Effort exactly{.leastSweeps = 8, .mostSweeps = 200, .contactsToSpend = 16384, .precision = 1e-7};
/// In a crowd all keep changing their minds, and small differences grow anyway.
constexpr PushSolver::Effort roughly{.leastSweeps = 4, .mostSweeps = 64, .contactsToSpend = 8192, .precision = skin};
/// The bodies around a group of at most so many are kept at hand while it moves.
constexpr std::size_t mostInFocus = 8;
/// No map is wider than this, and a longer move would drown a short one in rounding.
constexpr double longestMove = 4 * map::coordinateLimit;

DVec2 limited(DVec2 move) {
    const double squared = lengthSquared(move);
    return squared > longestMove * longestMove ? move * (longestMove / std::sqrt(squared)) : move;
}

/// What is this near is as good as touching.
double nearOf(const Body& body) { return hopOf(body) / 8; }

bool areStacked(const Body& a, const Body& b) { return standsOn(a, b) || standsOn(b, a); }

}  // namespace

void Group::advanceAll(Period substep) {
    starters_.clear();
    touching_.clear();
    for (const BodyIndex index : simulation_.awake_) {
        Body& body = simulation_.bodies_[index];
        if (!body.isDynamic || !body.hasSolid) continue;
        DVec3 wish = wishOf(body, substep.seconds);
        if (const Body* support = simulation_.supportOf(body); support && support->isDynamic)
            wish += mover_.wishOf(*support, substep.seconds);
        simulation_.placeProxy(body, Simulation::boxOf(body, wish).grown(slop));
        if (wish != DVec3(0)) starters_.push_back(index);
    }
    // Those who stand still go last, so that they can still be pushed.
    for (const BodyIndex index : starters_) advance(simulation_.bodies_[index], substep);
    if (starters_.size() == simulation_.awake_.size()) return;
    // By position, because one body's move wakes others.
    for (std::size_t at = 0; at < simulation_.awake_.size(); ++at)  // NOLINT(modernize-loop-convert)
        advance(simulation_.bodies_[simulation_.awake_[at]], substep);
}

void Group::advance(Body& first, Period substep) {
    if (!isFree(first)) return;
    if (!first.hasSolid || !gather(first, substep.seconds)) return mover_.advance(first, substep);

    partOverlaps(substep.start);
    Period left = substep;
    for (std::size_t cuts = std::clamp<std::size_t>(turnsToSpend / turns_.size(), 1, mostCuts);; --cuts) {
        plan(left.seconds);
        const double share = cuts > 0 ? firstMeeting() : 1;
        if (share < 1) plan(left.seconds * share);
        beginSolving();
        sharePushes();
        move({left.start, seconds_});
        if (share == 1) break;
        left = left.after(seconds_);
    }
    for (const Turn& turn : turns_) turn.body->slot = noIndex;
    if (!crowd_.isEmpty()) dismissCrowd();
    mover_.forgetFocus();
}

bool Group::isFree(const Body& body) const { return body.isDynamic && body.lastSubstep != simulation_.substep_; }

/// One that has had its turn in another group only stands in the way, until the next substep.
bool Group::canPush(const Body& body, const Body& other) const {
    return (other.slot != noIndex || isFree(other)) && canCollide(body, other) && !areStacked(body, other);
}

bool Group::gather(Body& first, double seconds) {
    near_.clear();
    simulation_.findNear(first.proxyBox, near_);
    const auto isCompany = [&](BodyIndex index) {
        return isFree(simulation_.bodies_[index]) && canCollide(first, simulation_.bodies_[index]);
    };
    first.isAlone = !first.isHeaped && near_.size() == 1;
    if (first.isAlone || first.isHeaped || std::ranges::none_of(near_, isCompany)) return false;

    turns_.clear();
    plans_.clear();
    enlist(first);
    std::size_t walkers = 0;
    for (std::size_t at = 0; at < turns_.size() && walkers < Crowd::smallestMixed; ++at) {
        const Body& member = *turns_[at].body;
        walkers += Crowd::isWalker(member, seconds) ? 1 : 0;
        if (at > 0) {
            near_.clear();
            simulation_.activeProxies_.find(member.proxyBox, near_);
        }
        for (const BodyIndex index : near_) {
            Body& other = simulation_.bodies_[index];
            if (other.isAwake && other.slot == noIndex && isFree(other) && canCollide(member, other)) enlist(other);
        }
    }
    if (walkers == Crowd::smallestMixed || (walkers >= Crowd::smallest && walkers == turns_.size())) {
        gatherCrowd(seconds);
    } else if (turns_.size() <= mostInFocus) {
        focusOnMembers();
    }
    return true;
}

void Group::focusOnMembers() {
    Bounds bounds;
    double hop = infinity;
    for (const Turn& turn : turns_) {
        bounds.include(flat(turn.body->proxyBox.min));
        bounds.include(flat(turn.body->proxyBox.max));
        hop = std::min(hop, hopOf(*turn.body));
    }
    // Pushes take them a little out of their ways.
    mover_.focusOn(bounds.grown(hop / 3));
}

void Group::dismissCrowd() {
    // Near the limit on contacts, each body has to search for its own, so that it can be refused.
    for (Slot slot = 0; slot < turns_.size() && touching_.size() < limits::contacts.most / 2; ++slot) {
        Body& body = *turns_[slot].body;
        if (!crowd_.knowsContacts(slot) || !body.isAwake) continue;
        body.isAlone = true;
        crowd_.eachTouching(slot, [&](Slot other) {
            if (other > slot || !turns_[other].body->isAlone) touching_.push_back({&body, turns_[other].body});
        });
    }
    crowd_.clear();
}

void Group::gatherCrowd(double seconds) {
    std::vector<Body*> members;
    std::ranges::transform(turns_, std::back_inserter(members), &Turn::body);
    crowd_.begin(members, seconds);
    for (Slot slot = 0; slot < turns_.size(); ++slot) {
        const Body& member = *turns_[slot].body;
        near_.clear();
        simulation_.findNear(crowd_.isDisc(slot) ? crowd_.around(Simulation::boxOf(member)) : member.proxyBox, near_);
        for (const BodyIndex index : near_) {
            Body& other = simulation_.bodies_[index];
            if (other.hasTrigger) crowd_.noteTrigger(slot);
            if (!canCollide(member, other)) continue;
            // Those who stand still in a crowd belong to it, but not the whole of a sleeping field that it touches.
            if (other.slot == noIndex && isFree(other) &&
                (other.isAwake || (member.isAwake && crowd_.wouldBeDisc(other)))) {
                enlist(other);
                crowd_.add(other);
            }
            crowd_.addNeighbor(slot, other.slot);
        }
    }
}

Group::Slot Group::enlist(Body& body) {
    body.slot = static_cast<Slot>(turns_.size());
    turns_.emplace_back().body = &body;
    turns_.back().from = body.position;
    plans_.emplace_back();
    return body.slot;
}

/// With the way that its support has gone without it.
DVec3 Group::wishOf(const Body& body, double seconds) const {
    const Body* support = simulation_.supportOf(body);
    return mover_.wishOf(body, seconds) + (support ? support->position - body.supportPosition : DVec3(0));
}

DVec3 Group::clipped(const Body& body, DVec3 move) {
    DVec2 level = limited(flat(move));
    obstacles_.clear();
    if (const auto first = mover_.obstacleAhead(body, level)) {
        obstacles_.emplace_back(-first->normal, -glm::dot(first->normal, level) * first->share);
        level = level * first->share + without(level * (1 - first->share), first->normal);
        if (const auto second = mover_.obstacleAhead(body, level)) {
            obstacles_.emplace_back(-second->normal, -glm::dot(second->normal, level) * second->share);
            level *= second->share;
        }
    }
    const double y = body.position.y;
    return raised(level, glm::clamp(move.y, std::min(body.opening.low - y, 0.0), std::max(body.opening.high - y, 0.0)));
}

DVec3 Group::braced(Slot slot, DVec3 move) {
    const DVec3 allowed = clipped(*turns_[slot].body, move);
    for (const auto& [normal, room] : obstacles_) solver_.addContact(slot, PushSolver::fixed, normal, room);
    return allowed;
}

/// Side by side only. `Mover` parts those who are in each other from above.
void Group::partOverlaps(double time) {
    if (std::ranges::none_of(turns_, [](const Turn& turn) { return turn.body->isDisturbed; })) return;
    seconds_ = 0;
    beginSolving();
    for (Slot slot = 0; slot < turns_.size(); ++slot) {
        const Body& body = *turns_[slot].body;
        // One that has yet to be carried may well be carried clear.
        if (!body.isDisturbed || wishOf(body, 0) != DVec3(0)) continue;
        near_.clear();
        mover_.findNear(Simulation::boxOf(body), near_);
        for (const BodyIndex index : near_) {
            Body& other = simulation_.bodies_[index];
            if (other.isDynamic ? !canPush(body, other) : !canCollide(body, other) || standsOn(body, other)) continue;
            const Gap<DVec3> gap = gapOf(body, other);
            if (gap.distance >= -slop || std::abs(gap.normal.y) > mostlyUpright) continue;
            const DVec2 normal = -normalized(flat(gap.normal));
            const double depth = skin - gap.distance / glm::length(flat(gap.normal));
            const Slot theirs = other.isDynamic ? join(other) : PushSolver::fixed;
            solver_.addContact(slot, theirs, normal, -depth);
            suggest(slot, raised(-normal * depth, 0.0), other.isDynamic ? theirs : slot);
            if (other.isDynamic) suggest(theirs, raised(normal * depth, 0.0), slot);
            simulation_.noteCollision(body, other);
        }
    }
    if (solver_.contactCount() == 0) return;
    sharePushes();
    move({time, 0});
}

void Group::plan(double seconds) {
    seconds_ = seconds;
    ranks_.clear();
    for (Slot slot = 0; slot < turns_.size(); ++slot) {
        Turn& turn = turns_[slot];
        turn.from = turn.body->position;
        turn.move = wishOf(*turn.body, seconds);
        turn.stride.reset();
        plans_[slot] = {};
        if (turn.body->support != noBody) ranks_.emplace_back(turn.from.y, slot);
    }
    // Riders get their carriers' moves, from the bottom up.
    std::ranges::sort(ranks_);
    for (const auto& [height, slot] : ranks_) {
        const Body* support = simulation_.supportOf(*turns_[slot].body);
        if (support && support->slot != noIndex) turns_[slot].move += clipped(*support, turns_[support->slot].move);
    }
    for (const Turn& turn : turns_) {
        const Box way = Simulation::boxOf(*turn.body, turn.move);
        if (!turn.body->proxyBox.contains(way)) simulation_.placeProxy(*turn.body, way);
    }
}

double Group::firstMeeting() {
    double first = 1;
    for (const Turn& turn : turns_) {
        if (lengthSquared(turn.move) > hopOf(*turn.body) * hopOf(*turn.body))
            first = std::min(first, firstMeeting(turn));
    }
    return first;
}

double Group::firstMeeting(const Turn& turn) {
    const Body& body = *turn.body;
    double first = 1;
    const auto note = [&](double share, DVec3 move) {
        if (share < first && share * glm::length(move) > nearOf(body)) first = share;
    };
    if (const auto obstacle = mover_.obstacleAhead(body, flat(turn.move))) note(obstacle->share, turn.move);
    if (turn.move.y != 0)
        note(((turn.move.y > 0 ? body.opening.high : body.opening.low) - turn.from.y) / turn.move.y, turn.move);

    near_.clear();
    mover_.findNear(Simulation::boxOf(body, turn.move), near_);
    for (const BodyIndex index : near_) {
        Body& other = simulation_.bodies_[index];
        if (!canCollide(body, other) || areStacked(body, other)) continue;
        const DVec3 relative = turn.move - (other.slot != noIndex ? turns_[other.slot].move : DVec3(0));
        if (const std::optional<BodyHit> hit = sweepPair(body, other, relative)) note(hit->impact.share, relative);
    }
    return first;
}

void Group::beginSolving() {
    solver_.clear();
    isRechecking_ = false;
    for (Slot slot = 0; slot < turns_.size(); ++slot) {
        offer(slot);
        // Few of a crowd are parted, so that is left to probes.
        if (seconds_ > 0 && crowd_.isDisc(slot)) link(slot);
    }
}

void Group::offer(Slot slot) {
    Turn& turn = turns_[slot];
    const DVec2 wish = limited(flat(turn.move));
    if (seconds_ > 0 && crowd_.isPlain(slot)) {
        plans_[slot] = {.probes = mostProbes, .hasProbed = true};
        return solver_.addBody(turn.body->inverseMass, wish);
    }
    if (turn.move != DVec3(0)) turn.move = clipped(*turn.body, turn.move);
    plans_[slot].clippedOff = wish - flat(turn.move);
    solver_.addBody(turn.body->inverseMass, flat(turn.move));
    if (turn.move != DVec3(0)) probes_.push_back({slot, turn.move, noIndex});
}

void Group::link(Slot slot) {
    const double reach = crowd_.reach();
    const DVec2 move = flat(turns_[slot].move);
    crowd_.findBarriers(slot, 2 * reach, barriers_, slot);
    for (const auto& [normal, room, other] : barriers_) {
        if (room > std::max(reach / 2, glm::dot(normal, move - flat(turns_[other].move)))) continue;
        // What earlier plans have left of an overlap is undone, so that it cannot add up.
        solver_.addNewContact(slot, other, normal, room >= 0 ? room : std::clamp(room + 2 * skin, -slop, 0.0));
        // One that has neighbours of other kinds finds out whom it would pass a push on to.
        if (!crowd_.isPlain(slot)) suggest(slot, raised(normal * -reach, 0.0), other);
        if (!crowd_.isPlain(other)) suggest(other, raised(normal * reach, 0.0), slot);
    }
    if (mover_.surveyGround(*turns_[slot].body, move, reach, walls_)) crowd_.noteOpenGround(slot);
    // It is left to press on a wall a little, so that the wall also takes that from its velocity.
    for (const auto& [distance, normal] : walls_)
        solver_.addContact(slot, PushSolver::fixed, -normal, std::max(distance, 0.0) + 2 * skin);
}

bool Group::relink(Slot slot) {
    const DVec2 move = flat(turns_[slot].move);
    bool fits = true;
    crowd_.findBarriers(slot, 2 * crowd_.reach(), barriers_);
    for (const auto& [normal, room, other] : barriers_) {
        if (glm::dot(normal, move - flat(turns_[other].move)) <= std::max(room + Crowd::tolerance, 0.0)) continue;
        solver_.addContact(slot, other, normal, std::max(room, 0.0));
        fits = false;
    }
    return fits;
}

Group::Slot Group::join(Body& body) {
    if (body.slot != noIndex) return body.slot;
    const Slot slot = enlist(body);
    if (body.isAwake && seconds_ > 0) turns_[slot].move = wishOf(body, seconds_);
    offer(slot);
    return slot;
}

void Group::runProbes() {
    for (std::size_t at = 0; at < probes_.size(); ++at) run(probes_[at]);  // NOLINT(modernize-loop-convert): it grows.
    probes_.clear();
}

void Group::run(Probe probe) {
    const Body& body = *turns_[probe.slot].body;
    const bool isOwn = probe.cause == noIndex;
    if (!isOwn && crowd_.knowsWay(probe.slot, glm::length(probe.move))) return passOn(probe);
    near_.clear();
    mover_.findActive(Simulation::boxOf(body, probe.move), near_);
    std::erase_if(near_, [&](BodyIndex index) {
        const Body& other = simulation_.bodies_[index];
        if (!canPush(body, other)) return true;
        return other.slot != noIndex && (isOwn ? plans_[other.slot].hasProbed : other.slot == probe.cause);
    });
    plans_[probe.slot].hasProbed |= isOwn;

    if (!isOwn) probe.move = braced(probe.slot, probe.move);
    for (const BodyIndex index : near_) {
        Body& other = simulation_.bodies_[index];
        const DVec3 theirs = other.slot != noIndex ? turns_[other.slot].move : DVec3(0);
        if (const std::optional<BodyHit> hit = sweepPair(body, other, probe.move - theirs)) meet(probe, *hit, theirs);
    }
}

void Group::passOn(const Probe& probe) {
    const DVec2 move = flat(braced(probe.slot, probe.move));
    crowd_.findBarriers(probe.slot, glm::length(move), barriers_);
    for (const auto& [normal, room, other] : barriers_) {
        const double excess = glm::dot(normal, move) - std::max(room, 0.0);
        if (other == probe.cause || excess <= 0) continue;
        solver_.addContact(probe.slot, other, normal, std::max(room, 0.0));
        suggest(other, raised(normal * excess, 0.0), probe.slot);
        suggest(probe.slot, raised(move - normal * excess, 0.0), other);
    }
}

void Group::meet(const Probe& probe, const BodyHit& hit, DVec3 theirs) {
    Body& body = *turns_[probe.slot].body;
    Body& other = *hit.other;
    const auto [share, away] = hit.impact;
    if (probe.cause == noIndex && std::abs(away.y) > mostlyUpright) {
        plans_[probe.slot].goesFirst |= probe.move.y * away.y < 0;
        if (other.slot != noIndex) plans_[other.slot].goesFirst |= theirs.y * away.y > 0;
    }

    const DVec2 normal = -normalized(flat(away));
    const double gain = glm::dot(normal, flat(probe.move - theirs));
    const bool climbs = glm::dot(normal, flat(probe.move)) > 0 && isStep(body, hit);
    const bool isClimbed =
        glm::dot(normal, flat(theirs)) < 0 && isStep(other, {{share, -away}, &body, hit.theirs, hit.own});
    if (gain <= 0 || climbs || isClimbed) {
        // Nobody is pushed, and the other may be gone before this one's turn. They have touched all the same.
        const double way = glm::length(probe.move - theirs);
        if (probe.cause == noIndex && !isRechecking_ && (way <= 2 * hopOf(body) || way * share <= nearOf(body)))
            simulation_.noteCollision(body, other);
        return;
    }

    const Slot slot = join(other);
    solver_.addContact(probe.slot, slot, normal, gain * share);
    // Either may have to give way entirely. That finds whom they would meet in turn, however long the row.
    const DVec3 excess = raised(normal * (gain * (1 - share)), 0.0);
    suggest(slot, theirs + excess, probe.slot);
    suggest(probe.slot, probe.move - excess, slot);
}

void Group::suggest(Slot slot, DVec3 move, Slot cause) {
    if (lengthSquared(move - turns_[slot].move) < skin * skin || plans_[slot].probes == mostProbes) return;
    ++plans_[slot].probes;
    probes_.push_back({slot, move, cause});
}

void Group::sharePushes() {
    runProbes();
    isSure_ = false;
    isRechecking_ = true;
    bool isAmiss = false;  // A move meets a wall, or does not quite fit a crowd's.
    for (int rechecks = mostRechecks; !isSure_; --rechecks) {
        const std::size_t solved = solver_.contactCount();
        const bool fits = solver_.solve(crowd_.isEmpty() ? exactly : roughly);
        const std::span<const Slot> pushed = adoptSolution();
        if (!fits || rechecks == 0 || turns_.size() == 2) break;
        // A body may be pushed in a direction that no probe tried.
        isAmiss = false;
        for (const Slot slot : pushed) {
            const bool isKnown = crowd_.knowsWay(slot, glm::length(turns_[slot].move));
            const DVec3 move = isKnown && crowd_.isInOpen(slot) ? turns_[slot].move : braced(slot, turns_[slot].move);
            isAmiss = isAmiss || lengthSquared(move - turns_[slot].move) > slop * slop / 4;
            if (isKnown) {
                isAmiss = !relink(slot) || isAmiss;
            } else {
                probes_.push_back({slot, move, noIndex});
            }
        }
        runProbes();
        isSure_ = solver_.contactCount() == solved;
    }
    isSure_ = isSure_ && !isAmiss;
    takeStrides();
}

std::span<const Group::Slot> Group::adoptSolution() {
    pushed_.clear();
    for (Slot slot = 0; slot < turns_.size(); ++slot) {
        const DVec3 shared = raised(solver_.moveOf(slot), turns_[slot].move.y);
        if (lengthSquared(std::exchange(turns_[slot].move, shared) - shared) > skin * skin) pushed_.push_back(slot);
        plans_[slot].hasProbed = false;
    }
    return pushed_;
}

void Group::takeStrides() {
    const auto takeStride = [&](Slot slot) {
        if (turns_[slot].stride) return;
        // The part that a wall will take stays in, so that the wall also takes it from the velocity.
        turns_[slot].stride = limited(flat(turns_[slot].move) + plans_[slot].clippedOff);
        simulation_.wake(*turns_[slot].body);
    };
    solver_.forEachPush([&](Slot a, Slot b) {
        takeStride(a);
        if (b == PushSolver::fixed) return;
        takeStride(b);
        simulation_.noteCollision(*turns_[a].body, *turns_[b].body);
    });
}

void Group::move(Period period) {
    // The foremost go first, so that few have to wait for another to make way.
    ranks_.clear();
    for (Slot slot = 0; slot < turns_.size(); ++slot) {
        Turn& turn = turns_[slot];
        turn.isOver = false;
        turn.isSure = isSure_;
        turn.isDue = period.seconds > 0 ? turn.body->isAwake : turn.stride.has_value();
        const double lead = glm::dot(turn.from - turns_.front().from, normalized(turn.move));
        if (turn.isDue) ranks_.emplace_back(plans_[slot].goesFirst ? -infinity : -lead, slot);
    }
    std::ranges::sort(ranks_);
    order_.clear();
    for (const auto& [rank, slot] : ranks_) order_.push_back(slot);
    mover_.advance(turns_, order_, period, crowd_);
}

}  // namespace alcove::physics
