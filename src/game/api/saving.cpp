// The Saving table.

#include "declare.hpp"

#include <fmt/core.h>

namespace alcove::game {
namespace {

using Saved = Saves::Saved;
using Name = const std::string&;

/// One kind of value that can be saved. Integers are numbers that stay integers.
struct Sort {
    std::string_view suffix;
    std::string_view type;
    Saved zero;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): an empty string allocates nothing.
const std::array<Sort, 4> sorts{{{"Number", "number", std::int64_t{0}},
                                 {"Text", "string", std::string()},
                                 {"Bool", "boolean", false},
                                 {"Vector3", "Vector3", Vec3(0)}}};

const Sort& sortOf(const Saved& value) { return sorts[std::max<std::size_t>(value.index(), 1) - 1]; }
const Sort& runningSort(lua_State* lua) { return *static_cast<const Sort*>(script::runningMember(lua).data); }

Saved valueOf(Any value, const Sort& sort) {
    if (std::holds_alternative<std::string>(sort.zero)) return value.to<std::string>();
    if (std::holds_alternative<bool>(sort.zero)) return value.to<bool>();
    if (std::holds_alternative<Vec3>(sort.zero)) return value.to<Finite<Vec3>>().value;
    if (value.type() != LUA_TNUMBER) script::throwExpected(value.lua, value.index, "number");
    if (lua_isinteger(value.lua, value.index) != 0) return value.to<std::int64_t>();
    return value.to<Finite<double>>().value;
}

Pushed load(Game& game, Name file, Name name, Any fallback) {
    const Sort& sort = runningSort(fallback.lua);
    const bool passesNumber = fallback.type() == LUA_TNUMBER && sort.type == "number";  // Infinity is a fine default.
    const Saved absent = fallback.isNil() || passesNumber ? sort.zero : valueOf(fallback, sort);
    const Saved* saved = game.saves.find(file, name);
    if (saved && &sortOf(*saved) != &sort)
        throw ScriptError(fmt::format("'{}' in '{}' was saved as a {}", name, file, sortOf(*saved).type));
    if (!saved && passesNumber) {
        lua_pushvalue(fallback.lua, fallback.index);
    } else {
        std::visit([&](const auto& value) { script::push(fallback.lua, value); }, saved ? *saved : absent);
    }
    return {};
}

}  // namespace

void declareSaving(script::Api& api) {
    Binder table(
        api, Scope::Kind::Table, "Saving",
        "Named values in named files, which outlast the game. A changed file is replaced whole when the frame ends.");
    for (const Sort& sort : sorts) {
        table
            .function(fmt::format("Save{}(file, name, value: {})", sort.suffix, sort.type),
                      "Stores a value, in place of any other of that name.",
                      [](Game& game, Name file, Name name, Any value) {
                          game.saves.set(file, name, valueOf(value, runningSort(value.lua)));
                      })
            .data = &sort;
        table
            .function(fmt::format("Load{0}(file, name, default: {1}?): {1}", sort.suffix, sort.type),
                      "The stored value, or else the default, or else zero. One of another type is an error.",
                      [](Game& game, Name file, Name name, Any fallback) { return load(game, file, name, fallback); })
            .data = &sort;
    }
    table.function("HasKey(file, name)", "Whether a value is stored.",
                   [](Game& game, Name file, Name name) { return game.saves.find(file, name) != nullptr; });
    table.function("DeleteKey(file, name)", "Removes a value. False if there was none.",
                   [](Game& game, Name file, Name name) { return game.saves.erase(file, name); });
    table.function("FileExists(file)", "Whether there is such a file.",
                   [](Game& game, Name file) { return game.saves.hasFile(file); });
    table.function("DeleteFile(file)", "Removes a file. False if there was none.",
                   [](Game& game, Name file) { return game.saves.eraseFile(file); });
    table.function("GetFiles()", "The names of the files, sorted.", [](Game& game) { return game.saves.fileNames(); });
}

}  // namespace alcove::game
