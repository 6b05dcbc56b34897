// Rollback between two peers. Each steers one ship and guesses that the other's stick is idle. When an input turns up
// late, the peer that guessed wrong rewinds to its tick and simulates again.

#include <alcove/ecs/ecs.hpp>

#include <array>
#include <iostream>
#include <map>

namespace {

using namespace alcove::ecs;

struct Ship {
    std::uint32_t player = 0;
    int position = 0;
    int speed = 0;

    // A name and a list of members let the world hash it.
    struct EcsTraits {
        static constexpr auto name = "Ship";
        static auto members(auto& self) { return std::tie(self.player, self.position, self.speed); }
    };
};

struct Input {
    std::uint64_t tick;
    std::uint32_t player;
    int thrust;
};

class Peer {
public:
    Peer() {
        world_.create("red").add(Ship{0});
        world_.create("blue").add(Ship{1});
        world_.addSystem(world_.query<Ship>(), [](float, Ship& ship) { ship.position += ship.speed; });
    }

    void advance() {
        history_.record();
        simulate(world_.tickCount());
    }

    void receive(Input input) {
        thrusts_[input.tick].at(input.player) = input.thrust;
        if (input.tick >= world_.tickCount()) return;
        history_.resimulateFrom(input.tick, [this](std::uint64_t tick) { simulate(tick); });
    }

    [[nodiscard]] std::uint64_t hash() const { return world_.hash(); }

private:
    static constexpr std::size_t ticksKept = 8;

    void simulate(std::uint64_t tick) {
        world_.query<Ship>().each([&](Ship& ship) { ship.speed += thrusts_[tick].at(ship.player); });
        world_.tick(1.0F / 60);
    }

    World world_;
    History history_{world_, ticksKept};
    std::map<std::uint64_t, std::array<int, 2>> thrusts_;  ///< By tick, then by player.
};

bool agree(const char* when, const Peer& red, const Peer& blue) {
    std::cout << when << std::hex << ": red " << red.hash() << ", blue " << blue.hash() << '\n';
    return red.hash() == blue.hash();
}

}  // namespace

int main() {
    Peer red;
    Peer blue;

    const Input burn{.tick = 3, .player = 0, .thrust = 2};
    red.receive(burn);
    for (int tick = 0; tick < 7; ++tick) {
        red.advance();
        blue.advance();
    }
    const bool diverged = !agree("before the input arrives", red, blue);

    blue.receive(burn);  // Four ticks late.
    const bool converged = agree("after the rollback", red, blue);
    return diverged && converged ? 0 : 1;
}
