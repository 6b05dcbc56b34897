// The Sector class.

#include "declare.hpp"

#include <alcove/scene/transform.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

using ecs::Entity;
using map::Face;
using Goal = map::Move::Goal;
using Self = SectorHandle;
using StoreyNumber = std::optional<lua_Integer>;

const map::Sector& sectorOf(Game& game, Self self) { return game.stage.map.sector(self.index); }
const map::Region& regionOf(Game& game, Self self) { return game.stage.map.geometry().region(self.index); }
std::size_t storeyIn(Game& game, Self self, lua_Integer number) {
    return positionIn(number, sectorOf(game, self).storeys.size(), "floors");
}
const map::Storey& storeyOf(Game& game, Self self, lua_Integer number) {
    return sectorOf(game, self).storeys[storeyIn(game, self, number)];
}

float heightAt(Game& game, Self self, DVec2 point, StoreyNumber number, Face face) {
    return static_cast<float>(sectorOf(game, self).heightAt(storeyOf(game, self, number.value_or(1))[face], point));
}

std::vector<Entity> occupantsWith(Game& game, Self self, std::string_view tag) {
    std::vector<Entity> found = game.stage.list(game.stage.occupants(self.index));
    chargeSearch(game, found.size());
    std::erase_if(found, [&](Entity each) { return std::ranges::count(each.read<scene::Identity>().tags, tag) == 0; });
    return found;
}

double distanceTo(Game& game, Self self, Entity entity) {
    if (!entity.has<scene::Transform>()) throw ScriptError("Entity has no Transform");
    return game.stage.map.geometry().distanceTo(self.index, flat(entity.read<scene::Transform>().position));
}

void declareAcoustics(Binder& type) {
    static constexpr auto inForce = [](Game& game, Self self) {
        return game.stage.settings.audio.fillIn(sectorOf(game, self).acoustics);
    };
    type.property(
        "reverb", findField(fieldsOf<map::Acoustics>(), "reverb")->help,
        [](Game& game, Self self) { return inForce(game, self).reverb; },
        [](Game& game, Self self, map::Reverb reverb) {
            map::Acoustics acoustics = sectorOf(game, self).acoustics;
            acoustics.reverb = reverb;
            acoustics.ownReverb();
            game.stage.map.setAcoustics(self.index, acoustics);
        });
    type.property(
        "reverbGain", findField(fieldsOf<map::Acoustics>(), "reverbGain")->help,
        [](Game& game, Self self) { return inForce(game, self).reverbGain; },
        [](Game& game, Self self, Finite<float> gain) {
            if (gain < 0) throw script::BadArgument(script::assignedValue, "it cannot be negative");
            map::Acoustics acoustics = sectorOf(game, self).acoustics;
            acoustics.reverbGain = gain;
            acoustics.ownReverbGain();
            game.stage.map.setAcoustics(self.index, acoustics);
        });
}

void declareSectorState(Binder& type) {
    declareIdentity<Self>(type);
    type.property(
        "name", findField(fieldsOf<map::Sector>(), "name")->help,
        [](Game& game, Self self) { return sectorOf(game, self).name; },
        [](Game& game, Self self, const std::string& name) { game.stage.map.rename(self.index, name); });
    type.property(
        "light", findField(fieldsOf<map::Sector>(), "light")->help,
        [](Game& game, Self self) { return sectorOf(game, self).light; },
        [](Game& game, Self self, Finite<Vec3> light) { game.stage.map.setLight(self.index, light); });
    type.property(
        "floorHeight", "The floor height of the sector's lowest storey, in map units.",
        [](Game& game, Self self) { return storeyOf(game, self, 1).floor.height; },
        [](Game& game, Self self, Finite<float> height) {
            game.stage.map.editStorey(self.index, 0, [&](map::Storey& storey) { storey.floor.height = height; });
        });
    declareTags<Self>(
        type, [](Game& game, Self self) { return std::span(sectorOf(game, self).tags); },
        [](Game& game, Self self, std::vector<std::string> tags) {
            chargeSearch(game, game.stage.map.sectors().size());
            game.stage.map.retagSector(self.index, std::move(tags));
            return true;
        });
    type.function("FadeLight(color, seconds)", "Fades the sector's light to a colour, from 0 to 255, over `seconds`.",
                  [](Game& game, Self self, Finite<Vec3> color, Finite<double> seconds) {
                      if (seconds < 0) throw script::BadArgument(3, "it cannot be negative");
                      game.stage.map.fadeLight(self.index, color, seconds);
                  });
    type.function("IsLightFading()", "Whether a fade that `FadeLight` started is still running.",
                  [](Game& game, Self self) { return sectorOf(game, self).fade.has_value(); });
}

