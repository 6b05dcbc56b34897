#pragma once

#include <alcove/map/walkways.hpp>

namespace alcove::map {

/// The gates that a route passes, each with the cell that it leads into.
struct Corridor {
    Place start;
    std::vector<Gate> gates;
    DVec2 end{0};

    /// The cell that a walker is in once it has passed this many gates.
    [[nodiscard]] CellIndex cellAfter(std::size_t passed) const {
        return passed == 0 ? start.cell : gates[passed - 1].beyond;
    }
};

/// Makes the corridor of a straight walk. False if something is in the way, or it would pass more than `mostGates`.
/// A goal without a cell may be on any storey.
bool traceCorridor(Walkways& ways, Place from, Place to, std::size_t mostGates, Corridor& corridor);

/// Takes the short cuts that a search has missed, which leaves no bend but at an obstacle.
void straighten(Walkways& ways, Corridor& corridor);

/// The points of the shortest walk through a corridor, without its start. Each one's cell is at or beside it. The list
/// stops at the first point that is further than `enough` from the start.
void pullTaut(Walkways& ways, const Corridor& corridor, double enough, std::vector<Place>& points);

/// The lowest and highest that a flyer's feet should be, to clear the ledges and lintels within `reach` of the start.
/// Where they disagree the nearer wins. `feet` chooses the storey in sectors that the corridor does not enter.
DVec2 flyingHeights(const Walkways& ways, const Corridor& corridor, double reach, double feet);

}  // namespace alcove::map
