// Misuse has a defined result in every build, and leaves nothing half done.

#include "components.hpp"

#include <gtest/gtest.h>

namespace alcove::ecs::testing {
namespace {

using Call = std::function<void()>;

struct Misuse : ::testing::Test {
    Misuse() {
        ship.addAll(Health{1}, Label{"hull"}, Buff{1});
        turret.setParent(ship);
    }
    ~Misuse() override { Brittle::copiesLeft = -1; }

    /// The bytes of both worlds, which hold versions and the pool as well as the values.
    [[nodiscard]] auto state() const { return std::pair(world.toBytes(), other.toBytes()); }

    template <class Expected>
    void expectRefused(const std::vector<Call>& calls) {
        const auto before = state();
        EventLog log(world);
        for (std::size_t at = 0; at < calls.size(); ++at) {
            EXPECT_THROW(calls[at](), Expected) << "call " << at;
            EXPECT_TRUE(state() == before) << "call " << at;
        }
        EXPECT_EQ(log.take(), "");
    }

    /// Fails the call's first copy, then its second, and so on until it gets through.
    void expectAllOrNothing(const char* name, const Call& call) {
        const auto before = state();
        EventLog log(world);
        for (int copies = 0;; ++copies) {
            Brittle::copiesLeft = copies;
            try {
                call();
                EXPECT_GT(copies, 0) << name;
                break;
            } catch (const CopyFailed&) {
                ASSERT_TRUE(state() == before) << name << ", copy " << copies;
                ASSERT_EQ(log.take(), "") << name << ", copy " << copies;
            }
        }
        Brittle::copiesLeft = -1;
    }

