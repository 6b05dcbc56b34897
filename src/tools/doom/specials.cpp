#include "specials.hpp"

#include "zdoom_specials.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace alcove::doom {
namespace {

// Units a second.
constexpr double crawl = 17.5;
constexpr double slow = 35;
constexpr double normal = 70;
constexpr double fast = 140;
constexpr double blazing = 280;

constexpr double doorWait = 150 / ticsPerSecond;
constexpr double liftWait = 3;

/// An effect, and the number that stands for it with each way of setting it off: by walking over the line, by a
/// switch, by a gun or by using the door itself, and once or repeatedly.
struct Row {
    Effect effect;
    int w1 = 0, wr = 0, s1 = 0, sr = 0, g1 = 0, gr = 0, d1 = 0, dr = 0;
};

// The locks that take a card or a skull.
constexpr int redLock = 129;
constexpr int blueLock = 130;
constexpr int yellowLock = 131;

constexpr Effect door(double speed, double wait = 0, int lock = 0) {
    return {.action = "Door", .speed = speed, .wait = wait, .lock = lock};
}
constexpr Effect lowerFloor(double speed, std::string_view goal, double amount = 0, std::string_view copies = "") {
    return {.action = "Floor", .speed = speed, .goal = goal, .amount = amount, .direction = "Down", .copies = copies};
}
constexpr Effect raiseFloor(double speed, std::string_view goal, double amount = 0, std::string_view copies = "",
                            std::string_view hazard = "") {
    return {"Floor", speed, goal, amount, 0, "Up", 0, copies, hazard};
}
constexpr Effect crusher(double speed, bool isSilent = false) {
    return {.action = "Crusher", .speed = speed, .amount = 8, .damage = usualCrushDamage, .isSilent = isSilent};
}
constexpr Effect teleport(Arrival arrival) { return {.action = "Teleport", .isSilent = true, .arrival = arrival}; }

/// All of Doom's and Boom's that are set off, but for the generalised types.
constexpr std::array rows{
    Row{door(normal, doorWait), 4, 90, 29, 63, 0, 0, 0, 1},
    Row{door(blazing, doorWait), 108, 105, 111, 114, 0, 0, 0, 117},
    Row{door(normal), 2, 86, 103, 61, 0, 46, 31},
    Row{door(blazing), 109, 106, 112, 115, 0, 0, 118},
    Row{.effect = door(normal, doorWait, blueLock), .dr = 26},
    Row{.effect = door(normal, doorWait, yellowLock), .dr = 27},
    Row{.effect = door(normal, doorWait, redLock), .dr = 28},
    Row{.effect = door(normal, 0, blueLock), .d1 = 32},
    Row{.effect = door(normal, 0, redLock), .d1 = 33},
    Row{.effect = door(normal, 0, yellowLock), .d1 = 34},
    Row{door(blazing, 0, blueLock), 0, 0, 133, 99},
    Row{door(blazing, 0, redLock), 0, 0, 135, 134},
    Row{door(blazing, 0, yellowLock), 0, 0, 137, 136},
    Row{{"CloseDoor", normal}, 3, 75, 50, 42},
    Row{{"CloseDoor", blazing}, 110, 107, 113, 116},
    Row{{.action = "CloseDoor", .speed = normal, .wait = 30}, 16, 76, 175, 196},

    Row{{.action = "Lift", .speed = fast, .wait = liftWait}, 10, 88, 21, 62},
    Row{{.action = "Lift", .speed = blazing, .wait = liftWait}, 121, 120, 122, 123},
    Row{{.action = "Shuttle", .speed = slow, .wait = liftWait}, 53, 87, 162, 181},
    Row{{"Stop", 0, "Floor"}, 54, 89, 163, 182},
    Row{{"Toggle"}, 0, 212, 0, 211},
    Row{{"Elevator", fast, "NextFloorUp"}, 227, 228, 229, 230},
    Row{{"Elevator", fast, "NextFloorDown"}, 231, 232, 233, 234},
    Row{{"Elevator", fast, "Front"}, 235, 236, 237, 238},

    Row{lowerFloor(slow, "LowestFloor"), 38, 82, 23, 60},
    Row{lowerFloor(slow, "LowestFloor", 0, "Neighbor"), 37, 84, 159, 177},
    Row{lowerFloor(slow, "NextFloorDown"), 219, 220, 221, 222},
    Row{lowerFloor(slow, "HighestFloor"), 19, 83, 102, 45},
    Row{lowerFloor(fast, "HighestFloor", 8), 36, 98, 71, 70},
    Row{raiseFloor(slow, "LowestCeiling"), 5, 91, 101, 64, 24},
    Row{{"Floor", slow, "LowestCeiling", -8, 0, "Up", usualCrushDamage}, 56, 94, 55, 65},
    Row{raiseFloor(slow, "NextFloorUp"), 119, 128, 18, 69},
    Row{raiseFloor(fast, "NextFloorUp"), 130, 129, 131, 132},
    Row{raiseFloor(crawl, "NextFloorUp", 0, "Front", "Cleared"), 22, 95, 20, 68, 47},
    Row{raiseFloor(slow, "Floor", 24), 58, 92, 161, 180},
    Row{raiseFloor(slow, "Floor", 24, "Front"), 59, 93, 160, 179},
    Row{raiseFloor(crawl, "Floor", 24, "Front", "Kept"), 143, 148, 15, 66},
    Row{raiseFloor(crawl, "Floor", 32, "Front", "Kept"), 144, 149, 14, 67},
    Row{raiseFloor(slow, "Floor", 512), 142, 147, 140, 178},
    Row{raiseFloor(slow, "ShortestTexture"), 30, 96, 158, 176},
    Row{{.action = "Copy", .copies = "Front"}, 153, 154, 189, 190},
    Row{{.action = "Copy", .copies = "Neighbor"}, 239, 240, 241, 78},
    Row{{"Stairs", slow / 4, "", 8}, 8, 256, 7, 258},
    Row{{"Stairs", fast, "", 16}, 100, 257, 127, 259},
    Row{{"Donut", crawl}, 146, 155, 9, 191},

    Row{{"Ceiling", slow, "Floor"}, 145, 152, 41, 43},
    Row{{"Ceiling", slow, "Floor", 8}, 44, 72, 167, 187},
    Row{{"Ceiling", slow, "HighestCeiling"}, 40, 0, 166, 186},
    Row{{"Spread", slow}, 0, 151},
    Row{{"Ceiling", slow, "Lintel", 0, 0, "Down"}, 199, 201, 203, 205},
    Row{{"Ceiling", slow, "HighestFloor", 0, 0, "Down"}, 200, 202, 204, 206},
    Row{crusher(slow), 25, 73, 49, 184},
    Row{crusher(slow, true), 141, 150, 165, 185},
    Row{crusher(normal), 6, 77, 164, 183},
    Row{{"Stop", 0, "Ceiling"}, 57, 74, 168, 188},

    Row{{.action = "Light", .amount = 35}, 35, 79, 170, 139},
    Row{{.action = "Light", .amount = 255}, 13, 81, 171, 138},
    Row{{.action = "Light", .goal = "Darkest"}, 104, 157, 173, 194},
    Row{{.action = "Light", .goal = "Brightest"}, 12, 80, 169, 192},
    Row{{"Strobe"}, 17, 156, 172, 193},

    Row{{"Teleport"}, 39, 97, 174, 195},
    Row{{"Teleport"}, 125, 126},
    Row{teleport(Arrival::TurnedAsInBoom), 207, 208, 209, 210},
    Row{teleport(Arrival::TurnedAsInBoom), 268, 269},
    Row{teleport(Arrival::BeforeLine), 243, 244},
    Row{teleport(Arrival::BeforeLine), 266, 267},
    Row{teleport(Arrival::BehindLine), 262, 263},
    Row{teleport(Arrival::BehindLine), 264, 265},
    Row{{"Exit"}, 52, 0, 11, 0, 197},
    Row{{.action = "Exit", .goal = "Secret"}, 124, 0, 51, 0, 198},
};

std::string_view whoSetsOff(int special) {
    if (special == 125 || special == 126 || (special >= 264 && special <= 269)) return "Monsters";
    constexpr std::array shared{1, 4, 10, 39, 88, 97, 174, 195, 207, 208, 209, 210, 243, 244, 262, 263};
    return std::ranges::count(shared, special) > 0 ? "Anyone" : "Player";
}

std::optional<Trigger> numberedTrigger(const Line& line) {
    for (const Row& row : rows) {
        const std::array numbers{row.w1, row.wr, row.s1, row.sr, row.g1, row.gr, row.d1, row.dr};
        const auto column = static_cast<std::size_t>(std::ranges::find(numbers, line.special) - numbers.begin());
        if (column == numbers.size()) continue;
        Trigger trigger = doomTrigger(row.effect, column, line.tag);
        trigger.who = whoSetsOff(line.special);
        return trigger;
    }
    return generalisedTrigger(line);
}

/// One trigger for each way of setting it off that the line's flags allow.
std::vector<Trigger> byFlags(Trigger trigger, const Line& line) {
    std::vector<Trigger> triggers;
    const auto add = [&](std::string_view when, bool byPlayer, bool byMonsters) {
        byMonsters = byMonsters || (byPlayer && when != "Shoot" && line.has(Line::MonstersToo));
        trigger.when = when;
        trigger.who = !byMonsters ? "Player" : byPlayer ? "Anyone" : "Monsters";
        trigger.side = line.has(Line::FrontOnly)                       ? "Front"
                       : when == "Use" && line.has(Line::UsedFromBack) ? "Both"
                                                                       : "";
        if (byPlayer || byMonsters) triggers.push_back(trigger);
    };
    add("Walk", line.has(Line::PlayerCrosses), line.has(Line::MonsterCrosses));
    add("Use", line.has(Line::PlayerUses) || line.has(Line::UsedFromBack), line.has(Line::MonsterUses));
    add("Push", line.has(Line::PlayerPushes), line.has(Line::MonsterPushes));
    add("Shoot", line.has(Line::IsShot), false);
    return triggers;
}

/// An unknown lock asks for a key that does not exist.
std::string keysOf(const Trigger& trigger) {
    std::string keys;
    for (const int lock : {trigger.effect.lock, trigger.lineLock}) {
        if (lock == 0) continue;
        if (!keys.empty()) keys += ' ';
        keys += keysOfLock(lock).empty() ? fmt::format("Lock{}", lock) : std::string(keysOfLock(lock));
    }
    return keys;
}

/// The two numbers of ExMy, or 0 and the number of MAPxx. Zeros for any other name.
std::pair<int, int> episodeAndNumber(std::string_view map) {
    const auto digit = [&](std::size_t at) { return map[at] >= '0' && map[at] <= '9' ? map[at] - '0' : 0; };
    if (map.size() == 4 && map[0] == 'E' && map[2] == 'M') return {digit(1), digit(3)};
    if (map.size() == 5 && map.starts_with("MAP")) return {0, 10 * digit(3) + digit(4)};
    return {0, 0};
}

}  // namespace

