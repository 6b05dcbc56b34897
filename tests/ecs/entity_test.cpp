// What can be done with one entity, a group or a data config.

#include "components.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <sstream>
#include <unordered_set>

namespace alcove::ecs::testing {
namespace {

using Ints = std::vector<int>;

struct Entities : ::testing::Test {
    World world;
    Entity ship = world.create("ship");
    Entity rock = world.create();
};

TEST_F(Entities, AreCreatedWithAnOptionalNameAndFlag) {
    EXPECT_EQ(rock.name(), "");
    EXPECT_EQ(ship.name(), "ship");
    EXPECT_EQ(ship.flag(), EntityFlag::None);
    EXPECT_EQ(world.create(EntityFlag::OneShot).flag(), EntityFlag::OneShot);
    const Entity both = world.create("spark", EntityFlag::DestroyWithoutComponents);
    EXPECT_EQ(both.name(), "spark");
    EXPECT_EQ(both.flag(), EntityFlag::DestroyWithoutComponents);
    EXPECT_EQ(both.componentCount(), 0U);
    EXPECT_EQ(both.world(), &world);
    EXPECT_EQ(world.size(), 4U);
}

TEST_F(Entities, FlagsActAtTheEndOfTheTick) {
    ship.setFlag(EntityFlag::OneShot);
    ship.add(Health{});
    const Entity bare = world.create("bare", EntityFlag::DestroyWithoutComponents);
    const Entity refilled = world.create(EntityFlag::DestroyWithoutComponents);
    refilled.add(Health{});
    refilled.remove<Health>();
    refilled.add(Position{});
    std::size_t seenBySystems = 0;
    world.addSystem([&](World& self, float) { seenBySystems = self.size(); });

    world.tick(1);
    EXPECT_EQ(seenBySystems, 4U);
    EXPECT_FALSE(ship.isAlive());
    EXPECT_FALSE(bare.isAlive());
    EXPECT_TRUE(refilled.isAlive());
    EXPECT_TRUE(rock.isAlive());
}

TEST_F(Entities, AreDestroyedNowOrLaterAndTwiceIsHarmless) {
    ship.destroy();
    const Entity successor = world.create();
    ship.destroy();
    EXPECT_TRUE(successor.isAlive());

    rock.destroyLater();
    rock.destroyLater();
    EXPECT_TRUE(rock.isAlive());
    world.tick(1);
    EXPECT_FALSE(rock.isAlive());
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(Entities, ReuseSlotsAtAHigherGeneration) {
    const std::uint32_t first = ship.generation();
    EXPECT_GT(first, 0U);
    ship.destroy();
    EXPECT_EQ(ship.generation(), 0U);
    const Entity successor = world.create();
    EXPECT_EQ(successor.id(), ship.id());
    EXPECT_GT(successor.generation(), first);
    EXPECT_NE(successor, ship);
    EXPECT_EQ(successor.name(), "");
    static_assert(sizeof(EntityId) == 8);
}

TEST_F(Entities, ChangeVersionWithEveryWrite) {
    const std::vector<std::function<void()>> writes{
        [&] { ship.add(Health{}); },
        [&] { ship.add(Position{}); },
        [&] { ship.get<Health>().value = 1; },
        [&] { ship.find<Health>()->value = 2; },
        [&] { ship.set(Health{3}); },
        [&] { world.query<Health>().each([](Health&) {}); },
        [&] { world.query<Health>().parallelEach([](Health&) {}); },
        [&] { world.query<Health, const Position>().each([](Health&, const Position&) {}); },
        [&] { ship.remove<Health>(); },
        [&] { ship.add(Health{}); },
        [&] { ship.removeAll(); },
    };
    std::set<std::uint32_t> versions{ship.version()};
    const std::uint32_t ofRock = rock.version();
    for (const auto& write : writes) {
        write();
        EXPECT_TRUE(versions.insert(ship.version()).second) << "write " << versions.size();
    }
    EXPECT_EQ(rock.version(), ofRock);
}

TEST_F(Entities, KeepTheirVersionWhenRead) {
    ship.add(Health{1});
    const std::uint32_t version = ship.version();
    int sum = ship.read<Health>().value + ship.find<const Health>()->value + ship.findUntracked<Health>()->value;
    world.query<const Health>().each([&](const Health& health) { sum += health.value; });
    world.eachInstanceUntracked<Health>([&](EntityId, Health& health) { sum += health.value; });
    EXPECT_EQ(sum, 5);
    EXPECT_EQ(world.query<Health>().count(), 1U);
    rock.setParent(ship);
    EXPECT_EQ(ship.version(), version);
}

TEST_F(Entities, TellAliveFromDeadFromEmpty) {
    EXPECT_TRUE(ship.isAlive() && ship.isAliveWithBoundsCheck() && !ship.isEmpty());
    ship.destroy();
    EXPECT_FALSE(ship.isAlive() || ship.isAliveWithBoundsCheck() || ship.isEmpty());
    EXPECT_TRUE(Entity{}.isEmpty());
    EXPECT_FALSE(Entity{}.isAlive() || Entity{}.isAliveWithBoundsCheck());
}

TEST_F(Entities, FromARewoundFutureAreDeadUntilHandedOutAgain) {
    const Snapshot past = world.snapshot();
    const Group future = world.createMany(5000);
    world.restore(past);
    EXPECT_FALSE(future[4999].isAlive() || future[4999].isAliveWithBoundsCheck() || future[4999].isEmpty());
    EXPECT_FALSE(future[0].isAlive());
    EXPECT_EQ(world.create(), future[0]);
}

TEST_F(Entities, HaveThreeStringsAndAHash) {
    const std::string version = std::to_string(ship.version());
    EXPECT_EQ(ship.toStringNoVersion(), "Entity 'ship' #0 generation 1");
    EXPECT_EQ(ship.toString(), "Entity 'ship' #0 generation 1 version " + version);
    EXPECT_EQ(ship.toSmallString(), "#0:1v" + version);
    EXPECT_EQ((std::ostringstream() << ship).str(), ship.toString());
    EXPECT_EQ((std::unordered_set{ship, rock, ship}).size(), 2U);
    rock.destroy();
    EXPECT_EQ(rock.toString(), "Entity #1 generation 1 (dead)");
    EXPECT_EQ(Entity{}.toString(), "Entity (empty)");
}

TEST_F(Entities, AddReturnsTheComponentAndSetOverwrites) {
    const Health& added = ship.add(Health{1});
    EXPECT_EQ(&added, &ship.read<Health>());
    ship += Label{"fast"};
    EXPECT_EQ(ship.set(Label{"slow"}).text, "slow");
    EXPECT_EQ(ship.set(Position{3, 4}).y, 4);
    EXPECT_EQ(ship.componentCount(), 3U);
}

TEST_F(Entities, TakeAnyCopyableType) {
    struct Tag {};
    struct Fixed {
        const int value;
    };
    struct alignas(128) Wide {
        std::string text;
    };
    ship.addAll(7, std::string("text"), Tag{}, Fixed{1}, std::function<int()>([] { return 9; }));
    ship.add(Wide{});
    ship.set(Fixed{2});
    const Entity copy = ship.clone();
    ship.destroy();
    EXPECT_EQ(copy.read<int>(), 7);
    EXPECT_EQ(copy.read<std::string>(), "text");
    EXPECT_TRUE(copy.has<Tag>());
    EXPECT_EQ(copy.read<Fixed>().value, 2);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&copy.read<Wide>()) % alignof(Wide), 0U);
    EXPECT_EQ(copy.read<std::function<int()>>()(), 9);
}

TEST_F(Entities, AddSeveralAtOnceFromArgumentsOrARange) {
    ship.addAll(Health{1}, Buff{2}, Buff{3});
    EXPECT_EQ(ship.read<Health>().value, 1);
    EXPECT_EQ(buffsOf(ship), (Ints{2, 3}));
    rock.addAll(std::vector<AnyComponent>{Label{"mixed"}, Position{1, 2}});
    rock.addAll({Health{4}, Buff{5}});
    EXPECT_TRUE((rock.has<Label, Position, Health, Buff>()));
}

TEST_F(Entities, GetReadFindAndHasAgree) {
    EXPECT_FALSE(ship.has<Health>());
    EXPECT_EQ(ship.find<Health>(), nullptr);
    ship.add(Health{1});
    ship.get<Health>().value = 2;
    EXPECT_EQ(ship.read<Health>().value, 2);
    EXPECT_EQ(ship.find<Health>(), world.find<Health>(ship.entityId()));
    EXPECT_TRUE(ship.has<Health>());
    EXPECT_FALSE((ship.has<Health, Label>()));
}

TEST_F(Entities, AreFoundByAKeptLookupThroughAnyChange) {
    const Lookup<const Label> labels = world.lookup<const Label>();
    const EntityId id = ship;
    EXPECT_EQ(labels.find(id), nullptr);
    EXPECT_THROW(static_cast<void>(labels[id]), ComponentNotFound);
    ship.add(Label{"old"});
    const Snapshot snapshot = world.snapshot();
    ship.destroy();
    world.create().add(Label{"successor"});
    EXPECT_EQ(labels.find(id), nullptr);
    EXPECT_EQ(labels.find(EntityId{}), nullptr);
    EXPECT_THROW(static_cast<void>(labels[id]), EntityNotAlive);

    world.restore(snapshot);
    world.fromBytes(world.toBytes());
    const std::uint32_t version = ship.version();
    EXPECT_EQ(labels[id].text, "old");
    EXPECT_EQ(ship.version(), version);
    world.lookup<Label>()[ship].text = "new";
    EXPECT_EQ(labels.find(ship)->text, "new");
    EXPECT_NE(ship.version(), version);
}

TEST_F(Entities, RemoveByTypeByInstanceOrEverything) {
    ship.addAll(Health{}, Label{}, Buff{1}, Buff{2}, Serial{7});
    EXPECT_TRUE(ship.remove<Health>());
    EXPECT_FALSE(ship.remove<Health>());
    EXPECT_FALSE(ship.remove(Buff{1}));
    EXPECT_TRUE(ship.remove(ship.read<Buff>()));
    EXPECT_EQ(buffsOf(ship), Ints{2});
    ship.removeAll();
    EXPECT_EQ(ship.componentCount(), 0U);
    EXPECT_EQ(ship.name(), "ship");
    EXPECT_EQ(ship.read<Serial>().value, 7);
}

TEST_F(Entities, WorkWithTypesChosenAtRunTime) {
    const ComponentType& type = componentType<Buff>;
    EXPECT_EQ(ship.add(AnyComponent(Buff{1})).as<Buff>()->value, 1);
    ship.add(AnyComponent(Buff{2}));
    const std::vector<InstanceId> instances = ship.instances(type);
    ASSERT_EQ(instances.size(), 2U);
    static_cast<Buff*>(ship.find(type, instances[1]))->value = 3;
    EXPECT_EQ(buffsOf(ship), (Ints{1, 3}));
    EXPECT_EQ(world.entitiesWith(type), std::vector{ship});
    EXPECT_TRUE(ship.remove(type, InstanceId::None));
    EXPECT_EQ(ship.firstInstance(type), instances[1]);
    EXPECT_TRUE(ship.remove(type));
    EXPECT_EQ(ship.read(type, InstanceId::None), nullptr);
}

TEST_F(Entities, FireEventsByEveryRoute) {
    EventLog log(world);
    const auto eventsOf = [&](const std::function<void()>& route) {
        route();
        return log.take();
    };
    EXPECT_EQ(eventsOf([&] { ship.add(Health{}); }), "+Health");
    EXPECT_EQ(eventsOf([&] { ship.set(Health{}); }), "");
    EXPECT_EQ(eventsOf([&] { ship.moveComponent<Health>(rock); }), "-Health +Health");
    EXPECT_EQ(eventsOf([&] { ship.addAll(Label{}, Buff{}); }), "+Label +Buff");
    EXPECT_EQ(eventsOf([&] { ship.copyFrom(rock); }), "-Buff -Label +Health");
    EXPECT_EQ(eventsOf([&] { ship.clone().reset(); }), "+Health -Health");
    EXPECT_EQ(eventsOf([&] { ship.setAs<Health>(DataConfig{}); }), "-Health");
    EXPECT_EQ(eventsOf([&] { DataConfig{Hit{}}.apply(ship); }), "+Hit");
    EXPECT_EQ(eventsOf([&] { world.tick(1); }), "-Hit");
    const Group group = world.createMany(2);
    EXPECT_EQ(eventsOf([&] { group.set(Position{}); }), "+Position +Position");
    EXPECT_EQ(eventsOf([&] { group.destroy(); }), "-Position -Position");
    World other;
    EXPECT_EQ(eventsOf([&] { rock.moveTo(other).moveTo(world); }), "-Health +Health");
    EXPECT_EQ(eventsOf([&] { world.clear(); }), "-Health");
}

TEST_F(Entities, ShowObserversTheComponentUntilTheConnectionEnds) {
    std::string heard;
    Connection removed = world.onRemoved<Label>(
        [&](Entity owner, const Label& label) { heard += label.text + owner.read<Label>().text; });
    {
        const Connection added = world.onAdded<Label>([&](Entity owner) { heard += owner.name(); });
        ship.add(Label{"!"});
    }
    rock.add(Label{"?"});
    ship.destroy();
    removed.disconnect();
    rock.destroy();
    EXPECT_EQ(heard, "ship!!");
}

TEST_F(Entities, ShowIntrinsicTypesOnlyToTypedObservers) {
    EventLog log(world);
    Ints heard;
    const Connection added = world.onAdded<Serial>([&](Entity, Serial& serial) { heard.push_back(++serial.value); });
    const Connection removed = world.onRemoved<Serial>([&](Entity, Serial& serial) { heard.push_back(-serial.value); });
    ship.add(Serial{0});
    ship.clone().destroy();
    EXPECT_EQ(heard, (Ints{1, 2, -2}));
    EXPECT_EQ(log.take(), "");
}

TEST_F(Entities, MoveAComponent) {
    ship.addAll(Label{"cargo"}, Buff{1}, Buff{2});
    EXPECT_EQ(ship.moveComponent<Label>(rock).text, "cargo");
    EXPECT_FALSE(ship.has<Label>());
    EXPECT_EQ(rock.moveComponent<Label>(rock).text, "cargo");
    ship.moveComponent<Buff>(rock, ship.instances(componentType<Buff>)[1]);
    EXPECT_EQ(buffsOf(ship), Ints{1});
    EXPECT_EQ(buffsOf(rock), Ints{2});
}

TEST_F(Entities, LeaveTheirWorldOnReset) {
    ship.add(Health{});
    ship.reset();
    EXPECT_FALSE(ship.isAlive());
    EXPECT_EQ(ship.name(), "");
    EXPECT_EQ(world.query<Health>().count(), 0U);
}

TEST_F(Entities, MoveToAnotherWorldWithTheirDescendants) {
    const Entity turret = world.create("turret");
    turret.setParent(ship);
    turret.add(Target{rock});
    ship.add(Target{turret});
    ship.setFlag(EntityFlag::OneShot);
    EXPECT_EQ(ship.moveTo(world), ship);

    World other;
    other.createMany(3);
    const Entity moved = ship.moveTo(other);
    EXPECT_FALSE(ship.isAlive() || turret.isAlive());
    EXPECT_TRUE(other.contains(moved));
    EXPECT_EQ(moved.name(), "ship");
    EXPECT_EQ(moved.flag(), EntityFlag::OneShot);
    EXPECT_EQ(moved.firstChild().name(), "turret");
    EXPECT_EQ(moved.read<Target>().entity, moved.firstChild().entityId());
    EXPECT_TRUE(moved.firstChild().read<Target>().entity.isEmpty());
}

TEST_F(Entities, CloneDeeplyAndRelinkInsideTheTree) {
    const Entity turret = world.create("turret");
    turret.setParent(ship);
    turret.add(Target{rock});
    ship.addAll(Target{turret}, Label{"original"});

    const Entity copy = ship.clone("copy");
    copy.get<Label>().text = "changed";
    EXPECT_EQ(ship.read<Label>().text, "original");
    EXPECT_EQ(copy.name(), "copy");
    EXPECT_NE(copy.firstChild(), turret);
    EXPECT_EQ(copy.read<Target>().entity, copy.firstChild().entityId());
    EXPECT_EQ(copy.firstChild().read<Target>().entity, rock.entityId());
    EXPECT_TRUE(turret.clone().parent().isEmpty());
}

struct Squad {
    std::vector<EntityId> list;
    std::set<EntityId> set;
    std::map<EntityId, std::optional<EntityId>> map;
    struct EcsTraits {
        static auto members(auto& self) { return std::tie(self.list, self.set, self.map); }
    };
};

TEST_F(Entities, RelinkInsideContainersAndTheirKeys) {
    ship.add(Squad{{ship, rock}, {ship, rock}, {{ship, ship.entityId()}}});
    const EntityId copy = ship.clone();
    const Squad& squad = *world.find<Squad>(copy);
    EXPECT_EQ(squad.list, (std::vector<EntityId>{copy, rock}));
    EXPECT_EQ(squad.set, (std::set<EntityId>{copy, rock}));
    EXPECT_EQ(squad.map, (decltype(squad.map){{copy, copy}}));
}

TEST_F(Entities, CopyFromClearsTheTargetAndKeepsItsName) {
    const Entity oldChild = world.create();
    oldChild.setParent(ship);
    ship.add(Label{});
    rock.add(Health{5});
    world.create("moss").setParent(rock);

    ship.copyFrom(rock, false);
    EXPECT_FALSE(ship.has<Label>());
    EXPECT_EQ(ship.read<Health>().value, 5);
    EXPECT_EQ(ship.children(), std::vector{oldChild});

    ship.copyFrom(rock);
    EXPECT_FALSE(oldChild.isAlive());
    EXPECT_EQ(ship.firstChild().name(), "moss");
    EXPECT_NE(ship.firstChild(), rock.firstChild());
    EXPECT_EQ(ship.name(), "ship");

    const std::vector<std::byte> before = world.toBytes();
    ship.copyFrom(ship);
    EXPECT_EQ(world.toBytes(), before);
}

TEST_F(Entities, SetAsLeavesExactlyWhatTheSourceHas) {
    ship.addAll(Health{1}, Buff{1}, Label{});
    rock.addAll(Health{2}, Buff{2}, Buff{3});
    ship.setAs<Health>(rock);
    ship.setAs<Buff>(rock);
    ship.setAs<Label>(rock);
    EXPECT_EQ(ship.read<Health>().value, 2);
    EXPECT_EQ(buffsOf(ship), (Ints{2, 3}));
    EXPECT_FALSE(ship.has<Label>());

    const DataConfig config{Buff{4}};
    ship.setAs<Buff>(config);
    ship.setAs<Health>(config);
    EXPECT_EQ(buffsOf(ship), Ints{4});
    EXPECT_FALSE(ship.has<Health>());
}

TEST_F(Entities, TakeValuesFromADataConfig) {
    DataConfig config{Health{1}, Label{"grunt"}, Buff{1}, Buff{2}, Hit{}};
    config.set(Health{9});
    EXPECT_TRUE(config.remove<Hit>());
    EXPECT_FALSE(config.has<Hit>());
    ship.addAll(Health{0}, Position{}, Buff{7});
    const Group group = world.createMany(2);
    config.apply(ship);
    config.apply(group);
    for (const Entity entity : {ship, group[0], group[1]}) {
        EXPECT_EQ(entity.read<Health>().value, 9);
        EXPECT_EQ(entity.read<Label>().text, "grunt");
        EXPECT_EQ(buffsOf(entity), (Ints{1, 2}));
    }
    EXPECT_TRUE(ship.has<Position>());
}

TEST_F(Entities, AreMadeAndChangedInGroups) {
    rock.destroy();
    const Group group = world.createMany(3000);
    EXPECT_EQ(group[0].id(), rock.id());
    group[1500].add(Health{1});
    group[7].destroy();
    const Entity stranger = world.create();
    const std::uint32_t version = group[2999].version();

    group.set(Health{5});
    group.set(Label{"many"});
    for (const Entity member : group) {
        if (member == group[7]) continue;
        ASSERT_EQ(member.read<Health>().value, 5);
        ASSERT_EQ(member.read<Label>().text, "many");
    }
    EXPECT_EQ(world.query<Health>().count(), 2999U);
    EXPECT_NE(group[2999].version(), version);
    group.destroy();
    EXPECT_EQ(world.query<>().entities(), (std::vector{ship, stranger}));
}

TEST_F(Entities, LiveThroughSystemsInOrderAndThenTheEndOfTheTick) {
    std::string order;
    ship.addAll(Position{}, Hit{});
    rock.add(Health{});
    rock.destroyLater();
    const Connection removed = world.onRemoved([&](Entity, ComponentView what) { order += what.type().name; });
    world.addSystem([&](World&, float) { order += "1"; });
    world.addSystem(world.query<Position>(), [](float dt, Position& position) { position.x += dt; });
    world.addSystem(world.query<const Hit>(), [&](float, Entity entity, const Hit&) { order += entity.name(); });
    world.tick(0.5F);
    EXPECT_EQ(order, "1shipHitHealth");
    EXPECT_EQ(ship.read<Position>().x, 0.5F);
    EXPECT_EQ(world.tickCount(), 1U);
}

}  // namespace
}  // namespace alcove::ecs::testing
