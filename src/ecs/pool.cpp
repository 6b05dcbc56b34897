#include <alcove/ecs/detail/pool.hpp>

#include <algorithm>
#include <cstring>

namespace alcove::ecs::detail {
namespace {

constexpr std::size_t cacheLine = 64;

std::align_val_t pageAlignment(const ComponentType& type) {
    return std::align_val_t{std::max(type.alignment, cacheLine)};
}

/// With the common sizes spelt out, the copy is a few moves and not a call.
void copyValue(void* to, const void* from, std::size_t size) {
    switch (size) {
        case 4: std::memcpy(to, from, 4); break;
        case 8: std::memcpy(to, from, 8); break;
        case 12: std::memcpy(to, from, 12); break;
        case 16: std::memcpy(to, from, 16); break;
        default: std::memcpy(to, from, size);
    }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): the compiler fills it.
constinit const std::array<Row, Pool::pageSize> Pool::emptyPage = [] {
    std::array<Row, pageSize> page{};
    page.fill(none);
    return page;
}();

Pool::Pool(const ComponentType& type) : plain_(!type.multiple), type_(&type) {}

Pool::~Pool() {
    for (Row row = 0; !type_->trivial && row < size_; ++row) type_->destroy(storedAt(row));
    for (void* block : blocks_) ::operator delete(block, pageAlignment(*type_));
    for (const Row* page : std::span(sparse_).subspan(flat_.size() / pageSize)) {
        if (page != emptyPage.data()) delete[] page;
    }
}

Row Pool::find(Index entity, InstanceId instance) const {
    Row row = find(entity);
    while (row != none && instanceAt(row) != instance) row = next(row);
    return row;
}

void Pool::grow(Index entity) {
    reserve(size_ + 1);
    ensureSparsePage(entity / pageSize);
}

void Pool::reserve(std::size_t rows) {
    if (rows <= capacity_) return;
    const std::size_t pageCount = (rows + pageSize - 1) / pageSize;
    const std::size_t capacity = pageCount * pageSize;
    // Growing by a quarter keeps the slack small; the copies are of four bytes a row.
    if (capacity > owners_.capacity()) owners_.reserve(std::max(capacity, capacity_ + capacity_ / 4));
    owners_.resize(capacity);
    if (type_->multiple) chain_.resize(capacity);
    if (stamped_) stamps_.resize(capacity);
    // A sixteenth more at a time, so that a large pool lies in long stretches, which the processor reads ahead in.
    if (pageCount > pages_.size()) addPages(std::max(pageCount - pages_.size(), pages_.size() / 16));
    capacity_ = capacity;
}

void Pool::addPages(std::size_t count) {
    const std::size_t total = pages_.size() + count;
    if (total > pages_.capacity()) pages_.reserve(2 * total);
    if (blocks_.size() == blocks_.capacity()) blocks_.reserve(2 * blocks_.size() + 1);
    const std::size_t pageBytes = pageSize * type_->size;
    blocks_.push_back(::operator new(count* pageBytes, pageAlignment(*type_)));
    for (std::size_t page = 0; page < count; ++page)
        pages_.push_back(static_cast<std::byte*>(blocks_.back()) + page * pageBytes);
}

void Pool::ensureSparsePage(std::size_t page) {
    // The empty page is never written: `prepare` replaces it first.
    if (page >= sparse_.size()) sparse_.resize(page + 1, const_cast<Row*>(emptyPage.data()));
    if (sparse_[page] != emptyPage.data()) return;
    if (page == flat_.size() / pageSize) return extendFlat();
    sparse_[page] = new Row[pageSize];
    std::ranges::copy(emptyPage, sparse_[page]);
}

void Pool::extendFlat() {
    const std::size_t first = flat_.size() / pageSize;
    std::size_t end = first + 1;
    while (end < sparse_.size() && sparse_[end] != emptyPage.data()) ++end;

    const bool moves = end * pageSize > flat_.capacity();
    if (moves) flat_.reserve(std::max(end * pageSize, flat_.size() + flat_.size() / 4));
    for (std::size_t page = first; page < end; ++page) {
        flat_.insert(flat_.end(), sparse_[page], sparse_[page] + pageSize);
        if (page != first) delete[] sparse_[page];
    }
    for (std::size_t page = moves ? 0 : first; page < end; ++page) sparse_[page] = &flat_[page * pageSize];
}

void Pool::link(Index entity, std::uint64_t clock) {
    assert(size_ < capacity_ && (type_->multiple || find(entity) == none));
    const Row row = size();
    Row* tail = &entry(entity);
    if (type_->multiple) {
        while (*tail != none) tail = &chain_[*tail].next;
        chain_[row] = {none, InstanceId{++lastInstance_}};
    }
    *tail = row;
    owners_[row] = entity;
    stamp(row, clock);
    ++size_;
    ++revision_;
}

Row& Pool::referenceTo(Row row) {
    assert(row < size_ && owners_[row] != none);
    Row* reference = &entry(owners_[row]);
    while (*reference != row) reference = &chain_[*reference].next;
    return *reference;
}

void Pool::fill(Row hole) noexcept {
    assert(hole < size_);
    const Row last = size() - 1;
    if (!type_->trivial) type_->destroy(storedAt(hole));
    if (hole != last) {
        if (type_->trivial) {
            copyValue(storedAt(hole), storedAt(last), type_->size);
        } else {
            type_->move(storedAt(hole), storedAt(last));
            type_->destroy(storedAt(last));
        }
        referenceTo(last) = hole;
        owners_[hole] = owners_[last];
        if (type_->multiple) chain_[hole] = chain_[last];
        if (stamped_) stamps_[hole] = stamps_[last];
    }
    --size_;
    ++revision_;
}

void Pool::eraseAll(Index entity) noexcept {
    assert(!hasHoles());
    // Highest row first, as `settle` goes, so that the order of rows does not depend on who is observing.
    while (entry(entity) != none) {
        Row highest = entry(entity);
        for (Row row = next(highest); row != none; row = next(row)) highest = std::max(highest, row);
        referenceTo(highest) = next(highest);
        fill(highest);
    }
}

void Pool::unlink(Row row) {
    holes_.push_back(row);
    referenceTo(row) = next(row);
    owners_[row] = none;
    ++revision_;
    if (row < notices_.size()) notices_[row] = Notice{};
}

void Pool::setNotice(Row row, Notice notice) {
    if (row >= notices_.size()) notices_.resize(capacity_);
    notices_[row] = notice;
}

void Pool::settle() noexcept {
    // From the back, so that the last row is never another hole.
    std::ranges::sort(holes_, std::greater{});
    for (const Row hole : holes_) fill(hole);
    holes_.clear();
}

void Pool::clear() noexcept {
    for (Row row = 0; row < size_; ++row) {
        if (owners_[row] != none) entry(owners_[row]) = none;
        if (!type_->trivial) type_->destroy(storedAt(row));
    }
    size_ = 0;
    sweeps_ = 0;
    lastInstance_ = 0;
    stamped_ = false;
    updatePlain();
    holes_.clear();
}

void Pool::reorder(Row row, std::size_t position) {
    if (!type_->multiple) return;
    referenceTo(row) = chain_[row].next;
    Row* reference = &entry(owners_[row]);
    for (; position > 0 && *reference != none; --position) reference = &chain_[*reference].next;
    chain_[row].next = std::exchange(*reference, row);
    ++revision_;
}

void Pool::startStamping(std::uint64_t clock) {
    if (stamped_) return;
    stamps_.assign(capacity_, clock);
    stamped_ = true;
    updatePlain();
}

void Pool::stampAll(std::uint64_t clock) noexcept {
    if (stamped_) std::fill_n(stamps_.begin(), size_, clock);
}

void Pool::setObserved(bool observed) {
    observed_ = observed;
    updatePlain();
}

void Pool::copyValues(const Pool& other) {
    assert(size_ == 0 && type_->size == other.type_->size);
    reserveFor(other);
    for (; size_ < other.size_; ++size_) {
        type_->copy(storedAt(size()), other.storedAt(size()));
        owners_[size_] = none;
    }
    copyBookkeeping(other);
}

void Pool::reserveFor(const Pool& other) {
    reserve(other.size_);
    if (other.stamped_) stamps_.resize(capacity_);
    holes_.reserve(other.holes_.size());
    for (std::size_t page = 0; page < other.sparse_.size(); ++page) {
        if (other.sparse_[page] != emptyPage.data()) ensureSparsePage(page);
    }
}

void Pool::copyTrivially(const Pool& other) noexcept {
    assert(type_->trivial && capacity_ >= other.size_);
    size_ = other.size_;
    for (std::size_t row = 0; row < size_; row += pageSize) {
        const std::size_t count = std::min<std::size_t>(pageSize, size_ - row);
        std::memcpy(pages_[row / pageSize], other.pages_[row / pageSize], count * type_->size);
    }
    copyBookkeeping(other);
}

void Pool::copyBookkeeping(const Pool& other) noexcept {
    for (std::size_t page = 0; page < sparse_.size(); ++page) {
        if (sparse_[page] == emptyPage.data()) continue;
        std::copy_n(page < other.sparse_.size() ? other.sparse_[page] : emptyPage.data(), pageSize, sparse_[page]);
    }
    std::copy_n(other.owners_.data(), size_, owners_.data());
    if (type_->multiple) std::copy_n(other.chain_.data(), size_, chain_.data());
    if (other.stamped_) std::copy_n(other.stamps_.data(), size_, stamps_.data());
    holes_ = other.holes_;
    sweeps_ = other.sweeps_;
    lastInstance_ = other.lastInstance_;
    stamped_ = other.stamped_;
    updatePlain();
    assert(isSound());
}

bool Pool::isSound() const {
    std::size_t holes = 0;
    for (Row row = 0; row < size_; ++row) {
        if (owners_[row] == none) {
            ++holes;
            continue;
        }
        Row reached = find(owners_[row]);
        while (reached != row && reached != none) reached = next(reached);
        if (reached == none) return false;
    }
    return holes == holes_.size();
}

std::size_t Pool::usedBytes() const {
    const auto sparsePages = static_cast<std::size_t>(
        std::ranges::count_if(sparse_, [](const Row* page) { return page != emptyPage.data(); }));
    const std::size_t perRow =
        type_->size + sizeof(Index) + (type_->multiple ? sizeof(Link) : 0) + (stamped_ ? sizeof(std::uint64_t) : 0);
    return size_ * perRow + sparsePages * sizeof(emptyPage);
}

}  // namespace alcove::ecs::detail
