#pragma once

#include <alcove/ecs/any_component.hpp>
#include <alcove/ecs/connection.hpp>
#include <alcove/ecs/errors.hpp>
#include <alcove/ecs/snapshot.hpp>

#include <exception>

namespace alcove::ecs {

class Entity;
class Group;
template <class... Ts>
class Query;
template <class T>
class Lookup;

namespace detail {
class Join;
class Run;
class Workers;
}  // namespace detail

/// Owns entities and their components. Handles, groups and queries point at their world and must not outlive it.
/// Include <alcove/ecs/ecs.hpp> for the definitions.
class World {
public:
    using System = std::function<void(World&, float)>;
    using Observer = std::function<void(Entity, ComponentView)>;

    World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    // Entities

    inline Entity create();
    Entity create(EntityFlag flag);
    Entity create(std::string_view name, EntityFlag flag = EntityFlag::None);
    Group createMany(std::size_t count);
    /// Destroys every entity. Old handles stay dead.
    void clear();

    /// The handle for an id, alive or not.
    [[nodiscard]] inline Entity entity(EntityId id);
    /// Throws `ForeignEntity` for a handle into another world.
    [[nodiscard]] Entity entity(const Entity& handle);
    [[nodiscard]] bool contains(EntityId id) const { return store_.isAlive(id); }
    [[nodiscard]] bool contains(const Entity& handle) const;
    [[nodiscard]] std::size_t size() const { return store_.living; }

    // Reading a world that is const

    /// Null if the entity is dead or has no T.
    template <Component T>
    [[nodiscard]] const T* find(EntityId id) const {
        return store_.isAlive(id) ? store_.find<T>(id.index) : nullptr;
    }
    template <Component T>
    const T* find(const Entity&) const = delete;  // The entity might be foreign: use `Entity::find`.

    /// Calls `visit(EntityId, const T&)` for every T, several of one entity included. It must not add or remove.
    template <Component T, class Visit>
    void eachInstance(Visit&& visit) const {
        const detail::Pool* pool = store_.pool<T>();
        for (detail::Row first = 0; pool && first < pool->size(); first += detail::Pool::pageSize) {
            detail::Stored<T>* stored = pool->storedAt<T>(first);
            for (const detail::Index owner : pool->ownersOfPage(first)) {
                if (owner != detail::none) visit(store_.idAt(owner), std::as_const(detail::unbox<T>(*stored)));
                ++stored;
            }
        }
    }

    /// The same with write access that versions and change filters do not see, for state that is derived.
    template <Component T, class Visit>
    void eachInstanceUntracked(Visit&& visit) {
        eachInstance<T>([&](EntityId id, const T& component) { visit(id, const_cast<T&>(component)); });
    }

    // Queries, systems and ticks

    /// The entities that have all of Ts. A const type is read, any other is written.
    template <class... Ts>
    [[nodiscard]] Query<Ts...> query();

    /// The quick way to follow many ids to their T. A const type is read, any other is written.
    template <class T>
    [[nodiscard]] Lookup<T> lookup();

    /// For a type that is chosen at run time.
    [[nodiscard]] std::vector<Entity> entitiesWith(const ComponentType& type);

    void addSystem(System system);
    /// A system that calls `advance(dt, [entity,] components...)` for each match.
    template <class... Ts, class Advance>
    void addSystem(Query<Ts...> query, Advance advance);

    /// Runs the systems in the order added, then removes one-shot components, then destroys the entities that
    /// `destroyLater` or their flag marks. If a system throws, the tick ends there and is not counted.
    void tick(float dt);
    [[nodiscard]] std::uint64_t tickCount() const { return store_.tick; }

    // Observers. One that throws does not stop the change: its exception is thrown on when the change is whole.

    /// Calls `observer(Entity, T&)` or `observer(Entity)` after each T is added.
    template <Component T, class F>
    Connection onAdded(F observer);
    /// The same before each T is removed, while it can still be read.
    template <Component T, class F>
    Connection onRemoved(F observer);
    Connection onAdded(Observer observer) { return connect(Event::Added, nullptr, std::move(observer)); }
    Connection onRemoved(Observer observer) { return connect(Event::Removed, nullptr, std::move(observer)); }
    /// Called after `restore` and `fromBytes`, which fire no other observer: the place to rebuild indexes.
    Connection onRestored(std::function<void(World&)> hook);

    // Rollback and lockstep

    [[nodiscard]] Snapshot snapshot() const;
    /// Reuses the buffers of an earlier snapshot.
    void snapshot(Snapshot& into) const;
    void restore(const Snapshot& snapshot);

    /// Equal for equal worlds, in any process. Versions and local types are left out.
    [[nodiscard]] std::uint64_t hash() const;
    /// Every type in use must be local, or have a name and a byte form.
    [[nodiscard]] std::vector<std::byte> toBytes() const;
    /// Replaces this world's state. Types that it has not yet met must be declared first.
    void fromBytes(std::span<const std::byte> bytes);
    template <Component... Ts>
    void declare() {
        (declare(componentType<Ts>), ...);
    }
    void declare(const ComponentType& type) { ensurePool(type); }

private:
    friend class Entity;
    friend class Group;
    friend class Blueprint;
    friend class DataConfig;
    friend class detail::Run;
    template <class T>
    friend class Lookup;

