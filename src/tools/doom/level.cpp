#include "level.hpp"

#include "specials.hpp"
#include "surfaces.hpp"
#include "things.hpp"

#include <alcove/map/geometry.hpp>

#include <fmt/core.h>

#include <map>
#include <numbers>
#include <utility>

namespace alcove::doom {
namespace {

constexpr int deathmatchStart = 11;

/// Doom's own, then ZDoom's map spots and its destinations with a height.
bool isDestination(int type) { return type == 14 || type == 9001 || type == 9013 || type == 9043 || type == 9044; }

std::set<int> tagsOf(const Sector& sector) {
    std::set<int> tags(sector.moreTags.begin(), sector.moreTags.end());
    tags.insert(sector.tag);
    tags.erase(0);
    return tags;
}

map::Geometry geometryOf(const Layout& layout) {
    map::Plan plan;
    for (const std::vector<map::Piece>& pieces : layout.pieces) plan.sectors.push_back({.pieces = pieces});
    Diagnostics foundWhenTheLevelIsRead;
    return {plan, foundWhenTheLevelIsRead};
}

Object pieceOf(const map::Piece& piece) {
    Object keys = Object().set("outline", piece.outline);
    return piece.holes.empty() ? keys : keys.set("holes", piece.holes);
}

void append(Object& object, Object more) { std::ranges::move(more.items, std::back_inserter(object.items)); }

class Converter {
public:
    Converter(WadMap& map, const Layout& layout, Campaign& campaign)
        : map_(map),
          layout_(layout),
          campaign_(campaign),
          art_(campaign.art),
          notes_(map.notes),
          geometry_(geometryOf(layout)) {}

    Object convert() {
        closeInvertedSectors();
        for (std::size_t number = 0; number < map_.sectors.size(); ++number) addSector(number);
        addThings();
        for (std::size_t number = 0; number < map_.lines.size(); ++number) addWall(number);
        addRules();
        return settings().set("sectors", sectors_).set("walls", walls_).set("entities", entities_);
    }

private:
    struct Place {
        DVec2 point;
        std::size_t sector;
    };

    Object settings() {
        constexpr double gravity = ticsPerSecond * ticsPerSecond / unitsPerUnit;
        Object sky = Object().set("mode", "Cylinder");
        const Picture* picture = art_.sky(skyOf(map_.name));
        if (!picture) picture = art_.sky("SKY1");
        if (picture) sky.set("texture", picture->path);
        const Object world = Object()
                                 .set("gravity", gravity / 9.8)
                                 .set("fadeStart", 0)
                                 .set("fadeEnd", 400)
                                 .set("fadeBrightness", 0.75)
                                 .set("wallContrast", 12)
                                 .set("edgeShadow", 0);
        const Object audio =
            Object().set("distanceModel", "LinearClamped").set("referenceDistance", 50).set("maxDistance", 300);
        return Object().set("format", 1).set("world", world).set("sky", sky).set("audio", audio);
    }

    /// Floor and ceiling meet as near as they can to the lowest floor around, which keeps a door's floor and a
    /// lift's ceiling where they were.
    void closeInvertedSectors() {
        for (map::SectorIndex number = 0; number < map_.sectors.size(); ++number) {
            Sector& sector = map_.sectors[number];
            if (sector.ceilingHeight >= sector.floorHeight) continue;
            for (const map::SectorIndex neighbor : geometry_.region(number).neighbors)
                sector.floorHeight = std::min(sector.floorHeight, map_.sectors[neighbor].floorHeight);
            sector.floorHeight = sector.ceilingHeight = std::max(sector.floorHeight, sector.ceilingHeight);
            notes_.add("Closed, because the ceiling is below the floor", "sector", number);
        }
    }

