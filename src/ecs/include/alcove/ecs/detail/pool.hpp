#pragma once

#include <alcove/ecs/component_type.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

namespace alcove::ecs::detail {

using Index = std::uint32_t;  ///< An entity's slot.
using Row = std::uint32_t;    ///< A component's place in its pool.
inline constexpr std::uint32_t none = ~std::uint32_t{0};

/// How far the news of one component has got. An observer that removes a component while it is being announced
/// first lets the remaining observers hear, so each hears of an arrival and then of a removal, once.
struct Notice {
    enum class Phase : std::uint32_t { Quiet, Arriving, Leaving };
    static constexpr std::uint32_t everyone = (1U << 30U) - 1;

    Phase phase : 2;
    std::uint32_t heard : 30;  ///< How many of the world's listeners have had their turn.
};

/// All components of one type: a sparse set whose values lie in pages, so that growing never moves one.
///
/// A removed component may be left in place as a hole, which `settle` fills later. That is how references and
/// rows stay good while a query or an observer runs. Several components of one entity form a chain of rows.
///
/// The sparse side is paged too, so that a rare type costs little. Its pages from the first up to the first gap lie
/// in one flat array, which spares a common type the page table.
class Pool {
public:
    static constexpr std::uint32_t pageSize = 1024;

    explicit Pool(const ComponentType& type);
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool();

    [[nodiscard]] const ComponentType& type() const { return *type_; }
    /// Holes included.
    [[nodiscard]] Row size() const { return static_cast<Row>(size_); }
    [[nodiscard]] bool hasHoles() const { return !holes_.empty(); }
    /// Nothing but the set itself has to be kept up: no chains, stamps or observers.
    [[nodiscard]] bool isPlain() const { return plain_; }
    /// Rises whenever a component comes, goes or changes place. It means nothing across a restore.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// The row of the entity's first component, or `none`.
    [[nodiscard]] Row find(Index entity) const {
        if (entity < flat_.size()) [[likely]] {
            return flat_[entity];
        }
        const std::size_t page = entity / pageSize;
        return page < sparse_.size() ? sparse_[page][entity % pageSize] : none;
    }
    [[nodiscard]] Row find(Index entity, InstanceId instance) const;
    [[nodiscard]] Row next(Row row) const { return type_->multiple ? chain_[row].next : none; }
    [[nodiscard]] InstanceId instanceAt(Row row) const { return type_->multiple ? chain_[row].id : InstanceId::None; }
    /// `none` for a hole.
    [[nodiscard]] Index ownerAt(Row row) const { return owners_[row]; }
    /// From this row to the end of its page.
    [[nodiscard]] std::span<const Index> ownersOfPage(Row first) const {
        return {owners_.data() + first, std::min(size() - first, pageSize - first % pageSize)};
    }

    /// The table of pages. Good until the pool grows.
    template <class T>
    struct Values {
        void* const* pages;
        [[nodiscard]] Stored<T>* storedAt(Row row) const {
            return static_cast<Stored<T>*>(pages[row / pageSize]) + row % pageSize;
        }
    };
    template <class T>
    [[nodiscard]] Values<T> values() const {
        return {pages_.data()};
    }
    template <class T>
    [[nodiscard]] Stored<T>* storedAt(Row row) const {
        return values<T>().storedAt(row);
    }
    template <class T>
    [[nodiscard]] T& at(Row row) const {
        return unbox<T>(*storedAt<T>(row));
    }
    [[nodiscard]] void* storedAt(Row row) const {
        return static_cast<std::byte*>(pages_[row / pageSize]) + row % pageSize * type_->size;
    }
    [[nodiscard]] ComponentView viewAt(Row row) const { return {*type_, type_->value(storedAt(row))}; }

    // Adding is `prepare`, then constructing a value at the row that it gave, then `link`. Only the last is seen.

    Row prepare(Index entity) {
        if (size_ == capacity_ || !hasEntry(entity)) [[unlikely]] {
            grow(entity);
        }
        return size();
    }
    void linkPlain(Index entity) {
        assert(size_ < capacity_ && find(entity) == none);
        const Row row = size();
        ++size_;
        ++revision_;
        owners_[row] = entity;
        entry(entity) = row;
    }
    void link(Index entity, std::uint64_t clock);
    void reserve(std::size_t rows);

