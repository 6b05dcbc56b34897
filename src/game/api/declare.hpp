#pragma once

// The parts of the script API. Each is one file in this folder.

#include "handles.hpp"

namespace alcove::game {

void declareEntity(script::Api& api);
void declareEntityCopying(script::Api& api);
void declareBehaviour(script::Api& api);
void declareComponents(script::Api& api);
void declareBodies(script::Api& api);
void declareMedia(script::Api& api);
void declareAnimator(script::Api& api);
void declareSector(script::Api& api);
void declareLighting(script::Api& api);
void declareSurfaces(script::Api& api);
void declareGame(script::Api& api);
void declareRays(script::Api& api);
void declareRoutes(script::Api& api);
void declareParticles(script::Api& api);
void declarePresentation(script::Api& api);
void declareEffects(script::Api& api);
void declareInterface(script::Api& api);
void declareLogic(script::Api& api);
void declareMonsters(script::Api& api);
void declarePlayers(script::Api& api);
void declareTime(script::Api& api);
void declareInput(script::Api& api);
void declareSaving(script::Api& api);
/// After the members that they stand for.
void declareOldSpellings(script::Api& api);

/// The binder for more members of a component's class.
template <class T>
Binder classFor(script::Api& api) {
    return {api, Scope::Kind::Class, T::about.name};
}

/// Declares `isValid` and `id` for a sector, storey or wall.
template <class Handle>
void declareIdentity(Binder& type, bool hasId = true) {
    type.property("isValid", "False once its level has ended. After that, only `id` can be read.",
                  [](lua_State* lua) { return script::check<Handle>(lua, 1).isIn(gameOf(lua).stage); });
    if (hasId)
        type.property("id", "Its id, which is unique in the level.",
                      [](lua_State* lua) { return script::check<Handle>(lua, 1).id; });
}

/// Throws unless the project lists the tag, or the level's file uses it.
void requireKnownTag(const Game& game, std::string_view tag);

/// Declares the members for tags. `TagsOf{}(game, handle)` gives the list, and `Retag{}(game, handle, tags)` replaces
/// it.
template <class Handle, class TagsOf, class Retag>
void declareTags(Binder& type, TagsOf, Retag) {
    static constexpr auto setTag = [](Game& game, Handle self, const std::string& tag, bool isWanted) {
        const std::span<const std::string> before = TagsOf{}(game, self);
        const bool has = std::ranges::count(before, tag) > 0;
        if (!has) requireKnownTag(game, tag);
        if (has == isWanted) return false;
        std::vector<std::string> tags(before.begin(), before.end());
        isWanted ? tags.push_back(tag) : static_cast<void>(std::erase(tags, tag));
        return Retag{}(game, self, std::move(tags));
    };
    type.function("AddTag(tag)", "Adds one of the project's tags. Returns false if it already had the tag.",
                  [](Game& game, Handle self, const std::string& tag) { return setTag(game, self, tag, true); });
    type.function("RemoveTag(tag)", "Removes a tag. Returns false if it did not have the tag.",
                  [](Game& game, Handle self, const std::string& tag) { return setTag(game, self, tag, false); });
    type.property("tagCount", "How many tags it has.",
                  [](Game& game, Handle self) { return TagsOf{}(game, self).size(); });
    type.function("HasTag(tag)", "Whether it has the tag.", [](Game& game, Handle self, std::string_view tag) {
        return std::ranges::count(TagsOf{}(game, self), tag) > 0;
    });
    type.function("GetTag(index)", "The tag at an index, counted from 1.",
                  [](Game& game, Handle self, lua_Integer index) {
                      const std::span<const std::string> tags = TagsOf{}(game, self);
                      return tags[positionIn(index, tags.size(), "tags")];
                  });
}

/// An argument that is an entity, or the path of a prefab. Not alive if there is no such thing.
ecs::Entity sourceOf(Game& game, Any source);

/// Attaches the script that a name or a path means, and pushes its Behaviour.
Pushed pushNewScript(lua_State* lua, ecs::Entity entity, std::string_view name);
/// Throws unless the entity could take a component of this kind.
void requireFit(ecs::Entity entity, const scene::Kind& kind);

enum class RayType : std::int32_t { General, Interact, LineOfSight, Bullet, Custom };
const EnumType& describe(RayType);

/// Pushes the table that `Game.Raycast` returns, or nil.
Pushed pushRaycast(lua_State* lua, Vec3 origin, Vec3 direction, double length, std::uint32_t ignoredId,
                   bool requireCollider, std::optional<RayType> rayType = std::nullopt);

/// Throws `ScriptError`, with the path from `name` to whatever in the table cannot be saved.
SavedTable savedTableOf(Any table, const std::string& name);
void pushSaved(lua_State* lua, const Saves::Saved& value);

/// Gives a player a new `data` table, or takes it away.
void renewPlayerData(Game& game, PlayerNumber number, bool isPresent);

/// Replaces the `Invoke` function on top of the stack with one that belongs to this script, whoever calls it.
void bindInvoke(lua_State* lua, script::InstanceRef owner);

}  // namespace alcove::game
