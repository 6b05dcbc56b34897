// Particle emitters, and the functions of the Game table that make particles and stains.

#include "declare.hpp"

namespace alcove::game {
namespace {

using scene::ParticleEmitter;
using MaybeVector = std::optional<Finite<Vec3>>;

std::size_t emitCharged(Game& game, const ParticleEmitter& emitter, Emission emission, MaybeVector direction) {
    Stage& stage = game.stage;
    if (direction && direction->value != Vec3(0)) emission.direction = *direction;
    const std::size_t made = stage.particles.emit(emitter, emission, stage.map, stage.settings.world.maxParticles);
    const bool isTraced = emitter.style.collision != scene::ParticleCollision::Pass;
    const script::Work each = isTraced ? script::cost::query : script::cost::element;
    game.scripts.vm.budget.spend(game.scripts.vm.activeThread(), each * static_cast<script::Work>(made));
    return made;
}

std::size_t emitPrefab(Game& game, ecs::Entity root, Vec3 position, MaybeVector direction, double scale) {
    if (!root.isAlive()) return 0;
    const auto* base = root.find<const scene::Transform>();
    const Vec3 home = base ? base->position : Vec3(0);
    const std::vector<ecs::Entity> family = root.tree();
    chargeSearch(game, family.size());
    std::size_t made = 0;
    for (const ecs::Entity member : family) {
        for (const ParticleEmitter& emitter : member.all<const ParticleEmitter>()) {
            Emission emission = emissionOf(emitter, member.find<const scene::Transform>());
            emission.origin = position + (emission.origin - home);
            emission.count = game.stage.particles.rollBurst(emitter, scale);
            made += emitCharged(game, emitter, emission, direction);
        }
    }
    return made;
}

float notNegative(std::optional<Finite<float>> given, float otherwise, int argument) {
    if (given && given->value < 0) throw script::BadArgument(argument, "it cannot be negative");
    return given ? given->value : otherwise;
}

void declareEmitter(script::Api& api) {
    using Self = Ref<ParticleEmitter>;
    Binder type = classFor<ParticleEmitter>(api);
    type.function("Play()",
                  "Starts a new cycle. That is one burst, and then `rate` particles per second for `duration` seconds.",
                  [](Self self) { self.edit([](ParticleEmitter& emitter) { emitter.setPlaying(true); }); });
    type.function("Stop()", "Stops emitting. Particles that already exist live on.",
                  [](Self self) { self.edit([](ParticleEmitter& emitter) { emitter.setPlaying(false); }); });
    type.function(
        "Emit(count, position, direction)",
        "Emits one burst now, and returns the number of particles. Arguments that are left out come from the emitter's "
        "settings.",
        [](Game& game, Self self, std::optional<std::size_t> count, MaybeVector position, MaybeVector direction) {
            Emission emission = emissionOf(*self, self.entity.find<const scene::Transform>());
            emission.count = count ? *count : game.stage.particles.rollBurst(*self);
            if (position) emission.origin = *position;
            return emitCharged(game, *self, emission, direction);
        });
}

}  // namespace

void declareParticles(script::Api& api) {
    declareEmitter(api);
    Binder table(api, Scope::Kind::Table, "Game");
    table.function(
        "EmitParticles(prefab: Entity|string, position, direction, scale)",
        "Emits one burst from each emitter of a prefab, without spawning the prefab, and returns the number of "
        "particles. `scale` multiplies each count. A fraction that is left over is the chance of one more particle.",
        [](Game& game, Any prefab, Finite<Vec3> position, MaybeVector direction, std::optional<Finite<float>> scale) {
            return emitPrefab(game, sourceOf(game, prefab), position, direction, notNegative(scale, 1, 4));
        });
    table
        .function(
            "StainSurface(origin, direction, length, texture, size, color, lifetime, noStainTag)",
            "Puts a square decal where a ray first hits a wall, floor or ceiling. Returns false if the ray hits "
            "nothing, if the decal does not fit, or if it hits the floor or ceiling of a sector tagged `noStainTag`.",
            [](Game& game, lua_State* lua, Finite<Vec3> origin, Finite<Vec3> direction, double length,
               const std::string& texture, Finite<float> size, std::optional<Finite<Vec4>> color,
               std::optional<Finite<float>> lifetime, std::optional<std::string_view> noStainTag) {
                if (std::isnan(length)) script::throwNotFinite(3);
                Stain stain{texture, size, color ? color->value : Vec4(1), notNegative(lifetime, 0, 7)};
                expectAsset(lua, texture, AssetKind::Picture);
                const map::Ray ray{origin.value, normalized(DVec3(direction.value)), length};
                Stage& stage = game.stage;
                return ray.direction != DVec3(0) && length > 0 &&
                       stage.stains.add(std::move(stain), stage.map, ray, noStainTag.value_or(""),
                                        stage.settings.world.maxStains);
            })
        .cost = 2 * script::cost::query;
    table.function("ClearStains()", "Removes all stains.", [](Game& game) { game.stage.stains.clear(); });
}

}  // namespace alcove::game
