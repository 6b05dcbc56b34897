// Random sequences of every operation, done to two worlds and to a model of each.

#include "model.hpp"

#include "components.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <typeindex>

// RapidCheck's own assertion is many times slower to compile and to run, which matters after every step.
#define REQUIRE(condition) require(static_cast<bool>(condition), #condition, __LINE__)

namespace alcove::ecs::testing {
namespace {

using model::Kind;
using model::Thing;
using model::Values;

void require(bool holds, const char* condition, int line) {
    if (!holds) RC_FAIL("line " + std::to_string(line) + ": " + condition);
}

template <class Visit>
void withType(Kind kind, Visit visit) {
    switch (kind) {
        case model::Plain: return visit(Health{});
        case model::Owning: return visit(Label{});
        case model::Boxed: return visit(Brittle{});
        case model::Several: return visit(Buff{});
        case model::OneShot: return visit(Hit{});
        default: return visit(Target{});
    }
}

template <class T>
T make(std::uint64_t value) {
    if constexpr (std::is_same_v<T, Label>) {
        return {std::string(value, 'x')};
    } else if constexpr (std::is_same_v<T, Target>) {
        return {{static_cast<std::uint32_t>(value), static_cast<std::uint32_t>(value >> 32U)}};
    } else {
        return T{static_cast<int>(value)};
    }
}

std::uint64_t valueOf(const Label& label) { return label.text.size(); }
std::uint64_t valueOf(const Target& target) { return target.entity.bits(); }
std::uint64_t valueOf(const auto& component) { return static_cast<std::uint64_t>(component.value); }

AnyComponent makeAny(Kind kind, std::uint64_t value) {
    std::optional<AnyComponent> made;
    withType(kind, [&]<class T>(const T&) { made.emplace(make<T>(value)); });
    return std::move(*made);
}

const ComponentType& typeOf(Kind kind) {
    const ComponentType* type = nullptr;
    withType(kind, [&]<class T>(const T&) { type = &componentType<T>; });
    return *type;
}

/// Counts each entity's components from events alone, so it goes wrong if one is missed, repeated or out of order.
class Ledger {
public:
    explicit Ledger(World& world)
        : connections_{world.onAdded([this](Entity owner, ComponentView) { ++counts_[owner]; }),
                       world.onRemoved([this](Entity owner, ComponentView) {
                           REQUIRE(owner.isAlive() && counts_[owner] > 0);
                           if (--counts_[owner] == 0) counts_.erase(owner);
                       }),
                       world.onRestored([this](World& restored) { counts_ = countsIn(restored); })} {}

    void check(World& world) const { REQUIRE(counts_ == countsIn(world)); }

private:
    using Counts = std::map<EntityId, std::size_t>;

    static Counts countsIn(World& world) {
        Counts counts;
        for (const Entity entity : world.query<>().entities()) {
            if (entity.componentCount() > 0) counts[entity] = entity.componentCount();
        }
        return counts;
    }

    Counts counts_;
    std::array<Connection, 3> connections_;
};

/// A world beside its model.
struct Side {
    World world;
    model::World model;
    std::optional<Ledger> ledger;
    Snapshot snapshot;
    model::World modelAtSnapshot;
};

/// What a step works on. Handles may be stale, empty or foreign.
struct Operands {
    Entity entity;
    Entity other;
    Kind kind;
    std::uint64_t value;
    std::uint32_t choice;
};

using Script = std::vector<std::uint32_t>;

class Game {
public:
    Game(Script script, bool observed) : script_(std::move(script)) {
        for (Side& side : sides_) {
            if (observed) side.ledger.emplace(side.world);
        }
        for (std::uint32_t choice = 0; choice < 5; ++choice) create({{}, {}, model::Plain, choice, choice * 8});
    }

    [[nodiscard]] bool isOver() const { return next_ == script_.size(); }