std::string tagName(int tag) { return fmt::format("tag{}", tag); }

Object Trigger::fields() const {
    return Object()
        .set("when", when)
        .set("repeats", repeats, false)
        .set("who", who, "Player")
        .set("side", side, "")
        .set("passesUse", passesUse && when == "Use", false)
        .set("key", keysOf(*this), "")
        .set("delay", effect.delay, 0)
        .set("boss", boss, "")
        .set("action", effect.action)
        .set("tag", tag == 0 ? "" : tagName(tag), "")
        .set("goal", effect.goal, "")
        .set("direction", effect.direction, "")
        .set("amount", effect.action == "Light" ? effect.amount : effect.amount / unitsPerUnit, 0)
        .set("speed", effect.speed / unitsPerUnit, 0)
        .set("secondAmount", effect.secondAmount / unitsPerUnit, 0)
        .set("secondSpeed", effect.secondSpeed / unitsPerUnit, 0)
        .set("wait", std::round(effect.wait * 100) / 100, 0)
        .set("pause", effect.pause, 0)
        .set("together", effect.together, false)
        .set("alternates", effect.alternates && repeats, false)
        .set("damage", effect.damage, 0)
        .set("copies", effect.copies, "")
        .set("hazard", effect.hazard, "")
        .set("turnsBack", effect.turnsBack, true)
        .set("silent", effect.isSilent, false)
        .set("keepsMotion", effect.arrival >= Arrival::Unturned, false)
        .set("reversed", effect.arrival == Arrival::BehindLine, false);
}

