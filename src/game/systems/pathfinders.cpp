// The Pathfinder component. At each bend, and at chase steps, it looks up the next point of its route; in the
// frames between it only walks toward that point.

#include "pathfinders.hpp"

#include <alcove/core/digest.hpp>
#include <alcove/core/portable.hpp>
#include <alcove/map/corridor.hpp>
#include <alcove/physics/shape.hpp>

#include <map>

namespace alcove::game {
namespace {

using map::Place;
using scene::Callback;
using scene::Pathfinder;
using scene::Rigidbody;
using scene::Transform;

constexpr float longestChaseStep = 0.5F;
constexpr std::size_t gatesOfStraightWalk = 16;
constexpr double pushesPerSecond = 35;
/// Of the way round whoever is in front: the cosine and sine of about 60 degrees.
constexpr DVec2 veer{0.5, 0.866};

/// Works on one entity after another, so that its lists are made once in a frame.
class Steerer {
public:
    Steerer(Stage& stage, const Clock& clock, Steering& steering)
        : stage_(stage), steering_(steering), dt_(static_cast<float>(clock.deltaTime)), frame_(clock.frameCount) {}

    void steer(ecs::Entity entity, Pathfinder& self) {
        const auto* transform = entity.find<const Transform>();
        if (!transform) return;
        entity_ = entity;
        self_ = &self;
        position_ = transform->position;
        if (!self.isActive || !entity.read<scene::Identity>().enabled || entity.has<scene::Absent>()) {
            releaseBody(entity, self);
            return setHeading(Vec2(0));
        }
        if (!self.isDriving) self.aim.y = position_.y;

        const bool isPaused = self.pauseLeft > 0;
        self.pauseLeft = std::max(self.pauseLeft - dt_, 0.0F);
        stride_ = Vec2(0);
        if (findGoal() && !isPaused) {
            chooseStride();
        } else {
            self.hasAim = self.isHeldUp = false;
            self.untilStep = 0;
        }
        setHeading(normalized(stride_));
        move();
    }

private:
    void tell(Callback which, map::SectorIndex door = map::noSector) {
        steering_.events.push_back({known(entity_), which, door});
    }

    void setHeading(Vec2 heading) {
        self_->moveDirection = raised(heading, 0.0F);
        const bool isMoving = heading != Vec2(0);
        if (std::exchange(self_->isMoving, isMoving) != isMoving)
            tell(isMoving ? Callback::OnPathfinderStartedMoving : Callback::OnPathfinderStoppedMoving);
    }

    /// False if it has nowhere to go.
    bool findGoal() {
        Pathfinder& self = *self_;
        if (self.input == scene::PathfinderInput::Position) return self.hasOrders || self.destination != Vec3(0);
        // A crowd mostly follows one entity.
        if (std::exchange(targetId_, self.target.id) != self.target.id) {
            target_ = stage_.world.entity(stage_.withId(self.target.id));
            targetRadius_.reset();
        }
        const auto* transform = stage_.holds(target_) ? target_.find<const Transform>() : nullptr;
        if (!transform) {
            self.target = {};
            return self.hasRoute = self.hasArrived = false;
        }
        if (target_.read<scene::Identity>().enabled && !target_.has<scene::Absent>())
            self.destination = transform->position + self.offset;
        return true;
    }

    void chooseStride() {
        Pathfinder& self = *self_;
        if (self.isLeaping && leap()) return;
        const bool mustPlan = self.untilStep <= 0;
        const bool isStep = (self.untilStep -= dt_) <= 0;
        self.planLeft -= dt_;
        if (isStep) {
            // Each entity keeps to a beat of its own, so that a crowd's steps are spread over the frames.
            self.untilStep =
                mustPlan ? interval() * static_cast<float>(roll(0)) : std::max(self.untilStep + interval(), 0.0F);
        }
        const bool isPlanDue = isStep && (mustPlan || self.planLeft <= 0 || self.wasHeldUp || !self.hasAim);
        const Vec2 toAim = flat(self.aim - position_);
        const float length = self.speed * dt_;
        const bool isAtBend = self.hasAim && lengthSquared(toAim) <= length * length;
        const bool isAtGoal = lengthSquared(flat(self.destination - position_)) <= self.reach * self.reach;
        if (isPlanDue || isAtBend || (isAtGoal && self.hasAim && !self.hasArrived)) return plan(isStep);
        if (self.hasAim) stride_ = normalized(toAim) * length;
        if (isStep) turn(true);
    }

    [[nodiscard]] float interval() const { return std::min(self_->chaseStep, longestChaseStep); }

