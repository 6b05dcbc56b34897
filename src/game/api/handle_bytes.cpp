// Handles in a saved game. Each is checked whenever it is used, so any numbers in one are safe.

#include "handles.hpp"

namespace alcove::game {
namespace {

/// The numbers are part of the format.
enum class HandleTag : std::uint8_t { Entity, Component, Behaviour, Sector, Storey, Wall, Player };
enum class HandleWorld : std::uint8_t { None, Level, Templates };

std::uint32_t readWord(ByteReader& in) {
    return static_cast<std::uint32_t>(in.below(std::size_t{UINT32_MAX} + 1, "a handle is out of range"));
}

void writeEntity(ByteWriter& out, ecs::Entity entity, const Stage& stage) {
    out.fixed(!entity.world()                  ? HandleWorld::None
              : entity.world() == &stage.world ? HandleWorld::Level
                                               : HandleWorld::Templates);
    out.whole(entity.entityId().index);
    out.whole(entity.entityId().generation);
}

ecs::Entity readEntity(ByteReader& in, Stage& stage) {
    const auto world = in.fixed<HandleWorld>();
    const ecs::EntityId id{readWord(in), readWord(in)};
    requireThat(world <= HandleWorld::Templates, "a handle is out of range");
    if (world == HandleWorld::None) return {};
    return (world == HandleWorld::Level ? stage.world : stage.templates).entity(id);
}

template <class Handle>
bool writeMapHandle(ByteWriter& out, HandleTag tag, void* memory) {
    const auto* handle = script::taggedValue<Handle>(memory);
    if (!handle) return false;
    out.fixed(tag);
    for (const std::uint32_t word : {handle->id, handle->index, handle->storey, handle->level}) out.whole(word);
    return true;
}

template <class Handle>
void pushMapHandle(ByteReader& in, lua_State* lua) {
    script::pushUserdata(lua, Handle{readWord(in), readWord(in), readWord(in), readWord(in)});
}

}  // namespace

void writeHandle(ByteWriter& out, void* memory, lua_State* lua) {
    const Stage& stage = gameOf(lua).stage;
    if (const auto* known = script::taggedValue<KnownEntity>(memory)) {
        out.fixed(HandleTag::Entity);
        writeEntity(out, known->entity, stage);
        out.whole(known->id);
    } else if (const auto* component = script::taggedValue<ComponentHandle>(memory)) {
        out.fixed(HandleTag::Component);
        out.text(component->kind->about.name);
        writeEntity(out, component->entity, stage);
        out.whole(static_cast<std::uint32_t>(component->instance));
    } else if (const auto* behaviour = script::taggedValue<BehaviourHandle>(memory)) {
        out.fixed(HandleTag::Behaviour);
        writeEntity(out, behaviour->owner.entity, stage);
        out.whole(behaviour->owner.id);
        out.whole(static_cast<std::uint32_t>(behaviour->attachment));
    } else if (const auto* player = script::taggedValue<PlayerHandle>(memory)) {
        out.fixed(HandleTag::Player);
        out.whole(static_cast<std::uint32_t>(player->number));
        out.whole(player->departures);
    } else {
        requireThat(writeMapHandle<SectorHandle>(out, HandleTag::Sector, memory) ||
                        writeMapHandle<StoreyHandle>(out, HandleTag::Storey, memory) ||
                        writeMapHandle<WallHandle>(out, HandleTag::Wall, memory),
                    "a script holds userdata of a class that is not Alcove's");
    }
}

void pushHandle(ByteReader& in, lua_State* lua) {
    Stage& stage = gameOf(lua).stage;
    switch (in.fixed<HandleTag>()) {
        case HandleTag::Entity:
            return script::pushUserdata(lua, KnownEntity{readEntity(in, stage), readWord(in)}, userValuesOfEntity);
        case HandleTag::Component: {
            const scene::Kind* kind = scene::findKind(in.text());
            requireThat(kind != nullptr, "it needs a component that this Alcove does not have");
            const ComponentHandle handle{readEntity(in, stage), kind, ecs::InstanceId{readWord(in)}};
            return script::pushUserdata(lua, handle, 0, classOf(*kind));
        }
        case HandleTag::Behaviour: {
            const BehaviourHandle handle{{readEntity(in, stage), readWord(in)}, ecs::InstanceId{readWord(in)}};
            return script::pushUserdata(lua, handle, userValuesOfBehaviour);
        }
        case HandleTag::Sector: return pushMapHandle<SectorHandle>(in, lua);
        case HandleTag::Storey: return pushMapHandle<StoreyHandle>(in, lua);
        case HandleTag::Wall: return pushMapHandle<WallHandle>(in, lua);
        case HandleTag::Player: {
            const auto number = static_cast<PlayerNumber>(in.below(scene::mostPlayers + 1, "a handle is out of range"));
            return script::pushUserdata(lua, PlayerHandle{number, readWord(in)});
        }
        default: refuseInput("a handle has an unknown type");
    }
}

}  // namespace alcove::game
