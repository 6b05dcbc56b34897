#pragma once

#include <alcove/scene/kind.hpp>

#include <utility>

namespace alcove::scene {

/// How far a clip has come in over those that played before it.
struct CrossFade {
    float seconds = 0;
    double age = 0;

    static Fields fields() {
        return {
            field("seconds", &CrossFade::seconds, "How long it takes."),
            field("age", &CrossFade::age, "Seconds since it began."),
        };
    }

    [[nodiscard]] bool isOver() const { return age >= seconds; }
};

/// A clip that still shows while a later one fades in.
struct OutgoingClip {
    std::string name;
    double time = 0;
    float speed = 0;
    bool loop = false;
    CrossFade fade;

    static Fields fields() {
        using T = OutgoingClip;
        return {
            field("name", &T::name, "Empty for the rest pose."),
            field("time", &T::time, "Seconds into it."),
            field("speed", &T::speed, "0 if it had stopped."),
            field("loop", &T::loop, "Whether it starts again at its end."),
            field("fade", &T::fade, "Its own fade in."),
        };
    }
};

struct Animator {
    static constexpr About about{.name = "Animator",
                                 .number = 19,
                                 .help = "Plays the animation clips of the entity's first Model.",
                                 .single = true,
                                 .icon = "play"};

    std::string animation;
    float speed = 1;
    bool loop = true;
    bool playOnStart = true;
    double time = 0;
    float frameRate = 0;
    bool isPlaying = false;

    std::string timedAnimation;
    CrossFade fade;
    std::vector<OutgoingClip> outgoing;

    static Fields fields() {
        using T = Animator;
        return {
            field("animation", &T::animation,
                  "The name of the clip, or empty for the rest pose. Setting another clip starts it from its "
                  "beginning, with no cross-fade.")
                .then<&T::noteAnimation>(),
            field("speed", &T::speed, "The playback speed. 1 is normal, and 0 freezes the clip.").within(0),
            field("loop", &T::loop, "Whether the clip repeats. If not, it stops at its end."),
            field("playOnStart", &T::playOnStart, "Whether `animation` starts playing without a call to `Play`."),
            field("time", &T::time, "The playback position in the clip, in seconds.").within(0),
            field("frameRate", &T::frameRate,
                  "Limits how many times per second the pose changes, for a stop-motion look. 0 means no limit.")
                .within(0),
            field("isPlaying", &T::isPlaying, "Whether a clip is running.").readOnly(),
            field("timedAnimation", &T::timedAnimation, "The clip that `time` counts in.").internal(),
            field("fade", &T::fade, "How far `animation` has faded in.").internal(),
            field("outgoing", &T::outgoing, "The clips that it fades in over, the oldest first.").internal(),
        };
    }

    void endFade() {
        fade = {};
        outgoing.clear();
    }
    /// As at the start of a level. It keeps its `time`, so that a crowd can be put out of step.
    void start() {
        timedAnimation = animation;
        isPlaying = playOnStart && !animation.empty();
        endFade();
    }
    void noteAnimation() {
        if (std::exchange(timedAnimation, animation) == animation) return;
        isPlaying = (isPlaying || playOnStart) && !animation.empty();
        time = 0;
        endFade();
    }
};

}  // namespace alcove::scene