    /// Removes a component of a plain pool at once.
    template <class T>
    void erasePlain(Index entity, Row row) noexcept {
        assert(plain_ && !hasHoles() && find(entity) == row);
        const auto last = static_cast<Row>(--size_);
        ++revision_;
        Stored<T>* place = storedAt<T>(row);
        std::destroy_at(place);
        if (row != last) {
            std::construct_at(place, std::move(*storedAt<T>(last)));
            std::destroy_at(storedAt<T>(last));
            owners_[row] = owners_[last];
            entry(owners_[row]) = row;
        }
        entry(entity) = none;
    }
    /// Removes all of an entity's components at once. There must be no holes.
    void eraseAll(Index entity) noexcept;
    /// Removes a component, but leaves its value as a hole.
    void unlink(Row row);
    void settle() noexcept;
    void clear() noexcept;

    /// Moves a component to a position, from 0, among those of its entity.
    void reorder(Row row, std::size_t position);

    // Stamps tell change filters when a row was last written. They cost nothing until a filter asks for them.

    void startStamping(std::uint64_t clock);
    void stampAll(std::uint64_t clock) noexcept;
    [[nodiscard]] bool isStamped() const { return stamped_; }
    [[nodiscard]] std::uint64_t stampAt(Row row) const { return stamps_[row]; }
    void stamp(Row row, std::uint64_t clock) {
        if (stamped_) stamps_[row] = clock;
    }

    /// A query that writes every row counts once here, not once in each entity's version.
    [[nodiscard]] std::uint32_t sweeps() const { return static_cast<std::uint32_t>(sweeps_); }
    void countSweep() { ++sweeps_; }

    [[nodiscard]] bool isObserved() const { return observed_; }
    void setObserved(bool observed);
    [[nodiscard]] Notice noticeAt(Row row) const { return row < notices_.size() ? notices_[row] : Notice{}; }
    void setNotice(Row row, Notice notice);

    /// Fills an empty pool. If a copy throws, it is fit only for `clear`.
    void copyValues(const Pool& other);
    /// Makes room so that `copyTrivially` cannot fail.
    void reserveFor(const Pool& other);
    void copyTrivially(const Pool& other) noexcept;
    [[nodiscard]] std::size_t usedBytes() const;

    // For the byte form.
    [[nodiscard]] std::uint32_t lastInstance() const { return lastInstance_; }
    void setLastInstance(std::uint32_t id) { lastInstance_ = id; }

private:
    struct Link {
        Row next;
        InstanceId id;
    };

    /// Stands in for every sparse page that has no entries, so that `find` needs no test for null.
    static const std::array<Row, pageSize> emptyPage;

    [[nodiscard]] bool hasEntry(Index entity) const {
        const std::size_t page = entity / pageSize;
        return entity < flat_.size() || (page < sparse_.size() && sparse_[page] != emptyPage.data());
    }
    Row& entry(Index entity) {
        return entity < flat_.size() ? flat_[entity] : sparse_[entity / pageSize][entity % pageSize];
    }
    /// The sparse entry or chain link that holds `row`.
    Row& referenceTo(Row row);
    void grow(Index entity);
    void addPages(std::size_t count);
    void ensureSparsePage(std::size_t page);
    /// Takes in the missing page after the flat array, and the pages that follow it without a gap.
    void extendFlat();
    void fill(Row hole) noexcept;
    void updatePlain() noexcept { plain_ = !type_->multiple && !stamped_ && !observed_; }
    void copyBookkeeping(const Pool& other) noexcept;
    /// For assertions: whether the sparse set leads to each row that is no hole.
    [[nodiscard]] bool isSound() const;

    std::vector<Row> flat_;
    std::vector<Row*> sparse_;  ///< Every page. The first of them point into `flat_`.
    std::vector<void*> pages_;
    std::vector<Index> owners_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    std::uint64_t sweeps_ = 0;
    std::uint64_t revision_ = 0;
    bool plain_;
    bool stamped_ = false;
    bool observed_ = false;
    std::uint32_t lastInstance_ = 0;
    const ComponentType* type_;
    std::vector<void*> blocks_;  ///< The allocations that the pages lie in.
    std::vector<Link> chain_;
    std::vector<std::uint64_t> stamps_;
    std::vector<Row> holes_;
    std::vector<Notice> notices_;
};

}  // namespace alcove::ecs::detail