    void step() {
        using Operation = void (Game::*)(const Operands&);
        // Those that build are listed twice, so that worlds fill up.
        static constexpr std::array<Operation, 30> operations{
            &Game::create,      &Game::create,       &Game::createMany,    &Game::add,         &Game::add,
            &Game::set,         &Game::set,          &Game::addAll,        &Game::write,       &Game::remove,
            &Game::removeAll,   &Game::rearrange,    &Game::moveComponent, &Game::setAs,       &Game::apply,
            &Game::relabel,     &Game::setParent,    &Game::setParent,     &Game::clone,       &Game::copyFrom,
            &Game::moveTo,      &Game::destroy,      &Game::tick,          &Game::snapshot,    &Game::restore,
            &Game::rereadBytes, &Game::writeByQuery, &Game::stepInQuery,   &Game::stepInQuery, &Game::clear,
        };
        if (isOver()) return;
        std::uint32_t bits = script_[next_++];
        const auto draw = [&](std::size_t limit) {
            bits = bits * 1664525U + 1013904223U;
            return static_cast<std::uint32_t>((bits >> 8U) % limit);
        };
        // Mostly the living, or little would succeed.
        const auto pick = [&] {
            Entity picked;
            for (int tries = 0; tries < 4 && !picked.isAlive(); ++tries) picked = handles_[draw(handles_.size())];
            return picked;
        };
        const Operation operation = operations[draw(operations.size())];
        Operands operands{pick(), pick(), static_cast<Kind>(draw(model::KindCount)), draw(40), draw(1000)};
        if (operands.kind == model::Link) operands.value = pick().entityId().bits();
        (this->*operation)(operands);
        for (Side& side : sides_) compare(side);
    }

    /// Everything but versions that could tell two games apart.
    [[nodiscard]] Values fingerprint() {
        Values print;
        for (Side& side : sides_) {
            print.push_back(side.world.hash());
            for (int kind = 0; kind < model::KindCount; ++kind) {
                for (const Entity entity : side.world.entitiesWith(typeOf(Kind(kind)))) print.push_back(entity.id());
            }
        }
        return print;
    }

private:
    /// An error, and whether the model expects it. The first that is expected is the one that must be thrown.
    using Refusal = std::pair<std::type_index, bool>;
    template <class E>
    static Refusal when(bool expected) {
        return {typeid(E), expected};
    }
    Refusal ifDead(Entity entity) { return when<EntityNotAlive>(!find(entity)); }
    Refusal ifRefused(Entity entity, Kind kind) {
        return when<ComponentAlreadyExists>(find(entity) && find(entity)->refuses(kind));
    }
    Refusal ifBusy(const Side& side) { return when<WorldBusy>(&side == queried_); }

    static bool succeeds(std::initializer_list<Refusal> refusals, const std::function<void()>& call) {
        const auto* expected = std::ranges::find(refusals, true, &Refusal::second);
        try {
            call();
        } catch (const Error& error) {
            REQUIRE(expected != refusals.end() && expected->first == typeid(error));
            return false;
        }
        REQUIRE(expected == refusals.end());
        return true;
    }

    Side& sideOf(Entity entity) { return sides_[entity.world() == &sides_[1].world ? 1 : 0]; }
    Side& sideFor(const Operands& in) { return sides_[in.choice % 8 == 7 ? 1 : 0]; }
    Thing* find(Entity entity) {
        auto& things = sideOf(entity).model.things;
        return things.contains(entity) ? &things.at(entity) : nullptr;
    }
    Values& valuesOf(Entity entity, Kind kind) { return find(entity)->values[kind]; }

    Thing& admit(Entity entity) {
        model::World& model = sideOf(entity).model;
        REQUIRE(model.everIssued.insert(entity).second);
        handles_.push_back(entity);
        return model.things[entity];
    }

    /// Values as they arrive in the destination's world.
    static Values carried(Values values, Kind kind, Entity source, Entity destination) {
        if (kind == model::Link && source.world() != destination.world()) std::ranges::fill(values, 0);
        return values;
    }

    /// Models a copy of the tree under `source`, as `before` had it, taking the new ids from the tree under `root`.
    void modelCopy(const model::World& before, Entity source, Entity root, bool withChildren) {
        std::vector<std::pair<EntityId, Entity>> copies{{source, root}};
        for (std::size_t at = 0; at < copies.size(); ++at) {
            const auto [from, to] = copies[at];
            const Thing& original = before.things.at(from);
            find(to)->values = original.values;
            if (!withChildren) break;
            const std::vector<Entity> children = to.children();
            REQUIRE(children.size() == original.children.size());
            for (std::size_t child = 0; child < children.size(); ++child) {
                admitCopy(children[child], before.things.at(original.children[child]));
                sideOf(root).model.setParent(children[child], to);
                copies.emplace_back(original.children[child], children[child]);
            }
        }
        for (const auto& copy : copies) {
            Values& links = valuesOf(copy.second, model::Link);
            if (links.empty()) continue;
            const auto inside = std::ranges::find(copies, links[0], [](const auto& pair) { return pair.first.bits(); });
            links = inside == copies.end() ? carried(links, model::Link, source, root)
                                           : Values{inside->second.entityId().bits()};
        }
    }

