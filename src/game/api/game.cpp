// The Game table: finding things, and going from level to level.

#include "declare.hpp"

#include <alcove/scene/transform.hpp>

namespace alcove::game {
namespace {

using ecs::Entity;
using scene::Identity;
using scene::Transform;

bool isId(lua_Integer id) { return std::in_range<std::uint32_t>(id); }

Entity nearestWithTag(Game& game, std::string_view tag, Any from, std::optional<double> maxDistance) {
    const auto* asker = script::as<KnownEntity>(from.lua, from.index);
    if (!asker && !script::as<Vec3>(from.lua, from.index))
        script::throwExpected(from.lua, from.index, "Vector3 or Entity");
    if (asker && !asker->entity.has<Transform>()) return {};
    const DVec3 origin = asker ? asker->entity.read<Transform>().position : from.to<Vec3>();

    chargeSearch(game, game.stage.tagged(tag).size());
    Entity nearest;
    double reach = maxDistance.value_or(infinity);
    for (const Entity each : game.stage.list(game.stage.tagged(tag))) {
        if (!each.has<Transform>() || !each.read<Identity>().enabled || each.has<scene::Absent>() ||
            (asker && each == asker->entity))
            continue;
        const double distance = glm::distance(origin, DVec3(each.read<Transform>().position));
        if (nearest.isEmpty() ? distance <= reach : distance < reach) {
            nearest = each;
            reach = distance;
        }
    }
    return nearest;
}

void declareEntitySearches(Binder& table) {
    table.function(
        "FindEntity(name)", "The first entity with that name, in the level's order, or nil if there is none.",
        [](Game& game, std::string_view name) { return game.stage.world.entity(game.stage.named(name).first()); });
    table.function("FindEntities(name)", "All entities with that name.",
                   [](Game& game, std::string_view name) { return game.stage.list(game.stage.named(name)); });
    table.function("FindEntitiesWithTag(tag)", "All entities with that tag, including disabled ones.",
                   [](Game& game, std::string_view tag) { return game.stage.list(game.stage.tagged(tag)); });
    table.function("FindPlayerEntities()",
                   "All active entities that are tagged `Player` or have an active PlayerController.",
                   [](Game& game) { return game.stage.players(); });
    table.function(
        "FindEntitiesWith(...: Component)",
        "All entities that have every one of these components, in the level's order.", [](Game& game, Any first) {
            std::vector<Entity> found = game.stage.world.entitiesWith(*first.to<KindArgument>().kind.type);
            chargeSearch(game, found.size());
            std::ranges::sort(found, {}, [](Entity each) { return each.read<Identity>().order; });
            for (const Any& argument : first.onward()) {
                const scene::Kind& kind = argument.to<KindArgument>().kind;
                std::erase_if(found, [&](Entity each) { return !each.read(*kind.type, ecs::InstanceId::None); });
            }
            return found;
        });
    table.function("GetEntity(id)", "The entity with that id, or nil.", [](Game& game, lua_Integer id) {
        return isId(id) ? game.stage.world.entity(game.stage.withId(static_cast<std::uint32_t>(id))) : Entity{};
    });
    table.function("GetEntities()", "Every entity, in the level's order.",
                   [](Game& game) { return game.stage.list(game.stage.allEntities()); });
    table.function("FindNearestWithTag(tag, from: Vector3|Entity, maxDistance)",
                   "The nearest enabled entity with the tag, other than `from` itself, or nil. Distance is measured in "
                   "a straight line, through walls.",
                   [](Game& game, std::string_view tag, Any from, std::optional<double> maxDistance) {
                       return nearestWithTag(game, tag, from, maxDistance);
                   });
}

template <auto MakeHandle>
auto handlesOf(Game& game, std::span<const std::uint32_t> indexes) {
    std::vector<decltype(MakeHandle(game, 0))> handles;
    for (const std::uint32_t index : indexes) handles.push_back(MakeHandle(game, index));
    return handles;
}

template <auto MakeHandle>
auto firstOf(Game& game, std::span<const std::uint32_t> indexes) {
    return indexes.empty() ? std::nullopt : std::optional(MakeHandle(game, indexes.front()));
}

void declareMapSearches(Binder& table) {
    table.function(
        "GetSectorAt(point)",
        "The sector at a point of the map, ignoring height. Where sectors are nested, it is the innermost one.",
        [](Game& game, MapPoint point) { return sectorHandleOrNil(game, game.stage.map.sectorAt(point.value)); });
    table.function("GetSector(id)", "The sector with that id.", [](Game& game, lua_Integer id) {
        return sectorHandleOrNil(
            game, isId(id) ? game.stage.map.sectorWithId(static_cast<std::uint32_t>(id)) : map::noSector);
    });
    table.function("GetSectors()", "Every sector.", [](Game& game) {
        std::vector<SectorHandle> all;
        for (map::SectorIndex index = 0; index < game.stage.map.sectors().size(); ++index)
            all.push_back(sectorHandle(game, index));
        return all;
    });
    table.function("FindSector(name)", "The first sector of that name.", [](Game& game, std::string_view name) {
        return firstOf<sectorHandle>(game, game.stage.map.sectorsNamed(name));
    });
    table.function("FindSectors(name)", "All sectors of that name.", [](Game& game, std::string_view name) {
        return handlesOf<sectorHandle>(game, game.stage.map.sectorsNamed(name));
    });
    table.function("FindSectorsWithTag(tag)", "All sectors with that tag.", [](Game& game, std::string_view tag) {
        return handlesOf<sectorHandle>(game, game.stage.map.sectorsTagged(tag));
    });
    table.function("GetWall(id)", "The wall with that id.", [](Game& game, lua_Integer id) {
        const auto index = isId(id) ? game.stage.map.wallWithId(static_cast<std::uint32_t>(id)) : std::nullopt;
        return index ? std::optional(wallHandle(game, *index)) : std::nullopt;
    });
    table.function("FindWall(name)", "The first wall of that name.", [](Game& game, std::string_view name) {
        return firstOf<wallHandle>(game, game.stage.map.wallsNamed(name));
    });
    table.function("FindWalls(name)", "All walls of that name.", [](Game& game, std::string_view name) {
        return handlesOf<wallHandle>(game, game.stage.map.wallsNamed(name));
    });
    table.function("FindWallsWithTag(tag)", "All walls with that tag.", [](Game& game, std::string_view tag) {
        return handlesOf<wallHandle>(game, game.stage.map.wallsTagged(tag));
    });
}

std::string nextLevelName(const Game& game) {
    if (game.project.levels.empty()) return "";
    const std::string& listed = game.project.levels[nextInList(game.project, game.currentLevel())].path;
    try {
        return scene::levelNameOf(game.project.findLevel(listed));
    } catch (const InputError&) {
        return scene::levelNameOf(listed);
    }
}

void declareFlow(Binder& table) {
    table.property("levelName", "The level's file name, without folder or extension.",
                   [](Game& game) { return game.stage.level().name; });
    table.property("levelPath", "The level's path in Assets. Use it to tell apart levels that have the same name.",
                   [](Game& game) { return game.stage.level().path; });
    table
        .property("nextLevelName",
                  "The name of the next level in the project's list. After the last level comes the first.",
                  [](Game& game) { return nextLevelName(game); })
        .cost = script::cost::fileSearch;
    table
        .function("LoadLevel(level)",
                  "Loads a level, by name, at the end of this frame. `Global`, the project's variables and entities "
                  "with `persists` carry over.",
                  [](Game& game, std::string_view name) { game.requestLevel(name); })
        .cost = script::cost::fileSearch;
    table
        .function("StartOver(level)",
                  "Starts a new game in a level. It is like `LoadLevel`, but the project's variables are reset and no "
                  "entity carries over.",
                  [](Game& game, std::string_view name) {
                      game.requestLevel(name);
                      game.requestFreshStart();
                  })
        .cost = script::cost::fileSearch;
    table.function("RestartLevel()", "Loads this level again.", [](Game& game) { game.requestRestart(); });
    table
        .function("LoadNextLevel()", "Loads the next level in the project's list.",
                  [](Game& game) { game.requestNextLevel(); })
        .cost = script::cost::fileSearch;
    table.function("Pause()",
                   "Pauses the game: sets `GameTime.timeScale` to 0, and unlocks and shows the cursor. When called for "
                   "one of several players, time keeps running, and that player's controller ignores input until their "
                   "cursor is locked again.",
                   [](Game& game) { game.pause(); });
    table.function("Resume()", "Undoes `Pause`: sets `GameTime.timeScale` to 1, and locks and hides the cursor.",
                   [](Game& game) { game.resume(); });
    table.function("Quit()", "Ends the game after this frame. In a network game, a guest only leaves it.",
                   [](Game& game) { game.quit(); });
}

}  // namespace

void declareGame(script::Api& api) {
    Binder table(api, Scope::Kind::Table, "Game",
                 "The running game and its current level. A function that returns a list returns a new table, which is "
                 "empty if nothing is found.");
    declareEntitySearches(table);
    declareMapSearches(table);
    declareFlow(table);
}

}  // namespace alcove::game
