#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace alcove::assets {

/// Decodes WAV, OGG, FLAC or MP3 a part at a time, into mono or stereo.
class SoundDecoder {
public:
    /// Throws `InputError` with the cause.
    explicit SoundDecoder(std::shared_ptr<const std::string> bytes);
    SoundDecoder(const SoundDecoder&) = delete;
    SoundDecoder& operator=(const SoundDecoder&) = delete;
    ~SoundDecoder();

    [[nodiscard]] int channels() const;
    [[nodiscard]] int rate() const;  ///< Frames a second.
    [[nodiscard]] double seconds() const;

    void seek(double seconds);
    /// The next frames, channels interleaved; fewer at the end.
    std::vector<float> read(std::size_t frames);

private:
    struct State;
    std::unique_ptr<State> state_;
};

std::string encodeWav(std::span<const std::int16_t> samples, int channels, int rate);

}  // namespace alcove::assets
