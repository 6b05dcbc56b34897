#pragma once

#include <alcove/ecs/detail/run.hpp>

namespace alcove::ecs {

/// The entities that have all of Ts, in an order that depends only on the world's history.
///
/// The callback may create, destroy, add and remove. Nothing that still matches is skipped or visited twice, new
/// matches wait for the next run, and the references that the callback was handed stay good until it returns.
template <class... Ts>
class Query {
public:
    /// Also requires these, without handing them to the callback.
    template <Component... Us>
    [[nodiscard]] Query with() const {
        return extended<Us...>(Rule::With, Rule::With);
    }
    template <Component... Us>
    [[nodiscard]] Query without() const {
        return extended<Us...>(Rule::Without, Rule::Without);
    }
    /// Requires at least one of these.
    template <Component... Us>
    [[nodiscard]] Query anyOf() const {
        return extended<Us...>(Rule::FirstOfAny, Rule::OrElse);
    }
    /// Requires each of these to have been added or written since the running system last ran, or outside a system
    /// since this query last ran. The first time that a world is asked about a type, all of it counts as changed.
    template <Component... Us>
    [[nodiscard]] Query changed() const {
        return extended<Us...>(Rule::Changed, Rule::Changed);
    }

    /// Calls `visit(Ts&...)` or `visit(Entity, Ts&...)` for each match.
    template <class Visit>
    void each(Visit&& visit) const {
        Run run(*world_, filter_, purpose);
        const bool sweeping = beginSweep(run);
        if (!sweeping && !needsStamps(run, Terms{})) walkJoin(run, visit, Terms{});
        const std::size_t visited = run.reached() + walk(run, visit, run.resumeRow(), run.rows(), sweeping);
        walkList(run, visit, visited, run.listSize());
    }

    /// The same, spread over the cores. The callback may write only to the entity that it was called for, and
    /// creating, destroying, adding or removing throws `WorldBusy`.
    template <class Visit>
    void parallelEach(Visit&& visit) const {
        Run run(*world_, filter_, purpose);
        const bool sweeping = beginSweep(run);
        run.spread(run.rows(), [&](std::size_t begin, std::size_t end) {
            walk(run, visit, static_cast<Row>(begin), static_cast<Row>(end), sweeping);
        });
        run.spread(run.listSize(), [&](std::size_t begin, std::size_t end) { walkList(run, visit, begin, end); });
    }

    // These two write nothing, and do not count as a run for change filters.

    [[nodiscard]] std::size_t count() const {
        std::size_t total = 0;
        peek([&](Entity) { ++total; });
        return total;
    }
    [[nodiscard]] std::vector<Entity> entities() const {
        std::vector<Entity> found;
        peek([&](Entity entity) { found.push_back(entity); });
        return found;
    }

private:
    friend class World;
    using Rule = detail::Filter::Rule;
    using Run = detail::Run;
    using Row = detail::Row;
    using Index = detail::Index;
    using Terms = std::index_sequence_for<Ts...>;

    static constexpr bool writes = (!std::is_const_v<Ts> || ...);
    static constexpr Run::Purpose purpose = writes ? Run::Purpose::Write : Run::Purpose::Read;

    explicit Query(World& world) : world_(&world) {
        (filter_.add(componentType<std::remove_const_t<Ts>>, Rule::With), ...);
        filter_.fetched = sizeof...(Ts);
    }

    template <class... Us>
    [[nodiscard]] Query extended(Rule first, Rule others) const {
        Query query = *this;
        (query.filter_.add(componentType<Us>, std::exchange(first, others)), ...);
        return query;
    }

    template <class Visit>
    void peek(Visit visit) const {
        const Run run(*world_, filter_, Run::Purpose::Peek);
        for (Row row = 0; row < run.rows(); ++row) {
            if (run.accepts(row)) visit(run.entity(run.lead()->ownerAt(row)));
        }
        for (std::size_t position = 0; position < run.listSize(); ++position) visit(run.entity(run.listed(position)));
    }

    /// Whether every row of one pool matches, so that the walk is a plain loop over its pages.
    static bool beginSweep(Run& run) {
        if (sizeof...(Ts) != 1 || run.rows() == 0 || run.isPicky() || (writes && run.lead()->isStamped())) return false;
        if (writes) run.sweep();
        return true;
    }

    template <std::size_t... I>
    static bool needsStamps([[maybe_unused]] const Run& run, std::index_sequence<I...>) {
        return ((!std::is_const_v<Ts> && run.pool(I).isStamped()) || ...);
    }

    template <class Visit>
    static void call(const Run& run, Visit& visit, Index index, Ts&... components) {
        if constexpr (std::is_invocable_v<Visit&, Ts&...>) {
            visit(components...);
        } else {
            visit(run.entity(index), components...);
        }
    }

    template <class T>
    static T& componentAt(void* address, std::size_t offset) {
        using Value = std::remove_const_t<T>;
        return detail::unbox<Value>(static_cast<detail::Stored<Value>*>(address)[offset]);
    }

