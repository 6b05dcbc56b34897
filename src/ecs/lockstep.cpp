// A world's hash and its byte form.

#include <alcove/ecs/entity.hpp>

#include <algorithm>

namespace alcove::ecs {
namespace {

using detail::Family;
using detail::Index;
using detail::none;
using detail::Pool;
using detail::Row;
using detail::Store;

constexpr std::uint32_t magic = 0x53434541;  // "AECS"
constexpr std::uint32_t format = 1;

/// FNV-1a, 64 bits.
std::uint64_t digest(std::span<const std::byte> bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const std::byte byte : bytes) hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
    return hash;
}

void expect(bool holds, std::string_view fault) {
    if (!holds) throw BadBytes("the bytes of a world " + std::string(fault));
}

[[noreturn]] void refuse(const ComponentType& type, std::string_view reason) {
    throw UnsupportedType(std::string(type.name) + " " + std::string(reason) +
                          ": add that to its Traits, or declare it local");
}

void hashPool(Writer& out, const Store& store, const Pool& pool) {
    bool begun = false;
    for (Index index = 0; index < store.slotCount(); ++index) {
        for (Row row = pool.find(index); row != none; row = pool.next(row)) {
            if (!pool.type().hash) refuse(pool.type(), "has no members() or hash() to hash it by");
            if (!std::exchange(begun, true)) out.write(std::string(pool.type().name));
            out.write(index);
            pool.type().hash(out, pool.storedAt(row));
        }
    }
}

void writePool(Writer& out, const Pool& pool) {
    const ComponentType& type = pool.type();
    out.write(std::string(type.name), pool.size(), pool.isStamped());
    for (Row row = 0; row < pool.size(); ++row) {
        out.write(pool.ownerAt(row));
        if (pool.isStamped()) out.write(pool.stampAt(row));
        if (type.multiple) {
            std::uint32_t position = 0;
            for (Row earlier = pool.find(pool.ownerAt(row)); earlier != row; earlier = pool.next(earlier)) ++position;
            out.write(pool.instanceAt(row), position);
        }
        type.write(out, pool.storedAt(row));
    }
    out.write(pool.lastInstance());
}

void readPool(Reader& in, Store& store) {
    const auto name = in.next<std::string>();
    const auto known = std::ranges::find_if(store.pools, [&](const Pool* pool) { return pool->type().name == name; });
    const auto rows = in.next<Row>();
    const bool stamped = in.next<bool>();
    if (known == store.pools.end() || !(*known)->type().read) {
        throw UnsupportedType("the bytes hold components named " + name + ": declare that type before reading them");
    }
    Pool& pool = **known;
    const ComponentType& type = pool.type();
    expect(pool.size() == 0, "list a type twice");
    if (stamped) pool.startStamping(0);

    std::vector<std::pair<std::uint32_t, Row>> positions;
    for (Row row = 0; row < rows; ++row) {
        const auto owner = in.next<Index>();
        const std::uint64_t stamp = stamped ? in.next<std::uint64_t>() : 0;
        expect(owner < store.slotCount() && store.isOccupied(owner), "give a component to a dead entity");
        expect(type.multiple || pool.find(owner) == none, "give an entity the same component twice");
        if (type.multiple) {
            pool.setLastInstance(in.next<std::uint32_t>() - 1);
            positions.emplace_back(in.next<std::uint32_t>(), row);
        }
        type.read(in, pool.storedAt(pool.prepare(owner)));
        pool.link(owner, stamp);
    }
    pool.setLastInstance(in.next<std::uint32_t>());
    std::ranges::sort(positions);
    for (const auto& [position, row] : positions) pool.reorder(row, position);
}

void checkFreeList(const Store& store) {
    std::size_t length = 0;
    for (std::size_t index = store.firstFree; index != none; index = store.versions[index]) {
        const bool free = index < store.slotCount() && !store.isOccupied(static_cast<Index>(index));
        expect(free && store.generations[index] != none && ++length <= store.slotCount(), "have a broken pool");
    }
}

/// Every family must be reached once from a root, through links that agree both ways.
void checkFamilies(const Store& store) {
    const Pool* pool = store.pool<Family>();
    std::vector<Index> reached;
    for (Row row = 0; row < pool->size(); ++row) {
        const Family& family = pool->at<Family>(row);
        if (family.parent == none && family.previous == none && family.next == none)
            reached.push_back(pool->ownerAt(row));
    }
    for (std::size_t at = 0; at < reached.size(); ++at) {
        const Family& parent = *store.find<Family>(reached[at]);
        Index previous = none;
        for (Index child = parent.firstChild; child != none;) {
            const Family* family = store.find<Family>(child);
            expect(family && family->parent == reached[at] && family->previous == previous, "have a broken hierarchy");
            reached.push_back(child);
            previous = std::exchange(child, family->next);
        }
        expect(parent.lastChild == previous, "have a broken hierarchy");
    }
    expect(reached.size() == pool->size(), "have a broken hierarchy");
}

}  // namespace