void declareShape(Binder& type) {
    type.property("floorCount", "How many storeys it has.",
                  [](Game& game, Self self) { return sectorOf(game, self).storeys.size(); });
    type.property("vertexCount", "How many corners its outline has.",
                  [](Game& game, Self self) { return regionOf(game, self).outline.size(); });
    type.property("wallCount", "How many walls it has, those of holes included.",
                  [](Game& game, Self self) { return regionOf(game, self).walls.size(); });
    type.property("neighborCount", "How many sectors adjoin it.",
                  [](Game& game, Self self) { return regionOf(game, self).neighbors.size(); });
    type.function("GetFloor(index)", "The storey at an index, counted from 1 at the bottom.",
                  [](Game& game, Self self, lua_Integer index) {
                      return StoreyHandle{self.id, self.index, static_cast<std::uint32_t>(storeyIn(game, self, index)),
                                          self.level};
                  });
    type.function("GetVertex(index)", "The corner of the outline at an index, counted from 1, as (x, z).",
                  [](Game& game, Self self, lua_Integer index) {
                      const map::Loop& outline = regionOf(game, self).outline;
                      return outline[positionIn(index, outline.size(), "vertices")];
                  });
    type.function("GetWall(index)", "The wall at an index, counted from 1. Walls are in order of id.",
                  [](Game& game, Self self, lua_Integer index) {
                      const auto& walls = regionOf(game, self).walls;
                      return wallHandle(game, walls[positionIn(index, walls.size(), "walls")]);
                  });
    type.function("GetNeighbor(index)", "The adjoining sector at an index, counted from 1.",
                  [](Game& game, Self self, lua_Integer index) {
                      const auto& neighbors = regionOf(game, self).neighbors;
                      return sectorHandle(game, neighbors[positionIn(index, neighbors.size(), "neighbors")]);
                  });
    type.function("GetFloorHeightAt(point, floor)",
                  "The floor's height at a point, including its slope. `floor` is the storey, which is 1 by default.",
                  [](Game& game, Self self, MapPoint point, StoreyNumber floor) {
                      return heightAt(game, self, point.value, floor, Face::Floor);
                  });
    type.function("GetCeilingHeightAt(point, floor)",
                  "The ceiling's height at a point, including its slope. `floor` is the storey, which is 1 by default.",
                  [](Game& game, Self self, MapPoint point, StoreyNumber floor) {
                      return heightAt(game, self, point.value, floor, Face::Ceiling);
                  });
    type.function("GetArea()", "The sector's area in square map units, not counting holes and nested sectors.",
                  [](Game& game, Self self) { return static_cast<float>(regionOf(game, self).area); });
    type.function("GetCenter()",
                  "The sector's centroid, as (x, z). It may lie outside a sector that is concave or has holes.",
                  [](Game& game, Self self) { return Vec2(regionOf(game, self).center); });
    type.function("GetBounds()", "The minimum and maximum corners of the sector's bounding rectangle, as (x, z).",
                  [](Game& game, Self self) {
                      const Bounds& bounds = regionOf(game, self).bounds;
                      return bounds.isEmpty() ? std::pair(Vec2(0), Vec2(0))
                                              : std::pair(Vec2(bounds.min), Vec2(bounds.max));
                  });
    type.function("RandomPointInside(floor)",
                  "A uniformly random point on the sector's floor. `floor` is the storey, which is 1 by default.",
                  [](Game& game, Self self, StoreyNumber floor) {
                      if (regionOf(game, self).area <= 0) throw ScriptError("the sector has no area");
                      Random& random = game.scripts.vm.random;
                      const Vec2 point = game.stage.map.geometry().pointInside(
                          self.index, DVec3{random.unit(), random.unit(), random.unit()});
                      return raised(point, heightAt(game, self, point, floor, Face::Floor));
                  });
    type.function(
        "DistanceToSector(entity)",
        "The horizontal distance from the entity to the sector's nearest wall. It is 0 if the entity is inside.",
        [](Game& game, Self self, Entity entity) { return static_cast<float>(distanceTo(game, self, entity)); });
    type.function("DistanceToSectorSquared(entity)", "The square of `DistanceToSector`.",
                  [](Game& game, Self self, Entity entity) {
                      const double distance = distanceTo(game, self, entity);
                      return static_cast<float>(distance * distance);
                  });
}

void declareOccupants(Binder& type) {
    type.property("entityCount", "How many entities are in it, not counting those in nested sectors.",
                  [](Game& game, Self self) { return game.stage.occupants(self.index).size(); });
    type.function("IsEmpty()", "Whether no entity is in it.",
                  [](Game& game, Self self) { return game.stage.occupants(self.index).size() == 0; });
    type.function("GetEntity(index)", "The entity at an index among those in the sector, counted from 1.",
                  [](Game& game, Self self, lua_Integer index) {
                      const auto entries = game.stage.occupants(self.index).entries();
                      return game.stage.world.entity(entries[positionIn(index, entries.size(), "entities")].entity);
                  });
    type.function("GetEntities()", "The entities in the sector, in the level's order.",
                  [](Game& game, Self self) { return game.stage.list(game.stage.occupants(self.index)); });
    type.function("GetEntitiesWithTag(tag)", "The entities in the sector that have the tag.",
                  [](Game& game, Self self, std::string_view tag) { return occupantsWith(game, self, tag); });
    type.function("CountEntities(tag)",
                  "How many entities are in the sector. With a tag, it counts only those that have it.",
                  [](Game& game, Self self, std::optional<std::string_view> tag) {
                      return tag ? occupantsWith(game, self, *tag).size() : game.stage.occupants(self.index).size();
                  });
    type.function("ContainsEntity(entity)", "Whether the entity is in it.",
                  [](Game& game, Self self, std::optional<Entity> entity) {
                      return entity && game.stage.holds(*entity) &&
                             entity->read<scene::Identity>().sector == self.index;
                  });
    type.function("ContainsEntityWithTag(tag)", "Whether any entity in it has the tag.",
                  [](Game& game, Self self, std::string_view tag) { return !occupantsWith(game, self, tag).empty(); });
}

