#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace alcove::scene {

/// The functions that the engine calls in a script.
enum class Callback : std::uint8_t {
    Start,
    Update,
    FixedUpdate,
    OnEnable,
    OnDisable,
    OnDestroy,
    OnCollisionEnter,
    OnCollision,
    OnCollisionExit,
    OnTriggerEnter,
    OnTrigger,
    OnTriggerExit,
    OnSectorChange,
    OnEntityEnter,
    OnEntityExit,
    OnClick,
    OnRelease,
    OnHoverEnter,
    OnHoverExit,
    OnPathfinderArrived,
    OnPathfinderBlocked,
    OnPathfinderStuck,
    OnPathfinderStartedMoving,
    OnPathfinderStoppedMoving,
    OnPathfinderKnock,
    OnAnimationEnd,
    OnGameLoaded,
    OnLevelLoaded,
    OnUse,
    OnSignal,
    OnRay,
    OnMoveFinished,
    OnCross,
    OnTouch,
    OnValueChanged,
    OnTargetSpotted,
    OnTargetLost,
    OnMeleeReady,
    OnMissileReady,
    OnPain,
    OnActive,
    OnDeath,
    OnPlayerJoin,
    OnPlayerLeave,
};

/// What a script or a rule can be attached to. The values are bits, so that several make a set.
enum OwnerKind : std::uint8_t { OnEntity = 1, OnSector = 2, OnWall = 4, OnLevel = 8, OnThing = 7, OnAny = 15 };

/// "entity", "sector", "wall" or "level".
constexpr std::string_view nameOf(OwnerKind kind) {
    return kind == OnEntity ? "entity" : kind == OnSector ? "sector" : kind == OnWall ? "wall" : "level";
}

struct CallbackInfo {
    std::string_view name;
    std::string_view parameter;  ///< As `name: Type`; several have commas between them.
    std::string_view help;
    std::string_view phrase;  ///< What follows "When" in a rule's sentence.
    std::uint8_t owners = OnEntity;
};

