#include "scenes.hpp"

#include <alcove/ecs/world.hpp>
#include <alcove/physics/simulation.hpp>

namespace alcove::bench {
namespace {

map::Plan planOf(const Scene& scene) {
    map::Plan plan;
    for (const Bounds& bounds : scene.sectors) {
        const Vec2 min = bounds.min;
        const Vec2 max = bounds.max;
        map::SectorPlan& planned = plan.sectors.emplace_back();
        planned.sector.id = static_cast<std::uint32_t>(plan.sectors.size());
        planned.sector.storeys.front().ceiling.height = scene.height;
        planned.pieces = {{{min, {max.x, min.y}, max, {min.x, max.y}}}};
    }
    return plan;
}

class AlcoveEngine : public Engine {
public:
    explicit AlcoveEngine(const Scene& scene) : map_(planOf(scene), faults_) {
        for (const auto& [shape, feet] : scene.members) {
            const float across = shape == Scene::Shape::Box ? bodyWidth : bodyWidth / 2;
            const ecs::Entity entity = bodies_.emplace_back(world_.create());
            entity.add(scene::Transform{.position = feet, .scale = Vec3(bodyWidth)});
            entity.add(scene::Collider{.type = static_cast<scene::ColliderType>(shape),
                                       .scale = {across, bodyHeight, across}});
            entity.add(scene::Rigidbody{.gravityScale = 1, .friction = 0});
        }
        simulation_.start(world_, map_);
    }

    [[nodiscard]] Vec3 feetOf(std::size_t body) const override {
        return bodies_[body].read<scene::Transform>().position;
    }
    void setVelocity(std::size_t body, Vec2 velocity) override {
        bodies_[body].get<scene::Rigidbody>().velocity = raised(velocity, 0.0F);
    }
    void step() override { simulation_.step(world_, map_, frameSeconds, gravity, {}); }

private:
    Diagnostics faults_;
    map::Map map_;
    ecs::World world_;
    physics::Simulation simulation_;
    std::vector<ecs::Entity> bodies_;
};

}  // namespace

std::unique_ptr<Engine> playInAlcove(const Scene& scene) { return std::make_unique<AlcoveEngine>(scene); }

}  // namespace alcove::bench
