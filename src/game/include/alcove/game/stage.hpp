#pragma once

#include <alcove/core/stamped.hpp>
#include <alcove/core/state.hpp>
#include <alcove/core/text.hpp>
#include <alcove/ecs/entity.hpp>
#include <alcove/game/detail/entity_list.hpp>
#include <alcove/game/particles.hpp>
#include <alcove/game/routes.hpp>
#include <alcove/map/sound_paths.hpp>
#include <alcove/scene/identity.hpp>
#include <alcove/scene/level.hpp>

#include <unordered_map>

namespace alcove::game {

/// An entity with its id, which a script can still read once the entity is gone.
struct KnownEntity {
    ecs::Entity entity;
    std::uint32_t id = scene::noId;

    ALCOVE_STATE(entity, id);
};

/// An entity's move between sectors.
struct Crossing {
    KnownEntity who;
    map::SectorIndex from;
    map::SectorIndex to;
    bool isFirstSight;

    ALCOVE_STATE(who, from, to, isFirstSight);
};

/// An entity's move over the map in one frame.
struct Movement {
    KnownEntity who;
    Vec2 from;
    Vec2 to;
};

/// Which of the entities that persist go along into the next level.
enum class Carry : std::uint8_t {
    Nobody,
    Visitors,  ///< Those that have come from another level's file.
    Everyone,
};

/// The state of a `Stage`, besides its map, its settings and its two worlds.
struct StageState {
    double skySpin = 0;  ///< Degrees.
    Routes routes;
    /// Things in the air whose feet a moving floor reached in the last frame. If it goes on, it leaves them there.
    std::vector<std::uint32_t> passedByFloors;
    Particles particles;
    Stains stains;
    std::vector<std::uint32_t> noises;  ///< By sector, the id of whoever was last heard there, or 0. It may be empty.
    std::map<std::uint32_t, std::vector<std::uint32_t>>
        wallsTouched;  ///< By an entity's id, those of walls with scripts.

    /// Roughly what a copy takes, beyond the struct itself.
    [[nodiscard]] std::size_t sizeInBytes() const { return particles.all().size_bytes(); }

protected:
    using Index = std::unordered_map<std::string, EntityList, StringHash, std::equal_to<>>;
    /// Where an entity stood when its sector was last worked out.
    struct Placement {
        Vec2 point{};
        map::SectorIndex sector = map::noSector;

        ALCOVE_STATE(point, sector);
    };

    std::shared_ptr<const scene::Level> level_ = std::make_shared<scene::Level>();
    std::uint32_t serial_ = 0;
    std::uint32_t lastId_ = 0;
    std::uint32_t lastOrder_ = 0;
    std::uint32_t lastTemplateId_ = 4'000'000'000;  ///< Well apart from the entities of any level.
    Stamped<std::unordered_map<std::uint32_t, ecs::EntityId>> byId_;
    EntityList allEntities_;
    Stamped<Index> byName_;
    Stamped<Index> byTag_;
    std::vector<EntityList> occupants_;
    /// By slot, so that an entity costs little unless it changes its sector.
    std::vector<Placement> placements_;
    std::vector<ecs::EntityId> unplaced_;  ///< Those that are new, or have lost their Transform.
    std::vector<Crossing> crossings_;
    std::vector<std::uint32_t> destroyedIds_;
    /// By its id in the level's file, that of each entity which has had to take another.
    std::map<std::uint32_t, std::uint32_t> renumbered_;

    ALCOVE_STATE_AND_CACHES((level_, serial_, skySpin, routes, passedByFloors, particles, stains, noises, wallsTouched,
                             lastId_, lastOrder_, lastTemplateId_, placements_, unplaced_, crossings_, destroyedIds_,
                             renumbered_),
                            (byId_, allEntities_, byName_, byTag_, occupants_));
};

/// The level in play: its map, its entities, and the indexes that find them.
class Stage : public StageState {
public:
    struct Arrival {
        ecs::Entity entity;
        const scene::Kind* only = nullptr;
    };

    Stage();

    /// Replaces the level. The world stays, so that the generations of its slots keep old handles dead.
    /// Returns each entity that is new, and each of `survivors` with each kind of component that it has gained.
    std::vector<Arrival> load(std::shared_ptr<const scene::Level> level, std::span<const ecs::Entity> survivors = {});
    void clear(std::span<const ecs::Entity> survivors = {});
    /// Those that persist, with their descendants.
    [[nodiscard]] std::vector<ecs::Entity> survivors(Carry carry);
    /// Replaces the contents of `world` or `templates`. Throws `InputError`.
    static void readWorld(ecs::World& into, std::string_view bytes);
    /// After all of it has been read from a saved game. Throws `InputError` if its parts do not fit together.
    void finishLoading(std::shared_ptr<const scene::Level> level);

    [[nodiscard]] const scene::Level& level() const { return *level_; }
    [[nodiscard]] const std::shared_ptr<const scene::Level>& sharedLevel() const { return level_; }
    /// Differs for each level that has been loaded or cleared.
    [[nodiscard]] std::uint32_t serial() const { return serial_; }
    [[nodiscard]] bool holds(ecs::Entity entity) const { return world.contains(entity); }

    // Making and changing entities. These take a prefab's templates too.