inline constexpr std::array<CallbackInfo, 44> callbacks{{
    {"Start", "", "Once, the first time that the script is active.", "it starts", OnAny},
    {"Update", "", "Once in every frame.", "a frame passes", OnAny},
    {"FixedUpdate", "", "Once for each 1/60 s that has passed, but at most five times in a frame.",
     "a fixed step passes", OnAny},
    {"OnEnable", "", "When the script becomes active.", "it is switched on", OnAny},
    {"OnDisable", "", "When the script stops being active.", "it is switched off"},
    {"OnDestroy", "", "When the script's entity is destroyed or its level ends, provided that the script has started.",
     "it ends", OnAny},
    {"OnCollisionEnter", "other: Entity", "In the first frame in which two solid colliders touch.",
     "something bumps into it"},
    {"OnCollision", "other: Entity", "In every frame in which two solid colliders touch.", "something is against it"},
    {"OnCollisionExit", "other: Entity",
     "When two solid colliders stop touching. `other` may have been destroyed, so test its `isValid`.",
     "something parts from it"},
    {"OnTriggerEnter", "other: Entity", "In the first frame in which a collider and a trigger overlap.",
     "something enters its trigger"},
    {"OnTrigger", "other: Entity", "In every frame in which a collider and a trigger overlap.",
     "something is in its trigger"},
    {"OnTriggerExit", "other: Entity",
     "When a collider and a trigger stop overlapping. `other` may have been destroyed, so test its `isValid`.",
     "something leaves its trigger"},
    {"OnSectorChange", "sector: Sector?", "When the entity has moved to another sector, or off the map.",
     "it comes into another sector"},
    {"OnEntityEnter", "entity: Entity", "On a sector, when an entity has entered it.", "something enters it", OnSector},
    {"OnEntityExit", "entity: Entity", "On a sector, when an entity has left it or has been destroyed inside it.",
     "something leaves it", OnSector},
    {"OnClick", "",
     "When the left mouse button is pressed on the entity's UIButton, or Enter is pressed while it has the focus.",
     "it is clicked"},
    {"OnRelease", "", "When a click on the entity's UIButton is released, wherever the cursor is by then.",
     "its click ends"},
    {"OnHoverEnter", "", "When the cursor moves onto the entity's UIButton.", "the cursor comes over it"},
    {"OnHoverExit", "", "When the cursor leaves the entity's UIButton.", "the cursor leaves it"},
    {"OnPathfinderArrived", "", "When the entity's Pathfinder has reached its destination.", "it arrives"},
    {"OnPathfinderBlocked", "", "In each chase step in which the entity's Pathfinder is blocked or has no route.",
     "it is held up"},
    {"OnPathfinderStuck", "", "Once, when the entity's Pathfinder has been blocked for its `stuckTime`.",
     "it gets stuck"},
    {"OnPathfinderStartedMoving", "", "When the entity's Pathfinder starts to move.", "it starts to walk"},
    {"OnPathfinderStoppedMoving", "", "When the entity's Pathfinder stops moving.", "it stops walking"},
    {"OnPathfinderKnock", "entity: Entity", "On a sector tagged `door`, while a Pathfinder waits for it to open.",
     "a walker waits at it", OnSector},
    {"OnAnimationEnd", "name: string", "When the entity's Animator reaches the end of a clip that does not loop.",
     "its animation ends"},
    {"OnGameLoaded", "version: string, levelChanged: boolean",
     "When a saved game has been loaded, even if the script is disabled. `version` is the version of the game that "
     "saved it.",
     "a saved game is loaded", OnAny},
    {"OnLevelLoaded", "",
     "On an entity with `persists`, when it has arrived in a new level and that level's scripts have started.",
     "it comes into a new level"},
    {"OnUse", "user: Entity", "When a player looks at the entity, sector or wall and presses the use key.",
     "it is used", OnThing},
    {"OnSignal", "name: string, instigator: Entity?", "Whenever a script or a rule calls `Game.Signal`.",
     "a signal is sent", OnAny},
    {"OnRay", "caster: Entity?, rayType: RayType",
     "When a ray with a `rayType` hits the entity, sector or wall, or passes through the wall.", "a ray hits it",
     OnThing},
    {"OnMoveFinished", "", "On a sector, when one of its floors or ceilings finishes moving.", "it stops moving",
     OnSector},
    {"OnCross", "entity: Entity", "On a wall, when an entity's position has crossed it, at any height.",
     "something crosses it", OnWall},
    {"OnTouch", "entity: Entity", "On a wall, when a solid collider starts to touch it. Height is ignored.",
     "something touches it", OnWall},
    {"OnValueChanged", "value: any", "When the player has changed the entity's UISlider, UIToggle or UITextField.",
     "its value is changed"},
    {"OnTargetSpotted", "target: Entity", "When the entity's MonsterAI wakes and starts to chase a target.",
     "it spots a target"},
    {"OnTargetLost", "", "When the entity's MonsterAI stops chasing.", "it loses its target"},
    {"OnMeleeReady", "target: Entity",
     "When the entity's MonsterAI makes a melee attack. Your script or rule must deal the damage.", "it strikes"},
    {"OnMissileReady", "target: Entity",
     "When the entity's MonsterAI makes a ranged attack. Your script or rule must fire the shot.", "it shoots"},
    {"OnPain", "attacker: Entity?", "When the entity's MonsterAI flinches from being hurt.", "it flinches"},
    {"OnActive", "", "At random moments while the entity's MonsterAI chases. Use it to play a growl.", "it growls"},
    {"OnDeath", "attacker: Entity?", "When the health of the entity's MonsterAI reaches 0.", "it dies"},
    {"OnPlayerJoin", "player: Player",
     "When a player has joined. It is also called for each player who is already there, after a level's scripts have "
     "started.",
     "a player joins", OnAny},
    {"OnPlayerLeave", "player: Player", "When a player leaves, while their entity still exists.", "a player leaves",
     OnAny},
}};

/// Whether a field, public function or frame event may not have this name. The callbacks from `OnClick` on are free,
/// because scripts from before there were any use those names.
constexpr bool isReservedName(std::string_view name) {
    for (std::size_t at = 0; at < static_cast<std::size_t>(Callback::OnClick); ++at) {
        if (callbacks[at].name == name) return true;
    }
    for (const std::string_view global : {"entity", "sector", "Global", "GameTime", "Input", "Game", "Debug"}) {
        if (global == name) return true;
    }
    return false;
}

}  // namespace alcove::scene
