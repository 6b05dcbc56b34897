#include <alcove/ecs/ecs.hpp>

struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};

int main() {
    alcove::ecs::World world;
    const alcove::ecs::Entity ship = world.create("ship");
    ship.add(Position{0, 0});
    ship += Velocity{1, 0};

    const auto moving = world.query<Position, const Velocity>();
    moving.each([](Position& position, const Velocity& velocity) { position.x += velocity.x; });

    const alcove::ecs::Snapshot afloat = world.snapshot();
    ship.destroy();
    const bool sank = !ship.isAlive();
    world.restore(afloat);
    return sank && ship.isAlive() && ship.read<Position>().x == 1 ? 0 : 1;
}
