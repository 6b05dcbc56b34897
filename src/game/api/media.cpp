// What the components that are seen and heard offer beyond their fields, and the Audio and Music tables.

#include "declare.hpp"
#include "systems/flipbooks.hpp"

#include <fmt/core.h>

namespace alcove::game {
namespace {

using scene::AudioSource;
using scene::Flipbook;
using scene::Model;
using scene::Sprite;

bool isSlot(lua_Integer slot) { return slot >= 0 && slot < lua_Integer{std::tuple_size_v<scene::SidePictures>}; }

void setPicture(const Ref<Sprite>& self, lua_Integer slot, const std::string& path) {
    if (isSlot(slot)) self.edit([&](Sprite& sprite) { sprite.pictures[static_cast<std::size_t>(slot)] = path; });
}

void declarePictures(script::Api& api) {
    using Self = Ref<Sprite>;
    Binder type = classFor<Sprite>(api);
    type.function(
        "GetTextureFileName(slot)",
        "The texture for one side. Slot 0 is north (the front), 1 is north-east, and so on round to 7, which is "
        "north-west.",
        [](Self self, lua_Integer slot) { return isSlot(slot) ? self->pictures[static_cast<std::size_t>(slot)] : ""; });
    type.function("SetTextureFileName(slot, path)",
                  "Sets the texture for one side. Slots run from 0 (north) to 7 (north-west).",
                  [](lua_State* lua, Self self, lua_Integer slot, const std::string& path) {
                      expectAsset(lua, path, AssetKind::Picture);
                      setPicture(self, slot, path);
                  });
    type.function("ClearTextureFileName(slot)", "Removes the texture for one side.",
                  [](Self self, lua_Integer slot) { setPicture(self, slot, ""); });
    type.function("ClearAllTextureFileNames()", "Removes the textures for all eight sides.",
                  [](Self self) { self.edit([](Sprite& sprite) { sprite.pictures = {}; }); });

    Binder model = classFor<Model>(api);
    model.function("ClearFileName()", "Empties `fileName`.",
                   [](Ref<Model> self) { self.edit([](Model& each) { each.fileName.clear(); }); });
}

void setFrame(Game& game, lua_State* lua, Flipbook& book, std::string_view name) {
    if (const scene::FlipbookFile* file = game.assetCache.flipbook(book.flipbookFileName)) {
        const auto frame = std::ranges::find(file->frames, name, &scene::FlipbookFile::Frame::name);
        if (frame != file->frames.end()) return book.jumpTo(static_cast<std::int32_t>(frame - file->frames.begin()));
    }
    game.console.log({Severity::Error, script::whereIn(lua),
                      fmt::format("the flipbook '{}' has no frame '{}'", book.flipbookFileName, name)});
}

void declareFlipbook(script::Api& api) {
    using Self = Ref<Flipbook>;
    Binder type = classFor<Flipbook>(api);
    type.function(
        "Play(file, restart)",
        "Plays the flipbook, or switches to `file`. It starts from the first frame if the file is different, if it had "
        "finished, or if `restart` is true. Otherwise it carries on.",
        [](Game& game, lua_State* lua, Self self, const std::optional<std::string>& file, std::optional<bool> restart) {
            expectAsset(lua, file.value_or(""), AssetKind::Flipbook);
            self.edit([&](Flipbook& book) {
                playFlipbook(book, game.assetCache, file.value_or(""), restart.value_or(false));
            });
        });
    type.function("Pause()", "Pauses on the current frame.",
                  [](Self self) { self.edit([](Flipbook& book) { book.isPlaying = false; }); });
    type.function("Resume()", "Continues from the current frame.",
                  [](Self self) { self.edit([](Flipbook& book) { book.isPlaying = true; }); });
    type.function("Stop()", "Stops, and goes back to the first frame.", [](Self self) {
        self.edit([](Flipbook& book) {
            book.isPlaying = false;
            book.rewind();
        });
    });
    type.function("SetFrame(name)",
                  "Jumps to the frame with that name, without firing its event. An unknown name logs an error.",
                  [](Game& game, lua_State* lua, Self self, std::string_view name) {
                      self.edit([&](Flipbook& book) { setFrame(game, lua, book, name); });
                  });
    type.function("GetFrame()", "The name of the current frame. It is empty if the flipbook's file cannot be used.",
                  [](Game& game, Self self) {
                      const scene::FlipbookFile* file = game.assetCache.flipbook(self->flipbookFileName);
                      const auto frame = static_cast<std::size_t>(self->frame);
                      return file && frame < file->frames.size() ? file->frames[frame].name : "";
                  });
}

void declareAudioSource(script::Api& api) {
    using Self = Ref<AudioSource>;
    Binder type = classFor<AudioSource>(api);
    type.property("name", "A unique name, made from the ids of the entity and of this component.", [](Self self) {
        return self.find()
                   ? fmt::format("entity_{}_audio_{}", known(self.entity).id, static_cast<std::uint32_t>(self.instance))
                   : "";
    });
    type.function("Play()", "Plays `soundFileName` from its beginning.",
                  [](Game& game, Self self) { self.edit([&](AudioSource& source) { game.sounds.play(source); }); });
    type.function("Stop()", "Stops the sound. A looping source does not restart by itself afterwards.", [](Self self) {
        self.edit([](AudioSource& source) {
            source.playback = {};
            source.held = true;
        });
    });
    type.function("Pause()", "Pauses the sound, so that `Resume` can continue it.", [](Self self) {
        self.edit([](AudioSource& source) { source.playback.paused = source.held = true; });
    });
    type.function("Resume()", "Continues a paused sound.", [](Self self) {
        self.edit([](AudioSource& source) { source.playback.paused = source.held = false; });
    });
    type.function("IsPlaying()",
                  "Whether a sound is playing. It is false while the source is paused, stopped or finished.",
                  [](Self self) { return self->playback.isPlaying(); });
    type.function("ClearSoundFileName()", "Empties `soundFileName`. A sound that is already playing continues.",
                  [](Self self) { self.edit([](AudioSource& source) { source.soundFileName.clear(); }); });
    type.function("SetSourcePosition(position)",
                  "Makes the sound come from this position, instead of from the entity, until the next frame.",
                  [](Self self, Finite<Vec3> position) {
                      self.edit([&](AudioSource& source) {
                          source.displaced = true;
                          source.displacedTo = position;
                      });
                  });
}

using Amount = std::optional<Finite<float>>;

void playOnce(lua_State* lua, const std::string& sound, std::optional<Vec3> position, Amount gain, Amount pitch) {
    expectAsset(lua, sound, AssetKind::Sound);
    Game& game = gameOf(lua);
    game.sounds.playOnce(sound, position, gain ? gain->value : 1, pitch ? pitch->value : 1,
                         position ? nobody : game.actor());
}

struct AudioSettingsAccess {
    static scene::AudioSettings* read(lua_State* lua, const Member&) { return &gameOf(lua).stage.settings.audio; }
    static void write(lua_State* lua, const Member& member) {
        script::storeField(lua, script::assignedValue, *member.field, read(lua, member));
    }
};

/// The level's `audio` settings that say how sound travels.
const Fields& travelFields() {
    static const Fields fields = [] {
        Fields chosen;
        for (const char* name : {"propagation", "doorGain", "reverb", "reverbGain"})
            chosen.push_back(*findField(fieldsOf<scene::AudioSettings>(), name));
        return chosen;
    }();
    return fields;
}

std::optional<float> soundPathLength(Game& game, Vec3 from, Vec3 to) {
    // The search starts at `to`, so a crowd that asks about one target shares it.
    map::SoundPaths& paths = game.stage.soundPaths;
    paths.listenAt(game.stage.map, to);
    const map::SoundPath* path = paths.from(from);
    game.scripts.vm.budget.charge(script::cost::query / 4 * static_cast<script::Work>(paths.lastEffort()));
    return path ? std::optional(static_cast<float>(path->length)) : std::nullopt;
}

void declareSoundTables(script::Api& api) {
    Binder audio(
        api, Scope::Kind::Table, "Audio",
        "Plays one-shot sounds that need no entity. Any number can overlap, and they all stop when the level ends.");
    audio.property(
        "masterGain",
        "Multiplies the volume of every sound, including music. It is reset to the level's setting when a level "
        "starts.",
        [](Game& game) { return float{game.actorsSeat().masterGain}; },
        [](Game& game, Finite<float> gain) {
            game.eachReachedSeat([&](const Seat& seat) { seat.masterGain = std::max(gain.value, 0.0F); });
        });
    audio.fields<AudioSettingsAccess>(travelFields());
    audio
        .function("GetPathLength(from, to)",
                  "The length, in map units, of the shortest path that sound can take between two points. The path may "
                  "lead through closed doors. It is nil if there is no path.",
                  [](Game& game, Finite<Vec3> from, Finite<Vec3> to) { return soundPathLength(game, from, to); })
        .cost = 4 * script::cost::query;
    audio.function("PlayAt(sound, position, gain, pitch)",
                   "Plays a sound at a point. The level's `audio` settings say how it fades with distance.",
                   [](lua_State* lua, const std::string& sound, Finite<Vec3> position, Amount gain, Amount pitch) {
                       playOnce(lua, sound, position.value, gain, pitch);
                   });
    audio.function("Play2D(sound, gain, pitch)",
                   "Plays a sound that has no position, so it has no direction and does not fade with distance.",
                   [](lua_State* lua, const std::string& sound, Amount gain, Amount pitch) {
                       playOnce(lua, sound, std::nullopt, gain, pitch);
                   });

    Binder music(api, Scope::Kind::Table, "Music", "Plays the level's list of music tracks.");
    music.function("Start()", "Resumes paused music, or starts playing the list.",
                   [](Game& game) { game.sounds.startMusic(); });
    music.function("Pause()", "Pauses the music, so that `Start` can continue it.",
                   [](Game& game) { game.sounds.pauseMusic(); });
    music.function("Stop()", "Fades out, and goes back to the first track.",
                   [](Game& game) { game.sounds.stopMusic(); });
    music.function("SwitchToIndex(index)", "Plays the track at an index, counted from 1.",
                   [](Game& game, lua_Integer index) {
                       game.sounds.switchMusic(positionIn(index, game.stage.settings.music.tracks.size(), "tracks"));
                   });
    music.function("SetVolume(volume)", "Sets the music's volume. 0 is silent, and 1 is as recorded.",
                   [](Game& game, Finite<float> volume) {
                       game.eachReachedSeat([&](const Seat& seat) { seat.musicVolume = std::max(volume.value, 0.0F); });
                   });
    music.function("GetVolume()", "The music's volume, as set by the level or by `SetVolume`.",
                   [](Game& game) { return float{game.actorsSeat().musicVolume}; });
    music.function("GetPlayingIndex()", "The index of the track that is playing, counted from 1, or nil if none is.",
                   [](Game& game) {
                       return game.sounds.music().playback.isPlaying() ? std::optional(game.sounds.music().track + 1)
                                                                       : std::nullopt;
                   });
}

}  // namespace

void declareMedia(script::Api& api) {
    declarePictures(api);
    declareFlipbook(api);
    declareAudioSource(api);
    declareSoundTables(api);
}

}  // namespace alcove::game
