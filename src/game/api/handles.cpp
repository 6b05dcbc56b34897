#include "handles.hpp"

#include <alcove/scene/monster_ai.hpp>

#include <fmt/core.h>

namespace alcove::game {
namespace {

// The user values of an entity's handle.
constexpr int transformSlot = 1;
constexpr int partsSlot = 2;  ///< A table of its other components and its scripts.

std::size_t positionOf(const scene::Kind& kind) { return static_cast<std::size_t>(&kind - scene::kinds().data()); }

/// As `pushCached`, for the table in an entity's handle.
bool pushPart(lua_State* lua, int owner, lua_Integer key) {
    if (lua_getiuservalue(lua, owner, partsSlot) == LUA_TNIL) {
        lua_pop(lua, 1);
        script::pushHiddenTable(lua);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, owner, partsSlot);
    }
    if (lua_rawgeti(lua, -1, key) != LUA_TNIL) {
        lua_remove(lua, -2);
        return true;
    }
    // Before the table grows, it is rid of the parts that have been removed. The nil on top starts the walk.
    while (lua_next(lua, -2) != 0) {
        const auto* component = script::as<ComponentHandle>(lua, -1);
        const auto* behaviour = script::as<BehaviourHandle>(lua, -1);
        luai_charge(lua, script::cost::element);
        const bool isGone =
            component ? !component->kind->about.single && !component->find() : behaviour && !behaviour->find();
        lua_pop(lua, 1);
        if (!isGone) continue;
        lua_pushnil(lua);
        lua_rawseti(lua, -3, lua_tointeger(lua, -2));
    }
    return false;
}

lua_Integer partKey(ecs::InstanceId instance, std::int32_t kind) {
    return static_cast<lua_Integer>(instance) * 1024 + kind;
}

}  // namespace

const void* staleValueOf(const scene::Kind& kind) {
    static std::vector<ecs::AnyComponent> values = [] {
        std::vector<ecs::AnyComponent> made;
        for (const scene::Kind& each : scene::kinds()) {
            const ecs::ComponentView value = made.emplace_back(each.make()).view();
            if (const Field* isActive = findField(*each.fields, "isActive")) isActive->in<bool>(value.data()) = false;
            if (value.as<scene::MonsterAI>()) {
                for (const Field& field : *each.fields) {
                    if (field.isPlain()) field.visit(value.data(), []<class T>(T& member) { member = T{}; });
                }
            }
            if (auto* transform = value.as<scene::Transform>()) transform->scale = Vec3(0);
        }
        return made;
    }();
    return values[positionOf(kind)].view().data();
}

SectorHandle sectorHandle(const Game& game, map::SectorIndex index) {
    return {game.stage.map.sector(index).id, index, 0, game.stage.serial()};
}

std::optional<SectorHandle> sectorHandleOrNil(const Game& game, map::SectorIndex index) {
    return index == map::noSector ? std::nullopt : std::optional(sectorHandle(game, index));
}

WallHandle wallHandle(const Game& game, map::WallIndex index) {
    return {game.stage.map.geometry().origin(index).id, index, 0, game.stage.serial()};
}

bool pushCached(lua_State* lua, lua_Integer key, bool outlastsLevel) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, gameOf(lua).scripts.handleCache(outlastsLevel));
    const bool found = lua_rawgeti(lua, -1, key) != LUA_TNIL;
    found ? lua_remove(lua, -2) : lua_pop(lua, 1);
    return found;
}

void finishCaching(lua_State* lua, lua_Integer key) {
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, key);
    lua_remove(lua, -2);
}

void pushEntity(lua_State* lua, const KnownEntity& handle) {
    if (pushCached(lua, handle.id, handle.entity.world() != &gameOf(lua).stage.world)) {
        const auto* cached = script::as<KnownEntity>(lua, -1);
        if (cached && cached->entity == handle.entity) return;
        // The id is from an earlier level, and now names someone else.
        lua_pop(lua, 1);
        return script::pushUserdata(lua, handle, userValuesOfEntity);
    }
    script::pushUserdata(lua, handle, userValuesOfEntity);
    finishCaching(lua, handle.id);
}

