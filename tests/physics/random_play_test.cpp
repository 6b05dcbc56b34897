// Random bodies and input in random maps, at random frame times. ALCOVE_BODY_FRAMES sets how much is played, and
// ALCOVE_FIRST_SEED where it starts.

#include "oracle.hpp"
#include "random_map.hpp"

#include <alcove/ecs/world.hpp>
#include <alcove/physics/simulation.hpp>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

namespace alcove::physics::test {
namespace {

using scene::Collider;
using scene::Rigidbody;
using scene::Transform;

constexpr std::size_t bodiesPerGame = 20;
constexpr std::size_t framesPerGame = 250;

bool isFinite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

/// Whether a frame's events follow from the contacts that were open before it, which it brings up to date.
bool eventsPairUp(const ContactLog& log, std::set<std::uint64_t>& open) {
    const auto closes = [&](const Contact& contact) { return open.erase(contact.key) == 1; };
    const auto opens = [&](const Contact& contact) { return open.insert(contact.key).second; };
    return std::ranges::all_of(log.ended, closes) && std::ranges::all_of(log.begun, opens) &&
           std::ranges::equal(open, log.current, {}, {}, &Contact::key);
}

class RandomGame {
public:
    /// In a crowd, most bodies are round, start close together, and walk toward the last.
    RandomGame(std::uint32_t seed, bool isCrowd)
        : isCrowd_(isCrowd), dice_(seed), plan_(randomPlan(dice_)), map_(plan_, faults_), oracle_(plan_, map_) {}

    /// The first fault, or nothing.
    std::string play() {
        while (bodies_.size() < bodiesPerGame) bodies_.push_back(spawn());
        simulation_.start(world_, map_);
        const bool surfacesMove = !dice_.oneIn(3);
        const bool surfacesCrush = dice_.oneIn(2);
        for (std::size_t frame = 0; frame < framesPerGame; ++frame) {
            if (surfacesMove && dice_.oneIn(8)) moveSurface(surfacesCrush);
            if (isCrowd_) walkTogether();
            meddle();
            const double dt = dice_.oneIn(2) ? dice_.between(0.001F, 0.05F)
                                             : dice_.oneOf({0, 0.001F, 1.0F / 144, 1.0F / 60, 0.05F, 0.25F});
            map_.advance(dt, [&](auto sectors) { return simulation_.squeezes(world_, map_, sectors); });
            simulation_.step(world_, map_, dt, 9.8, {&drive_, 1});
            if (const std::string fault = check(); !fault.empty()) return fmt::format("frame {}: {}", frame, fault);
        }
        return "";
    }

private:
    Collider randomCollider(bool isExtra) {
        Collider collider{.type = static_cast<scene::ColliderType>(dice_.below(3)), .isTrigger = dice_.oneIn(6)};
        const float size = dice_.oneOf({0.5F, 3, 6, 6, 12});
        collider.scale = Vec3{dice_.between(0.4F, 1), dice_.between(0.5F, 3), dice_.between(0.4F, 1)} * size;
        if (isExtra) collider.offset = {dice_.around(6), dice_.between(0, 8), dice_.around(6)};
        collider.stepSize = dice_.oneOf({0, 3, 6, 15});
        collider.maxSlope = dice_.oneOf({45, 45, 20, 70});
        return collider;
    }

    /// Into open space, though perhaps into another body.
    ecs::Entity spawn() {
        if (isCrowd_ && !bodies_.empty() && !dice_.oneIn(8)) return spawnWalker();
        const ecs::Entity entity = world_.create();
        entity.add(Transform{.scale = Vec3(dice_.oneOf({1, 8, 16}))});
        const Vec2 corner = plan_.sectors.front().pieces.front().outline.front();
        const std::size_t colliders = dice_.oneIn(4) ? 2 + dice_.below(2) : 1;
        for (std::size_t count = 0; count < colliders; ++count) entity.add(randomCollider(count > 0));
        if (!dice_.oneIn(8)) {
            entity.add(Rigidbody{.mass = dice_.oneOf({0.1F, 1, 1, 50}),
                                 .gravityScale = dice_.oneOf({9.8F, 9.8F, 9.8F, 40, 0, -3}),
                                 .friction = dice_.oneOf({0, 1, 60})});
        }
        constexpr float side = cellsPerSide * cellWidth;
        do {
            entity.get<Transform>().position =
                raised(corner, 0.0F) + Vec3{dice_.between(0, side), dice_.between(-40, 100), dice_.between(0, side)};
        } while (placeFault(entity, true));
        return entity;
    }

