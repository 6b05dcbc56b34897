#pragma once

// Where a body of some size can stand and walk. docs/internals/subsystems.md gives the method.

#include <alcove/map/map.hpp>
#include <alcove/map/nav_mesh.hpp>

namespace alcove::map {

/// A body, as far as routes care: an upright cylinder.
struct Walker {
    static constexpr std::string_view doorTag = "door";
    static constexpr float unlimited = 1e9F;

    float radius = 0;
    float height = 0;
    float step = 0;
    float steepest = 1;  ///< The rise for each unit.
    bool canDropOff = false;
    bool opensDoors = false;  ///< Sectors with the door tag have no ceiling for it.

    ALCOVE_STATE(radius, height, step, steepest, canDropOff, opensDoors);

    void takeWing() {
        step = steepest = unlimited;
        canDropOff = false;
    }
    auto operator<=>(const Walker&) const = default;
};

/// One storey of one facet.
using CellIndex = std::uint32_t;
inline constexpr CellIndex noCell = ~CellIndex{0};

struct Place {
    CellIndex cell = noCell;
    DVec2 point{0};

    ALCOVE_STATE(cell, point);

    explicit operator bool() const { return cell != noCell; }
};

/// A stretch of a cell's edge where the body's centre can cross; left and right are for one who leaves the cell.
/// For a drop they are the points of take-off and landing instead.
struct Gate {
    DVec2 left;
    DVec2 right;
    CellIndex beyond;
    bool isDrop = false;

    [[nodiscard]] DVec2 middle() const { return (left + right) / 2.0; }
};

struct Segment {
    DVec2 start;
    DVec2 end;
};

struct Cell {
    /// With the drops that land here, for which `beyond` is the cell of take-off.
    std::vector<Gate> gates;
    /// What the body must keep clear of, here or nearby. Each has the open side on its left.
    std::vector<Segment> obstacles;
    /// Gaps between obstacles that are too narrow for it.
    std::vector<Segment> chokes;
    /// Too many walls lie near it to work it out (`limits::wallsNearRoute`), so it has no gates.
    bool isPastLimit = false;

    /// Whether the body can get from one point of the cell to another.
    [[nodiscard]] bool joins(DVec2 from, DVec2 to) const;
};

/// What routes need of a map, closely packed.
struct Layout {
    struct Plane {
        DVec2 slope;
        double height;  ///< Over the map's origin.

        [[nodiscard]] double at(DVec2 point) const { return height + glm::dot(slope, point); }
        bool operator==(const Plane&) const = default;
    };
    struct Room {
        Plane floor;
        Plane ceiling;
        bool isDoor;

        bool operator==(const Room&) const = default;
    };

    explicit Layout(const Map& map);
    /// Takes over what has changed in the map, and returns the sectors concerned.
    std::vector<SectorIndex> update(const Map& map);

    [[nodiscard]] std::span<const Room> storeysOf(SectorIndex sector) const {
        return std::span(rooms).subspan(firstRoom[sector], firstRoom[sector + 1] - firstRoom[sector]);
    }
    /// Feet in a slab belong to the nearer storey.
    [[nodiscard]] std::size_t storeyAt(SectorIndex sector, DVec2 point, double feet) const;
    /// Stands for all the sectors at once.
    [[nodiscard]] SectorIndex anySector() const { return static_cast<SectorIndex>(firstRoom.size() - 1); }
    [[nodiscard]] std::size_t cellCount() const { return mesh.facets().size() << storeyBits; }
    [[nodiscard]] CellIndex cellOf(std::uint32_t facet, std::size_t storey) const {
        return facet << storeyBits | static_cast<CellIndex>(storey);
    }
    [[nodiscard]] const NavMesh::Facet& facetOf(CellIndex cell) const { return mesh.facets()[cell >> storeyBits]; }
    [[nodiscard]] bool hasCell(CellIndex cell) const {
        return cell < cellCount() && (cell & ((1U << storeyBits) - 1)) < storeysOf(facetOf(cell).sector).size();
    }
    [[nodiscard]] const Room& roomOf(CellIndex cell) const {
        return rooms[firstRoom[facetOf(cell).sector] + (cell & ((1U << storeyBits) - 1))];
    }

    std::shared_ptr<const Geometry> geometry;
    NavMesh mesh;
    unsigned storeyBits = 0;
    std::vector<std::uint32_t> firstRoom{0};  ///< By sector.
    std::vector<Room> rooms;
    std::vector<bool> isBlocked;  ///< By wall.
    Revision storeysRevision;
    Revision wallsRevision;
};

class SurroundingsFinder;

/// The cells of a map for one kind of body. Each is worked out when it is first asked for.
class Walkways {
public:
    /// Routes are planned for a body this much wider, so that their straight legs round a corner still clear it.
    static constexpr double margin = 1.02;

    Walkways(const Layout& layout, const Walker& walker);
    Walkways(const Walkways&) = delete;
    Walkways& operator=(const Walkways&) = delete;
    ~Walkways();

    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] const Walker& walker() const { return walker_; }
    /// The radius with the margin.
    [[nodiscard]] double clearance() const { return clearance_; }
    const Cell& cell(CellIndex index) { return cells_[index] ? *cells_[index] : build(index); }
    void prefetch(CellIndex index) const { __builtin_prefetch(cells_[index].get()); }
    /// Works out the cells that a body can reach from these, the nearest first, so that no frame has to. It stops after
    /// about so many usual cells.
    void prepare(std::vector<CellIndex> from, std::size_t work);

    /// The nearest place to these feet where the body can stand. None outside the map, or where it does not fit.
    Place placeFor(Vec3 feet);
    /// The cell and point under these feet, whether or not it fits there.
    [[nodiscard]] Place locate(Vec3 feet) const;

    /// Names the limit that a cell is past, and where.
    [[nodiscard]] std::string refusalOf(CellIndex index) const;
    /// The first cell that was found to be past the limit, if any. It depends on the cache, so it is only for warnings.
    [[nodiscard]] CellIndex firstPastLimit() const { return firstPastLimit_; }

    void forget(SectorIndex sector);

private:
    const Cell& build(CellIndex index);
    [[nodiscard]] Place ledgeUnder(Vec3 feet) const;

    const Layout& layout_;
    Walker walker_;
    double clearance_;
    std::vector<std::unique_ptr<const Cell>> cells_;
    std::vector<std::vector<CellIndex>> dependents_;  ///< By sector: the cells that were worked out from it.
    std::unique_ptr<SurroundingsFinder> finder_;
    CellIndex firstPastLimit_ = noCell;
};

/// A cache that holds nothing but what follows from the map it is given, so it has no part in a game's state.
class Navigator {
public:
    /// The result stays valid through the next few calls, as long as the map does not change.
    Walkways& walkways(const Map& map, const Walker& walker);

private:
    std::unique_ptr<Layout> layout_;
    std::vector<std::unique_ptr<Walkways>> kinds_;  ///< The most recently used first.
};

}  // namespace alcove::map
