#pragma once

#include <alcove/physics/body.hpp>

namespace alcove::physics {

/// Changes the level moves of some bodies as little as possible, weighted by mass, so that none runs into another.
///
/// It is projected Gauss-Seidel on the contacts' impulses, in blocks. Taken one contact at a time, a push would need
/// thousands of sweeps to get through a row of light bodies. So contacts that lead on from one another are strung into
/// rows, and each row is solved in one go as a tridiagonal system.
class PushSolver {
public:
    using Index = std::uint32_t;
    /// Stands for every body that cannot be moved. It is never added.
    static constexpr Index fixed = noIndex;

    /// A large system gets the least number of sweeps, which bounds the work for each body. A smaller one gets more, up
    /// to `contactsToSpend` in all, and mostly finishes early.
    struct Effort {
        std::size_t leastSweeps;
        std::size_t mostSweeps;
        std::size_t contactsToSpend;
        double precision;  ///< A sweep that changes no move by more than this many units is the last.
    };

    void clear();
    /// Bodies are numbered from 0 in the order of these calls.
    void addBody(double inverseMass, DVec2 move);
    /// `a` may gain at most `room` on `b` along `normal`, a unit vector from `a` to `b`. A pair keeps its first
    /// contact.
    void addContact(Index a, Index b, DVec2 normal, double room);
    /// The same for a pair that is known to have none.
    void addNewContact(Index a, Index b, DVec2 normal, double room);
    /// Returns whether it got near enough to the exact answer in the work allowed. It may be called again once there
    /// are more contacts, and goes on from where it was.
    bool solve(const Effort& effort);

    [[nodiscard]] std::size_t contactCount() const { return contacts_.size(); }
    [[nodiscard]] DVec2 moveOf(Index body) const { return bodies_[body + 1].move; }
    /// Calls `visit(a, b)` for each pair that presses on each other.
    template <class Visit>
    void forEachPush(Visit visit) const {
        for (const Contact& contact : contacts_) {
            if (contact.impulse > 0) visit(contact.ends[0] - 1, contact.ends[1] - 1);
        }
    }

private:
    /// The first of these stands for `fixed`, so a body's place is its number plus one.
    struct Mass {
        DVec2 move{0};
        double inverseMass = 0;
        Index firstContact = noIndex;
        Index contactCount = 0;
        Index lastRow = noIndex;
    };
    struct Contact {
        std::array<Index, 2> ends;
        std::array<Index, 2> next;  ///< In the list of each end.
        DVec2 normal;
        double room;
        double impulse = 0;
        double impulseBefore = 0;  ///< When the impulses were last extrapolated.
        bool isInRow = false;

        [[nodiscard]] std::size_t sideOf(Index end) const { return ends[0] == end ? 0 : 1; }
        [[nodiscard]] DVec2 normalFrom(Index end) const { return ends[0] == end ? normal : -normal; }
    };
    /// A contact's equation, once those before it in the row have been eliminated.
    struct Equation {
        double pivot;
        double excess;
    };

    void stringRows();
    void extendRow(Index contact, Index end, Index row);
    [[nodiscard]] double couplingOf(const Contact& contact, const Contact& next) const;
    /// Each coupling is that of a contact to the next. Returns how far it changed any move.
    double solveRow(std::span<const Index> row, std::span<const double> couplings);
    void extrapolate(double momentum);
    void apply(const Contact& contact, double impulse);

    std::vector<Mass> bodies_;
    std::vector<Contact> contacts_;
    std::vector<Index> rows_;        ///< Contacts, row after row.
    std::vector<double> couplings_;  ///< Beside `rows_`. That of a row's last contact is 0.
    std::vector<std::size_t> rowEnds_;
    std::vector<Equation> equations_;
};

}  // namespace alcove::physics
