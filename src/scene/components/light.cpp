#include <alcove/scene/light.hpp>

#include <cmath>

namespace alcove::scene {
namespace {

/// A number from 0 to 1 that seems to have nothing to do with that of any other id or tick.
double noiseAt(std::uint32_t id, double tick) {
    constexpr double period = 1 << 30;
    std::uint64_t bits = std::uint64_t{id} << 32U | static_cast<std::uint32_t>(std::fmod(tick, period));
    for (int round = 0; round < 3; ++round) bits = (bits + 1 + (bits >> 29U)) * 0x9e3779b97f4a7c15;
    return static_cast<double>(bits >> 40U) / (1 << 24);
}

double smoothNoiseAt(std::uint32_t id, double ticks) {
    const double tick = std::floor(ticks);
    return glm::mix(noiseAt(id, tick), noiseAt(id, tick + 1), glm::smoothstep(0.0, 1.0, ticks - tick));
}

}  // namespace

const EnumType& describe(LightEffect) {
    static const EnumType type = EnumType::counted("LightEffect", "How a Light's brightness changes over time.",
                                                   {"None", "Flicker", "Strobe", "Glow", "Fire"});
    return type;
}

Fields Light::fields() {
    using T = Light;
    return {
        field("isActive", &T::isActive, "Whether the light is on."),
        field("color", &T::color, "The light's colour, as RGB from 0 to 255.").within(0),
        field("intensity", &T::intensity, "The light's brightness. It multiplies the colour.").within(0),
        field("radius", &T::radius, "The distance at which the light has faded to nothing, in map units.").within(0),
        field("offset", &T::offset,
              "The light's offset from the entity's position. It rotates with the entity, or with the view if "
              "`followsCamera` is on."),
        field("innerConeAngle", &T::innerConeAngle,
              "The full angle, in degrees, of the cone in which a spotlight is at full strength. 360 shines in all "
              "directions.")
            .within(0),
        field("outerConeAngle", &T::outerConeAngle,
              "The full angle, in degrees, of the cone outside which a spotlight gives no light.")
            .within(0),
        field("followsCamera", &T::followsCamera,
              "Makes the light shine from the camera along the view, like a flashlight."),
        field("castsShadows", &T::castsShadows,
              "Whether the map casts shadows from this light. Without shadows it is cheaper, and lights the whole of "
              "each sector that it reaches."),
        field("effect", &T::effect, "An effect, such as a flicker, that changes the brightness over time."),
    };
}

float Light::pulse(double seconds, std::uint32_t id) const {
    if (effect == LightEffect::None) return 1;
    const double time = seconds + 2 * noiseAt(id, 0);
    switch (effect) {
        case LightEffect::Flicker: return noiseAt(id, std::floor(time * 12)) < 0.25 ? 0.2F : 1.0F;
        case LightEffect::Strobe: return glm::fract(time) < 0.25 ? 1.0F : 0.0F;
        case LightEffect::Glow: return static_cast<float>(0.65 + 0.35 * sinDegrees(time * 180));
        default:
            return static_cast<float>(0.6 + 0.25 * smoothNoiseAt(id, time * 6) + 0.15 * smoothNoiseAt(~id, time * 17));
    }
}

}  // namespace alcove::scene
