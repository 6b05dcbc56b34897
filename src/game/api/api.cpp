// The API as a whole, and its few loose globals.

#include "declare.hpp"

namespace alcove::game {
namespace {

std::string logLineOf(Any first) {
    script::Vm::of(first.lua).budget.chargeEngine(first.lua, script::cost::logLine);
    std::string line;
    for (const Any& value : first.onward()) line.append(value.index == first.index ? "" : " ").append(value.text());
    return line;
}

template <Severity Level>
constexpr auto logAt = [](Game& game, Any values) {
    game.console.log({Level, script::whereIn(values.lua), logLineOf(values)});
};

void declareGlobals(script::Api& api) {
    Binder globals(api, Scope::Kind::Globals, "Globals",
                   "What every script can see, besides Lua's base, string, table, math and utf8 libraries.");
    globals.constant("Global: table",
                     "One table that all scripts share. It lasts through level changes, and is part of a saved game.",
                     [](lua_State* lua) {
                         lua_newtable(lua);
                         return Pushed{};
                     });
    globals
        .function("require(module)",
                  "Runs a module in Assets once, with its own globals, and returns its result. Separate folders with "
                  "dots or slashes. A folder's name loads its init.lua. The module receives its own name as `...`.",
                  [](Game& game, lua_State* lua, std::string_view module) {
                      const std::string path = script::Programs::modulePath(game.project.assets, module);
                      game.assetCache.checkSpelling(path, [&] { return script::whereIn(lua); });
                      game.scripts.programs.require(lua, game.project.assets, path, module);
                      return Pushed{};
                  })
        .cost = script::cost::query;
    globals.function("print(...)", "The same as `Debug.LogInfo`.", logAt<Severity::Info>);

    Binder debug(api, Scope::Kind::Table, "Debug",
                 "Logging and on-screen output. These functions take any number of values, and join them with spaces.");
    debug.function("Print(...)", "Shows a line on the screen, and writes it to standard output.",
                   [](Game& game, Any values) { game.console.print(logLineOf(values)); });
    debug.function("LogInfo(...)", "Writes a line to the log.", logAt<Severity::Info>);
    debug.function("LogWarning(...)", "Writes a warning to the log.", logAt<Severity::Warning>);
    debug.function("LogError(...)", "Writes an error to the log. It does not raise a Lua error or fail a test.",
                   logAt<Severity::Error>);
    debug.function("Mark()", "Puts a marker for this frame on the editor's timeline, as a rule does when it fires.",
                   [](Game& game) {
                       if (game.onMark && !game.isPredicting()) game.onMark(game.scripts.instances.running());
                   });
    debug.function("LogCritical(...)", "The same as `LogError`.", logAt<Severity::Error>);
}

}  // namespace

void declareApi(script::Api& api) {
    for (const auto declare :
         {declareGlobals,     declareGame,      declareRays,     declarePresentation,  declareTime,
          declareInput,       declareSaving,    declareEntity,   declareEntityCopying, declareBehaviour,
          declareComponents,  declareBodies,    declareMedia,    declareAnimator,      declareRoutes,
          declareParticles,   declareInterface, declareLogic,    declareMonsters,      declarePlayers,
          declareEffects,     declareSector,    declareLighting, declareSurfaces,      script::declareMath,
          declareOldSpellings}) {
        declare(api);
    }
}

const script::Api& standardApi() {
    static script::Api api;
    static const bool declared = (declareApi(api), true);
    static_cast<void>(declared);
    return api;
}

}  // namespace alcove::game
