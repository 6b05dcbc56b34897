#pragma once

#include <alcove/core/random.hpp>
#include <alcove/map/plan.hpp>

#include <array>
#include <cmath>

namespace alcove::physics::test {

/// Draws belong in separate statements or in braces, because compilers differ in the order of a call's arguments.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : random_(seed * 2654435761U) {}

    float between(float low, float high) { return low + (high - low) * static_cast<float>(random_.unit()); }
    float around(float reach) { return between(-reach, reach); }
    std::size_t below(std::size_t count) { return (random_.next() >> 8U) % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    float oneOf(std::initializer_list<float> choices) { return choices.begin()[below(choices.size())]; }

private:
    Random random_;
};

inline constexpr std::size_t cellsPerSide = 4;
inline constexpr float cellWidth = 64;

inline std::vector<map::Storey> randomStoreys(Dice& dice, bool sloped) {
    std::vector<map::Storey> storeys(dice.oneIn(4) ? 2 : 1);
    const float steepness = sloped ? dice.oneOf({0, 0, 0.2F, 0.6F, 1.6F}) : 0;
    const Vec2 slope{dice.around(steepness), dice.around(steepness)};
    float height = dice.oneOf({0, 0, 0, 3, 6, -6, 12, 30, -40});
    for (map::Storey& storey : storeys) {
        storey.floor.height = height;
        storey.ceiling.height = height + dice.oneOf({10, 16, 24, 40, 40, 90, 90, 200});
        storey.floor.slope = storey.ceiling.slope = slope;
        height = storey.ceiling.height + dice.oneOf({0.5F, 4, 20});
    }
    // Floor and ceiling then close in on each other, and may cross.
    if (sloped && dice.oneIn(2)) storeys.back().ceiling.slope = {dice.around(0.4F), dice.around(0.4F)};
    return storeys;
}

/// A grid of rooms. Corners that stay in place make collinear walls; some rooms are solid, some have a pillar, and
/// some are cut into wedges as sharp as two degrees.
inline map::Plan randomPlan(Dice& dice) {
    const bool sloped = dice.oneIn(2);
    const float origin = dice.oneOf({0, 0, -128, 5000});
    std::array<std::array<Vec2, cellsPerSide + 1>, cellsPerSide + 1> corners{};
    for (std::size_t x = 0; x <= cellsPerSide; ++x) {
        for (std::size_t z = 0; z <= cellsPerSide; ++z) {
            corners[x][z] = Vec2(x, z) * cellWidth + origin;
            if (dice.oneIn(2)) corners[x][z] += glm::round(Vec2{dice.around(14), dice.around(14)});
        }
    }
    map::Plan plan;
    const auto add = [&](map::Piece piece) {
        if (dice.oneIn(7) && !plan.sectors.empty()) return;
        map::SectorPlan& planned = plan.sectors.emplace_back();
        planned.sector.id = static_cast<std::uint32_t>(plan.sectors.size());
        planned.sector.storeys = randomStoreys(dice, sloped);
        planned.pieces = {std::move(piece)};
    };
    for (std::size_t x = 0; x < cellsPerSide; ++x) {
        for (std::size_t z = 0; z < cellsPerSide; ++z) {
            const auto [a, b, c, d] =
                std::array{corners[x][z], corners[x + 1][z], corners[x + 1][z + 1], corners[x][z + 1]};
            if (dice.oneIn(3)) {
                const Vec2 cut = glm::mix(b, c, dice.oneOf({1.0F / 32, 0.125F, 0.5F}));
                add({{a, b, cut}});
                add({{a, cut, c, d}});
            } else if (dice.oneIn(5)) {
                const Vec2 middle = (a + b + c + d) / 4.0F;
                add({{a, b, c, d}, {{middle + Vec2(-8, 0), middle + Vec2(8, -1), middle + Vec2(8, 2)}}});
            } else {
                add({{a, b, c, d}});
            }
        }
    }
    return plan;
}

}  // namespace alcove::physics::test
