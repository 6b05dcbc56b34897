#pragma once

#include <alcove/script/api.hpp>

#include <cstdint>

namespace alcove::script {

/// Finds a scope's properties by the address of their name, which Lua interns.
class PropertyTable {
public:
    PropertyTable(lua_State* lua, const Scope& scope);

    [[nodiscard]] const Member* find(const void* name) const {
        for (std::size_t at = slotOf(name);; at = (at + 1) & mask_) {
            if (slots_[at].name == name || !slots_[at].name) return slots_[at].member;
        }
    }

    const Scope& scope;

private:
    struct Slot {
        const void* name = nullptr;
        const Member* member = nullptr;
    };

    [[nodiscard]] std::size_t slotOf(const void* name) const {
        return reinterpret_cast<std::uintptr_t>(name) >> 3U & mask_;
    }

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

    /// The registry index of a class's metatable. Those are the first to be made, so it needs no look-up.
    static int metatableOf(int scopeIndex) { return firstMetatable + scopeIndex; }
    /// The registry index of the function behind `a.b.x = value`.
    [[nodiscard]] int writeThrough() const { return writeThrough_; }

private:
    static constexpr int firstMetatable = LUA_RIDX_LAST + 2;

    void install(lua_State* lua, const Scope& scope);

    const Api& api_;
    std::deque<PropertyTable> tables_;
    std::vector<std::pair<const Scope*, int>> perFrameTables_;
    int writeThrough_ = LUA_NOREF;
};

}  // namespace alcove::script