    /// Half-way over a brink is no place to plan from, so a drop is seen through. False when it is over.
    bool leap() {
        Pathfinder& self = *self_;
        const Vec2 toAim = flat(self.aim - position_);
        const bool isThere = lengthSquared(toAim) < 1e-4F;
        const Rigidbody* rigidbody = body();
        const bool isFalling =
            rigidbody && !rigidbody->isGrounded && stage_.settings.world.gravity * rigidbody->gravityScale > 0;
        self.isLeaping = isThere ? isFalling : self.heldUpFor == 0;
        if (self.isLeaping && !isThere) stride_ = moveTowards(Vec2(0), toAim, self.speed * dt_);
        return self.isLeaping;
    }

    void plan(bool isStep) {
        Pathfinder& self = *self_;
        ways_ = &stage_.routes.navigator().walkways(stage_.map, walkerOf(entity_));
        self.planLeft = 0;
        lookAhead_ = self.speed * std::max(interval(), dt_);
        start_ = ways_->placeFor(position_);
        corridor_ = {start_, std::move(corridor_.gates), start_.point};
        corridor_.gates.clear();

        const bool wasHeldUp = isStep && std::exchange(self.wasHeldUp, false);
        if (wasHeldUp) tell(Callback::OnPathfinderBlocked);
        if (checkArrival()) {
            self.hasAim = self.isHeldUp = false;
        } else {
            followRoute(isStep, wasHeldUp);
        }
        if (self.isAirEntity) chooseHeight();
        turn(isStep);
    }

    /// From 0 to 1, by the entity and the frame, so that it takes nothing from the scripts' own random numbers.
    [[nodiscard]] double roll(std::uint32_t purpose) const {
        return static_cast<double>(digestOf(known(entity_).id, frame_, purpose) >> 11U) * 0x1p-53;
    }

    /// True if it should stand.
    bool checkArrival() {
        Pathfinder& self = *self_;
        const map::Walker& walker = ways_->walker();
        if (!self.target.isNull() && !targetRadius_) targetRadius_ = walkerOf(target_).radius;
        self.reach =
            self.deadzone + static_cast<float>(ways_->clearance()) + (self.target.isNull() ? 0 : *targetRadius_);
        const Vec3 way = self.destination - position_;
        const float distance = glm::length(flat(way));
        const bool isThere = distance <= self.reach;
        const bool isInRange = self.isRangedEntity && (self.isAirEntity ? glm::length(way) : distance) <= self.range;

        // Not through a wall or from another storey. The line is a step above the floor, to clear stairs.
        const DVec3 eye = DVec3(position_) + DVec3(0, std::min(walker.step, walker.height / 2) + 0.01, 0);
        const bool hasArrived = (isThere || isInRange) && map::hasLineOfSight(stage_.map, eye, eye + DVec3(way));
        if (!std::exchange(self.hasArrived, hasArrived) && hasArrived) tell(Callback::OnPathfinderArrived);
        self.hasRoute |= hasArrived && isThere;
        return hasArrived && (isThere || !self.keepMovingInRange);
    }

    void followRoute(bool isStep, bool wasHeldUp) {
        Pathfinder& self = *self_;
        const Place goal = start_ ? placeOfGoal() : Place{};
        Routes::Answer answer = goal ? Routes::Answer::Found : Routes::Answer::None;
        if (goal && !map::traceCorridor(*ways_, start_, goal, gatesOfStraightWalk, corridor_)) {
            answer = stage_.routes.request(*ways_, known(entity_).id, self.target.isNull() ? 0 : self.target.id, start_,
                                           goal, corridor_);
        }
        if (answer != Routes::Answer::Found) corridor_.gates.clear();
        if (answer != Routes::Answer::NotYet) self.hasRoute = answer == Routes::Answer::Found;

        if (answer == Routes::Answer::NotYet) {
            self.hasAim = self.hasAim && walkStraight(flat(self.aim - position_));
        } else if (answer == Routes::Answer::None) {
            if (const map::CellIndex cell = ways_->firstPastLimit(); cell != map::noCell)
                steering_.refusal = ways_->refusalOf(cell);
            self.hasAim = walkStraight(flat(self.destination - position_));
        } else {
            map::pullTaut(*ways_, corridor_, self.speed * dt_ + glm::distance(start_.point, DVec2(flat(position_))),
                          points_);
            self.hasAim = walkAlongPoints();
            if (!knockAtDoor(isStep)) takeDetour(isStep, wasHeldUp);
            if (isPlainSailing(goal)) self.planLeft = longestChaseStep;
        }
        self.isHeldUp = !self.hasAim && answer != Routes::Answer::NotYet;
    }

