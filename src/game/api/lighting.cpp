// What scripts can ask about lamps, and a sector's fog and glow.

#include "declare.hpp"

#include <alcove/game/lamps.hpp>

namespace alcove::game {
namespace {

Vec3 askLightAt(Game& game, Vec3 point) {
    const Stage& stage = game.stage;
    const std::optional<View> view = viewOf(stage.world, game.actorsSeat().number);
    std::vector<Lamp> lamps = shiningLamps(stage.world, stage.map, game.clock.time, view);
    chargeSearch(game, lamps.size());
    std::erase_if(lamps, [&](const Lamp& lamp) { return lamp.shareAt(point) == 0; });
    game.scripts.vm.budget.charge(script::cost::query * static_cast<script::Work>(2 * lamps.size()));
    return lightAt(stage.map, lamps, point);
}

map::Fog fogOf(Game& game, SectorHandle self) {
    return game.stage.map.sector(self.index).fog.orElse(game.stage.settings.world.fog);
}

/// `position` is the argument's place on Lua's stack.
template <class T>
T notBelowZero(Finite<T> argument, int position) {
    if (glm::abs(argument.value) != argument.value) throw script::BadArgument(position, "it cannot be negative");
    return argument.value;
}

void declareFogAndGlow(Binder type) {
    const auto helpFor = [](std::string_view name) { return findField(fieldsOf<map::Sector>(), name)->help; };
    type.property(
        "fogColor", helpFor("fogColor"), [](Game& game, SectorHandle self) { return fogOf(game, self).color; },
        [](Game& game, SectorHandle self, Finite<Vec3> color) {
            game.stage.map.setFog(self.index, {.color = notBelowZero(color, script::assignedValue), .hasColor = true});
        });
    type.property(
        "fogDensity", helpFor("fogDensity"), [](Game& game, SectorHandle self) { return fogOf(game, self).density; },
        [](Game& game, SectorHandle self, Finite<float> density) {
            game.stage.map.setFog(self.index,
                                  {.density = notBelowZero(density, script::assignedValue), .hasDensity = true});
        });
    type.function(
        "FadeFog(color, density, seconds)",
        "Fades the fog to a colour and a density over `seconds`. Writing `fogColor` or `fogDensity` cancels the fade.",
        [](Game& game, SectorHandle self, Finite<Vec3> color, Finite<float> density, Finite<double> seconds) {
            const map::Fog to{notBelowZero(color, 2), notBelowZero(density, 3)};
            game.stage.map.fadeFog(self.index, fogOf(game, self), to, notBelowZero(seconds, 4));
        });
    type.property(
        "glow", helpFor("glow"), [](Game& game, SectorHandle self) { return game.stage.map.sector(self.index).glow; },
        [](Game& game, SectorHandle self, Finite<float> glow) {
            game.stage.map.setGlow(self.index, notBelowZero(glow, script::assignedValue));
        });
}

}  // namespace

void declareLighting(script::Api& api) {
    Binder(api, Scope::Kind::Table, "Game")
        .function("GetLightAt(point)",
                  "The light that a sprite would receive at a point, from its sector and from Light components. It is "
                  "red, green and blue, each from 0 to 510.",
                  [](Game& game, Finite<Vec3> point) { return askLightAt(game, point); })
        .cost = script::cost::query;
    declareFogAndGlow({api, Scope::Kind::Class, "Sector"});
}

}  // namespace alcove::game
