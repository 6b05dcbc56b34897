#pragma once

// The components that are seen and heard in the level.

#include <alcove/scene/transform.hpp>

#include <array>

namespace alcove::scene {

/// One picture for each side that a sprite is seen from: north is its front, and east its own right.
using SidePictures = std::array<std::string, 8>;

struct Sprite {
    static constexpr About about{.name = "Sprite",
                                 .number = 1,
                                 .help =
                                     "A flat image in the level, such as an item or a monster. It is as wide as the "
                                     "Transform's `scale.x`, and as tall as its `scale.z`.",
                                 .icon = "picture"};
    enum Sides : std::int32_t { One, Eight, Four };

    bool isActive = true;
    bool isStatic = false;
    bool blend = false;
    bool fullBright = false;
    std::int32_t sideCount = One;
    Vec3 offset{0};
    Vec4 color{1};
    SidePictures pictures;
    float glow = 1;

    static Fields fields() {
        using T = Sprite;
        Fields list{
            field("isActive", &T::isActive, "Whether it is drawn."),
            field("offset", &T::offset,
                  "The offset of the sprite's bottom centre from the entity's position. It rotates with the entity."),
            field("color", &T::color, "The tint, as RGBA from 0 to 1. Its alpha is used only if `blend` is on."),
            field("blend", &T::blend,
                  "Uses alpha blending, so that the texture and the tint can be translucent. Without it, transparent "
                  "pixels are cut out and the rest are opaque."),
            field("fullBright", &T::fullBright,
                  "Draws it at full brightness, whatever the sector's light and the distance."),
            field("glow", &T::glow, "Multiplies the brightness of the sprite's glow textures.").within(0),
            field("isStatic", &T::isStatic,
                  "Makes the sprite rotate with the entity, like a poster, instead of always facing the camera."),
            field("sideCount", &T::sideCount,
                  "How many sides have their own texture, as a code: 0 means one texture, 1 means eight, and 2 means "
                  "four.")
                .among(One, Four),
        };
        const std::array sides{"north", "northEast", "east", "southEast", "south", "southWest", "west", "northWest"};
        for (std::size_t slot = 0; slot < sides.size(); ++slot) {
            const std::string_view help =
                slot == 0
                    ? "The texture that is seen from the front. A sprite with one texture uses only this one."
                    : "The texture that is seen from this side. North is the entity's front, and east is its right.";
            list.push_back(field(std::string(sides[slot]) + "TextureFileName", &T::pictures, slot, help)
                               .names(AssetKind::Picture));
        }
        return list;
    }
};

struct Model {
    static constexpr About about{.name = "Model",
                                 .number = 8,
                                 .help =
                                     "A 3D model. It is scaled so that its longest side at rest is 1 unit, and then "
                                     "multiplied by the Transform's scale.",
                                 .icon = "cube"};

    std::string fileName;
    Vec3 offset{0};
    float shading = 0.5F;
    bool fullBright = false;
    float glow = 1;

    static Fields fields() {
        return {
            field("fileName", &Model::fileName, "A glTF, OBJ, FBX, Collada, 3DS, PLY or STL file; empty for none.")
                .names(AssetKind::Model),
            field("offset", &Model::offset,
                  "The offset of the model's bottom centre from the entity's position. It rotates with the entity."),
            field("shading", &Model::shading, "How much darker its underside is than its top, from 0 to 1."),
            field("fullBright", &Model::fullBright,
                  "Draws it at full brightness, whatever the sector's light and the distance."),
            field("glow", &Model::glow,
                  "Multiplies the brightness of the model's emissive materials and glow textures.")
                .within(0),
        };
    }
};

struct Flipbook {
    static constexpr About about{.name = "Flipbook",
                                 .number = 9,
                                 .help = "Animates one of the entity's sprites with the frames of a flipbook file.",
                                 .placement = Placement::Both,
                                 .icon = "flipbook"};

    std::string flipbookFileName;
    float speed = 1;
    std::int32_t sprite = 1;
    bool isPlaying = false;

    std::string loadedFileName;
    std::int32_t frame = 0;
    double timer = 0;
    bool backwards = false;
    bool eventDue = false;
    bool pictureDue = true;

