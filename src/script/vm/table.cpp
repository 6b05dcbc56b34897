// Lua's tables, in place of its ltable.c, with an order that follows only from what a script did to them.
//
// As in Lua, a table has an array for the keys from 1 up, and nodes for the rest. Unlike in Lua, nodes are filled one
// after another, so that `next` gives them in the order of insertion. Hashes, and so addresses, decide only which
// bucket's chain a node is on. A removed entry leaves an empty node behind until the table is next rebuilt. Its key
// gets a new node if it comes back, since the collector may or may not have cleared the old one.
//
// The cursor is the node that `next` gave last. It spares a search in each turn of a loop. Its key also keeps its node
// while it is removed, so that a loop may clear the entry in hand and set it again.

#include "table.hpp"

#include <alcove/core/assert.hpp>
#include <alcove/lua/ldebug.h>
#include <alcove/lua/lgc.h>
#include <alcove/lua/lstring.h>
#include <alcove/lua/lvm.h>
#include <alcove/script/vm.hpp>

#include <algorithm>
#include <array>
#include <bit>

const Node luaH_dummynode{{{nullptr}, LUA_VEMPTY, 0, LUA_VNIL, 0, {nullptr}}};

namespace alcove::script::tables {
namespace {

constexpr TValue absent{ABSTKEYCONSTANT};

// As `luaM_newvector` and `luaM_freearray`, but straight to the arena. Lua's own way takes three calls.

template <class T>
T* allocateBlock(lua_State* lua, std::size_t count) {
    Vm& vm = *static_cast<Vm*>(G(lua)->ud);
    void* block = vm.arena().allocate(count * sizeof(T), vm.budget.memoryLimit());
    if (!block) return luaM_newvector(lua, count, T);
    G(lua)->GCdebt += static_cast<l_mem>(count * sizeof(T));
    return static_cast<T*>(block);
}

template <class T>
void freeBlock(lua_State* lua, T* block, std::size_t count) {
    if (count == 0) return;
    static_cast<Vm*>(G(lua)->ud)->arena().free(block, count * sizeof(T));
    G(lua)->GCdebt -= static_cast<l_mem>(count * sizeof(T));
}

unsigned scatter(std::uint64_t bits) {
    constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    return static_cast<unsigned>(((bits ^ bits >> 32U) * goldenRatio) >> 32U);
}

/// The bits that tell a key from the others of its tag, unless it is a long string.
std::uint64_t bitsOf(const TValue& key) {
    if (ttisnumber(&key)) return std::bit_cast<std::uint64_t>(key.value_);
    return ttisboolean(&key) ? 0 : reinterpret_cast<std::uintptr_t>(key.value_.p);
}

unsigned hashOf(const TValue& key) {
    if (ttisshrstring(&key)) return tsvalue(&key)->hash;
    return ttislngstring(&key) ? luaS_hashlongstr(tsvalue(&key)) : scatter(bitsOf(key));
}

bool isKeyOf(const Node& node, const TValue& key) {
    if (keytt(&node) != rawtt(&key)) return false;
    if (ttislngstring(&key)) return luaS_eqlngstr(keystrval(&node), tsvalue(&key)) != 0;
    return bitsOf(raw::keyOf(node)) == bitsOf(key);
}

/// The collector marks the key of an empty node as dead, though a loop may still hold it.
bool wasKeyOf(const Node& node, const TValue& key) {
    return keyisdead(&node) && iscollectable(&key) && gckey(&node) == gcvalue(&key);
}

/// The newest node of a bucket that passes the test; null if there is none.
Node* search(const Table& table, unsigned hash, auto test) {
    for (unsigned link = raw::firstLink(table, hash); link != 0; link = table.node[link - 1].u.next) {
        if (test(table.node[link - 1])) return &table.node[link - 1];
    }
    return nullptr;
}

const TValue* valueIn(const Node* node) { return node ? gval(node) : &absent; }

/// A float with a whole value is the same key as that integer, which is then made in `room`.
const TValue& normalized(const TValue& key, TValue& room) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every caller's key outlives the result.
    if (!ttisfloat(&key) || luaV_flttointeger(fltvalue(&key), &room.value_.i, F2Ieq) == 0) return key;
    room.tt_ = LUA_VNUMINT;
    return room;
}

/// Where a key would lie in an array. Past any array if it is not a positive integer.
lua_Unsigned itemIndexOf(const TValue& key) {
    return ttisinteger(&key) ? static_cast<lua_Unsigned>(ivalue(&key)) - 1 : mostItems;
}

bool isKept(const Table& table, const Node& node) { return !isempty(gval(&node)) || iscursor(&table, &node); }

Node& bucketOf(const Table& table, const TValue& key) { return table.node[hashOf(key) & ~(~0U << table.lsizenode)]; }

// Links are bit-fields, and every node's number fits one.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"

[[gnu::always_inline]] inline void link(const Table& table, Node& node, const TValue& key) {
    Node& bucket = bucketOf(table, key);
    node.u.next = bucket.u.head;
    node.u.key_val = key.value_;
    node.u.key_tt = key.tt_;
    bucket.u.head = &node - table.node + 1;
}

/// Takes an empty node off its chain, so that a key which comes and goes does not lengthen that.
void unlink(const Table& table, const TValue& key, const Node& node) {
    const auto link = static_cast<unsigned>(&node - table.node) + 1;
    if (Node* before = search(table, hashOf(key), [&](const Node& each) { return each.u.next == link; })) {
        before->u.next = node.u.next;
    } else {
        bucketOf(table, key).u.head = node.u.next;
    }
}

}  // namespace

