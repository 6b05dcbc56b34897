#include "push_solver.hpp"

#include <alcove/core/assert.hpp>

namespace alcove::physics {
namespace {

constexpr double mostMomentum = 0.9;
constexpr double nearEnough = 1e-3;
/// The cosine of the sharpest bend in a row.
constexpr double leastAlignment = 0.3;
/// The cosine above which two normals are taken for those of one wall.
constexpr double sameWall = 0.999;

}  // namespace

void PushSolver::clear() {
    bodies_.assign(1, {});
    contacts_.clear();
}

void PushSolver::addBody(double inverseMass, DVec2 move) {
    bodies_.push_back({.move = move, .inverseMass = inverseMass});
}

void PushSolver::addContact(Index a, Index b, DVec2 normal, double room) {
    const std::array<Index, 2> ends{a + 1, b + 1};
    const std::size_t fewer = b == fixed || bodies_[ends[0]].contactCount <= bodies_[ends[1]].contactCount ? 0 : 1;
    for (Index at = bodies_[ends[fewer]].firstContact; at != noIndex;) {
        const Contact& known = contacts_[at];
        const std::size_t side = known.sideOf(ends[fewer]);
        if (known.ends[1 - side] == ends[1 - fewer] && (b != fixed || glm::dot(known.normal, normal) > sameWall))
            return;
        at = known.next[side];
    }
    addNewContact(a, b, normal, room);
}

void PushSolver::addNewContact(Index a, Index b, DVec2 normal, double room) {
    const std::array<Index, 2> ends{a + 1, b + 1};
    Contact& contact = contacts_.emplace_back(Contact{.ends = ends, .next = {}, .normal = normal, .room = room});
    for (const std::size_t side : {0U, 1U}) {
        Mass& body = bodies_[ends[side]];
        contact.next[side] = std::exchange(body.firstContact, static_cast<Index>(contacts_.size() - 1));
        ++body.contactCount;
    }
}

void PushSolver::extendRow(Index contact, Index end, Index row) {
    while (end != 0) {
        const DVec2 heading = -contacts_[contact].normalFrom(end);
        Index best = noIndex;
        double bestScore = -infinity;
        for (Index at = bodies_[end].firstContact; at != noIndex; at = contacts_[at].next[contacts_[at].sideOf(end)]) {
            const Contact& next = contacts_[at];
            const double alignment = glm::dot(heading, next.normalFrom(end));
            // No body is in a row twice. So one row never lies between two fixed bodies, which would have no solution.
            if (next.isInRow || alignment < leastAlignment || bodies_[next.ends[1 - next.sideOf(end)]].lastRow == row)
                continue;
            const double score = alignment - std::max(next.room, 0.0);  // Straight on, and near.
            if (score > bestScore) std::tie(best, bestScore) = std::pair(at, score);
        }
        if (best == noIndex) return;
        contact = best;
        end = contacts_[best].ends[1 - contacts_[best].sideOf(end)];
        contacts_[best].isInRow = true;
        bodies_[end].lastRow = row;
        rows_.push_back(best);
    }
}

void PushSolver::stringRows() {
    rows_.clear();
    couplings_.clear();
    rowEnds_.clear();
    for (Contact& contact : contacts_) contact.isInRow = false;
    for (Mass& body : bodies_) body.lastRow = noIndex;
    for (Index at = 0; at < contacts_.size(); ++at) {
        if (std::exchange(contacts_[at].isInRow, true)) continue;
        const auto [a, b] = contacts_[at].ends;
        bodies_[a].lastRow = bodies_[b].lastRow = at;
        const auto start = static_cast<std::ptrdiff_t>(rows_.size());
        extendRow(at, a, at);
        std::reverse(rows_.begin() + start, rows_.end());
        rows_.push_back(at);
        extendRow(at, b, at);
        rowEnds_.push_back(rows_.size());
        for (std::size_t next = couplings_.size() + 1; next < rows_.size(); ++next)
            couplings_.push_back(couplingOf(contacts_[rows_[next - 1]], contacts_[rows_[next]]));
        couplings_.push_back(0);
    }
    equations_.resize(std::min(bodies_.size(), contacts_.size()));
}

double PushSolver::couplingOf(const Contact& contact, const Contact& next) const {
    const Index shared = contact.ends[contact.ends[0] == next.ends[0] || contact.ends[0] == next.ends[1] ? 0 : 1];
    return -bodies_[shared].inverseMass * glm::dot(contact.normalFrom(shared), next.normalFrom(shared));
}

void PushSolver::apply(const Contact& contact, double impulse) {
    Mass& a = bodies_[contact.ends[0]];
    Mass& b = bodies_[contact.ends[1]];
    a.move -= contact.normal * (impulse * a.inverseMass);
    b.move += contact.normal * (impulse * b.inverseMass);
}

double PushSolver::solveRow(std::span<const Index> row, std::span<const double> couplings) {
    ALCOVE_ASSERT(row.size() <= equations_.size());
    for (const Index at : row) apply(contacts_[at], -contacts_[at].impulse);

    // The Thomas algorithm, but a contact that would pull is left out, which cuts the row there.
    Equation carried{0, 0};
    for (std::size_t at = 0; at < row.size(); ++at) {
        const Contact& contact = contacts_[row[at]];
        const Mass& a = bodies_[contact.ends[0]];
        const Mass& b = bodies_[contact.ends[1]];
        const double inverseMass = a.inverseMass + b.inverseMass;
        Equation& own = equations_[at];
        own.pivot = std::max(inverseMass - carried.pivot, inverseMass * 1e-12);
        own.excess = glm::dot(contact.normal, a.move - b.move) - contact.room + carried.excess;
        if (at + 1 == row.size()) break;

        const double coupling = couplings[at];
        const double factor = own.excess + coupling * contacts_[row[at + 1]].impulse > 0 ? coupling / own.pivot : 0;
        carried = {coupling * factor, own.excess * factor};
    }

    double change = 0;
    double impulse = 0;
    for (std::size_t at = row.size(); at-- > 0;) {
        Contact& contact = contacts_[row[at]];
        const Equation& equation = equations_[at];
        impulse = std::max((equation.excess + couplings[at] * impulse) / equation.pivot, 0.0);
        apply(contact, impulse);
        change = std::max(change, std::abs(impulse - std::exchange(contact.impulse, impulse)) * equation.pivot);
    }
    return change;
}

/// Nesterov's acceleration: each impulse goes on changing as it has been, which spreads a push through a wide crowd in
/// far fewer sweeps.
void PushSolver::extrapolate(double momentum) {
    for (Contact& contact : contacts_) {
        const double gained = contact.impulse - std::exchange(contact.impulseBefore, contact.impulse);
        const double more = std::max(gained * momentum, -contact.impulse);
        contact.impulse += more;
        apply(contact, more);
    }
}

bool PushSolver::solve(const Effort& effort) {
    if (contacts_.empty()) return true;
    stringRows();
    const std::size_t sweeps =
        std::clamp(effort.contactsToSpend / contacts_.size(), effort.leastSweeps, effort.mostSweeps);
    double change = 0;
    for (std::size_t done = 0; done < sweeps; ++done) {
        if (done > 0) extrapolate(std::min(1 - 3 / static_cast<double>(done + 2), mostMomentum));
        change = 0;
        std::size_t start = 0;
        for (const std::size_t end : rowEnds_) {
            const std::span<Index> row = std::span(rows_).subspan(start, end - start);
            const std::span<double> couplings = std::span(couplings_).subspan(start, end - start);
            change = std::max(change, solveRow(row, couplings));
            // Elimination follows a push in one direction only.
            std::ranges::reverse(row);
            std::ranges::reverse(couplings.first(row.size() - 1));
            start = end;
        }
        if (change < effort.precision || contacts_.size() == 1) return true;
    }
    return change < nearEnough;
}

}  // namespace alcove::physics
