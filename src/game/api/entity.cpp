// The Entity class: what an entity is, and adding and removing its components.

#include "declare.hpp"

#include <alcove/scene/transform.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

using ecs::Entity;
using scene::Identity;
using scene::Kind;
using scene::Persistence;

std::string_view helpOf(std::string_view key) { return findField(fieldsOf<scene::EntityPlan>(), key)->help; }

const Kind& kindOf(const Member& member) { return *static_cast<const Kind*>(member.data); }

bool has(Entity entity, const Kind& kind) { return entity.read(*kind.type, ecs::InstanceId::None) != nullptr; }

ComponentHandle add(Entity entity, const Kind& kind) {
    if (!entity.isAlive()) return {};
    if (!kind.about.single || !has(entity, kind)) entity.add(kind.make());
    return {entity, &kind, entity.instances(*kind.type).back()};
}

void declareState(Binder& type) {
    type.property("id", "The entity's id. It is unique in the level, and is never reused there.",
                  [](KnownEntity self) { return self.id; });
    type.property(
        "isValid",
        "False once the entity has been destroyed. Its properties then read as empty, and writing them does nothing.",
        [](Entity self) { return self.isAlive(); });
    type.property(
        "name", "The entity's name, which need not be unique.", [](Entity self) { return self.name(); },
        [](Game& game, Entity self, std::string_view name) {
            if (self.isAlive()) game.stage.rename(self, name);
        });
    type.property(
        "enabled", helpOf("enabled"), [](Entity self) { return self.isAlive() && self.read<Identity>().enabled; },
        [](Game& game, Entity self, bool enabled) {
            if (!self.isAlive()) return;
            self.get<Identity>().enabled = enabled;
            game.scripts.noteEnabled(self);
        });
    type.property(
        "isActive", helpOf("isActive"), [](Entity self) { return self.isAlive() && self.read<Identity>().isActive; },
        [](Game& game, Entity self, bool isActive) {
            if (!self.isAlive() || self.read<Identity>().isActive == isActive) return;
            game.stage.setActive(self, isActive);
            if (isActive) game.scripts.startFamily(self);
        });
    type.property(
        "persists", helpOf("persists"),
        [](Entity self) { return self.has<Persistence>() && self.read<Persistence>().persists; },
        [](Game& game, Entity self, bool persists) {
            if (self.isAlive()) game.stage.persistenceOf(self).persists = persists;
        });
    type.property(
        "persistenceKey", helpOf("persistenceKey"),
        [](Entity self) { return self.has<Persistence>() ? self.read<Persistence>().key : ""; },
        [](Game& game, Entity self, const std::string& key) {
            if (self.isAlive()) game.stage.persistenceOf(self).key = key;
        });
    type.property(
        "generation",
        "How many times the entity's slot in the entity pool has been used. It is 0 once the entity is destroyed.",
        [](Entity self) { return self.generation(); });
    type.property("version",
                  "A counter that changes whenever one of the entity's components is added, removed or written.",
                  [](Entity self) { return self.version(); });
    type.property(
        "lifetime", "Whether the entity is destroyed automatically at the end of a frame. See `EntityFlag`.",
        [](Entity self) { return self.flag(); },
        [](Entity self, ecs::EntityFlag flag) {
            if (self.isAlive()) self.setFlag(flag);
        });
    declareTags<Entity>(
        type,
        [](Game&, Entity self) {
            return self.isAlive() ? std::span(self.read<Identity>().tags) : std::span<const std::string>{};
        },
        [](Game& game, Entity self, std::vector<std::string> tags) {
            if (self.isAlive()) game.stage.retag(self, std::move(tags));
            return self.isAlive();
        });
    type.property("isPlayer", "Whether it is tagged `Player` or has an active PlayerController.",
                  [](Entity self) { return isPlayer(self); });
    type.function("GetSector()",
                  "The sector that the entity was in at the end of the last frame, or nil if it was outside the map.",
                  [](Game& game, Entity self) {
                      return sectorHandleOrNil(
                          game, self.has<scene::Transform>() ? self.read<Identity>().sector : map::noSector);
                  });
    type.function("Destroy()", "Destroys it and its descendants at the end of the frame.", [](Game& game, Entity self) {
        if (game.stage.holds(self)) self.destroyLater();
    });
    type.function("__tostring()", "Its name, id, generation and version.", [](KnownEntity self) {
        if (!self.entity.isAlive()) return fmt::format("Entity #{} (invalid)", self.id);
        return fmt::format("Entity '{}' #{} generation {} version {}", self.entity.name(), self.id,
                           self.entity.generation(), self.entity.version());
    });
}

void declareFamily(Binder& type) {
    type.property(
        "parent: Entity?",
        "The entity's parent, or nil. A child moves, turns and is destroyed with its parent, but its position is still "
        "given in world space.",
        [](Entity self) { return self.parent(); },
        [](Game& game, Entity self, std::optional<Entity> parent) {
            if (!self.isAlive()) return;
            if (parent && !self.world()->contains(*parent)) {
                throw ScriptError(parent->isAlive() ? "a prefab and an entity of the level cannot be parent and child"
                                                    : "the parent has been destroyed");
            }
            try {
                game.stage.setParent(self, parent.value_or(Entity{}));
            } catch (const ecs::HierarchyCycle&) {
                throw ScriptError("an entity cannot be its own ancestor");
            }
        });
    type.function("GetChildren()", "The entity's children, in the order in which they were added.",
                  [](Entity self) { return self.children(); });
}

