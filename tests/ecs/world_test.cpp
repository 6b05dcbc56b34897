// Queries, hierarchy, rollback, lockstep, threads, and what they cost in memory.

#include "footprint.hpp"
#include "match.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <fstream>

namespace alcove::ecs::testing {
namespace {

using Ints = std::vector<int>;

template <class Query>
Ints healthsIn(const Query& query) {
    Ints values;
    query.each([&](const Health& health) { values.push_back(health.value); });
    return values;
}

struct Queries : ::testing::Test {
    World world;
    std::vector<Entity> units = populate(world, 5);
    Query<const Health> all = world.query<const Health>();
};

TEST_F(Queries, FilterByWithWithoutAndAnyOf) {
    units[1].add(Position{});
    units[2].addAll(Position{}, Label{});
    units[3].addAll(Buff{}, Buff{});
    const Entity bare = world.create();
    EXPECT_EQ(healthsIn(all), (Ints{0, 1, 2, 3, 4}));
    EXPECT_EQ(healthsIn(all.with<Position>()), (Ints{1, 2}));
    EXPECT_EQ(healthsIn(all.with<Buff>()), Ints{3});
    EXPECT_EQ(healthsIn(all.without<Position, Buff>()), (Ints{0, 4}));
    EXPECT_EQ(healthsIn(all.anyOf<Label, Buff>()), (Ints{2, 3}));
    EXPECT_EQ(healthsIn(all.anyOf<Label, Buff>().anyOf<Position, Hit>()), Ints{2});
    EXPECT_EQ(healthsIn(all.with<Hit>()), Ints{});
    EXPECT_EQ(world.query<>().without<Health>().entities(), std::vector{bare});
}

TEST_F(Queries, PairTheRightComponentsAcrossPages) {
    // Stretches where the two pools agree in order, disagree, and have gaps.
    const std::vector<Entity> crowd = populate(world, 5000);
    for (const Entity unit : units) unit.destroy();
    std::size_t expected = 0;
    for (const Entity entity : all.entities()) {
        const int value = entity.read<Health>().value;
        if (value > 2500 && value < 4000 && value % 3 == 0) continue;
        entity.add(Position{static_cast<float>(value), 0});
        ++expected;
    }
    std::size_t visited = 0;
    world.query<Position, const Health>().each([&](Entity entity, Position& position, const Health& health) {
        ASSERT_EQ(entity, crowd.at(health.value));
        ASSERT_EQ(position.x, health.value);
        ++visited;
    });
    EXPECT_EQ(visited, expected);
}

TEST_F(Queries, SeeWhatChangedSinceTheSystemLastRan) {
    Ints seen;
    world.addSystem(world.query<Health>().changed<Health>(), [&](float, Health& own) { seen.push_back(own.value); });
    world.addSystem([&](World& self, float) {
        if (self.tickCount() == 2) units[4].set(Health{40});
    });
    const auto seenInTick = [&] {
        world.tick(1);
        return std::exchange(seen, {});
    };
    EXPECT_EQ(seenInTick(), (Ints{0, 1, 2, 3, 4}));
    EXPECT_EQ(seenInTick(), Ints{});
    units[1].get<Health>().value = 10;
    units[2].add(Position{});
    world.create().add(Health{5});
    EXPECT_EQ(seenInTick(), (Ints{10, 5}));
    EXPECT_EQ(seenInTick(), Ints{40});
}

TEST_F(Queries, SeeWhatChangedSinceTheirOwnLastRun) {
    const auto changed = all.changed<Health>();
    EXPECT_EQ(healthsIn(changed).size(), 5U);
    units[3].set(Health{30});
    EXPECT_EQ(changed.count(), 1U);
    EXPECT_EQ(healthsIn(changed), Ints{30});
    EXPECT_EQ(healthsIn(changed), Ints{});
    world.query<Health>().each([](Health&) {});
    EXPECT_EQ(healthsIn(changed).size(), 5U);
}

TEST_F(Queries, SeeWritesThatFollowTheFirstChangeFilterInOneLoop) {
    const auto changed = all.changed<Health>();
    world.query<Health>().each([&](Health& health) {
        if (health.value++ == 0) healthsIn(changed);
    });
    EXPECT_EQ(healthsIn(changed), (Ints{1, 2, 3, 4, 5}));
}

TEST_F(Queries, KeepChangesThatAThrowingCallbackDidNotGetTo) {
    const auto changed = all.changed<Health>();
    EXPECT_THROW(changed.each([](const Health&) { throw std::logic_error("stop"); }), std::logic_error);
    EXPECT_EQ(healthsIn(changed).size(), 5U);
}

TEST_F(Queries, NeitherSkipNorRepeatWhileTheWorldChanges) {
    Ints visited;
    all.without<Label>().each([&](Entity entity, const Health& health) {
        visited.push_back(health.value);
        if (health.value == 1) {
            units[0].destroy();
            units[2].destroy();
            units[3].add(Label{});
        }
        world.create().add(Health{100});
        entity.remove<Health>();
        entity.add(Health{200});
    });
    EXPECT_EQ(visited, (Ints{0, 1, 4}));
    EXPECT_EQ(all.count(), 6U);
}

TEST_F(Queries, KeepTheCallbacksReferencesGood) {
    world.query<Health>().each([&](Entity entity, Health& health) {
        if (entity != units[4]) return;
        units[0].destroy();
        world.createMany(3000).set(Health{});
        all.each([&](Entity other, const Health&) {
            if (other == units[1]) other.remove<Health>();
        });
        health.value = 44;
    });
    EXPECT_EQ(units[4].read<Health>().value, 44);
}

TEST_F(Queries, GoInTheSameOrderWhoeverObserves) {
    const auto orderAfterDestroying = [](bool observed) {
        World own;
        const Connection connection = observed ? own.onRemoved<Buff>([](Entity) {}) : Connection{};
        const std::vector<Entity> holders = populate(own, 4);
        for (const int holder : {0, 0, 1, 2, 3}) holders[holder].add(Buff{holder});
        holders[0].destroy();
        Ints order;
        own.query<const Buff>().each([&](const Buff& buff) { order.push_back(buff.value); });
        return order;
    };
    EXPECT_EQ(orderAfterDestroying(true), orderAfterDestroying(false));
}

TEST(SeveralOfOneType, AreOrderedReorderableAndKeepTheirIds) {
    World world;
    const Entity other = world.create();
    const Entity hero = world.create();
    other.add(Buff{0});
    hero.addAll(Buff{1}, Buff{2});
    const InstanceId third = hero.instanceOf(hero.add(Buff{3}));
    other.destroy();
    EXPECT_EQ(buffsOf(hero), (Ints{1, 2, 3}));
    hero.reorder<Buff>(third, 0);
    EXPECT_EQ(buffsOf(hero), (Ints{3, 1, 2}));
    EXPECT_EQ(hero.read<Buff>().value, 3);
    hero.reorder<Buff>(third, 99);
    EXPECT_EQ(buffsOf(hero), (Ints{1, 2, 3}));
    EXPECT_EQ(hero.find<Buff>(third)->value, 3);
    EXPECT_TRUE(hero.remove<Buff>(third));
    EXPECT_NE(hero.instanceOf(hero.add(Buff{4})), third);
    EXPECT_EQ(hero.find<Buff>(third), nullptr);
}

TEST(OneShotComponents, LastUntilTheEndOfTheTick) {
    World world;
    const Entity victim = world.create();
    const Entity message = world.create(EntityFlag::DestroyWithoutComponents);
    message.add(Hit{});
    std::size_t seen = 0;
    world.addSystem([&](World&, float) { victim.add(Hit{}); });
    world.addSystem([&](World& self, float) { seen = self.query<Hit>().count(); });
    world.tick(1);
    EXPECT_EQ(seen, 2U);
    EXPECT_TRUE(victim.isAlive());
    EXPECT_FALSE(victim.has<Hit>());
    EXPECT_FALSE(message.isAlive());
}

using Hierarchy = Queries;

TEST_F(Hierarchy, KeepsChildrenInOrder) {
    for (const int child : {3, 1, 2}) units[child].setParent(units[0]);
    EXPECT_EQ(units[0].children(), (std::vector{units[3], units[1], units[2]}));
    units[1].setParent(units[3]);
    EXPECT_EQ(units[1].parent(), units[3]);
    EXPECT_EQ(units[0].tree(), (std::vector{units[0], units[3], units[2], units[1]}));
    units[3].setParent({});
    units[2].destroy();
    EXPECT_TRUE(units[0].children().empty());
}

TEST_F(Hierarchy, AnnouncesAWholeTreeParentFirstBeforeDestroyingIt) {
    units[1].setParent(units[2]);
    units[0].setParent(units[1]);
    Ints heard;
    const Connection removed = world.onRemoved<Health>([&](Entity, const Health& health) {
        heard.push_back(health.value);
        EXPECT_EQ(all.count(), 5U);
        EXPECT_EQ(units[0].parent(), units[1]);
    });
    units[2].destroy();
    EXPECT_EQ(heard, (Ints{2, 1, 0}));
    EXPECT_EQ(world.size(), 2U);
}

TEST_F(Hierarchy, MayBeDeeperThanTheStack) {
    Entity tip = units[0];
    for (const Entity link : world.createMany(50'000)) link.setParent(std::exchange(tip, link));
    units[0].destroy();
    EXPECT_EQ(world.size(), 4U);
}

struct Match : ::testing::Test {
    Match() {
        addRules(world);
        play(world, 9);
    }
    World world;
};

TEST_F(Match, ContinuesIdenticallyFromASnapshot) {
    const Snapshot snapshot = world.snapshot();
    play(world, 7);
    const std::vector<std::byte> firstTime = world.toBytes();

    World twin;
    addRules(twin);
    for (World* restored : {&world, &twin}) {
        restored->restore(snapshot);
        EXPECT_EQ(restored->tickCount(), 9U);
        play(*restored, 7);
        EXPECT_EQ(restored->toBytes(), firstTime);
    }
}

TEST_F(Match, RestoresVersionsAndFiresOnlyTheHook) {
    const Entity unit = world.query<Health>().entities().front();
    const std::string before = unit.toString();
    const Snapshot snapshot = world.snapshot();
    world.clear();
    world.create().add(Serial{});

    EventLog log(world);
    int restores = 0;
    const Connection hook = world.onRestored([&](World& self) { restores += self.contains(unit) ? 1 : 0; });
    world.restore(snapshot);
    EXPECT_EQ(unit.toString(), before);
    EXPECT_EQ(world.query<Serial>().count(), 0U);
    EXPECT_EQ(restores, 1);
    EXPECT_EQ(log.take(), "");
    unit.remove<Health>();
    world.create().add(Label{});
    EXPECT_EQ(log.take(), "-Health +Label");
}

TEST_F(Match, GoesBackInItsHistoryAndSimulatesAnotherInput) {
    World onTime;
    addRules(onTime);
    onTime.restore(world.snapshot());
    const auto step = [](World& played, bool inputIsKnown) {
        if (inputIsKnown && played.tickCount() == 12) played.create().addAll(Health{50}, Position{});
        play(played, 1);
    };
    History history(world, 4);
    while (world.tickCount() < 15) {
        history.record();
        step(world, false);
        step(onTime, true);
    }
    EXPECT_NE(world.hash(), onTime.hash());
    EXPECT_THROW(history.rewindTo(10), TickNotRecorded);
    history.resimulateFrom(12, [&](std::uint64_t) { step(world, true); });
    EXPECT_EQ(world.hash(), onTime.hash());
    history.rewindTo(11);
    EXPECT_EQ(world.tickCount(), 11U);
    EXPECT_FALSE(history.contains(12));
}

struct Sprite {
    void* texture = nullptr;
    struct EcsTraits {
        static constexpr bool local = true;
    };
};

TEST_F(Match, HashesValuesButNotVersionsOrLocalTypes) {
    const Entity unit = world.query<Health>().entities().front();
    const std::uint64_t before = world.hash();
    unit.add(Sprite{&world});
    ++unit.get<Health>().value;
    EXPECT_NE(world.hash(), before);
    --unit.get<Health>().value;
    EXPECT_EQ(world.hash(), before);
    world.fromBytes(world.toBytes());
    EXPECT_FALSE(unit.has<Sprite>());
    EXPECT_EQ(world.hash(), before);
}

struct Padded {
    char small;
    int large;
    struct EcsTraits {
        static auto members(auto& self) { return std::tie(self.small, self.large); }
    };
};

TEST(Lockstep, NeverReadsPadding) {
    const auto hashWithPadding = [](int filler) {
        World world;
        auto& padded = world.create().add<Padded>();
        std::memset(&padded, filler, sizeof padded);
        padded.small = 1;
        padded.large = 2;
        return world.hash();
    };
    EXPECT_EQ(hashWithPadding(0), hashWithPadding(0xff));
}

struct Opaque {
    char small;
    int large;
};

TEST(Lockstep, NamesTheTypeThatItCannotHashOrWrite) {
    World world;
    world.create().add(Opaque{});
    const auto complaintOf = [](const std::function<void()>& call) -> std::string {
        try {
            call();
        } catch (const UnsupportedType& error) {
            return error.what();
        }
        return {};
    };
    EXPECT_NE(complaintOf([&] { static_cast<void>(world.hash()); }).find("Opaque"), std::string::npos);
    EXPECT_NE(complaintOf([&] { static_cast<void>(world.toBytes()); }).find("Opaque"), std::string::npos);
}

TEST(Lockstep, WritesLittleEndianBytesWithoutPadding) {
    Writer out;
    out.write(Padded{1, 0x0203}, 1.0F, std::string("a"), std::optional<std::uint16_t>(4));
    Ints written;
    for (const std::byte byte : out.bytes()) written.push_back(std::to_integer<int>(byte));
    EXPECT_EQ(written, (Ints{1, 3, 2, 0, 0, 0, 0, 0x80, 0x3f, 1, 0, 0, 0, 'a', 1, 4, 0}));
}

TEST_F(Match, IsJoinedByAnotherProcess) {
    const std::string path = ::testing::TempDir() + "alcove-match-" + std::to_string(getpid());
    {
        std::ofstream out(path, std::ios::binary);
        for (const std::byte byte : world.toBytes()) out.put(static_cast<char>(byte));
    }
    // NOLINTNEXTLINE(bugprone-command-processor)
    const int status = std::system(("'" ALCOVE_ECS_PEER "' '" + path + "' 8").c_str());
    std::ifstream in(path, std::ios::binary);
    const std::string reply(std::istreambuf_iterator<char>(in), {});
    std::remove(path.c_str());
    ASSERT_EQ(status, 0);

    play(world, 8);
    World returned;
    returned.declare<Health, Position, Label, Buff, Hit, Target>();
    returned.fromBytes(std::as_bytes(std::span(reply)));
    EXPECT_EQ(returned.hash(), world.hash());
    EXPECT_EQ(returned.toBytes(), world.toBytes());
}

TEST(Threads, GiveTheSameResultAsOne) {
    const auto bytesAfter = [](auto run) {
        World world;
        for (const Entity entity : populate(world, 5000)) {
            if (entity.id() % 3 != 0) entity.add(Position{});
        }
        const auto place = [](Position& position, const Health& health) {
            position.x += static_cast<float>(health.value);
        };
        run(world.query<Health>(), [](Health& health) { health.value *= 3; });
        run(world.query<Position, const Health>(), place);
        run(world.query<Position, const Health>().changed<Health>(), place);
        return world.toBytes();
    };
    EXPECT_EQ(bytesAfter([](const auto& query, auto visit) { query.parallelEach(visit); }),
              bytesAfter([](const auto& query, auto visit) { query.each(visit); }));
}

TEST_F(Queries, InParallelMayReadTheRestOfTheWorld) {
    std::atomic<std::size_t> pairs = 0;
    all.parallelEach([&](const Health&) { pairs += all.count() + all.with<Label>().count(); });
    EXPECT_EQ(pairs, 25U);
}

TEST(Footprint, IsAtMost48BytesBeyondThreeComponents) {
    // One past a power of two is the worst case for a vector that doubles.
    for (const std::size_t count : {10'000, 16'385, 65'537}) EXPECT_LE(overheadPerEntity(count), 48) << count;
}

TEST(Footprint, OfANameFallsOnlyOnThoseWhoHaveOne) {
    const auto costOfOneName = [](std::size_t others) {
        World world;
        world.createMany(others);
        const HeapMeter meter;
        world.entity(EntityId{0, 1}).setName("first");
        return static_cast<double>(meter.bytesHeld());
    };
    EXPECT_GT(costOfOneName(1), 0);
    EXPECT_NEAR(costOfOneName(100'000), costOfOneName(1), 1000);
}

TEST(Footprint, OfASteadyTickIsNoAllocation) {
    EXPECT_GT(allocationsInSteadyTicks(1), 0U);
    EXPECT_EQ(allocationsInSteadyTicks(30), 0U);
}

}  // namespace
}  // namespace alcove::ecs::testing
