#pragma once

#include <alcove/ecs/detail/filter.hpp>
#include <alcove/ecs/detail/pool.hpp>

#include <optional>
#include <vector>

namespace alcove::ecs::detail {

class Run;

/// The matches of a filter and where their components lie, kept until one of its pools changes.
///
/// It is only a cache. It lists the matches in the order of the lead's rows and moves no component, so no order,
/// reference or snapshot depends on which joins a world has.
class Join {
public:
    /// Matches that follow one another. In a dense span so do their components, in every fetched pool, and only the
    /// first match has its addresses listed.
    struct Span {
        std::uint32_t size;
        bool dense;
    };

    explicit Join(const Filter& filter) : filter_(filter) {}

    [[nodiscard]] bool serves(const Filter& filter) const;
    /// Lists those of the run's matches that are worth listing by now. `restores` is the world's count of them.
    void update(const Run& run, std::uint64_t restores);

    /// How many rows of the lead, from the first, it covers.
    [[nodiscard]] Row rows() const { return rows_; }
    [[nodiscard]] std::span<const Span> spans() const { return spans_; }
    /// The entity of each match.
    [[nodiscard]] std::span<const Index> owners() const { return owners_; }
    /// One for each fetched term, match after match.
    [[nodiscard]] void* const* addresses() const { return addresses_.data(); }

private:
    struct Revision {
        std::uint64_t restores;
        std::uint64_t pools;  ///< The sum of their revisions, none of which ever falls.

        friend bool operator==(const Revision&, const Revision&) = default;
    };

    /// The size of the longest dense span that begins at this row of the lead.
    [[nodiscard]] Row denseSizeAt(const Run& run, Row first) const;
    void addDense(const Run& run, Row first, Row size);
    void addScattered(const Run& run, Row first, Row size);

    std::optional<Revision> revision_;
    Row rows_ = 0;
    std::vector<Span> spans_;
    std::vector<Index> owners_;
    std::vector<void*> addresses_;
    Filter filter_;
};

}  // namespace alcove::ecs::detail