    void admitCopy(Entity copy, const Thing& original) {
        Thing& thing = admit(copy);
        thing.name = original.name;
        thing.flag = original.flag;
    }

    void create(const Operands& in) {
        const std::string name(in.choice % 3 * 10, 'n');
        const auto flag = static_cast<EntityFlag>(in.choice % 7 < 3 ? in.choice % 7 : 0);
        Thing& thing = admit(sideFor(in).world.create(name, flag));
        thing.name = name;
        thing.flag = flag;
    }

    void createMany(const Operands& in) {
        const Group group = sideFor(in).world.createMany(in.choice % 4);
        group.set(Health{1});
        withType(in.kind, [&]<class T>(const T&) { group.set(make<T>(in.value)); });
        for (const Entity member : group) {
            admit(member).values[model::Plain] = {1};
            valuesOf(member, in.kind) = {in.value};
        }
        if (in.choice % 5 != 0) return;
        group.destroy();
        for (const Entity member : group) sideOf(member).model.destroy(member);
    }

    void add(const Operands& in) {
        const auto call = [&] {
            withType(in.kind,
                     [&]<class T>(const T&) { REQUIRE(valueOf(in.entity.add(make<T>(in.value))) == in.value); });
        };
        if (!succeeds({ifDead(in.entity), ifRefused(in.entity, in.kind)}, call)) return;
        valuesOf(in.entity, in.kind).push_back(in.value);
    }

    void set(const Operands& in) {
        const auto call = [&] { withType(in.kind, [&]<class T>(const T&) { in.entity.set(make<T>(in.value)); }); };
        if (!succeeds({ifDead(in.entity)}, call)) return;
        Values& values = valuesOf(in.entity, in.kind);
        (values.empty() ? values.emplace_back() : values[0]) = in.value;
    }

    void addAll(const Operands& in) {
        const auto call = [&] { in.entity.addAll(Buff{1}, makeAny(in.kind, in.value), Buff{2}); };
        if (!succeeds({ifDead(in.entity), ifRefused(in.entity, in.kind)}, call)) return;
        valuesOf(in.entity, model::Several).push_back(1);
        valuesOf(in.entity, in.kind).push_back(in.value);
        valuesOf(in.entity, model::Several).push_back(2);
    }

    void write(const Operands& in) {
        const bool has = find(in.entity) && find(in.entity)->has(model::Plain);
        if (!succeeds({ifDead(in.entity), when<ComponentNotFound>(!has)}, [&] { ++in.entity.get<Health>().value; }))
            return;
        ++valuesOf(in.entity, model::Plain)[0];
    }

    void remove(const Operands& in) {
        const bool has = find(in.entity) && find(in.entity)->has(in.kind);
        withType(in.kind, [&]<class T>(const T&) { REQUIRE(in.entity.remove<T>() == has); });
        if (has) valuesOf(in.entity, in.kind).clear();
    }

    void removeAll(const Operands& in) {
        in.entity.removeAll();
        if (find(in.entity)) find(in.entity)->values = {};
    }

    /// Removes or reorders one of several.
    void rearrange(const Operands& in) {
        if (!find(in.entity) || !find(in.entity)->has(model::Several)) return;
        Values& values = valuesOf(in.entity, model::Several);
        const auto from = static_cast<std::ptrdiff_t>(in.choice % values.size());
        const InstanceId instance = in.entity.instances(componentType<Buff>).at(from);
        const std::uint64_t value = values[from];
        values.erase(values.begin() + from);
        if (in.kind == model::Plain) return REQUIRE(in.entity.remove<Buff>(instance));
        const std::size_t to = in.value % 4;
        in.entity.reorder<Buff>(instance, to);
        values.insert(values.begin() + static_cast<std::ptrdiff_t>(std::min(to, values.size())), value);
        REQUIRE(valueOf(*in.entity.find<const Buff>(instance)) == value);
    }

