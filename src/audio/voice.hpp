#pragma once

#include <alcove/assets/sound.hpp>

#include <AL/al.h>

#include <array>
#include <optional>

namespace alcove::audio {

/// A sound file, ready to play. A short one is decoded whole; a long one is decoded by each voice as it plays.
class Clip {
public:
    /// Throws `InputError`.
    explicit Clip(std::string bytes);
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;
    ~Clip();

private:
    friend class Voice;
    std::shared_ptr<const std::string> bytes_;  ///< Null once it is in the buffer.
    ALuint buffer_ = 0;
    double seconds_;
};

/// One playing of a clip.
class Voice {
public:
    Voice(const Clip& clip, double startAt);
    Voice(const Voice&) = delete;
    Voice& operator=(const Voice&) = delete;
    ~Voice();

    /// 0 if OpenAL has no source left, which makes every call on it harmless.
    [[nodiscard]] ALuint source() const { return source_; }
    void follow(bool isPaused, bool isLooping, double position);
    /// Tops up a streamed sound.
    void feed();
    /// For one that the game has dropped: whether it has only its last moments left, and should be let finish.
    [[nodiscard]] bool isRunningOut();

private:
    [[nodiscard]] ALint state() const;

    const Clip& clip_;
    ALuint source_ = 0;
    std::optional<assets::SoundDecoder> stream_;
    std::array<ALuint, 4> streamBuffers_{};
    std::vector<ALuint> freeBuffers_;
    bool isLooping_ = false;
    bool isPaused_ = true;
    double position_ = 0;
};

}  // namespace alcove::audio
