// Snapshots and the state hash.

#include "examples.hpp"

#include <alcove/script/debug_view.hpp>

#include <fmt/core.h>

#include <clocale>

namespace alcove::game {
namespace {

/// Plays two games alike, of which one is restored before every frame. Returns what the other printed.
std::vector<std::string> compareWithAStraightRun(const scene::Project& project, const std::string& level, int frames) {
    Listener heard;
    Listener ignored;
    Game straight(project, heard);
    Game restored(project, ignored);
    for (Game* game : {&straight, &restored}) game->start(game->readLevel(level));
    test::Bot player(1);
    test::Bot meddler(2);
    Snapshot snapshot;
    for (int frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
        // Other frames run in between, so that whatever a snapshot forgets is left changed.
        restored.snapshot(snapshot);
        if (frame % 100 == 99) restored.requestRestart();
        restored.step(meddler.next());
        restored.step(meddler.next());
        restored.restore(snapshot);

        const FrameInput& input = player.next();
        straight.step(input);
        restored.step(input);
        EXPECT_EQ(hashOf(restored), hashOf(straight))
            << project.root << ", " << level << ", frame " << frame << ": " << firstDifference(restored, straight);
    }
    EXPECT_THAT(heard.errors, testing::IsEmpty()) << project.root;
    return heard.printed;
}

TEST(Snapshot, RestoredBeforeEveryFrameOfEachExampleGivesTheHashesOfAStraightRun) {
    ASSERT_GE(exampleGames().size(), 4U);
    for (const std::string& path : exampleGames()) {
        const scene::Project project = projectAt(path);
        for (const scene::Project::ListedLevel& level : project.levels)
            compareWithAStraightRun(project, level.path, 400);
    }
}

TEST(Snapshot, HoldsASearchForARouteThatIsUnderWay) {
    const OneScript project(
        "function Start() entity.pathfinder:SetDestination(Vector3(1590, 0, 1590)) end\n"
        "function Update() Debug.Print(entity.pathfinder.hasRoute) end");
    std::string sectors;
    for (int room = 0; room < 50 * 50; ++room) {
        const int x = room % 50 * 32;
        const int z = room / 50 * 32;
        sectors += fmt::format(R"({4}{{"outline": [[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}]]}})", x, z, x + 32,
                               z + 32, room == 0 ? "" : ",");
    }
    project.write("Assets/Main.level.json",
                  R"({"format": 1, "sectors": [)" + sectors + R"(], "entities": [{"components": [
        {"type": "Transform", "position": [9, 0, 9]}, {"type": "Collider", "scale": [4, 4, 4]}, {"type": "Rigidbody"},
        {"type": "Pathfinder"}], "scripts": [{"file": "Main.lua"}]}]})");
    const std::vector<std::string> hasRoute = compareWithAStraightRun(projectAt(project.path()), "Main", 60);
    EXPECT_EQ(hasRoute.at(2), "false");
    EXPECT_EQ(hasRoute.back(), "true");
}

TEST(Snapshot, HoldsTheCollectorsPaceAsGarbageGrows) {
    // Where a key goes in a table depends on which dead keys have been collected, so `pairs` shows the pace.
    const OneScript project(R"(
        local kept, order = {}, ""
        function Update()
            for n = 1, GameTime.frameCount * 10 do kept["key" .. n % 7] = #{ n, n } + n % 3 == 2 or nil end
            for key in pairs(kept) do order = order:sub(-200) .. key end
            Debug.Print(collectgarbage("count"))
        end)");
    const std::vector<std::string> kibibytes = compareWithAStraightRun(projectAt(project.path()), "Main", 90);
    // By the end, garbage is collected while it is young, and so no longer doubles the heap.
    const auto [least, most] = std::ranges::minmax(std::span(kibibytes).last(20), {},
                                                   [](const std::string& printed) { return std::stod(printed); });
    EXPECT_LT(std::stod(most), std::stod(least) * 1.2);
}

StateHash hashAfter(const std::string& source) {
    const OneScript project(source);
    Playing game(project.path());
    game.step(2);
    EXPECT_THAT(game.heard.errors, testing::IsEmpty());
    return game.hash();
}

