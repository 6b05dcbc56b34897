#pragma once

#include "hearing.hpp"

#include <alcove/audio/mixer.hpp>

#include <AL/alc.h>

namespace alcove::audio {

/// OpenAL Soft, mixing into memory. Its context is the current one for as long as it lives.
class Loopback {
public:
    /// Throws `InputError`.
    explicit Loopback(Format format);
    Loopback(const Loopback&) = delete;
    Loopback& operator=(const Loopback&) = delete;
    ~Loopback();

    static void setListener(const Listener& listener, const scene::AudioSettings& settings, float gain);
    /// `frames` must be a multiple of `framesInBlock`.
    void render(float* samples, std::size_t frames);

    /// OpenAL Soft 1.19 writes past its buffers if a reverb begins in a short run of frames that four does not divide.
    static constexpr std::size_t framesInBlock = 4;
    /// Enough for the voices that play, and for those that are on their way out.
    static constexpr std::size_t mostSources = 4 * Mixer::mostVoices;

private:
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{nullptr, &alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, &alcDestroyContext};
};

}  // namespace alcove::audio
