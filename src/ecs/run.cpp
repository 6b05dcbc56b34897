#include "workers.hpp"

#include <alcove/ecs/detail/run.hpp>

#include <algorithm>

namespace alcove::ecs::detail {

using Rule = Filter::Rule;

void Filter::add(const ComponentType& type, Rule rule) {
    if (size == capacity) throw Error("a query can name at most " + std::to_string(capacity) + " types");
    terms[size++] = {&type, rule};
    join = nullptr;
}

Run::Run(World& world, Filter& filter, Purpose purpose)
    : world_(world), filter_(filter), purpose_(purpose), registered_(!world.parallel_) {
    choosePools();
    if (!registered_ && (purpose == Purpose::Write || watchesChanges_ || (!lead_ && !hopeless_))) {
        throw WorldBusy("a query inside parallelEach must only read, require a type, and have no change filter");
    }
    if (lead_ && !hopeless_) {
        rows_ = lead_->size();
        picky_ = filter.size > filter.fetched || lead_->type().multiple || lead_->hasHoles();
    }
    if (!registered_) return;

    outer_ = world.innermostRun_;
    depth_ = outer_ ? outer_->depth_ + 1 : 0;
    if (depth_ >= world.matchLists_.size()) world.matchLists_.resize(depth_ + 1);
    if (world.runningSystem_ != none) {
        since_ = world.store_.systemRuns[world.runningSystem_];
    } else if (filter.restoresAtLastRun == world.restores_) {
        since_ = filter.lastRun;
    }
    if (watchesChanges_) exceptionsAtStart_ = std::uncaught_exceptions();
    // A write in the callback could make a new match of a change filter, so those are listed beforehand.
    if (watchesChanges_ || !lead_) {
        freeze();
        rows_ = 0;
    }
    world.innermostRun_ = this;
    ++world.busy_;
}

Run::~Run() {
    if (!registered_) return;
    leaveJoinIfWriting();
    if (sweeping_) {
        countSweep();
        lead_->stampAll(world_.store_.clock);  // The callback may have run the type's first change filter.
    }
    // A run that an exception cut short does not count, or the changes that it had yet to visit would be lost.
    if (watchesChanges_ && purpose_ != Purpose::Peek && world_.runningSystem_ == none &&
        std::uncaught_exceptions() == exceptionsAtStart_) {
        filter_.lastRun = world_.store_.clock++;
        filter_.restoresAtLastRun = world_.restores_;
    }
    world_.innermostRun_ = outer_;
    world_.leaveBusy();
}

void Run::choosePools() {
    for (std::size_t at = 0; at < filter_.size; ++at) {
        const auto [type, rule] = filter_.terms[at];
        watchesChanges_ |= rule == Rule::Changed;
        // Made now, because the callback may add the first component of an excluded type.
        Pool* pool = pools_[at] = registered_ ? &world_.ensurePool(*type) : world_.store_.pool(*type);
        if (rule == Rule::Changed && registered_ && !pool->isStamped()) {
            world_.countPendingWrites();  // The runs around this one must keep stamps from now on.
            pool->startStamping(world_.store_.clock);
        }
        if (rule != Rule::With && rule != Rule::Changed) continue;
        hopeless_ |= !pool || pool->size() == 0;
        if (pool && (!lead_ || pool->size() < lead_->size())) lead_ = pool;
    }
}

bool Run::hasChanged(const Pool& pool, Index index) const {
    for (Row row = pool.find(index); row != none; row = pool.next(row)) {
        if (pool.stampAt(row) > since_) return true;
    }
    return false;
}

bool Run::matches(Index index) const {
    const auto has = [&](std::size_t at) { return pools_[at] && pools_[at]->find(index) != none; };
    for (std::size_t at = 0; at < filter_.size; ++at) {
        bool satisfied = has(at);
        switch (filter_.terms[at].rule) {
            case Rule::Without: satisfied = !satisfied; break;
            case Rule::Changed: satisfied = hasChanged(*pools_[at], index); break;
            default:
                while (at + 1 < filter_.size && filter_.terms[at + 1].rule == Rule::OrElse) satisfied |= has(++at);
        }
        if (!satisfied) return false;
    }
    return true;
}

bool Run::accepts(Row row) const {
    const Index index = lead_->ownerAt(row);
    return index != none && (!lead_->type().multiple || lead_->find(index) == row) && matches(index);
}

const Join* Run::enterJoin() {
    if (!registered_ || rows_ == 0) return nullptr;
    if (!filter_.join) {
        auto& joins = world_.joins_;
        const auto found = std::ranges::find_if(joins, [&](const auto& join) { return join->serves(filter_); });
        filter_.join = (found != joins.end() ? *found : joins.emplace_back(std::make_unique<Join>(filter_))).get();
    }
    // A run around this one may be walking the same join. It is up to date then, and must not grow.
    const Run* sharer = outer_;
    while (sharer && (sharer->frozen_ || sharer->join_ != filter_.join)) sharer = sharer->outer_;
    if (!sharer) filter_.join->update(*this, world_.restores_);
    onJoin_ = true;
    return join_ = filter_.join;
}

void Run::leaveJoinIfWriting() noexcept {
    if (!onJoin_ || purpose_ != Purpose::Write) return;
    onJoin_ = false;
    if (reached_ == lead_->size() && !lead_->type().multiple) return countSweep();
    for (const Index owner : join_->owners().first(reached_)) touch(owner);
}

Row Run::resumeRow() const {
    if (frozen_) return rows_;
    if (!join_) return 0;
    const std::span<const Index> owners = join_->owners();
    return reached_ == owners.size() ? join_->rows() : lead_->find(owners[reached_]);
}

void Run::freeze() {
    if (frozen_) return;
    leaveJoinIfWriting();
    const Store& store = world_.store_;
    std::vector<EntityId>& found = list();
    found.clear();
    if (join_) {
        for (const Index owner : join_->owners()) found.push_back(store.idAt(owner));
    }
    for (Row row = join_ ? join_->rows() : 0; row < rows_; ++row) {
        if (accepts(row)) found.push_back(store.idAt(lead_->ownerAt(row)));
    }
    for (Index index = 0; !lead_ && index < store.slotCount(); ++index) {
        if (store.isOccupied(index) && matches(index)) found.push_back(store.idAt(index));
    }
    onJoin_ = false;
    frozen_ = true;
}

Index Run::listed(std::size_t position) const {
    const EntityId id = list()[position];
    return world_.contains(id) && matches(id.index) ? id.index : none;
}

void Run::sweep() {
    sweeping_ = true;
    countSweep();
}

void Run::countSweep() noexcept {
    world_.store_.swept = true;
    lead_->countSweep();
}

void Run::spread(std::size_t count, void* work, void (*call)(void*, std::size_t, std::size_t)) {
    if (count == 0) return;
    if (!registered_) return call(work, 0, count);
    if (!world_.workers_) world_.workers_ = std::make_unique<Workers>();
    world_.countPendingWrites();  // Or two threads might both do it.
    world_.parallel_ = true;
    const std::exception_ptr thrown = world_.workers_->run({count, work, call});
    world_.parallel_ = false;
    if (thrown) std::rethrow_exception(thrown);
}

}  // namespace alcove::ecs::detail