void setCursor(Table& table, std::size_t link, bool isFirst) {
    table.cursor = link;
    table.cursorisfirst = isFirst ? 1 : 0;
}

#pragma GCC diagnostic pop

void append(Table& table, const TValue& key, const TValue& value) {
    ALCOVE_ASSERT(table.used < capacityOf(table));
    Node& node = table.node[table.used++];
    if (!ttisnil(&key)) link(table, node, key);
    raw::set(node.i_val, value);
}

[[gnu::flatten]] bool addName(lua_State* lua, Table& table, TString& name, const TValue& value) {
    if (table.used == capacityOf(table) || ttisnil(&value) || !isabstkey(luaH_getshortstr(&table, &name))) return false;
    const TValue key{{.gc = obj2gco(&name)}, ctb(LUA_VSHRSTR)};
    append(table, key, value);
    table.flags = 0;  // It may be a metamethod.
    luaC_barrierback(lua, obj2gco(&table), &key);
    luaC_barrierback(lua, obj2gco(&table), &value);
    return true;
}

void nameRemoved(Table& table, Node& node, const TValue& key) {
    ALCOVE_ASSERT(isempty(gval(&node)) && keyisnil(&node));
    if (!search(table, hashOf(key), [&](const Node& each) { return isKeyOf(each, key); })) link(table, node, key);
}

void reset(lua_State* lua, Table& table, unsigned items, unsigned capacity) {
    for (TValue& item : raw::itemsOf(table)) setempty(&item);
    table.used = 0;
    table.border = 0;
    table.metatable = nullptr;
    table.flags = 0;  // It may get any metamethod.
    luaH_resize(lua, &table, items, capacity);
}

namespace {

/// Gives a table new, empty nodes, without freeing those that it had.
void allocateNodes(lua_State* lua, Table& table, unsigned count) {
    if (count > mostNodes) luaG_runerror(lua, "table overflow");
    const unsigned capacity = count == 0 ? 0 : std::bit_ceil(count);
    table.node = count == 0 ? const_cast<Node*>(&luaH_dummynode) : allocateBlock<Node>(lua, capacity);
    std::fill_n(table.node, capacity, luaH_dummynode);
    table.lsizenode = static_cast<lu_byte>(count == 0 ? 0 : std::countr_zero(capacity));
    table.used = 0;
    setCursor(table, 0, false);
}

void freeNodes(lua_State* lua, const Table& table) { freeBlock(lua, table.node, capacityOf(table)); }

/// False, with nothing done, if there is no memory.
bool resizeArray(lua_State* lua, Table& table, unsigned size) {
    TValue* array = luaM_reallocvector(lua, table.array, table.alimit, size, TValue);
    if (!array && size > 0) return false;
    for (unsigned index = table.alimit; index < size; ++index) setempty(&array[index]);
    table.array = array;
    table.alimit = size;
    table.border = 0;
    return true;
}

/// Counts integer keys by the least power of two that is not below them.
class KeyHistogram {
public:
    void add(lua_Unsigned index) {
        if (index >= mostItems) return;
        ++counts_[static_cast<std::size_t>(std::bit_width(index))];
        ++total_;
    }

