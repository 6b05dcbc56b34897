#include <alcove/map/wall_pieces.hpp>

namespace alcove::map {
namespace {

constexpr double thinnestPiece = 0.0001;
constexpr double farAway = 1e30;

/// A height along the wall: at the viewer's left end and at the right.
using Edge = DVec2;

double heightAt(Edge edge, double t) { return t == 1 ? edge.y : edge.x + (edge.y - edge.x) * t; }
double middleOf(Edge edge) { return heightAt(edge, 0.5); }

struct Band {
    Edge bottom;
    Edge top;
};

class Cutter {
public:
    Cutter(const Map& map, WallIndex wall, bool isBack, std::vector<WallPiece>& pieces) : pieces_(pieces) {
        const WallLine& line = map.geometry().line(wall);
        left_ = isBack ? line.end : line.start;
        right_ = isBack ? line.start : line.end;
        const WallOrigin& origin = map.geometry().origin(wall);
        offset_ = isBack ? origin.after : origin.before;
        length_ = origin.before + glm::distance(line.start, line.end) + origin.after;
        middle_ = &map.wall(wall).face(isBack).middle;
    }

    [[nodiscard]] Band bandOf(const Sector& sector, const Storey& storey) const {
        return {{sector.heightAt(storey.floor, left_), sector.heightAt(storey.floor, right_)},
                {sector.heightAt(storey.ceiling, left_), sector.heightAt(storey.ceiling, right_)}};
    }

    /// Adds the part that two bands share, cut wherever their edges cross.
    void addOverlap(const Band& a, const Band& b, const WallSlot& slot, WallAnchor autoAnchor) {
        const std::array edges{a.bottom, a.top, b.bottom, b.top};
        std::vector<double> cuts{0, 1};
        for (std::size_t i = 0; i < edges.size(); ++i) {
            for (std::size_t j = i + 1; j < edges.size(); ++j) {
                const Edge gap = edges[i] - edges[j];
                if (gap.x * gap.y < 0) cuts.push_back(gap.x / (gap.x - gap.y));
            }
        }
        std::ranges::sort(cuts);

        const std::size_t first = pieces_.size();
        for (std::size_t at = 0; at + 1 < cuts.size(); ++at) {
            WallPiece piece{.wallLength = length_, .slot = &slot.slot, .isMiddle = &slot == middle_};
            for (std::size_t side = 0; side < 2; ++side) {
                const double t = cuts[at + side];
                piece.ends[side] = t == 1 ? right_ : left_ + (right_ - left_) * t;
                piece.bottom[side] = static_cast<float>(std::max(heightAt(a.bottom, t), heightAt(b.bottom, t)));
                piece.top[side] = static_cast<float>(std::min(heightAt(a.top, t), heightAt(b.top, t)));
                piece.along[side] = static_cast<float>(offset_ + glm::distance(left_, right_) * t);
            }
            if (piece.top[0] - piece.bottom[0] + piece.top[1] - piece.bottom[1] >= 2 * thinnestPiece)
                pieces_.push_back(piece);
        }
        hang(std::span(pieces_).subspan(first), slot.anchor == WallAnchor::Auto ? autoAnchor : slot.anchor);
    }

private:
    static void hang(std::span<WallPiece> parts, WallAnchor anchor) {
        if (anchor == WallAnchor::World || parts.empty()) return;
        float highest = parts[0].top[0];
        float lowest = parts[0].bottom[0];
        for (const WallPiece& part : parts) {
            highest = std::max({highest, part.top[0], part.top[1]});
            lowest = std::min({lowest, part.bottom[0], part.bottom[1]});
        }
        for (WallPiece& part : parts) part.anchorHeight = anchor == WallAnchor::TopEdge ? highest : lowest;
    }

    std::vector<WallPiece>& pieces_;
    DVec2 left_;
    DVec2 right_;
    double offset_;
    float length_;
    const WallSlot* middle_;
};

}  // namespace

void appendWallPieces(const Map& map, WallIndex wall, bool isBack, std::vector<WallPiece>& pieces) {
    const WallLine& line = map.geometry().line(wall);
    const SectorIndex near = isBack ? line.back : line.front;
    const SectorIndex far = isBack ? line.front : line.back;
    if (near == noSector) return;
    const WallFace& face = map.wall(wall).face(isBack);
    Cutter cutter(map, wall, isBack, pieces);

    for (const Storey& storey : map.sector(near).storeys) {
        const Band room = cutter.bandOf(map.sector(near), storey);
        if (far == noSector) {
            cutter.addOverlap(room, room, face.top, WallAnchor::TopEdge);
            continue;
        }
        // The far side is solid below its first storey, between storeys, and above the last.
        Edge solidFrom(-farAway);
        for (const Storey& beyond : map.sector(far).storeys) {
            const Band opening = cutter.bandOf(map.sector(far), beyond);
            const bool isStep = middleOf(solidFrom) < middleOf(room.bottom);
            const bool isLintel = !isStep && middleOf(opening.bottom) > middleOf(room.top);
            cutter.addOverlap(room, {solidFrom, opening.bottom}, isStep ? face.bottom : face.top,
                              isLintel ? WallAnchor::BottomEdge : WallAnchor::TopEdge);
            if (!face.middle.slot.shown.texture.empty())
                cutter.addOverlap(room, opening, face.middle, WallAnchor::TopEdge);
            solidFrom = opening.top;
        }
        cutter.addOverlap(room, {solidFrom, Edge(farAway)}, face.top, WallAnchor::BottomEdge);
    }
}

}  // namespace alcove::map
