// The SectorFloor and Wall classes, and the texture slots that both have.

#include "declare.hpp"

#include <fmt/core.h>

namespace alcove::game {
namespace {

using map::TextureFrame;
using map::TextureSlot;

struct StoreyAccess {
    using Owner = map::Storey;

    static const Owner* read(lua_State* lua, const Member&) {
        const auto self = script::get<StoreyHandle>(lua, 1);
        return &gameOf(lua).stage.map.sector(self.index).storeys[self.storey];
    }
    static void edit(lua_State* lua, const std::function<void(Owner&)>& change) {
        const auto self = script::get<StoreyHandle>(lua, 1);
        gameOf(lua).stage.map.editStorey(self.index, self.storey, change);
    }
};

struct WallAccess {
    using Owner = map::Wall;

    static const Owner* read(lua_State* lua, const Member&) {
        return &gameOf(lua).stage.map.wall(script::get<WallHandle>(lua, 1).index);
    }
    static void edit(lua_State* lua, const std::function<void(Owner&)>& change) {
        gameOf(lua).stage.map.editWall(script::get<WallHandle>(lua, 1).index, change);
    }
};

template <class Access>
void store(lua_State* lua, const Field& field) {
    Access::edit(lua, [&](typename Access::Owner& owner) {
        script::storeField(lua, script::assignedValue, field, &owner);
        expectAsset(lua, field, &owner);
    });
}

template <class Access>
struct Writable : Access {
    static void write(lua_State* lua, const Member& member) { store<Access>(lua, *member.field); }
};

/// The slot that the running method is for. Its member's field is that slot's texture.
template <class Owner>
TextureSlot& slotIn(lua_State* lua, Owner& owner) {
    return *reinterpret_cast<TextureSlot*>(reinterpret_cast<std::byte*>(&owner) +
                                           script::runningMember(lua).field->parentOffset);
}

template <class Access, class Change>
void editSlot(lua_State* lua, Change change) {
    Access::edit(lua, [&](typename Access::Owner& owner) { change(slotIn(lua, owner)); });
}

template <class Access>
TextureSlot copyOfSlot(lua_State* lua) {
    return slotIn(lua, const_cast<typename Access::Owner&>(*Access::read(lua, script::runningMember(lua))));
}

/// Reads the entry on top of the stack over a frame that gives its placement.
void readFrame(lua_State* lua, TextureFrame& frame) {
    frame.duration = TextureFrame{}.duration;
    if (!lua_istable(lua, -1)) {
        frame.texture = script::get<std::string>(lua, lua_gettop(lua));
        return;
    }
    for (const Field& each : fieldsOf<TextureFrame>()) {
        try {
            if (lua_getfield(lua, -1, each.name.c_str()) != LUA_TNIL || each.name == "texture")
                script::storeField(lua, lua_gettop(lua), each, &frame);
        } catch (const ScriptError& error) {
            throw ScriptError(fmt::format("'{}': {}", each.name, error.what()));
        }
        lua_pop(lua, 1);
    }
}

std::vector<TextureFrame> readFrames(Any list, const TextureSlot& slot) {
    if (list.type() != LUA_TTABLE) script::throwExpected(list.lua, list.index, "a list");
    const std::vector<TextureFrame> old = slot.frames.empty() ? std::vector{slot.shown} : slot.frames;
    std::vector<TextureFrame> frames;
    for (std::size_t at = 0; lua_rawgeti(list.lua, list.index, static_cast<lua_Integer>(at) + 1) != LUA_TNIL; ++at) {
        try {
            readFrame(list.lua, frames.emplace_back(old[std::min(at, old.size() - 1)]));
        } catch (const ScriptError& error) {
            throw script::BadArgument(list.index, fmt::format("entry {}: {}", at + 1, error.what()));
        }
        expectAsset(list.lua, frames.back().texture, AssetKind::Picture);
        lua_pop(list.lua, 1);
    }
    return frames;
}

Pushed pushFrames(lua_State* lua, const TextureSlot& slot) {
    static const Field list = bareField<std::vector<TextureFrame>>();
    const std::vector<TextureFrame> frames = slot.allFrames();
    script::pushField(lua, list, &frames);
    return {};
}

template <class Access>
void declareSlot(Binder& type, std::string_view slot) {
    const Field* texture = type.scope.find(fmt::format("{}Texture", slot))->field;
    const auto method = [&](std::string_view signature, std::string_view help, auto body) {
        type.function(fmt::format(fmt::runtime(signature), upperFirst(slot)), help, body).field = texture;
    };
    constexpr auto clear = [](lua_State* lua) { editSlot<Access>(lua, [](TextureSlot& each) { each.setFrames({}); }); };
    method("Clear{}Texture()", "Removes this surface's texture.", clear);
    method("Clear{}Frames()", "Removes this surface's animation frames, which leaves it with no texture.", clear);
    method("Set{}Frames(frames: (string|TextureFrame)[])",
           "Replaces this surface's animation frames, and starts from the first.", [](Any, Any list) {
               const std::vector<TextureFrame> frames = readFrames(list, copyOfSlot<Access>(list.lua));
               editSlot<Access>(list.lua, [&](TextureSlot& each) { each.setFrames(frames); });
           });
    method("Get{}Frames(): TextureFrame[]", "This surface's animation frames.",
           [](lua_State* lua) { return pushFrames(lua, copyOfSlot<Access>(lua)); });
    method("Add{}Frame(texture, duration)",
           "Adds an animation frame with the same placement as the last one. `duration` is 0.5 seconds by default.",
           [](Any self, const std::string& picture, std::optional<Finite<float>> duration) {
               expectAsset(self.lua, picture, AssetKind::Picture);
               editSlot<Access>(self.lua, [&](TextureSlot& each) {
                   each.addFrame(picture, duration ? duration->value : TextureFrame{}.duration);
               });
           });
    method("Restart{}Animation()", "Restarts this surface's animation from its first frame.",
           [](lua_State* lua) { editSlot<Access>(lua, [](TextureSlot& each) { each.restart(); }); });
}

void declareStorey(script::Api& api) {
    Binder type = Binder::forClass<StoreyHandle>(api,
                                                 "One storey of a sector: a floor and a ceiling. Setting a height that "
                                                 "would reach or pass another floor or ceiling raises an error.");
    declareIdentity<StoreyHandle>(type, false);
    type.property("index", "The storey's index in its sector, counted from 1 at the bottom.",
                  [](lua_State* lua) { return script::check<StoreyHandle>(lua, 1).storey + 1; });
    type.fields<Writable<StoreyAccess>>(fieldsOf<map::Storey>());
    for (const std::string_view slot : {"floor", "ceiling"}) declareSlot<StoreyAccess>(type, slot);
}

const map::WallLine& lineOf(Game& game, WallHandle self) { return game.stage.map.geometry().line(self.index); }
std::uint32_t idOf(Game& game, map::SectorIndex sector) {
    return sector == map::noSector ? scene::noId : game.stage.map.sector(sector).id;
}

void declareWall(script::Api& api) {
    using Self = WallHandle;
    Binder type = Binder::forClass<Self>(api, "A wall. The sectors on its two sides share the same Wall.");
    declareIdentity<Self>(type);
    type.property("start", "The wall's start point, as (x, z).",
                  [](Game& game, Self self) { return lineOf(game, self).start; });
    type.property("end", "The wall's end point, as (x, z). Write `wall[\"end\"]`, because `end` is a Lua keyword.",
                  [](Game& game, Self self) { return lineOf(game, self).end; });
    type.property("dir", "The unit vector from the wall's start to its end.",
                  [](Game& game, Self self) { return lineOf(game, self).direction(); });
    type.property("normal", "The wall's normal, which points into the front sector.",
                  [](Game& game, Self self) { return lineOf(game, self).normal() + 0.0F; });
    type.property("length", "The wall's length, in map units.", [](Game& game, Self self) {
        return glm::distance(lineOf(game, self).start, lineOf(game, self).end);
    });
    type.property("frontSector", "The id of the sector in front of the wall. `Game.GetSector` takes it.",
                  [](Game& game, Self self) { return idOf(game, lineOf(game, self).front); });
    type.property("backSector", "The id of the sector behind the wall, or 4294967295 if there is none.",
                  [](Game& game, Self self) { return idOf(game, lineOf(game, self).back); });
    type.property("isPortal", "Whether it joins two sectors.",
                  [](Game& game, Self self) { return lineOf(game, self).isPortal(); });
    declareTags<Self>(
        type, [](Game& game, Self self) { return std::span(game.stage.map.wall(self.index).tags); },
        [](Game& game, Self self, std::vector<std::string> tags) {
            chargeSearch(game, game.stage.map.sectors().size());
            game.stage.map.retagWall(self.index, std::move(tags));
            return true;
        });
    type.fields<Writable<WallAccess>>(fieldsOf<map::Wall>());
    for (const std::string_view slot : {"top", "bottom", "middle"}) declareSlot<WallAccess>(type, slot);
}

}  // namespace

void declareSurfaces(script::Api& api) {
    api.enumeration(describe(map::WallAnchor{}));
    api.enumeration(describe(map::TextureAnimation{}));
    script::Record& frame = api.records.emplace_back(script::Record{
        "TextureFrame",
        "One frame of an animated texture. Placement keys that are left out are taken from the frame that it replaces.",
        {}});
    for (const Field& each : fieldsOf<TextureFrame>())
        frame.entries.push_back({each.name, script::typeOf(each) + (each.name == "texture" ? "" : "?"), each.help});
    declareStorey(api);
    declareWall(api);
}

}  // namespace alcove::game
