#include "effects.hpp"
#include "hearing.hpp"
#include "loopback.hpp"
#include "voice.hpp"

#include <alcove/audio/mixer.hpp>
#include <alcove/core/assert.hpp>

#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <utility>

namespace alcove::audio {
namespace {

/// A sound must be this much louder to take a voice from another, so that two near equals do not trade it to and fro.
constexpr float incumbentBonus = 1.25F;
/// Seconds. A sound that starts with its level is a frame old when it is first heard, and is still played whole.
constexpr double longestLateStart = 0.25;

// Seconds, for a game whose predicted frames have been played again.
constexpr double longestShift = 4.01 / 60;  ///< By which a sound's start may move, and it still be the same sound.
constexpr double longestCorrectedStart = 0.1;
constexpr double cancelledFade = 0.03;

struct Candidate {
    const Heard* sound;
    const std::shared_ptr<const Clip>* clip;
    float audibility;
    std::int32_t serial;
    bool isNew;  ///< It began during the last frame.
};

/// A voice that follows a playback, with what it takes to tell why that playback has gone.
struct Assignment {
    std::unique_ptr<Voice> voice;
    double secondsLeft = 0;  ///< Of the game's time, as of the last update.
    bool isKept = false;
    // What it was playing then.
    std::string sound;
    double position = 0;
    ecs::EntityId source;

    [[nodiscard]] bool couldBe(const Heard& heard, double seconds) const {
        const double shift = (heard.playback->position - position) / heard.arrival.pitch - seconds;
        return heard.isMusic ? voice->track().has_value()
                             : sound == heard.playback->sound && source == heard.source &&
                                   (heard.isLooping || std::abs(shift) <= longestShift);
    }
};

}  // namespace

struct Mixer::Parts {
    game::AudioScene scene;
    Format format;
    Loopback loopback{format};
    Effects effects{format.rate};
    std::unordered_map<std::string, std::shared_ptr<const Clip>> clips;  ///< Null for a file that cannot be used.
    assets::Folder::Overlays files;                                      ///< As they were when the clips were read.
    std::deque<Hearer> hearers;
    std::vector<Heard> sounds;
    std::vector<Candidate> candidates;
    std::int32_t lastSerial = 0;  ///< The game's, as of the last update.

    /// Held to render, and to use the effects or a voice, or change the lists of them. Files are read and opened
    /// without it.
    std::mutex mutex;
    std::unordered_map<std::int32_t, Assignment> assigned;  ///< By the playback's serial.
    std::vector<std::unique_ptr<Voice>> leaving;
    std::vector<float> mixed;  ///< Between calls of `render`, what is left of the last block.

    /// A sound whose clip is null gets no voice, and joins in at the game's place once it has one.
    const std::shared_ptr<const Clip>& clipOf(const std::string& sound) {
        static const std::shared_ptr<const Clip> notYet;
        if (!clips.contains(sound) && scene.assets.isAwaited(scene.assets.resolve(sound, AssetKind::Sound)))
            return notYet;
        const auto [entry, isNew] = clips.try_emplace(sound);
        try {
            if (isNew)
                entry->second =
                    std::make_shared<Clip>(scene.assets.read(scene.assets.resolve(sound, AssetKind::Sound)));
        } catch (const InputError& error) {
            scene.assetCache.reportUnusable(sound, AssetKind::Sound, error.what());
        }
        return entry->second;
    }

    /// False if no clip's file has changed.
    bool dropStaleClips() {
        const std::size_t before = clips.size();
        for (const std::string& path : scene.assets.catchUp(files)) {
            std::erase_if(clips, [&](const auto& clip) {
                return scene.assets.trueName(scene.assets.resolve(clip.first, AssetKind::Sound)) == path;
            });
        }
        return clips.size() != before;
    }

