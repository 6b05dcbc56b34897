#include "loopback.hpp"

#include <alcove/core/assert.hpp>
#include <alcove/core/system.hpp>

#include <AL/al.h>
#include <AL/alext.h>
#include <AL/efx.h>
#include <fmt/core.h>

#include <array>

namespace alcove::audio {
namespace {

ALCint layoutOf(int channels) {
    switch (channels) {
        case 2: return ALC_STEREO_SOFT;
        case 4: return ALC_QUAD_SOFT;
        case 6: return ALC_5POINT1_SOFT;
        case 7: return ALC_6POINT1_SOFT;
        case 8: return ALC_7POINT1_SOFT;
        default: return 0;
    }
}

}  // namespace

Loopback::Loopback(Format format) {
    // clang-format off
    const std::array<ALCint, 15> attributes{
        ALC_FREQUENCY, format.rate,
        ALC_FORMAT_CHANNELS_SOFT, layoutOf(format.channels),
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,  // OpenAL dithers integers, which would make silence differ from zero.
        ALC_HRTF_SOFT, ALC_FALSE,
        ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
        ALC_MAX_AUXILIARY_SENDS, 2,
        ALC_MONO_SOURCES, static_cast<ALCint>(mostSources),
        0};
    // clang-format on
    // OpenAL looks over the system's sound libraries even for this device, and with no sound card they complain.
    const QuietStandardError quiet;
    device_.reset(alcLoopbackOpenDeviceSOFT(nullptr));
    if (device_) context_.reset(alcCreateContext(device_.get(), attributes.data()));
    if (!context_) throw InputError(fmt::format("cannot mix {} channels at {} Hz", format.channels, format.rate));
    alcMakeContextCurrent(context_.get());
    alDistanceModel(AL_NONE);
}

Loopback::~Loopback() { alcMakeContextCurrent(nullptr); }

void Loopback::setListener(const Listener& listener, const scene::AudioSettings& settings, float gain) {
    const std::array orientation{listener.forward, listener.up};
    alListenerf(AL_GAIN, gain);
    alListenerfv(AL_POSITION, &listener.position.x);
    alListenerfv(AL_ORIENTATION, &orientation[0].x);
    alListenerfv(AL_VELOCITY, &listener.velocity.x);
    alDopplerFactor(settings.dopplerFactor);
    alSpeedOfSound(settings.speedOfSound);
}

void Loopback::render(float* samples, std::size_t frames) {
    ALCOVE_ASSERT(frames % framesInBlock == 0);
    alcRenderSamplesSOFT(device_.get(), samples, static_cast<ALCsizei>(frames));
}

}  // namespace alcove::audio
