#include "parts.hpp"
#include "scenes.hpp"

#include <fmt/core.h>

#include <cmath>
#include <optional>

namespace alcove::bench {
namespace {

constexpr std::size_t warmUpFrames = 60;
/// Every run is timed over the same frames, because how many bodies are in contact changes as they go.
constexpr std::size_t framesPerRound = 30;
/// A wanderer turns this often, and a thirtieth of them do in each frame.
constexpr std::size_t framesPerTurn = 30;

/// What the bodies of a scene have come to, which shows whether two engines did the same work.
struct Outcome {
    double pace = 0;     ///< The units that a body really makes in a second.
    double radius = 0;   ///< How far from the origin a body is.
    double overlap = 0;  ///< How far a body is in its nearest neighbour, were both round.
    double sunk = 0;     ///< How far it is in the floor.
};

class Run {
public:
    /// In Jolt if its steps are given.
    explicit Run(const Scene& scene, std::optional<JoltSteps> steps = {}, std::size_t firstFrame = warmUpFrames)
        : engine_(steps ? playInJolt(scene, *steps) : playInAlcove(scene)),
          urge_(scene.urge),
          count_(scene.members.size()) {
        while (frame_ < firstFrame) step();
    }

    double measure() {
        step();  // Untimed: the other runs have pushed this one out of the caches.
        return measureFrames(framesPerRound - 1);
    }
    double measureFrames(std::size_t frames) {
        return nanosecondsEach(frames * count_, [&] {
            for (std::size_t frame = 0; frame < frames; ++frame) step();
        });
    }

    /// Means over all the bodies.
    Outcome outcome() {
        const std::vector<Vec3> before = allFeet();
        step();
        const std::vector<Vec3> after = allFeet();
        const auto count = static_cast<double>(count_);
        Outcome mean;
        for (std::size_t body = 0; body < count_; ++body) {
            float nearest = bodyWidth * bodyWidth;
            for (std::size_t other = 0; other < count_; ++other) {
                if (other != body) nearest = std::min(nearest, lengthSquared(after[other] - after[body]));
            }
            mean.pace += glm::distance(before[body], after[body]) / frameSeconds / count;
            mean.radius += glm::length(flat(after[body])) / count;
            mean.overlap += (bodyWidth - std::sqrt(nearest)) / count;
            mean.sunk += std::max(-after[body].y, 0.0F) / count;
        }
        return mean;
    }

private:
    [[nodiscard]] std::vector<Vec3> allFeet() const {
        std::vector<Vec3> feet(count_);
        for (std::size_t body = 0; body < count_; ++body) feet[body] = engine_->feetOf(body);
        return feet;
    }

    void step() {
        if (urge_ == Scene::Urge::Wander) {
            for (std::size_t body = frame_ % framesPerTurn; body < count_; body += framesPerTurn) {
                const double angle = static_cast<double>(body) * 2.4 + static_cast<double>(frame_) * 0.03;
                engine_->setVelocity(body, Vec2(std::cos(angle), std::sin(angle)) * bodySpeed);
            }
        } else if (urge_ != Scene::Urge::None) {
            // The goal that moves goes once round in four seconds, so that the jam never settles.
            const double angle = static_cast<double>(frame_) * frameSeconds * pi / 2;
            const float orbit = urge_ == Scene::Urge::FollowRoundMiddle ? 6 * bodyWidth : 0;
            const Vec2 goal = Vec2(std::cos(angle), std::sin(angle)) * orbit;
            for (std::size_t body = 0; body < count_; ++body)
                engine_->setVelocity(body, normalized(goal - flat(engine_->feetOf(body))) * bodySpeed);
        }
        engine_->step();
        ++frame_;
    }

