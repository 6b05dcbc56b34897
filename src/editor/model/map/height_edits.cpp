#include "outlines.hpp"

#include <alcove/editor/height_edits.hpp>
#include <alcove/editor/properties.hpp>

#include <fmt/core.h>

namespace alcove::editor {
namespace {

using map::Face;
using scene::toValue;

/// Heights that are nearer than this count as the same.
constexpr double heightTolerance = 0.01;

std::string keyOf(Face face) { return face == Face::Floor ? "floor" : "ceiling"; }

/// A wall between a sector and a neighbour, with the height of the neighbour's surface in the wall's middle.
struct Threshold {
    Edge edge;
    double height;
};

std::vector<Threshold> thresholdsOf(const LevelDocument& document, Id sector, const std::set<Id>& ignored, Face face) {
    std::vector<Threshold> found;
    for (const WallShape& wall : document.shape(sector).walls) {
        const Id beyond = wall.front == sector ? wall.back : wall.front;
        if (!wall.isPortal() || ignored.contains(beyond)) continue;
        for (std::size_t storey = 0; storey < document.sector(beyond).plan.sector.storeys.size(); ++storey)
            found.push_back({wall.edge(), planeOf(document, beyond, storey, face).heightAt(wall.edge().middle())});
    }
    return found;
}

DVec2 normalOf(const Edge& edge) { return perpendicular(normalized(DVec2(edge.b) - DVec2(edge.a))); }

/// The plane that meets the low threshold all along it, and the high one in its middle. Of several, it takes the two
/// that face each other most squarely and from furthest away.
std::optional<Plane> rampBetween(std::span<const Threshold> lows, std::span<const Threshold> highs) {
    std::optional<Plane> ramp;
    double best = 0;
    for (const Threshold& low : lows) {
        for (const Threshold& high : highs) {
            const DVec2 across = normalOf(low.edge);
            const double run = glm::dot(high.edge.middle() - low.edge.middle(), across);
            const double score = std::abs(run) * (0.01 + std::abs(glm::dot(across, normalOf(high.edge))));
            if (score <= best || std::abs(run) < 1) continue;
            best = score;
            ramp = {low.edge.middle(), low.height, across * ((high.height - low.height) / run)};
        }
    }
    return ramp;
}

/// How many walls must be crossed to get from one sector to each of the others, without leaving them.
std::map<Id, double> stepsFrom(const LevelDocument& document, const std::set<Id>& sectors, Id start) {
    std::map<Id, double> steps{{start, 0}};
    std::vector<Id> reached{start};
    for (std::size_t at = 0; at < reached.size(); ++at) {
        const Id from = reached[at];
        for (const WallShape& wall : document.shape(from).walls) {
            const Id beyond = wall.front == from ? wall.back : wall.front;
            if (sectors.contains(beyond) && steps.emplace(beyond, steps.at(from) + 1).second) reached.push_back(beyond);
        }
    }
    return steps;
}

/// The same for sectors that lie apart: each one's place in the order of their distances.
std::map<Id, double> ranksFrom(const LevelDocument& document, const std::set<Id>& sectors, Id start) {
    std::vector<Id> order(sectors.begin(), sectors.end());
    const DVec2 origin = document.shape(start).center;
    std::ranges::stable_sort(
        order, {}, [&](Id id) { return id == start ? -1 : glm::distance(document.shape(id).center, origin); });
    std::map<Id, double> ranks;
    for (const Id id : order) ranks.emplace(id, static_cast<double>(ranks.size()));
    return ranks;
}

struct Row {
    Id first;
    Id last;
    std::map<Id, double> shares;  ///< From 0 at the first to 1 at the last, for the sectors between them.
};

Row rowOf(const LevelDocument& document, const std::set<Id>& sectors) {
    if (sectors.size() < 3)
        throw InputError("select three or more sectors; the two at the ends set the range of the gradient");
    const bool areJoined = stepsFrom(document, sectors, *sectors.begin()).size() == sectors.size();
    const auto from = [&](Id start) { return (areJoined ? stepsFrom : ranksFrom)(document, sectors, start); };
    const auto furthest = [](const std::map<Id, double>& distances) {
        return std::ranges::max_element(distances, {}, [](const auto& each) { return each.second; })->first;
    };
    const Id first = furthest(from(*sectors.begin()));
    std::map<Id, double> shares = from(first);
    const Id last = furthest(shares);
    const double length = shares.at(last);
    shares.erase(first);
    shares.erase(last);
    for (auto& [id, share] : shares) share /= length;
    return {first, last, shares};
}

}  // namespace

Plane planeOf(const LevelDocument& document, Id sector, std::size_t storey, Face face) {
    const map::SectorPlan& plan = document.sector(sector).plan;
    if (storey >= plan.sector.storeys.size())
        throw InputError(fmt::format("{} has no storey {}", nameOf(plan.sector), storey + 1));
    return {originOf(plan.pieces), plan.sector.storeys[storey][face].height, plan.sector.storeys[storey][face].slope};
}

void setPlane(LevelDocument& document, Id sector, std::size_t storey, Face face, const Plane& plane) {
    const bool isFloor = face == Face::Floor;
    const Plane old = planeOf(document, sector, storey, face);
    const Plane opposite = planeOf(document, sector, storey, isFloor ? Face::Ceiling : Face::Floor);
    const auto gapAt = [&](const Plane& own, DVec2 point) {
        return (opposite.heightAt(point) - own.heightAt(point)) * (isFloor ? 1 : -1);
    };
    for (const WallShape& wall : document.shape(sector).walls) {
        for (const Vec2 corner : {wall.start, wall.end}) {
            if (gapAt(plane, corner) >= std::min(gapAt(old, corner), 0.0) - heightTolerance) continue;
            throw InputError(fmt::format("the floor of {} would be above its ceiling at ({:g}, {:g})",
                                         nameOf(document.sector(sector).plan.sector), corner.x, corner.y));
        }
    }
    const Target target = Target::storey(sector, storey);
    document.edit("Slope", [&] {
        setValue(document, target, keyOf(face) + "Slope", toValue(Vec2(glm::round(plane.slope * 1e6) / 1e6 + 0.0)));
        setValue(document, target, keyOf(face) + "Height",
                 toValue(static_cast<float>(std::round(plane.heightAt(old.point) * 1e4) / 1e4)));
    });
}

void tiltSurface(LevelDocument& document, Id sector, std::size_t storey, Face face, const Edge& edge, double by) {
    const DVec2 across = normalOf(edge);
    double reach = 0;
    for (const WallShape& wall : document.shape(sector).walls) {
        const double distance = glm::dot(DVec2(wall.start) - edge.middle(), across);
        if (std::abs(distance) > std::abs(reach)) reach = distance;
    }
    if (reach == 0) throw InputError("that sector has no area, so it cannot be tilted");
    const Plane old = planeOf(document, sector, storey, face);
    setPlane(document, sector, storey, face,
             {edge.middle(), old.heightAt(edge.middle()) + by, old.slope - across * (by / reach)});
}

void slopeBetweenNeighbors(LevelDocument& document, const std::set<Id>& sectors, std::size_t storey, Face face) {
    std::vector<Threshold> lows;
    for (const Id id : sectors) std::ranges::copy(thresholdsOf(document, id, sectors, face), std::back_inserter(lows));
    if (lows.empty()) throw InputError("select the sectors that lie between a lower neighbour and a higher one");
    const auto [lowest, highest] = std::ranges::minmax(lows, {}, &Threshold::height);
    if (highest.height - lowest.height < heightTolerance)
        throw InputError(fmt::format("the {}s of all the neighbours are at the same height", keyOf(face)));
    const auto differsFrom = [](double height) {
        return [height](const Threshold& each) { return std::abs(each.height - height) > heightTolerance; };
    };
    std::vector<Threshold> highs = lows;
    std::erase_if(lows, differsFrom(lowest.height));
    std::erase_if(highs, differsFrom(highest.height));
    const std::optional<Plane> ramp = rampBetween(lows, highs);
    if (!ramp)
        throw InputError("the lowest and the highest neighbour are on the same side, so no ramp fits between them");
    document.edit("Slope Between Neighbours", [&] {
        for (const Id id : sectors) setPlane(document, id, storey, face, *ramp);
    });
}

void removeSlopes(LevelDocument& document, const std::set<Id>& sectors, std::size_t storey, Face face) {
    document.edit("Remove Slope", [&] {
        for (const Id id : sectors) {
            const DVec2 middle = document.shape(id).center;
            setPlane(document, id, storey, face, {middle, planeOf(document, id, storey, face).heightAt(middle)});
        }
    });
}

void matchNeighbor(LevelDocument& document, const std::set<Id>& sectors, std::size_t storey, Face face, bool isUp) {
    const double way = isUp ? 1 : -1;
    bool hasMoved = false;
    document.edit(isUp ? "Raise to Neighbour" : "Lower to Neighbour", [&] {
        for (const Id id : sectors) {
            Plane plane = planeOf(document, id, storey, face);
            double nearest = infinity;
            for (const Threshold& each : thresholdsOf(document, id, sectors, face)) {
                const double distance = (each.height - plane.heightAt(each.edge.middle())) * way;
                if (distance > heightTolerance) nearest = std::min(nearest, distance);
            }
            if (nearest == infinity) continue;
            plane.height += nearest * way;
            setPlane(document, id, storey, face, plane);
            hasMoved = true;
        }
    });
    if (!hasMoved) throw InputError(fmt::format("no neighbour has a {} {}", isUp ? "higher" : "lower", keyOf(face)));
}

void gradeHeights(LevelDocument& document, const std::set<Id>& sectors, std::size_t storey, Face face) {
    const Row row = rowOf(document, sectors);
    const auto heightOf = [&](Id id) {
        return planeOf(document, id, storey, face).heightAt(document.shape(id).center);
    };
    document.edit("Gradient", [&] {
        for (const auto& [id, share] : row.shares) {
            setPlane(document, id, storey, face,
                     {document.shape(id).center, glm::mix(heightOf(row.first), heightOf(row.last), share),
                      planeOf(document, id, storey, face).slope});
        }
    });
}

void gradeLight(LevelDocument& document, const std::set<Id>& sectors) {
    const Row row = rowOf(document, sectors);
    const auto lightOf = [&](Id id) { return DVec3(document.sector(id).plan.sector.light); };
    document.edit("Gradient", [&] {
        for (const auto& [id, share] : row.shares) {
            const Vec3 light = glm::round(glm::mix(lightOf(row.first), lightOf(row.last), share));
            setValue(document, Target::sector(id), "light", toValue(light));
        }
    });
}

}  // namespace alcove::editor
