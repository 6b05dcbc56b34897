#include "specials.hpp"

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

constexpr Effect door(double speed, double wait = 0, std::string_view key = "") {
    return {.action = "Door", .speed = speed, .wait = wait, .key = key};
}
constexpr Effect moveFloor(double speed, std::string_view goal, double amount = 0, std::string_view copies = "") {
    return {.action = "Floor", .speed = speed, .goal = goal, .amount = amount, .copies = copies};
}

/// All of Doom's, and those of Boom's that set off the same effects in other ways.
constexpr std::array rows{
    Row{door(normal, doorWait), 4, 90, 29, 63, 0, 0, 0, 1},
    Row{door(blazing, doorWait), 108, 105, 111, 114, 0, 0, 0, 117},
    Row{door(normal), 2, 86, 103, 61, 0, 46, 31},
    Row{door(blazing), 109, 106, 112, 115, 0, 0, 118},
    Row{.effect = door(normal, doorWait, "Blue"), .dr = 26},
    Row{.effect = door(normal, doorWait, "Yellow"), .dr = 27},
    Row{.effect = door(normal, doorWait, "Red"), .dr = 28},
    Row{.effect = door(normal, 0, "Blue"), .d1 = 32},
    Row{.effect = door(normal, 0, "Red"), .d1 = 33},
    Row{.effect = door(normal, 0, "Yellow"), .d1 = 34},
    Row{door(blazing, 0, "Blue"), 0, 0, 133, 99},
    Row{door(blazing, 0, "Red"), 0, 0, 135, 134},
    Row{door(blazing, 0, "Yellow"), 0, 0, 137, 136},
    Row{{"CloseDoor", normal}, 3, 75, 50, 42},
    Row{{"CloseDoor", blazing}, 110, 107, 113, 116},
    Row{{.action = "CloseDoor", .speed = normal, .wait = 30}, 16, 76, 175, 196},

    Row{{.action = "Lift", .speed = fast, .wait = liftWait}, 10, 88, 21, 62},
    Row{{.action = "Lift", .speed = blazing, .wait = liftWait}, 121, 120, 122, 123},
    Row{{.action = "Shuttle", .speed = slow, .wait = liftWait}, 53, 87, 162, 181},
    Row{{"Stop"}, 54, 89, 163, 182},

    Row{moveFloor(slow, "LowestFloor"), 38, 82, 23, 60},
    Row{moveFloor(slow, "LowestFloor", 0, "Neighbor"), 37, 84, 159, 177},
    Row{moveFloor(slow, "NextFloorDown"), 219, 220, 221, 222},
    Row{moveFloor(slow, "HighestFloor"), 19, 83, 102, 45},
    Row{moveFloor(fast, "HighestFloor", 8), 36, 98, 71, 70},
    Row{moveFloor(slow, "LowestCeiling"), 5, 91, 101, 64, 24},
    Row{{.action = "Floor", .speed = slow, .goal = "LowestCeiling", .amount = -8, .crushes = true}, 56, 94, 55, 65},
    Row{moveFloor(slow, "NextFloorUp"), 119, 128, 18, 69},
    Row{moveFloor(fast, "NextFloorUp"), 130, 129, 131, 132},
    Row{moveFloor(crawl, "NextFloorUp", 0, "Front"), 22, 95, 20, 68, 47},
    Row{moveFloor(slow, "Floor", 24), 58, 92, 161, 180},
    Row{moveFloor(slow, "Floor", 24, "Front"), 59, 93, 160, 179},
    Row{moveFloor(crawl, "Floor", 24, "Front"), 143, 148, 15, 66},
    Row{moveFloor(crawl, "Floor", 32, "Front"), 144, 149, 14, 67},
    Row{moveFloor(slow, "Floor", 512), 142, 147, 140, 178},
    Row{moveFloor(slow, "ShortestTexture"), 30, 96, 158, 176},
    Row{{"Stairs", slow / 4, "", 8}, 8, 256, 7, 258},
    Row{{"Stairs", fast, "", 16}, 100, 257, 127, 259},
    Row{{"Donut", crawl}, 146, 155, 9, 191},

    Row{{"Ceiling", slow, "Floor"}, 145, 152, 41, 43},
    Row{{"Ceiling", slow, "Floor", 8}, 44, 72, 167, 187},
    Row{{"Ceiling", slow, "HighestCeiling"}, 40, 151, 166, 186},
    Row{{"Crusher", slow}, 25, 73, 49, 184},
    Row{{"Crusher", slow}, 141, 150, 165, 185},
    Row{{"Crusher", normal}, 6, 77, 164, 183},
    Row{{"Stop"}, 57, 74, 168, 188},

    Row{{.action = "Light", .amount = 35}, 35, 79, 170, 139},
    Row{{.action = "Light", .amount = 255}, 13, 81, 171, 138},
    Row{{.action = "Light", .goal = "Darkest"}, 104, 157, 173, 194},
    Row{{.action = "Light", .goal = "Brightest"}, 12, 80, 169, 192},
    Row{{"Strobe"}, 17, 156, 172, 193},

    Row{{"Teleport"}, 39, 97, 174, 195},
    Row{{"Teleport"}, 125, 126},
    Row{{"Exit"}, 52, 0, 11, 0, 197},
    Row{{.action = "Exit", .goal = "Secret"}, 124, 0, 51, 0, 198},
};