std::uint64_t World::hash() const {
    Writer out;
    out.write(store_.tick, static_cast<Index>(store_.firstFree), store_.doomed);
    for (Index index = 0; index < store_.slotCount(); ++index) {
        out.write(store_.generations[index], store_.isOccupied(index) ? 0 : store_.versions[index]);
    }
    for (const Pool* pool : store_.pools) {
        if (!pool->type().local && pool->size() > 0) hashPool(out, store_, *pool);
    }
    return digest(out.bytes());
}

std::vector<std::byte> World::toBytes() const {
    if (busy_ > 0) requireIdle("toBytes");
    std::vector<const Pool*> shared;
    for (const Pool* pool : store_.pools) {
        const ComponentType& type = pool->type();
        const bool portable = type.named && type.read;
        // An empty pool still matters for the instance ids that it has given out.
        const bool matters = pool->size() > 0 || (portable && pool->lastInstance() > 0);
        if (type.local || !matters) continue;
        if (!portable) refuse(type, type.named ? "has no members() to write it by" : "has no name to write it by");
        if (!shared.empty() && shared.back()->type().name == type.name) refuse(type, "needs a name of its own");
        shared.push_back(pool);
    }

    Writer out;
    out.write(magic, format, store_.tick, store_.clock, store_.systemRuns, store_.doomed);
    out.write(static_cast<Index>(store_.firstFree), static_cast<Index>(store_.slotCount()));
    for (Index index = 0; index < store_.slotCount(); ++index) {
        out.write(store_.generations[index], store_.versionAt(index));
    }
    out.write(static_cast<std::uint32_t>(shared.size()));
    for (const Pool* pool : shared) writePool(out, *pool);
    out.write(digest(out.bytes()));
    return out.take();
}

void World::fromBytes(std::span<const std::byte> bytes) {
    requireIdle("fromBytes");
    constexpr std::size_t checksumSize = sizeof(std::uint64_t);
    expect(bytes.size() >= checksumSize, "end too soon");
    const auto body = bytes.first(bytes.size() - checksumSize);
    Reader in(body);
    expect(in.next<std::uint32_t>() == magic, "must come from World::toBytes");
    expect(in.next<std::uint32_t>() == format, "are in a newer format");
    expect(Reader(bytes.last(checksumSize)).next<std::uint64_t>() == digest(body), "are damaged or cut short");

    declare<detail::Name, detail::Lifetime, Family>();
    Store store;
    for (const Pool* pool : store_.pools) store.ensurePool(pool->type());
    in.read(store.tick, store.clock, store.systemRuns, store.doomed);
    store.firstFree = in.next<Index>();
    for (auto count = in.next<Index>(); count > 0; --count) {
        in.read(store.generations.emplace_back(), store.versions.emplace_back());
        expect(store.generations.back() != 0, "have an entity of generation 0");
        if (store.generations.back() < detail::dormant) ++store.living;
    }
    for (auto count = in.next<std::uint32_t>(); count > 0; --count) readPool(in, store);
    expect(in.atEnd(), "go on after their end");
    checkFreeList(store);
    checkFamilies(store);

    store_ = std::move(store);
    finishRestore();
}

}  // namespace alcove::ecs