TEST(StateHash, CoversEachPlaceThatAScriptCanKeepAValue) {
    const std::array<std::pair<std::string, std::string_view>, 16> places{{
        {"local unused = #", "scripts"},
        {"own = #", "scripts"},
        {"Global.deep = { { [{}] = # } }", "scripts"},
        {"local function make(n) return function() return n end end kept = make(#)", "scripts"},
        {"local function a() end local function b() end chosen = # == 1 and a or b", "scripts"},
        {"local a, b = {}, {} chosen = # == 1 and a or b", "scripts"},
        {"kept = setmetatable({}, { n = Vector3(#, 0, 0) })", "scripts"},
        {"ordered = # == 1 and { a = 0, b = 0 } or { b = 0, a = 0 }", "scripts"},
        {"math.own = #", "scripts"},
        {"function Start() Invoke(print, 9, #) end", "scripts"},
        {"for _ = 1, # do math.random() end", "scripts"},
        {"for _ = 1, # do mathT.RandomF() end", "scripts"},
        {"entity.transform.scale = Vector3(#, 1, 1)", "entities"},
        {"Game.MessageBox.maxMessages = #", "map"},
        {"Saving.SaveNumber('slot', 'n', #)", "saves"},
        {"Game.MessageBox.SetMessage('#')", "clock and input"},
    }};
    for (const auto& [source, part] : places) {
        std::string one = source;
        std::string two = source;
        std::ranges::replace(one, '#', '1');
        std::ranges::replace(two, '#', '2');
        const StateHash first = hashAfter(one);
        const StateHash second = hashAfter(two);
        for (std::size_t at = 0; at < first.parts.size(); ++at)
            EXPECT_EQ(first.parts[at] != second.parts[at], StateHash::partNames[at] == part) << source << ", " << at;
    }
}

TEST(FirstDifference, NamesTheMemberInWhichTwoGamesDiffer) {
    const OneScript project("");
    project.write("Assets/Main.level.json", R"({"format": 1,
        "sectors": [{"outline": [[0, 0], [64, 0], [0, 64]]}], "walls": [{"id": 0, "start": [0, 0], "end": [64, 0]}],
        "entities": [{"components": [{"type": "Transform", "position": [9, 0, 9]}, {"type": "Collider"}],
                      "scripts": [{"file": "Main.lua"}]}]})");
    const std::vector<std::pair<std::string, std::string_view>> changes{
        {"GameTime.timeScale = #", "game.clock.timeScale"},
        {"Game.MessageBox.SetMessage('#')", "game.messages[0].text"},
        {"Game.MessageBox.maxMessages = #", "settings.messageBox.maxMessages"},
        {"Game.GetSector(0):FadeLight(Vector3(0, 0, 0), #)", "map.sectors[0].fade.seconds"},
        {"Game.GetSector(0):MoveCeilingTo(1, 99, #)", "map.sectors[0].storeys[0].ceiling.move.speed"},
        {"Game.GetWall(0).topTextureOffset = Vector2(#, 0)", "map.walls[0].front.top.slot.shown.offset"},
        {"Saving.SaveNumber('slot', 'n', #)", "saves[0](slot)[0](n)"},
        {"Invoke(print, #)", "timers.timers[0].due.whole"},
        {"own = #", "lua: Assets/Main.lua on entity 1: own"},
        {"entity.name = '#'", "world"},
    };
    for (const auto& [change, member] : changes) {
        const auto playWith = [&, &source = change](char digit) {
            std::string text = "function Start() " + source + " end";
            std::ranges::replace(text, '#', digit);
            project.write("Assets/Main.lua", text);
            return std::make_unique<Playing>(project.path());
        };
        const auto one = playWith('2');
        const auto same = playWith('2');
        const auto other = playWith('3');
        EXPECT_THAT(one->heard.errors, testing::IsEmpty());
        EXPECT_EQ(firstDifference(one->timeline.game(), other->timeline.game()), member);
        EXPECT_NE(one->hash(), other->hash()) << change;
        EXPECT_EQ(firstDifference(one->timeline.game(), same->timeline.game()), "") << change;
    }
}

TEST(FirstDifference, NamesABodyThatHasMoved) {
    const OneScript project("function Start() entity.rigidbody.velocity = Vector3(0, GameTime.osTime, 0) end");
    project.write("Assets/Main.level.json", R"({"format": 1, "entities": [
        {"components": [{"type": "Rigidbody"}], "scripts": [{"file": "Main.lua"}]}]})");
    Playing slow(project.path(), {.level = "Main", .firstInput = {.unixTime = 1}});
    Playing fast(project.path(), {.level = "Main", .firstInput = {.unixTime = 2}});
    for (Playing* each : {&slow, &fast}) each->step(1);
    EXPECT_EQ(firstDifference(slow.timeline.game(), fast.timeline.game()), "physics.bodies[0].position");
}

TEST(StateHash, IsAsBeforeOnceAWallIsAsBefore) {
    const OneScript project("");
    project.write("Assets/Main.level.json", R"({"format": 1, "sectors": [{"outline": [[0, 0], [64, 0], [0, 64]]}]})");
    Playing playing(project.path());
    const StateHash before = playing.hash();
    map::Map& map = playing.timeline.game().stage.map;
    map.editWall(1, [](map::Wall& wall) { wall.isBarrier = true; });
    EXPECT_NE(playing.hash(), before);
    map.editWall(1, [](map::Wall& wall) { wall.isBarrier = false; });
    EXPECT_EQ(playing.hash(), before);
}