Trigger doomTrigger(const Effect& effect, std::size_t way, int tag) {
    constexpr std::array<std::string_view, 4> ways{"Walk", "Use", "Shoot", "Use"};
    // A special that needs a tag and has none is given one that no sector has.
    return {.effect = effect,
            .when = ways[way / 2],
            .repeats = way % 2 == 1,
            .tag = way >= 6   ? 0
                   : tag == 0 ? -1
                              : tag};
}

std::string_view keysOfLock(int lock) {
    constexpr std::array<std::string_view, 6> keys{"RedCard",  "BlueCard",  "YellowCard",
                                                   "RedSkull", "BlueSkull", "YellowSkull"};
    constexpr std::array<std::string_view, 3> colors{"Red", "Blue", "Yellow"};
    if (lock >= 1 && lock <= 6) return keys[static_cast<std::size_t>(lock - 1)];
    if (lock >= redLock && lock < redLock + 6) return colors[static_cast<std::size_t>(lock - redLock) % 3];
    if (lock == 100 || lock == 228) return "Any";
    if (lock == 101) return "RedCard BlueCard YellowCard RedSkull BlueSkull YellowSkull";
    return lock == 229 ? "Red Blue Yellow" : "";
}

std::vector<Trigger> triggersOf(const WadMap& map, std::size_t number, Notes& notes) {
    const Line& line = map.lines[number];
    const auto note = [&](const std::string& remark) { notes.add(remark, "line", number); };
    if (line.special == 0 || scrollOf(map, line)) return {};
    Trigger trigger = map.hasZDoomSpecials ? zdoomTrigger(line) : numberedTrigger(line).value_or(Trigger{});
    if (trigger.effect.action.empty()) {
        note(fmt::format("Not converted, line special {}", line.special));
        return {};
    }
    trigger.lineLock = line.lock;
    trigger.passesUse = line.has(Line::PassesUse);
    for (const int lock : {trigger.effect.lock, line.lock}) {
        if (lock != 0 && keysOfLock(lock).empty())
            note(fmt::format("Locked permanently, as no key fits lock {}", lock));
    }
    if (!trigger.effect.lacks.empty()) note(fmt::format("Converted without {}", trigger.effect.lacks));
    if (!map.hasZDoomSpecials) return {trigger};

    std::vector<Trigger> triggers = byFlags(trigger, line);
    if (triggers.empty()) note("The special does nothing, as nothing activates it");
    return triggers;
}