    Place placeOfGoal() {
        const std::pair key(ways_->walker(), self_->destination);
        if (std::exchange(goalKey_, key) != key) goal_ = ways_->placeFor(self_->destination);
        return goal_;
    }

    /// Whether nothing but a wall or a body, which physics would tell of, can come up before the next bend.
    [[nodiscard]] bool isPlainSailing(const Place& goal) const {
        const Pathfinder& self = *self_;
        const double near = self.reach + (self.isRangedEntity ? self.range : 0) + 2 * self.speed * longestChaseStep;
        const auto isDoor = [&](const map::Gate& gate) { return ways_->layout().roomOf(gate.beyond).isDoor; };
        return body() && !self.isAirEntity && self.detour == 0 && glm::distance(start_.point, goal.point) > near &&
               corridor_.end != goal.point && std::ranges::none_of(corridor_.gates, isDoor);
    }

    /// False if they lead nowhere.
    bool walkAlongPoints() {
        DVec2 at = flat(position_);
        double left = self_->speed * dt_;
        for (const Place& next : points_) {
            const double leg = glm::distance(at, next.point);
            at = moveTowards(at, next.point, left);
            self_->aim = raised(Vec2(next.point), self_->aim.y);
            self_->isLeaping = std::ranges::any_of(
                corridor_.gates, [&](const map::Gate& gate) { return gate.isDrop && gate.right == next.point; });
            left -= leg;
            if (left < 0 || self_->isLeaping) break;
        }
        stride_ = Vec2(at) - flat(position_);
        return stride_ != Vec2(0);
    }

    /// A little way in this direction, sliding along what is in the way. False if that gains nothing.
    bool walkStraight(DVec2 way) {
        if (!start_) return false;
        for (const double most : {double{lookAhead_}, 0.9 * ways_->clearance()}) {
            const double length = std::min(most, glm::length(way));
            const DVec2 point = start_.point + normalized(way) * length;
            if (!map::traceCorridor(*ways_, start_, {map::noCell, point}, gatesOfStraightWalk, probe_)) continue;
            const double floor = ways_->layout().roomOf(probe_.cellAfter(probe_.gates.size())).floor.at(point);
            const Place end = ways_->placeFor(raised(point, floor));
            if (!end || glm::length(way) - glm::distance(end.point, start_.point + way) <= length / 5) continue;
            points_.assign(1, end);
            return walkAlongPoints();
        }
        return false;
    }

    /// True if a shut door is just ahead.
    bool knockAtDoor(bool isStep) {
        if (!self_->opensDoors) return false;
        const double reach = ways_->clearance() + lookAhead_;
        for (const map::Gate& gate : corridor_.gates) {
            const DVec2 point = closestOnSegment(start_.point, gate.left, gate.right);
            if (lengthSquared(point - start_.point) > reach * reach) return false;
            const map::Layout::Room& room = ways_->layout().roomOf(gate.beyond);
            const double feet = std::max(room.floor.at(point), ways_->layout().roomOf(start_.cell).floor.at(point));
            if (!room.isDoor || room.ceiling.at(point) - feet >= ways_->walker().height) continue;
            if (isStep) tell(Callback::OnPathfinderKnock, ways_->layout().facetOf(gate.beyond).sector);
            // One with no body would walk through it.
            if (glm::distance(point, start_.point) <= ways_->clearance() + glm::length(stride_) || !body()) {
                self_->hasAim = false;
                stride_ = Vec2(0);
            }
            return true;
        }
        return false;
    }

    /// Routes know nothing of other bodies, so one that is held up veers aside for a while.
    void takeDetour(bool isStep, bool wasHeldUp) {
        Pathfinder& self = *self_;
        if (isStep) self.detour -= glm::sign(self.detour);
        if (wasHeldUp && self.detour == 0 && (!self.isAirEntity || std::abs(self.aim.y - position_.y) < 1)) {
            const double most = glm::clamp(self.holdMaxSteps, self.holdMinSteps, std::max(self.holdMinSteps, 1e6F));
            const double steps = std::min(glm::mix(double{self.holdMinSteps}, most + 1, roll(1)), 1e6);
            self.detour = static_cast<std::int32_t>(steps) * (100 * roll(2) < self.swapChance ? -1 : 1);
        }
        if (self.detour == 0 || !self.hasAim || self.isLeaping) return;
        const DVec2 ahead = normalized(DVec2(stride_)) * (2.0 * lookAhead_);
        if (!walkStraight(ahead * veer.x + perpendicular(ahead) * (self.detour > 0 ? veer.y : -veer.y)))
            self.detour = 0;
    }