    /// Throws `InputError` if so many more would take the level past its limit.
    void requireRoomFor(std::size_t count) const;
    /// The same if a family, listed as `Entity::tree` lists it, would reach too deep under this parent.
    static void requireRoomUnder(ecs::Entity parent, std::span<const ecs::Entity> family);
    ecs::Entity create(bool isUI);
    std::vector<ecs::Entity> createMany(std::size_t count);
    /// Builds a prefab outside the level, and returns its root.
    ecs::Entity addTemplate(const scene::Prefab& prefab);
    void rename(ecs::Entity entity, std::string_view name);
    void retag(ecs::Entity entity, std::vector<std::string> tags);
    /// The child keeps its place in the world, and from now on its place relative to the parent.
    void setParent(ecs::Entity child, ecs::Entity parent);

    void setActive(ecs::Entity entity, bool isActive);
    /// Brings the `Absent` marks of a family up to date.
    void refreshAbsence(ecs::Entity root);
    /// Adds that component if need be.
    scene::Persistence& persistenceOf(ecs::Entity entity);
    /// The place in the level's list of the entity that has the active PlayerController, if any has.
    [[nodiscard]] std::optional<std::size_t> findPlayerPlan() const;
    /// Makes an entity of the level's file and its descendants again, under new ids. The root comes first.
    std::vector<ecs::Entity> buildAgain(std::size_t plan);

    // Finding entities of the level

    [[nodiscard]] ecs::EntityId withId(std::uint32_t id) const;
    /// Whom the level's file means by an id.
    [[nodiscard]] ecs::EntityId withIdInFile(std::uint32_t id) const;
    /// The reverse. An entity that is not from the file keeps its id, unless the file means another by that.
    [[nodiscard]] std::optional<std::uint32_t> idInFileOf(std::uint32_t id) const;
    /// Those that are present and count as tagged `Player`, in level order.
    [[nodiscard]] std::vector<ecs::Entity> players();
    /// The id under which the level keeps a wall's scripts, if it has any. The parts of a split wall share them.
    [[nodiscard]] std::optional<std::uint32_t> scriptedIdOf(map::WallIndex wall) const;
    [[nodiscard]] const EntityList& allEntities() const { return allEntities_; }
    [[nodiscard]] const EntityList& named(std::string_view name) const { return lookUp(*byName_, name); }
    [[nodiscard]] const EntityList& tagged(std::string_view tag) const { return lookUp(*byTag_, tag); }
    [[nodiscard]] const EntityList& occupants(map::SectorIndex sector) const { return occupants_[sector]; }
    [[nodiscard]] std::vector<ecs::Entity> list(const EntityList& members);

    // Steps of a frame

    /// Moves children after their parents.
    void carryChildren();
    void carryChildren(ecs::Entity root);
    /// Moves things that physics does not move with the floors that they stand on. It must come before physics,
    /// which settles the map.
    void rideFloors(bool timePasses);
    /// Runs the emitters, and ages particles and stains.
    void advanceParticles(double dt);
    /// Works out each entity's sector. Returns who has crossed since the last call, destroyed entities included.
    /// Whoever has moved or arrived is added to `movements`, if that is given.
    std::vector<Crossing> updateSectors(std::vector<Movement>* movements = nullptr);
    /// The ids of the entities that were destroyed since the last call.
    std::vector<std::uint32_t> takeDestroyedIds() { return std::exchange(destroyedIds_, {}); }

    // These two begin as copies of the level's.
    map::Map map;
    scene::LevelSettings settings;
    ecs::World world;
    ecs::World templates;
    map::SoundPaths soundPaths;  ///< For scripts. The mixer has its own.
    /// Called for an entity that is being destroyed, while it can still be found.
    std::function<void(ecs::Entity)> onEnding;
    /// Called for an entity of the level that has become absent, or is no longer so.
    std::function<void(ecs::Entity)> onPresence = [](ecs::Entity) {};

private:
    friend class LevelPatch;

    static void declareAnchors(ecs::World& into);
    void rebuildIndexes();
    void listEntity(ecs::Entity entity, const scene::Identity& identity);
    static const EntityList& lookUp(const Index& index, std::string_view label);
    static void unlist(Index& index, std::string_view label, std::uint32_t order);
    [[nodiscard]] bool isListed(ecs::Entity entity) const;
    /// For assertions: whether the indexes agree with the entities and with each other.
    [[nodiscard]] bool areIndexesSound() const;
    /// Where `made` has an entity already, that stands for the plan and gets only what it lacks.
    std::vector<Arrival> build(ecs::World& into, std::span<const scene::EntityPlan> plans,
                               std::vector<ecs::Entity>& made);
    /// Destroys all others, and has these forget them and the map.
    void keepOnly(std::span<const ecs::Entity> survivors);
    /// For each plan, the survivor that takes its place, if any. Renumbers the plans whose ids are taken.
    std::vector<ecs::Entity> meetSurvivors(std::span<const scene::EntityPlan> plans);
    [[nodiscard]] std::uint32_t idFor(std::uint32_t idInFile) const;
    void addToIndexes(ecs::Entity entity, scene::Identity& identity);
    void removeFromIndexes(ecs::Entity entity, const scene::Identity& identity);
    void place(ecs::Entity entity, Placement placement);

    bool isBuilding_ = false;
    std::vector<ecs::Connection> connections_;
};

/// Whether it is tagged `Player` or has an active PlayerController.
bool isPlayer(ecs::Entity entity);

/// Pairs a living entity with its id.
KnownEntity known(ecs::Entity entity);

}  // namespace alcove::game
