// Joins and the flat part of a sparse set only save time. Under random changes, nothing may show that they are there.

#include "components.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <atomic>
#include <map>
#include <random>

namespace alcove::ecs::testing {
namespace {

std::vector<std::uint32_t> anySeeds() {
    const auto anySeed = rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    return *rc::gen::container<std::vector<std::uint32_t>>(anySeed);
}

/// A world that takes random steps, in and out of loops, and logs what it sees. Its loops are either the library's or
/// a model of them, which lists the matches and follows each handle.
class Crowd {
public:
    enum class Loops : std::uint8_t { Library, Model };

    // NOLINTNEXTLINE(bugprone-random-generator-seed): two crowds must draw the same numbers.
    explicit Crowd(Loops loops) : loops_(loops) {
        world_.create().add(Serial{});
        world_.declare<Health, Position, Brittle, Buff, Hit>();
        spawn(40, 0);
        world_.snapshot(snapshot_);
    }

    void step(std::uint32_t seed) {
        random_.seed(seed);
        switch (draw(16)) {
            case 0: spawn(draw(12) == 0 ? 1100 : draw(80), draw(4)); break;
            case 1: world_.snapshot(snapshot_); break;
            case 2: world_.restore(snapshot_); break;
            case 3: draw(3) == 0 ? world_.fromBytes(world_.toBytes()) : change(); break;
            case 4: change(); break;
            default:
                // The first run after a change may list only part of a join, the second completes it, and a third
                // only reads it. A change between them must be noticed.
                const std::uint32_t which = draw(6);
                for (std::uint32_t runs = 1 + draw(3); runs > 0; --runs) {
                    loop(which);
                    if (draw(4) == 0) change();
                }
        }
    }

    std::vector<std::uint64_t> takeLog() { return std::exchange(log_, {}); }
    /// They hold the values, the versions, the stamps and the order of rows.
    [[nodiscard]] std::vector<std::byte> bytes() const { return world_.toBytes(); }

private:
    struct Interruption {};

    std::uint32_t draw(std::size_t limit) { return static_cast<std::uint32_t>(random_() % limit); }
    Entity anyone() { return world_.entity(ids_[draw(ids_.size())]); }

    /// The four sorts give pools that agree in order, have gaps, and disagree.
    void spawn(std::size_t count, std::uint32_t sort) {
        const Group group = world_.createMany(count);
        group.set(Health{});
        for (std::size_t at = 0; at < count; ++at) {
            ids_.push_back(group[at]);
            if (sort != 1 || draw(2) == 0) group[sort == 2 ? count - 1 - at : at].add(Position{});
        }
        if (sort == 0) group.set(Brittle{});
        if (sort == 3) group.set(Buff{});
    }

    void change() {
        const Entity entity = anyone();
        if (!entity.isAlive() || entity.has<Serial>()) return;
        switch (draw(8)) {
            case 0: entity.destroy(); break;
            case 1: entity.remove<Position>(); break;
            case 2: entity.remove<Health>(); break;
            case 3: entity.set(Brittle{1}); break;
            case 4: entity.has<Hit>() ? void(entity.remove<Hit>()) : void(entity.add(Hit{})); break;
            case 5: entity.reorder<Buff>(entity.instanceOf(entity.add(Buff{1})), draw(2)); break;
            case 6:
                if (entity.has<Buff>()) entity.reorder<Buff>(entity.firstInstance(componentType<Buff>), 1);
                break;
            default:  // The same size as before, in another order.
                entity.remove<Position>();
                entity.add(Position{});
        }
    }

    /// Each is something that could find out about writes that are not yet counted, or spoil the join.
    void meddle(std::uint32_t which, Entity visited) {
        switch (draw(9)) {
            case 0: log_.insert(log_.end(), {visited.version(), anyone().version()}); break;
            case 1: world_.snapshot(snapshot_); break;
            case 2: change(); break;
            case 3: loop(which); break;
            case 4: loop(draw(6)); break;
            case 5:
                change();
                loop(which);
                break;
            case 6: {
                std::atomic<std::uint64_t> sum = 0;
                world_.query<const Hit>().parallelEach([&](Entity entity, const Hit&) { sum += entity.version(); });
                log_.push_back(sum);
                break;
            }
            case 7:
                // Seldom, because a type keeps stamps from then on, and loops that write it take no join.
                if (draw(4) == 0) moved_.each([&](Entity entity) { log_.push_back(entity.id()); });
                break;
            default: throw Interruption{};
        }
    }

    void loop(std::uint32_t which) {
        const auto all = [](Entity) { return true; };
        const auto unhurt = [](Entity entity) { return !entity.has<Hit>(); };
        const auto marked = [](Entity entity) { return entity.has<Hit>() || entity.has<Buff>(); };
        switch (which) {
            case 0: return loop(which, kept_, all);
            case 1: return loop(which, kept_.anyOf<Hit, Buff>(), marked);
            case 2: return loop(which, world_.query<Health, const Position, const Brittle>(), all);
            case 3: return loop(which, world_.query<Position>().without<Hit>(), unhurt);
            case 4: return loop(which, world_.query<const Health, const Position>(), all);
            default: return loop(which, world_.query<Buff, const Health>(), all);
        }
    }