    World world;
    World other;
    Entity ship = world.create("ship");
    Entity turret = world.create("turret");
};

TEST_F(Misuse, AStaleOrEmptyHandleReachesNothing) {
    const Entity stale = world.create();
    stale.destroy();
    world.create("successor").addAll(Health{2}, Buff{2});
    for (const Entity dead : {stale, Entity{}, world.entity(EntityId{9999, 1})}) {
        expectRefused<EntityNotAlive>({
            [&] { dead.add(Position{}); },
            [&] { dead.addAll(Position{}, Label{}); },
            [&] { dead.set(Health{}); },
            [&] { static_cast<void>(dead.get<Health>()); },
            [&] { static_cast<void>(dead.read<Health>()); },
            [&] { dead.setName("ghost"); },
            [&] { dead.setFlag(EntityFlag::OneShot); },
            [&] { dead.setParent(ship); },
            [&] { dead.clone(); },
            [&] { dead.moveTo(other); },
            [&] { dead.moveComponent<Health>(turret); },
            [&] { dead.copyFrom(ship); },
            [&] { dead.setAs<Health>(ship); },
            [&] { ship.copyFrom(dead); },
            [&] { ship.setAs<Health>(dead); },
            [&] { DataConfig{Health{}}.apply(dead); },
        });
        const auto before = state();
        EXPECT_FALSE(dead.has<Health>() || dead.find<Health>() || dead.remove<Health>() || dead.remove(Health{}));
        EXPECT_TRUE(dead.name().empty() && dead.all<Buff>().empty() && dead.tree().empty() && dead.version() == 0);
        dead.removeAll();
        dead.destroyLater();
        dead.destroy();
        EXPECT_TRUE(state() == before);
    }
    expectRefused<EntityNotAlive>({[&] { ship.setParent(stale); }, [&] { ship.moveComponent<Health>(stale); }});
}

TEST_F(Misuse, AForeignHandleIsNotTakenForItsNamesake) {
    const Entity foreign = other.create();
    ASSERT_EQ(foreign.entityId(), ship.entityId());
    EXPECT_NE(foreign, ship);
    EXPECT_FALSE(world.contains(foreign));
    expectRefused<ForeignEntity>({
        [&] { turret.setParent(foreign); },
        [&] { static_cast<void>(world.entity(foreign)); },
        [&] { static_cast<void>(world.lookup<Health>().find(foreign)); },
        [&] { world.addSystem(other.query<Health>(), [](float, Health&) {}); },
    });
}

TEST_F(Misuse, ALinkDoesNotCrossWorlds) {
    const Entity foreign = other.create();
    turret.add(Target{ship});
    foreign.setAs<Target>(turret);
    EXPECT_TRUE(foreign.read<Target>().entity.isEmpty());
    EXPECT_TRUE(turret.moveComponent<Target>(other.create()).entity.isEmpty());
}

TEST_F(Misuse, ADuplicateComponentIsRefused) {
    turret.add(Health{2});
    expectRefused<ComponentAlreadyExists>({
        [&] { ship.add(Health{}); },
        [&] { ship += Label{}; },
        [&] { ship.add(AnyComponent(Health{})); },
        [&] { ship.addAll(Position{}, Buff{}, Health{}); },
        [&] { ship.addAll(Position{}, Position{}); },
        [&] { ship.moveComponent<Health>(turret); },
        [&] { DataConfig{Health{}}.add(Health{}); },
    });
}

TEST_F(Misuse, AMissingComponentIsNamedWithItsEntity) {
    expectRefused<ComponentNotFound>({
        [&] { static_cast<void>(turret.get<Health>()); },
        [&] { static_cast<void>(ship.read<Position>()); },
        [&] { turret.moveComponent<Health>(ship); },
        [&] { ship.moveComponent<Health>({}); },
        [&] { ship.reorder<Buff>(InstanceId{99}, 0); },
        [&] { ship.reorder<Buff>(ship.instanceOf(Buff{}), 0); },
    });
    EXPECT_FALSE(ship.remove<Buff>(ship.instanceOf(Buff{})));
    try {
        ADD_FAILURE() << turret.read<Health>().value;
    } catch (const ComponentNotFound& error) {
        EXPECT_STREQ(error.what(), "Entity 'turret' #1 generation 1 has no Health");
    }
}

TEST_F(Misuse, ACycleOfParentsIsRefused) {
    const Entity barrel = world.create();
    barrel.setParent(turret);
    expectRefused<HierarchyCycle>({
        [&] { barrel.setParent(barrel); },
        [&] { turret.setParent(barrel); },
        [&] { ship.setParent(barrel); },
    });
}

TEST_F(Misuse, AnObserverMayDestroyWhatIsBeingRemoved) {
    turret.add(Position{});
    const Connection destroyer = world.onRemoved<Health>([](Entity owner) { owner.destroy(); });
    int readLater = 0;
    const Connection reader = world.onRemoved<Health>([&](Entity owner) { readLater += owner.read<Health>().value; });
    EventLog log(world);
    EXPECT_TRUE(ship.remove<Health>());
    EXPECT_EQ(log.take(), "-Buff -Health -Label -Position");
    EXPECT_EQ(readLater, 1);
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Misuse, AnObserverMayDestroyWhatIsBeingAdded) {
    const Connection destroyer = world.onAdded<Label>([](Entity owner) { owner.destroy(); });
    EventLog log(world);
    EXPECT_EQ(turret.add(Label{"still readable"}).text, "still readable");
    EXPECT_FALSE(turret.isAlive());
    EXPECT_EQ(log.take(), "+Label -Label");
    world.create().addAll(Label{}, Position{});
    EXPECT_EQ(log.take(), "+Label -Label +Position -Position");
}

TEST_F(Misuse, AnObserverMayDestroyTheParentOfWhatIsDying) {
    turret.add(Position{});
    const Connection destroyer = world.onRemoved<Position>([](Entity owner) { owner.parent().destroy(); });
    EventLog log(world);
    turret.destroy();
    EXPECT_EQ(log.take(), "-Buff -Health -Label -Position");
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Misuse, WhatObserversGiveADyingEntityGoesWithIt) {
    const Connection adopter = world.onRemoved<Hit>([&](Entity) {
        const Entity late = world.create();
        late.setParent(turret);
        late.add(Position{});
    });
    const Connection giver = world.onRemoved<Position>([&](Entity) { turret.add(Target{}); });
    turret.add(Hit{});
    EventLog log(world);
    turret.destroy();
    EXPECT_EQ(log.take(), "+Position -Hit +Target -Position -Target");
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(Misuse, ASnapshotMayFollowAnAddThatAnObserverUndid) {
    const Connection undoer = world.onAdded<Brittle>([](Entity owner) { owner.remove<Brittle>(); });
    Snapshot snapshot;
    world.query<Health>().each([&](Health&) {
        turret.add(Brittle{1});
        world.snapshot(snapshot);
    });
    other.restore(snapshot);
    EXPECT_EQ(other.hash(), world.hash());
}

TEST_F(Misuse, AnObserverThatThrowsDoesNotStopTheChange) {
    const Connection thrower = world.onRemoved<Health>([](Entity) { throw std::logic_error("observer"); });
    EventLog log(world);
    EXPECT_THROW(ship.destroy(), std::logic_error);
    EXPECT_EQ(log.take(), "-Buff -Health -Label");
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Misuse, AConnectionMayEndInItsObserverOrOutliveItsWorld) {
    int calls = 0;
    Connection once;
    {
        World brief;
        once = brief.onAdded<Health>([&](Entity) {
            once.disconnect();
            ++calls;
        });
        populate(brief, 3);
        once = brief.onRemoved<Health>([&](Entity) { ++calls; });
    }
    once.disconnect();
    EXPECT_EQ(calls, 1);
}

TEST_F(Misuse, ACopyThatThrowsChangesNothing) {
    const Entity spare = world.create();
    const Group group = world.createMany(3);
    const DataConfig config{Position{}, Buff{5}, Brittle{5}};
    expectAllOrNothing("add", [&] { ship.add(Brittle{1}); });
    expectAllOrNothing("set", [&] { ship.set(Brittle{2}); });
    expectAllOrNothing("addAll", [&] { turret.addAll(Health{}, Brittle{3}); });
    expectAllOrNothing("moveComponent", [&] { turret.moveComponent<Brittle>(spare); });
    expectAllOrNothing("setAs", [&] { turret.setAs<Brittle>(spare); });
    expectAllOrNothing("setAs a config", [&] { turret.setAs<Brittle>(config); });
    expectAllOrNothing("clone", [&] { ship.clone(); });
    expectAllOrNothing("copyFrom", [&] { spare.copyFrom(ship); });
    expectAllOrNothing("group.set", [&] { group.set(Brittle{4}); });
    expectAllOrNothing("apply", [&] { config.apply(group); });
    const Snapshot snapshot = world.snapshot();
    const std::uint64_t hash = world.hash();
    expectAllOrNothing("moveTo", [&] { ship.moveTo(other); });
    const std::vector<std::byte> bytes = world.toBytes();
    expectAllOrNothing("restore", [&] { world.restore(snapshot); });
    EXPECT_EQ(world.hash(), hash);
    expectAllOrNothing("fromBytes", [&] { world.fromBytes(bytes); });
}

TEST_F(Misuse, ACopyThatThrowsLeavesAnOlderSnapshotWhole) {
    ship.add(Brittle{1});
    Snapshot snapshot = world.snapshot();
    const auto before = state();
    turret.addAll(Health{}, Brittle{2});
    Brittle::copiesLeft = 1;
    EXPECT_THROW(world.snapshot(snapshot), CopyFailed);
    Brittle::copiesLeft = -1;
    world.restore(snapshot);
    EXPECT_TRUE(state() == before);
}

TEST_F(Misuse, ARestoreThatThrowsLeavesObserversListening) {
    ship.add(Brittle{1});
    const Snapshot snapshot = world.snapshot();
    EventLog log(other);
    Brittle::copiesLeft = 0;
    EXPECT_THROW(other.restore(snapshot), CopyFailed);
    Brittle::copiesLeft = -1;
    other.create().add(Brittle{2});
    EXPECT_EQ(log.take(), "+Brittle");
}

TEST_F(Misuse, TheWorldCannotBeReplacedOrTickedFromInside) {
    const Snapshot snapshot = world.snapshot();
    const std::vector<std::byte> bytes = world.toBytes();
    const auto query = world.query<const Health>();
    world.addSystem([&](World& self, float) { self.restore(snapshot); });
    expectRefused<WorldBusy>({
        [&] { query.each([&](const Health&) { world.restore(snapshot); }); },
        [&] { query.each([&](const Health&) { world.fromBytes(bytes); }); },
        [&] { query.each([&](const Health&) { world.tick(1); }); },
    });
    EXPECT_THROW(world.tick(1), WorldBusy);
    EXPECT_EQ(world.tickCount(), 0U);
}

TEST_F(Misuse, AParallelQueryCannotChangeStructure) {
    const Entity foreign = other.create();
    const auto inParallel = [&](const Call& call) -> Call {
        return [this, call] { world.query<const Health>().parallelEach([&](const Health&) { call(); }); };
    };
    expectRefused<WorldBusy>({
        inParallel([&] { world.create(); }),
        inParallel([&] { world.createMany(2); }),
        inParallel([&] { ship.add(Position{}); }),
        inParallel([&] { ship.remove<Health>(); }),
        inParallel([&] { ship.destroy(); }),
        inParallel([&] { ship.destroyLater(); }),
        inParallel([&] { ship.moveComponent<Health>(foreign); }),
        inParallel([&] { ship.moveTo(other); }),
        inParallel([&] { turret.setParent({}); }),
    });
}

TEST_F(Misuse, DamagedOrUndeclaredBytesAreRefused) {
    const std::vector<std::byte> bytes = world.toBytes();
    std::vector<Call> reads;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        reads.emplace_back([&, at] { world.fromBytes(std::span(bytes).first(at)); });
        reads.emplace_back([&, at] {
            std::vector<std::byte> damaged = bytes;
            damaged[at] ^= std::byte{1};
            world.fromBytes(damaged);
        });
    }
    expectRefused<BadBytes>(reads);
    expectRefused<UnsupportedType>({[&] { other.fromBytes(bytes); }});
}

}  // namespace
}  // namespace alcove::ecs::testing
