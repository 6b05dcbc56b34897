#pragma once

#include <alcove/ecs/group.hpp>

namespace alcove::ecs {

/// A set of component values outside any world: a recipe for entities.
class DataConfig {
public:
    DataConfig() = default;
    DataConfig(std::initializer_list<AnyComponent> components);

    /// Throws `ComponentAlreadyExists` for a second value of a type that is not declared multiple.
    DataConfig& add(AnyComponent component);
    /// Makes this the only value of its type.
    DataConfig& set(AnyComponent component);

    template <Component T>
    bool remove() {
        return remove(componentType<T>);
    }
    bool remove(const ComponentType& type);

    /// The first T, or null.
    template <Component T>
    [[nodiscard]] const T* find() const {
        for (const AnyComponent& component : components_) {
            if (const T* value = component.as<T>()) return value;
        }
        return nullptr;
    }
    template <Component T>
    [[nodiscard]] bool has() const {
        return find<T>() != nullptr;
    }
    [[nodiscard]] std::span<const AnyComponent> components() const { return components_; }

    /// Adds or overwrites each type that it holds, and leaves other types alone: all of them or none.
    void apply(Entity entity) const;
    void apply(const Group& group) const;

private:
    std::vector<AnyComponent> components_;
};

}  // namespace alcove::ecs
