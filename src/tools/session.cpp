#include "session.hpp"

#include <alcove/core/files.hpp>
#include <alcove/core/system.hpp>
#include <alcove/script/stack.hpp>
#include <alcove/script/test_isolation.hpp>
#include <alcove/tools/testing.hpp>

#include <fmt/format.h>

namespace alcove::tools {
namespace {

constexpr std::int64_t fixedUnixTime = 1'800'000'000;

/// The innermost line of `file` on a thread's stack, or 0.
int lineIn(lua_State* thread, const std::string& file) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread, level, &frame) != 0; ++level) {
        lua_getinfo(thread, "Sl", &frame);
        if (frame.source == "@" + file) return frame.currentline;
    }
    return 0;
}

}  // namespace

Session::Session(TestRun& testRun, std::string path)
    : run(testRun),
      file(std::move(path)),
      input{.unixTime = fixedUnixTime},
      game(run.project, *this, {.firstInput = input, .api = &run.api}) {
    // `Test` moves out of the game's sight, and its `require` takes the place of the game's.
    const script::TestIsolation::Scope scope(game.scripts.vm);
    lua_State* lua = game.scripts.vm.state();
    game.scripts.programs.pushEnvironment(lua);
    lua_getglobal(lua, "Test");
    lua_getfield(lua, -1, "Require");
    lua_setfield(lua, -3, "require");
    lua_setfield(lua, -2, "Test");
    globals = luaL_ref(lua, LUA_REGISTRYINDEX);
    game.scripts.vm.withdrawGlobal("Test");
}

Session& Session::of(lua_State* lua) { return static_cast<Session&>(script::Vm::of(lua).console()); }

void Session::print(std::string_view line) {
    if (!game.isPredicting()) output.emplace_back(line);
}

void Session::scriptError(const Diagnostic& diagnostic) {
    if (!game.isPredicting()) errors.push_back(diagnostic.text());
}

void Session::log(const Diagnostic& diagnostic) {
    if (!game.isPredicting()) logOnce(diagnostic);
}

void Session::logOnce(const Diagnostic& diagnostic) {
    logs.push_back(diagnostic.text());
    if (run.logged.insert(logs.back()).second) printLine(stderr, logs.back());
}

std::string Session::load() {
    game::Scripting& scripts = game.scripts;
    const script::TestIsolation::Scope scope(scripts.vm);
    const std::shared_ptr<const script::Program> program = scripts.programs.find(run.tests, file);
    if (!program) return run.tests.displayName(file) + ": " + run.tests.whyMissing(file);
    if (program->fault) return program->fault->text();
    lua_rawgeti(scripts.vm.state(), LUA_REGISTRYINDEX, globals);
    return scripts.vm.call(scripts.programs.pushCall(scripts.vm.state(), *program), 0) == script::Outcome::Done
               ? ""
               : scripts.vm.fault().text();
}

std::optional<script::Outcome> Session::resume(lua_State* thread) {
    const script::TestIsolation::Scope scope(game.scripts.vm);
    return game.scripts.vm.resume(thread, 0);
}

std::string Session::runCase(std::size_t index) {
    if (index >= cases.size())
        return run.tests.displayName(file) + ": it declares different cases each time that it is loaded";
    script::Vm& vm = game.scripts.vm;
    lua_State* thread = thread_ = lua_newthread(vm.state());
    luaL_ref(vm.state(), LUA_REGISTRYINDEX);
    lua_rawgeti(thread, LUA_REGISTRYINDEX, cases[index].function);
    std::optional<script::Outcome> outcome;
    while (!(outcome = resume(thread))) {
        try {
            std::exchange(action_, nullptr)();
        } catch (const InputError& error) {
            fault_ = error.what();
        }
    }

    std::vector<std::string> report;
    if (outcome != script::Outcome::Done) {
        report.push_back(vm.fault().text());
        const std::string own = run.tests.displayName(file);
        if (const int line = lineIn(thread, own); line > 0 && vm.fault().where.file != own)
            report.push_back(fmt::format("{}:{}: called from here", own, line));
    }
    if (outcome == script::Outcome::Done) party.findDesync();
    for (const std::string& fault : party.takeFaults()) report.push_back(fault);
    for (const std::string& error : errors) {
        if (std::ranges::count(report, error) == 0) report.push_back(error);
    }
    return fmt::format("{}", fmt::join(report, "\n"));
}

int Session::suspendFor(lua_State* lua, std::function<void()> action, lua_KFunction finish) {
    if (lua != thread_ || lua_isyieldable(lua) == 0)
        throw script::ScriptError(
            "it can be called only from a case, and not from a script, a module's top level or a sort's comparison");
    action_ = std::move(action);
    finish_ = finish;
    return lua_yieldk(lua, 0, 0, [](lua_State* resumed, int status, lua_KContext context) {
        Session& session = of(resumed);
        if (!session.fault_.empty()) return script::raise(resumed, InputError(std::exchange(session.fault_, "")));
        return session.finish_ ? session.finish_(resumed, status, context) : 0;
    });
}

