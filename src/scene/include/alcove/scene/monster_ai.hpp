#pragma once

#include <alcove/scene/kind.hpp>

namespace alcove::scene {

enum class MonsterAIState : std::int32_t { Idle, Chasing, Dead };
const EnumType& describe(MonsterAIState);

struct MonsterAI {
    static constexpr About about{.name = "MonsterAI",
                                 .number = 16,
                                 .help =
                                     "A monster that wakes, chases its target and decides when to attack. Your scripts "
                                     "or rules carry out the attacks.",
                                 .single = true,
                                 .icon = "player"};

    static constexpr float tick = 1.0F / 35;  ///< Doom's, of which the default times are multiples.

    MonsterAIState state = MonsterAIState::Idle;
    EntityRef target;
    bool isActive = true;
    bool startAwake = false;
    bool hasMelee = true;
    bool hasMissile = true;
    bool hearing = true;
    bool ambush = false;
    bool aggressive = false;
    bool infights = true;
    bool drivePathfinder = true;
    bool faceTargetOnAttack = true;
    float health = 100;
    float sightFov = 180;
    float sightRange = 0;
    float nearRange = 64;
    float lookInterval = 10 * tick;
    float chaseStep = 3 * tick;
    float reactionTime = 24 * tick;
    float attackPause = 21 * tick;
    float painPause = 6 * tick;
    float targetLockTime = 300 * tick;
    float meleeRange = 44;
    float missileMinRange = 0;
    float missileMaxRange = 0;
    float missileDistanceOffset = 64;
    float missileDistanceScale = 1;
    float missileDistanceCap = 200;
    float painChance = 78.4F;
    float activeChance = 1.17F;

    bool hasBegun = false;
    bool hasJustAttacked = false;
    bool wasJustHurt = false;
    float untilThought = 0;
    float reactionLeft = 0;
    float attackLeft = 0;
    float lockLeft = 0;
    std::int32_t stepsUntilMissile = 0;
    std::int32_t rolls = 0;
    std::int32_t look = 0;
    std::int32_t untold = 0;
    EntityRef attacker;

    std::vector<std::string> targetTags;
    std::string walkFlipbook;
    std::string attackFlipbook;
    std::string dieFlipbook;
    std::string formerFlipbook;

    static Fields fields();

    void applyLimits();
};

}  // namespace alcove::scene
