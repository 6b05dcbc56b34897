#include <alcove/ecs/detail/run.hpp>

#include <algorithm>

namespace alcove::ecs::detail {
namespace {

/// A shorter dense span would cost more to enter than it saves.
constexpr Row shortestDense = 16;
/// How many rows of the lead are listed one by one before looking for a dense span again.
constexpr Row scatteredBatch = 64;

}  // namespace

bool Join::serves(const Filter& filter) const {
    return filter.size == filter_.size && filter.fetched == filter_.fetched &&
           std::equal(filter.terms.data(), filter.terms.data() + filter.size, filter_.terms.data());
}

void Join::update(const Run& run, std::uint64_t restores) {
    Revision current{restores, 0};
    for (std::size_t term = 0; term < filter_.size; ++term) current.pools += run.pool(term).revision();
    // Listing scattered rows is slower than walking them once, so most of them wait for a run that finds no change.
    std::size_t scatteredLimit = run.rows();
    if (revision_ != current) {
        scatteredLimit /= 8;
        rows_ = 0;
        spans_.clear();
        owners_.clear();
        addresses_.clear();
    }

    revision_.reset();  // In case an allocation fails.
    for (std::size_t scattered = 0; rows_ < run.rows() && scattered <= scatteredLimit;) {
        Row size = denseSizeAt(run, rows_);
        if (size >= shortestDense) {
            addDense(run, rows_, size);
        } else {
            size = std::min(scatteredBatch, run.rows() - rows_);
            addScattered(run, rows_, size);
            scattered += size;
        }
        rows_ += size;
    }
    revision_ = current;
}

Row Join::denseSizeAt(const Run& run, Row first) const {
    std::span<const Index> owners = run.lead()->ownersOfPage(first);
    for (std::size_t term = 0; term < filter_.fetched; ++term) {
        const Pool& pool = run.pool(term);
        const Row row = pool.find(owners.front());
        // Where an entity may have several, the one in the next row need not be its first.
        if (row == none || pool.type().multiple) return 0;
        if (&pool == run.lead()) continue;
        const std::span<const Index> theirs = pool.ownersOfPage(row);
        owners = owners.first(std::min(owners.size(), theirs.size()));
        // Whole pages usually agree, and `equal` finds that out many times faster than `mismatch`.
        if (std::equal(owners.begin(), owners.end(), theirs.begin())) continue;
        owners = {owners.begin(), std::ranges::mismatch(owners, theirs).in1};
    }
    for (Row offset = 0; run.isPicky() && offset < owners.size(); ++offset) {
        if (!run.accepts(first + offset)) return offset;
    }
    return static_cast<Row>(owners.size());
}

void Join::addDense(const Run& run, Row first, Row size) {
    const std::span<const Index> owners = run.lead()->ownersOfPage(first).first(size);
    for (std::size_t term = 0; term < filter_.fetched; ++term) {
        const Pool& pool = run.pool(term);
        addresses_.push_back(pool.storedAt(pool.find(owners.front())));
    }
    owners_.insert(owners_.end(), owners.begin(), owners.end());
    spans_.push_back({size, true});
}

void Join::addScattered(const Run& run, Row first, Row size) {
    assert(size <= scatteredBatch);
    // A pool at a time, since the short loops let many cache misses overlap.
    std::array<Index, scatteredBatch> batch{};
    Row count = 0;
    for (Row row = first; row < first + size; ++row) {
        if (!run.isPicky() || run.accepts(row)) batch[count++] = run.lead()->ownerAt(row);
    }
    const std::size_t fetched = filter_.fetched;
    for (std::size_t term = 0; term < fetched; ++term) {
        const Pool& pool = run.pool(term);
        if (&pool == run.lead()) continue;
        const auto lacks = [&](Index owner) { return pool.find(owner) == none; };
        count = static_cast<Row>(std::remove_if(batch.data(), batch.data() + count, lacks) - batch.data());
    }
    if (count == 0) return;

    const std::size_t base = addresses_.size();
    addresses_.resize(base + count * fetched);
    for (std::size_t term = 0; term < fetched; ++term) {
        const Pool& pool = run.pool(term);
        for (Row at = 0; at < count; ++at) addresses_[base + at * fetched + term] = pool.storedAt(pool.find(batch[at]));
    }
    owners_.insert(owners_.end(), batch.data(), batch.data() + count);
    if (spans_.empty() || spans_.back().dense) spans_.push_back({0, false});
    spans_.back().size += count;
}

}  // namespace alcove::ecs::detail
