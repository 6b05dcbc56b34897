// What rules are made of: variables, signals, glides, and reaching the scripts of any thing by name.
#include "declare.hpp"
#include "scripts/glides.hpp"
#include "scripts/paths.hpp"
#include "systems/reach.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace alcove::game {
namespace {

using scene::Variable;

/// A whole number is an integer, so that it joins a text without ".0".
Pushed pushVariable(lua_State* lua, const Variable& variable) {
    constexpr double exact = 0x1p53;
    if (variable.type == Variable::Type::Text) {
        script::push(lua, variable.text);
    } else if (variable.type == Variable::Type::Boolean) {
        script::push(lua, variable.number != 0);
    } else if (variable.number == std::floor(variable.number) && std::abs(variable.number) < exact) {
        script::push(lua, static_cast<lua_Integer>(variable.number));
    } else {
        script::push(lua, variable.number);
    }
    return {};
}

Variable variableOf(Any value) {
    if (value.type() == LUA_TSTRING) return {Variable::Type::Text, 0, value.to<std::string>()};
    if (value.type() == LUA_TBOOLEAN) return {Variable::Type::Boolean, value.to<bool>() ? 1.0 : 0.0};
    if (value.type() != LUA_TNUMBER) script::throwExpected(value.lua, value.index, "number, boolean or string");
    return {Variable::Type::Number, value.to<Finite<double>>()};
}

script::Owner thingAt(Any self) {
    const std::optional<script::Owner> owner = ownerAt(self.lua, self.index);
    if (!owner) script::throwExpected(self.lua, self.index, "Entity, Sector or Wall");
    return *owner;
}

/// Each runs as a callback of its own script, so an error in one is that script's and does not reach the caller.
Pushed callScripts(Game& game, Any self, std::string_view name, Any firstArgument) {
    const script::Owner owner = thingAt(self);
    const std::vector<script::InstanceRef> callees = scriptsDeclaring(game, owner, name, Member::Kind::Function);
    if (callees.empty() && (owner.kind() != scene::OnEntity || game.stage.world.contains(owner.entity)))
        refuseUndeclared(owner, name, Member::Kind::Function);

    const std::vector<Any> arguments = firstArgument.onward();
    lua_State* main = game.scripts.vm.state();
    lua_pushnil(self.lua);
    for (const script::InstanceRef callee : callees) {
        if (lua_checkstack(main, static_cast<int>(arguments.size()) + LUA_MINSTACK) == 0)
            throw ScriptError("it has too many arguments");
        if (!game.scripts.instances.pushFunction(callee, name)) continue;
        for (const Any& argument : arguments) script::raw::push(main, *script::raw::at(self.lua, argument.index));
        if (!game.scripts.instances.call(callee, name, static_cast<int>(arguments.size()), 1)) continue;
        lua_xmove(main, self.lua, 1);
        lua_isnil(self.lua, -2) ? lua_remove(self.lua, -2) : lua_pop(self.lua, 1);
    }
    return {};
}

void declareScriptAccess(Binder type) {
    type.function("Declares(name)", "Whether one of its scripts has a public function or field of that name.",
                  [](Game& game, Any self, std::string_view name) {
                      return !scriptsDeclaring(game, thingAt(self), name, Member::Kind::Function).empty() ||
                             !scriptsDeclaring(game, thingAt(self), name, Member::Kind::Property).empty();
                  });
    type.function(
        "Call(name, ...): any",
        "Calls a public function in each of its scripts that declares it. Returns the first result that is not nil.",
        [](Game& game, Any self, std::string_view name, Any arguments) {
            return callScripts(game, self, name, arguments);
        });
    type.function("GetField(path): any",
                  "Reads a property, or a public field of its scripts, by a path such as \"light.color.x\".",
                  [](Any self, std::string_view path) {
                      pushAtPath(self.lua, self.index, path);
                      return Pushed{};
                  });
    type.function("SetField(path, value)",
                  "Writes a property, or a public field of its scripts, by a path such as \"light.color.x\". A field "
                  "is written in every script that declares it.",
                  [](Any self, std::string_view path, Any value) {
                      lua_settop(self.lua, value.index);
                      storeAtPath(self.lua, self.index, path, value.index);
                  });
}

Pushed pushUseTarget(Game& game, lua_State* lua, const Ref<scene::PlayerController>& self) {
    chargeSearch(game, game.stage.world.size());
    const std::optional<UseTarget> target =
        self->isActive ? findUseTarget(game.stage, game.scripts, self.entity, *self) : std::nullopt;
    if (target && target->wall) {
        script::push(lua, wallHandle(game, *target->wall));
    } else if (target && target->sector != map::noSector) {
        script::push(lua, sectorHandle(game, target->sector));
    } else {
        script::push(lua, target ? target->entity : ecs::Entity{});
    }
    return {};
}

}  // namespace

void requireKnownTag(const Game& game, std::string_view tag) {
    const auto has = [&](const std::vector<std::string>& tags) { return std::ranges::count(tags, tag) > 0; };
    const scene::Level& level = game.stage.level();
    const std::string fault = game.project.faultOfTag(tag);
    const bool isUsable = fault.empty() || game.stage.tagged(tag).size() > 0 || !level.map.sectorsTagged(tag).empty() ||
                          !level.map.wallsTagged(tag).empty() ||
                          std::ranges::any_of(level.entities, has, &scene::EntityPlan::tags);
    if (!isUsable) throw ScriptError(fault);
}

void declareLogic(script::Api& api) {
    Binder table(api, Scope::Kind::Table, "Game");
    table.function(
        "GetVariable(name): any", "The value of one of the level's or the project's variables.",
        [](Game& game, lua_State* lua, std::string_view name) { return pushVariable(lua, game.variables.get(name)); });
    table.function("SetVariable(name, value: number|boolean|string)",
                   "Sets one of the level's or the project's variables. The value must be of the variable's type.",
                   [](Game& game, std::string_view name, Any value) { game.variables.set(name, variableOf(value)); });
    table.function("Signal(name, instigator)",
                   "Sends a signal. It calls `OnSignal` in every script and fires the rules that wait for that name, "
                   "all before it returns.",
                   [](Game& game, lua_State*, std::string_view name, std::optional<KnownEntity> instigator) {
                       game.scripts.signal(name, instigator);
                   });
    table.function(
        "Glide(object, path, goal, seconds, isRealTime)",
        "Tweens a number or a vector linearly to `goal` over `seconds`, which ignore `timeScale` if `isRealTime` is "
        "true. The path is written as for `GetField`, and the object may also be a component or a table. It replaces "
        "any earlier glide of the same value.",
        [](Any object, std::string_view path, Any goal, Finite<double> seconds, std::optional<bool> isRealTime) {
            startGlide(object.lua, object.index, path, goal.index, seconds, isRealTime.value_or(false));
        });

    for (const std::string_view name : {"Entity", "Sector", "Wall"})
        declareScriptAccess({api, Scope::Kind::Class, name});
    classFor<scene::PlayerController>(api).property(
        "useTarget: Entity|Sector|Wall?", "The entity, sector or wall that the use key would act on now, or nil.",
        [](Game& game, lua_State* lua, Ref<scene::PlayerController> self) { return pushUseTarget(game, lua, self); });
}

}  // namespace alcove::game