    void addSector(std::size_t number) {
        const Sector& sector = map_.sectors[number];
        const auto color = static_cast<unsigned>(sector.lightColor);
        const DVec3 tint = DVec3(color >> 16U & 255U, color >> 8U & 255U, color & 255U) / 255.0;
        Object& entry = sectors_.emplace_back().set("id", number);
        for (const int tag : tagsOf(sector)) {
            entry.add("tags", *campaign_.tags.insert(tagName(tag)).first);
            sectorTags_.insert(tag);
        }
        if (const std::string_view mark = stairMarkOf(map_, sector); !mark.empty()) entry.add("tags", mark);
        entry.set("light", glm::round(tint * std::clamp<double>(sector.light, 0, 255)));
        const std::vector<map::Piece>& pieces = layout_.pieces[number];
        if (pieces.empty()) notes_.add("Given no outline, because the lines enclose no area", "sector", number);
        for (const map::Piece& piece : pieces) {
            if (&piece == pieces.data()) {
                append(entry, pieceOf(piece));
            } else {
                entry.add("pieces", pieceOf(piece));
            }
        }
        entry.add("floors", storeyOf(sector, art_));
        for (const Object& attachment : sectorScripts(map_, number, notes_)) entry.add("scripts", attachment);
    }

    /// A thing on a border is moved a hair into the sector that Doom puts it in.
    [[nodiscard]] std::optional<Place> placeOf(const Thing& thing) const {
        constexpr double hair = 1.0 / 64;
        std::optional<Place> first;
        for (const double x : {0.0, hair, -hair}) {
            for (const double z : {0.0, hair, -hair}) {
                const DVec2 point = toWorld(thing.position) + DVec2(x, z);
                const map::SectorIndex sector = geometry_.sectorAt(point);
                if (sector == thing.sector) return Place{point, sector};
                if (!first && sector != map::noSector) first = Place{point, sector};
            }
        }
        return first;
    }

    static double yawOf(const Thing& thing) { return (thing.angle % 360 + 450) % 360; }

    [[nodiscard]] Object transformOf(const Thing& thing, const Place& place, const ThingType* type = nullptr) const {
        const Sector& sector = map_.sectors[place.sector];
        const bool hangs = type && type->has(ThingType::Hangs);
        const double y = hangs ? sector.ceilingHeight - type->height - thing.height : sector.floorHeight + thing.height;
        const glm::dvec4 rotation(0, sinDegrees(yawOf(thing) / 2), 0, cosDegrees(yawOf(thing) / 2));
        return Object()
            .set("type", "Transform")
            .set("position", raised(place.point, y / unitsPerUnit))
            .set("rotation", rotation, {0, 0, 0, 1});
    }

    void addEntity(std::size_t number, std::string_view name, Object rest) {
        append(entities_.emplace_back().set("id", number + 1).set("name", name), std::move(rest));
    }

    void chooseStart(std::size_t& chosen, std::size_t rival) {
        if (rival == chosen) return;
        const Thing& thing = map_.things[rival];
        if (thing.entrance > map_.things[chosen].entrance)
            return notes_.add("Left out, because it is a start for another entrance to the map", "thing", rival);
        notes_.add(fmt::format("Left out, as Doom starts at the last of player {}'s starts", thing.type), "thing",
                   std::exchange(chosen, rival));
    }

    void addThings() {
        std::map<int, std::size_t> starts;  // From a player's number to a thing's.
        for (std::size_t number = 0; number < map_.things.size(); ++number) {
            const Thing& thing = map_.things[number];
            const std::optional<Place> place = placeOf(thing);
            if (!place) {
                notes_.add("Left out, because it lies outside every sector", "thing", number);
            } else if (thing.type >= 1 && thing.type <= playerStarts) {
                chooseStart(starts.try_emplace(thing.type, number).first->second, number);
            } else if (isDestination(thing.type)) {
                if (thing.type != 14 && thing.height != 0) notes_.add("Teleports lead to the floor", "thing", number);
                destinations_.emplace_back(number, place->sector);
                addEntity(number, "Teleport destination", Object().add("components", transformOf(thing, *place)));
            } else {
                addThing(number, *place);
            }
        }
        for (const auto& [player, number] : starts) {
            const Thing& thing = map_.things[number];
            player == 1 ? addPlayer(number, thing, *placeOf(thing)) : addSpawn(number, thing, *placeOf(thing));
        }
        if (starts.contains(1)) return;
        notes_.add("The player starts in the first sector, as the map has no start for player 1");
        map::SectorIndex first = 0;
        while (first + 1 < map_.sectors.size() && geometry_.region(first).area == 0) ++first;
        const bool hasGround = geometry_.region(first).area > 0;
        addPlayer(map_.things.size(), {},
                  {hasGround ? geometry_.pointInside(first, {0.5, 1.0 / 3, 1.0 / 3}) : Vec2(0), first});
    }

