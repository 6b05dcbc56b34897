#pragma once

#include <alcove/ecs/detail/join.hpp>
#include <alcove/ecs/entity.hpp>

namespace alcove::ecs::detail {

/// One run of a query.
///
/// It goes in the order of its smallest pool, the lead, in the first of three ways that is open to it:
///
/// 1. Along the world's join for its filter. This keeps no stamps, and counts its writes only when it leaves the join,
///    which the world makes it do before anything could tell.
/// 2. Over the rows of the lead, for as long as the world's structure stays as it is.
/// 3. Just before the first change, the world freezes it: it lists its matches, and goes on through that list, testing
///    each again.
class Run {
public:
    enum class Purpose : std::uint8_t { Peek, Read, Write };

    Run(World& world, Filter& filter, Purpose purpose);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run();

    [[nodiscard]] Pool& pool(std::size_t term) const { return *pools_[term]; }
    [[nodiscard]] const Pool* lead() const { return lead_; }
    /// How many rows of the lead to walk.
    [[nodiscard]] Row rows() const { return rows_; }
    /// Whether a row of the lead can fail for any reason but a missing fetched component.
    [[nodiscard]] bool isPicky() const { return picky_; }
    [[nodiscard]] bool accepts(Row row) const;

    /// Null if there are no rows to walk, or inside `parallelEach`.
    const Join* enterJoin();
    [[nodiscard]] bool isOnJoin() const { return onJoin_; }
    /// Notes how many of the join's matches have been handed to the callback.
    void reach(std::size_t matches) { reached_ = matches; }
    [[nodiscard]] std::size_t reached() const { return reached_; }
    /// Counts the writes so far in their entities' versions. If it only reads, it has no need to leave.
    void leaveJoinIfWriting() noexcept;
    /// The row of the lead at which to go on after the join.
    [[nodiscard]] Row resumeRow() const;

    [[nodiscard]] bool isFrozen() const { return frozen_; }
    void freeze();
    [[nodiscard]] std::size_t listSize() const { return frozen_ ? list().size() : 0; }
    /// The entity at this place in the list, or `none` if it matches no more.
    [[nodiscard]] Index listed(std::size_t position) const;
    [[nodiscard]] Run* outer() const { return outer_; }

    [[nodiscard]] Entity entity(Index index) const { return {world_.entity(world_.store_.idAt(index))}; }
    void touch(Index index) const { ++world_.store_.versions[index]; }
    void stamp(Pool& pool, Row row) const { pool.stamp(row, world_.store_.clock); }
    /// Counts a write to every row of the lead, now and again at the end, for who reads a version meanwhile.
    void sweep();

    /// Calls `work(begin, end)` on shares of [0, count), from several threads.
    template <class Work>
    void spread(std::size_t count, Work work) {
        spread(count, &work,
               [](void* self, std::size_t begin, std::size_t end) { (*static_cast<Work*>(self))(begin, end); });
    }

private:
    void spread(std::size_t count, void* work, void (*call)(void*, std::size_t, std::size_t));
    void choosePools();
    void countSweep() noexcept;
    [[nodiscard]] bool matches(Index index) const;
    [[nodiscard]] bool hasChanged(const Pool& pool, Index index) const;
    [[nodiscard]] std::vector<EntityId>& list() const { return world_.matchLists_[depth_]; }

    World& world_;
    Filter& filter_;
    std::array<Pool*, Filter::capacity> pools_{};
    Pool* lead_ = nullptr;
    Row rows_ = 0;
    const Join* join_ = nullptr;
    std::size_t reached_ = 0;
    Run* outer_ = nullptr;
    std::size_t depth_ = 0;
    std::uint64_t since_ = 0;
    int exceptionsAtStart_ = 0;
    Purpose purpose_;
    bool registered_;  ///< False inside `parallelEach`, where threads may only read the world.
    bool hopeless_ = false;
    bool watchesChanges_ = false;
    bool picky_ = false;
    bool onJoin_ = false;
    bool frozen_ = false;
    bool sweeping_ = false;
};

}  // namespace alcove::ecs::detail
