#pragma once

#include <alcove/script/api.hpp>
#include <alcove/script/raw.hpp>

#include <cstdint>

namespace alcove::script {

/// Finds a scope's properties, and a class's methods, by the address of their name, which Lua interns.
class PropertyTable {
public:
    struct Slot {
        const void* name = nullptr;
        const Member* member = nullptr;  ///< If it is a property.
        raw::Value method{};             ///< Nil unless it is a method.
    };

    explicit PropertyTable(const Scope& owner);

    /// That of a userdata's class, which is the first element of its metatable. Null if it is of no class.
    static const PropertyTable* of(const raw::Value& userdata) {
        return inMetatable(userdata.as<raw::Userdata>().metatable);
    }
    static const PropertyTable* inMetatable(const void* metatable) {
        const auto& table = *static_cast<const raw::Table*>(metatable);
        return table.arrayLimit > 0 ? &table.array->as<PropertyTable>() : nullptr;
    }

    /// Makes the slot for a name.
    Slot& add(lua_State* lua, const std::string& name);

    /// An empty one for an unknown name.
    [[nodiscard]] const Slot& slotFor(const void* name) const {
        for (std::size_t at = reinterpret_cast<std::uintptr_t>(name) >> 3U;; ++at) {
            const Slot& slot = slots_[at & mask_];
            if (slot.name == name || !slot.name) return slot;
        }
    }
    [[nodiscard]] const Member* find(const void* name) const { return slotFor(name).member; }

    const Scope& scope;

private:
    std::size_t mask_;
    std::vector<Slot> slots_;
};

/// An API as it stands in one Lua state.
class Installation {
public:
    Installation(lua_State* lua, const Api& api);

    /// Apart from the constructor, because constants may be of the API's own classes.
    void publishConstants(lua_State* lua) const;
    void refresh(lua_State* lua) const;

    [[nodiscard]] const void* metatableOf(int scopeIndex) const {
        return metatables_[static_cast<std::size_t>(scopeIndex)];
    }
    /// The string "__index".
    [[nodiscard]] const raw::String& indexName() const { return *static_cast<const raw::String*>(indexName_); }
    /// What `ipairs` returns.
    [[nodiscard]] lua_CFunction listIterator() const { return listIterator_; }
    /// The registry index of the function behind `a.b.x = value`.
    [[nodiscard]] int writeThrough() const { return writeThrough_; }

private:
    void install(lua_State* lua, const Scope& scope);

    const Api& api_;
    std::vector<const void*> metatables_;
    std::vector<int> memberTables_;  ///< The registry index of each scope's functions and constants.
    std::deque<PropertyTable> tables_;
    std::vector<std::pair<const Scope*, int>> perFrameTables_;
    const void* indexName_;
    lua_CFunction listIterator_;
    int writeThrough_ = LUA_NOREF;
};

}  // namespace alcove::script