    /// The largest array that would be more than half full, and how many keys it would hold.
    [[nodiscard]] std::pair<unsigned, unsigned> bestArray() const {
        std::pair<unsigned, unsigned> best;
        for (unsigned size = 1, held = 0; const unsigned count : counts_) {
            if (total_ <= size / 2) break;
            held += count;
            if (held > size / 2) best = {size, held};
            size *= 2;
        }
        return best;
    }

private:
    std::array<unsigned, std::bit_width(mostItems)> counts_{};
    unsigned total_ = 0;
};

/// Rebuilds a table whose nodes are all used, so that it has room for the key.
void makeRoom(lua_State* lua, Table& table, const TValue& key) {
    // A list that grows at its end comes to the same size by the count below.
    const auto isHole = [](const TValue& item) { return isempty(&item); };
    if (isdummy(&table) && itemIndexOf(key) == table.alimit && table.alimit < mostItems &&
        std::ranges::none_of(raw::itemsOf(table), isHole)) {
        luai_charge(lua, table.alimit);
        if (!resizeArray(lua, table, std::bit_ceil(table.alimit + 1))) luaM_error(lua);
        return;
    }

    unsigned kept = 0;
    for (const Node& node : raw::nodesOf(table)) kept += isKept(table, node) ? 1U : 0U;
    const unsigned removed = table.used - kept;
    // Where keys come and go there must be room to spare, or each new one would rebuild the table.
    const auto withSpare = [&](unsigned count) { return std::max(std::min(count + count / 2, mostNodes), count); };
    if (removed > 0 && 4 * removed >= table.used) return luaH_resize(lua, &table, table.alimit, withSpare(kept + 1));

    KeyHistogram histogram;
    unsigned total = kept + 1;
    histogram.add(itemIndexOf(key));
    for (const Node& node : raw::nodesOf(table)) {
        if (!isempty(gval(&node))) histogram.add(itemIndexOf(raw::keyOf(node)));
    }
    for (unsigned index = 0; index < table.alimit; ++index) {
        if (isempty(&table.array[index])) continue;
        histogram.add(index);
        ++total;
    }
    luai_charge(lua, table.alimit);
    const auto [arraySize, inArray] = histogram.bestArray();
    luaH_resize(lua, &table, arraySize, removed > 0 ? withSpare(total - inArray) : total - inArray);
}

/// For a key that has no node, or an empty one that is not to be used again.
void insert(lua_State* lua, Table& table, const TValue& key, const TValue& value) {
    if (table.used == capacityOf(table)) makeRoom(lua, table, key);
    if (itemIndexOf(key) < table.alimit) return raw::set(table.array[itemIndexOf(key)], value);
    append(table, key, value);
    luaC_barrierback(lua, obj2gco(&table), &key);
}

/// Where `next` goes on after a key, counting the array first and then the nodes.
std::size_t positionAfter(lua_State* lua, const Table& table, const TValue& given) {
    if (table.cursor != 0 && isKeyOf(table.node[table.cursor - 1], given)) return table.alimit + table.cursor;
    TValue room;
    const TValue& key = normalized(given, room);
    if (itemIndexOf(key) < table.alimit) return itemIndexOf(key) + 1;
    if (ttislngstring(&key)) luai_charge(lua, tsslen(tsvalue(&key)) / LUAI_BYTESCOMPARED);
    const Node* node =
        search(table, hashOf(key), [&](const Node& each) { return isKeyOf(each, key) || wasKeyOf(each, key); });
    if (!node) luaG_runerror(lua, "invalid key to 'next'");
    return table.alimit + static_cast<std::size_t>(node - table.node) + 1;
}

/// An index with a value, or 0, whose next has none. `low` is such an index, and `high` is one without.
lua_Unsigned findBorder(lua_Unsigned low, lua_Unsigned high, auto hasValue) {
    while (high - low > 1) {
        const lua_Unsigned middle = low + (high - low) / 2;
        (hasValue(middle) ? low : high) = middle;
    }
    return low;
}

/// For an array whose last slot is empty. A list mostly grows and shrinks by one, so the last answer is tried first.
unsigned borderInArray(Table& table) {
    const auto hasValue = [&](lua_Unsigned index) { return !isempty(&table.array[index - 1]); };
    const unsigned last = table.border > 0 ? table.border : table.alimit;
    const auto isBorder = [&](unsigned at) { return at > 0 && at < table.alimit && hasValue(at) && !hasValue(at + 1); };
    if (isBorder(last)) return table.border = last;
    if (isBorder(last + 1)) return table.border = last + 1;
    if (isBorder(last - 1)) return table.border = last - 1;
    return table.border = static_cast<unsigned>(findBorder(0, table.alimit, hasValue));
}

[[gnu::noinline]] lua_Unsigned borderInNodes(Table& table) {
    constexpr lua_Unsigned highest = LUA_MAXINTEGER;
    const auto hasValue = [&](lua_Unsigned index) {
        return !isempty(luaH_getint(&table, static_cast<lua_Integer>(index)));
    };
    lua_Unsigned low = table.alimit;
    lua_Unsigned high = low + 1;
    for (; hasValue(high); high = std::min(2 * high, highest)) {
        if (high == highest) return highest;
        low = high;
    }
    return findBorder(low, high, hasValue);
}

}  // namespace

