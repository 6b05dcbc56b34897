#include "monsters.hpp"

#include <alcove/scene/writing.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace alcove::doom {
namespace {

/// The numbers are our own, and suit two weapons that are aimed freely. Lengths are in Alcove's units.
struct Monster {
    std::string_view name;
    int health;
    int damage;  ///< Of a shot or a bite. A missile has its own.
    double reach;
    double rest;
    double speed;
    double flinchChance;
    std::array<std::string_view, 4> frames;  ///< Walking, attacking, flinching and dying.
    std::array<std::string_view, 4> sounds;  ///< Alert, attack, pain and death; without "DS".
    std::string_view missile = "";
    std::string_view drops = "";
    bool leavesBody = true;
};

constexpr double bite = 19;
/// How near those who shoot or throw come to a player whom they can see.
constexpr double standOff = 40;

// clang-format off
constexpr std::array monsters{
    Monster{"Zombie", 28, 7, 240, 1.8, 24, 0.8, {"ABCD", "EEF", "G", "HIJKL"},
            {"POSIT1", "PISTOL", "POPAIN", "PODTH1"}, "", "Clip"},
    Monster{"ShotgunZombie", 40, 14, 160, 2, 26, 0.7, {"ABCD", "EEF", "G", "HIJKL"},
            {"POSIT2", "SHOTGN", "POPAIN", "PODTH2"}, "", "Shotgun"},
    Monster{"ChaingunZombie", 70, 5, 240, 0.6, 24, 0.6, {"ABCD", "EF", "G", "HIJKLMN"},
            {"POSIT2", "SHOTGN", "POPAIN", "PODTH2"}, "", "Clip"},
    Monster{"Guard", 50, 6, 240, 0.9, 28, 0.6, {"ABCD", "EFG", "H", "IJKLM"},
            {"SSSIT", "SHOTGN", "POPAIN", "SSDTH"}, "", "Clip"},
    Monster{"Imp", 60, 0, 280, 1.9, 28, 0.6, {"ABCD", "EFG", "H", "IJKLM"},
            {"BGSIT1", "FIRSHT", "POPAIN", "BGDTH1"}, "Fireball"},
    Monster{"Demon", 130, 18, bite, 0.6, 54, 0.3, {"ABCD", "EFG", "H", "IJKLMN"},
            {"SGTSIT", "SGTATK", "DMPAIN", "SGTDTH"}},
    Monster{"Spectre", 130, 18, bite, 0.6, 54, 0.3, {"ABCD", "EFG", "H", "IJKLMN"},
            {"SGTSIT", "SGTATK", "DMPAIN", "SGTDTH"}},
    Monster{"LostSoul", 56, 9, bite, 0.9, 48, 0.9, {"AB", "CD", "E", "FGHIJK"},
            {"SKLATK", "SKLATK", "DMPAIN", "FIRXPL"}, "", "", false},
    Monster{"Cacodemon", 280, 0, 280, 2, 26, 0.3, {"A", "BCD", "E", "GHIJKL"},
            {"CACSIT", "FIRSHT", "DMPAIN", "CACDTH"}, "Plasma"},
    Monster{"PainElemental", 280, 0, 280, 1.6, 24, 0.3, {"ABC", "DEF", "G", "HIJKLM"},
            {"PESIT", "FIRSHT", "PEPAIN", "PEDTH"}, "Fireball", "", false},
    Monster{"Knight", 360, 0, 300, 1.8, 30, 0.1, {"ABCD", "EFG", "H", "IJKLMNO"},
            {"KNTSIT", "FIRSHT", "DMPAIN", "KNTDTH"}, "GreenFireball"},
    Monster{"Baron", 900, 0, 320, 1.1, 34, 0.03, {"ABCD", "EFG", "H", "IJKLMNO"},
            {"BRSSIT", "FIRSHT", "DMPAIN", "BRSDTH"}, "GreenFireball"},
    Monster{"Arachnotron", 360, 0, 300, 0.8, 32, 0.2, {"ABCDEF", "GH", "I", "JKLMNOP"},
            {"BSPSIT", "PLASMA", "DMPAIN", "BSPDTH"}, "Plasma"},
    Monster{"Revenant", 220, 0, 300, 1.5, 46, 0.2, {"ABCDEF", "JJK", "L", "LMNOPQ"},
            {"SKESIT", "SKEATK", "POPAIN", "SKEDTH"}, "Plasma"},
    Monster{"Mancubus", 420, 0, 280, 1, 20, 0.15, {"ABCDEF", "GGH", "J", "KLMNOPQRST"},
            {"MANSIT", "FIRSHT", "MNPAIN", "MANDTH"}, "Plasma"},
    Monster{"Archvile", 480, 35, 220, 3, 56, 0.03, {"ABCDEF", "GHIJKLMNO", "Q", "QRSTUVWXYZ"},
            {"VILSIT", "BAREXP", "VIPAIN", "VILDTH"}},
    Monster{"Mastermind", 1600, 12, 320, 0.4, 30, 0.03, {"ABCDEF", "GH", "I", "JKLMNOPQRS"},
            {"SPISIT", "SHOTGN", "DMPAIN", "SPIDTH"}},
    Monster{"Cyberdemon", 2000, 0, 320, 0.7, 40, 0.02, {"ABCD", "EF", "G", "HIJKLMNOP"},
            {"CYBSIT", "RLAUNC", "DMPAIN", "CYBDTH"}, "GreenFireball"},
    Monster{"Keen", 100, 0, 0, 1, 0, 1, {"A", "A", "M", "ABCDEFGHIJKL"}, {"", "", "KEENPN", "KEENDT"}},
    Monster{"BossBrain", 250, 0, 0, 1, 0, 1, {"A", "A", "B", "BAB"}, {"", "", "BOSPN", "BOSDTH"}},
};
// clang-format on

Object pageOf(const SpriteSheet& sheet, char frame, std::string_view event = "") {
    return Object().set("textures", sheet.frames.at(frame)).set("event", event, "");
}

/// Each of these gives the frames that Enemy.lua asks for, with its events.
Object walking(const SpriteSheet& sheet, const Monster& monster) {
    Object book = Object().set("fps", std::round(3 + monster.speed / 7)).set("loop", "Loop");
    for (const char frame : monster.frames[0]) book.add("frames", pageOf(sheet, frame));
    return book;
}

Object attacking(const SpriteSheet& sheet, const Monster& monster) {
    const std::string_view frames = monster.frames[1];
    Object book = Object().set("fps", 5).set("loop", "Once");
    for (const char frame : frames.substr(0, frames.size() - 1)) book.add("frames", pageOf(sheet, frame));
    return book.add("frames", pageOf(sheet, frames.back(), "Strike"))
        .add("frames", pageOf(sheet, frames.front(), "Recover"));
}

Object flinching(const SpriteSheet& sheet, const Monster& monster) {
    const char frame = monster.frames[2][0];
    return Object()
        .set("fps", 6)
        .set("loop", "Once")
        .set("frames", std::array{pageOf(sheet, frame), pageOf(sheet, frame, "Recover")});
}

/// A body is out of the way early. What leaves none has to be seen to its end.
Object dying(const SpriteSheet& sheet, const Monster& monster) {
    const std::string_view frames = monster.frames[3];
    const std::size_t fall = monster.leavesBody ? 2 : frames.size() - 1;
    Object book = Object().set("fps", 9).set("loop", "Once");
    for (std::size_t at = 0; at < frames.size(); ++at)
        book.add("frames", pageOf(sheet, frames[at], at == fall ? "Fall" : ""));
    return book;
}

}  // namespace