std::string_view whoSetsOff(int special) {
    if (special == 125 || special == 126) return "Monsters";
    constexpr std::array shared{1, 4, 10, 39, 88, 97};
    return std::ranges::count(shared, special) > 0 ? "Anyone" : "Player";
}

std::vector<Trigger> doomTriggers(const Line& line) {
    constexpr std::array<std::string_view, 4> ways{"Walk", "Use", "Shoot", "Use"};
    for (const Row& row : rows) {
        const std::array numbers{row.w1, row.wr, row.s1, row.sr, row.g1, row.gr, row.d1, row.dr};
        const auto column = static_cast<std::size_t>(std::ranges::find(numbers, line.special) - numbers.begin());
        if (column == numbers.size()) continue;
        // A special that needs a tag and has none is given one that no sector has.
        const int tag = column >= 6 ? 0 : line.tag == 0 ? -1 : line.tag;
        return {{row.effect, ways[column / 2], column % 2 == 1, whoSetsOff(line.special), tag}};
    }
    return {};
}

/// Cards are 1 to 3, skulls 4 to 6, and either kind 129 to 134.
std::string_view keyOfLock(int lock) {
    constexpr std::array<std::string_view, 3> colors{"Red", "Blue", "Yellow"};
    const int number = lock > 128 ? lock - 128 : lock;
    return number >= 1 && number <= 6 ? colors[static_cast<std::size_t>(number - 1) % 3] : "";
}

/// ZDoom's specials take arguments: as a rule a tag, a speed in eighths of a unit a tic, and a height or a delay.
Effect zdoomEffect(const Line& line) {
    const double speed = std::max(line.arguments[1], 1) * ticsPerSecond / 8;
    const double third = line.arguments[2];
    const double delay = third / ticsPerSecond;
    switch (line.special) {
        case 10: return {"CloseDoor", speed};
        case 11: return door(speed);
        case 12: return door(speed, delay);
        case 13: return door(speed, delay, keyOfLock(line.arguments[3]));
        case 20: return moveFloor(speed, "Floor", -third);
        case 21: return moveFloor(speed, "LowestFloor");
        case 22: return moveFloor(speed, "NextFloorDown");
        case 23: return moveFloor(speed, "Floor", third);
        case 25: return moveFloor(speed, "NextFloorUp");
        case 40: return {"Ceiling", speed, "Ceiling", -third};
        case 41: return {"Ceiling", speed, "Ceiling", third};
        case 42: return {"Crusher", speed};
        case 44:
        case 61: return {"Stop"};
        case 60: return {.action = "Shuttle", .speed = speed, .wait = delay};
        case 62: return {.action = "Lift", .speed = speed, .amount = 8, .wait = delay};
        case 70:
        case 71: return {"Teleport"};
        case 112: return {.action = "Light", .amount = static_cast<double>(line.arguments[1])};
        case 206:
            return {.action = "Lift", .speed = speed, .amount = static_cast<double>(line.arguments[3]), .wait = delay};
        case 217: return {"Stairs", speed, "", third};
        case 238: return moveFloor(speed, "LowestCeiling");
        case 242: return moveFloor(speed, "HighestFloor", third - 128);
        case 243: return {"Exit"};
        case 244: return {.action = "Exit", .goal = "Secret"};
        case 249: return {.action = "CloseDoor", .speed = speed, .wait = third / 8};
        case 254: return {"Ceiling", speed, "Floor"};
        default: return {};
    }
}