    void addPlayer(std::size_t number, const Thing& thing, const Place& place) {
        addEntity(number, "Player", playerEntity(transformOf(thing, place), yawOf(thing), art_));
    }

    void addSpawn(std::size_t number, const Thing& thing, const Place& place) {
        Object spawn = Object().add("tags", *campaign_.tags.insert("spawn").first);
        addEntity(number, fmt::format("Start {}", thing.type), spawn.add("components", transformOf(thing, place)));
    }

    void addThing(std::size_t number, const Place& place) {
        const Thing& thing = map_.things[number];
        const ThingType* type = findThingType(thing.type);
        if (thing.type == deathmatchStart || thing.has(Thing::NotSinglePlayer))
            return notes_.add("Left out, because it is only for multiplayer", "thing", number);
        if (!type) return notes_.add(fmt::format("Not converted, thing type {}", thing.type), "thing", number);
        if (!thing.has(Thing::Easy) && !thing.has(Thing::Medium) && !thing.has(Thing::Hard))
            return notes_.add("Left out, because it is in no skill level", "thing", number);

        addPrefab(*type, art_);
        if (!art_.sprite(type->sprite))
            notes_.add(fmt::format("Invisible, as there is no sprite {}", type->sprite), "thing", number);
        if (type->has(ThingType::Monster)) monsters_.insert(type->name);
        const Object fields = Object()
                                  .set("prefab", Object().set("prefab", type->prefabPath()))
                                  .set("easy", thing.has(Thing::Easy), true)
                                  .set("medium", thing.has(Thing::Medium), true)
                                  .set("hard", thing.has(Thing::Hard), true)
                                  .set("ambush", thing.has(Thing::Ambush) && type->has(ThingType::Monster), false);
        addEntity(number, fmt::format("{} marker", type->name),
                  markerOf(*type, transformOf(thing, place, type), art_).add("scripts", script("Thing", fields)));
    }

    /// Adds what the trigger refers to. Like the two after it, it gives the reason if the trigger would do nothing.
    std::string link(Object& fields, const Trigger& trigger) {
        if (trigger.effect.action == "Exit") {
            const std::string next = trigger.mapNumber != 0 ? fmt::format("MAP{:02}", trigger.mapNumber)
                                                            : mapAfter(map_.name, trigger.effect.goal == "Secret");
            if (campaign_.levels.contains(next)) fields.set("nextLevel", next);
            return "";
        }
        const bool hasSectors = trigger.tag == 0 || sectorTags_.contains(trigger.tag);
        return hasSectors || trigger.effect.action == "Hurt" ? "" : "no sector has its tag";
    }

    std::string linkToThing(Object& fields, const Trigger& trigger, const Line& line) {
        const auto found = std::ranges::find_if(destinations_, [&](const auto& each) {
            const Thing& thing = map_.things[each.first];
            return (trigger.tag == 0 || tagsOf(map_.sectors[each.second]).contains(trigger.tag)) &&
                   (trigger.thingId != 0 ? thing.id == trigger.thingId : trigger.tag != 0 && thing.type == 14);
        });
        if (found == destinations_.end()) return "it has no teleport destination";
        fields.set("destination", Object().set("entity", found->first + 1));
        const DVec2 along = map_.vertices[line.to] - map_.vertices[line.from];
        const double inward = std::atan2(along.y, along.x) * 180 / std::numbers::pi + 90;
        const double turn = std::remainder(map_.things[found->first].angle - inward, 360);
        if (trigger.effect.arrival == Arrival::Turned) fields.set("turn", turn, 0);
        if (trigger.effect.arrival == Arrival::TurnedAsInBoom) fields.set("turn", -turn, 0);
        return "";
    }