    void chooseHeight() {
        Pathfinder& self = *self_;
        const Vec3 way = self.destination - position_;
        if (self.hasArrived || self.floatRatio == 0 || std::abs(way.y) * self.floatRatio > glm::length(flat(way)))
            self.aim.y = self.destination.y;
        if (!start_) return;
        const DVec2 allowed = map::flyingHeights(*ways_, corridor_, ways_->clearance() + lookAhead_, position_.y);
        self.aim.y = static_cast<float>(std::max(std::min(double{self.aim.y}, allowed.y), allowed.x));
    }

    void turn(bool isStep) {
        const Pathfinder& self = *self_;
        const bool snaps = self.turning == scene::PathfinderTurning::Snap;
        const Vec2 way = self.facing == scene::PathfinderFacing::Target ? flat(self.destination - position_) : stride_;
        if (self.facing == scene::PathfinderFacing::None || way == Vec2(0) || !(snaps || isStep)) return;
        const Vec2 now = normalized(flat(entity_.read<Transform>().forward()));
        Vec2 next = normalized(way);
        const float half = std::sqrt(0.5F);
        if (!snaps && now != Vec2(0) && glm::dot(now, next) < half)
            next = (now + perpendicular(now) * (cross2(now, next) < 0 ? -1.0F : 1.0F)) * half;
        face(entity_, next);
    }

    [[nodiscard]] const Rigidbody* body() const {
        const auto* found = entity_.find<const Rigidbody>();
        return found && !found->isStatic ? found : nullptr;
    }

    void move() {
        Pathfinder& self = *self_;
        const float lift =
            self.isAirEntity ? glm::clamp(self.aim.y - position_.y, -self.floatSpeed * dt_, self.floatSpeed * dt_) : 0;
        const bool wasDriving = std::exchange(self.isDriving, true);
        steering_.strides.push_back({entity_, flat(position_), stride_});
        const Rigidbody* rigidbody = body();
        if (!rigidbody) return glide(lift);

        self.push += flat(rigidbody->velocity) - (wasDriving ? self.lastVelocity : Vec2(0));
        Vec3 velocity = raised(stride_ / dt_ + self.push, rigidbody->velocity.y);
        if (self.isAirEntity)
            velocity.y = lift / dt_ + stage_.settings.world.gravity * rigidbody->gravityScale * dt_ / 2;
        if (self.push != Vec2(0))
            self.push *= static_cast<float>(portable::pow(std::min(self.pushFriction, 1.0F), dt_ * pushesPerSecond));
        if (lengthSquared(self.push) < 0.01F) self.push = Vec2(0);
        if (velocity != rigidbody->velocity) entity_.get<Rigidbody>().velocity = velocity;
    }

    void glide(float lift) {
        Vec3 next = position_ + raised(stride_, lift);
        if (next == position_) return;
        if (!self_->isAirEntity) {
            const map::Walkways& ways = stage_.routes.navigator().walkways(stage_.map, walkerOf(entity_));
            // By its head, which is in the right storey even at the foot of a step.
            const Place place = ways.locate(next + Vec3(0, ways.walker().height, 0));
            if (place) next.y = static_cast<float>(ways.layout().roomOf(place.cell).floor.at(place.point));
        }
        entity_.get<Transform>().moveTo(next);
    }

    Stage& stage_;
    Steering& steering_;
    float dt_;
    std::int64_t frame_;
    std::uint32_t targetId_ = nullReference;
    ecs::Entity target_;
    std::optional<float> targetRadius_;
    std::optional<std::pair<map::Walker, Vec3>> goalKey_;
    Place goal_;
    map::Corridor corridor_;
    map::Corridor probe_;
    std::vector<Place> points_;