    enum class Event : std::uint8_t { Added, Removed, Restored };
    struct Listener {
        Event event;
        const ComponentType* type;  ///< Null for any.
        std::weak_ptr<Observer> observer;

        [[nodiscard]] bool watches(const ComponentType& other) const {
            return type ? type == &other : !other.intrinsic;
        }
    };
    struct Place {
        detail::Pool* pool;
        detail::Row row;
    };

    /// Runs a change that observers may join in. Rows and values stay where they are until it is over.
    template <class F>
    void change(F&& body) {
        std::exception_ptr outer = beginChange();
        try {
            body();
        } catch (...) {
            if (!thrown_) thrown_ = std::current_exception();
        }
        endChange(std::move(outer));
    }
    std::exception_ptr beginChange();
    void endChange(std::exception_ptr outer);
    void leaveBusy() noexcept;
    void requireIdle(std::string_view call) const;
    void requireSerial() const;
    /// Brings versions up to date with the queries under way, which then count each write as they make it.
    void countPendingWrites() const noexcept;

    detail::Pool& ensurePool(const ComponentType& type);
    template <class T>
    detail::Pool& ensurePool() {
        detail::Pool* pool = store_.pool<T>();
        return pool ? *pool : ensurePool(componentType<T>);
    }
    /// Whether a change to this pool can skip `change`.
    [[nodiscard]] bool isQuiet(const detail::Pool& pool) const { return busy_ == 0 && pool.isPlain(); }

    template <class T, class Value>
    T& insertQuietly(detail::Pool& pool, detail::Index index, Value&& value) {
        auto* stored = std::construct_at(pool.storedAt<T>(pool.prepare(index)), std::forward<Value>(value));
        pool.linkPlain(index);
        store_.versions[index] += 1 - pool.sweeps();
        return detail::unbox<T>(*stored);
    }
    void touch(detail::Pool& pool, detail::Index index, detail::Row row) {
        ++store_.versions[index];
        pool.stamp(row, store_.clock);
    }

    /// Adds, moving from `stored`, and returns the value, which outlasts an observer that removes it.
    /// `meanwhile` runs when it is in place, before observers hear of it.
    void* add(detail::Index index, const ComponentType& type, void* stored,
              const std::function<void()>& meanwhile = {});
    void addAll(EntityId id, std::vector<AnyComponent> components);
    /// Gives each living entity these values. For each of their types it then has those and no others.
    void assign(std::span<const EntityId> ids, std::span<const AnyComponent> components);
    void* overwrite(detail::Index index, AnyComponent component);
    bool remove(Place place);
    bool removeType(EntityId id, const ComponentType& type);
    [[nodiscard]] std::size_t countComponents(detail::Index index) const;
    void destroy(EntityId id);

    // The steps of a change. They keep what observers throw for its end.
    Place insert(detail::Index index, const ComponentType& type, void* stored);
    void replace(Place place, AnyComponent component);
    /// Adds the component, or overwrites the one that an observer has slipped in. Notes it for `announce`.
    void put(detail::Index index, AnyComponent component, std::vector<Place>& added);
    /// Removes without a word to observers.
    void drop(Place place);
    void erase(Place place);
    void eraseType(EntityId id, const ComponentType& type);
    void eraseComponents(detail::Index index);
    void eraseTree(EntityId id);
    void dispose(EntityId id);

    // Telling observers, also as steps of a change.
    void announce(std::span<const Place> added);
    static void expectArrival(Place place);
    void notifyArrival(Place place);
    /// False if there was nothing new to tell.
    bool notifyRemoval(Place place);
    void notifyRemovals(EntityId id);
    /// Gives each listener that has not yet had it its turn to hear of a component's notice.
    void deliver(Place place, Event event);
    void tell(std::size_t listener, Entity owner, ComponentView component);

    detail::Family& ensureFamily(detail::Index index);
    void attach(detail::Index child, detail::Index parent);
    void detach(detail::Index child);
    /// Appends an entity and its descendants, each after its parent and its elder siblings.
    void collectTree(detail::Index root, std::vector<EntityId>& tree) const;

    void endTick();
    Connection connect(Event event, const ComponentType* type, Observer observer);
    void forgetDisconnected() noexcept;
    void markObservedPools() noexcept;
    void finishRestore();

    detail::Store store_;
    std::size_t busy_ = 0;  ///< Queries and changes under way.
    bool parallel_ = false;
    bool ticking_ = false;
    bool needsSettling_ = false;
    bool sawDisconnected_ = false;
    std::size_t runningSystem_ = detail::none;
    std::uint64_t restores_ = 0;
    detail::Run* innermostRun_ = nullptr;
    std::vector<std::unique_ptr<System>> systems_;
    std::vector<Listener> listeners_;
    std::exception_ptr thrown_;
    std::vector<AnyComponent> overwritten_;  ///< Old values that a running callback may still refer to.
    std::vector<AnyComponent> orphan_;       ///< What `add` returned after an observer had removed it.
    // Observers may destroy and remove too, so these two are stacks: each call works above those of its callers.
    std::vector<EntityId> dying_;
    std::vector<Place> departing_;
    std::vector<std::vector<EntityId>> matchLists_;     ///< One for each depth of nested queries.
    std::vector<std::unique_ptr<detail::Join>> joins_;  ///< One for each filter that has needed one.
    std::unique_ptr<detail::Workers> workers_;
};

}  // namespace alcove::ecs
