// Whole machines in a match, each with its game loop and its saves.

#include "match.hpp"

#include <alcove/core/files.hpp>
#include <alcove/net/rehearsal.hpp>
#include <alcove/player/interpolator.hpp>

#include <filesystem>

namespace alcove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

float depthOf(ecs::Entity body) { return body.read<scene::Transform>().position.z; }

TEST(Match, AGuestSeesTheirOwnInputAtOnceAndEachLineOnce) {
    Machine guest;
    Match match;
    match.join(guest);
    guest.controls.input.press(Key::W);
    guest.tap("P");
    match.play(1);
    EXPECT_GT(depthOf(guest.bodyOf(2)), 0);
    EXPECT_EQ(depthOf(match.host.bodyOf(2)), 0);
    EXPECT_THAT(guest.printed, IsEmpty());
    for (int frame = 0; frame < 30; ++frame) {
        match.host.controls.moveMouse({frame, 0});
        match.play(1);
    }
    EXPECT_THAT(guest.printed, ElementsAre("from Player 2 1"));
    EXPECT_EQ(match.host.printed, guest.printed);
}

TEST(Match, OnlyTheLatencyBeyondEightFramesDelaysInput) {
    for (const auto& [latency, delay] : {std::pair(0.0, 0), {0.1, 0}, {0.3, 10}}) {
        Machine hosting;
        net::Rehearsal rehearsal(hosting.game(), {.latency = latency}, hosting);
        std::vector<game::PlayerInput> own(1);
        const net::Guest& guest = rehearsal.join("", own).guest;
        for (int frame = 0; frame < 240; ++frame) {
            game::FrameInput input{.players = own};
            rehearsal.beginFrame(*input.players);
            hosting.game().step(input);
            rehearsal.endFrame();
        }
        EXPECT_NEAR(static_cast<double>(guest.inputDelay()), delay, delay == 0 ? 0 : 2) << latency;
    }
}

TEST(Match, EachWritesOnlyTheirOwnOptionsAndTheHostAllElse) {
    Machine guest;
    guest.tap("O");
    guest.player->tick(1.0 / 60);
    Match match;
    match.join(guest).tap("O");
    match.play(30);
    guest.tap("K");
    match.play(30);
    guest.party().leave();
    match.host.player->stop();

    const auto valuesIn = [](Machine& machine) { return game::Saves(machine.saves.path(), machine).files(); };
    const auto file = [](const char* name, std::int64_t value) { return game::Saves::File{{name, value}}; };
    EXPECT_EQ(valuesIn(guest), (game::Saves::Files{{"options", file("volume", 2)}, {"progress", file("score", 1)}}));
    EXPECT_EQ(valuesIn(match.host), (game::Saves::Files{{"progress", file("score", 1)}}));
    EXPECT_EQ(guest.game().saves.files(), valuesIn(guest));
    EXPECT_TRUE(std::filesystem::exists(match.host.saves.path("slot.game")));
    EXPECT_FALSE(std::filesystem::exists(guest.saves.path("slot.game")));
}

TEST(Match, ADesyncIsNamedKeptAndMendedAndTheThirdInAMinuteEndsTheVisit) {
    Machine guest;
    Match match;
    match.join(guest);
    const auto drift = [&](float fov) {
        guest.logged.clear();
        match.host.bodyOf(1).get<scene::Camera>().fov = fov;
        match.playUntil([&] { return !guest.logged.empty(); });
    };
    drift(50);
    EXPECT_THAT(guest.logged, testing::ContainsRegex("at frame [0-9]+, in: entities.*entity 1 'Hero': Camera.fov"));
    EXPECT_EQ(guest.bodyOf(1).read<scene::Camera>().fov, 50);
    for (const char* file : {"guest.game", "host.game", "guest.replay"})
        EXPECT_TRUE(std::filesystem::exists(guest.saves.path("desync/1/") + file)) << file;
    drift(60);
    EXPECT_TRUE(guest.party().isVisiting());
    drift(70);
    EXPECT_THAT(guest.party().ending(), HasSubstr("the third time in a minute"));
}