std::vector<Trigger> zdoomTriggers(const Line& line) {
    Trigger trigger{.effect = zdoomEffect(line), .repeats = line.has(Line::Repeats), .tag = line.arguments[0]};
    if (trigger.effect.action.empty()) return {};
    if (line.lock != 0) trigger.effect.key = keyOfLock(line.lock);
    if (trigger.effect.action == "Teleport") {
        trigger.thingId = line.arguments[0];
        trigger.tag = line.arguments[line.special == 70 ? 1 : 2];
    }
    std::vector<Trigger> triggers;
    const auto add = [&](std::string_view when, bool byPlayer, bool byMonsters) {
        trigger.when = when;
        trigger.who = !byMonsters ? "Player" : byPlayer ? "Anyone" : "Monsters";
        if (byPlayer || byMonsters) triggers.push_back(trigger);
    };
    add("Walk", line.has(Line::PlayerCrosses), line.has(Line::MonsterCrosses));
    add("Use", line.has(Line::PlayerUses), line.has(Line::MonsterUses));
    add("Shoot", line.has(Line::IsShot), false);
    return triggers;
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
        .set("key", effect.key, "")
        .set("delay", delay, 0)
        .set("boss", boss, "")
        .set("action", effect.action)
        .set("tag", tag == 0 ? "" : tagName(tag), "")
        .set("goal", effect.goal, "")
        .set("amount", effect.action == "Light" ? effect.amount : effect.amount / unitsPerUnit, 0)
        .set("speed", effect.speed / unitsPerUnit, 0)
        .set("wait", std::round(effect.wait * 100) / 100, 0)
        .set("crushes", effect.crushes, false)
        .set("copies", effect.copies, "");
}

std::vector<Trigger> triggersOf(const WadMap& map, const Line& line) {
    if (line.special == 0) return {};
    return map.hasZDoomSpecials ? zdoomTriggers(line) : doomTriggers(line);
}

double scrollOf(const WadMap& map, const Line& line) {
    const auto [left, right] = map.hasZDoomSpecials ? std::pair(100, 101) : std::pair(48, 85);
    const double speed = ticsPerSecond * (map.hasZDoomSpecials ? line.arguments[0] / 64.0 : 1);
    return line.special == left ? speed : line.special == right ? -speed : 0;
}

std::vector<Trigger> bossTriggers(std::string_view map) {
    std::vector<Trigger> triggers;
    const auto add = [&](std::string_view only, std::string_view boss, const Effect& effect, int tag = 0) {
        if (only.empty() || only == map)
            triggers.push_back({.effect = effect, .when = "Death", .tag = tag, .boss = boss});
    };
    add("E1M8", "Baron", moveFloor(slow, "LowestFloor"), 666);
    add("E2M8", "Cyberdemon", {"Exit"});
    add("E3M8", "Mastermind", {"Exit"});
    add("E4M6", "Cyberdemon", door(blazing), 666);
    add("E4M8", "Mastermind", moveFloor(slow, "LowestFloor"), 666);
    add("MAP07", "Mancubus", moveFloor(slow, "LowestFloor"), 666);
    add("MAP07", "Arachnotron", moveFloor(slow, "ShortestTexture"), 667);
    add("", "Keen", door(normal), 666);
    add("", "BossBrain", {"Exit"});
    return triggers;
}

std::vector<Object> sectorScripts(const WadMap& map, std::size_t sector, Notes& notes) {
    // Above Doom's own number, Boom keeps two bits of damage and one for a secret. ZDoom adds 64 to Doom's number.
    const int special = map.sectors[sector].special;
    const int lowBits = map.hasZDoomSpecials ? 256 : 32;
    const int low = special % lowBits;
    const int kind = !map.hasZDoomSpecials || low == 0 ? low : low > 64 ? low - 64 : -1;
    const int bits = std::max(special / lowBits, 0);
    int damage = std::max(map.sectors[sector].damage, std::array{0, 5, 10, 20}[static_cast<std::size_t>(bits % 4)]);

    std::vector<Object> scripts;
    const auto light = [&](std::string_view effect) {
        scripts.push_back(script("Light", Object().set("effect", effect)));
    };
    const auto timed = [&](const Effect& effect, double delay) {
        scripts.push_back(script("Trigger", Trigger{.effect = effect, .when = "Start", .delay = delay}.fields()));
    };
    switch (kind) {
        case 0:
        case 9: break;
        case 1: light("Blink"); break;
        case 2: light("FastStrobe"); break;
        case 3: light("SlowStrobe"); break;
        case 4: light("FastStrobe"); [[fallthrough]];
        case 11:
        case 16: damage = 20; break;
        case 5: damage = 10; break;
        case 7: damage = 5; break;
        case 8: light("Glow"); break;
        case 10: timed({"CloseDoor", normal}, 30); break;
        case 12: light("SlowStrobeInStep"); break;
        case 13: light("FastStrobeInStep"); break;
        case 14: timed(door(normal, doorWait), 300); break;
        case 17: light("Flicker"); break;
        default: notes.add(fmt::format("Not converted, sector special {}", special), "sector", sector);
    }
    if (bits >= 8) notes.add("Not converted, friction or wind", "sector", sector);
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
