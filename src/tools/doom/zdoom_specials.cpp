#include "zdoom_specials.hpp"

#include <algorithm>

namespace alcove::doom {
namespace {

/// As a rule the first is a tag and the second a speed. Each case below gives the special's name in ZDoom.
using Arguments = std::array<int, 5>;

/// A speed at which a surface arrives in one frame.
constexpr double atOnce = 4e6;

/// From eighths of a unit a tic.
double speedOf(int argument) { return std::max(argument, 1) * ticsPerSecond / 8; }
double fromTics(int tics) { return std::max(tics, 0) / ticsPerSecond; }
double fromOctics(int eighthsOfASecond) { return std::max(eighthsOfASecond, 0) / 8.0; }
int bitsOf(int value, unsigned first, unsigned count) {
    return static_cast<int>(static_cast<unsigned>(value) >> first & ((1U << count) - 1));
}
template <class T, std::size_t Size>
T choose(const std::array<T, Size>& choices, int index) {
    return choices[index >= 0 && index < static_cast<int>(Size) ? static_cast<std::size_t>(index) : 0];
}

Effect zdoomDoor(int special, const Arguments& a) {
    const auto make = [&](std::string_view action, double wait, int lightTag, int lock = 0, double delay = 0) {
        return Effect{.action = action,
                      .speed = speedOf(a[1]),
                      .wait = wait,
                      .lock = lock,
                      .delay = delay,
                      .lacks = lightTag != 0 ? "the light that follows its door" : ""};
    };
    switch (special) {
        case 10: return make("CloseDoor", 0, a[2]);                              // Door_Close
        case 11: return make("Door", 0, a[2]);                                   // Door_Open
        case 12: return make("Door", fromTics(a[2]), a[3]);                      // Door_Raise
        case 13: return make("Door", fromTics(a[2]), a[4], a[3]);                // Door_LockedRaise
        case 105: return make("Door", fromTics(a[2]), a[4], 0, fromTics(a[3]));  // Door_WaitRaise
        case 106: return make("CloseDoor", 0, a[3], 0, fromTics(a[2]));          // Door_WaitClose
        case 249: return make("CloseDoor", fromOctics(a[2]), a[3]);              // Door_CloseWaitOpen
        case 202: {                                                              // Generic_Door
            const int kind = bitsOf(a[2], 0, 6);
            if (kind > 3) return {};
            Effect door = make(kind < 2 ? "Door" : "CloseDoor", kind % 2 == 0 ? fromOctics(a[3]) : 0,
                               bitsOf(a[2], 7, 1) == 1 ? a[0] : 0, a[4]);
            door.turnsBack = bitsOf(a[2], 6, 1) == 0;
            return door;
        }
        default: return {};
    }
}

/// Makes the moves of a floor or of a ceiling.
struct MoveMaker {
    std::string_view action;
    double speed;

    /// `change` is as in Generic_Floor: two bits for what is copied, and one for where from.
    [[nodiscard]] Effect move(std::string_view direction, std::string_view goal, double amount, int change,
                              int damage) const {
        constexpr std::array<std::string_view, 4> hazards{"", "Cleared", "", "Kept"};
        const int copied = bitsOf(change, 0, 2);
        return {.action = action,
                .speed = speed,
                .goal = goal,
                .amount = amount,
                .direction = direction,
                .damage = std::max(damage, 0),
                .copies = copied == 0                 ? ""
                          : bitsOf(change, 2, 1) == 1 ? "Neighbor"
                                                      : "FrontOnArrival",
                .hazard = choose(hazards, copied)};
    }

    // The ordinary specials number the same changes in another order.
    [[nodiscard]] Effect up(std::string_view goal, double amount, int change = 0, int damage = 0) const {
        return move("Up", goal, amount, choose(changes, change), damage);
    }
    [[nodiscard]] Effect down(std::string_view goal, double amount, int change = 0, int damage = 0) const {
        return move("Down", goal, amount, choose(changes, change), damage);
    }
    [[nodiscard]] Effect to(double height, int change = 0, int damage = 0) const {
        return move("", "Zero", height, choose(changes, change), damage);
    }