[[gnu::flatten]] void pushNew(lua_State* lua, unsigned items, unsigned nodes) {
    Table& table = *luaH_new(lua);
    raw::push(lua, raw::valueOf(obj2gco(&table)));
    if (nodes > 0) allocateNodes(lua, table, nodes);
    if (items > 0 && !resizeArray(lua, table, items)) luaM_error(lua);
    luaC_checkGC(lua);
}

}  // namespace alcove::script::tables

// What ltable.h declares, with its names for the parameters.

namespace raw = alcove::script::raw;
namespace tables = alcove::script::tables;

Table* luaH_new(lua_State* L) {
    auto* table = tables::allocateBlock<Table>(L, 1);
    global_State& global = *G(L);
    // With what `luaC_newobj` does for any other object.
    return new (table) Table{.next = std::exchange(global.allgc, reinterpret_cast<GCObject*>(table)),
                             .tt = LUA_VTABLE,
                             .marked = luaC_white(&global),
                             .flags = static_cast<lu_byte>(maskflags),
                             .node = const_cast<Node*>(&luaH_dummynode),
                             .serial = ++global.lastserial & ((lua_Unsigned{1} << 40U) - 1)};
}

void luaH_free(lua_State* L, Table* t) {
    tables::freeNodes(L, *t);
    tables::freeBlock(L, t->array, t->alimit);
    tables::freeBlock(L, t, 1);
}

unsigned luaH_realasize(const Table* t) { return t->alimit; }

// Each allocation may run the collector or fail, so the table is not changed until both are made.
[[gnu::flatten]] void luaH_resize(lua_State* L, Table* t, unsigned nasize, unsigned nhsize) {
    if (nasize > tables::mostItems) luaG_runerror(L, "table overflow");
    Table fresh;
    tables::allocateNodes(L, fresh, nhsize);
    for (unsigned index = nasize; index < t->alimit; ++index) {
        if (!isempty(&t->array[index])) tables::append(fresh, raw::integer(index + 1), t->array[index]);
    }
    if (nasize != t->alimit && !tables::resizeArray(L, *t, nasize)) {
        tables::freeNodes(L, fresh);
        luaM_error(L);
    }
    for (const Node& node : raw::nodesOf(*t)) {
        if (!tables::isKept(*t, node)) continue;
        const TValue key = raw::keyOf(node);
        if (tables::itemIndexOf(key) < nasize) {
            raw::set(t->array[tables::itemIndexOf(key)], node.i_val);
            continue;
        }
        tables::append(fresh, key, node.i_val);
        if (iscursor(t, &node)) tables::setCursor(fresh, fresh.used, false);
    }
    tables::freeNodes(L, *t);
    t->node = fresh.node;
    t->lsizenode = fresh.lsizenode;
    t->used = fresh.used;
    tables::setCursor(*t, fresh.cursor, false);
}

void luaH_resizearray(lua_State* L, Table* t, unsigned nasize) { luaH_resize(L, t, nasize, tables::capacityOf(*t)); }

