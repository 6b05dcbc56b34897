#include <alcove/core/text.hpp>
#include <alcove/scene/settings.hpp>

#include <algorithm>

namespace alcove::scene {

const EnumType& describe(SkyMode) {
    static const EnumType type = EnumType::counted("SkyMode", "How the sky's textures are wrapped round the view.",
                                                   {"Cubemap", "Equirectangular", "Cylinder"});
    return type;
}

const EnumType& describe(SkyFace) {
    static const EnumType type =
        EnumType::counted("SkyFace", "The faces of a cubemap sky. Front is +Z and Right is -X.",
                          {"Right", "Left", "Up", "Down", "Front", "Back"});
    return type;
}

const EnumType& describe(CursorLockMode) {
    static const EnumType type = EnumType::counted(
        "CursorLockMode", "Whether the cursor is free, locked for mouse look, or confined to the window.",
        {"None", "Locked", "Confined"});
    return type;
}

const EnumType& describe(DistanceModel) {
    static const EnumType type = EnumType::counted("DistanceModel", "How sounds fade with distance.",
                                                   {"InverseClamped", "Inverse", "LinearClamped", "Linear", "None"});
    return type;
}

const EnumType& describe(MessageAnchor) {
    static const EnumType type =
        EnumType::counted("MessageAnchor", "The point of the window to which messages are anchored.",
                          {"TopLeft", "TopCenter", "TopRight", "MiddleLeft", "Center", "MiddleRight", "BottomLeft",
                           "BottomCenter", "BottomRight"});
    return type;
}

Fields WorldSettings::fields() {
    using T = WorldSettings;
    Fields list{
        field("gravity", &T::gravity,
              "The level's gravity. Multiplied by a body's `gravityScale`, it gives the acceleration in units per "
              "second squared."),
        field("fadeStart", &T::fadeStart,
              "The distance from the camera at which things start to darken, in map units."),
        field("fadeEnd", &T::fadeEnd, "The distance from the camera at which things are darkest, in map units."),
        field("fadeBrightness", &T::fadeBrightness, "The brightness of things at `fadeEnd` and beyond, from 0 to 1."),
        field("wallContrast", &T::wallContrast,
              "Shades walls by their direction. This much light, out of 255, is added to walls that run along z and "
              "taken from those that run along x."),
        field("edgeShadow", &T::edgeShadow, "How much darker walls are at their edges and corners, from 0 to 1."),
        field("maxParticles", &T::maxParticles,
              "The maximum number of particles, up to 65,536. Beyond it, the oldest are removed.")
            .within(0, 65'536),
        field("maxStains", &T::maxStains,
              "The maximum number of stains, up to 8,192. Beyond it, the oldest are removed.")
            .within(0, 8'192),
    };
    nest(list, "fog", &T::fog);
    return list;
}

Fields Sky::fields() {
    Fields list{
        field("mode", &Sky::mode, "The kind of sky."),
        field("texture", &Sky::texture, "The texture of an equirectangular or cylinder sky.").names(AssetKind::Picture),
        field("rotation", &Sky::rotation,
              "The sky's rotation about the vertical axis, in degrees. It turns in the same direction as a camera's "
              "yaw."),
        field("rotationSpeed", &Sky::rotationSpeed,
              "How fast the sky spins, in degrees per second. The spin is added to `rotation` without changing it."),
        field("horizonOffset", &Sky::horizonOffset, "How far the horizon is raised, in degrees."),
        field("tint", &Sky::tint, "The tint of the sky's textures, as RGB from 0 to 255."),
        field("fallbackColor", &Sky::fallbackColor,
              "The colour that shows where the sky's texture is missing or transparent, as RGB from 0 to 255."),
    };
    for (const auto& [name, face] : describe(SkyFace{}).options) {
        list.push_back(field(lowerFirst(name) + "Face", &Sky::faces, static_cast<std::size_t>(face),
                             "The texture for this face of a cubemap sky.")
                           .names(AssetKind::Picture));
    }
    return list;
}

Fields RetroSettings::fields() {
    using T = RetroSettings;
    return {
        field("height", &T::height,
              "Draws the level at a low resolution, about this many pixels high. 0 uses the window's full resolution.")
            .within(0),
        field("colorBits", &T::colorBits, "The colour depth, in bits for each of red, green and blue, from 1 to 8.")
            .within(1, 8),
        field("palette", &T::palette,
              "An image with at most 256 colours. Every pixel on the screen is replaced by the nearest of them.")
            .names(AssetKind::Picture),
        field("dither", &T::dither, "The strength of the dithering that hides colour banding, from 0 to 1.")
            .within(0, 1),
        field("vertexSnap", &T::vertexSnap,
              "Snaps vertices to whole pixels, so that geometry wobbles as on early 3D consoles."),
        field("affine", &T::affine, "The strength of affine texture warping, from 0 (correct perspective) to 1.")
            .within(0, 1),
        field("bloom", &T::bloom,
              "The strength of the halo round things that glow or are `fullBright`. 0 turns it off.")
            .within(0),
        field("includesUI", &T::includesUI, "Applies the low resolution and the reduced colours to the UI too."),
    };
}

Fields AudioSettings::fields() {
    using T = AudioSettings;
    return {
        field("masterGain", &T::masterGain, "Multiplies the volume of every sound."),
        field("dopplerFactor", &T::dopplerFactor,
              "The strength of the Doppler effect on moving bodies. 0 turns it off."),
        field("speedOfSound", &T::speedOfSound, "The speed of sound for the Doppler effect, in units per second."),
        field("distanceModel", &T::distanceModel, "How sounds fade with distance."),
        field("referenceDistance", &T::referenceDistance,
              "Within this many map units, a sound from `Audio.PlayAt` is at full volume."),
        field("maxDistance", &T::maxDistance,
              "Beyond this many map units, a sound from `Audio.PlayAt` gets no quieter."),
        field("propagation", &T::propagation,
              "Makes positional sounds travel round corners. Walls then block them, and closed doors muffle them."),
        field("doorGain", &T::doorGain,
              "With `propagation` on, each closed door multiplies a sound's volume and its treble by this.")
            .within(0),
        field("reverb", &T::reverb, "The reverb for sectors that do not set their own."),
        field("reverbGain", &T::reverbGain, "The reverb volume for sectors that do not set their own, from 0 to 3.")
            .within(0),
    };
}

map::Acoustics AudioSettings::fillIn(map::Acoustics sector) const {
    if (!sector.hasOwnReverb) sector.reverb = reverb;
    if (!sector.hasOwnReverbGain) sector.reverbGain = reverbGain;
    return sector;
}

Fields MusicSettings::fields() {
    using T = MusicSettings;
    return {
        field("volume", &T::volume, "The music's volume. 0 is silent, and 1 is as recorded."),
        field("fadeOut", &T::fadeOut, "How long `Music.Stop` takes to fade the music out, in seconds."),
        field("playOnStart", &T::playOnStart, "Whether the first track plays when the level starts."),
        field("loop", &T::loop, "Whether the list starts again after its last track."),
        field("tracks", &T::tracks, "The sounds to play, in order.").names(AssetKind::Sound),
    };
}

Fields CursorState::fields() {
    return {
        field("lockState", &CursorState::lockState,
              "Whether the cursor is free, locked or confined to the window. The mouse turns the view only while this "
              "is `Locked`."),
        field("visible", &CursorState::visible, "Whether the cursor shows while it is not locked."),
    };
}

Fields MessageStyle::fields() {
    using T = MessageStyle;
    Fields list{
        field("font", &T::font, "A font file; empty for Noto Sans.").names(AssetKind::Font),
        field("fontSize", &T::fontSize,
              "The font size, which is at least 1. All sizes here are in pixels when the window is `uiReferenceHeight` "
              "high, and scale with it."),
        field("wrapWidth", &T::wrapWidth, "The width at which lines wrap, in pixels. 0 turns wrapping off."),
        field("spacing", &T::spacing, "The gap between stacked messages, in pixels."),
        field("anchor", &T::anchor, "The point of the window to which messages are anchored."),
        field("align", &T::align, "The horizontal alignment of each line in its message."),
        field("offset", &T::offset, "The offset from the anchor, in pixels, with y downward."),
        field("background", &T::background, "Whether a box is drawn behind each message."),
        field("backgroundTexture", &T::backgroundTexture,
              "The box's texture. If it is empty, the box has a plain colour.")
            .names(AssetKind::Picture),
        field("backgroundColor", &T::backgroundColor, "The box's colour, as RGBA from 0 to 255."),
        field("padding", &T::padding, "The space between the text and the edge of its box, in pixels."),
        field("shadow", &T::shadow, "Whether the text casts a shadow."),
        field("shadowColor", &T::shadowColor, "The shadow's colour, as RGBA from 0 to 255."),
        field("shadowOffset", &T::shadowOffset, "The shadow's offset from the text, in pixels."),
        field("outline", &T::outline, "Whether the text has an outline."),
        field("outlineColor", &T::outlineColor, "The outline's colour, as RGBA from 0 to 255."),
        field("outlineThickness", &T::outlineThickness, "The outline's thickness, in pixels. It is at least 0."),
        field("fadeIn", &T::fadeIn, "How long a message takes to fade in, in seconds. That is part of its duration."),
        field("fadeOut", &T::fadeOut,
              "How long a message takes to fade out, in seconds. That is part of its duration."),
        field("stack", &T::stack,
              "Whether several messages can show at once. If not, a new message replaces the old one."),
        field("maxMessages", &T::maxMessages,
              "How many messages can show at once, which is at least 1. Beyond it, the oldest is removed."),
    };
    for (Field& each : list) each.afterWrite = memberCallback<&T::applyLimits>();
    return list;
}

Fields LevelSettings::fields() {
    using T = LevelSettings;
    return {
        field("world", &T::world, "Gravity, and how the level is lit."),
        field("sky", &T::sky, "The sky, which shows wherever nothing else is drawn."),
        field("retro", &T::retro, "Low resolution, reduced colours, wobbling vertices and bloom."),
        field("music", &T::music, "The level's music tracks, and how they are played."),
        field("audio", &T::audio, "How sounds are mixed."),
        field("cursor", &T::cursor, "The mouse cursor when the level starts."),
        field("messageBox", &T::messageBox, "How `Game.MessageBox` draws its messages."),
    };
}

void MessageStyle::applyLimits() {
    fontSize = std::max(fontSize, 1.0F);
    maxMessages = std::max(maxMessages, 1);
    for (float* amount : {&wrapWidth, &outlineThickness, &fadeIn, &fadeOut}) *amount = std::max(*amount, 0.0F);
    for (Vec4* color : {&backgroundColor, &shadowColor, &outlineColor}) *color = glm::clamp(*color, 0.0F, 255.0F);
}

}  // namespace alcove::scene