    /// `targets` are by the special's number for them. Number 3 is the next one up, or else the next one down.
    [[nodiscard]] Effect generic(const Arguments& a, const std::array<std::string_view, 7>& targets) const {
        constexpr int crushDamage = 20;
        const bool isUp = bitsOf(a[4], 3, 1) == 1;
        std::string_view goal = choose(targets, a[3]);
        if (a[3] == 3 && !isUp) goal = action == "Floor" ? "NextFloorDown" : "NextCeilingDown";
        const double amount = a[3] >= 1 && a[3] <= 6 ? 0 : (isUp ? 1.0 : -1.0) * a[2];
        return move(isUp ? "Up" : "Down", goal, amount, a[4], bitsOf(a[4], 4, 1) * crushDamage);
    }

    static constexpr std::array changes{0, 1, 5, 3, 7, 2, 6};
};

Effect zdoomFloor(int special, const Arguments& a) {
    const MoveMaker floor{"Floor", speedOf(a[1])};
    const MoveMaker sudden{"Floor", atOnce};
    const double height = a[2];
    const auto copying = [](Effect effect, std::string_view model, std::string_view hazard = "") {
        effect.copies = model;
        effect.hazard = hazard;
        return effect;
    };
    switch (special) {
        case 20: return floor.down("Floor", -height, a[3]);                        // Floor_LowerByValue
        case 21: return floor.down("LowestFloor", 0, a[2]);                        // Floor_LowerToLowest
        case 22: return floor.down("NextFloorDown", 0, a[2]);                      // Floor_LowerToNearest
        case 23: return floor.up("Floor", height, a[3], a[4]);                     // Floor_RaiseByValue
        case 24: return floor.up("HighestFloor", 0, a[2], a[3]);                   // Floor_RaiseToHighest
        case 25: return floor.up("NextFloorUp", 0, a[2], a[3]);                    // Floor_RaiseToNearest
        case 28: return floor.up("Ceiling", -8, 0, a[2]);                          // Floor_RaiseAndCrush
        case 35: return floor.up("Floor", 8 * height, a[3], a[4]);                 // Floor_RaiseByValueTimes8
        case 36: return floor.down("Floor", -8 * height, a[3]);                    // Floor_LowerByValueTimes8
        case 37: return floor.to(a[3] != 0 ? -height : height, a[4]);              // Floor_MoveToValue
        case 46:                                                                   // Floor_CrushStop
        case 275: return {"Halt", 0, "Floor"};                                     // Floor_Stop
        case 66: return sudden.down("Floor", -8 * height, a[3]);                   // Floor_LowerInstant
        case 67: return sudden.up("Floor", 8 * height, a[3], a[4]);                // Floor_RaiseInstant
        case 68: return floor.to(8 * (a[3] != 0 ? -height : height), a[4]);        // Floor_MoveToValueTimes8
        case 99: return floor.up("LowestCeiling", -8, 0, a[2]);                    // Floor_RaiseAndCrushDoom
        case 228: return copying(floor.up("NextFloorUp", 0), "Front", "Cleared");  // Plat_RaiseAndStayTx0
        case 230: return copying(floor.up("Floor", 8 * height), "Front", "Kept");  // Plat_UpByValueStayTx
        case 235: return copying({"Copy"}, "Front");                               // Floor_TransferTrigger
        case 236: return copying({"Copy"}, "Neighbor");                            // Floor_TransferNumeric
        case 238: return floor.up("LowestCeiling", 0, a[2], a[3]);                 // Floor_RaiseToLowestCeiling
        case 239: return copying(floor.up("Floor", height), "Front");              // Floor_RaiseByValueTxTy
        case 240: return floor.up("ShortestTexture", 0, a[2], a[3]);               // Floor_RaiseByTexture
        case 241: return copying(floor.down("LowestFloor", 0), "Neighbor");        // Floor_LowerToLowestTxTy
        case 242: return floor.down("HighestFloor", height - 128);                 // Floor_LowerToHighest
        case 256: return floor.down("HighestFloor", 0, a[2]);                      // Floor_LowerToHighestEE
        case 257: return sudden.up("LowestFloor", 0, a[2], a[3]);                  // Floor_RaiseToLowest
        case 258: return floor.down("Lintel", 0, a[2]);                            // Floor_LowerToLowestCeiling
        case 259: return floor.up("Ceiling", -1.0 * a[4], a[2], a[3]);             // Floor_RaiseToCeiling
        case 260: return sudden.up("Ceiling", -1.0 * a[3], a[1], a[2]);            // Floor_ToCeilingInstant
        case 261: return floor.down("ShortestTexture", 0, a[2]);                   // Floor_LowerByTexture
        case 279: return floor.to(height, 0, a[3]);                                // Floor_MoveToValueAndCrush
        case 200:                                                                  // Generic_Floor
            return floor.generic(a, {"Floor", "HighestFloor", "LowestFloor", "NextFloorUp", "LowestCeiling", "Ceiling",
                                     "ShortestTexture"});
        default: return {};
    }
}

Effect zdoomCeiling(int special, const Arguments& a) {
    const MoveMaker ceiling{"Ceiling", speedOf(a[1])};
    const MoveMaker sudden{"Ceiling", atOnce};
    const double height = a[2];
    switch (special) {
        case 40: return ceiling.down("Ceiling", -height, a[3], a[4]);          // Ceiling_LowerByValue
        case 41: return ceiling.up("Ceiling", height, a[3]);                   // Ceiling_RaiseByValue
        case 43: return ceiling.down("Floor", 8, 0, a[2]);                     // Ceiling_LowerAndCrush
        case 47: return ceiling.to(a[3] != 0 ? -height : height, a[4]);        // Ceiling_MoveToValue
        case 69: return ceiling.to(8 * (a[3] != 0 ? -height : height), a[4]);  // Ceiling_MoveToValueTimes8
        case 97: return ceiling.down("Floor", a[3], 0, a[2]);                  // Ceiling_LowerAndCrushDist
        case 192: return ceiling.down("HighestFloor", a[4], a[2], a[3]);       // Ceiling_LowerToHighestFloor
        case 193: return sudden.down("Ceiling", -8 * height, a[3], a[4]);      // Ceiling_LowerInstant
        case 194: return sudden.up("Ceiling", 8 * height, a[3]);               // Ceiling_RaiseInstant
        case 198: return ceiling.up("Ceiling", 8 * height, a[3]);              // Ceiling_RaiseByValueTimes8
        case 199: return ceiling.down("Ceiling", -8 * height, a[3]);           // Ceiling_LowerByValueTimes8
        case 252: return ceiling.up("NextCeilingUp", 0, a[2]);                 // Ceiling_RaiseToNearest
        case 253: return ceiling.down("Lintel", 0, a[2], a[3]);                // Ceiling_LowerToLowest
        case 254: return ceiling.down("Floor", a[4], a[2], a[3]);              // Ceiling_LowerToFloor
        case 262: return ceiling.up("HighestCeiling", 0, a[2]);                // Ceiling_RaiseToHighest
        case 263: return sudden.up("HighestCeiling", 0, a[1], a[2]);           // Ceiling_ToHighestInstant
        case 264: return ceiling.down("NextCeilingDown", 0, a[2], a[3]);       // Ceiling_LowerToNearest
        case 265: return ceiling.up("Lintel", 0, a[2]);                        // Ceiling_RaiseToLowest
        case 266: return ceiling.up("HighestFloor", 0, a[2]);                  // Ceiling_RaiseToHighestFloor
        case 267: return sudden.down("Floor", a[3], a[1], a[2]);               // Ceiling_ToFloorInstant
        case 268: return ceiling.up("ShortestTexture", 0, a[2]);               // Ceiling_RaiseByTexture
        case 269: return ceiling.down("ShortestTexture", 0, a[2], a[3]);       // Ceiling_LowerByTexture
        case 276: return {"Halt", 0, "Ceiling"};                               // Ceiling_Stop
        case 280: return ceiling.to(height, 0, a[3]);                          // Ceiling_MoveToValueAndCrush
        case 201:                                                              // Generic_Ceiling
            return ceiling.generic(a, {"Ceiling", "HighestCeiling", "Lintel", "NextCeilingUp", "HighestFloor", "Floor",
                                       "ShortestTexture"});
        default: return {};
    }
}

Effect zdoomCrusher(int special, const Arguments& a) {
    const bool isGeneric = special == 169 || special == 205 || special == 284;
    const bool isSilent = isGeneric ? a[3] != 0 : special == 104 || special == 197 || special == 255;
    const auto make = [&](std::string_view action, double down, double up, double gap, int damage) {
        return Effect{.action = action,
                      .speed = down,
                      .amount = gap,
                      .damage = std::max(damage, 0),
                      .secondSpeed = up,
                      .isSilent = isSilent};
    };
    const double first = speedOf(a[1]);
    const double second = speedOf(a[2]);
    switch (special) {
        case 42: return make("Crusher", first, first / 2, 8, a[2]);    // Ceiling_CrushAndRaise
        case 44: return {a[1] == 2 ? "Halt" : "Stop", 0, "Ceiling"};   // Ceiling_CrushStop
        case 45: return make("CrushOnce", first, first / 2, 8, a[2]);  // Ceiling_CrushRaiseAndStay
        case 104:                                                      // Ceiling_CrushAndRaiseSilentDist
        case 168: return make("Crusher", second, second, a[1], a[3]);  // Ceiling_CrushAndRaiseDist
        case 195:                                                      // Ceiling_CrushRaiseAndStayA
        case 255: return make("CrushOnce", first, second, 0, a[3]);    // Ceiling_CrushRaiseAndStaySilA
        case 196:                                                      // Ceiling_CrushAndRaiseA
        case 197: return make("Crusher", first, second, 0, a[3]);      // Ceiling_CrushAndRaiseSilentA
        case 169:                                                      // Generic_Crusher2
        case 205: return make("Crusher", first, second, 0, a[4]);      // Generic_Crusher
        case 284: return make("Crusher", first, second, 8, a[4]);      // Generic_CrusherDist
        default: return {};
    }
}

Effect zdoomLift(int special, const Arguments& a) {
    const double wait = special == 203 ? fromOctics(a[2]) : fromTics(a[2]);
    const auto lift = [&](std::string_view goal, double amount, std::string_view direction = "") {
        return Effect{"Lift", speedOf(a[1]), goal, amount, wait, direction};
    };
    const auto shuttle = [&](double lip) { return Effect{"Shuttle", speedOf(a[1]), "", lip, wait}; };
    switch (special) {
        case 60: return shuttle(8);                       // Plat_PerpetualRaise
        case 61: return {"Stop", 0, "Floor"};             // Plat_Stop
        case 62: return lift("", 8);                      // Plat_DownWaitUpStay
        case 63: return lift("Floor", -8.0 * a[3]);       // Plat_DownByValue
        case 64: return lift("HighestFloor", 0, "Up");    // Plat_UpWaitDownStay
        case 65: return lift("Floor", 8.0 * a[3], "Up");  // Plat_UpByValue
        case 172: return lift("NextFloorUp", 0, "Up");    // Plat_UpNearestWaitDownStay
        case 206: return lift("", a[3]);                  // Plat_DownWaitUpStayLip
        case 207: return shuttle(a[3]);                   // Plat_PerpetualRaiseLip
        case 231: return {"Toggle"};                      // Plat_ToggleCeiling
        case 203:                                         // Generic_Lift
            return choose(std::array{lift("Floor", 8.0 * a[4], "Up"), lift("", 0), lift("NextFloorDown", 0),
                                     lift("Lintel", 0), shuttle(0)},
                          a[3]);
        default: return {};
    }
}

Effect zdoomStairs(int special, const Arguments& a) {
    const auto stairs = [&](std::string_view next, double sign, int pause, int reset) {
        return Effect{.action = "Stairs",
                      .speed = speedOf(a[1]),
                      .goal = next,
                      .amount = sign * a[2],
                      .wait = fromTics(reset),
                      .pause = fromTics(pause)};
    };
    const auto together = [&](std::string_view next, double sign) {
        Effect effect = stairs(next, sign, 0, a[3]);
        effect.together = true;
        return effect;
    };
    switch (special) {
        case 26: return stairs("Marked", -1, a[3], a[4]);  // Stairs_BuildDown
        case 27: return stairs("Marked", 1, a[3], a[4]);   // Stairs_BuildUp
        case 31: return together("Marked", -1);            // Stairs_BuildDownSync
        case 32: return together("Marked", 1);             // Stairs_BuildUpSync
        case 217: return stairs("", 1, a[3], a[4]);        // Stairs_BuildUpDoom
        case 270: return stairs("", -1, a[3], a[4]);       // Stairs_BuildDownDoom
        case 271: return together("", 1);                  // Stairs_BuildUpDoomSync
        case 272: return together("", -1);                 // Stairs_BuildDownDoomSync
        case 273: {                                        // Stairs_BuildUpDoomCrush
            Effect effect = stairs("", 1, a[3], a[4]);
            effect.damage = usualCrushDamage;
            return effect;
        }
        case 204: {  // Generic_Stairs
            Effect effect = stairs(bitsOf(a[3], 1, 1) == 1 ? "Any" : "", bitsOf(a[3], 0, 1) == 1 ? 1 : -1, 0, a[4]);
            effect.alternates = true;
            return effect;
        }
        default: return {};
    }
}

/// Those that move two surfaces.
Effect zdoomPair(int special, const Arguments& a) {
    const double speed = speedOf(a[1]);
    const double height = a[2];
    const double fourth = a[3];
    switch (special) {
        case 29: return {"Pillar", speed, "", height};                                           // Pillar_Build
        case 94: return {.action = "Pillar", .speed = speed, .amount = height, .damage = a[3]};  // Pillar_BuildAndCrush
        case 95: return {"Elevator", speed, "Floor", -height};  // FloorAndCeiling_LowerByValue
        case 96: return {"Elevator", speed, "Floor", height};   // FloorAndCeiling_RaiseByValue
        case 245: return {"Elevator", speed, "NextFloorUp"};    // Elevator_RaiseToNearest
        case 246: return {"Elevator", speed, "Front"};          // Elevator_MoveToFloor
        case 247: return {"Elevator", speed, "NextFloorDown"};  // Elevator_LowerToNearest
        case 250: return {.action = "Donut", .speed = speed, .secondSpeed = speedOf(a[2])};  // Floor_Donut
        case 251:
            return {.action = "Spread", .speed = speed, .secondSpeed = speedOf(a[2])};  // FloorAndCeiling_LowerRaise
        case 30:                                                                        // Pillar_Open
            return {.action = "Spread", .speed = speed, .amount = height, .secondAmount = fourth, .together = true};
        default: return {};
    }
}

Effect zdoomOther(int special, const Arguments& a) {
    constexpr int deadly = 10000;
    const double value = a[1];
    switch (special) {
        case 110: return {"Light", 0, "Own", value};               // Light_RaiseByValue
        case 111: return {"Light", 0, "Own", -value};              // Light_LowerByValue
        case 112: return {"Light", 0, "", value};                  // Light_ChangeToValue
        case 113: return {"Light", 0, "", value, fromTics(a[2])};  // Light_Fade
        case 233: return {"Light", 0, "Darkest"};                  // Light_MinNeighbor
        case 234: return {"Light", 0, "Brightest"};                // Light_MaxNeighbor
        case 232:                                                  // Light_StrobeDoom
            return {.action = "Strobe", .lacks = a[1] == 5 && a[2] == 35 ? "" : "the timing of its light"};

        case 73:  // DamageThing
            if (a[0] < 0) return {};
            return {.action = "Hurt", .damage = a[0] == 0 ? deadly : a[0]};
        case 75: return {.action = "Exit", .lacks = "the end of the game"};  // Teleport_EndGame
        case 74:                                                             // Teleport_NewMap
        case 243: return {"Exit"};                                           // Exit_Normal
        case 244: return {"Exit", 0, "Secret"};                              // Exit_Secret

        case 70: return {"Teleport"};                                                             // Teleport
        case 154: return {.action = "Teleport", .lacks = "the speed of whatever is teleported"};  // Teleport_NoStop
        case 71:                                                                                  // Teleport_NoFog
            return {
                .action = "Teleport",
                .isSilent = true,
                .arrival = choose(
                    std::array{Arrival::Unturned, Arrival::AtRest, Arrival::TurnedAsInBoom, Arrival::Turned}, a[1])};
        case 215:  // Teleport_Line
            return {.action = "Teleport",
                    .isSilent = true,
                    .arrival = a[2] != 0 ? Arrival::BehindLine : Arrival::BeforeLine};
        default: return {};
    }
}

Effect zdoomEffect(int special, const Arguments& arguments) {
    for (const auto family : {zdoomDoor, zdoomFloor, zdoomCeiling, zdoomCrusher, zdoomLift, zdoomStairs, zdoomPair}) {
        if (const Effect effect = family(special, arguments); !effect.action.empty()) return effect;
    }
    return zdoomOther(special, arguments);
}

struct Generalised {
    Effect effect;
    bool allowsMonsters = false;
};

/// Each kind has a range of numbers. Above three bits for what sets it off, it has two for its speed and then its own.
Generalised unpackGeneralised(int type) {
    const auto bits = [&](unsigned first, unsigned count = 1) { return bitsOf(type, first, count); };
    const int pace = 8 << bits(3, 2);
    if (type >= 0x4000) {
        const int target = bits(7, 3);
        // ZDoom swaps the numbers of the last two changes. Without a change, the bit for its model lets monsters in.
        const int flags = choose(std::array{0, 1, 3, 2}, bits(10, 2)) + 4 * bits(5, 2);
        Effect effect = zdoomEffect(type >= 0x6000 ? 200 : 201, {0, pace, target == 6 ? 24 : 32, target + 1, flags});
        effect.damage = bits(12) * usualCrushDamage;
        return {effect, bits(10, 2) == 0 && bits(5) == 1};
    }
    if (type >= 0x3800) {
        const bool isLocked = type < 0x3C00;
        constexpr std::array locks{100, 1, 2, 3, 4, 5, 6, 101};
        const int lock = isLocked ? choose(locks, bits(6, 3)) + 128 * bits(9) : 0;
        Effect effect = zdoomEffect(202, {0, 2 * pace, isLocked ? bits(5) : 64 + bits(5, 2), 0, lock});
        if (bits(5) == 0) effect.wait = fromTics(isLocked ? 150 : choose(std::array{35, 150, 300, 1050}, bits(8, 2)));
        return {effect, !isLocked && bits(7) == 1};
    }
    const int stairPace = choose(std::array{2, 4, 16, 32}, bits(3, 2));
    const Effect effect =
        type >= 0x3400 ? zdoomEffect(203, {0, 2 * pace, choose(std::array{8, 24, 40, 80}, bits(6, 2)), bits(8, 2) + 1})
        : type >= 0x3000 ? zdoomEffect(204, {0, stairPace, choose(std::array{4, 8, 16, 24}, bits(6, 2)), bits(8, 2)})
                         : zdoomEffect(284, {0, pace, pace, bits(6), usualCrushDamage});
    return {effect, bits(5) == 1};
}

}  // namespace

Trigger zdoomTrigger(const Line& line) {
    const Arguments& a = line.arguments;
    Trigger trigger{.effect = zdoomEffect(line.special, a), .repeats = line.has(Line::Repeats), .tag = a[0]};
    if (line.special == 202 && bitsOf(a[2], 7, 1) == 1) trigger.tag = 0;  // The tag is then that of a light.
    if (line.special == 74) trigger.mapNumber = a[0];
    if (line.special == 215) {
        trigger.tag = a[1];
    } else if (trigger.effect.action == "Teleport") {
        trigger.thingId = a[0];
        trigger.tag = a[line.special == 71 ? 2 : 1];
    }
    return trigger;
}

std::optional<Trigger> generalisedTrigger(const Line& line) {
    if (line.special < 0x2F80 || line.special > 0x7FFF) return std::nullopt;
    const auto [effect, allowsMonsters] = unpackGeneralised(line.special);
    Trigger trigger = doomTrigger(effect, static_cast<std::size_t>(bitsOf(line.special, 0, 3)), line.tag);
    if (allowsMonsters) trigger.who = "Anyone";
    return trigger;
}

}  // namespace alcove::doom
