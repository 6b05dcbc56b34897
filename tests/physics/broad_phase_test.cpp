#include "random_map.hpp"

#include <alcove/physics/broad_phase.hpp>

#include <gtest/gtest.h>

#include <map>

namespace alcove::physics::test {
namespace {

Box randomBox(Dice& dice, float spread) {
    const Vec3 corner{dice.around(spread), dice.around(20), dice.around(spread)};
    const float size = dice.oneOf({0, 1, 8, 8, 16, 16, 100, 5000});
    return {corner, corner + Vec3{dice.between(0, 1), dice.between(0, 1), 1} * size};
}

TEST(BroadPhase, AppendsEveryBoxThatOverlapsOnceAndInOrder) {
    for (std::uint32_t seed = 1; seed <= 20; ++seed) {
        Dice dice(seed);
        const float spread = dice.oneOf({10, 100, 3000});
        const std::size_t bodies = 1 + dice.below(150);
        BroadPhase proxies;
        std::map<BodyIndex, Box> boxes;
        for (int turn = 0; turn < 400; ++turn) {
            const auto body = static_cast<BodyIndex>(dice.below(bodies));
            if (dice.oneIn(5)) {
                proxies.remove(body);
                boxes.erase(body);
            } else {
                proxies.place(body, boxes[body] = randomBox(dice, spread));
            }
            const Box asked = randomBox(dice, spread);
            std::vector<BodyIndex> expected{noBody};
            for (const auto& [index, box] : boxes) {
                if (box.overlaps(asked)) expected.push_back(index);
            }
            std::vector<BodyIndex> found{noBody};
            proxies.find(asked, found);
            ASSERT_EQ(found, expected) << "seed " << seed << ", turn " << turn;
        }
    }
}

}  // namespace
}  // namespace alcove::physics::test
