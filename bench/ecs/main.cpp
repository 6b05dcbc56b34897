// Runs every side's trials in a shuffled order, and prints their best CPU times beside the targets.

#include "ecs/footprint.hpp"
#include "rows.hpp"

#include <malloc.h>

#include <cmath>
#include <cstdio>
#include <limits>
#include <map>
#include <string>

namespace alcove::bench {
namespace {

constexpr std::array<std::size_t, 2> counts{1'000'000, 10'000};
constexpr double missing = std::numeric_limits<double>::quiet_NaN();

struct Side {
    const char* name;
    std::vector<Trial> (*trials)();
};
constexpr Side ours{"alcove", alcoveTrials};
constexpr Side views{"entt view", enttViewTrials};
constexpr Side storages{"entt storage", enttStorageTrials};
constexpr Side groups{"entt group", enttGroupTrials};
constexpr Side arrays{"arrays", arrayTrials};
constexpr std::array sides{ours, views, storages, groups, arrays};

std::string nameOf(Row row) { return std::string(rowNames.at(static_cast<std::size_t>(row))); }

std::string nameOf(Side side, Row row, std::size_t count) {
    return nameOf(row) + "/" + std::to_string(count) + "/" + side.name;
}

/// Keeps each trial's fastest repetition, since other load on the machine only ever adds time.
class BestTimes : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context&) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            double& best = nanoseconds_.try_emplace(run.run_name.function_name, missing).first->second;
            best = std::fmin(best, run.GetAdjustedCPUTime());
        }
    }

    [[nodiscard]] double perEntity(Side side, Row row, std::size_t count) const {
        const auto found = nanoseconds_.find(nameOf(side, row, count));
        return found == nanoseconds_.end() ? missing : found->second / static_cast<double>(count);
    }

    [[nodiscard]] double oursOver(Side side, Row row, std::size_t count) const {
        return perEntity(ours, row, count) / perEntity(side, row, count);
    }

    [[nodiscard]] double oursOverBest(Row row, std::size_t count) const {
        return std::fmax(oursOver(views, row, count),
                         std::fmax(oursOver(storages, row, count), oursOver(groups, row, count)));
    }

private:
    std::map<std::string, double> nanoseconds_;
};

/// Freed memory stays with the process, so that no side pays for page faults after its first call.
void keepHeapWarm() {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
#endif
}

/// Rows that take about a nanosecond an entity need more to be timed well.
std::size_t entitiesPerRepetition(Row row) {
    return row >= Row::IterateOne && row <= Row::IterateHalf ? 8'000'000 : 1'000'000;
}

void registerTrials() {
    for (const std::size_t count : counts) {
        for (const Side side : sides) {
            for (const Trial trial : side.trials()) {
                benchmark::RegisterBenchmark(nameOf(side, trial.row, count).c_str(), trial.run, count)
                    ->Iterations(static_cast<benchmark::IterationCount>(entitiesPerRepetition(trial.row) / count));
            }
        }
    }
}

void printCell(double value) { std::isnan(value) ? std::printf("%14s", "-") : std::printf("%14.2f", value); }

void printTables(const BestTimes& times) {
    for (const std::size_t count : counts) {
        std::printf("\n%-26s", (std::to_string(count) + " entities, ns each").c_str());
        for (const Side side : sides) std::printf("%14s", side.name);
        std::printf("%14s\n", "over best");
        for (const Trial trial : ours.trials()) {
            std::printf("%-26s", nameOf(trial.row).c_str());
            for (const Side side : sides) printCell(times.perEntity(side, trial.row, count));
            printCell(times.oursOverBest(trial.row, count));
            std::printf("\n");
        }
    }
    std::printf("\n");
}

/// The geometric mean of our time over EnTT's best, at both sizes. It is missing if any of those rows is.
double meanOverBest(const BestTimes& times, bool (*counted)(Row)) {
    double logSum = 0;
    double ratios = 0;
    for (const std::size_t count : counts) {
        for (const Trial trial : ours.trials()) {
            if (!counted(trial.row)) continue;
            logSum += std::log(times.oursOverBest(trial.row, count));
            ++ratios;
        }
    }
    return std::exp(logSum / ratios);
}

void printTarget(const std::string& name, double value, double limit) {
    if (std::isnan(value)) return;
    std::printf("%-58s%8.2f   at most %5.2f   %s\n", name.c_str(), value, limit, value <= limit ? "met" : "MISSED");
}

void report(const BestTimes& times) {
    printTables(times);
    for (const std::size_t count : counts) {
        const std::string size = ", " + std::to_string(count);
        const auto printOver = [&](Side side, Row row, double limit) {
            printTarget(nameOf(row) + " over " + side.name + size, times.oursOver(side, row, count), limit);
        };
        for (const Row row : {Row::IterateTwo, Row::IterateThree}) {
            printOver(groups, row, 1);
            printOver(arrays, row, 1.5);
        }
        printOver(groups, Row::IterateHalf, 1);
        printOver(arrays, Row::SnapshotAndRestore, 2);
        printTarget("bytes an entity beyond its data" + size, ecs::testing::overheadPerEntity(count), 48);
    }
    printTarget("get at random over EnTT's best, " + std::to_string(counts[0]),
                times.oursOverBest(Row::RandomGet, counts[0]), 1.3);
    printTarget("allocations in 100 steady ticks", static_cast<double>(ecs::testing::allocationsInSteadyTicks(100)), 0);

    const double headline = meanOverBest(times, [](Row row) { return row < Row::SnapshotAndRestore; });
    if (std::isnan(headline)) {
        std::printf("EnTT is absent or rows were filtered out, so there is no mean.\ngeomean_vs_entt skipped\n");
        return;
    }
    printTarget("geometric mean over EnTT's best", headline, 0.7);
    const double withWorstCases = meanOverBest(times, [](Row row) { return row != Row::SnapshotAndRestore; });
    if (!std::isnan(withWorstCases))
        std::printf("%-58s%8.2f\n", "the same with the changed and shuffled rows", withWorstCases);
    std::printf("geomean_vs_entt %.3f\n", headline);
}

}  // namespace
}  // namespace alcove::bench

int main(int argc, char** argv) {
    // The defaults come first, so that the command line overrides them.
    std::string repetitions = "--benchmark_repetitions=5";
    std::string interleaving = "--benchmark_enable_random_interleaving=true";
    std::vector<char*> arguments{argv[0], repetitions.data(), interleaving.data()};
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    int count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

    alcove::bench::keepHeapWarm();
    alcove::bench::registerTrials();
    alcove::bench::BestTimes times;
    benchmark::RunSpecifiedBenchmarks(&times);
    alcove::bench::report(times);
    benchmark::Shutdown();
}
