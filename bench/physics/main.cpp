// `physics_bench [PART...]` measures bodies and the map's queries.

#include "parts.hpp"

#include <fmt/core.h>

namespace alcove::bench {
namespace {

struct Part {
    std::string_view name;
    void (*run)();
};

constexpr std::array<Part, 3> parts{
    {{"jolt", compareWithJolt}, {"growth", measureGrowth}, {"queries", measureQueries}}};

void printRatio(std::string_view what, double ratio, std::string_view bound, double target, bool isMet) {
    fmt::print("{:<44}{:>8.2f}   target: {} {}, {}\n", what, ratio, bound, target, isMet ? "met" : "MISSED");
}

}  // namespace

void printAtMost(std::string_view what, double ratio, double target) {
    printRatio(what, ratio, "at most", target, ratio <= target);
}

void printAtLeast(std::string_view what, double ratio, double target) {
    printRatio(what, ratio, "at least", target, ratio >= target);
}

}  // namespace alcove::bench

int main(int count, char** words) {
    using namespace alcove::bench;
    const std::vector<std::string_view> wanted(words + 1, words + count);
    const auto isPart = [](std::string_view name) { return std::ranges::count(parts, name, &Part::name) > 0; };
    if (!std::ranges::all_of(wanted, isPart)) {
        fmt::print(stderr, "usage: physics_bench [jolt] [growth] [queries]\n");
        return 2;
    }
    for (const Part& part : parts) {
        if (wanted.empty() || std::ranges::count(wanted, part.name) > 0) part.run();
    }
}