void pushComponent(lua_State* lua, int owner, const ComponentHandle& handle) {
    // Nearly every script asks for its Transform in every frame, so that has a place of its own.
    if (handle.isTransform()) {
        if (lua_getiuservalue(lua, owner, transformSlot) != LUA_TNIL) return;
        script::pushUserdata(lua, handle, 0, classOf(*handle.kind));
        lua_copy(lua, -1, -2);
        lua_setiuservalue(lua, owner, transformSlot);
        return;
    }
    const lua_Integer key = partKey(handle.instance, handle.kind->about.number);
    if (pushPart(lua, owner, key)) return;
    script::pushUserdata(lua, handle, 0, classOf(*handle.kind));
    finishCaching(lua, key);
}

void pushBehaviour(lua_State* lua, int owner, const BehaviourHandle& handle) {
    const lua_Integer key = partKey(handle.attachment, -1);
    if (pushPart(lua, owner, key)) return;
    script::pushUserdata(lua, handle, userValuesOfBehaviour);
    finishCaching(lua, key);
}

bool identifyHandle(void* memory, script::Identity& identity) {
    const auto name = [&](auto number, ecs::EntityId entity, ecs::InstanceId part, std::int32_t kind) {
        identity = {*static_cast<const std::uint32_t*>(memory),
                    number,
                    entity.index,
                    entity.generation,
                    static_cast<std::uint32_t>(part),
                    static_cast<std::uint32_t>(kind)};
        return true;
    };
    if (const auto* known = script::taggedValue<KnownEntity>(memory)) return name(known->id, known->entity, {}, 0);
    if (const auto* behaviour = script::taggedValue<BehaviourHandle>(memory))
        return name(behaviour->owner.id, behaviour->owner.entity, behaviour->attachment, 0);
    // Not by its entity's id, which is gone once the entity is.
    const auto* component = script::taggedValue<ComponentHandle>(memory);
    const ecs::EntityId owner = component ? ecs::EntityId(component->entity) : ecs::EntityId{};
    return component && name(owner.index, owner, component->instance, component->kind->about.number);
}

PlayerNumber ownerOfHandle(void* memory) {
    const auto* known = script::taggedValue<KnownEntity>(memory);
    return known ? ownerOf(known->entity) : nobody;
}

void prefetchBehindHandle(void* memory) {
    if (const auto* known = script::taggedValue<KnownEntity>(memory))
        __builtin_prefetch(known->entity.find<const scene::Transform>());
}

int& classOf(const scene::Kind& kind) {
    static std::vector<int> classes(scene::kinds().size());
    return classes[positionOf(kind)];
}

const EnumType& componentEnum() {
    static const EnumType type = [] {
        EnumType made{"Component",
                      "The types of component, as `AddComponent`, `HasComponent` and similar functions take them.",
                      {}};
        for (const scene::Kind& kind : scene::kinds())
            made.options.push_back({std::string(kind.about.name), kind.about.number});
        return made;
    }();
    return type;
}

std::size_t positionIn(lua_Integer given, std::size_t count, std::string_view things) {
    if (given < 1 || static_cast<std::size_t>(given) > count) {
        throw ScriptError(fmt::format("the index {} is out of range: it counts from 1, and the number of {} is {}",
                                      given, things, count));
    }
    return static_cast<std::size_t>(given - 1);
}

void expectAsset(lua_State* lua, const std::string& path, AssetKind kind) {
    gameOf(lua).assetCache.expect(path, kind, [&] { return script::whereIn(lua); });
}

void expectAsset(lua_State* lua, const Field& field, const void* owner) {
    if (field.compound) eachLeaf(field, owner, [&](const Field& leaf, const void* at) { expectAsset(lua, leaf, at); });
    if (field.asset != AssetKind::None) expectAsset(lua, field.in<std::string>(owner), field.asset);
}

}  // namespace alcove::game
