// `scripts_bench PROJECT LEVEL FRAMES ROUNDS [luas-loop]` plays a level, and prints its costs as lines of `name value`.
// Times are the processor's, in nanoseconds. Whatever its scripts give to `print` comes before those.

#include <alcove/game/game.hpp>
#include <alcove/script/interpreter.hpp>

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <ctime>
#include <numeric>

namespace alcove::bench {
namespace {

/// A script that fails does less work than it should.
struct StrictConsole : script::Console {
    void print(std::string_view) override {}
    void log(const Diagnostic& diagnostic) override {
        if (diagnostic.severity != Severity::Info) scriptError(diagnostic);
        fmt::print("{}\n", diagnostic.message);
    }
    void scriptError(const Diagnostic& diagnostic) override { throw InputError(diagnostic.text()); }
};

double timeOf(auto work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
    };
    const double start = now();
    work();
    return now() - start;
}

/// All that C++ has allocated, and the Lua heap with its free blocks.
std::size_t bytesInUse(const game::Game& game) {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd + game.scripts.vm.arena().top();
}

struct Round {
    double load = 0;
    std::vector<double> frames;
    std::size_t readBytes = 0;   ///< With the level read but not started.
    std::size_t earlyBytes = 0;  ///< The most in the first tenth of the frames.
    std::size_t lateBytes = 0;   ///< The most in all of them.
};

Round play(const std::string& project, const std::string& level, std::size_t frameCount) {
    constexpr std::size_t memorySamples = 1000;
    StrictConsole console;
    Diagnostics faults;
    Round round{.frames = std::vector<double>(frameCount)};
    game::Game game(scene::Project::open(project, faults), console);
    std::shared_ptr<const scene::Level> read;
    round.load = timeOf([&] { read = game.readLevel(level); });
    round.readBytes = bytesInUse(game);
    round.load += timeOf([&] { game.start(read); });
    for (std::size_t frame = 0; frame < frameCount; ++frame) {
        round.frames[frame] = timeOf([&] { game.step({}); });
        if (frame % std::max(frameCount / memorySamples, std::size_t{10}) != 0) continue;
        round.lateBytes = std::max(round.lateBytes, bytesInUse(game));
        if (frame <= frameCount / 10) round.earlyBytes = round.lateBytes;
    }
    game.stop();
    return round;
}

void measure(const std::string& project, const std::string& level, std::size_t frameCount, int rounds) {
    // Every round does the same work in the same frames, collections included. So the least that a frame took in any
    // of them is its own cost, without what other programs did to the caches.
    Round best = play(project, level, frameCount);
    const double worstOfOneRound = std::ranges::max(best.frames);
    for (int round = 1; round < rounds; ++round) {
        const Round next = play(project, level, frameCount);
        best.load = std::min(best.load, next.load);
        std::ranges::transform(best.frames, next.frames, best.frames.begin(), std::ranges::min);
    }
    std::ranges::sort(best.frames);
    fmt::print("load {:.0f}\nmean {:.0f}\nmedian {:.0f}\nworst {:.0f}\nworstOfOneRound {:.0f}\n", best.load,
               std::reduce(best.frames.begin(), best.frames.end()) / static_cast<double>(frameCount),
               best.frames[frameCount / 2], best.frames.back(), worstOfOneRound);
    fmt::print("readBytes {}\nearlyBytes {}\nlateBytes {}\n", best.readBytes, best.earlyBytes, best.lateBytes);
}

}  // namespace
}  // namespace alcove::bench

int main(int count, char** arguments) try {
    if (count < 5 || std::stoi(arguments[3]) < 1)
        throw alcove::InputError("usage: scripts_bench PROJECT LEVEL FRAMES ROUNDS [luas-loop]");
    alcove::script::useReferenceInterpreter(count > 5);
    alcove::bench::measure(arguments[1], arguments[2], std::stoul(arguments[3]), std::stoi(arguments[4]));
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
