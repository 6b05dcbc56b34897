#include "identity.hpp"

#include "library/string_library.hpp"
#include "vm/table.hpp"

#include <alcove/core/digest.hpp>
#include <alcove/lua/lvm.h>
#include <alcove/script/api.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace alcove::script {
namespace {

constexpr std::uint64_t nameOfGlobals = 1;
constexpr std::uint64_t nameOfUnlisted = 2;

/// What scripts can get hold of in the libraries, though no global leads to it.
constexpr std::string_view unlisted = R"(return {
    strings = getmetatable(""), nextItem = ipairs({}), nextCode = utf8.codes(""), nextLaxCode = utf8.codes("", true),
})";

std::uintptr_t addressOf(const TValue& object) { return reinterpret_cast<std::uintptr_t>(object.value_.p); }

bool isSameEntry(const Node& first, const Node& second) {
    return keytt(&first) == keytt(&second) && keyisshrstr(&first) && gckey(&first) == gckey(&second) &&
           rawtt(gval(&first)) == rawtt(gval(&second)) && luaV_rawequalobj(gval(&first), gval(&second)) != 0;
}

/// Nothing for a value that `%p` shows as null.
std::optional<std::uint64_t> shownNumberOf(const Vm& vm, const TValue& value) {
    if (ttisstring(&value)) return digestOf(raw::textOf(value));
    if (!hasAddress(value)) return std::nullopt;
    if (const std::uint64_t name = vm.builtins().nameOf(value)) return name;
    return ttisfulluserdata(&value) ? digestOf(identityOf(vm, value)) : vm.serials.shownAs(raw::serialOf(value)) + 1;
}

}  // namespace

Identity identityOf(const Vm& vm, const TValue& userdata) {
    if (const std::uint64_t name = vm.builtins().nameOf(userdata))
        return {1, static_cast<std::uint32_t>(name >> 32U), static_cast<std::uint32_t>(name)};
    Identity identity{};
    void* memory = raw::memoryOf(&userdata);
    // One with no metatable is the private state of a library's function.
    if (!uvalue(&userdata)->metatable || (vm.identify && vm.identify(memory, identity))) return identity;
    std::memcpy(identity.data(), memory, std::min(uvalue(&userdata)->len, sizeof(identity)));
    return identity;
}

bool Builtins::Original::holds(const Node& node, std::size_t position) const {
    const auto isSame = [&](const Node& old) { return isSameEntry(old, node); };
    return (position < nodes.size() && isSame(nodes[position])) || std::ranges::any_of(nodes, isSame);
}

bool Builtins::Original::isUntouched() const {
    const auto isSame = [](const Node& old, const Node& now) {
        return isempty(gval(&old)) ? isempty(gval(&now)) : isSameEntry(old, now);
    };
    if (table->metatable != metatable || table->alimit != 0 || table->used != nodes.size()) return false;
    // Nearly always, not a byte has changed.
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): other bytes only lead to the full comparison.
    return nodes.empty() || std::memcmp(nodes.data(), table->node, std::span(nodes).size_bytes()) == 0 ||
           std::ranges::equal(nodes, raw::nodesOf(*table), isSame);
}

Builtins::Builtins(lua_State* lua, const BoundApi& api) : closureKinds_(api.api().closures) {
    closureKinds_.push_back(matchIterator);
    nameGlobals(lua);
    for (const Scope& scope : api.api().scopes) {
        for (const Member& member : scope.members)
            addName({{.p = const_cast<Member*>(&member)}, LUA_VLIGHTUSERDATA}, digestOf(scope.name, member.name));
        if (scope.kind != Scope::Kind::Class && scope.kind != Scope::Kind::Object) continue;
        for (const Node& node : raw::nodesOf(raw::tableInRegistry(lua, api.membersOf(scope))))
            addName(node.i_val, digestOf(nameOfUnlisted, scope.name, raw::textOf(*keystrval(&node))));
    }
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "random");
    lua_getupvalue(lua, -1, 1);
    generator_ = {static_cast<const char*>(lua_touserdata(lua, -1)), static_cast<std::size_t>(lua_rawlen(lua, -1))};
    luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pop(lua, 2);
    lastSerial_ = G(lua)->lastserial;
}

