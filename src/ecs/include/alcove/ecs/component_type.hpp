#pragma once

#include <alcove/ecs/bytes.hpp>

#include <atomic>
#include <memory>
#include <string_view>

namespace alcove::ecs {

/// Any copyable type is a component.
template <class T>
concept Component = std::is_object_v<T> && !std::is_const_v<T> && std::is_copy_constructible_v<T>;

/// What is known of a component type at run time. There is one for each type, so addresses can be compared.
struct ComponentType {
    using Relink = std::function<void(EntityId&)>;

    std::string_view name;  ///< From its traits, or else as the compiler spells it.
    bool named = false;
    bool multiple = false;
    bool oneShot = false;
    bool local = false;
    bool intrinsic = false;

    // The rest is for the library, and deals in the stored form, `detail::Stored<T>`.
    bool trivial = false;
    std::size_t size = 0;
    std::size_t alignment = 0;
    std::atomic<std::uint32_t>* index = nullptr;
    void* (*value)(void* stored) = nullptr;
    void (*copy)(void* memory, const void* stored) = nullptr;
    void (*move)(void* memory, void* stored) noexcept = nullptr;
    void (*destroy)(void* stored) noexcept = nullptr;
    void (*relink)(void* stored, const Relink& visit) = nullptr;
    void (*hash)(Writer& out, const void* stored) = nullptr;  ///< Null where the type cannot, as are the next two.
    void (*write)(Writer& out, const void* stored) = nullptr;
    void (*read)(Reader& in, void* memory) = nullptr;
};

namespace detail {

/// Keeps a value whose move may throw on the heap, so that rearranging a pool never fails half way.
template <class T>
class Boxed {
public:
    explicit Boxed(const T& value) : value_(std::make_unique<T>(value)) {}
    // A hole in a pool may hold a box that was moved from.
    Boxed(const Boxed& other) : value_(other.value_ ? std::make_unique<T>(std::as_const(*other.value_)) : nullptr) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(const Boxed&) = delete;
    Boxed& operator=(Boxed&&) = delete;
    ~Boxed() = default;

    [[nodiscard]] T& get() const { return *value_; }

private:
    std::unique_ptr<T> value_;
};

template <class T>
using Stored = std::conditional_t<std::is_nothrow_move_constructible_v<T>, T, Boxed<T>>;

template <class T>
T& unbox(Stored<T>& stored) {
    if constexpr (std::is_same_v<Stored<T>, T>) {
        return stored;
    } else {
        return stored.get();
    }
}

template <class T>
T& valueIn(const void* stored) {
    return unbox<T>(*static_cast<Stored<T>*>(const_cast<void*>(stored)));
}

/// Where worlds keep their pool of T; 0 until one is made. It varies between runs, so nothing is ordered by it.
template <class T>
inline constinit std::atomic<std::uint32_t> typeIndex{0};

template <class T>
constexpr std::string_view spelling() {
    const std::string_view signature = __PRETTY_FUNCTION__;
    const std::size_t start = signature.find("T = ") + 4;
    const std::size_t semicolon = signature.find(';', start);
    return signature.substr(start, (semicolon == std::string_view::npos ? signature.size() - 1 : semicolon) - start);
}

template <class T>
constexpr std::string_view nameOf() {
    if constexpr (requires { Traits<T>::name; }) {
        return Traits<T>::name;
    } else {
        return spelling<T>();
    }
}

template <class T>
void visitLinks(T& value, const ComponentType::Relink& visit) {
    if constexpr (std::is_same_v<T, EntityId>) {
        visit(value);
    } else if constexpr (requires { Traits<T>::links(value, visit); }) {
        Traits<T>::links(value, visit);
    } else if constexpr (HasMembers<T>) {
        auto members = Traits<T>::members(value);
        visitLinks(members, visit);
    } else if constexpr (Optional<T>) {
        if (value.has_value()) visitLinks(*value, visit);
    } else if constexpr (SortedContainer<T> && requires { value.extract(value.begin()); }) {
        // Keys cannot change in place, so each node leaves and is sorted in again.
        T sorted(value.key_comp(), value.get_allocator());
        while (!value.empty()) {
            auto node = value.extract(value.begin());
            if constexpr (requires { node.mapped(); }) {
                visitLinks(node.key(), visit);
                visitLinks(node.mapped(), visit);
            } else {
                visitLinks(node.value(), visit);
            }
            sorted.insert(sorted.end(), std::move(node));
        }
        value.swap(sorted);
    } else if constexpr (FixedArray<T> || Sequence<T>) {
        for (auto&& item : value) visitLinks(item, visit);
    } else if constexpr (TupleLike<T> && !std::is_const_v<T>) {
        std::apply([&](auto&... parts) { (visitLinks(parts, visit), ...); }, value);
    }
}

template <class T>
constexpr void describeBytes(ComponentType& type) {
    if constexpr (Encodable<T>) {
        type.write = [](Writer& out, const void* stored) { out.write(valueIn<T>(stored)); };
        type.hash = type.write;
        if constexpr (std::is_default_constructible_v<T>) {
            type.read = [](Reader& in, void* memory) { ::new (memory) Stored<T>(in.next<T>()); };
        }
    }
    if constexpr (requires(const T& value) { Traits<T>::hash(value); }) {
        type.hash = [](Writer& out, const void* stored) { out.write(Traits<T>::hash(valueIn<T>(stored))); };
    }
}

template <Component T>
constexpr ComponentType describe() {
    using S = Stored<T>;
    ComponentType type;
    type.name = nameOf<T>();
    type.named = requires { Traits<T>::name; };
    type.multiple = Multiple<T>;
    type.oneShot = requires { requires Traits<T>::oneShot; };
    type.local = requires { requires Traits<T>::local; };
    type.intrinsic = requires { requires Traits<T>::intrinsic; };
    type.trivial = std::is_trivially_copyable_v<S>;
    type.size = sizeof(S);
    type.alignment = alignof(S);
    type.index = &typeIndex<T>;
    type.value = [](void* stored) -> void* { return std::addressof(valueIn<T>(stored)); };
    type.copy = [](void* memory, const void* stored) { ::new (memory) S(*static_cast<const S*>(stored)); };
    type.move = [](void* memory, void* stored) noexcept { ::new (memory) S(std::move(*static_cast<S*>(stored))); };
    type.destroy = [](void* stored) noexcept { std::destroy_at(static_cast<S*>(stored)); };
    type.relink = [](void* stored, const ComponentType::Relink& visit) { visitLinks(valueIn<T>(stored), visit); };
    describeBytes<T>(type);
    return type;
}

}  // namespace detail

template <Component T>
inline constexpr ComponentType componentType = detail::describe<T>();

/// Looks at a component of any type without owning it.
class ComponentView {
public:
    ComponentView(const ComponentType& type, void* value) : type_(&type), value_(value) {}

    [[nodiscard]] const ComponentType& type() const { return *type_; }
    [[nodiscard]] void* data() const { return value_; }

    /// Null if it is of another type.
    template <Component T>
    [[nodiscard]] T* as() const {
        return type_->index == &detail::typeIndex<T> ? static_cast<T*>(value_) : nullptr;
    }

private:
    const ComponentType* type_;
    void* value_;
};

}  // namespace alcove::ecs
