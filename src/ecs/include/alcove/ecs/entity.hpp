#pragma once

#include <alcove/ecs/world.hpp>

#include <iosfwd>

namespace alcove::ecs {

class DataConfig;

/// The components of one type on one entity, in order. Good until that type is next added or removed.
template <class T>
class Instances {
public:
    class Iterator {
    public:
        using value_type = std::remove_const_t<T>;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const detail::Pool* pool, detail::Row row) : pool_(pool), row_(row) {}
        T& operator*() const { return pool_->at<value_type>(row_); }
        Iterator& operator++() {
            row_ = pool_->next(row_);
            return *this;
        }
        Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
        bool operator==(const Iterator& other) const { return row_ == other.row_; }

    private:
        const detail::Pool* pool_ = nullptr;
        detail::Row row_ = detail::none;
    };

    Instances(const detail::Pool* pool, detail::Row first) : first_(pool, first) {}
    [[nodiscard]] Iterator begin() const { return first_; }
    [[nodiscard]] Iterator end() const { return {}; }
    [[nodiscard]] bool empty() const { return begin() == end(); }
    [[nodiscard]] std::size_t size() const {
        std::size_t count = 0;
        for (Iterator at = begin(); at != end(); ++at) ++count;
        return count;
    }

private:
    Iterator first_;
};

/// A handle to an entity. It is as cheap to copy as a pointer, and as with a pointer its constness is not the
/// entity's. Once the entity is dead, questions and removals are harmless and all else throws `EntityNotAlive`.
class Entity {
public:
    Entity() = default;

    // Identity

    /// Its slot in the pool, which a later entity may use again.
    [[nodiscard]] std::uint32_t id() const { return id_.index; }
    /// Higher at each use of the slot; 0 unless the entity is alive.
    [[nodiscard]] std::uint32_t generation() const { return isAlive() ? id_.generation : 0; }
    /// Changes when a component is added, removed or written; 0 unless the entity is alive.
    [[nodiscard]] std::uint32_t version() const {
        if (!isAlive()) return 0;
        if (world_->innermostRun_) world_->countPendingWrites();
        return store().versionAt(id_.index);
    }
    [[nodiscard]] EntityId entityId() const { return id_; }
    operator EntityId() const { return id_; }  // NOLINT(google-explicit-constructor)
    /// Null for an empty handle.
    [[nodiscard]] World* world() const { return world_; }

    [[nodiscard]] bool isAlive() const { return world_ && store().isAlive(id_); }
    /// The same as `isAlive`, which always checks bounds.
    [[nodiscard]] bool isAliveWithBoundsCheck() const { return isAlive(); }
    /// Whether this handle never named an entity.
    [[nodiscard]] bool isEmpty() const { return id_.isEmpty(); }

    /// Good until a name in this world is next set or dropped.
    [[nodiscard]] std::string_view name() const;
    void setName(std::string_view name) const;
    [[nodiscard]] EntityFlag flag() const;
    void setFlag(EntityFlag flag) const;

    [[nodiscard]] std::string toString() const;
    [[nodiscard]] std::string toStringNoVersion() const;
    [[nodiscard]] std::string toSmallString() const;

    // Reading and writing. For a type declared multiple, these mean the first.

    template <Component... Ts>
    [[nodiscard]] bool has() const {
        return sizeof...(Ts) == 0 ? isAlive() : ((locate<Ts>().row != detail::none) && ...);
    }
    template <Component T>
    [[nodiscard]] const T& read() const {
        const Place place = require<T>();
        return place.pool->at<T>(place.row);
    }
    /// Counts as a write.
    template <Component T>
    [[nodiscard]] T& get() const {
        return access<T>(require<T>());
    }
    /// Null if there is none. It counts as a write unless T is const.
    template <class T>
    [[nodiscard]] T* find() const {
        const Place place = locate<std::remove_const_t<T>>();
        return place.row == detail::none ? nullptr : std::addressof(access<T>(place));
    }
    /// Write access that versions and change filters do not see, for caches derived from other state.
    template <Component T>
    [[nodiscard]] T* findUntracked() const {
        return isAlive() ? store().template find<T>(id_.index) : nullptr;
    }
    /// Intrinsic types are not counted.
    [[nodiscard]] std::size_t componentCount() const;

    // Adding and removing