    std::string linkToLine(Object& fields, const Trigger& trigger, std::size_t own) {
        for (std::size_t number = 0; number < map_.lines.size() && trigger.tag > 0; ++number) {
            if (number == own || map_.lines[number].id != trigger.tag || layout_.groundSides[number] < 2) continue;
            fields.set("exitWall", Object().set("wall", number));
            return "";
        }
        return "it has no line to teleport to";
    }

    void addTrigger(std::size_t number, Trigger trigger) {
        const Line& line = map_.lines[number];
        const std::string_view action = trigger.effect.action;
        const bool needsSectors = action != "Exit" && action != "Teleport" && action != "Hurt";
        Object links = Object().set("wall", Object().set("wall", number));
        std::string fault = action != "Teleport"                            ? link(links, trigger)
                            : trigger.effect.arrival >= Arrival::BeforeLine ? linkToLine(links, trigger, number)
                                                                            : linkToThing(links, trigger, line);
        if (needsSectors && trigger.tag == 0 && !line.back) fault = "there is no sector behind it";
        if (!fault.empty()) return notes_.add("The special does nothing, as " + fault, "line", number);

        if (!needsSectors) trigger.tag = 0;
        append(links, trigger.fields());
        sectors_[map_.sides[*line.front].sector].add("scripts", script("Trigger", links));
        if (action != "Door" || trigger.tag != 0 || trigger.who == "Player") return;
        const std::size_t door = map_.sides[*line.back].sector;
        if (doors_.insert(door).second) sectors_[door].add("tags", "door").add("scripts", script("Door"));
    }

    void addWall(std::size_t number) {
        const Line& line = map_.lines[number];
        if (layout_.groundSides[number] == 0)
            return notes_.add("Left out, because it has no length of its own beside any sector", "line", number);
        Object& wall = walls_.emplace_back()
                           .set("id", number)
                           .set("start", cornerOf(map_, line.from))
                           .set("end", cornerOf(map_, line.to));
        dressWall(wall, map_, number, layout_.groundSides[number], art_, notes_);
        for (const Trigger& trigger : triggersOf(map_, number, notes_)) addTrigger(number, trigger);
    }

    void addRules() {
        Object rules = Object().add("scripts", script("Level"));
        for (const Trigger& trigger : bossTriggers(map_.name)) {
            Object fields = trigger.fields();
            if (!monsters_.contains(trigger.boss) || !link(fields, trigger).empty()) continue;
            rules.add("scripts", script("Trigger", fields));
            notes_.add(fmt::format("The way forward opens when every {} is dead, so the map needs a game with weapons",
                                   trigger.boss));
        }
        // With no place in the world, it is in no sector and in the way of no ray.
        rules.add("components", Object().set("type", "UITransform"));
        addEntity(map_.things.size() + 1, "Level", std::move(rules));
    }

    WadMap& map_;
    const Layout& layout_;
    Campaign& campaign_;
    Art& art_;
    Notes& notes_;
    map::Geometry geometry_;
    std::vector<Object> sectors_;
    std::vector<Object> walls_;
    std::vector<Object> entities_;
    std::set<int> sectorTags_;
    std::set<std::size_t> doors_;
    std::set<std::string_view> monsters_;
    std::vector<std::pair<std::size_t, std::size_t>> destinations_;  ///< Each one's number, and its sector's.
};

}  // namespace

Object levelOf(WadMap& map, const Layout& layout, Campaign& campaign) {
    return Converter(map, layout, campaign).convert();
}

}  // namespace alcove::doom