    ecs::Entity spawnWalker() {
        const ecs::Entity entity = world_.create();
        entity.add(Transform{});
        entity.add(Collider{.type = scene::ColliderType::Capsule,
                            .scale = {dice_.between(2.5F, 4), dice_.between(5, 12), 0},
                            .stepSize = dice_.oneOf({3, 6, 15})});
        entity.add(Rigidbody{.mass = dice_.oneOf({1, 1, 1, 50}), .gravityScale = 40});
        const Vec2 corner = plan_.sectors.front().pieces.front().outline.front();
        for (int tries = 0; tries == 0 || placeFault(entity, true); ++tries) {
            const float reach = 20 + 0.1F * static_cast<float>(tries);
            const Vec2 place = corner + cellsPerSide * cellWidth / 2 + Vec2{dice_.around(reach), dice_.around(reach)};
            entity.get<Transform>().position = raised(place, dice_.between(-40, 100));
        }
        return entity;
    }

    void walkTogether() {
        const Vec3 goal = bodies_.back().read<Transform>().position;
        for (const ecs::Entity entity : bodies_) {
            if (!entity.has<Rigidbody>()) continue;
            Vec3& velocity = entity.get<Rigidbody>().velocity;
            velocity = raised(normalized(flat(goal - entity.read<Transform>().position)) * 40.0F, velocity.y);
        }
    }

    void moveSurface(bool mayCrush) {
        const auto sector = static_cast<map::SectorIndex>(dice_.below(plan_.sectors.size()));
        const std::size_t storey = dice_.below(map_.sector(sector).storeys.size());
        const map::Face face = dice_.oneIn(2) ? map::Face::Floor : map::Face::Ceiling;
        const auto mode = static_cast<map::SectorCollision>(mayCrush ? dice_.below(4) : 1 + dice_.below(3));
        if (mode == map::SectorCollision::ForceMove) oracle_.noteForced(sector);
        map_.startMove(sector, storey, face,
                       {map::Move::Goal::Height, dice_.between(-60, 120), dice_.oneOf({8, 40, 150, 2000}), 0, mode});
    }

    /// What a player and scripts might do between two frames.
    void meddle() {
        if (dice_.oneIn(20)) drive_.wish = Vec2{dice_.around(120), dice_.around(120)};
        if (dice_.oneIn(60)) drive_.entity = bodies_[dice_.below(bodies_.size())].entityId();
        drive_.jumpPressed = dice_.oneIn(25);
        for (ecs::Entity& entity : bodies_) {
            if (dice_.oneIn(1000)) {
                lastRooms_.erase(entity.id());
                entity.destroy();
                entity = spawn();
            } else if (entity.has<Rigidbody>() && dice_.oneIn(30)) {
                const float speed = dice_.oneOf({0, 30, 100, 100, 400, 5000});
                entity.get<Rigidbody>().velocity = {dice_.around(speed), dice_.around(speed) * dice_.oneOf({0, 1}),
                                                    dice_.around(speed)};
            }
        }
    }

    [[nodiscard]] const char* placeFault(ecs::Entity entity, bool exactly) const {
        std::vector<Prism> prisms;
        for (const Collider& collider : entity.all<const Collider>()) {
            if (!collider.isTrigger) prisms.push_back(Prism::of(collider, entity.read<Transform>()));
        }
        return oracle_.faultOf(prisms, exactly);
    }

    std::string describe(ecs::Entity entity) {
        const auto text = [](DVec3 v) { return fmt::format("({:.4f}, {:.4f}, {:.4f})", v.x, v.y, v.z); };
        const auto& transform = entity.read<Transform>();
        std::string lines = fmt::format("\n from {} to {}", text(lastPlaces_[entity.id()]), text(transform.position));
        for (const Collider& collider : entity.all<const Collider>()) {
            if (collider.isTrigger) continue;
            const Prism prism = Prism::of(collider, transform);
            lines += fmt::format("\n {} {:.2f} by {:.2f}, step {}, from {:.3f} to {:.3f}, in",
                                 prism.isRound ? "round" : "box", prism.half.x * 2, prism.half.y * 2, collider.stepSize,
                                 prism.feet, prism.head);
            lines += oracle_.describe(prism);
        }
        return lines;
    }

