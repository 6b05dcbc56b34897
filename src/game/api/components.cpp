// A class for each kind of component, with a property for each of its fields.

#include "declare.hpp"

#include <fmt/core.h>

namespace alcove::game {
namespace {

struct ComponentAccess {
    static const void* read(lua_State* lua, const Member&) { return script::check<ComponentHandle>(lua, 1).read(); }

    static void write(lua_State* lua, const Member& member) {
        const ComponentHandle& self = script::check<ComponentHandle>(lua, 1);
        void* component = const_cast<void*>(self.find());
        if (!component) return;
        // Stored before the entity is told, so that a refused value changes nothing, not even the version.
        script::storeField(lua, script::assignedValue, *member.field, component);
        self.touch();
        expectAsset(lua, *member.field, component);
    }
};

using script::Quick;

template <class T>
[[gnu::flatten]] bool getQuickly(lua_State*, const Member& member, const TValue& self, TValue& result) {
    Quick<T>::write(result, member.field->in<T>(Quick<ComponentHandle>::read(self).read()));
    return true;
}

template <class T>
[[gnu::flatten]] bool setQuickly(lua_State*, const Member& member, const TValue& self, const TValue& value) {
    void* component = Quick<Finite<T>>::fits(value) ? Quick<ComponentHandle>::read(self).touch() : nullptr;
    if (!component) return false;
    member.field->in<T>(component) = Quick<T>::read(value);
    member.field->wasWritten(component);
    return true;
}

void addQuickAccess(Member& member, const scene::Kind& kind) {
    member.field->visit(staleValueOf(kind), [&]<class T>(const T&) {
        if constexpr (script::QuicklyWritten<T>) member.quickGet = &getQuickly<T>;
        if constexpr (std::is_floating_point_v<T> || requires { T::length(); }) {
            if (member.set && !member.field->hasRange()) member.quickSet = &setQuickly<T>;
        }
    });
}

void writeExclusively(lua_State* lua, const Member& member) {
    ComponentAccess::write(lua, member);
    const ComponentHandle& self = script::check<ComponentHandle>(lua, 1);
    Game& game = gameOf(lua);
    if (game.stage.holds(self.entity) && member.field->in<bool>(self.read()))
        game.keepOnlyActive(self.entity, *self.kind, self.find());
}

void pushHandleFor(lua_State* lua, ReferenceKind kind, std::uint32_t id) {
    Game& game = gameOf(lua);
    if (id == nullReference) return lua_pushnil(lua);
    if (kind == ReferenceKind::Entity) return script::push(lua, game.stage.world.entity(game.stage.withId(id)));
    if (kind == ReferenceKind::Sector)
        return script::push(lua, sectorHandleOrNil(game, game.stage.map.sectorWithId(id)));
    const std::optional<map::WallIndex> wall = game.stage.map.wallWithId(id);
    wall ? script::push(lua, wallHandle(game, *wall)) : lua_pushnil(lua);
}

std::uint32_t idOfHandle(lua_State* lua, int index, ReferenceKind kind) {
    if (lua_isnil(lua, index)) return nullReference;
    if (kind == ReferenceKind::Sector) return script::get<SectorHandle>(lua, index).id;
    if (kind == ReferenceKind::Wall) return script::get<WallHandle>(lua, index).id;
    const auto handle = script::get<KnownEntity>(lua, index);
    if (!handle.entity.isAlive()) return nullReference;
    if (!gameOf(lua).stage.holds(handle.entity))
        throw script::BadArgument(index, "an entity of the level expected, got a prefab");
    return handle.id;
}

}  // namespace

void declareComponents(script::Api& api) {
    api.pushReference = &pushHandleFor;
    api.getReference = &idOfHandle;
    for (const scene::Kind& kind : scene::kinds()) {
        Binder type(api, Scope::Kind::Class, kind.about.name, kind.about.help);
        classOf(kind) = type.scope.index;
        type.property("isValid",
                      "False once the component has been removed. Its properties then read as their defaults, and "
                      "writing them does nothing.",
                      [](ComponentHandle self) { return self.find() != nullptr; });
        type.fields<ComponentAccess>(*kind.fields);
        for (Member& member : type.scope.members) {
            if (member.field && member.field->isPlain()) addQuickAccess(member, kind);
        }
        if (kind.about.exclusive) type.scope.find("isActive")->set = &writeExclusively;
        for (const Field& each : *kind.fields) {
            eachNestedField(each, [&](const Field& part) {
                if (part.enumType) api.enumeration(*part.enumType);
            });
        }
    }
}

}  // namespace alcove::game
