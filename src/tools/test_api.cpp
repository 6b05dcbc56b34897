// The Test table.

#include "session.hpp"

#include <alcove/core/files.hpp>
#include <alcove/render/renderer.hpp>
#include <alcove/script/bind.hpp>
#include <alcove/tools/testing.hpp>

#include <fmt/core.h>

namespace alcove::script {

template <>
struct Stack<game::MouseButton> {
    static std::string name() { return "integer"; }
    static game::MouseButton get(lua_State* lua, int index) {
        const auto button = static_cast<game::MouseButton>(script::get<std::uint8_t>(lua, index));
        if (button < game::MouseButton::Left || button > game::MouseButton::Forward)
            throwExpected(lua, index, "a mouse button, such as Input.MouseLeft,");
        return button;
    }
};

}  // namespace alcove::script

namespace alcove::tools {
namespace {

using script::Any;
using script::Binder;
using script::Finite;
using script::Pushed;
using script::ScriptError;

[[noreturn]] void fail(Any actual, const std::string& expected, Any note) {
    throw ScriptError(fmt::format("{}expected {}, got {}", note.isNil() ? "" : note.text() + ": ", expected,
                                  show(actual.lua, actual.index)));
}

template <int Size>
bool areNear(Any a, Any b, double tolerance) {
    const auto* first = script::as<script::Vector<Size>>(a.lua, a.index);
    const auto* second = script::as<script::Vector<Size>>(b.lua, b.index);
    using Precise = glm::vec<Size, double>;
    return first && second &&
           glm::all(glm::lessThanEqual(glm::abs(Precise(*first) - Precise(*second)), Precise(tolerance)));
}

void expectNear(Any actual, Any expected, double tolerance, Any note) {
    const bool areNumbers = actual.type() == LUA_TNUMBER && expected.type() == LUA_TNUMBER;
    if (areNumbers && (actual.to<double>() == expected.to<double>() ||
                       std::abs(actual.to<double>() - expected.to<double>()) <= tolerance))
        return;
    if (areNear<2>(actual, expected, tolerance) || areNear<3>(actual, expected, tolerance) ||
        areNear<4>(actual, expected, tolerance))
        return;
    fail(actual, fmt::format("{} give or take {}", show(expected.lua, expected.index), tolerance), note);
}

/// A table may place prefabs, as a level file may.
std::shared_ptr<const scene::Level> readTable(game::Game& game, Value document, const std::string& file) {
    Diagnostics faults;
    game.project.expandInstances(document, file, faults);
    if (faults.errorCount() > 0) throw InputError(faults.text());
    for (const Diagnostic& warning : faults.all()) game.assetCache.warnOnce(warning);
    return game.readLevel(document, file);
}

Pushed load(Session& session, Any level) {
    const Location here = script::whereIn(level.lua);
    if (level.type() != LUA_TTABLE && level.type() != LUA_TSTRING)
        script::throwExpected(level.lua, level.index, "a level's name or a table");
    session.settleFiles();
    const auto read = level.type() == LUA_TTABLE
                          ? readTable(session.game, toValue(level.lua, level.index, here.line), here.file)
                          : session.game.readLevel(level.to<std::string_view>());
    return {session.suspendFor(level.lua, [&session, read] { session.start(read); })};
}

Pushed step(Session& session, lua_State* lua, lua_Integer frames, double dt) {
    if (frames < 0 || dt < 0) throw ScriptError("neither the number of frames nor their length can be negative");
    return {session.suspendFor(lua, [&session, frames, dt] {
        for (lua_Integer frame = 0; frame < frames && !session.game.wantsToQuit; ++frame) session.stepOnce(dt);
    })};
}

void require(Session& session, lua_State* lua, std::string_view module) {
    using script::Programs;
    Programs& programs = session.game.scripts.programs;
    const assets::Folder& tests = session.run.tests;
    const std::string beside = session.file.substr(0, session.file.size() - fileName(session.file).size());
    for (const std::string& path : {Programs::modulePath(tests, module, beside), Programs::modulePath(tests, module)}) {
        if (tests.has(path)) return programs.require(lua, tests, path, module, session.globals);
    }
    const assets::Folder& assets = session.game.project.assets;
    programs.require(lua, assets, Programs::modulePath(assets, module), module);
}

assets::Image draw(Session& session) {
    if (!session.run.window) session.run.window.emplace();
    render::Renderer renderer(session.game.renderScene());
    renderer.setViewer(session.party.directed());
    renderer.draw();
    return renderer.capture();
}

void screenshot(Session& session, const std::string& path) {
    const std::string file = session.run.output.fileFor(path, ".png");
    writeFile(file, assets::encodePng(draw(session)));
}

/// As a US keyboard would.
void typeKey(Session& session, Key key) {
    if (!session.game.seat(session.party.directed()).ui.isTyping(session.game.stage.world)) return;
    const std::string_view name = key == Key::Space ? " " : describe(key).nameOf(static_cast<std::int32_t>(key));
    const bool isShifted = session.devices().held[game::Button(Key::LShift).number] ||
                           session.devices().held[game::Button(Key::RShift).number];
    if (name.size() == 1) session.devices().typed += isShifted ? std::string(name) : lowerCase(name);
    if (name.starts_with("Alpha")) session.devices().typed += name.back();
}

template <class Which>
void declareButtons(Binder& test, const std::string& suffix, const std::string& parameter, const std::string& noun) {
    test.function(fmt::format("Hold{}({})", suffix, parameter), "Holds a " + noun + " down from the next frame on.",
                  [](Session& session, Which which) { session.devices().held[game::Button(which).number] = true; });
    test.function(fmt::format("Release{}({})", suffix, parameter), "Releases it from the next frame on.",
                  [](Session& session, Which which) { session.devices().release(which); });
    test.function(fmt::format("Press{}({})", suffix, parameter), "Holds it down for the next frame only.",
                  [](Session& session, Which which) {
                      session.devices().press(which);
                      session.devices().release(which);
                      if constexpr (std::is_same_v<Which, Key>) typeKey(session, which);
                  });
}

void declareInput(Binder& test) {
    declareButtons<Key>(test, "", "key", "key");
    declareButtons<game::MouseButton>(test, "Mouse", "button", "mouse button");
    declareButtons<game::GamepadButton>(test, "Gamepad", "button", "gamepad's button");
    test.function("Type(text)",
                  "Types into the text field that has the focus, in the next frame. `Press` types letters, digits and "
                  "spaces too.",
                  [](Session& session, std::string_view text) { session.devices().typed += text; });
    test.function("Look(dx, dy)", "Moves the mouse by this much in the next frame. Right and down are positive.",
                  [](Session& session, Finite<float> dx, Finite<float> dy) {
                      session.devices().mouseDelta += Vec2(dx.value, dy.value);
                  });
    test.function("MoveMouse(x, y)", "Puts the cursor at a pixel of the window.",
                  [](Session& session, Finite<float> x, Finite<float> y) {
                      session.devices().mousePosition = {x.value, y.value};
                  });
    test.function("Scroll(notches)", "Turns the wheel in the next frame.",
                  [](Session& session, Finite<float> notches) { session.devices().mouseScroll += notches; });
    test.function("SetGamepadAxis(axis, value)", "Holds a stick's axis or a trigger at a value from the next frame on.",
                  [](Session& session, game::GamepadAxis axis, Finite<float> value) {
                      session.devices().axes[static_cast<std::size_t>(axis)] = glm::clamp(value.value, -1.0F, 1.0F);
                  });
    test.function("ConnectGamepad(isConnected)", "Sets what `Input.IsGamepadConnected` returns.",
                  [](Session& session, bool isConnected) { session.devices().hasGamepad = isConnected; });
    test.function("SetWindowSize(width, height)",
                  "Resizes the window from the next frame on. It starts at 1280 by 720.",
                  [](Session& session, int width, int height) {
                      if (std::min(width, height) < 1 || std::max(width, height) > assets::Image::largestSide)
                          throw ScriptError(fmt::format("each side must be from 1 to {}", assets::Image::largestSide));
                      session.devices().windowSize = Vec2(width, height);
                  });
}

void declareChecks(Binder& test) {
    test.function("Equal(actual, expected, note: any?)",
                  "Fails the case unless the two values are equal. Tables are compared by content.",
                  [](Any actual, Any expected, Any note) {
                      lua_settop(actual.lua, note.index);
                      if (!areEqual(actual.lua, actual.index, expected.index))
                          fail(actual, show(expected.lua, expected.index), note);
                  });
    test.function("Near(actual, expected, tolerance, note: any?)",
                  "Fails the case unless two numbers, or each component of two vectors, differ by at most `tolerance` "
                  "(0.001 by default).",
                  [](Any actual, Any expected, std::optional<double> tolerance, Any note) {
                      expectNear(actual, expected, tolerance.value_or(0.001), note);
                  });
    test.function("Output()", "The lines from `Debug.Print` since the last call.",
                  [](Session& session) { return std::exchange(session.output, {}); });
    test.function("Errors()",
                  "The script errors since the last call. An error that is never collected in this way fails the case.",
                  [](Session& session) { return std::exchange(session.errors, {}); });
    test.function("Log()", "The warnings and logged lines since the last call.",
                  [](Session& session) { return std::exchange(session.logs, {}); });
    test.function(
        "Screenshot(path)",
        "Saves the view as a PNG file in the output folder. That is test-output, unless `--out` names another.",
        [](Session& session, const std::string& path) { screenshot(session, path); });
    test.function("Pixels(...: Vector2): Vector3 ...",
                  "Draws the view, and returns the colour at each of these pixels, as RGB from 0 to 255.",
                  [](Session& session, Any first) {
                      const assets::Image image = draw(session);
                      const std::vector<Any> places = first.onward();
                      luaL_checkstack(first.lua, static_cast<int>(places.size()) + LUA_MINSTACK, nullptr);
                      for (const Any& place : places) {
                          const auto at = place.to<Vec2>();
                          if (!Bounds{DVec2(0), DVec2(image.width - 1, image.height - 1)}.contains(glm::floor(at)))
                              throw script::BadArgument(place.index, "it is outside the window");
                          script::push(first.lua, Vec3(image.at(static_cast<int>(at.x), static_cast<int>(at.y))));
                      }
                      return Pushed{static_cast<int>(places.size())};
                  });
}

}  // namespace

void declareTest(script::Api& api) {
    Binder test(api, script::Scope::Kind::Table, "Test",
                "Functions for automated tests, which exist only in test files. A case's code runs between frames.");
    test.function("Case(name, body: function)", "Declares a test case. Each case runs in a new game.",
                  [](Session& session, const std::string& name, Any body) {
                      if (body.type() != LUA_TFUNCTION) script::throwExpected(body.lua, body.index, "function");
                      if (lua_isyieldable(body.lua) != 0) throw ScriptError("a case cannot be declared inside another");
                      lua_pushvalue(body.lua, body.index);
                      session.cases.push_back({name, luaL_ref(body.lua, LUA_REGISTRYINDEX)});
                  });
    test.function("Load(level: string|table): nil",
                  "Ends the current level and starts another, without running a frame. Give its name, or a table with "
                  "the same keys as a level file.",
                  [](Session& session, Any level) { return load(session, level); });
    test.function(
        "Step(frames, dt): nil",
        "Runs `frames` frames (1 by default) of `dt` seconds each (1/60 by default). No frame runs after `Game.Quit`.",
        [](Session& session, lua_State* lua, std::optional<lua_Integer> frames, std::optional<Finite<double>> dt) {
            return step(session, lua, frames.value_or(1), dt ? dt->value : game::Clock::fixedStep);
        });
    test.function(
        "File(path, text)",
        "Replaces the contents of a file in Assets for this case only, without writing to disk. A file that is in use "
        "is reloaded in the next frame.",
        [](Session& session, const std::string& path, const std::string& text) { session.setFile(path, text); });
    test.function("Require(module)",
                  "The function that `require` stands for in a test. It looks for the module beside the test, then in "
                  "Tests, and then in Assets.",
                  [](Session& session, lua_State* lua, std::string_view module) {
                      require(session, lua, module);
                      return Pushed{};
                  });
    declareInput(test);
    declareChecks(test);
    declareRecordings(test);
    declareParty(test);
}

const script::Api& testingApi() {
    static script::Api api;
    if (api.scopes.empty()) {
        game::declareApi(api);
        declareTest(api);
    }
    return api;
}

}  // namespace alcove::tools