    // Of the entity in hand.
    ecs::Entity entity_;
    Pathfinder* self_ = nullptr;
    Vec3 position_{0};
    Vec2 stride_{0};  ///< How far it walks in this frame.
    map::Walkways* ways_ = nullptr;
    Place start_;
    float lookAhead_ = 0;  ///< How far it walks in a chase step.
};

}  // namespace

map::Walker walkerOf(ecs::Entity entity) {
    // With no collider it is a point, though tall enough for a shut door to stop it.
    map::Walker walker{.height = 1, .step = 15};
    const auto* transform = entity.find<const Transform>();
    bool isFirst = true;
    for (const scene::Collider& collider : entity.all<const scene::Collider>()) {
        if (!transform || !collider.isActive || collider.isTrigger) continue;
        const physics::Shape shape = physics::Shape::of(collider, *transform);
        if (std::exchange(isFirst, false)) walker = {.step = shape.step, .steepest = shape.steepest};
        const float radius = glm::length(flat(collider.offset)) + glm::length(flat(shape.half)) + shape.radius;
        walker.radius = std::max(walker.radius, radius);
        walker.height = std::max(walker.height, collider.offset.y + shape.height);
    }
    if (const auto* pathfinder = entity.find<const Pathfinder>()) {
        walker.canDropOff = pathfinder->canDropOff;
        walker.opensDoors = pathfinder->opensDoors;
        if (pathfinder->isAirEntity) walker.takeWing();
    }
    return walker;
}

void face(ecs::Entity entity, Vec2 way) {
    // The half-angle form of a turn about +Y.
    const Quat rotation = way.y < -0.999999F ? Quat(0, 1, 0, 0) : normalizedRotation({0, way.x, 0, 1 + way.y});
    if (rotation == entity.read<Transform>().rotation) return;
    auto& transform = entity.get<Transform>();
    transform.rotation = rotation;
    transform.markDirty();
}

void releaseBody(ecs::Entity entity, Pathfinder& pathfinder) {
    pathfinder.hasAim = pathfinder.isLeaping = pathfinder.isHeldUp = pathfinder.isStuck = false;
    pathfinder.untilStep = pathfinder.heldUpFor = 0;
    auto* body = std::exchange(pathfinder.isDriving, false) ? entity.find<Rigidbody>() : nullptr;
    if (!body) return;
    const Vec2 pushed = std::exchange(pathfinder.push, Vec2(0)) + flat(body->velocity) - pathfinder.lastVelocity;
    body->velocity = raised(pushed, pathfinder.isAirEntity ? 0 : body->velocity.y);
}

void prepareRoutes(Stage& stage) {
    // In cells. The most take about half a second.
    constexpr std::size_t workForEach = 512;
    constexpr std::size_t mostWork = 65536;
    constexpr std::size_t mostKinds = 16;
    std::map<map::Walker, std::vector<Vec3>> kinds;
    stage.world.eachInstance<Pathfinder>([&](ecs::EntityId id, const Pathfinder&) {
        const ecs::Entity entity = stage.world.entity(id);
        if (!entity.has<Transform>() || entity.has<scene::Absent>()) return;
        const map::Walker walker = walkerOf(entity);
        if (!areFinite(walker.radius, walker.height) || (kinds.size() == mostKinds && !kinds.contains(walker))) return;
        kinds[walker].push_back(entity.read<Transform>().position);
    });
    for (const auto& [walker, positions] : kinds) {
        map::Walkways& ways = stage.routes.navigator().walkways(stage.map, walker);
        std::vector<map::CellIndex> cells;
        for (const Vec3 feet : positions) {
            if (const Place place = ways.locate(feet)) cells.push_back(place.cell);
        }
        ways.prepare(std::move(cells), std::min(workForEach * positions.size(), mostWork / kinds.size()));
    }
}

Steering steerPathfinders(Stage& stage, const Clock& clock) {
    Steering steering;
    if (static_cast<float>(clock.deltaTime) <= 0) return steering;
    ecs::World& world = stage.world;
    Steerer steerer(stage, clock, steering);
    world.eachInstanceUntracked<Pathfinder>(
        [&](ecs::EntityId id, Pathfinder& self) { steerer.steer(world.entity(id), self); });
    stage.routes.advance(stage.map, clock.deltaTime);
    return steering;
}

void reviewStrides(ecs::World& world, Steering& steering, double dt) {
    for (const auto& [id, from, wanted] : steering.strides) {
        auto& self = const_cast<Pathfinder&>(*world.find<Pathfinder>(id));
        if (const auto* body = world.find<Rigidbody>(id)) self.lastVelocity = flat(body->velocity);
        const Vec2 made = flat(world.find<Transform>(id)->position) - from;
        const bool isHeldUp =
            self.isHeldUp || (self.push == Vec2(0) && 2 * glm::dot(made, wanted) < lengthSquared(wanted));
        self.wasHeldUp |= isHeldUp;
        self.heldUpFor = isHeldUp ? self.heldUpFor + static_cast<float>(dt) : 0;
        const bool isStuck = self.stuckTime > 0 && self.heldUpFor >= self.stuckTime;
        if (!std::exchange(self.isStuck, isStuck) && isStuck)
            steering.events.push_back({known(world.entity(id)), Callback::OnPathfinderStuck});
    }
    std::ranges::stable_sort(steering.events, {}, [](const Steering::Event& event) { return event.who.id; });
}

}  // namespace alcove::game