const TValue* luaH_getint(Table* t, lua_Integer key) {
    if (static_cast<lua_Unsigned>(key) - 1 < t->alimit) return &t->array[key - 1];
    return tables::valueIn(tables::search(*t, tables::scatter(static_cast<lua_Unsigned>(key)), [&](const Node& node) {
        return keyisinteger(&node) && keyival(&node) == key;
    }));
}

const TValue* luaH_getshortstr(Table* t, TString* key) {
    return tables::valueIn(tables::search(*t, key->hash, [&](const Node& node) { return raw::hasKey(node, *key); }));
}

const TValue* luaH_getstr(Table* t, TString* key) {
    const TValue value = raw::valueOf(obj2gco(key));
    return luaH_get(t, &value);
}

const TValue* luaH_get(Table* t, const TValue* key) {
    if (ttisshrstring(key)) return luaH_getshortstr(t, tsvalue(key));
    if (ttisnil(key)) return &tables::absent;
    TValue room;
    const TValue& plain = tables::normalized(*key, room);
    if (ttisinteger(&plain)) return luaH_getint(t, ivalue(&plain));
    return tables::valueIn(
        tables::search(*t, tables::hashOf(plain), [&](const Node& node) { return tables::isKeyOf(node, plain); }));
}

void luaH_finishset(lua_State* L, Table* t, const TValue* key, const TValue* slot, TValue* value) {
    if (isabstkey(slot)) {
        if (ttisnil(key)) luaG_runerror(L, "table index is nil");
        if (ttisfloat(key) && luai_numisnan(fltvalue(key))) luaG_runerror(L, "table index is NaN");
    } else if (!isempty(slot) || (slot >= t->array && slot < t->array + t->alimit) || iscursor(t, nodefromval(slot))) {
        return raw::set(*const_cast<TValue*>(slot), *value);
    }
    if (ttisnil(value)) return;
    // Copies, since either may lie in what is about to be rebuilt.
    TValue room;
    TValue ownKey;
    TValue ownValue;
    raw::set(ownKey, tables::normalized(*key, room));
    raw::set(ownValue, *value);
    if (!isabstkey(slot)) tables::unlink(*t, ownKey, *nodefromval(slot));
    tables::insert(L, *t, ownKey, ownValue);
}

void luaH_set(lua_State* L, Table* t, const TValue* key, TValue* value) {
    luaH_finishset(L, t, key, luaH_get(t, key), value);
}

void luaH_setint(lua_State* L, Table* t, lua_Integer key, TValue* value) {
    const TValue boxed = raw::integer(key);
    luaH_finishset(L, t, &boxed, luaH_getint(t, key), value);
}

// Keys that are light userdata are the engine's own, and are passed over.
[[gnu::flatten]] int luaH_next(lua_State* L, Table* t, StkId key) {
    const bool isFirst = ttisnil(&key->val);
    std::size_t at = isFirst ? 0 : tables::positionAfter(L, *t, key->val);
    for (; at < t->alimit; ++at, luai_charge(L, 1)) {
        if (isempty(&t->array[at])) continue;
        raw::setInteger(key[0].val, static_cast<lua_Integer>(at) + 1);
        raw::set(key[1].val, t->array[at]);
        return 1;
    }
    // A set that is drained by taking its first key each time has all of its empty nodes before the cursor.
    const bool isAtFirstNode = at == t->alimit;
    at = isAtFirstNode && t->cursorisfirst != 0 ? t->cursor - std::size_t{1} : at - t->alimit;
    for (; at < t->used; ++at, luai_charge(L, 1)) {
        const Node& node = t->node[at];
        if (isempty(gval(&node)) || keytt(&node) == LUA_VLIGHTUSERDATA) continue;
        tables::setCursor(*t, at + 1, isAtFirstNode);
        raw::set(key[0].val, raw::keyOf(node));
        raw::set(key[1].val, node.i_val);
        return 1;
    }
    tables::setCursor(*t, 0, false);
    return 0;
}

lua_Unsigned luaH_getn(Table* t) {
    if (t->alimit > 0 && isempty(&t->array[t->alimit - 1])) return tables::borderInArray(*t);
    return isdummy(t) ? t->alimit : tables::borderInNodes(*t);
}
