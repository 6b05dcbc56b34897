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
constexpr std::size_t entitiesPerRepetition = 3'000'000;
constexpr double missing = std::numeric_limits<double>::quiet_NaN();

struct Side {
    const char* name;
    std::vector<Trial> (*trials)();
};
constexpr Side ours{"alcove", alcoveTrials};
constexpr Side views{"entt", enttTrials};
constexpr Side groups{"entt group", enttGroupTrials};
constexpr Side arrays{"arrays", arrayTrials};
constexpr std::array sides{ours, views, groups, arrays};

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

void registerTrials() {
    for (const std::size_t count : counts) {
        for (const Side side : sides) {
            for (const Trial trial : side.trials()) {
                benchmark::RegisterBenchmark(nameOf(side, trial.row, count).c_str(), trial.run, count)
                    ->Iterations(static_cast<benchmark::IterationCount>(entitiesPerRepetition / count));
            }
        }
    }
}

void printCell(double value) { std::isnan(value) ? std::printf("%12s", "-") : std::printf("%12.2f", value); }

/// Returns our time over EnTT's for each row that both ran.
std::vector<double> printTables(const BestTimes& times) {
    std::vector<double> ratios;
    for (const std::size_t count : counts) {
        std::printf("\n%-26s", (std::to_string(count) + " entities, ns each").c_str());
        for (const Side side : sides) std::printf("%12s", side.name);
        std::printf("%12s\n", "alcove/entt");
        for (const Trial trial : ours.trials()) {
            const double ratio = times.oursOver(views, trial.row, count);
            std::printf("%-26s", nameOf(trial.row).c_str());
            for (const Side side : sides) printCell(times.perEntity(side, trial.row, count));
            printCell(ratio);
            std::printf("\n");
            if (!std::isnan(ratio)) ratios.push_back(ratio);
        }
    }
    return ratios;
}

void printTarget(const std::string& name, double value, double limit) {
    if (std::isnan(value)) return;
    std::printf("%-50s%8.2f   at most %5.2f   %s\n", name.c_str(), value, limit, value <= limit ? "met" : "MISSED");
}

void report(const BestTimes& times) {
    const std::vector<double> ratios = printTables(times);
    std::printf("\n");
    for (const std::size_t count : counts) {
        const std::string size = ", " + std::to_string(count);
        const Row row = Row::SnapshotAndRestore;
        printTarget("snapshot and restore over EnTT's" + size, times.oursOver(views, row, count), 1.0 / 3);
        printTarget("snapshot and restore over a plain copy" + size, times.oursOver(arrays, row, count), 2);
        printTarget("bytes an entity beyond its data" + size, ecs::testing::overheadPerEntity(count), 48);
    }
    printTarget("allocations in 100 steady ticks", static_cast<double>(ecs::testing::allocationsInSteadyTicks(100)), 0);

    if (ratios.empty()) {
        std::printf("EnTT is absent or was filtered out, so its columns are skipped.\ngeomean_vs_entt skipped\n");
        return;
    }
    double logSum = 0;
    for (const double ratio : ratios) logSum += std::log(ratio);
    const double geomean = std::exp(logSum / static_cast<double>(ratios.size()));
    printTarget("worst row over EnTT's", std::ranges::max(ratios), 1.5);
    printTarget("geometric mean over EnTT's", geomean, 1);
    std::printf("geomean_vs_entt %.3f\n", geomean);
}

}  // namespace
}  // namespace alcove::bench

int main(int argc, char** argv) {
    // The defaults come first, so that the command line overrides them.
    std::string repetitions = "--benchmark_repetitions=7";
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
