// The Saving table.

#include "declare.hpp"

#include <alcove/core/files.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

using Saved = Saves::Saved;
using Name = const std::string&;

/// For unpacking a saved game. It does not follow the file's size, which differs between platforms.
constexpr script::Work costOfSlot = 20'000'000;

/// One kind of value that can be saved. Integers are numbers that stay integers.
struct Sort {
    std::string_view suffix;
    std::string_view type;
    Saved zero;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a short string allocates nothing.
const std::array<Sort, 5> sorts{{{"Number", "number", std::int64_t{0}},
                                 {"Text", "string", std::string()},
                                 {"Bool", "boolean", false},
                                 {"Vector3", "Vector3", Vec3(0)},
                                 {"Table", "table", SavedTable{R"({"table": []})"}}}};

const Sort& sortOf(const Saved& value) { return sorts[std::max<std::size_t>(value.index(), 1) - 1]; }
const Sort& runningSort(lua_State* lua) { return *static_cast<const Sort*>(script::runningMember(lua).data); }

Saved valueOf(Any value, const Sort& sort, Name name) {
    if (std::holds_alternative<SavedTable>(sort.zero)) return savedTableOf(value, name);
    if (std::holds_alternative<std::string>(sort.zero)) return value.to<std::string>();
    if (std::holds_alternative<bool>(sort.zero)) return value.to<bool>();
    if (std::holds_alternative<Vec3>(sort.zero)) return value.to<Finite<Vec3>>().value;
    if (value.type() != LUA_TNUMBER) script::throwExpected(value.lua, value.index, "number");
    if (lua_isinteger(value.lua, value.index) != 0) return value.to<std::int64_t>();
    return value.to<Finite<double>>().value;
}

Pushed load(Game& game, Name file, Name name, Any fallback) {
    const Sort& sort = runningSort(fallback.lua);
    // Infinity is a fine default, and so is any table.
    const bool passesAsItIs = fallback.type() == (sort.type == "table" ? LUA_TTABLE : LUA_TNUMBER) &&
                              (sort.type == "table" || sort.type == "number");
    const Saved absent = fallback.isNil() || passesAsItIs ? sort.zero : valueOf(fallback, sort, name);
    const Saved* saved = game.saves.find(game.saveKeyOf(file), name);
    if (saved && &sortOf(*saved) != &sort)
        throw ScriptError(fmt::format("'{}' in '{}' was saved as a {}, so it must be loaded as one", name, file,
                                      sortOf(*saved).type));
    if (!saved && passesAsItIs) {
        lua_pushvalue(fallback.lua, fallback.index);
    } else {
        pushSaved(fallback.lua, saved ? *saved : absent);
    }
    return {};
}

Pushed loadGame(Game& game, lua_State* lua, Name slot) {
    Saves::requireName(slot);
    game.scripts.vm.budget.charge(costOfSlot);
    try {
        game.requestLoad(slot);
    } catch (const InputError& error) {
        script::push(lua, std::pair(false, std::string(error.what())));
        return {2};
    }
    script::push(lua, true);
    return {};
}

Pushed listGames(Game& game, lua_State* lua) {
    game.slots.layThumbnails(game.project.assets);
    lua_newtable(lua);
    for (lua_Integer position = 0; const auto& [slot, header, fault] : game.slots.list(game.project.settings)) {
        luai_charge(lua, script::cost::fileSearch);
        lua_newtable(lua);
        script::setField(lua, "slot", slot);
        script::setField(lua, "title", header.title);
        script::setField(lua, "levelName", header.levelName);
        script::setField(lua, "time", header.time);
        script::setField(lua, "osTime", header.osTime);
        script::setField(lua, "version", header.version);
        script::setField(lua, "thumbnail", Slots::thumbnailPath(slot));
        if (!fault.empty()) script::setField(lua, "fault", fault);
        lua_rawseti(lua, -2, ++position);
    }
    return {};
}

/// The game's, with the actor's own copies in the place of those that each player brings.
std::vector<std::string> listFiles(const Game& game) {
    std::vector<std::string> names;
    for (const std::string& key : game.saves.fileNames()) {
        const std::string name(fileName(key));
        if (!Saves::faultOfName(name).empty() ? key == name : game.saveKeyOf(name) == key) names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

void declareSlots(script::Api& api, Binder& table) {
    api.records.push_back(
        {"SavedGame",
         "One slot, as `Saving.GetGames` lists it.",
         {{"slot", "string", "The name of the slot."},
          {"title", "string", "The title that was passed to `SaveGame`. It is empty if none was."},
          {"levelName", "string", "The level that was being played."},
          {"time", "number", "`GameTime.time` when it was saved."},
          {"osTime", "integer", "`GameTime.osTime` when it was saved."},
          {"version", "string", "The `version` of the game that saved it."},
          {"thumbnail", "string", "The path of a 320 by 180 screenshot, without the UI, which a UISprite can show."},
          {"fault", "string?", "The reason why it cannot be loaded, if its header already shows one."}}});
    table.function("SaveGame(slot, title)",
                   "Saves the whole game at the end of the frame, replacing any saved game in that slot.",
                   [](Game& game, Name slot, std::optional<std::string> title) {
                       game.slots.requestSave(slot, std::move(title).value_or(""));
                   });
    table.function("LoadGame(slot): boolean, string?",
                   "Loads the game in a slot at the end of the frame. Returns true, or false and the reason why it "
                   "cannot be loaded.",
                   [](Game& game, lua_State* lua, Name slot) { return loadGame(game, lua, slot); });
    table.function(
        "DeleteGame(slot)", "Deletes the saved game in a slot. Returns false if there was none.",
        [](Game& game, Name slot) { return game.slots.erase(slot, game.saves.writesDisk() && !game.isPredicting()); });
    table.function("GetGames(): SavedGame[]", "The saved games, newest first.",
                   [](Game& game, lua_State* lua) { return listGames(game, lua); });
}

}  // namespace

void declareSaving(script::Api& api) {
    Binder table(api, Scope::Kind::Table, "Saving",
                 "Saves whole games in slots, and single values, such as options, in named files. Loading a slot does "
                 "not change those values. A file that has changed is rewritten at the end of the frame.");
    declareSlots(api, table);
    for (const Sort& sort : sorts) {
        table
            .function(fmt::format("Save{}(file, name, value: {})", sort.suffix, sort.type),
                      "Stores a value under a name in a file, replacing any earlier value of that name.",
                      [](Game& game, Name file, Name name, Any value) {
                          game.saves.set(game.saveKeyOf(file), name, valueOf(value, runningSort(value.lua), name));
                      })
            .data = &sort;
        table
            .function(fmt::format("Load{0}(file, name, default: {1}?): {1}", sort.suffix, sort.type),
                      "Returns the stored value, or `default` if there is none. Without a default, a missing value "
                      "reads as zero, false or empty. A stored value of another type raises an error.",
                      [](Game& game, Name file, Name name, Any fallback) { return load(game, file, name, fallback); })
            .data = &sort;
    }
    table.function(
        "HasKey(file, name)", "Whether the file has a value with that name.",
        [](Game& game, Name file, Name name) { return game.saves.find(game.saveKeyOf(file), name) != nullptr; });
    table.function("DeleteKey(file, name)", "Removes a value from a file. Returns false if there was none.",
                   [](Game& game, Name file, Name name) { return game.saves.erase(game.saveKeyOf(file), name); });
    table.function("FileExists(file)", "Whether there is such a file.",
                   [](Game& game, Name file) { return game.saves.hasFile(game.saveKeyOf(file)); });
    table.function("DeleteFile(file)", "Deletes a file of values. Returns false if there was none.",
                   [](Game& game, Name file) { return game.saves.eraseFile(game.saveKeyOf(file)); });
    table.function("GetFiles()", "The names of the files, sorted.", [](Game& game) { return listFiles(game); });
}

}  // namespace alcove::game
