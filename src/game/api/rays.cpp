// Rays and overlaps. They read the components as they are now, so they see what a script has just moved.

#include "declare.hpp"

#include <alcove/game/detail/presence.hpp>

namespace alcove::game {
namespace {

using ecs::Entity;
using physics::Shape;
using scene::Collider;
using scene::Identity;
using scene::Transform;

/// Calls `visit(entity, transform, shape)` for each active collider.
template <class Visit>
void eachCollider(ecs::World& world, Visit visit) {
    eachPresent<Collider>(world, [&](ecs::EntityId id, const Collider& collider) {
        const auto* transform = world.find<Transform>(id);
        if (collider.isActive && transform) visit(world.entity(id), *transform, Shape::of(collider, *transform));
    });
}

struct EntityHit {
    KnownEntity who;
    physics::Gap<DVec3> where;
};

std::optional<EntityHit> castAtEntities(ecs::World& world, const map::Ray& ray, std::uint32_t ignoredId,
                                        bool requireCollider) {
    std::optional<EntityHit> nearest;
    const auto test = [&](Entity entity, const Transform& transform, const Shape& shape) {
        const auto hit = shape.isTrigger ? std::nullopt : physics::raycast(shape, transform.position, ray);
        if (!hit || known(entity).id == ignoredId) return;
        if (!nearest ||
            std::pair(hit->distance, known(entity).id) < std::pair(nearest->where.distance, nearest->who.id))
            nearest = {known(entity), *hit};
    };
    if (requireCollider) {
        eachCollider(world, test);
    } else {
        eachPresent<Transform>(world, [&](ecs::EntityId id, const Transform& transform) {
            if (transform.scale == Vec3(0)) return;
            test(world.entity(id), transform,
                 {.center = {0, transform.scale.y / 2, 0}, .half = glm::abs(transform.scale) / 2.0F, .isBox = true});
        });
    }
    return nearest;
}

std::vector<Entity> overlapSphere(Game& game, Vec3 center, float radius, std::optional<std::string_view> tag) {
    std::vector<std::tuple<double, std::uint32_t, ecs::EntityId>> touched;
    chargeSearch(game, game.stage.world.size());
    const Shape sphere{.radius = std::max(radius, 0.0F), .isTrigger = true};
    eachCollider(game.stage.world, [&](Entity entity, const Transform& transform, const Shape& shape) {
        const DVec3 offset = DVec3(center) - DVec3(transform.position);
        if (!(physics::gapBetween(sphere, shape, offset).distance <= 0)) return;
        const auto& identity = entity.read<Identity>();
        if (identity.enabled && (!tag || std::ranges::count(identity.tags, *tag) > 0))
            touched.emplace_back(lengthSquared(offset), identity.id, entity);
    });
    std::ranges::sort(touched);
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    std::vector<Entity> found;
    for (const auto& each : touched) found.push_back(game.stage.world.entity(std::get<ecs::EntityId>(each)));
    return found;
}

/// Tells the open walls that a typed ray has passed, and then what it has hit.
void tellRay(Game& game, const map::Ray& ray, std::optional<script::Owner> hit, std::uint32_t casterId, RayType type) {
    Scripting& scripts = game.scripts;
    if (type == RayType::General || !scripts.instances.anyDefines(scene::Callback::OnRay)) return;
    const Entity caster = game.stage.world.entity(game.stage.withId(casterId));
    const DVec2 end = flat(ray.origin + ray.direction * std::min(ray.length, 4.0 * map::coordinateLimit));
    for (const map::WallIndex wall : map::wallsCrossed(game.stage.map.geometry(), flat(ray.origin), end)) {
        const script::Owner passed = scripts.ownerOfWall(wall);
        if (!hit || !hit->isWall || hit->id != passed.id) scripts.send(passed, scene::Callback::OnRay, caster, type);
    }
    if (hit) scripts.send(*hit, scene::Callback::OnRay, caster, type);
}

template <class Handle>
void setTarget(lua_State* lua, const std::string& key, const Handle& handle) {
    script::setField(lua, key.c_str(), handle);
    script::setField(lua, (key + "ID").c_str(), handle.id);
}

}  // namespace

const EnumType& describe(RayType) {
    static const EnumType type = EnumType::counted(
        "RayType", "What a ray is for. Every type except `General` calls `OnRay` on what the ray hits.",
        {"General", "Interact", "LineOfSight", "Bullet", "Custom"});
    return type;
}

Pushed pushRaycast(lua_State* lua, Vec3 origin, Vec3 direction, double length, std::uint32_t ignoredId,
                   bool requireCollider, std::optional<RayType> rayType) {
    using Kind = map::RayHit::Kind;
    Game& game = gameOf(lua);
    const map::Ray ray{origin, normalized(DVec3(direction)), length};
    game.scripts.vm.budget.charge(script::cost::query);
    chargeSearch(game, game.stage.world.size());
    const bool canHit = direction != Vec3(0) && length > 0;
    const auto onMap = canHit ? map::raycast(game.stage.map, ray) : std::nullopt;
    auto onEntity = canHit ? castAtEntities(game.stage.world, ray, ignoredId, requireCollider) : std::nullopt;
    // In a tie a wall comes first, then an entity, then a floor or ceiling.
    constexpr double tie = 1e-6;
    if (onMap && onEntity && onEntity->where.distance > onMap->distance + (onMap->kind == Kind::Wall ? -tie : tie))
        onEntity.reset();
    if (!onMap && !onEntity) {
        lua_pushnil(lua);
        if (rayType && canHit) tellRay(game, ray, std::nullopt, ignoredId, *rayType);
        return {};
    }

    constexpr std::array<std::string_view, 4> typeNames{"Entity", "Wall", "SectorFloor", "SectorCeiling"};
    const std::size_t type = onEntity ? 0 : static_cast<std::size_t>(onMap->kind) + 1;
    const double distance = onEntity ? onEntity->where.distance : onMap->distance;
    lua_createtable(lua, 0, 10);
    script::setField(lua, "type", typeNames[type]);
    script::setField(lua, "typeID", type + 1);
    script::setField(lua, "distance", static_cast<float>(distance));
    script::setField(lua, "position", Vec3(ray.origin + ray.direction * distance));
    script::setField(lua, "normal", (onEntity ? Vec3(onEntity->where.normal) : onMap->normal) + 0.0F);
    for (const char* key : {"entityID", "wallID", "sectorID"}) script::setField(lua, key, scene::noId);
    if (onEntity) {
        setTarget(lua, "entity", onEntity->who);
    } else if (onMap->kind == Kind::Wall) {
        setTarget(lua, "wall", wallHandle(game, onMap->index));
    } else {
        setTarget(lua, "sector", sectorHandle(game, onMap->index));
        script::setField(lua, "floorIndex", onMap->storey + 1);
    }
    if (rayType) {
        const script::Owner hit = onEntity                    ? script::Owner{onEntity->who.entity}
                                  : onMap->kind == Kind::Wall ? game.scripts.ownerOfWall(onMap->index)
                                                              : game.scripts.ownerOfSector(onMap->index);
        tellRay(game, {ray.origin, ray.direction, distance}, hit, ignoredId, *rayType);
    }
    return {};
}

void declareRays(script::Api& api) {
    api.enumeration(describe(RayType{}));
    api.records.push_back(
        {"RayHit",
         "What a ray hit.",
         {
             {"type", "string", R"("Entity", "Wall", "SectorFloor" or "SectorCeiling".)"},
             {"typeID", "integer",
              "The type as a number: 1 for an entity, 2 for a wall, 3 for a floor and 4 for a ceiling."},
             {"position", "Vector3", "The point that was hit, in world space."},
             {"distance", "number", "The distance from the ray's origin, in map units."},
             {"normal", "Vector3", "The normal of the surface that was hit, facing the ray."},
             {"entity", "Entity?", "The entity, if one was hit."},
             {"wall", "Wall?", "The wall, if one was hit."},
             {"sector", "Sector?", "The sector, if a floor or a ceiling was hit."},
             {"floorIndex", "integer?", "The storey whose floor or ceiling was hit, counted from 1."},
             {"entityID", "integer", "The entity's id, or 4294967295 if no entity was hit."},
             {"wallID", "integer", "The wall's id, or 4294967295 if no wall was hit."},
             {"sectorID", "integer", "The sector's id, or 4294967295 if no floor or ceiling was hit."},
         }});

    Binder table(api, Scope::Kind::Table, "Game");
    table.function("Raycast(origin, direction, length, ignoredEntityID, requireCollider, rayType): RayHit?",
                   "Casts a ray, and returns the nearest hit or nil. With `requireCollider` it hits entities' solid "
                   "colliders, and otherwise a box the size of each entity's scale. Pass an id of 0 to ignore no "
                   "entity. With a `rayType` it calls `OnRay` on what it hits, with the ignored entity as the caster.",
                   [](lua_State* lua, Finite<Vec3> origin, Finite<Vec3> direction, double length, lua_Integer ignoredId,
                      bool requireCollider, std::optional<RayType> rayType) {
                       return pushRaycast(lua, origin, direction, length, static_cast<std::uint32_t>(ignoredId),
                                          requireCollider, rayType);
                   });
    table
        .function("LineOfSight(from, to)",
                  "Whether the line between two points is clear of walls, floors and ceilings.",
                  [](Game& game, Finite<Vec3> from, Finite<Vec3> to) {
                      return map::hasLineOfSight(game.stage.map, from.value, to.value);
                  })
        .cost = script::cost::query;
    table
        .function(
            "GetWallsCrossed(from, to)",
            "The walls that the line between two points crosses on the map, nearest first. Portals are included, and "
            "height is ignored.",
            [](Game& game, MapPoint from, MapPoint to) {
                std::vector<WallHandle> walls;
                for (const map::WallIndex wall : map::wallsCrossed(game.stage.map.geometry(), from.value, to.value))
                    walls.push_back(wallHandle(game, wall));
                return walls;
            })
        .cost = script::cost::query;
    table.function("OverlapSphere(center, radius, tag)",
                   "The enabled entities whose colliders or triggers touch a sphere, nearest first. The sphere reaches "
                   "through walls.",
                   [](Game& game, Finite<Vec3> center, float radius, std::optional<std::string_view> tag) {
                       return overlapSphere(game, center, radius, tag);
                   });
}

}  // namespace alcove::game
