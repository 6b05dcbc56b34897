// Making entities, and copying and moving what they hold.

#include "declare.hpp"

#include <alcove/ecs/entity.hpp>
#include <alcove/game/detail/references.hpp>
#include <alcove/scene/bodies.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

using ecs::Entity;
using scene::Transform;

constexpr std::size_t mostInOneCall = 1'000'000;

Entity requireSource(Game& game, Any argument) {
    const Entity source = sourceOf(game, argument);
    if (!source.isAlive()) throw script::BadArgument(argument.index, "it has been destroyed, or cannot be read");
    return source;
}

/// Against the budget, for making so many entities.
void chargeEntities(Game& game, std::size_t count) {
    constexpr script::Work costOfEntity = 1000;
    game.scripts.vm.budget.chargeEngine(game.scripts.vm.activeThread(),
                                        costOfEntity * static_cast<script::Work>(count));
}

Entity spawnCharged(Game& game, Entity source) {
    const std::size_t before = game.stage.allEntities().size();
    const Entity made = game.spawn(source);
    chargeEntities(game, game.stage.allEntities().size() - before);
    return made;
}

/// A copy of an entity of the level starts at rest, and its scripts refer to what the original's do.
Entity spawnCopy(Game& game, Entity source) {
    const Entity made = spawnCharged(game, source);
    if (!game.stage.holds(source)) return made;
    game.stage.rename(made, std::string(source.name()) + "Copy");
    for (scene::Rigidbody& body : made.all<scene::Rigidbody>()) body.velocity = Vec3(0);
    auto original = source.all<const Script>().begin();
    for (Script& each : made.all<Script>()) each.links = (*original++).links;
    return made;
}

Entity create(Game& game, Any what, std::optional<Finite<Vec3>> position, std::optional<Finite<Quat>> rotation) {
    const bool isBlank = what.isNil() || what.type() == LUA_TBOOLEAN;
    if (!isBlank && what.type() != LUA_TSTRING && !script::as<KnownEntity>(what.lua, what.index)) {
        script::throwExpected(what.lua, what.index, "boolean, Entity or the path of a prefab");
    }
    const Entity source = isBlank ? Entity{} : sourceOf(game, what);
    if (!isBlank && !source.isAlive()) return {};
    const bool isUI = isBlank ? lua_toboolean(what.lua, what.index) != 0 : !source.has<Transform>();
    if (isUI && (position || rotation))
        throw ScriptError("an entity with no Transform cannot be given a position or rotation");

    if (isBlank) chargeEntities(game, 1);
    const Entity made = isBlank ? game.stage.create(isUI) : spawnCopy(game, source);
    if (isBlank) game.claimUI(made);
    if (position) made.get<Transform>().moveTo(*position);
    if (rotation) made.get<Transform>().rotation = normalizedRotation(*rotation);
    if (position || rotation) game.stage.carryChildren(made);
    return made;
}

void copyFrom(Game& game, Entity self, Any from, std::optional<bool> copyHierarchy) {
    const Entity source = requireSource(game, from);
    if (!self.isAlive() || source == self) return;
    if (!game.stage.holds(self)) throw ScriptError("a prefab cannot be overwritten");
    if (copyHierarchy.value_or(true)) {
        const std::vector<Entity> family = source.tree();
        chargeEntities(game, family.size());
        game.stage.requireRoomFor(family.size() - 1);
        Stage::requireRoomUnder(self.parent(), family);
    }
    const std::vector<std::string> tags = source.read<scene::Identity>().tags;
    const std::vector<std::uint32_t> ids = idsInTree(source);
    self.copyFrom(source, copyHierarchy.value_or(true));
    if (!self.isAlive()) return;
    game.stage.retag(self, tags);
    const std::vector<Entity> copies = copyHierarchy.value_or(true) ? self.tree() : std::vector{self};
    redirectReferences(ids, copies);
    for (const Entity member : copies) game.initializeCopy(member);
    game.stage.refreshAbsence(self);
}

