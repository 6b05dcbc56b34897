// Game.FindPath, and what Pathfinder offers beyond its fields.

#include "declare.hpp"
#include "systems/pathfinders.hpp"

#include <alcove/map/route_search.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

using scene::Pathfinder;

/// Reads the keys of a table of options.
class Options {
public:
    explicit Options(Any table) : table_(table) {
        if (table.type() != LUA_TTABLE) script::throwExpected(table.lua, table.index, "a table");
    }

    template <class T>
    std::optional<T> take(const char* key) {
        keys_.emplace_back(key);
        try {
            lua_pushstring(table_.lua, key);
            lua_rawget(table_.lua, table_.index);
            const auto value = script::get<std::optional<T>>(table_.lua, lua_gettop(table_.lua));
            lua_pop(table_.lua, 1);
            return value;
        } catch (const ScriptError& error) {
            throw script::BadArgument(table_.index, fmt::format("'{}': {}", key, error.what()));
        }
    }

    std::optional<float> takeAmount(const char* key) {
        const std::optional<float> amount = take<float>(key);
        if (amount && !(*amount >= 0))
            throw script::BadArgument(table_.index, fmt::format("'{}' must be 0 or more", key));
        return amount ? std::optional(std::min(*amount, map::Walker::unlimited)) : std::nullopt;
    }

    void refuseOthers() const {
        for (lua_pushnil(table_.lua); lua_next(table_.lua, table_.index) != 0; lua_pop(table_.lua, 1)) {
            const std::string key = lua_type(table_.lua, -2) == LUA_TSTRING ? lua_tostring(table_.lua, -2) : "";
            if (std::ranges::count(keys_, key) > 0) continue;
            throw script::BadArgument(table_.index,
                                      fmt::format("there is no option '{}'{}", key, suggestion(key, keys_)));
        }
    }

private:
    Any table_;
    std::vector<std::string_view> keys_;
};

map::Walker readWalker(Any table) {
    // The player of a new project.
    map::Walker walker{.radius = 4, .height = 14, .step = 6};
    if (table.type() <= LUA_TNIL) return walker;
    Options options(table);
    if (const std::optional<KnownEntity> like = options.take<KnownEntity>("entity")) {
        if (!like->entity.isAlive()) throw script::BadArgument(table.index, "'entity' has been destroyed");
        walker = walkerOf(like->entity);
    }
    walker.radius = options.takeAmount("radius").value_or(walker.radius);
    walker.height = options.takeAmount("height").value_or(walker.height);
    walker.step = options.takeAmount("stepSize").value_or(walker.step);
    if (const std::optional<float> degrees = options.takeAmount("maxSlope"))
        walker.steepest = physics::Shape::of({.maxSlope = std::min(*degrees, 90.0F)}, {}).steepest;
    walker.canDropOff = options.take<bool>("canDropOff").value_or(walker.canDropOff);
    walker.opensDoors = options.take<bool>("opensDoors").value_or(walker.opensDoors);
    if (options.take<bool>("isAirEntity").value_or(false)) walker.takeWing();
    options.refuseOthers();
    return walker;
}

void declarePathfinder(script::Api& api) {
    using Self = Ref<Pathfinder>;
    Binder type = classFor<Pathfinder>(api);
    type.function("SetDestination(point)", "Sends the entity to a point. Setting the same point again changes nothing.",
                  [](Self self, Finite<Vec3> point) { self.edit([&](Pathfinder& it) { it.sendTo(point); }); });
    type.function("SetTarget(target, offset)",
                  "Makes the entity follow another. If `offset` is left out, the current offset is kept.",
                  [](Game& game, lua_State* lua, Self self, KnownEntity target, std::optional<Finite<Vec3>> offset) {
                      if (target.entity == self.entity) throw script::BadArgument(2, "an entity cannot follow itself");
                      if (!game.stage.holds(target.entity)) {
                          return game.assetCache.warnOnce({Severity::Warning, script::whereIn(lua),
                                                           "SetTarget was given an entity that is not in the level"});
                      }
                      self.edit([&](Pathfinder& it) {
                          it.follow(target.id);
                          if (offset) it.offset = *offset;
                          if (const auto* transform = target.entity.find<const scene::Transform>())
                              it.destination = transform->position + it.offset;
                      });
                  });
    type.function("Stop()", "Turns `isActive` off, and removes the walking motion from the body's velocity.",
                  [](Self self) {
                      self.edit([&](Pathfinder& it) {
                          it.isActive = false;
                          releaseBody(self.entity, it);
                      });
                  });
    type.function("Resume()", "Turns `isActive` on.",
                  [](Self self) { self.edit([](Pathfinder& it) { it.isActive = true; }); });
    type.function("Pause(seconds)", "Makes the entity stand still for that many seconds. 0 ends a pause.",
                  [](Self self, Finite<float> seconds) {
                      self.edit([&](Pathfinder& it) { it.pauseLeft = std::max(seconds.value, 0.0F); });
                  });
    type.function("PickNewDirection()",
                  "Ends any detour round an obstacle, and chooses a direction along the route again in this frame.",
                  [](Self self) {
                      self.edit([](Pathfinder& it) {
                          it.detour = 0;
                          it.untilStep = 0;
                      });
                  });
}

}  // namespace

void declareRoutes(script::Api& api) {
    api.records.push_back(
        {"PathOptions",
         "Describes the body for which `Game.FindPath` plans a path.",
         {
             {"entity", "Entity?",
              "An entity whose colliders and Pathfinder supply the defaults for the other options."},
             {"radius", "number?", "The body's radius in map units; 4 by default."},
             {"height", "number?", "The body's height in map units; 14 by default."},
             {"stepSize", "number?", "The tallest step that it can go up or down, in map units; 6 by default."},
             {"maxSlope", "number?", "The steepest floor that it can walk on, in degrees; 45 by default."},
             {"canDropOff", "boolean?", "Whether it may drop off ledges that are higher than `stepSize`."},
             {"opensDoors", "boolean?", "Whether sectors tagged `door` count as open."},
             {"isAirEntity", "boolean?", "Whether it flies, and so ignores steps and slopes."},
         }});
    Binder(api, Scope::Kind::Table, "Game")
        .function("FindPath(from, to, options: PathOptions?)",
                  "Finds a path through the map as it is now. Returns its waypoints, starting with `from`, or nil if "
                  "there is no path. Entities are not treated as obstacles.",
                  [](Game& game, Finite<Vec3> from, Finite<Vec3> to, Any options) {
                      std::size_t gates = 0;
                      std::vector<Vec3> route = map::findRoute(game.stage.routes.navigator(), game.stage.map,
                                                               readWalker(options), from, to, &gates);
                      game.scripts.vm.budget.charge(script::cost::query * static_cast<script::Work>(1 + gates));
                      return route.empty() ? std::nullopt : std::optional(std::move(route));
                  });
    declarePathfinder(api);
}

}  // namespace alcove::game