    /// Throws `ComponentAlreadyExists` if it has a T, unless T is declared multiple.
    template <Component T>
    T& add(T component = {}) const {
        requireAlive();
        detail::Pool& pool = world_->ensurePool<T>();
        if (!Multiple<T> && pool.find(id_.index) != detail::none) [[unlikely]] {
            throwDuplicate(pool.type().name);
        }
        if (world_->isQuiet(pool)) return world_->insertQuietly<T>(pool, id_.index, std::move(component));
        detail::Stored<T> stored(std::move(component));
        return *static_cast<T*>(world_->add(id_.index, pool.type(), std::addressof(stored)));
    }
    template <Component T>
    const Entity& operator+=(T component) const {
        add(std::move(component));
        return *this;
    }
    /// Adds, or overwrites the first.
    template <Component T>
    T& set(T component) const {
        const Place place = locate<T>();
        if (place.row == detail::none) return add(std::move(component));
        if constexpr (std::is_nothrow_move_constructible_v<T>) {
            T* value = std::addressof(access<T>(place));
            std::destroy_at(value);
            return *std::construct_at(value, std::move(component));
        } else {
            return *static_cast<T*>(world_->overwrite(id_.index, AnyComponent(std::move(component))));
        }
    }
    /// Adds all of them or none. One range of `AnyComponent` stands for its elements.
    template <Component... Ts>
    void addAll(Ts... components) const {
        std::vector<AnyComponent> list;
        (appendTo(list, std::move(components)), ...);
        addList(std::move(list));
    }
    void addAll(std::initializer_list<AnyComponent> components) const { addList(components); }

    /// Removes every T, and says whether there was one.
    template <Component T>
    bool remove() const {
        const Place place = locate<T>();
        if (place.row == detail::none) return false;
        if (!world_->isQuiet(*place.pool)) return world_->removeType(id_, place.pool->type());
        place.pool->erasePlain<T>(id_.index, place.row);
        store().versions[id_.index] += 1 + place.pool->sweeps();
        return true;
    }
    /// Removes that very component. False if it is not one of this entity's.
    template <Component T>
    bool remove(const T& component) const {
        return world_ && world_->remove(locateValue(componentType<T>, std::addressof(component)));
    }
    /// Keeps the name, flag, family and other intrinsic types.
    void removeAll() const;

    // Several components of one type

    /// Counts as a write to each unless T is const.
    template <class T>
    [[nodiscard]] Instances<T> all() const {
        const Place first = locate<std::remove_const_t<T>>();
        if constexpr (!std::is_const_v<T>) {
            for (Place at = first; at.row != detail::none; at.row = at.pool->next(at.row)) access<T>(at);
        }
        return {first.pool, first.row};
    }
    /// `InstanceId::None` if it is not one of this entity's.
    template <Multiple T>
    [[nodiscard]] InstanceId instanceOf(const T& component) const {
        const Place place = locateValue(componentType<T>, std::addressof(component));
        return place.row == detail::none ? InstanceId::None : place.pool->instanceAt(place.row);
    }
    template <class T>
    [[nodiscard]] T* find(InstanceId instance) const {
        const Place place = locate(componentType<std::remove_const_t<T>>, instance);
        return place.row == detail::none ? nullptr : std::addressof(access<T>(place));
    }
    template <Multiple T>
    bool remove(InstanceId instance) const {
        return instance != InstanceId::None && remove(componentType<T>, instance);
    }
    /// Moves it to a position among the entity's Ts, counted from 0 and limited to the last.
    template <Multiple T>
    void reorder(InstanceId instance, std::size_t position) const {
        if (instance == InstanceId::None) throwMissing(componentType<T>.name);
        reorder(componentType<T>, instance, position);
    }

    // Copying and moving. The other entity may be in another world; links that would cross worlds become empty.

    /// Moves the first T, or the one named. Throws `ComponentNotFound` if it is missing or `destination` is empty.
    template <Component T>
    T& moveComponent(Entity destination, InstanceId instance = InstanceId::None) const {
        return *static_cast<T*>(moveComponent(componentType<T>, instance, destination).data());
    }
    /// Afterwards this entity has exactly the Ts that the source has, which may be none.
    template <Component T>
    void setAs(Entity source) const {
        setAs(componentType<T>, source);
    }
    template <Component T>
    void setAs(const DataConfig& config) const {
        setAs(componentType<T>, config);
    }
    /// Replaces its components with copies of the source's, and with `copyHierarchy` its children likewise.
    void copyFrom(Entity source, bool copyHierarchy = true) const;
    /// A deep copy with no parent. Links inside the copied tree point at the copies.
    Entity clone() const;
    Entity clone(std::string_view name) const;
    Entity cloneInto(World& world) const;
    /// Takes its descendants along, and returns the new handle.
    Entity moveTo(World& world) const;

    // Hierarchy

    [[nodiscard]] Entity parent() const;
    /// Makes it the parent's last child. An empty handle makes it a root.
    void setParent(Entity parent) const;
    [[nodiscard]] Entity firstChild() const;
    [[nodiscard]] Entity nextSibling() const;
    [[nodiscard]] std::vector<Entity> children() const;
    /// Itself and its descendants, each after its parent.
    [[nodiscard]] std::vector<Entity> tree() const;

    // Ending

    /// Destroys it and its descendants now.
    void destroy() const {
        if (isAlive()) world_->destroy(id_);
    }
    /// Destroys it at the end of the tick.
    void destroyLater() const;
    /// Drops its components and name and takes it out of its world, which is what `destroy` does.
    void reset() const { destroy(); }

    // The same for a type that is chosen at run time. `InstanceId::None` means the first.

