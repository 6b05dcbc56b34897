// Game.NoiseAlert, and what MonsterAI offers beyond its fields.
#include "systems/monsters.hpp"

#include "declare.hpp"

namespace alcove::game {
namespace {

using Mind = Ref<scene::MonsterAI>;

/// Does nothing to one that is gone, or to a prefab's.
void command(lua_State* lua, const Mind& self, auto action) {
    Game& game = gameOf(lua);
    auto* mind = game.stage.holds(self.entity) && self.entity.has<scene::Transform>()
                     ? self.entity.find<scene::MonsterAI>()
                     : nullptr;
    if (!mind) return;
    action(Monster(game.stage, game.assetCache, self.entity, *mind));
    game.tellMonsterNews(self.entity);
}

ecs::Entity inLevel(lua_State* lua, std::optional<ecs::Entity> entity) {
    return entity && gameOf(lua).stage.holds(*entity) ? *entity : ecs::Entity{};
}

}  // namespace

void declareMonsters(script::Api& api) {
    Binder type = classFor<scene::MonsterAI>(api);
    type.property(
            "canSeeTarget",
            "Whether the monster's target is within its sight range and its field of view, with nothing in the way.",
            [](Game& game, Mind self) {
                const bool isThere =
                    self.find() && game.stage.holds(self.entity) && self.entity.has<scene::Transform>();
                return isThere &&
                       Monster(game.stage, game.assetCache, self.entity, *self.entity.findUntracked<scene::MonsterAI>())
                           .canSeeTarget();
            })
        .cost = script::cost::query;
    type.function("Wake(target)", "Wakes the monster, and makes it chase that entity.",
                  [](lua_State* lua, Mind self, ecs::Entity target) {
                      command(lua, self, [&](Monster monster) { monster.wake(inLevel(lua, target)); });
                  });
    type.function("Sleep()", "Makes the monster forget its target and become idle.",
                  [](lua_State* lua, Mind self) { command(lua, self, [](Monster monster) { monster.sleep(); }); });
    type.function(
        "Hurt(attacker, damage)",
        "Subtracts `damage` from the monster's health. It may then die, flinch, or turn on the attacker.",
        [](lua_State* lua, Mind self, std::optional<ecs::Entity> attacker, std::optional<Finite<float>> damage) {
            command(lua, self,
                    [&](Monster monster) { monster.hurt(inLevel(lua, attacker), damage ? damage->value : 0); });
        });

    Binder(api, Scope::Kind::Table, "Game")
        .function("NoiseAlert(target, emitter)",
                  "Makes a noise that sends idle monsters after `target`. It spreads through open portals from "
                  "`emitter`, or by default from `target`, and stops at the second wall with `blocksSound`.",
                  [](Game& game, lua_State* lua, ecs::Entity target, std::optional<ecs::Entity> emitter) {
                      const auto* place = inLevel(lua, emitter.value_or(target)).find<const scene::Transform>();
                      if (!place || !game.stage.holds(target)) return;
                      const std::size_t reached =
                          spreadNoise(game.stage, game.stage.map.sectorAt(flat(place->position)), known(target).id);
                      chargeSearch(game, 8 * reached + game.stage.map.sectors().size() / 64);
                  });
}

}  // namespace alcove::game