void Builtins::acceptRemovals() {
    for (Original& original : tables_) {
        for (std::size_t at = 0; at < original.nodes.size(); ++at) {
            if (isempty(gval(&original.table->node[at]))) setempty(gval(&original.nodes[at]));
        }
    }
}

bool Builtins::addName(const TValue& value, std::uint64_t name) {
    if (!hasAddress(value)) return false;
    byName_[name] = {value.value_, value.tt_};
    if (ttisfulluserdata(&value)) lastUserdata_ = std::max(lastUserdata_, addressOf(value));
    const auto [known, isNew] = names_.try_emplace(value.value_.p, name);
    // Of a function's several names one is chosen, whichever is met first.
    if (!ttistable(&value)) known->second = std::min(known->second, name);
    return isNew;
}

void Builtins::nameGlobals(lua_State* lua) {
    // Objects and their keys are kept from the collector, so that no other comes to have their addresses.
    lua_newtable(lua);
    lua_Integer keptCount = 0;
    const auto keep = [&](const TValue& value) {
        raw::push(lua, value);
        lua_rawseti(lua, -2, ++keptCount);
    };
    luaL_loadbufferx(lua, unlisted.data(), unlisted.size(), "=unlisted", "t");
    lua_call(lua, 0, 1);
    std::vector<Table*> found{&raw::tableInRegistry(lua, LUA_RIDX_GLOBALS), hvalue(raw::at(lua, -1))};
    addName(raw::inRegistry(lua, LUA_RIDX_GLOBALS), nameOfGlobals);
    addName(*raw::at(lua, -1), nameOfUnlisted);
    lua_rawseti(lua, -2, ++keptCount);
    for (std::size_t at = 0; at < found.size(); ++at) {
        const std::uint64_t parent = names_.at(found[at]);
        for (const Node& node : raw::nodesOf(*found[at])) {
            const TValue& value = node.i_val;
            if (isempty(&value) || !keyisshrstr(&node)) continue;
            keep(raw::keyOf(node));
            keep(value);
            const bool isNew = addName(value, digestOf(parent, raw::textOf(*keystrval(&node))));
            if (isNew && ttistable(&value)) found.push_back(hvalue(&value));
        }
    }
    luaL_ref(lua, LUA_REGISTRYINDEX);
    for (Table* table : found) {
        // A table that a script has changed is saved with its metatable, which no global leads to.
        if (table->metatable)
            addName(raw::valueOf(obj2gco(table->metatable)), digestOf(names_.at(table), nameOfUnlisted));
        const std::span<const Node> nodes = raw::nodesOf(*table);
        tables_.push_back(
            {table, table->metatable, {nodes.begin(), nodes.end()}, tables::capacityOf(*table), names_.at(table)});
    }
    std::ranges::sort(tables_, {}, &Original::name);
}

std::uint64_t Builtins::nameOf(const TValue& value) const {
    // Most objects are younger than all of these, and need no look-up.
    if (!hasAddress(value) || raw::serialOf(value) > lastSerial_) return 0;
    if (ttisfulluserdata(&value) && addressOf(value) > lastUserdata_) return 0;
    const auto found = names_.find(value.value_.p);
    return found == names_.end() ? 0 : found->second;
}

const TValue* Builtins::find(std::uint64_t name) const {
    const auto found = byName_.find(name);
    return found == byName_.end() ? nullptr : &found->second;
}

std::uint64_t Builtins::nameOfGlobal(std::string_view key) { return digestOf(nameOfGlobals, key); }

}  // namespace alcove::script

const char* luai_objectname(lua_State* lua, int index, char* buffer) {
    using namespace alcove::script;
    const std::optional<std::uint64_t> number = shownNumberOf(Vm::of(lua), *raw::at(lua, index));
    if (!number) return "(null)";
    *fmt::format_to_n(buffer, LUAI_NAMESIZE - 1, "{:#x}", *number).out = '\0';
    return buffer;
}