    /// After a correction the game may have given its sounds other serials. Has each voice follow the one that is its
    /// own.
    void rematchVoices(double seconds) {
        const std::scoped_lock lock(mutex);
        auto earlier = std::exchange(assigned, {});
        for (const bool wantsSameSerial : {true, false}) {
            for (const Heard& sound : sounds) {
                const std::int32_t serial = sound.playback->serial;
                const auto own = std::ranges::find_if(earlier, [&](const auto& entry) {
                    return (!wantsSameSerial || entry.first == serial) && entry.second.couldBe(sound, seconds);
                });
                if (own != earlier.end() && !assigned.contains(serial))
                    assigned[serial] = std::move(earlier.extract(own).mapped());
            }
        }
        for (auto& [serial, left] : earlier) {
            left.secondsLeft <= seconds + longestShift ? left.voice->finish() : left.voice->stop(cancelledFade);
            leaving.push_back(std::move(left.voice));
        }
    }

    /// Leaves the sounds that are to have voices in `candidates`. Among equals the later one wins.
    void chooseMostAudible(double seconds, bool isCorrected) {
        candidates.clear();
        for (const Heard& sound : sounds) {
            const scene::Playback& playback = *sound.playback;
            const std::shared_ptr<const Clip>& clip = clipOf(playback.sound);
            if (!clip) continue;
            const double age = playback.position / sound.arrival.pitch;
            const bool isNew = isCorrected
                                   ? !assigned.contains(playback.serial) && age < longestCorrectedStart
                                   : playback.serial > lastSerial &&
                                         playback.position <= std::min(seconds, longestLateStart) * sound.arrival.pitch;
            const float bonus = isNew || assigned.contains(playback.serial) ? incumbentBonus : 1;
            candidates.push_back({&sound, &clip, audibilityOf(sound, clip->peak()) * bonus, playback.serial, isNew});
        }
        lastSerial = scene.sounds.lastSerial();
        if (candidates.size() <= mostVoices) return;
        std::ranges::nth_element(candidates, candidates.begin() + mostVoices, std::greater(),
                                 [](const Candidate& each) { return std::pair(each.audibility, each.serial); });
        candidates.resize(mostVoices);
    }

    Cue musicAfter(std::optional<std::size_t> track) {
        const std::optional<std::size_t> next = track ? scene.sounds.trackAfter(*track) : std::nullopt;
        return next ? Cue{clipOf(scene.sounds.tracks()[*next]), next} : Cue{};
    }

    /// The track that the music's voice has got to, or will start with.
    std::optional<std::size_t> musicTrack() {
        const game::Sounds::Music& music = scene.sounds.music();
        if (!music.playback.isPlaying()) return std::nullopt;
        const std::scoped_lock lock(mutex);
        const auto found = assigned.find(music.playback.serial);
        return found == assigned.end() ? music.track : found->second.voice->track();
    }

    /// Voices for the candidates that have none.
    std::unordered_map<std::int32_t, Assignment> openVoices() {
        std::unordered_map<std::int32_t, Assignment> opened;
        for (const Candidate& each : candidates) {
            if (assigned.contains(each.serial)) continue;
            if (assigned.size() + leaving.size() + opened.size() == Loopback::mostSources) break;
            Cue cue{*each.clip, each.sound->isMusic ? std::optional(scene.sounds.music().track) : std::nullopt};
            opened[each.serial].voice =
                std::make_unique<Voice>(effects, std::move(cue), each.isNew ? 0 : each.sound->playback->position);
        }
        return opened;
    }

    void steerVoices(const Cue& nextTrack) {
        for (const Candidate& each : candidates) {
            const auto found = assigned.find(each.serial);
            if (found == assigned.end()) continue;
            const Heard& sound = *each.sound;
            Assignment& assignment = found->second;
            const std::shared_ptr<const Clip>& clip = *each.clip;
            assignment.voice->follow(sound.arrival, sound.isMusic ? nextTrack : Cue{sound.isLooping ? clip : nullptr});
            assignment.secondsLeft = (clip->decoder().seconds() - sound.playback->position) / sound.arrival.pitch;
            assignment.isKept = true;
            assignment.sound = sound.playback->sound;
            assignment.position = sound.playback->position;
            assignment.source = sound.source;
        }
    }