using Collision = std::optional<map::SectorCollision>;

/// `pace` is a speed, or with `Timed` the seconds that the move takes.
template <Face Which, bool Timed>
void startMove(Game& game, Self self, lua_Integer floor, map::Move move, double pace, Collision collision) {
    const std::size_t storey = storeyIn(game, self, floor);
    if (Timed ? !(pace >= 0) : !(pace > 0))
        throw ScriptError(Timed ? "'seconds' cannot be negative" : "'speed' must be above 0");
    if (move.goal == Goal::GapToOpposite && move.amount < 0) throw ScriptError("'gap' cannot be negative");
    (Timed ? move.seconds : move.speed) = pace;
    move.collision = collision.value_or(map::SectorCollision::ForceMove);
    game.stage.map.startMove(self.index, storey, Which, move);
}

template <Face Which, bool Timed>
void declareMover(Binder& type) {
    const std::string_view own = Which == Face::Floor ? "Floor" : "Ceiling";
    const std::string_view other = Which == Face::Floor ? "Ceiling" : "Floor";
    const std::string_view suffix = Timed ? "OverTime" : "";
    const std::string_view pace = Timed ? "seconds" : "speed";
    const std::string_view how = Timed ? "in the given number of `seconds`" : "at `speed` units per second";
    type.function(
        fmt::format("Move{}To{}(floor, height, {}, collision)", own, suffix, pace),
        fmt::format("Moves a storey's {} to a height, {}. `floor` is the storey, counted from 1.", lowerCase(own), how),
        [](Game& game, Self self, lua_Integer floor, Finite<float> height, double amount, Collision collision) {
            startMove<Which, Timed>(game, self, floor, {Goal::Height, height}, amount, collision);
        });
    type.function(
        fmt::format("Move{}To{}{}(floor, {}, gap, collision)", own, other, suffix, pace),
        fmt::format(
            "Moves the surface toward the storey's {}, {}. It stops `gap` units short of it, or 0.01 by default.",
            lowerCase(other), how),
        [](Game& game, Self self, lua_Integer floor, double amount, std::optional<Finite<float>> gap,
           Collision collision) {
            startMove<Which, Timed>(game, self, floor, {Goal::GapToOpposite, gap ? gap->value : 0}, amount, collision);
        });
}

void declareMovers(Binder& type) {
    declareMover<Face::Floor, false>(type);
    declareMover<Face::Floor, true>(type);
    declareMover<Face::Ceiling, false>(type);
    declareMover<Face::Ceiling, true>(type);
    type.function(
        "IsFloorMoving(floor)",
        "Whether the storey's floor is moving. It is true from the call that starts a move until the move ends.",
        [](Game& game, Self self, lua_Integer floor) { return storeyOf(game, self, floor).floor.isMoving(); });
    type.function(
        "IsCeilingMoving(floor)",
        "Whether the storey's ceiling is moving. It is true from the call that starts a move until the move ends.",
        [](Game& game, Self self, lua_Integer floor) { return storeyOf(game, self, floor).ceiling.isMoving(); });
    type.function("IsMoving(floor)", "Whether the storey's floor or ceiling is moving.",
                  [](Game& game, Self self, lua_Integer floor) {
                      return storeyOf(game, self, floor).floor.isMoving() ||
                             storeyOf(game, self, floor).ceiling.isMoving();
                  });
    type.function("StopMoving(floor)", "Stops the storey's floor and ceiling where they are.",
                  [](Game& game, Self self, lua_Integer floor) {
                      for (const Face face : {Face::Floor, Face::Ceiling})
                          game.stage.map.startMove(self.index, storeyIn(game, self, floor), face, {});
                  });
}

}  // namespace

void declareSector(script::Api& api) {
    api.enumeration(describe(map::SectorCollision{}));
    api.enumeration(describe(map::Reverb{}));
    Binder type = Binder::forClass<Self>(api,
                                         "An area of the map: an outline with one or more storeys, each with a floor "
                                         "and a ceiling. In a script on a sector, the global `sector` is that sector.");
    declareSectorState(type);
    declareAcoustics(type);
    declareShape(type);
    declareOccupants(type);
    declareMovers(type);
}

}  // namespace alcove::game
