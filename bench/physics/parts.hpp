#pragma once

#include <algorithm>
#include <array>
#include <ctime>
#include <functional>
#include <string_view>
#include <vector>

namespace alcove::bench {

void compareWithJolt();
void measureGrowth();
void measureQueries();

void printAtMost(std::string_view what, double ratio, double target);
void printAtLeast(std::string_view what, double ratio, double target);

/// In processor time, which other programs disturb less than they do the wall clock.
template <class Work>
double nanosecondsEach(std::size_t count, Work work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC * 1e9 / static_cast<double>(count);
}

/// Measures the subjects in turn, several times over, so that all meet the same conditions.
template <class Subject, class Measure>
std::vector<double> medians(std::vector<Subject>& subjects, Measure measure) {
    constexpr std::size_t rounds = 5;
    std::vector<std::array<double, rounds>> samples(subjects.size());
    for (std::size_t round = 0; round < rounds; ++round) {
        for (std::size_t at = 0; at < subjects.size(); ++at) samples[at][round] = std::invoke(measure, subjects[at]);
    }
    std::vector<double> middles;
    for (auto& each : samples) {
        std::ranges::sort(each);
        middles.push_back(each[rounds / 2]);
    }
    return middles;
}

}  // namespace alcove::bench