    void moveComponent(const Operands& in) {
        const bool missing = !find(in.entity) || !find(in.entity)->has(in.kind) || in.other.isEmpty();
        Refusal duplicate = ifRefused(in.other, in.kind);
        duplicate.second &= in.other != in.entity;
        const auto call = [&] { in.entity.moveComponent(typeOf(in.kind), InstanceId::None, in.other); };
        if (!succeeds({ifDead(in.entity), when<ComponentNotFound>(missing), ifDead(in.other), duplicate}, call)) return;
        if (in.other == in.entity) return;
        Values& source = valuesOf(in.entity, in.kind);
        valuesOf(in.other, in.kind).push_back(carried(source, in.kind, in.entity, in.other)[0]);
        source.erase(source.begin());
    }

    void setAs(const Operands& in) {
        if (!succeeds({ifDead(in.entity), ifDead(in.other)}, [&] { in.entity.setAs(typeOf(in.kind), in.other); }))
            return;
        valuesOf(in.entity, in.kind) = carried(valuesOf(in.other, in.kind), in.kind, in.other, in.entity);
    }

    void apply(const Operands& in) {
        DataConfig config{Buff{3}, Buff{4}};
        config.set(makeAny(in.kind, in.value));
        const bool whole = in.choice % 2 == 0;
        const auto call = [&] { whole ? config.apply(in.entity) : in.entity.setAs(typeOf(in.kind), config); };
        if (!succeeds({ifDead(in.entity)}, call)) return;
        if (whole) valuesOf(in.entity, model::Several) = {3, 4};
        valuesOf(in.entity, in.kind) = {in.value};
    }

    void relabel(const Operands& in) {
        const std::string name(in.choice % 2 * 20, 'r');
        if (!succeeds({ifDead(in.entity)}, [&] { in.entity.setName(name); })) return;
        find(in.entity)->name = name;
        in.entity.setFlag(find(in.entity)->flag = static_cast<EntityFlag>(in.choice % 3));
    }

    void setParent(const Operands& in) {
        const Entity parent = in.choice % 6 == 0 ? Entity{} : in.other;
        model::World& model = sideOf(in.entity).model;
        const bool foreign = !parent.isEmpty() && parent.world() != in.entity.world();
        const bool cycle = !foreign && find(parent) && model.descendsFrom(parent, in.entity);
        if (succeeds({ifDead(in.entity), when<ForeignEntity>(foreign),
                      when<EntityNotAlive>(!parent.isEmpty() && !find(parent)), when<HierarchyCycle>(cycle)},
                     [&] { in.entity.setParent(parent); })) {
            model.setParent(in.entity, parent);
        }
    }

    void clone(const Operands& in) {
        Entity copy;
        if (!succeeds({ifDead(in.entity)}, [&] { copy = in.entity.cloneInto(sideFor(in).world); })) return;
        const model::World before = sideOf(in.entity).model;
        admitCopy(copy, *find(in.entity));
        modelCopy(before, in.entity, copy, true);
    }

    void copyFrom(const Operands& in) {
        const bool withChildren = in.choice % 2 == 0;
        if (!succeeds({ifDead(in.entity), ifDead(in.other)}, [&] { in.entity.copyFrom(in.other, withChildren); }))
            return;
        if (in.entity == in.other) return;
        const model::World before = sideOf(in.other).model;
        if (withChildren) sideOf(in.entity).model.destroyChildren(in.entity);
        modelCopy(before, in.other, in.entity, withChildren);
    }

    void moveTo(const Operands& in) {
        Entity moved;
        if (!succeeds({ifDead(in.entity)}, [&] { moved = in.entity.moveTo(sides_[in.choice % 2].world); })) return;
        if (moved == in.entity) return;
        const model::World before = sideOf(in.entity).model;
        admitCopy(moved, *find(in.entity));
        modelCopy(before, in.entity, moved, true);
        sideOf(in.entity).model.destroy(in.entity);
    }