    /// Lets go of the voices that were not steered. `seconds` is how far the game has moved since they were.
    void releaseVoices(double seconds) {
        constexpr double rounding = 1e-6;
        for (auto entry = assigned.begin(); entry != assigned.end();) {
            Assignment& assignment = entry->second;
            if (std::exchange(assignment.isKept, false)) {
                ++entry;
                continue;
            }
            assignment.secondsLeft <= seconds + rounding ? assignment.voice->finish() : assignment.voice->stop();
            leaving.push_back(std::move(assignment.voice));
            entry = assigned.erase(entry);
        }
        std::erase_if(leaving, [](const auto& voice) { return voice->isOver(); });
    }

    void eachVoice(const auto& visit) {
        for (auto& [serial, assignment] : assigned) visit(*assignment.voice);
        for (const auto& voice : leaving) visit(*voice);
    }

    /// Adds the wanted frames to `mixed`, in whole blocks, or fewer if a voice or an effect must be adjusted sooner.
    void mixStep(std::size_t wanted) {
        constexpr std::size_t block = Loopback::framesInBlock;
        double longest = effects.longestStep();
        eachVoice([&](const Voice& voice) { longest = std::min(longest, voice.longestStep()); });
        const std::size_t most = std::min(wanted, static_cast<std::size_t>(longest * format.rate));
        const std::size_t frames = (most + block - 1) / block * block;
        const double seconds = static_cast<double>(frames) / format.rate;
        eachVoice([&](Voice& voice) { voice.advance(seconds); });
        effects.advance(seconds);
        const std::size_t before = mixed.size();
        mixed.resize(before + frames * static_cast<std::size_t>(format.channels));
        loopback.render(&mixed[before], frames);
    }
};

Mixer::Mixer(const game::AudioScene& scene, Format format) : parts_(new Parts{scene, format}) {}

Mixer::~Mixer() = default;

void Mixer::update(double seconds, bool isCorrected) {
    Parts& parts = *parts_;
    if (parts.dropStaleClips()) silence();
    hear(parts.scene, seconds, parts.hearers, parts.sounds);
    if (isCorrected) parts.rematchVoices(seconds);
    const Listener& listener = parts.hearers.front().listener;
    const RoomSound room = roomSoundAt(parts.scene, listener.position);
    parts.chooseMostAudible(seconds, isCorrected);
    const Cue nextTrack = parts.musicAfter(parts.musicTrack());
    auto opened = parts.openVoices();

    const std::scoped_lock lock(parts.mutex);
    parts.assigned.merge(opened);
    Loopback::setListener(listener, parts.scene.settings, parts.scene.seat().masterGain);
    parts.effects.follow(room);
    parts.steerVoices(nextTrack);
    parts.releaseVoices(seconds);
}

void Mixer::silence() {
    const std::scoped_lock lock(parts_->mutex);
    parts_->eachVoice([](Voice& voice) { voice.stop(); });
    for (auto& [serial, assignment] : parts_->assigned) parts_->leaving.push_back(std::move(assignment.voice));
    parts_->assigned.clear();
    std::erase_if(parts_->leaving, [](const auto& voice) { return voice->isOver(); });
    // After a rewind the game uses serials again.
    parts_->lastSerial = 0;
}

void Mixer::render(std::span<float> samples) {
    const auto channels = static_cast<std::size_t>(parts_->format.channels);
    ALCOVE_ASSERT(samples.size() % channels == 0);
    const std::scoped_lock lock(parts_->mutex);
    std::vector<float>& mixed = parts_->mixed;
    while (mixed.size() < samples.size()) parts_->mixStep((samples.size() - mixed.size()) / channels);
    std::copy_n(mixed.begin(), samples.size(), samples.begin());
    mixed.erase(mixed.begin(), mixed.begin() + std::ssize(samples));
}

}  // namespace alcove::audio