/// The Transform's handle, once made, is the entity's first user value.
[[gnu::flatten]] bool getTransformQuickly(lua_State*, const Member&, const TValue& self, TValue& result) {
    const TValue& handle = script::raw::firstUserValue(self);
    if (ttisnil(&handle) || !script::Quick<Entity>::read(self).has<scene::Transform>()) return false;
    script::raw::set(result, handle);
    return true;
}

void declareAccessors(Binder& type) {
    for (const Kind& kind : scene::kinds()) {
        const std::string_view name = kind.about.name;
        Member& first = type.declare(
            Member::Kind::Property, fmt::format("{}: {}", kind.property, name),
            fmt::format("The entity's {}{}, or nil if it has none.", kind.about.single ? "" : "first ", name));
        first.data = &kind;
        first.get = [](lua_State* lua, const Member& member) {
            const Entity self = script::check<KnownEntity>(lua, 1).entity;
            const Kind& wanted = kindOf(member);
            const ComponentHandle handle{
                self, &wanted, wanted.about.single ? ecs::InstanceId::None : self.firstInstance(*wanted.type)};
            handle.find() ? pushComponent(lua, 1, handle) : lua_pushnil(lua);
        };
        Member& flag = type.declare(Member::Kind::Property, fmt::format("has{}: boolean", name),
                                    "Whether the entity has this component.");
        flag.data = &kind;
        flag.get = [](lua_State* lua, const Member& member) {
            script::push(lua, has(script::get<Entity>(lua, 1), kindOf(member)));
        };
    }
    type.scope.find("transform")->quickGet = &getTransformQuickly;
}

void declareChanges(Binder& type) {
    type.function("HasComponent(component)", "Whether the entity has a component of that type.",
                  [](Entity self, KindArgument which) { return has(self, which.kind); });
    type.function("GetComponents(component): any[]", "All of the entity's components of that type, in order.",
                  [](Entity self, KindArgument which) {
                      std::vector<ComponentHandle> found;
                      for (const ecs::InstanceId instance : self.instances(*which.kind.type))
                          found.push_back({self, &which.kind, instance});
                      return found;
                  });
    type.function("AddComponent(component: Component|string): any",
                  "Adds a component after any others of its type, and returns it. If the entity can have only one, "
                  "such as a Transform, an existing one is returned. Given a script's name or path, it attaches the "
                  "script, calls its `OnEnable` and returns its Behaviour.",
                  [](Entity self, Any which) {
                      if (which.type() == LUA_TSTRING)
                          return pushNewScript(which.lua, self, which.to<std::string_view>());
                      const Kind& kind = which.to<KindArgument>().kind;
                      requireFit(self, kind);
                      script::push(which.lua, add(self, kind));
                      return Pushed{};
                  })
        .cost = script::cost::query;
    type.function("AddComponents(...: Component): any ...",
                  "Adds several components, and returns each of them. If one cannot be added, none is.",
                  [](Entity self, Any first) {
                      std::vector<const Kind*> wanted;
                      for (const Any& argument : first.onward()) wanted.push_back(&argument.to<KindArgument>().kind);
                      const auto isWanted = [&](const Kind& kind) { return std::ranges::count(wanted, &kind) > 0; };
                      for (const Kind* kind : wanted) {
                          requireFit(self, *kind);
                          if ((isWanted(scene::kindOf<scene::Transform>()) && !kind->fits(false)) ||
                              (isWanted(scene::kindOf<scene::UITransform>()) && !kind->fits(true))) {
                              throw ScriptError("world and UI components cannot go on one entity");
                          }
                      }
                      luaL_checkstack(first.lua, static_cast<int>(wanted.size()) + LUA_MINSTACK, nullptr);
                      for (const Kind* kind : wanted) script::push(first.lua, add(self, *kind));
                      return Pushed{static_cast<int>(wanted.size())};
                  })
        .cost = script::cost::query;
    type.function("RemoveComponent(component: Component|AnyComponent)",
                  "Immediately removes the given component, or all components of the given type. Returns false if "
                  "there was nothing to remove.",
                  [](Entity self, Any which) {
                      const auto* handle = script::as<ComponentHandle>(which.lua, which.index);
                      if (!handle) return self.remove(*which.to<KindArgument>().kind.type);
                      if (self.isAlive() && handle->entity != self)
                          throw ScriptError("that component belongs to another entity");
                      return self.remove(*handle->kind->type, handle->instance);
                  });
    type.function("RemoveAllComponents()", "Removes every component, including the Transform. Scripts stay attached.",
                  [](Entity self) {
                      for (const Kind& kind : scene::kinds()) self.remove(*kind.type);
                  });
}

}  // namespace

void requireFit(Entity entity, const Kind& kind) {
    if (entity.has<scene::Transform>() && !kind.fits(false))
        throw ScriptError(fmt::format("a {} cannot go on a world entity", kind.about.name));
    if (entity.has<scene::UITransform>() && !kind.fits(true))
        throw ScriptError(fmt::format("a {} cannot go on a UI entity", kind.about.name));
}

void declareEntity(script::Api& api) {
    api.enumeration(componentEnum());
    api.enumeration(describe(ecs::EntityFlag{}));
    Binder type = Binder::forClass<KnownEntity>(api,
                                                "An object in the level, or a prefab outside it. In a script, the "
                                                "global `entity` is the entity that the script is on.");
    declareState(type);
    declareFamily(type);
    declareAccessors(type);
    declareChanges(type);
}

}  // namespace alcove::game