TEST(Match, FiveSilentSecondsCountAsLeavingAtBothEnds) {
    Machine guest;
    Match match;
    match.join(guest).tap("N");
    match.play(30);
    EXPECT_EQ(guest.game().stage.level().name, "Cellar");
    match.machines = {&match.host};
    match.play(290);
    EXPECT_EQ(match.host.game().players().size(), 2);
    match.play(20);
    EXPECT_EQ(match.host.game().players().size(), 1);
    EXPECT_THAT(match.host.logged, HasSubstr("Player 2 left: it has gone silent"));

    match.machines = {&match.host};
    match.join(guest).tap("N");
    match.machines = {&guest};
    match.play(310);
    EXPECT_EQ(guest.party().ending(), "the host has gone silent");
    EXPECT_EQ(guest.game().stage.level().name, "Yard");
    EXPECT_EQ(guest.game().players().size(), 1);
}

TEST(Match, AGuestIsToldWhichFilesDifferAndThatTheGameIsFull) {
    Machine other([](scene::Project& project) {
        project.assets.overlay("Hero.lua", "");
        project.assets.overlay("More.lua", "");
    });
    Machine crowd({}, 4);
    Machine three({}, 3);
    three.tap("K");
    three.player->tick(1.0 / 60);
    three.game().slots.layThumbnails(three.game().project.assets);
    Match match;
    EXPECT_EQ(match.join(other).party().ending(),
              "the host has other files: Assets/Hero.lua differs, Assets/More.lua is missing on the host");
    EXPECT_EQ(match.join(crowd).party().ending(), "the game is full");
    match.join(three).controls.pads[1].axes[1] = 1;
    match.play(30);
    EXPECT_THAT(three.game().localPlayers, ElementsAre(2, 3, 4));
    EXPECT_GT(depthOf(match.host.bodyOf(4)), depthOf(match.host.bodyOf(3)) + 5);
    EXPECT_EQ(match.host.game().seat(3).input.frame().windowSize, Vec2(639, 359));
}

TEST(Match, ARecordingFromEitherEndReplaysOnOneMachine) {
    Machine guest;
    Match match;
    match.host.player->timeline().record(match.host.saves.path("match.replay"));
    guest.player->timeline().record(guest.saves.path("match.replay"));
    match.join(guest);
    for (const char* key : {"F", "O", "N", "Space"}) {
        guest.tap(key);
        guest.controls.moveMouse({0.5, 3});
        match.play(40);
    }
    for (Machine* machine : match.machines) {
        machine->player->stop();
        const game::Recording recording = game::Recording::read(readFile(machine->saves.path("match.replay")), "it");
        game::Timeline replay(machine->game().project, *machine, recording, {});
        replay.start();
        replay.seek(replay.lastFrame());
        EXPECT_EQ(replay.difference(), "");
        EXPECT_GE(recording.hashes.size(), 4);
        EXPECT_EQ(replay.game().stage.level().name, "Cellar");
        EXPECT_EQ(replay.game().players().size(), 2);
    }
}

TEST(Match, ACorrectionGlidesAndTheOwnMouseTurnsTheViewBeforeItsFrame) {
    Machine guest;
    player::Interpolator shown(guest.game());
    guest.player->beforeFrame = [&] { shown.beforeFrame(); };
    guest.party().observer.beforeCorrection = [&] { shown.beforeCorrection(); };
    guest.party().observer.afterCorrection = [&] { shown.afterCorrection(); };
    Match match;
    match.join(guest);
    const auto shownDepth = [&] {
        shown.pose(1);
        return shown.scene().world.find<scene::Transform>(guest.bodyOf(1).entityId())->position.z;
    };
    match.host.controls.input.press(Key::W);
    while (depthOf(guest.bodyOf(1)) == 0) match.play(1);
    EXPECT_LT(shownDepth(), depthOf(guest.bodyOf(1)) / 2);
    shown.fadeCorrections(0.1);
    EXPECT_EQ(shownDepth(), depthOf(guest.bodyOf(1)));

    shown.lookAhead(2, 1, {-40, 0});
    EXPECT_GT(shown.scene().world.find<scene::Camera>(guest.bodyOf(2).entityId())->yaw, 1);
    EXPECT_EQ(guest.bodyOf(2).read<scene::Camera>().yaw, 0);
}

}  // namespace
}  // namespace alcove::test