    /// Walks the join until the run leaves it. By then a nested run may have listed it anew.
    template <class Visit, std::size_t... I>
    static void walkJoin(Run& run, Visit& visit, std::index_sequence<I...>) {
        const detail::Join* join = run.enterJoin();
        if (!run.isOnJoin()) return;  // Asking the run lets the compiler drop the same test from the loops.
        const Index* owners = join->owners().data();
        void* const* addresses = join->addresses();
        std::size_t match = 0;
        for (const detail::Join::Span span : join->spans()) {
            if (span.dense) {
                [[maybe_unused]] const std::array<void*, sizeof...(Ts)> first{addresses[I]...};
                for (std::size_t offset = 0; offset < span.size; ++offset) {
                    run.reach(match + offset + 1);
                    call(run, visit, owners[match + offset], componentAt<Ts>(first[I], offset)...);
                    if (!run.isOnJoin()) return;
                }
                addresses += sizeof...(Ts);
            } else {
                for (std::size_t offset = 0; offset < span.size; ++offset, addresses += sizeof...(Ts)) {
                    run.reach(match + offset + 1);
                    call(run, visit, owners[match + offset], componentAt<Ts>(addresses[I], 0)...);
                    if (!run.isOnJoin()) return;
                }
            }
            match += span.size;
        }
    }

    /// Walks rows of the lead until the run is frozen. Returns how many matches it visited.
    template <class Visit>
    static std::size_t walk(const Run& run, Visit& visit, Row begin, Row end, bool sweeping) {
        if (begin == end) return 0;
        if constexpr (sizeof...(Ts) == 1) {
            if (sweeping) return walkPages<Ts...>(run, visit, begin, end);
        }
        return run.isPicky() ? walkRows<true>(run, visit, begin, end, Terms{})
                             : walkRows<false>(run, visit, begin, end, Terms{});
    }

    template <class T, class Visit>
    static std::size_t walkPages(const Run& run, Visit& visit, Row begin, Row end) {
        using Value = std::remove_const_t<T>;
        constexpr Row pageSize = detail::Pool::pageSize;
        const detail::Pool& pool = *run.lead();
        if (run.isFrozen()) return 0;  // Never so, but it lets the compiler drop the test from the loop.
        for (Row row = begin; row < end;) {
            const Row count = std::min(end - row, pageSize - row % pageSize);
            detail::Stored<Value>* page = pool.storedAt<Value>(row);
            for (std::size_t offset = 0; offset < count; ++offset) {
                call(run, visit, pool.ownerAt(row + static_cast<Row>(offset)), detail::unbox<Value>(page[offset]));
                if (run.isFrozen()) return row + offset + 1;
            }
            row += count;
        }
        return end;
    }

    template <bool Picky, class Visit, std::size_t... I>
    static std::size_t walkRows(const Run& run, Visit& visit, Row begin, Row end, std::index_sequence<I...> terms) {
        const detail::Pool* lead = run.lead();
        [[maybe_unused]] const std::array<detail::Pool*, sizeof...(Ts)> pools{&run.pool(I)...};
        std::size_t visited = 0;
        for (Row row = begin; row < end; ++row) {
            if (Picky && !run.accepts(row)) continue;
            const Index index = lead->ownerAt(row);
            std::array<Row, sizeof...(Ts)> rows{};
            const bool hasAll = (((rows[I] = pools[I] == lead ? row : pools[I]->find(index)) != detail::none) && ...);
            if (!hasAll) continue;
            visitMatch(run, visit, index, pools, rows, terms);
            ++visited;
            if (run.isFrozen()) break;
        }
        return visited;
    }

    template <class Visit>
    static void walkList(const Run& run, Visit& visit, std::size_t begin, std::size_t end) {
        [&]<std::size_t... I>(std::index_sequence<I...> terms) {
            for (std::size_t position = begin; position < end; ++position) {
                const Index index = run.listed(position);
                if (index == detail::none) continue;
                visitMatch(run, visit, index, {&run.pool(I)...}, {run.pool(I).find(index)...}, terms);
            }
        }(Terms{});
    }

    template <class Visit, std::size_t... I>
    static void visitMatch(const Run& run, Visit& visit, Index index,
                           [[maybe_unused]] const std::array<detail::Pool*, sizeof...(Ts)>& pools,
                           [[maybe_unused]] const std::array<Row, sizeof...(Ts)>& rows, std::index_sequence<I...>) {
        if constexpr (writes) run.touch(index);
        ((std::is_const_v<Ts> ? void() : run.stamp(*pools[I], rows[I])), ...);
        call(run, visit, index, pools[I]->template at<std::remove_const_t<Ts>>(rows[I])...);
    }

    World* world_;
    mutable detail::Filter filter_;
};

template <class... Ts>
Query<Ts...> World::query() {
    return Query<Ts...>(*this);
}

template <class... Ts, class Advance>
void World::addSystem(Query<Ts...> query, Advance advance) {
    if (query.world_ != this) throw ForeignEntity("a system's query must belong to the world that runs it");
    addSystem([query, advance = std::move(advance)](World&, float dt) mutable {
        query.each([&](Entity entity, Ts&... components) {
            if constexpr (std::is_invocable_v<Advance&, float, Ts&...>) {
                advance(dt, components...);
            } else {
                advance(dt, entity, components...);
            }
        });
    });
}

}  // namespace alcove::ecs
