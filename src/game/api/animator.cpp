// What an Animator offers beyond its fields.

#include "declare.hpp"
#include "systems/animators.hpp"

#include <alcove/core/text.hpp>
#include <alcove/scene/media.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

using scene::Animator;

constexpr float usualFadeSeconds = 0.15F;

void playByName(Game& game, Ref<Animator> self, const std::string& name, std::optional<Finite<float>> fade) {
    if (fade && fade->value < 0) throw script::BadArgument(3, "it cannot be negative");
    self.edit([&](Animator& animator) {
        const assets::Rig& rig = rigOf(self.entity, game.assetCache);
        chargeSearch(game, rig.clips.size());
        if (!rig.findClip(name)) throw ScriptError(describeModelOf(self.entity) + " " + rig.whyNoClip(name));
        playClip(animator, name, fade ? fade->value : usualFadeSeconds);
    });
}

std::vector<std::string> clipsOf(Game& game, Ref<Animator> self) {
    if (!self.find()) return {};
    const std::vector<std::string_view> names = rigOf(self.entity, game.assetCache).clipNames();
    chargeSearch(game, names.size());
    return {names.begin(), names.end()};
}

Vec3 bonePosition(Game& game, Ref<Animator> self, std::string_view name) {
    if (!self.find()) return Vec3(0);
    const assets::Rig& rig = rigOf(self.entity, game.assetCache);
    chargeSearch(game, rig.nodes.size() * (self->outgoing.size() + 2));
    const std::optional<std::size_t> node = rig.findNode(name);
    if (!node) {
        std::vector<std::string_view> names;
        names.reserve(rig.nodes.size());
        for (const assets::Rig::Node& each : rig.nodes) names.emplace_back(each.name);
        throw ScriptError(
            fmt::format("{} has no bone '{}'{}", describeModelOf(self.entity), name, suggestion(name, names)));
    }
    const auto* placed = self.entity.find<const scene::Transform>();
    const scene::Transform& transform = placed ? *placed : defaultOf<scene::Transform>();
    const Vec3 inModel(rig.placeNodes(poseOf(rig, *self))[*node][3]);
    return transform.place(self.entity.find<const scene::Model>()->offset + inModel * transform.scale);
}

}  // namespace

void declareAnimator(script::Api& api) {
    using Self = Ref<Animator>;
    Binder type = classFor<Animator>(api);
    type.function("Play(name, fade)",
                  "Plays a clip from its beginning, cross-fading over `fade` seconds (0.15 by default). A clip that is "
                  "already playing carries on. An unknown name raises an error that lists the clips.",
                  [](Game& game, Self self, const std::string& name, std::optional<Finite<float>> fade) {
                      playByName(game, self, name, fade);
                  });
    type.function("Stop()", "Stops the clip where it is.", [](Self self) {
        self.edit([](Animator& animator) {
            animator.isPlaying = false;
            for (scene::OutgoingClip& each : animator.outgoing) each.speed = 0;
        });
    });
    type.function("GetAnimations()", "The names of the model's clips, in the file's order.",
                  [](Game& game, Self self) { return clipsOf(game, self); });
    type.function(
        "GetBonePosition(name)",
        "The world position of a bone, or of any other named node of the model. An unknown name raises an error.",
        [](Game& game, Self self, std::string_view name) { return bonePosition(game, self, name); });
}

}  // namespace alcove::game
