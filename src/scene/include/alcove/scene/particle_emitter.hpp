#pragma once

#include <alcove/scene/kind.hpp>

namespace alcove::scene {

enum class ParticleCollision : std::int32_t { Pass, End, Bounce };
const EnumType& describe(ParticleCollision);

/// The settings that matter after a particle's birth. It keeps them, whatever becomes of its emitter.
struct ParticleStyle {
    float gravity = 300;
    float drag = 0;
    float sizeEnd = 1;
    Vec4 colorStart{1};
    Vec4 colorEnd{1};
    std::vector<std::string> textures;
    bool animatesTextures = false;
    bool fullBright = false;
    bool additive = false;
    ParticleCollision collision = ParticleCollision::Pass;
    float bounciness = 0.4F;
    std::vector<std::string> stainTextures;
    float stainChance = 1;
    float stainSizeMin = 2;
    float stainSizeMax = 4;
    float stainLifetime = 0;
    Vec4 stainColor{1};
    std::string noStainTag;

    static Fields fields();
    bool operator==(const ParticleStyle&) const = default;
};

struct ParticleEmitter {
    static constexpr About about{.name = "ParticleEmitter",
                                 .number = 17,
                                 .help = "Emits particles, such as sparks, smoke or blood, in bursts or in a stream.",
                                 .icon = "particles"};

    bool isActive = true;
    bool playOnStart = false;
    bool loop = false;
    float duration = 1;
    float rate = 0;
    std::int32_t burstMin = 8;
    std::int32_t burstMax = 12;
    Vec3 offset{0};
    Vec3 direction{0, 1, 0};
    float spread = 45;
    float speedMin = 20;
    float speedMax = 60;
    float lifetimeMin = 0.4F;
    float lifetimeMax = 0.8F;
    float sizeMin = 1;
    float sizeMax = 2;
    ParticleStyle style;

    bool isPlaying = false;
    bool burstDue = false;
    double elapsed = 0;
    double owed = 0;

    static Fields fields();

    /// Starts a cycle afresh, or ends it.
    void setPlaying(bool plays) {
        isPlaying = burstDue = plays;
        elapsed = owed = 0;
    }
};

}  // namespace alcove::scene