    /// Null if there is none. The first counts as a write.
    [[nodiscard]] void* find(const ComponentType& type, InstanceId instance) const;
    [[nodiscard]] const void* read(const ComponentType& type, InstanceId instance) const {
        const Place place = locate(type, instance);
        return place.row == detail::none ? nullptr : type.value(place.pool->storedAt(place.row));
    }
    [[nodiscard]] std::vector<InstanceId> instances(const ComponentType& type) const;
    [[nodiscard]] InstanceId firstInstance(const ComponentType& type) const;
    ComponentView add(AnyComponent component) const;
    bool remove(const ComponentType& type) const;
    bool remove(const ComponentType& type, InstanceId instance) const;
    void reorder(const ComponentType& type, InstanceId instance, std::size_t position) const;
    ComponentView moveComponent(const ComponentType& type, InstanceId instance, Entity destination) const;
    void setAs(const ComponentType& type, Entity source) const;
    void setAs(const ComponentType& type, const DataConfig& config) const;

    friend bool operator==(const Entity&, const Entity&) = default;

private:
    friend class World;
    friend class Blueprint;
    friend class DataConfig;
    template <class T>
    friend class Lookup;
    using Place = World::Place;

    Entity(World* world, EntityId id) : world_(world), id_(id) {}
    [[nodiscard]] detail::Store& store() const { return world_->store_; }

    template <class T>
    [[nodiscard]] Place locate() const {
        detail::Pool* pool = world_ ? store().template pool<T>() : nullptr;
        return {pool, pool ? store().rowOf(id_, *pool) : detail::none};
    }
    [[nodiscard]] Place locate(const ComponentType& type, InstanceId instance) const {
        detail::Pool* pool = isAlive() ? store().pool(type) : nullptr;
        if (!pool) return {nullptr, detail::none};
        return {pool, instance == InstanceId::None ? pool->find(id_.index) : pool->find(id_.index, instance)};
    }
    [[nodiscard]] Place locateValue(const ComponentType& type, const void* value) const;
    template <class T>
    [[nodiscard]] Place require() const {
        const Place place = locate<T>();
        if (place.row == detail::none) [[unlikely]] {
            throwMissing(componentType<T>.name);
        }
        return place;
    }
    template <class T>
    T& access(Place place) const {
        if constexpr (!std::is_const_v<T>) world_->touch(*place.pool, id_.index, place.row);
        return place.pool->at<std::remove_const_t<T>>(place.row);
    }
    void requireAlive() const {
        if (!isAlive()) [[unlikely]] {
            throwNotAlive(*this);
        }
    }

    template <class T>
    static void appendTo(std::vector<AnyComponent>& list, T item) {
        if constexpr (requires { requires std::is_same_v<std::decay_t<decltype(*item.begin())>, AnyComponent>; }) {
            list.insert(list.end(), item.begin(), item.end());
        } else {
            list.emplace_back(std::move(item));
        }
    }
    void addList(std::vector<AnyComponent> components) const;
    void replaceType(const ComponentType& type, std::vector<AnyComponent> components) const;
    [[nodiscard]] Entity relative(detail::Index detail::Family::*link) const;

    // These take the handle by value, so that on the fast path it can stay in registers.
    void throwMissing(std::string_view type) const { throwMissing(*this, type); }
    void throwDuplicate(std::string_view type) const { throwDuplicate(*this, type); }
    [[noreturn]] static void throwNotAlive(Entity entity);
    [[noreturn]] static void throwMissing(Entity entity, std::string_view type);
    [[noreturn]] static void throwDuplicate(Entity entity, std::string_view type);

    World* world_ = nullptr;
    EntityId id_;
};

std::ostream& operator<<(std::ostream& out, const Entity& entity);

inline Entity World::create() {
    if (parallel_) [[unlikely]] {
        requireSerial();
    }
    return {this, store_.allocate()};
}

inline Entity World::entity(EntityId id) { return id.isEmpty() ? Entity{} : Entity{this, id}; }

namespace detail {

template <class T, class F>
World::Observer typedObserver(F observer) {
    return [observer = std::move(observer)](Entity entity, ComponentView component) mutable {
        if constexpr (std::is_invocable_v<F&, Entity, T&>) {
            observer(entity, *component.as<T>());
        } else {
            observer(entity);
        }
    };
}

}  // namespace detail

template <Component T, class F>
Connection World::onAdded(F observer) {
    return connect(Event::Added, &componentType<T>, detail::typedObserver<T>(std::move(observer)));
}

template <Component T, class F>
Connection World::onRemoved(F observer) {
    return connect(Event::Removed, &componentType<T>, detail::typedObserver<T>(std::move(observer)));
}

}  // namespace alcove::ecs

template <>
struct std::hash<alcove::ecs::Entity> {
    std::size_t operator()(const alcove::ecs::Entity& entity) const noexcept {
        return std::hash<alcove::ecs::EntityId>{}(entity.entityId());
    }
};
