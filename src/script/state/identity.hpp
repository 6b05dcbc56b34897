#pragma once

// What stands in for an object's address, in the state hash and wherever Lua would show one.

#include <alcove/script/bound_api.hpp>
#include <alcove/script/vm.hpp>

#include <unordered_map>
#include <vector>

namespace alcove::script {

/// Whether Lua tells two values of this type apart by their addresses.
inline bool hasAddress(const TValue& value) {
    return !ttisnil(&value) && !ttisboolean(&value) && !ttisnumber(&value) && !ttisstring(&value);
}

/// Of userdata, by what it holds.
Identity identityOf(const Vm& vm, const TValue& userdata);

/// Numbers the objects of a heap from 1, in the order in which a walk meets them.
class ObjectNumbers {
public:
    explicit ObjectNumbers(const Arena& arena) : arena_(arena), numbers_(arena.top() / smallestObject + 1) {}

    /// 0 until it is set.
    std::uint32_t& operator[](const GCObject* object) { return numbers_[arena_.offsetOf(object) / smallestObject]; }

private:
    /// No two objects begin within so many bytes.
    static constexpr std::size_t smallestObject = offsetof(LClosure, upvals);

    const Arena& arena_;
    std::vector<std::uint32_t> numbers_;  ///< By place in the heap, which keeps neighbours close.
};

/// The tables, functions and objects that are there before any script runs. A digest and a saved game take them by
/// name, so that neither changes when the API grows.
class Builtins {
public:
    struct Original {
        Table* table;
        Table* metatable;
        std::vector<Node> nodes;
        unsigned capacity;
        std::uint64_t name;

        /// Whether the table had this entry at first. `position` is where to look before searching.
        [[nodiscard]] bool holds(const Node& node, std::size_t position) const;
        [[nodiscard]] bool isUntouched() const;
    };

    Builtins(lua_State* lua, const BoundApi& api);
    /// Takes the entries that have been removed since for ones that were never there.
    void acceptRemovals();

    /// A digest of the name of an object, a C function or a `Member`; 0 if it is not built in.
    [[nodiscard]] std::uint64_t nameOf(const TValue& value) const;
    /// The other way, by any of its names. Null if there is none.
    [[nodiscard]] const TValue* find(std::uint64_t name) const;
    [[nodiscard]] std::span<const ClosureKind> closureKinds() const { return closureKinds_; }
    /// What the name of a global with that key would be.
    [[nodiscard]] static std::uint64_t nameOfGlobal(std::string_view key);
    /// As they were at first, by name.
    [[nodiscard]] std::span<const Original> tables() const { return tables_; }
    /// The bytes behind `math.random`.
    [[nodiscard]] std::string_view generator() const { return generator_; }

private:
    /// True if it had no name yet.
    bool addName(const TValue& value, std::uint64_t name);
    void nameGlobals(lua_State* lua);

    std::unordered_map<const void*, std::uint64_t> names_;
    std::unordered_map<std::uint64_t, TValue> byName_;
    std::vector<ClosureKind> closureKinds_;
    std::vector<Original> tables_;
    std::string_view generator_;
    std::uint64_t lastSerial_;
    std::uintptr_t lastUserdata_ = 0;  ///< The highest address of any that has a name.
};

}  // namespace alcove::script
