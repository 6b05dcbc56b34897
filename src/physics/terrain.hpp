#pragma once

#include "sweep.hpp"

#include <alcove/physics/body.hpp>

namespace alcove::physics {

/// A body against the map.
///
/// To the map a solid is an upright prism. Floor and ceiling are taken under its centre, so that slopes are smooth,
/// and narrowed by each ledge and lintel that its footprint overlaps, so that it never cuts into one.
class Terrain {
public:
    /// What a body would find at some position.
    struct Sample {
        Opening opening;
        double ownFloor = -infinity;  ///< `opening.low` without the ledges.
        /// A wall that it overlaps and should not.
        std::optional<Gap<DVec2>> intrusion;
        /// Which way the space under its centre gets lower.
        DVec2 narrowing{0};

        [[nodiscard]] double squeeze() const { return std::max(opening.low - opening.high, 0.0); }
    };

    /// How far a level move gets, and the height that steps on the way have raised the body to.
    struct Passage {
        std::optional<Impact<DVec2>> impact;
        double y;
    };

    explicit Terrain(const map::Map& map) : map_(map) {}

    /// Picks out the walls that the next calls consider: those that the body could touch during this move.
    void focus(const Body& body, DVec2 move = DVec2(0));
    /// The same for any move that is no longer than `reach`.
    void focusAround(const Body& body, double reach);
    /// If there is no wall within these bounds, focusing there then costs nothing.
    void lookOver(const Bounds& bounds);
    /// Appends the gaps to the walls within `reach` that would stop a body of one solid. A corner that this short move
    /// only brushes is left out, since a flat wall in its place would be in the way.
    void findBlocking(const Body& body, DVec2 move, double reach, std::vector<Gap<DVec2>>& gaps) const;
    /// Whether the body's opening is the same all along that move, as it is for most moves: no wall, and no slope.
    [[nodiscard]] bool isFeatureless(const Body& body) const;
    /// `travelled` is the way since its height was last right, over which a sloping ledge may have risen.
    [[nodiscard]] Sample sample(const Body& body, DVec3 position, double travelled = 0) const;
    [[nodiscard]] Passage pass(const Body& body, DVec2 move);

    /// The floor under a point, or nothing outside the map.
    [[nodiscard]] std::optional<double> floorUnder(DVec3 point) const;
    /// Whether a point was on a floor when bodies last moved.
    [[nodiscard]] bool wasOnFloor(DVec3 point) const;

private:
    /// What the far side of a wall allows a solid's feet and head. Infinite where it adds nothing to the near side.
    struct Gate {
        double floor = -infinity;
        double ceiling = infinity;
        Vec2 slope{0};
    };
    struct Touch {
        Impact<DVec2> impact;
        map::WallIndex wall;
        const Shape* shape;
    };

    void focusOn(const Body& body, DVec2 least, DVec2 most);
    /// The storey that a solid would be in at `point`, had it come there from where its body is.
    [[nodiscard]] const map::Storey& storeyReached(const Body& body, const Shape& shape, map::SectorIndex index,
                                                   DVec2 point, double feet) const;
    [[nodiscard]] std::optional<Gate> gateOf(map::WallIndex wall, const Body& body, const Shape& shape, DVec3 position,
                                             double travelled) const;

    const map::Map& map_;
    Bounds focus_;
    Bounds bare_;  ///< No wall is in here.
    std::vector<map::WallIndex> walls_;
    std::vector<Touch> touches_;
};

}  // namespace alcove::physics