    void destroy(const Operands& in) {
        model::World& model = sideOf(in.entity).model;
        if (in.choice % 3 == 0) {
            in.entity.destroyLater();
            if (find(in.entity)) model.doomed.push_back(in.entity);
            return;
        }
        in.choice % 3 == 1 ? in.entity.destroy() : in.entity.reset();
        model.destroy(in.entity);
    }

    void clear(const Operands& in) {
        if (in.choice % 10 != 0) return;
        sideFor(in).world.clear();
        sideFor(in).model.things.clear();
    }

    void tick(const Operands& in) {
        Side& side = sideFor(in);
        if (succeeds({ifBusy(side)}, [&] { side.world.tick(1); })) side.model.endTick();
    }

    void snapshot(const Operands& in) {
        Side& side = sideFor(in);
        side.world.snapshot(side.snapshot);
        side.modelAtSnapshot = side.model;
    }

    void restore(const Operands& in) {
        Side& side = sideFor(in);
        const Side& source = in.kind == model::Link ? sides_[0] : side;
        if (source.modelAtSnapshot.things.empty()) return;
        if (!succeeds({ifBusy(side)}, [&] { side.world.restore(source.snapshot); })) return;
        side.model = source.modelAtSnapshot;
        requireVersionsAsSeen(side);
    }

    void rereadBytes(const Operands& in) {
        Side& side = sideFor(in);
        const std::uint64_t hash = side.world.hash();
        succeeds({ifBusy(side)}, [&] { side.world.fromBytes(side.world.toBytes()); });
        REQUIRE(side.world.hash() == hash);
        requireVersionsAsSeen(side);
    }

    void writeByQuery(const Operands& in) {
        Side& side = sideFor(in);
        const auto heal = [](Health& health) { ++health.value; };
        const auto query = side.world.query<Health>();
        const Kind needed = in.choice % 5 == 0 ? model::Owning : model::Plain;
        switch (in.choice % 5) {
            case 0: side.world.query<Health, const Label>().each([&](Health& own, const Label&) { heal(own); }); break;
            case 1: query.parallelEach(heal); break;
            case 2: query.changed<Health>().each(heal); break;  // To a new query, everything has changed.
            default: query.each(heal);
        }
        for (auto& [id, thing] : side.model.things) {
            if (thing.has(model::Plain) && thing.has(needed)) ++thing.values[model::Plain][0];
        }
    }

    /// Takes the next steps of the script from inside a query's callback.
    void stepInQuery(const Operands& in) {
        if (queried_) return;
        Side& side = sideFor(in);
        const bool picky = in.choice % 2 == 0;
        const auto matches = [&](EntityId id) {
            const Thing* thing = find(side.world.entity(id));
            return thing && thing->has(model::Plain) && !(picky && thing->has(model::OneShot));
        };
        std::set<EntityId> waiting;
        for (const auto& [id, thing] : side.model.things) {
            if (matches(id)) waiting.insert(id);
        }
        std::set<EntityId> owed = waiting;

        queried_ = &side;
        const auto query = side.world.query<const Health>();
        (picky ? query.without<Hit>() : query).each([&](Entity entity, const Health& health) {
            REQUIRE(waiting.erase(entity) == 1 && matches(entity));
            REQUIRE(&health == &entity.read<Health>());
            step();
            std::erase_if(owed, [&](EntityId id) { return id == entity.entityId() || !matches(id); });
        });
        queried_ = nullptr;
        REQUIRE(owed.empty());
    }

    static void requireVersionsAsSeen(Side& side) {
        for (const auto& [id, thing] : side.model.things) {
            REQUIRE(!thing.seen || side.world.entity(id).version() == thing.versionSeen);
        }
    }

    static void compare(Entity entity, Thing& thing) {
        REQUIRE(entity.name() == thing.name && entity.flag() == thing.flag);
        REQUIRE(entity.parent().entityId() == thing.parent);
        REQUIRE(std::ranges::equal(entity.children(), thing.children, {}, &Entity::entityId));
        for (int kind = 0; kind < model::KindCount; ++kind) {
            withType(Kind(kind), [&]<class T>(const T&) {
                Values values;
                for (const T& component : entity.all<const T>()) values.push_back(valueOf(component));
                REQUIRE(values == thing.values[kind]);
            });
        }
        REQUIRE(!thing.seen || thing.values == thing.valuesSeen || entity.version() != thing.versionSeen);
        thing.valuesSeen = thing.values;
        thing.versionSeen = entity.version();
        thing.seen = true;
    }