void Session::stepOnce(double dt) {
    input.dt = game.isForSeveral() ? game::Clock::fixedStep : dt;
    input.unixTime = fixedUnixTime + static_cast<std::int64_t>(std::exchange(seconds_, seconds_ + input.dt));
    input.isFullScreen = std::exchange(game.wantsFullScreen, {}).value_or(input.isFullScreen);
    const game::FrameInput frame = party.beginFrame(input);
    if (played) played->inputs.append(frame);
    if (run.trials.rollsBack) playWrongly(frame);
    game.step(frame);
    party.endFrame();
    input.beginNext();
    if (run.trials.saveEvery > 0 && ++frames_ % run.trials.saveEvery == 0) game.saveAndLoad();
}

void Session::playWrongly(game::FrameInput frame) {
    const auto spoil = [&](game::FrameInput& devices) {
        constexpr std::array busiest{Key::W, Key::A, Key::S, Key::D, Key::E, Key::Space, Key::MouseLeft};
        const std::span<const EnumType::Option> all = describe(Key{}).options;
        devices.held = devices.tapped = {};
        devices.press(busiest[mistakes_.next() % busiest.size()]);
        devices.press(Key{all[mistakes_.next() % all.size()].value});
        devices.mouseDelta = Vec2(mistakes_.next() % 64, mistakes_.next() % 64) - 32.0F;
    };
    spoil(frame);
    for (game::PlayerInput& player : frame.players ? std::span(*frame.players) : std::span<game::PlayerInput>())
        spoil(player.devices);
    frame.files.clear();
    game.snapshot(beforeWrongFrame_);
    game.predict(frame);
    game.restore(beforeWrongFrame_);
}

void Session::overlayFiles() {
    for (const game::ChangedFile& file : std::exchange(input.files, {}))
        game.project.assets.overlay(file.path, file.bytes);
    game.assetCache.forget();
}

void Session::become(const game::SavedGame& saved, game::Notice notice) {
    overlayFiles();
    game.load(saved, notice);
    game.wantsToQuit = false;
    party.resendGame();
    played.reset();
}

void Session::setFile(const std::string& path, std::string text) {
    const std::string normal = normalizeAssetPath(path).value_or(path);
    if (!game.isBuiltFrom(normal)) {
        game.project.assets.overlay(path, text);
        game.assetCache.forget();
    }
    std::erase_if(input.files, [&](const game::ChangedFile& earlier) { return earlier.path == normal; });
    input.files.push_back({normal, std::move(text)});
}

void Session::settleFiles() {
    // Modules and prefabs outlast a level, and so still need their reload.
    std::erase_if(input.files, [&](const game::ChangedFile& saved) {
        const bool lasts = game.scripts.programs.modules.contains(game.project.assets.displayName(saved.path)) ||
                           saved.path.ends_with(scene::prefabSuffix);
        if (!lasts) game.project.assets.overlay(saved.path, saved.bytes);
        return !lasts;
    });
}

void Session::start(std::shared_ptr<const scene::Level> level) {
    for (const game::ChangedFile& saved : std::exchange(input.files, {})) game.reload(saved);
    played.reset();
    if (game.stage.serial() == 0 && !level->path.empty()) {
        played = {.level = level->path, .firstInput = game.input.frame(), .saves = game.saves.files()};
        for (const auto& [path, laid] : game.project.assets.overlays()) played->files[path] = *laid.bytes;
    }
    game.wantsToQuit = false;
    game.start(std::move(level));
    party.resendGame();
}

std::vector<CaseResult> runTests(const std::string& project, const std::string& filter, const script::Api& api,
                                 const std::string& outputFolder, const Trials& trials) {
    Diagnostics warnings;
    scene::Project opened = scene::Project::open(project, warnings);
    for (const Diagnostic& warning : warnings.all()) printLine(stderr, warning.text());
    const assets::Folder tests = opened.folder("Tests");
    const TestOutput output(opened, outputFolder);
    TestRun run{std::move(opened), tests, api, output, trials};

    std::vector<CaseResult> results;
    const auto record = [&](CaseResult result) {
        printLine(stdout, fmt::format("{} {}: {}", result.failure.empty() ? "ok  " : "FAIL", result.file, result.name));
        if (!result.failure.empty()) printLine(stdout, result.failure);
        std::fflush(stdout);
        results.push_back(std::move(result));
    };
    for (const std::string& file : tests.list(".test.lua")) {
        Session listing(run, file);
        const std::string fault = listing.load();
        // The names in a broken file are unknown, so it counts unless the filter plainly means other files.
        const bool namesOtherFiles = filter.find_first_of("/:") != std::string::npos || filter.ends_with(".lua");
        if (!fault.empty() &&
            (!namesOtherFiles || (file + ": ").find(filter.substr(0, filter.find(':'))) != std::string::npos)) {
            record({file, "loading the file", fault});
        }
        for (std::size_t index = 0; fault.empty() && index < listing.cases.size(); ++index) {
            const std::string& name = listing.cases[index].name;
            if (fmt::format("{}: {}", file, name).find(filter) == std::string::npos) continue;
            const auto began = std::chrono::steady_clock::now();
            Session session(run, file);
            std::string failure = session.load();
            if (failure.empty()) failure = session.runCase(index);
            record(
                {file, name, failure, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count()});
        }
    }
    return results;
}

}  // namespace alcove::tools
