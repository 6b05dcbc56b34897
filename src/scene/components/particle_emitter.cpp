#include <alcove/scene/particle_emitter.hpp>

namespace alcove::scene {

const EnumType& describe(ParticleCollision) {
    static const EnumType type = EnumType::counted(
        "ParticleCollision", "What a particle does when it hits a wall, floor or ceiling.", {"Pass", "End", "Bounce"});
    return type;
}

Fields ParticleStyle::fields() {
    using T = ParticleStyle;
    return {
        field("sizeEnd", &T::sizeEnd, "A particle's size at the end of its life, as a multiple of its starting size.")
            .within(0),
        field("gravity", &T::gravity,
              "The particles' downward acceleration, in units per second squared. A negative value makes them rise."),
        field("drag", &T::drag, "How quickly particles slow down. At 1, they drop to 37% of their speed in one second.")
            .within(0),
        field("textures", &T::textures,
              "The particles' textures. Each particle gets one at random. If the list is empty, nothing is emitted.")
            .names(AssetKind::Picture),
        field("animatesTextures", &T::animatesTextures,
              "Makes each particle show all the textures in turn during its life."),
        field("colorStart", &T::colorStart,
              "A particle's tint when it is emitted, as RGBA from 0 to 1. Alpha makes it translucent.")
            .within(0),
        field("colorEnd", &T::colorEnd, "A particle's tint at the end of its life, as RGBA from 0 to 1.").within(0),
        field("fullBright", &T::fullBright,
              "Draws the particles at full brightness, whatever the sector's light and the distance."),
        field("additive", &T::additive,
              "Uses additive blending, so that particles brighten what is behind them, as fire does."),
        field("collision", &T::collision, "What particles do when they hit a wall, floor or ceiling."),
        field("bounciness", &T::bounciness,
              "The fraction of its speed into a surface that a particle keeps when it bounces, from 0 to 1.")
            .within(0),
        field("stainTextures", &T::stainTextures,
              "Textures for stains (decals). A particle that hits a surface leaves one of them, chosen at random.")
            .names(AssetKind::Picture),
        field("stainChance", &T::stainChance, "The chance of a stain at each hit, from 0 to 1.").within(0),
        field("stainSizeMin", &T::stainSizeMin, "The minimum width of a stain, in map units.").within(0),
        field("stainSizeMax", &T::stainSizeMax, "The maximum width of a stain, in map units.").within(0),
        field("stainLifetime", &T::stainLifetime, "How long a stain lasts, in seconds. 0 means no limit.").within(0),
        field("stainColor", &T::stainColor, "The tint of stains, as RGBA from 0 to 1.").within(0),
        field("noStainTag", &T::noStainTag,
              "The floors and ceilings of sectors with this tag get no stains. Use it for water.")
            .names(ProjectItem::Tag),
    };
}

Fields ParticleEmitter::fields() {
    using T = ParticleEmitter;
    Fields list{
        field("isActive", &T::isActive,
              "Whether the emitter runs. Turning it off pauses its cycle, and existing particles live on."),
        field("playOnStart", &T::playOnStart, "Whether it plays when the level starts, or when it is spawned."),
        field("loop", &T::loop, "Whether a new cycle starts when one ends."),
        field("duration", &T::duration,
              "The length of a cycle, in seconds. A looping cycle lasts at least 0.05 seconds.")
            .within(0),
        field("rate", &T::rate, "How many particles are emitted per second during a cycle.").within(0),
        field("burstMin", &T::burstMin, "The minimum number of particles in the burst that starts each cycle.")
            .within(0),
        field("burstMax", &T::burstMax, "The maximum number of particles in the burst that starts each cycle.")
            .within(0),
        field("offset", &T::offset,
              "Where particles start, as an offset from the entity's position. It rotates with the entity."),
        field("direction", &T::direction,
              "The axis of the cone into which particles are emitted. It rotates with the entity."),
        field("spread", &T::spread,
              "The angle between the cone's axis and its edge, in degrees. 180 emits in all directions.")
            .within(0),
        field("speedMin", &T::speedMin, "A particle's minimum starting speed, in units per second.").within(0),
        field("speedMax", &T::speedMax, "A particle's maximum starting speed, in units per second.").within(0),
        field("lifetimeMin", &T::lifetimeMin,
              "A particle's minimum lifetime, in seconds. Every particle lives for at least 0.01.")
            .within(0),
        field("lifetimeMax", &T::lifetimeMax, "A particle's maximum lifetime, in seconds.").within(0),
        field("sizeMin", &T::sizeMin, "A particle's minimum starting width, in map units.").within(0),
        field("sizeMax", &T::sizeMax, "A particle's maximum starting width, in map units.").within(0),
        field("isPlaying", &T::isPlaying, "Whether a cycle is under way.").readOnly(),
        field("burstDue", &T::burstDue, "This cycle's burst is yet to come.").internal(),
        field("elapsed", &T::elapsed, "Seconds into this cycle.").internal(),
        field("owed", &T::owed, "The fraction of a particle that the stream carries into the next frame.").internal(),
    };
    nest(list, "", &T::style);
    return list;
}

}  // namespace alcove::scene
