#pragma once

// What the benchmark's bodies do, in terms that any engine can follow.

#include <alcove/core/math.hpp>

#include <memory>
#include <vector>

namespace alcove::bench {

inline constexpr float bodyWidth = 8;
inline constexpr float bodyHeight = 16;
inline constexpr float bodySpeed = 50;
inline constexpr float gravity = 9.8F * 9.8F;
inline constexpr double frameSeconds = 1.0 / 60;

/// Upright bodies of one size and mass, without friction, on a level floor.
struct Scene {
    enum class Shape : std::uint8_t { Sphere, Box, Capsule };
    enum class Urge : std::uint8_t { None, Wander, MakeForMiddle, FollowRoundMiddle };
    struct Member {
        Shape shape;
        Vec3 feet;
    };

    /// Rows of rooms joined by doorways, with ten bodies in each.
    static Scene spread(std::size_t bodies, Urge urge = Urge::Wander);
    // These three are capsules in one large hall.
    static Scene jam(std::size_t bodies, Urge urge = Urge::MakeForMiddle);
    static Scene stacks(std::size_t bodies);
    static Scene heap(std::size_t bodies);

    Urge urge;
    float height;
    std::vector<Bounds> sectors;
    std::vector<Bounds> blocks;  ///< The solid parts between the sectors, for an engine that has none.
    std::vector<Member> members;
};

/// A scene in play. Bodies are numbered as its members are.
class Engine {
public:
    virtual ~Engine() = default;

    [[nodiscard]] virtual Vec3 feetOf(std::size_t body) const = 0;
    virtual void setVelocity(std::size_t body, Vec2 velocity) = 0;
    virtual void step() = 0;
};

/// How many passes Jolt's solver makes in a frame.
struct JoltSteps {
    unsigned velocity;
    unsigned position;
};

std::unique_ptr<Engine> playInAlcove(const Scene& scene);
/// Null if the benchmark was built without Jolt.
std::unique_ptr<Engine> playInJolt(const Scene& scene, JoltSteps steps);

}  // namespace alcove::bench
