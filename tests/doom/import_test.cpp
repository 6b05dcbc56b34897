// `alcove import` as its users run it, and the projects that it makes, played.

#include "imported.hpp"
#include "program/project.hpp"
#include "wad_builder.hpp"

#include <alcove/doom/wad_map.hpp>
#include <alcove/scene/project.hpp>

#include <gmock/gmock.h>

namespace alcove::test {
namespace {

using testing::HasSubstr;

/// Runs the cases that match, with one of this folder's Lua files among them, and gives what was printed.
std::string expectToPass(const Project& folder, const std::string& file, const std::string& filter) {
    folder.write("game/Tests/" + file, readFile(ALCOVE_SOURCE_DIR "/tests/doom/" + file));
    const Outcome played = folder.alcove("test game --filter '" + filter + "'");
    EXPECT_EQ(played.status, 0) << played.out << played.err;
    return played.out;
}

TEST(DoomImport, NeedsTheBaseOfAPwadAndNeverOverwrites) {
    const Project folder;
    folder.write("base.wad", wadOf(basicArt() + Sketch::row({{}}).binary("MAP09")));
    folder.write("mine.wad", wadOf(Sketch::row({{}}).binary("MAP01") + Sketch::row({{}}).udmf("MAP02"), "PWAD"));
    const auto expectRefusal = [&](const std::string& arguments, const std::string& message) {
        const Outcome outcome = folder.alcove("import " + arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(message));
    };
    expectRefusal("mine.wad game", "mine.wad: MAP01: this PWAD lacks the texture WALL and 1 more");
    expectRefusal("mine.wad game --base base.wad --map MAP09", "it has no map 'MAP09'; it has MAP01, MAP02");
    expectRefusal("alcove.json game", "alcove.json: it is not a WAD");
    expectRefusal("base.wad mine.wad", "it exists");
    expectRefusal("base.wad mine.wad/game", "cannot write");
    EXPECT_FALSE(std::filesystem::exists(folder.path("game")));

    const Outcome made = folder.alcove("import mine.wad game --base base.wad --map map02");
    EXPECT_EQ(made.status, 0);
    EXPECT_THAT(made.out, HasSubstr("[1/1] MAP02"));
    EXPECT_EQ(folder.alcove("check game").out, "0 errors, 0 warnings\n");
    folder.write("game/alcove.json", "mine");
    expectRefusal("base.wad game", "game: it exists and is not an empty folder");
    EXPECT_EQ(folder.read("game/alcove.json"), "mine");

    folder.write("half.wad", wadOf(basicArt() + Sketch::row({{}}).binary("MAP01") + Sketch{}.binary("MAP02")));
    EXPECT_EQ(folder.alcove("import half.wad half").status, 1);
    EXPECT_EQ(folder.alcove("run half --headless --frames 5").status, 0);
}

/// The map that specials.test.lua describes, with a special on its first line.
Sketch rangeWith(int special) {
    const Sketch::Room pit{.floor = -32, .ceiling = 160, .special = 7, .light = 96, .flat = "NUKAGE1"};
    const Sketch::Room ledge{.floor = 16, .ceiling = 192, .light = 208};
    Sketch sketch = Sketch::row({{},
                                 {},
                                 pit,
                                 {.floor = 64, .tag = 1},
                                 ledge,
                                 {.floor = -64, .tag = 1, .flat = "NUKAGE1"},
                                 pit,
                                 {.ceiling = 0, .tag = 1},
                                 ledge,
                                 {.floor = 40, .tag = 2}});
    const std::set manual{1, 26, 27, 28, 31, 32, 33, 34, 117, 118};
    const std::set teleports{39, 97, 125, 126};
    if (manual.contains(special)) sketch.rooms[1].ceiling = 0;
    sketch.edges[0] = {{128, 128}, {128, 0}, 0, 1, special, teleports.contains(special) ? 2 : 1, 0, "SW1X"};
    sketch.items.insert(sketch.items.end(), {{{1216, 64}, 14, 90},
                                             {{1170, 20}, 5},
                                             {{1170, 108}, 39},
                                             {{1260, 20}, 13},
                                             {{448, 20}, 2012},
                                             {{576, 64}, 3001},
                                             {{576, 20}, 2025, 0, 1}});
    return sketch;
}

TEST(DoomImport, MakesEverySpecialWork) {
    Lumps lumps = basicArt();
    for (int special = 1; special <= 141; ++special)
        lumps = lumps + rangeWith(special).binary("L" + std::to_string(special));
    for (int special = 1; special <= 17; ++special) {
        Sketch sketch = rangeWith(0);
        sketch.rooms[1].special = special;
        lumps = lumps + sketch.binary("S" + std::to_string(special));
    }
    for (const auto& [name, special] : {std::pair("E1M3", 51), {"E1M4", 11}, {"E1M8", 0}, {"E1M9", 52}}) {
        Sketch sketch = rangeWith(special);
        sketch.rooms[3].tag = 666;
        sketch.items.push_back({{832, 64}, 3003});
        lumps = lumps + sketch.binary(name);
    }
    Sketch zdoom = rangeWith(1);
    zdoom.edges[0].special = 13;
    zdoom.edges[0].tag = 0;
    zdoom.edges[0].udmf = "arg1 = 16; arg2 = 150; arg3 = 130; playeruse = true; repeatspecial = true;";
    zdoom.rooms[0].special = 1024 + 71;

    const Project folder;
    folder.write("range.wad", wadOf(lumps + zdoom.udmf("ZDOOM", "zdoom")));
    ASSERT_EQ(folder.alcove("import range.wad game").err, "");
    expectToPass(folder, "specials.test.lua", "specials.test.lua");
}

/// By the shoelace formula over the WAD's own lines, which knows nothing of outlines.
std::vector<double> areasByLines(const doom::WadMap& map) {
    std::vector<double> areas(map.sectors.size());
    for (const doom::Line& line : map.lines) {
        const double swept = cross2(map.vertices[line.to], map.vertices[line.from]) / 2 / 16;
        areas[map.sides[*line.front].sector] += swept;
        if (line.back) areas[map.sides[*line.back].sector] -= swept;
    }
    return areas;
}

void expectTheSameGround(const doom::WadMap& original, const map::Map& made) {
    std::vector<double> areas = areasByLines(original);
    if (original.name == "E1M6") {
        // Sector 390 has only lines with itself on both sides, so its ground counts as that of the one round it.
        areas[390] = made.geometry().region(390).area;
        areas[60] -= areas[390];
        EXPECT_GT(areas[390], 0);
    }
    ASSERT_EQ(made.sectors().size(), areas.size());
    for (map::SectorIndex sector = 0; sector < areas.size(); ++sector) {
        EXPECT_EQ(made.sector(sector).id, sector);
        EXPECT_NEAR(made.geometry().region(sector).area, areas[sector], 0.001) << original.name << " sector " << sector;
    }
}

class Freedoom : public testing::TestWithParam<int> {};

TEST_P(Freedoom, EveryMapIsSoundAndCanBePlayed) {
    const std::string file = "/usr/share/games/doom/freedoom" + std::to_string(GetParam()) + ".wad";
    const std::string bytes = readFile(file);
    const Project folder;
    const Outcome made = folder.alcove("import " + file + " game");
    ASSERT_EQ(made.status, 0) << made.err;
    EXPECT_EQ(made.err, "");
    EXPECT_EQ(folder.alcove("check game").out, "0 errors, 0 warnings\n");

    const doom::Wad wad(bytes, file);
    ASSERT_EQ(wad.maps().size(), GetParam() == 1 ? 36U : 32U);
    std::string starts = "return {\n";
    for (const doom::MapLumps& lumps : wad.maps()) {
        const doom::WadMap original = doom::readMap(lumps);
        Diagnostics faults;
        const std::string text = folder.read("game/Assets/Levels/" + lumps.name + ".level.json");
        expectTheSameGround(original, scene::readLevel(scene::parseJson(text, "", faults).value(), "", faults).map);
        const auto start = std::find_if(original.things.rbegin(), original.things.rend(),
                                        [](const doom::Thing& thing) { return thing.type == 1; });
        starts += "{ '" + lumps.name + "', " + std::to_string(start->sector.value()) + ", " +
                  std::to_string(original.sectors[*start->sector].floorHeight / 4) + " },\n";
    }
    folder.write("game/Tests/starts.lua", starts + "}\n");
    // The bot takes half a second for each map, so it plays only the awkward ones unless it is asked to play all.
    if (!std::getenv("ALCOVE_ALL_MAPS")) {
        folder.write("game/Tests/levels.lua", GetParam() == 1
                                                  ? "return { 'E1M5', 'E1M6', 'E3M6', 'E3M7', 'E4M7' }"
                                                  : "return { 'MAP12', 'MAP15', 'MAP18', 'MAP20', 'MAP28' }");
    }
    EXPECT_THAT(expectToPass(folder, "freedoom.test.lua", ".lua"),
                HasSubstr(GetParam() == 1 ? "to its exit" : "plays MAP12"));
}

INSTANTIATE_TEST_SUITE_P(Phase, Freedoom, testing::Values(1, 2));

}  // namespace
}  // namespace alcove::test