void addFighting(Object& entity, const ThingType& type, const SpriteSheet& sheet, Art& art) {
    const Monster& monster = *std::ranges::find(monsters, type.name, &Monster::name);
    for (const std::string_view frames : monster.frames) {
        if (!std::ranges::all_of(frames, [&](char frame) { return sheet.frames.contains(frame); })) return;
    }

    Object fields = Object()
                        .set("health", monster.health)
                        .set("damage", monster.damage, 0)
                        .set("reach", monster.reach)
                        .set("rest", monster.rest)
                        .set("flinchChance", monster.flinchChance)
                        .set("leavesBody", monster.leavesBody, true);
    if (!monster.missile.empty()) fields.set("missile", prefabReference(monster.missile, art));
    if (!monster.drops.empty()) fields.set("drops", prefabReference(monster.drops, art));

    for (const auto& [field, make] :
         {std::pair{"walking", &walking}, {"attacking", &attacking}, {"flinching", &flinching}, {"dying", &dying}}) {
        Object book = Object().set("format", 1);
        std::ranges::move(make(sheet, monster).items, std::back_inserter(book.items));
        const std::string path = fmt::format("Flipbooks/{}/{}.flipbook.json", type.name, field);
        art.files[path] = scene::formatDocument(book);
        fields.set(field, path);
    }
    constexpr std::array soundFields{"alertSound", "attackSound", "painSound", "deathSound"};
    for (std::size_t at = 0; at < soundFields.size(); ++at)
        fields.set(soundFields[at], art.sound(fmt::format("DS{}", monster.sounds[at])), "");

    const bool bites = monster.reach == bite;
    entity.add("components", component("Pathfinder")
                                 .set("isActive", false)
                                 .set("speed", monster.speed)
                                 .set("isAirEntity", type.has(ThingType::Flies), false)
                                 .set("floatSpeed", type.has(ThingType::Flies) ? monster.speed : 140, 140)
                                 .set("canDropOff", bites, false)
                                 .set("isRangedEntity", !bites, false)
                                 .set("range", bites ? 0 : standOff, 0)
                                 .set("keepMovingInRange", bites, true)
                                 .set("turning", "Snap")
                                 .set("holdMaxSteps", 4)
                                 .set("deadzone", 3));
    entity.add("scripts", shooterScript("Enemy", fields));
}

}  // namespace alcove::doom