std::optional<DVec2> scrollOf(const WadMap& map, const Line& line) {
    // ZDoom's go left, right, up and down, in 64ths of a pixel a tic.
    const std::array<DVec2, 4> ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    if (line.special == (map.hasZDoomSpecials ? 225 : 255) && line.front)
        return map.sides[*line.front].middle.offset * DVec2(-ticsPerSecond, ticsPerSecond);
    if (!map.hasZDoomSpecials && (line.special == 48 || line.special == 85))
        return ways[line.special == 48 ? 0 : 1] * ticsPerSecond;
    if (!map.hasZDoomSpecials || line.special < 100 || line.special > 103) return std::nullopt;
    return ways[static_cast<std::size_t>(line.special - 100)] * (ticsPerSecond * line.arguments[0] / 64);
}

std::vector<Trigger> bossTriggers(std::string_view map) {
    std::vector<Trigger> triggers;
    const auto add = [&](std::string_view only, std::string_view boss, const Effect& effect, int tag = 0) {
        if (only.empty() || only == map)
            triggers.push_back({.effect = effect, .when = "Death", .tag = tag, .boss = boss});
    };
    add("E1M8", "Baron", lowerFloor(slow, "LowestFloor"), 666);
    add("E2M8", "Cyberdemon", {"Exit"});
    add("E3M8", "Mastermind", {"Exit"});
    add("E4M6", "Cyberdemon", door(blazing), 666);
    add("E4M8", "Mastermind", lowerFloor(slow, "LowestFloor"), 666);
    add("MAP07", "Mancubus", lowerFloor(slow, "LowestFloor"), 666);
    add("MAP07", "Arachnotron", raiseFloor(slow, "ShortestTexture"), 667);
    add("", "Keen", door(normal), 666);
    add("", "BossBrain", {"Exit"});
    return triggers;
}

std::string_view stairMarkOf(const WadMap& map, const Sector& sector) {
    const int kind = map.hasZDoomSpecials ? sector.special % 256 : 0;
    return kind == 26 ? "oddStair" : kind == 27 ? "evenStair" : "";
}

