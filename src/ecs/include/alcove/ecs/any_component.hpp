#pragma once

#include <alcove/ecs/component_type.hpp>

namespace alcove::ecs {

/// Owns one component value of any type, so that a list can mix types.
class AnyComponent {
public:
    template <class T>
        requires(!std::is_same_v<T, AnyComponent> && Component<T>)
    AnyComponent(T value) : memory_(allocate(componentType<T>)) {  // NOLINT(google-explicit-constructor)
        ::new (memory_.get()) detail::Stored<T>(std::move(value));
    }

    AnyComponent(const AnyComponent& other) : AnyComponent(other.type(), other.stored()) {}
    AnyComponent(AnyComponent&&) noexcept = default;
    AnyComponent& operator=(AnyComponent other) noexcept;
    ~AnyComponent();

    [[nodiscard]] const ComponentType& type() const { return *memory_.get_deleter().type; }
    [[nodiscard]] ComponentView view() { return {type(), type().value(stored())}; }

    [[nodiscard]] const void* data() const { return type().value(stored()); }

    /// Null if it is of another type.
    template <Component T>
    [[nodiscard]] const T* as() const {
        return ComponentView(type(), type().value(stored())).as<T>();
    }

private:
    friend class World;
    friend class Entity;
    friend class Blueprint;

    struct Free {
        const ComponentType* type;
        void operator()(void* memory) const noexcept;
    };
    using Memory = std::unique_ptr<void, Free>;

    /// Copies a value in its stored form.
    AnyComponent(const ComponentType& type, const void* stored);
    /// Takes over a value that has been constructed there.
    explicit AnyComponent(Memory memory) : memory_(std::move(memory)) {}
    static Memory allocate(const ComponentType& type);
    [[nodiscard]] void* stored() const { return memory_.get(); }

    Memory memory_;
};

}  // namespace alcove::ecs