    /// Whether it has changed storeys on the spot, away from any edge that it could have gone round.
    bool crossedSlab(ecs::Entity entity) {
        const auto& collider = entity.read<Collider>();
        const auto& transform = entity.read<Transform>();
        const auto now = oracle_.roomOf(Prism::of(collider, transform));
        const auto before = std::exchange(lastRooms_[entity.id()], now);
        return !collider.isTrigger && now && before && now->first == before->first && now->second != before->second &&
               glm::distance(flat(transform.position), flat(lastPlaces_[entity.id()])) < 0.1F;
    }

    std::string check() {
        if (!eventsPairUp(simulation_.collisions(), colliding_)) return "collision events do not pair up";
        if (!eventsPairUp(simulation_.triggers(), triggering_)) return "trigger events do not pair up";
        for (const ecs::Entity entity : bodies_) {
            if (!entity.has<Rigidbody>()) continue;
            const auto& transform = entity.read<Transform>();
            const Vec3 at = transform.position;
            const bool finite =
                isFinite(at) && isFinite(entity.read<Rigidbody>().velocity) && std::isfinite(transform.relativeHeight);
            if (const char* fault = finite ? placeFault(entity, false) : "a number is not finite")
                return fmt::format("entity {}: {}{}", entity.id(), fault, describe(entity));
            if (crossedSlab(entity))
                return fmt::format("entity {}: it crossed a slab{}", entity.id(), describe(entity));
            lastPlaces_[entity.id()] = at;
        }
        return "";
    }

    bool isCrowd_;
    Dice dice_;
    Diagnostics faults_;
    map::Plan plan_;
    map::Map map_;
    Oracle oracle_;
    ecs::World world_;
    Simulation simulation_;
    std::vector<ecs::Entity> bodies_;
    std::map<std::uint32_t, Vec3> lastPlaces_;
    std::map<std::uint32_t, std::optional<std::pair<std::size_t, std::size_t>>> lastRooms_;
    Drive drive_{.rate = 300, .airControl = 0.3, .jumpSpeed = 100, .jumpBuffer = 0.1};
    std::set<std::uint64_t> colliding_;
    std::set<std::uint64_t> triggering_;
};

std::size_t setting(const char* name, std::size_t otherwise) {
    const char* text = std::getenv(name);
    return text ? std::stoull(text) : otherwise;
}

void expectNoFault(std::size_t seed, bool isCrowd = false) {
    const std::string fault = RandomGame(static_cast<std::uint32_t>(seed), isCrowd).play();
    EXPECT_TRUE(fault.empty()) << "seed " << seed << ", " << fault;
}

TEST(RandomPlay, BodiesStayInOpenSpace) {
    const std::size_t games = setting("ALCOVE_BODY_FRAMES", 500'000) / (bodiesPerGame * framesPerGame);
    const std::size_t first = setting("ALCOVE_FIRST_SEED", 1);
    ASSERT_GT(games, 0U);
    for (std::size_t seed = first; seed < first + games; ++seed) expectNoFault(seed);
}

TEST(RandomPlay, CrowdsStayInOpenSpace) {
    const std::size_t games = setting("ALCOVE_BODY_FRAMES", 500'000) / (bodiesPerGame * framesPerGame) / 4 + 1;
    const std::size_t first = setting("ALCOVE_FIRST_SEED", 1);
    for (std::size_t seed = first; seed < first + games; ++seed) expectNoFault(seed, true);
}

// These seeds found faults once. They mean the same games only while the random draws stay as they are.
TEST(RandomPlay, CrushedBodiesStayOnTheirFloor) {
    for (const std::size_t seed : {9, 15, 25, 28, 36, 45, 48, 57, 71, 86, 92, 95, 560}) expectNoFault(seed);
}

TEST(RandomPlay, CrushedBodiesEscapeOnlyToWhereTheyFit) {
    for (const std::size_t seed : {137, 501, 587, 667, 713, 1676}) expectNoFault(seed);
}

TEST(RandomPlay, ThinSlabsHold) {
    for (const std::size_t seed : {111, 304}) expectNoFault(seed);
}

}  // namespace
}  // namespace alcove::physics::test
