#pragma once

#include <alcove/scene/kind.hpp>

namespace alcove::scene {

enum class LightEffect : std::int32_t { None, Flicker, Strobe, Glow, Fire };
const EnumType& describe(LightEffect);

struct Light {
    static constexpr About about{
        .name = "Light",
        .number = 20,
        .help = "A point light or a spotlight. It adds to the ambient light of the sectors that it reaches.",
        .icon = "light"};

    bool isActive = true;
    Vec3 color{255};
    float intensity = 1;
    float radius = 128;
    Vec3 offset{0};
    float innerConeAngle = 360;
    float outerConeAngle = 360;
    bool followsCamera = false;
    bool castsShadows = true;
    LightEffect effect = LightEffect::None;

    static Fields fields();

    /// The share of its intensity that `effect` lets through, from 0 to 1. Each entity's id gives another pattern.
    [[nodiscard]] float pulse(double seconds, std::uint32_t id) const;
};

}  // namespace alcove::scene
