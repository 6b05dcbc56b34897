#include "skinning.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace alcove::assets {
namespace {

/// The candidate that never moves.
constexpr std::size_t stillBone = 0;

Vec3 turnedNormal(const glm::dmat4& matrix, DVec3 normal) {
    const glm::dmat3 axes(matrix);
    return normalized(cofactorsOf(axes) * normal) * (glm::determinant(axes) < 0 ? -1.0 : 1.0);
}

/// How long a translation is, or the most that a scale stretches.
double magnitudeOf(Track::Property property, Vec3 value) {
    if (property == Track::Property::Translation) return glm::length(DVec3(value));
    return std::max({std::abs(value.x), std::abs(value.y), std::abs(value.z)});
}

double largestOf(const Track& track) {
    const bool isSpline = track.interpolation == Track::Interpolation::CubicSpline;
    double value = 0;
    double slope = 0;
    for (std::size_t at = 0; at < track.values.size(); ++at) {
        double& largest = isSpline && at % 3 != 1 ? slope : value;
        largest = std::max(largest, magnitudeOf(track.property, track.values[at]));
    }
    double gap = 0;
    for (std::size_t at = 1; at < track.times.size(); ++at)
        gap = std::max<double>(gap, track.times[at] - track.times[at - 1]);
    return value + slope * gap / 4;  // A Hermite curve overshoots by no more.
}

}  // namespace

Skinner::Skinner(const SceneGraph& scene, Rig& rig) : rig_(rig), atRest_(rig.placeNodes(rig.poseAt(nullptr, 0))) {
    candidateFor({});
    findHolders(scene);
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        for (const SceneGraph::Mesh& mesh : scene.nodes[node].meshes) {
            for (const Grip& grip : gripsOn(node, mesh)) {
                for (const auto& [bone, weight] : grip.shares) candidates_[bone].weight += weight;
            }
        }
    }

    std::vector<std::size_t> used;
    for (std::size_t at = 0; at < candidates_.size(); ++at) {
        if (candidates_[at].weight > 0) used.push_back(at);
    }
    if (used.size() > Rig::mostBones) keepMostImportant(used);
    for (const std::size_t at : used) {
        candidates_[at].isKept = true;
        candidates_[at].slot = rig.bones.size();
        rig.bones.push_back(candidates_[at].bone);
    }
    chooseStandIns();
}

void Skinner::findHolders(const SceneGraph& scene) {
    holders_.resize(rig_.nodes.size());
    for (const Clip& clip : rig_.clips) {
        for (const Track& track : clip.tracks) holders_[track.node].anchor = track.node;
    }
    for (std::size_t at = 0; at < holders_.size(); ++at) {
        Holders& holders = holders_[at];
        if (const Rig::Node& node = rig_.nodes[at]; !holders.anchor) {
            if (node.parent) holders.anchor = holders_[*node.parent].anchor;
            holders.toAnchor = (node.parent ? holders_[*node.parent].toAnchor : glm::dmat4(1)) * node.rest.matrix();
        }
        holders.rigid = candidateFor({holders.anchor});
        for (const auto& [node, inverseBind] : scene.nodes[at].skin)
            holders.joints.push_back(candidateFor({node, inverseBind}));
    }
}

std::size_t Skinner::candidateFor(const Rig::Bone& bone) {
    const auto [entry, isNew] = candidatesByBone_.try_emplace(
        {bone.node, std::bit_cast<std::array<std::uint32_t, 16>>(bone.inverseBind)}, candidates_.size());
    if (isNew) candidates_.push_back({bone});
    return entry->second;
}

std::vector<Skinner::Grip> Skinner::gripsOn(std::size_t node, const SceneGraph::Mesh& mesh) const {
    std::vector<Grip> grips(mesh.vertices.size());
    for (const auto& [vertex, joint, weight] : mesh.influences) {
        if (weight > 0 && std::isfinite(weight)) grips[vertex].shares.push_back({holders_[node].joints[joint], weight});
    }
    for (Grip& grip : grips) {
        if (grip.shares.empty()) grip = {{{holders_[node].rigid, 1}}, true};
        double total = 0;
        for (const Share& share : grip.shares) total += share.weight;
        for (Share& share : grip.shares) share.weight /= total;
    }
    return grips;
}

// A bone counts the vertices of those below it as well, so fingers go before arms.
void Skinner::keepMostImportant(std::vector<std::size_t>& used) {
    rig_.warnings.push_back(fmt::format(
        "it has {} bones, but a model may have at most {}, so the least important ones are merged into their parents",
        used.size(), Rig::mostBones));
    std::vector<double> carried(rig_.nodes.size());
    std::erase(used, stillBone);
    for (const std::size_t at : used) carried[candidates_[at].bone.node.value_or(0)] += candidates_[at].weight;
    for (std::size_t node = carried.size(); node-- > 0;) {
        if (const std::optional<std::size_t> parent = rig_.nodes[node].parent) carried[*parent] += carried[node];
    }
    std::ranges::stable_sort(used, std::greater(),
                             [&](std::size_t at) { return carried[candidates_[at].bone.node.value_or(0)]; });
    used.insert(used.begin(), stillBone);  // For any that has no bone above it.
    used.resize(Rig::mostBones);
}

