// Shaking the camera, fading the screen, and the uniforms of post effects.

#include "declare.hpp"

#include <alcove/core/limits.hpp>
#include <alcove/scene/bodies.hpp>
#include <alcove/scene/post_effect.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

using scene::PostEffect;

void requireNotNegative(int argument, double amount) {
    if (amount < 0) throw script::BadArgument(argument, "it must not be negative");
}

void declareShake(script::Api& api) {
    classFor<scene::Camera>(api).function(
        "Shake(strength, seconds)",
        "Shakes the view by up to `strength` degrees, fading out over `seconds`. The camera's angles and rays are not "
        "affected. A weaker shake does not replace a stronger one, but a `strength` of 0 stops it.",
        [](Ref<scene::Camera> self, Finite<float> strength, Finite<float> seconds) {
            requireNotNegative(2, strength.value);
            requireNotNegative(3, seconds.value);
            self.edit([&](scene::Camera& camera) { camera.shake(strength.value, seconds.value); });
        });
}

void declareScreenFade(script::Api& api) {
    Binder screen(api, Scope::Kind::Table, "Screen");
    screen.function(
        "Fade(color, seconds)",
        "Fades the screen to a colour, given as RGBA from 0 to 1. The colour covers the level and its UI, so fade to "
        "an alpha of 0 to reveal them again. The fade ignores `timeScale`, and lasts through level changes.",
        [](Game& game, Finite<Vec4> color, Finite<double> seconds) {
            const Vec4 goal = color.value;
            requireNotNegative(1, std::min({goal.r, goal.g, goal.b, goal.a}));
            requireNotNegative(2, seconds.value);
            game.eachReachedSeat([&](const Seat& seat) { seat.screenFade.start(glm::min(goal, 1.0F), seconds.value); });
        });
    screen.property("fadeColor", "The colour with which `Fade` now covers the screen. It starts out transparent.",
                    [](Game& game) { return game.actorsSeat().screenFade.color(); });
}

scene::Uniform uniformOf(const std::string& name, Any value) {
    if (value.type() == LUA_TNUMBER) return {name, Vec4(value.to<Finite<float>>().value, 0, 0, 0), 1};
    if (script::as<Vec2>(value.lua, value.index)) return {name, Vec4(value.to<Finite<Vec2>>().value, 0, 0), 2};
    if (script::as<Vec3>(value.lua, value.index)) return {name, Vec4(value.to<Finite<Vec3>>().value, 0), 3};
    if (script::as<Vec4>(value.lua, value.index)) return {name, value.to<Finite<Vec4>>().value, 4};
    script::throwExpected(value.lua, value.index, "a number or a vector");
}

void setUniform(PostEffect& effect, scene::Uniform uniform) {
    const auto found = std::ranges::find(effect.uniforms, uniform.name, &scene::Uniform::name);
    if (found != effect.uniforms.end()) {
        *found = std::move(uniform);
        return;
    }
    limits::uniformName.enforce(uniform.name.size());
    limits::uniforms.enforce(effect.uniforms.size() + 1);
    effect.uniforms.push_back(std::move(uniform));
}

void pushUniform(lua_State* lua, const scene::Uniform* uniform) {
    switch (uniform ? uniform->size : 0) {
        case 1: return script::push(lua, uniform->value.x);
        case 2: return script::push(lua, Vec2(uniform->value));
        case 3: return script::push(lua, Vec3(uniform->value));
        case 4: return script::push(lua, uniform->value);
        default: return lua_pushnil(lua);
    }
}

void declareUniforms(script::Api& api) {
    using Self = Ref<PostEffect>;
    Binder type = classFor<PostEffect>(api);
    type.function("Set(name, value: number|Vector2|Vector3|Vector4)",
                  "Sets one of the shader's uniforms. A uniform that is never set is 0.",
                  [](Self self, const std::string& name, Any value) {
                      if (name == "time" || name == "size" || name == "picture")
                          throw script::BadArgument(2, fmt::format("'{}' is set by the engine", name));
                      const scene::Uniform uniform = uniformOf(name, value);
                      self.edit([&](PostEffect& effect) { setUniform(effect, uniform); });
                  });
    type.function("Get(name): any", "The number or vector that a uniform was set to, or nil if it has not been set.",
                  [](lua_State* lua, Self self, std::string_view name) {
                      pushUniform(lua, self->find(name));
                      return Pushed{};
                  });
}

}  // namespace

void declareEffects(script::Api& api) {
    declareShake(api);
    declareScreenFade(api);
    declareUniforms(api);
}

}  // namespace alcove::game
