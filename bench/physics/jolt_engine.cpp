// Jolt, set up for speed on one thread. It is spared what Alcove has to do besides moving bodies: it has no ceiling,
// sweeps nothing, and reports no contacts.

#include "scenes.hpp"

#ifdef ALCOVE_HAS_JOLT

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <array>
#include <stdexcept>

namespace alcove::bench {
namespace {

/// Jolt's tolerances are in metres. This makes a body 1.6 m tall, and gravity nearly the Earth's.
constexpr float metresPerUnit = 0.1F;

constexpr JPH::ObjectLayer fixedLayer = 0;
constexpr JPH::ObjectLayer movingLayer = 1;

JPH::Vec3 inMetres(Vec3 units) { return JPH::Vec3(units.x, units.y, units.z) * metresPerUnit; }

float middleOf(Scene::Shape shape) { return (shape == Scene::Shape::Sphere ? bodyWidth : bodyHeight) / 2; }

/// A tree for what is fixed and one for what moves, as Jolt's manual advises.
struct Layers : JPH::BroadPhaseLayerInterface {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
    }
};

struct Library {
    Library() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
};

class JoltEngine : public Engine {
public:
    JoltEngine(const Scene& scene, JoltSteps steps)
        : members_(scene.members), scratch_(scratchPerBody * members_.size()), jobs_(JPH::cMaxPhysicsJobs) {
        const auto bodies = static_cast<JPH::uint>(members_.size());
        system_.Init(bodies + static_cast<JPH::uint>(scene.blocks.size()) + 1, 1, pairsPerBody * bodies,
                     pairsPerBody * bodies, layers_, anyTree_, anyPair_);
        system_.SetGravity(inMetres({0, -gravity, 0}));
        JPH::PhysicsSettings settings;
        settings.mNumVelocitySteps = steps.velocity;
        settings.mNumPositionSteps = steps.position;
        // The first two only serve several threads. No body rests, and there is no mesh.
        settings.mDeterministicSimulation = false;
        settings.mUseLargeIslandSplitter = false;
        settings.mAllowSleeping = false;
        settings.mCheckActiveEdges = false;
        system_.SetPhysicsSettings(settings);

        addMap(scene);
        addMembers();
        system_.OptimizeBroadPhase();
    }

    [[nodiscard]] Vec3 feetOf(std::size_t body) const override {
        const JPH::Vec3 middle = bodies_[body]->GetCenterOfMassPosition() / metresPerUnit;
        return {middle.GetX(), middle.GetY() - middleOf(members_[body].shape), middle.GetZ()};
    }
    void setVelocity(std::size_t body, Vec2 velocity) override {
        bodies_[body]->SetLinearVelocity(inMetres(raised(velocity, 0.0F)));
    }
    void step() override {
        if (system_.Update(static_cast<float>(frameSeconds), 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None)
            throw std::runtime_error("Jolt has run out of room for contacts");
    }

private:
    static constexpr JPH::uint pairsPerBody = 24;
    static constexpr std::size_t scratchPerBody = 32768;

    JPH::Body* add(JPH::BodyCreationSettings settings) {
        settings.mFriction = 0;
        JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
        JPH::Body* body = bodies.CreateBody(settings);
        bodies.AddBody(body->GetID(), JPH::EActivation::Activate);
        return body;
    }

    void addMap(const Scene& scene) {
        const auto addFixed = [&](const JPH::Shape* shape, Vec3 middle) {
            add({shape, inMetres(middle), JPH::Quat::sIdentity(), JPH::EMotionType::Static, fixedLayer});
        };
        addFixed(new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0)), Vec3(0));
        for (const auto& [min, max] : scene.blocks) {
            addFixed(new JPH::BoxShape(inMetres(raised(Vec2(max - min), scene.height) / 2.0F)),
                     raised(Vec2(min + max), scene.height) / 2.0F);
        }
    }

    void addMembers() {
        const JPH::Vec3 half = inMetres(Vec3(bodyWidth, bodyHeight, bodyWidth) / 2.0F);
        const std::array<JPH::RefConst<JPH::Shape>, 3> shapes{
            new JPH::SphereShape(half.GetX()), new JPH::BoxShape(half),
            new JPH::CapsuleShape(half.GetY() - half.GetX(), half.GetX())};
        for (const auto& [shape, feet] : members_) {
            JPH::BodyCreationSettings settings(shapes[static_cast<std::size_t>(shape)],
                                               inMetres(feet + Vec3(0, middleOf(shape), 0)), JPH::Quat::sIdentity(),
                                               JPH::EMotionType::Dynamic, movingLayer);
            using enum JPH::EAllowedDOFs;
            settings.mAllowedDOFs = TranslationX | TranslationY | TranslationZ;
            settings.mLinearDamping = 0;
            settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
            settings.mMassPropertiesOverride.mMass = 1;
            // Each body is one convex shape, so there are no manifolds to merge.
            settings.mUseManifoldReduction = false;
            bodies_.push_back(add(settings));
        }
    }

    std::vector<Scene::Member> members_;
    Layers layers_;
    JPH::ObjectVsBroadPhaseLayerFilter anyTree_;
    JPH::ObjectLayerPairFilter anyPair_;
    JPH::TempAllocatorImpl scratch_;
    JPH::JobSystemSingleThreaded jobs_;
    JPH::PhysicsSystem system_;
    std::vector<JPH::Body*> bodies_;
};

}  // namespace

std::unique_ptr<Engine> playInJolt(const Scene& scene, JoltSteps steps) {
    static const Library library;
    return std::make_unique<JoltEngine>(scene, steps);
}

}  // namespace alcove::bench

#else

std::unique_ptr<alcove::bench::Engine> alcove::bench::playInJolt(const Scene&, JoltSteps) { return nullptr; }

#endif
