#include "world_pass.hpp"

#include "sector_mesh.hpp"

namespace alcove::render {
namespace {

using scene::Sprite;
using scene::Transform;

glm::mat4 projectionOf(const game::View& view, const scene::Camera& camera) {
    const float near = std::max(camera.nearPlane, 0.001F);
    const float ratio = near / std::max(camera.farPlane, near * 1.001F);
    const auto& [forward, right, up] = view.axes;
    return glm::transpose(glm::mat4(Vec4(right / view.spread.x, 0), Vec4(up / view.spread.y, 0),
                                    Vec4(forward * (1 + ratio), -2 * near) / (1 - ratio), Vec4(forward, 0)));
}

glm::mat4 placement(Vec3 fromEye, Quat rotation = noRotation, Vec3 scale = Vec3(1)) {
    return {Vec4(rotate(rotation, {scale.x, 0, 0}), 0), Vec4(rotate(rotation, {0, scale.y, 0}), 0),
            Vec4(rotate(rotation, {0, 0, scale.z}), 0), Vec4(fromEye, 1)};
}

/// The picture for the side that the eye is on; the first, if that side has none.
const std::string& pictureOf(const Sprite& sprite, const Transform& transform, Vec2 toEye) {
    if (sprite.sideCount == Sprite::One) return sprite.pictures[0];
    Vec2 facing = flat(transform.forward());
    if (lengthSquared(facing) < 1e-10F) facing = {1, 0};
    const int sides = sprite.sideCount == Sprite::Eight ? 8 : 4;
    const double turns = atan2Degrees(cross2(facing, toEye), glm::dot(facing, toEye)) / 360 + 1;
    const std::string& picture =
        sprite.pictures[static_cast<std::size_t>(std::lround(turns * sides) % sides * (8 / sides)) % 8];
    return picture.empty() ? sprite.pictures[0] : picture;
}

}  // namespace

void WorldPass::draw(const game::View& view, const scene::Camera& camera) {
    drawSky(view, camera.yaw);

    const scene::WorldSettings& settings = stage_.settings.world;
    world_.use();
    world_.set("projection", projectionOf(view, camera));
    world_.set("fade",
               Vec3(settings.fadeStart, std::max(settings.fadeEnd, settings.fadeStart + 1), settings.fadeBrightness));
    world_.set("blends", 0);
    resources_.tiled.bind();
    glEnable(GL_DEPTH_TEST);
    const auto placeInWorld = [&] {
        world_.set("placement", placement(-view.eye));
        world_.set("tint", Vec4(1));
    };
    placeInWorld();
    drawSectors();
    drawModels(view.eye);
    placeInWorld();
    drawSprites(view.eye);
    glDisable(GL_DEPTH_TEST);
}

void WorldPass::drawSky(const game::View& view, float yaw) {
    const scene::Sky& sky = stage_.settings.sky;
    const bool isCube = sky.mode == scene::SkyMode::Cubemap;
    constexpr std::array units{0, 1, 2, 3, 4, 5};
    // All are loaded before any is bound, because loading binds.
    std::array<const Texture*, units.size()> pictures{};
    for (std::size_t unit = 0; unit < units.size(); ++unit)
        pictures[unit] = &resources_.skyPicture(isCube ? sky.faces[unit] : sky.texture);
    for (GLuint unit = 0; unit < units.size(); ++unit) {
        pictures[unit]->bind(unit);
        (isCube ? resources_.clamped : resources_.wrappedAcross).bind(unit);
    }
    sky_.use();
    sky_.set("pictures", units);
    sky_.set("mode", static_cast<int>(sky.mode));
    sky_.set("forward", view.axes.forward);
    sky_.set("right", view.axes.right * view.spread.x);
    sky_.set("up", view.axes.up * view.spread.y);
    sky_.set("angles", Vec3(DVec3(yaw, sky.rotation + stage_.skySpin, sky.horizonOffset) * (pi / 180)));
    sky_.set("tint", sky.tint / 255.0F);
    sky_.set("fallback", sky.fallbackColor / 255.0F);
    glBindVertexArray(noAttributes_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void WorldPass::drawSectors() {
    if (std::exchange(levelSerial_, stage_.serial()) != stage_.serial())
        sectors_ = std::vector<SectorMeshes>(stage_.map.sectors().size());
    for (map::SectorIndex index = 0; index < sectors_.size(); ++index) {
        const std::uint32_t revision = stage_.map.sector(index).revision;
        if (std::exchange(sectors_[index].revision, revision) == revision) continue;
        const SectorTriangles built = buildSector(stage_, index, resources_);
        sectors_[index].solid.upload(built.solid);
        sectors_[index].sky.upload(built.sky);
    }
    glEnable(GL_CULL_FACE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (const SectorMeshes& sector : sectors_) sector.sky.draw();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    for (const SectorMeshes& sector : sectors_) sector.solid.draw();
    glDisable(GL_CULL_FACE);
}

Vec4 WorldPass::lightOn(ecs::EntityId entity) const {
    return lightIn(stage_.map, stage_.world.find<scene::Identity>(entity)->sector);
}

void WorldPass::drawModels(Vec3 eye) {
    stage_.world.eachInstance<scene::Model>([&](ecs::EntityId entity, const scene::Model& model) {
        const auto* transform = stage_.world.find<Transform>(entity);
        if (!transform || model.fileName.empty()) return;
        world_.set("placement", placement(transform->place(model.offset) - eye, transform->rotation, transform->scale));
        world_.set("tint", lightOn(entity));
        resources_.model(model.fileName).draw();
    });
}

void WorldPass::drawSprites(Vec3 eye) {
    struct Card {
        float distance;
        const Texture* texture;
        std::array<Vertex, 4> corners;
    };
    Triangles cutOut;
    std::vector<Card> blended;
    stage_.world.eachInstance<Sprite>([&](ecs::EntityId entity, const Sprite& sprite) {
        const auto* transform = stage_.world.find<Transform>(entity);
        if (!transform || !sprite.isActive) return;
        const Vec3 base = transform->place(sprite.offset);
        const Vec2 toEye = flat(eye - base);
        const Vec3 right = (sprite.isStatic ? rotate(transform->rotation, {1, 0, 0})
                                            : raised(perpendicular(normalized(-toEye)), 0.0F)) *
                           (transform->scale.x / 2);
        const Vec3 up = (sprite.isStatic ? rotate(transform->rotation, {0, 1, 0}) : Vec3(0, 1, 0)) * transform->scale.z;
        const Vec4 color = sprite.color * lightOn(entity);
        const Card card{lengthSquared(toEye),
                        &resources_.picture(pictureOf(sprite, *transform, toEye)),
                        {{{base - right, {0, 1}, color},
                          {base + right, {1, 1}, color},
                          {base + right + up, {1, 0}, color},
                          {base - right + up, {0, 0}, color}}}};
        sprite.blend ? blended.push_back(card) : cutOut.addQuad(*card.texture, card.corners);
    });
    resources_.clamped.bind();
    cutOut.groupByTexture();
    sprites_.upload(cutOut);
    sprites_.draw();

    Triangles farthestFirst;
    std::ranges::stable_sort(blended, std::greater{}, &Card::distance);
    for (const Card& card : blended) farthestFirst.addQuad(*card.texture, card.corners);
    world_.set("blends", 1);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    sprites_.upload(farthestFirst);
    sprites_.draw();
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

}  // namespace alcove::render
