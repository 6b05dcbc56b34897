#include <alcove/scene/monster_ai.hpp>

#include <algorithm>

namespace alcove::scene {

const EnumType& describe(MonsterAIState) {
    static const EnumType type =
        EnumType::counted("MonsterAIState", "What a monster is doing.", {"Idle", "Chasing", "Dead"});
    return type;
}

Fields MonsterAI::fields() {
    using T = MonsterAI;
    const auto amount = [](std::string_view name, float T::*member, std::string_view help) {
        return field(name, member, help).then<&T::applyLimits>();
    };
    const auto flipbook = [](std::string_view name, std::string T::*member, std::string_view help) {
        return field(name, member, help).names(AssetKind::Flipbook);
    };
    return {
        field("state", &T::state, "What the monster is doing. A dead monster cannot come back to life.").readOnly(),
        field("target", &T::target, "The entity that the monster is chasing, or nil.").readOnly(),
        field("isActive", &T::isActive,
              "Whether the AI runs. While it is off, the monster makes no decisions and cannot be hurt."),
        amount("health", &T::health,
               "The monster dies when this reaches 0. Its entity and its collider are not removed."),
        field("targetTags", &T::targetTags,
              "The monster wakes for entities that have one of these tags. If the list is empty, it wakes for players.")
            .names(ProjectItem::Tag),
        field("startAwake", &T::startAwake,
              "Makes the monster start out chasing its nearest target, even one that it cannot see."),
        flipbook("walkFlipbook", &T::walkFlipbook,
                 "The flipbook file that the entity's first Flipbook plays while the monster walks. It pauses while "
                 "the monster stands."),
        flipbook("attackFlipbook", &T::attackFlipbook, "The flipbook file to play during an attack."),
        flipbook("dieFlipbook", &T::dieFlipbook, "The flipbook file to play when the monster dies."),
        amount("sightFov", &T::sightFov, "The monster's field of view, as a full angle in degrees."),
        amount("sightRange", &T::sightRange,
               "How far the monster can see, measured horizontally in map units. 0 means no limit."),
        amount("nearRange", &T::nearRange, "Within this many map units, the monster also notices targets behind it."),
        field("hearing", &T::hearing, "Whether `Game.NoiseAlert` wakes it."),
        field("ambush", &T::ambush,
              "Makes the monster ignore a noise until it has a line of sight to whoever made it."),
        amount("lookInterval", &T::lookInterval, "Seconds between checks for a target while the monster is idle."),
        amount("chaseStep", &T::chaseStep, "Seconds between the monster's decisions while it chases."),
        amount("reactionTime", &T::reactionTime, "Seconds after waking before the monster may shoot."),
        amount("attackPause", &T::attackPause, "Seconds for which the monster stands still after starting an attack."),
        field("hasMelee", &T::hasMelee, "Whether the monster has a melee attack."),
        amount("meleeRange", &T::meleeRange,
               "The monster makes a melee attack when the target's edge is within this many map units."),
        field("hasMissile", &T::hasMissile, "Whether the monster has a ranged attack."),
        amount("missileMinRange", &T::missileMinRange,
               "The monster does not shoot at a target that is nearer than this, in map units."),
        amount("missileMaxRange", &T::missileMaxRange,
               "The monster does not shoot at a target that is further than this, in map units. 0 means no limit."),
        amount("missileDistanceOffset", &T::missileDistanceOffset,
               "Within this many map units, the monster takes every chance to shoot. It is 128 more for a monster with "
               "no melee attack."),
        amount("missileDistanceScale", &T::missileDistanceScale,
               "How quickly distance makes shots rarer. Each unit beyond `missileDistanceOffset` adds this much, out "
               "of 256, to the odds of skipping a shot."),
        amount("missileDistanceCap", &T::missileDistanceCap,
               "The highest odds of skipping a shot, out of 256, however far away the target is."),
        field("aggressive", &T::aggressive,
              "Gives the monster a chance to shoot at every decision, even straight after an attack."),
        field("faceTargetOnAttack", &T::faceTargetOnAttack,
              "Whether the monster turns to face its target when it attacks."),
        amount("painChance", &T::painChance, "The chance that the monster flinches when it is hurt, in per cent."),
        amount("painPause", &T::painPause, "Seconds for which the monster stands still when it flinches."),
        field("infights", &T::infights, "Whether the monster turns on whoever hurts it."),
        amount("targetLockTime", &T::targetLockTime,
               "Seconds for which the monster stays on an attacker before it may turn on another."),
        amount("activeChance", &T::activeChance, "The chance that a decision calls `OnActive`, in per cent."),
        field("drivePathfinder", &T::drivePathfinder,
              "Whether the AI controls the entity's Pathfinder. It then chases the target, and stands still at other "
              "times."),

        field("hasBegun", &T::hasBegun, "Whether it has had its first frame.").internal(),
        field("hasJustAttacked", &T::hasJustAttacked, "Whether its last decision was to attack.").internal(),
        field("wasJustHurt", &T::wasJustHurt, "Whether it has flinched since it last shot.").internal(),
        field("untilThought", &T::untilThought, "Seconds to its next look or decision.").internal(),
        field("reactionLeft", &T::reactionLeft, "Seconds until it may shoot.").internal(),
        field("attackLeft", &T::attackLeft, "Seconds until its attack is over.").internal(),
        field("lockLeft", &T::lockLeft, "Seconds until it may turn on another.").internal(),
        field("stepsUntilMissile", &T::stepsUntilMissile, "Decisions until its next chance to shoot.").internal(),
        field("rolls", &T::rolls, "How many random numbers it has drawn.").internal(),
        field("look", &T::look, "What it last had its Flipbook show.").internal(),
        field("untold", &T::untold, "A bit for each callback that its scripts have yet to get.").internal(),
        field("attacker", &T::attacker, "Who hurt it last.").internal(),
        field("formerFlipbook", &T::formerFlipbook, "What showed before an attack.").internal(),
    };
}

void MonsterAI::applyLimits() {
    for (const Field& each : fieldsOf<MonsterAI>()) {
        if (each.type == FieldType::Number && each.stored) each.in<float>(this) = std::max(each.in<float>(this), 0.0F);
    }
}

}  // namespace alcove::scene
