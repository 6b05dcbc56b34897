// The fields of sectors and walls.

#include <alcove/map/wall.hpp>

namespace alcove::map {

const EnumType& describe(SectorCollision) {
    static const EnumType type =
        EnumType::counted("SectorCollision", "What a moving floor or ceiling does when it would crush a collider.",
                          {"ForceMove", "Stop", "Retract", "DontMove"});
    return type;
}

const EnumType& describe(WallAnchor) {
    static const EnumType type = EnumType::counted(
        "WallAnchor",
        "The height to which a wall's texture is pinned. `Ceiling` is the ceiling of the sector from which the wall is "
        "seen. `Opening` is the edge of the opening into the sector beyond, even where that edge is out of sight.",
        {"Auto", "TopEdge", "BottomEdge", "World", "Ceiling", "Opening"});
    return type;
}

const EnumType& describe(Reverb) {
    static const EnumType type = EnumType::counted(
        "Reverb", "A reverb preset. `Auto` works out the decay time from the sector's volume and openings.",
        {"None", "Auto", "Room", "Hall", "Cave", "Sewer", "Outdoors", "Underwater"});
    return type;
}

Fields Acoustics::fields() {
    using T = Acoustics;
    return {
        field("reverb", &T::reverb,
              "The reverb on positional sounds while the listener is in this sector. By default it is the level's.")
            .then<&T::ownReverb>(),
        field("reverbGain", &T::reverbGain,
              "The volume of this sector's reverb, from 0 to 3. By default it is the level's.")
            .within(0)
            .then<&T::ownReverbGain>(),
    };
}

Fields Surface::fields() {
    Fields list{
        field("height", &Surface::height,
              "The height in map units. On a slope, it is the height at the first point of the sector's outline."),
        field("slope", &Surface::slope, "The slope, as the rise per map unit along x and along z.").editorOnly(),
        field("color", &Surface::color,
              "The tint, as RGBA from 0 to 1. An alpha of 0 shows the sky instead of the surface."),
    };
    nest(list, "", &Surface::slot);
    return list;
}

Fields Storey::fields() {
    Fields list;
    nest(list, "floor", &Storey::floor);
    nest(list, "ceiling", &Storey::ceiling);
    return list;
}

Fields Fog::fields() {
    return {
        field("color", &Fog::color, "The fog colour for sectors that do not set their own, as RGB from 0 to 255.")
            .within(0),
        field("density", &Fog::density,
              "The fog density for sectors that do not set their own. At 1, visibility halves every 100 units.")
            .within(0),
    };
}

Fields SectorFog::fields() {
    using T = SectorFog;
    return {
        field("color", &T::color, "The sector's fog colour, as RGB from 0 to 255. By default it is the level's.")
            .within(0)
            .then<&T::keepColor>(),
        field("density", &T::density,
              "The sector's fog density. At 1, visibility halves every 100 units. By default it is the level's.")
            .within(0)
            .then<&T::keepDensity>(),
    };
}

Fields Sector::fields() {
    Fields list{
        field("name", &Sector::name, "A name by which scripts can find it. It may be empty."),
        field("light", &Sector::light,
              "The sector's ambient light, as RGB from 0 to 255. Writing it cancels a `FadeLight`."),
        field("glow", &Sector::glow,
              "Multiplies the brightness of the glow textures on the sector's floors, ceilings and walls.")
            .within(0),
        tagsField(&Sector::tags),
    };
    nest(list, "", &Sector::acoustics);
    nest(list, "fog", &Sector::fog);
    return list;
}

Fields WallSlot::fields() {
    Fields list;
    nest(list, "", &WallSlot::slot);
    list.push_back(field("anchor", &WallSlot::anchor, "The height to which the texture is pinned."));
    return list;
}

Fields WallFace::fields() {
    Fields list;
    nest(list, "top", &WallFace::top);
    nest(list, "bottom", &WallFace::bottom);
    nest(list, "middle", &WallFace::middle);
    list.push_back(field("topShowsSky", &WallFace::topShowsSky,
                         "Shows the sky instead of the wall's top part. Between two ceilings that show the sky, the "
                         "top part is not drawn at all."));
    return list;
}

Fields Wall::fields() {
    Fields list{
        field("name", &Wall::name, "A name by which scripts can find it. It may be empty.").fixed(),
        field("color", &Wall::color, "The tint of the whole wall, as RGBA from 0 to 1."),
        field("middleHasCollision", &Wall::middleHasCollision,
              "Whether the middle texture, if there is one, blocks bodies."),
        field("middleIgnoredByRaycast", &Wall::middleIgnoredByRaycast,
              "Whether rays and light pass through the middle texture."),
        field("blocksPathfinders", &Wall::blocksPathfinders,
              "Stops Pathfinders from planning routes across this wall."),
        field("middleRepeats", &Wall::middleRepeats,
              "Whether the middle texture repeats to fill the opening. If not, it is drawn only once vertically, like "
              "a railing."),
        field("isBarrier", &Wall::isBarrier,
              "Blocks bodies even if the wall has no middle texture. Rays still pass through."),
        field("blocksSound", &Wall::blocksSound,
              "Muffles sound that passes through the wall's openings, as a closed door does."),
        tagsField(&Wall::tags),
    };
    nest(list, "", &Wall::front);
    return list;
}

}  // namespace alcove::map