    void compare(Side& side) {
        World& world = side.world;
        REQUIRE(world.size() == side.model.things.size() && world.tickCount() == side.model.tick);
        const auto healths = world.lookup<const Health>();
        for (const Entity handle : handles_) {
            if (handle.world() != &world) continue;
            const Thing* thing = find(handle);
            REQUIRE(handle.isAlive() == (thing != nullptr));
            REQUIRE((healths.find(handle) != nullptr) == (thing && thing->has(model::Plain)));
        }
        std::size_t matches = 0;
        for (auto& [id, thing] : side.model.things) {
            compare(world.entity(id), thing);
            const bool any = thing.has(model::Plain) || thing.has(model::Link);
            matches += thing.has(model::Several) && any && !thing.has(model::OneShot) ? 1 : 0;
        }
        const auto query = world.query<Buff>().anyOf<Health, Target>().without<Hit>();
        REQUIRE(query.count() == matches);
        if (side.ledger) side.ledger->check(world);
    }

    Script script_;
    std::size_t next_ = 0;
    std::array<Side, 2> sides_;
    std::vector<Entity> handles_{Entity{}};
    const Side* queried_ = nullptr;
};

/// Each number is a whole step, so that shrinking a failure drops steps.
Script anyScript() {
    const auto anyStep = rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    return *rc::gen::scale(3, rc::gen::container<Script>(anyStep));
}

TEST(RandomOperations, AgreeWithTheModelWithAndWithoutObservers) {
    EXPECT_TRUE(rc::check([] {
        const Script script = anyScript();
        Game quiet(script, false);
        Game observed(script, true);
        while (!quiet.isOver()) {
            quiet.step();
            observed.step();
            REQUIRE(quiet.fingerprint() == observed.fingerprint());
        }
    }));
}

/// One change, with no model: what observers do in the middle of another has too many orders to predict.
void meddle(World& world, std::uint32_t bits, Entity subject) {
    const std::vector<Entity> living = world.query<>().entities();
    const Entity other = living.empty() ? world.create() : living[(bits >> 8U) % living.size()];
    if (subject.isEmpty()) subject = living.empty() ? other : living[(bits >> 16U) % living.size()];
    const auto kind = static_cast<Kind>((bits >> 24U) % model::KindCount);
    try {
        switch (bits % 12) {
            case 0: subject.destroy(); break;
            case 1: other.destroy(); break;
            case 2: subject.remove(typeOf(kind)); break;
            case 3: subject.removeAll(); break;
            case 4: subject.moveComponent(typeOf(kind), InstanceId::None, other); break;
            case 5: other.setParent(subject); break;
            case 6: subject.clone(); break;
            case 7: subject.copyFrom(other); break;
            case 8: DataConfig{Buff{}, Label{}, Brittle{}}.apply(subject); break;
            case 9: world.tick(1); break;
            case 10: subject.add(makeAny(kind, 20)); break;
            default: world.create().addAll(Health{}, Buff{}, Buff{}, Hit{});
        }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
        // Refusals are the other test's subject.
    }
}

TEST(RandomOperations, InsideObserversKeepEventsPairedAndTheWorldWhole) {
    EXPECT_TRUE(rc::check([] {
        Script script = anyScript();
        World world;
        const auto next = [&](Entity subject) {
            if (script.empty()) return;
            const std::uint32_t bits = script.back();
            script.pop_back();
            if (subject.isEmpty() || bits % 5 < 2) meddle(world, bits, subject);
        };
        const Ledger first(world);
        const Connection added = world.onAdded([&](Entity owner, ComponentView) { next(owner); });
        const Connection removed = world.onRemoved([&](Entity owner, ComponentView) { next(owner); });
        const Ledger last(world);
        while (!script.empty()) {
            next({});
            first.check(world);
            last.check(world);
            // Reading checks the pool of slots, the owners and the hierarchy.
            const std::uint64_t hash = world.hash();
            world.fromBytes(world.toBytes());
            REQUIRE(world.hash() == hash);
        }
    }));
}

}  // namespace
}  // namespace alcove::ecs::testing