    static Fields fields() {
        using T = Flipbook;
        return {
            field("flipbookFileName", &T::flipbookFileName,
                  "The flipbook file. Setting another file starts it from its first frame.")
                .names(AssetKind::Flipbook)
                .then<&T::noteFile>(),
            field("speed", &T::speed, "The playback speed. 1 is normal, and 0 or less freezes the animation."),
            field("sprite", &T::sprite,
                  "Which of the entity's sprites it animates, counted from 1. If there is no such sprite, it uses the "
                  "first."),
            field("isPlaying", &T::isPlaying, "Whether it is running.").readOnly(),
            field("loadedFileName", &T::loadedFileName, "The file that `frame` counts in.").internal(),
            field("frame", &T::frame, "The frame on show, from 0.").internal(),
            field("timer", &T::timer, "Seconds on this frame.").internal(),
            field("backwards", &T::backwards, "On the way back of a ping-pong.").internal(),
            field("eventDue", &T::eventDue, "This frame's event has yet to fire.").internal(),
            field("pictureDue", &T::pictureDue, "This frame's pictures have yet to be put on the sprite.").internal(),
        };
    }

    void jumpTo(std::int32_t index) {
        frame = index;
        timer = 0;
        eventDue = false;
        pictureDue = true;
    }
    void rewind() {
        jumpTo(0);
        backwards = false;
    }
    void noteFile() {
        if (std::exchange(loadedFileName, flipbookFileName) != flipbookFileName) rewind();
    }
};

/// How far a sound has got. The simulation counts this itself, so that scripts see the same with no sound card.
struct Playback {
    std::string sound;  ///< Empty when silent.
    double position = 0;
    bool paused = false;
    std::int32_t serial = 0;  ///< New for each start, so that the mixer can tell a restart.

    static Fields fields() {
        return {
            field("sound", &Playback::sound, "The file being played.").internal(),
            field("position", &Playback::position, "Seconds into it.").internal().within(0),
            field("paused", &Playback::paused, "Whether it waits to be resumed.").internal(),
            field("serial", &Playback::serial, "Tells one start from another.").internal(),
        };
    }

    [[nodiscard]] bool isPlaying() const { return !sound.empty() && !paused; }
};

struct AudioSource {
    static constexpr About about{.name = "AudioSource",
                                 .number = 2,
                                 .help = "Plays one sound at a time from the entity's position.",
                                 .icon = "sound"};
    static constexpr float lowestPitch = 0.01F;

    std::string soundFileName;
    Vec3 offset{0};
    float gain = 1;
    float pitch = 1;
    bool looping = false;
    bool playOnStart = false;
    float referenceDistance = 32;
    float maxDistance = 10000;
    float rollOffFactor = 1;
    float innerConeAngle = 360;
    float outerConeAngle = 360;
    float outerGain = 0;
    bool ignoresWalls = false;

    Playback playback;
    bool held = false;
    bool displaced = false;
    Vec3 displacedTo{0};

    static Fields fields() {
        using T = AudioSource;
        Fields list{
            field("soundFileName", &T::soundFileName, "The sound to play next; the extension may be left out.")
                .names(AssetKind::Sound),
            field("offset", &T::offset,
                  "Where the sound comes from, as an offset from the entity's position. It rotates with the entity."),
            field("gain", &T::gain, "The volume. 1 is as recorded."),
            field("pitch", &T::pitch, "The playback rate. 2 is an octave higher and twice as fast."),
            field("looping", &T::looping,
                  "Repeats the sound. A looping source starts by itself whenever it is silent, unless it was stopped "
                  "or paused."),
            field("playOnStart", &T::playOnStart, "Whether it plays when the level starts."),
            field("referenceDistance", &T::referenceDistance,
                  "Within this many map units, the sound is at full volume."),
            field("maxDistance", &T::maxDistance, "Beyond this many map units, the sound gets no quieter.").unbounded(),
            field("rollOffFactor", &T::rollOffFactor,
                  "How quickly the sound fades with distance. At 0 it does not fade."),
            field(
                "innerConeAngle", &T::innerConeAngle,
                "The full angle, in degrees, of the cone in front of the entity in which the sound is at full volume."),
            field("outerConeAngle", &T::outerConeAngle,
                  "The full angle, in degrees, of the cone outside which `outerGain` applies."),
            field("outerGain", &T::outerGain, "Multiplies the volume outside the outer cone."),
            field("ignoresWalls", &T::ignoresWalls,
                  "Makes the sound pass straight through walls, even if the level has `propagation` on."),
            field("held", &T::held, "Stopped or paused by a script, so looping does not start it.").internal(),
            field("displaced", &T::displaced, "Heard from `displacedTo` for this frame.").internal(),
            field("displacedTo", &T::displacedTo, "See `displaced`.").internal(),
        };
        nest(list, "playback", &T::playback);
        return list;
    }
};

}  // namespace alcove::scene