void Skinner::chooseStandIns() {
    std::vector<std::optional<std::size_t>> slots(rig_.nodes.size());
    for (const Candidate& each : candidates_) {
        if (each.isKept && each.bone.node) slots[*each.bone.node] = each.slot;
    }
    for (std::size_t node = 0; node < slots.size(); ++node) {
        if (const std::optional<std::size_t> parent = rig_.nodes[node].parent; parent && !slots[node])
            slots[node] = slots[*parent];
    }
    for (Candidate& each : candidates_) {
        if (!each.isKept && each.bone.node) each.slot = slots[*each.bone.node].value_or(candidates_[stillBone].slot);
    }
}

/// Moves a vertex so that, at rest, the bones that it gets put it where those that it asked for would.
glm::dmat4 Skinner::makeUpForStandIns(const Grip& grip) const {
    if (std::ranges::all_of(grip.shares, [&](const Share& share) { return candidates_[share.bone].isKept; }))
        return glm::dmat4(1);
    const auto atRest = [&](const Rig::Bone& bone) {
        return (bone.node ? atRest_[*bone.node] : rig_.fit) * glm::dmat4(bone.inverseBind);
    };
    glm::dmat4 wanted(0);
    glm::dmat4 given(0);
    for (const auto& [bone, weight] : grip.shares) {
        wanted += atRest(candidates_[bone].bone) * weight;
        given += atRest(rig_.bones[candidates_[bone].slot]) * weight;
    }
    return std::isnormal(glm::determinant(given)) ? glm::inverse(given) * wanted : glm::dmat4(1);
}

/// Only the bones and the weights are filled in.
Model::BoundVertex Skinner::strongestOf(const Grip& grip) const {
    std::vector<Share> bySlot;
    for (const auto& [bone, weight] : grip.shares) {
        const std::size_t slot = candidates_[bone].slot;
        const auto same = std::ranges::find(bySlot, slot, &Share::bone);
        (same != bySlot.end() ? *same : bySlot.emplace_back(Share{slot, 0})).weight += weight;
    }
    std::ranges::stable_sort(bySlot, std::greater(), &Share::weight);
    bySlot.resize(4, {bySlot.front().bone, 0});

    Model::BoundVertex vertex;
    const double total = bySlot[0].weight + bySlot[1].weight + bySlot[2].weight + bySlot[3].weight;
    for (int at = 0; const auto& [slot, weight] : bySlot) {
        vertex.bones[at] = static_cast<float>(slot);
        vertex.weights[at++] = static_cast<float>(weight / total);
    }
    return vertex;
}

std::vector<Model::BoundVertex> Skinner::bind(std::size_t node, const SceneGraph::Mesh& mesh) const {
    const std::vector<Grip> grips = gripsOn(node, mesh);
    const auto positionAt = [&](std::size_t corner) { return DVec3(mesh.vertices[mesh.corners[corner]].position); };
    std::vector<Model::BoundVertex> bound;
    bound.reserve(mesh.corners.size());
    for (std::size_t at = 0; at < mesh.corners.size(); ++at) {
        DVec3 normal = mesh.vertices[mesh.corners[at]].normal;
        if (const std::size_t first = at / 3 * 3; !std::isnormal(lengthSquared(normal)))
            normal = glm::cross(positionAt(first + 1) - positionAt(first), positionAt(first + 2) - positionAt(first));

        const Grip& grip = grips[mesh.corners[at]];
        const glm::dmat4 toBones = makeUpForStandIns(grip) * (grip.isRigid ? holders_[node].toAnchor : glm::dmat4(1));
        Model::BoundVertex& vertex = bound.emplace_back(strongestOf(grip));
        vertex.position = toBones * glm::dvec4(positionAt(at), 1);
        vertex.normal = turnedNormal(toBones, normal);
    }
    return bound;
}

// From the leaves up, as if every limb could be stretched straight out.
double reachOf(const Model& model) {
    const Rig& rig = model.rig;
    std::vector<double> offsets;
    std::vector<double> stretches;
    for (const Rig::Node& node : rig.nodes) {
        offsets.push_back(magnitudeOf(Track::Property::Translation, node.rest.translation));
        stretches.push_back(magnitudeOf(Track::Property::Scale, node.rest.scale));
    }
    for (const Clip& clip : rig.clips) {
        for (const Track& track : clip.tracks) {
            if (track.property == Track::Property::Rotation) continue;
            double& largest = (track.property == Track::Property::Scale ? stretches : offsets)[track.node];
            largest = std::max(largest, largestOf(track));
        }
    }

    const std::size_t origin = rig.nodes.size();
    std::vector<double> reaches(origin + 1, -1);  // Negative where nothing hangs.
    const auto extend = [&](std::optional<std::size_t> node, double distance) {
        reaches[node.value_or(origin)] = std::max(reaches[node.value_or(origin)], distance);
    };
    for (const Model::Part& part : model.parts) {
        for (const Model::BoundVertex& vertex : part.bound) {
            for (int at = 0; at < 4 && vertex.weights[at] > 0; ++at) {
                const Rig::Bone& bone = rig.bones[static_cast<std::size_t>(vertex.bones[at])];
                extend(bone.node, glm::length(DVec3(bone.inverseBind * Vec4(vertex.position, 1))));
            }
        }
    }
    for (std::size_t node = origin; node-- > 0;) {
        if (reaches[node] >= 0) extend(rig.nodes[node].parent, offsets[node] + stretches[node] * reaches[node]);
    }
    return reaches[origin] * rig.fit[0][0];
}

}  // namespace alcove::assets
