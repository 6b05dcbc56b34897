#include "parts.hpp"

#include <alcove/core/random.hpp>
#include <alcove/map/raycast.hpp>

#include <fmt/core.h>

namespace alcove::bench {
namespace {

/// A square of crooked sectors of differing heights, asked about places spread evenly over all of it.
class QueryRun {
public:
    explicit QueryRun(std::size_t side) : map_(planOf(side), faults_), width_(static_cast<double>(side) * pitch) {}

    double measurePoints() {
        return nanosecondsEach(queries, [&] {
            for (std::size_t left = queries; left > 0; --left) found_ += map_.sectorAt(anywhere()) != map::noSector;
        });
    }

    double measureRays() {
        return nanosecondsEach(queries, [&] {
            for (std::size_t left = queries; left > 0; --left) {
                const DVec3 way = normalized(DVec3{random_.unit(), random_.unit(), random_.unit()} - 0.5);
                found_ += map::raycast(map_, {raised(anywhere(), 24.0), way, pitch}).has_value();
            }
        });
    }

    [[nodiscard]] std::size_t found() const { return found_; }

private:
    static constexpr std::size_t queries = 200'000;
    static constexpr float pitch = 64;

    static map::Plan planOf(std::size_t side) {
        const auto corner = [](std::size_t x, std::size_t z) {
            return Vec2(x, z) * pitch + Vec2((x * 7 + z * 13) % 17, (x * 11 + z * 5) % 19) - 8.0F;
        };
        map::Plan plan;
        for (std::size_t z = 0; z < side; ++z) {
            for (std::size_t x = 0; x < side; ++x) {
                map::SectorPlan& planned = plan.sectors.emplace_back();
                planned.sector.id = static_cast<std::uint32_t>(plan.sectors.size());
                planned.sector.storeys.front().floor.height = static_cast<float>((x + 2 * z) % 5 * 4);
                planned.sector.storeys.front().ceiling.height = static_cast<float>(40 + (x + z) % 3 * 16);
                planned.pieces = {{{corner(x, z), corner(x + 1, z), corner(x + 1, z + 1), corner(x, z + 1)}}};
            }
        }
        return plan;
    }

    DVec2 anywhere() { return DVec2{random_.unit(), random_.unit()} * width_; }

    Diagnostics faults_;
    map::Map map_;
    double width_;
    Random random_;
    std::size_t found_ = 0;
};

}  // namespace

void measureQueries() {
    std::vector<QueryRun> runs;
    runs.emplace_back(10);
    runs.emplace_back(100);
    const std::vector<double> points = medians(runs, &QueryRun::measurePoints);
    const std::vector<double> rays = medians(runs, &QueryRun::measureRays);
    fmt::print(
        "Among 100 and 10,000 sectors: a point {:.0f} and {:.0f} ns, a ray {:.0f} and {:.0f} ns; {} and {} hits\n",
        points[0], points[1], rays[0], rays[1], runs[0].found(), runs[1].found());
    printAtMost("a point look-up, 10,000 sectors over 100", points[1] / points[0], 1.5);
    printAtMost("a short ray, 10,000 sectors over 100", rays[1] / rays[0], 1.5);
    fmt::print("\n");
}

}  // namespace alcove::bench
