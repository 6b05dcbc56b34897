// The Player class, and what Game and Entity say of players.

#include "declare.hpp"

namespace alcove::game {
namespace {

std::optional<PlayerHandle> handleIfPresent(const Game& game, PlayerNumber number) {
    return game.findPlayer(number) ? std::optional(playerHandle(game, number)) : std::nullopt;
}

const Player& requirePresent(const Game& game, PlayerHandle handle) {
    if (!handle.findIn(game)) throw ScriptError("that player is not in the game; test isValid first");
    return *handle.findIn(game);
}

Pushed pushData(Game& game, lua_State* lua, PlayerHandle self) {
    if (!self.findIn(game)) {
        lua_pushnil(lua);
        return {};
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, game.scripts.playerData());
    if (lua_rawgeti(lua, -1, self.number) != LUA_TNIL) return {};
    // A game for one has none until it is asked for.
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, self.number);
    return {};
}

Pushed runFor(Game& game, PlayerHandle self, Any function) {
    if (function.type() != LUA_TFUNCTION) script::throwExpected(function.lua, function.index, "function");
    const script::Instances::Acting acting(game.scripts.instances,
                                           {requirePresent(game, self).number, script::Agency::Claim::Imposed});
    lua_call(function.lua, lua_gettop(function.lua) - function.index, LUA_MULTRET);
    return {lua_gettop(function.lua) - function.index + 1};
}

std::optional<PlayerHandle> playerOwning(Game& game, ecs::Entity entity) {
    const bool isOfSoloist = !game.isForSeveral() && isWithin(entity, game.entityOf(game.players().front()));
    return handleIfPresent(game, isOfSoloist ? 1 : ownerOf(entity));
}

void declarePlayerClass(script::Api& api) {
    Binder type = Binder::forClass<PlayerHandle>(
        api, "One of the people in the game. Scripts cannot tell whether a player is local or remote.");
    type.property("isValid", "Whether the player is still in the game.",
                  [](Game& game, PlayerHandle self) { return self.findIn(game) != nullptr; });
    type.property(
        "number",
        "The player's number, counted from 1. Each player gets the lowest number that is free when they join.",
        [](PlayerHandle self) { return self.number; });
    type.property("name", "The name that the player gave. By default it is \"Player\" followed by their number.",
                  [](Game& game, PlayerHandle self) {
                      return (self.findIn(game) ? *self.findIn(game) : Player{self.number}).shownName();
                  });
    type.property("entity: Entity?",
                  "The entity that the player's controller drives, or else the entity that the level gave them.",
                  [](Game& game, PlayerHandle self) {
                      return self.findIn(game) ? game.entityOf(*self.findIn(game)) : ecs::Entity{};
                  });
    type.property(
        "data: table",
        "A table for this player's own data, such as a score. It lasts through level changes, until the player leaves.",
        [](Game& game, lua_State* lua, PlayerHandle self) { return pushData(game, lua, self); });
    type.function("Run(fn: function, ...): any",
                  "Calls a function on behalf of this player, and returns its results. During the call, `Game.player` "
                  "is this player.",
                  [](Game& game, PlayerHandle self, Any function, Any) { return runFor(game, self, function); });
}

}  // namespace

void pushPlayer(lua_State* lua, PlayerNumber number) { script::push(lua, playerHandle(gameOf(lua), number)); }

PlayerNumber playerAt(lua_State* lua, int index) {
    const auto handle = script::get<PlayerHandle>(lua, index);
    return handle.departures == gameOf(lua).departuresOf(handle.number) ? handle.number : nobody;
}

void renewPlayerData(Game& game, PlayerNumber number, bool isPresent) {
    lua_State* lua = game.scripts.vm.state();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, game.scripts.playerData());
    isPresent ? lua_newtable(lua) : lua_pushnil(lua);
    lua_rawseti(lua, -2, number);
    lua_pop(lua, 1);
}

void declarePlayers(script::Api& api) {
    declarePlayerClass(api);
    Binder table(api, Scope::Kind::Table, "Game");
    table.function("GetPlayers()", "All the players in the game, in order of their numbers.", [](Game& game) {
        std::vector<PlayerHandle> all;
        for (const Player& player : game.players()) all.push_back(playerHandle(game, player.number));
        return all;
    });
    table.property(
        "player",
        "The player on whose behalf the current code runs, or nil. In a single-player game it is always that player.",
        [](Game& game) { return handleIfPresent(game, game.isForSeveral() ? game.actor() : 1); });
    table.property("maxPlayers", "How many players the game allows. It is `maxPlayers` in alcove.json.",
                   [](Game& game) { return int{game.project.settings.maxPlayers}; });
    table.function("ShowLobby()", "Opens the engine's dialog for hosting and joining a game.", [](Game& game) {
        if (!game.isForSeveral()) throw ScriptError("it needs a 'maxPlayers' above 1 in alcove.json");
        game.wantsLobby |= game.reachesThisMachine();
    });

    Binder(api, Scope::Kind::Class, "Entity")
        .property(
            "player", "The player who owns this entity, or nil. The entity's children and copies have the same owner.",
            [](Game& game, ecs::Entity self) { return playerOwning(game, self); },
            [](Game& game, ecs::Entity self, std::optional<PlayerHandle> owner) {
                if (!self.isAlive()) return;
                if (!game.stage.holds(self)) throw ScriptError("a prefab cannot have an owner");
                self.get<scene::Identity>().player = owner ? requirePresent(game, *owner).number : nobody;
            });
}

}  // namespace alcove::game