    template <class First, class... Others>
    void loop(std::uint32_t which, const Query<First, const Others...>& query, bool (*passes)(Entity)) {
        using Value = std::remove_const_t<First>;
        const std::size_t odds = depth_ < 2 ? 1 + world_.size() : 0;
        const auto visit = [&](Entity entity, First& first, const Others&... others) {
            const bool itsOwn = &first == &entity.read<Value>() && ((&others == &entity.read<Others>()) && ...);
            log_.push_back(itsOwn ? entity.entityId().bits() : 0);
            if (odds != 0 && draw(odds) == 0) meddle(which, entity);
        };
        const auto model = [&](const Serial&) {
            for (const Entity entity : query.entities()) {
                if (!entity.has<Value, Others...>() || !passes(entity)) continue;
                visit(entity, *entity.find<First>(), entity.read<Others>()...);
            }
        };
        ++depth_;
        try {
            // The model runs in a query of one entity, so that it too puts off filling holes.
            loops_ == Loops::Library ? query.each(visit) : world_.query<const Serial>().each(model);
        } catch (const Interruption&) {
            log_.push_back(1);
        }
        --depth_;
    }

    Loops loops_;
    World world_;
    Query<Position, const Health> kept_ = world_.query<Position, const Health>();
    Query<> moved_ = world_.query<>().changed<Position>();
    Snapshot snapshot_;
    std::vector<EntityId> ids_;
    std::vector<std::uint64_t> log_;
    std::minstd_rand random_;  // NOLINT(bugprone-random-generator-seed): each step seeds it
    int depth_ = 0;
};

TEST(Joins, VisitAndCountWritesAsFollowingEachHandleDoes) {
    EXPECT_TRUE(rc::check([] {
        Crowd library(Crowd::Loops::Library);
        Crowd model(Crowd::Loops::Model);
        for (const std::uint32_t seed : anySeeds()) {
            library.step(seed);
            model.step(seed);
            const bool sawTheSame = library.takeLog() == model.takeLog();
            RC_ASSERT(sawTheSame);
        }
        const bool endTheSame = library.bytes() == model.bytes();
        RC_ASSERT(endTheSame);
    }));
}

TEST(Joins, GiveWayToTheFirstChangeFilterInTheirLoop) {
    World world;
    for (const Entity entity : populate(world, 40)) entity.add(Position{});
    const auto changed = world.query<const Health>().changed<Health>();
    world.query<Health, const Position>().each([&](Health& health, const Position&) {
        if (health.value == 9) changed.each([](const Health&) {});
    });
    EXPECT_EQ(changed.count(), 30U);
}

TEST(Joins, HandOverTheFirstOfSeveralAfterAReordering) {
    World world;
    const std::vector<Entity> units = populate(world, 40);
    for (const Entity unit : units) unit.add(Buff{1});
    const InstanceId stronger = units[20].instanceOf(units[20].add(Buff{100}));
    const auto total = [&] {
        int sum = 0;
        world.query<const Health, const Buff>().each([&](const Health&, const Buff& buff) { sum += buff.value; });
        return sum;
    };
    EXPECT_EQ(total(), 40);
    units[20].reorder<Buff>(stronger, 0);
    EXPECT_EQ(total(), 139);
}

TEST(SparsePages, FindTheSameInWhateverOrderTheyAreFilled) {
    constexpr std::uint32_t slots = 8 * detail::Pool::pageSize;
    World empty;
    empty.createMany(slots);
    const Snapshot start = empty.snapshot();

    EXPECT_TRUE(rc::check([&] {
        // Two worlds, so that one is restored from a snapshot with other pages than its own.
        std::array<World, 2> worlds;
        std::array<std::map<EntityId, int>, 2> models;
        for (World& world : worlds) world.restore(start);
        std::vector<EntityId> used;
        for (const std::uint32_t seed : anySeeds()) {
            const std::size_t side = seed % 2;
            World& world = worlds[side];
            const EntityId id = used.emplace_back(EntityId{(seed >> 8U) % slots, 1});
            const int value = static_cast<int>(used.size());
            if (seed % 11 == 0) {
                world.restore(worlds[1 - side].snapshot());
                models[side] = models[1 - side];
            } else if (world.contains(id)) {
                models[side][id] = world.entity(id).set(Health{value}).value;
            }
            if (const EntityId old = used[seed % used.size()]; seed % 5 == 0 && world.contains(old)) {
                world.entity(old).destroy();
                models[side].erase(old);
                const Entity heir = world.create();  // It takes the slot, which the old id must not reach.
                models[side][used.emplace_back(heir)] = heir.add(Health{value}).value;
            }
            const auto healths = world.lookup<const Health>();
            const bool agrees = std::ranges::all_of(used, [&](EntityId each) {
                const Health* found = healths.find(each);
                return models[side].contains(each) ? found && found->value == models[side][each] : !found;
            });
            RC_ASSERT(agrees);
        }
    }));
}

}  // namespace
}  // namespace alcove::ecs::testing
