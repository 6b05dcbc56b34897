#include "voice.hpp"

#include <AL/alext.h>

#include <utility>

namespace alcove::audio {
namespace {

constexpr double longestWhole = 10;  ///< Seconds.
/// With four of these queued, a stall of a frame or two leaves no gap.
constexpr double streamedAtOnce = 0.25;
/// The device runs a little behind the game, so a sound that the game has just finished is still playing.
constexpr double longestTail = 0.06;

/// False at the end of the sound.
bool fill(ALuint buffer, assets::SoundDecoder& decoder, double seconds) {
    const std::vector<float> samples = decoder.read(static_cast<std::size_t>(seconds * decoder.rate()) + 1);
    if (samples.empty()) return false;
    const ALenum format = decoder.channels() == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32;
    alBufferData(buffer, format, samples.data(), static_cast<ALsizei>(samples.size() * sizeof(float)), decoder.rate());
    return true;
}

}  // namespace

Clip::Clip(std::string bytes) : bytes_(std::make_shared<std::string>(std::move(bytes))) {
    assets::SoundDecoder decoder(bytes_);
    seconds_ = decoder.seconds();
    if (seconds_ > longestWhole) return;
    alGenBuffers(1, &buffer_);
    fill(buffer_, decoder, seconds_);
    bytes_.reset();
}

Clip::~Clip() { alDeleteBuffers(1, &buffer_); }

Voice::Voice(const Clip& clip, double startAt) : clip_(clip) {
    alGenSources(1, &source_);
    if (!clip.bytes_) {
        alSourcei(source_, AL_BUFFER, static_cast<ALint>(clip.buffer_));
        alSourcef(source_, AL_SEC_OFFSET, static_cast<float>(startAt));
        return;
    }
    stream_.emplace(clip.bytes_).seek(startAt);
    alGenBuffers(static_cast<ALsizei>(streamBuffers_.size()), streamBuffers_.data());
    freeBuffers_.assign(streamBuffers_.begin(), streamBuffers_.end());
}

Voice::~Voice() {
    alDeleteSources(1, &source_);
    alDeleteBuffers(static_cast<ALsizei>(streamBuffers_.size()), streamBuffers_.data());
}

ALint Voice::state() const {
    ALint value = AL_STOPPED;
    alGetSourcei(source_, AL_SOURCE_STATE, &value);
    return value;
}

void Voice::follow(bool isPaused, bool isLooping, double position) {
    isLooping_ = isLooping;
    position_ = position;
    alSourcei(source_, AL_LOOPING, isLooping && !stream_ ? AL_TRUE : AL_FALSE);
    feed();
    if (std::exchange(isPaused_, isPaused) != isPaused) isPaused ? alSourcePause(source_) : alSourcePlay(source_);
}

void Voice::feed() {
    if (!stream_) return;
    ALint played = 0;
    for (alGetSourcei(source_, AL_BUFFERS_PROCESSED, &played); played > 0; --played)
        alSourceUnqueueBuffers(source_, 1, &freeBuffers_.emplace_back());
    for (; !freeBuffers_.empty(); freeBuffers_.pop_back()) {
        if (!fill(freeBuffers_.back(), *stream_, streamedAtOnce)) {
            if (isLooping_) stream_->seek(0);
            if (!isLooping_ || !fill(freeBuffers_.back(), *stream_, streamedAtOnce)) break;
        }
        alSourceQueueBuffers(source_, 1, &freeBuffers_.back());
    }
    // A long stall empties the queue, which stops the source.
    if (!isPaused_ && freeBuffers_.size() < streamBuffers_.size() && state() == AL_STOPPED) alSourcePlay(source_);
}

bool Voice::isRunningOut() {
    if (isLooping_ || isPaused_ || clip_.seconds_ - position_ > longestTail) return false;
    feed();
    return state() == AL_PLAYING;
}

}  // namespace alcove::audio