namespace {

/// The share of a sector's light that it loses in going down to that of its darkest neighbour.
double depthToNeighbors(const WadMap& map, std::size_t sector) {
    const int own = map.sectors[sector].light;
    int darkest = own;
    for (const Line& line : map.lines) {
        if (!line.front || !line.back) continue;
        const std::size_t front = map.sides[*line.front].sector;
        const std::size_t back = map.sides[*line.back].sector;
        if (front == sector || back == sector)
            darkest = std::min({darkest, map.sectors[front].light, map.sectors[back].light});
    }
    return own > 0 ? std::min(1 - static_cast<double>(darkest) / own, 1.0) : 0;
}

/// The LightEffect part, with Doom's timing for one of its sector specials.
Object lightEffect(const WadMap& map, std::size_t sector, int kind) {
    const double depth = depthToNeighbors(map, sector);
    const double light = std::clamp(map.sectors[sector].light, 1, 255);
    const auto effect = [](std::string_view name, double loss, double brightTics, double dimTics, bool isInStep) {
        Object fields = Object().set("effect", name).set("depth", loss);
        fields.set("brightTime", brightTics / ticsPerSecond).set("dimTime", dimTics / ticsPerSecond);
        return script("LightEffect", fields.set("isInStep", isInStep, false), "Parts");
    };
    if (kind == 1) return effect("Flicker", depth, 65, 8, false);
    if (kind == 17) return effect("Fire", std::min(depth, 64 / light), 4, 4, false);
    const double fadeTics = std::max(depth * light / 8, 1.0);
    if (kind == 8) return effect("Glow", depth, fadeTics, fadeTics, true);
    // A strobe with no darker neighbour goes black.
    return effect("Strobe", depth > 0 ? depth : 1, 5, kind == 3 || kind == 12 ? 35 : 15, kind >= 12);
}

}  // namespace

std::vector<Object> sectorScripts(const WadMap& map, std::size_t sector, Notes& notes) {
    // Above Doom's own number, Boom keeps two bits of damage and one for a secret. ZDoom adds 64 to Doom's number.
    const int special = map.sectors[sector].special;
    const int lowBits = map.hasZDoomSpecials ? 256 : 32;
    const int low = stairMarkOf(map, map.sectors[sector]).empty() ? special % lowBits : 0;
    const int kind = !map.hasZDoomSpecials || low == 0 ? low : low > 64 ? low - 64 : -1;
    const int bits = std::max(special / lowBits, 0);
    int damage = std::max(map.sectors[sector].damage, std::array{0, 5, 10, 20}[static_cast<std::size_t>(bits % 4)]);

    std::vector<Object> scripts;
    const auto timed = [&](Effect effect, double delay) {
        effect.delay = delay;
        scripts.push_back(script("Trigger", Trigger{.effect = effect, .when = "Start"}.fields()));
    };
    switch (kind) {
        case 0:
        case 9: break;
        case 1:
        case 2:
        case 3:
        case 8:
        case 12:
        case 13:
        case 17: scripts.push_back(lightEffect(map, sector, kind)); break;
        case 4: scripts.push_back(lightEffect(map, sector, kind)); [[fallthrough]];
        case 11:
        case 16: damage = 20; break;
        case 5: damage = 10; break;
        case 7: damage = 5; break;
        case 10: timed({"CloseDoor", normal}, 30); break;
        case 14: timed(door(normal, doorWait), 300); break;
        default: notes.add(fmt::format("Not converted, sector special {}", special), "sector", sector);
    }
    if (bits >= 8) notes.add("Not converted, friction, wind or a later bit of the special", "sector", sector);
    if (damage > 0)
        scripts.push_back(script("Hazard", Object().set("damage", damage).set("endsLevel", kind == 11, false)));
    if (kind == 9 || bits / 4 % 2 == 1) scripts.push_back(script("Secret"));
    return scripts;
}

std::string mapAfter(std::string_view map, bool isSecretExit) {
    const auto [episode, number] = episodeAndNumber(map);
    if (number == 0) return "";
    if (episode == 0) {
        if (isSecretExit && (number == 15 || number == 31)) return number == 15 ? "MAP31" : "MAP32";
        return number == 31 || number == 32 ? "MAP16" : number == 30 ? "MAP01" : fmt::format("MAP{:02}", number + 1);
    }
    if (isSecretExit) return fmt::format("E{}M9", episode);
    if (number == 8) return fmt::format("E{}M1", episode + 1);
    constexpr std::array afterSecretMap{4, 6, 7, 3};
    return fmt::format("E{}M{}", episode,
                       number == 9 ? afterSecretMap[static_cast<std::size_t>(episode - 1) % 4] : number + 1);
}

std::string skyOf(std::string_view map) {
    const auto [episode, number] = episodeAndNumber(map);
    return fmt::format("SKY{}", episode > 0 && episode <= 4 ? episode : number < 12 ? 1 : number < 21 ? 2 : 3);
}

}  // namespace alcove::doom