TEST(StateHash, IgnoresGarbageCommentsAndHowATableGrew) {
    EXPECT_EQ(hashAfter("t = { 1, 2, a = 3, b = 4 } function Update() end"),
              hashAfter("-- Lower down.\nt = { a = 3 } for n = 1, 99 do t[n] = n, {} end\n"
                        "for n = 3, 99 do t[n] = nil end t.b = 4 function Update() end"));
}

TEST(StateHash, TakesAListDeeperThanTheStack) {
    const std::string source = "for n = 1, 200000 do list = { list, n == 1 and last } end";
    EXPECT_NE(hashAfter("last = 1 " + source + " last = nil"), hashAfter("last = 2 " + source + " last = nil"));
}

TEST(Inspecting, ShowsFieldsGlobalsAndLocalsAndLeavesTheHeapAsItWas) {
    const OneScript project(
        "public number speed = 2.5 mode = 'idle' local path = { Vector2(1, 2), to = entity }\n"
        "function Update() end");
    const Playing playing(project.path());
    const Scripting& scripts = playing.timeline.game().scripts;
    const auto heap = [&] {
        std::vector<std::byte> bytes;
        scripts.vm.arena().copyTo(bytes);
        return bytes;
    };
    const std::vector<std::byte> before = heap();
    std::vector<std::string> shown;
    for (const auto& variable : script::variablesOf(scripts.vm, *scripts.instances.find(scripts.instances.all().at(0))))
        shown.push_back(variable.name + " = " + variable.value);
    EXPECT_THAT(shown, testing::ElementsAre("speed = 2.5", "mode = \"idle\"", "path = {(1, 2), to = Entity 1}"));

    static_cast<void>(playing.hash());
    EXPECT_TRUE(heap() == before);
}

std::string pinnedWalk() { return std::string(pinnedProject) + "/Tests/walk.replay"; }

TEST(PinnedRecording, ReplaysToItsHashesInAnyBuildAndLocale) {
    const Recording recording = Recording::read(readFile(pinnedWalk()), "walk.replay");
    ASSERT_GT(recording.hashes.size(), 100U);
    // The second writes numbers with a comma, and sorts letters in another order.
    for (const char* locale : {"C", "de_DE.UTF-8"}) {
        ASSERT_NE(std::setlocale(LC_ALL, locale), nullptr) << "install Debian's locales-all";
        Playing replay(pinnedProject, recording, {});
        replay.timeline.seek(replay.timeline.lastFrame());
        std::setlocale(LC_ALL, "C");
        EXPECT_EQ(replay.timeline.difference(), "") << "if the simulation was meant to change, see CONTRIBUTING.md";
        EXPECT_EQ(replay.hash(), recording.hashes.rbegin()->second);
        EXPECT_THAT(replay.heard.errors, testing::IsEmpty());
    }
}

TEST(PinnedRecording, ReplaysToItsHashesAtAnyPaceOfTheCollector) {
    const Recording recording = Recording::read(readFile(pinnedWalk()), "walk.replay");
    using enum script::Collector::Pace;
    std::set<std::size_t> heapSizes;
    for (const auto pace : {Never, Eager, Generational}) {
        script::Collector::forcePace(pace);
        Playing replay(pinnedProject, recording, {});
        replay.timeline.seek(replay.timeline.lastFrame());
        script::Collector::forcePace(Usual);
        EXPECT_EQ(replay.timeline.difference(), "");
        EXPECT_EQ(replay.hash(), recording.hashes.rbegin()->second);
        heapSizes.insert(replay.timeline.game().scripts.vm.arena().liveBytes());
    }
    EXPECT_EQ(heapSizes.size(), 3U) << "each pace took effect";
}

// Run by hand after a deliberate change to the simulation. It keeps the input, and writes today's hashes.
TEST(PinnedRecording, DISABLED_Renew) {
    const Recording old = Recording::read(readFile(pinnedWalk()), "walk.replay");
    Playing run(pinnedProject, {.level = old.level, .seed = old.seed, .firstInput = old.firstInput},
                {.hashing = Hashing::EachFrame});
    for (std::int64_t frame = 0; frame < old.inputs.size(); ++frame) run.timeline.step(old.inputs.at(frame));
    ASSERT_THAT(run.heard.errors, testing::IsEmpty());
    run.timeline.writeRecording(pinnedWalk());
}

}  // namespace
}  // namespace alcove::game
