// peer FILE TICKS: joins the match whose bytes are in FILE, plays on, and writes its world's bytes back to FILE.

#include "../match.hpp"

#include <fstream>
#include <iterator>

int main(int argc, char** argv) {
    using namespace alcove::ecs::testing;
    if (argc != 3) return 2;

    alcove::ecs::World world;
    // Not the order in which the match first uses them.
    world.declare<Target, Label, Hit, Buff, Position, Health>();
    addRules(world);

    std::ifstream in(argv[1], std::ios::binary);
    const std::string received(std::istreambuf_iterator<char>(in), {});
    world.fromBytes(std::as_bytes(std::span(received)));
    play(world, std::stoi(argv[2]));

    std::ofstream out(argv[1], std::ios::binary);
    for (const std::byte byte : world.toBytes()) out.put(static_cast<char>(byte));
    return out.flush() ? 0 : 1;
}
