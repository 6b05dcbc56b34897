// The level's look, the message box, the window and the cursor.

#include "declare.hpp"

#include <fmt/core.h>

namespace alcove::game {
namespace {

using scene::LevelSettings;
using scene::SkyFace;

template <auto Part>
struct SettingsAccess {
    static void* read(lua_State* lua, const Member&) { return &(gameOf(lua).stage.settings.*Part); }
    static void store(lua_State* lua, int index, const Member& member) {
        script::storeField(lua, index, *member.field, read(lua, member));
        expectAsset(lua, *member.field, read(lua, member));
    }
    static void write(lua_State* lua, const Member& member) { store(lua, script::assignedValue, member); }
};

/// Each player has a cursor of their own.
struct CursorAccess {
    static void* read(lua_State* lua, const Member&) { return &gameOf(lua).actorsSeat().cursor; }
    static void write(lua_State* lua, const Member& member) {
        gameOf(lua).eachReachedSeat(
            [&](const Seat& seat) { script::storeField(lua, script::assignedValue, *member.field, &seat.cursor); });
    }
};

/// An object with a property for each setting.
template <auto Part, class Access = SettingsAccess<Part>>
Binder declareSettings(script::Api& api, std::string_view name, std::string_view help) {
    const Fields& fields = fieldsOf<std::decay_t<decltype(std::declval<LevelSettings>().*Part)>>();
    Binder object(api, Scope::Kind::Object, name, help);
    object.fields<Access>(fields);
    for (const Field& each : fields) {
        if (each.enumType) api.enumeration(*each.enumType);
    }
    return object;
}

void declareSky(script::Api& api) {
    using Access = SettingsAccess<&LevelSettings::sky>;
    constexpr auto setFace = [](Game& game, lua_State* lua, SkyFace face, const std::string& path) {
        expectAsset(lua, path, AssetKind::Picture);
        game.stage.settings.sky.faces[static_cast<std::size_t>(face)] = path;
    };
    constexpr auto getFace = [](Game& game, SkyFace face) {
        return game.stage.settings.sky.faces[static_cast<std::size_t>(face)];
    };

    api.enumeration(describe(SkyFace{}));
    Binder sky = declareSettings<&LevelSettings::sky>(
        api, "Game.Sky", "The sky, which shows wherever nothing else is drawn. Changes last until a level loads.");
    sky.function("SetCubemapFace(face, path)", "Sets the texture of one face of a cubemap sky.", setFace);
    sky.function("GetCubemapFace(face)", "The texture of one face of a cubemap sky.", getFace);
    sky.function("Reset()",
                 "Restores the level's sky settings. The angle that `rotationSpeed` has added so far is kept.",
                 [](Game& game) { game.stage.settings.sky = game.stage.level().settings.sky; });

    Binder table(api, Scope::Kind::Table, "Game");
    table.function("SetSkyCubemapFace(face, path)", "The same as `Game.Sky.SetCubemapFace`.", setFace);
    table.function("GetSkyCubemapFace(face)", "The same as `Game.Sky.GetCubemapFace`.", getFace);
    for (const Field& each : fieldsOf<scene::Sky>()) {
        if (each.name.ends_with("Face")) continue;
        const std::string name = upperFirst(each.name);
        table
            .function(fmt::format("SetSky{}(value: {})", name, script::typeOf(each)),
                      fmt::format("Sets `Game.Sky.{}`.", each.name),
                      [](lua_State* lua) { Access::store(lua, 1, script::runningMember(lua)); })
            .field = &each;
        table
            .function(fmt::format("GetSky{}(): {}", name, script::typeOf(each)),
                      fmt::format("Reads `Game.Sky.{}`.", each.name),
                      [](Game& game, lua_State* lua) {
                          script::pushField(lua, *script::runningMember(lua).field, &game.stage.settings.sky);
                          return Pushed{};
                      })
            .field = &each;
    }
}

void declareWorld(script::Api& api) {
    Binder world = declareSettings<&LevelSettings::world>(
        api, "Game.World", "The level's `world` settings. Changes last until a level loads.");
    world.scope.find("gravity")->set = [](lua_State* lua, const Member& member) {
        Game& game = gameOf(lua);
        const float before = game.stage.settings.world.gravity;
        SettingsAccess<&LevelSettings::world>::write(lua, member);
        if (game.stage.settings.world.gravity == before) return;
        chargeSearch(game, game.stage.world.size());
        game.physics.wakeAll();
    };
}

void declareMessageBox(script::Api& api) {
    Binder box = declareSettings<&LevelSettings::messageBox>(api, "Game.MessageBox",
                                                             "Shows short messages without any UI entities.");
    box.function(
        "SetMessage(text, color, duration)",
        "Shows a message for `duration` seconds (3 by default). The colour is RGB from 0 to 255, and is white by "
        "default.",
        [](Game& game, const std::string& text, std::optional<Finite<Vec3>> color, std::optional<double> duration) {
            if (!(duration.value_or(1) > 0)) throw script::BadArgument(3, "it must be above 0");
            const scene::MessageStyle& style = game.stage.settings.messageBox;
            const auto most = static_cast<std::size_t>(style.stack ? style.maxMessages : 1);
            game.eachReachedSeat([&](const Seat& seat) {
                seat.messages.insert(seat.messages.begin(),
                                     {text, color ? color->value : Vec3(255), duration.value_or(3)});
                seat.messages.resize(std::min(seat.messages.size(), most));
            });
        });
    box.function("GetMessages()", "The texts of the messages that are showing, newest first.", [](Game& game) {
        std::vector<std::string> texts;
        const Seat seat = game.actorsSeat();
        for (const Message& message : seat.messages) texts.push_back(message.text);
        return texts;
    });
    box.function("Clear()", "Removes every message.",
                 [](Game& game) { game.eachReachedSeat([](const Seat& seat) { seat.messages.clear(); }); });
    box.function("Reset()", "Restores the level's message box settings.",
                 [](Game& game) { game.stage.settings.messageBox = game.stage.level().settings.messageBox; });
}

void declareScreen(script::Api& api) {
    Binder screen(api, Scope::Kind::Table, "Screen", "The game's window.");
    screen.property(
        "isFullScreen",
        "Whether the game is in full screen. A change takes effect in the next frame. The player can also switch it "
        "with Alt+Enter.",
        [](Game& game) { return game.actorsSeat().input.frame().isFullScreen; },
        [](Game& game, bool isWanted) {
            if (game.reachesThisMachine()) game.wantsFullScreen = isWanted;
        });
}

}  // namespace

void declarePresentation(script::Api& api) {
    declareSky(api);
    declareWorld(api);
    declareSettings<&LevelSettings::retro>(
        api, "Game.Retro", "Settings that imitate older hardware, and bloom. Changes last until a level loads.");
    declareMessageBox(api);
    declareScreen(api);
    declareSettings<&LevelSettings::cursor, CursorAccess>(
        api, "Cursor", "The mouse cursor. It is reset to the level's settings when a level starts.");
}

}  // namespace alcove::game