ComponentHandle move(Entity self, ComponentHandle component, Entity destination) {
    if (component.entity != self || !component.find()) throw ScriptError("the entity does not have that component");
    if (destination == self) return component;
    if (!destination.isAlive()) throw ScriptError("the destination has been destroyed");
    if (destination.world() != self.world())
        throw ScriptError("a component cannot move between a prefab and the level");
    const scene::Kind& kind = *component.kind;
    requireFit(destination, kind);
    if (kind.about.single && destination.read(*kind.type, ecs::InstanceId::None)) {
        throw ScriptError(fmt::format("the destination already has a {}", kind.about.name));
    }
    self.moveComponent(*kind.type, component.instance, destination);
    return {destination, &kind, destination.instances(*kind.type).back()};
}

}  // namespace

Entity sourceOf(Game& game, Any source) {
    if (source.type() == LUA_TSTRING) return game.prefab(source.to<std::string_view>(), script::whereIn(source.lua));
    return source.to<Entity>();
}

void declareEntityCopying(script::Api& api) {
    Binder table(api, Scope::Kind::Table, "Game");
    table.function("CreateEntity(source: boolean|Entity|string?, position, rotation)",
                   "Creates an entity. With no `source` it is an empty world entity, and with `true` an empty UI "
                   "entity. Given an entity, a prefab or a prefab's path, it returns a copy, or nil if the source no "
                   "longer exists. A copy's scripts start in the next frame.",
                   [](Game& game, Any source, std::optional<Finite<Vec3>> position,
                      std::optional<Finite<Quat>> rotation) { return create(game, source, position, rotation); });
    table.function("CreateEntities(count, source: Entity|string?)",
                   "Creates `count` empty entities, or that many copies of `source`.",
                   [](Game& game, std::size_t count, Any what) {
                       if (count > mostInOneCall)
                           throw script::BadArgument(1, fmt::format("at most {} can be made at once", mostInOneCall));
                       if (what.isNil()) {
                           chargeEntities(game, count);
                           return game.stage.createMany(count);
                       }
                       const Entity source = requireSource(game, what);
                       game.stage.requireRoomFor(count * source.tree().size());
                       std::vector<Entity> made(count);
                       for (Entity& each : made) {
                           game.scripts.vm.budget.spend(what.lua, 0);
                           each = spawnCopy(game, source);
                       }
                       return made;
                   });

    Binder type(api, Scope::Kind::Class, "Entity");
    type.function("Clone(name)",
                  "Returns a copy of the entity and its descendants. The copy has no parent, and references among the "
                  "copied entities point to the copies.",
                  [](Game& game, Entity self, std::optional<std::string_view> name) {
                      const Entity made = self.isAlive() ? spawnCharged(game, self) : Entity{};
                      if (made.isAlive() && name) game.stage.rename(made, *name);
                      return made;
                  });
    type.function("CopyFrom(source: Entity|string, copyHierarchy)",
                  "Replaces the entity's components, scripts and tags with copies of the source's. Its children are "
                  "replaced too, unless `copyHierarchy` is false. It keeps its id and name.",
                  [](Game& game, Entity self, Any source, std::optional<bool> copyHierarchy) {
                      copyFrom(game, self, source, copyHierarchy);
                  });
    type.function("SetAs(component, source: Entity|string)",
                  "Replaces the entity's components of one type with copies of the source's. If the source has none, "
                  "they are removed.",
                  [](Game& game, Entity self, KindArgument which, Any from) {
                      const Entity source = requireSource(game, from);
                      if (!self.isAlive() || source == self) return;
                      if (source.read(*which.kind.type, ecs::InstanceId::None)) requireFit(self, which.kind);
                      self.setAs(*which.kind.type, source);
                      game.initializeCopy(self, &which.kind);
                  });
    type.function(
        "MoveComponent(component, destination): any",
        "Moves one of its components to another entity, and returns the new handle.",
        [](Entity self, ComponentHandle component, Entity destination) { return move(self, component, destination); });
}

}  // namespace alcove::game
