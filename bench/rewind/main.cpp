// Each time is processor time, and the median of rounds in which the two sides of a ratio take turns.

#include "measuring.hpp"
#include "support/bot.hpp"
#include "support/scratch.hpp"

#include <alcove/game/timeline.hpp>
#include <alcove/player/window.hpp>
#include <alcove/render/renderer.hpp>

#include <fmt/core.h>

#include <cstring>

namespace {

using namespace alcove;
using namespace alcove::bench;
using game::Hashing;
using game::Timeline;

constexpr int minute = 3600;  ///< Frames.

struct Played {
    Played(const scene::Project& project, const std::string& level, const game::TimelineOptions& options)
        : timeline(project, quiet, {.level = level}, options) {
        timeline.start();
    }

    /// Returns the seconds for each.
    double play(int frames) {
        return secondsOf([&] {
                   for (int frame = 0; frame < frames; ++frame) timeline.step(bot.next());
               }) /
               frames;
    }

    Timeline timeline;
    test::Bot bot{1, test::Bot::Hands::Keyboard};
};

double secondsToDraw(Played& played) {
    const player::Window window;
    render::Renderer renderer(played.timeline.game().renderScene());
    std::vector<double> times;
    for (int frame = 0; frame < 21; ++frame) {
        played.play(30);
        times.push_back(secondsOf([&] {
            renderer.draw();
            static_cast<void>(renderer.capture());  // Waits for the driver.
        }));
    }
    return medianOf(times);
}

void measureRecording(const scene::Project& project, const std::string& level) {
    const test::Scratch scratch;
    Played plain(project, level, {});
    Played recorded(project, level, {.hashing = Hashing::EachSecond});
    recorded.timeline.record(scratch.path("hour.replay"));
    std::vector<double> frames;
    std::vector<double> added;
    for (int round = 0; round < 360; ++round) {
        frames.push_back(plain.play(minute / 6));
        added.push_back(recorded.play(minute / 6) - frames.back());
    }
    recorded.timeline.stop();
    const double frame = medianOf(frames);
    const double cost = medianOf(added);
    const double drawn = frame + secondsToDraw(plain);
    fmt::print(
        "Recording adds {:.2f} us to a frame: {:.3f}% of one drawn at 1280x720 ({:.2f} ms), and {:.1f}% of one "
        "that is not drawn ({:.1f} us)\n",
        cost * 1e6, 100 * cost / drawn, drawn * 1e3, 100 * cost / frame, frame * 1e6);

    const std::string bytes = scratch.read("hour.replay");
    fmt::print("An hour at the keyboard takes {:.2f} MB\n", static_cast<double>(bytes.size()) / 1e6);
    const double seconds = secondsOf([&] {
        Timeline replay(project, quiet, game::Recording::read(bytes, "hour.replay"), {});
        replay.start();
        replay.seek(replay.lastFrame());
        if (!replay.difference().empty()) throw InputError(replay.difference());
    });
    fmt::print("Its replay runs {:.0f} times as fast as real time\n", 3600 / seconds);
}

void measureSeeking(const scene::Project& project, const std::string& level) {
    Played played(project, level, {.historyBytes = game::TimelineOptions::usualHistory});
    Played plain(project, level, {});
    for (Played* each : {&played, &plain}) each->play(9 * minute);
    played.play(minute);
    const double frame = plain.play(minute);

    // Each round visits every target, so that no seek finds its snapshot in the processor's cache.
    std::map<std::int64_t, std::vector<double>> rounds;
    for (int round = 0; round < 5; ++round) {
        for (std::int64_t back = 1; back < minute; back += 37) {
            played.timeline.seek(played.timeline.lastFrame());
            rounds[back].push_back(secondsOf([&] { played.timeline.seek(played.timeline.lastFrame() - back); }) /
                                   frame);
        }
    }
    std::vector<double> costs;
    for (const auto& [back, each] : rounds) costs.push_back(medianOf(each));
    fmt::print(
        "After ten minutes, seeking within the last costs {:.0f} frames at the median and {:.0f} at most; the "
        "snapshots hold {} MiB\n",
        medianOf(costs), std::ranges::max(costs), played.timeline.history().sizeInBytes() >> 20U);
}

struct SnapshotCost {
    double bytes;
    double taking;  ///< Seconds, as are the next two.
    double restoring;
    double plainCopy;  ///< Of as many bytes.
};

/// Of 10,000 scripted entities, of which one in `stride` has moved since the snapshot was last taken.
SnapshotCost costOfSnapshot(int stride) {
    const Crowd crowd(10'000, fmt::format("{}\nif entity.id % {} ~= 0 then Update = nil end", circlingScript, stride));
    Played played(projectAt(crowd.path()), "Crowd", {});
    game::Game& game = played.timeline.game();
    game::Snapshot snapshot;
    played.play(10);
    game.snapshot(snapshot);
    const std::vector<char> from(snapshot.sizeInBytes, 1);
    std::vector<char> to(from.size());

    std::vector<double> takings;
    std::vector<double> restorings;
    std::vector<double> copies;
    for (int round = 0; round < 41; ++round) {
        copies.push_back(secondsOf([&] { std::memcpy(to.data(), from.data(), from.size()); }));
        played.play(1);
        takings.push_back(secondsOf([&] { game.snapshot(snapshot); }));
        played.play(1);
        restorings.push_back(secondsOf([&] { game.restore(snapshot); }));
    }
    return {static_cast<double>(from.size()), medianOf(takings), medianOf(restorings), medianOf(copies)};
}

void measureSnapshots() {
    const SnapshotCost all = costOfSnapshot(1);
    const SnapshotCost few = costOfSnapshot(100);
    fmt::print(
        "A snapshot of 10,000 scripted entities is {:.1f} MB. Taking it costs {:.2f} ms, or {:.2f} plain copies of so "
        "many bytes, and restoring it {:.2f} copies\n",
        all.bytes / 1e6, all.taking * 1e3, all.taking / all.plainCopy, all.restoring / all.plainCopy);
    fmt::print("When 1% of them have changed, it costs {:.2f} of that\n", few.taking / all.taking);
}

}  // namespace

int main(int argumentCount, char** arguments) try {
    if (argumentCount != 4) throw InputError("usage: rewind_bench PART PROJECT LEVEL");
    const std::string_view part = arguments[1];
    const scene::Project project = projectAt(arguments[2]);
    if (part == "all" || part == "snapshots") measureSnapshots();
    if (part == "all" || part == "seeking") measureSeeking(project, arguments[3]);
    if (part == "all" || part == "recording") measureRecording(project, arguments[3]);
} catch (const InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
