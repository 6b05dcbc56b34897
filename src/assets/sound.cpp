#include <alcove/assets/sound.hpp>
#include <alcove/core/diagnostics.hpp>
#include <alcove/core/limits.hpp>

#include <sndfile.h>

#include <algorithm>

namespace alcove::assets {
namespace {

/// A file in memory, as libsndfile wants to see one.
struct MemoryFile {
    const std::string* bytes;
    std::string* writable = nullptr;
    sf_count_t position = 0;

    static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
    static sf_count_t length(void* self) { return static_cast<sf_count_t>(of(self).bytes->size()); }
    static sf_count_t tell(void* self) { return of(self).position; }

    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : length(self);
        return of(self).position = base + std::clamp(offset, -base, length(self) - base);
    }
    static sf_count_t read(void* to, sf_count_t count, void* self) {
        const std::size_t copied = of(self).bytes->copy(static_cast<char*>(to), static_cast<std::size_t>(count),
                                                        static_cast<std::size_t>(tell(self)));
        of(self).position += static_cast<sf_count_t>(copied);
        return static_cast<sf_count_t>(copied);
    }
    static sf_count_t write(const void* from, sf_count_t count, void* self) {
        const auto size = static_cast<std::size_t>(count);
        of(self).writable->replace(static_cast<std::size_t>(tell(self)), size, static_cast<const char*>(from), size);
        of(self).position += count;
        return count;
    }

    using Handle = std::unique_ptr<SNDFILE, decltype(&sf_close)>;
    Handle open(SF_INFO& info) {
        SF_VIRTUAL_IO calls{&length, &seek, &read, &write, &tell};
        return {sf_open_virtual(&calls, writable ? SFM_WRITE : SFM_READ, &info, this), &sf_close};
    }
};

}  // namespace

struct SoundDecoder::State {
    std::shared_ptr<const std::string> bytes;
    MemoryFile file{bytes.get()};
    SF_INFO info{};
    MemoryFile::Handle handle{nullptr, &sf_close};
};

SoundDecoder::SoundDecoder(std::shared_ptr<const std::string> bytes)
    : state_(std::make_unique<State>(State{std::move(bytes)})) {
    state_->handle = state_->file.open(state_->info);
    if (!state_->handle) throw InputError("it is damaged, or is not a WAV, OGG, FLAC or MP3 sound");
    if (state_->info.frames <= 0 || state_->info.frames == SF_COUNT_MAX)
        throw InputError("it holds no sound, or is cut short");
    limits::sampleRate.enforce(static_cast<std::size_t>(rate()));
}

SoundDecoder::~SoundDecoder() = default;

int SoundDecoder::channels() const { return std::min(state_->info.channels, 2); }
int SoundDecoder::rate() const { return state_->info.samplerate; }
double SoundDecoder::seconds() const { return static_cast<double>(state_->info.frames) / rate(); }

void SoundDecoder::seek(double seconds) {
    sf_seek(state_->handle.get(), std::min(static_cast<sf_count_t>(seconds * rate()), state_->info.frames), SEEK_SET);
}

std::vector<float> SoundDecoder::read(std::size_t frames) {
    const auto stored = static_cast<std::size_t>(state_->info.channels);
    const auto kept = static_cast<std::size_t>(channels());
    std::vector<float> samples(frames * stored);
    frames =
        static_cast<std::size_t>(sf_readf_float(state_->handle.get(), samples.data(), static_cast<sf_count_t>(frames)));
    // Of surround sound, the front pair is kept.
    for (std::size_t at = 0; stored > kept && at < frames * kept; ++at)
        samples[at] = samples[at / kept * stored + at % kept];
    samples.resize(frames * kept);
    return samples;
}

std::string encodeWav(std::span<const std::int16_t> samples, int channels, int rate) {
    std::string wav;
    MemoryFile file{&wav, &wav};
    SF_INFO info{.samplerate = rate, .channels = channels, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    sf_write_short(file.open(info).get(), samples.data(), static_cast<sf_count_t>(samples.size()));
    return wav;
}

}  // namespace alcove::assets