    std::unique_ptr<Engine> engine_;
    Scene::Urge urge_;
    std::size_t count_;
    std::size_t frame_ = 0;
};

/// Jolt plays it with each choice of steps, and its fastest counts however deep its bodies sink into each other.
/// Returns its cost over Alcove's.
double compare(std::string_view name, const Scene& scene, const std::array<JoltSteps, 2>& choices, bool hasJolt) {
    std::vector<Run> runs;
    runs.emplace_back(scene);
    for (std::size_t at = 0; hasJolt && at < choices.size(); ++at) runs.emplace_back(scene, choices[at]);
    const std::vector<double> costs = medians(runs, &Run::measure);

    fmt::print("{:<32}{:>10}{:>9}{:>9}{:>9}{:>9}\n", fmt::format("{} bodies, {}", scene.members.size(), name),
               "ns a body", "pace", "radius", "overlap", "sunk");
    double rival = infinity;
    for (std::size_t at = 0; at < runs.size(); ++at) {
        const auto [pace, radius, overlap, sunk] = runs[at].outcome();
        const std::string engine =
            at == 0 ? "Alcove" : fmt::format("Jolt, {} + {} steps", choices[at - 1].velocity, choices[at - 1].position);
        fmt::print("  {:<30}{:>10.0f}{:>9.1f}{:>9.1f}{:>9.3f}{:>9.3f}\n", engine, costs[at], pace, radius, overlap,
                   sunk);
        if (at > 0) rival = std::min(rival, costs[at]);
    }
    return rival / costs[0];
}

}  // namespace

void compareWithJolt() {
    const bool hasJolt = playInJolt(Scene::jam(1), {1, 1}) != nullptr;
    if (!hasJolt) fmt::print("Jolt is not installed, so it is skipped.\n");
    // Few steps do for bodies that are spread out. In a jam they let the bodies crush together, which is slower.
    constexpr JoltSteps usual{10, 2};
    const double spread = compare("spread out", Scene::spread(2'000), {usual, {2, 1}}, hasJolt);
    const double jammed = compare("jammed", Scene::jam(2'000), {usual, {16, 2}}, hasJolt);
    // A jam of thousands sets solid in Alcove, where Jolt's stays soft. One of this size moves in both.
    const double stirred =
        compare("stirred", Scene::jam(200, Scene::Urge::FollowRoundMiddle), {usual, {4, 1}}, hasJolt);
    if (!hasJolt) return;
    printAtLeast("Jolt's fastest over Alcove, spread out", spread, 3);
    printAtLeast("Jolt's fastest over Alcove, jammed", jammed, 3);
    fmt::print("{:<44}{:>8.2f}\n\n", "Jolt's fastest over Alcove, stirred", stirred);
}

void measureGrowth() {
    std::vector<Run> runs;
    for (const Scene& scene : {Scene::spread(500), Scene::spread(50'000), Scene::jam(200), Scene::jam(2'000),
                               Scene::spread(50'000, Scene::Urge::None), Scene::stacks(2'000)})
        runs.emplace_back(scene);
    const std::vector<double> costs = medians(runs, &Run::measure);
    const std::array heaps{Run(Scene::heap(400), {}, 0).measureFrames(1),
                           Run(Scene::heap(4'000), {}, 0).measureFrames(1)};

    fmt::print("Nanoseconds for a body in a frame\n");
    fmt::print("  spread out: {:.0f} among 500, and {:.0f} among 50,000\n", costs[0], costs[1]);
    fmt::print("  jammed: {:.0f} among 200, and {:.0f} among 2,000\n", costs[2], costs[3]);
    fmt::print("  on one spot: {:.0f} among 400, and {:.0f} among 4,000\n", heaps[0], heaps[1]);
    fmt::print("  at rest: {:.1f} on a floor, and {:.1f} in a stack\n", costs[4], costs[5]);
    printAtMost("a body spread out, 50,000 over 500", costs[1] / costs[0], 2);
    printAtMost("a body in a jam, 2,000 over 200", costs[3] / costs[2], 1.3);
    printAtMost("a body on one spot, 4,000 over 400", heaps[1] / heaps[0], 1.5);
    fmt::print("\n");
}

}  // namespace alcove::bench
