// Saved games: between games, on the disk, in recordings, and damaged.

#include "examples.hpp"

namespace alcove::game {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* countingScript = R"(
    local count = 0
    function Start() StartCoroutine(function() while true do WaitFrame() count = count + 1 end end) end
    function Update()
        if Input.GetKeyDown(Key.S) then Saving.SaveGame("slot") end
        if Input.GetKeyDown(Key.L) then Debug.Print(Saving.LoadGame("slot")) end
        if Input.GetKeyDown(Key.P) then Debug.Print(count) end
    end)";

void tap(Timeline& timeline, const char* key) {
    FrameInput input;
    input.press(static_cast<Key>(*describe(Key{}).valueOf(key)));
    timeline.step(input);
    timeline.step({});
}

/// Plays with its saves on the disk.
struct OnDisk : Playing {
    explicit OnDisk(const OneScript& project, Recording recording = {.level = "Main"})
        : Playing(project.path(), std::move(recording),
                  {.saveFolder = project.path("saves"),
                   .historyBytes = TimelineOptions::usualHistory,
                   .hashing = Hashing::EachFrame}) {}
};

/// Leaves a slot in which the count is 11, and returns its bytes.
std::string leaveASlot(const OneScript& project) {
    {
        OnDisk first(project);
        first.step(10);
        tap(first.timeline, "S");
    }
    return project.read("saves/slot.game");
}

TEST(SavedGame, OfEachExampleGoesOnInAnotherGameWithTheHashesOfAStraightRun) {
    for (const std::string& path : exampleGames()) {
        const scene::Project project = projectAt(path);
        for (const scene::Project::ListedLevel& level : project.levels) {
            Listener heard;
            Game straight(project, heard);
            straight.start(straight.readLevel(level.path));
            test::Bot player(1);
            std::optional<Game> loaded;
            for (int frame = 0; frame < 300 && !HasFailure(); ++frame) {
                if (frame % 60 == 0) {
                    loaded.emplace(project, heard);
                    loaded->saves.restore(straight.saves.files());
                    loaded->slots.assume(straight.slots.asFound());
                    loaded->load(SavedGame::unpack(straight.save().pack(), "slot"), Notice::None);
                }
                const FrameInput& input = player.next();
                for (Game* game : {&straight, &*loaded}) game->step(input);
                EXPECT_EQ(hashOf(*loaded), hashOf(straight))
                    << path << ", " << level.path << ", frame " << frame << ": " << firstDifference(*loaded, straight);
            }
            EXPECT_THAT(heard.errors, IsEmpty()) << path;
        }
    }
}

TEST(SavedGame, FromTheDiskIsInTheRecordingAndRewindingCrossesItsLoad) {
    const OneScript project(countingScript);
    leaveASlot(project);
    OnDisk second(project);
    second.step(40);
    const StateHash beforeLoading = second.hash();
    tap(second.timeline, "L");
    tap(second.timeline, "P");
    EXPECT_THAT(second.heard.printed, ElementsAre("true", "12"));
    const StateHash atTheEnd = second.hash();
    second.timeline.seek(40);
    EXPECT_EQ(second.hash(), beforeLoading);
    second.timeline.seek(44);
    EXPECT_EQ(second.hash(), atTheEnd);

    second.timeline.writeRecording(project.path("run.replay"));
    std::filesystem::remove_all(project.path("saves"));
    Playing replay(project.path(), Recording::read(project.read("run.replay"), "run.replay"));
    replay.timeline.seek(44);
    EXPECT_EQ(replay.timeline.difference(), "");
    EXPECT_EQ(replay.hash(), atTheEnd);
}

TEST(SavedGame, IsMadeByTheQuickKeysAndAsEachLevelStarts) {
    const OneScript project(countingScript);
    project.write("alcove.json", R"({"format": 1, "levels": ["Main.level.json"], "quickSaveKey": "F5",
                                     "quickLoadKey": "F9", "autoSave": true})");
    {
        OnDisk playing(project);
        for (const char* key : {"F9", "F5", "P", "F9", "P"}) tap(playing.timeline, key);
        EXPECT_THAT(playing.heard.warnings, ElementsAre(HasSubstr("no saved game in the slot 'quick'")));
        EXPECT_THAT(playing.heard.printed, ElementsAre("4", "4"));
    }
    OnDisk resumed(project, {.slot = "auto"});
    tap(resumed.timeline, "P");
    EXPECT_THAT(resumed.heard.printed, ElementsAre("0"));
}

TEST(SavedGame, GoesOnWithoutItsScriptAndItsLevel) {
    const OneScript project(countingScript);
    leaveASlot(project);
    project.write("alcove.json", R"({"format": 1})");
    for (const char* file : {"Assets/Main.lua", "Assets/Main.level.json"}) std::filesystem::remove(project.path(file));
    OnDisk resumed(project, {.slot = "slot"});
    tap(resumed.timeline, "P");
    EXPECT_THAT(resumed.heard.printed, ElementsAre("11"));
    EXPECT_THAT(resumed.heard.warnings, ElementsAre(HasSubstr("keeps its own version")));
}

TEST(SavedGame, ThatIsCutOrHasAnyByteChangedIsRefused) {
    const std::string whole = leaveASlot(OneScript(countingScript));
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] ^= 4;
        EXPECT_THROW(SavedGame::unpack(damaged, "slot"), InputError) << at;
        EXPECT_THROW(SavedGame::unpack(whole.substr(0, at), "slot"), InputError) << at;
    }
}

TEST(SavedGame, ThatIsRefusedGivesTheReasonAndIsLeftAlone) {
    const OneScript project(countingScript);
    const std::string whole = leaveASlot(project);
    const auto changed = [&](std::size_t at) {
        return std::string(whole).replace(at, 1, 1, static_cast<char>(whole[at] + 1));
    };
    SavedGame foreign = SavedGame::unpack(whole, "slot");
    foreign.header.projectName = "Rival";
    for (const auto& [bytes, reason] :
         std::vector<std::pair<std::string, std::string>>{{"", "not an Alcove saved game"},
                                                          {"{}", "not an Alcove saved game"},
                                                          {whole.substr(0, whole.size() - 1), "cut short"},
                                                          {changed(whole.size() - 9), "damaged"},
                                                          {changed(whole.find('\n') + 1), "needs a newer Alcove"},
                                                          {foreign.pack(), "another game, 'Rival'"}}) {
        project.write("saves/slot.game", bytes);
        OnDisk playing(project);
        for (const char* key : {"L", "P"}) tap(playing.timeline, key);
        EXPECT_THAT(playing.heard.printed, ElementsAre(AllOf(HasSubstr("false slot.game: "), HasSubstr(reason)), "2"));
        EXPECT_TRUE(project.read("saves/slot.game") == bytes) << reason;
    }
}

TEST(SavedGame, ThatIsForgedEitherLoadsOrLeavesTheGameAsItWas) {
    const OneScript project(countingScript);
    const SavedGame whole = SavedGame::unpack(leaveASlot(project), "slot");
    Playing playing(project.path());
    Game& game = playing.timeline.game();
    int refusals = 0;
    for (std::size_t at = 0; at < whole.state.size(); ++at) {
        SavedGame forged = whole;
        ++forged.state[at];
        const StateHash before = playing.hash();
        try {
            game.load(forged);
        } catch (const InputError&) {
            ++refusals;
            EXPECT_EQ(playing.hash(), before) << at;
        }
        game.step({});
    }
    EXPECT_GT(refusals, 100);
}

}  // namespace
}  // namespace alcove::game
