#pragma once

// Declares Lua functions and properties from lambdas, once each:
//
//     Binder(api, Scope::Kind::Table, "Game").function("FindEntity(name)", "The first entity of that name.",
//         [](Game& game, std::string_view name) { return game.find(name); });
//
// The signature names the parameters. Their types and that of the result come from the lambda's, unless the signature
// gives them: "Raycast(length, filter: string|Entity): RayHit?".

#include <alcove/script/stack.hpp>

#include <tuple>

namespace alcove::script {

/// Specialised, with `get(lua_State*)`, for each type of parameter that the engine supplies and scripts do not.
template <class T>
struct Context;

template <>
struct Context<lua_State*> {
    static lua_State* get(lua_State* lua) { return lua; }
};

template <>
struct Context<Vm&> {
    static Vm& get(lua_State* lua) { return Vm::of(lua); }
};

/// Raises the exception as a Lua error that names the member.
int raise(lua_State* lua, const Member& member, const std::exception& error);
/// The same inside a function that the API declared.
int raise(lua_State* lua, const std::exception& error);

namespace detail {

template <class T>
concept FromContext = requires(lua_State* lua) { Context<T>::get(lua); };

template <class T>
concept Peekable = !FromContext<T> && requires(void* memory) { Stack<std::decay_t<T>>::peek(memory); };

template <class T>
decltype(auto) fetch(lua_State* lua, int index) {
    if constexpr (FromContext<T>) {
        return Context<T>::get(lua);
    } else {
        return Stack<std::decay_t<T>>::get(lua, index);
    }
}

template <class F>
struct Shape : Shape<decltype(&F::operator())> {};

template <class F, class Result, class... Args>
struct Shape<Result (F::*)(Args...) const> {
    /// Where each parameter is on the stack. A setter's last is its value, which comes after the key.
    static constexpr auto indexes(bool isSetter) {
        std::array<int, sizeof...(Args) + 1> found{};
        [[maybe_unused]] std::size_t at = 0;
        [[maybe_unused]] int next = 1;
        ((found[at++] = FromContext<Args> ? 0 : next++), ...);
        if (isSetter) found[at - 1] = 3;
        return found;
    }

    template <bool IsSetter>
    static int invoke(lua_State* lua) {
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            [[maybe_unused]] static constexpr auto where = indexes(IsSetter);
            // In braces, so that every compiler checks the arguments from left to right.
            [[maybe_unused]] std::tuple<decltype(fetch<Args>(lua, 0))...> arguments{fetch<Args>(lua, where[I])...};
            if constexpr (std::is_void_v<Result>) {
                F{}(std::get<I>(arguments)...);
                return 0;
            } else if constexpr (std::is_same_v<Result, Pushed>) {
                return F{}(std::get<I>(arguments)...).count;
            } else {
                using Results = Stack<std::decay_t<Result>>;
                Results::push(lua, F{}(std::get<I>(arguments)...));
                if constexpr (requires { Results::count; }) return Results::count;
                return 1;
            }
        }(std::index_sequence_for<Args...>{});
    }

    /// For a getter that needs only its object, where that can be had from the userdata's memory.
    static auto peeker() -> Peek (*)(void*, const Member&, Vec3&) {
        if constexpr (sizeof...(Args) == 1 && (Peekable<Args> && ...)) {
            return [](void* memory, const Member&, Vec3& out) {
                return peekAt(F{}(Stack<std::decay_t<Args>>::peek(memory)...), out);
            };
        }
        return nullptr;
    }

    /// For a function of floats alone.
    static auto calculator() -> Peek (*)(const float*, Vec3&) {
        if constexpr (std::is_same_v<Result, float> && (std::is_same_v<Args, float> && ...)) {
            return [](const float* arguments, Vec3& out) {
                return [&]<std::size_t... I>(std::index_sequence<I...>) {
                    return peekAt(F{}(arguments[I]...), out);
                }(std::index_sequence_for<Args...>{});
            };
        }
        return nullptr;
    }

    template <class T>
    static std::string (*nameOf())() {
        if constexpr (std::is_void_v<T> || FromContext<T>) {
            return nullptr;
        } else {
            return &Stack<std::decay_t<T>>::name;
        }
    }

    /// The result's, then each parameter's; null for none.
    static std::array<std::string (*)(), sizeof...(Args) + 1> names() { return {nameOf<Result>(), nameOf<Args>()...}; }
};

template <class F>
int function(lua_State* lua) {
    try {
        return Shape<F>::template invoke<false>(lua);
    } catch (const std::exception& error) {
        return raise(lua, error);
    }
}

template <class F, bool IsSetter>
void accessor(lua_State* lua, const Member&) {
    Shape<F>::template invoke<IsSetter>(lua);
}

}  // namespace detail

/// Adds members to one scope. In a class, each lambda's first argument from Lua is the object.
class Binder {
public:
    Binder(Api& api, Scope::Kind kind, std::string_view name, std::string_view help = "")
        : scope(api.scope(kind, name, help)) {}

    template <class T>
    static Binder forClass(Api& api, std::string_view help) {
        Binder binder(api, Scope::Kind::Class, Userdata<T>::name, help);
        classOf<T> = binder.scope.index;
        return binder;
    }

    /// In a class, a name that starts with `__` is a metamethod.
    template <class F>
    Member& function(std::string_view signature, std::string_view help, F) {
        Member& member = declare(Member::Kind::Function, signature, help, detail::Shape<F>::names());
        member.function = &detail::function<F>;
        member.calculate = detail::Shape<F>::calculator();
        return member;
    }

    template <class Get>
    Member& property(std::string_view signature, std::string_view help, Get) {
        Member& member = declare(Member::Kind::Property, signature, help, detail::Shape<Get>::names());
        member.get = &detail::accessor<Get, false>;
        member.peek = detail::Shape<Get>::peeker();
        return member;
    }

    template <class Get, class Set>
    Member& property(std::string_view signature, std::string_view help, Get getter, Set) {
        Member& member = property(signature, help, getter);
        member.set = &detail::accessor<Set, true>;
        return member;
    }

    /// A value that is worked out once.
    template <class Get>
    void constant(std::string_view signature, std::string_view help, Get getter) {
        property(signature, help, getter).kind = Member::Kind::Constant;
    }

    /// A property for each field that scripts may see. `Access::read(lua, member)` gives the struct, and
    /// `Access::write(lua, member)` stores the value with `storeField`.
    template <class Access>
    void fields(const Fields& list, const void* data = nullptr) {
        for (const Field& each : list) {
            if (!each.readable) continue;
            Member& member = scope.add({.kind = Member::Kind::Property,
                                        .name = each.name,
                                        .help = std::string(each.help),
                                        .type = typeOf(each),
                                        .field = &each,
                                        .data = data});
            member.get = [](lua_State* lua, const Member& self) {
                pushField(lua, *self.field, Access::read(lua, self));
            };
            if constexpr (requires { &Access::peek; }) member.peek = &Access::peek;
            if constexpr (requires { &Access::poke; })
                member.poke = each.writable && each.type == FieldType::Vector3 ? &Access::poke : nullptr;
            if (each.writable) member.set = &Access::write;
        }
    }

    /// Adds a member from its signature alone; the caller says what it does.
    Member& declare(Member::Kind kind, std::string_view signature, std::string_view help,
                    std::span<std::string (*const)()> types = {});

    Scope& scope;
};

/// Where a setter finds its value.
inline constexpr int assignedValue = 3;

/// The member whose function is running.
const Member& runningMember(lua_State* lua);

}  // namespace alcove::script
